package escape_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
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
	"mazewright/solver/escape"
)

// Every solver runs as a program of its own, so that each is charged alike for starting, reading
// and writing, and has its own CPU time and peak memory.

// usage is what a run cost.
type usage struct{ milliseconds, megabytes float64 }

// timedOut is the status of timeout(1) when it has ended its program.
const timedOut = 124

// measure runs a solver, whose output must begin with the scenario's least time.
func measure(b *testing.B, s scenario, cmd *exec.Cmd) usage {
	run := tooltest.Measure(b, cmd)
	var got int
	if run.Status == timedOut {
		b.Logf("%v was stopped, so it costs more than is shown", cmd.Args)
	} else if _, err := fmt.Sscan(run.Stdout, &got); err != nil || run.Status != 0 || got != s.time {
		b.Fatalf("%s: time %d, want %d; status %d: %s", cmd.Path, got, s.time, run.Status, run.Stderr)
	}
	return usage{1000 * run.CPU.Seconds(), run.Megabytes}
}

func (s scenario) command(program string, flags ...string) *exec.Cmd {
	args := append([]string{"escape", s.mapPath}, flags...)
	if s.scenPath != "" {
		args = append(args, "--scen", s.scenPath, "--agents", strconv.Itoa(s.agents))
	}
	return exec.Command(program, args...)
}

// measureOurs reports the mean CPU time and the peak memory of our solver.
func measureOurs(b *testing.B, program string, s scenario) usage {
	var ours usage
	for b.Loop() {
		run := measure(b, s, s.command(program))
		ours = usage{ours.milliseconds + run.milliseconds, max(ours.megabytes, run.megabytes)}
	}
	ours.milliseconds /= float64(b.N)
	b.ReportMetric(ours.milliseconds, "cpu-ms")
	b.ReportMetric(ours.megabytes, "peak-MB")
	return ours
}

// measureRival runs another solver once, and returns how many times as long it takes as ours.
func measureRival(b *testing.B, name string, s scenario, ours usage, cmd *exec.Cmd) float64 {
	theirs := measure(b, s, cmd)
	b.ReportMetric(theirs.milliseconds, name+"-cpu-ms")
	b.ReportMetric(theirs.megabytes, name+"-peak-MB")
	b.ReportMetric(theirs.milliseconds/ours.milliseconds, name+"/ours")
	return theirs.milliseconds / ours.milliseconds
}

// peerRatios keeps how many times as long the peer takes as ours. MAZEWRIGHT_PEER names it: a program that
// is run as PROGRAM MAP SCEN AGENTS BLIND_BOUND, and must print the least time first. It gets a minute.
type peerRatios []float64

func (r *peerRatios) measure(b *testing.B, s scenario, ours usage) {
	if peer := os.Getenv("MAZEWRIGHT_PEER"); peer != "" {
		cmd := exec.Command("timeout", "60", peer, s.mapPath, s.scenPath, strconv.Itoa(s.agents), strconv.Itoa(s.blindBound))
		*r = append(*r, measureRival(b, "peer", s, ours, cmd))
	}
}

// BenchmarkMovingAI solves the rows of the Moving AI table: all of them in a full run, else a few.
// Those with over 300 adventurers are compared with the peer.
func BenchmarkMovingAI(b *testing.B) {
	program, peer := tooltest.BuildCLI(b), new(peerRatios)
	for _, s := range movingAI(b) {
		if tooltest.Full() || s.name == "den312d_1000" || s.name == "brc202d_1000" {
			b.Run(s.name, func(b *testing.B) {
				ours := measureOurs(b, program, s)
				if s.agents > 300 {
					peer.measure(b, s, ours)
				}
			})
		}
	}
	printRatios("the peer", *peer)
}

// BenchmarkCrossings solves crowds that queue at many gaps. The peer needs minutes for 2,000
// adventurers, so it gets only the smaller crowds.
func BenchmarkCrossings(b *testing.B) {
	program, peer := tooltest.BuildCLI(b), new(peerRatios)
	for _, s := range crossings(b) {
		if isSmall := s.agents < 2000; isSmall || tooltest.Full() {
			b.Run(s.name, func(b *testing.B) {
				ours := measureOurs(b, program, s)
				plan := solved(b, s.level(b))
				s.blindBound = plan.BlindBound
				if isSmall {
					peer.measure(b, s, ours)
				}
			})
		}
	}
	printRatios("the peer", *peer)
}

