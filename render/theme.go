package render

import (
	"image/color"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Theme holds the colours that differ between light and dark.
type Theme struct {
	Backdrop, Frame color.NRGBA // around the grid
	Ink, Faint      color.NRGBA // text, and quieter text
	Floor, GridLine color.NRGBA
	Wall            color.NRGBA
	ProposedWall    color.NRGBA
	ProposedFloor   color.NRGBA
	Accent          color.NRGBA // the selection, the cursor and routes
	Alert           color.NRGBA // cells that need attention
	Glow            color.NRGBA // what the tile pointed at opens
	Rope            color.NRGBA

	overArt bool // the ground is translucent
}

var rgb = sprite.RGB

// The two themes. Files are drawn in Light.
var (
	Light = &Theme{
		Backdrop: rgb(0xe9ecf0), Frame: rgb(0x9aa3b0), Ink: rgb(0x1f2630), Faint: rgb(0x667080),
		Floor: rgb(0xffffff), GridLine: rgb(0xdde1e7), Wall: sprite.OfTile(level.Wall).Color,
		ProposedWall: rgb(0x8393b0), ProposedFloor: rgb(0xe3eefb),
		Accent: rgb(0x0a6ed1), Alert: rgb(0xd1342a), Glow: rgb(0xf59000), Rope: sprite.Named(level.Rope.String()).Color,
	}
	Dark = &Theme{
		Backdrop: rgb(0x1c2026), Frame: rgb(0x596373), Ink: rgb(0xeef1f5), Faint: rgb(0x9aa4b3),
		Floor: rgb(0x3d4553), GridLine: rgb(0x323945), Wall: rgb(0x0f1115),
		ProposedWall: rgb(0x172038), ProposedFloor: rgb(0x4a5c78),
		Accent: rgb(0x62b0ff), Alert: rgb(0xff7366), Glow: rgb(0xffdd55), Rope: rgb(0xdca65c),
	}
)

// The Okabe-Ito colours, which stay apart for colour-blind eyes.
var (
	green  = rgb(0x009e73)
	orange = rgb(0xe69f00)
	purple = rgb(0xcc79a7)
	blue   = rgb(0x0072b2)
	sky    = rgb(0x56b4e9)
)

// Fade returns c with its alpha multiplied by opacity.
func Fade(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A) * opacity)
	return c
}

// ground returns the colour under a cell's picture. The tile may be one of the proposed codes.
func (t *Theme) ground(tile byte, shade Shade) color.NRGBA {
	switch {
	case tile == proposedWall:
		return t.ProposedWall
	case tile == proposedFloor || tile == proposedPicture:
		return t.ProposedFloor
	case tile == byte(level.Wall) && t.overArt:
		return Fade(t.Wall, 0.3)
	case tile == byte(level.Wall):
		return t.Wall
	case t.overArt && shade.SparesArt:
		return color.NRGBA{}
	case t.overArt:
		return Fade(shade.Color, min(0.6, 1.15*shade.Strength))
	}
	return sprite.Mix(t.Floor, shade.Color, shade.Strength)
}

// flat returns the one colour of a cell that is too small for a picture.
func (t *Theme) flat(tile byte, shade Shade, pictures *sprite.Set) color.NRGBA {
	switch {
	case tile == proposedPicture:
		return t.Accent
	case hasPicture(tile):
		return pictures[tile].Color
	}
	// With no room for a sign, the tint alone tells shades apart.
	shade.Strength = min(1, shade.Strength*1.5)
	return t.ground(tile, shade)
}

// Mark returns a mark on the first cell, in its usual colour.
func (t *Theme) Mark(m level.Mark) Figure { return Figure{Mark: m, Color: t.markPicture(m).Color} }

func (t *Theme) markPicture(m level.Mark) sprite.Picture {
	p := sprite.Named(m.String())
	if m == level.Rope {
		p.Color = t.Rope
	}
	return p
}
