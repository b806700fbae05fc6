package level

// MaxAreas is the most named areas that a level's file may hold.
const MaxAreas = 1000

// AreasWithin returns the named areas, each cut to the grid, and without those that lie outside it.
func (l *Level) AreasWithin() (areas []Area) {
	for _, a := range l.info.Areas {
		if a.Rect = a.Rect.Intersect(l.Bounds()); !a.Rect.Empty() {
			areas = append(areas, a)
		}
	}
	return areas
}
