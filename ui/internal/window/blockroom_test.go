package window

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// inBlockRoom opens a room whose crate can be jammed.
func inBlockRoom(t *testing.T) *user {
	u := newUser(t)
	l := leveltest.Own(t, []string{".....#.", "@..1.2*", ".....#."}, "1=Plate=presses red", "2=Gate=needs red")
	u.files.LoadUntitled("", level.Single(leveltest.Marked(t, l, level.Crate, level.Cell{Row: 1, Col: 2})))
	u.sees("Then: proved safe")
	return u
}

func TestTheBrushDoesNotCoverARepair(t *testing.T) {
	u := inBlockRoom(t)
	u.do("apply the first repair")
	u.sees("Proved safe")
	if u.Settle(); u.scene().Proposal != nil {
		t.Error("a wall is previewed on the repair")
	}
	u.keys(fyne.KeyDown)
	u.Until(t, "the preview is back", func() bool { return u.scene().Proposal != nil })
}

func TestACratesDeadCellsShowOnlyWhileTheGridIsPointedAt(t *testing.T) {
	u := inBlockRoom(t)
	u.keys(fyne.KeyC)
	u.Grid.MouseIn(u.mouse(1, 1, 0, 0))
	if u.Settle(); u.scene().Shading != u.Editor.Tools.DeadCells.Value || u.scene().Shading == nil {
		t.Error("the dead cells do not show")
	}
	u.Grid.MouseOut()
	if u.Settle(); u.scene().Shading != u.Editor.Starts.Progress.Value.Shading {
		t.Error("the overlay that is chosen does not show")
	}
}

func TestTheTabsAndASmallGraphFitTheSmallestWindow(t *testing.T) {
	u := newUser(t)
	u.draw("@aA*")
	u.taps("Graph")
	u.sees("Solid arrows")
	u.Win.Canvas().Capture()
	tab := u.rowWith("Suggest")
	if right := u.Driver().AbsolutePositionForObject(tab).X + tab.MinSize().Width; right > 1024 {
		t.Errorf("the last tab ends at %v", right)
	}
	graph := uitest.All[*widgets.Graph](u.Win)[0]
	for _, scroll := range uitest.All[*container.Scroll](u.Win) {
		if scroll.Content == graph && graph.MinSize().Width > scroll.Size().Width {
			t.Errorf("the graph is %v wide, in %v", graph.MinSize().Width, scroll.Size().Width)
		}
	}
}

func TestOneStageIsSingular(t *testing.T) {
	u := newUser(t)
	u.draw("@?*")
	u.sees("1\nstage\n")
}

func TestAPuzzlesSoftlockIsNotTakenForItsSolution(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("one.xsb", "######\n#    #\n#@$ .#\n#    #\n######\n"))
	u.sees("Solvable in 2 moves")
	u.sees("The player can also get stuck. Push")
}
