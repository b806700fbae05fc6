// Package connectivity finds where play can go and whether it can come back, by Tarjan's strongly connected components.
// It needs no exit, and takes time in proportion to the cells.
//
// Every barrier is taken as open: needs, holes, crates, and directions that work once. But one that could stop
// a slide, or make a portal fail, may still do that. So every move of real play is a move here, and it is
// proved that play cannot reach what is not reached, and cannot leave a trap. It is not proved that play can reach the rest.
//
// In "@..>." the main part is the first three cells, and the last two are a trap.
package connectivity

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
)

// Survey is where play can go from one cell.
type Survey struct {
	// Main counts the cells of the largest part that play can reach and whose cells all reach each other.
	// Of equal parts it is one that no other leads to.
	Main  int
	Traps []Trap

	graph   *graph
	reached []bool // by cell
}

// Trap is a joined set of cells that play can enter, and from which it can reach neither the main part nor an exit.
type Trap struct {
	From  level.Cell   // the last cell on one way in
	Cells []level.Cell // where that way leads, and then the rest
}

// Reaches reports whether play can stand on c, or slide over it.
func (s *Survey) Reaches(c level.Cell) bool { return s.reached[s.graph.Index(c)] }

// part is a strongly connected component.
type part struct {
	nodes []node
	cells int  // on which a move can end
	ends  bool // a move that comes here can end, and does not go round for ever
	free  bool // it leads to the main part or to an exit
}

// From surveys play from a cell that is no wall. Its only error is the context's.
func From(ctx context.Context, l *level.Level, start level.Cell) (*Survey, error) {
	g, meter := newGraph(l), budget.New(ctx, budget.Unlimited)
	parts, partOf := g.parts(g.Index(start), meter)
	if err := meter.Err(); err != nil {
		return nil, err
	}
	s := &Survey{graph: g, reached: make([]bool, g.Size())}
	main := 0
	for i, p := range parts {
		if p.cells >= s.Main {
			main, s.Main = i, p.cells
		}
	}
	var array [9]arc
	for i := range parts { // each after all that it leads to
		p := &parts[i]
		p.ends, p.free = p.cells > 0, i == main
		for _, n := range p.nodes {
			if p.free && p.ends {
				break
			}
			p.free = p.free || g.isRest(n) && g.rule(n).Wins
			for _, a := range g.arcs(n, &array) {
				next := parts[partOf[a.to]]
				p.ends, p.free = p.ends || next.ends, p.free || next.free
			}
		}
		for _, n := range p.nodes {
			s.reached[g.cellOf(n)] = s.reached[g.cellOf(n)] || p.ends
		}
	}
	s.Traps = g.traps(parts, partOf)
	return s, nil
}

// parts returns those that can be reached from a node, each after all that it leads to, and the part of each of their nodes.
func (g *graph) parts(root node, meter *budget.Meter) (parts []part, partOf []int32) {
	const open = -1
	type frame struct {
		node
		tried, low int32
	}
	var (
		path          []frame
		pending, done []node // visited and not yet in a part; in a part
		array         [9]arc
	)
	place := make([]int32, g.nodes()) // in pending, from 1
	partOf = slices.Repeat([]int32{open}, g.nodes())
	visit := func(n node) {
		pending = append(pending, n)
		place[n] = int32(len(pending))
		path = append(path, frame{n, 0, place[n]})
	}
	visit(root)
search:
	for len(path) > 0 && meter.Work(1) {
		top := &path[len(path)-1]
		for _, a := range g.arcs(top.node, &array)[top.tried:] {
			top.tried++
			if place[a.to] == 0 {
				visit(a.to)
				continue search
			} else if partOf[a.to] == open {
				top.low = min(top.low, place[a.to])
			}
		}
		if path = path[:len(path)-1]; top.low < place[top.node] {
			path[len(path)-1].low = min(path[len(path)-1].low, top.low)
			continue
		}
		first := len(done)
		done, pending = append(done, pending[top.low-1:]...), pending[:top.low-1]
		p := part{nodes: done[first:]}
		for _, n := range p.nodes {
			if partOf[n] = int32(len(parts)); g.isRest(n) {
				p.cells++
			}
		}
		parts = append(parts, p)
	}
	return parts, partOf
}

// traps joins the parts that are not free and that touch, and finds a way into each trap.
func (g *graph) traps(parts []part, partOf []int32) (traps []Trap) {
	isTrapped := func(p part) bool { return p.ends && !p.free }
	if !slices.ContainsFunc(parts, isTrapped) {
		return nil
	}
	joined := make([]int32, len(parts)) // a forest of disjoint sets
	for i := range joined {
		joined[i] = int32(i)
	}
	root := func(i int32) int32 {
		for ; joined[i] != i; i = joined[i] {
			joined[i] = joined[joined[i]]
		}
		return i
	}
	var array [9]arc
	var waysIn [][2]node // the cell left, and the node come to
	for i, p := range slices.Backward(parts) {
		for _, n := range p.nodes {
			for _, a := range g.arcs(n, &array) {
				switch {
				case !isTrapped(parts[partOf[a.to]]):
				case !p.free:
					joined[root(int32(i))] = root(partOf[a.to])
				case a.via != g.cellOf(a.to):
					waysIn = append(waysIn, [2]node{a.via, a.to})
				default:
					waysIn = append(waysIn, [2]node{g.cellOf(n), a.to})
				}
			}
		}
	}
	cells := map[int32][]level.Cell{}
	for i, p := range slices.Backward(parts) {
		for _, n := range p.nodes {
			if isTrapped(p) && g.isRest(n) {
				cells[root(int32(i))] = append(cells[root(int32(i))], g.Cell(n))
			}
		}
	}
	for _, way := range waysIn {
		trap, n := root(partOf[way[1]]), way[1]
		own := cells[trap]
		if own == nil {
			continue
		}
		delete(cells, trap)
		if i := slices.Index(own, g.Cell(g.cellOf(n))); i > 0 {
			own[0], own[i] = own[i], own[0]
		}
		slices.SortFunc(own[1:], level.Cell.Compare)
		traps = append(traps, Trap{g.Cell(way[0]), own})
	}
	slices.SortFunc(traps, func(a, b Trap) int { return a.Cells[0].Compare(b.Cells[0]) })
	return traps
}
