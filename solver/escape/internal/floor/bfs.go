package floor

import (
	"math"

	"mazewright/internal/budget"
)

// Far is the distance of a cell that a search has not reached.
const Far = math.MaxInt32

// BFS is a breadth-first search that expands one step at a time, and only as far as it is asked to.
// The solver runs one for each adventurer, so it cannot afford the call per edge of the grid package's.
// Starting it again costs only as much as it had covered.
type BFS struct {
	meter    *budget.Meter
	floor    *Floor
	next     []Moves         // the floor's moves, forwards or backwards
	shared   map[Cell][]Cell // the floor's, if backwards
	distance []int32
	reached  []Cell // in order of distance
	front    int    // where in reached the farthest cells begin
	radius   int32
}

// NewBFS returns a search over f, or the meter's error.
func NewBFS(meter *budget.Meter, f *Floor) (*BFS, error) {
	distance, reached := budget.Filled[int32](meter, f.Size(), Far), budget.Make[Cell](meter, f.Size()+1)
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	b := &BFS{meter: meter, floor: f, distance: distance, reached: reached[:0]}
	b.distance[Wall] = 0 // so that it never counts as new
	return b, nil
}

// From begins again, to measure the walks from the given distinct cells.
func (b *BFS) From(sources ...Cell) { b.start(b.floor.Next, nil, sources) }

// To begins again, to measure the walks to the given distinct cells.
func (b *BFS) To(targets ...Cell) { b.start(b.floor.Prev, b.floor.shared, targets) }

func (b *BFS) start(next []Moves, shared map[Cell][]Cell, sources []Cell) {
	b.next, b.shared = next, shared
	for _, v := range b.reached {
		b.distance[v] = Far
	}
	b.reached, b.front, b.radius = append(b.reached[:0], sources...), 0, 0
	for _, v := range sources {
		b.distance[v] = 0
	}
}

// Expand goes one step farther. It reports false if that reaches nothing new, or the meter has stopped.
func (b *BFS) Expand() bool {
	front, distance, reached, count := b.Frontier(), b.distance, b.reached[:cap(b.reached)], len(b.reached)
	b.front = count
	b.radius++
	// Whether a neighbour is new cannot be predicted, so there is no branch on it.
	radius := b.radius
	reach := func(v Cell) {
		d := distance[v]
		reached[count], distance[v] = v, min(d, radius)
		count += int(uint32(d+1) >> 31) // only Far overflows
	}
	for _, v := range front {
		next := &b.next[v]
		reach(next[0])
		reach(next[1])
		reach(next[2])
		reach(next[3])
		if next[Stairs] != Wall {
			reach(next[Stairs])
		}
	}
	if len(b.shared) > 0 {
		for _, v := range front {
			for _, u := range b.shared[v] {
				reach(u)
			}
		}
	}
	b.reached = reached[:count]
	return b.meter.Work(len(front)) && count > b.front
}

// ExpandTo spreads until it has reached v, and returns its distance: Far if it cannot be reached.
func (b *BFS) ExpandTo(v Cell) int32 {
	for b.distance[v] == Far && b.Expand() {
	}
	return b.distance[v]
}

// Radius returns the number of steps that the search has spread.
func (b *BFS) Radius() int32 { return b.radius }

// Frontier returns the cells at the distance [BFS.Radius].
func (b *BFS) Frontier() []Cell { return b.reached[b.front:] }

// Reached returns every cell reached so far, nearest first.
func (b *BFS) Reached() []Cell { return b.reached }

// Distance returns the steps from the nearest source to v, or Far if the search has not reached it.
func (b *BFS) Distance(v Cell) int32 { return b.distance[v] }

// AtLeast returns the distance of v, or one more than the radius if the search has not reached it.
// That is never too much, and differs by at most 1 between neighbours.
func (b *BFS) AtLeast(v Cell) int32 { return min(b.distance[v], b.radius+1) }

// Table returns [BFS.Distance] by cell.
func (b *BFS) Table() []int32 { return b.distance }

// Distances holds two finished searches: from all the starts, and to all the goals.
type Distances struct{ FromStart, ToGoal *BFS }

// Measure returns the distances of f, or the meter's error.
func Measure(meter *budget.Meter, f *Floor) (Distances, error) {
	fromStart, _ := NewBFS(meter, f)
	toGoal, err := NewBFS(meter, f)
	if err != nil {
		return Distances{}, err
	}
	for fromStart.From(f.Starts...); fromStart.Expand(); {
	}
	for toGoal.To(f.Goals...); toGoal.Expand(); {
	}
	return Distances{fromStart, toGoal}, meter.Err()
}
