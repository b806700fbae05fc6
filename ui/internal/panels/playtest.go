package panels

import (
	"fmt"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// togglePlay plays from the start or, without one, from the cell pointed at.
func togglePlay(sh *shell.Shell) {
	if sh.Editor.Play() != nil {
		sh.Editor.StopPlay()
		return
	}
	from, ok := sh.Editor.Level().Start()
	if !ok {
		from = sh.Target()
	}
	sh.Editor.StartPlay(from)
	sh.Grid.Reveal(from)
}

// PlayKey deals with a key during a playtest, and reports whether it has. Keys that would edit do nothing.
func (p *Panels) PlayKey(key fyne.KeyName) bool {
	e := p.Editor
	d, isArrow := action.Arrow(key)
	switch {
	case isArrow:
		e.Walk(d)
	case key == fyne.KeyBackspace || key == fyne.KeyZ:
		e.TakeBack(1)
	case key == fyne.KeyR:
		e.TakeBack(math.MaxInt)
	case key == fyne.KeyEscape || widgets.IsEnter(key) && e.Play().Won():
		e.StopPlay()
		return true
	case key == fyne.KeyF5 || key == fyne.KeyF1:
		return false
	}
	p.Grid.Reveal(e.Play().Cell())
	return true
}

// DrawPlay draws a playtest in place of the level.
func DrawPlay(s *render.Scene, play *editor.Play) {
	trail := play.Trail()
	s.Level, s.HideMarks = play.Board(), true
	s.Routes = []render.Route{{Runs: render.Runs(trail), Color: render.Mix(s.Theme.Floor, s.Theme.Accent, 0.45), Width: render.RouteWidth}}
	s.Figures = []render.Figure{render.Player(trail, float64(play.Steps()))}
}

// newPlayPage returns what takes the panels' place during a playtest, since they would give the way away.
func newPlayPage(sh *shell.Shell) fyne.CanvasObject {
	e := sh.Editor
	steps, news, held := widgets.NewLine(widgets.Headline, ""), widgets.NewText(widgets.Body, ""), container.NewGridWrap(fyne.NewSquareSize(30))
	for letter := range level.AllLetters.All() {
		held.Add(widgets.NewTilePicture(30, level.Key(letter)))
	}
	noKeys := widgets.NewText(widgets.Quiet, "None.")
	shown := level.AllLetters
	sh.OnSync(func() {
		play := e.Play()
		if play == nil {
			return
		}
		steps.Set(words.Count(play.Steps(), "step"))
		news.SetColored(playNews(play, e.Par()))
		widgets.SetVisible(noKeys, play.Keys() == 0)
		if play.Keys() != shown {
			shown = play.Keys()
			for letter, picture := range held.Objects {
				widgets.SetVisible(picture, shown.Has(level.Letter(letter)))
			}
			held.Refresh()
		}
	})
	return scrolling(widgets.Column(8,
		widgets.NewLabel(widgets.Section, "PLAYTEST"), steps, news,
		container.NewGridWithColumns(3,
			widgets.NewButton("Take Back", func() { e.TakeBack(1) }),
			widgets.NewButton("Restart", func() { e.TakeBack(math.MaxInt) }),
			widgets.NewMainButton("Stop", e.StopPlay)),
		widget.NewSeparator(), widgets.NewLabel(widgets.Section, "KEYS HELD"), noKeys, held))
}

func playNews(play *editor.Play, par editor.Answer[editor.Par]) (string, fyne.ThemeColorName) {
	comparison, best := "The solver is still at work.", par.Value
	switch {
	case play.Blocked() != "":
		return play.Blocked(), theme.ColorNameWarning
	case par.Current && par.Err != nil:
		return "There is no way out from here.", theme.ColorNameWarning
	case !play.Won():
		return "Use the arrow keys to reach the exit.", theme.ColorNameForeground
	case !par.Ready():
	case play.Steps() < best.Steps:
		comparison = fmt.Sprintf("That beats the solver's %s.", words.Figure(best.Steps))
	case play.Steps() == best.Steps && best.Proved:
		comparison = "No route is shorter."
	default:
		comparison = fmt.Sprintf("The solver needs %s.", words.Count(best.Steps, "step"))
	}
	return "You reached the exit. " + comparison, theme.ColorNameSuccess
}
