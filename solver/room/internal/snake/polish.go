package snake

import (
	"runtime"
	"sync"
	"time"

	"mazewright/level"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// grade is a size of window, and a beam to suit it.
type grade struct{ width, length, beam int }

// steps is how far it pays to follow the snake outside a window: about as long as the sweep will take.
func (g grade) steps() int { return 4 * g.width * g.length * g.beam }

// grades runs from the quickest to the most thorough. The wide ones suit mazes, which leave few choices in a row.
var grades = []grade{
	{7, 12, 32}, {10, 22, 128}, {12, 26, 512}, {17, 24, 512}, {16, 32, 2048}, {26, 30, 2048}, {13, 32, 8192},
}

// polisher lays windows of a snake afresh, on several goroutines. It accepts a window that is no worse,
// since drifting among equals opens the way to gains.
type polisher struct {
	mu sync.Mutex // guards all below but the sweepers
	*canvas
	ends       [2]board.Spot
	keepLength bool // refuse gains too
	sweepers   []sweep.Sweeper
}

// workers is how many goroutines a search keeps busy.
func workers() int { return min(runtime.GOMAXPROCS(0), 8) }

func newPolisher(c *canvas) *polisher {
	return &polisher{canvas: c, sweepers: make([]sweep.Sweeper, workers())}
}

// polish works on the path for about the given time, and returns the result.
func (p *polisher) polish(path []board.Spot, g grade, duration time.Duration) []board.Spot {
	p.show(path)
	p.ends = [2]board.Spot{path[0], path[len(path)-1]}
	until := time.Now().Add(duration)
	var wg sync.WaitGroup
	for i := range p.sweepers {
		wg.Go(func() {
			var w, check window
			for p.ctx.Err() == nil && time.Now().Before(until) {
				p.polishOne(g, &p.sweepers[i], &w, &check)
			}
		})
	}
	wg.Wait()
	return p.Trace(make([]board.Spot, 0, len(path)+len(path)/16), p.open, p.ends[0])
}

func (p *polisher) polishOne(g grade, sw *sweep.Sweeper, w, check *window) {
	p.mu.Lock()
	framed, seed := w.frameAround(p.canvas, p.findWaste(), g, p.ends), p.random.Uint64()
	p.mu.Unlock()
	if !framed {
		return
	}
	result, _ := sw.Run(p.ctx, &w.problem, sweep.Options{Beam: g.beam, MinCells: w.cells, Seed: seed})

	p.mu.Lock()
	defer p.mu.Unlock()
	// Another goroutine may have changed the window, or the way in which its ports are joined.
	if result.Cells == 0 || !check.frame(p.canvas, w.view, p.ends, g.steps()) || !check.asks(&w.problem) ||
		result.Cells < check.cells || p.keepLength && result.Cells > check.cells {
		return
	}
	p.ends = w.draw(p.canvas, result.Open, p.ends)
}

// findWaste returns a random cell that is wall by choice and touches another wall, if it comes upon one.
func (p *polisher) findWaste() (c level.Cell) {
	const attempts = 1 << 12
	for range attempts {
		c = p.randomCell()
		if s := p.Spot(c); p.Kinds[s] == board.Free && !p.open[s] && p.Degree(p.open, s) < 4 {
			break
		}
	}
	return c
}
