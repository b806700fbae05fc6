package sweep

import (
	"context"
	"math/bits"
	"sync"
)

// Options tunes one run.
type Options struct {
	Beam     int    // the most states kept after each cell
	MinCells int    // shorter solutions are of no interest
	Seed     uint64 // chooses among equals
	Workers  int    // goroutines to use; the result does not depend on it
}

// Result is the outcome of a run.
type Result struct {
	Cells int      // of the best solution found, or 0
	Open  []uint64 // its open cells, a mask for each row
	Bound int      // no solution has more cells; at least MinCells - 1
}

// Sweeper runs sweeps, and keeps its memory from one to the next. The zero value is ready.
type Sweeper struct {
	problem   *Problem
	sites     []site
	heuristic heuristic
	layer     []state
	workers   []worker
	trail     []trailRow
	step      step
}

// trailRow remembers the states at the end of a row, so that a solution can be read backwards.
type trailRow struct {
	open    []uint64
	parents []uint32
}

// Memory limits, in bytes. Together they keep a process under 2 GB even when half its heap is garbage.
const (
	heuristicMemory = 200 << 20
	beamMemory      = 500 << 20
)

// MaxBeam returns the widest beam that fits in memory.
func (p *Problem) MaxBeam() int {
	const perLayer, perRow = 5 * 32, 12
	return beamMemory / (perLayer + perRow*p.Rows)
}

// tableBytesPerState keeps the time spent on the heuristic below that of the sweep itself.
const tableBytesPerState = 12

// Run sweeps the problem once. It reports false if ctx ended first.
func (sw *Sweeper) Run(ctx context.Context, p *Problem, o Options) (Result, bool) {
	sw.problem, sw.sites = p, p.sites(sw.sites[:0])
	width := p.stripWidth(min(tableBytesPerState*o.Beam, heuristicMemory/len(sw.sites)))
	if !sw.heuristic.build(ctx, p, sw.sites, width) {
		return Result{}, false
	}
	if len(sw.workers) < max(o.Workers, 1) {
		sw.workers = make([]worker, max(o.Workers, 1))
	}
	if len(sw.trail) < p.Rows {
		sw.trail = make([]trailRow, p.Rows)
	}
	lastRequired := len(p.Kinds) - 1
	for lastRequired >= 0 && !p.Kinds[lastRequired].Required() {
		lastRequired--
	}

	capacity := p.capacity()
	var best finish
	dropped := int32(infinite)
	sw.layer = append(sw.layer[:0], p.first())
	for at := 0; at < len(sw.sites) && len(sw.layer) > 0; at++ {
		st := sw.prepare(at)
		st.limit = int32(capacity - 3*max(o.MinCells, best.cells+1))
		st.mayStop = at >= lastRequired
		st.salt = (o.Seed + uint64(at)<<32) * golden
		workers := sw.expand(ctx, o)
		if ctx.Err() != nil {
			return Result{}, false
		}
		for i := range workers {
			dropped = min(dropped, workers[i].lost)
			for _, s := range workers[i].finished {
				if f := sw.finishOf(s, at, capacity); f.cells > best.cells && f.cells >= o.MinCells {
					best = f
				}
			}
		}
		dropped = min(dropped, sw.narrow(workers, o.Beam))
		if (at+1)%p.Cols == 0 {
			sw.endRow(at / p.Cols)
		}
	}
	result := Result{Cells: best.cells, Bound: max(best.cells, o.MinCells-1, (capacity-int(dropped))/3, 0)}
	if best.cells > 0 {
		result.Open = sw.rowsOf(best)
	}
	return result, true
}

// prepare sets up the step that settles the given cell.
func (sw *Sweeper) prepare(at int) *step {
	st, cols := &sw.step, sw.problem.Cols
	st.col, st.site, st.others = uint(at%cols), sw.sites[at], st.others[:0]
	for up := range symbols {
		for left := range symbols {
			st.moves[up][left] = st.site.moves(up, left)
		}
	}
	row, settled := at/cols, at%cols+1
	for i := range sw.heuristic.strips {
		s := &sw.heuristic.strips[i]
		t := &s.tables[row*s.width+min(max(settled-s.first, 0), s.width)]
		if s.first < settled && settled <= s.first+s.width {
			st.strip, st.table, st.plugEntry = s, t, 0
			if settled < s.first+s.width {
				st.plugEntry = s.patterns
			}
		} else {
			st.others = append(st.others, stripTable{s, t})
		}
	}
	return st
}

// statesPerWorker is the least share that repays starting a goroutine.
const statesPerWorker = 2048

// expand shares the layer out between workers, whole groups to each, and returns those that it used.
func (sw *Sweeper) expand(ctx context.Context, o Options) []worker {
	workers := sw.workers[:max(min(o.Workers, len(sw.layer)/statesPerWorker), 1)]
	if len(workers) == 1 {
		workers[0].expand(ctx, &sw.step, sw.layer)
		return workers
	}
	shares, rest := make([][]state, len(workers)), sw.layer
	for i := range shares {
		n := len(rest) / (len(shares) - i)
		if n < len(rest) {
			n += sw.step.groupSize(rest[n:])
		}
		shares[i], rest = rest[:n], rest[n:]
	}
	together(len(workers), func(i int) { workers[i].expand(ctx, &sw.step, shares[i]) })
	return workers
}

// together runs work(0) to work(n-1) at once.
func together(n int, work func(i int)) {
	var wg sync.WaitGroup
	for i := 1; i < n; i++ {
		wg.Go(func() { work(i) })
	}
	work(0)
	wg.Wait()
}

func (sw *Sweeper) endRow(row int) {
	t := &sw.trail[row]
	t.open, t.parents = resized(t.open, len(sw.layer)), resized(t.parents, len(sw.layer))
	for i := range sw.layer {
		s := &sw.layer[i]
		t.open[i], t.parents[i], s.parent = s.open, s.parent, uint32(i)
	}
}

// finish is a complete snake.
type finish struct {
	cells  int
	row    int
	open   uint64 // of that row
	parent uint32
}

// finishOf describes a snake that was completed on the given cell. All later cells are wall.
func (sw *Sweeper) finishOf(s state, at, capacity int) finish {
	p := sw.problem
	row, col := at/p.Cols, at%p.Cols
	// Every side of a later cell is waste, unless it touches an open cell of the frontier.
	waste := int(s.waste) + 2*(len(p.Kinds)-1-at) + p.Rows - row + p.Cols
	below := s.open
	if row == p.Rows-1 {
		waste -= col + 1
		below &^= 2<<col - 1
	}
	waste -= bits.OnesCount64(below) + 1
	return finish{cells: (capacity - waste) / 3, row: row, open: s.open & (2<<col - 1), parent: s.parent}
}

func (sw *Sweeper) rowsOf(f finish) []uint64 {
	rows := make([]uint64, sw.problem.Rows)
	rows[f.row] = f.open
	for row, i := f.row-1, f.parent; row >= 0; row-- {
		rows[row], i = sw.trail[row].open[i], sw.trail[row].parents[i]
	}
	return rows
}
