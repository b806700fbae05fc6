// Package pushes is the engine for levels with crates. A step of its searches is a walk and then a push, so a
// state is the crates' cells and the player's region. It knows only bare floor, plates and targets by itself, and
// has package play make every move that touches another tile. docs/algorithms/pushes.md explains the methods.
package pushes

import (
	"math"
	"sync"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/plain"
)

// Accepts reports whether l has crates, and few enough cells to number in 16 bits.
func Accepts(l *level.Level) bool {
	return len(l.Marks(level.Crate)) > 0 && grid.NewLayout(l.Rows(), l.Cols()).Size() <= math.MaxUint16
}

// Engine has an area for each region of bare cells, and for each other cell.
type Engine struct {
	*board
	parts  *engine.Parts
	areaOf []int32 // by cell
	areas  []area

	// One explanation asks for a way to win several times, and on a hard level each would take as long as the first.
	mutex  sync.Mutex
	routes map[errand]engine.Route
}

type area struct {
	cell       level.Cell // the start if that is here, or any
	candidates int
}

type errand struct {
	from    level.Cell
	allowed engine.Set
}

const endless = budget.Unlimited

// New returns the engine for a level's parts.
func New(m *budget.Meter, parts *engine.Parts) *Engine {
	l := parts.Level
	e := &Engine{board: newBoard(m, l), parts: parts, routes: map[errand]engine.Route{}}
	hasCrate := e.Set(l.Marks(level.Crate))
	areaOf, regions := grid.Components(e.Layout, m, func(at grid.Index) bool { return e.isBare(at, e.rules[at]) && !hasCrate[at] })
	e.areaOf, e.areas = areaOf, make([]area, regions+1)
	for c := range l.Bounds().Cells() {
		at := e.Index(c)
		if e.rules[at].Wall || m.Err() != nil {
			continue
		}
		if areaOf[at] == 0 {
			areaOf[at], e.areas = int32(len(e.areas)), append(e.areas, area{})
		}
		if e.areas[areaOf[at]].cell = c; l.Kind(l.At(c)).Candidate && !hasCrate[at] {
			e.areas[areaOf[at]].candidates++
		}
	}
	if start, ok := l.Start(); ok && m.Err() == nil {
		e.areas[e.Area(start)].cell = start
	}
	return e
}

// Area is as [engine.Surveyor.Area].
func (e *Engine) Area(c level.Cell) int32 { return e.areaOf[e.Index(c)] }

// Candidates is as [engine.Surveyor.Candidates].
func (e *Engine) Candidates(area int) int { return e.areas[area].candidates }

func (e *Engine) begin(c level.Cell) play.State {
	s, _ := e.parts.Game().Begin(c) // callers ask only about cells where play can begin
	return s
}

// firstRoute is find, with a memory of what it has settled.
func (e *Engine) firstRoute(m *budget.Meter, from level.Cell, allowed engine.Set) engine.Route {
	key := errand{from, allowed & e.parts.Barriers}
	e.mutex.Lock()
	route, known := e.routes[key]
	best := e.routes[errand{from, e.parts.Barriers}]
	e.mutex.Unlock()
	if known || best.Impossible {
		return engine.Route{Found: route.Found, Moves: route.Moves, Impossible: !route.Found}
	}
	if !best.Found && key.allowed != 0 {
		best = e.firstRoute(m, from, 0) // a way that pushes nothing is quick to find, however many crates there are
	}
	q := e.ask(m, e.parts.Variant(allowed, false))
	if last, err := q.game.Replay(from, best.Moves); err == nil && q.game.Won(last) {
		return engine.Route{Found: true, Moves: best.Moves}
	}
	if route = q.find(e.begin(from), endless); route.Found || route.Impossible {
		e.mutex.Lock()
		e.routes[key] = route
		e.mutex.Unlock()
	}
	return route
}

// Classifier is as [engine.Surveyor.Classifier].
func (e *Engine) Classifier(m *budget.Meter) func(engine.Set) []engine.Verdict {
	return func(allowed engine.Set) []engine.Verdict {
		verdicts := make([]engine.Verdict, len(e.areas))
		for a, here := range e.areas {
			if here.candidates > 0 && m.Err() == nil {
				verdicts[a] = engine.VerdictOf(e.firstRoute(m, here.cell, 0).Found, e.firstRoute(m, here.cell, allowed).Found)
			}
		}
		return verdicts
	}
}

// CanWin is as [engine.Engine.CanWin].
func (e *Engine) CanWin(m *budget.Meter, waived play.Cells) func(play.State) bool {
	q := e.ask(m, play.Variant{Waived: waived})
	return func(s play.State) bool { return q.find(s, endless).Found }
}

// Route is as [engine.Engine.Route].
func (e *Engine) Route(m *budget.Meter, from level.Cell, allowed engine.Set, known engine.Route, effort engine.Effort) engine.Route {
	if !known.Found {
		known = e.firstRoute(m, from, allowed)
	}
	if !known.Found || effort == engine.Any || m.Err() != nil {
		return known
	}
	return e.ask(m, e.parts.Variant(allowed, false)).shorten(e.begin(from), known)
}

// Tour is as [engine.Engine.Tour]. It is handed over, since crates are seldom what a tour is about.
func (e *Engine) Tour(m *budget.Meter, from level.Cell) engine.Route {
	return plain.New(m, e.parts).Tour(m, from)
}
