// Random barriers. Walls that touch at a corner already stop the player, so a wall seldom counts alone:
// it counts as part of a chain that reaches from one obstacle to another, across the route.

package lengthen

import (
	"math"
	"slices"

	"mazewright/internal/grid"
)

// shortRoute is the longest route whose cells can all be weighed within a few moves.
const shortRoute = 4 * maxLanes

// propose returns barriers of at most the given walls that cross the shortest route. The next call overwrites them.
func (a *annealer) propose(most int, focus grid.Index) [][]grid.Index {
	if a.tidy {
		return a.proposeRuns(most, focus)
	}
	route, barriers, cells := a.routes[0].cells, a.barriers[:0], a.barrierCells[:0]
	place, singles, chains := a.placePicker(focus), a.width, 0
	if most > 1 {
		singles, chains = a.width*3/4, a.width*3/8
	}
	for i, next := 0, place(); i < min(len(route), shortRoute) && len(barriers) < singles; i++ {
		next = (next + 1) % len(route)
		if len(route) > shortRoute {
			next = place()
		}
		if at := route[next]; a.usable(at) && !slices.Contains(cells, at) {
			cells = append(cells, at)
			barriers = append(barriers, cells[len(cells)-1:])
		}
	}
	for ; chains > 0 && len(barriers) < a.width; chains-- {
		first := len(cells)
		longer := a.appendChain(cells, place(), most)
		if len(longer) > first+1 {
			cells, barriers = longer, append(barriers, longer[first:])
		}
	}
	a.barriers, a.barrierCells = barriers, cells
	return barriers
}

func (a *annealer) usable(at grid.Index) bool {
	return a.free[at] && a.isOpen(at) && !a.banned[at]
}

// placePicker returns a source of random places on the shortest route. On a long one, most are near
// the focus, where the last change was made, or near the end of a leg, where no way leads far round.
func (a *annealer) placePicker(focus grid.Index) func() int {
	const farthest = 64
	r := a.routes[0]
	if r.length <= shortRoute {
		return func() int { return a.random.IntN(r.length) }
	}
	centre, least := 0, math.MaxInt
	for i := 0; i < r.length; i += 4 {
		offset := a.Cell(r.cells[i]).Sub(a.Cell(focus))
		if square := offset.Row*offset.Row + offset.Col*offset.Col; square < least {
			centre, least = i, square
		}
	}
	return func() int {
		near := [...]int{centre, r.ends[a.random.IntN(len(r.ends))], a.random.IntN(r.length)}[a.random.IntN(3)]
		offset := int(math.Pow(farthest, a.random.Float64())) - 1 // every scale is about as likely
		return (near + r.length + offset*(2*a.random.IntN(2)-1)) % r.length
	}
}

// appendChain appends a barrier through a place on the route. It grows both ways until it touches obstacles,
// and now and then leaves a gap at one end. It appends nothing if that takes more than the given walls.
func (a *annealer) appendChain(cells []grid.Index, place, most int) []grid.Index {
	route := a.routes[0].cells
	at, first := route[place], len(cells)
	if !a.usable(at) {
		return cells
	}
	cells = append(cells, at)
	along := max(slices.Index(a.compass[:], route[max(place-1, 0)]-at), 0)
	side, gap := 2+4*a.random.IntN(2), a.random.IntN(5) == 0
	for _, turn := range [2]int{side, side + 4} {
		heading, wobbles := along+turn+a.random.IntN(3)-1, a.random.IntN(2) == 0
		for tip := at; !a.touchesAhead(tip, heading); {
			step := heading
			if wobbles {
				step += a.random.IntN(3) - 1
			}
			tip += a.compass[step&7]
			if !a.usable(tip) {
				break
			}
			switch full := len(cells)-first == most; {
			case full && gap && turn != side:
				return cells
			case full:
				return cells[:first]
			case !slices.Contains(cells[first:], tip):
				cells = append(cells, tip)
			}
		}
	}
	if gap {
		return cells[:len(cells)-1]
	}
	return cells
}

func (a *annealer) touchesAhead(at grid.Index, heading int) bool {
	return a.blank[at+a.compass[(heading-1)&7]]|a.blank[at+a.compass[heading&7]]|a.blank[at+a.compass[(heading+1)&7]] != 0
}
