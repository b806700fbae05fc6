package window

import (
	"fmt"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// addMenuBar gives the window the menus and the shortcuts of the table of actions.
func addMenuBar(sh *shell.Shell) {
	for _, a := range sh.Menus.All() {
		for _, c := range a.Keys {
			if !c.Typed() {
				sh.Win.Canvas().AddShortcut(c.Shortcut(), func(fyne.Shortcut) { sh.Perform(a) })
			}
		}
	}
	for i, top := range sh.Menus {
		if runtime.GOOS != "darwin" { // where Alt types letters
			sh.Win.Canvas().AddShortcut(&desktop.CustomShortcut{KeyName: menuKey(top.Name), Modifier: fyne.KeyModifierAlt}, func(fyne.Shortcut) { openMenu(sh, i) })
		}
	}
	// The bar is rebuilt only when it would differ, since that closes an open menu.
	shown := ""
	sh.OnSync(func() {
		var state strings.Builder
		for _, a := range sh.Menus.All() {
			fmt.Fprint(&state, a.Title(), a.IsEnabled(), a.IsChecked())
		}
		if state.String() != shown {
			shown = state.String()
			bar := fyne.NewMainMenu()
			for _, top := range sh.Menus {
				bar.Items = append(bar.Items, action.FyneMenu(top.Name, top.Submenu(), sh.Perform))
			}
			sh.Win.SetMainMenu(bar)
		}
	})
}

// menuKey returns the letter that opens a menu with Alt.
func menuKey(name string) fyne.KeyName {
	if name == "Export" { // Edit has its initial
		return fyne.KeyX
	}
	return fyne.KeyName(name[:1])
}

// openMenu opens a menu of the bar, counted from 0. Fyne can only toggle the first, and move on from there.
func openMenu(sh *shell.Shell, i int) {
	c := sh.Win.Canvas()
	bar, ok := c.(interface {
		DismissMenu() bool
		ToggleMenu()
	})
	if !ok || c.Overlays().Top() != nil {
		return
	}
	bar.DismissMenu()
	bar.ToggleMenu()
	for range i {
		c.FocusNext()
	}
}

// notInPlay disables a menu's actions during a playtest, so that a stray key cannot edit.
// Undo, Paste and Copy Moves stay, since they then deal in moves.
func (w *Window) notInPlay(menu *action.Action) *action.Action {
	for _, a := range (action.Group{menu}).All() {
		if otherwise := *a; a.ID != action.Undo && a.ID != action.Paste && a.ID != action.CopyMoves {
			a.Enabled = func() bool { return w.Editor.Playtest.Play() == nil && otherwise.IsEnabled() }
		}
	}
	return menu
}

var toolbarGroups = [][]action.ID{
	{action.NewFile, action.Open, action.Save},
	{action.Undo, action.Redo},
	{action.Brush, action.Line, action.Rectangle, action.FilledRectangle, action.Bucket, action.Eraser, action.Select},
	{action.MirrorLeftRight, action.MirrorTopBottom},
	{action.ZoomOut, action.ZoomIn, action.ZoomToFit},
}

func newToolbar(sh *shell.Shell) fyne.CanvasObject {
	bar := widgets.Row(2)
	for _, ids := range toolbarGroups {
		bar.Add(widgets.Row(2, sh.Buttons(ids...)...))
		bar.Add(widgets.Margin(5, 5, widget.NewSeparator()))
	}
	playtest := sh.Menus.Find(action.Playtest)
	label := widgets.Row(4, widget.NewIcon(theme.MediaPlayIcon()), widgets.NewLabel(widgets.Body, playtest.Name))
	bar.Add(sh.Bind(widgets.NewTappable(widgets.Margin(5, 7, label), nil), playtest))
	return widgets.Margin(4, 8, widgets.Between(nil, bar, widgets.Row(2, sh.Buttons(action.LeftSide, action.RightSide, action.FindCommand)...)))
}
