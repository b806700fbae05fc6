package judge

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"testing"
	"time"

	"mazewright/internal/tooltest"
)

// BenchmarkJudgeSolve runs the real `mazewright-cli judge solve` on each of a package's tests, and
// then measures the slowest. The peak memory is the greatest of them all.
func BenchmarkJudgeSolve(b *testing.B) {
	cli := build(b, "mazewright-cli", "go", "build", "mazewright/cmd/mazewright-cli")
	for _, p := range Problems() {
		b.Run(p.String(), func(b *testing.B) {
			cases := must(p.rules().cases(b.Context(), newRandom(1)))
			cpu, peak := make([]time.Duration, len(cases)), 0
			for i, c := range cases {
				var kilobytes int
				cpu[i], kilobytes = solveInProcess(b, cli, c.Input)
				peak = max(peak, kilobytes)
			}
			worst, total := cases[slices.Index(cpu, slices.Max(cpu))], time.Duration(0)
			for b.Loop() {
				spent, kilobytes := solveInProcess(b, cli, worst.Input)
				total, peak = total+spent, max(peak, kilobytes)
			}
			b.Logf("the slowest input is %s; the judge allows %v and %d MB", worst.name, p.TimeLimit(), p.rules().memoryLimit)
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "wall-ms")
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "cpu-ms")
			b.ReportMetric(float64(peak)/1024, "peak-MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}

// solveInProcess leaves the memory to GNU time, since Linux would count this process's own peak into its child's.
func solveInProcess(b *testing.B, cli string, in Input) (cpu time.Duration, kilobytes int) {
	tooltest.Require(b, "time")
	var usage bytes.Buffer
	cmd := exec.Command("time", "-f", "%M", cli, "judge", "solve", in.Problem.String())
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(in.Text())), &usage
	err := cmd.Run()
	if err == nil {
		_, err = fmt.Sscan(usage.String(), &kilobytes)
	}
	if err != nil {
		b.Fatalf("%v: %s", err, &usage)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), kilobytes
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
