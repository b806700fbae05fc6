package match

import (
	"sort"

	"mazewright/internal/base/budget"
	"mazewright/solver/escape/internal/floor"
)

// Listing every rope for every adventurer would take time and memory in proportion to their product.
// So each gets an equal share of these totals, which in a small crowd is enough for all the ropes.
const (
	totalListed  = 1 << 16 // ropes
	totalCovered = 1 << 21 // cells
	leastListed  = 64      // ropes for each adventurer, or the cells that hold that many on average
)

// ropeList holds all the ropes within some radius of an adventurer, nearest first.
type ropeList struct {
	ropes  []Pair
	radius int32
	full   bool // it has had its share
}

func (l ropeList) within(steps int32) []Pair {
	return l.ropes[:sort.Search(len(l.ropes), func(i int) bool { return l.ropes[i].Steps > steps })]
}

// nearby keeps the lists of nearby ropes.
type nearby struct {
	meter *budget.Meter
	floor *floor.Floor
	bfs   *floor.BFS
	lists []ropeList // by adventurer
}

// extend brings each list out to the given radius, or as far as its share allows.
func (n *nearby) extend(radius int32) {
	f, bfs := n.floor, n.bfs
	mostRopes := max(leastListed, totalListed/len(f.Starts))
	mostCells := max(leastListed*f.Size()/len(f.Ropes), totalCovered/len(f.Starts))
	var ropes []Pair
	for a, start := range f.Starts {
		list := &n.lists[a]
		if list.full || list.radius >= radius {
			continue
		}
		ropes = ropes[:0]
		bfs.Start(start)
		for {
			for _, v := range bfs.Frontier() {
				if rope := f.RopeAt[v]; rope != floor.None {
					ropes = append(ropes, Pair{rope, bfs.Radius()})
				}
			}
			list.radius, list.full = bfs.Radius(), len(ropes) >= mostRopes || len(bfs.Reached()) >= mostCells
			if list.full || list.radius == radius {
				break
			}
			if !bfs.Expand() {
				list.radius = floor.Far // there are no more ropes in its area
				break
			}
		}
		list.ropes = budget.Make[Pair](n.meter, len(ropes))
		if n.meter.Err() != nil {
			return
		}
		copy(list.ropes, ropes)
	}
}
