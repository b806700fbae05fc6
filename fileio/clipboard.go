package fileio

import (
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

// ParseClipboard reads pasted text as one level, as leniently as a file in any format. It has no notes to give,
// so it refuses a title that could as well be a short row. Of a pack it takes the first level. Errors call the text "clipboard".
func ParseClipboard(text string) (*level.Level, error) {
	r, err := readData([]byte(text), "clipboard", ReadOptions{}, false)
	if err != nil {
		return nil, err
	}
	if textgrid.CouldBeRow(r.Title) {
		err := r.Title.Errorf("%s is either a title or a row of the wrong length; remove it or mend it", source.Quote(r.Title.Text))
		return nil, exported(err, nil)
	}
	return r.Pack.At(0), nil
}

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
