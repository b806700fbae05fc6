package cli

import (
	"testing"

	"mazewright/fileio/legend"
	"mazewright/level"
)

func FuzzFlagValues(f *testing.F) {
	for _, typed := range []string{"1.5", "500ms", "21 × 31", "[3, 5]", "2,2:8,12", "25%", "a,B", "X=wall, comma=key-A"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if d, err := parseDuration(typed); err == nil && d <= 0 {
			t.Errorf("a time of %v", d)
		}
		if s, err := parseSize(typed); err == nil && level.CheckSize(s.rows, s.cols) != nil {
			t.Errorf("a size of %v", s)
		}
		if block, err := parseCellOrBlock(typed); err == nil && (block.Empty() || block.Min.Row < 0 || block.Min.Col < 0) {
			t.Errorf("the block %v", block)
		}
		if percent, err := parsePercent(typed); err == nil && (percent < 0 || percent > 100) {
			t.Errorf("%d percent", percent)
		}
		if letters, err := level.ParseLetters(typed); err == nil && letters&^level.AllLetters != 0 {
			t.Errorf("the letters %b", letters)
		}
		if l, err := legend.Parse(typed); err == nil && len(l) > len(typed) {
			t.Errorf("a legend of %d entries", len(l))
		}
	})
}
