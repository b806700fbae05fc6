package fileio

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"mazewright/fileio/internal/source"
	"mazewright/internal/tooltest"
	"mazewright/level"
)

// A child's peak memory starts at its parent's, so commands are measured from a fresh copy of this program.
const measureVariable = "MAZEWRIGHT_MEASURE"

func TestMain(m *testing.M) {
	if os.Getenv(measureVariable) == "" {
		os.Exit(m.Run())
	}
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr
	start := time.Now()
	cmd.Run()
	state := cmd.ProcessState
	fmt.Println(state.ExitCode(), int64(time.Since(start)), int64(state.UserTime()+state.SystemTime()), state.SysUsage().(*syscall.Rusage).Maxrss)
}

type usage struct {
	status    int
	wall, cpu time.Duration
	megabytes float64
	stderr    string
}

func measure(b *testing.B, cmd *exec.Cmd) (u usage) {
	self, _ := os.Executable()
	outer := exec.Command(self, cmd.Args...)
	var stderr bytes.Buffer
	outer.Env, outer.Stdin, outer.Stderr = append(cmd.Environ(), measureVariable+"=1"), cmd.Stdin, &stderr
	output, err := outer.Output()
	if err == nil {
		_, err = fmt.Sscan(string(output), &u.status, &u.wall, &u.cpu, &u.megabytes)
	}
	if err != nil {
		b.Fatal(err, stderr.String())
	}
	u.megabytes, u.stderr = u.megabytes/1024, stderr.String()
	return u
}

func buildCLI(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "mazewright-cli")
	if output, err := exec.Command("go", "build", "-o", path, "mazewright/cmd/mazewright-cli").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return path
}

// BenchmarkTMXToTMJBesideTiled converts a 1024x1024 map with both programs, each as a whole process.
func BenchmarkTMXToTMJBesideTiled(b *testing.B) {
	tooltest.Require(b, "tiled")
	cli, dir := buildCLI(b), b.TempDir()
	p := level.Single(patterned(b, 1024, 1024, 0))
	in, ourOut, theirOut := filepath.Join(dir, "in.tmx"), filepath.Join(dir, "ours.tmj"), filepath.Join(dir, "theirs.tmj")
	if err := WriteFile(in, p, TMX); err != nil {
		b.Fatal(err)
	}
	var ours, theirs usage
	var ourTimes, theirTimes []time.Duration
	for b.Loop() {
		os.Remove(ourOut)
		ours, theirs = measure(b, exec.Command(cli, "convert", in, ourOut)), measure(b, tiledExport(b, in, theirOut))
		ourTimes, theirTimes = append(ourTimes, ours.wall), append(theirTimes, theirs.wall)
	}
	wantPack(b, mustReadFile(b, ourOut, ReadOptions{}).Pack, p)
	wantPack(b, mustReadFile(b, theirOut, ReadOptions{}).Pack, p)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(theirTimes)/median(ourTimes), "times-faster")
	b.ReportMetric(theirs.cpu.Seconds()/ours.cpu.Seconds(), "times-less-cpu")
	b.ReportMetric(1000*median(ourTimes), "our-ms")
	b.ReportMetric(1000*median(theirTimes), "tiled-ms")
	b.ReportMetric(ours.megabytes, "our-MB")
	b.ReportMetric(theirs.megabytes, "tiled-MB")
}

// BenchmarkRefusal gives the program each file that is past a limit, made as large as a file may be,
// from disk and through a pipe. The targets are 1 s and 200 MB.
func BenchmarkRefusal(b *testing.B) {
	if os.Getenv("MAZEWRIGHT_BENCH") != "full" {
		b.Skip("set MAZEWRIGHT_BENCH=full")
	}
	cli, dir := buildCLI(b), b.TempDir()
	tooLarge := excess{"large file", "64 MB", func() string { return strings.Repeat("\n", 2*source.MaxBytes) }}
	for _, c := range append(excesses(b, source.MaxBytes-1<<20), tooLarge) {
		b.Run(c.name, func(b *testing.B) {
			text := c.text()
			path := put(b, dir, "in", text)
			var worst usage
			for range b.N {
				piped := exec.Command(cli, "starts", "-")
				piped.Stdin = strings.NewReader(text)
				for _, cmd := range []*exec.Cmd{exec.Command(cli, "starts", path), piped} {
					u := measure(b, cmd)
					if u.status != 2 || !strings.Contains(u.stderr, c.limit) {
						b.Fatalf("status %d: %s", u.status, u.stderr)
					}
					worst = usage{wall: max(worst.wall, u.wall), cpu: max(worst.cpu, u.cpu), megabytes: max(worst.megabytes, u.megabytes)}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst.wall.Seconds(), "s")
			b.ReportMetric(worst.cpu.Seconds(), "cpu-s")
			b.ReportMetric(worst.megabytes, "MB")
		})
	}
}
