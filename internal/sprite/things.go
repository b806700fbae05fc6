package sprite

import (
	"image/color"
	"math"
	"slices"

	"mazewright/level"
)

// The drawings that own tiles add to those of the built-in ones, and the crate and the portal.

func star(x, y, outer, inner float32, points int) Path {
	var xy []float32
	for i := range 2 * points {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(points))
		r := [2]float32{outer, inner}[i%2]
		xy = append(xy, x+r*float32(sin), y-r*float32(cos))
	}
	return polygon(xy...)
}

// arc is a line round the middle of the cell. Its ends are in turns, clockwise from the right.
func arc(width, radius float32, from, to float64) Path {
	var xy []float32
	pieces := math.Ceil((to - from) * 24)
	for i := 0.0; i <= pieces; i++ {
		sin, cos := math.Sincos(2 * math.Pi * (from + (to-from)*i/pieces))
		xy = append(xy, 0.5+radius*float32(cos), 0.5+radius*float32(sin))
	}
	return stroke(width, xy...)
}

func item(c color.NRGBA, _ string) []Shape {
	return []Shape{{star(0.5, 0.53, 0.47, 0.23, 5), Mix(c, black, 0.2)}, {star(0.5, 0.53, 0.38, 0.18, 5), Mix(c, white, 0.2)}}
}

func coin(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{disc(0.5, 0.5, 11*px), Mix(c, black, 0.25)}, {disc(0.5, 0.5, 9.5*px), Mix(c, white, 0.2)},
		{append(ring(0.5, 0.5, 7.5*px, 6.5*px), box(15*px, 12*px, 17*px, 20*px)...), Mix(c, black, 0.25)},
	}
}

func bomb(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{stroke(2*px, 19*px, 11*px, 22*px, 6*px, 26*px, 6*px), RGB(steel)},
		{append(disc(14*px, 19*px, 10.5*px), stroke(6*px, 17*px, 14*px, 19*px, 10.5*px)...), c},
		{stroke(2*px, 8*px, 18*px, 9*px, 15*px, 12*px, 13*px), Mix(c, white, 0.7)},
		{star(26.5*px, 6*px, 4.5*px, 2*px, 6), RGB(gold)},
	}
}

func boots(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{append(box(7*px, 5*px, 18*px, 25*px), roundedBox(7*px, 16*px, 28*px, 26*px, 5*px, 0)...), c},
		{box(6*px, 4*px, 19*px, 8*px), Mix(c, white, 0.45)}, {box(6*px, 25*px, 29*px, 28*px), Mix(c, black, 0.4)},
	}
}

func chest(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{roundedBox(3*px, 6*px, 29*px, 27*px, 6*px, 1*px), Mix(c, black, 0.35)}, {roundedBox(5*px, 8*px, 27*px, 14*px, 4*px, 0), Mix(c, white, 0.2)},
		{box(5*px, 16*px, 27*px, 25*px), c}, {box(13*px, 12*px, 19*px, 20*px), Mix(RGB(gold), white, 0.5)}, {box(15*px, 15*px, 17*px, 18*px), Mix(c, black, 0.6)},
	}
}

// button stands as high as top.
func button(top float32) func(color.NRGBA, string) []Shape {
	return func(c color.NRGBA, _ string) []Shape {
		return []Shape{{roundedBox(8*px, top, 24*px, 24*px, min(6*px, 22*px-top), 0), c}, {roundedBox(4*px, 22*px, 28*px, 27*px, 1.5*px, 1.5*px), RGB(steel)}}
	}
}

func pulledLever(c color.NRGBA, label string) []Shape {
	shapes := lever(c, label)
	for _, s := range shapes {
		s.Path.transform(func(q point) point { return point{1 - q.x, q.y} })
	}
	return shapes
}

