// Adjacency lists in one array, and Kosaraju's strongly connected components.

package dungeon

import "slices"

type edge struct{ from, to int32 }

type adjacency struct{ first, targets []int32 }

func (a adjacency) of(v int32) []int32 { return a.targets[a.first[v]:a.first[v+1]] }

// digraph lists the edges that leave and enter each vertex.
type digraph struct{ out, in adjacency }

// newDigraph drops loops and repeated edges.
func newDigraph(vertices int, edges []edge) digraph {
	return digraph{
		newAdjacency(vertices, edges, func(e edge) edge { return e }),
		newAdjacency(vertices, edges, func(e edge) edge { return edge{e.to, e.from} }),
	}
}

func newAdjacency(vertices int, edges []edge, turn func(edge) edge) adjacency {
	end := make([]int32, vertices+1)
	for _, e := range edges {
		end[turn(e).from+1]++
	}
	for v := range vertices {
		end[v+1] += end[v]
	}
	targets := make([]int32, len(edges))
	for _, e := range edges {
		e = turn(e)
		targets[end[e.from]] = e.to
		end[e.from]++
	}
	a := adjacency{make([]int32, vertices+1), targets[:0]}
	listed, begin := newMarks(vertices), int32(0)
	for v := range int32(vertices) {
		listed.clear()
		listed.add(v)
		for _, w := range targets[begin:end[v]] {
			if !listed.has(w) {
				listed.add(w)
				a.targets = append(a.targets, w)
			}
		}
		a.first[v+1], begin = int32(len(a.targets)), end[v]
	}
	return a
}

// components numbers the strongly connected components of the vertices that may merge. Each other
// vertex is a component by itself. It takes linear time.
func (g digraph) components(merges func(v int32) bool) (component []int32, count int32) {
	n := len(g.out.first) - 1
	type frame struct{ vertex, tried int32 }
	var stack []frame
	finished, seen := make([]int32, 0, n), make([]bool, n)
	for root := range int32(n) {
		if !seen[root] {
			seen[root], stack = true, append(stack, frame{vertex: root})
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			next := g.out.of(top.vertex)[top.tried:]
			if len(next) == 0 || !merges(top.vertex) {
				finished, stack = append(finished, top.vertex), stack[:len(stack)-1]
				continue
			}
			top.tried++
			if w := next[0]; !seen[w] && merges(w) {
				seen[w], stack = true, append(stack, frame{vertex: w})
			}
		}
	}
	component = slices.Repeat([]int32{none}, n)
	var members []int32
	for _, root := range slices.Backward(finished) {
		if component[root] != none {
			continue
		}
		component[root], members = count, append(members[:0], root)
		for i := 0; i < len(members) && merges(root); i++ {
			for _, u := range g.in.of(members[i]) {
				if component[u] == none && merges(u) {
					component[u], members = count, append(members, u)
				}
			}
		}
		count++
	}
	return component, count
}

// without returns g less some edges.
func (g digraph) without(dropped map[edge]bool) digraph {
	var kept []edge
	vertices := len(g.out.first) - 1
	for v := range int32(vertices) {
		for _, w := range g.out.of(v) {
			if !dropped[edge{v, w}] {
				kept = append(kept, edge{v, w})
			}
		}
	}
	return newDigraph(vertices, kept)
}
