package keys

import (
	"slices"

	"mazewright/level"
)

// grid is a changeable copy of a level's tiles inside a border of wall, for searches cell by cell.
type grid struct {
	tiles  []level.Tile
	stride int32
	moves  [4]int32 // index offsets, in the order of level.Directions
}

func newGrid(l *level.Level) *grid {
	stride := int32(l.Cols() + 2)
	g := &grid{slices.Repeat([]level.Tile{level.Wall}, (l.Rows()+2)*int(stride)), stride, [4]int32{-stride, stride, -1, 1}}
	for r := range l.Rows() {
		row := g.tiles[g.index(level.Cell{Row: r}):]
		for c, t := range []byte(l.Row(r)) {
			row[c] = level.Tile(t)
		}
	}
	return g
}

func (g *grid) index(c level.Cell) int32 { return int32(c.Row+1)*g.stride + int32(c.Col+1) }

func (g *grid) cell(at int32) level.Cell {
	return level.Cell{Row: int(at/g.stride - 1), Col: int(at%g.stride - 1)}
}

func (g *grid) cells(indexes []int32) []level.Cell {
	cells := make([]level.Cell, len(indexes))
	for i, at := range indexes {
		cells[i] = g.cell(at)
	}
	return cells
}

func (g *grid) isExit(at int32) bool { return g.tiles[at] == level.Exit }

func (g *grid) nextToExit(at int32) bool {
	return g.isExit(at-1) || g.isExit(at+1) || g.isExit(at-g.stride) || g.isExit(at+g.stride)
}

// keyAt returns the set of the key on a cell, which is empty for other tiles.
func (g *grid) keyAt(at int32) level.Letters {
	if t := g.tiles[at]; t.IsKey() {
		return only(t.Letter())
	}
	return 0
}

const noCell = -1

// pathfinder searches a grid breadth first, at a cost that depends only on what it reaches.
type pathfinder struct {
	*grid
	meter   *meter
	arrival []uint8 // by cell: 0 if unreached, source, or 1 + the move that entered it
	queue   []int32
}

const source = 5

func newPathfinder(g *grid, m *meter) *pathfinder {
	return &pathfinder{grid: g, meter: m, arrival: make([]uint8, len(g.tiles))}
}

// search returns the cell nearest to the sources that is a goal, passing the doors of the held
// keys and no exit. It returns noCell if there is none or the context is cancelled.
func (p *pathfinder) search(sources []int32, held level.Letters, goal func(at int32) bool) int32 {
	for _, at := range p.queue {
		p.arrival[at] = 0
	}
	p.queue = append(p.queue[:0], sources...)
	for _, at := range sources {
		p.arrival[at] = source
	}
	for i := 0; i < len(p.queue) && p.meter.spend(1); i++ {
		at := p.queue[i]
		if goal(at) {
			return at
		}
		if p.isExit(at) && p.arrival[at] != source {
			continue
		}
		for move, offset := range p.moves {
			next := at + offset
			if t := p.tiles[next]; t != level.Wall && p.arrival[next] == 0 && (!t.IsDoor() || held.Has(t.Letter())) {
				p.arrival[next] = uint8(1 + move)
				p.queue = append(p.queue, next)
			}
		}
	}
	return noCell
}

// pathTo returns the cells from the last search's source to a cell that it reached, both included.
func (p *pathfinder) pathTo(at int32) []int32 {
	path := []int32{at}
	for p.arrival[at] != source {
		at -= p.moves[p.arrival[at]-1]
		path = append(path, at)
	}
	slices.Reverse(path)
	return path
}

// forest is a depth-first search of a grid, which shows where a single cell or step is the only way.
// Cells are numbered from 1 in the order of the search, so a subtree is a range of numbers.
type forest struct {
	number []int32 // by cell; 0 if not reached
	nodes  []forestNode
}

type forestNode struct {
	cell   int32
	parent int32 // 0 for a root
	end    int32 // the first number past its subtree
	low    int32 // the least number that its subtree touches, other than by the step to its parent
}

func newForest(g *grid) *forest {
	open := 0
	for _, t := range g.tiles {
		if t != level.Wall {
			open++
		}
	}
	return &forest{number: make([]int32, len(g.tiles)), nodes: make([]forestNode, 1, 1+open)}
}

// grow adds the tree of the open cells that are connected to root.
func (f *forest) grow(g *grid, root int32, open func(level.Tile) bool) {
	enter := func(cell, parent int32) int32 {
		n := int32(len(f.nodes))
		f.number[cell] = n
		f.nodes = append(f.nodes, forestNode{cell: cell, parent: parent, low: n})
		return n
	}
	for n := enter(root, 0); n != 0; {
		node := &f.nodes[n]
		if int(node.end) == len(g.moves) { // until a node is finished, end counts the moves tried
			node.end = int32(len(f.nodes))
			n = node.parent
			f.nodes[n].low = min(f.nodes[n].low, node.low)
			continue
		}
		next := node.cell + g.moves[node.end]
		node.end++
		switch met := f.number[next]; {
		case met == 0 && open(g.tiles[next]):
			n = enter(next, n)
		case met != 0 && met != node.parent:
			node.low = min(node.low, met)
		}
	}
}
