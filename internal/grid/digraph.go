// A grid whose steps may go one way or jump, and breadth-first search over it.

package grid

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/rule"
)

// Way says whether a search follows steps or goes back along them.
type Way uint8

// The ways.
const (
	Forward Way = iota
	Backward
)

// Digraph is a grid in which each cell leads to and from its four neighbours, until steps are cut or linked.
type Digraph struct {
	*Grid
	listOf []int32 // by cell: its place in lists, or 0; nil if no cell has any
	lists  [][2][]Index
}

// NewDigraph returns the steps between neighbours on l.
func NewDigraph(l *level.Level) *Digraph { return &Digraph{Grid: New(l), lists: make([][2][]Index, 1)} }

// Listed returns the cells that are a step from at, or nil if they are just its neighbours. Some may be walls.
func (d *Digraph) Listed(at Index, way Way) []Index {
	if d.listOf == nil || d.listOf[at] == 0 {
		return nil
	}
	return d.lists[d.listOf[at]][way]
}

// Adjacent returns the cells that are a step from at, perhaps in the given array. Some may be walls.
func (d *Digraph) Adjacent(at Index, way Way, neighbours *[4]Index) []Index {
	if listed := d.Listed(at, way); listed != nil {
		return listed
	}
	*neighbours = d.Neighbours(at)
	return neighbours[:]
}

// Leads reports whether there is a step from one cell to another.
func (d *Digraph) Leads(from, to Index) bool {
	return slices.Contains(d.Adjacent(from, Forward, new([4]Index)), to)
}

func (d *Digraph) list(at Index, way Way) *[]Index {
	if d.listOf == nil {
		d.listOf = make([]int32, len(d.Tiles))
	}
	if d.listOf[at] == 0 {
		out, in := d.Neighbours(at), d.Neighbours(at)
		d.listOf[at], d.lists = int32(len(d.lists)), append(d.lists, [2][]Index{out[:], in[:]})
	}
	return &d.lists[d.listOf[at]][way]
}

// Link adds a step, unless it is from or to a wall.
func (d *Digraph) Link(from, to Index) {
	if d.Tiles[from] != level.Wall && d.Tiles[to] != level.Wall && !d.Leads(from, to) {
		*d.list(from, Forward) = append(*d.list(from, Forward), to)
		*d.list(to, Backward) = append(*d.list(to, Backward), from)
	}
}

// Cut takes a step away, and reports whether there was one.
func (d *Digraph) Cut(from, to Index) bool {
	if d.Tiles[from] == level.Wall || d.Tiles[to] == level.Wall || !d.Leads(from, to) {
		return false
	}
	*d.list(from, Forward) = slices.DeleteFunc(*d.list(from, Forward), func(at Index) bool { return at == to })
	*d.list(to, Backward) = slices.DeleteFunc(*d.list(to, Backward), func(at Index) bool { return at == from })
	return true
}

// AddBefore adds a cell that is not on the grid. Its one step leads to a cell that is, and takes no move.
func (d *Digraph) AddBefore(to Index, t level.Tile) Index {
	at := Index(len(d.Tiles))
	d.list(to, Backward)
	d.Tiles, d.listOf, d.lists = append(d.Tiles, t), append(d.listOf, int32(len(d.lists))), append(d.lists, [2][]Index{{}, {}})
	d.Link(at, to)
	return at
}

// IsAdded reports whether at is not on the grid.
func (d *Digraph) IsAdded(at Index) bool { return int(at) >= d.Size() }

// CutDirections takes away the steps that l's tiles forbid for good.
func (d *Digraph) CutDirections(l *level.Level) {
	for _, c := range l.Where(func(r *rule.Rule) bool { return r.NoEnter|r.NoLeave != 0 && !r.Once }) {
		for _, move := range level.Directions() {
			if l.RuleAt(c).NoLeave&move.Way() != 0 {
				d.Cut(d.Index(c), d.Index(c.Step(move)))
			}
			if l.RuleAt(c).NoEnter&move.Way() != 0 {
				d.Cut(d.Index(c.Step(move.Opposite())), d.Index(c))
			}
		}
	}
}

// LinkPairs adds a step from the first to the second of each two cells, and with both the step back too.
func (d *Digraph) LinkPairs(cells []level.Cell, both bool) {
	for i, c := range cells {
		if both || i%2 == 0 {
			d.Link(d.Index(c), d.Index(cells[i^1]))
		}
	}
}

// Flood is a breadth-first search of a [Digraph] that can be run again and again, each time at a cost
// that depends only on what it reaches.
type Flood struct {
	graph   *Digraph
	Meter   *budget.Meter
	depth   []int32 // by cell: 0 if unreached, or else 1 + the distance
	reached []Index
}

// NewFlood returns a search that ends early once meter has stopped.
func NewFlood(d *Digraph, meter *budget.Meter) *Flood {
	return &Flood{graph: d, Meter: meter, depth: make([]int32, len(d.Tiles))}
}

// Run returns the cells that it reaches, nearest first. It goes on from the sources, and from the cells
// that it may pass; nil passes all.
func (f *Flood) Run(way Way, passes func(Index) bool, sources ...Index) []Index {
	d, depth := f.graph, f.depth
	for _, at := range f.reached {
		depth[at] = 0
	}
	reached := append(f.reached[:0], sources...)
	for _, at := range sources {
		depth[at] = 1
	}
	var neighbours [4]Index
	size := Index(d.Size())
	for i := 0; i < len(reached) && f.Meter.Work(1); i++ {
		at := reached[i]
		if i >= len(sources) && passes != nil && !passes(at) {
			continue
		}
		for _, next := range d.Adjacent(at, way, &neighbours) {
			if depth[next] != 0 || d.Tiles[next] == level.Wall {
				continue
			}
			depth[next], reached = depth[at]+1, append(reached, next)
			if next >= size && way == Forward && passes == nil {
				if beyond := d.Listed(next, Forward)[0]; depth[beyond] == 0 {
					depth[beyond], reached = depth[next], append(reached, beyond)
				}
			}
		}
	}
	f.reached = reached
	return reached
}

// Distance returns the steps from the last search's sources, or [Unreached]. The step off an added cell
// counts, unless the search went forward through all.
func (f *Flood) Distance(at Index) int32 { return f.depth[at] - 1 }
