package level

import "slices"

// Kind is a row of the table of tile kinds, from which formats, solvers, renderers and palettes
// take what they know of a tile. The caller must not change it.
type Kind struct {
	Tile     Tile   // its character; of a lettered kind, the one with letter A
	Name     string // as a person says it
	Legend   string // its name in legends and Tiled maps, and the name of its picture
	Group    string // the heading that a palette lists it under
	Help     string // its rule, in a line
	Lettered bool   // it has a tile for each letter

	Candidate bool // Starts gives it a verdict, and an end of a room may replace it
	Barrier   bool // it is a wall until it is opened: to a boring start, and in an escape

	Dungeon bool      // its rule is one of the dungeon rules, which the contest puzzles lack
	Once    bool      // it is floor after the first entry, so play must remember each one
	Arrow   Direction // of a one-way tile: no move onto it or off it may go the opposite way

	playsAs Tile // set if it has no rule of its own in play
}

var kinds = []*Kind{
	{Tile: Wall, Name: "wall", Legend: "wall", Group: "Ground", Help: "Nobody passes."},
	{Tile: Floor, Name: "floor", Legend: "floor", Group: "Ground", Help: "Open ground.", Candidate: true},
	{Tile: Waypoint, Name: "waypoint", Legend: "waypoint", Group: "Ground", Help: "Floor that a room design keeps on its route.", Candidate: true, playsAs: Floor},
	{Tile: Start, Name: "start", Legend: "start", Group: "Ground", Help: "Where the player begins.", Candidate: true, playsAs: Floor},
	{Tile: Exit, Name: "exit", Legend: "exit", Group: "Ground", Help: "Reach it to win."},
	{Tile: Door(0), Name: "door", Legend: "door", Group: "Locks", Help: "Opens for the key with its letter.", Lettered: true, Barrier: true},
	{Tile: Key(0), Name: "key", Legend: "key", Group: "Locks", Help: "Opens every door with its letter.", Lettered: true},
	{Tile: Lock, Name: "lock", Legend: "lock", Group: "Locks", Help: "Takes a small key, and then stays open.", Barrier: true, Dungeon: true, Once: true},
	{Tile: SmallKey, Name: "small key", Legend: "small-key", Group: "Locks", Help: "Opens any one lock.", Dungeon: true, Once: true},
	{Tile: Treasure, Name: "treasure", Legend: "treasure", Group: "Locks", Help: "Collect it all before the exit.", Dungeon: true, Once: true},
	{Tile: Lever, Name: "lever", Legend: "lever", Group: "Passages", Help: "Each entry swaps the shut and open gates.", Dungeon: true},
	{Tile: GateShut, Name: "shut gate", Legend: "gate-shut", Group: "Passages", Help: "A wall until a lever opens it.", Barrier: true, Dungeon: true},
	{Tile: GateOpen, Name: "open gate", Legend: "gate-open", Group: "Passages", Help: "Floor until a lever shuts it.", Dungeon: true},
	{Tile: OneWayUp, Name: "one-way up", Legend: "up", Group: "One-way", Help: oneWayHelp, Dungeon: true, Arrow: Up},
	{Tile: OneWayDown, Name: "one-way down", Legend: "down", Group: "One-way", Help: oneWayHelp, Dungeon: true, Arrow: Down},
	{Tile: OneWayLeft, Name: "one-way left", Legend: "left", Group: "One-way", Help: oneWayHelp, Dungeon: true, Arrow: Left},
	{Tile: OneWayRight, Name: "one-way right", Legend: "right", Group: "One-way", Help: oneWayHelp, Dungeon: true, Arrow: Right},
}

const oneWayHelp = "Nobody moves against its arrow."

// noKind is the kind of a byte that is no tile.
var noKind = &Kind{}

var kindOf, playsAs = func() (kindOf [256]*Kind, playsAs [256]Tile) {
	for t := range kindOf {
		kindOf[t], playsAs[t] = noKind, Tile(t)
	}
	for _, kind := range kinds {
		for _, t := range kind.Tiles() {
			kindOf[t] = kind
			if kind.playsAs != 0 {
				playsAs[t] = kind.playsAs
			}
		}
	}
	return kindOf, playsAs
}()

// Kinds returns the table of tile kinds, in the order of a palette.
func Kinds() []*Kind { return slices.Clone(kinds) }

// Tiles returns the tiles of kind k: one, or one for each letter.
func (k *Kind) Tiles() []Tile {
	tiles := []Tile{k.Tile}
	for k.Lettered && len(tiles) < LetterCount {
		tiles = append(tiles, k.Tile+Tile(len(tiles)))
	}
	return tiles
}

// Kind returns the row of t. For a byte that is no tile, every field is zero.
func (t Tile) Kind() *Kind { return kindOf[t] }

// PlaysAs returns the tile whose rule t follows in play: [Floor] for the start, and t itself if it
// has a rule of its own. In a room only Floor may become wall, and what does not play as [Wall] stays
// on the route.
func (t Tile) PlaysAs() Tile { return playsAs[t] }
