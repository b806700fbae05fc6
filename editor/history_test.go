package editor

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func randomEdit(t *rapid.T, d *desk) {
	number := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
	cell := func() level.Cell { return at(number(0, 7), number(0, 7)) }
	direction := func() level.Direction { return level.Directions()[number(0, 3)] }
	edits := []func(){
		func() { d.drag(Modifiers{Erase: number(0, 4) == 0, Join: number(0, 4) == 0}, cell(), cell(), cell()) },
		func() { d.Tools.SetTool(Tool(number(0, int(Select)))); d.paint(cell(), cell()) },
		func() { d.Palette.SetInk(TileInk(level.Tile("#.@*+Aa&>^"[number(0, 9)]))); d.paint(cell(), cell()) },
		func() { d.place(level.Mark(number(0, 2)), cell()) },
		func() { d.Palette.SetInk(MarkInk(level.Stairs)); d.paint(cell(), cell()) },
		func() { d.place(level.Crate, cell()) },
		func() { d.place(level.Portal, cell(), cell()) },
		func() { d.Palette.ChooseLike(level.Conveyor); d.paint(cell(), cell()) },
		func() {
			d.OwnTiles.Add(d.OwnTiles.FromTemplate(Templates[number(0, len(Templates)-1)], TemplateChoices{})...)
		},
		func() {
			if all := d.OwnTiles.All(); len(all) > 0 {
				old := all[number(0, len(all)-1)].Own
				next := old
				if next.Rule = []string{"", "starts", "leave up", "toggles red"}[number(0, 3)]; next.Rule == "" {
					d.OwnTiles.Delete(old)
				} else {
					d.OwnTiles.Change(old, next)
				}
			}
		},
		func() {
			d.SetArea(-1, level.Area{Name: fmt.Sprint(number(0, 9)), Rect: level.Span(clamp(cell(), d.Level().Bounds()), d.Pointer.Cursor())})
		},
		func() { d.Tools.SetMirror(Mirror{number(0, 1) == 0, number(0, 1) == 0}) },
		func() { d.Selection.Set(level.Span(cell(), cell())) },
		func() { d.Selection.Nudge(direction()) },
		func() { d.Selection.Turn(Turn(number(0, 3))) },
		func() { d.paste(d.Selection.Copy()) },
		func() { d.Selection.Cut() },
		func() {
			d.Resize(number(1, 7), number(1, 7), Anchor{Side(number(0, 2)), Side(number(0, 2))}, level.Floor)
		},
		func() { d.Selection.Insert(direction()) },
		func() { d.MoveLevel(number(0, 3)) },
		func() { d.ShowLevel(number(0, 3)) },
		func() { d.Describe("Rename", func(i *level.Info) { i.Name += "x" }) },
		d.Selection.Delete, d.Selection.Crop, d.Selection.DeleteRows, d.Selection.DeleteColumns, d.DuplicateLevel, d.DeleteLevel,
	}
	edits[number(0, len(edits)-1)]()
}

func TestRandomEditsUndoAndRedoExactly(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		d := deskOn(t, level.Single(leveltest.Grid(6, 6, "..#aA*").Draw(t, "level")))
		d.Close()
		versions := []level.Pack{d.Pack()}
		for range 40 {
			randomEdit(t, d)
			if l := d.Level(); !slices.Equal(l.Info().Areas, l.AreasWithin()) {
				t.Fatalf("%q left the areas %v", d.UndoName(), l.Info().Areas)
			}
			if !d.Pack().Equal(versions[len(versions)-1]) {
				versions = append(versions, d.Pack())
			}
		}
		d.Tools.Cancel() // a first end of stairs would take the first undo
		for i, want := range slices.Backward(versions) {
			if !d.Pack().Equal(want) {
				t.Fatalf("undoing did not restore version %d", i)
			}
			d.Undo()
		}
		if d.Document.Modified() || d.UndoName() != "" {
			t.Fatal("the first version is not the saved one")
		}
		for i, want := range versions {
			if !d.Pack().Equal(want) || !d.Level().Contains(d.Pointer.Cursor()) {
				t.Fatalf("redoing did not restore version %d", i)
			}
			d.Redo()
		}
	})
}

func TestUndoReturnsToTheLevelThatWasEdited(t *testing.T) {
	d := newDesk(t, "a")
	d.AddLevels("Add", leveltest.Parse(t, "b"), leveltest.Parse(t, "c"))
	d.DeleteLevel()
	d.want("c")
	d.ShowLevel(0)
	d.Undo()
	d.want("b")
	if d.Pack().Len() != 3 || d.RedoName() != "Delete level" {
		t.Errorf("there are %d levels and %q to redo", d.Pack().Len(), d.RedoName())
	}
}

func TestOnlyTheOldestStepsGoWhenHistoryOutgrowsItsBudget(t *testing.T) {
	d := newDesk(t, "...../.....")
	d.history.budget = 10
	for col := 1; col <= 5; col++ {
		d.paint(at(1, col))
	}
	for d.UndoName() != "" {
		d.Undo()
	}
	d.want("###../.....")
	if !d.Document.Modified() {
		t.Error("the oldest version left passes for the saved one")
	}
}

func TestLookingNeverModifies(t *testing.T) {
	d := newDesk(t, "@aA*")
	d.place(level.Adventurer, at(1, 1))
	d.place(level.Rope, at(1, 2))
	d.Document.Load(File{}, d.Pack())

	d.Selection.Set(d.Level().Bounds())
	d.Selection.Copy()
	d.Pointer.Point(at(1, 2), Modifiers{})
	d.Until(t, "the preview is drawn", func() bool { return d.Tools.Preview.Ready() })
	d.SetPuzzle(Room)
	d.Until(t, "the room is designed", func() bool { return d.Room.Search().Ready() })
	d.SetPuzzle(Escape)
	d.Until(t, "the escape is planned", func() bool { return d.Escape.Plan.Ready() })
	d.Playtest.Start(at(1, 1))
	d.Playtest.Walk(level.Right)
	d.paint(at(1, 3))
	d.Playtest.Stop()
	d.want("@aA*")
	if d.Document.Modified() || d.UndoName() != "" {
		t.Errorf("the level is modified, by %q", d.UndoName())
	}
}
