package keys

import (
	"context"
	"slices"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/plain"
)

// ReachesFirst reports whether play from a cell can enter one of some cells before it has entered any of the others.
func ReachesFirst(ctx context.Context, l *level.Level, from level.Cell, cells, others []level.Cell) (bool, error) {
	if err := checkOrigin(l, from); err != nil || slices.Contains(others, from) {
		return false, err
	}
	changesGoal := func(r *rule.Rule) bool { return r.MustTake || r.Wins }
	isMoved := slices.ContainsFunc(others, func(c level.Cell) bool { return changesGoal(l.RuleAt(c)) || slices.Contains(l.Marks(level.Portal), c) })
	if isMoved || len(l.Marks(level.Crate)) > 0 || l.Has((*rule.Rule).Forces) || !l.HasExit() {
		return searchFirst(ctx, l, from, cells, others)
	}
	// A wall then forbids the same moves, and changes no other.
	d := l.Edit()
	for _, c := range others {
		d.Set(c, level.Wall)
	}
	s, err := Prepare(ctx, d.Level())
	if err != nil {
		return false, err
	}
	m := s.meter(ctx, nil)
	_, reach := s.reach(m, from)
	if slices.ContainsFunc(cells, reach.Has) {
		return true, stopped(ctx, m)
	}
	// A reach holds no exit, but a win shows that one is entered.
	if err := stopped(ctx, m); err != nil || !slices.ContainsFunc(cells, func(c level.Cell) bool { return l.RuleAt(c).Wins }) {
		return false, err
	}
	if exits := l.Exits(); !l.Has(func(r *rule.Rule) bool { return r.MustTake }) && !slices.ContainsFunc(exits, func(c level.Cell) bool { return !slices.Contains(cells, c) }) {
		wins := s.explorer(m, from).wins(engine.All)
		return wins, stopped(ctx, m)
	}
	return searchFirst(ctx, l, from, cells, others)
}

// race is a game that notes when the player enters a cell of one side, and allows no move into the other.
type race struct {
	*play.Game
	isWanted map[level.Cell]bool // false for the other side
	arrived  bool
}

func (r *race) Step(s play.State, move level.Direction) (play.State, play.Obstacle) {
	if r.Won(s) {
		return s, play.Won
	}
	var motion play.Motion
	next, obstacle := r.Move(s, move, &motion)
	for _, c := range motion.Player {
		if wanted, isNamed := r.isWanted[c]; isNamed && obstacle == play.None {
			r.arrived = r.arrived || wanted
			return s, play.Wall
		}
	}
	return next, obstacle
}

func searchFirst(ctx context.Context, l *level.Level, from level.Cell, cells, others []level.Cell) (bool, error) {
	r := &race{Game: play.New(l), isWanted: map[level.Cell]bool{}, arrived: slices.Contains(cells, from)}
	for i, c := range slices.Concat(cells, others) {
		r.isWanted[c] = i < len(cells)
	}
	m := newMeter(ctx).Limit(untimedSteps)
	first, _ := r.Begin(from)
	if plain.NewSearch(m, l, r, false, first).Find(func(play.State) bool { return r.arrived }); r.arrived {
		return true, nil
	}
	return false, stopped(ctx, m)
}
