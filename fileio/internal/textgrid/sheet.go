package textgrid

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// ReadSheet reads rows of cells, in which an empty cell is floor.
func ReadSheet(text source.Span, separator byte, named legend.Legend) (*Grid, error) {
	if line, rest := text.NextLine(); line.HasPrefix("sep=") || line.HasPrefix(`"sep=`) {
		text = rest
	}
	lines, err := splitLines(text, func(s source.Span) (line, rest source.Span) {
		first := s.From(s.Len() - len(bytes.TrimLeft(s.Text, " \n")))
		if separator != '\t' || !first.HasPrefix("\t") {
			return s.NextLine()
		}
		line, rest, _ = first.Cut('\n') // not blank even if it has nothing but tabs, since that is a row of floor
		return line, rest
	})
	if err != nil {
		return nil, err
	}
	s := sheet{Grid: &Grid{named: named, isSheet: true}, splitter: newSplitter(separator), lines: lines}
	if separator == '|' {
		s.dropTableFrame()
	}
	s.dropRemarks()
	if len(s.lines) == 0 {
		return nil, text.TrimLeft().Errorf("there are no rows of cells here; put one tile in each cell")
	}
	above, below := text.Before(s.lines[0]), text.Since(s.lines[len(s.lines)-1].End())
	if separator == '|' {
		above = above.To(bytes.LastIndexByte(above.Text, '\n') + 1)
		_, below, _ = below.Cut('\n')
	}
	if err := checkLength(above, below); err != nil {
		return nil, err
	}
	s.dropRulers()
	if err := s.read(); err != nil {
		return nil, err
	}
	if err := s.checkGaps(text, s.lines); err != nil {
		return nil, err
	}
	s.restoreMargin()
	return s.Grid, s.readMargins(above, below)
}

type sheet struct {
	*Grid
	*splitter
	lines []source.Span  // of the rows
	uses  map[string]int // of the values in the first lines; nil until needed
}

// dropTableFrame removes a Markdown table's outer bars, its rule, and the heading row if that is empty.
func (s *sheet) dropTableFrame() {
	dashIsTile := s.named.Meaning("-") != "" && s.named.Meaning("-") != legend.Nothing || slices.ContainsFunc(s.lines, s.hasDashAmongTiles)
	var rows []source.Span
	ruled := false
	for _, row := range s.lines {
		row = row.Trim()
		framed := row.Len() > 1 && row.HasPrefix("|") && bytes.HasSuffix(row.Text, []byte("|"))
		if framed {
			row = row.To(row.Len() - 1).From(1)
		}
		mayBeTiles := !bytes.Contains(row.Text, []byte("--")) && !bytes.Contains(row.Text, []byte(":"))
		if !isTableRule(row) || mayBeTiles && dashIsTile && (ruled || !framed) {
			rows = append(rows, row)
			continue
		}
		ruled = true
		if mayBeTiles && !dashIsTile && !framed {
			s.choose(legend.Either("-", fmt.Sprintf("The dashes on line %d may be a table's rule, or a row.", row.Line()),
				legend.Nothing, "They are a rule", floor, "They are floor"))
		}
		if last := len(rows) - 1; last >= 0 && s.isEmpty(rows[last]) {
			rows = rows[:last]
		}
	}
	s.lines = rows
}

func isTableRule(row source.Span) bool {
	return bytes.Contains(row.Text, []byte("-")) && len(bytes.Trim(row.Text, "|-: \n")) == 0
}

func (s *sheet) hasDashAmongTiles(row source.Span) bool {
	return bytes.Contains(row.Text, []byte("-")) && !isTableRule(row.Trim()) && slices.Contains(s.cells(row), "-")
}

func (s *sheet) isEmpty(row source.Span) bool {
	return !slices.ContainsFunc(s.cells(row), func(cell string) bool { return cell != "" })
}

// isRemark reports whether more of a line's cells hold words or numbers of their own than hold what the grid is made of.
func (s *sheet) isRemark(line source.Span) bool {
	words, numbers, values, shares := 0, 0, 0, false
	cells := slices.Clone(s.cells(line))
	for _, cell := range cells {
		switch _, isNumber := spanOf(cell).Int(); {
		case cell == "":
		case len(cell) == 1 && !isNumber:
			values++
		case len(cells) > 1 && s.isValue(cell):
			values, shares = values+1, shares || !isNumber
		case isNumber:
			numbers++
		case utf8.RuneCountInString(cell) > 2 && IsRemark(spanOf(cell)):
			words++
		default:
			values++
		}
	}
	return isSetting(line) || words > values && !shares || values == 0 && (numbers > 1 || numbers == len(cells))
}

// isValue reports whether a cell is named in the legend, or is repeated in the first lines.
func (s *sheet) isValue(cell string) bool {
	if s.uses == nil {
		s.uses = map[string]int{}
		for _, line := range s.lines[:min(len(s.lines), 20)] {
			for _, value := range s.cells(line) {
				s.uses[value]++
			}
		}
	}
	_, isNumber := spanOf(cell).Int()
	return s.uses[cell] > 2 || s.uses[cell] > 1 && !isNumber || s.named.Meaning(cell) != ""
}

// isSizeLine reports whether the first line is two numbers above rows that are longer.
func (s *sheet) isSizeLine() bool {
	return len(s.lines) > 1 && len(sizeLine(s.lines[0])) == 2 && len(s.cells(s.lines[1])) > 2
}

