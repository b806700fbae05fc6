// Package plain is the engine of last resort: breadth-first search over the step function of play.
// It knows no rule itself, so it accepts every level, and is as slow as the level has states.
package plain

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// Engine has an area for each region of bare floor, and for each other cell.
type Engine struct {
	parts  *engine.Parts
	layout grid.Layout
	areaOf []int32 // by cell
	areas  []area
}

type area struct {
	cell       level.Cell // any one
	candidates int
}

// New returns the engine for a level's parts.
func New(m *budget.Meter, parts *engine.Parts) *Engine {
	l := parts.Level
	g := grid.New(l)
	hasCrate, hasPortal := g.Set(l.Marks(level.Crate)), g.Set(l.Marks(level.Portal))
	areaOf, regions := grid.Components(g.Layout, m, func(at grid.Index) bool {
		return g.Tiles[at] == level.Floor && !hasCrate[at] && !hasPortal[at]
	})
	e := &Engine{parts, g.Layout, areaOf, make([]area, regions+1)}
	for c := range l.Bounds().Cells() {
		at := g.Index(c)
		if g.Tiles[at] == level.Wall || !m.Work(1) {
			continue
		}
		if areaOf[at] == 0 {
			areaOf[at], e.areas = int32(len(e.areas)), append(budget.Grow(m, e.areas, 1), area{})
		}
		if e.areas[areaOf[at]].cell = c; l.Kind(l.At(c)).Candidate && !hasCrate[at] {
			e.areas[areaOf[at]].candidates++
		}
	}
	return e
}

// Area is as [engine.Surveyor.Area].
func (e *Engine) Area(c level.Cell) int32 { return e.areaOf[e.layout.Index(c)] }

// Candidates is as [engine.Surveyor.Candidates].
func (e *Engine) Candidates(area int) int { return e.areas[area].candidates }

func (e *Engine) begin(c level.Cell) play.State {
	s, _ := e.parts.Game().Begin(c) // callers ask only about cells where play can begin
	return s
}

// search is a [Search] whose memory goes back to the meter when it is done with.
func (e *Engine) search(m *budget.Meter, game Game[play.State], keepEdges bool, from play.State) (x *Search[play.State, *play.State], done func()) {
	done = m.Lend()
	return NewSearch(m, e.parts.Level, game, keepEdges, from), done
}

func (e *Engine) finds(m *budget.Meter, game *play.Game, from play.State, test func(play.State) bool) bool {
	x, done := e.search(m, game, false, from)
	defer done()
	return x.Find(test) != NoNode
}

// Classifier is as [engine.Surveyor.Classifier].
func (e *Engine) Classifier(m *budget.Meter) func(engine.Set) []engine.Verdict {
	boring := e.winners(m, 0, make([]bool, len(e.areas)))
	return func(allowed engine.Set) []engine.Verdict {
		verdicts := make([]engine.Verdict, len(e.areas))
		for a, wins := range e.winners(m, allowed, slices.Clone(boring)) {
			verdicts[a] = engine.VerdictOf(boring[a], wins)
		}
		return verdicts
	}
}

// winners adds to those that are known. A search ends at the first state of another area that wins, and
// if it fails, so does each area whose first state it met.
func (e *Engine) winners(m *budget.Meter, allowed engine.Set, wins []bool) []bool {
	game, loses := e.parts.Game().Vary(e.parts.Variant(allowed, false)), make([]bool, len(e.areas))
	for a, here := range e.areas {
		if here.candidates == 0 || wins[a] || loses[a] || m.Err() != nil {
			continue
		}
		var met []int32
		wins[a] = e.finds(m, game, e.begin(here.cell), func(s play.State) bool {
			other := e.Area(s.Cell)
			if e.areas[other].cell == s.Cell && e.areas[other].candidates > 0 && s == e.begin(s.Cell) {
				if met = append(met, other); wins[other] {
					return true
				}
			}
			return game.Won(s)
		})
		for _, other := range met {
			loses[other] = loses[other] || !wins[a]
		}
	}
	return wins
}

type explorer struct {
	*Engine
	meter   *budget.Meter
	entered []bool // by cell
}

// Explorer is as [engine.Surveyor.Explorer].
func (e *Engine) Explorer(m *budget.Meter) engine.Explorer { return &explorer{Engine: e, meter: m} }

func (e *explorer) Wins(area int32, allowed engine.Set) bool {
	game := e.parts.Game().Vary(e.parts.Variant(allowed, false))
	return e.finds(e.meter, game, e.begin(e.areas[area].cell), game.Won)
}

func (e *explorer) Explore(area int32, allowed engine.Set, free bool) engine.Reach {
	return e.explore(e.parts.Game().Vary(e.parts.Variant(allowed, free)), e.begin(e.areas[area].cell))
}

// tracer is a game that notes what each move passes.
type tracer struct {
	*play.Game
	*explorer
	reach  engine.Reach
	motion play.Motion
}

