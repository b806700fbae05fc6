// Package render draws a level and an answer on it, for the window and for PNG, SVG and GIF files.
//
// A [Scene] says what to show, in cell coordinates. Painting costs what is in view, not what is in
// the level.
package render

import (
	"cmp"
	"image/color"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Scene is a level with whatever is drawn over it, listed from the bottom up.
type Scene struct {
	Level *level.Level
	Theme *Theme
	Art   Art // drawn in place of plain floor and wall, if it has the level's size
	// Board is Level as a player now sees it. What has gone from it is drawn as used.
	Board *level.Level
	// Proposal is a version of Level that is only on offer. Where the two differ it is drawn paler.
	Proposal  *level.Level
	Shading   *Shading
	Stale     bool    // the shading belongs to an earlier version, so it is drawn faintly and without signs
	Badges    []Badge // they go with the shading
	Routes    []Route
	Spots     []Spot
	Lit       Lights
	OpenDoors bool // draw the doors that stand open during an escape as open
	// Figures are drawn over the marks, or in place of adventurers and ropes if HideMarks is set.
	Figures     []Figure
	HideMarks   bool
	Links       []Link
	Checkpoints []level.Cell // drawn with their numbers, from 1
	Boxes       []Box
	Caption     string // written under an animation

	pushed []level.Cell // the crate of Board that is on its way, and so is one of the figures
}

// Shading tints cells that are not walls.
type Shading struct {
	Rows, Cols int
	Index      []uint8 // into Shades, for each cell in reading order
	Shades     []Shade
}

// Shade is how one class of cells looks. The zero Shade draws nothing.
type Shade struct {
	Color     color.NRGBA
	Strength  float32 // of the tint, from 0 to 1
	Sign      string  // the name of the picture that tells it from other shades without colour
	Label     string  // of that picture
	SparesArt bool    // a game's art is left untinted
}

// Figure is a mark or the player, at a position that may lie between cells.
type Figure struct {
	Mark     level.Mark
	Row, Col float64
	Color    color.NRGBA // its alpha fades the whole figure
	Label    string      // an adventurer's number, drawn in place of its face
}

// Picture returns how the figure looks.
func (f Figure) Picture() sprite.Picture {
	return sprite.Picture{Name: f.Mark.String(), Label: f.Label, Color: f.Color}
}

// Link points from one cell to another: with an arrow between neighbours, and else with a dotted line.
type Link struct {
	From, To level.Cell
	Color    color.NRGBA
}

// Spot rings some cells.
type Spot struct {
	Cells []level.Cell
	Color color.NRGBA
}

// Lights rings every cell that holds one of some tiles, and joins the first few to the cell that they belong with.
type Lights struct {
	From  level.Cell
	Tiles []level.Tile
}

// Box outlines a block of cells.
type Box struct {
	Rect   level.Rect
	Color  color.NRGBA
	Filled bool
}

// In a row of ground, these stand for the cells that the proposal changes. No tile has their bytes.
const proposedWall, proposedFloor, proposedPicture = 0x7d, 0x7e, 0x7f

func isWall(tile byte) bool { return tile == byte(level.Wall) || tile == proposedWall }

// hasPicture reports whether a tile is more than its ground.
func hasPicture(tile byte) bool {
	return !isWall(tile) && tile != byte(level.Floor) && tile != proposedFloor
}

func (s *Scene) proposal() *level.Level {
	if s.Proposal == nil || s.Proposal.Bounds() != s.Level.Bounds() {
		return nil
	}
	return s.Proposal
}

// row returns the ground to draw in row r, reusing buffer.
func (s *Scene) row(r int, buffer []byte) []byte {
	drawn := cmp.Or(s.Board, s.Level).Row(r)
	buffer = append(buffer[:0], drawn...)
	if p := s.proposal(); p != nil && p.Row(r) != drawn {
		for c, t := range []byte(p.Row(r)) {
			switch {
			case t == drawn[c]:
			case t == byte(level.Wall):
				buffer[c] = proposedWall
			case t == byte(level.Floor):
				buffer[c] = proposedFloor
			default:
				buffer[c] = proposedPicture
			}
		}
	}
	return buffer
}

var (
	unshadedRow [level.MaxSide]uint8
	noShades    = []Shade{{}}
)

func (s *Scene) shaded() bool {
	return s.Shading != nil && s.Shading.Rows == s.Level.Rows() && s.Shading.Cols == s.Level.Cols()
}

// shadeRow returns indexes into shades for row r.
func (s *Scene) shadeRow(r int) []uint8 {
	cols := s.Level.Cols()
	if !s.shaded() {
		return unshadedRow[:cols]
	}
	return s.Shading.Index[r*cols : (r+1)*cols]
}

func (s *Scene) shades() []Shade {
	if !s.shaded() {
		return noShades
	}
	if !s.Stale {
		return s.Shading.Shades
	}
	faint := make([]Shade, len(s.Shading.Shades))
	for i, shade := range s.Shading.Shades {
		faint[i] = Shade{Color: shade.Color, Strength: shade.Strength / 3}
	}
	return faint
}
