package render

import (
	"image/color"
	"math"

	"mazewright/level"
)

// picture names a drawing that fills one cell. It is comparable, so surfaces cache by it.
type picture struct {
	subject subject
	tile    level.Tile
	sign    Sign
	label   string
	color   color.NRGBA // its alpha fades the whole picture
}

type subject uint8

const (
	ofTile subject = iota
	ofOpenDoor
	ofAdventurer
	ofRope
	ofShade
	ofDot
)

type shape struct {
	path path
	fill color.NRGBA
}

var middle = point{0.5, 0.5}

// tilePicture returns the picture on a tile, which may carry the proposed flag.
func tilePicture(tile byte) (picture, bool) {
	t := level.Tile(tile &^ proposed)
	c, ok := tileColor(t)
	if tile&proposed != 0 {
		c = Fade(c, 0.7)
	}
	return picture{subject: ofTile, tile: t, color: c}, ok
}

func markPicture(m level.Mark, c color.NRGBA) picture {
	if m == level.Rope {
		return picture{subject: ofRope, color: c}
	}
	return picture{subject: ofAdventurer, color: c}
}

// shadePicture returns the sign or label that a shade puts on bare floor.
func shadePicture(shade Shade, theme *Theme) (picture, bool) {
	ink := Mix(shade.Color, theme.Ink, 0.22)
	if shade.Label != "" {
		ink = Mix(shade.Color, theme.Ink, 0.85)
	}
	return picture{subject: ofShade, sign: shade.Sign, label: shade.Label, color: ink}, shade.Sign != NoSign || shade.Label != ""
}

// shapes returns the drawing at full opacity, from the bottom up.
func (p picture) shapes() []shape {
	c := p.color
	c.A = 0xff
	switch p.subject {
	case ofAdventurer:
		return adventurerShapes(c, p.label)
	case ofRope:
		return ropeShapes(c)
	case ofDot:
		return []shape{{disc(0.5, 0.5, 0.48), c}}
	case ofShade:
		return []shape{{shadePath(p.sign, p.label), c}}
	case ofOpenDoor:
		frame := stroke(0.09, point{0.17, 0.88}, point{0.17, 0.13}, point{0.83, 0.13}, point{0.83, 0.88})
		return []shape{{frame, c}, {lettering(string(rune(p.tile)), point{0.5, 0.55}, 0.56), c}}
	}
	return tileShapes(p.tile, c)
}

func tileShapes(t level.Tile, c color.NRGBA) []shape {
	switch {
	case t.IsDoor():
		return []shape{
			{roundedBox(0.11, 0.06, 0.89, 0.94, 0.36, 0.06), c},
			{lettering(string(rune(t)), point{0.5, 0.55}, 0.62), white},
		}
	case t.IsKey():
		shaft := stroke(0.13, point{0.5, 0.5}, point{0.86, 0.86})
		teeth := append(stroke(0.11, point{0.69, 0.69}, point{0.57, 0.81}), stroke(0.11, point{0.81, 0.81}, point{0.71, 0.91})...)
		return []shape{
			{shaft, c}, {teeth, c}, {disc(0.37, 0.37, 0.31), c},
			{lettering(string(rune(t)), point{0.37, 0.37}, 0.5), white},
		}
	case t == level.Start:
		return []shape{{disc(0.5, 0.5, 0.4), c}, {polygon(point{0.38, 0.28}, point{0.74, 0.5}, point{0.38, 0.72}), white}}
	case t == level.Exit:
		flag := polygon(point{0.33, 0.23}, point{0.78, 0.23}, point{0.67, 0.39}, point{0.78, 0.55}, point{0.33, 0.55})
		return []shape{
			{roundedBox(0.07, 0.07, 0.93, 0.93, 0.16, 0.16), c},
			{stroke(0.08, point{0.31, 0.23}, point{0.31, 0.79}), white}, {flag, white},
		}
	}
	return []shape{
		{polygon(point{0.5, 0.14}, point{0.86, 0.5}, point{0.5, 0.86}, point{0.14, 0.5}), c},
		{disc(0.5, 0.5, 0.1), white},
	}
}

func adventurerShapes(c color.NRGBA, label string) []shape {
	face := append(disc(0.5, 0.385, 0.095), roundedBox(0.34, 0.51, 0.66, 0.69, 0.13, 0.04)...)
	if label != "" {
		face = lettering(label, middle, 0.43)
	}
	return []shape{{disc(0.5, 0.5, 0.365), white}, {disc(0.5, 0.5, 0.335), c}, {face, white}}
}

// ropeShapes is a coil, wide enough to show around an adventurer on the same cell.
func ropeShapes(c color.NRGBA) []shape {
	const turns, pieces, thickness = 2.15, 48, 0.115
	on := func(share float64, off float32) point {
		sin, cos := math.Sincos(2 * math.Pi * turns * share)
		radius := 0.09 + 0.33*float32(share) + off
		return point{0.48 + radius*float32(cos), 0.48 + radius*float32(sin)}
	}
	var coil []point
	var strands path
	for i := range pieces + 1 {
		// The square root spaces the pieces evenly along a spiral.
		share := math.Sqrt(float64(i) / pieces)
		coil = append(coil, on(share, 0))
		if i%2 == 1 {
			strands = append(strands, stroke(0.022, on(share, -thickness/3), on(share+0.008/share, thickness/3))...)
		}
	}
	return []shape{{stroke(thickness, coil...), c}, {strands, Mix(c, white, 0.55)}}
}

func shadePath(sign Sign, label string) path {
	switch {
	case label != "":
		return lettering(label, middle, 0.46)
	case sign == Tick:
		return stroke(0.075, point{0.35, 0.51}, point{0.46, 0.62}, point{0.66, 0.39})
	case sign == Dash:
		return stroke(0.06, point{0.4, 0.5}, point{0.6, 0.5})
	}
	return append(stroke(0.055, point{0.41, 0.41}, point{0.59, 0.59}), stroke(0.055, point{0.59, 0.41}, point{0.41, 0.59})...)
}
