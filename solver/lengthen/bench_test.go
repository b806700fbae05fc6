package lengthen_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"mazewright/fileio"
	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver/lengthen"
	"mazewright/solver/room"
)

// Pass -benchtime 1x to run each line once.

func seconds(work func()) float64 {
	began := time.Now()
	work()
	return time.Since(began).Seconds()
}

func BenchmarkCases(b *testing.B) {
	cases := readShared[sharedCase](b, "cases/lengthen.json")
	for b.Loop() {
		for _, c := range cases {
			c.verify(b)
		}
	}
}

func eachPatheryMap(b *testing.B, work func(*testing.B, patheryMap)) {
	for i, m := range readShared[patheryMap](b, "data/pathery/maps.json") {
		b.Run(fmt.Sprintf("%d-%dx%d", i+1, len(m.Rows), len(m.Rows[0])), func(b *testing.B) {
			for b.Loop() {
				work(b, m)
			}
		})
	}
}

// timesTo returns the seconds that each of ten seeds takes to reach a distance, in rising order.
func (m patheryMap) timesTo(b *testing.B, distance int) (times []float64) {
	for seed := range uint64(10) {
		times = append(times, seconds(func() {
			if got := m.solve(b, seed, 5*time.Second, reaches(distance)).Best().Distance(); got < distance {
				b.Errorf("seed %d reached %d of %d", seed, got, distance)
			}
		}))
	}
	slices.Sort(times)
	return times
}

// BenchmarkPathery reaches each record. The target is 5 s on every seed.
func BenchmarkPathery(b *testing.B) {
	eachPatheryMap(b, func(b *testing.B, m patheryMap) {
		times := m.timesTo(b, m.Record)
		b.ReportMetric(times[len(times)/2], "median-s")
		b.ReportMetric(times[len(times)-1], "worst-s")
	})
}

// BenchmarkAgainstReference races to the score that two million tries of the reference reach. The reference is
// timed for the fewest of its rounds that reach that score. The target is 20 times faster.
func BenchmarkAgainstReference(b *testing.B) {
	tooltest.RequireFull(b)
	program := tooltest.BuildReference(b)
	eachPatheryMap(b, func(b *testing.B, m patheryMap) {
		const round = 200_000
		target, whole := m.runReference(b, program, 10*round)
		score, theirs := 0, 0.0
		for tries := round; score < target; tries += round {
			score, theirs = m.runReference(b, program, tries)
		}
		ours := m.timesTo(b, target)[5]
		b.ReportMetric(float64(target), "score")
		b.ReportMetric(whole/ours, "times-its-run")
		b.ReportMetric(theirs/ours, "times-faster")
	})
}

func (m patheryMap) runReference(b *testing.B, program string, tries int) (score int, took float64) {
	var rows []string
	for r, row := range m.Rows {
		text := []byte(row)
		for c := range text {
			cell := level.Cell{Row: r, Col: c}
			if i := slices.Index(m.Via, cell); i >= 0 {
				text[c] = byte('1' + i)
			} else if text[c] == '.' && level.Span(m.Starts[0], m.Starts[1]).Contains(cell) {
				text[c] = '@'
			}
		}
		rows = append(rows, string(text))
	}
	reference := exec.Command(program, "lengthen", strconv.Itoa(m.Walls), strconv.Itoa(tries))
	reference.Stdin = strings.NewReader(strings.Join(rows, "\n"))
	output, err := reference.Output()
	if err == nil {
		score, err = strconv.Atoi(strings.TrimSpace(string(output)))
	}
	if err != nil {
		b.Fatal(err)
	}
	return score, reference.ProcessState.UserTime().Seconds()
}

// BenchmarkPatheryProofs proves the 7x13 maps, or gives up after 10 s.
func BenchmarkPatheryProofs(b *testing.B) {
	tooltest.RequireFull(b)
	eachPatheryMap(b, func(b *testing.B, m patheryMap) {
		if len(m.Rows) > 7 {
			b.SkipNow()
		}
		r := m.solve(b, 0, lengthen.DefaultTime, never)
		b.ReportMetric(float64(len(m.Via)), "checkpoints")
		b.ReportMetric(map[bool]float64{true: 1}[r.Proved], "proved")
	})
}

