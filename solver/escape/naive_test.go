package escape_test

import (
	"slices"

	"mazewright/level"
	"mazewright/level/play"
)

// The slow and plain methods that the solver is held against.

// choices returns the cells that an adventurer on c can be on a second later.
func choices(l *level.Level, c level.Cell) []level.Cell {
	cells := []level.Cell{c}
	for _, move := range level.Moves() {
		if to, obstacle := play.Destination(l, c, move); obstacle == play.None && isOpen(l, to) {
			cells = append(cells, to)
		}
	}
	if to, ok := l.PortalEnd(c); ok && isOpen(l, to) {
		cells = append(cells, to)
	}
	return cells
}

func isOpen(l *level.Level, c level.Cell) bool {
	return !l.BlocksEscape(l.At(c)) && !slices.Contains(l.Marks(level.Crate), c)
}

func isOpenExit(l *level.Level, c level.Cell) bool {
	return l.Info().OpenExits && l.RuleAt(c).Wins
}

// exhaustiveTime tries everything that a crowd can do on at most 16 cells, and returns -1 if it cannot escape.
func exhaustiveTime(l *level.Level) int {
	type state struct{ crowd, ropes uint16 }
	bit := func(c level.Cell) uint16 { return 1 << (c.Row*l.Cols() + c.Col) }
	seen := map[state]bool{}
	var next []state
	// place puts each adventurer on one of its cells, where it may leave.
	var place func(options [][]level.Cell, taken uint16, s state)
	place = func(options [][]level.Cell, taken uint16, s state) {
		if len(options) == 0 {
			if !seen[s] {
				seen[s], next = true, append(next, s)
			}
			return
		}
		for _, c := range options[0] {
			if b := bit(c); taken&b == 0 {
				place(options[1:], taken|b, state{s.crowd | b, s.ropes})
				if isOpenExit(l, c) {
					place(options[1:], taken|b, s)
				} else if s.ropes&b != 0 {
					place(options[1:], taken|b, state{s.crowd, s.ropes &^ b})
				}
			}
		}
	}

	var first state
	var starts [][]level.Cell
	for _, c := range l.Marks(level.Rope) {
		first.ropes |= bit(c)
	}
	for _, c := range l.Marks(level.Adventurer) {
		starts = append(starts, []level.Cell{c})
	}
	place(starts, 0, first)
	for second := 0; len(next) > 0; second++ {
		states := next
		next = nil
		for _, s := range states {
			if s.crowd == 0 {
				return second
			}
			var options [][]level.Cell
			for c := range l.Bounds().Cells() {
				if s.crowd&bit(c) != 0 {
					options = append(options, choices(l, c))
				}
			}
			place(options, 0, state{ropes: s.ropes})
		}
	}
	return -1
}

func distancesFrom(l *level.Level, start level.Cell) map[level.Cell]int {
	distances := map[level.Cell]int{start: 0}
	for queue := []level.Cell{start}; len(queue) > 0; queue = queue[1:] {
		for _, c := range choices(l, queue[0]) {
			if _, ok := distances[c]; !ok {
				distances[c], queue = distances[queue[0]]+1, append(queue, c)
			}
		}
	}
	return distances
}

// network is an explicit flow network. Node 0 is the source and node 1 the sink.
type network struct {
	out      [][]int // by node: its edges; edge e^1 is the reverse of edge e
	to, room []int
}

const source, sink, unlimited = 0, 1, 1 << 20

func (n *network) link(from, to, room int) {
	for len(n.out) <= max(from, to) {
		n.out = append(n.out, nil)
	}
	n.out[from], n.out[to] = append(n.out[from], len(n.to)), append(n.out[to], len(n.to)+1)
	n.to, n.room = append(n.to, to, from), append(n.room, room, 0)
}

func (n *network) maxFlow() int {
	seen := make([]bool, len(n.out))
	var push func(v int) bool
	push = func(v int) bool {
		seen[v] = true
		return v == sink || slices.ContainsFunc(n.out[v], func(e int) bool {
			if n.room[e] == 0 || seen[n.to[e]] || !push(n.to[e]) {
				return false
			}
			n.room[e]--
			n.room[e^1]++
			return true
		})
	}
	flow := 0
	for ; push(source); flow++ {
		clear(seen)
	}
	return flow
}

// mostPaired returns how many adventurers can be given a rope or an exit within some steps.
func mostPaired(l *level.Level, steps int) int {
	var n network
	starts, ropes := l.Marks(level.Adventurer), l.Marks(level.Rope)
	for r := range ropes {
		n.link(2+r, sink, 1)
	}
	for a, start := range starts {
		n.link(source, 2+len(ropes)+a, 1)
		distances := distancesFrom(l, start)
		for c, d := range distances {
			if isOpenExit(l, c) && d <= steps {
				n.link(2+len(ropes)+a, sink, 1)
			}
		}
		for r, rope := range ropes {
			if d, ok := distances[rope]; ok && d <= steps {
				n.link(2+len(ropes)+a, 2+r, 1)
			}
		}
	}
	return n.maxFlow()
}

// mostOut returns how many adventurers can leave within some seconds, if only narrow cells hold one at a time.
func mostOut(l *level.Level, seconds int, narrow func(level.Cell) bool) int {
	var n network
	ropes := l.Marks(level.Rope)
	node := func(c level.Cell, second int) int { return 2 + len(ropes) + 2*((second*l.Rows()+c.Row)*l.Cols()+c.Col) }
	for _, c := range l.Marks(level.Adventurer) {
		n.link(source, node(c, 0), 1)
	}
	for r := range ropes {
		n.link(2+r, sink, 1)
	}
	for second := range seconds + 1 {
		for r, c := range ropes {
			n.link(node(c, second)+1, 2+r, 1)
		}
		for c := range l.Bounds().Cells() {
			room := unlimited
			if narrow(c) {
				room = 1
			}
			n.link(node(c, second), node(c, second)+1, room)
			if isOpenExit(l, c) {
				n.link(node(c, second)+1, sink, unlimited)
			}
			for _, to := range choices(l, c) {
				n.link(node(c, second)+1, node(to, second+1), unlimited)
			}
		}
	}
	return n.maxFlow()
}

func everyCell(level.Cell) bool { return true }
