package files

import (
	"fmt"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/widgets"
)

// doubtBanner shows the doubts about the level's reading one at a time, each with its answers, and rings their cells.
type doubtBanner struct {
	*Files
	*fyne.Container
	text           *widgets.Text
	answers, moves *fyne.Container

	doubts []legend.Doubt
	at     int
}

func newDoubtBanner(f *Files) *doubtBanner {
	b := &doubtBanner{Files: f, text: widgets.NewText(widgets.Body, ""), answers: widgets.Wrapped(6), moves: widgets.Row(0)}
	b.Container = container.NewStack(widgets.NewTint(theme.ColorNameWarning, 0.16),
		widgets.Margin(6, 10, widgets.Column(6, widgets.Between(nil, widgets.Middle(b.text), widgets.Middle(b.moves)), b.answers)))
	b.Hide()
	f.OnSync(func() {
		if doubts := f.Editor.DoubtsOf(f.Editor.Index()); !slices.EqualFunc(doubts, b.doubts, sameDoubt) {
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
	readAs := func() { b.readAgainAt(d.Symbol) }
	switch {
	case len(d.Answers) > 0 && len(d.Answers[0].Entries) == 0: // it is not about the file
	case len(d.Answers) > 0:
		buttons = append(buttons, widgets.NewButton("Something Else…", readAs))
	default:
		buttons = append(buttons, widgets.NewButton("Read As…", readAs), widgets.Middle(widgets.NewLabel(widgets.Small, "Or mend the file: this window follows each save.")))
	}
	widgets.SetObjects(b.answers, buttons...)
	buttons = nil
	if len(d.Cells) > 0 {
		buttons = append(buttons, widgets.NewIconButton(theme.SearchIcon(), "Go to it", func() { b.JumpTo(d.Cells...) }))
	}
	if len(b.doubts) > 1 {
		buttons = append(buttons, widgets.NewIconButton(theme.NavigateNextIcon(), "Next doubt", b.next))
	}
	widgets.SetObjects(b.moves, buttons...)
}

func (b *doubtBanner) next() {
	b.show((b.at + 1) % len(b.doubts))
	b.JumpTo(b.doubts[b.at].Cells...)
	b.Changed()
}

// DoubtActions returns those that settle doubts without the mouse.
func (f *Files) DoubtActions() action.Group {
	b := f.doubts
	return action.Group{
		{Name: "Next Doubt", Enabled: func() bool { return len(b.doubts) > 0 }, Run: b.next},
		{
			Name: "Give the Doubt Its First Answer", Enabled: func() bool { return len(b.doubts) > 0 && len(b.doubts[b.at].Answers) > 0 },
			Run: func() { b.settle(b.doubts[b.at].Answers[0]) },
		},
	}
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
			b.Flash(fmt.Sprintf("Saved in %s: %v", filepath.Base(legendPath), answer.Entries))
		default:
			b.Flash(fmt.Sprintf("Read with %v. Read As can save that for the folder.", answer.Entries))
		}
	})
}

// acceptReading calls then if the user agrees to write a file that will not know of the doubts.
func (f *Files) acceptReading(name string, doubts []legend.Doubt, label string, then func()) {
	if len(doubts) == 0 {
		then()
		return
	}
	var messages []string
	for _, d := range doubts {
		messages = append(messages, d.Message)
	}
	text := fmt.Sprintf("The reading has %s, which %s cannot hold. What is proved of it may then not be true of the original.\n%s",
		words.Count(len(doubts), "doubt"), name, bullets(slices.Compact(messages)))
	widgets.Confirm(f.Win, "Accept the level as it was read?", text, widgets.Cancel, widgets.Answer{Label: label, Run: then})
}
