package widgets

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/words"
)

// Fyne's controls swallow the keys that they do not use. These pass them to the window, so that
// Escape closes a sheet, and B picks the brush, wherever the focus is.
func passKey(from fyne.Focusable, key *fyne.KeyEvent) {
	if c := canvasFocusedOn(from); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(key)
	}
}

func passRune(from fyne.Focusable, r rune) {
	if c := canvasFocusedOn(from); c != nil && c.OnTypedRune() != nil {
		c.OnTypedRune()(r)
	}
}

// canvasFocusedOn stands in for the driver's CanvasForObject, which knows a control only once it is
// painted. A quick typist is in a new sheet before that.
func canvasFocusedOn(control fyne.Focusable) fyne.Canvas {
	for _, win := range fyne.CurrentApp().Driver().AllWindows() {
		if win.Canvas().Focused() == control {
			return win.Canvas()
		}
	}
	return nil
}

// IsEnter reports whether a key is either Enter key.
func IsEnter(key fyne.KeyName) bool { return key == fyne.KeyReturn || key == fyne.KeyEnter }

// Button is a push button.
type Button struct {
	widget.Button
	focused bool
}

// NewButton returns an ordinary button.
func NewButton(text string, tapped func()) *Button {
	b := new(Button)
	b.Text, b.OnTapped = text, tapped
	b.ExtendBaseWidget(b)
	return b
}

// NewMainButton returns the button that stands out among its neighbours.
func NewMainButton(text string, tapped func()) *Button {
	b := NewButton(text, tapped)
	b.Importance = widget.HighImportance
	return b
}

// CreateRenderer is part of [fyne.Widget].
func (b *Button) CreateRenderer() fyne.WidgetRenderer {
	return withFocusRing(b.Button.CreateRenderer(), &b.focused)
}

// FocusGained is part of [fyne.Focusable].
func (b *Button) FocusGained() {
	b.focused = true
	b.Button.FocusGained()
}

// FocusLost is part of [fyne.Focusable].
func (b *Button) FocusLost() {
	b.focused = false
	b.Button.FocusLost()
}

// Set changes the text.
func (b *Button) Set(text string) {
	if text != b.Text {
		b.SetText(text)
	}
}

// TypedKey is part of [fyne.Focusable].
func (b *Button) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace || IsEnter(key.Name) {
		b.Tapped(nil)
	} else {
		passKey(b, key)
	}
}

// TypedRune is part of [fyne.Focusable].
func (b *Button) TypedRune(r rune) { passRune(b, r) }

// Check is a check box.
type Check struct{ widget.Check }

// NewCheck returns a check box that calls changed when the user changes it.
func NewCheck(text string, changed func(bool)) *Check {
	c := new(Check)
	c.Text, c.OnChanged = text, changed
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the state without calling back.
func (c *Check) Set(checked bool) {
	if checked != c.Checked {
		c.Checked = checked
		c.Refresh()
	}
}

// TypedKey is part of [fyne.Focusable].
func (c *Check) TypedKey(key *fyne.KeyEvent) {
	if key.Name != fyne.KeySpace {
		passKey(c, key)
	}
}

// TypedRune is part of [fyne.Focusable].
func (c *Check) TypedRune(r rune) {
	c.Check.TypedRune(r)
	passRune(c, r)
}

// Choice is a drop-down list.
type Choice struct{ widget.Select }

// NewChoice returns a list with its first option chosen. It calls chosen, which may be nil, when the user picks one.
func NewChoice(options []string, chosen func(int)) *Choice {
	c := new(Choice)
	c.ExtendBaseWidget(c)
	c.PlaceHolder = " "
	c.Set(options, 0)
	if chosen != nil {
		c.OnChanged = func(string) { chosen(c.SelectedIndex()) }
	}
	return c
}

// Set changes the options and the chosen one without calling back.
func (c *Choice) Set(options []string, chosen int) {
	selected := ""
	if chosen >= 0 && chosen < len(options) {
		selected = options[chosen]
	}
	if selected != c.Selected || !slices.Equal(options, c.Options) {
		c.Options, c.Selected = options, selected
		c.Refresh()
	}
}

// TypedKey is part of [fyne.Focusable].
func (c *Choice) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeySpace, fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight:
		c.Select.TypedKey(key)
	default:
		passKey(c, key)
	}
}

// TypedRune is part of [fyne.Focusable].
func (c *Choice) TypedRune(r rune) { passRune(c, r) }

// Field is a text box.
type Field struct {
	widget.Entry
	// OnKey, if set, sees each key first, and reports whether it has dealt with it.
	OnKey func(fyne.KeyName) bool
}

// NewField returns a box of one line.
func NewField(text string) *Field {
	f := new(Field)
	f.ExtendBaseWidget(f)
	f.Wrapping, f.Text = fyne.TextWrap(fyne.TextTruncateClip), text
	return f
}

// NewArea returns a box of several lines.
func NewArea(text string, rows int) *Field {
	f := NewField(text)
	f.MultiLine, f.Wrapping = true, fyne.TextWrapWord
	f.SetMinRowsVisible(rows)
	return f
}

// AcceptsTab is part of [fyne.Tabbable]. Tab goes on to the next control.
func (f *Field) AcceptsTab() bool { return false }

// FocusGained is part of [fyne.Focusable]. Typing replaces what a box of one line holds.
func (f *Field) FocusGained() {
	f.Entry.FocusGained()
	if !f.MultiLine {
		f.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

// TypedKey is part of [fyne.Focusable].
func (f *Field) TypedKey(key *fyne.KeyEvent) {
	switch {
	case f.OnKey != nil && f.OnKey(key.Name):
	case key.Name == fyne.KeyEscape || IsEnter(key.Name) && !f.MultiLine:
		passKey(f, key)
	default:
		f.Entry.TypedKey(key)
	}
}

// Number reads the box as a whole number within bounds. The error calls it by name.
func (f *Field) Number(name string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(f.Text))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %s to %s", name, words.Figure(least), words.Figure(most))
	}
	return n, nil
}
