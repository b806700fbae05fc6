package floor

import (
	"math"

	"mazewright/internal/base/budget"
)

// Far is the distance of a cell that a wave has not reached.
const Far = math.MaxInt32

// Wave is a breadth-first search that spreads one step at a time.
// Starting it again costs only as much as it had covered.
type Wave struct {
	meter    *budget.Meter
	next     [][4]Cell
	distance []int32
	reached  []Cell // in order of distance
	front    int    // where in reached the farthest cells begin
	radius   int32
}

// NewWave returns a wave over f, or the meter's error.
func NewWave(meter *budget.Meter, f *Floor) (*Wave, error) {
	distance, reached := budget.Filled[int32](meter, f.Size(), Far), budget.Make[Cell](meter, f.Size())
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	w := &Wave{meter: meter, next: f.Next, distance: distance, reached: reached[:0]}
	w.distance[Wall] = 0 // so that it never counts as new
	return w, nil
}

// Start begins again from the given distinct cells.
func (w *Wave) Start(sources ...Cell) {
	for _, v := range w.reached {
		w.distance[v] = Far
	}
	w.reached, w.front, w.radius = append(w.reached[:0], sources...), 0, 0
	for _, v := range sources {
		w.distance[v] = 0
	}
}

// Spread goes one step farther. It reports false if that reaches nothing new, or the meter has stopped.
func (w *Wave) Spread() bool {
	front, distance, reached := w.Front(), w.distance, w.reached
	w.front = len(reached)
	w.radius++
	for _, v := range front {
		for _, n := range &w.next[v] {
			if distance[n] == Far {
				distance[n] = w.radius
				reached = append(reached, n)
			}
		}
	}
	w.reached = reached
	return w.meter.Work(len(front)) && len(reached) > w.front
}

// SpreadTo spreads until it has reached v, and returns its distance: Far if it cannot be reached.
func (w *Wave) SpreadTo(v Cell) int32 {
	for w.distance[v] == Far && w.Spread() {
	}
	return w.distance[v]
}

// Radius returns the number of steps that the wave has spread.
func (w *Wave) Radius() int32 { return w.radius }

// Front returns the cells at the distance [Wave.Radius].
func (w *Wave) Front() []Cell { return w.reached[w.front:] }

// Reached returns every cell reached so far, nearest first.
func (w *Wave) Reached() []Cell { return w.reached }

// Distance returns the steps from the nearest source to v, or Far if the wave has not reached it.
func (w *Wave) Distance(v Cell) int32 { return w.distance[v] }

// AtLeast returns the distance of v, or one more than the radius if the wave has not reached it.
// That is never too much, and differs by at most 1 between neighbours.
func (w *Wave) AtLeast(v Cell) int32 { return min(w.distance[v], w.radius+1) }

// Distances returns the steps from the nearest of the sources to each of the targets.
func (w *Wave) Distances(sources, targets []Cell) []int32 {
	w.Start(sources...)
	distances := make([]int32, len(targets))
	for i, v := range targets {
		distances[i] = w.SpreadTo(v)
	}
	return distances
}
