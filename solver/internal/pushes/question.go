package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// question is one variant of the rules, with what all of its searches share.
type question struct {
	*board
	meter   *budget.Meter
	game    *play.Game
	variant play.Variant
	needed  []goal // the targets that are not waived
	// exact is set if a crate that misses the targets loses the game, and sokoban if there is nothing else to it.
	exact, sokoban bool

	worlds  []world
	worldOf map[play.State]uint64
	visited map[visitKey]*visit // nil for a room that has no summary
	played  map[stepKey]stepResult
	region  region
	frozen  []bool // by cell; false between uses
	matcher matcher

	walls      position // scratch
	wallSets   table    // of crates that are frozen on targets
	roundWalls [][]goal // by wall set
}

// world is a state of play without the crates and the player: what is held, and what is used up.
type world struct {
	state  play.State
	bare   []bool  // by cell
	steps  []int32 // of a region that is empty
	unused int32   // cells that work once
}

func (e *Engine) ask(m *budget.Meter, v play.Variant) *question {
	q := &question{board: e.board, meter: m, game: e.parts.Game().Vary(v), variant: v, worldOf: map[play.State]uint64{}}
	q.frozen = make([]bool, q.Size())
	q.played, q.visited = map[stepKey]stepResult{}, map[visitKey]*visit{}
	q.walls = q.newPosition()
	q.wallSets = newTable(m, len(q.walls))
	q.needed = slices.DeleteFunc(slices.Clone(q.goals[:q.targets]), func(g goal) bool { return v.Waived.Has(q.Cell(g.at)) })
	q.exact = len(q.needed) == len(q.drawn) && !q.hasReset
	q.sokoban = q.exact && !q.hasJumps && !v.FixedCrates && len(q.needed) == q.targets &&
		!q.level.Has(func(r *rule.Rule) bool { return !r.Wall && !r.Only(rule.Starts, rule.Target) }) &&
		!slices.ContainsFunc(q.drawn, func(at grid.Index) bool { return q.rules[at].Wall }) &&
		!slices.ContainsFunc(q.needed, func(g goal) bool { return q.slots[g.at] < 0 })
	return q
}

// worldNumber numbers the world of a state.
func (q *question) worldNumber(s play.State) uint64 {
	s = q.game.WithCrates(s, nil)
	s.Cell = q.Cell(grid.None)
	n, known := q.worldOf[s]
	if !known {
		const entryBytes = 200
		q.meter.Reserve(int64(entryBytes + 5*q.Size()))
		q.meter.Work(q.Size())
		w := world{state: s, bare: make([]bool, q.Size()), steps: slices.Repeat([]int32{obstacle}, q.Size())}
		for i, r := range q.rules {
			at := grid.Index(i)
			if r.Once || r.Hole {
				r = q.game.RuleAt(s, q.Cell(at))
			}
			if w.bare[at] = q.isBare(at, r); r.Once {
				w.unused++
			}
			if w.bare[at] {
				w.steps[at] = unreached
			} else if r.Wall {
				w.steps[at] = wall
			}
		}
		n = uint64(len(q.worlds))
		q.worldOf[s], q.worlds = n, append(q.worlds, w)
	}
	return n
}

// pack writes a state into p.
func (q *question) pack(s play.State, p position) position {
	clear(p)
	p[0] = q.worldNumber(s)
	for _, c := range q.game.Crates(s) {
		p.flip(q.slots[q.Index(c)])
	}
	return p
}

// unpack is the reverse of pack.
func (q *question) unpack(p position, player grid.Index) play.State {
	cells := make([]grid.Index, 0, len(q.drawn))
	for slot := range p.slots() {
		cells = append(cells, q.cellOf[slot])
	}
	s := q.game.WithCrates(q.worlds[p[0]].state, q.Cells(cells))
	s.Cell = q.Cell(player)
	return s
}

// stepKey is all that decides a move that meets no crate, and ends on the next cell.
type stepKey struct {
	world, plates uint64
	edge
}

type stepResult struct {
	world  uint64
	to     grid.Index
	resets bool
}

