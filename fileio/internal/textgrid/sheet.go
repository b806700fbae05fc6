package textgrid

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// cells yields the cells of a line without their padding and quotes. No tile needs quoting, so splitting is enough,
// and unlike encoding/csv it keeps each cell's place and allocates nothing.
func cells(line source.Span, separator byte) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for more := true; more; {
			var cell source.Span
			cell, line, more = line.Cut(separator)
			if cell.Len() > 1 || cell.Len() == 1 && cell.Text[0] == ' ' {
				cell = unwrap(cell)
			}
			if !yield(cell) {
				return
			}
		}
	}
}

// unwrap also removes the apostrophe with which a spreadsheet keeps + and @ from starting a formula.
func unwrap(cell source.Span) source.Span {
	return cell.TrimFunc(func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`"'“”`, r) })
}

// isSheetRow reports whether line has several cells, and more of them hold a tile, or nothing, than hold text.
func isSheetRow(line source.Span, separator byte) bool {
	tiles, empty, other := 0, 0, 0
	for cell := range cells(line.To(min(line.Len(), maxLineBytes)), separator) {
		r, size := utf8.DecodeRune(cell.Text)
		switch _, ok := level.ParseTile(r); {
		case cell.Empty():
			empty++
		case ok && size == cell.Len():
			tiles++
		default:
			other++
		}
	}
	return tiles+empty+other > 1 && (other == 0 || tiles >= other)
}

// FindSeparator returns the character that parts the cells, if the text is a spreadsheet's.
func FindSeparator(text source.Span) (separator byte, ok bool) {
	const separators, enough = ",;\t|", 8
	var votes [len(separators)]int
	against, seen := 0, 0
	for line := range text.Lines() {
		i := slices.IndexFunc([]byte(separators), func(s byte) bool { return isSheetRow(line, s) })
		if i >= 0 {
			votes[i]++
		} else if !IsRemark(line) {
			against++
		}
		if seen++; seen > MaxMarginLines || slices.Max(votes[:])+against >= enough {
			break
		}
	}
	most := slices.Max(votes[:])
	return separators[slices.Index(votes[:], most)], most > 0 && most >= against
}

// ReadSheet reads rows of cells, in which an empty cell is floor.
func ReadSheet(text source.Span, separator byte) (*Grid, error) {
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
	s := sheet{Grid: new(Grid), separator: separator, rows: lines}
	if separator == '|' {
		s.dropTableFrame()
	}
	s.dropRemarks()
	if len(s.rows) == 0 {
		return nil, text.TrimLeft().Errorf("there are no rows of cells here; put one tile in each cell")
	}
	above, below := text.Before(s.rows[0]), text.Since(s.rows[len(s.rows)-1].End())
	if separator == '|' {
		above = above.To(bytes.LastIndexByte(above.Text, '\n') + 1)
		_, below, _ = below.Cut('\n')
	}
	if err := checkLength(above, below); err != nil {
		return nil, err
	}
	s.dropRulers()
	if s.Level, err = s.read(); err != nil {
		return nil, err
	}
	return s.Grid, s.readMargins(above, below)
}

type sheet struct {
	*Grid
	separator byte
	rows      []source.Span
}

// dropTableFrame removes a Markdown table's outer bars, its rule, and the heading row if that is empty.
func (s *sheet) dropTableFrame() {
	var rows []source.Span
	for _, row := range s.rows {
		if row = row.Trim(); row.Len() > 1 && row.HasPrefix("|") && bytes.HasSuffix(row.Text, []byte("|")) {
			row = row.To(row.Len() - 1).From(1)
		}
		if isRule := bytes.Contains(row.Text, []byte("-")) && len(bytes.Trim(row.Text, "|-: ")) == 0; !isRule {
			rows = append(rows, row)
		} else if last := len(rows) - 1; last >= 0 && s.isEmpty(rows[last]) {
			rows = rows[:last]
		}
	}
	s.rows = rows
}

func (s *sheet) isEmpty(row source.Span) bool {
	for cell := range cells(row, s.separator) {
		if !cell.Empty() {
			return false
		}
	}
	return true
}

// isRemark reports whether line holds words or numbers, and nothing that is more like a tile.
func (s *sheet) isRemark(line source.Span) bool {
	words, numbers, others := 0, 0, 0
	for cell := range cells(line, s.separator) {
		switch _, isNumber := cell.Int(); {
		case cell.Empty():
		case isNumber:
			numbers++
		case utf8.RuneCount(cell.Text) > 2 && IsRemark(cell):
			words++
		default:
			others++
		}
	}
	if others > 0 {
		return words > 0 && !isSheetRow(line, s.separator) && IsRemark(line)
	}
	return words > 0 || numbers > 1 || numbers == 1 && bytes.IndexByte(line.Text, s.separator) < 0
}

