package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/internal/base/words"
	"mazewright/level"
)

const (
	widestGap = 12 // cells
	mostGaps  = 4  // separate gaps that one explanation asks to close
)

// gap is a straight line of floor from wall to wall, across a route.
type gap []int32

func (s *Starts) explainBoring(w *Why, m *budget.Meter) {
	p := newPathfinder(s.level, m)
	from := p.Index(w.Cell)
	route := p.doorFreeRoute(from)
	if route == nil {
		return // cancelled
	}
	w.Route = p.Cells(route)
	w.Sentence = fmt.Sprintf("an exit is %s away with no door between", words.Count(len(route)-1, "step"))
	gaps := p.gapsAcross(route)
	if len(gaps) == 0 {
		return
	}
	var closed []gap
	if s.graph.doors&s.graph.keys != 0 {
		closed = p.closeGaps(from, gaps, newQuota(m, max(whySteps, 2*int64(len(p.Tiles)))))
	}
	w.Mends = closed != nil
	if !w.Mends {
		w.Gap = p.Cells(gaps[0])
		w.Sentence += fmt.Sprintf("; the way is narrowest at %v", w.Gap[0])
		return
	}
	w.Gap = p.Cells(slices.Concat(closed...))
	if len(closed) == 1 {
		w.Sentence += fmt.Sprintf("; close the gap at %v to make it valid", w.Gap[0])
	} else {
		w.Sentence += fmt.Sprintf("; close the %d marked gaps to make it valid", len(closed))
	}
}

func (p pathfinder) doorFreeRoute(from int32) []int32 {
	exit := p.nearest(from, 0, p.isExit)
	if exit == grid.None {
		return nil
	}
	return p.PathTo(exit)
}

// gapsAcross lists the gaps across a route: the narrowest first, and of those the nearest to the
// exit, since closing it helps the most cells. One gap stands for a whole unbranched corridor.
func (g board) gapsAcross(route []int32) []gap {
	var gaps []gap
	inCorridor := false
	for i := len(route) - 2; i > 0; i-- {
		at := route[i]
		corridor := g.isPlainFloor(at) && g.degree(at) == 2
		switch {
		case corridor && !inCorridor:
			gaps = append(gaps, gap{at})
		case !corridor:
			across := g.Stride
			if step := route[i+1] - at; step == g.Stride || step == -g.Stride {
				across = 1
			}
			if line := g.line(at, across); line != nil && !slices.Contains(line, route[0]) {
				gaps = append(gaps, line)
			}
		}
		inCorridor = corridor
	}
	slices.SortStableFunc(gaps, func(a, b gap) int {
		return cmp.Or(len(a)-len(b), g.degree(a[0])-g.degree(b[0]))
	})
	return gaps
}

// line returns the floor through a cell along one axis, if it is short and ends at walls or doors.
func (g board) line(at, offset int32) (line gap) {
	ends := func(at int32) bool { return g.Tiles[at] == level.Wall || g.Tiles[at].IsDoor() }
	for back := 0; !ends(at - offset); back++ {
		at -= offset
		if back == widestGap {
			return nil
		}
	}
	for ; !ends(at); at += offset {
		if !g.isPlainFloor(at) || len(line) == widestGap {
			return nil
		}
		line = append(line, at)
	}
	return line
}

// closeGaps returns gaps whose closing makes a boring start valid, or nil if it finds none.
// While no one gap is enough, it closes the first that does no harm and looks at the next route.
func (p pathfinder) closeGaps(from int32, gaps []gap, steps quota) (closed []gap) {
	for range mostGaps {
		var harmless gap
		for _, candidate := range gaps {
			if steps.spent() {
				return nil
			}
			p.fill(candidate, level.Wall)
			switch verdict := p.verdict(from); {
			case verdict == Valid:
				return append(p.reopenNeedless(from, closed), candidate)
			case verdict == Boring && harmless == nil:
				harmless = candidate
			}
			p.fill(candidate, level.Floor)
		}
		if harmless == nil {
			return nil
		}
		p.fill(harmless, level.Wall)
		closed = append(closed, harmless)
		gaps = p.gapsAcross(p.doorFreeRoute(from))
	}
	return nil
}

func (p pathfinder) reopenNeedless(from int32, closed []gap) []gap {
	return slices.DeleteFunc(closed, func(candidate gap) bool {
		p.fill(candidate, level.Floor)
		needless := p.verdict(from) == Valid
		if !needless {
			p.fill(candidate, level.Wall)
		}
		return needless
	})
}

func (g board) fill(cells []int32, t level.Tile) {
	for _, at := range cells {
		g.Tiles[at] = t
	}
}

// verdict classifies one cell of the grid as it now stands, looking no farther than it must.
func (p pathfinder) verdict(from grid.Index) Verdict {
	if p.nearest(from, 0, p.isExit) != grid.None {
		return Boring
	}
	var held level.Letters
	open := func(_, to grid.Index) bool {
		held |= p.keyAt(to)
		return p.passes(to, held)
	}
	for before := level.AllLetters + 1; held != before; {
		before = held
		if p.Find(open, p.isExit, from) != grid.None {
			return Valid
		}
	}
	return Unsolvable
}
