package window

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func (u *user) limitWalls(text string) {
	uitest.All[*widgets.Field](u.Win)[0].SetText(text)
	u.Drain()
}

func TestTheRoomPanelLengthensALevelWithKeys(t *testing.T) {
	u := newUser(t)
	u.draw("a.@##", "...A*", "...##")
	u.taps("Room")
	u.limitWalls("many")
	u.sees("must be a whole number")
	u.limitWalls("2")
	u.sees("Proved best: it adds 2 walls.")
	u.sees("13\nsteps with the design")

	chart := uitest.All[*widgets.Chart](u.Win)[0]
	middle := fyne.NewPos(chart.Size().Width/2, 1)
	chart.MouseMoved(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: middle}})
	u.sees("steps with 1 wall")
	test.TapAt(chart, middle)
	u.sees("Best found with 1 wall.")
	u.do("Design with More Walls")
	u.sees("Proved best")
	u.taps("Apply")
	u.sees("Applied.")
	u.wantRows("a#@##", ".#.A*", "...##")
	u.do("Undo")
	u.wantRows("a.@##", "...A*", "...##")

	u.taps("From scratch, erasing what is drawn")
	u.sees("It erases 1 door and 1 key.")
}

func TestCheckpointsAndStartsArePickedOnTheGrid(t *testing.T) {
	u := newUser(t)
	u.draw("...*", "...*")
	u.taps("Room")
	u.limitWalls("1")
	u.taps("Tower defence")
	u.do("Pick a Block of Starts")
	u.click(1, 1, desktop.MouseButtonPrimary, 0)
	u.click(2, 1, desktop.MouseButtonPrimary, 0)
	u.sees("Starts, 2 × 1")
	u.taps("Pick")
	u.click(2, 3, desktop.MouseButtonPrimary, 0)
	u.click(2, 1, desktop.MouseButtonPrimary, 0)
	u.taps("Done")
	u.sees("2 checkpoints")
	u.wantRows("...*", "...*")
	u.sees("Proved best: it adds 1 wall.")
	u.taps("Apply")
	u.wantRows("...*", ".#.*")
}
