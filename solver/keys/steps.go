package keys

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// Step is an event on a route: taking treasure or something that it goes on to use, first passing a kind
// of door, opening a lock, working a switch, pushing a crate, or reaching the exit.
type Step struct {
	Tile  level.Tile // on Cell
	Cell  level.Cell // for a crate, where it is left
	Move  int        // the number of moves made by then
	Crate bool       // it is the pushes of one crate

	verb, object, area string
}

// String returns "take a", "open A", "pull the lever in the Crypt" or "reach the exit".
func (s Step) String() string { return strings.TrimSpace(s.verb + " " + s.object + " " + s.area) }

func newStep(l *level.Level, c level.Cell, move int) Step {
	t := l.At(c)
	step := Step{Tile: t, Cell: c, Move: move, verb: verbOf(l, t), object: string(rune(t)), area: l.In(c)}
	if !l.Kind(t).Lettered {
		step.object = l.The(t)
	}
	return step
}

func verbOf(l *level.Level, t level.Tile) string {
	switch r := l.Rule(t); {
	case l.Kind(t).Verb != "":
		return l.Kind(t).Verb
	case r.Wins:
		return "reach"
	case r.Has(rule.Spends) && !r.Once:
		return "pay"
	case r.IsBarrier() && (r.Once || l.Kind(t).Lettered || r.Needs[0].Count > 1):
		return "open"
	case r.Has(rule.Gives):
		return "take"
	case r.Has(rule.Toggles):
		return "flip"
	case r.Has(rule.Sets):
		return "press"
	case r.IsBarrier():
		return "pass"
	}
	return "step on"
}

// stepsAlong returns the events of a legal route. With everyKey it lists the keys that open nothing too.
func (s *Starts) stepsAlong(from level.Cell, route string, everyKey bool) (steps []Step) {
	l, game := s.level, s.parts.Game()
	var met [256]bool
	var kept []level.Tile
	if everyKey {
		kept = s.parts.Lasting()
	}
	cratesMoved := false          // since the last reset
	wanted := map[rule.Item]int{} // how many the route has use for
	enter := func(c level.Cell, r *rule.Rule, move int) {
		t, isDoor := l.At(c), false
		for _, need := range r.Needs {
			if need.Verb == rule.Spends || !met[t] {
				wanted[need.Item] += need.Count
			}
			isDoor = isDoor || need.Count > 0 && !l.IsSwitched(need.Item) && (!met[t] || r.Once)
		}
		if isDoor || r.Once && hasDirections(r) || r.Resets && cratesMoved || len(r.Effects) > 0 && !(met[t] && l.Kind(t).Lettered) {
			steps = append(steps, newStep(l, c, move))
		}
		met[t], cratesMoved = true, cratesMoved && !r.Resets
	}
	state, _ := game.Begin(from)
	if r := l.RuleAt(from); !r.Starts {
		enter(from, r, 0)
	}
	var motion play.Motion
	for i, move := range []level.Direction(route) {
		motion = play.Motion{Player: motion.Player[:0]}
		before := state
		state, _ = game.Move(state, move, &motion)
		if motion.Crate != nil {
			steps, cratesMoved = appendPush(l, steps, motion.Crate, i+1), true
		}
		for _, c := range motion.Player {
			if r := game.RuleAt(before, c); len(r.Clauses) > 0 {
				enter(c, r, i+1)
			}
		}
	}
	if last := len(steps) - 1; game.Won(state) && l.HasExit() && (last < 0 || steps[last].Cell != state.Cell || steps[last].Move < len(route)) {
		steps = append(steps, newStep(l, state.Cell, len(route)))
	}
	return slices.DeleteFunc(steps, func(step Step) bool {
		r := l.Rule(step.Tile)
		if step.Crate || r.MustTake || !r.Only(rule.Gives) || len(r.Effects) == 0 {
			return false
		}
		isUsed := false
		for _, gift := range r.Effects {
			isUsed = isUsed || wanted[gift.Item] > 0
			wanted[gift.Item] -= gift.Count
		}
		return !isUsed && !slices.Contains(kept, step.Tile)
	})
}

// appendPush makes one step of pushes that move the same crate.
func appendPush(l *level.Level, steps []Step, path []level.Cell, move int) []Step {
	if last := len(steps) - 1; last >= 0 && steps[last].Crate && steps[last].Cell == path[0] {
		steps = steps[:last]
	}
	end := path[len(path)-1]
	step := Step{Tile: l.At(end), Cell: end, Move: move, Crate: true, verb: "push", object: "a crate", area: l.In(end)}
	if r := l.RuleAt(end); r.Hole {
		step.object += " into " + l.The(step.Tile)
	} else if r.Target || r.Presses != "" {
		step.object += " onto " + l.The(step.Tile)
	}
	return append(steps, step)
}

// eventsOf returns the steps of a route as [Why] lists them: without a plain exit or the numbers of moves.
func eventsOf(steps []Step) (events []Step) {
	for _, step := range steps {
		if step.Move = 0; step.Tile != level.Exit || step.Crate {
			events = append(events, step)
		}
	}
	return events
}

// tell lists steps in an order that can be played. It counts like steps that follow each other, and the treasure.
func tell(l *level.Level, steps []Step) string {
	isTreasure := func(step Step) bool { return l.Rule(step.Tile).MustTake && !step.Crate }
	var treasure []Step
	lastTreasure := -1
	for i, step := range steps {
		if isTreasure(step) {
			treasure, lastTreasure = append(treasure, step), i
		}
	}
	runs := make([][]Step, 0, len(steps))
	for i, step := range steps {
		switch last := len(runs) - 1; {
		case i == lastTreasure:
			runs = append(runs, treasure)
		case isTreasure(step):
		case last >= 0 && runs[last][0].Tile == step.Tile && runs[last][0].object == step.object && runs[last][0].area == step.area:
			runs[last] = append(runs[last], step)
		default:
			runs = append(runs, steps[i:i+1:i+1])
		}
	}
	const mostClauses = 2 * level.LetterCount
	clauses := make([]string, 0, len(runs))
	for _, run := range runs[:min(len(runs), mostClauses)] {
		clauses = append(clauses, tellRun(l, run))
	}
	if more := len(runs) - mostClauses; more > 0 {
		clauses = append(clauses, "and "+words.Count(more, "more thing"))
	}
	if len(l.Info().Areas) > 0 {
		return strings.Join(clauses, ", then ")
	}
	return strings.Join(clauses, ", ")
}

func tellRun(l *level.Level, run []Step) string {
	step, t := run[0], run[0].Tile
	switch r := l.Rule(t); {
	case len(run) == 1:
	case step.Crate: // not counted, since one crate may have several turns
		step.object = strings.Replace(step.object, "a crate", "crates", 1)
	case !r.Once:
		step.object = fmt.Sprintf("%s %d times", l.A(t), len(run))
	case l.Kind(t).Own != nil:
		step.object = fmt.Sprintf("%d × %s", len(run), l.Name(t))
	default:
		step.object = words.Count(len(run), l.Name(t))
	}
	if slices.ContainsFunc(run, func(other Step) bool { return other.area != step.area }) {
		step.area = ""
	}
	return step.String()
}
