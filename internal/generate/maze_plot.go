package generate

import (
	"math/rand/v2"
	"slices"

	"mazewright/level"
)

// plot is a level under construction. Its cells are indexes into a grid with a border of wall.
type plot struct {
	base   *level.Level
	area   level.Rect // the part that may change
	tiles  []level.Tile
	free   []bool // by cell: in the area, and without a mark
	stride int32
	start  int32 // 0 if there is none
	random *rand.Rand
}

func newPlot(l *level.Level, area level.Rect, o MazeOptions) (*plot, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if area.Empty() {
		area = l.Bounds()
	}
	if area = area.Intersect(l.Bounds()); area.Empty() {
		return nil, cannotFit("the selection is outside the level; select some of its cells")
	}
	size := (l.Rows() + 2) * (l.Cols() + 2)
	p := &plot{base: l, area: area, stride: int32(l.Cols() + 2), random: newRandom(o.Seed)}
	p.tiles, p.free = slices.Repeat([]level.Tile{level.Wall}, size), make([]bool, size)
	for c := range l.Bounds().Cells() {
		p.tiles[p.index(c)], p.free[p.index(c)] = l.At(c), area.Contains(c)
	}
	for _, c := range slices.Concat(l.Marks(level.Adventurer), l.Marks(level.Rope)) {
		p.free[p.index(c)] = false
	}
	if c, ok := l.Start(); ok {
		p.start = p.index(c)
	}
	return p, nil
}

// clone shares the random source, so that each try differs.
func (p *plot) clone() *plot {
	copied := *p
	copied.tiles = slices.Clone(p.tiles)
	return &copied
}

func (p *plot) level() *level.Level {
	d := p.base.Edit()
	for c := range p.area.Cells() {
		d.Set(c, p.tiles[p.index(c)])
	}
	return d.Level()
}

func (p *plot) index(c level.Cell) int32 { return int32(c.Row+1)*p.stride + int32(c.Col+1) }

func (p *plot) cell(at int32) level.Cell {
	return level.Cell{Row: int(at/p.stride) - 1, Col: int(at%p.stride) - 1}
}

func (p *plot) around(at int32) [4]int32 {
	return [4]int32{at - p.stride, at + p.stride, at - 1, at + 1}
}

func (p *plot) fill(block level.Rect, t level.Tile) {
	for c := range block.Cells() {
		p.tiles[p.index(c)] = t
	}
}

func (p *plot) isWall(at int32) bool { return p.tiles[at] == level.Wall }

func (p *plot) isBetweenWalls(at int32) bool {
	return p.isWall(at-1) && p.isWall(at+1) || p.isWall(at-p.stride) && p.isWall(at+p.stride)
}

func (p *plot) inArea(at int32) bool { return p.area.Contains(p.cell(at)) }

// isBlank reports whether something may be put on a cell.
func (p *plot) isBlank(at int32) bool { return p.free[at] && p.tiles[at] == level.Floor }

// isWalkable holds for the cells that a player with every key can walk on from.
func (p *plot) isWalkable(at int32) bool { return !p.isWall(at) && p.tiles[at] != level.Exit }

// isPlain holds for the cells that a player with no key can walk on from.
func (p *plot) isPlain(at int32) bool { return p.isWalkable(at) && !p.tiles[at].IsDoor() }

// spread goes breadth first from the sources over the open cells whose mark is still 0, and returns
// them all in order. The sources get the mark first; each other cell gets step more than its predecessor.
func (p *plot) spread(sources []int32, open func(at int32) bool, marks []int32, first, step int32) []int32 {
	order := sources
	for _, at := range sources {
		marks[at] = first
	}
	for i := 0; i < len(order); i++ {
		for _, next := range p.around(order[i]) {
			if marks[next] == 0 && open(next) {
				marks[next] = marks[order[i]] + step
				order = append(order, next)
			}
		}
	}
	return order
}

// layers returns the walkable cells in order of distance from the sources, and by cell that distance plus 1.
func (p *plot) layers(sources ...int32) (order, depth []int32) {
	depth = make([]int32, len(p.tiles))
	return p.spread(slices.Clone(sources), p.isWalkable, depth, 1, 1), depth
}

// roomLayers is layers with moves inside a room costing nothing, so that all the doorways out of a
// room are at one distance.
func (p *plot) roomLayers(source int32) (order, depth []int32) {
	depth = make([]int32, len(p.tiles))
	inRoom := func(at int32) bool { return p.isWalkable(at) && !p.isBetweenWalls(at) }
	enter := func(at, d int32) {
		if inRoom(at) {
			order = append(order, p.spread([]int32{at}, inRoom, depth, d, 0)...)
		} else {
			order, depth[at] = append(order, at), d
		}
	}
	enter(source, 1)
	for i := 0; i < len(order); i++ {
		for _, next := range p.around(order[i]) {
			if depth[next] == 0 && p.isWalkable(next) {
				enter(next, depth[order[i]]+1)
			}
		}
	}
	return order, depth
}

// pieces numbers the connected sets of open cells from 1. It returns each cell's number, the count
// of pieces and the cells of the largest.
func (p *plot) pieces(open func(at int32) bool) (piece []int32, count int32, largest []int32) {
	piece = make([]int32, len(p.tiles))
	var cells []int32
	for at := range int32(len(p.tiles)) {
		if piece[at] == 0 && open(at) {
			count++
			if cells = p.spread(append(cells[:0], at), open, piece, count, 0); len(cells) > len(largest) {
				largest = append(largest[:0], cells...)
			}
		}
	}
	return piece, count, largest
}

// anchors returns the cells of the area that a new maze must leave open: the start, exits and marks,
// and a mouth for each piece of floor outside, in the middle of the first stretch where it meets the area.
func (p *plot) anchors() (anchors []int32) {
	for c := range p.area.Cells() {
		if at := p.index(c); !p.free[at] || p.tiles[at] == level.Start || p.tiles[at] == level.Exit {
			anchors = append(anchors, at)
		}
	}
	piece, count, _ := p.pieces(func(at int32) bool { return p.isPlain(at) && !p.inArea(at) })
	served := make([]bool, count+1)
	topLeft, bottomRight := p.index(p.area.Min), p.index(p.area.Max)-p.stride-1
	for _, side := range []struct{ corner, along, out, length int32 }{
		{topLeft, 1, -p.stride, int32(p.area.Cols())}, {topLeft, p.stride, -1, int32(p.area.Rows())},
		{bottomRight, -1, p.stride, int32(p.area.Cols())}, {bottomRight, -p.stride, 1, int32(p.area.Rows())},
	} {
		outside := func(i int32) int32 { return side.corner + i*side.along + side.out }
		for begin, end := int32(0), int32(0); begin < side.length; begin = end {
			for end = begin + 1; end < side.length && p.isPlain(outside(begin)) && p.isPlain(outside(end)); {
				end++
			}
			// A door or an exit is in no piece, and always gets a mouth.
			if at := outside((begin + end) / 2); !p.isWall(at) && !served[piece[at]] {
				served[piece[at]] = piece[at] != 0
				anchors = append(anchors, at-side.out)
			}
		}
	}
	return anchors
}
