package generate

import (
	"math/rand/v2"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/rule"
)

// mazeBuilder is a level under construction.
type mazeBuilder struct {
	grid.Layout
	base     *level.Level
	area     level.Rect // the part that may change
	tiles    []level.Tile
	free     []bool       // by cell: in the area, and without a mark
	start    grid.Index   // or [grid.None]
	stairs   []level.Cell // the ends that are new
	otherEnd []grid.Index // by cell, of all stairs
	bfs      *grid.BFS
	random   *rand.Rand
}

func newMazeBuilder(l *level.Level, area level.Rect, o MazeOptions) (*mazeBuilder, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if area.Empty() {
		area = l.Bounds()
	}
	area = area.Intersect(l.Bounds())
	if area.Empty() {
		return nil, cannotFit("the selection is outside the level; select some of its cells")
	}
	b := &mazeBuilder{Layout: grid.NewLayout(l.Rows(), l.Cols()), base: l, area: area, random: newRandom(o.Seed)}
	b.tiles, b.free = slices.Repeat([]level.Tile{level.Wall}, b.Size()), make([]bool, b.Size())
	b.otherEnd = make([]grid.Index, b.Size())
	for i, end := range l.Marks(level.Stairs) {
		b.otherEnd[b.Index(end)] = b.Index(l.Marks(level.Stairs)[i^1])
	}
	b.bfs = grid.NewBFS(b.Layout, budget.Endless())
	for c := range l.Bounds().Cells() {
		b.tiles[b.Index(c)], b.free[b.Index(c)] = l.At(c), area.Contains(c)
	}
	for _, c := range l.Marked() {
		b.free[b.Index(c)] = false
	}
	if c, ok := l.Start(); ok {
		b.start = b.Index(c)
	}
	return b, nil
}

// clone shares the random source, so that each try differs.
func (b *mazeBuilder) clone() *mazeBuilder {
	copied := *b
	copied.tiles, copied.free, copied.otherEnd = slices.Clone(b.tiles), slices.Clone(b.free), slices.Clone(b.otherEnd)
	return &copied
}

func (b *mazeBuilder) level() *level.Level {
	d := b.base.Edit()
	for c := range b.area.Cells() {
		d.Set(c, b.tiles[b.Index(c)])
	}
	l, err := d.Level().WithMarks(level.Stairs, slices.Concat(b.base.Marks(level.Stairs), b.stairs))
	if err != nil {
		return d.Level() // only past the limit of marks; the floors stay apart, and the proof fails
	}
	return l
}

// adjacent returns the four neighbours of a cell and the other end of its stairs, or [grid.None].
func (b *mazeBuilder) adjacent(at grid.Index) [5]grid.Index {
	sides := b.Neighbours(at)
	return [5]grid.Index{sides[0], sides[1], sides[2], sides[3], b.otherEnd[at]}
}

func (b *mazeBuilder) fill(block level.Rect, t level.Tile) {
	for c := range block.Cells() {
		b.tiles[b.Index(c)] = t
	}
}

func (b *mazeBuilder) rule(at int32) *rule.Rule { return b.base.Rule(b.tiles[at]) }

// isEnd reports whether a cell is the start or an exit.
func (b *mazeBuilder) isEnd(at int32) bool { return b.rule(at).Starts || b.rule(at).Wins }

func (b *mazeBuilder) isWall(at int32) bool { return b.tiles[at] == level.Wall }

func (b *mazeBuilder) isBetweenWalls(at int32) bool {
	return b.isWall(at-1) && b.isWall(at+1) || b.isWall(at-b.Stride) && b.isWall(at+b.Stride)
}

func (b *mazeBuilder) inArea(at int32) bool { return b.area.Contains(b.Cell(at)) }

// isBlank reports whether something may be put on a cell.
func (b *mazeBuilder) isBlank(at int32) bool { return b.free[at] && b.tiles[at] == level.Floor }

// isWalkable holds for the cells that a player with every key can walk on from.
func (b *mazeBuilder) isWalkable(at int32) bool { return !b.isWall(at) && !b.rule(at).Wins }

// isPlain holds for the cells that a player with no key can walk on from.
func (b *mazeBuilder) isPlain(at int32) bool {
	return b.isWalkable(at) && !b.rule(at).IsBarrier()
}

// flood returns the open cells that are connected to the sources, nearest first. The next flood overwrites them.
func (b *mazeBuilder) flood(open func(at int32) bool, sources ...int32) []int32 {
	return b.bfs.Flood(func(_, to int32) bool { return open(to) }, sources...)
}

// layers returns the walkable cells in order of distance from the sources, and by cell that distance plus 1.
// With byRoom, moves inside a room cost nothing, so that all the doorways out of it are at one distance.
func (b *mazeBuilder) layers(byRoom bool, sources ...int32) (order, depth []int32) {
	depth = make([]int32, b.Size())
	inRoom := func(at int32) bool { return byRoom && b.isWalkable(at) && !b.isBetweenWalls(at) }
	enter := func(at, d int32) {
		cells := []int32{at}
		if inRoom(at) {
			cells = b.flood(inRoom, at)
		}
		for _, at := range cells {
			order, depth[at] = append(order, at), d
		}
	}
	for _, at := range sources {
		enter(at, 1)
	}
	for i := 0; i < len(order); i++ {
		for _, next := range b.adjacent(order[i]) {
			if depth[next] == 0 && b.isWalkable(next) {
				enter(next, depth[order[i]]+1)
			}
		}
	}
	return order, depth
}

// anchors returns the cells of the area that a new maze must leave open: the start, exits and marks,
// and an entrance for each piece of floor outside, in the middle of the first stretch where it meets the area.
func (b *mazeBuilder) anchors() (anchors []int32) {
	for c := range b.area.Cells() {
		if at := b.Index(c); !b.free[at] || b.isEnd(at) {
			anchors = append(anchors, at)
		}
	}
	piece, count := grid.Components(b.Layout, budget.Endless(), func(at int32) bool { return b.isPlain(at) && !b.inArea(at) })
	served := make([]bool, count+1)
	topLeft, bottomRight := b.Index(b.area.Min), b.Index(b.area.Max)-b.Stride-1
	for _, side := range []struct{ corner, along, out, length int32 }{
		{topLeft, 1, -b.Stride, int32(b.area.Cols())}, {topLeft, b.Stride, -1, int32(b.area.Rows())},
		{bottomRight, -1, b.Stride, int32(b.area.Cols())}, {bottomRight, -b.Stride, 1, int32(b.area.Rows())},
	} {
		outside := func(i int32) int32 { return side.corner + i*side.along + side.out }
		for begin, end := int32(0), int32(0); begin < side.length; begin = end {
			for end = begin + 1; end < side.length && b.isPlain(outside(begin)) && b.isPlain(outside(end)); {
				end++
			}
			// A door or an exit is in no piece, and always gets an entrance.
			if at := outside((begin + end) / 2); !b.isWall(at) && !served[piece[at]] {
				served[piece[at]] = piece[at] != 0
				anchors = append(anchors, at-side.out)
			}
		}
	}
	return anchors
}
