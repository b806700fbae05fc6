package escape

import (
	"context"
	"fmt"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// Feasible returns nil if l has an escape, however slow, and otherwise the [*outcome.Failure] that
// [Solve] would. It costs one flood fill: where no connected area has more adventurers than ropes,
// they can always leave one at a time.
func Feasible(ctx context.Context, l *level.Level) error {
	return feasible(budget.New(ctx, DefaultMemoryBudget), l)
}

func feasible(meter *budget.Meter, l *level.Level) error {
	if err := checkMarks(l); err != nil {
		return err
	}
	s, err := newSurvey(meter, l)
	if err != nil {
		return err
	}
	for _, start := range l.Marks(level.Adventurer) {
		a := s.flood(meter, start)
		if meter.Err() != nil {
			return meter.Err()
		}
		if a.adventurers > a.ropes {
			return s.sealed(a)
		}
	}
	return nil
}

// The bits of a cell in a survey.
const (
	unvisited uint8 = 1 << iota
	hasAdventurer
	hasRope
)

// survey visits the open cells of a level, an area at a time.
type survey struct {
	cells  []uint8 // in reading order, inside a border of wall
	stride int32
	open   int
	queue  []int32
}

// area is a connected part of a level. Its cells last until the next flood.
type area struct {
	cells              []int32
	adventurers, ropes int
}

func newSurvey(meter *budget.Meter, l *level.Level) (*survey, error) {
	var bits [256]uint8
	for t := range bits {
		if !l.BlocksEscape(level.Tile(t)) {
			bits[t] = unvisited
		}
	}
	s := &survey{cells: budget.Make[uint8](meter, (l.Rows()+2)*(l.Cols()+2)), stride: int32(l.Cols() + 2)}
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	for r := range l.Rows() {
		row := s.cells[s.index(level.Cell{Row: r}):]
		for c, t := range []byte(l.Row(r)) {
			row[c] = bits[t]
			s.open += int(bits[t])
		}
	}
	for _, c := range l.Marks(level.Adventurer) {
		s.cells[s.index(c)] |= hasAdventurer
	}
	for _, c := range l.Marks(level.Rope) {
		s.cells[s.index(c)] |= hasRope
	}
	s.queue = budget.Make[int32](meter, s.open)
	return s, meter.Err()
}

func (s *survey) index(c level.Cell) int32 { return int32(c.Row+1)*s.stride + int32(c.Col+1) }

func (s *survey) cell(i int32) level.Cell {
	return level.Cell{Row: int(i/s.stride) - 1, Col: int(i%s.stride) - 1}
}

// flood returns the area round a cell, nearest cell first. It is empty if it was visited before.
func (s *survey) flood(meter *budget.Meter, from level.Cell) area {
	a := area{cells: s.queue[:0]}
	visit := func(i int32) {
		bits := s.cells[i]
		if bits&unvisited == 0 {
			return
		}
		s.cells[i], a.cells = 0, append(a.cells, i)
		if bits&hasAdventurer != 0 {
			a.adventurers++
		}
		if bits&hasRope != 0 {
			a.ropes++
		}
	}
	visit(s.index(from))
	for next := 0; next < len(a.cells) && meter.Work(1); next++ {
		i := a.cells[next]
		visit(i - s.stride)
		visit(i + s.stride)
		visit(i - 1)
		visit(i + 1)
	}
	return a
}

// sealed describes an area that is short of ropes.
func (s *survey) sealed(a area) error {
	cells := make([]level.Cell, len(a.cells))
	for n, i := range a.cells {
		cells[n] = s.cell(i)
	}
	has := "no rope"
	if a.ropes > 0 {
		has = "only " + words.Count(a.ropes, "rope")
	}
	place, advice := "the level", "add "+words.Count(a.adventurers-a.ropes, "rope")
	if len(cells) < s.open {
		place = fmt.Sprintf("the sealed area around %v", cells[0])
		advice += " there or open a way out"
	}
	reason := fmt.Sprintf("%s has %s but %s; %s", place, words.Count(a.adventurers, "adventurer"), has, advice)
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
}