// BenchmarkTwoSeconds reports how far from the least time the plan and the bound are after two seconds on the clock.
func BenchmarkTwoSeconds(b *testing.B) {
	tooltest.RequireFull(b)
	for _, s := range crossings(b) {
		b.Run(s.name, func(b *testing.B) {
			l := s.level(b)
			for b.Loop() {
				plan, err := escape.Solve(b.Context(), l, escape.Options{Budget: 2 * time.Second})
				if err != nil {
					b.Fatal(err)
				}
				replays(b, l, plan)
				b.ReportMetric(100*float64(plan.Time-s.time)/float64(s.time), "%-above")
				b.ReportMetric(100*float64(s.time-plan.LowerBound)/float64(s.time), "%-below")
			}
		})
	}
}

// BenchmarkRoughPlan reports the plan that 100,000 in rooms have after two seconds on the clock, and the work of a first one.
func BenchmarkRoughPlan(b *testing.B) {
	l := crowd(b, 1024, 1024, generate.CrowdRooms, generate.CrowdOptions{Agents: 100_000, Seed: 1})
	for b.Loop() {
		escape.RoughPlan(l)
	}
	plan, err := escape.Solve(b.Context(), l, escape.Options{Budget: 2 * time.Second})
	if err != nil {
		b.Fatal(err)
	}
	replays(b, l, plan)
	b.ReportMetric(float64(plan.Time), "at-most")
	b.ReportMetric(float64(plan.LowerBound), "at-least")
}

func BenchmarkFloorPlans(b *testing.B) {
	program := tooltest.BuildCLI(b)
	for _, s := range floorPlans(b) {
		b.Run(s.name, func(b *testing.B) { measureOurs(b, program, s) })
	}
}

// BenchmarkLargestCrowds tries several seeds, since a few hard augmentations can take most of the time and memory.
func BenchmarkLargestCrowds(b *testing.B) {
	tooltest.RequireFull(b)
	program := tooltest.BuildCLI(b)
	for _, walls := range []generate.CrowdWalls{generate.CrowdNoWalls, generate.CrowdRooms} {
		for seed := range uint64(5) {
			b.Run(fmt.Sprintf("%v-%d", walls, seed+1), func(b *testing.B) {
				l := crowd(b, 1024, 1024, walls, generate.CrowdOptions{Agents: 100_000, Seed: seed + 1})
				measureOurs(b, program, saved(b, l, solved(b, l).Time))
			})
		}
	}
}

// BenchmarkGrowth solves a generated crowd, and then one with ten times the adventurers and the cells.
func BenchmarkGrowth(b *testing.B) {
	tooltest.RequireFull(b)
	program := tooltest.BuildCLI(b)
	for _, c := range []struct {
		walls        generate.CrowdWalls
		layout       generate.CrowdLayout
		side, agents int // of the larger
	}{
		{generate.CrowdNoWalls, generate.CrowdScattered, 1024, 100_000},
		{generate.CrowdRooms, generate.CrowdScattered, 1024, 100_000},
		{generate.CrowdNoWalls, generate.CrowdCrossing, 128, 2000},
		{generate.CrowdRooms, generate.CrowdCrossing, 128, 2000},
	} {
		var costs []float64
		for _, share := range []float64{0.1, 1} {
			side, agents := int(math.Round(float64(c.side)*math.Sqrt(share))), int(float64(c.agents)*share)
			b.Run(fmt.Sprintf("%v-%v-%d", c.layout, c.walls, agents), func(b *testing.B) {
				l := crowd(b, side, side, c.walls, generate.CrowdOptions{Agents: agents, Layout: c.layout, Seed: 1})
				costs = append(costs, measureOurs(b, program, saved(b, l, solved(b, l).Time)).milliseconds)
				if len(costs) == 2 {
					b.ReportMetric(costs[1]/costs[0], "times-a-tenth")
				}
			})
		}
	}
}

