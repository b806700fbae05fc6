// Package sokoban reads and writes Sokoban's XSB and SOK files, which are one format, and its LURD notation for moves.
package sokoban

import (
	"bytes"
	"slices"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/internal/words"
	"mazewright/level"
)

const maxLines = 1_000_000

// puzzle is a board, with the text between it and the one before.
type puzzle struct {
	above []string
	board board
}

// parts is a file, cut into its boards.
type parts struct {
	puzzles  []puzzle
	below    []string // the last board
	comments []string // lines after "::", which are for those who read the file itself
}

func split(text source.Span) (p parts, err error) {
	lines := make([]source.Span, 0, min(bytes.Count(text.Text, []byte("\n"))+1, maxLines))
	for rest := text; !rest.Empty(); {
		if len(lines) == maxLines {
			return p, rest.Limitf("this is past the limit of 1,000,000 lines in a Sokoban file; split it")
		}
		var line source.Span
		line, rest, _ = rest.Cut('\n')
		lines = append(lines, line)
	}
	rows := make([]bool, len(lines))
	step := 2 // from one row to the next, in a file that is spaced double
	for i, line := range lines {
		rows[i] = isRow(line)
		if i > 0 && !line.Trim().Empty() && !lines[i-1].Trim().Empty() || rows[i] && bytes.ContainsRune(line.Text, '|') {
			step = 1
		}
	}
	for i := 0; i < len(lines); i++ {
		var b board
		end := i
		for ; end < len(lines) && rows[end]; end += step {
			b = append(b, lines[end])
		}
		// Rows with nothing on them are a banner.
		if slices.ContainsFunc(b, func(line source.Span) bool { return bytes.ContainsAny(line.Text, players+"$b.") }) {
			if len(p.puzzles) == level.MaxLevels {
				return p, b[0].Limitf("this puzzle is past the limit of 1,000 levels in a pack; split the file")
			}
			p.puzzles, p.below, i = append(p.puzzles, puzzle{p.below, b}), nil, end-1
			continue
		}
		end = min(max(end, i+step), len(lines))
		if lines[i].Trim().Empty() && end-i == 2 && !lines[i+1].Trim().Empty() {
			end--
		}
		for j := i; j < end; j += step {
			if line := lines[j].Trim(); line.HasPrefix("::") {
				p.comments = append(p.comments, string(line.Text))
			} else {
				p.below = append(p.below, string(line.Text))
			}
		}
		i = end - 1
	}
	return p, nil
}

// Is looks for a board that no maze would pass for. Mazes have no $, and their dots are floor, so they have many.
func Is(o *codec.Opening) bool {
	const enough, mostBoards = 16 << 10, 5
	text := o.Text.To(min(o.Text.Len(), enough))
	if len(o.Legend) > 0 || !bytes.ContainsAny(text.Text, "$b:") {
		return false
	}
	p, _ := split(text)
	if slices.ContainsFunc(p.comments, func(line string) bool { return strings.Contains(line, "Sokoban") }) {
		return true
	}
	return slices.ContainsFunc(p.puzzles[:min(len(p.puzzles), mostBoards)], func(z puzzle) bool {
		var rows []string // as typed, if there is a slip in them
		for _, line := range z.board {
			rows = append(rows, string(line.Trim().Text))
		}
		if expanded, err := z.board.rows(); err == nil {
			rows = expanded
		}
		goals, dollars := count(rows, targets), count(rows, "$")
		if dollars == 0 {
			return count(rows, "b") > 0 && count(rows, "-") > 0 && count(rows, "pP") == 1 && count(rows, crates) == goals
		}
		return count(rows, crates) == goals || goals > 0 && goals < count(rows, floors)+dollars && count(rows, floors) > 0
	})
}

func Read(r *codec.Reading) error {
	if r.Options.Format == 0 && r.Saved.Meaning("$") != "" { // the folder's legend says that this is another game
		r.Format = codec.Detect(r.Text, r.Legend)
		return r.Format.Codec().Read(r)
	}
	p, err := split(r.Text)
	if err != nil {
		return err
	}
	if len(p.puzzles) == 0 {
		return r.Text.TrimLeft().Errorf("there is no Sokoban board here; it needs walls and a player, as in #@$.#")
	}
	opening, heading := cutHeading(p.puzzles[0].above, true)
	collection := describe(nil, opening)
	if collection.Notes != "" {
		r.LeaveOut("notes on the whole collection")
		r.Note("The notes at the top of the file are now those of the first level.")
	} else if slices.ContainsFunc(p.comments, func(line string) bool { return line != marker }) {
		r.LeaveOut("comments")
	}
	var levels []*level.Level
	var uneven []int
	cells := 0
	for i, z := range p.puzzles {
		rows, err := z.board.rows()
		if err != nil {
			return err
		}
		if cells += len(rows) * width(rows); cells > source.MaxBytes {
			return z.board[0].Limitf("saved, these boards would be past the limit of 64 MB a file; split the file")
		}
		l, err := levelOf(rows, z.board[0].TrimLeft())
		if err != nil {
			return err
		}
		if count(rows, crates) != count(rows, targets) {
			uneven = append(uneven, i+1)
		}
		notes, next := p.below, []string(nil)
		if i+1 < len(p.puzzles) {
			notes, next = cutHeading(p.puzzles[i+1].above, false)
		}
		levels, heading = append(levels, l.WithInfo(inherit(describe(heading, notes), collection, i == 0))), next
	}
	if len(uneven) > 0 {
		r.Note("Crates and targets differ in number in %s, first in level %d.", words.Count(len(uneven), "level"), uneven[0])
	}
	r.Pack, err = level.NewPack(levels...)
	return err
}
