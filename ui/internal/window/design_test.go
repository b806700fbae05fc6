package window

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestADungeonShowsItsProgressAndWhatAClickWouldDo(t *testing.T) {
	u := newUser(t)
	u.draw("@..!.&.>.*#.", ".#.#########", "...#########")
	u.sees("2\nstages\n1\nunreached\n1\nno return")
	if s := u.scene(); len(s.Badges) != 2 || strings.Contains(uitest.Text(u.Win.Content()), "Heat") {
		t.Errorf("it has the badges %v, or offers Heat", s.Badges)
	}
	u.Grid.MouseIn(u.mouse(1, 2, 0, 0))
	u.sees("9 → 13 steps")
	u.Grid.MouseIn(u.mouse(1, 7, 0, 0))
	u.sees("would be unsolvable")
	u.sees("stage 2, after the lock")
	u.do("Lock")
	u.Grid.MouseIn(u.mouse(2, 3, 0, 0))
	u.sees("would softlock")

	u.taps("Valid starts")
	u.sees("Heat")
	u.taps("No overlay")
	if s := u.scene(); s.Shading != nil {
		t.Error("the grid is still shaded")
	}
	u.draw("*A.a.@")
	u.sees("3\nvalid starts")
}

func TestTheRoomPanelBeginsSmallOnADungeonAndForgetsTheLastFile(t *testing.T) {
	u := newUser(t)
	dungeon := leveltest.Parse(t, "@..!&*", "...###", "...###")
	info := dungeon.Info()
	info.Areas = []level.Area{{Name: "Hall", Rect: level.Span(level.Cell{}, level.Cell{Row: 2, Col: 2})}}
	u.files.LoadUntitled("", level.Single(dungeon.WithInfo(info)))
	u.taps("Room")
	walls := uitest.All[*widgets.Field](u.Win)[0]
	if c := u.Editor.Room.Choices(); walls.Text != "12" || !c.Tidy || strings.Contains(uitest.Text(u.Win.Content()), "checkpoints") {
		t.Errorf("it begins with %q walls and %+v, or shows checkpoints", walls.Text, c)
	}
	u.sees("9\nsteps with the design")
	c := u.Editor.Room.Choices()
	c.Protected = c.Protected.Toggle("Hall")
	u.Editor.Room.Choose(c)
	u.sees("1 area protected")
	u.sees("5\nsteps with the design")

	u.limitWalls("3")
	u.draw("@..", "..*")
	if c := u.Editor.Room.Choices(); walls.Text != "" || c.MaxWalls != 0 || c.Tidy {
		t.Errorf("the next file has %q walls and %+v", walls.Text, c)
	}
}

// drawPack makes the fourth of five levels get stuck.
func (u *user) drawPack() {
	var levels []*level.Level
	for i, row := range []string{"@!&*", "@.!&*", "@..!&*", "*&@!&.", "@...!&*"} {
		levels = append(levels, leveltest.Parse(u.t, row).WithInfo(level.Info{Name: fmt.Sprintf("Cave %c", 'A'+i)}))
	}
	pack, _ := level.NewPack(levels...)
	u.files.LoadUntitled("", pack)
	u.Drain()
}

func (u *user) wantLevel(name string, index int) {
	u.t.Helper()
	if got := u.Editor.Level().Info().Name; got != name || u.Editor.Index() != index {
		u.t.Errorf("it shows %s at %d, want %s at %d", got, u.Editor.Index(), name, index)
	}
}

func TestAPacksProblemsAreCountedAndVisited(t *testing.T) {
	u := newUser(t)
	u.drawPack()
	u.sees("1 problem in the pack")
	u.taps("4. Cave D\nThe player can get stuck")
	u.wantLevel("Cave D", 3)
	u.ShowLevel(4)
	u.Settle()
	u.keys(fyne.KeyF8)
	u.wantLevel("Cave D", 3)
}

func TestLevelsAreFoundDraggedAndSurveyed(t *testing.T) {
	u := newUser(t)
	u.drawPack()
	u.do("Find a Command")
	uitest.All[*widgets.Field](u.Win)[0].SetText("cave b")
	u.keys(fyne.KeyReturn)
	u.wantLevel("Cave B", 1)

	rows := uitest.All[*levelRow](u.Win)
	first := rows[slices.IndexFunc(rows, func(r *levelRow) bool { return r.index == 0 })]
	first.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{AbsolutePosition: u.App.Driver().AbsolutePositionForObject(first).AddXY(5, 5)}})
	first.DragEnd()
	u.wantLevel("Cave B", 0)

	u.do("Overview of the Pack")
	u.sees("5 levels  ·  1 can get stuck  ·  4 proved safe")
	u.taps("5. Cave E")
	u.wantLevel("Cave E", 4)
}

func TestALongNameKeepsItsTellingPart(t *testing.T) {
	for _, c := range [][3]string{
		{"Short one", "Short two", "Short one"},
		{"The Sunken Temple: east wing", "The Sunken Temple: crypt", "…east wing"},
		{"World_Level_Forest_03", "World_Level_Forest_04", "…Forest_03"},
		{"An unusually long name 12", "Other", "An unu…ame 12"},
		{"Überaus großer Saal Süd", "", "Überau…al Süd"},
	} {
		if got := tellingPart(c[0], c[1:2], func(text string) bool { return len([]rune(text)) <= 13 }); got != c[2] {
			t.Errorf("%q beside %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTheSidePanelsResizeHideAndAreRemembered(t *testing.T) {
	u := newUser(t)
	usual := u.Grid.Size().Width
	if usual <= 1024/2 {
		t.Errorf("the grid is %v wide", usual)
	}
	divider := uitest.All[*widgets.Divider](u.Win)[0]
	divider.OnDragged(leastLeft + 50)
	divider.OnDropped()
	u.keys(fyne.KeyF4)
	want := usual - 50 + leastRight + 1
	if got := u.Grid.Size().Width; got != want {
		t.Errorf("the grid is %v wide, want %v", got, want)
	}
	u.Prefs.Wait()
	u.Settle()
	if got := newUserIn(t, u.dir).Grid.Size().Width; got != want {
		t.Errorf("at the next launch it is %v wide, want %v", got, want)
	}
}

func TestEveryPanelFitsItsLeastWidth(t *testing.T) {
	u := newUser(t)
	u.Begin("")
	u.taps("Valid starts")
	for _, panel := range []string{"Starts", "Escape", "Room"} {
		u.taps(panel)
		if width := u.input.panels.Content.MinSize().Width; width > leastRight {
			t.Errorf("the %s panel needs a width of %v", panel, width)
		}
	}
}
