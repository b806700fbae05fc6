package level

import (
	"fmt"
	"slices"
)

// Mark is a kind of thing that stands on top of a tile. One cell may carry one of each kind.
type Mark uint8

// The kinds of mark.
const (
	Adventurer Mark = iota
	Rope
	Stairs // its list holds the two ends of the first stairs, then those of the second, and so on
	Crate
	Portal // its list holds the start and the end of each in turn; ends may share a cell with anything
	// Occupied is a cell that holds one of a game's own objects, so that nothing may be built there.
	// It comes from reading a map, and is neither drawn nor saved.
	Occupied
)

var (
	markNames    = [...]string{Adventurer: "adventurer", Rope: "rope", Stairs: "stairs", Crate: "crate", Portal: "portal", Occupied: "object"}
	markPlurals  = [len(markNames)]string{Adventurer: "adventurers", Rope: "ropes", Stairs: "ends of stairs", Crate: "crates", Portal: "ends of portals", Occupied: "objects"}
	markVersions = [len(markNames)]int{Adventurer: 1, Rope: 1, Stairs: 2, Crate: 3, Portal: 3}
	playMarks    = []Mark{Stairs, Crate, Portal}
)

// MarkKinds returns every kind of mark that is drawn and saved, topmost first.
func MarkKinds() []Mark { return []Mark{Adventurer, Rope, Crate, Portal, Stairs} }

// IsPaired reports whether marks of kind m come two by two.
func (m Mark) IsPaired() bool { return m == Stairs || m == Portal }

// String returns the mark's name, which is also its name in a legend.
func (m Mark) String() string { return markNames[m] }

// MarkError is a fault in a list of marks.
type MarkError struct {
	Mark   Mark
	Index  int // of the faulty entry, from 0
	Reason string
}

func (e *MarkError) Error() string { return e.Mark.entry(e.Index) + " " + e.Reason }

// entry names the mark with index i in its list.
func (m Mark) entry(i int) string {
	switch m {
	case Stairs:
		return fmt.Sprintf("end %d of stairs %d", i%2+1, i/2+1)
	case Portal:
		return fmt.Sprintf("the %s of portal %d", [...]string{"start", "end"}[i%2], i/2+1)
	}
	return fmt.Sprintf("%v %d", m, i+1)
}

// Marks returns the cells that carry m, in their order. The caller must not change the list.
func (l *Level) Marks(m Mark) []Cell { return l.marks[m] }

// Marked returns the cells that carry any mark, and so must not be built on. A cell may come more than once.
func (l *Level) Marked() []Cell { return slices.Concat(l.marks[:]...) }

// WithMarks returns l with a copy of cells as its list of m. The cells must be distinct and on the
// grid, or the error is a [*MarkError]. They may be walls: a half-drawn level is ordinary.
func (l *Level) WithMarks(m Mark, cells []Cell) (*Level, error) {
	if slices.Equal(cells, l.marks[m]) {
		return l, nil
	}
	if len(cells) > MaxMarks && m != Occupied {
		return nil, &MarkError{m, MaxMarks, fmt.Sprintf("is past the limit of 100,000 %s in a level", markPlurals[m])}
	}
	if m.IsPaired() && len(cells)%2 != 0 {
		return nil, &MarkError{m, len(cells) - 1, fmt.Sprintf("is on %v, and the other end is missing", cells[len(cells)-1])}
	}
	taken := make([]uint64, l.rows*l.cols/64+1)
	for i, c := range cells {
		if !l.Contains(c) {
			return nil, &MarkError{m, i, fmt.Sprintf("is on %v, outside the %dx%d grid", c, l.rows, l.cols)}
		}
		if m == Portal && i%2 == 1 {
			continue
		}
		at := c.Row*l.cols + c.Col
		if taken[at/64]>>(at%64)&1 != 0 {
			return nil, &MarkError{m, i, fmt.Sprintf("is on %v, as %s is; give each its own cell", c, m.entry(slices.Index(cells, c)))}
		}
		taken[at/64] |= 1 << (at % 64)
	}
	next := *l
	next.marks[m] = slices.Clip(slices.Clone(cells))
	if m == Crate {
		next.links[m] = make(map[Cell]Cell, len(cells))
		for _, c := range cells {
			next.links[m][c] = c
		}
	}
	if m.IsPaired() {
		next.links[m] = make(map[Cell]Cell, len(cells))
		for i, c := range cells {
			if m == Stairs || i%2 == 0 {
				next.links[m][c] = cells[i^1]
			}
		}
	}
	return &next, nil
}

// HasCrate reports whether a crate is drawn on c.
func (l *Level) HasCrate(c Cell) bool {
	_, ok := l.links[Crate][c]
	return ok
}

// OtherEnd returns the cell that stairs on c lead to, if c has any.
func (l *Level) OtherEnd(c Cell) (Cell, bool) {
	end, ok := l.links[Stairs][c]
	return end, ok
}

// PortalEnd returns the cell that a portal leads to, if one starts on c.
func (l *Level) PortalEnd(c Cell) (Cell, bool) {
	end, ok := l.links[Portal][c]
	return end, ok
}

// MoveMarks returns the list of m with each mark on the cell that move gives it, and without those
// that move drops. Stairs and portals that lose one end lose both.
func (l *Level) MoveMarks(m Mark, move func(Cell) (to Cell, kept bool)) []Cell {
	together := 1
	if m.IsPaired() {
		together = 2
	}
	var cells []Cell
	for group := range slices.Chunk(l.marks[m], together) {
		before := len(cells)
		for _, c := range group {
			to, kept := move(c)
			if !kept {
				cells = cells[:before]
				break
			}
			cells = append(cells, to)
		}
	}
	return cells
}

// SameMarks reports whether l and other have the same marks, in the same order.
func (l *Level) SameMarks(other *Level) bool { return l.sameMarksBefore(Mark(len(l.marks)), other) }

func (l *Level) sameMarksBefore(end Mark, other *Level) bool {
	for m, mine := range l.marks[:end] {
		theirs := other.marks[m]
		shared := len(mine) > 0 && len(mine) == len(theirs) && &mine[0] == &theirs[0]
		if !shared && !slices.Equal(mine, theirs) {
			return false
		}
	}
	return true
}
