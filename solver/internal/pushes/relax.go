// A relaxation of play, which proves what cannot happen without a search of the crates' positions. The player
// walks through every crate that is not frozen, and a plate or hole counts as covered once a crate could get there alone.

package pushes

import (
	"maps"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// trace is where play goes, by cell.
type trace struct {
	stood, entered, crate []bool
}

func (b *board) newTrace() trace {
	return trace{make([]bool, b.Size()), make([]bool, b.Size()), make([]bool, b.Size())}
}

// relaxation holds all that real play from a state can do, and perhaps more.
type relaxation struct {
	*question
	trace
	onExit  bool // with the treasure
	covered int  // how many of the needed targets at once
	resets  bool
	// splitsMoves is set if a slide that goes round and round has been taken as several moves.
	splitsMoves bool

	fixed   []bool // by cell, the frozen crates
	pressed map[rule.Item]int
	visited map[uint64]layer // by world
	stack   []place

	// If arcs is not nil, a walk keeps its moves and its wins.
	arcs []arc
	wins []int32
	move arc // the one being made
}

// layer is the places of one world.
type layer struct {
	first   int32 // the number of the place at cell 0
	reached []bool
}

type place struct {
	world uint64
	at    grid.Index
}

// mostWorlds ends a relaxation that would cost more than it can save.
const mostWorlds = 2000

// relax returns nil if it gives up.
func (q *question) relax(state play.State) *relaxation {
	p := q.pack(state, q.newPosition())
	r := &relaxation{question: q, trace: q.newTrace(), fixed: make([]bool, q.Size()), pressed: map[rule.Item]int{}}
	var crates []grid.Index
	for slot := range p.slots() {
		at := q.cellOf[slot]
		crates, r.fixed[at] = append(crates, at), q.variant.FixedCrates || q.isFrozen(p, at, false, new(bool))
	}
	for {
		before, crate, resets := maps.Clone(r.pressed), slices.Clone(r.crate), r.resets
		if !r.walk(place{p[0], q.Index(state.Cell)}) {
			return nil
		}
		if r.push(crates); r.resets && !q.variant.FixedCrates {
			clear(r.fixed)
			r.push(q.drawn)
		}
		if maps.Equal(before, r.pressed) && slices.Equal(crate, r.crate) && resets == r.resets {
			return r
		}
	}
}

// isLost reports whether the relaxation proves that a state cannot win.
func (q *question) isLost(state play.State) bool {
	r := q.relax(state)
	return r != nil && (!r.onExit || r.covered < len(q.needed))
}

// walk takes the player everywhere, and reports whether that was done.
func (r *relaxation) walk(from place) bool {
	r.visited, r.entered[from.at] = map[uint64]layer{}, true
	targets := r.level.Where(func(t *rule.Rule) bool { return t.Target })
	r.move = arc{}
	for r.visit(from); len(r.stack) > 0; {
		if len(r.visited) > mostWorlds || !r.meter.Work(4) {
			return false
		}
		here := r.stack[len(r.stack)-1]
		r.stack = r.stack[:len(r.stack)-1]
		from := r.visited[here.world].first + int32(here.at)
		if r.rules[here.at].Wins || !r.hasExit && (!r.onExit || r.arcs != nil) {
			state := r.game.WithCrates(r.worlds[here.world].state, targets)
			if state.Cell = r.Cell(here.at); r.game.Won(state) {
				if r.arcs != nil {
					r.wins = append(r.wins, from)
				}
				if r.onExit = true; len(r.needed) == 0 {
					continue
				}
			}
		}
		r.stood[here.at] = true
		for d, offset := range r.offsets {
			r.move = arc{from: from}
			if to := here.at + offset; r.worlds[here.world].bare[here.at] && r.worlds[here.world].bare[to] && !r.fixed[to] {
				r.entered[to] = true
				r.visit(place{here.world, to})
			} else {
				r.step(here, level.Directions()[d])
			}
		}
		r.move = arc{from: from}
		r.arrive(here, r.stairs[here.at])
	}
	return true
}

func (r *relaxation) visit(p place) {
	l := r.visited[p.world]
	if l.reached == nil {
		l = layer{int32(len(r.visited) * r.Size()), make([]bool, r.Size())}
		r.visited[p.world] = l
	}
	if !l.reached[p.at] {
		l.reached[p.at], r.stack = true, append(r.stack, p)
	}
	if r.move.to = l.first + int32(p.at); r.arcs != nil {
		r.arcs = append(budget.Grow(r.meter, r.arcs, 1), r.move)
	}
}

// step makes a move. A slide may end wherever a crate, a hole or a need might be in its way.
func (r *relaxation) step(p place, move level.Direction) {
	for slid := 0; ; slid++ {
		to := r.Index(r.Cell(p.at).Step(move))
		next := r.ruleAt(p.world, to)
		isOpen := (r.ruleAt(p.world, p.at).NoLeave|next.NoEnter)&move.Way() == 0 && r.mayEnter(p.world, to, r.rules[p.at].Presses)
		if slid > 0 && (!isOpen || r.crate[to] || len(r.rules[to].Needs) > 0 || next.Hole || slid > r.Size()) {
			r.visit(p)
		}
		if r.splitsMoves = r.splitsMoves || slid > r.Size(); !isOpen || slid > r.Size() {
			return
		}
		p = r.enter(p, to)
		if move = play.Forced(r.rules[to], move); move == 0 || r.portals[to] != grid.None {
			r.visit(p)
			r.arrive(p, r.portals[to])
			return
		}
	}
}

// arrive goes by stairs or a portal.
func (r *relaxation) arrive(from place, to grid.Index) {
	if to != grid.None && r.mayEnter(from.world, to, r.rules[from.at].Presses) {
		r.visit(r.enter(from, to))
	}
}

func (r *relaxation) mayEnter(world uint64, at grid.Index, underfoot rule.Item) bool {
	return !r.fixed[at] && (r.crate[at] || !r.ruleAt(world, at).Hole) && r.mayPass(world, at, underfoot)
}

// mayPass judges the needs of a cell, for a player who presses an item.
func (r *relaxation) mayPass(world uint64, at grid.Index, underfoot rule.Item) bool {
	if c := r.Cell(at); len(r.rules[at].Needs) == 0 || r.variant.Shut.Has(c) || r.variant.Waived.Has(c) {
		return !r.rules[at].Wall && (len(r.rules[at].Needs) == 0 || !r.variant.Shut.Has(c))
	}
	return !slices.ContainsFunc(r.ruleAt(world, at).Needs, func(need rule.Clause) bool {
		held := r.game.Held(r.worlds[world].state, need.Item)
		if need.Count > 0 {
			if held += r.pressed[need.Item]; underfoot == need.Item {
				held++
			}
		}
		return !need.IsMet(held)
	})
}

func (r *relaxation) enter(from place, at grid.Index) place {
	world := from.world
	for _, need := range r.ruleAt(world, at).Needs {
		if crates := need.Count - r.game.Held(r.worlds[world].state, need.Item); crates > 0 && !r.variant.Waived.Has(r.Cell(at)) {
			if r.move.load = (load{need.Item, crates}); r.rules[from.at].Presses == need.Item {
				r.move.load.crates--
			}
		}
	}
	r.entered[at], r.resets = true, r.resets || r.rules[at].Resets
	if play.StopsCrates(r.rules[at]) {
		r.meter.Work(32)
		world = r.worldNumber(r.game.Enter(r.worlds[world].state, r.Cell(at)))
	}
	return place{world, at}
}

// push takes each of some crates everywhere by itself, and counts the goals that they might cover at once.
func (r *relaxation) push(crates []grid.Index) {
	mayMove := func(at grid.Index, d int) bool {
		to, behind := at+r.offsets[d], at-r.offsets[d]
		if !r.mayMove(at, d) || r.fixed[at] || r.fixed[to] || !r.stood[behind] && !r.rules[at].Forces() {
			return false
		}
		underfoot := r.rules[behind].Presses
		for world := range r.visited {
			if r.mayPass(world, to, underfoot) || r.rules[at].Forces() {
				return true
			}
		}
		return false
	}
	if len(r.goals) == 0 {
		r.note(r.spread(mayMove, crates...))
		return
	}
	const target rule.Item = ""
	suppliers, goals := map[rule.Item]int{}, map[rule.Item]int{}
	served := make([]bool, len(r.goals))
	for _, at := range crates {
		if !r.meter.Work(r.Size()) {
			return
		}
		pushes, serves := r.spread(mayMove, at), map[rule.Item]bool{}
		r.note(pushes)
		for i, g := range r.goals {
			tile := r.rules[g.at]
			for item, counts := range map[rule.Item]bool{tile.Presses: true, target: tile.Target && !r.variant.Waived.Has(r.Cell(g.at))} {
				if counts && pushes[g.at] < far {
					if serves[item] = true; !served[i] {
						goals[item]++
					}
				}
			}
			served[i] = served[i] || pushes[g.at] < far
		}
		for item := range serves {
			suppliers[item]++
		}
	}
	for item, n := range suppliers {
		r.pressed[item] = max(r.pressed[item], min(n, goals[item]))
	}
	r.covered = r.pressed[target]
}

func (r *relaxation) note(pushes []int32) {
	for at, n := range pushes {
		r.crate[at] = r.crate[at] || n < far
	}
}
