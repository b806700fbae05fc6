package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

// explorer searches only until it has met all that the relaxation allows, so most levels need few of their states.
type explorer struct {
	*Engine
	meter   *budget.Meter
	variant play.Variant // of the last Explore
	from    play.State
}

// Explorer is as [engine.Surveyor.Explorer].
func (e *Engine) Explorer(m *budget.Meter) engine.Explorer { return &explorer{Engine: e, meter: m} }

func (e *explorer) Wins(area int32, allowed engine.Set) bool {
	return e.firstRoute(e.meter, e.areas[area].cell, allowed).Found
}

func (e *explorer) Explore(area int32, allowed engine.Set, free bool) engine.Reach {
	e.variant, e.from = e.parts.Variant(allowed, free), e.begin(e.areas[area].cell)
	reach := e.reachOf(e.explore(func(t, most trace) bool { return e.reachOf(t) == e.reachOf(most) }))
	if free {
		reach.Wins = e.ask(e.meter, e.variant).find(e.from, endless).Found
	} else {
		reach.Wins = e.Wins(area, allowed)
	}
	return reach
}

func (e *explorer) Entered() play.Cells {
	entered := e.explore(func(t, most trace) bool { return slices.Equal(t.entered, most.entered) }).entered
	return func(c level.Cell) bool { return entered[e.Index(c)] && !e.level.RuleAt(c).Wins }
}

// ReachAfter is as [engine.Engine.ReachAfter].
func (e *Engine) ReachAfter(m *budget.Meter, s play.State) play.Cells {
	return (&explorer{Engine: e, meter: m, from: s}).Entered()
}

func (e *explorer) explore(isEnough func(t, most trace) bool) trace {
	q, t := e.ask(e.meter, e.variant), e.newTrace()
	most := q.relax(e.from)
	watch := func(m play.Motion) {
		for _, c := range m.Player {
			t.entered[e.Index(c)] = true
		}
		for _, c := range m.Crate {
			t.crate[e.Index(c)] = true
		}
	}
	nextTest, isDone := e.meter.Steps(), false
	q.widen(1<<14, 1, func(width uint64) func() bool {
		s := q.newSearch(search{order: q.promise(), keepsLost: true, skips: q.isOld(width, false), watch: watch}).begin(e.from)
		return func() bool {
			id := s.next()
			if id == 0 {
				return false
			}
			p, player := s.at(id)
			for slot := range p.slots() {
				t.crate[e.cellOf[slot]] = true
			}
			if t.entered[player] = true; !q.won(p, player) {
				for _, at := range q.region.cells {
					t.stood[at], t.entered[at] = true, true
				}
				s.expand(id)
			}
			if most != nil && e.meter.Steps() >= nextTest {
				nextTest, isDone = e.meter.Steps()+32*int64(e.Size()), isEnough(t, most.trace)
			}
			return true
		}
	}, func() bool { return isDone })
	return t
}

// reachOf says what a trace has met. It leaves out whether play wins.
func (e *Engine) reachOf(t trace) engine.Reach {
	reach, isDrawn := engine.Reach{Treasure: true, AllCopies: e.parts.Keys}, e.Set(e.level.Marks(level.Crate))
	for c := range e.Bounds().Cells() {
		at := e.Index(c)
		r, barrier := e.rules[at], e.parts.BarrierAt(c)
		isFaced := e.stairs[at] != grid.None && t.stood[e.stairs[at]]
		for d, from := range e.Neighbours(at) {
			isFaced = isFaced || t.stood[from] && (e.rules[from].NoLeave|r.NoEnter)&level.Directions()[d^1].Way() == 0
		}
		if barrier != engine.None && isFaced {
			reach.Faced = reach.Faced.With(barrier)
		}
		if barrier != engine.None && (t.entered[at] || t.crate[at] && !isDrawn[at]) {
			reach.Opened = reach.Opened.With(barrier)
		}
		if isDrawn[at] && isFaced {
			reach.Faced = reach.Faced.With(e.parts.Crates)
		}
		if t.crate[at] && !isDrawn[at] {
			reach.Opened = reach.Opened.With(e.parts.Crates)
		}
		if key := e.parts.KeyOf(e.level.At(c)); key != engine.None && (t.entered[at] || t.crate[at] && r.Presses != "") {
			reach.Keys = reach.Keys.With(key)
		} else if key != engine.None {
			reach.AllCopies = reach.AllCopies.Without(key)
		}
		reach.Treasure = reach.Treasure && (t.entered[at] || !r.MustTake)
	}
	reach.Faced |= reach.Opened
	return reach
}