func (s *sheet) dropRemarks() {
	for len(s.rows) > 0 && s.isRemark(s.rows[0]) && !s.isRuler(slices.Collect(cells(s.rows[0], s.separator))) {
		// Only a title that was saved with the sheet, and so has empty cells after it, has its spacing saved as cells.
		spacer := bytes.HasSuffix(bytes.TrimRight(s.rows[0].Text, `" `), []byte{s.separator}) && Title(s.rows[0]) != ""
		s.rows = s.rows[1:]
		switch next := slices.IndexFunc(s.rows, func(row source.Span) bool { return !s.isEmpty(row) }); {
		case next > 0 && s.isRemark(s.rows[next]):
			s.rows = s.rows[next:]
		case next > 0 && spacer:
			s.note("The empty row on line %d was taken for spacing under the title, not for floor.", s.rows[0].Line())
			s.rows = s.rows[1:]
		}
	}
	for len(s.rows) > 0 && s.isRemark(s.rows[len(s.rows)-1]) && !s.isNumbered() {
		s.rows = s.rows[:len(s.rows)-1]
	}
}

// isRuler reports whether the cells count up from 0 or 1, perhaps after an empty corner.
func (s *sheet) isRuler(cells []source.Span) bool {
	if len(cells) > 0 && cells[0].Empty() {
		cells = cells[1:]
	}
	if len(cells) < 3 {
		return false
	}
	first, _ := cells[0].Int()
	for i, cell := range cells {
		if n, ok := cell.Int(); !ok || n != first+i {
			return false
		}
	}
	return first == 0 || first == 1
}

func (s *sheet) isNumbered() bool {
	column := make([]source.Span, len(s.rows))
	for r, row := range s.rows {
		column[r], _, _ = row.Cut(s.separator)
		column[r] = unwrap(column[r])
	}
	return s.isRuler(column)
}

// dropRulers removes the column and row numbers that data libraries write.
func (s *sheet) dropRulers() {
	if len(s.rows) > 1 && s.isRuler(slices.Collect(cells(s.rows[0], s.separator))) {
		s.rows, s.Skipped = s.rows[1:], true
		s.note("The column numbers were left out.")
	}
	if s.isNumbered() {
		for r, row := range s.rows {
			_, s.rows[r], _ = row.Cut(s.separator)
		}
		s.Skipped = true
		s.note("The row numbers were left out.")
	}
}

func (s *sheet) read() (*level.Level, error) {
	b := NewBuilder(Standard)
	var row []source.Span
	var drawn level.Rect // the least block that holds every filled cell
	filled, dotted := 0, false
	for r, line := range s.rows {
		row = slices.AppendSeq(row[:0], cells(line, s.separator))
		if err := b.addCells(row, line); err != nil {
			return nil, err
		}
		for c, cell := range row {
			if cell.Empty() {
				continue
			}
			if filled++; filled == 1 {
				drawn.Min = level.Cell{Row: r, Col: c}
			}
			drawn.Min.Col, drawn.Max = min(drawn.Min.Col, c), level.Cell{Row: r + 1, Col: max(drawn.Max.Col, c+1)}
			dotted = dotted || cell.Text[0] == byte(level.Floor)
		}
	}
	// A sheet that writes out all its floor has empty cells only as a margin.
	if dotted && filled == drawn.Rows()*drawn.Cols() {
		cropped := make([]string, drawn.Rows())
		trimmed := drawn.Rows() < len(b.rows)
		for r := range cropped {
			whole := b.rows[drawn.Min.Row+r]
			cropped[r] = whole[drawn.Min.Col:drawn.Max.Col]
			trimmed = trimmed || len(whole) > drawn.Cols()
		}
		if trimmed {
			s.note("The empty rows or columns around the grid were left out, since its floor is written as dots.")
		}
		return level.FromRows(cropped)
	}
	l, err := b.Level(s.rows[0])
	if err == nil && drawn != l.Bounds() {
		s.note("The empty rows or columns at the edge of the sheet were read as floor.")
	}
	return l, err
}

// addCells appends a row whose cells hold one character each, or none for floor.
func (b *Builder) addCells(cells []source.Span, row source.Span) error {
	for i := range cells {
		cell := &cells[i]
		r, size := utf8.DecodeRune(cell.Text)
		if cell.Empty() || r == ' ' {
			r = rune(level.Floor)
		}
		if size < cell.Len() || r == '…' || source.IsInvisible(r) {
			return cell.Errorf("the cell %s holds more than one tile; give each tile a cell of its own", source.Quote(cell.Text))
		}
		if err := b.add(r, cell, 0); err != nil {
			return err
		}
	}
	return b.endRow(row)
}
