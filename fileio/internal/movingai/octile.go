// A* search with the octile heuristic, for the lengths in a Moving AI scenario.

package movingai

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/level"
)

// Lengths are whole numbers, so that equal paths tie exactly.
const straightStep, diagonalStep = 1_000_000_000_000, 1_414_213_562_373

// maxOctileCells bounds the cells that the searches for one scenario expand, to some seconds' worth.
const maxOctileCells = 30_000_000

// octileSearch finds shortest eight-way walks that cut no corner.
type octileSearch struct {
	grid.Layout
	open     []bool
	part     []int32 // by index: which cells can reach each other
	cost     []int64 // by index: 0 if unreached, or else 1 + the length from the start
	reached  []grid.Index
	frontier *queue.Heap
	expanded int
}

func newOctileSearch(l *level.Level) *octileSearch {
	g := grid.New(l)
	s := &octileSearch{Layout: g.Layout, open: make([]bool, g.Size()), cost: make([]int64, g.Size()), frontier: queue.NewHeap(budget.Endless())}
	for at, t := range g.Tiles {
		s.open[at] = !l.BlocksEscape(t)
	}
	s.part, _ = grid.Components(g.Layout, budget.Endless(), func(at grid.Index) bool { return s.open[at] })
	return s
}

// octile returns the length of the walk if there were no walls.
func octile(from, to level.Cell) int64 {
	rows, cols := int64(max(from.Row-to.Row, to.Row-from.Row)), int64(max(from.Col-to.Col, to.Col-from.Col))
	return min(rows, cols)*diagonalStep + max(rows-cols, cols-rows)*straightStep
}

// length returns that of the shortest walk. If there is none, or the searches are past their bound, it ignores the walls.
func (s *octileSearch) length(from, to level.Cell) float64 {
	length, start, goal := octile(from, to), s.Index(from), s.Index(to)
	for _, at := range s.reached {
		s.cost[at] = 0
	}
	s.reached = s.reached[:0]
	s.frontier.Clear()
	// Of equal estimates, the one nearer to the goal goes first.
	key := func(at grid.Index) int64 {
		rest := octile(s.Cell(at), to)
		return s.cost[at] + rest + rest>>36
	}
	reach := func(at grid.Index, cost int64) {
		if s.cost[at] == 0 {
			s.reached = append(s.reached, at)
		}
		if s.cost[at] == 0 || cost < s.cost[at] {
			s.cost[at] = cost
			s.frontier.Push(key(at), at)
		}
	}
	if s.open[start] && s.part[start] == s.part[goal] {
		reach(start, 1)
	}
	for ; s.frontier.Len() > 0 && s.expanded < maxOctileCells; s.expanded++ {
		queued, at := s.frontier.Pop()
		if at == goal {
			length = s.cost[goal] - 1
			break
		}
		if queued > key(at) {
			continue
		}
		moves := s.Moves()
		for i, move := range moves {
			if !s.open[at+move] {
				continue
			}
			reach(at+move, s.cost[at]+straightStep)
			for _, sideways := range moves[2:] {
				if i < 2 && s.open[at+sideways] && s.open[at+move+sideways] {
					reach(at+move+sideways, s.cost[at]+diagonalStep)
				}
			}
		}
	}
	return float64(length) / straightStep
}
