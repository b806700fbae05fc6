// Sugiyama's layered drawing: dummy slots for long edges, and crossing reduction by barycentres.

package depgraph

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"mazewright/solver/keys"
)

// slot is a place in a row: a node, or a lane for edges that pass through the row.
type slot struct {
	row, rank int
	x, width  float32    // a lane has no width
	links     [2][]*slot // by side
}

// The sides of a row.
const (
	up = iota
	down
)

func (s *slot) isLane() bool { return s.width == 0 }

// layering is a graph whose links all join neighbouring rows.
type layering struct {
	slots  []*slot // the nodes' come first, with their indexes
	rows   [][]*slot
	chains [][]*slot // by edge, from the top down
}

// newLayering lets long edges share a lane with others from the same source, or to the same target if
// that is the busier end. A shared line therefore never suggests a need that does not exist.
func newLayering(nodes []Node, edges []keys.Edge, rowOf []int) *layering {
	s := &layering{rows: make([][]*slot, slices.Max(rowOf)+1)}
	add := func(row int, width float32) *slot {
		added := &slot{row: row, rank: len(s.rows[row]), width: width}
		s.slots, s.rows[row] = append(s.slots, added), append(s.rows[row], added)
		return added
	}
	for i, n := range nodes {
		add(rowOf[i], n.Width)
	}
	leaving, entering := make([]int, len(nodes)), make([]int, len(nodes))
	for _, e := range edges {
		if rowOf[e.To]-rowOf[e.From] > 1 {
			leaving[e.From]++
			entering[e.To]++
		}
	}
	type laneID struct {
		node, side, row int
		dashed          bool
	}
	lanes := map[laneID]*slot{}
	for _, e := range edges {
		id := laneID{node: e.From, side: down, dashed: nodes[e.To].Kind == keys.ChoiceNode}
		if entering[e.To] > leaving[e.From] {
			id.node, id.side = e.To, up
		}
		chain := []*slot{s.slots[e.From]}
		for id.row = rowOf[e.From] + 1; id.row < rowOf[e.To]; id.row++ {
			if lanes[id] == nil {
				lanes[id] = add(id.row, 0)
			}
			chain = append(chain, lanes[id])
		}
		chain = append(chain, s.slots[e.To])
		for i, lower := range chain[1:] {
			if upper := chain[i]; !slices.Contains(upper.links[down], lower) {
				upper.links[down], lower.links[up] = append(upper.links[down], lower), append(lower.links[up], upper)
			}
		}
		s.chains = append(s.chains, chain)
	}
	return s
}

// sweep visits the rows downwards on even passes and upwards on odd ones, naming the side already visited.
func (s *layering) sweep(pass int, visit func(row []*slot, behind int)) {
	for i := range s.rows {
		if pass%2 == 0 {
			visit(s.rows[i], up)
		} else {
			visit(s.rows[len(s.rows)-1-i], down)
		}
	}
}

// reduceCrossings orders each row for few crossings: by the mean rank of each slot's neighbours, and then
// by swapping slots that are side by side. It begins afresh a few times, and keeps the best order.
func (s *layering) reduceCrossings() {
	const mostPasses, passesPerTry, effort = 160, 8, 30_000
	passes := min(max(effort/len(s.slots), 2), mostPasses)
	random := rand.New(rand.NewPCG(1, 1))
	var best [][]*slot
	fewest := -1
	for pass := 0; pass < passes && fewest != 0; pass++ {
		if pass > 0 && pass%passesPerTry == 0 {
			s.sweep(pass, func(row []*slot, _ int) {
				random.Shuffle(len(row), func(i, j int) { row[i], row[j] = row[j], row[i] })
				renumber(row)
			})
		} else {
			s.sweep(pass, sortByNeighbours)
		}
		for improved := true; improved; {
			improved = false
			s.sweep(pass, func(row []*slot, _ int) { improved = swapNeighbours(row, pass%4 >= 2) || improved })
		}
		if crossings := s.crossings(); fewest < 0 || crossings < fewest {
			fewest, best = crossings, best[:0]
			for _, row := range s.rows {
				best = append(best, slices.Clone(row))
			}
		}
	}
	s.rows = best
	for _, row := range s.rows {
		renumber(row)
	}
}

func sortByNeighbours(row []*slot, side int) {
	for _, s := range row {
		s.x = 0
		if len(s.links[side]) == 0 {
			s.x = float32(s.rank)
		}
		for _, other := range s.links[side] {
			s.x += float32(other.rank) / float32(len(s.links[side]))
		}
	}
	slices.SortStableFunc(row, func(a, b *slot) int { return cmp.Compare(a.x, b.x) })
	renumber(row)
}

func renumber(row []*slot) {
	for rank, s := range row {
		s.rank = rank
	}
}

// swapNeighbours reports whether it removed a crossing. With ties it also makes swaps that only
// move a crossing, which may carry it to a row where it can be removed.
func swapNeighbours(row []*slot, ties bool) (improved bool) {
	for i := 1; i < len(row); i++ {
		a, b := row[i-1], row[i]
		now, swapped := crossed(a, b, up)+crossed(a, b, down), crossed(b, a, up)+crossed(b, a, down)
		if swapped < now || ties && swapped == now && now > 0 {
			row[i-1], row[i], a.rank, b.rank = b, a, i, i-1
			improved = improved || swapped < now
		}
	}
	return improved
}

// crossed counts the crossings between the links of two slots on one side.
func crossed(left, right *slot, side int) (n int) {
	for _, a := range left.links[side] {
		for _, b := range right.links[side] {
			if a.rank > b.rank {
				n++
			}
		}
	}
	return n
}

func (s *layering) crossings() (n int) {
	for _, row := range s.rows {
		for i, left := range row {
			for _, right := range row[i+1:] {
				n += crossed(left, right, down)
			}
		}
	}
	return n
}
