// Repairs by breadth-first search over edits. Each fault proposes the edits that might mend it, and
// each edited level is solved afresh.

package keys

import (
	"cmp"
	"context"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/dungeon"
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

	verdict Verdict // of the start in Level
}

// Repairs lists changes with equally few edits, the best first.
type Repairs struct {
	Fixes    []Repair
	Complete bool // false if the time or memory ran out, so that more may exist
}

// FindRepairs returns up to most changes that mend an unsolvable start or a softlock, trying for up to the
// time limit. A start that is safe has none. An edit moves, adds or removes one tile, or clears one way.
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
		fixes = r.search(first)
	}
	slices.SortStableFunc(fixes, func(a, b Repair) int { return cmp.Or(int(b.State)-int(a.State), int(a.verdict)-int(b.verdict)) })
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
	graph *dungeon.Graph
	walk  []level.Cell // to the stuck state; only the start if that is unsolvable
	stuck play.State
	lack  dungeon.Lack
}

// check solves an edited level. It returns nil if the budget runs out.
func (r *repairSearch) check(repair Repair) *attempt {
	m := newMeter(r.ctx)
	a := &attempt{Repair: repair, graph: dungeon.New(m, repair.Level)}
	if a.graph != nil {
		a.findFault(m, r.from)
	}
	if m.Err() != nil {
		r.complete = false
		return nil
	}
	return a
}

func (a *attempt) findFault(m *budget.Meter, from level.Cell) {
	g, game := a.graph, play.New(a.Level)
	a.verdict = verdictIn(g, m, from)
	var route string
	a.State = Unwinnable
	if a.verdict != Unsolvable {
		a.State, route = CanGetStuck, g.Softlock(m, from, dungeon.Any)
		if route == "" {
			a.State = Safe
			return
		}
	}
	a.walk = cellsAlong(a.Level, from, route)
	a.stuck, _ = game.Replay(from, route) // it was found by these rules
	a.lack = g.Diagnose(m, game, a.stuck)
}

func (r *repairSearch) search(first *attempt) (fixes []Repair) {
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
				case !slices.ContainsFunc(fixes, func(known Repair) bool { return known.Level.SameTiles(best.Level) }):
					fixes = append(fixes, best.Repair)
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

// finalTiles counts the tiles that can make a move final.
func (a *attempt) finalTiles() (n int) {
	for r := range a.Level.Rows() {
		for _, t := range []level.Tile(a.Level.Row(r)) {
			if isFinal(t) {
				n++
			}
		}
	}
	return n
}

func isFinal(t level.Tile) bool {
	return t.Kind().Dungeon && t != level.SmallKey && t != level.Treasure
}

// bestOf returns the first of some edits that does most, or nil if none even moves the fault elsewhere.
func (r *repairSearch) bestOf(base *attempt, alternatives []edit) (best *attempt) {
	for _, e := range alternatives {
		if slices.ContainsFunc(e.changes, func(c change) bool { return c.cell == r.from || slices.Contains(base.Cells, c.cell) }) {
			continue
		}
		a := r.check(base.with(e))
		switch {
		case a == nil:
			return best
		case a.State == Safe:
			return a
		case a.State < base.State, a.State == base.State && a.lack == base.lack && a.stuck.Cell == base.stuck.Cell:
		case best == nil || a.State > best.State:
			best = a
		}
	}
	return best
}

func (a *attempt) with(e edit) Repair {
	d, cells := a.Level.Edit(), slices.Clone(a.Cells)
	for _, c := range e.changes {
		d.Set(c.cell, c.tile)
		cells = append(cells, c.cell)
	}
	sentence := words.Capital(e.sentence)
	if a.Sentence != "" {
		sentence = a.Sentence + "; " + e.sentence
	}
	return Repair{Sentence: sentence, Level: d.Level(), Cells: cells}
}
