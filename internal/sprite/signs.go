package sprite

import (
	"image/color"
	"math/bits"
	"slices"
	"unicode/utf8"

	"mazewright/level"
	"mazewright/level/rule"
)

// What is drawn over an own tile's picture.

// badge is a little text in a corner: x and y are 0 or 1.
func badge(c color.NRGBA, text string, x, y float32) []Shape {
	letters := float32(utf8.RuneCountInString(text))
	if letters == 0 {
		return nil
	}
	const height = 14 * px
	width := min(1, height+(letters-1)*6*px)
	x, y = x*(1-width), y*(1-height)
	return []Shape{
		{roundedBox(x, y, x+width, y+height, height/2, height/2), white},
		{roundedBox(x+px, y+px, x+width-px, y+height-px, height/2-px, height/2-px), Mix(c, black, 0.4)},
		{lettering(text, x+width/2, y+height/2, min(0.33, 1.4/letters)), white},
	}
}

// sides draws a wall on each side that nothing crosses, and arrows on those that are crossed one way.
func sides(c color.NRGBA, noEnter, noLeave rule.Ways) []Shape {
	var noWayIn rule.Ways // by side, as noLeave is
	for _, side := range level.Directions() {
		if noEnter&side.Opposite().Way() != 0 {
			noWayIn |= side.Way()
		}
	}
	walled := noWayIn & noLeave
	// Where most sides are barred, it is clearer to mark the others.
	marked := func(barred rule.Ways) (against, along rule.Ways) {
		if bits.OnesCount8(uint8(barred&^walled)) > 1 {
			return 0, rule.AllWays &^ barred
		}
		return barred &^ walled, 0
	}
	onlyOut, entrances := marked(noWayIn)
	onlyIn, exits := marked(noLeave)
	var walls, wallTops, outlines, arrows Path
	for _, side := range level.Directions() {
		arrow := func(base, tip float32) {
			head := []float32{base, 11 * px, tip, 0.5, base, 21 * px, base, 11 * px}
			outlines = slices.Concat(outlines, stroke(2.5*px, head...).pointing(side))
			arrows = append(arrows, polygon(head...).pointing(side)...)
		}
		switch way := side.Way(); {
		case walled&way != 0:
			walls = append(walls, box(25*px, 0, 1, 1).pointing(side)...)
			wallTops = append(wallTops, box(27*px, 0, 30*px, 1).pointing(side)...)
		case (onlyIn|entrances)&way != 0:
			arrow(30.5*px, 22*px)
		case (onlyOut|exits)&way != 0:
			arrow(22*px, 30.5*px)
		}
	}
	return slices.DeleteFunc([]Shape{{walls, Mix(c, black, 0.65)}, {wallTops, Mix(c, white, 0.15)}, {outlines, white}, {arrows, Mix(c, black, 0.55)}}, func(s Shape) bool { return s.Path == nil })
}
