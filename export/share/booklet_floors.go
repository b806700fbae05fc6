package share

import (
	"slices"

	"mazewright/level"
)

// byFloors returns the articles with one for each floor in place of any that has floors.
func byFloors(articles []article) (all []article) {
	for _, a := range articles {
		if a.sheet != nil {
			all = append(all, a)
			continue
		}
		l := a.scene.Level
		floors := floorsOf(l)
		if len(floors) == 0 || playsOutside(l, floors) {
			floors = append(floors, level.Area{Rect: l.Bounds()})
		}
		for i, floor := range floors {
			part := a
			if part.cells = floor.Rect; floor.Name != "" {
				part.title += ": " + floor.Name
			}
			if i > 0 {
				part.lead = ""
			}
			if len(a.route.walk) > 0 {
				part.rules = a.route.text(floor.Rect)
			}
			all = append(all, part)
		}
	}
	return all
}

// playsOutside reports whether a player could come to a cell that is on none of the floors.
func playsOutside(l *level.Level, floors []level.Area) bool {
	onFloor := make([]bool, l.Rows()*l.Cols())
	for _, floor := range floors {
		for c := range floor.Rect.Cells() {
			onFloor[c.Row*l.Cols()+c.Col] = true
		}
	}
	isOutside := func(c level.Cell) bool { return !l.RuleAt(c).Wall && !onFloor[c.Row*l.Cols()+c.Col] }
	for c := range l.Bounds().Cells() {
		if l.RuleAt(c).Starts && isOutside(c) {
			return true
		}
		for _, d := range level.Directions() {
			if onFloor[c.Row*l.Cols()+c.Col] && !l.RuleAt(c).Wall && isOutside(c.Step(d)) {
				return true
			}
		}
	}
	return slices.ContainsFunc(slices.Concat(l.Marks(level.Stairs), l.Marks(level.Portal)), isOutside)
}
