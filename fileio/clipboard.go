package fileio

import (
	"strings"

	"mazewright/level"
)

// ParseClipboard reads pasted text as one level, as leniently as a file in any format.
// Of a pack it takes the first level. Errors call the text "clipboard".
func ParseClipboard(text string) (*level.Level, error) {
	result, err := Read(strings.NewReader(text), "clipboard", ReadOptions{})
	if err != nil {
		return nil, err
	}
	return result.Pack.At(0), nil
}

// ClipboardText returns the part of l inside selection as plain rows, each with its line end. Marks are not in it.
func ClipboardText(l *level.Level, selection level.Rect) string {
	selection = selection.Intersect(l.Bounds())
	var text strings.Builder
	text.Grow(selection.Rows() * (selection.Cols() + 1))
	for r := selection.Min.Row; r < selection.Max.Row; r++ {
		text.WriteString(l.Row(r)[selection.Min.Col:selection.Max.Col])
		text.WriteByte('\n')
	}
	return text.String()
}
