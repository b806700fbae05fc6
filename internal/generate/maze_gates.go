package generate

import "mazewright/level"

// gate is a set of cells, all at one distance from the start, that every way to what lies behind
// it passes. The cells of a level fall into gates, and the gates form a tree.
type gate struct {
	parent  int32 // -1 for the start's
	width   int32 // cells
	cell    int32 // the farthest of them
	depth   int32
	blank   bool // a door may be put on all its cells
	narrow  bool // each cell lies between two walls
	deadEnd bool // nothing lies behind it

	needed bool // the player has to get to it or past it
	shut   bool // it is a new door, or lies behind one
}

// gateTree lists each gate before its parent.
type gateTree struct {
	gates  []gate
	gateOf []int32 // by cell; meaningful for those in order
	order  []int32 // the cells that can be reached with every key, nearest first
}

// newGateTree works inwards from the farthest cells. Two at one distance share a gate if they touch,
// or lead to the same one. order and depth are from layers or roomLayers.
func (p *plot) newGateTree(order, depth []int32) *gateTree {
	t := &gateTree{gateOf: make([]int32, len(p.tiles)), order: order}
	leader := make([]int32, len(p.tiles)) // union-find over the cells of one layer
	find := func(at int32) int32 {
		for ; leader[at] != at; at = leader[at] {
			leader[at] = leader[leader[at]]
		}
		return at
	}
	children := 0 // the first gate of the layer behind
	for end := len(order); end > 0; {
		begin := end - 1
		for begin > 0 && depth[order[begin-1]] == depth[order[begin]] {
			begin--
		}
		layer, firstGate := order[begin:end], len(t.gates)
		for _, at := range layer {
			leader[at] = at
		}
		for _, at := range layer {
			for _, next := range p.around(at) {
				if depth[next] == depth[at] {
					leader[find(at)] = find(next)
				}
				if depth[next] <= depth[at] {
					continue
				}
				// Until this layer has its gates, a child's parent is one of the cells before it.
				if child := &t.gates[t.gateOf[next]]; child.parent < 0 {
					child.parent = at
				} else {
					leader[find(at)] = find(child.parent)
				}
			}
		}
		for _, at := range layer {
			if leader[at] == at {
				t.gateOf[at] = int32(len(t.gates))
				t.gates = append(t.gates, gate{parent: -1, depth: depth[at], blank: true, narrow: true, deadEnd: true})
			}
		}
		for _, at := range layer {
			t.gateOf[at] = t.gateOf[find(at)]
			g := &t.gates[t.gateOf[at]]
			g.cell, g.width = at, g.width+1
			g.blank, g.narrow = g.blank && p.isBlank(at), g.narrow && p.isBetweenWalls(at)
		}
		for i := children; i < firstGate; i++ {
			t.gates[i].parent = t.gateOf[t.gates[i].parent]
			t.gates[t.gates[i].parent].deadEnd = false
		}
		children, end = firstGate, begin
	}
	return t
}

// needExit marks as needed the gates that stand before every exit.
func (t *gateTree) needExit(p *plot) {
	common := int32(-1)
	for _, at := range t.order {
		for _, next := range p.around(at) {
			if p.tiles[next] != level.Exit {
				continue
			}
			other := t.gateOf[at]
			t.gates[other].deadEnd = false
			if common < 0 {
				common = other
			}
			for other != common {
				other, common = t.gates[min(other, common)].parent, max(other, common)
			}
		}
	}
	t.need(common)
}

func (t *gateTree) need(index int32) {
	for ; index >= 0 && !t.gates[index].needed; index = t.gates[index].parent {
		t.gates[index].needed = true
	}
}

// shut marks a gate and all that lies behind it.
func (t *gateTree) shut(index int32) {
	t.gates[index].shut = true
	for i := index - 1; i >= 0; i-- {
		t.gates[i].shut = t.gates[i].shut || t.gates[t.gates[i].parent].shut
	}
}

// holdsKey reports whether a key could go on g: a dead end off every way that the player must take.
func (g gate) holdsKey() bool { return g.deadEnd && g.blank && !g.needed && !g.shut }

// isMouth reports whether g is a narrow way into something more than a niche.
func (g gate) isMouth() bool { return g.narrow && !g.deadEnd }
