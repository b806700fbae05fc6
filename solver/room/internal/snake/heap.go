package snake

// minHeap is a binary heap. The standard one would box every key.
type minHeap []uint64

func (h *minHeap) push(key uint64) {
	heap := append(*h, key)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2] > key; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *h = key, heap
}

func (h *minHeap) pop() uint64 {
	top := (*h)[0]
	key := pop((*[]uint64)(h))
	heap, i := *h, 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1] < heap[child] {
			child++
		}
		if key <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	if len(heap) > 0 {
		heap[i] = key
	}
	return top
}