func crackedWall(c color.NRGBA, _ string) []Shape {
	cracks := slices.Concat(stroke(2*px, 17*px, 2*px, 13*px, 10*px, 19*px, 16*px, 13*px, 23*px, 15*px, 30*px),
		stroke(1.5*px, 13*px, 10*px, 7*px, 12*px, 3*px, 10*px), stroke(1.5*px, 19*px, 16*px, 24*px, 12*px, 29*px, 13*px))
	return []Shape{{box(1*px, 1*px, 31*px, 31*px), Mix(c, RGB(0x3b4453), 0.45)}, {cracks, Mix(c, white, 0.75)}}
}

var rubble = plain(polygon(3*px, 28*px, 5*px, 22*px, 11*px, 24*px, 10*px, 29*px), polygon(22*px, 4*px, 28*px, 3*px, 29*px, 9*px, 24*px, 9*px),
	polygon(4*px, 5*px, 8*px, 4*px, 7*px, 9*px))

// toll is a striped barrier on two posts.
func toll(c color.NRGBA, _ string) []Shape {
	var stripes Path
	for x := float32(7 * px); x < 26*px; x += 8 * px {
		stripes = append(stripes, polygon(x, 9*px, x+4*px, 9*px, x+1*px, 16*px, x-3*px, 16*px)...)
	}
	return []Shape{{append(box(5*px, 5*px, 8*px, 29*px), box(24*px, 5*px, 27*px, 29*px)...), RGB(steel)}, {box(1*px, 8*px, 31*px, 17*px), c}, {stripes, white}}
}

func water(c color.NRGBA, _ string) []Shape {
	wave := func(x, y float32) Path {
		return stroke(1.6*px, x, y, x+3.5*px, y-2.5*px, x+7*px, y, x+10.5*px, y-2.5*px, x+14*px, y)
	}
	return []Shape{{box(0, 0, 1, 1), c}, {slices.Concat(wave(4*px, 9*px), wave(13*px, 17*px), wave(3*px, 26*px)), Mix(c, white, 0.65)}}
}

func fire(c color.NRGBA, _ string) []Shape {
	flame := func(size float32) Path {
		return Path{
			{'M', []point{{0.56, 0.04}}},
			{'C', []point{{0.56, 0.3}, {0.86, 0.38}, {0.86, 0.64}}},
			{'C', []point{{0.86, 1.04}, {0.14, 1.04}, {0.14, 0.64}}},
			{'Q', []point{{0.14, 0.46}, {0.27, 0.33}}},
			{'L', []point{{0.34, 0.45}}},
			{'Q', []point{{0.32, 0.16}, {0.56, 0.04}}},
		}.transform(func(q point) point { return point{0.5 + (q.x-0.5)*size, 0.86 + (q.y-0.86)*size} })
	}
	return []Shape{{flame(1), c}, {flame(0.5), Mix(c, white, 0.65)}}
}

func ice(c color.NRGBA, _ string) []Shape {
	glints := slices.Concat(stroke(1.5*px, 6*px, 15*px, 15*px, 6*px), stroke(1.5*px, 6*px, 8*px, 8*px, 6*px), stroke(1.5*px, 19*px, 26*px, 25*px, 20*px))
	return []Shape{{box(0, 0, 1, 1), Mix(c, black, 0.08)}, {box(0, 0, 1-px, 1-px), c}, {glints, Mix(c, white, 0.8)}}
}

// conveyor is a belt between two rails. Its label is the letter of the move that it forces.
func conveyor(c color.NRGBA, move string) []Shape {
	d := level.Direction((move + "R")[0])
	head := func(x float32) Path { return polygon(x, 10*px, x+9*px, 0.5, x, 22*px) }
	return []Shape{
		{box(0, 3*px, 1, 29*px).pointing(d), Mix(c, black, 0.3)}, {box(0, 6*px, 1, 26*px).pointing(d), c},
		{append(head(4*px), head(20*px)...).pointing(d), Mix(c, white, 0.85)},
	}
}

