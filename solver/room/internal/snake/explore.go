package snake

import (
	"slices"
	"time"

	"mazewright/solver/room/internal/board"
)

// explore looks for a better course on the large scale: which rooms to pass, and the stops in which order.
// It anneals the best snake, the rough one and a fresh one by turns, for longer each time round.
// Rough snakes are compared with each other, since a polished one would beat them whatever its course.
func (c *campaign) explore() {
	duration := c.turn() * time.Duration(1+min(c.tours/3, 32))
	c.tours++
	path := c.rough
	switch {
	case c.tours%3 == 0:
		if path = c.freshSnake(duration); path == nil {
			return
		}
	case c.tours%3 == 2 || path == nil:
		path = c.best()
	}
	polished := len(path) == len(c.best()) && len(path) > len(c.rough)
	heat := float64(int(1) << c.random.IntN(7))
	if len(c.required) > len(c.ends) && c.tours%2 == 0 {
		// With stops as prizes, they can drop out and come back in another order.
		path = c.collector().anneal(path, duration, 4*heat, c.collector().meetsGoal)
	} else {
		path = c.anneal(path, duration, heat, func([]board.Spot) bool { return true })
	}
	c.offer(path)
	if !polished && len(path) > len(c.rough) {
		c.rough = path
		c.challenge(path, duration)
	}
}

// challenge polishes a rough snake for as long as it looks likely to overtake the best.
func (c *campaign) challenge(path []board.Spot, duration time.Duration) {
	for gain := len(path); len(path) < len(c.best()) && len(c.best())-len(path) <= 4*gain && c.ctx.Err() == nil; {
		before := len(path)
		path = c.polisher.polish(path, grades[1], duration)
		gain = len(path) - before
		c.offer(path)
	}
}

// freshSnake returns a snake that owes nothing to the earlier ones, or nil if the time is too short.
func (c *campaign) freshSnake(duration time.Duration) []board.Spot {
	for until := time.Now().Add(duration); c.ctx.Err() == nil && time.Now().Before(until); {
		thin := c.thinSnake(1)
		if thin == nil {
			continue
		}
		if s := c.Spot(c.randomCell()); len(c.required) == 0 && c.Kinds[s] == board.Free {
			thin[0] = s
		}
		if path := c.fillOut(thin, shy+gait(c.random.IntN(2))); len(path) > 1 {
			return path
		}
	}
	return nil
}

// anneal reroutes parts of the path for the given time, accepting smaller and smaller losses.
// It returns the longest that it met among those that count.
func (c *canvas) anneal(path []board.Spot, duration time.Duration, heat float64, counts func([]board.Spot) bool) []board.Spot {
	longest := path
	path = slices.Clone(path)
	c.show(path)
	began := time.Now()
	for spent := time.Duration(0); spent < duration && c.ctx.Err() == nil; spent = time.Since(began) {
		path = c.rerouteSome(path, heat*(1-spent.Seconds()/duration.Seconds()))
		if len(path) > len(longest) && counts(path) {
			longest = slices.Clone(path)
		}
	}
	return longest
}
