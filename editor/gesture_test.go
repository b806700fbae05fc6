package editor

import (
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestToolsDrawAsOneUndoStep(t *testing.T) {
	const before = "..../.#../..../...."
	for _, c := range []struct {
		name  string
		tool  Tool
		path  []level.Cell
		after string
	}{
		{"Paint wall", Brush, []level.Cell{at(1, 1), at(1, 4), at(4, 4)}, "####/.#.#/...#/...#"},
		{"Paint wall", Brush, []level.Cell{at(3, -2), at(3, 9)}, "..../.#../####/...."},
		{"Erase", Eraser, []level.Cell{at(2, 1), at(2, 4)}, "..../..../..../...."},
		{"Line of wall", Line, []level.Cell{at(4, 1), at(1, 1), at(3, 4)}, "..../.#../.###/##.."},
		{"Rectangle of wall", Rectangle, []level.Cell{at(4, 4), at(1, 1), at(2, 2)}, "..../.###/.#.#/.###"},
		{"Rectangle of wall", FilledRectangle, []level.Cell{at(3, 3), at(9, 9)}, "..../.#../..##/..##"},
		{"Fill with wall", Bucket, []level.Cell{at(1, 1)}, "####/####/####/####"},
	} {
		d := newDesk(t, before)
		d.Tools.SetTool(c.tool)
		d.paint(c.path...)
		d.want(c.after)
		if d.UndoName() != c.name {
			t.Errorf("the step is named %q, want %q", d.UndoName(), c.name)
		}
		d.Undo()
		d.want(before)
	}
}

func TestEnterPaintsAWallAtTheTopLeft(t *testing.T) {
	d := newDesk(t, "../..")
	d.Tools.Enter(Modifiers{})
	d.Tools.MoveCursor(level.Up)
	d.Tools.MoveCursor(level.Right)
	d.Tools.MoveCursor(level.Down)
	d.Tools.Enter(Modifiers{})
	d.want("#./.#")
}

func TestALineFromTheKeyboardShowsBeforeItCommits(t *testing.T) {
	d := newDesk(t, "...")
	d.Tools.SetTool(Line)
	for _, finish := range []func(){d.Tools.Cancel, func() { d.Tools.Enter(Modifiers{}) }} {
		d.want("...")
		d.Pointer.SetCursor(at(1, 1))
		d.Tools.Enter(Modifiers{})
		d.Tools.MoveCursor(level.Right)
		d.want("##.")
		if d.Document.Modified() {
			t.Error("a preview modified the level")
		}
		finish()
	}
	d.want("##.")
	if !d.Document.Modified() {
		t.Error("the second Enter committed nothing")
	}
}

func TestShiftClickJoinsToTheLastCell(t *testing.T) {
	d := newDesk(t, ".....")
	d.paint(at(1, 1))
	d.drag(Modifiers{Join: true}, at(1, 4))
	d.want("####.")
}

func TestMirrorRepeatsAllButTheStart(t *testing.T) {
	d := newDesk(t, "..../..../....")
	d.Tools.SetMirror(Mirror{LeftRight: true, TopBottom: true})
	d.paint(at(1, 1))
	d.Palette.SetInk(TileInk(level.Start))
	d.paint(at(1, 1), at(2, 2))
	d.want("#..#/.@../#..#")
}

func TestBucketStaysInTheSelectionAndKeepsMarksOffWalls(t *testing.T) {
	d := newDesk(t, "..../.#..")
	d.Selection.Set(level.Span(at(1, 1), at(2, 2)))
	d.Tools.SetTool(Bucket)
	d.place(level.Rope, at(1, 1), at(2, 2))
	d.wantMarks(level.Rope, at(1, 1), at(1, 2), at(2, 1))
}

func TestBucketFillsWhatAWalkWouldReach(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Grid(7, 7, "..#").Draw(t, "level")
		from := at(rapid.IntRange(1, l.Rows()).Draw(t, "row"), rapid.IntRange(1, l.Cols()).Draw(t, "col"))
		want := l.Edit()
		var walk func(c level.Cell)
		walk = func(c level.Cell) {
			if l.Contains(c) && want.At(c) == l.At(from) {
				want.Set(c, level.Exit)
				for _, d := range level.Directions() {
					walk(c.Step(d))
				}
			}
		}
		walk(from)
		got, _ := stroke{base: l, within: l.Bounds(), tool: Bucket, ink: TileInk(level.Exit)}.draw(l, from, from, from)
		if !got.Equal(want.Level()) {
			t.Fatalf("filled %q, want %q", got.Text(), want.Level().Text())
		}
	})
}

func TestErasingTakesMarksBeforeTiles(t *testing.T) {
	d := newDesk(t, "A#.")
	d.place(level.Adventurer, at(1, 3), at(1, 1))
	d.drag(Modifiers{Erase: true}, at(1, 1), at(1, 2), at(1, 1))
	d.want("A..")
	d.wantMarks(level.Adventurer, at(1, 3))
}

func TestANewDoorTakesAFreeLetterAndOffersItsKey(t *testing.T) {
	d := newDesk(t, "Aa....")
	d.Palette.ChooseDoor()
	for col := 3; col <= 5; col++ {
		d.paint(at(1, col))
	}
	d.want("AaBbC.")
	d.Undo()
	d.paint(at(1, 6))
	d.want("AaBb.C")
	if !d.Palette.OffersPartner() {
		t.Error("key c is not on offer")
	}
}

func TestAChosenLetterCanBeRepeatedAndChanged(t *testing.T) {
	d := newDesk(t, "Aa..")
	d.Palette.Pick(at(1, 1))
	d.paint(at(1, 3))
	d.paint(at(1, 4))
	d.Reletter(at(1, 2), 25)
	d.want("AzAA")
}

func TestEditsPastALimitAreRefused(t *testing.T) {
	d := newDesk(t, "#")
	d.Resize(level.MaxSide+1, 1, Anchor{}, level.Floor)
	d.wantRefusal("2048x2048")
	d.Selection.DeleteRows()
	d.wantRefusal("at least 1 row")
	d.DeleteLevel()
	d.wantRefusal("at least one level")

	d.Resize(400, 400, Anchor{}, level.Floor)
	d.Tools.SetTool(Bucket)
	d.place(level.Adventurer, at(2, 2))
	d.wantRefusal("100,000")
	d.wantMarks(level.Adventurer)

	large := must(level.New(level.MaxSide, level.MaxSide))
	d.Apply("Grow", large)
	for len(d.refusals) == 0 && d.Pack().Len() < 20 {
		d.DuplicateLevel()
	}
	d.wantRefusal("64 MB")
}
