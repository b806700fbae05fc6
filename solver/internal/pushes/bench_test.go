package pushes_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

type explained struct {
	tooltest.Run
	Route    string
	Shortest bool
}

// explain runs the command, and checks the route that it prints, if any.
func explain(b *testing.B, program string, k known, args ...string) explained {
	e := explained{Run: tooltest.Measure(b, exec.Command(program, append([]string{"explain", "--json"}, args...)...))}
	start, _ := k.level.Start()
	if json.Unmarshal([]byte(e.Stdout), &e) == nil {
		if err := keys.Check(k.level, start, e.Route); err != nil || e.Shortest && k.moves > 0 && len(e.Route) != k.moves {
			b.Errorf("%s: %d moves, want %d; %v", k.name, len(e.Route), k.moves, err)
		}
	}
	return e
}

func saved(b *testing.B, l *level.Level) string {
	path := filepath.Join(b.TempDir(), "level.maze")
	pack, _ := level.NewPack(l)
	if err := fileio.WriteFile(path, pack, fileio.Native); err != nil {
		b.Fatal(err)
	}
	return path
}

// BenchmarkMicroban explains each level in a process of its own. MAZEWRIGHT_FESTIVAL names the peer's program.
func BenchmarkMicroban(b *testing.B) {
	tooltest.RequireFull(b)
	program, path := tooltest.BuildCLI(b), leveltest.Shared(b, microbanPath)
	var times []time.Duration
	var total time.Duration
	var solved, proved, megabytes float64
	for _, k := range microban(b) {
		e := explain(b, program, k, path, "--level", k.name, "--time", "10s")
		if times, total, megabytes = append(times, e.CPU), total+e.CPU, max(megabytes, e.Megabytes); e.Route != "" {
			solved++
		}
		if e.Shortest {
			proved++
		}
	}
	slices.Sort(times)
	b.ReportMetric(solved, "solved")
	b.ReportMetric(proved, "proved")
	b.ReportMetric(total.Seconds(), "cpu-s")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-cpu-ms")
	b.ReportMetric(times[len(times)-1].Seconds(), "most-cpu-s")
	b.ReportMetric(megabytes, "most-MB")
	if peer := os.Getenv("MAZEWRIGHT_FESTIVAL"); peer != "" {
		folder := b.TempDir()
		b.Chdir(folder)
		run := tooltest.Measure(b, exec.Command(peer, path, "-cores", "1", "-time", "60", "-out_file", filepath.Join(folder, "solutions.sok")))
		solutions, _ := os.ReadFile("solutions.sok")
		b.ReportMetric(float64(strings.Count(string(solutions), "Solution")), "peer-solved")
		b.ReportMetric(run.CPU.Seconds(), "peer-cpu-s")
	}
}

func BenchmarkPsychopath(b *testing.B) {
	tooltest.RequireFull(b)
	levels, program := psychopath(b), tooltest.BuildCLI(b)
	var solved, asShort float64
	for _, k := range levels {
		e := explain(b, program, k, saved(b, k.level), "--time", "2s")
		if e.Route != "" && e.Wall < 5*time.Second {
			if solved++; len(e.Route) <= k.moves {
				asShort++
			}
		}
		fmt.Printf("%s: %d moves, best known %d, %v\n", k.name, len(e.Route), k.moves, e.Wall.Round(time.Millisecond))
	}
	b.ReportMetric(solved, "solved")
	b.ReportMetric(asShort, "as-short-as-known")
}

// BenchmarkBlockRooms gives a second to each of the first eight solvable dungeons of a kind.
func BenchmarkBlockRooms(b *testing.B) {
	program := tooltest.BuildCLI(b)
	for _, name := range []string{"gates", "keys"} {
		for _, resets := range []bool{true, false} {
			b.Run(fmt.Sprintf("%s/resets=%v", name, resets), func(b *testing.B) {
				var proved, toProve, toSettle float64
				for _, seed := range []uint64{0, 1, 2, 3, 5, 6, 7, 8} {
					k := known{name: name, level: dungeon(b, name, resets, seed)}
					path := saved(b, k.level)
					e, safety := explain(b, program, k, path, "--time", "1s"), tooltest.Measure(b, exec.Command(program, "softlocks", path, "--time", "1s"))
					if e.Route == "" || safety.Status > 1 {
						b.Errorf("seed %d: %s%s", seed, e.Stderr, safety.Stderr)
					}
					fmt.Printf("seed %d: %d moves in %v, shortest: %v; softlocks in %v\n", seed, len(e.Route), e.CPU, e.Shortest, safety.CPU)
					if toSettle = max(toSettle, safety.CPU.Seconds()); e.Shortest {
						proved, toProve = proved+1, max(toProve, e.CPU.Seconds())
					}
				}
				b.ReportMetric(proved, "proved")
				b.ReportMetric(toProve, "most-proof-cpu-s")
				b.ReportMetric(toSettle, "most-softlocks-cpu-s")
			})
		}
	}
}
