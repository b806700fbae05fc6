// Random barriers. Walls that touch at a corner already stop the player, so a wall seldom counts alone:
// it counts as part of a chain that reaches from one obstacle to another, across the route.

package lengthen

import (
	"math"
	"slices"

	"mazewright/internal/base/grid"
)

// proposals is a reusable list of barriers.
type proposals struct {
	barriers [][]grid.Index
	cells    []grid.Index // of all of them
	seen     map[uint64]bool
	listed   []bool // by index: proposed as a single wall
}

// propose returns different barriers of at most the given walls that cross the shortest route. On a long
// route most are near the focus, where the last change was made, or near the end of a leg.
func (a *annealer) propose(most int, focus grid.Index) [][]grid.Index {
	p, r := &a.proposals, a.routes[0]
	p.barriers, p.cells = p.barriers[:0], p.cells[:0]
	clear(p.seen)
	if r.length == 0 {
		return nil
	}
	offer := func(first int) {
		barrier := p.cells[first:len(p.cells):len(p.cells)]
		p.barriers = append(p.barriers, barrier)
	}
	single := func(at grid.Index) {
		if a.usable(at) && !p.listed[at] {
			p.listed[at], p.cells = true, append(p.cells, at)
			offer(len(p.cells) - 1)
		}
	}
	singles := a.width
	if most > 1 {
		singles = a.width * T.singles / 64
	}
	centre := -1
	place := func() int {
		if r.length <= 4*maxLanes {
			return a.random.IntN(r.length)
		}
		if centre < 0 {
			centre = a.nearestOnRoute(focus)
		}
		return a.placeNear([]int{centre, centre, r.ends[a.random.IntN(len(r.ends))] % r.length, a.random.IntN(r.length)}[a.random.IntN(4)])
	}
	if r.length <= 4*maxLanes {
		for i, first := 0, place(); i < r.length && len(p.barriers) < singles; i++ {
			single(r.cells[(first+i)%r.length])
		}
	} else {
		for range singles {
			single(r.cells[place()])
		}
	}
	for _, at := range p.cells {
		p.listed[at] = false
	}
	for try := 0; most > 1 && try < T.tries && len(p.barriers) < a.width; try++ {
		first := len(p.cells)
		p.cells = a.chain(p.cells, place(), most)
		if len(p.cells) > first+1 {
			offer(first)
		} else {
			p.cells = p.cells[:first]
		}
	}
	return p.barriers
}

func (a *annealer) usable(at grid.Index) bool {
	return a.free[at] && a.isOpen(at) && a.tabuUntil[at] <= a.moves
}

func (a *annealer) nearestOnRoute(to grid.Index) (place int) {
	least := math.MaxInt
	for i, at := range a.routes[0].cells {
		offset := a.Cell(at).Sub(a.Cell(to))
		if square := offset.Row*offset.Row + offset.Col*offset.Col; square < least {
			place, least = i, square
		}
	}
	return place
}

// placeNear returns a place on the route. Every scale of distance from the centre is about as likely.
func (a *annealer) placeNear(centre int) int {
	const farthest = 64
	length := a.routes[0].length
	offset := int(math.Pow(farthest, a.random.Float64())) - 1
	return (centre + length + offset*(2*a.random.IntN(2)-1)) % length
}

// chain appends a barrier through a place on the route. It grows both ways until it touches obstacles,
// and may leave a gap at one end. It appends nothing if that takes too many walls.
func (a *annealer) chain(cells []grid.Index, place, most int) []grid.Index {
	route := a.routes[0].cells
	at, first := route[place], len(cells)
	if !a.usable(at) {
		return cells
	}
	along := max(slices.Index(a.compass[:], route[max(place-1, 0)]-at), 0)
	cells = append(cells, at)
	side := 2 + 4*a.random.IntN(2)
	gap := a.random.IntN(100) < T.gap
	for _, turn := range [2]int{side, side + 4} {
		heading := along + turn + a.random.IntN(3) - 1
		wobbles := a.random.IntN(2) == 0
		for tip := at; !a.touchesAhead(tip, heading); {
			step := heading
			if wobbles {
				step += a.random.IntN(3) - 1
			}
			tip += a.compass[step&7]
			if !a.usable(tip) || slices.Contains(cells[first:], tip) {
				break
			}
			if len(cells)-first == most {
				if gap && turn != side {
					return cells
				}
				return cells[:first]
			}
			cells = append(cells, tip)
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
