package level

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// Pack is the ordered list of levels that one file holds.
type Pack struct{ levels []*Level }

// NewPack returns a pack of 1 to [MaxLevels] levels.
func NewPack(levels ...*Level) (Pack, error) {
	switch {
	case len(levels) == 0:
		return Pack{}, errors.New("a pack needs at least one level")
	case len(levels) > MaxLevels:
		return Pack{}, fmt.Errorf("%d levels are past the limit of 1,000 levels in a pack", len(levels))
	}
	return Pack{slices.Clone(levels)}, nil
}

// Single returns the pack that holds only l.
func Single(l *Level) Pack { return Pack{[]*Level{l}} }

// Len returns the number of levels.
func (p Pack) Len() int { return len(p.levels) }

// At returns level i, counted from 0.
func (p Pack) At(i int) *Level { return p.levels[i] }

// All yields the levels with their indexes.
func (p Pack) All() iter.Seq2[int, *Level] { return slices.All(p.levels) }

// Levels returns a copy of the list, to change and hand to [NewPack].
func (p Pack) Levels() []*Level { return slices.Clone(p.levels) }

// With returns the pack with l in place of level i.
func (p Pack) With(i int, l *Level) Pack {
	levels := p.Levels()
	levels[i] = l
	return Pack{levels}
}

// Equal reports whether p and other hold equal levels in the same order.
func (p Pack) Equal(other Pack) bool { return slices.EqualFunc(p.levels, other.levels, (*Level).Equal) }
