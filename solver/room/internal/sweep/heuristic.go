// An additive pattern database over strips of columns.

package sweep

import (
	"context"

	"mazewright/solver/room/internal/board"
)

const (
	// maxStrip is the widest strip whose tables are worth their memory.
	maxStrip = 11
	// infinite exceeds all waste, and a sum of a few dozen does not overflow.
	infinite = 1 << 24
)

// ternary reads a mask's bits as digits in base 3.
var ternary = func() (t [1 << maxStrip]int32) {
	for mask := 1; mask < len(t); mask++ {
		t[mask] = 3*t[mask>>1] + int32(mask&1)
	}
	return t
}()

func patterns(width int) int { return int(ternary[1<<width-1])*2 + 1 }

// costToGo is the least waste still to come, by the number of free ends that are placed meanwhile.
type costToGo [3]int32

// plus returns the cost to go of two separate regions together.
func (a costToGo) plus(b costToGo) costToGo {
	return costToGo{a[0] + b[0], min(a[0]+b[1], a[1]+b[0]), min(a[0]+b[2], a[1]+b[1], a[2]+b[0])}
}

// strip is a band of columns, solved exactly but for two freedoms: the snake may form loops,
// and it may cross the band's sides at will. Its waste is therefore a lower bound.
type strip struct {
	first, width int
	patterns     int
	lanes        int     // free ends + 1
	tables       []table // by cell of the strip in reading order, and one for after the last
}

func (s *strip) pattern(open, plugs uint64) int {
	mask := uint64(1)<<s.width - 1
	return int(ternary[open>>s.first&mask] + ternary[plugs>>s.first&mask])
}

// lookup returns one waste of a table. The entry is a pattern, plus s.patterns for a plug from the left.
func (s *strip) lookup(t *table, entry, ends int) int32 {
	if waste := t.waste[ends*2*s.patterns+entry]; waste < infeasible {
		return t.base + int32(waste)
	}
	return infinite
}

func (s *strip) costToGo(t *table, entry int) costToGo {
	o := costToGo{infinite, infinite, infinite}
	for ends := range s.lanes {
		o[ends] = s.lookup(t, entry, ends)
	}
	return o
}

func (s *strip) tableSize() int { return (s.lanes*2*s.patterns + 7) &^ 7 }

// cut parts the columns into strips of at most the given width. The spare columns go to the outer strips,
// since most waste lies along the border.
func (p *Problem) cut(into []strip, width int) []strip {
	count := (p.Cols + width - 1) / width
	first := 0
	for i := range count {
		fromEdge := min(2*i, 2*(count-1-i)+1)
		s := strip{first: first, width: p.Cols / count, lanes: p.FreeEnds + 1}
		if fromEdge < p.Cols%count {
			s.width++
		}
		s.patterns = patterns(s.width)
		into = append(into, s)
		first += s.width
	}
	return into
}

// stripWidth returns the widest strips whose tables come to at most the given size for each cell.
func (p *Problem) stripWidth(bytesPerCell int) int {
	width := min(p.Cols, maxStrip)
	for width > 2 && (p.FreeEnds+1)*2*patterns(width) > bytesPerCell {
		width--
	}
	count := (p.Cols + width - 1) / width
	return (p.Cols + count - 1) / count
}

// solve fills the strip's tables from the last cell to the first, in the memory that room hands out.
func (s *strip) solve(ctx context.Context, p *Problem, sites []site, room func() []uint8, keep func(cell int, t table)) bool {
	next := table{waste: room()}
	fill(next.waste, infeasible)
	clear(next.waste[:2*s.patterns])
	keep(p.Rows*s.width, next)
	for cell := p.Rows*s.width - 1; cell >= 0; cell-- {
		col := cell % s.width
		if (col == 0 || s.width > 8) && ctx.Err() != nil {
			return false
		}
		at := cell/s.width*p.Cols + s.first + col
		t := table{waste: room(), base: next.base}
		s.stepBack(t.waste, next.waste, col, sites, at)
		t.rebase()
		keep(cell, t)
		next = t
	}
	return true
}

