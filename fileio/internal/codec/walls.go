package codec

import "mazewright/fileio/legend"

// Walls chooses the walls of a Tiled map, beside the tiles whose type says that they are.
// On a chosen layer, tiles of another known type, such as doors, keep it.
type Walls struct {
	Layers []string // by name or by [Layer.Name]; everything on these layers is wall
	Tiles  []uint32 // by [TileUse.ID]; these are wall on any layer
	None   bool     // read the map even though nothing is chosen
}

// Survey lists what a Tiled map is drawn with.
type Survey struct {
	Rows, Cols int
	Layers     []Layer   // from the bottom up
	Tiles      []TileUse // the most used first
}

// Layer is a layer of tiles or of objects.
type Layer struct {
	Name      string // with its groups, as in "Cave/Rocks"; unique in the map
	Count     int    // of its tiles or objects
	Objects   bool
	Hidden    bool
	Suggested bool // its name, such as "Collision", suggests walls
}

// TileUse is a tile that a map uses.
type TileUse struct {
	ID      uint32 // global, without flip bits
	Tileset string
	Index   int    // within the tileset, as Tiled shows it
	Type    string // as the tileset gives it; often empty
	Count   int
}

// WallsError says that a Tiled map or an LDtk project is sound, but does not tell which of its tiles are walls.
// Read it again with [ReadOptions.Legend] or [ReadOptions.Walls].
type WallsError struct {
	Path    string
	Reason  string
	Survey  Survey
	Symbols []legend.Use // with guesses at their meanings
}

func (e *WallsError) Error() string { return e.Path + ": " + e.Reason }
