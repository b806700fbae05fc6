package text

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/native"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

const separators = ",;\t"

// declared is a grid that [textgrid.IsDeclared], as it is read.
type declared struct {
	*native.Parts
	lines    []source.Span // those that declare nothing
	last     byte          // of one that does: a sheet's separator, if it has empty cells after it
	isQuoted bool          // some that do are, as only a sheet's would be
}

func readDeclared(r *codec.Reading) error {
	d := declared{Parts: native.NewParts()}
	for line := range r.Text.Lines() {
		if err := d.add(line); err != nil {
			return err
		}
	}
	if r.Format = codec.Text; d.isQuoted {
		r.Format = codec.CSV
	}
	if separator, ok := d.separator(); ok {
		if r.Format = codec.CSV; separator != separatorFor(r.Path) {
			r.LeaveOut("cells that are parted in another way than Mazewright's")
		}
		d.joinCells(separator)
	}
	first, end := d.findRows()
	d.Rows = d.lines[first:end]
	for i, line := range slices.Concat(d.lines[:first], d.lines[end:]) {
		r.LeaveOut(codec.OtherText)
		if i < first && d.Info.Name == "" && textgrid.Title(line) != "" {
			r.NoteTitle(line)
			d.Info.Name = textgrid.Title(line)
		} else if len(r.Notes) < 3 {
			r.Note("Line %d, %s, was left out.", line.Line(), source.Quote(line.Text))
		}
	}
	if len(r.Options.Legend) > 0 {
		r.Note("The file says itself what its symbols mean, so the legend was not used.")
	}
	l, err := d.Level(r.Text.TrimLeft())
	r.Pack = level.Single(l)
	return err
}

func (d *declared) add(line source.Span) error {
	if len(d.lines) > textgrid.MaxDeclaredLines || line.Len() > 1<<20 {
		return line.Limitf("this is past the limit of %d rows and columns; crop the level or split it", level.MaxSide)
	}
	name, value := textgrid.Declaration(line)
	if name == "" {
		name, value = textgrid.Setting(line)
	}
	if _, wasQuoted := textgrid.Unquoted(line); name != "" {
		text := bytes.TrimRight(line.Text, " ")
		d.isQuoted, d.last = d.isQuoted || wasQuoted, text[len(text)-1]
	}
	switch name {
	case "tile":
		return d.ReadTile(value)
	case "area":
		return d.ReadArea(value)
	case "crates":
		return textgrid.ReadMarks(value, &d.Crowd[level.Crate])
	case "portals":
		return textgrid.ReadMarks(value, &d.Crowd[level.Portal])
	case "stair":
		return textgrid.ReadMarks(value, &d.Crowd[level.Stairs])
	case "exits":
		d.Info.OpenExits = true
	case "legend":
		return line.Trim().Errorf("a grid with lines for tiles, crates, portals or areas takes no legend; use its tiles' own symbols")
	default:
		if text, _ := textgrid.Unquoted(line); !text.Is("sep=") {
			d.lines = append(d.lines, line)
		}
	}
	return nil
}

// cellsOf returns a line's cells, if none has more than a character.
func cellsOf(line source.Span, separator byte) (cells []string, ok bool) {
	sheet := csv.NewReader(bytes.NewReader(bytes.Trim(line.Text, " ")))
	sheet.Comma, sheet.LazyQuotes = rune(separator), true
	cells, err := sheet.Read()
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, source.IsBlank)
		if len(cells[i]) == 2 && cells[i][0] == '\'' { // which keeps a spreadsheet from taking it for a formula
			cells[i] = cells[i][1:]
		}
	}
	return cells, err == nil && !slices.ContainsFunc(cells, func(cell string) bool { return utf8.RuneCountInString(cell) > 1 })
}

// separator returns the one that parts the most lines into cells.
func (d *declared) separator() (best byte, found bool) {
	most := 0
	for _, separator := range []byte(separators) {
		parted := 0
		for _, line := range d.lines[:min(len(d.lines), textgrid.MaxMarginLines)] {
			if cells, ok := cellsOf(line, separator); ok && len(cells) > 1 {
				parted += len(cells)
			}
		}
		if parted > most && (d.last == separator || !d.IsSymbol(rune(separator))) {
			best, most = separator, parted
		}
	}
	if most == 0 {
		return ',', d.isQuoted
	}
	return best, true
}

