package room_test

import (
	"context"
	"fmt"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver/room"
)

// row runs one line of a table. It prints the seconds of a run and the peak memory, beside what work reports.
// Pass -benchtime 1x to run each line once.
func row(b *testing.B, name string, work func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		debug.FreeOSMemory()
		peak := watchMemory()
		for b.Loop() {
			work(b)
		}
		b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s")
		b.ReportMetric(peak(), "peak-MB")
		b.ReportMetric(0, "ns/op")
	})
}

// watchMemory samples what the process holds from the system, until its result is called for the peak.
func watchMemory() (peakMB func() float64) {
	stop, result := make(chan struct{}), make(chan float64)
	go func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		peak := uint64(0)
		for stopped := false; !stopped; {
			select {
			case <-stop:
				stopped = true
			case <-time.After(20 * time.Millisecond):
			}
			metrics.Read(samples)
			peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
		}
		result <- float64(peak) / (1 << 20)
	}()
	return func() float64 {
		close(stop)
		return <-result
	}
}

func reportDesign(b *testing.B, d *room.Design) {
	b.ReportMetric(float64(d.Distance), "distance")
	b.ReportMetric(float64(d.UpperBound), "at-most")
}

// reach runs until the record is matched, or the limit is up.
func reach(b *testing.B, r record, limit time.Duration) {
	name := "free"
	if r.corners {
		name = "corners"
	}
	row(b, fmt.Sprintf("%s-%dx%d", name, r.rows, r.cols), func(b *testing.B) {
		d, err := solveUntil(b, r.level(b), limit, func(d *room.Design) bool { return d.Distance >= r.distance })
		if err != nil {
			b.Fatal(err)
		}
		reportDesign(b, d)
		b.ReportMetric(float64(r.distance), "target")
		b.ReportMetric(limit.Seconds(), "limit-s")
		if r.exact && (d.Distance > r.distance || d.UpperBound < r.distance) {
			b.Errorf("distance %d, at most %d, but the optimum is %d", d.Distance, d.UpperBound, r.distance)
		}
	})
}

// prove runs until the design is proved best, or the limit is up.
func prove(b *testing.B, rows, cols int, limit time.Duration) {
	row(b, fmt.Sprintf("proved-%dx%d", rows, cols), func(b *testing.B) {
		reportDesign(b, solveFor(b, blank(b, rows, cols), limit))
		b.ReportMetric(limit.Seconds(), "limit-s")
	})
}

func solveFor(t testing.TB, l *level.Level, budget time.Duration) *room.Design {
	d, err := room.Solve(t.Context(), l, room.Options{Budget: budget})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// BenchmarkTargets prints the table of targets. A line meets its target if it reaches the distance, or proves
// it (distance = at-most), within limit-s. Lines that reach for a record stop at the first report that matches it.
func BenchmarkTargets(b *testing.B) {
	records := readRecords(b)
	row(b, "proved-all-to-12x12-and-cases", func(b *testing.B) {
		for _, r := range records {
			if r.cols <= 12 {
				wantProved(b, r.level(b), r.distance)
			}
		}
		for _, c := range readCases(b) {
			c.verify(b)
		}
	})
	prove(b, 12, 12, 10*time.Second)
	prove(b, 14, 14, 120*time.Second)
	for _, r := range append(records, record{rows: 18, cols: 18, distance: 203}) {
		switch {
		case r.cols <= 12:
		case r.corners:
			reach(b, r, 30*time.Second)
		default:
			reach(b, r, 10*time.Second)
		}
	}
	// No optimum is published for these, so the proof stands in for it.
	for _, size := range [][2]int{{13, 15}, {13, 17}, {14, 16}, {15, 17}, {12, 24}} {
		prove(b, size[0], size[1], 10*time.Second)
	}
}

// BenchmarkAgainstReference proves 10x10 with both solvers. The target is 20 times faster.
func BenchmarkAgainstReference(b *testing.B) {
	program := tooltest.BuildReference(b)
	l := blank(b, 10, 10)
	reference := exec.Command(program, "room")
	reference.Stdin = strings.NewReader(strings.Join(l.Text(), "\n"))
	began := time.Now()
	output, err := reference.Output()
	theirs := time.Since(began)
	if err != nil {
		b.Fatal(err)
	}
	distance, err := strconv.Atoi(strings.TrimSpace(string(output)))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		wantProved(b, l, distance)
	}
	b.ReportMetric(theirs.Seconds(), "reference-s")
	b.ReportMetric(theirs.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "times-faster")
}

