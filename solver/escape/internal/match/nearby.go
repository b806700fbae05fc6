package match

import (
	"sort"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Listing every goal for every adventurer would take time and memory in proportion to their product.
// So each gets an equal share of these totals, which in a small crowd is enough for all the goals.
const (
	totalListed  = 1 << 15 // goals
	totalCovered = 1 << 20 // cells
	leastListed  = 40      // goals for each adventurer, or the cells that hold that many on average
)

// goalList holds all the goals within some radius of an adventurer, nearest first.
type goalList struct {
	goals  []Pair
	radius int32
	full   bool // it has had its share
}

// within returns the part of each list that is within some steps.
func within(lists []goalList, steps int32) [][]Pair {
	choices := make([][]Pair, len(lists))
	for a, l := range lists {
		choices[a] = l.goals[:sort.Search(len(l.goals), func(i int) bool { return l.goals[i].Steps > steps })]
	}
	return choices
}

// nearby keeps the lists of nearby goals.
type nearby struct {
	meter  *budget.Meter
	floor  *floor.Floor
	bfs    *floor.BFS
	lists  []goalList // by adventurer
	shares int        // that each list may take
}

func newNearby(meter *budget.Meter, f *floor.Floor, bfs *floor.BFS, shares int) *nearby {
	return &nearby{meter, f, bfs, make([]goalList, len(f.Starts)), shares}
}

// reaching returns n, or lists of twice the share if many of its own stop short of some steps, as they do among walls.
func (n *nearby) reaching(steps int32) *nearby {
	if n.shares > 1 {
		return n
	}
	short := 0
	for _, list := range n.lists {
		if list.radius < steps {
			short++
		}
	}
	if 4*short < len(n.lists) {
		return n
	}
	longer := newNearby(n.meter, n.floor, n.bfs, 2)
	longer.extend(guessBound(steps))
	return longer
}

// guessBound returns what the blind bound may come to, given a lower one. A wrong guess only costs time.
func guessBound(steps int32) int32 { return 2*steps + 8 }

// extend brings each list out to the given radius, or as far as its share allows.
func (n *nearby) extend(radius int32) {
	f, bfs := n.floor, n.bfs
	mostGoals := n.shares * max(leastListed, totalListed/len(f.Starts))
	mostCells := n.shares * max(leastListed*f.Size()/len(f.Goals), totalCovered/len(f.Starts))
	var goals []Pair
	for a, start := range f.Starts {
		list := &n.lists[a]
		if list.full || list.radius >= radius {
			continue
		}
		goals = goals[:0]
		bfs.From(start)
		for {
			for _, v := range bfs.Frontier() {
				if goal := f.GoalAt[v]; goal != floor.None {
					goals = append(goals, Pair{goal, bfs.Radius()})
				}
			}
			list.radius, list.full = bfs.Radius(), len(goals) >= mostGoals || len(bfs.Reached()) >= mostCells
			if list.full || list.radius == radius {
				break
			}
			if !bfs.Expand() {
				list.radius = floor.Far // there are no more goals in its area
				break
			}
		}
		list.goals = budget.Make[Pair](n.meter, len(goals))
		if n.meter.Err() != nil {
			return
		}
		copy(list.goals, goals)
	}
}
