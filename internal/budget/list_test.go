package budget

import (
	"errors"
	"testing"
)

func TestAListIsChargedForThePagesThatItFills(t *testing.T) {
	const pages = 3
	m := New(t.Context(), pages*pageSize*8)
	var list List[int64]
	for round := range int64(2) {
		list.Clear()
		for i := range int64(pages * pageSize) {
			list.Append(m, i+round)
		}
	}
	if m.Err() != nil {
		t.Fatalf("its own size is not enough: %v", m.Err())
	}
	list.Append(m, pages*pageSize+1)
	if !errors.Is(m.Err(), ErrMemory) || list.Len() != pages*pageSize+1 {
		t.Fatalf("one more gives %d elements and the error %v", list.Len(), m.Err())
	}
	for i := range int32(list.Len()) {
		if got := *list.At(i); got != int64(i)+1 {
			t.Fatalf("element %d is %d", i, got)
		}
	}
}
