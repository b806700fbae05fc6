package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// blanks is the margin of a grid whose floor is blank too, so that the two cannot be told apart.
type blanks struct {
	top, bottom, left, right int                   // the rows and columns of it that were cut off
	has                      func(level.Cell) bool // the cells of it that are in the grid; nil if none are
}

// measureBlanks finds the spaces that stand all along a side of the rows, which are drawn between two columns.
func measureBlanks(text source.Span, rows []source.Span, left, right int) blanks {
	b := blanks{left: left, right: level.MaxSide}
	for _, row := range rows {
		b.right = min(b.right, max(0, utf8.RuneCount(row.Text)-right))
	}
	filled := func(lines [][]byte) int {
		return max(0, slices.IndexFunc(append(lines, nil), func(line []byte) bool { return len(line) < right || len(bytes.Trim(line, " ")) > 0 }))
	}
	above := bytes.Split(text.Before(rows[0]).Text, []byte("\n"))
	slices.Reverse(above)
	b.top, b.bottom = filled(above[1:]), filled(bytes.Split(text.Since(rows[len(rows)-1].End()).Text, []byte("\n"))[1:])
	return b
}

// corners returns a test for the cells that have only spaces between them and two sides of the grid, as beside an L.
// It is nil if there are none.
func (g *Grid) corners() func(level.Cell) bool {
	rows, cols := g.Size()
	if !slices.ContainsFunc([]string{g.rows[0], g.rows[rows-1]}, func(row string) bool { return strings.Trim(row, " ") != row }) {
		return nil
	}
	from, to := make([]int, rows), make([]int, rows) // by row, the columns that are drawn on
	top, bottom := slices.Repeat([]int{rows}, cols), make([]int, cols)
	for r, row := range g.rows {
		from[r], to[r] = len(row)-len(strings.TrimLeft(row, " ")), utf8.RuneCountInString(strings.TrimRight(row, " "))
		for c, code := range []rune(row) {
			if code != ' ' && c < cols {
				top[c], bottom[c] = min(top[c], r), r+1
			}
		}
	}
	return func(c level.Cell) bool {
		return (c.Col < from[c.Row] || c.Col >= to[c.Row]) && (c.Row < top[c.Col] || c.Row >= bottom[c.Col])
	}
}

// insertFloor puts rows of spaces before row r.
func (g *Grid) insertFloor(r, count int) {
	_, cols := g.Size()
	g.rows, g.widths = slices.Insert(g.rows, r, slices.Repeat([]string{strings.Repeat(" ", cols)}, count)...), slices.Insert(g.widths, r, slices.Repeat([]int{cols}, count)...)
	g.ends = slices.Insert(g.ends, r, slices.Repeat(g.ends[:1], count)...)
	g.countSpaces(count * cols)
}

func (g *Grid) countSpaces(more int) {
	if g.byValue[" "] == nil && more > 0 {
		s := &Symbol{Name: "space", code: ' ', places: g.ends[:1:1]}
		g.byValue[" "], g.Symbols = s, append(g.Symbols, s)
	}
	if more > 0 {
		g.byValue[" "].Count += more
	}
}

// restoreMargin makes cells of the blanks that were cut off, if the legend says that they are floor.
func (g *Grid) restoreMargin() {
	if g.named.Meaning(legend.Margin) != floor {
		return
	}
	b := g.blanks
	for r, row := range g.rows {
		g.rows[r], g.widths[r] = strings.Repeat(" ", b.left)+row+strings.Repeat(" ", b.right), g.widths[r]+b.left+b.right
	}
	g.countSpaces(len(g.rows) * (b.left + b.right))
	g.insertFloor(len(g.rows), min(b.bottom, level.MaxSide))
	g.insertFloor(0, min(b.top, level.MaxSide))
}

// settleMargin doubts a margin that would lead from one opening of l to another, and walls it up if the legend says to.
func (g *Grid) settleMargin(l *level.Level) *level.Level {
	b, meaning := g.blanks, g.named.Meaning(legend.Margin)
	if meaning == floor || g.size != nil || b.has == nil && b.top+b.bottom+b.left+b.right == 0 {
		return l
	}
	isMargin := func(c level.Cell) bool {
		if l.Bounds().Contains(c) {
			return b.has != nil && b.has(c)
		}
		return c.Row < 0 && b.top > 0 || c.Row == l.Rows() && b.bottom > 0 || c.Col < 0 && b.left > 0 || c.Col == l.Cols() && b.right > 0
	}
	draft, isOpening := l.Edit(), map[level.Cell]bool{}
	var openings []level.Cell
	for c := range l.Bounds().Cells() {
		up, down, left, right := level.Cell{Row: c.Row - 1, Col: c.Col}, level.Cell{Row: c.Row + 1, Col: c.Col}, level.Cell{Row: c.Row, Col: c.Col - 1}, level.Cell{Row: c.Row, Col: c.Col + 1}
		switch {
		case isMargin(c) && meaning != "":
			draft.Set(c, level.Wall)
		case !isMargin(c) && l.At(c) != level.Wall && (isMargin(up) || isMargin(down) || isMargin(left) || isMargin(right)):
			isOpening[c] = true
			if !isOpening[up] && !isOpening[left] && len(openings) < legend.MaxDoubtCells {
				openings = append(openings, c)
			}
		}
	}
	if len(openings) > 1 {
		d := legend.Either(legend.Margin, "The blanks round the grid may be a margin, or floor that leads from one opening to another.",
			wall, "They are a margin", floor, "They are floor")
		if d.Cells = openings; b.has != nil {
			slices.Reverse(d.Answers)
		}
		g.choose(d)
	}
	return draft.Level()
}

// hasBlankFloor reports whether a typed grid has none of the usual symbols for floor.
func (g *Grid) hasBlankFloor() bool {
	return !g.isSheet && g.Count(".")+g.Count("0")+g.Count("-") == 0
}
