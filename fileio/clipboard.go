package fileio

import (
	"strings"

	"mazewright/level"
)

// ClipboardText returns the part of l inside selection as plain rows, each with its line end. Marks are not in it.
func ClipboardText(l *level.Level, selection level.Rect) string {
	selection = selection.Intersect(l.Bounds())
	var text strings.Builder
	text.Grow(selection.Rows() * (selection.Cols() + 1))
	for r := selection.Min.Row; r < selection.Max.Row; r++ {
		for _, t := range []level.Tile(l.Row(r)[selection.Min.Col:selection.Max.Col]) {
			text.WriteRune(l.Symbol(t))
		}
		text.WriteByte('\n')
	}
	return text.String()
}
