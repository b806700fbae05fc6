package sweep

import "encoding/binary"

// A table entry is a byte below 128, so that eight can be worked on in one word.
// Capping an entry at maxEntry only weakens a lower bound; the gaps leave room to add a move's waste.
const (
	maxEntry   = 48
	infeasible = 96 // or more: the strip cannot be completed

	eachByte = 0x0101_0101_0101_0101
	highBits = 0x80 * eachByte
)

// table holds a strip's costs to go before one of its cells is settled.
type table struct {
	waste []uint8 // above base; by free ends, then by the plug from the left, then by the frontier's pattern
	base  int32
}

// minBytes returns the lesser of each pair of bytes.
func minBytes(a, b uint64) uint64 {
	takeB := ((a | highBits) - b) & highBits
	return a ^ (a^b)&(takeB-takeB>>7)
}

// relax lowers to[i] to from[i] + cost, for the first run entries of every period.
func relax(to, from []uint8, cost uint8, run, period int) {
	from = from[:len(to)]
	if run < 8 {
		for first := range run {
			for i := first; i < len(to); i += period {
				to[i] = min(to[i], from[i]+cost)
			}
		}
		return
	}
	for start := 0; start < len(to); start += period {
		for i := start; i < start+run; i += 8 {
			at := min(i, start+run-8) // the last word may overlap the one before
			raised := binary.LittleEndian.Uint64(from[at:]) + uint64(cost)*eachByte
			binary.LittleEndian.PutUint64(to[at:], minBytes(binary.LittleEndian.Uint64(to[at:]), raised))
		}
	}
}

// rebase moves the least entry into the base, and caps the others. The table's length is a multiple of 8.
func (t *table) rebase() {
	lows := uint64(maxEntry * eachByte)
	for i := 0; i < len(t.waste); i += 8 {
		lows = minBytes(lows, binary.LittleEndian.Uint64(t.waste[i:]))
	}
	for shift := 32; shift >= 8; shift /= 2 {
		lows = minBytes(lows, lows>>shift)
	}
	least := lows & 0xff
	t.base += int32(least)
	for i := 0; i < len(t.waste); i += 8 {
		word := binary.LittleEndian.Uint64(t.waste[i:])
		lost := word >> 6 & eachByte * 0xff
		binary.LittleEndian.PutUint64(t.waste[i:], minBytes(word-least*eachByte, maxEntry*eachByte)&^lost|infeasible*eachByte&lost)
	}
}

func fill(bytes []uint8, value uint8) {
	bytes[0] = value
	for done := 1; done < len(bytes); done *= 2 {
		copy(bytes[done:], bytes[:done])
	}
}
