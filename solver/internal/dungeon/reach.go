package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
)

// Reach is all that play from one vertex can come to, though perhaps not in one game.
type Reach struct {
	Keys     level.Letters // picked up
	Opened   Barriers      // entered
	Faced    Barriers      // stood before
	Treasure bool          // every treasure can be picked up

	graph   *Graph
	entered []bool // by vertex
}

// Has reports whether c can be reached and is no exit.
func (r *Reach) Has(c level.Cell) bool {
	g := r.graph
	if t := g.level.At(c).PlaysAs(); t == level.Wall || t == level.Exit {
		return false
	}
	at := g.grid.Index(c)
	return r.entered[g.vertexAt(at, 0)] || r.entered[g.vertexAt(at, g.phases-1)]
}

// Reach returns what play from a vertex can come to.
func (g *Graph) Reach(m *budget.Meter, from int32, rules Rules) *Reach {
	return g.reach(m, from, g.noItems(), rules)
}

// ReachAfter returns what play can still come to from one of its moments.
func (g *Graph) ReachAfter(m *budget.Meter, game *play.Game, state play.State) *Reach {
	at, held := g.stateOf(game, state)
	return g.reach(m, at, held, Usual)
}

func (g *Graph) reach(m *budget.Meter, from int32, held bitset, rules Rules) *Reach {
	entered := g.enterAll(m, from, held, rules, none, make([]bool, len(g.vertices)))
	if g.leadsThroughExit() {
		// What lies past an exit is reached only while some treasure is left, so try each as the last.
		most := entered
		entered = make([]bool, len(g.vertices))
		for last := range g.treasure.all() {
			if m.Err() == nil && !slices.Equal(entered, most) {
				g.enterAll(m, from, held, rules, last, entered)
			}
		}
	}
	r, taken := &Reach{graph: g, entered: entered}, g.noItems()
	for i, v := range g.vertices {
		if !entered[i] {
			continue
		}
		if v.kind == pickup {
			taken.add(v.item)
		}
		if v.barrier != none {
			r.Opened = r.Opened.With(int(v.barrier))
		}
		for _, w := range g.out.of(int32(i)) {
			if barrier := g.vertices[w].barrier; barrier != none {
				r.Faced = r.Faced.With(int(barrier))
			}
		}
	}
	r.Keys, r.Treasure = level.Letters(taken[0])&level.AllLetters, taken.contains(g.treasure)
	return r
}

// enterAll adds to entered. Its goal is always a vertex not yet entered, so that the search drops the
// states that can find nothing new.
func (g *Graph) enterAll(m *budget.Meter, from int32, held bitset, rules Rules, lastTreasure int32, entered []bool) []bool {
	s := g.newSearcher(m, rules, g.endless())
	s.lastTreasure = lastTreasure
	for v := range entered {
		s.goal.at[v] = !entered[v]
		if lastTreasure != none && g.vertices[v].item == lastTreasure {
			s.needs[v] = lastTreasure
		}
	}
	s.entered = func(v int32) { entered[v], s.goal.at[v] = true, false }
	s.canMeet(from, held)
	return entered
}

// leadsThroughExit reports whether passing an exit gets anywhere.
func (g *Graph) leadsThroughExit() bool {
	for i, v := range g.vertices {
		out, in := g.out.of(int32(i)), g.in.of(int32(i))
		if v.kind == exit && len(out) > 0 && (len(out) > 1 || !slices.Equal(out, in)) {
			return true
		}
	}
	return false
}
