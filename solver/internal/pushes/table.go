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
	buckets []int32
	count   int32
}

func newTable(m *budget.Meter, width int) table {
	return table{meter: m, width: width, words: make([]uint64, width), buckets: make([]int32, 64)}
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

// bucket returns the place that holds the number of p, or else 0.
func (t *table) bucket(p position) *int32 {
	for hash := p.hash(); ; hash++ {
		if b := &t.buckets[hash&uint64(len(t.buckets)-1)]; *b == 0 || slices.Equal(t.at(*b), p) {
			return b
		}
	}
}

// add returns the number of p, and whether it is new.
func (t *table) add(p position) (id int32, isNew bool) {
	b := t.bucket(p)
	if *b != 0 {
		return *b, false
	}
	t.count++
	*b, t.words = t.count, append(budget.Grow(t.meter, t.words, t.width), p...)
	if 2*int(t.count) > len(t.buckets) && t.meter.Reserve(8*int64(len(t.buckets))) {
		t.buckets = make([]int32, 2*len(t.buckets))
		for id := range t.count {
			*t.bucket(t.at(id + 1)) = id + 1
		}
	}
	return t.count, true
}
