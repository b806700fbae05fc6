package keys_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/generate"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

type family struct {
	name string
	make func(side int) *level.Level
}

func generated(style generate.MazeStyle, loops int, seed uint64) func(side int) *level.Level {
	return func(side int) *level.Level {
		l, err := generate.Maze(context.Background(), side, side, generate.MazeOptions{Doors: 26, Style: style, Loops: loops, Seed: seed})
		if err != nil {
			panic(err)
		}
		return l
	}
}

var (
	ordinary = []family{
		{"open", func(side int) *level.Level { return noise(side, 0, 26) }},
		{"noise", func(side int) *level.Level { return noise(side, 30, 26) }},
		{"corridors", generated(generate.MazeCorridors, 10, 1)},
		{"caves", generated(generate.MazeCaves, 10, 1)},
	}
	manyDoors = []family{
		{"noise-doors", func(side int) *level.Level { return noise(side, 30, side*side/50) }},
		{"maze-doors", func(side int) *level.Level { return crowdedMaze(side, side*side/100) }},
		{"cell-block", cellBlock},
	}
)

// floodFill is a lean breadth-first fill of every open cell, on a copy with a border of wall.
func floodFill(rows []string) {
	stride := int32(len(rows[0]) + 2)
	cells := bytes.Repeat([]byte{'#'}, (len(rows)+2)*int(stride))
	for r, row := range rows {
		copy(cells[(r+1)*int(stride)+1:], row)
	}
	queue := make([]int32, 0, len(cells))
	for seed := range cells {
		if cells[seed] == '#' {
			continue
		}
		cells[seed], queue = '#', append(queue[:0], int32(seed))
		for i := 0; i < len(queue); i++ {
			at := queue[i]
			for _, next := range [...]int32{at - stride, at + stride, at - 1, at + 1} {
				if cells[next] != '#' {
					cells[next], queue = '#', append(queue, next)
				}
			}
		}
	}
}

func timed(work func()) time.Duration {
	begin := time.Now()
	work()
	return time.Since(begin)
}

// reportRatio compares the best times of two jobs, which other work on the machine disturbs least.
func reportRatio(b *testing.B, unit string, job, baseline func()) {
	var jobs, baselines []time.Duration
	for b.Loop() {
		jobs, baselines = append(jobs, timed(job)), append(baselines, timed(baseline))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Min(jobs).Seconds()*1000, "ms")
	b.ReportMetric(float64(slices.Min(jobs))/float64(slices.Min(baselines)), unit)
}

// The target is at most 3 flood fills.
func BenchmarkClassify1024(b *testing.B) {
	for _, f := range slices.Concat(ordinary, manyDoors) {
		b.Run(f.name, func(b *testing.B) {
			l := f.make(1024)
			rows := l.Text()
			reportRatio(b, "flood-fills", func() { classify(b, l) }, func() { floodFill(rows) })
		})
	}
}

// The target is at most 15 times the time for 10 times the cells.
func BenchmarkClassifyScaling(b *testing.B) {
	for _, f := range manyDoors {
		b.Run(f.name, func(b *testing.B) {
			small, large := f.make(474), f.make(1499)
			reportRatio(b, "times-for-10x-cells", func() { classify(b, large) }, func() { classify(b, small) })
			doors := 0
			for _, door := range allDoors {
				doors += strings.Count(strings.Join(small.Text(), ""), string(door))
			}
			b.ReportMetric(float64(doors), "doors-in-smaller")
		})
	}
}

// The target is a proof within 2 s for an 81x81 tree-like maze with 26 required keys.
func BenchmarkWalkthrough81(b *testing.B) {
	const mazes = 10
	fromGenerator := func(style generate.MazeStyle, loops int) func(uint64) (*level.Level, level.Cell) {
		return func(seed uint64) (*level.Level, level.Cell) {
			l := generated(style, loops, seed)(81)
			start, _ := l.Start()
			return l, start
		}
	}
	for _, f := range []struct {
		name string
		make func(seed uint64) (*level.Level, level.Cell)
	}{
		{"tree", func(seed uint64) (*level.Level, level.Cell) { return chainMaze(81, 0, seed) }},
		{"tree+40-loops", func(seed uint64) (*level.Level, level.Cell) { return chainMaze(81, 40, seed) }},
		{"corridors", fromGenerator(generate.MazeCorridors, 0)},
		{"corridors+loops", fromGenerator(generate.MazeCorridors, 50)},
		{"rooms+loops", fromGenerator(generate.MazeRooms, 50)},
		{"caves+loops", fromGenerator(generate.MazeCaves, 50)},
		{"open-field", func(seed uint64) (*level.Level, level.Cell) { return openField(81, 26, rand.New(rand.NewPCG(seed, 0))) }},
	} {
		b.Run(f.name, func(b *testing.B) {
			var worst time.Duration
			proved := 0
			for b.Loop() {
				proved = 0
				for seed := range uint64(mazes) {
					l, start := f.make(seed)
					worst = max(worst, timed(func() {
						if must(classify(b, l).Walkthrough(b.Context(), start, 2*time.Second))(b).Shortest {
							proved++
						}
					}))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.ReportMetric(float64(proved), fmt.Sprintf("proved-of-%d", mazes))
		})
	}
}

// The target is under 1 s. There is no budget here, so every edit is accounted for.
func BenchmarkSuggest50(b *testing.B) {
	for _, f := range append(slices.Concat(ordinary, manyDoors), family{"300-doors", func(side int) *level.Level { return crowdedMaze(side, 300) }}) {
		b.Run(f.name, func(b *testing.B) {
			s := classify(b, f.make(50))
			for b.Loop() {
				must(s.Suggest(b.Context(), 8, time.Hour))(b)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
		})
	}
}

func BenchmarkWhy(b *testing.B) {
	for _, side := range []int{50, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			s := classify(b, generated(generate.MazeCorridors, 10, 1)(side))
			cells := samples(s)
			for i := 0; b.Loop(); i++ {
				must(s.Why(b.Context(), cells[i%len(cells)]))(b)
			}
		})
	}
}

// BenchmarkLargest runs every analysis on levels of the greatest size, with budgets of a second.
func BenchmarkLargest(b *testing.B) {
	tooltest.RequireFull(b)
	millionDoors := family{"million-doors", func(side int) *level.Level { return noise(side, 0, side*side/3) }}
	for _, f := range slices.Concat(ordinary, manyDoors, []family{millionDoors}) {
		b.Run(f.name, func(b *testing.B) {
			l, ctx := f.make(level.MaxSide), b.Context()
			worst := map[string]time.Duration{}
			measure := func(name string, work func()) { worst[name] = max(worst[name], timed(work)) }
			for b.Loop() {
				var s *keys.Starts
				measure("classify", func() { s = classify(b, l) })
				measure("heat", func() { must(s.Heat(ctx))(b) })
				measure("suggest", func() { must(s.Suggest(ctx, 8, time.Second))(b) })
				for _, c := range slices.CompactFunc(samples(s), func(a, b level.Cell) bool { return s.At(a) == s.At(b) }) {
					measure("why", func() { must(s.Why(ctx, c))(b) })
					measure("roles", func() { must(s.Roles(ctx, c, time.Second))(b) })
					measure("graph", func() { must(s.Dependencies(ctx, c))(b) })
					if s.At(c) != keys.Unsolvable {
						measure("route", func() { must(s.Walkthrough(ctx, c, time.Second))(b) })
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			for name, took := range worst {
				b.ReportMetric(took.Seconds(), name+"-s")
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapSys>>20), "peak-heap-MB-so-far")
		})
	}
}
