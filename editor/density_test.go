package editor

import (
	"slices"
	"strings"
	"testing"

	"mazewright/level"
)

func TestFillingWithPeopleKeepsToTheDensity(t *testing.T) {
	d := newDesk(t, strings.Repeat(strings.Repeat(".", 20)+"#&/", 19)+strings.Repeat(".", 20)+"#&")
	var before []level.Cell
	for _, density := range []int{10, 10, 25, 75, 100} {
		d.Tools.SetDensity(Density{Percent: density})
		d.paint(at(1, 1), at(20, 22))
		people := d.Level().Marks(level.Adventurer)
		if want := 4 * density; len(people) < want-4 || len(people) > min(400, want+4) || !slices.Equal(people[:len(before)], before) {
			t.Errorf("at %d%% there are %d people on 400 cells", density, len(people))
		}
		before = people
	}
}

func TestFillingLeavesCratesOut(t *testing.T) {
	d := newDesk(t, "...")
	d.place(level.Crate, at(1, 2))
	d.Tools.SetDensity(Density{Percent: 100})
	d.paint(at(1, 1), at(1, 3))
	d.wantMarks(level.Adventurer, at(1, 1), at(1, 3))
}

func TestDensityLeavesOtherToolsAndInksAlone(t *testing.T) {
	d := newDesk(t, "...")
	d.Tools.SetDensity(Density{Percent: 5})
	d.Palette.SetInk(MarkInk(level.Rope))
	d.paint(at(1, 1), at(1, 3))
	d.wantMarks(level.Rope, at(1, 1), at(1, 2), at(1, 3))
	d.Tools.SetTool(Brush)
	d.place(level.Adventurer, at(1, 2), at(1, 3))
	d.wantMarks(level.Adventurer, at(1, 2), at(1, 3))
}

func TestFillingWithPeopleMakesUpAHeadCount(t *testing.T) {
	d := newDesk(t, strings.Repeat(strings.Repeat(".", 20)+"#/", 9)+strings.Repeat(".", 20)+"*")
	for _, c := range [][2]int{{37, 37}, {37, 37}, {5, 37}, {38, 38}, {1000, 200}} {
		d.Tools.SetDensity(Density{Heads: c[0]})
		d.paint(at(1, 1), at(10, 21))
		if got := len(d.Level().Marks(level.Adventurer)); got != c[1] {
			t.Errorf("a head count of %d left %d people, want %d", c[0], got, c[1])
		}
	}
}

func TestAClickBlocksWhatHoldsItsCell(t *testing.T) {
	d := newDesk(t, "*..../*....")
	room := level.Span(at(1, 3), at(2, 4))
	d.Describe("Name", func(info *level.Info) { info.Areas = []level.Area{{Name: "Room", Rect: room}} })
	for c, want := range map[level.Cell]level.Rect{at(2, 1): level.Span(at(1, 1), at(2, 1)), at(1, 4): room, at(1, 5): level.Span(at(1, 5), at(1, 5))} {
		if d.Escape.ToggleBlock(c); !slices.Equal(d.Escape.Blocked(), []level.Rect{want}) {
			t.Errorf("%v blocks %v", c, d.Escape.Blocked())
		}
		if d.Escape.ToggleBlock(want.Min); len(d.Escape.Blocked()) > 0 {
			t.Errorf("a second click left %v", d.Escape.Blocked())
		}
	}
	d.Selection.Set(level.Span(at(1, 1), at(1, 3)))
	if d.Escape.ToggleBlock(at(1, 3)); !slices.Equal(d.Escape.Blocked(), []level.Rect{d.Selection.Area()}) {
		t.Errorf("a click in the selection blocks %v", d.Escape.Blocked())
	}
	if d.Selection.Crop(); len(d.Escape.Blocked()) > 0 {
		t.Error("a block outlived the level's shape")
	}
}
