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
		d.Tools.SetDensity(density)
		d.paint(at(1, 1), at(20, 22))
		people := d.Level().Marks(level.Adventurer)
		if want := 4 * density; len(people) < want-4 || len(people) > min(400, want+4) || !slices.Equal(people[:len(before)], before) {
			t.Errorf("at %d%% there are %d people on 400 cells", density, len(people))
		}
		before = people
	}
}

func TestDensityLeavesOtherToolsAndInksAlone(t *testing.T) {
	d := newDesk(t, "...")
	d.Tools.SetDensity(5)
	d.Palette.SetInk(MarkInk(level.Rope))
	d.paint(at(1, 1), at(1, 3))
	d.wantMarks(level.Rope, at(1, 1), at(1, 2), at(1, 3))
	d.Tools.SetTool(Brush)
	d.place(level.Adventurer, at(1, 2), at(1, 3))
	d.wantMarks(level.Adventurer, at(1, 2), at(1, 3))
}
