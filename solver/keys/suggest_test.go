package keys_test

import (
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestSuggestFindsTheBestOfAllEdits(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(4).Draw(t, "level")
		s := classify(t, l)
		best := 0
		for c := range l.Bounds().Cells() {
			for _, tile := range []level.Tile(".#ABCDEFabcdef") {
				if old := l.At(c); old != level.Exit && old != level.Waypoint {
					best = max(best, classify(t, l.With(c, tile)).Valid-s.Valid)
				}
			}
		}
		got := must(s.Suggest(t.Context(), 4, ample))(t)
		if got.Untried > 0 || len(got.Edits) > 4 || (best > 0) != (len(got.Edits) > 0) || best > 0 && got.Edits[0].Gain != best {
			t.Fatalf("%q: got %+v, want a gain of %d", l.Text(), got, best)
		}
		for i, edit := range got.Edits {
			valid := classify(t, l.With(edit.Cell, edit.Tile)).Valid
			if edit.Valid != valid || edit.Gain != valid-s.Valid || edit.Gain <= 0 || i > 0 && edit.Gain > got.Edits[i-1].Gain {
				t.Fatalf("%q: %+v really gives %d", l.Text(), edit, valid)
			}
		}
	})
}

func TestSuggestListsOneEditForEachJob(t *testing.T) {
	s, _ := parse(t, "a.......*")
	if got := must(s.Suggest(t.Context(), 5, ample))(t).Edits; len(got) != 1 || got[0].Sentence != "Put door A on row 1, column 8" || got[0].Gain != 6 {
		t.Errorf("got %+v", got)
	}
}

func TestSuggestLeavesMarkedCells(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "a....*"), leveltest.Cells([2]int{1, 5}), leveltest.Cells([2]int{1, 4}))
	if got := must(classify(t, l).Suggest(t.Context(), 5, ample))(t).Edits; len(got) != 1 || got[0].Cell != (level.Cell{Col: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestSuggestOutOfTimeSaysSo(t *testing.T) {
	s, _ := parse(t, "a.......*")
	if must(s.Suggest(t.Context(), 5, 0))(t).Doubt() == "" {
		t.Error("a search with no time is complete")
	}
}
