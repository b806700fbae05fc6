package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// MaxMarginLines is the most lines of titles and remarks that may stand on either side of a level.
const MaxMarginLines = 200

// readMargins takes in the size line and the title above the grid and the settings under it, and notes what is left out.
func (g *Grid) readMargins(above, below source.Span) error {
	rows, cols := g.Size()
	noted, aboutRows := false, len(g.Doubts)
	for line := range above.Lines() {
		numbers := sizeLine(line)
		g.Skipped = g.Skipped || len(numbers) == 0 || !g.sizeNeeded
		isSetting, err := g.readSetting(line)
		switch {
		case err != nil:
			return err
		case isSetting:
		case len(numbers) > 0:
			if g.size == nil {
				g.sizePlace = line.Trim()
			}
			g.size = append(g.size, numbers...)
		case g.Title.Empty() && Title(line) != "":
			g.Title = line.Trim()
		case !noted && (bytes.ContainsFunc(line.Text, unicode.IsLetter) || width(line) == cols && g.Title.Empty()):
			noted = true
			g.note("Line %d, %s, was left out.", line.Line(), source.Quote(line.Trim().Text))
		}
	}
	noted = false
	for line := range below.Lines() {
		isSetting, err := g.readSetting(line)
		if err != nil {
			return err
		}
		if !isSetting && !noted {
			g.Skipped, noted = true, true
			g.note("The text from line %d on, %s, was left out.", line.Line(), source.Quote(line.Trim().Text))
		}
	}
	if g.size != nil { // which says how many lines are rows
		kept := slices.DeleteFunc(slices.Clone(g.Doubts[:aboutRows]), func(d legend.Doubt) bool { return strings.HasPrefix(d.Symbol, "line:") })
		g.Doubts = append(kept, g.Doubts[aboutRows:]...)
	}
	if len(g.size) > 2 && (slices.Equal(g.size[:2], []int{rows, cols}) || slices.Equal(g.size[:2], []int{cols, rows})) {
		g.size = g.size[:2]
		g.note("The numbers after the size on line %d were left out.", g.sizePlace.Line())
	}
	if rows != cols && slices.Equal(g.size, []int{cols, rows}) {
		g.note("The size line gives the columns first, then the rows.")
	}
	return nil
}

func (g *Grid) checkSize() error {
	rows, cols := g.Size()
	size, place := g.size, g.sizePlace
	switch {
	case len(size) == 0, slices.Equal(size, []int{rows}), slices.Equal(size, []int{rows, cols}), slices.Equal(size, []int{cols, rows}):
		return nil
	case len(size) == 2 && max(size[0], size[1]) > level.MaxSide:
		return place.CheckSize(size[0], size[1])
	}
	return place.Errorf("the size line says %s, but the grid has %s of %s; correct the line or the rows",
		source.Quote(place.Text), words.Count(rows, "row"), words.Count(cols, "column"))
}

// checkRemarks refuses a margin that holds something like a row, which would otherwise be lost unnoticed.
func checkRemarks(margin source.Span) error {
	if err := checkLength(margin); err != nil {
		return err
	}
	for line := range margin.Lines() {
		if !IsRemark(line) || startsList(line) >= 0 {
			return line.Trim().Errorf("this looks like more rows, apart from the grid; put a blank line or a title between mazes")
		}
	}
	return nil
}

func checkLength(margins ...source.Span) error {
	for _, margin := range margins {
		count := 0
		for line := range margin.Lines() {
			count++
			if count > MaxMarginLines {
				return line.Limitf("this line is past the limit of %d lines of other text beside a level; remove them", MaxMarginLines)
			}
		}
	}
	return nil
}

// splitLines gathers the lines of one level, given a function that finds the next.
func splitLines(text source.Span, next func(source.Span) (line, rest source.Span)) ([]source.Span, error) {
	var lines []source.Span
	for line, rest := next(text); !line.Empty(); line, rest = next(rest) {
		if line.Len() > maxLineBytes {
			return nil, tooWide(line)
		}
		lines = append(lines, line)
		if len(lines) > level.MaxSide+2*MaxMarginLines {
			return nil, tooTall(lines[level.MaxSide])
		}
	}
	return lines, nil
}
