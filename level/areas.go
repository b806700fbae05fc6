package level

// MaxAreas is the most named areas that a level's file may hold, and so the most maps in a world.
const MaxAreas = 10_000

// Area is a named block of cells. Areas may overlap.
type Area struct {
	Name  string
	Rect  Rect
	Floor bool // it is a storey: only stairs and portals join it to another
	Map   bool // it is one map of a world, so people count its cells from its own corner
}

// AreaAt returns the smallest named area that holds c.
func (l *Level) AreaAt(c Cell) (area Area, found bool) {
	return l.smallestAt(c, func(Area) bool { return true })
}

func (l *Level) smallestAt(c Cell, counts func(Area) bool) (area Area, found bool) {
	for _, i := range l.info.near.at(c) {
		if a := l.info.Areas[i]; a.Rect.Contains(c) && counts(a) && (!found || a.Rect.Rows()*a.Rect.Cols() < area.Rect.Rows()*area.Rect.Cols()) {
			area, found = a, true
		}
	}
	return area, found
}

// AreasWithin returns the named areas, each cut to the grid, and without those that lie outside it.
func (l *Level) AreasWithin() (areas []Area) {
	for _, a := range l.info.Areas {
		if a.Rect = a.Rect.Intersect(l.Bounds()); !a.Rect.Empty() {
			areas = append(areas, a)
		}
	}
	return areas
}

// areaIndex lists the areas that reach into each square of the grid, since searches ask for the floor of every cell.
type areaIndex [squaresAcross][squaresAcross][]int32

const (
	squareSide    = 64
	squaresAcross = MaxSide / squareSide
)

func indexAreas(areas []Area) *areaIndex {
	if len(areas) == 0 {
		return nil
	}
	index := new(areaIndex)
	for i, a := range areas {
		for square := range Span(squareOf(a.Rect.Min), squareOf(a.Rect.Last())).Cells() {
			index[square.Row][square.Col] = append(index[square.Row][square.Col], int32(i))
		}
	}
	return index
}

func squareOf(c Cell) Cell {
	return Cell{min(max(c.Row, 0), MaxSide-1) / squareSide, min(max(c.Col, 0), MaxSide-1) / squareSide}
}

// at returns, in order, the areas that may hold c.
func (index *areaIndex) at(c Cell) []int32 {
	if index == nil {
		return nil
	}
	square := squareOf(c)
	return index[square.Row][square.Col]
}
