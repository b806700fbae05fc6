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
)

var markNames = [...]string{Adventurer: "adventurer", Rope: "rope"}

// MarkKinds returns every kind of mark.
func MarkKinds() []Mark { return []Mark{Adventurer, Rope} }

// String returns the mark's name, which is also its name in a legend.
func (m Mark) String() string { return markNames[m] }

// MarkError is a fault in a list of marks.
type MarkError struct {
	Mark   Mark
	Index  int // of the faulty entry, from 0
	Reason string
}

func (e *MarkError) Error() string { return fmt.Sprintf("%v %d %s", e.Mark, e.Index+1, e.Reason) }

// Marks returns the cells that carry m, in their order. The caller must not change the list.
func (l *Level) Marks(m Mark) []Cell { return l.marks[m] }

// WithMarks returns l with a copy of cells as its list of m. The cells must be distinct and on the
// grid, or the error is a [*MarkError]. They may be walls: a half-drawn level is ordinary.
func (l *Level) WithMarks(m Mark, cells []Cell) (*Level, error) {
	if slices.Equal(cells, l.marks[m]) {
		return l, nil
	}
	if len(cells) > MaxMarks {
		return nil, &MarkError{m, MaxMarks, fmt.Sprintf("is past the limit of 100,000 %vs in a level", m)}
	}
	taken := make([]uint64, l.rows*l.cols/64+1)
	for i, c := range cells {
		if !l.Contains(c) {
			return nil, &MarkError{m, i, fmt.Sprintf("is on %v, outside the %dx%d grid", c, l.rows, l.cols)}
		}
		at := c.Row*l.cols + c.Col
		if taken[at/64]>>(at%64)&1 != 0 {
			first := slices.Index(cells, c) + 1
			return nil, &MarkError{m, i, fmt.Sprintf("is on %v, as %v %d is; give each its own cell", c, m, first)}
		}
		taken[at/64] |= 1 << (at % 64)
	}
	next := *l
	next.marks[m] = slices.Clip(slices.Clone(cells))
	return &next, nil
}

// SameMarks reports whether l and other have the same adventurers and ropes, in the same order.
func (l *Level) SameMarks(other *Level) bool {
	for m, mine := range l.marks {
		theirs := other.marks[m]
		shared := len(mine) > 0 && len(mine) == len(theirs) && &mine[0] == &theirs[0]
		if !shared && !slices.Equal(mine, theirs) {
			return false
		}
	}
	return true
}
