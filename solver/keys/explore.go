// The area graph as an engine: breadth-first search in which a door waits until its key is found.

package keys

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

func (g *areaGraph) drawn() (barriers, level.Letters) { return barriers(g.doors), g.keys }

func (g *areaGraph) candidates(area int) int { return int(g.areas[area].starts) }

func (g *areaGraph) classifier(m *budget.Meter) func(barriers) []Verdict {
	c := newClassifier(g, m)
	return func(allowed barriers) []Verdict { return c.classify(lettersOf(allowed)) }
}

func (g *areaGraph) nearestToExit(m *budget.Meter) []grid.Index {
	p := newPathfinder(newBoard(g.level), m)
	var exits []grid.Index
	for c := range g.level.Find(level.Exit) {
		exits = append(exits, p.Index(c))
	}
	return p.Flood(func(_, to grid.Index) bool { return p.Tiles[to] != level.Wall }, exits...)
}

// meter has no limit, since that work is a few passes over the graph for each letter.
func (g *areaGraph) meter(ctx, _ context.Context) *budget.Meter {
	return budget.New(ctx, budget.Unlimited)
}

// rules say which doors open during a search.
type rules struct {
	allowed    level.Letters // all other doors stay shut
	given      level.Letters // keys held from the outset
	stopAtExit bool          // the rest is of no interest
}

// areaExplorer plays from one region, again and again, at a cost that depends only on what it reaches.
type areaExplorer struct {
	graph   *areaGraph
	meter   *budget.Meter
	from    int32
	entered []int32  // the areas of the last search, in a playable order
	seen    []uint32 // by area: the last search that met it
	round   uint32
	locked  [level.LetterCount][]int32 // doors that wait for their key
}

func (g *areaGraph) explorer(m *budget.Meter, area int32) explorer {
	return &areaExplorer{graph: g, meter: m, from: area, seen: make([]uint32, len(g.areas))}
}

func (e *areaExplorer) moveTo(area int32) { e.from = area }

func (e *areaExplorer) search(r rules) (h reachable) {
	g := e.graph
	e.round++
	e.seen[e.from] = e.round
	e.entered = append(e.entered[:0], e.from)
	for l := range e.locked {
		e.locked[l] = e.locked[l][:0]
	}
	opens := r.given & r.allowed
	for i := 0; i < len(e.entered); i++ {
		here, next := g.areas[e.entered[i]], g.neighbours(e.entered[i])
		h.keys |= here.keys
		h.opened |= barriers(here.lock)
		h.exit = h.exit || here.atExit
		if h.exit && r.stopAtExit || !e.meter.Work(1+len(next)) {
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
			h.faced |= barriers(lock)
			if lock&^opens == 0 {
				e.entered = append(e.entered, a)
			} else {
				l := barriers(lock).First()
				e.locked[l] = append(e.locked[l], a)
			}
		}
	}
	return h
}

func (e *areaExplorer) wins(allowed barriers) bool {
	return e.search(rules{allowed: lettersOf(allowed), stopAtExit: true}).exit
}

func (e *areaExplorer) explore(allowed barriers, free bool) reachable {
	r := rules{allowed: lettersOf(allowed)}
	if free {
		r.given = level.AllLetters
	}
	return e.search(r)
}

func (e *areaExplorer) reach() (reachable, func(level.Cell) bool) {
	found, entered := e.explore(allBarriers, false), e.enteredSet()
	return found, func(c level.Cell) bool {
		a := e.graph.areaAt(c)
		return a != noArea && entered[a]
	}
}

// enteredSet returns, by area, whether the last search entered it.
func (e *areaExplorer) enteredSet() []bool {
	set := make([]bool, len(e.graph.areas))
	for _, a := range e.entered {
		set[a] = true
	}
	return set
}

// wayOut names each key just before its door, which is how a person would tell it.
func (e *areaExplorer) wayOut(_ level.Cell, steps quota) (way []Step) {
	g := e.graph
	n := exitCuts(e.meter, e, e.search(rules{allowed: level.AllLetters, stopAtExit: true}).opened)
	if !steps.spent() {
		n.barriers = barriers(g.doors & g.keys)
	}
	e.wins(n.few(steps))
	var taken, opened level.Letters
	var keyRegion [level.LetterCount]int32
	for _, a := range e.entered {
		here := g.areas[a]
		for l := range (here.keys &^ taken).All() {
			keyRegion[l] = a
		}
		taken |= here.keys
		for l := range (here.lock &^ opened).All() {
			opened = opened.With(l)
			way = append(way, Step{Tile: level.Key(l), Cell: g.keyIn(keyRegion[l], l)}, Step{Tile: level.Door(l), Cell: g.cell(g.doorCells[a])})
		}
	}
	return way
}

func (g *areaGraph) keyIn(region int32, l level.Letter) (key level.Cell) {
	for key = range g.level.Find(level.Key(l)) {
		if g.areaAt(key) == region {
			break
		}
	}
	return key
}
