package lengthen

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/lengthen/check"
)

// An itinerary is one order in which to fetch keys, open locks, pull levers and pass checkpoints. Whatever
// walls are added, shortest paths for its legs join into a winning walk, so their sum is an upper bound on
// the real walk. That turns a search of all states of play into a few searches of the grid.
type itinerary []leg

// A leg leads from any of some cells to the nearest of others, in at least one move.
type leg struct {
	from, to []grid.Index
	shut     []grid.Index // cannot be entered, or would change the level if they were; but a leg may end on one
}

// itineraryOf returns the itinerary of a winning walk, without the keys that it picks up and never uses.
// If the meter stops, it returns one that no walk follows.
func (g *graph) itineraryOf(w check.Walk, meter *budget.Meter) itinerary {
	needed := map[rule.Item]bool{}
	for _, c := range w.Cells(g.level) {
		for _, need := range g.level.RuleAt(c).Needs {
			needed[need.Item] = true
		}
	}
	isSpare := func(c level.Cell) bool {
		r := g.level.RuleAt(c)
		return g.harmless[g.level.At(c)] && !r.MustTake && !slices.ContainsFunc(r.Effects, func(e rule.Clause) bool { return needed[e.Item] })
	}
	held := func(s check.State) check.State {
		s.Cell = level.Cell{}
		return s
	}
	heldAt := func(start level.Cell) check.State {
		s, _ := g.game.Begin(start)
		return held(s)
	}
	var legs itinerary
	shutIn := map[check.State][]grid.Index{} // levers lead back to a state again and again
	before := heldAt(w.From)
	from := slices.DeleteFunc(slices.Clone(g.starts), func(at grid.Index) bool { return heldAt(g.Cell(at)) != before })
	_, _ = g.game.Follow(w, func(s check.State) { // the checker has replayed it
		to := g.exits
		if held(s) != before && (s.Passed != before.Passed || !isSpare(s.Cell)) {
			to = []grid.Index{g.Index(s.Cell)}
		} else if !g.game.Won(s) {
			before = held(s)
			return
		}
		if _, known := shutIn[before]; !known && meter.Work(len(g.obstacles)) {
			shutIn[before] = g.shutIn(before.State, needed)
		}
		legs, from, before = append(legs, leg{from, to, shutIn[before]}), to, held(s)
	})
	if meter.Err() != nil {
		return itinerary{{to: g.exits}}
	}
	return legs
}

// shutIn takes a barrier as shut unless the walk needs its item, since the itinerary may not fetch that.
func (g *graph) shutIn(s play.State, needed map[rule.Item]bool) (shut []grid.Index) {
	game := g.game.Play
	for _, at := range g.obstacles {
		s.Cell = g.Cell(at)
		_, lacks := game.Lacks(s, s.Cell)
		lacks = lacks || slices.ContainsFunc(game.RuleAt(s, s.Cell).Needs, func(need rule.Clause) bool { return need.Count > 0 && !needed[need.Item] })
		if lacks || game.Enter(s, s.Cell) != s {
			shut = append(shut, at)
		}
	}
	return shut
}

func (it itinerary) equal(other itinerary) bool {
	return slices.EqualFunc(it, other, func(a, b leg) bool {
		return a.to[0] == b.to[0] && slices.Equal(a.from, b.from) && slices.Equal(a.shut, b.shut)
	})
}
