package keys_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

// answerAll works out the verdicts, the shortest route and the shortest softlock, and reports whether all are proved.
func answerAll(b *testing.B, l *level.Level, limit time.Duration) bool {
	start, _ := l.Start()
	route, err := classify(b, l).Walkthrough(b.Context(), start, limit)
	safety := must(must(keys.CheckSafety(b.Context(), l, start, limit))(b).Shorten(b.Context(), limit))(b)
	return safety.State == keys.Unwinnable || err == nil && route.Shortest && (safety.Softlock == nil || safety.Softlock.Shortest)
}

// The targets are 0.1 s for each dungeon, and LoZ2_2 at 100 times the speed of the reference.
func BenchmarkZelda(b *testing.B) {
	dungeons := zelda(b)
	reference := exec.Command(tooltest.BuildReference(b), "dungeon")
	reference.Stdin = bytes.NewReader(must(os.ReadFile(leveltest.Shared(b, "data/zelda/LoZ2_2.maze")))(b))
	theirs := tooltest.Measure(b, reference).CPU
	best := map[string]time.Duration{}
	for b.Loop() {
		for _, d := range dungeons {
			took := timed(func() {
				if !answerAll(b, d.level, ample) {
					b.Fatalf("%s is not proved", d.name)
				}
			})
			if best[d.name] == 0 || took < best[d.name] {
				best[d.name] = took
			}
		}
	}
	var worst time.Duration
	for _, took := range best {
		worst = max(worst, took)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(theirs)/float64(best["LoZ2_2"]), "times-faster")
}

// reportWorst runs a job on the levels of some seeds, and reports its worst time and how often it succeeded.
func reportWorst(b *testing.B, seeds int, make func(seed uint64) (*level.Level, level.Cell), job func(*level.Level, level.Cell) bool) {
	var worst time.Duration
	succeeded := 0
	for b.Loop() {
		succeeded = 0
		for seed := range uint64(seeds) {
			l, start := make(seed)
			worst = max(worst, timed(func() {
				if job(l, start) {
					succeeded++
				}
			}))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	b.ReportMetric(float64(succeeded), fmt.Sprintf("proved-of-%d", seeds))
}

// The target is 2 s for 8 small keys, 8 locks and 12 letters.
func BenchmarkZeldaLike(b *testing.B) {
	for name, drops := range map[string]dropping{"drops-back": backwards, "drops-anywhere": anywhere} {
		b.Run(name, func(b *testing.B) {
			p := blueprint{side: 73, room: 8, locks: 8, letters: 12, arrows: 5, loops: 5, smallKeys: anyEarlier, drops: drops}
			reportWorst(b, 30, p.build, func(l *level.Level, _ level.Cell) bool { return answerAll(b, l, 2*time.Second) })
		})
	}
}

type dungeonFamily struct {
	name string
	make func(seed uint64) (*level.Level, level.Cell)
}

func largeDungeons() []dungeonFamily {
	large := func(room int, smallKeys keyPlacing, drops dropping) func(uint64) (*level.Level, level.Cell) {
		return blueprint{side: 128, room: room, locks: 20, letters: 26, treasures: 50, arrows: 30, loops: 20, smallKeys: smallKeys, drops: drops}.build
	}
	return []dungeonFamily{
		{"keys-beside-locks", large(8, besideLock, withinZone)},
		{"keys-at-start", large(8, atStart, withinZone)},
		{"keys-earlier", large(8, anyEarlier, withinZone)},
		{"drops-back", large(8, besideLock, backwards)},
		{"drops-back-keys-at-start", large(8, atStart, backwards)},
		{"drops-anywhere", large(8, anyEarlier, anywhere)},
		{"maze", large(1, besideLock, withinZone)},
		{"maze-drops-back", large(1, anyEarlier, backwards)},
		{"scattered", scattered},
	}
}

// The targets, at 128x128 with 20 small keys and locks, 26 letters, 50 treasures and 30 one-way tiles,
// are verdicts in 0.2 s, and whether a softlock exists in 2 s and 500 MB.
func BenchmarkLargeDungeon(b *testing.B) { benchmarkFamilies(b, largeDungeons()) }

func benchmarkFamilies(b *testing.B, families []dungeonFamily) {
	const seeds = 10
	for _, f := range families {
		b.Run("verdicts/"+f.name, func(b *testing.B) {
			reportWorst(b, seeds, f.make, func(l *level.Level, _ level.Cell) bool { return errOf(keys.Classify(b.Context(), l)) == nil })
		})
		b.Run("softlock/"+f.name, func(b *testing.B) {
			var states [keys.Safe + 1]int
			reportWorst(b, seeds, f.make, func(l *level.Level, start level.Cell) bool {
				safety, err := keys.CheckSafety(b.Context(), l, start, 2*time.Second)
				if err == nil {
					states[safety.State]++
				}
				return err == nil
			})
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(states[keys.Safe]/b.N), "safe")
			b.ReportMetric(float64(states[keys.CanGetStuck]/b.N), "stuck")
			b.ReportMetric(float64(memory.HeapSys>>20), "peak-heap-MB-so-far")
		})
	}
}

// The target is a proof within 1 s on an 81x81 maze with 26 keys.
func BenchmarkTour81(b *testing.B) {
	withoutExit := func(l *level.Level, start level.Cell) (*level.Level, level.Cell) {
		return leveltest.Parse(b, strings.Split(strings.ReplaceAll(strings.Join(l.Text(), "\n"), "*", "."), "\n")...), start
	}
	fromGenerator := func(style generate.MazeStyle, loops int) func(uint64) (*level.Level, level.Cell) {
		return func(seed uint64) (*level.Level, level.Cell) {
			l := generated(style, loops, seed)(81)
			start, _ := l.Start()
			return withoutExit(l, start)
		}
	}
	keysOnly := func(loops int) func(uint64) (*level.Level, level.Cell) {
		return func(seed uint64) (*level.Level, level.Cell) {
			random := rand.New(rand.NewPCG(seed, 0))
			d := perfectMaze(81, 81, random)
			scatter(d, random, level.Floor, 27, "@"+allKeys)
			scatter(d, random, level.Wall, loops, ".")
			start, _ := d.Level().Start()
			return d.Level(), start
		}
	}
	for _, f := range []dungeonFamily{
		{"tree", func(seed uint64) (*level.Level, level.Cell) { return withoutExit(chainMaze(81, 0, seed)) }},
		{"tree+40-loops", func(seed uint64) (*level.Level, level.Cell) { return withoutExit(chainMaze(81, 40, seed)) }},
		{"doors-anywhere", blueprint{side: 81, room: 1, letters: 26, loops: 4}.build},
		{"no-doors", keysOnly(0)},
		{"no-doors+loops", keysOnly(100)},
		{"corridors+loops", fromGenerator(generate.MazeCorridors, 50)},
		{"rooms+loops", fromGenerator(generate.MazeRooms, 50)},
	} {
		b.Run(f.name, func(b *testing.B) {
			reportWorst(b, 10, f.make, func(l *level.Level, start level.Cell) bool {
				tour, err := keys.Tour(b.Context(), l, start, time.Second)
				return err == nil && tour.Shortest
			})
		})
	}
}
