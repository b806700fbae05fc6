package panels

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

var (
	overlays     = []render.Overlay{render.ProgressOverlay, render.StartsOverlay, render.NoOverlay}
	overlayNames = []string{"Progress", "Valid starts", "No overlay"}
	overlayTips  = []string{"The order in which play first reaches each area (D)", "The cells that reach the exit only through a door (D)", "Only the level (D)"}
)

// overlayChoice picks what the grid shows, and is the key to the Progress overlay.
type overlayChoice struct {
	*shell.Shell
	tabs    *widgets.Tabs
	key     fyne.CanvasObject
	figures [3]*widgets.Text
	labels  [3]*widgets.Text
	entries [3]*widgets.Tappable
	notice  *widgets.Text // in place of the key
	visited int           // how many times the key has led to a cell
}

func newOverlayChoice(sh *shell.Shell) *overlayChoice {
	o := &overlayChoice{Shell: sh, notice: widgets.NewText(widgets.Caption, "")}
	o.tabs = widgets.NewTabs(widgets.Small, overlayNames, func(i int) { o.choose(overlays[i]) })
	for i, tip := range overlayTips {
		o.tabs.Buttons[i].Tip = tip
	}
	pictures := [3]*widgets.Picture{
		widgets.NewShadePicture(keySide, render.StageShade(1)), widgets.NewShadePicture(keySide, render.NeverShade), widgets.NewRingPicture(keySide),
	}
	key := container.NewGridWithColumns(len(pictures))
	for i, caption := range []string{"stages", "unreached", "no return"} {
		o.figures[i], o.labels[i] = widgets.NewLine(widgets.Body, ""), widgets.NewLabel(widgets.Caption, caption)
		o.entries[i] = keyEntry(pictures[i], o.figures[i], o.labels[i])
		o.entries[i].OnTapped = func() { o.visit(i) }
		key.Add(o.entries[i])
	}
	o.entries[0].Tip = "Stage 1 needs no door. Each later one lies behind the doors that can be opened next"
	o.entries[1].Tip = "Cells that no play enters. Click to go to one"
	o.key = key
	return o
}

const keySide = 22

func keyEntry(picture *widgets.Picture, figure, label *widgets.Text) *widgets.Tappable {
	text := widgets.Column(-2, figure, label)
	return widgets.NewTappable(widgets.Margin(1, 0, widgets.Between(picture, text, nil)), nil)
}

func (o *overlayChoice) choose(overlay render.Overlay) {
	o.Editor.SetPuzzle(editor.Starts)
	o.Editor.Starts.SetOverlay(overlay)
	o.FocusGrid()
}

func (o *overlayChoice) index() int { return slices.Index(overlays, o.Editor.Starts.Overlay()) }

// OverlayMenu returns the actions that choose the overlay of the Starts panel.
func OverlayMenu(sh *shell.Shell) *action.Action {
	o := overlayChoice{Shell: sh}
	var each action.Group
	for i, name := range []string{"Progress Overlay", "Valid Starts Overlay", "No Overlay"} {
		each = append(each, &action.Action{Name: name, Checked: func() bool { return o.index() == i }, Run: func() { o.choose(overlays[i]) }})
	}
	next := &action.Action{Name: "Next Overlay", Keys: action.Bare(fyne.KeyD), Run: func() { o.choose(overlays[(o.index()+1)%len(overlays)]) }}
	return action.Menu("Overlay", each, action.Group{next})
}

// stages returns those of the level as it is, if they are on show.
func (o *overlayChoice) stages() *render.Stages {
	if a := o.Editor.Starts.Progress; a.Ready() && o.Editor.Starts.Overlay() == render.ProgressOverlay {
		return a.Value
	}
	return nil
}

// visit goes to the next of the cells that an entry of the key stands for.
func (o *overlayChoice) visit(entry int) {
	s := o.stages()
	if s == nil {
		return
	}
	var cells []level.Cell
	switch entry {
	case 0:
		for _, b := range slices.SortedStableFunc(slices.Values(s.Badges), func(a, b render.Badge) int { return a.Number - b.Number }) {
			cells = append(cells, b.Cell)
		}
	case 1:
		for c := range s.Level().Bounds().Cells() {
			if s.IsNever(c) && !s.IsNever(c.Step(level.Up)) && !s.IsNever(c.Step(level.Left)) {
				cells = append(cells, c)
			}
		}
	default:
		for _, place := range s.NoReturn {
			cells = append(cells, place.To)
		}
	}
	if len(cells) > 0 {
		c := cells[o.visited%len(cells)]
		o.visited++
		o.JumpTo(c)
		o.Flash(words.Capital(s.Level().Locate(c)) + ": " + o.describe(c))
	}
}

func (o *overlayChoice) sync() {
	a, shown := o.Editor.Starts.Progress, o.Editor.Starts.Overlay() == render.ProgressOverlay
	o.tabs.Choose(o.index())
	notice, figures := "", [3]string{"–", "–", "–"}
	if shown && a.Current && a.Err != nil {
		notice = failureText(a.Err)
		if outcome.KindOf(a.Err) == outcome.OverBudget {
			notice = "The stages are not known: " + a.Err.Error() + "."
		}
	} else if s := a.Value; s != nil {
		figures = [3]string{words.Figure(len(s.Stages)), words.Figure(s.Never), words.Figure(len(s.NoReturn))}
		o.entries[2].Tip = "Moves that shut the player out of where they have been. Click to go to one"
		if !s.AllTried {
			figures[2] += " found"
			o.entries[2].Tip = "Moves that shut the player out of where they have been. There may be more, far from the winning route"
		}
	}
	o.labels[0].Set(map[bool]string{true: "stage", false: "stages"}[figures[0] == "1"])
	o.notice.Set(notice)
	widgets.SetVisible(o.key, shown && notice == "")
	for i, figure := range figures {
		o.figures[i].SetColored(figure, staleColor(a.Current))
	}
}

func (o *overlayChoice) draw(s *render.Scene) {
	switch starts := &o.Editor.Starts; {
	case starts.Overlay() == render.StartsOverlay:
		s.Shading, s.Stale = starts.Verdicts.Value.Shading, !starts.Verdicts.Current
	case o.stages() != nil:
		s.ShowStages(o.stages())
	case starts.Overlay() == render.ProgressOverlay && starts.Progress.Value != nil:
		s.Shading, s.Stale = starts.Progress.Value.Shading, true
	}
}

// describe says what is on a cell, and when play first gets there.
func (o *overlayChoice) describe(c level.Cell) string {
	s := o.stages()
	if s == nil {
		return ""
	}
	l, when := o.Editor.Level(), ""
	i := slices.IndexFunc(s.NoReturn, func(place keys.NoReturn) bool { return place.To == c })
	switch stage := s.At(c); {
	case i >= 0:
		when = fmt.Sprintf("no return: the step from %v can shut the player out of %v for good", l.Locate(s.NoReturn[i].From), l.Locate(s.NoReturn[i].Lost))
	case s.IsNever(c):
		when = "never reached"
	case l.RuleAt(c).Wins && s.Win > 0:
		when = fmt.Sprintf("play can first win in stage %d", s.Win)
	case stage == 0:
		return ""
	case stage == 1:
		when = "stage 1, with nothing opened"
	default:
		when = fmt.Sprintf("stage %d, after %s", stage, s.Stages[stage-1].Behind)
	}
	if l.At(c) == level.Floor || i >= 0 {
		return when + " – " + Contents(l, c)
	}
	return strings.TrimSuffix(Contents(l, c), ".") + " – " + when
}
