package queue

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
)

func TestQueuesMatchASortedList(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		meter := budget.New(t.Context(), math.MaxInt64)
		heap, buckets := NewHeap(meter), NewBuckets(meter)
		var keys, waiting []int32 // by item; and the items, oldest first
		t.Repeat(map[string]func(*rapid.T){
			"push": func(t *rapid.T) {
				for _, key := range rapid.SliceOf(rapid.Int32Range(0, 200)).Draw(t, "keys") {
					item := int32(len(keys))
					keys, waiting = append(keys, key), append(waiting, item)
					heap.Push(int64(key), item)
					buckets.Push(key, item)
				}
			},
			"pop": func(t *rapid.T) {
				for range rapid.IntRange(0, len(waiting)).Draw(t, "count") {
					want := slices.MinFunc(waiting, func(a, b int32) int { return int(keys[a] - keys[b]) })
					waiting = slices.DeleteFunc(waiting, func(item int32) bool { return item == want })
					if key, item := buckets.Pop(); item != want || key != keys[want] {
						t.Fatalf("buckets gave item %d with key %d, want item %d", item, key, want)
					}
					if key, item := heap.Pop(); keys[item] != keys[want] || key != int64(keys[want]) {
						t.Fatalf("the heap gave item %d with key %d, want key %d", item, key, keys[want])
					}
				}
			},
			"clear": func(*rapid.T) {
				waiting = nil
				heap.Clear()
				buckets.Clear()
			},
			"": func(t *rapid.T) {
				if heap.Len() != len(waiting) || buckets.Len() != len(waiting) {
					t.Fatalf("lengths %d and %d, want %d", heap.Len(), buckets.Len(), len(waiting))
				}
			},
		})
	})
}
