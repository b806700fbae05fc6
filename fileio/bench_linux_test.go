package fileio

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"mazewright/fileio/internal/source"
	"mazewright/internal/testing/tooltest"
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

// BenchmarkLinearity reports the CPU time for ten times the input over that for the input: 10 is linear.
func BenchmarkLinearity(b *testing.B) {
	grid := func(scale int) level.Pack { return level.Single(patterned(b, 200*scale, 1000, 0)) }
	crowd := func(scale int) level.Pack { return level.Single(patterned(b, 100*scale, 100, 5000*scale)) }
	copies := func(l *level.Level, n int) func(int) level.Pack {
		return func(scale int) level.Pack { return packOf(b, slices.Repeat([]*level.Level{l}, n*scale)...) }
	}
	for _, c := range []struct {
		name   string
		format Format
		pack   func(scale int) level.Pack
	}{
		{"cells", Native, grid}, {"cells", Text, grid}, {"cells", CSV, grid}, {"cells", MovingAI, grid}, {"cells", TMX, grid}, {"cells", TMJ, grid},
		{"marks", Native, crowd}, {"marks", TMX, crowd}, {"marks", TMJ, crowd},
		{"levels", Native, copies(patterned(b, 30, 30, 5), 100)},
		{"levels", PuzzleRooms, copies(sample(b, PuzzleRooms).At(0), 5)},
		{"cells", MazeWithKeys, func(scale int) level.Pack {
			return level.Single(patterned(b, 5*scale, 50, 0).With(level.Cell{}, level.Exit))
		}},
		{"marks", CrossTheMaze, func(scale int) level.Pack { return level.Single(patterned(b, 100, 100, 10*scale)) }},
	} {
		b.Run(c.format.String()+"/"+c.name, func(b *testing.B) {
			packs := [2]level.Pack{c.pack(1), c.pack(10)}
			texts := [2]string{written(b, packs[0], c.format), written(b, packs[1], c.format)}
			var reads, writes [2][]time.Duration
			for b.Loop() {
				for i := range packs {
					start := cpuTime()
					mustRead(b, texts[i], ReadOptions{})
					middle := cpuTime()
					if err := Write(io.Discard, packs[i], c.format); err != nil {
						b.Fatal(err)
					}
					reads[i], writes[i] = append(reads[i], middle-start), append(writes[i], cpuTime()-middle)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(reads[1])/median(reads[0]), "read-10x/1x")
			b.ReportMetric(median(writes[1])/median(writes[0]), "write-10x/1x")
			b.ReportMetric(float64(len(texts[1]))/1e6/median(reads[1]), "read-MB/s")
		})
	}
}

// median returns seconds.
func median(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds()
}

func cpuTime() time.Duration {
	var u syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &u)
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
