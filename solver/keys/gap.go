package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
)

const (
	widestGap = 12 // cells
	mostGaps  = 4  // separate gaps that one explanation asks to close
)

// gap is a straight line of floor from wall to wall, across a route.
type gap []int32

// wallTrial plays from one cell of a board on which floor is turned into wall and back.
type wallTrial interface {
	verdict() Verdict
	// freeRoute returns the cells of a short way to win that opens nothing.
	freeRoute() (route []grid.Index, shortest bool)
}

func (s *Starts) explainBoring(w *Why, m *budget.Meter) {
	b := newBoard(s.level)
	trial := s.engine.trial(m, b, w.Cell)
	route, shortest := trial.freeRoute()
	if m.Err() != nil {
		return
	}
	w.Route = b.Cells(route)
	steps := words.Count(len(route)-1, "step")
	if !shortest {
		steps = "at most " + steps
	}
	w.Sentence = fmt.Sprintf("an exit is %s away with no door between", steps)
	if has(s.level, level.Treasure) {
		w.Sentence = fmt.Sprintf("the treasure and an exit take %s with no door between", steps)
	}
	gaps := b.gapsAcross(route)
	if len(gaps) == 0 {
		return
	}
	var closed []gap
	if s.usefulBarriers() != 0 {
		closed = b.closeGaps(trial, gaps, newQuota(m, max(whySteps, 2*int64(len(b.Tiles)))))
	}
	w.Mends = closed != nil
	if !w.Mends {
		w.Gap = b.Cells(gaps[0])
		w.Sentence += "; the way is narrowest " + span(w.Gap)
		return
	}
	w.Gap = b.Cells(slices.Concat(closed...))
	if len(closed) == 1 {
		w.Sentence += fmt.Sprintf("; close the gap %s to make it valid", span(w.Gap))
	} else {
		w.Sentence += fmt.Sprintf("; close the %d marked gaps to make it valid", len(closed))
	}
}

// span says where a line of cells lies.
func span(line []level.Cell) string {
	if len(line) == 1 {
		return fmt.Sprintf("at %v", line[0])
	}
	return fmt.Sprintf("from %v to %v", line[0], line[len(line)-1])
}

// gapsAcross lists the gaps across a route: the narrowest first, and of those the nearest to the
// exit, since closing it helps the most cells. One gap stands for a whole unbranched corridor.
func (b board) gapsAcross(route []int32) []gap {
	var gaps []gap
	inCorridor := false
	for i := len(route) - 2; i > 0; i-- {
		at := route[i]
		corridor := b.isPlainFloor(at) && b.degree(at) == 2
		switch {
		case corridor && !inCorridor:
			gaps = append(gaps, gap{at})
		case !corridor:
			across := b.Stride
			if step := route[i+1] - at; step == b.Stride || step == -b.Stride {
				across = 1
			}
			if line := b.line(at, across); line != nil && !slices.Contains(line, route[0]) {
				gaps = append(gaps, line)
			}
		}
		inCorridor = corridor
	}
	slices.SortStableFunc(gaps, func(x, y gap) int {
		return cmp.Or(len(x)-len(y), b.degree(x[0])-b.degree(y[0]))
	})
	return gaps
}

// line returns the floor through a cell along one axis, if it is short and ends at walls or barriers.
func (b board) line(at, offset int32) (line gap) {
	ends := func(at int32) bool { return b.Tiles[at] == level.Wall || b.Tiles[at].Rule().IsBarrier() }
	for back := 0; !ends(at - offset); back++ {
		at -= offset
		if back == widestGap {
			return nil
		}
	}
	for ; !ends(at); at += offset {
		if !b.isPlainFloor(at) || len(line) == widestGap {
			return nil
		}
		line = append(line, at)
	}
	return line
}

// closeGaps returns gaps whose closing makes a boring start valid, or nil if it finds none.
// While no one gap is enough, it closes the first that does no harm and looks at the next route.
func (b board) closeGaps(trial wallTrial, gaps []gap, steps quota) (closed []gap) {
	for range mostGaps {
		var harmless gap
		for _, candidate := range gaps {
			if steps.spent() {
				return nil
			}
			b.fill(candidate, level.Wall)
			verdict := trial.verdict()
			switch {
			case verdict == Valid:
				return append(b.reopenNeedless(trial, closed), candidate)
			case verdict == Boring && harmless == nil:
				harmless = candidate
			}
			b.fill(candidate, level.Floor)
		}
		if harmless == nil {
			return nil
		}
		b.fill(harmless, level.Wall)
		closed = append(closed, harmless)
		route, _ := trial.freeRoute()
		gaps = b.gapsAcross(route)
	}
	return nil
}

func (b board) reopenNeedless(trial wallTrial, closed []gap) []gap {
	return slices.DeleteFunc(closed, func(candidate gap) bool {
		b.fill(candidate, level.Floor)
		needless := trial.verdict() == Valid
		if !needless {
			b.fill(candidate, level.Wall)
		}
		return needless
	})
}

func (b board) fill(cells []int32, t level.Tile) {
	for _, at := range cells {
		b.Tiles[at] = t
	}
}

// cellTrial searches cell by cell, and so looks no farther than it must.
type cellTrial struct {
	pathfinder
	from grid.Index
}

func (g *areaGraph) trial(m *budget.Meter, b board, from level.Cell) wallTrial {
	return cellTrial{newPathfinder(b, m), b.Index(from)}
}

func (p cellTrial) freeRoute() ([]grid.Index, bool) {
	exit := p.nearest(p.from, 0, p.isExit)
	if exit == grid.None {
		return nil, false
	}
	return p.PathTo(exit), true
}

func (p cellTrial) verdict() Verdict {
	if p.nearest(p.from, 0, p.isExit) != grid.None {
		return Boring
	}
	held := p.keyAt(p.from)
	open := func(_, to grid.Index) bool {
		held |= p.keyAt(to)
		return p.passes(to, held)
	}
	for before := level.AllLetters + 1; held != before; {
		before = held
		if p.Find(open, p.isExit, p.from) != grid.None {
			return Valid
		}
	}
	return Unsolvable
}
