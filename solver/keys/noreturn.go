// Breadth-first search outwards from a winning route for moves that look final, each then proved so by an engine.

package keys

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/plain"
)

// NoReturn is a move that shuts the player out for good from a cell where they have been. It need not be a
// softlock. Pushes are left out, since nearly all of them are final.
type NoReturn struct {
	Route    string // from the start; the move is its last
	From, To level.Cell
	Lost     level.Cell // on the route; play could still enter it before the move, and cannot after
}

const (
	noReturnSteps = 1_500_000 // about 100,000 states
	wayBackSteps  = 20_000
	triesOfAMove  = 3 // the states in which one move is judged
)

type returnSearch struct {
	engine engine.Engine
	game   *play.Game
	timed  context.Context
	meter  *budget.Meter // of the engine
	from   level.Cell
	traps  [256]bool // the tiles that can shut a way elsewhere for good
}

// noReturns also reports whether every state of play was visited.
func (s *Starts) noReturns(timed context.Context, e engine.Engine, from level.Cell, canWin bool) (found []NoReturn, allTried bool) {
	r := returnSearch{e, s.parts.Game(), timed, newMeter(timed), from, trapsOf(s.level)}
	var route string
	if canWin {
		route = e.Route(r.meter, from, engine.All, engine.Route{}, engine.Any).Moves
	}
	var seeds []play.State
	_, _ = r.game.Follow(from, route, func(state play.State) { seeds = append(seeds, state) }) // it was found by these rules

	m, tries := newMeter(timed).Limit(noReturnSteps), map[[2]level.Cell]int{}
	x := plain.NewSearch(m, s.level, r.game, false, seeds...)
	var motion play.Motion
	for n := x.Find(func(play.State) bool { return true }); n != plain.NoNode && r.meter.Err() == nil; n = x.Find(func(play.State) bool { return true }) {
		before := x.State(n)
		for _, move := range level.Moves() {
			motion = play.Motion{Player: motion.Player[:0]}
			after, obstacle := r.game.Move(before, move, &motion)
			if obstacle != play.None || motion.Crate != nil || r.game.Won(before) || r.game.Won(after) {
				continue
			}
			springs := slices.ContainsFunc(motion.Player, func(c level.Cell) bool { return r.traps[s.level.At(c)] })
			step := [2]level.Cell{before.Cell, motion.Player[0]}
			if !springs && r.stepsBack(after, move, before.Cell) || tries[step] >= triesOfAMove {
				continue
			}
			if tries[step]++; !springs && r.comesBack(after, before.Cell) {
				continue
			}
			seed, moves := x.WalkTo(n)
			moves = route[:slices.Index(seeds, seed)] + moves
			if lost, ok := r.loses(moves, before, after); ok {
				tries[step], found = triesOfAMove, append(found, NoReturn{moves + string(rune(move)), step[0], step[1], lost})
			}
		}
	}
	return found, m.Err() == nil && r.meter.Err() == nil
}

// trapsOf returns the tiles that set or clear an item, or give one that some tile forbids.
func trapsOf(l *level.Level) (traps [256]bool) {
	for _, t := range l.Drawn() {
		traps[t] = slices.ContainsFunc(l.Rule(t).Effects, func(effect rule.Clause) bool {
			return (effect.Verb == rule.Sets || effect.Verb == rule.Gives || effect.Verb == rule.Clears) && l.Has(func(r *rule.Rule) bool {
				return slices.ContainsFunc(r.Needs, func(need rule.Clause) bool {
					return need.Item == effect.Item && (need.Count == 0) != (effect.Verb == rule.Clears)
				})
			})
		})
	}
	return traps
}

func (r *returnSearch) stepsBack(after play.State, move level.Direction, to level.Cell) bool {
	back, obstacle := r.game.Step(after, move.Opposite())
	return obstacle == play.None && back.Cell == to
}

// comesBack looks for a short way back, which spares the engine most slides.
func (r *returnSearch) comesBack(after play.State, to level.Cell) bool {
	x := plain.NewSearch(newMeter(r.timed).Limit(wayBackSteps), r.game.Level(), r.game, false, after)
	return x.Find(func(s play.State) bool { return s.Cell == to }) != plain.NoNode
}

// loses returns the latest cell of a route that its next move puts out of reach. One-way tiles do not count, or each
// would be a place of no return twice.
func (r *returnSearch) loses(route string, before, after play.State) (level.Cell, bool) {
	l, later := r.game.Level(), r.engine.ReachAfter(r.meter, after)
	var earlier play.Cells
	for _, c := range slices.Backward(r.game.Path(r.from, route)) {
		if r.meter.Err() != nil || later(c) || hasDirections(l.RuleAt(c)) {
			continue
		}
		if earlier == nil {
			earlier = r.engine.ReachAfter(r.meter, before)
		}
		if r.meter.Err() == nil && earlier(c) {
			return c, true
		}
	}
	return level.Cell{}, false
}
