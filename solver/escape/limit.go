package escape

import (
	"fmt"
	"slices"

	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
	"mazewright/solver/escape/internal/match"
)

// Limit says why no plan is a second faster.
type Limit struct {
	Kind   LimitKind
	Reason string       // a whole sentence, for the designer
	Cells  []level.Cell // the cells to look at; Reason names the first
}

// LimitKind is the sort of thing that limits an escape.
type LimitKind uint8

// The kinds of limit.
const (
	// Instant means that everyone starts on a rope. There are no cells.
	Instant LimitKind = iota

	// FarAdventurer means that an adventurer is too far from any free rope.
	// The cells are its start, then the starts of those who need all the nearer ropes.
	FarAdventurer

	// FarRope means that there is no spare rope, and one is too far from everyone. The cell is that rope.
	FarRope

	// Bottleneck means that adventurers hold each other up, so the time is above the blind bound.
	// The cells are those of a minimum cut one second short of the time, the busiest first.
	Bottleneck
)

func explain(f *floor.Floor, bound match.Bound, s flow.Solution) Limit {
	switch {
	case s.Time == 0:
		return Limit{Kind: Instant, Reason: "Everyone starts on a rope."}
	case s.Time > bound.Steps:
		return bottleneck(f.Positions(s.Cut.Cells), int(s.Time), s.Cut.Stranded)
	case bound.RemoteRope != floor.None:
		return farRope(f, f.Ropes[bound.RemoteRope], s)
	}
	return farAdventurer(f, bound.Group, s)
}

func farRope(f *floor.Floor, rope floor.Cell, s flow.Solution) Limit {
	a := slices.IndexFunc(s.Routes, func(legs []flow.Leg) bool { return legs[len(legs)-1].Cell == rope })
	cell := f.Spots[rope].Cell()
	reason := fmt.Sprintf("%s must walk %s to the rope at %v: every rope is needed, and nobody is nearer to that one.",
		nameAdventurer(f, int32(a)), words.Count(int(s.Time), "step"), cell)
	return Limit{FarRope, reason, []level.Cell{cell}}
}

// farAdventurer names the one of the group who has the long walk in this plan.
func farAdventurer(f *floor.Floor, group []int32, s flow.Solution) Limit {
	farthest := slices.MaxFunc(group, func(a, b int32) int { return len(s.Routes[a]) - len(s.Routes[b]) })
	starts := []floor.Cell{f.Starts[farthest]}
	for _, a := range group {
		if a != farthest {
			starts = append(starts, f.Starts[a])
		}
	}
	reason := fmt.Sprintf("%s is %s from the nearest rope.", nameAdventurer(f, farthest), words.Count(int(s.Time), "step"))
	if others := len(group) - 1; others > 0 {
		reason = fmt.Sprintf("%s is too far from any free rope: it and %s have only %s within %s, so one of them must walk %d.",
			nameAdventurer(f, farthest), words.Count(others, "other"), words.Count(others, "rope"), words.Count(int(s.Time)-1, "step"), s.Time)
	}
	return Limit{FarAdventurer, reason, f.Positions(starts)}
}

func nameAdventurer(f *floor.Floor, a int32) string {
	return fmt.Sprintf("Adventurer %d, at %v,", a+1, f.Spots[f.Starts[a]].Cell())
}

func bottleneck(cells []level.Cell, seconds, stranded int) Limit {
	where := fmt.Sprintf("%v, which holds", cells[0])
	if len(cells) > 1 {
		where = fmt.Sprintf("%v and %s, which each hold", cells[0], words.Count(len(cells)-1, "other cell"))
	}
	reason := fmt.Sprintf("The crowd queues at %s one at a time: after %s, at least %s would still be inside.",
		where, words.Count(seconds-1, "second"), words.Count(stranded, "adventurer"))
	return Limit{Bottleneck, reason, cells}
}
