package sweep

import "math/bits"

// links says how the plugs round the unsettled region are joined behind it: two bits a plug, first plug lowest.
// Pieces of a snake cannot cross, so the two plugs of each piece nest like brackets.
type links uint64

const (
	opening links = 1
	closing links = 2
	single  links = 3 // its piece holds an end of the snake

	maxPlugs       = 32
	lowBits  links = 0x5555_5555_5555_5555
)

// moveResult is what a move does to the snake as a whole.
type moveResult uint8

const (
	growing  moveResult = iota
	finished            // both ends are joined
	looped
	overflowed // more plugs than a word holds
)

func (l links) at(i uint) links { return l >> (2 * i & 63) & 3 }

func (l links) with(i uint, code links) links { return l&^(3<<(2*i&63)) | code<<(2*i&63) }

func (l links) without(i, count uint) links {
	low := links(1)<<(2*i&63) - 1
	return l&low | l>>(2*count&63)&^low
}

func (l links) inserting(i, count uint, codes links) links {
	low := links(1)<<(2*i&63) - 1
	return l&low | codes<<(2*i&63) | l&^low<<(2*count&63)
}

func (l links) count() int { return (bits.Len64(uint64(l)) + 1) / 2 }

func (l links) singles() int { return bits.OnesCount64(uint64(l & (l >> 1) & lowBits)) }

// arches counts the pieces whose two plugs are next to each other: those that begin at even positions, and at odd ones.
func (l links) arches() (even, odd int) {
	const evenPlugs = 0x1111_1111_1111_1111
	openings, closings := l&^(l>>1)&lowBits, l>>1&^l&lowBits
	arches := uint64(openings & (closings >> 2))
	return bits.OnesCount64(arches & evenPlugs), bits.OnesCount64(arches &^ evenPlugs)
}

// partner returns the plug that is paired with the bracket at i.
func (l links) partner(i uint) uint {
	nesting := [4]int{opening: 1, closing: -1}
	depth := nesting[l.at(i)]
	step := uint(depth)
	for depth != 0 {
		i += step
		depth += nesting[l.at(i)]
	}
	return i
}

// after applies a move whose plugs begin at position i.
func (l links) after(m move, i uint) (links, moveResult) {
	switch {
	case m.in == m.out:
		return l, growing
	case m.in == 0 && l.count()+int(m.out) > maxPlugs:
		return l, overflowed
	case m.out == 2:
		return l.inserting(i, 2, opening|closing<<2), growing
	case m.out == 1:
		return l.inserting(i, 1, single), growing
	case m.in == 1 && l.at(i) == single:
		return l.without(i, 1), finished
	case m.in == 1:
		return l.with(l.partner(i), single).without(i, 1), growing
	}
	switch a, b := l.at(i), l.at(i+1); {
	case a == opening && b == closing:
		return l, looped
	case a == single && b == single:
		return l.without(i, 2), finished
	case a == closing && b == opening:
	case a == single, a == opening && b == opening:
		l = l.with(l.partner(i+1), a)
	default:
		l = l.with(l.partner(i), b)
	}
	return l.without(i, 2), growing
}
