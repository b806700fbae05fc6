package sprite

import (
	"image/color"
	"math"
	"slices"

	"mazewright/level"
)

// The pictures that are neither tiles nor marks.
const (
	Arrow  = "arrow" // a badge, whose label is the letter of a move
	Speck  = "speck" // of a dotted line
	Dot    = "dot"
	Number = "number" // only the label
	Tick   = "tick"
	Dash   = "dash"
	Cross  = "cross"
	Plain  = "plain" // an own tile that shows only its sides
)

// opened ends the name of the picture that a barrier has once it is open.
const opened = "-opened"

// drawings has a row for each kind of tile and of mark, under its legend name. A colour must show on the
// floors of both themes. Lettered tiles take the colour of their letter.
var drawings = map[string]struct {
	color  uint32
	shapes func(c color.NRGBA, label string) []Shape
}{
	"wall":         {0x3b4453, plain(box(0, 0, 1, 1))},
	"floor":        {0xdde1e7, emblem(box(0, 0, 1, 1), box(0, 0, 1-px, 1-px))},
	"waypoint":     {0x9b6fe0, emblem(polygon(0.5, 0.14, 0.86, 0.5, 0.5, 0.86, 0.14, 0.5), disc(0.5, 0.5, 0.1))},
	"start":        {0x0072b2, start},
	"exit":         {0x14894a, exit},
	"door":         {0, door},
	"key":          {0, key},
	"lock":         {gold, lock},
	"small-key":    {gold, smallKey},
	"treasure":     {0x1aa3dd, treasure},
	"lever":        {copper, lever},
	"gate-shut":    {copper, gate(0.97)},
	"gate-open":    {copper, gate(0.34)},
	"up":           {steel, oneWay(level.Up)},
	"down":         {steel, oneWay(level.Down)},
	"left":         {steel, oneWay(level.Left)},
	"right":        {steel, oneWay(level.Right)},
	"stairs":       {0x5568e8, stairs},
	"adventurer":   {0xd55e00, adventurer},
	"rope":         {0x9a6424, rope},
	"crate":        {wood, crate},
	"portal":       {0x8a4fe0, portal},
	"portal-end":   {0x8a4fe0, portalEnd},
	"crate-placed": {leaf, placedCrate},

	"start-target": {0x0072b2, startOnTarget},

	"coin":         {gold, coin},
	"star":         {gold, item},
	"bomb":         {steel, bomb},
	"boots":        {wood, boots},
	"chest":        {wood, chest},
	"toll":         {0xd63a2f, toll},
	"cracked-wall": {steel, crackedWall},
	"water":        {0x1c7ed6, water},
	"fire":         {0xe8740c, fire},
	"button":       {copper, button(10 * px)},
	"plate":        {copper, plate},
	"target":       {leaf, target},
	"hole":         {steel, hole},
	"ice":          {0x83c0e0, ice},
	"conveyor":     {0x6b7a90, conveyor},
	"reset":        {0x0c9aa8, reset},
	Plain:          {steel, func(color.NRGBA, string) []Shape { return nil }},

	"door" + opened:         {0, openDoor},
	"lock" + opened:         {0, openLock},
	"cracked-wall" + opened: {0, rubble},
	"hole" + opened:         {0, filledHole},
	"button" + opened:       {0, button(19 * px)},
	"lever" + opened:        {0, pulledLever},

	Arrow:  {0, arrow},
	Speck:  {0, plain(disc(0.5, 0.5, 0.07))},
	Dot:    {0, plain(disc(0.5, 0.5, 0.48))},
	Number: {0, func(c color.NRGBA, label string) []Shape { return []Shape{{lettering(label, 0.5, 0.5, 0.46), c}} }},
	Tick:   {0, plain(stroke(0.075, 0.35, 0.51, 0.46, 0.62, 0.66, 0.39))},
	Dash:   {0, plain(stroke(0.06, 0.4, 0.5, 0.6, 0.5))},
	Cross:  {0, plain(stroke(0.055, 0.41, 0.41, 0.59, 0.59), stroke(0.055, 0.59, 0.41, 0.41, 0.59))},
}

