package sokoban

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

// The characters of a board. One that is in two lists stands for both things.
const (
	floors  = " -_"
	players = "@p+P"
	crates  = "$b*B"
	targets = ".+P*B"
	squares = "#." + floors + players + crates
	runs    = "0123456789()|"
)

var startOnTarget = level.OwnTile{Symbol: '¤', Name: "Start on a target", Rule: "starts; target"}

func isIn(set string, char byte) bool { return strings.IndexByte(set, char) >= 0 }

// typed undoes what mail and word processors do to a row.
var typed = strings.NewReplacer("\u00a0", " ", "…", "...", "\u200b", "", "\ufeff", "")

// isRow reports whether a line could be part of a board. One with a wall at each end is, even with a slip of typing in it.
func isRow(line source.Span) bool {
	text := line.Trim().Text
	if len(text) == 0 {
		return false
	}
	if rest := typed.Replace(string(text)); strings.Trim(rest, squares+runs) == "" && rest != "" && !isIn("0123456789", rest[len(rest)-1]) {
		return strings.Contains(rest, "#") || strings.Trim(rest, floors+runs+"*B") == ""
	}
	return text[0] == '#' && text[len(text)-1] == '#' && !textgrid.IsRemark(line)
}

// board is the lines of a puzzle's grid.
type board []source.Span

// rows returns the squares, without run lengths or the indentation that all rows have.
func (b board) rows() (rows []string, err error) {
	for _, line := range b {
		line = line.Before(line.Trim().End())
		if line.Text = bytes.TrimLeft(line.Text, "\t"); bytes.ContainsFunc(line.Text, func(r rune) bool { return r >= utf8.RuneSelf }) {
			line.Text = []byte(typed.Replace(string(line.Text)))
		}
		if rest := bytes.TrimLeft(line.Text, squares+runs); len(rest) > 0 {
			char, _ := utf8.DecodeRune(rest)
			return nil, line.From(line.Len()-len(rest)).Errorf("%q is not a square of Sokoban; use # @ + $ * . or a space", char)
		}
		text, err := expand(line, (level.MaxSide+1)*level.MaxSide)
		if err != nil {
			return nil, err
		}
		for row := range strings.SplitSeq(strings.TrimSuffix(string(text), "|"), "|") {
			if err := line.CheckSize(len(rows)+1, max(len(row), 1)); err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
	}
	return trimmed(rows), nil
}

// trimmed returns rows without the floor that lies round all else.
func trimmed(rows []string) []string {
	indent, first, last := level.MaxSide, len(rows), -1
	for r, row := range rows {
		if rows[r] = strings.TrimRight(row, floors); rows[r] != "" {
			indent, first, last = min(indent, len(row)-len(strings.TrimLeft(row, floors))), min(first, r), r
		}
	}
	rows = rows[min(first, last+1) : last+1]
	for r, row := range rows {
		rows[r] = row[min(indent, len(row)):]
	}
	return rows
}

func width(rows []string) int {
	return len(slices.MaxFunc(rows, func(a, b string) int { return len(a) - len(b) }))
}

// count returns the number of squares that are in a set.
func count(rows []string, set string) (n int) {
	for _, row := range rows {
		for _, char := range []byte(row) {
			if isIn(set, char) {
				n++
			}
		}
	}
	return n
}

// levelOf returns the level of a board's rows. A fault is at place.
func levelOf(rows []string, place source.Span) (*level.Level, error) {
	switch n := count(rows, players); {
	case n == 0:
		return nil, place.Errorf("this board has no player; add an @, or write an empty row inside a board as -")
	case n > 1:
		return nil, place.Errorf("this board has %d players; keep one, and leave a blank line between boards", n)
	}
	own, cols := []level.OwnTile{level.Target}, width(rows)
	var cells []level.Cell
	symbols := make([]string, len(rows))
	for r, row := range rows {
		var line strings.Builder
		for c, char := range []byte(row) {
			symbol := rune(level.Floor)
			switch isPlayer, isTarget := isIn(players, char), isIn(targets, char); {
			case char == '#':
				symbol = rune(level.Wall)
			case isPlayer && isTarget:
				symbol, own = startOnTarget.Symbol, append(own, startOnTarget)
			case isPlayer:
				symbol = rune(level.Start)
			case isTarget:
				symbol = level.Target.Symbol
			}
			if line.WriteRune(symbol); isIn(crates, char) {
				cells = append(cells, level.Cell{Row: r, Col: c})
			}
		}
		symbols[r] = line.String() + strings.Repeat(string(rune(level.Floor)), cols-len(row))
	}
	l, err := level.FromRows(symbols, own...)
	if err != nil {
		return nil, err
	}
	if l, err = l.WithMarks(level.Crate, cells); err != nil {
		return nil, place.Limitf("%v", err)
	}
	return l, nil
}
