package files

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/fileio/legend"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// doubtBanner shows the doubts about the level's reading one at a time, each with its answers, and rings their cells.
type doubtBanner struct {
	*shell.Shell
	*fyne.Container
	text           *widgets.Text
	answers, moves *fyne.Container

	doubts []legend.Doubt
	at     int
}

func newDoubtBanner(sh *shell.Shell) *doubtBanner {
	b := &doubtBanner{Shell: sh, text: widgets.NewText(widgets.Body, ""), answers: widgets.Row(6), moves: widgets.Row(0)}
	b.Container = container.NewStack(widgets.NewTint(theme.ColorNameWarning, 0.16),
		widgets.Margin(6, 10, widgets.Column(6, widgets.Between(nil, widgets.Middle(b.text), widgets.Middle(b.moves)), b.answers)))
	b.Hide()
	sh.OnSync(func() {
		if doubts := sh.Editor.DoubtsOf(sh.Editor.Index()); !slices.EqualFunc(doubts, b.doubts, sameDoubt) {
			b.doubts = doubts
			b.show(min(b.at, len(doubts)-1))
		}
	})
	return b
}

func sameDoubt(a, b legend.Doubt) bool {
	return a.Message == b.Message && slices.Equal(a.Cells, b.Cells) && len(a.Answers) == len(b.Answers)
}

// show rings all the cells of one doubt, and the first of each of the others.
func (b *doubtBanner) show(at int) {
	b.at, b.Doubted = max(at, 0), nil
	widgets.SetVisible(b.Container, at >= 0)
	if at < 0 {
		return
	}
	d := b.doubts[at]
	b.Doubted = slices.Clone(d.Cells)
	for _, other := range b.doubts {
		b.Doubted = append(b.Doubted, other.Cells[:min(len(other.Cells), 1)]...)
	}
	b.text.Set(fmt.Sprintf("Doubt %d of %d: %s", at+1, len(b.doubts), d.Message))
	var buttons []fyne.CanvasObject
	for _, answer := range d.Answers {
		buttons = append(buttons, widgets.NewButton(answer.Title, func() { b.settle(answer) }))
	}
	widgets.SetObjects(b.answers, buttons...)
	widgets.SetVisible(b.answers, len(buttons) > 0)
	buttons = nil
	if len(d.Cells) > 0 {
		buttons = append(buttons, widgets.NewIconButton(theme.SearchIcon(), "Go to it", func() { b.JumpTo(d.Cells...) }))
	}
	if len(b.doubts) > 1 {
		buttons = append(buttons, widgets.NewIconButton(theme.NavigateNextIcon(), "Next doubt", func() {
			b.show((at + 1) % len(b.doubts))
			b.JumpTo(b.doubts[b.at].Cells...)
			b.Changed()
		}))
	}
	widgets.SetObjects(b.moves, buttons...)
}

func (b *doubtBanner) settle(answer legend.Answer) {
	b.FocusGrid()
	if len(answer.Entries) == 0 {
		b.Editor.Confirm()
		return
	}
	b.Editor.Document.Settle(answer, func(legendPath string, err error) {
		switch {
		case err != nil:
			widgets.Alert(b.Win, "That answer cannot be used", err)
		case legendPath != "":
			b.Flash(fmt.Sprintf("Saved %v in %s.", answer.Entries, legendPath))
		default:
			b.Flash(fmt.Sprintf("Read with %v. Read As can save that for the folder.", answer.Entries))
		}
	})
}
