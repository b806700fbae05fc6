package keys

import (
	"context"
	"fmt"
	"strings"
	"time"

	"mazewright/internal/base/grid"
	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// Step is an event on a route: taking a key that it goes on to use, first opening a door with some
// letter, or reaching the exit.
type Step struct {
	Tile level.Tile
	Cell level.Cell
	Move int // the number of moves made on arriving, so also an index of [Walkthrough.Cells]
}

// String returns "take a", "open A" or "reach the exit".
func (s Step) String() string {
	switch {
	case s.Tile.IsKey():
		return fmt.Sprintf("take %c", byte(s.Tile))
	case s.Tile.IsDoor():
		return fmt.Sprintf("open %c", byte(s.Tile))
	}
	return "reach the exit"
}

// Walkthrough is a route from a start to an exit.
type Walkthrough struct {
	From     level.Cell
	Route    string // a letter for each move: U, D, L or R
	Steps    []Step // the last is the exit
	Shortest bool   // whether it is proved shortest, not just the best found
	AtLeast  int    // no route has fewer moves; len(Route) if Shortest
}

// Walkthrough returns the shortest route from a floor or key cell that it can find within the time limit.
// It finds some route however small the budget. An unsolvable start is [outcome.Impossible].
func (s *Starts) Walkthrough(ctx context.Context, from level.Cell, limit time.Duration) (*Walkthrough, error) {
	e, err := s.explorerAt(ctx, from)
	if err != nil {
		return nil, err
	}
	if s.verdicts[e.from] != Unsolvable {
		return unlessCancelled(ctx, s.shortest(ctx, e, from, level.AllLetters, limit))
	}
	var why Why
	s.explainUnsolvable(&why, e)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	reason := fmt.Sprintf("no exit can be reached from %v: %s", from, why.Sentence)
	return nil, &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: append([]level.Cell{from}, why.Blockers...)}
}

// shortest needs the allowed doors to be enough. Once e is cancelled its result means nothing.
func (s *Starts) shortest(ctx context.Context, e *explorer, from level.Cell, allowed level.Letters, limit time.Duration) *Walkthrough {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	allowed = e.explore(rules{allowed: allowed}).opened
	n := e.exitCuts(allowed)
	required := n.required()
	p := newPathfinder(s.level, e.meter)

	w := &Walkthrough{From: from, Route: p.nearestKeyRoute(p.Index(from), allowed, n.enough(required))}
	if allowed == 0 {
		w.AtLeast = len(w.Route)
	} else if c := s.newStopGraph(e, from, allowed, required, newMeter(timed)); c != nil {
		var order []int32
		order, w.AtLeast = c.search(len(w.Route))
		if order != nil {
			w.Route = p.routeThrough(p.Index(from), allowed, order)
		}
	}
	w.Shortest = w.AtLeast == len(w.Route)
	w.findSteps(s.level)
	return w
}

// walker builds a route leg by leg.
type walker struct {
	pathfinder
	at            int32
	held, allowed level.Letters
	route         strings.Builder
}

// walkTo goes to the nearest goal, and reports whether there was one.
func (w *walker) walkTo(goal func(at int32) bool) bool {
	w.held |= w.keyAt(w.at)
	end := w.nearest(w.at, w.held&w.allowed, goal)
	if end == grid.None {
		return false
	}
	for _, next := range w.PathTo(end)[1:] {
		move, _ := w.Cell(w.at).Toward(w.Cell(next))
		w.route.WriteByte(byte(move))
		w.at, w.held = next, w.held|w.keyAt(next)
	}
	return true
}

// nearestKeyRoute always goes for the nearest of some keys that are enough, or the exit if nearer.
func (p pathfinder) nearestKeyRoute(from int32, allowed, enough level.Letters) string {
	w := &walker{pathfinder: p, at: from, allowed: allowed}
	wanted := func(at int32) bool { return p.isExit(at) || p.keyAt(at)&enough&^w.held != 0 }
	for !p.isExit(w.at) && w.walkTo(wanted) {
	}
	return w.route.String()
}

// routeThrough visits cells in order and then the nearest exit.
func (p pathfinder) routeThrough(from int32, allowed level.Letters, order []int32) string {
	w := &walker{pathfinder: p, at: from, allowed: allowed}
	for _, next := range order {
		w.walkTo(func(at int32) bool { return at == next })
	}
	w.walkTo(p.isExit)
	return w.route.String()
}

func (w *Walkthrough) findSteps(l *level.Level) {
	var met [256]bool
	var firsts []Step
	for move, c := 0, w.From; ; move++ {
		if t := l.At(c); !t.Kind().Candidate && !met[t] {
			met[t] = true
			firsts = append(firsts, Step{t, c, move})
		}
		if move == len(w.Route) {
			break
		}
		c = c.Step(level.Direction(w.Route[move]))
	}
	for _, step := range firsts {
		if !step.Tile.IsKey() || met[level.Door(step.Tile.Letter())] {
			w.Steps = append(w.Steps, step)
		}
	}
}

func (w *Walkthrough) opened() (doors level.Letters) {
	for _, step := range w.Steps {
		if step.Tile.IsDoor() {
			doors = doors.With(step.Tile.Letter())
		}
	}
	return doors
}

// Cells returns where the player stands after each number of moves, from none to all.
func (w *Walkthrough) Cells() []level.Cell {
	cells := append(make([]level.Cell, 0, len(w.Route)+1), w.From)
	for i, move := range []byte(w.Route) {
		cells = append(cells, cells[i].Step(level.Direction(move)))
	}
	return cells
}

// Summary returns "12 steps, proved shortest" or "12 steps, best found".
func (w *Walkthrough) Summary() string {
	if w.Shortest {
		return words.Count(len(w.Route), "step") + ", proved shortest"
	}
	return words.Count(len(w.Route), "step") + ", best found"
}

// Text returns the walkthrough as lines for a person to follow: a heading, then each step with
// its place and the moves that lead there.
func (w *Walkthrough) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "From %v: %s.\n", w.From, w.Summary())
	done := 0
	for i, step := range w.Steps {
		fmt.Fprintf(&text, "%d. %s at %v", i+1, words.Capital(step.String()), step.Cell)
		if step.Move > done {
			fmt.Fprintf(&text, " (step %d): %s", step.Move, w.Route[done:step.Move])
		}
		text.WriteByte('\n')
		done = step.Move
	}
	return text.String()
}
