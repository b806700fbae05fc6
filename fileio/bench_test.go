package fileio

import (
	"slices"
	"strings"
	"testing"

	"mazewright/level"
)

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
