package budget

const pageSize = 1 << 10

// List is a slice that grows a page at a time. It is charged for what it holds, where [Grow] charges up to four times that.
type List[T any] struct {
	pages []*[pageSize]T
	len   int
}

// Len returns the number of elements.
func (l *List[T]) Len() int { return l.len }

// At returns an element, which stays in its place as the list grows.
func (l *List[T]) At(i int32) *T { return &l.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// Clear removes every element, and keeps the pages.
func (l *List[T]) Clear() { l.len = 0 }

// Append adds an element, even if m has stopped, and charges m for any new page.
func (l *List[T]) Append(m *Meter, element T) {
	if l.len == len(l.pages)*pageSize {
		l.pages = append(l.pages, (*[pageSize]T)(Grow[T](m, nil, pageSize)[:pageSize]))
	}
	*l.At(int32(l.len)) = element
	l.len++
}
