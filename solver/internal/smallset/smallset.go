// Package smallset holds sets of small numbers in one word.
package smallset

import (
	"iter"
	"math/bits"
)

// Size is the first number that a set cannot hold.
const Size = 64

// Set has bit i for the number i.
type Set uint64

// Full holds every number.
const Full = ^Set(0)

// Of returns the set of one number.
func Of(i int) Set { return 1 << uint(i) }

// Has reports whether i is in the set.
func (s Set) Has(i int) bool { return s&Of(i) != 0 }

// With returns the set with i added.
func (s Set) With(i int) Set { return s | Of(i) }

// Without returns the set with i removed.
func (s Set) Without(i int) Set { return s &^ Of(i) }

// Len returns the number of members.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the least member of a set that is not empty.
func (s Set) First() int { return bits.TrailingZeros64(uint64(s)) }

// All yields the members in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.First()); rest &= rest - 1 {
		}
	}
}
