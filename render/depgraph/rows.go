// Cycle breaking by depth-first search, and rows by list scheduling on the longest path.

package depgraph

import (
	"slices"

	"mazewright/solver/keys"
)

// nodesPerRow leaves room in a panel for the edges that pass between them.
const nodesPerRow = 5

// breakCycles returns the edges, with those that close a cycle turned round.
func breakCycles(d *keys.Dependencies) []keys.Edge {
	edges := slices.Clone(d.Edges)
	entered, left := make([]bool, len(d.Nodes)), make([]bool, len(d.Nodes))
	var visit func(node int)
	visit = func(node int) {
		if entered[node] {
			return
		}
		entered[node] = true
		for i, e := range d.Edges {
			switch {
			case e.From != node:
			case entered[e.To] && !left[e.To]:
				edges[i] = keys.Edge{From: e.To, To: e.From}
			default:
				visit(e.To)
			}
		}
		left[node] = true
	}
	for node := range d.Nodes {
		visit(node)
	}
	return edges
}

// assignRows returns each node's row, such that every edge points down.
func assignRows(d *keys.Dependencies, edges []keys.Edge) []int {
	above, below := make([][]int, len(d.Nodes)), make([][]int, len(d.Nodes))
	for _, e := range edges {
		above[e.To], below[e.From] = append(above[e.To], e.From), append(below[e.From], e.To)
	}
	rowOf, order := scheduleRows(above, below)
	crowd := make([]int, len(d.Nodes)+1)
	for _, row := range rowOf {
		crowd[row]++
	}
	move := func(node, to, step int) {
		for ; to != rowOf[node] && crowd[to] == nodesPerRow; to += step {
		}
		crowd[rowOf[node]]--
		crowd[to]++
		rowOf[node] = to
	}
	// A key sinks to just above its door: the long edges then share one line from their common source.
	for _, node := range slices.Backward(order[1:]) {
		if len(below[node]) > 0 && len(below[node]) >= len(above[node]) {
			nearest := slices.MinFunc(below[node], func(a, b int) int { return rowOf[a] - rowOf[b] })
			move(node, rowOf[nearest]-1, -1)
		}
	}
	exit := slices.IndexFunc(d.Nodes, func(n keys.Node) bool { return n.Kind == keys.ExitNode })
	rowOf[exit] = len(d.Nodes)

	used := slices.Compact(slices.Sorted(slices.Values(rowOf)))
	for node, row := range rowOf {
		rowOf[node], _ = slices.BinarySearch(used, row)
	}
	return rowOf
}

// scheduleRows gives the start a row to itself, then fills each row with nodes whose needs are all
// above it, those with the longest chain below them first. It also returns the nodes from the top down.
func scheduleRows(above, below [][]int) (rowOf, order []int) {
	chain := make([]int, len(above))
	var measure func(node int) int
	measure = func(node int) int {
		if chain[node] == 0 {
			chain[node] = 1
			for _, next := range below[node] {
				chain[node] = max(chain[node], 1+measure(next))
			}
		}
		return chain[node]
	}
	rowOf, order = slices.Repeat([]int{-1}, len(above)), []int{0}
	rowOf[0] = 0
	for row := 1; len(order) < len(above); row++ {
		var ready []int
		for node := range above {
			if rowOf[node] < 0 && !slices.ContainsFunc(above[node], func(need int) bool { return rowOf[need] < 0 }) {
				ready = append(ready, node)
			}
		}
		slices.SortStableFunc(ready, func(a, b int) int { return measure(b) - measure(a) })
		for _, node := range ready[:min(len(ready), nodesPerRow)] {
			rowOf[node], order = row, append(order, node)
		}
	}
	return rowOf, order
}
