// Large neighbourhood search: windows of a snake are solved afresh by the sweep.

package snake

import (
	"runtime"
	"sync"
	"time"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// windowSize is a width and a length, and a beam to suit it.
type windowSize struct{ width, length, beam int }

// steps is how far it pays to follow the snake outside a window: about as long as the sweep will take.
func (g windowSize) steps() int { return 4 * g.width * g.length * g.beam }

// windowSizes runs from the quickest to the most thorough. The wide ones suit mazes, which leave few choices in a row.
var windowSizes = []windowSize{
	{7, 12, 32}, {10, 22, 128}, {12, 26, 512}, {17, 24, 512}, {16, 32, 2048}, {26, 30, 2048}, {13, 32, 8192},
}

// polisher lays windows of a snake afresh, on several goroutines. It accepts a window that is no worse,
// since drifting among equals opens the way to gains.
type polisher struct {
	mu sync.Mutex // guards all below but the sweepers
	*draft
	ends       [2]grid.Index
	keepLength bool // refuse gains too
	sweepers   []sweep.Sweeper
}

// workers is how many goroutines a search keeps busy.
func workers() int { return min(runtime.GOMAXPROCS(0), 8) }

func newPolisher(c *draft) *polisher {
	return &polisher{draft: c, sweepers: make([]sweep.Sweeper, workers())}
}

// polish works on the path for about the given time, and returns the result.
func (p *polisher) polish(path []grid.Index, g windowSize, duration time.Duration) []grid.Index {
	p.show(path)
	p.ends = [2]grid.Index{path[0], path[len(path)-1]}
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
	return p.Trace(make([]grid.Index, 0, len(path)+len(path)/16), p.open, p.ends[0])
}

func (p *polisher) polishOne(g windowSize, sw *sweep.Sweeper, w, check *window) {
	p.mu.Lock()
	framed, seed := w.frameAround(p.draft, p.findWaste(), g, p.ends), p.random.Uint64()
	p.mu.Unlock()
	if !framed {
		return
	}
	result, _ := sw.Run(p.ctx, &w.problem, sweep.Options{Beam: g.beam, MinCells: w.cells, Seed: seed})

	p.mu.Lock()
	defer p.mu.Unlock()
	// Another goroutine may have changed the window, or the way in which its ports are joined.
	if result.Cells == 0 || !check.frame(p.draft, w.view, p.ends, g.steps()) || !check.asks(&w.problem) ||
		result.Cells < check.cells || p.keepLength && result.Cells > check.cells {
		return
	}
	p.ends = w.draw(p.draft, result.Open, p.ends)
}

// findWaste returns a random cell that is wall by choice and touches another wall, if it comes upon one.
func (p *polisher) findWaste() (c level.Cell) {
	const attempts = 1 << 12
	for range attempts {
		c = p.randomCell()
		if s := p.Index(c); p.Kinds[s] == board.Free && !p.open[s] && p.Degree(p.open, s) < 4 {
			break
		}
	}
	return c
}
