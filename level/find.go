package level

import (
	"iter"
	"slices"
	"strings"

	"mazewright/level/rule"
)

// Find yields the cells that hold t, in reading order.
func (l *Level) Find(t Tile) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for r := range l.rows {
			for c := range findInRow(l.Row(r), t) {
				if !yield(Cell{r, c}) {
					return
				}
			}
		}
	}
}

func findInRow(row string, t Tile) iter.Seq[int] {
	return func(yield func(int) bool) {
		for c := 0; ; c++ {
			skip := strings.IndexByte(row[c:], byte(t))
			if c += skip; skip < 0 || !yield(c) {
				return
			}
		}
	}
}

// Where returns the cells whose rule passes a test, in reading order.
func (l *Level) Where(test func(*rule.Rule) bool) (cells []Cell) {
	tiles := l.DrawnWith(test)
	for _, t := range tiles {
		cells = slices.AppendSeq(cells, l.Find(t))
	}
	if len(tiles) > 1 {
		slices.SortFunc(cells, Cell.Compare)
	}
	return cells
}

// Has reports whether the rule of some cell passes a test.
func (l *Level) Has(test func(*rule.Rule) bool) bool { return len(l.DrawnWith(test)) > 0 }

// Exits returns the cells that win, in reading order.
func (l *Level) Exits() []Cell { return l.Where(isExit) }

// HasExit reports whether some cell wins.
func (l *Level) HasExit() bool { return l.Has(isExit) }

// HasGoal reports whether play has something to aim for: an exit, or targets.
func (l *Level) HasGoal() bool { return l.Has(func(r *rule.Rule) bool { return r.Wins || r.Target }) }

func isExit(r *rule.Rule) bool { return r.Wins }

// Drawn returns each tile that l holds, once, in the order of [Level.Kinds].
// It reads only the rows that have changed since it was last asked.
func (l *Level) Drawn() []Tile {
	var drawn [256]bool
	for _, b := range l.bands {
		for t, isDrawn := range b.tiles() {
			drawn[t] = drawn[t] || isDrawn
		}
	}
	var tiles []Tile
	for _, kind := range l.table.rows {
		for t := kind.Tile; l.Kind(t) == kind; t++ {
			if drawn[t] {
				tiles = append(tiles, t)
			}
		}
	}
	return tiles
}

func (b *band) tiles() *[256]bool {
	if known := b.drawn.Load(); known != nil {
		return known
	}
	drawn := new([256]bool)
	for _, row := range b.rows {
		for _, t := range []byte(row) {
			drawn[t] = true
		}
	}
	b.drawn.Store(drawn)
	return drawn
}

// DrawnWith returns the drawn tiles whose rule passes a test.
func (l *Level) DrawnWith(test func(*rule.Rule) bool) []Tile {
	return slices.DeleteFunc(l.Drawn(), func(t Tile) bool { return !test(l.Rule(t)) })
}

// Letters returns the letters of the doors and of the keys that are drawn.
func (l *Level) Letters() (doors, keys Letters) {
	for _, t := range l.Drawn() {
		switch {
		case t.IsDoor():
			doors = doors.With(t.Letter())
		case t.IsKey():
			keys = keys.With(t.Letter())
		}
	}
	return doors, keys
}

// HasPlayMarks reports whether l has stairs, crates or portals.
func (l *Level) HasPlayMarks() bool {
	return slices.ContainsFunc(playMarks, func(m Mark) bool { return len(l.marks[m]) > 0 })
}

// IsDungeon reports whether play on l goes beyond the contest's mazes of lettered keys.
func (l *Level) IsDungeon() bool {
	return l.HasPlayMarks() || slices.ContainsFunc(l.Drawn(), func(t Tile) bool { return l.Kind(t).Version > 1 })
}

// Version returns the first version of the native format that holds l.
func (l *Level) Version() int {
	version := l.info.version()
	for _, t := range l.Drawn() {
		version = max(version, l.Kind(t).Version)
	}
	for _, kind := range l.table.rows[len(kinds):] { // saved even if not drawn
		version = max(version, kind.Version)
	}
	for m, cells := range l.marks {
		if len(cells) > 0 {
			version = max(version, markVersions[m])
		}
	}
	return version
}
