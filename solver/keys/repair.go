// Repairs by breadth-first search over edits. Each fault proposes the edits that might mend it, and
// each edited level is solved afresh.

package keys

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
)

const (
	mostEdits   = 8 // in one repair
	mostPartial = 2 // repairs that are taken further at each number of edits
)

// Repair is a change after which play from a cell can win.
type Repair struct {
	Sentence string       // "Move key b from row 1, column 5 to row 1, column 2"
	Level    *level.Level // with the change made
	Cells    []level.Cell // that differ
	State    StartState   // proved for Level: Safe, or CanGetStuck if it only makes an unsolvable start solvable
}

// Repairs lists changes with equally few edits, in the order in which a designer would want them.
type Repairs struct {
	Fixes    []Repair
	Complete bool // false if the time or memory ran out, so that more may exist
}

// FindRepairs returns up to most changes that mend an unsolvable start or a softlock, trying for up to the
// time limit. A start that is safe has none. An edit moves, adds or removes one tile, crate or portal, or clears one way.
func FindRepairs(ctx context.Context, l *level.Level, from level.Cell, most int, limit time.Duration) (*Repairs, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r := &repairSearch{ctx: timed, from: from, complete: true}
	err := checkOrigin(l, from)
	if err != nil {
		return nil, err
	}
	var fixes []Repair
	first := r.check(Repair{Level: l})
	if first != nil && first.State != Safe {
		fixes = r.rank(first, r.search(first))
	}
	return unlessCancelled(ctx, &Repairs{fixes[:min(len(fixes), max(most, 0))], r.complete})
}

type repairSearch struct {
	ctx      context.Context
	from     level.Cell
	complete bool
}

// attempt is an edited level, with its fault if it still has one.
type attempt struct {
	Repair
	ctx     context.Context
	verdict Verdict // of the start
	parts   *engine.Parts
	engine  engine.Engine
	walk    []level.Cell // to the stuck state; only the start if that is unsolvable
	last    lastMove
	lack    lack
}

// check solves an edited level. It returns nil if the budget runs out.
func (r *repairSearch) check(repair Repair) *attempt {
	m := newMeter(r.ctx)
	a := &attempt{Repair: repair, ctx: r.ctx, parts: engine.NewParts(repair.Level)}
	if a.parts.Crates != engine.None && repair.Sentence != "" {
		m.Limit(untimedSteps / 10) // one edit that is hard to judge must leave time for the others
	}
	if a.engine = engines.New(m, a.parts); m.Err() == nil {
		a.findFault(m, r.from)
	}
	if m.Err() != nil {
		r.complete = false
		return nil
	}
	return a
}

func (a *attempt) findFault(m *budget.Meter, from level.Cell) {
	e, game := a.engine, a.parts.Game()
	a.verdict = explorer{e.Explorer(m), e.Area(from)}.verdict()
	var route string
	a.State = Unwinnable
	if a.verdict != Unsolvable {
		a.State, route = CanGetStuck, e.Softlock(m, from, engine.Any)
		if route == "" {
			a.State = Safe
			return
		}
	}
	a.walk, a.last = game.Path(from, route), lastMoveOf(game, from, route)
	a.lack = diagnose(a.detail(m), e, game, a.last.after)
}

// detail returns the meter for what only guides the choice of edits. With crates that can be harder than the fault itself.
func (a *attempt) detail(m *budget.Meter) *budget.Meter {
	if a.parts.Crates == engine.None {
		return m
	}
	return newMeter(a.ctx).Limit(untimedSteps / 100)
}

func (r *repairSearch) search(first *attempt) (fixes []*attempt) {
	partial := []*attempt{first}
	for edits := 0; edits < mostEdits && len(fixes) == 0; edits++ {
		var next []*attempt
		for _, base := range partial {
			m := newMeter(r.ctx)
			remedies := base.edits(m)
			if m.Err() != nil {
				r.complete = false
				return fixes
			}
			for _, alternatives := range remedies {
				best := r.bestOf(base, alternatives)
				switch {
				case best == nil:
				case best.State <= first.State:
					next = append(next, best)
				case !slices.ContainsFunc(fixes, func(known *attempt) bool { return known.Level.PlaysSame(best.Level) }):
					fixes = append(fixes, best)
				}
			}
		}
		// Moving keys about may never end, but removing what is final does, so one such line goes on too.
		partial = slices.Clone(next[:min(len(next), mostPartial)])
		if len(next) > 0 {
			plainest := slices.MinFunc(next, func(a, b *attempt) int { return a.finalTiles() - b.finalTiles() })
			if !slices.Contains(partial, plainest) {
				partial = append(partial, plainest)
			}
		}
	}
	return fixes
}

// finalTiles counts the tiles and portals that can make a move final.
func (a *attempt) finalTiles() int {
	return len(a.Level.Marks(level.Portal))/2 + len(a.Level.Where(func(r *rule.Rule) bool { return isFinal(a.Level, r) }))
}

func isFinal(l *level.Level, r *rule.Rule) bool {
	return !r.Starts && !r.Wins && (r.Has(rule.Spends, rule.Sets, rule.Clears, rule.Toggles, rule.Enter, rule.Leave, rule.Slides, rule.Carries, rule.Hole) ||
		slices.ContainsFunc(r.Needs, func(need rule.Clause) bool { return lack{need: need}.isGate(l) }))
}

// bestOf returns the first of some edits that does most, or nil if none even moves the fault elsewhere.
func (r *repairSearch) bestOf(base *attempt, alternatives []edit) (best *attempt) {
	for _, e := range alternatives {
		if e.level == nil || slices.ContainsFunc(e.cells, func(c level.Cell) bool { return slices.Contains(base.Cells, c) }) || e.level.At(r.from) != base.Level.At(r.from) {
			continue
		}
		a := r.check(base.with(e))
		switch {
		case a == nil:
			return best
		case a.State == Safe:
			return a
		case a.State < base.State, a.State == base.State && a.lack == base.lack && a.last.after.Cell == base.last.after.Cell:
		case best == nil || a.State > best.State:
			best = a
		}
	}
	return best
}

func (a *attempt) with(e edit) Repair {
	sentence := words.Capital(e.sentence)
	if a.Sentence != "" {
		sentence = a.Sentence + "; " + e.sentence
	}
	return Repair{Sentence: sentence, Level: e.level, Cells: slices.Concat(a.Cells, e.cells)}
}