// BenchmarkReference compares with the reference solver, which builds the whole network.
func BenchmarkReference(b *testing.B) {
	tooltest.RequireFull(b)
	program, reference := tooltest.BuildCLI(b), tooltest.BuildReference(b)
	var ratios []float64
	for _, s := range movingAI(b) {
		if !slices.Contains([]string{"room-64-64-8_1000", "random-64-64-20_1000", "den312d_1000", "warehouse-10-20-10-2-1_1000"}, s.name) {
			continue
		}
		b.Run(s.name, func(b *testing.B) {
			cmd := exec.Command(reference, "escape")
			cmd.Stdin = bytes.NewReader(referenceInput(s.level(b)))
			ratios = append(ratios, measureRival(b, "reference", s, measureOurs(b, program, s), cmd))
		})
	}
	printRatios("the reference", ratios)
}

// referenceInput is the judge's input, followed by the walls.
func referenceInput(l *level.Level) []byte {
	text := fmt.Appendln(nil, len(l.Marks(level.Adventurer)), l.Rows(), l.Cols())
	for _, c := range slices.Concat(l.Marks(level.Adventurer), l.Marks(level.Rope)) {
		text = fmt.Appendln(text, c.Row+1, c.Col+1)
	}
	return fmt.Appendln(text, strings.Join(l.Text(), "\n"))
}

func printRatios(rival string, ratios []float64) {
	if len(ratios) == 0 {
		return
	}
	logs := 0.0
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	fmt.Printf("Against %s: %.1f times faster in geometric mean of %d rows, and %.1f on the worst\n",
		rival, math.Exp(logs/float64(len(ratios))), len(ratios), slices.Min(ratios))
}

// BenchmarkDoorways solves crowds that queue at one gap.
func BenchmarkDoorways(b *testing.B) {
	program := tooltest.BuildCLI(b)
	for _, s := range doorways(b) {
		if tooltest.Full() || s.agents < 1000 {
			b.Run(s.name, func(b *testing.B) { measureOurs(b, program, s) })
		}
	}
}

// saved writes l to a file, as a scenario whose least time is known.
func saved(b *testing.B, l *level.Level, seconds int) scenario {
	path := filepath.Join(b.TempDir(), "level.maze")
	if err := fileio.WriteFile(path, level.Single(l), fileio.Native); err != nil {
		b.Fatal(err)
	}
	return scenario{mapPath: path, time: seconds}
}

// BenchmarkCorners sends a block of 10 by 10 adventurers from one corner of 100 by 100 to the other.
func BenchmarkCorners(b *testing.B) {
	l := leveltest.Parse(b, slices.Repeat([]string{strings.Repeat(".", 100)}, 100)...)
	block := func(from, to level.Cell) []level.Cell { return slices.Collect(level.Span(from, to).Cells()) }
	measureOurs(b, tooltest.BuildCLI(b), saved(b, leveltest.Crowd(b, l, block(at(1, 1), at(10, 10)), block(at(91, 91), at(100, 100))), 180))
}

// BenchmarkParis solves 10,000 adventurers on a city map.
func BenchmarkParis(b *testing.B) {
	measureOurs(b, tooltest.BuildCLI(b), saved(b, crowdedParis(b), 30))
}

// BenchmarkCancel reports the longest that Solve goes without looking at its context, which is the
// longest that cancelling can take. It comes last because it solves within this program.
func BenchmarkCancel(b *testing.B) {
	tooltest.RequireFull(b)
	for _, c := range []struct {
		name         string
		side, agents int
		layout       generate.CrowdLayout
	}{
		{"queueing", 64, 500, generate.CrowdCrossing},
		{"most-cells", level.MaxSide, 1000, generate.CrowdScattered},
		{"most-adventurers", 512, level.MaxMarks, generate.CrowdScattered},
	} {
		b.Run(c.name, func(b *testing.B) {
			l := crowd(b, c.side, c.side, generate.CrowdRooms, generate.CrowdOptions{Agents: c.agents, Layout: c.layout, Seed: 1})
			var longest time.Duration
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), 10*time.Second)
				last := time.Now()
				look := func() error {
					longest, last = max(longest, time.Since(last)), time.Now()
					return ctx.Err()
				}
				if _, err := escape.Solve(watched{ctx, look}, l, escape.Options{}); err != nil && ctx.Err() == nil {
					b.Fatal(err)
				}
				look()
				cancel()
			}
			b.ReportMetric(1000*longest.Seconds(), "longest-ms")
		})
	}
}
