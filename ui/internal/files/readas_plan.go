package files

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// cellSize is the part of the Read As sheet that lays cells over a picture which has none of its own.
type cellSize struct {
	*fyne.Container
	slider *widgets.Slider
	says   *widgets.Text
	plan   *fileio.Plan
}

func newCellSize(chosen func(fileio.Size)) *cellSize {
	c := &cellSize{says: widgets.NewText(widgets.Body, "")}
	c.slider = widgets.NewSlider(func(side int) { chosen(c.plan.SizeFor(side)) })
	hint := widgets.NewText(widgets.Caption, "For an escape, a cell is the room that one person takes, so a doorway is one or two cells wide.")
	c.Container = widgets.Column(4, widgets.Labelled("Cell size", c.slider), c.says, hint)
	c.Hide()
	return c
}

// set shows the size that a picture was read at, and hides the part for anything else.
func (c *cellSize) set(opened *editor.Opened) {
	widgets.SetVisible(c.Container, opened.Plan != nil)
	if opened.Plan == nil {
		return
	}
	l := opened.Pack.At(0)
	side := max(1, int(math.Round(float64(opened.Plan.Width)/float64(l.Cols()))))
	if c.plan == nil { // later it is the user's to move
		c.slider.Min, c.slider.Max, c.slider.Value = 1, float64(max(side, 4*opened.Plan.Side)), float64(side)
		c.slider.Refresh()
	}
	c.plan = opened.Plan
	c.says.Set(fmt.Sprintf("%d × %d cells, each %s of the picture across.", l.Rows(), l.Cols(), words.Count(int(c.slider.Value), "pixel")))
}

// withSize returns the options with the size that a plan was read at, which opening it then confirms.
func withSize(options fileio.ReadOptions, opened *editor.Opened) fileio.ReadOptions {
	if l := opened.Pack.At(0); opened.Plan != nil && options.Size == (fileio.Size{}) {
		options.Size = fileio.Size{Rows: l.Rows(), Cols: l.Cols()}
	}
	return options
}
