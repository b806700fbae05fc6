package textgrid

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// splitter parts lines into cells. It gives the library one line at a time, so that a stray quote in a title ends with it.
type splitter struct {
	separator byte
	line      bytes.Reader
	reader    *csv.Reader
}

func newSplitter(separator byte) *splitter {
	s := &splitter{separator: separator}
	s.reader = csv.NewReader(&s.line)
	s.reader.Comma, s.reader.TrimLeadingSpace = rune(separator), separator != '\t'
	s.reader.FieldsPerRecord, s.reader.LazyQuotes, s.reader.ReuseRecord = -1, true, true
	return s
}

// cells returns the cells of a line, which the next call overwrites. It removes their padding,
// and the apostrophe with which a spreadsheet keeps + and @ from starting a formula.
func (s *splitter) cells(line source.Span) []string {
	s.line.Reset(line.Text)
	cells, err := s.reader.Read()
	if err != nil { // with lazy quotes, only for an empty line
		return []string{""}
	}
	for i, cell := range cells {
		if len(cell) > 1 || cell == " " {
			cells[i] = strings.TrimFunc(cell, func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`"'“”`, r) })
		}
	}
	return cells
}

// place returns where cell i stands in the line that was split last.
func (s *splitter) place(line source.Span, i int) source.Span {
	if line.Empty() {
		return line
	}
	_, column := s.reader.FieldPos(i)
	return line.From(min(column-1, line.Len()))
}

func spanOf(cell string) source.Span { return source.Span{Text: []byte(cell)} }

// isSheetRow reports whether line has several cells, and more of them hold a tile, or nothing, than hold text.
func (s *splitter) isSheetRow(line source.Span) bool {
	tiles, empty, other := 0, 0, 0
	for _, cell := range s.cells(line.To(min(line.Len(), maxLineBytes))) {
		r, size := utf8.DecodeRuneInString(cell)
		switch _, ok := level.ParseTile(r); {
		case cell == "":
			empty++
		case ok && size == len(cell):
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
		i := slices.IndexFunc([]byte(separators), func(s byte) bool { return bytes.IndexByte(line.Text, s) >= 0 && newSplitter(s).isSheetRow(line) })
		if i >= 0 {
			votes[i]++
		} else if !IsRemark(line) {
			against++
		}
		seen++
		if seen > MaxMarginLines || slices.Max(votes[:])+against >= enough {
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
	s := sheet{Grid: new(Grid), splitter: newSplitter(separator), rows: lines}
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
	*splitter
	rows []source.Span
}

// dropTableFrame removes a Markdown table's outer bars, its rule, and the heading row if that is empty.
func (s *sheet) dropTableFrame() {
	var rows []source.Span
	for _, row := range s.rows {
		row = row.Trim()
		if row.Len() > 1 && row.HasPrefix("|") && bytes.HasSuffix(row.Text, []byte("|")) {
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
	return !slices.ContainsFunc(s.cells(row), func(cell string) bool { return cell != "" })
}

// isRemark reports whether line holds words or numbers, and nothing that is more like a tile.
func (s *sheet) isRemark(line source.Span) bool {
	words, numbers, others := 0, 0, 0
	for _, text := range s.cells(line) {
		if len(text) == 1 && !unicode.IsDigit(rune(text[0])) {
			others++
			continue
		}
		cell := spanOf(text)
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
		return words > 0 && !s.isSheetRow(line) && IsRemark(line)
	}
	return words > 0 || numbers > 1 || numbers == 1 && bytes.IndexByte(line.Text, s.separator) < 0
}

func (s *sheet) dropRemarks() {
	for len(s.rows) > 0 && s.isRemark(s.rows[0]) && !isRuler(s.cells(s.rows[0])) {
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
func isRuler(cells []string) bool {
	if len(cells) > 0 && cells[0] == "" {
		cells = cells[1:]
	}
	if len(cells) < 3 {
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

func (s *sheet) isNumbered() bool {
	column := make([]string, len(s.rows))
	for r, row := range s.rows {
		first, _, _ := row.Cut(s.separator)
		column[r] = s.cells(first)[0]
	}
	return isRuler(column)
}

// dropRulers removes the column and row numbers that data libraries write.
func (s *sheet) dropRulers() {
	if len(s.rows) > 1 && isRuler(s.cells(s.rows[0])) {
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
	var drawn level.Rect // the least block that holds every filled cell
	filled, dotted := 0, false
	for r, line := range s.rows {
		row := s.cells(line)
		if err := b.addCells(row, line, func(i int) source.Span { return s.place(line, i) }); err != nil {
			return nil, err
		}
		for c, cell := range row {
			if cell == "" {
				continue
			}
			filled++
			if filled == 1 {
				drawn.Min = level.Cell{Row: r, Col: c}
			}
			drawn.Min.Col, drawn.Max = min(drawn.Min.Col, c), level.Cell{Row: r + 1, Col: max(drawn.Max.Col, c+1)}
			dotted = dotted || cell[0] == byte(level.Floor)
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
func (b *Builder) addCells(cells []string, row source.Span, place func(i int) source.Span) error {
	for i, cell := range cells {
		if len(cell) == 1 && b.common[cell[0]] != 0 && len(b.row) < level.MaxSide {
			b.row = append(b.row, b.common[cell[0]])
			continue
		}
		r, size := utf8.DecodeRuneInString(cell)
		if cell == "" || r == ' ' {
			r = rune(level.Floor)
		}
		if size < len(cell) || r == '…' || source.IsInvisible(r) {
			return place(i).Errorf("the cell %s holds more than one tile; give each tile a cell of its own", source.Quote(cell))
		}
		if err := b.add(r, new(place(i)), 0); err != nil {
			return err
		}
	}
	return b.endRow(row)
}
