package level

import "slices"

// Draft gathers changes to a level's tiles, copying only the rows that they touch.
type Draft struct {
	base     *Level
	changed  [][]byte // by row; nil for a row that is still the base's
	start    Cell
	hasStart bool
}

// Edit begins a draft of the next version of l.
func (l *Level) Edit() *Draft {
	return &Draft{base: l, changed: make([][]byte, l.rows), start: l.start, hasStart: l.hasStart}
}

// With returns l with t on c, as [Draft.Set] places it.
func (l *Level) With(c Cell, t Tile) *Level {
	d := l.Edit()
	d.Set(c, t)
	return d.Level()
}

// At returns the tile on c, as changed so far.
func (d *Draft) At(c Cell) Tile {
	if d.base.Contains(c) && d.changed[c.Row] != nil {
		return Tile(d.changed[c.Row][c.Col])
	}
	return d.base.At(c)
}

// Set puts t on c. Placing the start turns the old one into floor, since a level has at most one.
// A cell outside the grid, or a byte that is no tile, changes nothing.
func (d *Draft) Set(c Cell, t Tile) {
	old := d.At(c)
	if old == t || !d.base.Contains(c) || d.base.Kind(t) == noKind {
		return
	}
	if d.base.Rule(old).Starts {
		d.hasStart = false
	}
	if d.base.Rule(t).Starts {
		if d.hasStart {
			d.Set(d.start, Floor)
		}
		d.start, d.hasStart = c, true
	}
	d.own(c.Row)[c.Col] = byte(t)
}

// Fill puts t on every cell of r that is on the grid, a row at a time.
func (d *Draft) Fill(r Rect, t Tile) {
	r = r.Intersect(d.base.Bounds())
	if r.Empty() || d.base.Kind(t) == noKind {
		return
	}
	if d.base.Rule(t).Starts {
		d.Set(r.Min, t)
		return
	}
	d.hasStart = d.hasStart && !r.Contains(d.start)
	for row := r.Min.Row; row < r.Max.Row; row++ {
		span := d.own(row)[r.Min.Col:r.Max.Col]
		for i := range span {
			span[i] = byte(t)
		}
	}
}

// Paste puts the tiles of piece down with its first cell on at, leaving out what is off the grid.
// The piece must have the draft's own tiles, or none.
func (d *Draft) Paste(at Cell, piece *Level) {
	r := Rect{at, at.Add(piece.Bounds().Max)}.Intersect(d.base.Bounds())
	d.hasStart = d.hasStart && !r.Contains(d.start)
	if start := piece.start.Add(at); piece.hasStart && r.Contains(start) {
		if d.hasStart {
			d.Set(d.start, Floor)
		}
		d.start, d.hasStart = start, true
	}
	for row := r.Min.Row; row < r.Max.Row; row++ {
		copy(d.own(row)[r.Min.Col:r.Max.Col], piece.Row(row - at.Row)[r.Min.Col-at.Col:])
	}
}

// own returns the draft's own copy of a row.
func (d *Draft) own(row int) []byte {
	if d.changed[row] == nil {
		d.changed[row] = []byte(d.base.Row(row))
	}
	return d.changed[row]
}

// Level returns the new version, or the very level that the draft began from if no tile differs.
// The draft stays usable.
func (d *Draft) Level() *Level {
	next := d.base
	for r, row := range d.changed {
		if row == nil || string(row) == d.base.Row(r) {
			continue
		}
		if next == d.base {
			next = new(*d.base)
			next.bands = slices.Clone(d.base.bands)
			next.start, next.hasStart = d.start, d.hasStart
		}
		i := r / bandRows
		if next.bands[i] == d.base.bands[i] {
			next.bands[i] = &band{rows: d.base.bands[i].rows}
		}
		next.bands[i].rows[r%bandRows] = string(row)
	}
	return next
}
