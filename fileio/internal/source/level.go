package source

import (
	"errors"

	"mazewright/level"
)

// CheckSize says, at the start of s, why no level can have the size that the file gives.
func (s Span) CheckSize(rows, cols int) error {
	switch err := level.CheckSize(rows, cols); {
	case err == nil:
		return nil
	case max(rows, cols) > level.MaxSide:
		return s.Limitf("%v; crop it or split it", err)
	default:
		return s.Errorf("%v", err)
	}
}

// Marks gathers one kind of mark, remembering where the file gave each.
type Marks struct {
	Kind    level.Mark
	cells   []level.Cell
	offsets []int32
	file    *File
}

// Add appends the mark that the file gives at place.
func (m *Marks) Add(c level.Cell, place Span) error {
	if len(m.cells) == level.MaxMarks {
		return place.Limitf("this %v is past the limit of 100,000 in a level; use fewer", m.Kind)
	}
	m.cells, m.offsets, m.file = append(m.cells, c), append(m.offsets, int32(place.offset)), place.file
	return nil
}

func (m *Marks) place(i int) Span { return m.file.All().From(int(m.offsets[i])) }

// Crowd holds a level's marks, indexed by kind.
type Crowd [level.Portal + 1]Marks

// NewCrowd returns an empty crowd.
func NewCrowd() *Crowd {
	return &Crowd{{Kind: level.Adventurer}, {Kind: level.Rope}, {Kind: level.Stairs}, {Kind: level.Crate}, {Kind: level.Portal}}
}

// Check passes each mark to check, with its place, and returns the first error.
func (c *Crowd) Check(check func(level.Mark, level.Cell, Span) error) error {
	for _, m := range c {
		for i, cell := range m.cells {
			if err := check(m.Kind, cell, m.place(i)); err != nil {
				return err
			}
		}
	}
	return nil
}

// First returns the crowd of the first n marks of each kind.
func (c *Crowd) First(n int) *Crowd {
	first := *c
	for m := range first {
		first[m].cells = first[m].cells[:min(n, len(first[m].cells))]
	}
	return &first
}

// Place returns l with the crowd as its marks, or an error at the place of a mark that cannot stand.
func (c *Crowd) Place(l *level.Level) (*level.Level, error) {
	for _, m := range c {
		var err error
		l, err = l.WithMarks(m.Kind, m.cells)
		if e, ok := errors.AsType[*level.MarkError](err); ok {
			return nil, m.place(e.Index).Errorf("%v", e).Because(e)
		}
	}
	return l, nil
}

// TooManyProperties returns the error for a property at s that is one too many.
func (s Span) TooManyProperties() error {
	return s.Limitf("this property is past the limit of 10,000 properties in a level; use fewer")
}
