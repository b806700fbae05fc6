package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/areas"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
)

const (
	widestGap = 12 // cells
	mostGaps  = 4  // separate gaps that one explanation asks to close
)

// gap is a straight line of floor from wall to wall, across a route.
type gap []int32

// wallTrial plays from one cell of a board on which floor is turned into wall and back.
type wallTrial interface {
	Verdict() Verdict
	// FreeRoute returns the cells of a short way to win that opens nothing.
	FreeRoute() (route []grid.Index, moves int, shortest bool)
}

func (s *Starts) explainBoring(w *Why, m *budget.Meter) {
	b := newBoard(s.level)
	var trial wallTrial = freshTrial{b, m, w.Cell}
	if s.areas != nil {
		trial = areas.NewTrial(m, b.Grid, w.Cell)
	}
	route, moves, shortest := trial.FreeRoute()
	if m.Err() != nil {
		return
	}
	w.Route = b.Cells(route)
	steps := words.Count(moves, "step")
	if !shortest {
		steps = "at most " + steps
	}
	w.Sentence = fmt.Sprintf("an exit is %s away with no door between", steps)
	if !s.level.HasExit() {
		w.Sentence = "every target has its crate already"
	} else if s.level.Has(func(r *rule.Rule) bool { return r.MustTake }) {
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
		w.Sentence += "; the way is narrowest " + span(s.level, w.Gap)
		return
	}
	w.Gap = b.Cells(slices.Concat(closed...))
	if len(closed) == 1 {
		w.Sentence += fmt.Sprintf("; close the gap %s to make it valid", span(s.level, w.Gap))
	} else {
		w.Sentence += fmt.Sprintf("; close the %d marked gaps to make it valid", len(closed))
	}
}

// span says where a line of cells lies.
func span(l *level.Level, line []level.Cell) string {
	if len(line) == 1 {
		return fmt.Sprintf("at %s", l.Locate(line[0]))
	}
	return fmt.Sprintf("from %s to %s", l.Locate(line[0]), l.Locate(line[len(line)-1]))
}

// gapsAcross lists the gaps across a route: the narrowest first, and of those the nearest to the
// exit, since closing it helps the most cells. One gap stands for a whole unbranched corridor.
func (b board) gapsAcross(route []int32) []gap {
	var gaps []gap
	inCorridor := false
	for i := len(route) - 2; i > 0; i-- {
		at := route[i]
		corridor := b.isPlainFloor(at) && b.Degree(at) == 2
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
		return cmp.Or(len(x)-len(y), b.Degree(x[0])-b.Degree(y[0]))
	})
	return gaps
}

// line returns the floor through a cell along one axis, if it is short and ends at walls or barriers.
func (b board) line(at, offset int32) (line gap) {
	ends := func(at int32) bool { return b.Tiles[at] == level.Wall || b.level.Rule(b.Tiles[at]).IsBarrier() }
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
			verdict := trial.Verdict()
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
		route, _, _ := trial.FreeRoute()
		gaps = b.gapsAcross(route)
	}
	return nil
}

func (b board) reopenNeedless(trial wallTrial, closed []gap) []gap {
	return slices.DeleteFunc(closed, func(candidate gap) bool {
		b.fill(candidate, level.Floor)
		needless := trial.Verdict() == Valid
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

// freshTrial builds an engine for each question, from the walls that the board has gained.
type freshTrial struct {
	board
	meter *budget.Meter
	from  level.Cell
}

func (t freshTrial) build() (*engine.Parts, engine.Engine) {
	d := t.level.Edit()
	for c := range t.level.Find(level.Floor) {
		d.Set(c, t.Tiles[t.Index(c)])
	}
	parts := engine.NewParts(d.Level())
	return parts, engines.New(t.meter, parts)
}

func (t freshTrial) Verdict() Verdict {
	_, e := t.build()
	if t.meter.Err() != nil {
		return NoVerdict
	}
	return explorer{e.Explorer(t.meter), e.Area(t.from)}.verdict()
}

func (t freshTrial) FreeRoute() (route []grid.Index, moves int, shortest bool) {
	parts, e := t.build()
	if t.meter.Err() != nil {
		return nil, 0, false
	}
	found := e.Route(t.meter, t.from, 0, engine.Route{}, engine.Quick)
	return t.Indexes(parts.Game().Path(t.from, found.Moves)), len(found.Moves), found.Shortest()
}
