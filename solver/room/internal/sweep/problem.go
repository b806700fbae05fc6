// Package sweep finds the longest snake in a narrow block by dynamic programming over a frontier.
// With a wide enough beam it is exact; with a narrower one it still bounds what it may have missed.
// docs/algorithms/room.md explains the states, the waste and the heuristic.
package sweep

import "mazewright/solver/room/internal/board"

// The limits of a problem, which come from packing a state into four words.
const (
	MaxCols  = 63
	MaxCells = 30_000
	MaxPorts = maxPlugs - 4 // leaves room for the snake to move
)

// Problem is a block in which to lay a snake, or the missing parts of one.
type Problem struct {
	Rows, Cols int
	Kinds      []board.Kind // in reading order
	Ports      []Port       // clockwise from the bottom right corner
	FreeEnds   int          // ends to place, beyond the End cells and those outside
}

// Side is a side of the block.
type Side uint8

// The sides, in the order in which ports are listed.
const (
	Bottom Side = iota
	Left
	Top
	Right
)

// Port is a place where a fixed part of the snake, outside the block, steps in. Its cell must be required.
type Port struct {
	Row, Col int
	Side     Side
	Partner  int // the index of the port at the other end of that part, or NoPartner
}

// NoPartner marks a port whose outside part holds an end of the snake.
const NoPartner = -1

// symbol is what a settled cell means for an unsettled neighbour.
type symbol uint8

const (
	wall   symbol = iota // the neighbour may be either
	closed               // open, but the snake does not go on to the neighbour, which must be wall
	plug                 // the snake goes on to the neighbour
	symbols
)

// site is all that the sweep needs to know about one cell.
type site struct {
	kind, below, beside board.Kind
	lastInRow           bool
	ports               uint8 // that step in from the bottom, left or right
	borders             uint8 // how many of its bottom and right sides lie on the block's border
	portsAhead          uint8 // bottom and left ports still unused after this cell
	endsOwed            uint8 // free ends, plus the ends that the links already hold when none is used
}

// sites appends the problem's cells to into, in reading order.
func (p *Problem) sites(into []site) []site {
	for i, kind := range p.Kinds {
		s := site{kind: kind}
		if i+p.Cols < len(p.Kinds) {
			s.below = p.Kinds[i+p.Cols]
		} else {
			s.borders++
		}
		if (i+1)%p.Cols != 0 {
			s.beside = p.Kinds[i+1]
		} else {
			s.lastInRow = true
			s.borders++
		}
		into = append(into, s)
	}
	owed := uint8(p.FreeEnds)
	for _, port := range p.Ports {
		at := port.Row*p.Cols + port.Col
		if port.Side != Top {
			into[at].ports++
		}
		if port.Side == Bottom || port.Side == Left {
			for i := range at {
				into[i].portsAhead++
			}
		}
		if port.Partner == NoPartner {
			owed++
		}
	}
	for i := range into {
		into[i].endsOwed = owed
		if into[i].kind == board.End {
			owed++
		}
	}
	return into
}

// first returns the state before any cell is settled.
func (p *Problem) first() state {
	var s state
	for i, port := range p.Ports {
		code := closing
		switch {
		case port.Partner == NoPartner:
			code = single
		case port.Partner > i:
			code = opening
		}
		s.links |= code << (2 * i)
		if port.Side == Top {
			s.open |= 1 << port.Col
			s.plugs |= 1 << port.Col
		}
	}
	return s
}

// capacity is 3·cells + waste, which is the same for every solution.
func (p *Problem) capacity() int {
	loose := len(p.Ports) + p.FreeEnds
	for _, kind := range p.Kinds {
		if kind == board.End {
			loose++
		}
	}
	return 2*p.Rows*p.Cols + p.Rows + p.Cols - loose/2
}

// move is one way to settle a cell.
type move struct {
	down    symbol
	right   uint8 // 1 if the snake goes on to the right
	in, out uint8 // plugs used up, and plugs made
	freeEnd uint8 // 1 if a free end falls here
	waste   uint8
}

// moves holds the ways to settle a cell. There are at most four: wall, and three ways to be open.
type moves struct {
	list [4]move
	n    int
}

func (m *moves) add(next move) {
	m.list[m.n] = next
	m.n++
}

func (m *moves) all() []move { return m.list[:m.n] }

// moves lists the ways to settle the cell, given the cells above it and to its left.
func (s site) moves(up, left symbol) (m moves) {
	in, waste := s.ports, s.borders
	for _, neighbour := range [2]symbol{up, left} {
		switch neighbour {
		case plug:
			in++
		case wall:
			waste++
		}
	}
	if in == 0 && !s.kind.Required() {
		m.add(move{down: wall, waste: waste})
	}
	if s.kind == board.Blocked || up == closed || left == closed {
		return m
	}
	for way := range uint8(4) {
		down, right := way&1, way>>1
		if !allows(s.below, down) || !allows(s.beside, right) {
			continue
		}
		next := move{down: closed + symbol(down), right: right, in: in, out: down + right}
		switch degree := in + next.out; {
		case degree == 2 && s.kind != board.End, degree == 1 && s.kind == board.End:
			m.add(next)
		case degree == 1 && s.kind.MayEnd():
			next.freeEnd = 1
			m.add(next)
		}
	}
	return m
}

// allows reports whether an open cell may send that many plugs, 0 or 1, to a neighbour.
func allows(neighbour board.Kind, plugs uint8) bool {
	if plugs == 1 {
		return neighbour != board.Blocked
	}
	return !neighbour.Required()
}