// plain draws paths in the picture's colour.
func plain(paths ...Path) func(color.NRGBA, string) []Shape {
	return func(c color.NRGBA, _ string) []Shape { return []Shape{{slices.Concat(paths...), c}} }
}

// emblem draws a white sign on a body of the picture's colour.
func emblem(body, sign Path) func(color.NRGBA, string) []Shape {
	return func(c color.NRGBA, _ string) []Shape { return []Shape{{body, c}, {sign, white}} }
}

var start = emblem(disc(0.5, 0.5, 0.4), polygon(0.38, 0.28, 0.74, 0.5, 0.38, 0.72))

var exit = emblem(roundedBox(0.07, 0.07, 0.93, 0.93, 0.16, 0.16), slices.Concat(
	stroke(0.08, 0.31, 0.23, 0.31, 0.79), polygon(0.33, 0.23, 0.78, 0.23, 0.67, 0.39, 0.78, 0.55, 0.33, 0.55)))

// door shows its letter or its count, or else its planks.
func door(c color.NRGBA, label string) []Shape {
	face := Shape{lettering(label, 0.5, 0.55, min(0.62, 1.1/float32(len(label)))), white}
	if label == "" {
		face = Shape{append(box(12*px, 7*px, 13*px, 28*px), box(19*px, 7*px, 20*px, 28*px)...), Mix(c, white, 0.45)}
	}
	return []Shape{{roundedBox(0.11, 0.06, 0.89, 0.94, 0.36, 0.06), c}, face}
}

func openDoor(c color.NRGBA, letter string) []Shape {
	return []Shape{{stroke(0.09, 0.17, 0.88, 0.17, 0.13, 0.83, 0.13, 0.83, 0.88), c}, {lettering(letter, 0.5, 0.55, 0.56), c}}
}

func key(c color.NRGBA, letter string) []Shape {
	shaft, bow := stroke(0.13, 0.5, 0.5, 0.86, 0.86), disc(0.37, 0.37, 0.31)
	teeth := slices.Concat(stroke(0.11, 0.69, 0.69, 0.57, 0.81), stroke(0.11, 0.81, 0.81, 0.71, 0.91))
	face := lettering(letter, 0.37, 0.37, 0.5)
	if letter == "" {
		face = star(0.37, 0.38, 0.2, 0.09, 5)
	}
	return []Shape{{slices.Concat(shaft, teeth, bow), c}, {face, white}}
}

// adventurer shows its number, if it has one, in place of its face.
func adventurer(c color.NRGBA, number string) []Shape {
	face := slices.Concat(disc(0.5, 0.385, 0.095), roundedBox(0.34, 0.51, 0.66, 0.69, 0.13, 0.04))
	if number != "" {
		face = lettering(number, 0.5, 0.5, 0.43)
	}
	return []Shape{{disc(0.5, 0.5, 0.365), white}, {disc(0.5, 0.5, 0.335), c}, {face, white}}
}

// rope is a coil, wide enough to show around an adventurer on the same cell.
func rope(c color.NRGBA, _ string) []Shape {
	const turns, pieces, thickness = 2.15, 48, 0.115
	on := func(share float64, off float32) []float32 {
		sin, cos := math.Sincos(2 * math.Pi * turns * share)
		radius := 0.09 + 0.33*float32(share) + off
		return []float32{0.48 + radius*float32(cos), 0.48 + radius*float32(sin)}
	}
	var coil []float32
	var strands Path
	for i := range pieces + 1 {
		// The square root spaces the pieces evenly along a spiral.
		share := math.Sqrt(float64(i) / pieces)
		coil = append(coil, on(share, 0)...)
		if i%2 == 1 {
			strands = append(strands, stroke(0.022, append(on(share, -thickness/3), on(share+0.008/share, thickness/3)...)...)...)
		}
	}
	return []Shape{{stroke(thickness, coil...), c}, {strands, Mix(c, white, 0.55)}}
}
