package queue

import "mazewright/internal/budget"

// Buckets is a priority queue for small keys, from 0 up, whose steps take constant time when
// successive keys are close together. Of the items with the least key, it yields the oldest first.
type Buckets struct {
	meter       *budget.Meter
	buckets     []bucket // by key
	links       []link
	least, most int32 // no key in the queue is outside these
	len         int
}

// A bucket is a list of links. Their numbers count from 1, so that the zero bucket is empty.
type bucket struct{ first, last int32 }

type link struct{ item, next int32 }

// NewBuckets returns an empty queue that charges its memory to meter.
func NewBuckets(meter *budget.Meter) *Buckets { return &Buckets{meter: meter} }

// Len returns the number of items.
func (q *Buckets) Len() int { return q.len }

// Clear removes every item.
func (q *Buckets) Clear() {
	if q.len > 0 {
		clear(q.buckets[q.least : q.most+1])
	}
	q.links, q.len = q.links[:0], 0
}

// Push adds an item.
func (q *Buckets) Push(key, item int32) {
	if missing := int(key) + 1 - len(q.buckets); missing > 0 {
		q.buckets = budget.Grow(q.meter, q.buckets, missing)[:key+1]
	}
	q.len++
	if q.len == 1 {
		q.least, q.most = key, key
	}
	q.least, q.most = min(q.least, key), max(q.most, key)
	q.links = append(budget.Grow(q.meter, q.links, 1), link{item: item})
	b, number := &q.buckets[key], int32(len(q.links))
	if b.first == 0 {
		b.first = number
	} else {
		q.links[b.last-1].next = number
	}
	b.last = number
}

// Pop removes an item with the least key. The queue must not be empty.
func (q *Buckets) Pop() (key, item int32) {
	for q.buckets[q.least].first == 0 {
		q.least++
	}
	b := &q.buckets[q.least]
	l := q.links[b.first-1]
	b.first = l.next
	q.len--
	return q.least, l.item
}
