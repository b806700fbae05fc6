package level

import "slices"

// FloorAt returns the index of the named area that is the storey of c, or -1.
func (l *Level) FloorAt(c Cell) int {
	for _, i := range l.info.near.at(c) {
		if a := &l.info.Areas[i]; a.Floor && a.Rect.Contains(c) {
			return int(i)
		}
	}
	return -1
}

// JoinsFloors reports whether c is a wall that keeps a storey apart from another, or from the cells outside.
func (l *Level) JoinsFloors(c Cell) bool {
	ways := Directions()
	return l.At(c) == Wall && slices.ContainsFunc(ways[:], func(d Direction) bool {
		return l.At(c.Step(d)) != Wall && l.FloorAt(c.Step(d)) != l.FloorAt(c)
	})
}
