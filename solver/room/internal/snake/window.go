package snake

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// window is a block of the draft to be laid afresh, while the snake outside it stays.
type window struct {
	view    board.View
	problem sweep.Problem
	mouths  []strand // by port, as they leave the window
	strands []strand // by port, as far as they have been followed
	cells   int      // open now
}

// strand follows the snake outwards from a port.
type strand struct {
	previous, at grid.Index
	done         bool
}

// frame reads the view from the draft, whose snake has the given ends. It reports false if the snake
// does not pass through the view, does so too often, or would have to be followed for more than the given steps.
func (w *window) frame(c *draft, v board.View, ends [2]grid.Index, steps int) bool {
	p := &w.problem
	*p = sweep.Problem{Rows: v.Rows, Cols: v.Cols, Kinds: v.Kinds(p.Kinds[:0], c.Board), Ports: p.Ports[:0]}
	w.view, w.mouths, w.cells = v, w.mouths[:0], 0
	endsOutside := 2
	for i, kind := range p.Kinds {
		if s := v.Index(i/v.Cols, i%v.Cols); c.open[s] {
			w.cells++
			if s == ends[0] || s == ends[1] {
				endsOutside--
				if kind != board.End {
					p.FreeEnds++
				}
			}
		}
	}
	for col := v.Cols - 1; col >= 0; col-- {
		w.readEdge(c, sweep.Bottom, v.Rows-1, col, v.Down)
	}
	for row := v.Rows - 1; row >= 0; row-- {
		w.readEdge(c, sweep.Left, row, 0, -v.Right)
	}
	for col := range v.Cols {
		w.readEdge(c, sweep.Top, 0, col, -v.Down)
	}
	for row := range v.Rows {
		w.readEdge(c, sweep.Right, row, v.Cols-1, v.Right)
	}
	return w.cells > 0 && len(p.Ports) <= sweep.MaxPorts && w.pairPorts(c, endsOutside, steps)
}

// frameAround frames a window of the given size, or smaller if it must be, and turned at random.
func (w *window) frameAround(c *draft, centre level.Cell, g windowSize, ends [2]grid.Index) bool {
	size := level.Cell{Row: g.width, Col: g.length}
	if c.random.IntN(2) == 0 {
		size = level.Cell{Row: g.length, Col: g.width}
	}
	for {
		size = level.Cell{Row: min(size.Row, c.extent.Rows()), Col: min(size.Col, c.extent.Cols())}
		corner := level.Cell{
			Row: min(max(centre.Row-size.Row/2, c.extent.Min.Row), c.extent.Max.Row-size.Row),
			Col: min(max(centre.Col-size.Col/2, c.extent.Min.Col), c.extent.Max.Col-size.Col),
		}
		view := c.NarrowView(level.Rect{Min: corner, Max: corner.Add(size)}, board.Turn(c.random.IntN(board.Turns)))
		framed := w.frame(c, view, ends, g.steps())
		if len(w.problem.Ports) <= sweep.MaxPorts {
			return framed
		}
		if size.Row > size.Col {
			size.Row -= 2
		} else {
			size.Col -= 2
		}
	}
}

// readEdge notes what the cell outside the window asks of the one inside.
func (w *window) readEdge(c *draft, side sweep.Side, row, col int, outwards grid.Index) {
	s, kind := w.view.Index(row, col), &w.problem.Kinds[row*w.view.Cols+col]
	switch {
	case !c.open[s+outwards]:
	case !c.open[s]:
		*kind = board.Blocked
	default:
		*kind = max(*kind, board.Visit)
		w.problem.Ports = append(w.problem.Ports, sweep.Port{Row: row, Col: col, Side: side, Partner: sweep.NoPartner})
		w.mouths = append(w.mouths, strand{previous: s, at: s + outwards})
	}
}

// pairPorts follows all strands in turn until they come back or end. The last two need no following,
// which spares the longest parts of a huge snake. It reports false if that takes more than the given steps.
func (w *window) pairPorts(c *draft, endsOutside, steps int) bool {
	const stride = 32
	w.strands = append(w.strands[:0], w.mouths...)
	// With the ports' own cells closed, a strand stops just short of coming back.
	for _, m := range w.mouths {
		c.open[m.previous] = false
	}
	left := len(w.strands)
	join := func(i, j int) {
		w.problem.Ports[i].Partner, w.problem.Ports[j].Partner = j, i
		w.strands[i].done, w.strands[j].done = true, true
		left -= 2
	}
	for ; left > 2 && steps > 0; steps -= left * stride {
		for i := range w.strands {
			s := &w.strands[i]
			for n := 0; n < stride && !s.done; n++ {
				s.previous, s.at = s.at, c.Next(c.open, s.previous, s.at)
				if s.at != 0 {
					continue
				}
				if j := slices.IndexFunc(w.mouths, func(m strand) bool { return m.at == s.previous }); j >= 0 && j != i {
					join(i, j)
				} else {
					s.done, left, endsOutside = true, left-1, endsOutside-1
				}
			}
		}
	}
	for _, m := range w.mouths {
		c.open[m.previous] = true
	}
	if left > 2 {
		return false
	}
	if left > endsOutside {
		i := slices.IndexFunc(w.strands, func(s strand) bool { return !s.done })
		join(i, i+1+slices.IndexFunc(w.strands[i+1:], func(s strand) bool { return !s.done }))
	}
	return true
}

// asks reports whether the window poses the given problem.
func (w *window) asks(p *sweep.Problem) bool {
	return w.problem.FreeEnds == p.FreeEnds && slices.Equal(w.problem.Kinds, p.Kinds) && slices.Equal(w.problem.Ports, p.Ports)
}

// draw puts a solution on the draft, whose snake had the given ends, and returns those that it has now.
func (w *window) draw(c *draft, rows []uint64, ends [2]grid.Index) [2]grid.Index {
	block := w.view.Block(c.Board)
	outside := slices.DeleteFunc(ends[:], func(s grid.Index) bool { return block.Contains(c.Cell(s)) })
	return [2]grid.Index(append(outside, drawRows(c.Board, c.open, w.view, rows)...))
}

// drawRows puts a solution of the view's problem on the open cells, and returns the ends of the snake that lie in it.
func drawRows(b *board.Board, open []bool, v board.View, rows []uint64) (ends []grid.Index) {
	for row, mask := range rows {
		for col := range v.Cols {
			open[v.Index(row, col)] = mask>>col&1 == 1
		}
	}
	for row := range v.Rows {
		for col := range v.Cols {
			if s := v.Index(row, col); open[s] && b.Degree(open, s) == 1 {
				ends = append(ends, s)
			}
		}
	}
	return ends
}
