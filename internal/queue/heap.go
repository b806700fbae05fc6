// Package queue holds priority queues of numbers. They stand in for container/heap, whose calls
// through an interface would dominate the searches.
package queue

import "mazewright/internal/budget"

type entry struct {
	key  int64
	item int32
}

// Heap is a binary heap that yields the item with the least key first.
type Heap struct {
	meter   *budget.Meter
	entries []entry
}

// NewHeap returns an empty queue that charges its memory to meter.
func NewHeap(meter *budget.Meter) *Heap { return &Heap{meter: meter} }

// Len returns the number of items.
func (q *Heap) Len() int { return len(q.entries) }

// Clear removes every item.
func (q *Heap) Clear() { q.entries = q.entries[:0] }

// Push adds an item.
func (q *Heap) Push(key int64, item int32) {
	q.entries = append(budget.Grow(q.meter, q.entries, 1), entry{})
	q.raise(len(q.entries)-1, entry{key, item})
}

// Pop removes an item with the least key. The queue must not be empty.
func (q *Heap) Pop() (key int64, item int32) {
	entries, last := q.entries, len(q.entries)-1
	top, hole := entries[0], 0
	for child := 1; child < last; child = 2*hole + 1 {
		if entries[child+1].key < entries[child].key && child+1 < last {
			child++
		}
		entries[hole] = entries[child]
		hole = child
	}
	q.raise(hole, entries[last])
	q.entries = entries[:last]
	return top.key, top.item
}

// raise puts e in the hole, or as far above it as its key requires.
func (q *Heap) raise(hole int, e entry) {
	entries := q.entries
	for hole > 0 && entries[(hole-1)/2].key > e.key {
		entries[hole] = entries[(hole-1)/2]
		hole = (hole - 1) / 2
	}
	entries[hole] = e
}
