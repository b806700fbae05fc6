package fileio

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mazewright/fileio/internal/source"
	"mazewright/internal/tooltest"
	"mazewright/level"
)

// BenchmarkTMXToTMJBesideTiled converts a 1024x1024 map with both programs, each as a whole process.
func BenchmarkTMXToTMJBesideTiled(b *testing.B) {
	tooltest.Require(b, "tiled")
	cli, dir := tooltest.BuildCLI(b), b.TempDir()
	p := level.Single(patterned(b, 1024, 1024, 0))
	in, ourOut, theirOut := filepath.Join(dir, "in.tmx"), filepath.Join(dir, "ours.tmj"), filepath.Join(dir, "theirs.tmj")
	if err := WriteFile(in, p, TMX); err != nil {
		b.Fatal(err)
	}
	var ours, theirs tooltest.Run
	var ourTimes, theirTimes []time.Duration
	for b.Loop() {
		os.Remove(ourOut)
		ours, theirs = tooltest.Measure(b, exec.Command(cli, "convert", in, ourOut)), tooltest.Measure(b, tiledExport(b, in, theirOut))
		ourTimes, theirTimes = append(ourTimes, ours.Wall), append(theirTimes, theirs.Wall)
	}
	wantPack(b, mustReadFile(b, ourOut, ReadOptions{}).Pack, p)
	wantPack(b, mustReadFile(b, theirOut, ReadOptions{}).Pack, p)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(theirTimes)/median(ourTimes), "times-faster")
	b.ReportMetric(theirs.CPU.Seconds()/ours.CPU.Seconds(), "times-less-cpu")
	b.ReportMetric(1000*median(ourTimes), "our-ms")
	b.ReportMetric(1000*median(theirTimes), "tiled-ms")
	b.ReportMetric(ours.Megabytes, "our-MB")
	b.ReportMetric(theirs.Megabytes, "tiled-MB")
}

// BenchmarkRefusal gives the program each file that is past a limit, made as large as a file may be,
// from disk and through a pipe. The targets are 1 s and 200 MB.
func BenchmarkRefusal(b *testing.B) {
	tooltest.RequireFull(b)
	cli, dir := tooltest.BuildCLI(b), b.TempDir()
	tooLarge := excess{"large file", "64 MB", func() string { return strings.Repeat("\n", 2*source.MaxBytes) }}
	for _, c := range append(excesses(b, source.MaxBytes-1<<20), tooLarge) {
		b.Run(c.name, func(b *testing.B) {
			text := c.text()
			path := put(b, dir, "in", text)
			var worst tooltest.Run
			for range b.N {
				piped := exec.Command(cli, "starts", "-")
				piped.Stdin = strings.NewReader(text)
				for _, cmd := range []*exec.Cmd{exec.Command(cli, "starts", path), piped} {
					u := tooltest.Measure(b, cmd)
					if u.Status != 2 || !strings.Contains(u.Stderr, c.limit) {
						b.Fatalf("status %d: %s", u.Status, u.Stderr)
					}
					worst = tooltest.Run{Wall: max(worst.Wall, u.Wall), CPU: max(worst.CPU, u.CPU), Megabytes: max(worst.Megabytes, u.Megabytes)}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(worst.Wall.Seconds(), "s")
			b.ReportMetric(worst.CPU.Seconds(), "cpu-s")
			b.ReportMetric(worst.Megabytes, "MB")
		})
	}
}