func (s *sheet) dropRemarks() {
	for len(s.lines) > 0 && (s.isRemark(s.lines[0]) || s.isSizeLine()) && !isRuler(s.cells(s.lines[0]), 3) {
		// Only a title that was saved with the sheet, and so has empty cells after it, has its spacing saved as cells.
		spacer := bytes.HasSuffix(bytes.TrimRight(s.lines[0].Text, `" `), []byte{s.separator}) && Title(s.lines[0]) != ""
		s.lines = s.lines[1:]
		switch next := slices.IndexFunc(s.lines, func(row source.Span) bool { return !s.isEmpty(row) }); {
		case next > 0 && s.isRemark(s.lines[next]):
			s.lines = s.lines[next:]
		case next > 0 && spacer:
			s.lines, s.blanks.top = s.lines[1:], 1
		}
	}
	for !s.isNumbered(s.lines, 3) {
		last := len(s.lines) - 1
		for last >= 0 && s.isEmpty(s.lines[last]) {
			last--
		}
		if last < 0 || !s.isRemark(s.lines[last]) {
			break
		}
		s.lines = s.lines[:last]
	}
}

// isRuler reports whether the cells count up from 0 or 1, perhaps after an empty corner, and are no fewer than least.
func isRuler(cells []string, least int) bool {
	if len(cells) > 0 && cells[0] == "" {
		cells = cells[1:]
	}
	if len(cells) < least {
		return false
	}
	first, _ := strconv.Atoi(cells[0])
	for i, cell := range cells {
		if n, err := strconv.Atoi(cell); err != nil || n != first+i {
			return false
		}
	}
	return first == 0 || first == 1
}

func (s *sheet) isNumbered(rows []source.Span, least int) bool {
	column := make([]string, len(rows))
	for r, row := range rows {
		first, _, _ := row.Cut(s.separator)
		column[r] = s.cells(first)[0]
	}
	return isRuler(column, least)
}

// isLettered reports whether the cells are the letters of a spreadsheet's columns.
func isLettered(cells []string) bool {
	for i, cell := range cells {
		letters := string(rune('A' + i%26))
		if i >= 26 {
			letters = string(rune('A'+i/26-1)) + letters
		}
		if cell != letters {
			return false
		}
	}
	return len(cells) > 1
}

// dropRulers removes the headings of columns and the numbers of rows that spreadsheets and data libraries write.
func (s *sheet) dropRulers() {
	least := 3
	first := slices.Clone(s.cells(s.lines[0]))
	switch numbered := s.isNumbered(s.lines[1:], 1); {
	case len(s.lines) == 1:
	case isRuler(first, 3) && !slices.ContainsFunc(first, func(cell string) bool { return !s.isValue(cell) }) && s.keeps(s.lines[0], false, "a heading"):
	case isRuler(first, 3), numbered && (isLettered(first[1:]) || first[0] == "" && isRuler(first, 1)),
		isLettered(first) && !s.keeps(s.lines[0], true, "a heading"):
		s.lines, s.Skipped, least = s.lines[1:], true, 1
		s.note("The headings of the columns were left out.")
	}
	if s.isNumbered(s.lines, least) {
		for r, row := range s.lines {
			_, s.lines[r], _ = row.Cut(s.separator)
		}
		s.Skipped = true
		s.note("The row numbers were left out.")
	}
}

func (s *sheet) read() error {
	block, dotted := s.filled()
	margin := false
	for r, line := range s.lines {
		row, from := s.cells(line), 0
		if dotted {
			margin = margin || len(row) > block.Cols() || len(s.lines) > block.Rows()
			if r < block.Min.Row || r >= block.Max.Row {
				continue
			}
			row, from = row[block.Min.Col:block.Max.Col], block.Min.Col
		}
		if err := s.AddCells(row, line, func(i int) source.Span { return s.place(line, from+i) }); err != nil {
			return err
		}
	}
	if rows, cols := s.Size(); margin {
		s.lines = s.lines[block.Min.Row:block.Max.Row]
		s.note("The empty rows or columns around the grid were left out, since its floor is written out.")
	} else if block != (level.Rect{Max: level.Cell{Row: rows, Col: cols}}) {
		s.blanks.has = func(c level.Cell) bool { return !block.Contains(c) }
	} else if empty := slices.Index(s.rows, strings.Repeat(" ", cols)); empty >= 0 && s.Count(".") > 0 {
		s.choose(legend.Either("space", fmt.Sprintf("The empty row on line %d may be floor, or part two mazes; if it does, give the second a title.",
			s.lines[empty].Line()), floor, "It is floor", wall, "It is wall"))
	}
	if dotted {
		s.blanks = blanks{}
	}
	return nil
}

// filled returns the least block that holds every filled cell. It reports whether the sheet writes out all its floor,
// as dots, numbers or words, and so has empty cells only as a margin.
func (s *sheet) filled() (block level.Rect, dotted bool) {
	filled := 0
	for r, line := range s.lines {
		for c, cell := range s.cells(line) {
			if cell == "" {
				continue
			}
			filled++
			if filled == 1 {
				block.Min = level.Cell{Row: r, Col: c}
			}
			block.Min.Col, block.Max = min(block.Min.Col, c), level.Cell{Row: r + 1, Col: max(block.Max.Col, c+1)}
			dotted = dotted || cell == "." || cell == "0" || cell == "-1" || strings.EqualFold(cell, "floor") || strings.EqualFold(cell, "false")
		}
	}
	return block, dotted && filled == block.Rows()*block.Cols()
}
