package window

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/render"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// rowsPanel is a whole panel.
type rowsPanel struct {
	panels.Base
	headline *widgets.Text
	drawn    bool
}

func (p *rowsPanel) Sync()              { p.headline.Set(fmt.Sprint(p.Editor.Level().Rows(), " rows high")) }
func (p *rowsPanel) Draw(*render.Scene) { p.drawn = true }

func TestAFourthPanelIsOneTypeAndOneRow(t *testing.T) {
	for name, puzzle := range map[string]editor.Puzzle{"sharing a puzzle": editor.Starts, "with its own": editor.Escape + 1} {
		t.Run(name, func(t *testing.T) {
			p, three, dir := &rowsPanel{}, panels.Rows, t.TempDir()
			t.Cleanup(func() { panels.Rows = three })
			panels.Rows = append(slices.Clip(three), panels.Row{Title: "Height", Puzzle: puzzle, New: func(sh *shell.Shell) panels.Panel {
				p.headline = widgets.NewText(widgets.Headline, "")
				p.Base = panels.Base{Shell: sh, Page: p.headline}
				return p
			}})
			t.Run("first launch", func(t *testing.T) {
				u := newUserIn(t, dir)
				u.draw("..", "..")
				u.shortcut(action.Ctrl(fyne.Key4))
				u.sees("2 rows high")
				u.click(1, 1, left, 0)
				u.do("judge window")
				if !p.drawn {
					t.Error("the panel was not asked to draw")
				}
				u.taps("Room")
				u.sees("steps with the design")
				u.taps("Height")
			})
			newUserIn(t, dir).sees("13 rows high")
		})
	}
}

func TestEveryMenuAndTheLevelListFitTheSmallestWindow(t *testing.T) {
	u := newUser(t)
	const menuBar = 26
	var check func(*fyne.Menu)
	check = func(menu *fyne.Menu) {
		if height := widget.NewMenu(menu).MinSize().Height; height > u.Win.Canvas().Size().Height-menuBar {
			t.Errorf("the %s menu is %v high", menu.Label, height)
		}
		for _, item := range menu.Items {
			if item.ChildMenu != nil {
				check(item.ChildMenu)
			}
		}
	}
	for _, menu := range u.Win.MainMenu().Items {
		check(menu)
	}
	u.drawPack()
	list := uitest.All[*widgets.List](u.Win)[0]
	if rows := list.Size().Height / list.CreateItem().MinSize().Height; rows < 3 {
		t.Errorf("the list has room for %.1f levels", rows)
	}
}