// stepBack derives the table before a cell from the one after it.
func (s *strip) stepBack(before, after []uint8, col int, sites []site, at int) {
	fill(before, infeasible)
	stride := patterns(col)
	contexts, n := s.contexts(col, sites, at)
	for _, c := range contexts[:n] {
		for up := range symbols {
			ways := sites[at].moves(up, c.left)
			for _, m := range ways.all() {
				cost := m.waste
				if m.down == wall && c.unseen {
					cost--
				}
				right := int(m.right)
				if col == s.width-1 {
					right = 0
					if m.down == wall && sites[at].wallsOffStrip() {
						cost++
					}
				}
				for ends := int(m.freeEnd); ends < s.lanes; ends++ {
					to := (2*ends+c.plugged)*s.patterns + int(up)*stride + c.from
					from := (2*(ends-int(m.freeEnd))+right)*s.patterns + int(m.down)*stride + c.from
					span := s.patterns - 3*stride + c.run
					relax(before[to:to+span], after[from:from+span], cost, c.run, 3*stride)
				}
			}
		}
	}
}

// wallsOffStrip reports whether a wall here, in a strip's last column, is waste that the next strip cannot see.
func (s site) wallsOffStrip() bool {
	return s.kind != board.Blocked && s.beside == board.Blocked && !s.lastInRow
}

// leftContext is a set of table entries that agree about the cell to the left.
type leftContext struct {
	left      symbol
	plugged   int  // 1 for the entries with a plug from the left
	from, run int  // the values of the pattern's lower digits
	unseen    bool // the left cell is in another strip and may be open, so a wall here need not touch it
}

func (s *strip) contexts(col int, sites []site, at int) (contexts [3]leftContext, n int) {
	if col > 0 {
		run := patterns(col - 1)
		return [3]leftContext{
			{left: wall, run: run},
			{left: closed, from: run, run: 2 * run},
			{left: plug, plugged: 1, from: run, run: 2 * run},
		}, 3
	}
	if s.first == 0 || sites[at-1].kind == board.Blocked {
		return [3]leftContext{{left: wall, run: 1}}, 1
	}
	unplugged := leftContext{left: wall, run: 1, unseen: true}
	if sites[at-1].kind.Required() {
		unplugged = leftContext{left: closed, run: 1}
	}
	// Until the sweep reaches this strip the plug is unknown, so the entries without one cover both cases.
	return [3]leftContext{unplugged, {left: plug, run: 1}}, 2
}

// heuristic bounds the waste that any state has still to meet.
type heuristic struct {
	strips []strip
	memory []uint8
	tables []table
}

// build solves strips of the given width. It reports false if ctx ended first.
func (f *heuristic) build(ctx context.Context, p *Problem, sites []site, width int) bool {
	f.strips = p.cut(f.strips[:0], width)
	size := 0
	for _, s := range f.strips {
		size += (p.Rows*s.width + 1) * s.tableSize()
	}
	f.memory = resized(f.memory, size)
	f.tables = resized(f.tables, len(sites)+len(f.strips))
	memory, tables := f.memory, f.tables
	for i := range f.strips {
		s := &f.strips[i]
		s.tables, tables = tables[:p.Rows*s.width+1], tables[p.Rows*s.width+1:]
		room := func() (waste []uint8) {
			waste, memory = memory[:s.tableSize()], memory[s.tableSize():]
			return waste
		}
		if !s.solve(ctx, p, sites, room, func(cell int, t table) { s.tables[cell] = t }) {
			return false
		}
	}
	return true
}

// Bound returns a number of cells that no solution exceeds, which is 0 if there is none.
// It takes about effort steps for each cell, and has no limit on the problem's size.
// It reports false if ctx ended first.
func Bound(ctx context.Context, p *Problem, effort int) (int, bool) {
	sites, first := p.sites(nil), p.first()
	total := costToGo{0, infinite, infinite}
	for _, s := range p.cut(nil, p.stripWidth(effort)) {
		this, other := make([]uint8, s.tableSize()), make([]uint8, s.tableSize())
		room := func() []uint8 {
			this, other = other, this
			return this
		}
		var top table
		if !s.solve(ctx, p, sites, room, func(_ int, t table) { top = t }) {
			return 0, false
		}
		total = total.plus(s.costToGo(&top, s.pattern(first.open, first.plugs)))
		for ends := range total {
			total[ends] = min(total[ends], infinite)
		}
	}
	return max(p.capacity()-int(total[p.FreeEnds]), 0) / 3, true
}

// resized returns a slice of n elements, with any content, that reuses s if it can.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
