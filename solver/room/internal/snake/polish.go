package snake

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"mazewright/level"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// grade is a size of window, and a beam to suit it.
type grade struct{ width, length, beam int }

// grades are tried in turn, each until it stops paying.
var grades = []grade{
	{7, 12, 32}, {9, 16, 96}, {10, 22, 256}, {12, 26, 768}, {14, 28, 2048}, {16, 32, 6144}, {20, 32, 16384},
}

// polisher lays windows of a snake afresh, on several goroutines. It accepts a window that is no worse,
// since drifting among equals opens the way to gains.
type polisher struct {
	mu sync.Mutex // guards all below but the sweepers
	*canvas
	ends       [2]board.Spot
	keepLength bool // refuse gains too
	grade      int
	tried, won int // windows, at this grade and lately
	sweepers   []sweep.Sweeper
}

// workers is how many goroutines a search keeps busy.
func workers() int { return min(runtime.GOMAXPROCS(0), 8) }

func newPolisher(c *canvas) *polisher {
	return &polisher{canvas: c, sweepers: make([]sweep.Sweeper, workers())}
}

// polish works on the path for about the given time, and returns the result.
func (p *polisher) polish(path []board.Spot, duration time.Duration) []board.Spot {
	p.show(path)
	p.ends = [2]board.Spot{path[0], path[len(path)-1]}
	until := time.Now().Add(duration)
	var wg sync.WaitGroup
	for i := range p.sweepers {
		wg.Go(func() {
			var w, check window
			for p.ctx.Err() == nil && time.Now().Before(until) {
				p.polishOne(p.ctx, &p.sweepers[i], &w, &check)
			}
		})
	}
	wg.Wait()
	return p.Trace(make([]board.Spot, 0, len(path)+len(path)/16), p.open, p.ends[0])
}

func (p *polisher) polishOne(ctx context.Context, sw *sweep.Sweeper, w, check *window) {
	p.mu.Lock()
	g := grades[p.grade]
	framed, seed := p.pickWindow(w, g), p.random.Uint64()
	p.mu.Unlock()
	if !framed {
		return
	}
	result, _ := sw.Run(ctx, &w.problem, sweep.Options{Beam: g.beam, MinCells: w.cells, Seed: seed})

	p.mu.Lock()
	defer p.mu.Unlock()
	p.judgeGrade(result.Cells > w.cells)
	// Another goroutine may have changed the window, or the way in which its ports are joined.
	if result.Cells == 0 || !check.frame(p.canvas, w.view, p.ends) || !check.asks(&w.problem) ||
		result.Cells < check.cells || p.keepLength && result.Cells > check.cells {
		return
	}
	block := w.view.Block(p.Board)
	outside := slices.DeleteFunc(p.ends[:], func(s board.Spot) bool { return block.Contains(p.Cell(s)) })
	p.ends = [2]board.Spot(append(outside, draw(p.Board, p.open, w.view, result.Open)...))
}

var Patience, Rate = 64, 32

// judgeGrade moves on to larger windows when few of the recent ones gained.
func (p *polisher) judgeGrade(won bool) {
	if p.tried++; won {
		p.won++
	}
	if p.tried < Patience {
		return
	}
	if p.won*Rate < p.tried && p.grade < len(grades)-1 {
		p.grade++
	}
	p.tried, p.won = 0, 0
}

// pickWindow frames a window round a random spot of waste.
func (p *polisher) pickWindow(w *window, g grade) bool {
	centre := p.findWaste()
	size := level.Cell{Row: g.width, Col: g.length}
	if p.random.IntN(2) == 0 {
		size = level.Cell{Row: g.length, Col: g.width}
	}
	for {
		size = level.Cell{Row: min(size.Row, p.extent.Rows()), Col: min(size.Col, p.extent.Cols())}
		corner := level.Cell{
			Row: min(max(centre.Row-size.Row/2, p.extent.Min.Row), p.extent.Max.Row-size.Row),
			Col: min(max(centre.Col-size.Col/2, p.extent.Min.Col), p.extent.Max.Col-size.Col),
		}
		view := p.NarrowView(level.Rect{Min: corner, Max: corner.Add(size)}, board.Turn(p.random.IntN(board.Turns)))
		if framed := w.frame(p.canvas, view, p.ends); framed || w.cells == 0 {
			return framed
		}
		if size.Row > size.Col {
			size.Row -= 2
		} else {
			size.Col -= 2
		}
	}
}

// findWaste returns a random cell that is wall by choice and touches another wall, if it comes upon one.
func (p *polisher) findWaste() (c level.Cell) {
	const attempts = 1 << 12
	for range attempts {
		c = p.extent.Min.Add(level.Cell{Row: p.random.IntN(p.extent.Rows()), Col: p.random.IntN(p.extent.Cols())})
		if s := p.Spot(c); p.Kinds[s] == board.Free && !p.open[s] && p.Degree(p.open, s) < 4 {
			break
		}
	}
	return c
}
