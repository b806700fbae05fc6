package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"
)

// Answer is a button of a [Sheet].
type Answer struct {
	Label string
	// Run, if set, is called once the sheet has closed.
	Run func()
	// Try, if set, is called first. If it fails, the sheet stays open and shows why.
	Try func() error
}

// Sheet is a modal dialog inside a window. Enter gives its last answer and Escape its first.
type Sheet struct {
	Title   string
	Width   float32 // 0 for the usual
	Content fyne.CanvasObject
	Focus   fyne.Focusable
	Answers []Answer
	// Careful makes Enter give the first answer, because the last destroys something.
	Careful  bool
	OnClosed func()

	popUp   *widget.PopUp
	failure *Text
	last    *Button
}

// Cancel is the answer that does nothing.
var Cancel = Answer{Label: "Cancel"}

// Show opens the sheet over a window.
func (s *Sheet) Show(over fyne.Window) {
	if s.Width == 0 {
		s.Width = 420
	}
	s.failure = NewText(Failure, "")
	buttons := Row(8, layout.NewSpacer())
	for _, answer := range s.Answers {
		s.last = NewButton(answer.Label, func() { s.give(answer) })
		buttons.Add(Sized(max(84, s.last.MinSize().Width+16), 0, s.last))
	}
	if s.Careful {
		s.last.Importance = widget.DangerImportance
	} else if s.last != nil {
		s.last.Importance = widget.HighImportance
	}
	content := Sized(s.Width, 0, Margin(16, 18, Column(12, NewText(Title, s.Title), s.Content, s.failure, buttons)))
	// Paragraphs know their heights only once they have their widths.
	content.Resize(fyne.NewSize(s.Width, 0))
	content.Resize(content.MinSize())

	c := over.Canvas()
	hideTip(c.Content())
	if grid, ok := c.Focused().(*Grid); ok {
		// The keys that are held will be released over the sheet.
		grid.FocusLost()
	}
	s.popUp = widget.NewModalPopUp(content, c)
	openSheets[c] = append(openSheets[c], s)
	s.popUp.Show()
	if s.Focus != nil {
		c.Focus(s.Focus)
	}
}

func (s *Sheet) typedKey(key *fyne.KeyEvent) {
	switch {
	case len(s.Answers) == 0:
	case key.Name == fyne.KeyEscape || IsEnter(key.Name) && s.Careful:
		s.give(s.Answers[0])
	case IsEnter(key.Name) && !s.last.Disabled():
		s.give(s.Answers[len(s.Answers)-1])
	}
}

func (s *Sheet) give(answer Answer) {
	if !s.Open() {
		return
	}
	if answer.Try != nil {
		err := answer.Try()
		if err != nil {
			s.Fail(err)
			return
		}
	}
	s.Close()
	if answer.Run != nil {
		answer.Run()
	}
}

// Fail shows why the sheet cannot go on, or clears that if err is nil.
func (s *Sheet) Fail(err error) {
	if err == nil {
		s.failure.Set("")
	} else {
		s.failure.Set(Sentence(err.Error()))
	}
}

// SetReady enables or disables the last answer.
func (s *Sheet) SetReady(ready bool) { SetEnabled(s.last, ready) }

// Open reports whether the sheet is showing.
func (s *Sheet) Open() bool { return s.popUp != nil }

// Close closes the sheet without an answer.
func (s *Sheet) Close() {
	if !s.Open() {
		return
	}
	popUp := s.popUp
	s.popUp = nil
	// Fyne closes whatever lies above an overlay with it, so sheets that opened later are put back.
	sheets := slices.DeleteFunc(openSheets[popUp.Canvas], func(other *Sheet) bool { return other == s })
	openSheets[popUp.Canvas] = sheets
	for _, other := range slices.Backward(sheets) {
		other.popUp.Hide()
	}
	popUp.Hide()
	for _, other := range sheets {
		other.popUp.Show()
	}
	if len(sheets) == 0 {
		delete(openSheets, popUp.Canvas)
	}
	if s.OnClosed != nil {
		s.OnClosed()
	}
}

// openSheets lists each window's sheets, the topmost last. Only the UI thread uses it.
var openSheets = map[fyne.Canvas][]*Sheet{}

// TopSheet returns the sheet that has a window's keyboard, or nil.
func TopSheet(over fyne.Window) *Sheet {
	if sheets := openSheets[over.Canvas()]; len(sheets) > 0 {
		return sheets[len(sheets)-1]
	}
	return nil
}

// HandleKeys sends a window's keys to its top sheet or, if it has none, to otherwise.
func HandleKeys(win fyne.Window, otherwise func(*fyne.KeyEvent)) {
	win.Canvas().SetOnTypedKey(func(key *fyne.KeyEvent) {
		if s := TopSheet(win); s != nil {
			s.typedKey(key)
		} else {
			otherwise(key)
		}
	})
}

// Ask shows a sheet that holds only a message.
func Ask(over fyne.Window, title, message string, answers ...Answer) {
	(&Sheet{Title: title, Content: NewText(Body, message), Answers: answers}).Show(over)
}

// Confirm asks before something is destroyed.
func Confirm(over fyne.Window, title, message string, answers ...Answer) {
	(&Sheet{Title: title, Content: NewText(Body, message), Answers: answers, Careful: true}).Show(over)
}

// Alert says what went wrong.
func Alert(over fyne.Window, title string, err error) {
	Ask(over, title, Sentence(err.Error()), Answer{Label: "OK"})
}
