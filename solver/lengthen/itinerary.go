package lengthen

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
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
	var used level.Letters
	for _, c := range w.Cells(g.level) {
		if t := g.level.At(c); t.IsDoor() {
			used = used.With(t.Letter())
		}
	}
	held := func(s check.State) check.State {
		s.Cell, s.Keys = level.Cell{}, s.Keys&used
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
		if held(s) != before {
			to = []grid.Index{g.Index(s.Cell)}
		} else if !g.game.Won(s) {
			return
		}
		if _, known := shutIn[before]; !known && meter.Work(len(g.obstacles)) {
			shutIn[before] = g.shutIn(before)
		}
		legs, from, before = append(legs, leg{from, to, shutIn[before]}), to, held(s)
	})
	if meter.Err() != nil {
		return itinerary{{to: g.exits}}
	}
	return legs
}

func (g *graph) shutIn(s check.State) (shut []grid.Index) {
	for _, at := range g.obstacles {
		t := g.game.At(s, g.Cell(at))
		unlocked := t.IsDoor() && s.Keys.Has(t.Letter())
		if t.Rule().IsBarrier() && !unlocked || t == level.Lever {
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
