// Package sheets holds the main window's dialogs about a level, and its help.
package sheets

import (
	"cmp"
	"errors"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/shell"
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

// Blank asks for the name and size of a blank level.
func Blank(sh *shell.Shell, title string, rows, cols int, then func(*level.Level)) {
	size, name := newSizeFields(rows, cols), widgets.NewField("")
	name.SetPlaceHolder("optional")
	(&widgets.Sheet{
		Title: title, Width: 340, Focus: size.rowField, Content: widgets.Column(8, size.form(), widgets.Labelled("Name", name)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Create", Try: size.read, Run: func() {
			l, _ := level.New(size.rows, size.cols) // read has checked the size
			then(l.WithInfo(level.Info{Name: name.Text}))
		}}},
	}).Show(sh.Win)
}

// AddLevel asks for a blank level to add to the pack.
func AddLevel(sh *shell.Shell) {
	Blank(sh, "Add a level", sh.Editor.Level().Rows(), sh.Editor.Level().Cols(), func(l *level.Level) {
		sh.Editor.AddLevels("Add level", l)
		sh.Grid.Fit()
	})
}

// Resize asks for the level's new size.
func Resize(sh *shell.Shell) {
	l := sh.Editor.Level()
	size, anchor := newSizeFields(l.Rows(), l.Cols()), editor.Anchor{}
	preview := widgets.NewPicture(170, 150)
	var buttons []*widgets.Tappable
	fills := []level.Tile{level.Floor, level.Wall}
	fill := widgets.NewChoice(widgets.Names(fills), nil)
	show := func() {
		for i, button := range buttons {
			button.SetChosen(i == 3*int(anchor.Row)+int(anchor.Col))
		}
		err := size.read()
		if err == nil {
			preview.SetLevel(editor.Resized(l, size.rows, size.cols, anchor, fills[fill.SelectedIndex()]))
		}
	}
	anchors := container.NewGridWithColumns(3)
	for i := range 9 {
		buttons = append(buttons, widgets.NewTappable(widgets.Sized(28, 24, widgets.Margin(4, 4, widgets.NewTint(theme.ColorNameForeground, 0.16))), func() {
			anchor = editor.Anchor{Row: editor.Side(i / 3), Col: editor.Side(i % 3)}
			show()
		}))
		anchors.Add(buttons[i])
	}
	size.rowField.OnChanged = func(string) { show() }
	size.colField.OnChanged, fill.OnChanged = size.rowField.OnChanged, size.rowField.OnChanged
	show()
	form := widgets.Column(8, size.form(), widgets.Labelled("New cells", fill), widgets.Labelled("Anchor", widgets.Row(0, anchors, layout.NewSpacer())))
	(&widgets.Sheet{
		Title: "Resize the level", Width: 460, Focus: size.rowField, Content: widgets.Between(nil, form, widgets.Margin(0, 6, preview)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Resize", Try: onThisLevel(sh, size.read), Run: func() {
			sh.Editor.Resize(size.rows, size.cols, anchor, fills[fill.SelectedIndex()])
			sh.Grid.Fit()
		}}},
	}).Show(sh.Win)
}

// onThisLevel returns a sheet's check, extended to fail if the level has since become another: by a
// reload, or from the Judge window.
func onThisLevel(sh *shell.Shell, check func() error) func() error {
	l := sh.Editor.Level()
	return func() error {
		if sh.Editor.Level() != l {
			return errors.New("the level has changed since this opened; cancel, and open it again")
		}
		return check()
	}
}
