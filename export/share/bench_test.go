package share

import (
	"bytes"
	"fmt"
	"testing"
)

// BenchmarkPack solves and writes 100 mazes of 50x50, the booklet with solutions.
func BenchmarkPack(b *testing.B) {
	for _, doors := range []int{6, 26} {
		pack := packOf(b, mazes(b, 100, 50, doors)...)
		for _, form := range Forms() {
			b.Run(fmt.Sprintf("%v/doors=%d", form, doors), func(b *testing.B) {
				var file bytes.Buffer
				for b.Loop() {
					file.Reset()
					if notes, err := form.Write(b.Context(), &file, pack, Options{Solutions: true}); err != nil || len(notes) > 0 {
						b.Fatal(notes, err)
					}
				}
				b.ReportMetric(float64(file.Len())/1000, "KB")
			})
		}
	}
}
