package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

type explorer struct {
	*Graph
	meter   *budget.Meter
	entered []bool // by vertex
}

// Explorer is as [engine.Surveyor.Explorer].
func (g *Graph) Explorer(m *budget.Meter) engine.Explorer { return &explorer{Graph: g, meter: m} }

func (e *explorer) Wins(from int32, allowed engine.Set) bool {
	return e.wins(from, rules{allowed: allowed})
}

func (e *explorer) wins(from int32, r rules) bool {
	return e.meter.Err() == nil && e.newSearcher(e.meter, r, e.winning()).canMeet(from, e.noItems())
}

func (e *explorer) Explore(from int32, allowed engine.Set, free bool) (r engine.Reach) {
	if e.meter.Err() != nil {
		return r
	}
	e.reach(from, e.noItems(), rules{allowed, free})
	taken := e.noItems()
	for i, v := range e.vertices {
		if !e.entered[i] {
			continue
		}
		if v.item != none {
			taken.add(v.item)
		}
		if v.barrier != none {
			r.Opened = r.Opened.With(int(v.barrier))
		}
		for _, w := range e.out.of(int32(i)) {
			if barrier := e.vertices[w].barrier; barrier != none {
				r.Faced = r.Faced.With(int(barrier))
			}
		}
	}
	for _, at := range e.special {
		if c, _ := e.cells.real(at); e.parts.KeyOf(e.level.At(c)) != engine.None && e.hasEntered(at) {
			r.Keys = r.Keys.With(e.parts.KeyOf(e.level.At(c)))
		}
	}
	r.Treasure, r.Wins = taken.contains(e.treasure), e.wins(from, rules{allowed, free})
	return r
}

func (e *explorer) hasEntered(at int32) bool {
	return e.nodeOf[at] != 0 && slices.ContainsFunc(e.vertexOf[e.nodeOf[at]*e.phases:][:e.phases], func(v int32) bool { return e.entered[v] })
}

func (e explorer) Entered() play.Cells {
	passed := map[level.Cell]bool{}
	for i, added := range e.cells.added {
		passed[added.cell] = passed[added.cell] || e.entered != nil && e.hasEntered(int32(e.cells.Size()+i))
	}
	return func(c level.Cell) bool {
		return !e.level.RuleAt(c).Wins && (e.hasEntered(e.cells.Index(c)) || passed[c])
	}
}

// ReachAfter is as [engine.Engine.ReachAfter].
func (g *Graph) ReachAfter(m *budget.Meter, s play.State) play.Cells {
	e := explorer{Graph: g, meter: m}
	at, held := g.stateOf(s)
	e.reach(at, held, usual)
	return e.Entered()
}

func (e *explorer) reach(from int32, held bitset, r rules) {
	e.entered = e.enterAll(e.meter, from, held, r, none, make([]bool, len(e.vertices)))
	if !e.leadsThroughExit() {
		return
	}
	// What lies past an exit is reached only while some treasure is left, so try each as the last.
	most := e.entered
	e.entered = make([]bool, len(e.vertices))
	for last := range e.treasure.all() {
		if e.meter.Err() == nil && !slices.Equal(e.entered, most) {
			e.enterAll(e.meter, from, held, r, last, e.entered)
		}
	}
}

// enterAll adds to entered. Its goal is always a vertex not yet entered, so that the search drops the
// states that can find nothing new.
func (g *Graph) enterAll(m *budget.Meter, from int32, held bitset, r rules, lastTreasure int32, entered []bool) []bool {
	s := g.newSearcher(m, r, g.endless())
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
		if v.exit && len(out) > 0 && (v.item != none || len(out) > 1 || !slices.Equal(out, in)) {
			return true
		}
	}
	return false
}