func keyMaze(t testing.TB, side, doors int, style generate.MazeStyle) *level.Level {
	l, err := generate.Maze(t.Context(), side, side, generate.MazeOptions{Doors: doors, Style: style, Loops: 50, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// reportGains searches for the given time, and reports the first gain and the last.
func reportGains(b *testing.B, l *level.Level, walls int, limit time.Duration) {
	for b.Loop() {
		began, first := time.Now(), 0.0
		r := solveUntil(b, l, lengthen.Options{MaxWalls: walls, Time: limit}, func(r lengthen.Result) bool {
			if first == 0 && gains(r) {
				first = time.Since(began).Seconds()
			}
			return false
		})
		b.ReportMetric(first, "first-gain-s")
		b.ReportMetric(float64(r.Before().Distance()), "before")
		b.ReportMetric(float64(r.Best().Distance()), "distance")
		b.ReportMetric(float64(len(r.Best().Walls)), "walls")
	}
}

// BenchmarkDungeon spends 30 walls on 50x50 levels with 10 doors. The target is a first gain in 0.2 s.
func BenchmarkDungeon(b *testing.B) {
	for _, style := range generate.MazeStyles() {
		b.Run(style.String(), func(b *testing.B) { reportGains(b, keyMaze(b, 50, 10, style), 30, time.Second) })
	}
}

// BenchmarkZelda spends 15 walls on each dungeon.
func BenchmarkZelda(b *testing.B) {
	tooltest.RequireFull(b)
	for _, path := range leveltest.Glob(b, leveltest.Shared(b, "data/zelda/*.maze")) {
		b.Run(filepath.Base(path), func(b *testing.B) {
			read, err := fileio.ReadFile(path, fileio.ReadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			reportGains(b, read.Pack.At(0), 15, 2*time.Second)
		})
	}
}

func openFloor(side int) *level.Level {
	l, _ := level.New(side, side)
	return l.With(at(1, 1), level.Start).With(at(side, side), level.Exit)
}

// BenchmarkAgainstRoom has no limit on walls. The target is room's distance.
func BenchmarkAgainstRoom(b *testing.B) {
	for _, side := range []int{14, 30, 50} {
		b.Run(strconv.Itoa(side), func(b *testing.B) {
			reportGains(b, openFloor(side), lengthen.NoLimit, time.Second)
			snake, err := room.Solve(b.Context(), openFloor(side), room.Options{Budget: time.Second})
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(snake.Distance), "room")
		})
	}
}

// BenchmarkLargest runs the command for 5 s on 1024x1024. The targets are that time and 1 GB.
func BenchmarkLargest(b *testing.B) {
	tooltest.RequireFull(b)
	program, path := tooltest.BuildCLI(b), filepath.Join(b.TempDir(), "level.txt")
	open, doors := openFloor(1024), keyMaze(b, 1024, 10, generate.MazeRooms)
	for _, c := range []struct {
		name  string
		level *level.Level
		flags string
	}{
		{"open-30", open, "--budget 30"}, {"open-any", open, ""}, {"open-via", open, "--via 900,100 --via 100,900"},
		{"doors-30", doors, "--budget 30"}, {"doors-any", doors, ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			err := os.WriteFile(path, []byte(strings.Join(c.level.Text(), "\n")), 0o600)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				run := tooltest.Measure(b, exec.Command(program, strings.Fields("lengthen --json --time 5s "+path+" "+c.flags)...))
				var before, distance float64
				_, err := fmt.Sscanf(run.Stdout, `{"before":%g,"distance":%g`, &before, &distance)
				if err != nil {
					b.Fatal(err, run.Stderr)
				}
				b.ReportMetric(before, "before")
				b.ReportMetric(distance, "distance")
				b.ReportMetric(run.Wall.Seconds(), "s")
				b.ReportMetric(run.Megabytes, "peak-MB")
			}
		})
	}
}
