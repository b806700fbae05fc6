package room

import (
	"fmt"
	"slices"

	"mazewright/level"
)

// checkRules refuses an area that holds a portal, a crate, or an own tile that changes how the player moves.
// A room's distance counts steps over open cells, which would then say nothing about the level.
func checkRules(l *level.Level, area level.Rect) error {
	refuse := func(name string, c level.Cell) error {
		return lacking(fmt.Sprintf("a room is measured in plain steps, so it cannot allow for the %s at %v; "+
			"use lengthen, which adds walls to the real walk from a start to an exit, or design from scratch", name, l.Locate(c)), c)
	}
	for _, mark := range []level.Mark{level.Portal, level.Crate} {
		if i := slices.IndexFunc(l.Marks(mark), area.Contains); i >= 0 {
			return refuse(mark.String(), l.Marks(mark)[i])
		}
	}
	for _, kind := range l.OwnKinds() {
		if r := l.Rule(kind.Tile); r.Forces() || r.Hole || r.Target || r.NoEnter|r.NoLeave != 0 {
			for c := range l.Find(kind.Tile) {
				if area.Contains(c) {
					return refuse(l.Name(kind.Tile), c)
				}
			}
		}
	}
	return nil
}

func hasFloors(l *level.Level) bool {
	return slices.ContainsFunc(l.Info().Areas, func(a level.Area) bool { return a.Floor })
}

// partsFloors reports whether c is a wall on the edge of a storey, which even a design from scratch keeps.
// That holds where two walls meet across the edge as well, since a design could open both.
func partsFloors(l *level.Level, area level.Rect, c level.Cell) bool {
	ways := level.Directions()
	return l.JoinsFloors(c) || isWall(l, c) && slices.ContainsFunc(ways[:], func(d level.Direction) bool {
		return area.Contains(c.Step(d)) && l.FloorAt(c.Step(d)) != l.FloorAt(c)
	})
}