func (t *tracer) Step(s play.State, move level.Direction) (play.State, play.Obstacle) {
	if t.Won(s) {
		t.reach.Wins = true
		return s, play.Won
	}
	t.motion = play.Motion{Player: t.motion.Player[:0]}
	next, obstacle := t.Move(s, move, &t.motion)
	if to, edge := play.Destination(t.Level(), s.Cell, move); edge == play.None {
		if barrier := t.parts.BarrierAt(to); barrier != engine.None {
			t.reach.Faced = t.reach.Faced.With(barrier)
		}
		if t.HasCrate(s, to) {
			t.reach.Faced = t.reach.Faced.With(t.parts.Crates)
		}
	}
	if obstacle != play.None {
		return s, obstacle
	}
	for _, c := range t.motion.Player {
		t.entered[t.layout.Index(c)] = true
	}
	for _, c := range t.motion.Crate {
		t.reach.Opened = t.reach.Opened.With(t.parts.Crates)
		t.note(c, t.Level().RuleAt(c).Presses != "")
	}
	return next, play.None
}

// note counts the barrier on a cell as opened, and its key as used if it acts.
func (t *tracer) note(c level.Cell, acts bool) {
	if b := t.parts.BarrierAt(c); b != engine.None {
		t.reach.Opened = t.reach.Opened.With(b)
	}
	if key := t.parts.KeyOf(t.Level().At(c)); key != engine.None && acts {
		t.reach.Keys = t.reach.Keys.With(key)
	}
}

func (e *explorer) explore(game *play.Game, from play.State) engine.Reach {
	e.entered = e.layout.Set([]level.Cell{from.Cell})
	t := &tracer{Game: game, explorer: e}
	x, done := e.search(e.meter, t, false, from)
	defer done()
	x.Find(never)
	t.reach.Treasure = true
	for _, c := range game.Level().Where(func(r *rule.Rule) bool { return !r.Wall && !r.Only() }) {
		if r := game.Level().RuleAt(c); e.entered[e.layout.Index(c)] || r.Presses != "" && game.HasCrate(from, c) {
			t.note(c, true)
		} else if r.MustTake {
			t.reach.Treasure = false
		}
	}
	t.reach.Faced |= t.reach.Opened
	return t.reach
}

func never(play.State) bool { return false }

func (e *explorer) Entered() play.Cells {
	entered, l := e.entered, e.parts.Level
	return func(c level.Cell) bool { return entered[e.layout.Index(c)] && !l.RuleAt(c).Wins }
}

// ReachAfter is as [engine.Engine.ReachAfter].
func (e *Engine) ReachAfter(m *budget.Meter, s play.State) play.Cells {
	x := &explorer{Engine: e, meter: m}
	x.explore(e.parts.Game(), s)
	return x.Entered()
}

// CanWin is as [engine.Engine.CanWin].
func (e *Engine) CanWin(m *budget.Meter, waived play.Cells) func(play.State) bool {
	game := e.parts.Game().Vary(play.Variant{Waived: waived})
	return func(s play.State) bool { return e.finds(m, game, s, game.Won) }
}

// Route is as [engine.Engine.Route]. Its first route is the shortest.
func (e *Engine) Route(m *budget.Meter, from level.Cell, allowed engine.Set, known engine.Route, _ engine.Effort) engine.Route {
	game := e.parts.Game().Vary(e.parts.Variant(allowed, false))
	if route := e.routeTo(m, game, from, game.Won); m.Err() == nil || route.Found {
		return route
	}
	return known
}

// Tour is as [engine.Engine.Tour].
func (e *Engine) Tour(m *budget.Meter, from level.Cell) engine.Route {
	game, keys := e.parts.Game(), e.parts.Lasting()
	return e.routeTo(m, game, from, func(s play.State) bool {
		taken, total := game.Treasures(s)
		return taken == total && !slices.ContainsFunc(keys, func(t level.Tile) bool { return game.Held(s, game.Level().Rule(t).Effects[0].Item) == 0 })
	})
}

func (e *Engine) routeTo(m *budget.Meter, game *play.Game, from level.Cell, isGoal func(play.State) bool) engine.Route {
	x, done := e.search(m, game, false, e.begin(from))
	defer done()
	goal := x.Find(isGoal)
	if goal == NoNode {
		return engine.Route{Impossible: m.Err() == nil}
	}
	_, moves := x.WalkTo(goal)
	return engine.Route{Found: true, Moves: moves, AtLeast: len(moves)}
}

// Softlock is as [engine.Engine.Softlock]. It visits every state, and so finds the shortest.
func (e *Engine) Softlock(m *budget.Meter, from level.Cell, _ engine.Effort) string {
	x, done := e.search(m, e.parts.Game(), true, e.begin(from))
	defer done()
	x.Find(never)
	_, moves := x.Softlock()
	return moves
}

// ShortestSoftlock is as [engine.Engine.ShortestSoftlock].
func (e *Engine) ShortestSoftlock(m *budget.Meter, from level.Cell, known string) string {
	if moves := e.Softlock(m, from, engine.Thorough); moves != "" {
		return moves
	}
	return known
}
