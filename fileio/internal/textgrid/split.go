package textgrid

import (
	"bytes"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Split parts a text of many mazes at its blank lines and titles. Each piece has its titles and its settings.
// It returns nil unless there are several, and stops after one more than a pack holds.
func Split(text source.Span, named legend.Legend) []source.Span {
	const mostLines = 200 * level.MaxLevels
	var spans []source.Span
	alike := 0 // lines of one length in a row, with nothing to part them
	for line := range text.Lines() {
		alike++
		if last := len(spans) - 1; last < 0 || spans[last].Len() != line.Len() || lineEndsBetween(text, spans[last], line) > 1 {
			alike = 1
		}
		if len(spans) == mostLines || alike > level.MaxSide || line.Len() > maxLineBytes {
			return nil
		}
		spans = append(spans, line)
	}
	step := spacing(text, spans)
	lines := markRows(text, spans, named)
	apart := func(i int) bool {
		return lines[i].gap > step || lines[i].gap > 1 && lines[i].Trim().HasPrefix("{") && bytes.HasSuffix(lines[i-1].Trim().Text, []byte("}"))
	}
	for i, l := range lines { // a row with a slip in it is no title
		between := i > 0 && i+1 < len(lines) && lines[i-1].isRow && lines[i+1].isRow && !apart(i) && !apart(i+1)
		lines[i].isRow = l.isRow || startsList(l.Span) >= 0 || between && l.kind == unknown
	}

	var starts []int // of the pieces
	for first, after := 0, 0; first < len(lines) && len(starts) <= level.MaxLevels; first++ {
		if !lines[first].isRow {
			continue
		}
		// Settings, and remarks that a blank line parts from the next title, belong to the maze above.
		for i := after; after > 0 && i < first; i++ {
			if isSetting(lines[i].Span) {
				after = i + 1
			} else if apart(i) {
				after = i
				break
			}
		}
		titled := first > after && bytes.ContainsAny(lines[first-1].Trim().Text, " 0123456789")
		starts, after = append(starts, after), first+1
		for after < len(lines) && lines[after].isRow && !apart(after) {
			after++
		}
		if after-first == 1 && !titled && startsList(lines[first].Span) < 0 {
			return nil
		}
		first = after - 1
	}
	if len(starts) < 2 {
		return nil
	}
	if count := lines[0].Ints(2); !lines[0].isRow && len(count) == 1 && count[0] == len(starts) {
		starts[0]++ // a judge's number of cases
	}
	pieces := make([]source.Span, len(starts))
	for i, start := range slices.Backward(starts) {
		pieces[i], text = text.Since(lines[start].Span), text.Before(lines[start].Span)
	}
	return pieces
}
