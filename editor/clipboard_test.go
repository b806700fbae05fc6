package editor

import (
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestAnotherWindowGetsAllThatWasCopied(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(leveltest.Dungeon(6, 6), leveltest.Grid(3, 4, "..#SEXUD")).Draw(t, "level")
		for _, m := range level.MarkKinds() {
			cells := leveltest.DistinctCells(l, 2).Draw(t, m.String())
			if marked, err := l.WithMarks(m, cells); err == nil {
				l = marked
			}
		}
		l = l.WithInfo(level.Info{OpenExits: rapid.Bool().Draw(t, "open exits")})
		blank, _ := level.New(1, 1)
		from, to := deskOn(t, level.Single(l)), deskOn(t, level.Single(blank))
		defer from.Close()
		defer to.Close()
		text := from.Selection.Copy()
		to.paste(text)
		if !to.Level().Equal(l) {
			t.Fatalf("%v; it got %q from\n%s", to.refusals, to.Level().Text(), text)
		}
	})
}

func TestPlainCellsAreCopiedAsRowsWithoutTheNotes(t *testing.T) {
	d := newDesk(t, "@.a/#A*")
	d.Describe("Describe", func(info *level.Info) { info.Name, info.Notes = "Cellar", "Spoiler" })
	if text := d.Selection.Copy(); text != "@.a\n#A*\n" {
		t.Errorf("it copied %q", text)
	}
}

func TestACopiedSelectionKeepsItsStairsInAnotherWindow(t *testing.T) {
	from, to := newDesk(t, "#.../#.#."), newDesk(t, "..../....")
	from.place(level.Stairs, at(1, 2), at(2, 4))
	from.Selection.Set(level.Span(at(1, 2), at(2, 4)))
	to.Selection.Set(level.Span(at(1, 1), at(1, 1)))
	to.paste(from.Selection.Copy())
	to.want("..../.#..")
	to.wantMarks(level.Stairs, at(1, 1), at(2, 3))
}

func TestOwnTilesCratesPortalsAndAreasReachAnotherWindow(t *testing.T) {
	opened, err := Open("../fileio/testdata/version3.maze", fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, l := range opened.Pack.All() {
		from, to := deskOn(t, level.Single(l)), newDesk(t, ".")
		text := from.Selection.Copy()
		from.Close()
		to.paste(text)
		info := l.Info()
		info.Name, info.Notes = "", ""
		if !to.Level().Equal(l.WithInfo(info)) {
			t.Errorf("level %d arrives otherwise (%v), from\n%s", i+1, to.refusals, text)
		}
	}
}
