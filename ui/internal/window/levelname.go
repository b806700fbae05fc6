package window

import (
	"fmt"
	"strings"
	"unicode"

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

type nameParts struct{ number, name, neighbour string }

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
	parts := nameParts{number: fmt.Sprintf("%d. ", i+1), name: editor.LevelName(pack, i)}
	if pack.Len() > 1 {
		parts.neighbour = editor.LevelName(pack, max(i-1, 1-i))
	}
	if parts != n.shown {
		n.shown = parts
		n.fit()
	}
}

func (n *levelName) fit() {
	p := n.shown
	n.text.Set(p.number + tellingPart(p.name, p.neighbour, func(text string) bool {
		return fyne.MeasureText(p.number+text, theme.TextSize(), fyne.TextStyle{}).Width < n.Size().Width-1
	}))
}

// tellingPart shortens a name until it fits. First go the opening words that it shares with its neighbour, and then its middle.
func tellingPart(name, neighbour string, fits func(string) bool) string {
	const longest = 200 // no row is wider
	lead, letters := "", []rune(name)
	for i, r := range name {
		if len(letters) <= longest && fits(lead+string(letters)) || !strings.HasPrefix(neighbour, name[:i]+string(r)) || name == neighbour {
			break
		}
		if rest := name[i+len(string(r)):]; rest != "" && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			lead, letters = "…", []rune(rest)
		}
	}
	text := lead + string(letters)
	for keep := min(len(letters)-1, longest); keep > 1 && (len(letters) > longest && keep == longest || !fits(text)); keep-- {
		text = lead + strings.TrimSpace(string(letters[:keep/2])) + "…" + strings.TrimSpace(string(letters[len(letters)-(keep+1)/2:]))
	}
	return text
}
