package dungeon

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"mazewright/solver/internal/smallset"
)

// bitset is a set of items. All sets of one graph have the same length.
type bitset []uint64

func (s bitset) has(i int32) bool { return s[i>>6]>>(i&63)&1 != 0 }
func (s bitset) add(i int32)      { s[i>>6] |= 1 << (i & 63) }
func (s bitset) remove(i int32)   { s[i>>6] &^= 1 << (i & 63) }

func (s bitset) with(i int32) bitset {
	s = slices.Clone(s)
	s.add(i)
	return s
}

func (s bitset) addAll(other bitset) {
	for i := range s {
		s[i] |= other[i]
	}
}

func (s bitset) union(other bitset) bitset {
	s = slices.Clone(s)
	s.addAll(other)
	return s
}

func (s bitset) intersect(other bitset) bitset {
	s = slices.Clone(s)
	for i := range s {
		s[i] &= other[i]
	}
	return s
}

func (s bitset) minus(other bitset) bitset {
	s = slices.Clone(s)
	for i := range s {
		s[i] &^= other[i]
	}
	return s
}

func (s bitset) contains(other bitset) bool {
	for i := range s {
		if other[i]&^s[i] != 0 {
			return false
		}
	}
	return true
}

// countIn returns the size of the intersection.
func (s bitset) countIn(other bitset) (n int) {
	for i := range s {
		n += bits.OnesCount64(s[i] & other[i])
	}
	return n
}

func (s bitset) count() int { return s.countIn(s) }

func (s bitset) all() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for bit := range smallset.Set(word).All() {
				if !yield(int32(i<<6 + bit)) {
					return
				}
			}
		}
	}
}

// appendKey appends bytes that stand for s and a number together, as the key of a map.
func (s bitset) appendKey(key []byte, number int32) []byte {
	key = binary.LittleEndian.AppendUint32(key, uint32(number))
	for _, word := range s {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	return key
}

// marks is a set of numbers that is emptied in constant time.
type marks struct {
	stamps []uint32
	now    uint32
}

func newMarks(n int) marks { return marks{make([]uint32, n), 1} }

func (m *marks) clear()           { m.now++ }
func (m *marks) has(i int32) bool { return m.stamps[i] == m.now }
func (m *marks) add(i int32)      { m.stamps[i] = m.now }
