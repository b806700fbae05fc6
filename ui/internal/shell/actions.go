package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/ui/internal/action"
	"mazewright/ui/internal/widgets"
)

// Perform runs an action if it may run now. A shortcut fires even when its menu item is disabled
// and, on macOS, when a text field in a sheet has the keyboard.
func (s *Shell) Perform(a *action.Action) {
	if widgets.TopSheet(s.Win) != nil {
		if field, ok := s.Win.Canvas().Focused().(fyne.Shortcutable); ok && len(a.Keys) > 0 {
			field.TypedShortcut(a.Keys[0].Shortcut())
		}
		return
	}
	if !a.IsEnabled() {
		return
	}
	widgets.HideTip(s.Win)
	s.FocusGrid()
	if !a.MidGesture {
		s.Prompt = nil
		s.Editor.Tools.Release()
	}
	a.Run()
	s.Changed()
}

// Bind makes a button perform an action, and show its tip and its state.
func (s *Shell) Bind(button *widgets.Tappable, a *action.Action) *widgets.Tappable {
	button.Tip, button.OnTapped = a.Tip(), func() { s.Perform(a) }
	s.OnSync(func() {
		widgets.SetEnabled(button, a.IsEnabled())
		button.SetChosen(a.IsChecked())
	})
	return button
}

// Buttons returns an icon button for each of some actions.
func (s *Shell) Buttons(ids ...action.ID) (buttons []fyne.CanvasObject) {
	for _, id := range ids {
		a := s.Menus.Find(id)
		buttons = append(buttons, s.Bind(widgets.NewIconButton(a.Icon, "", nil), a))
	}
	return buttons
}

// PopUpMenu returns a menu of actions, to be shown over the window.
func (s *Shell) PopUpMenu(groups ...action.Group) *widget.PopUpMenu {
	return widget.NewPopUpMenu(action.FyneMenu("", groups, s.Perform), s.Win.Canvas())
}
