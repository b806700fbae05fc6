// The layering tree of a breadth-first search, built by union-find from the farthest layer inwards.

package generate

// separator is a set of cells, all at one distance from the start, that every way to what lies behind
// it passes. The cells of a level fall into separators, and the separators form a tree.
type separator struct {
	parent  int32 // -1 for the start's
	width   int32 // cells
	cell    int32 // the farthest of them
	depth   int32
	blank   bool // a door may be put on all its cells
	narrow  bool // each cell lies between two walls
	deadEnd bool // nothing lies behind it

	needed     bool // the player has to get to it or past it
	beforeLock bool // the way to every new lock passes it
	shut       bool // it is a new door, or lies behind one
}

// separatorTree lists each separator before its parent.
type separatorTree struct {
	nodes       []separator
	separatorOf []int32 // by cell; meaningful for those in order
	order       []int32 // the cells that can be reached with every key, nearest first
}

// newSeparatorTree works inwards from the farthest cells. Two at one distance share a separator if they touch,
// or lead to the same one. order and depth are from layers.
func (b *mazeBuilder) newSeparatorTree(order, depth []int32) *separatorTree {
	t := &separatorTree{separatorOf: make([]int32, len(b.tiles)), order: order}
	leader := make([]int32, len(b.tiles)) // union-find over the cells of one layer
	find := func(at int32) int32 {
		for ; leader[at] != at; at = leader[at] {
			leader[at] = leader[leader[at]]
		}
		return at
	}
	children := 0 // the first separator of the layer behind
	for end := len(order); end > 0; {
		begin := end - 1
		for begin > 0 && depth[order[begin-1]] == depth[order[begin]] {
			begin--
		}
		layer, firstOfLayer := order[begin:end], len(t.nodes)
		for _, at := range layer {
			leader[at] = at
		}
		for _, at := range layer {
			for _, next := range b.adjacent(at) {
				if depth[next] == depth[at] {
					leader[find(at)] = find(next)
				}
				if depth[next] <= depth[at] {
					continue
				}
				// Until this layer has its separators, a child's parent is one of the cells before it.
				if child := &t.nodes[t.separatorOf[next]]; child.parent < 0 {
					child.parent = at
				} else {
					leader[find(at)] = find(child.parent)
				}
			}
		}
		for _, at := range layer {
			if leader[at] == at {
				t.separatorOf[at] = int32(len(t.nodes))
				t.nodes = append(t.nodes, separator{parent: -1, depth: depth[at], blank: true, narrow: true, deadEnd: true})
			}
		}
		for _, at := range layer {
			t.separatorOf[at] = t.separatorOf[find(at)]
			s := &t.nodes[t.separatorOf[at]]
			s.cell, s.width = at, s.width+1
			s.blank, s.narrow = s.blank && b.isBlank(at), s.narrow && b.isBetweenWalls(at)
		}
		for i := children; i < firstOfLayer; i++ {
			t.nodes[i].parent = t.separatorOf[t.nodes[i].parent]
			t.nodes[t.nodes[i].parent].deadEnd = false
		}
		children, end = firstOfLayer, begin
	}
	return t
}

// needExit marks as needed the separators that stand before every exit.
func (t *separatorTree) needExit(b *mazeBuilder) {
	common := int32(-1)
	for _, at := range t.order {
		for _, next := range b.Neighbours(at) {
			if !b.rule(next).Wins {
				continue
			}
			other := t.separatorOf[at]
			t.nodes[other].deadEnd = false
			if common < 0 {
				common = other
			}
			for other != common {
				other, common = t.nodes[min(other, common)].parent, max(other, common)
			}
		}
	}
	t.need(common)
}

func (t *separatorTree) need(index int32) {
	for ; index >= 0 && !t.nodes[index].needed; index = t.nodes[index].parent {
		t.nodes[index].needed = true
	}
}

func (t *separatorTree) root() separator { return t.nodes[len(t.nodes)-1] }

// lock marks the way to a new lock.
func (t *separatorTree) lock(index int32) {
	for ; index >= 0; index = t.nodes[index].parent {
		t.nodes[index].beforeLock = true
	}
}

// shut marks a separator and all that lies behind it.
func (t *separatorTree) shut(index int32) {
	t.nodes[index].shut = true
	for i := index - 1; i >= 0; i-- {
		t.nodes[i].shut = t.nodes[i].shut || t.nodes[t.nodes[i].parent].shut
	}
}

// holdsKey reports whether a key could go on s: a dead end off every way that the player must take.
func (s separator) holdsKey() bool { return s.deadEnd && s.blank && !s.needed && !s.shut }

// isEntrance reports whether s is a narrow way into something more than a niche.
func (s separator) isEntrance() bool { return s.narrow && !s.deadEnd }
