package textgrid

import (
	"bytes"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// A grid is declared if lines beside it give own tiles, crates, portals or areas. Any character may then be a tile,
// so its rows are taken as they stand and nothing is guessed.

var declaration = source.Pattern(`^(?i:(tile|area) *: *(\{.*)|(crates|portals) *: *(\d+ *, *\d.*))$`)

// Unquoted returns a line without what a spreadsheet puts round its only cell.
func Unquoted(line source.Span) (text source.Span, wasQuoted bool) {
	text = line.Trim()
	text = text.To(len(bytes.TrimRight(text.Text, ",;\t ")))
	if !text.HasPrefix(`"`) {
		return text, false
	}
	text = text.From(1).TrimLeft()
	text.Text = bytes.ReplaceAll(bytes.TrimSuffix(bytes.TrimRight(text.Text, ",;\t\" "), []byte(`"`)), []byte(`""`), []byte(`"`))
	return text, true
}

// Declaration splits a line such as "crates: 2,3". The name is empty for any other line.
func Declaration(line source.Span) (name string, value source.Span) {
	line, _ = Unquoted(line)
	if match := declaration().FindSubmatchIndex(line.Text); match != nil {
		if match[2] < 0 {
			match = match[4:]
		}
		return strings.ToLower(string(line.Text[match[2]:match[3]])), line.From(match[4])
	}
	return "", line
}

// MaxDeclaredLines is the most lines that a declared grid can take, with all that stands round it.
const MaxDeclaredLines = level.MaxSide + level.MaxOwnTiles + level.MaxAreas + 4*MaxMarginLines

// IsDeclared reports whether a text has a line that declares something.
func IsDeclared(text source.Span) bool {
	if bytes.IndexByte(text.Text, ':') < 0 {
		return false
	}
	for range MaxDeclaredLines {
		var line source.Span
		line, text = text.NextLine()
		if line = line.TrimLeft(); line.Empty() || line.HasPrefix("<?xml") || line.HasPrefix("<map ") { // which may have any line in its notes
			break
		}
		if line.HasPrefix(`"format": "`) { // no row has a space, so this is JSON
			break
		}
		// This test spares the pattern most lines, those of JSON among them.
		colon := bytes.IndexByte(line.Text[:min(line.Len(), 16)], ':')
		if colon > 0 && line.Text[colon-1] != '"' && strings.IndexByte(`"tTaAcCpP`, line.Text[0]) >= 0 {
			if name, _ := Declaration(line); name != "" {
				return true
			}
		}
	}
	return false
}
