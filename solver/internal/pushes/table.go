package pushes

import (
	"slices"

	"mazewright/internal/budget"
)

// table numbers positions from 1. It is a hash table with open addressing, since a map would spend most of a
// search's time and memory on keys.
type table struct {
	meter   *budget.Meter
	width   int
	words   []uint64
	buckets []uint32
	count   int32
}

func newTable(m *budget.Meter, width int) table {
	return table{meter: m, width: width, words: make([]uint64, width), buckets: make([]uint32, 64)}
}

func (t *table) at(id int32) position { return t.words[int(id)*t.width:][:t.width] }

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

func (p position) hash() (hash uint64) {
	for _, word := range p {
		hash = mix(hash, word)
	}
	return mix(hash, 0)
}

// A bucket holds the number of a position, under a few bits of its hash that spare most comparisons.
const numberMask = 1<<26 - 1

// bucket returns the place that holds the number of p, or else 0, and the bits that go above it.
func (t *table) bucket(p position) (*uint32, uint32) {
	hash := p.hash()
	for tag := uint32(hash>>32) &^ numberMask; ; hash++ {
		if b := &t.buckets[hash&uint64(len(t.buckets)-1)]; *b == 0 || *b&^numberMask == tag && slices.Equal(t.at(int32(*b&numberMask)), p) {
			return b, tag
		}
	}
}

// guess returns the number in the first bucket of p, which is mostly its own if it has one.
func (t *table) guess(p position) int32 {
	return int32(t.buckets[p.hash()&uint64(len(t.buckets)-1)] & numberMask)
}

// find returns the number of p, or 0.
func (t *table) find(p position) int32 {
	b, _ := t.bucket(p)
	return int32(*b & numberMask)
}

// add returns the number of p, and whether it is new.
func (t *table) add(p position) (id int32, isNew bool) {
	b, tag := t.bucket(p)
	if *b != 0 {
		return int32(*b & numberMask), false
	}
	t.count++
	*b, t.words = tag|uint32(t.count), append(budget.Grow(t.meter, t.words, t.width), p...)
	if t.count == numberMask {
		t.meter.GiveUp()
	}
	if 2*int(t.count) > len(t.buckets) && t.meter.Reserve(8*int64(len(t.buckets))) {
		t.buckets = make([]uint32, 2*len(t.buckets))
		for id := range t.count {
			b, tag := t.bucket(t.at(id + 1))
			*b = tag | uint32(id+1)
		}
	}
	return t.count, true
}
