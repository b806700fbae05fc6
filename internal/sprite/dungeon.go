package sprite

import (
	"image/color"
	"slices"

	"mazewright/level"
)

// px is a pixel of a cell at the usual zoom. Straight edges lie on its multiples, and so stay sharp.
const px = 1. / 32

func box(x0, y0, x1, y1 float32) Path { return polygon(x0, y0, x1, y0, x1, y1, x0, y1) }

// shackle is an arch 4 pixels thick, whose right leg ends at the given height.
func shackle(top, foot float32) Path {
	return Path{
		{'M', []point{{8 * px, 15 * px}}},
		{'L', []point{{8 * px, top + 8*px}}},
		{'C', []point{{8 * px, top - 2.6*px}, {24 * px, top - 2.6*px}, {24 * px, top + 8*px}}},
		{'L', []point{{24 * px, foot}}},
		{'L', []point{{20 * px, foot}}},
		{'L', []point{{20 * px, top + 8*px}}},
		{'C', []point{{20 * px, top + 2.4*px}, {12 * px, top + 2.4*px}, {12 * px, top + 8*px}}},
		{'L', []point{{12 * px, 15 * px}}},
	}
}

func lock(c color.NRGBA, _ string) []Shape {
	keyhole := append(disc(0.5, 19.5*px, 2.8*px), polygon(15*px, 20*px, 17*px, 20*px, 18*px, 26*px, 14*px, 26*px)...)
	return []Shape{
		{shackle(2*px, 15*px), RGB(steel)},
		{roundedBox(4*px, 13*px, 28*px, 30*px, 3*px, 3*px), Mix(c, black, 0.25)},
		{roundedBox(5*px, 14*px, 27*px, 28*px, 2*px, 2*px), c},
		{keyhole, Mix(c, black, 0.75)},
	}
}

// openLock is an outline, so that a route shows through it.
func openLock(c color.NRGBA, _ string) []Shape {
	return []Shape{{shackle(1*px, 10*px), RGB(steel)}, {stroke(2*px, 6*px, 16*px, 26*px, 16*px, 26*px, 29*px, 6*px, 29*px, 6*px, 16*px), c}}
}

// smallKey lies level and has a hole, where a lettered key is tilted and solid.
func smallKey(c color.NRGBA, _ string) []Shape {
	grownBy := func(e float32) Path {
		return slices.Concat(ring(9.5*px, 0.5, 6*px+e, 3.4*px-e), box(14*px, 15*px-e, 28*px+e, 17*px+e),
			box(26*px-e, 0.5, 28*px+e, 22*px+e), box(21*px-e, 0.5, 23*px+e, 21*px+e))
	}
	return []Shape{{grownBy(px), Mix(c, black, 0.3)}, {grownBy(0), Mix(c, white, 0.12)}}
}

// treasure is a cut gem.
func treasure(c color.NRGBA, _ string) []Shape {
	const top, girdle, tip = 6 * px, 13 * px, 29 * px
	return []Shape{
		{polygon(9*px, top, 23*px, top, 29*px, girdle, 0.5, tip, 3*px, girdle), Mix(c, black, 0.2)},
		{polygon(9*px, top, 23*px, top, 29*px, girdle, 3*px, girdle), Mix(c, white, 0.3)},
		{polygon(0.5, top, 22*px, girdle, 10*px, girdle), Mix(c, white, 0.75)},
		{polygon(10*px, girdle, 22*px, girdle, 0.5, tip), Mix(c, white, 0.1)},
	}
}

func lever(c color.NRGBA, _ string) []Shape {
	base := append(roundedBox(9*px, 19*px, 23*px, 27*px, 7*px, 0), roundedBox(4*px, 25*px, 28*px, 29*px, 1.5*px, 1.5*px)...)
	return []Shape{{stroke(3*px, 0.5, 24*px, 22*px, 9*px), RGB(steel)}, {append(base, disc(22.5*px, 8*px, 5*px)...), c}, {disc(0.5, 23.5*px, 1.6*px), white}}
}

// gate is a portcullis in its frame, with spikes that reach down to the given height.
func gate(tips float32) func(color.NRGBA, string) []Shape {
	paths := []Path{box(1*px, 2*px, 31*px, 6*px), box(1*px, 2*px, 4*px, 31*px), box(28*px, 2*px, 31*px, 31*px)}
	for _, x := range []float32{7.5 * px, 14.5 * px, 21.5 * px} {
		paths = append(paths, polygon(x, 4*px, x+3*px, 4*px, x+3*px, tips-3*px, x+1.5*px, tips, x, tips-3*px))
	}
	for y := float32(12 * px); y < tips-6*px; y += 9 * px {
		paths = append(paths, box(2*px, y, 30*px, y+3*px))
	}
	return plain(paths...)
}

func oneWay(d level.Direction) func(color.NRGBA, string) []Shape {
	chevron := func(x float32) Path { return stroke(4*px, x, 7*px, x+8*px, 0.5, x, 25*px).pointing(d) }
	return plain(chevron(7*px), chevron(17*px))
}

// stairs carry the number that their two ends share.
func stairs(c color.NRGBA, number string) []Shape {
	steps := polygon(2*px, 30*px, 2*px, 21*px, 11*px, 21*px, 11*px, 12*px, 20*px, 12*px, 20*px, 3*px, 30*px, 3*px, 30*px, 30*px)
	treads := slices.Concat(box(2*px, 21*px, 11*px, 23*px), box(11*px, 12*px, 20*px, 14*px), box(20*px, 3*px, 30*px, 5*px))
	return []Shape{{steps, c}, {treads, Mix(c, white, 0.45)}, {lettering(number, 21*px, 22*px, min(0.5, 0.95/float32(len(number)))), white}}
}

func arrow(c color.NRGBA, move string) []Shape {
	head := slices.Concat(stroke(0.07, 0.37, 0.5, 0.62, 0.5), stroke(0.07, 0.52, 0.38, 0.64, 0.5, 0.52, 0.62))
	return []Shape{{disc(0.5, 0.5, 0.28), white}, {disc(0.5, 0.5, 0.245), c}, {head.pointing(level.Direction(move[0])), white}}
}
