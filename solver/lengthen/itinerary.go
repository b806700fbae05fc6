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
	// passes is set for one move that is no plain step, such as a push or a slide: the cells that the player
	// and the crate come to. It is made just as it was, or with a wall on one of those, not at all.
	passes []grid.Index
}

// itineraryOf returns the itinerary of a winning walk, without the keys that it picks up and never uses.
// If the meter stops, or the walk needs an added wall to end a slide, it returns one that no walk follows.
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
	walkTo := func(to []grid.Index) {
		if _, known := shutIn[before]; !known && meter.Work(len(g.obstacles)) {
			shutIn[before] = g.shutIn(before.State, needed)
		}
		legs, from = append(legs, leg{from: from, to: to, shut: shutIn[before]}), to
	}
	s, _ := g.game.Begin(w.From)
	hasWalked := false // since the last leg
	for _, move := range []level.Direction(w.Moves) {
		next, obstacle := g.game.Step(s, move)
		if obstacle != play.None {
			return itinerary{{to: g.exits}}
		}
		last := s
		s = next
		here := []grid.Index{g.Index(s.Cell)}
		switch passes := g.passes(last.State, move); {
		case passes != nil:
			if hasWalked {
				walkTo([]grid.Index{g.Index(last.Cell)})
			}
			legs, from, hasWalked = append(legs, leg{from: from, to: here, passes: passes}), here, false
		case held(s) != before && (s.Passed != before.Passed || !isSpare(s.Cell)):
			walkTo(here)
			hasWalked = false
		case g.game.Won(s):
			walkTo(g.exits)
		default:
			hasWalked = true
		}
		before = held(s)
	}
	if meter.Err() != nil || !g.game.Won(s) {
		return itinerary{{to: g.exits}}
	}
	return legs
}

// passes returns nil for a plain step, and otherwise is as [leg.passes].
func (g *graph) passes(s play.State, move level.Direction) []grid.Index {
	if g.exact {
		return nil
	}
	var motion play.Motion
	g.game.Play.Move(s, move, &motion)
	if len(motion.Crate) == 0 && !g.uneven[g.Index(s.Cell)] && !slices.ContainsFunc(motion.Player, func(c level.Cell) bool { return g.uneven[g.Index(c)] }) {
		return nil
	}
	return g.Indexes(slices.Concat(motion.Player, motion.Crate))
}

// shutIn takes a barrier as shut unless the walk needs its item, since the itinerary may not fetch that.
func (g *graph) shutIn(s play.State, needed map[rule.Item]bool) (shut []grid.Index) {
	game := g.game.Play
	for _, at := range g.obstacles {
		s.Cell = g.Cell(at)
		_, lacks := game.Lacks(s, s.Cell)
		lacks = lacks || slices.ContainsFunc(game.RuleAt(s, s.Cell).Needs, func(need rule.Clause) bool { return need.Count > 0 && !needed[need.Item] })
		if lacks || g.uneven[at] || game.Enter(s, s.Cell) != s {
			shut = append(shut, at)
		}
	}
	return append(shut, g.Indexes(game.Crates(s))...)
}

func (it itinerary) equal(other itinerary) bool {
	return slices.EqualFunc(it, other, func(a, b leg) bool {
		return a.to[0] == b.to[0] && slices.Equal(a.from, b.from) && slices.Equal(a.shut, b.shut) && slices.Equal(a.passes, b.passes)
	})
}
