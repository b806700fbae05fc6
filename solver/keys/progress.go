// Waves of reachability: explore with every barrier shut, allow those that can then be opened, and repeat.

package keys

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

// Progress is the order in which play from one cell opens up a level. Stage 1 is all that can be reached with
// every barrier shut. Each later stage allows the barriers that could be opened next, whichever of them a player
// picks: in "a@A.b.B*" the stages are "a@", "A.b." and "B*".
type Progress struct {
	From     level.Cell
	Stages   []Stage
	Win      int // the number of the first stage that can win, from 1; or 0
	Never    int // the number of open cells, exits apart, that no play enters
	NoReturn []NoReturn
	AllTried bool // every move that play can make was looked at for NoReturn

	level   *level.Level
	stageOf []uint8 // by cell in reading order
}

// Stage is one wave of [Progress].
type Stage struct {
	Cells  int
	Behind string // the barriers that lead to it, as a list; "" for the first
}

// Level returns the level that is played.
func (p *Progress) Level() *level.Level { return p.level }

// At returns the number of the stage that first enters c, from 1. It is 0 for a wall, an exit, and a cell that no play enters.
func (p *Progress) At(c level.Cell) int {
	if !p.level.Contains(c) {
		return 0
	}
	return int(p.stageOf[c.Row*p.level.Cols()+c.Col])
}

// IsNever reports whether c is one of the cells that [Progress.Never] counts.
func (p *Progress) IsNever(c level.Cell) bool {
	r := p.level.RuleAt(c)
	return !r.Wall && !r.Wins && p.At(c) == 0
}

// FindProgress works out the stages of play from a floor or key cell, within the time limit. The level needs no exit.
// If staged is not nil, it is given the stages before the places of no return are looked for.
func FindProgress(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration, staged func(*Progress)) (*Progress, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if err := checkOrigin(l, from); err != nil {
		return nil, err
	}
	s, err := prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	m := s.meter(ctx, timed)
	p := s.stages(m, from)
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	if p.AllTried = s.areas != nil; p.AllTried { // in a key maze every move can be undone
		return p, nil
	}
	if staged != nil {
		staged(new(*p))
	}
	p.NoReturn, p.AllTried = s.noReturns(timed, s.surveyor.(engine.Engine), from, p.Win > 0)
	return unlessCancelled(ctx, p)
}

func (s *Starts) stages(m *budget.Meter, from level.Cell) *Progress {
	l := s.level
	p := &Progress{From: from, level: l, stageOf: make([]uint8, l.Rows()*l.Cols())}
	all, reach := s.reach(m, from)
	if m.Err() != nil {
		return nil
	}
	// Only these get a stage: a shut barrier can stop a slide where real play never stops.
	waiting := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool { return l.RuleAt(c).Wall || !reach.Has(c) })
	var allowed, fresh barriers
	add := func(entered play.Cells, wins bool) {
		wins = wins && all.Wins && p.Win == 0
		before, number := len(waiting), len(p.Stages)+1
		// A push that opens up only the cells under the crates is no progress that a player would notice.
		if number > 1 && !wins && !slices.ContainsFunc(waiting, func(c level.Cell) bool { return entered(c) && !s.crates[c] }) {
			number--
		}
		waiting = slices.DeleteFunc(waiting, func(c level.Cell) bool {
			isNew := entered(c)
			if isNew {
				p.stageOf[c.Row*l.Cols()+c.Col] = uint8(number)
			}
			return isNew
		})
		if wins {
			p.Win = number
		}
		if number > len(p.Stages) {
			p.Stages, fresh = append(p.Stages, Stage{Behind: s.list(fresh, "or")}), 0
		} else if len(waiting) < before {
			fresh = fresh.Without(s.parts.Crates)
		}
		p.Stages[number-1].Cells += before - len(waiting)
	}
	for e := s.explorer(m, from); ; {
		now := e.explore(allowed, false)
		if !m.Work(len(waiting)) {
			return nil
		}
		add(e.Entered(), now.Wins)
		next := opensNext(e, allowed, all.Opened&^allowed, now.Faced)
		if next == 0 {
			break
		}
		allowed, fresh = allowed|next, fresh|next
	}
	fresh |= all.Opened &^ allowed // which open only together
	add(reach.Has, true)
	for c := range l.Bounds().Cells() {
		if p.IsNever(c) {
			p.Never++
		}
	}
	return p
}

// opensNext returns each of the shut barriers that play opens if it alone is allowed too.
func opensNext(e explorer, allowed, shut, faced barriers) (next barriers) {
	// Only a slide, a portal or a crate gets to one that is not faced, so one search mostly rules them all out.
	if distant := shut &^ faced; distant != 0 && e.explore(allowed|distant, false).Opened&distant == 0 {
		shut &^= distant
	}
	for barrier := range shut.All() {
		if e.explore(allowed.With(barrier), false).Opened.Has(barrier) {
			next = next.With(barrier)
		}
	}
	return next
}