// joinCells makes each row of a sheet a row of text. An empty cell is floor, or a margin where floor is written out.
func (d *declared) joinCells(separator byte) {
	rows, isDotted := make([][]string, len(d.lines)), false
	for i, line := range d.lines {
		if cells, ok := cellsOf(line, separator); ok {
			rows[i], isDotted = cells, isDotted || slices.Contains(cells, ".")
		}
	}
	left, right := level.MaxSide, 0
	for _, cells := range rows {
		for c, cell := range cells {
			if cell != "" || !isDotted {
				left, right = min(left, c), max(right, c+1)
			}
		}
	}
	for i, cells := range rows {
		if cells == nil {
			continue
		}
		cells = cells[min(left, len(cells)):min(right, len(cells))]
		isMargin := isDotted && !isFilled(cells)
		for c, cell := range cells {
			if cell == "" && !isMargin {
				cells[c] = "."
			}
		}
		d.lines[i].Text = []byte(strings.Join(cells, ""))
	}
	for i, line := range d.lines { // an empty row between others is floor after all
		if line.Empty() && slices.ContainsFunc(rows[:i], isFilled) && slices.ContainsFunc(rows[i:], isFilled) {
			d.lines[i].Text = bytes.Repeat([]byte("."), right-left)
		}
	}
	d.lines = slices.DeleteFunc(d.lines, source.Span.Empty)
}

func isFilled(cells []string) bool { return strings.Join(cells, "") != "" }

// findRows returns where the rows begin and end. A line with a slip in it, or of the wrong length, is one, and so gets its error.
func (d *declared) findRows() (first, end int) {
	strange, widths, usual := make([]int, len(d.lines)), map[int]int{}, 0
	for i := range d.lines {
		d.lines[i] = d.lines[i].Trim()
		for _, symbol := range string(d.lines[i].Text) {
			if !d.IsSymbol(symbol) {
				strange[i]++
			}
		}
		if width := utf8.RuneCount(d.lines[i].Text); strange[i] == 0 {
			if widths[width]++; widths[width] >= widths[usual] {
				usual = width
			}
		}
	}
	isRow := func(i int) bool {
		line, width := d.lines[i], utf8.RuneCount(d.lines[i].Text)
		isTitle := textgrid.IsRemark(line) && textgrid.Title(line) != "" && !textgrid.CouldBeRow(line)
		return strange[i] == 0 && width == usual || 2*strange[i] < width && !isTitle
	}
	for end = len(d.lines); end > 0 && !isRow(end-1); {
		end--
	}
	for first < end && !isRow(first) {
		first++
	}
	return first, end
}

// declarations returns the lines that a declared grid of l has, or nil if l needs none.
func declarations(l *level.Level) (lines []string) {
	for _, tile := range l.OwnTiles() {
		lines = append(lines, "tile: "+string(native.AppendOwnTile(nil, tile)))
	}
	lines = slices.Concat(lines, textgrid.MarkLines(l, level.Crate, "crates"), textgrid.MarkLines(l, level.Portal, "portals"))
	for _, area := range l.AreasWithin() {
		lines = append(lines, "area: "+string(native.AppendArea(nil, area)))
	}
	return lines
}

// checkSymbols refuses a symbol that editors would trim away.
func checkSymbols(a *codec.Audit) {
	for _, kind := range a.Level.OwnKinds() {
		if source.IsBlank(kind.Own.Symbol) {
			a.Add(codec.Breach, nil, "The tile %q has a space for its symbol, which a text cannot show; give it another.", kind.Name)
		}
	}
}

// writeDeclared writes a grid and then the lines that declare the rest.
func writeDeclared(w *codec.Writing, lines []string, line func(string) string, writeGrid func(*codec.Writing)) {
	l := w.Pack.At(0)
	if w.Format == codec.CSV && !source.IsASCII([]byte(strings.Join(lines, ""))) { // or a spreadsheet takes it for a legacy encoding
		w.WriteString("\ufeff")
	}
	writeGrid(w)
	for _, text := range slices.Concat(lines, textgrid.SettingLines(l, nil)) {
		w.WriteString(line(text))
	}
}
