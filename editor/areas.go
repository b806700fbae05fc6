package editor

import (
	"errors"
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
)

var errTooManyAreas = fmt.Errorf("that is past the limit of %s named areas in a level", words.Figure(level.MaxAreas))

// CheckArea says why an area cannot take the place of the one with index i, or be added if i is -1.
func (e *Editor) CheckArea(i int, area level.Area) error {
	areas := e.committed().Info().Areas
	switch {
	case area.Name == "":
		return errors.New("the area needs a name")
	case i < 0 && len(areas) >= level.MaxAreas:
		return errTooManyAreas
	}
	for j, other := range areas {
		switch {
		case j == i:
		case other.Name == area.Name && (i < 0 || areas[i].Name != area.Name):
			return fmt.Errorf("another area is named %q already; choose another name", area.Name)
		case other.Floor && area.Floor && !other.Rect.Intersect(area.Rect).Empty():
			return fmt.Errorf("it overlaps the floor %q, and a cell can lie on only one floor", other.Name)
		}
	}
	return nil
}

// SetArea replaces the area with index i, or adds one if i is -1.
func (e *Editor) SetArea(i int, area level.Area) {
	if err := e.CheckArea(i, area); err != nil {
		e.host.Refused(err)
		return
	}
	areas, step := slices.Clone(e.committed().Info().Areas), "Change area "
	if i < 0 {
		areas, step = append(areas, area), "Name area "
	} else {
		areas[i] = area
	}
	e.Apply(step+area.Name, withAreas(e.committed(), areas))
}

// DeleteArea forgets the area with index i. Its cells stay as they are.
func (e *Editor) DeleteArea(i int) {
	areas := slices.Clone(e.committed().Info().Areas)
	step := "Delete area " + areas[i].Name
	e.Apply(step, withAreas(e.committed(), slices.Delete(areas, i, i+1)))
}

func withAreas(l *level.Level, areas []level.Area) *level.Level {
	info := l.Info()
	info.Areas = areas
	return l.WithInfo(info)
}

// moveAreas returns l with each area where move puts it, cut to the grid. Those with no cell left go.
func moveAreas(l *level.Level, move func(level.Rect) level.Rect) *level.Level {
	areas := slices.Clone(l.Info().Areas)
	for i := range areas {
		areas[i].Rect = move(areas[i].Rect)
	}
	l = withAreas(l, areas)
	return moveWarps(withAreas(l, l.AreasWithin()), move)
}

// moveWarps returns l with the cells of a world's warps where move puts them. Those with no cell left go.
func moveWarps(l *level.Level, move func(level.Rect) level.Rect) *level.Level {
	info, warps := l.Info(), []level.Warp(nil)
	for _, w := range info.Warps {
		var cells []level.Cell
		for _, c := range w.Cells {
			if to := move(level.Span(c, c)).Intersect(l.Bounds()); !to.Empty() {
				cells = append(cells, to.Min)
			}
		}
		if w.Cells = cells; len(cells) > 0 {
			warps = append(warps, w)
		}
	}
	info.Warps = warps
	return l.WithInfo(info)
}

func encloses(outer, inner level.Rect) bool { return outer.Intersect(inner) == inner }

func shifted(r level.Rect, by level.Cell) level.Rect {
	return level.Rect{Min: r.Min.Add(by), Max: r.Max.Add(by)}
}

// areasInside returns the areas that lie wholly in r, as a piece that is cut from there has them.
func areasInside(l *level.Level, r level.Rect) (areas []level.Area) {
	for _, a := range l.Info().Areas {
		if encloses(r, a.Rect) {
			a.Rect = shifted(a.Rect, level.Cell{}.Sub(r.Min))
			areas = append(areas, a)
		}
	}
	return areas
}

// pasteAreas returns l with the areas of a piece that is put down on it. A name that is taken is numbered.
func pasteAreas(l, piece *level.Level, at level.Cell) (*level.Level, error) {
	areas := slices.Clone(l.Info().Areas)
	for _, a := range piece.Info().Areas {
		if a.Rect = shifted(a.Rect, at); slices.Contains(areas, a) {
			continue
		}
		for n, name := 2, a.Name; slices.ContainsFunc(areas, func(other level.Area) bool { return other.Name == a.Name }); n++ {
			a.Name = numbered(name, " ", n)
		}
		a.Floor = a.Floor && !slices.ContainsFunc(areas, func(other level.Area) bool { return other.Floor && !other.Rect.Intersect(a.Rect).Empty() })
		if areas = append(areas, a); len(areas) > level.MaxAreas {
			return nil, errTooManyAreas
		}
	}
	return withAreas(l, areas), nil
}
