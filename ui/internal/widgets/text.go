package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Style is the look of a piece of text.
type Style struct {
	Size            fyne.ThemeSizeName
	Color           fyne.ThemeColorName
	Bold, Monospace bool
	Align           fyne.TextAlign
}

// The styles.
var (
	Body     = Style{Size: theme.SizeNameText, Color: theme.ColorNameForeground}
	Strong   = Style{Size: theme.SizeNameText, Color: theme.ColorNameForeground, Bold: true}
	Quiet    = Style{Size: theme.SizeNameText, Color: Faint}
	Failure  = Style{Size: theme.SizeNameText, Color: theme.ColorNameError}
	Code     = Style{Size: theme.SizeNameText, Color: theme.ColorNameForeground, Monospace: true}
	Small    = Style{Size: smallText, Color: theme.ColorNameForeground}
	Caption  = Style{Size: theme.SizeNameCaptionText, Color: Faint}
	Section  = Style{Size: theme.SizeNameCaptionText, Color: Faint, Bold: true}
	Title    = Style{Size: theme.SizeNameSubHeadingText, Color: theme.ColorNameForeground, Bold: true}
	Headline = Style{Size: theme.SizeNameHeadingText, Color: theme.ColorNameForeground, Bold: true}
)

// Centred returns the style with its text centred.
func (s Style) Centred() Style {
	s.Align = fyne.TextAlignCenter
	return s
}

// Text is a label without padding, so that it lines up with what is around it.
type Text struct {
	widget.BaseWidget
	rich     *widget.RichText
	text     string
	style    widget.RichTextStyle
	collapse bool
}

// NewLabel returns text that is as wide as it needs to be.
func NewLabel(style Style, text string) *Text {
	t := &Text{text: text, style: widget.RichTextStyle{
		Inline: true, SizeName: style.Size, ColorName: style.Color, Alignment: style.Align,
		TextStyle: fyne.TextStyle{Bold: style.Bold, Monospace: style.Monospace},
	}}
	t.rich = widget.NewRichText(t.segments()...)
	t.ExtendBaseWidget(t)
	return t
}

// segments ends one after each arrow. Fyne takes the arrow from a font of symbols, and would
// look there in vain for the space that follows.
func (t *Text) segments() (segments []widget.RichTextSegment) {
	for _, part := range strings.SplitAfter(t.text, "→") {
		segments = append(segments, &widget.TextSegment{Text: part, Style: t.style})
	}
	return segments
}

// NewLine returns one line that ends in an ellipsis if it is too long.
func NewLine(style Style, text string) *Text {
	t := NewLabel(style, oneLine(text))
	t.rich.Truncation = fyne.TextTruncateEllipsis
	return t
}

// NewText returns a paragraph that wraps, and that takes no room while it is empty.
func NewText(style Style, text string) *Text {
	t := NewLabel(style, text)
	t.rich.Wrapping, t.collapse, t.Hidden = fyne.TextWrapWord, true, text == ""
	return t
}

var oneLine = strings.NewReplacer("\r", "", "\n", " ").Replace

// String returns the text.
func (t *Text) String() string { return t.text }

// Set changes the text.
func (t *Text) Set(text string) { t.SetColored(text, t.style.ColorName) }

// SetColored changes the text and its colour.
func (t *Text) SetColored(text string, color fyne.ThemeColorName) {
	if !t.collapse {
		text = oneLine(text)
	}
	if text == t.text && color == t.style.ColorName {
		return
	}
	t.text, t.style.ColorName = text, color
	t.rich.Segments = t.segments()
	if t.collapse {
		SetVisible(t, text != "")
	}
	t.Refresh()
}

// CreateRenderer is part of [fyne.Widget].
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	pad := t.Theme().Size(theme.SizeNameInnerPadding)
	return widget.NewSimpleRenderer(Margin(-pad, -pad, t.rich))
}
