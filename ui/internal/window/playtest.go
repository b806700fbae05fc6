package window

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/render"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// togglePlay plays from the start or, without one, from the cell pointed at.
func (w *Window) togglePlay() {
	if w.editor.Play() != nil {
		w.editor.StopPlay()
		return
	}
	from, ok := w.editor.Level().Start()
	if !ok {
		from = w.hand.target()
	}
	w.editor.StartPlay(from)
	w.grid.Reveal(from)
}

// playKey deals with a key during a playtest, and reports whether it has. Keys that would edit do nothing.
func (w *Window) playKey(key fyne.KeyName) bool {
	e := w.editor
	d, isArrow := arrow(key)
	switch {
	case isArrow:
		e.Walk(d)
	case key == fyne.KeyBackspace || key == fyne.KeyZ:
		e.TakeBack(1)
	case key == fyne.KeyR:
		e.TakeBack(e.Play().Steps())
	case key == fyne.KeyEscape || widgets.IsEnter(key) && e.Play().Won():
		e.StopPlay()
		return true
	case key == fyne.KeyF5 || key == fyne.KeyF1:
		return false
	}
	w.grid.Reveal(e.Play().Cell())
	return true
}

func showPlay(s *render.Scene, play *editor.Play) {
	trail := play.Trail()
	s.Level, s.HideMarks = play.Board(), true
	s.Routes = []render.Route{{Runs: render.Runs(trail), Color: render.Mix(s.Theme.Floor, s.Theme.Accent, 0.45), Width: render.RouteWidth}}
	s.Figures = []render.Figure{render.Player(trail, float64(play.Steps()))}
}

func (w *Window) newPlayBanner() fyne.CanvasObject {
	b := newBanner(theme.ColorNameSuccess)
	b.setButtons(
		widgets.NewButton("Take Back", func() { w.editor.TakeBack(1) }),
		widgets.NewButton("Stop", w.editor.StopPlay))
	w.onSync(func() {
		if play := w.editor.Play(); play == nil {
			b.set("")
		} else {
			b.set(playSummary(play, w.editor.Par()))
		}
	})
	return b.Container
}

// playSummary is always two lines, so that the grid below it stays still.
func playSummary(play *editor.Play, par editor.Answer[editor.Par]) string {
	steps := words.Count(play.Steps(), "step")
	if !play.Won() {
		held := "no keys"
		if play.Keys() != 0 {
			held = "keys " + strings.ToLower(play.Keys().String())
		}
		hint := play.Blocked()
		if hint == "" && par.Current && par.Err != nil {
			hint = "There is no way out from here."
		} else if hint == "" {
			hint = "Arrow keys move."
		}
		return fmt.Sprintf("Playtest: %s, %s.\n%s", steps, held, hint)
	}
	best := par.Value
	comparison := "The solver is still at work."
	switch {
	case !par.Ready():
	case play.Steps() < best.Steps:
		comparison = fmt.Sprintf("That beats the solver's %s.", words.Figure(best.Steps))
	case play.Steps() == best.Steps && best.Proved:
		comparison = "No route is shorter."
	default:
		comparison = fmt.Sprintf("The solver needs %s.", words.Figure(best.Steps))
	}
	return fmt.Sprintf("You reached the exit in %s.\n%s", steps, comparison)
}
