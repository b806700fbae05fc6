// Summaries of the rooms between resets. Play always enters such a room with its crates as drawn, so one search
// serves every visit that agrees on what the room's own tiles can see, whatever has happened elsewhere.

package pushes

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// room is a part of a level that has crates, and can be left only by resets.
type room struct {
	tiles []grid.Index // those that are not bare
}

// visit is all that can come of going into a room from a reset.
type visit struct {
	ends  []string // the fewest moves to each win, and to each state on a reset
	traps []trap
}

// trap is the nearest state from which only some of the ends are left.
type trap struct {
	ends  uint64
	moves string
}

// isDoor reports whether a cell does nothing but reset.
func (b *board) isDoor(at grid.Index) bool {
	return b.rules[at].Resets && b.rules[at].Only(rule.Resets) && b.portals[at] == grid.None && b.stairs[at] == grid.None && !slices.Contains(b.drawn, at)
}

// findRooms leaves out a room with many tiles that change the world, of which each state would need its own summary.
func (b *board) findRooms() {
	const mostChanges = 4
	b.roomOf = make([]*room, b.Size())
	if !b.hasReset {
		return
	}
	isOpen := func(at grid.Index, d int) bool { return !b.rules[at+b.offsets[d]].Wall && !b.isDoor(at+b.offsets[d]) }
	seen, isJump := make([]bool, b.Size()), b.Set(slices.Concat(b.level.Marks(level.Portal), b.level.Marks(level.Stairs)))
	for _, crate := range b.drawn {
		if seen[crate] || b.rules[crate].Wall {
			continue
		}
		r, changes := new(room), 0
		var cells []grid.Index
		for i, steps := range b.spread(isOpen, crate) {
			if at := grid.Index(i); steps < far {
				if cells, seen[at] = append(cells, at), true; !b.isBare(at, b.rules[at]) {
					r.tiles = append(r.tiles, at)
				}
				if isJump[at] {
					changes += mostChanges + 1
				} else if play.StopsCrates(b.rules[at]) {
					changes++
				}
			}
		}
		for _, at := range cells {
			if changes <= mostChanges {
				b.roomOf[at] = r
			}
		}
	}
}

type visitKey struct {
	room   *room
	door   grid.Index
	counts bool   // the traps have the fewest moves too
	world  string // as far as the room sees it
}

// visit returns nil if the room has too many states or ends.
func (q *question) visit(r *room, state play.State, counts bool) *visit {
	var seen []int
	for _, at := range r.tiles {
		tile := q.game.RuleAt(state, q.Cell(at))
		seen = append(seen, len(tile.Clauses))
		for _, c := range tile.Clauses {
			if c.Item != "" && c.Verb != rule.Gives {
				seen = append(seen, q.game.Held(state, c.Item))
			}
		}
	}
	if !q.hasExit || slices.ContainsFunc(r.tiles, func(at grid.Index) bool { return q.rules[at].Wins }) {
		taken, _ := q.game.Treasures(state)
		seen = append(seen, taken)
	}
	key := visitKey{r, q.Index(state.Cell), counts, fmt.Sprint(seen)}
	if known, ok := q.visited.Load(key); ok {
		return known.(*visit)
	}
	v := q.summarise(r, state, counts)
	if q.meter.Err() == nil {
		q.visited.Store(key, v)
	}
	return v
}

// summarise finds the ends in the graph of regions, and then the fewest moves to them among the states that lead to one.
func (q *question) summarise(r *room, state play.State, counts bool) *visit {
	const mostSteps = 1 << 25
	defer q.meter.Lend()()
	g, endBits := q.newGraph(search{counts: counts, within: r}, state), map[int32]uint64{}
	for end, id := q.meter.Steps()+mostSteps, g.next(); id != 0; id = g.next() {
		if q.meter.Steps() > end || len(endBits) == 64 {
			return nil
		}
		if g.expandInRoom(id) {
			endBits[id] = 1 << len(endBits)
		}
	}
	v, reaches, nearest := &visit{ends: make([]string, len(endBits))}, g.reaches(endBits), map[uint64]int32{}
	if q.meter.Err() != nil {
		return nil
	}
	for id := int32(2); int(id) < len(reaches); id++ {
		if known := nearest[reaches[id]]; known == 0 || g.nodes[id].moves < g.nodes[known].moves {
			nearest[reaches[id]] = id
		}
	}
	for _, ends := range slices.Sorted(maps.Keys(nearest)) {
		v.traps = append(v.traps, trap{ends, string(g.movesTo(nearest[ends]))})
	}

	left := uint64(1)<<len(endBits) - 1
	s := q.newSearch(search{order: byMoves, counts: true, keepsLost: true, within: r, skips: func(p position, n node) bool {
		return reaches[g.nodeAt(p, n.player)]&left == 0
	}}).begin(state)
	for id := s.next(); id != 0 && left != 0; id = s.next() {
		p, player := s.at(id)
		if bit := reaches[g.nodeAt(p, uint16(player))] & left; s.expandInRoom(id) && bit != 0 {
			left, v.ends[bits.TrailingZeros64(bit)] = left&^bit, string(s.movesTo(id))
		}
	}
	return v
}

// expandInRoom reports whether a node is an end of the visit. The first is one: the player may come back to it.
func (s *search) expandInRoom(id int32) (isEnd bool) {
	p, player := s.at(id)
	if isEnd = s.isDoor(player) || s.won(p, player); id == 1 || !isEnd {
		s.expand(id)
	}
	return isEnd
}

// call is a visit from a node, with the node at each of its ends.
type call struct {
	*visit
	from  int32
	nodes []int32
}

// enter adds the ends of a visit, and reports whether there is a summary.
func (s *search) enter(r *room, id int32) bool {
	state := s.unpack(s.at(id))
	c := call{visit: s.visit(r, state, s.counts && s.keepsLost), from: id}
	if c.visit == nil {
		return false
	}
	for _, moves := range c.ends {
		after := state
		for _, move := range []level.Direction(moves) {
			after, _ = s.game.Move(after, move, nil)
		}
		s.meter.Work(8 * len(moves))
		n := node{parent: id, moves: s.nodes[id].moves + int32(len(moves)), player: uint16(s.Index(after.Cell)), move: byVisit}
		end := s.add(s.pack(after, s.scratch), n, grid.None)
		if c.nodes = append(c.nodes, end); s.nodes[end].parent == id && s.nodes[end].moves == n.moves {
			s.visitTo[end] = moves
		}
	}
	s.calls = append(s.calls, c)
	return true
}
