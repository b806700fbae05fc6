package editor

import (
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
