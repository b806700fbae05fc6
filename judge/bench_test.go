package judge

import (
	"bytes"
	"os/exec"
	"slices"
	"testing"
	"time"

	"mazewright/internal/testing/tooltest"
)

// BenchmarkJudgeSolve runs the real `mazewright-cli judge solve` on each of a package's tests, and
// then measures the slowest. The peak memory is the greatest of them all.
func BenchmarkJudgeSolve(b *testing.B) {
	cli := tooltest.BuildCLI(b)
	for _, p := range Problems() {
		b.Run(p.String(), func(b *testing.B) {
			cases := must(p.generatedCases(b.Context(), 1))
			cpu, peak := make([]time.Duration, len(cases)), 0.0
			for i, c := range cases {
				run := measureSolve(b, cli, c.Input)
				cpu[i], peak = run.CPU, max(peak, run.Megabytes)
			}
			worst, total := cases[slices.Index(cpu, slices.Max(cpu))], time.Duration(0)
			for b.Loop() {
				run := measureSolve(b, cli, worst.Input)
				total, peak = total+run.CPU, max(peak, run.Megabytes)
			}
			b.Logf("the slowest input is %s; the judge allows %v and %d MB", worst.Name, p.Limits().Time, p.Limits().Memory)
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "wall-ms")
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(peak, "peak-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// The peak differs from run to run, so the test leaves a margin.
func TestSolvingRoomsStaysWellWithinTheJudgesMemory(t *testing.T) {
	cli, limit := tooltest.BuildCLI(t), float64(PuzzleRooms.Limits().Memory)
	for range 5 {
		if run := measureSolve(t, cli, OfWidths(span(51, 100)...)); run.Megabytes > limit-2 {
			t.Errorf("it took %.1f MB of the %g allowed", run.Megabytes, limit)
		}
	}
}

func measureSolve(b testing.TB, cli string, in Input) tooltest.Run {
	cmd := exec.Command(cli, "judge", "solve", in.Problem.String())
	cmd.Stdin = bytes.NewReader(must(in.Text()))
	run := tooltest.Measure(b, cmd)
	if run.Status != 0 {
		b.Fatalf("status %d: %s", run.Status, run.Stderr)
	}
	return run
}

// BenchmarkStress measures finding and shrinking a counterexample to each wrong solution, with a
// new seed each time, and the default run that an accepted one passes.
func BenchmarkStress(b *testing.B) {
	for _, p := range Problems() {
		for _, folder := range []string{"wrong_answer", "accepted"} {
			for _, source := range submissions(b, p, folder) {
				b.Run(p.String()+"/"+nameOf(source), func(b *testing.B) {
					program := compiled(b, source)
					var slowest time.Duration
					for seed := uint64(1); b.Loop(); seed++ {
						began := time.Now()
						result := must(p.Stress(b.Context(), program, StressOptions{Seed: seed}))
						slowest = max(slowest, time.Since(began))
						if (result.Failure == nil) != (folder == "accepted") {
							b.Fatalf("seed %d: %+v", seed, result)
						}
					}
					b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "mean-s")
					b.ReportMetric(slowest.Seconds(), "slowest-s")
					b.ReportMetric(0, "ns/op")
				})
			}
		}
	}
}
