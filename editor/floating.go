package editor

import "mazewright/level"

// floating is a piece that was lifted or pasted. It remembers what it covers, so that moving it
// on uncovers that again. It lasts until another edit or another selection.
type floating struct {
	under  *level.Level // the level before the piece was lifted or pasted
	source level.Rect   // where it was lifted from; empty if it was pasted
	piece  *level.Level
	at     level.Cell
	turn   transform // from the piece as it was lifted to the piece as it is

	result *level.Level // the version that it last landed in
}

func (f *floating) area() level.Rect {
	return level.Rect{Min: f.at, Max: f.at.Add(f.piece.Bounds().Max)}
}

// moved returns f shifted as far by offset as keeps it on the grid, so that no part is lost.
func (f floating) moved(offset level.Cell) *floating {
	room := f.under.Bounds().Max.Sub(f.piece.Bounds().Max)
	f.at = clamp(f.at.Add(offset), level.Rect{Max: room.Add(level.Cell{Row: 1, Col: 1})})
	return &f
}

// landed returns the level with the piece put down. The grid grows if the piece is larger than it.
func (f *floating) landed() (*level.Level, error) {
	l, area := f.under, f.area()
	if area.Intersect(l.Bounds()) != area {
		l = subgrid(l, level.Rect{Max: level.Cell{Row: max(l.Rows(), area.Max.Row), Col: max(l.Cols(), area.Max.Col)}})
	}
	d := l.Edit()
	d.Fill(f.source, level.Floor)
	l, err := d.Level().Paste(f.at, f.piece)
	for _, m := range level.MarkKinds() {
		if err == nil {
			l, err = l.WithMarks(m, f.marks(m))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case f.source.Empty():
		return pasteAreas(l, f.piece, f.at)
	}
	return moveAreas(l, func(r level.Rect) level.Rect {
		if !encloses(f.source, r) {
			return r
		}
		return shifted(f.turn.rect(shifted(r, level.Cell{}.Sub(f.source.Min))), f.at)
	}), nil
}

// marks returns the list of m after landing. Lifted marks keep their places in it, and so stairs and portals with
// only one end in the piece stay joined.
func (f *floating) marks(m level.Mark) []level.Cell {
	area := f.area()
	cells := f.under.MoveMarks(m, func(c level.Cell) (level.Cell, bool) {
		if f.source.Contains(c) {
			return f.turn(c.Sub(f.source.Min)).Add(f.at), true
		}
		return c, !area.Contains(c)
	})
	if f.source.Empty() {
		cells = append(cells, f.piece.MoveMarks(m, func(c level.Cell) (level.Cell, bool) { return c.Add(f.at), true })...)
	}
	return cells
}

// lift returns the selection as a floating piece.
func (s *Selection) lift() *floating {
	l, selection := s.e.committed(), s.e.place.selection
	if f := s.floating; f != nil && f.result == l && f.area() == selection {
		return f
	}
	return &floating{under: l, source: selection, piece: subgrid(l, selection), at: selection.Min, turn: unmoved}
}

// land commits f where it is, selected and still floating.
func (s *Selection) land(name string, f *floating) {
	next, err := f.landed()
	if err != nil {
		s.e.Tools.Cancel()
		s.e.host.Refused(err)
		return
	}
	committed := s.e.applyAt(name, next, f.area())
	if committed {
		f.result, s.floating = s.e.committed(), f
	}
}