// BenchmarkJudge designs the judge's largest input: 50 rooms of 4 rows, all of different widths near 100.
func BenchmarkJudge(b *testing.B) {
	row(b, "50-rooms", func(b *testing.B) {
		for cols := 51; cols <= 100; cols++ {
			solveFor(b, blank(b, 4, cols), patient)
		}
	})
}

// BenchmarkBeyondRecords prints what ten seconds reach where nothing is published.
func BenchmarkBeyondRecords(b *testing.B) {
	tooltest.RequireFull(b)
	for _, side := range []int{19, 20, 21, 22, 23, 24, 50, 100} {
		row(b, fmt.Sprintf("free-%dx%[1]d", side), func(b *testing.B) {
			reportDesign(b, solveFor(b, blank(b, side, side), room.DefaultBudget))
		})
	}
}

// BenchmarkProofs prints how long larger squares take to prove.
func BenchmarkProofs(b *testing.B) {
	tooltest.RequireFull(b)
	for side := 15; side <= 18; side++ {
		prove(b, side, side, 2*time.Minute)
	}
}

// BenchmarkDrawn designs levels with fixed ends and six stops, for a second each. The larger are too wide to sweep.
func BenchmarkDrawn(b *testing.B) {
	benchmarkTerrains(b, 50, time.Second)
	benchmarkTerrains(b, 200, time.Second)
}

// BenchmarkManyStops counts the levels with 60 stops that get a design within a second.
func BenchmarkManyStops(b *testing.B) {
	var levels []*level.Level
	for _, ground := range terrains {
		for seed := range uint64(6) {
			levels = append(levels, withStops(b, drawn(b, ground.draw, 100, seed), 2, 60, seed))
		}
	}
	row(b, "100x100", func(b *testing.B) {
		designed := 0
		for _, l := range levels {
			if _, err := solveUntil(b, l, time.Second, anyDesign); err == nil {
				designed++
			}
		}
		b.ReportMetric(float64(designed), fmt.Sprint("of-", len(levels)))
	})
}

// BenchmarkLargest does the same at the level limit. The targets are the budget, 2 GB, and 100 ms to cancel.
func BenchmarkLargest(b *testing.B) {
	tooltest.RequireFull(b)
	benchmarkTerrains(b, level.MaxSide, 5*time.Second)
	l := blank(b, level.MaxSide, level.MaxSide)
	row(b, "cancel", func(b *testing.B) {
		var delays []float64
		for after := 5 * time.Millisecond; after < 3*time.Second; after *= 2 {
			ctx, cancel := context.WithTimeout(b.Context(), after)
			deadline, _ := ctx.Deadline()
			_, _ = room.Solve(ctx, l, room.Options{}) // either result is right, depending on the time
			delays = append(delays, time.Since(deadline).Seconds())
			cancel()
		}
		b.ReportMetric(1000*slices.Max(delays), "worst-cancel-ms")
	})
}

func benchmarkTerrains(b *testing.B, side int, budget time.Duration) {
	for _, ground := range terrains {
		b.Run(ground.name, func(b *testing.B) {
			l := withStops(b, drawn(b, ground.draw, side, 1), 2, 6, 1)
			row(b, fmt.Sprintf("%dx%[1]d", side), func(b *testing.B) {
				began, first := time.Now(), time.Duration(0)
				d, err := room.Solve(b.Context(), l, room.Options{Budget: budget, Progress: func(p room.Progress) {
					if first == 0 && p.Best != nil {
						first = time.Since(began)
					}
				}})
				if err != nil {
					b.Fatal(err)
				}
				reportDesign(b, d)
				b.ReportMetric(first.Seconds(), "first-design-s")
				b.ReportMetric(budget.Seconds(), "limit-s")
			})
		})
	}
}
