package fileio

import (
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/level"
)

// BenchmarkLinearity reports the time for ten times the input over the time for the input: 10 is linear.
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
					start := time.Now()
					mustRead(b, texts[i], ReadOptions{})
					middle := time.Now()
					if err := Write(io.Discard, packs[i], c.format); err != nil {
						b.Fatal(err)
					}
					reads[i], writes[i] = append(reads[i], middle.Sub(start)), append(writes[i], time.Since(middle))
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

func BenchmarkCheckFits(b *testing.B) {
	ordinary := patterned(b, 50, 50, 20).WithInfo(level.Info{Name: "Cellar", Notes: strings.Repeat("Notes. ", 30)})
	for _, c := range []struct {
		name   string
		level  *level.Level
		copies int
	}{
		{"10 levels", ordinary, 10},
		{"1000 levels", ordinary, 1000},
		{"1000 levels near the limit", patterned(b, 248, 248, 50).WithInfo(ordinary.Info()), 1000},
		{"3 million marks near the limit", patterned(b, 700, 700, 100_000), 15},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := packOf(b, slices.Repeat([]*level.Level{c.level}, c.copies)...)
			for b.Loop() {
				if err := CheckFits(p); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
