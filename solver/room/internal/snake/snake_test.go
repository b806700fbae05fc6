package snake

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// The methods here serve boards that are too large to search exhaustively. They are tested on small ones
// against the sweep, which package room tests against exhaustive search.

func drawBoard(t *rapid.T) *board.Board {
	b := board.New(rapid.IntRange(4, 9).Draw(t, "rows"), rapid.IntRange(4, 9).Draw(t, "cols"))
	cells := rapid.Permutation(slices.Collect(b.Bounds().Cells())).Draw(t, "cells")
	kinds := slices.Concat(
		slices.Repeat([]board.Kind{board.End}, 2-rapid.IntRange(0, 2).Draw(t, "free ends")),
		rapid.SliceOfN(rapid.SampledFrom([]board.Kind{board.Visit, board.Through}), 0, 3).Draw(t, "stops"),
		slices.Repeat([]board.Kind{board.Blocked}, rapid.IntRange(0, len(cells)/4).Draw(t, "walls")),
		slices.Repeat([]board.Kind{board.Free}, len(cells)),
	)
	for i, c := range cells {
		b.Kinds[b.Index(c)] = kinds[i]
	}
	return b
}

// longest sweeps the board as it is, without studying it first.
func longest(t *rapid.T, b *board.Board) []grid.Index {
	plain := plainInstance(b)
	plain.extent = b.Bounds()
	path, bound := plain.sweepWhole(t.Context(), new(sweep.Sweeper), 0, sweep.Options{Beam: 1 << 15, MinCells: 2})
	if bound != max(len(path), 1) {
		t.Fatalf("the sweep found %d of at most %d", len(path), bound)
	}
	return path
}

func wantSnake(t *rapid.T, b *board.Board, method string, path []grid.Index) {
	if len(path) < 2 {
		t.Fatalf("%s: %v is too short", method, path)
	}
	for i, s := range path {
		isEnd := i == 0 || i == len(path)-1
		if kind := b.Kinds[s]; kind == board.Blocked || kind == board.End && !isEnd || kind == board.Through && isEnd {
			t.Fatalf("%s: %v misuses %v", method, path, b.Cell(s))
		}
		for j, earlier := range path[:i] {
			if _, touches := b.Cell(s).Toward(b.Cell(earlier)); earlier == s || touches != (j == i-1) {
				t.Fatalf("%s: %v breaks or touches itself at %v", method, path, b.Cell(s))
			}
		}
	}
	for _, s := range plainInstance(b).required {
		if !slices.Contains(path, s) {
			t.Fatalf("%s: %v misses %v", method, path, b.Cell(s))
		}
	}
}

func TestStudyingABoardLosesNoSnake(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 4 {
			b := drawBoard(t)
			best := longest(t, b)
			studied, conflict := presolve(t.Context(), b)
			if best == nil {
				continue
			}
			if conflict != nil {
				t.Fatalf("conflict %+v, but %v is a snake", conflict, best)
			}
			wantSnake(t, studied.Board, "after the study", best)
			bounds := []int{studied.bound, studied.diffusionBound(budget.Endless(), 20), studied.junctionBound(budget.Endless())}
			if slices.Min(bounds) < len(best) {
				t.Fatalf("bounds %v, but a snake has %d cells", bounds, len(best))
			}
		}
	})
}

func TestDiffusionHoldsWithOnlyOnePlaceForAFreeEnd(t *testing.T) {
	b := board.New(1, 4)
	copy(b.Kinds[b.Index(level.Cell{}):], []board.Kind{board.End, board.Through, board.Through, board.Free})
	if got := plainInstance(b).diffusionBound(budget.Endless(), 20); got != 4 {
		t.Errorf("the bound is %d, but a snake has 4 cells", got)
	}
}

func TestJunctionsBoundAMazeExactly(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		b := board.New(9, 11)
		var crossings []level.Cell
		for c := range b.Bounds().Cells() {
			if odd := c.Row%2 + c.Col%2; odd == 0 {
				b.Kinds[b.Index(c)], crossings = board.Free, append(crossings, c)
			} else if odd == 1 && rapid.IntRange(0, 5).Draw(t, "wall") < 5 {
				b.Kinds[b.Index(c)] = board.Free
			}
		}
		fixedEnds := rapid.IntRange(0, 2).Draw(t, "fixed ends")
		for i, c := range rapid.SliceOfNDistinct(rapid.SampledFrom(crossings), fixedEnds, 4, rapid.ID).Draw(t, "stops") {
			b.Kinds[b.Index(c)] = board.Visit
			if i < fixedEnds {
				b.Kinds[b.Index(c)] = board.End
			}
		}
		studied, conflict := presolve(t.Context(), b)
		if conflict != nil {
			return
		}
		if got, want := studied.junctionBound(budget.Endless()), len(longest(t, b)); got < want || fixedEnds == 2 && got != want {
			t.Fatalf("the bound is %d, and the longest snake has %d cells", got, want)
		}
	})
}

