// Depth-first search with low-links (Hopcroft and Tarjan), which shows cut cells and bridges.

package grid

// Forest is a depth-first forest of a grid. Nodes are numbered from 1 in preorder, so a subtree is a
// range of numbers. A node's parent is a cut cell for it if its Low is at least the parent's number,
// and the step between them is a bridge if its Low is its own.
type Forest struct {
	Number []int32 // by index; 0 if not reached
	Nodes  []Node  // by number
	moves  [4]Index
}

// Node is a cell of a [Forest].
type Node struct {
	Cell   Index
	Parent int32 // 0 for a root
	End    int32 // the first number past its subtree
	Low    int32 // the least number that its subtree touches, other than by the step to its parent
}

// NewForest returns an empty forest with room for the given number of cells.
func NewForest(g Layout, cells int) *Forest {
	return &Forest{Number: make([]int32, g.Size()), Nodes: make([]Node, 1, 1+cells), moves: g.Moves()}
}

// Grow adds the tree of the open cells that are connected to root, in time linear in its size.
func (f *Forest) Grow(root Index, open func(Index) bool) {
	enter := func(cell Index, parent int32) int32 {
		n := int32(len(f.Nodes))
		f.Number[cell] = n
		f.Nodes = append(f.Nodes, Node{Cell: cell, Parent: parent, Low: n})
		return n
	}
	for n := enter(root, 0); n != 0; {
		node := &f.Nodes[n]
		if int(node.End) == len(f.moves) { // until a node is finished, End counts the moves tried
			node.End = int32(len(f.Nodes))
			n = node.Parent
			f.Nodes[n].Low = min(f.Nodes[n].Low, node.Low)
			continue
		}
		next := node.Cell + f.moves[node.End]
		node.End++
		switch met := f.Number[next]; {
		case met == 0 && open(next):
			n = enter(next, n)
		case met != 0 && met != node.Parent:
			node.Low = min(node.Low, met)
		}
	}
}
