// Dead-end filling, and the weighted graph of keys and doors that is left.

package keys

import (
	"maps"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/tourbound"
)

const (
	far = tourbound.Far
	// Past these a level is too crowded to search in reasonable memory.
	mostStops = 1 << 18
	mostHops  = 1 << 23
)

// stopGraph is a level cut down to what a shortest route depends on: stops, and hops between them.
type stopGraph struct {
	board    // all that no shortest route enters is wall
	meter    *budget.Meter
	stops    []stop  // the start is first
	stopAt   []int32 // by cell: 1 + its stop, or 0
	detour   int32   // moves of the folded dead ends, which every route makes
	required level.Letters
	before   [level.LetterCount]level.Letters // the keys that must be held to get each required key

	hopCount int
	bfs      *grid.BFS
}

// stop is the start, a door, or a cell where keys are taken.
type stop struct {
	cell       int32
	keys, lock level.Letters
	folded     []int32 // the real cells of keys that were moved here, in a shortest order
	hops       []hop   // to the stops that can be reached without passing another
	toExit     int32   // likewise; far if none, and 0 until the hops are measured
}

type hop struct{ stop, moves int32 }

// newStopGraph returns nil if the level is too crowded, or if time runs out on the meter.
func (e *areaExplorer) newStopGraph(from level.Cell, allowed, required level.Letters) *stopGraph {
	g, timed := e.graph, e.meter
	if timed.Err() != nil {
		return nil
	}
	c := &stopGraph{board: newBoard(g.level), meter: timed, required: required}
	for l := range required.All() {
		for behind := range (required &^ e.search(rules{allowed: allowed.Without(l)}).keys).All() {
			c.before[behind] = c.before[behind].With(l)
		}
	}
	e.search(rules{allowed: allowed})
	if timed.Err() != nil {
		return nil
	}
	kept := e.enteredSet()
	useful := g.dropDeadEnds(kept, e.from)
	var copies [level.LetterCount][]int32
	for cell := range g.level.Bounds().Cells() {
		at := c.Index(cell)
		switch a, t := g.areaAt(cell), c.Tiles[at]; {
		case a == noArea || t.IsDoor() && kept[a]:
		case !kept[a]:
			c.Tiles[at] = level.Wall
		case c.keyAt(at)&useful != 0:
			copies[t.Letter()] = append(copies[t.Letter()], at)
		default:
			c.Tiles[at] = level.Floor
		}
	}
	folded := map[int32]stop{}
	for l := range required.All() {
		if len(copies[l]) == 1 {
			folded[copies[l][0]] = stop{keys: only(l), folded: copies[l]}
			c.Tiles[copies[l][0]] = level.Floor
		}
	}
	c.foldDeadEnds(c.Index(from), folded)
	if !c.listStops(c.Index(from), folded) || !timed.Work(len(c.Tiles)) {
		return nil
	}
	return c
}

// dropDeadEnds removes from kept the areas that lead nowhere and hold no useful key, and returns
// the useful letters: those of the doors that are left.
func (g *areaGraph) dropDeadEnds(kept []bool, start int32) level.Letters {
	ways := make([]int32, len(g.areas))
	for a := range int32(len(g.areas)) {
		for _, next := range g.neighbours(a) {
			if kept[next] {
				ways[a]++
			}
		}
	}
	for useful := level.AllLetters; ; {
		for a := range int32(len(g.areas)) {
			for kept[a] && ways[a] == 1 && a != start && !g.areas[a].atExit && g.areas[a].keys&useful == 0 {
				next := g.neighbours(a)
				mouth := next[slices.IndexFunc(next, func(b int32) bool { return kept[b] })]
				if g.areas[a].lock != 0 && g.sidesFacing(a, mouth) > 1 {
					break // a way from one part of a region to another
				}
				kept[a], a = false, mouth
				ways[a]--
			}
		}
		var left level.Letters
		for door := range g.doorCells {
			if kept[door] {
				left |= g.areas[door].lock
			}
		}
		if left == useful {
			return useful
		}
		useful = left
	}
}

func (g *areaGraph) sidesFacing(door, a int32) (sides int) {
	for _, d := range level.Directions() {
		if c := g.cell(g.doorCells[door]).Step(d); g.level.Contains(c) && g.areaAt(c) == a {
			sides++
		}
	}
	return sides
}

// foldDeadEnds fills in dead ends. The only copy of a required key moves to the mouth of its dead
// end, at two moves a cell: every route pays that, and loses nothing by paying when it first passes.
func (c *stopGraph) foldDeadEnds(start int32, folded map[int32]stop) {
	for at := range int32(len(c.Tiles)) {
		for at != start && (c.Tiles[at] == level.Floor || c.Tiles[at].IsDoor()) && c.degree(at) == 1 {
			around := c.Neighbours(at)
			mouth := around[slices.IndexFunc(around[:], func(next grid.Index) bool { return c.Tiles[next] != level.Wall })]
			if inner, ok := folded[at]; ok {
				if c.Tiles[at].IsDoor() {
					break
				}
				delete(folded, at)
				folded[mouth] = stop{keys: folded[mouth].keys | inner.keys, folded: append(folded[mouth].folded, inner.folded...)}
				c.detour += 2
			}
			c.Tiles[at], at = level.Wall, mouth
		}
	}
}

// listStops reports whether there are few enough.
func (c *stopGraph) listStops(start grid.Index, folded map[grid.Index]stop) bool {
	c.stopAt, c.bfs = make([]int32, len(c.Tiles)), grid.NewBFS(c.Layout, c.meter)
	cells := slices.Collect(maps.Keys(folded))
	for at, t := range c.Tiles {
		if t.IsKey() || t.IsDoor() {
			cells = append(cells, grid.Index(at))
		}
	}
	if len(cells) > mostStops {
		return false
	}
	slices.Sort(cells)
	for _, at := range slices.Insert(cells, 0, start) {
		if c.stopAt[at] != 0 {
			continue
		}
		s := folded[at]
		s.cell, s.keys = at, s.keys|c.keyAt(at)
		if t := c.Tiles[at]; t.IsDoor() {
			s.lock = only(t.Letter())
		}
		c.stops = append(c.stops, s)
		c.stopAt[at] = int32(len(c.stops))
	}
	return true
}

// measured returns a stop with its hops, which it measures when first asked.
func (c *stopGraph) measured(index int32) *stop {
	s := &c.stops[index]
	if s.toExit != 0 {
		return s
	}
	s.toExit = far
	open := func(from, to grid.Index) bool {
		return c.Tiles[to] != level.Wall && (from == s.cell || c.stopAt[from] == 0 && !c.isExit(from))
	}
	for _, at := range c.bfs.Flood(open, s.cell)[1:] {
		if c.isExit(at) {
			s.toExit = min(s.toExit, int32(c.bfs.Distance(at)))
		} else if c.stopAt[at] != 0 {
			s.hops = append(s.hops, hop{c.stopAt[at] - 1, int32(c.bfs.Distance(at))})
		}
	}
	c.hopCount += len(s.hops)
	return s
}
