package window

import (
	"cmp"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// sizeFields asks for a number of rows and of columns.
type sizeFields struct {
	rowField, colField *widgets.Field
	rows, cols         int
}

func newSizeFields(rows, cols int) *sizeFields {
	return &sizeFields{widgets.NewField(strconv.Itoa(rows)), widgets.NewField(strconv.Itoa(cols)), rows, cols}
}

func (s *sizeFields) form() *fyne.Container {
	return widgets.Column(8, widgets.Labelled("Rows", s.rowField), widgets.Labelled("Columns", s.colField))
}

func (s *sizeFields) read() error {
	var rowErr, colErr error
	s.rows, rowErr = s.rowField.Number("the number of rows", 1, level.MaxSide)
	s.cols, colErr = s.colField.Number("the number of columns", 1, level.MaxSide)
	return cmp.Or(rowErr, colErr)
}

// askBlank asks for the name and size of a blank level.
func (w *Window) askBlank(title string, rows, cols int, then func(*level.Level)) {
	size, name := newSizeFields(rows, cols), widgets.NewField("")
	name.SetPlaceHolder("optional")
	(&widgets.Sheet{
		Title: title, Width: 340, Focus: size.rowField, Content: widgets.Column(8, size.form(), widgets.Labelled("Name", name)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Create", Try: size.read, Run: func() {
			l, _ := level.New(size.rows, size.cols) // read has checked the size
			then(l.WithInfo(level.Info{Name: name.Text}))
		}}},
	}).Show(w.win)
}

func (w *Window) askNewFile() {
	w.askBlank("New file", defaultRows, defaultCols, func(l *level.Level) {
		w.afterSaving(func() { w.loadUntitled("", level.Single(l)) })
	})
}

func (w *Window) askNewLevel() {
	w.askBlank("Add a level", w.editor.Level().Rows(), w.editor.Level().Cols(), func(l *level.Level) {
		w.editor.AddLevels("Add level", l)
		w.grid.Fit()
	})
}

func (w *Window) askResize() {
	l := w.editor.Level()
	size, anchor := newSizeFields(l.Rows(), l.Cols()), editor.Anchor{}
	preview := widgets.NewPicture(170, 150)
	var pads []*widgets.Pad
	show := func() {
		for i, pad := range pads {
			pad.SetChosen(i == 3*int(anchor.Row)+int(anchor.Col))
		}
		if size.read() == nil {
			preview.SetLevel(editor.Resized(l, size.rows, size.cols, anchor))
		}
	}
	anchors := container.NewGridWithColumns(3)
	for i := range 9 {
		pads = append(pads, widgets.NewPad(widgets.Sized(28, 24, widgets.Margin(4, 4, widgets.NewWash(theme.ColorNameForeground, 0.16))), func() {
			anchor = editor.Anchor{Row: editor.Side(i / 3), Col: editor.Side(i % 3)}
			show()
		}))
		anchors.Add(pads[i])
	}
	size.rowField.OnChanged = func(string) { show() }
	size.colField.OnChanged = size.rowField.OnChanged
	show()
	form := widgets.Column(8, size.form(), widgets.Labelled("Anchor", widgets.Row(0, anchors, layout.NewSpacer())))
	(&widgets.Sheet{
		Title: "Resize the level", Width: 460, Focus: size.rowField, Content: widgets.Between(nil, form, widgets.Margin(0, 6, preview)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Resize", Try: w.onThisLevel(size.read), Run: func() {
			w.editor.Resize(size.rows, size.cols, anchor)
			w.grid.Fit()
		}}},
	}).Show(w.win)
}