func TestTheRefuterAgreesWithTheSweep(t *testing.T) {
	refutations := 0
	leveltest.Property(t, func(t *rapid.T) {
		for range 4 {
			b := drawBoard(t)
			for _, c := range rapid.SliceOfN(rapid.SampledFrom(slices.Collect(b.Bounds().Cells())), 2, 6).Draw(t, "stops") {
				b.Kinds[b.Index(c)] = max(b.Kinds[b.Index(c)], board.Visit)
			}
			r := refuter{budget.Endless(), plainInstance(b).required[0], 200}
			if !r.refute(b) {
				continue
			}
			if snake := longest(t, b); snake != nil {
				t.Fatalf("it refutes a board with the snake %v", snake)
			}
			if r.cases < 199 {
				refutations++
			}
		}
	})
	if refutations == 0 {
		t.Error("it refuted nothing that presolve does not")
	}
}

func TestEveryMethodKeepsASnake(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		b := drawBoard(t)
		if longest(t, b) == nil {
			return
		}
		studied, _ := presolve(t.Context(), b)
		c := newScheduler(t.Context(), NewSearch(b), studied)
		for range 4 * firstRestart / roundsPerTurn {
			c.construct()
			if c.best() != nil {
				break
			}
		}
		wantSnake(t, b, "construct", c.best())
		path := slices.Clone(c.best())
		c.show(path)
		for range 100 {
			path = c.rerouteSome(path, 4)
			wantSnake(t, b, "reroute", path)
		}
		if collected := c.collector().collect(5000); collected != nil {
			wantSnake(t, b, "collect", collected)
		}
		if c.collector().insertMissing() {
			wantSnake(t, b, "insert", c.collector().path)
		}
		wantSnake(t, c.collector().Board, "insert", c.collector().path)
		wantSnake(t, b, "anneal for prizes", c.collector().anneal(path, time.Millisecond, 300, c.collector().meetsGoal))
		polished := c.polisher.polish(path, windowSize{3, 5, 32}, time.Millisecond)
		wantSnake(t, b, "polish", polished)
		if len(polished) < len(path) {
			t.Fatalf("polishing went from %d cells to %d", len(path), len(polished))
		}
	})
}

// A window's best must equal the best of the whole board with everything outside the window held as it is.
func TestWindowsAreExact(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		b := drawBoard(t)
		path := longest(t, b)
		if path == nil {
			return
		}
		studied, _ := presolve(t.Context(), b)
		c := newDraft(t.Context(), studied, 1)
		c.show(path)
		for range 20 {
			path = c.rerouteSome(path, 20)
		}
		cell := rapid.SampledFrom(slices.Collect(b.Bounds().Cells()))
		block := level.Span(cell.Draw(t, "corner"), cell.Draw(t, "corner"))
		view := b.View(block, board.Turn(rapid.IntRange(0, board.Turns-1).Draw(t, "turn")))
		ends := [2]grid.Index{path[0], path[len(path)-1]}
		var w window
		if !w.frame(c, view, ends, 1<<20) {
			return
		}
		held := b.Clone()
		for outside := range b.Bounds().Cells() {
			switch s := b.Index(outside); {
			case block.Contains(outside):
			case s == ends[0] || s == ends[1]:
				held.Kinds[s] = board.End
			case c.open[s]:
				held.Kinds[s] = board.Through
			default:
				held.Kinds[s] = board.Blocked
			}
		}
		result, _ := new(sweep.Sweeper).Run(t.Context(), &w.problem, sweep.Options{Beam: 1 << 15, MinCells: 1})
		changed := b.Trace(nil, c.open, w.draw(c, result.Open, ends)[0])
		wantSnake(t, held, "window", changed)
		if want := len(longest(t, held)); len(changed) != want || len(changed) != len(path)-w.cells+result.Cells {
			t.Fatalf("the window made %d cells of %d, claiming %d for %d; want %d", len(changed), len(path), result.Cells, w.cells, want)
		}
	})
}
