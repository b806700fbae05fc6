package escape

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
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
	// Instant means that everyone starts on a rope or an open exit. There are no cells.
	Instant LimitKind = iota

	// FarAdventurer means that an adventurer is too far from any free rope or open exit.
	// The cells are its start, then the starts of those who need all the nearer ropes.
	FarAdventurer

	// FarRope means that there is no spare rope, and one is too far from everyone. The cell is that rope.
	FarRope

	// Bottleneck means that adventurers hold each other up, so the time is above the blind bound.
	// The cells are those of a minimum cut one second short of the time, the busiest first.
	Bottleneck

	// Unfinished means that the search was cut short. There are no cells.
	Unfinished
)

func explain(w Wording, f *floor.Floor, bound match.Bound, routes []floor.Route, cut floor.Cut) Limit {
	switch seconds := floor.Duration(routes); {
	case seconds == 0:
		return Limit{Kind: Instant, Reason: fmt.Sprintf("Everyone starts on %s.", nameGoals(f, "a rope", "an exit"))}
	case seconds > bound.Steps:
		return bottleneck(w, f.Positions(cut.Cells), int(seconds), cut.Stranded)
	case bound.RemoteRope != floor.None:
		return farRope(w, f, f.Goals[bound.RemoteRope], routes, int(seconds))
	default:
		return farAdventurer(w, f, bound.Group, routes, int(seconds))
	}
}

func unfinished(w Wording, bound int) Limit {
	return Limit{Kind: Unfinished, Reason: fmt.Sprintf("The search has not finished, but no plan takes less than %s.", w.Time(bound))}
}

// nameGoals names the kinds of way out that f has.
func nameGoals(f *floor.Floor, rope, exit string) string {
	switch {
	case !f.HasExits():
		return rope
	case f.Ropes == 0:
		return exit
	}
	return rope + " or " + exit
}

func farRope(w Wording, f *floor.Floor, rope floor.Cell, routes []floor.Route, seconds int) Limit {
	a := slices.IndexFunc(routes, func(r floor.Route) bool { return r.End() == rope })
	cell := f.Spots[rope].Cell()
	reason := fmt.Sprintf("%s must walk %s to the rope at %s: every rope is needed, and nobody is nearer to that one.",
		nameAdventurer(w, f, int32(a)), w.Length(seconds, "step"), w.level.Locate(cell))
	return Limit{FarRope, reason, []level.Cell{cell}}
}

// farAdventurer names the one of the group who has the long walk in this plan.
func farAdventurer(w Wording, f *floor.Floor, group []int32, routes []floor.Route, seconds int) Limit {
	farthest := slices.MaxFunc(group, func(a, b int32) int { return len(routes[a]) - len(routes[b]) })
	starts := []floor.Cell{f.Starts[farthest]}
	for _, a := range group {
		if a != farthest {
			starts = append(starts, f.Starts[a])
		}
	}
	reason := fmt.Sprintf("%s is %s from the nearest %s.", nameAdventurer(w, f, farthest), w.Length(seconds, "step"), nameGoals(f, "rope", "exit"))
	if others := len(group) - 1; others > 0 {
		reason = fmt.Sprintf("%s is too far from any free %s: it and %s have only %s within %s, so one of them must walk %s.",
			nameAdventurer(w, f, farthest), nameGoals(f, "rope", "exit"), words.Count(others, "other"), words.Count(others, "rope"), w.Length(seconds-1, "step"), strings.TrimSuffix(w.Length(seconds, "step"), " steps"))
	}
	return Limit{FarAdventurer, reason, f.Positions(starts)}
}

func nameAdventurer(w Wording, f *floor.Floor, a int32) string {
	return fmt.Sprintf("%s %d, at %s,", words.Capital(w.One), f.Listed[a]+1, w.level.Locate(f.Spots[f.Starts[a]].Cell()))
}

func bottleneck(w Wording, cells []level.Cell, seconds, stranded int) Limit {
	where := fmt.Sprintf("%v, which holds", cells[0])
	if len(cells) > 1 {
		where = fmt.Sprintf("%v and %s, which each hold", cells[0], words.Count(len(cells)-1, "other cell"))
	}
	reason := fmt.Sprintf("The crowd queues at %s one at a time: after %s, at least %s would still be inside.",
		where, w.Time(seconds-1), w.Count(stranded))
	return Limit{Bottleneck, reason, cells}
}
