package editor

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/level"
)

// rebuilt returns a level with other rows of l's tiles, the description of l, and its marks and areas moved.
func rebuilt(l *level.Level, rows []string, move func(level.Cell) (level.Cell, bool), moveArea func(level.Rect) level.Rect) *level.Level {
	return moveAreas(carryMarks(must(l.WithRows(rows)), l, move), moveArea)
}

func floor(cols int) string { return strings.Repeat(string(rune(level.Floor)), cols) }

// subgrid returns the part of l in r, with floor where r reaches outside it. The size of r must be allowed.
func subgrid(l *level.Level, r level.Rect) *level.Level { return padded(l, r, level.Floor) }

func padded(l *level.Level, r level.Rect, fill level.Tile) *level.Level {
	kept, pad := r.Intersect(l.Bounds()), strings.Repeat(string(rune(fill)), r.Cols())
	rows := slices.Repeat([]string{pad}, r.Rows())
	for row := kept.Min.Row; row < kept.Max.Row; row++ {
		rows[row-r.Min.Row] = pad[:kept.Min.Col-r.Min.Col] + l.Row(row)[kept.Min.Col:kept.Max.Col] + pad[:r.Max.Col-kept.Max.Col]
	}
	return rebuilt(l, rows, func(c level.Cell) (level.Cell, bool) { return c.Sub(r.Min), true },
		func(area level.Rect) level.Rect { return shifted(area, level.Cell{}.Sub(r.Min)) })
}

// Side is where the drawing stays, along one axis, when the grid is resized.
type Side uint8

// The sides: top or left, the middle, and bottom or right.
const (
	Near Side = iota
	Middle
	Far
)

// Anchor is the part of the drawing that stays in place when the grid is resized.
type Anchor struct{ Row, Col Side }

// Resized returns l as [Editor.Resize] would leave it. The size must be one that a level may have.
func Resized(l *level.Level, rows, cols int, anchor Anchor, fill level.Tile) *level.Level {
	corner := level.Cell{Row: (l.Rows() - rows) * int(anchor.Row) / 2, Col: (l.Cols() - cols) * int(anchor.Col) / 2}
	return padded(l, level.Rect{Min: corner, Max: corner.Add(level.Cell{Row: rows, Col: cols})}, fill)
}

// Resize changes the size of the grid. New cells hold fill, which must be a tile other than the start.
func (e *Editor) Resize(rows, cols int, anchor Anchor, fill level.Tile) {
	if e.allowsSize(rows, cols) {
		e.applyAt(fmt.Sprintf("Resize to %d × %d", rows, cols), Resized(e.committed(), rows, cols, anchor, fill), level.Rect{})
	}
}

func (e *Editor) allowsSize(rows, cols int) bool {
	err := level.CheckSize(rows, cols)
	if err != nil {
		e.host.Refused(err)
	}
	return err == nil
}

// Crop cuts the level down to the selection or, without one, to what is drawn.
func (s *Selection) Crop() {
	l, keep := s.e.committed(), s.e.place.selection
	if keep.Empty() {
		keep = drawnBounds(l)
	}
	if !keep.Empty() {
		s.e.applyAt("Crop", subgrid(l, keep), level.Rect{})
	}
}

// Blank reports whether nothing is drawn on l.
func Blank(l *level.Level) bool { return drawnBounds(l).Empty() }

// drawnBounds returns the smallest block that holds every mark, and every tile but floor.
func drawnBounds(l *level.Level) level.Rect {
	first, last := l.Bounds().Max, level.Cell{Row: -1, Col: -1}
	include := func(c level.Cell) {
		first = level.Cell{Row: min(first.Row, c.Row), Col: min(first.Col, c.Col)}
		last = level.Cell{Row: max(last.Row, c.Row), Col: max(last.Col, c.Col)}
	}
	for r := range l.Rows() {
		if end := len(strings.TrimRight(l.Row(r), floor(1))); end > 0 {
			include(level.Cell{Row: r, Col: end - 1})
			include(level.Cell{Row: r, Col: l.Cols() - len(strings.TrimLeft(l.Row(r), floor(1)))})
		}
	}
	for _, c := range markedCells(l) {
		include(c)
	}
	if last.Row < 0 {
		return level.Rect{}
	}
	return level.Span(first, last)
}

// splice removes some rows or columns at a position, and inserts others there.
type splice struct{ at, remove, insert int }

func (s splice) move(i int) (int, bool) {
	if i < s.at {
		return i, true
	}
	return i - s.remove + s.insert, i >= s.at+s.remove
}

// span moves a range, which grows by what is inserted inside it and shrinks by what is removed.
func (s splice) span(from, to int) (int, int) {
	if from >= s.at {
		from = max(s.at, from-s.remove) + s.insert
	}
	if to > s.at {
		to = max(s.at, to-s.remove) + s.insert
	}
	return from, to
}

func (e *Editor) spliceGrid(name string, rows, cols splice) {
	l := e.committed()
	width := l.Cols() - cols.remove + cols.insert
	if !e.allowsSize(l.Rows()-rows.remove+rows.insert, width) {
		return
	}
	text := l.TileRows()
	if width != l.Cols() {
		for r, row := range text {
			text[r] = row[:cols.at] + floor(cols.insert) + row[cols.at+cols.remove:]
		}
	}
	text = slices.Replace(text, rows.at, rows.at+rows.remove, slices.Repeat([]string{floor(width)}, rows.insert)...)
	e.applyAt(name, rebuilt(l, text, func(c level.Cell) (level.Cell, bool) {
		row, rowKept := rows.move(c.Row)
		col, colKept := cols.move(c.Col)
		return level.Cell{Row: row, Col: col}, rowKept && colKept
	}, func(r level.Rect) level.Rect {
		r.Min.Row, r.Max.Row = rows.span(r.Min.Row, r.Max.Row)
		r.Min.Col, r.Max.Col = cols.span(r.Min.Col, r.Max.Col)
		return r
	}), level.Rect{})
}

// Insert adds rows or columns of floor on one side of the selection, as many as it spans.
// Without a selection it adds one beside the cursor.
func (s *Selection) Insert(side level.Direction) {
	switch at := s.target(); side {
	case level.Up:
		s.e.spliceGrid("Insert rows", splice{at: at.Min.Row, insert: at.Rows()}, splice{})
	case level.Down:
		s.e.spliceGrid("Insert rows", splice{at: at.Max.Row, insert: at.Rows()}, splice{})
	case level.Left:
		s.e.spliceGrid("Insert columns", splice{}, splice{at: at.Min.Col, insert: at.Cols()})
	case level.Right:
		s.e.spliceGrid("Insert columns", splice{}, splice{at: at.Max.Col, insert: at.Cols()})
	}
}

// DeleteRows removes the rows of the selection, or else of the cursor.
func (s *Selection) DeleteRows() {
	at := s.target()
	s.e.spliceGrid("Delete rows", splice{at: at.Min.Row, remove: at.Rows()}, splice{})
}

// DeleteColumns removes the columns of the selection, or else of the cursor.
func (s *Selection) DeleteColumns() {
	at := s.target()
	s.e.spliceGrid("Delete columns", splice{}, splice{at: at.Min.Col, remove: at.Cols()})
}
