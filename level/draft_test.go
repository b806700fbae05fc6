package level_test

import (
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestFillAndPasteAgreeWithSettingEachCell(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l, piece := leveltest.Grid(5, 5, ".#@").Draw(t, "level"), leveltest.Grid(3, 3, ".a@").Draw(t, "piece")
		cell := func() level.Cell {
			return level.Cell{Row: rapid.IntRange(-2, 5).Draw(t, "row"), Col: rapid.IntRange(-2, 5).Draw(t, "col")}
		}
		block, at := level.Span(cell(), cell()), cell()
		quick, slow := l.Edit(), l.Edit()
		quick.Fill(block, level.Exit)
		quick.Paste(at, piece)
		for c := range block.Cells() {
			slow.Set(c, level.Exit)
		}
		for c := range piece.Bounds().Cells() {
			slow.Set(c.Add(at), piece.At(c))
		}
		got, want := quick.Level(), slow.Level()
		gotStart, gotHas := got.Start()
		wantStart, wantHas := want.Start()
		if !got.Equal(want) || gotHas != wantHas || wantHas && gotStart != wantStart {
			t.Fatalf("got %q with its start on %v, want %q", got.Text(), gotStart, want.Text())
		}
	})
}