// plate and target are wider than a crate, so that they show round one.
func plate(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{roundedBox(1*px, 1*px, 30*px, 30*px, 3*px, 3*px), c}, {roundedBox(3*px, 3*px, 28*px, 28*px, 2*px, 2*px), Mix(c, white, 0.6)},
		{roundedBox(9*px, 9*px, 22*px, 22*px, 2*px, 2*px), Mix(c, white, 0.15)},
	}
}

func target(c color.NRGBA, _ string) []Shape {
	p := append(ring(0.5, 0.5, 7*px, 4.5*px), disc(0.5, 0.5, 2*px)...)
	for _, d := range level.Directions() {
		p = append(p, polygon(1*px, 1*px, 9*px, 1*px, 9*px, 3*px, 3*px, 3*px, 3*px, 9*px, 1*px, 9*px).pointing(d)...)
	}
	return []Shape{{p, c}}
}

func startOnTarget(c color.NRGBA, _ string) []Shape {
	return append(target(RGB(leaf), ""), start(c, "")...)
}

func hole(c color.NRGBA, _ string) []Shape {
	return []Shape{{disc(0.5, 0.5, 14*px), c}, {disc(0.5, 0.5, 12.5*px), Mix(c, black, 0.55)}, {disc(0.5, 18*px, 10.5*px), Mix(c, black, 0.92)}}
}

// filledHole shows the top of the crate that fell in.
func filledHole(c color.NRGBA, _ string) []Shape {
	planks := slices.Concat(box(8*px, 8*px, 24*px, 12.5*px), box(8*px, 13.5*px, 24*px, 18.5*px), box(8*px, 19.5*px, 24*px, 24*px))
	return []Shape{{ring(0.5, 0.5, 14*px, 12.5*px), c}, {planks, Mix(RGB(wood), c, 0.55)}}
}

func reset(c color.NRGBA, _ string) []Shape {
	return []Shape{
		{append(arc(3*px, 11*px, -0.3, 0.48), polygon(14*px, 0.5*px, 14*px, 11*px, 6*px, 7*px)...), c},
		{box(12*px, 13*px, 20*px, 21*px), RGB(wood)},
	}
}

func crate(c color.NRGBA, _ string) []Shape {
	dark := Mix(c, black, 0.4)
	return []Shape{
		{roundedBox(4*px, 4*px, 28*px, 28*px, 2*px, 2*px), dark}, {box(5*px, 5*px, 27*px, 27*px), Mix(c, white, 0.25)},
		{box(8*px, 8*px, 24*px, 24*px), dark}, {box(9*px, 9*px, 23*px, 23*px), c},
		{append(stroke(3*px, 8*px, 8*px, 24*px, 24*px), stroke(3*px, 8*px, 24*px, 24*px, 8*px)...), Mix(c, white, 0.25)},
	}
}

// placedCrate has a tick in place of its braces.
func placedCrate(c color.NRGBA, _ string) []Shape {
	return append(crate(c, "")[:4], Shape{stroke(2.6*px, 11.5*px, 16.5*px, 15*px, 20*px, 20.5*px, 12.5*px), white})
}

// portal is a whirl round the number that it shares with its end.
func portal(c color.NRGBA, number string) []Shape {
	var whirl Path
	for i := range 3 {
		whirl = append(whirl, arc(2*px, 13.5*px, float64(i)/3, float64(i)/3+0.24)...)
	}
	return []Shape{{append(whirl, disc(0.5, 0.5, 10.5*px)...), c}, {lettering(number, 0.5, 0.5, min(0.5, 0.95/float32(len(number)))), white}}
}

// portalEnd is a dotted ring, which leaves in sight whatever shares its cell.
func portalEnd(c color.NRGBA, number string) []Shape {
	var dots Path
	for i := range 10 {
		dots = append(dots, arc(2*px, 13.5*px, float64(i)/10, float64(i)/10+0.04)...)
	}
	return append([]Shape{{dots, c}}, badge(c, number, 0, 0)...)
}
