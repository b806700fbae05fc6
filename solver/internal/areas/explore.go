// Breadth-first search in which a door waits until its key is found.

package areas

import (
	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

// Candidates is as [engine.Surveyor.Candidates].
func (g *Graph) Candidates(area int) int { return int(g.areas[area].starts) }

// Classifier is as [engine.Surveyor.Classifier].
func (g *Graph) Classifier(m *budget.Meter) func(engine.Set) []engine.Verdict {
	c := newClassifier(g, m)
	return func(allowed engine.Set) []engine.Verdict { return c.classify(engine.Letters(allowed)) }
}

// rules say which doors open during a search.
type rules struct {
	allowed    level.Letters // all other doors stay shut
	given      level.Letters // keys held from the outset
	stopAtExit bool          // the rest is of no interest
}

// explorer plays from regions, again and again, at a cost that depends only on what it reaches.
type explorer struct {
	graph   *Graph
	meter   *budget.Meter
	entered []int32  // the areas of the last search, in a playable order
	seen    []uint32 // by area: the last search that met it
	round   uint32
	locked  [level.LetterCount][]int32 // doors that wait for their key
}

// Explorer is as [engine.Surveyor.Explorer].
func (g *Graph) Explorer(m *budget.Meter) engine.Explorer { return g.newExplorer(m) }

func (g *Graph) newExplorer(m *budget.Meter) *explorer {
	return &explorer{graph: g, meter: m, seen: make([]uint32, len(g.areas))}
}

func (e *explorer) search(from int32, r rules) (h engine.Reach) {
	g := e.graph
	e.round++
	e.seen[from] = e.round
	e.entered = append(e.entered[:0], from)
	for l := range e.locked {
		e.locked[l] = e.locked[l][:0]
	}
	opens := r.given & r.allowed
	for i := 0; i < len(e.entered); i++ {
		here, next := g.areas[e.entered[i]], g.neighbours(e.entered[i])
		h.Keys |= engine.Set(here.keys)
		h.Opened |= engine.Set(here.lock)
		h.Wins = h.Wins || here.atExit
		if h.Wins && r.stopAtExit || !e.meter.Work(1+len(next)) {
			break
		}
		for l := range (here.keys & r.allowed &^ opens).All() {
			opens = opens.With(l)
			e.entered = append(e.entered, e.locked[l]...)
		}
		for _, a := range next {
			if e.seen[a] == e.round {
				continue
			}
			e.seen[a] = e.round
			lock := g.areas[a].lock
			h.Faced |= engine.Set(lock)
			if lock&^opens == 0 {
				e.entered = append(e.entered, a)
			} else {
				l := engine.Set(lock).First()
				e.locked[l] = append(e.locked[l], a)
			}
		}
	}
	return h
}

func (e *explorer) Wins(from int32, allowed engine.Set) bool {
	return e.search(from, rules{allowed: engine.Letters(allowed), stopAtExit: true}).Wins
}

func (e *explorer) Explore(from int32, allowed engine.Set, free bool) engine.Reach {
	r := rules{allowed: engine.Letters(allowed)}
	if free {
		r.given = level.AllLetters
	}
	return e.search(from, r)
}

func (e *explorer) Entered() play.Cells {
	set := make([]bool, len(e.graph.areas))
	for _, a := range e.entered {
		set[a] = true
	}
	return func(c level.Cell) bool {
		a := e.graph.Area(c)
		return a != noArea && set[a]
	}
}

// WayOut returns the doors of some way to win through the allowed ones, which must be enough. Its cells
// have each key just before its door, which is how a person would tell it.
func (g *Graph) WayOut(m *budget.Meter, from int32, allowed engine.Set) (doors engine.Set, cells func() []level.Cell) {
	e := g.newExplorer(m)
	return e.search(from, rules{allowed: engine.Letters(allowed), stopAtExit: true}).Opened, func() (way []level.Cell) {
		var taken, opened level.Letters
		var keyRegion [level.LetterCount]int32
		for _, a := range e.entered {
			here := g.areas[a]
			for l := range (here.keys &^ taken).All() {
				keyRegion[l] = a
			}
			taken |= here.keys
			for l := range (here.lock &^ opened).All() {
				opened, way = opened.With(l), append(way, g.keyIn(keyRegion[l], l), g.cell(g.doorCells[a]))
			}
		}
		return way
	}
}

func (g *Graph) keyIn(region int32, l level.Letter) (key level.Cell) {
	for key = range g.level.Find(level.Key(l)) {
		if g.Area(key) == region {
			break
		}
	}
	return key
}
