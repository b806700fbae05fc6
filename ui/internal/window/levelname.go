package window

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// levelName is a level's number and as much of its name as fits.
type levelName struct {
	widget.BaseWidget
	text  *widgets.Text
	shown nameParts
}

type nameParts struct{ number, name, before, after string }

func newLevelName() *levelName {
	n := &levelName{text: widgets.NewLine(widgets.Body, "")}
	n.ExtendBaseWidget(n)
	return n
}

func (n *levelName) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(n.text) }

func (n *levelName) Resize(size fyne.Size) {
	if size != n.Size() {
		n.BaseWidget.Resize(size)
		n.fit()
	}
}

func (n *levelName) set(pack level.Pack, i int) {
	var parts nameParts
	parts.number, parts.name = numberAndName(pack, i)
	if i > 0 {
		parts.before = editor.LevelName(pack, i-1)
	}
	if i+1 < pack.Len() {
		parts.after = editor.LevelName(pack, i+1)
	}
	if parts != n.shown {
		n.shown = parts
		n.fit()
	}
}

func (n *levelName) fit() {
	p := n.shown
	n.text.Set(p.number + tellingPart(p.name, []string{p.before, p.after}, func(text string) bool {
		return fyne.MeasureText(p.number+text, theme.TextSize(), fyne.TextStyle{}).Width < n.Size().Width-1
	}))
}

// tellingPart shortens a name that does not fit. First go the opening words that it shares with a neighbour, as long
// as a word is left, and then its middle.
func tellingPart(name string, neighbours []string, fits func(string) bool) string {
	const longest = 200 // no row is wider
	lead, letters := "", []rune(name)
	if len(letters) <= longest && fits(name) {
		return name
	}
	for i, r := range name {
		end := i + utf8.RuneLen(r)
		if end >= len(name) || !slices.ContainsFunc(neighbours, func(other string) bool { return other != name && strings.HasPrefix(other, name[:end]) }) {
			break
		}
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && strings.ContainsFunc(name[end:], unicode.IsLetter) {
			lead, letters = "…", []rune(strings.TrimSpace(name[end:]))
		}
	}
	text := lead + string(letters)
	for keep := min(len(letters)-1, longest); keep > 1 && (keep == longest || !fits(text)); keep-- {
		text = lead + strings.TrimSpace(string(letters[:keep/2])) + "…" + strings.TrimSpace(string(letters[len(letters)-(keep+1)/2:]))
	}
	return text
}
