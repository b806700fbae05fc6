// Summaries of the rooms between resets. Play always enters such a room with its crates as drawn, so one search
// serves every visit that agrees on what the room's own tiles can see, whatever has happened elsewhere.

package pushes

import (
	"fmt"
	"maps"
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

// summary is the graph of a room's regions. Its ends are the wins and the states on a reset.
type summary struct {
	*search
	reaches []uint64 // by node, a bit for each end that it leads to
	kinds   []uint64 // the different values among those
}

// visit is the part of a summary that begins on one reset.
type visit struct {
	*summary
	from   play.State
	ends   uint64
	routes map[uint64]string // the fewest moves to each end, once they are needed
}

type visitKey struct {
	room  *room
	door  level.Cell
	world string // as far as the room sees it
}

func (q *question) visitKey(r *room, state play.State) visitKey {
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
	return visitKey{r, state.Cell, fmt.Sprint(seen)}
}

// summarise adds a visit for a state on a reset, and for each other such state that the room leads to. It adds none
// if the room has too many states or ends.
func (q *question) summarise(r *room, state play.State) {
	const mostSteps, nodeBytes = 1 << 26, 64
	takeBack := q.meter.Lend()
	g, endBits := q.newGraph(search{within: r}, state), map[int32]uint64{}
	for end, id := q.meter.Steps()+mostSteps, g.next(); id != 0; id = g.next() {
		if q.meter.Steps() > end || len(endBits) == 64 {
			takeBack()
			return
		}
		p, player := g.at(id)
		won := q.won(p, player)
		if won || q.isDoor(player) {
			endBits[id] = 1 << len(endBits)
		}
		if !won {
			g.expand(id)
		}
	}
	s := &summary{search: g.search, reaches: g.reaches(endBits)}
	if takeBack(); !q.meter.Reserve(nodeBytes * int64(len(g.nodes))) {
		return
	}
	s.linked, s.kinds = nil, slices.Compact(slices.Sorted(slices.Values(s.reaches[1:])))
	ends := map[int32]uint64{}
	for to, at := range g.lastTo {
		for ; at != 0; at = g.links[at].previous {
			if from := g.links[at].from; q.rules[g.nodes[from].player].Resets {
				ends[from] |= s.reaches[to]
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(endBits)) {
		if p, player := g.at(id); q.isDoor(player) && !q.won(p, player) {
			from := q.unpack(p, player)
			q.visited[q.visitKey(r, from)] = &visit{summary: s, from: from, ends: ends[id] | endBits[id]}
		}
	}
}

// scan goes through the states of a visit that are wanted, nearest first, until found says that it has what it needs.
func (v *visit) scan(wanted func(ends uint64) bool, found func(ends uint64, isEnd bool, moves func() string) bool) {
	defer v.meter.Lend()()
	s := v.newSearch(search{order: byMoves, counts: true, keepsLost: true, within: v.within, skips: func(p position, n node) bool {
		return n.parent != 0 && !wanted(v.reaches[v.nodeAt(p, n.player)])
	}}).begin(v.from)
	for id := s.next(); id != 0; id = s.next() {
		p, player := s.at(id)
		isEnd := s.isDoor(player) || s.won(p, player)
		if id == 1 || !isEnd {
			s.expand(id)
		}
		if found(v.reaches[v.nodeAt(p, uint16(player))], isEnd, func() string { return string(s.movesTo(id)) }) {
			return
		}
	}
}

// trap returns the fewest moves to a state in the room that leads to none of some ends, or "".
func (v *visit) trap(winning uint64) (route string) {
	if slices.ContainsFunc(v.kinds, func(ends uint64) bool { return ends&winning == 0 && ends&^v.ends == 0 }) {
		v.scan(func(uint64) bool { return true }, func(ends uint64, _ bool, moves func() string) bool {
			if ends&winning == 0 {
				route = moves()
			}
			return ends&winning == 0
		})
	}
	return route
}

// call is a visit from a node.
type call struct {
	*visit
	node int32
	to   map[uint64]int32 // the node at each end
}

// enter adds the ends of a visit from a node, and reports whether there is a summary.
func (s *search) enter(r *room, id int32) bool {
	state := s.unpack(s.at(id))
	key := s.visitKey(r, state)
	if _, known := s.visited[key]; !known {
		s.visited[key] = nil
		s.summarise(r, state)
	}
	v := s.visited[key]
	if v == nil {
		return false
	}
	if left := v.ends; v.routes == nil {
		v.routes = map[uint64]string{}
		v.scan(func(ends uint64) bool { return ends&left != 0 }, func(end uint64, isEnd bool, moves func() string) bool {
			if isEnd && end&left != 0 {
				v.routes[end], left = moves(), left&^end
			}
			return left == 0
		})
	}
	c := call{v, id, map[uint64]int32{}}
	for _, end := range slices.Sorted(maps.Keys(v.routes)) {
		moves, after := v.routes[end], state
		for _, move := range []level.Direction(moves) {
			after, _ = s.game.Move(after, move, nil)
		}
		s.meter.Work(8 * len(moves))
		n := node{parent: id, moves: s.nodes[id].moves + int32(len(moves)), player: uint16(s.Index(after.Cell)), move: byVisit}
		to := s.add(s.pack(after, s.scratch), n, grid.None)
		if c.to[end] = to; s.nodes[to].parent == id && s.nodes[to].moves == n.moves {
			s.visitTo[to] = moves
		}
	}
	s.calls = append(s.calls, c)
	return true
}