// play has package play make a move. It writes the position that follows, and returns the player's cell, or
// [grid.None] if the move cannot be made.
func (q *question) play(p position, e edge, after position, watch func(play.Motion)) grid.Index {
	key, to := stepKey{world: p[0], edge: e}, q.stairs[e.from]
	if e.move != takeStairs {
		to = e.from + q.offsets[e.move]
	}
	isStep := !p.has(q.slots[to]) && !q.rules[to].Forces() && q.portals[to] == grid.None && len(q.goals) <= 64
	if isStep && len(q.rules[to].Needs) > 0 {
		for i, g := range q.goals {
			if p.has(q.slots[g.at]) {
				key.plates |= 1 << i
			}
		}
	}
	if known, ok := q.played[key]; ok && isStep {
		if copy(after, p); known.resets {
			copy(after, q.asDrawn)
		}
		after[0] = known.world
		return known.to
	}
	const moveSteps, entryBytes = 48, 64
	q.meter.Work(moveSteps + len(q.drawn))
	var motion play.Motion
	state, obstacle := q.game.Move(q.unpack(p, e.from), level.Moves()[e.move], &motion)
	result := stepResult{resets: q.ruleAt(p[0], to).Resets}
	if obstacle == play.None {
		result.world, result.to = q.pack(state, after)[0], q.Index(state.Cell)
		if watch != nil {
			watch(motion)
		}
	}
	if isStep && q.meter.Reserve(entryBytes) {
		q.played[key] = result
	}
	return result.to
}

func (q *question) ruleAt(world uint64, at grid.Index) *rule.Rule {
	return q.game.RuleAt(q.worlds[world].state, q.Cell(at))
}

func (q *question) won(p position, player grid.Index) bool {
	return (q.rules[player].Wins || !q.hasExit) &&
		!slices.ContainsFunc(q.needed, func(g goal) bool { return !p.has(q.slots[g.at]) }) && q.game.Won(q.unpack(p, player))
}

// What a region's steps hold for a cell outside it.
const (
	unreached = -1 - iota // and bare
	wall
	obstacle // a crate, or a tile that is not bare
	inCorral // and below
)

// region is where the player can walk without changing anything. From a cell that is not bare, that is nowhere else.
type region struct {
	cells []grid.Index // nearest first
	steps []int32      // by cell
	edges []edge

	world           uint64
	crates, members []grid.Index // the other cells that are marked in steps, and those of corrals
}

// edge is a move that leaves a region, or may: it meets a crate or a tile that is not bare.
type edge struct {
	from grid.Index
	move uint8 // in level.Moves
}

// The moves after the four directions.
const (
	takeStairs = 4 + iota
	byVisit
)

// flood finds the region of the player. It lasts until the next call.
func (q *question) flood(p position, player grid.Index) *region {
	r, w := &q.region, &q.worlds[p[0]]
	if 8*len(r.cells) > len(w.steps) || r.world != p[0] || r.cells == nil {
		r.steps = append(r.steps[:0], w.steps...)
	} else {
		for _, at := range r.cells {
			r.steps[at] = w.steps[at]
		}
		for _, at := range r.crates {
			r.steps[at] = w.steps[at]
		}
	}
	cells, steps, edges := append(r.cells[:0], player), r.steps, r.edges[:0]
	r.world, r.crates, steps[player] = p[0], r.crates[:0], 0
	for slot := range p.slots() {
		if at := q.cellOf[slot]; steps[at] == unreached {
			steps[at], r.crates = obstacle, append(r.crates, at)
		}
	}
	walks := w.bare[player]
	for i := 0; i < len(cells); i++ {
		at := cells[i]
		for d, offset := range &q.offsets {
			switch to := at + offset; steps[to] {
			case unreached:
				if walks {
					steps[to], cells = steps[at]+1, append(cells, to)
					continue
				}
				fallthrough
			case obstacle:
				edges = append(edges, edge{at, uint8(d)})
			}
		}
	}
	for _, at := range q.stairEnds {
		if steps[at] >= 0 {
			edges = append(edges, edge{at, takeStairs})
		}
	}
	r.cells, r.edges = cells, edges
	q.meter.Work(len(cells) + len(r.crates))
	return r
}

// walk returns the fewest moves between two cells of a region.
func (q *question) walk(p position, from, to grid.Index) (moves []byte) {
	for steps := q.flood(p, to).steps; from != to; {
		d := slices.IndexFunc(q.offsets[:], func(offset grid.Index) bool { return steps[from+offset] == steps[from]-1 })
		from, moves = from+q.offsets[d], append(moves, letter(uint8(d)))
	}
	return moves
}
