package level

import (
	"slices"
	"strings"

	"mazewright/level/rule"
)

// Kind is a row of the table of tile kinds, from which formats, solvers, renderers and palettes
// take what they know of a tile. The caller must not change it.
type Kind struct {
	Tile    Tile   // of a lettered kind, the one with letter A
	Name    string // as a person says it
	Noun    string // if set, what it is called where its state or sort goes without saying
	Verb    string // if set, what a route does there
	Rule    string // in the clauses of package rule, with % for a tile's letter
	Legend  string // its name in legends and Tiled maps, and the name of its picture
	Group   string // the heading that a palette lists it under
	Help    string // its rule, in a line
	Version int    // the first version of the native format that holds it

	Lettered  bool      // it has a tile for each letter
	Candidate bool      // Starts gives it a verdict, and an end of a room may replace it
	Arrow     Direction // that its picture shows, and that turns with the level
	Switched  Tile      // if set, what it looks like once a switch has opened or shut it
	Own       *OwnTile  // nil if it is built in
}

var kinds = []*Kind{
	{Tile: Wall, Name: "wall", Legend: "wall", Group: "Ground", Help: "Nobody passes.", Version: 1},
	{Tile: Floor, Name: "floor", Legend: "floor", Group: "Ground", Help: "Open ground.", Version: 1, Candidate: true},
	{Tile: Waypoint, Name: "waypoint", Legend: "waypoint", Group: "Ground", Help: "Floor that a room design keeps on its route.", Version: 1, Candidate: true},
	{Tile: Start, Name: "start", Rule: "starts", Legend: "start", Group: "Ground", Help: "Where the player begins.", Version: 1, Candidate: true},
	{Tile: Exit, Name: "exit", Rule: "wins", Legend: "exit", Group: "Ground", Help: "Reach it to win.", Version: 1},
	{Tile: Door(0), Name: "door", Rule: "needs key-%", Legend: "door", Group: "Locks", Help: "Opens for the key with its letter.", Version: 1, Lettered: true},
	{Tile: Key(0), Name: "key", Rule: "gives key-%", Legend: "key", Group: "Locks", Help: "Opens every door with its letter.", Version: 1, Lettered: true},
	{Tile: Lock, Name: "lock", Rule: "spends small-key; once", Legend: "lock", Group: "Locks", Help: "Takes a small key, and then stays open.", Version: 2},
	{Tile: SmallKey, Name: "small key", Noun: "key", Rule: "gives small-key", Legend: "small-key", Group: "Locks", Help: "Opens any one lock.", Version: 2},
	{Tile: Treasure, Name: "treasure", Rule: "gives treasure", Legend: "treasure", Group: "Locks", Help: "Collect it all before the exit.", Version: 2},
	{Tile: Lever, Name: "lever", Verb: "pull", Rule: "toggles lever", Legend: "lever", Group: "Passages", Help: "Each entry swaps the shut and open gates.", Version: 2},
	{Tile: GateShut, Name: "shut gate", Noun: "gate", Rule: "needs lever", Legend: "gate-shut", Group: "Passages", Help: "A wall until a lever opens it.", Version: 2, Switched: GateOpen},
	{Tile: GateOpen, Name: "open gate", Noun: "gate", Rule: "needs no lever", Legend: "gate-open", Group: "Passages", Help: "Floor until a lever shuts it.", Version: 2, Switched: GateShut},
	oneWay(OneWayUp, Up), oneWay(OneWayDown, Down), oneWay(OneWayLeft, Left), oneWay(OneWayRight, Right),
}

func oneWay(t Tile, arrow Direction) *Kind {
	name, ways := arrow.Way().String(), (rule.AllWays &^ arrow.Opposite().Way()).String()
	return &Kind{
		Tile: t, Name: "one-way " + name, Noun: "one-way tile", Rule: "enter " + ways + "; leave " + ways, Legend: name,
		Group: "One-way", Help: "Nobody moves against its arrow.", Version: 2, Arrow: arrow,
	}
}

// table holds what a level knows of each byte. Versions of a level share it.
type table struct {
	rows   []*Kind // the built-in ones first
	kinds  [256]*Kind
	rules  [256]*rule.Rule
	starts []Tile
	tileOf map[rune]Tile // by the symbol of an own tile
}

// noKind is the kind of a byte that is no tile.
var noKind = &Kind{}

var builtIn = func() *table {
	table := &table{rows: kinds, starts: []Tile{Start}}
	for t := range table.kinds {
		table.kinds[t], table.rules[t] = noKind, &rule.Rule{}
	}
	for _, kind := range kinds {
		for _, t := range kind.Tiles() {
			r, err := rule.Parse(strings.ReplaceAll(kind.Rule, "%", string(rune(t))))
			if err != nil {
				panic(err)
			}
			r.Wall, r.MustTake = t == Wall, t == Treasure
			table.kinds[t], table.rules[t] = kind, r
		}
	}
	return table
}()

// Kinds returns the built-in kinds of tile, in the order of a palette.
func Kinds() []*Kind { return slices.Clone(kinds) }

// Tiles returns the tiles of kind k: one, or one for each letter.
func (k *Kind) Tiles() []Tile {
	tiles := []Tile{k.Tile}
	for k.Lettered && len(tiles) < LetterCount {
		tiles = append(tiles, k.Tile+Tile(len(tiles)))
	}
	return tiles
}

// Kind returns the row of a built-in tile. For any other byte every field is zero, so ask [Level.Kind]
// about a tile that is drawn.
func (t Tile) Kind() *Kind { return builtIn.kinds[t] }

// Rule returns the rule of a built-in tile, as [Tile.Kind] returns its row.
func (t Tile) Rule() *rule.Rule { return builtIn.rules[t] }

// Kinds returns the built-in kinds and then l's own. The caller must not change the list.
func (l *Level) Kinds() []*Kind { return l.table.rows }

// Kind returns the row of a tile of l, built in or its own.
func (l *Level) Kind(t Tile) *Kind { return l.table.kinds[t] }

// Rule returns the rule of a tile of l.
func (l *Level) Rule(t Tile) *rule.Rule { return l.table.rules[t] }

// RuleAt returns the rule of the tile on c.
func (l *Level) RuleAt(c Cell) *rule.Rule { return l.table.rules[l.At(c)] }

// IsFloor reports whether t plays as plain floor, as the start and waypoints do.
func (l *Level) IsFloor(t Tile) bool { return l.Rule(t).Only(rule.Starts) }
