package escape

import (
	"fmt"

	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
	"mazewright/solver/escape/internal/match"
)

// Limit says why no plan is a second faster.
type Limit struct {
	Kind   LimitKind
	Reason string       // a whole sentence, for the designer
	Cells  []level.Cell // the cells to look at; the first is the one that Reason names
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
		rope := f.Spots[f.Ropes[bound.RemoteRope]].Cell()
		reason := fmt.Sprintf("Every rope is needed, and the one at %v is %s from the nearest adventurer.", rope, count(int(s.Time), "step"))
		return Limit{FarRope, reason, []level.Cell{rope}}
	}
	starts := make([]level.Cell, len(bound.Group))
	for i, a := range bound.Group {
		starts[i] = f.Spots[f.Starts[a]].Cell()
	}
	who := fmt.Sprintf("Adventurer %d, at %v,", bound.Group[0]+1, starts[0])
	reason := fmt.Sprintf("%s is %s from the nearest rope.", who, count(int(s.Time), "step"))
	if others := len(starts) - 1; others > 0 {
		reason = fmt.Sprintf("%s is too far from any free rope: it and %s have only %s within %s, so one of them must walk %d.",
			who, count(others, "other"), count(others, "rope"), count(int(s.Time)-1, "step"), s.Time)
	}
	return Limit{FarAdventurer, reason, starts}
}

func bottleneck(cells []level.Cell, seconds, stranded int) Limit {
	where := fmt.Sprintf("%v, which holds", cells[0])
	if len(cells) > 1 {
		where = fmt.Sprintf("%v and %s, which each hold", cells[0], count(len(cells)-1, "other cell"))
	}
	reason := fmt.Sprintf("The crowd queues at %s one at a time: after %s, at least %s would still be inside.",
		where, count(seconds-1, "second"), count(stranded, "adventurer"))
	return Limit{Bottleneck, reason, cells}
}
