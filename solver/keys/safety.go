package keys

import (
	"context"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/outcome"
)

// StartState says what can become of play from a cell. The zero value is no answer.
type StartState uint8

// The states, the worst first.
const (
	Unwinnable  StartState = iota + 1 // no play wins
	CanGetStuck                       // some play wins, and some comes to a softlock
	Safe                              // whatever the player does, they can still win
)

// String returns "unsolvable", "can get stuck" or "proved safe".
func (s StartState) String() string {
	return [...]string{"not known", "unsolvable", "can get stuck", "proved safe"}[s]
}

// Safety says whether a player can get stuck.
type Safety struct {
	From     level.Cell
	State    StartState
	Sentence string    // why, with no full stop
	Softlock *Softlock // if State is CanGetStuck

	starts *Starts
	engine engine.Engine
}

// CheckSafety proves that play from a floor or key cell cannot get stuck, or finds a way in which it can,
// though perhaps not the shortest. If it does neither within the time limit, it is [outcome.OverBudget].
func CheckSafety(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration) (*Safety, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s, err := Prepare(ctx, l)
	if err == nil {
		err = checkOrigin(l, from)
	}
	if err != nil {
		return nil, err
	}
	m := s.meter(ctx, timed)
	safety := &Safety{From: from, State: Safe, Sentence: "Whatever the player does, they can still win", starts: s}
	if !s.explorer(m, from).wins(engine.All) && m.Err() == nil {
		safety.State, safety.Sentence = Unwinnable, words.Capital(s.whyWithin(ctx, timed, from, Unsolvable).Sentence)
	} else if e, isDungeon := s.surveyor.(engine.Engine); isDungeon && m.Err() == nil { // in a key maze every move can be undone
		safety.engine = e
		route := e.Softlock(m, from, engine.Quick)
		if route != "" {
			return unlessCancelled(ctx, safety.stuckAfter(ctx, route))
		}
	}
	if ctx.Err() == nil && timedOut(m) {
		return nil, &outcome.Failure{Kind: outcome.OverBudget, Reason: "time ran out before a softlock was found or ruled out"}
	}
	return settled(ctx, m, safety)
}

// Shorten returns s with the shortest way to get stuck that it finds within the time limit.
func (s *Safety) Shorten(ctx context.Context, limit time.Duration) (*Safety, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if s.Softlock != nil && !s.Softlock.Shortest {
		m := newMeter(timed)
		s = s.stuckAfter(ctx, s.engine.ShortestSoftlock(m, s.From, s.Softlock.Route))
		s.Softlock.Shortest = m.Err() == nil
	}
	return unlessCancelled(ctx, s)
}

func (s *Safety) stuckAfter(ctx context.Context, route string) *Safety {
	const explainSteps = untimedSteps / 20 // the answer is known, so its wording may overrun the time a little
	lock := s.starts.newSoftlock(newMeter(ctx).Limit(explainSteps), s.engine, s.From, route)
	return &Safety{From: s.From, State: CanGetStuck, Sentence: lock.Sentence, Softlock: lock, starts: s.starts, engine: s.engine}
}

// Stuck returns nil if a player can still win after some moves from a cell. Otherwise it returns the
// moves up to the first after which they could not, which are none if they never could.
func (s *Starts) Stuck(ctx context.Context, from level.Cell, route string) (*Softlock, error) {
	var states []play.State
	_, err := s.parts.Game().Follow(from, route, func(state play.State) { states = append(states, state) })
	if err != nil {
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: err.Error()}
	}
	m := s.meter(ctx, nil)
	if s.areas != nil && (s.parts.Game().Won(states[0]) || s.explorer(m, from).wins(engine.All)) {
		return settled[Softlock](ctx, m, nil)
	}
	e, err := s.engine(ctx)
	if err != nil {
		return nil, err
	}
	moves := engine.FirstStuck(states, e.CanWin(m, nil))
	if moves == len(states) {
		return settled[Softlock](ctx, m, nil)
	}
	return settled(ctx, m, s.newSoftlock(m, e, from, route[:moves]))
}
