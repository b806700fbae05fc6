// Simulated annealing of whole snakes.

package snake

import (
	"slices"
	"time"

	"mazewright/internal/grid"
)

// annealNext looks for a better course on the large scale: which rooms to pass, and the stops in which order.
// It anneals the rough snake and the best by turns, for longer each time round.
// Rough snakes are compared with each other, since a polished one would beat them whatever its course.
func (c *scheduler) annealNext() {
	duration := c.turn() * time.Duration(1+min(c.annealings/3, 32))
	c.annealings++
	path := c.rough
	if c.annealings%3 == 2 || path == nil {
		path = c.best()
	}
	polished := len(path) == len(c.best()) && len(path) > len(c.rough)
	temperature := float64(int(1) << c.random.IntN(7))
	if len(c.required) > len(c.ends) && c.annealings%2 == 0 {
		// With stops as prizes, they can drop out and come back in another order.
		path = c.collector().anneal(path, duration, 4*temperature, c.collector().meetsGoal)
	} else {
		path = c.anneal(path, duration, temperature, func([]grid.Index) bool { return true })
	}
	c.offer(path)
	if !polished && len(path) > len(c.rough) {
		c.rough = path
	}
}

// anneal reroutes parts of the path for the given time, accepting smaller and smaller losses.
// It returns the longest that it met among those that count.
func (c *draft) anneal(path []grid.Index, duration time.Duration, temperature float64, counts func([]grid.Index) bool) []grid.Index {
	longest := path
	path = slices.Clone(path)
	c.show(path)
	began := time.Now()
	for spent := time.Duration(0); spent < duration && c.ctx.Err() == nil; spent = time.Since(began) {
		path = c.rerouteSome(path, temperature*(1-spent.Seconds()/duration.Seconds()))
		if len(path) > len(longest) && counts(path) {
			longest = slices.Clone(path)
		}
	}
	return longest
}
