package level_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestFromRowsNamesThePlaceOfAFault(t *testing.T) {
	for _, c := range []struct {
		rows []string
		want string
	}{
		{[]string{"...", ".é."}, "row 2, column 2: 'é' is not a tile"},
		{[]string{"...", ".."}, "row 2, column 3: this row is 2 wide but the first is 3"},
		{[]string{"@..", "..@"}, "row 2, column 3: a second start, after the one on row 1, column 1"},
		{nil, "a level of 0x0 has no cells"},
		{[]string{strings.Repeat(".", 2049)}, "a level of 1x2049 is past the limit of 2048x2048"},
	} {
		if _, err := level.FromRows(c.rows); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestEditsMatchAPlainGridAndLeaveOldVersionsAlone(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		before := leveltest.Grid(70, 3, "..#@*aA").Draw(t, "level")
		original := strings.Join(before.Text(), "")
		plain, draft := []byte(original), before.Edit()
		for _, c := range leveltest.DistinctCells(before, 8).Draw(t, "cells") {
			tile := rapid.SampledFrom([]level.Tile(".#@z")).Draw(t, "tile")
			if old := slices.Index(plain, '@'); old >= 0 && tile == level.Start {
				plain[old] = '.'
			}
			plain[c.Row*before.Cols()+c.Col] = byte(tile)
			draft.Set(c, tile)
		}
		after := draft.Level()
		if got := strings.Join(after.Text(), ""); got != string(plain) {
			t.Fatalf("got %s, want %s", got, plain)
		}
		if strings.Join(before.Text(), "") != original {
			t.Fatal("the old version changed")
		}
		if same := string(plain) == original; (after == before) != same || after.SameTiles(before) != same {
			t.Fatalf("versions should be the same: %v", same)
		}
		start, drawn := after.Start()
		if found := slices.Collect(after.Find(level.Start)); drawn != (len(found) == 1) || drawn && found[0] != start {
			t.Fatalf("Start gives %v, %v, but the grid has %v", start, drawn, found)
		}
	})
}

func TestMarksMustBeDistinctAndOnTheGrid(t *testing.T) {
	l := leveltest.Parse(t, "..", "#.")
	for want, cells := range map[string][]level.Cell{
		"rope 2 is on row 3, column 1, outside the 2x2 grid":                 leveltest.Cells([2]int{1, 1}, [2]int{3, 1}),
		"rope 2 is on row 2, column 1, as rope 1 is; give each its own cell": leveltest.Cells([2]int{2, 1}, [2]int{2, 1}),
		"rope 100001 is past the limit of 100,000 ropes in a level":          make([]level.Cell, level.MaxMarks+1),
	} {
		_, err := l.WithMarks(level.Rope, cells)
		if _, ok := errors.AsType[*level.MarkError](err); !ok || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEqualSeesOrderOfMarksAndDescription(t *testing.T) {
	l := leveltest.Parse(t, "..")
	ab := leveltest.Crowd(t, l, leveltest.Cells([2]int{1, 1}, [2]int{1, 2}), nil)
	ba := leveltest.Crowd(t, l, leveltest.Cells([2]int{1, 2}, [2]int{1, 1}), nil)
	if ab.Equal(ba) || l.Equal(l.WithInfo(level.Info{Notes: "n"})) || !l.Equal(leveltest.Parse(t, "..")) {
		t.Error("Equal is wrong")
	}
}

func TestLetters(t *testing.T) {
	doors, keys := leveltest.Parse(t, "ZaA", "b@a").Letters()
	if doors.String() != "AZ" || keys.String() != "AB" {
		t.Errorf("doors %v, keys %v", doors, keys)
	}
	if set, err := level.ParseLetters("z, A"); set != doors || err != nil {
		t.Errorf("got %v, %v", set, err)
	}
	if _, err := level.ParseLetters("A1"); err == nil {
		t.Error("a digit was taken for a letter")
	}
}

func TestPackKeepsToItsLimits(t *testing.T) {
	for _, n := range []int{0, level.MaxLevels + 1} {
		if _, err := level.NewPack(make([]*level.Level, n)...); err == nil {
			t.Errorf("a pack of %d was accepted", n)
		}
	}
}
