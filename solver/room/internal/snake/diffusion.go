// An upper bound by max-sum diffusion (dual decomposition). Each cell picks its own state and its neighbours', under the
// rule that an open cell has two open neighbours, or one at an end. Prices on the pairs make the picks agree. Any prices
// give a bound, since those of a pair cancel in a real snake. It allows loops, but it is far tighter than strips in a maze.

package snake

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// forbidden is the value of a pick that breaks the rules. It is finite so that it can be averaged.
const forbidden = -1e7

// pairPrices is what a cell gains from a pair: by whether it is open, and then by whether its neighbour is.
type pairPrices [2][2]float64

type diffusion struct {
	*instance
	cells    []grid.Index
	prices   [][4]pairPrices // by index, and by direction as in [board.Board.Steps]
	endPrice float64         // of a free end
}

// diffusionBound returns a number of cells that no snake exceeds, after the given passes over the board.
func (t *instance) diffusionBound(meter *budget.Meter, passes int) int {
	d := &diffusion{instance: t, prices: make([][4]pairPrices, len(t.Kinds))}
	for at := range grid.Index(len(t.Kinds)) {
		if t.Kinds[at] == board.Blocked {
			continue
		}
		d.cells = append(d.cells, at)
		for i, step := range t.Steps() {
			if t.Kinds[at+step] == board.Blocked {
				d.prices[at][i] = pairPrices{{0, forbidden}, {0, forbidden}}
			}
		}
	}
	if t.freeEnds() == 0 {
		d.endPrice = forbidden
	}
	bound := d.bound()
	for pass := 1; pass <= passes && meter.Work(len(d.cells)); pass++ {
		for _, at := range d.cells {
			d.balance(at, 1)
			d.balance(at, 2)
		}
		slices.Reverse(d.cells)
		if t.freeEnds() > 0 || pass == passes {
			bound = min(bound, d.bound())
		}
	}
	const roundingError = 0.01
	return int(bound + roundingError)
}

// picks returns the best that a cell can do as a wall, and as an open cell with 0, 1 or 2 open neighbours,
// leaving out its pair in one direction.
func (d *diffusion) picks(at grid.Index, without int) (wall float64, open [3]float64) {
	alone, first, second := 1.0, forbidden, forbidden
	for i := range 4 {
		if p := &d.prices[at][i]; i != without {
			gain := p[1][1] - p[1][0]
			wall, alone = wall+max(p[0][0], p[0][1]), alone+p[1][0]
			first, second = max(first, gain), max(second, min(first, gain))
		}
	}
	if d.Kinds[at].Required() {
		wall = forbidden
	}
	return wall, [3]float64{alone, alone + first, alone + first + second}
}

// marginals returns the best that a cell can do for each state of its pair in one direction, without that pair's price.
func (d *diffusion) marginals(at grid.Index, direction int) pairPrices {
	wall, open := d.picks(at, direction)
	switch kind := d.Kinds[at]; {
	case kind == board.End:
		return pairPrices{{wall, wall}, {open[1], open[0]}}
	case kind.MayEnd():
		return pairPrices{{wall, wall}, {max(open[2], open[1]+d.endPrice), max(open[1], open[0]+d.endPrice)}}
	}
	return pairPrices{{wall, wall}, {open[2], open[1]}}
}

// balance prices a pair so that both its cells value its states alike.
func (d *diffusion) balance(at grid.Index, direction int) {
	next, back := at+d.Steps()[direction], direction^2
	if d.Kinds[next] == board.Blocked {
		return
	}
	mine, theirs := d.marginals(at, direction), d.marginals(next, back)
	for a := range 2 {
		for b := range 2 {
			price := (theirs[b][a] - mine[a][b]) / 2
			d.prices[at][direction][a][b], d.prices[next][back][b][a] = price, -price
		}
	}
}

// bound adds up the best picks, with the free ends where they gain most. It prices an end so that just so many are taken.
func (d *diffusion) bound() (total float64) {
	gains := [4]float64{forbidden, forbidden, forbidden, forbidden} // the best three, in rising order, after a spare
	for _, at := range d.cells {
		wall, open := d.picks(at, -1)
		if d.Kinds[at] == board.End {
			total += open[1]
			continue
		}
		total += max(wall, open[2])
		if gain := open[1] - max(wall, open[2]); d.Kinds[at].MayEnd() && gain > gains[1] {
			gains[0] = gain
			slices.Sort(gains[:])
		}
	}
	for i := range d.freeEnds() {
		total += gains[3-i]
		d.endPrice = -(gains[3-i] + gains[2-i]) / 2
	}
	return total
}
