package keys

import (
	"context"
	"fmt"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/dungeon"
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

	starts *Starts // without verdicts
}

// Softlock is a way to get stuck.
type Softlock struct {
	From     level.Cell
	Route    string       // its last move is the one that cannot be undone
	Walk     []level.Cell // where the player stands after each number of moves, from none to all
	Shortest bool         // whether it is proved that fewer moves cannot get stuck
	// Sentence has no full stop: "Spend the key on the lock at row 1, column 5, and none is left for the
	// lock at row 1, column 2".
	Sentence string
	Cells    []level.Cell // those that Sentence names
}

// CheckSafety proves that play from a floor or key cell cannot get stuck, or finds a way in which it can,
// though perhaps not the shortest. If it does neither within the time limit, it is [outcome.OverBudget].
func CheckSafety(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration) (*Safety, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s, err := prepare(ctx, l)
	if err == nil {
		err = checkOrigin(l, from)
	}
	if err != nil {
		return nil, err
	}
	m := s.engine.meter(ctx, timed)
	safety := &Safety{From: from, State: Safe, Sentence: "Whatever the player does, they can still win", starts: s}
	if !s.explorer(m, from).wins(allBarriers) && m.Err() == nil {
		safety.State, safety.Sentence = Unwinnable, words.Capital(s.whyWithin(ctx, timed, from, Unsolvable).Sentence)
	} else if d, isDungeon := s.engine.(*dungeonEngine); isDungeon && m.Err() == nil { // elsewhere every move can be undone
		route := d.Softlock(m, from, dungeon.Quick)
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
		s = s.stuckAfter(ctx, s.starts.engine.(*dungeonEngine).ShortestSoftlock(m, s.From, s.Softlock.Route))
		s.Softlock.Shortest = m.Err() == nil
	}
	return unlessCancelled(ctx, s)
}

func (s *Safety) stuckAfter(ctx context.Context, route string) *Safety {
	const explainSteps = untimedSteps / 20 // the answer is known, so its wording may overrun the time a little
	lock := s.starts.newSoftlock(newMeter(ctx).Limit(explainSteps), s.From, route)
	return &Safety{From: s.From, State: CanGetStuck, Sentence: lock.Sentence, Softlock: lock, starts: s.starts}
}

// Stuck returns nil if a player can still win after some moves from a cell. Otherwise it returns the
// moves up to the first after which they could not, which are none if they never could.
func (s *Starts) Stuck(ctx context.Context, from level.Cell, route string) (*Softlock, error) {
	game := play.New(s.level)
	var states []play.State
	_, err := game.Follow(from, route, func(state play.State) { states = append(states, state) })
	if err != nil {
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: err.Error()}
	}
	m := s.engine.meter(ctx, nil)
	d, isDungeon := s.engine.(*dungeonEngine)
	if !isDungeon && (game.Won(states[0]) || s.verdicts[s.engine.areaAt(from)] != Unsolvable) {
		return settled[Softlock](ctx, m, nil)
	}
	moves := 0
	if isDungeon {
		moves = d.FirstStuck(m, game, states)
	}
	if moves == len(states) {
		return settled[Softlock](ctx, m, nil)
	}
	return settled(ctx, m, s.newSoftlock(m, from, route[:moves]))
}

// newSoftlock explains a route that ends in the first state that cannot win. If the meter stops, the
// sentence names only the last move.
func (s *Starts) newSoftlock(m *budget.Meter, from level.Cell, route string) *Softlock {
	lock := &Softlock{From: from, Route: route, Walk: cellsAlong(s.level, from, route)}
	if route == "" {
		lock.Sentence, lock.Cells = fmt.Sprintf("No play from %v can win", from), []level.Cell{from}
		return lock
	}
	game := play.New(s.level)
	var before, end play.State
	_, _ = game.Follow(from, route, func(state play.State) { before, end = end, state }) // it was found by these rules
	lack := s.engine.(*dungeonEngine).Diagnose(m, game, end)
	if m.Err() != nil {
		lack = dungeon.Lack{}
	}
	spent := game.Held(end, "small-key") < game.Held(before, "small-key")
	action, culprit := s.describeMove(before.Cell, end.Cell, spent)
	lock.Sentence, lock.Cells = action+", and "+s.describeLoss(lack, spent), []level.Cell{culprit}
	if lack.Tile.Kind().Dungeon || lack.Tile.IsDoor() {
		lock.Cells = append(lock.Cells, lack.Cell)
	}
	return lock
}

// describeMove words a move that cannot be undone, and returns the cell that makes it so.
func (s *Starts) describeMove(from, to level.Cell, spent bool) (string, level.Cell) {
	switch left, entered := s.level.At(from).PlaysAs(), s.level.At(to).PlaysAs(); {
	case spent:
		return "Spend the key on " + s.tileAt(to), to
	case entered == level.Lever:
		return "Pull " + s.tileAt(to), to
	case entered.Kind().Arrow != 0 && to == from.Step(entered.Kind().Arrow):
		return "Step onto " + s.tileAt(to), to
	case left.Kind().Arrow != 0, left == level.Lever:
		return "Step off " + s.tileAt(from), from
	}
	return fmt.Sprintf("Step to %v", to), to
}

func (s *Starts) describeLoss(lack dungeon.Lack, spent bool) string {
	switch t := lack.Tile; {
	case t == level.Lock && spent:
		return "none is left for " + s.tileAt(lack.Cell)
	case t == level.Lock:
		return "there is no small key for " + s.tileAt(lack.Cell)
	case t.IsDoor():
		return fmt.Sprintf("%v can no longer be brought to %s", level.Key(t.Letter()), s.tileAt(lack.Cell))
	case t == level.Treasure:
		return s.tileAt(lack.Cell) + " can no longer be brought to an exit"
	case t == level.GateShut, t == level.GateOpen:
		return fmt.Sprintf("the gate at %v can no longer be passed", lack.Cell)
	case t == level.Exit:
		return "there is no way from there to an exit"
	}
	return "the game can no longer be won"
}
