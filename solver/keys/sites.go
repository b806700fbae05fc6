package keys

import (
	"cmp"
	"slices"

	"mazewright/level"
)

// site is a cell that is worth editing.
type site struct {
	cell    level.Cell
	shapes  shape // to try there
	ceiling int   // no edit there gains more
	promise int   // a guess at the gain, to try good sites before time runs out
	place   place
}

// place tells apart the sites at which edits do different jobs: by a cell's own area, or for a
// wall by what it lies between.
type place struct {
	areas        [4]int32
	wall, atExit bool
}

// sites leaves out the cells at which no edit can gain, and all but one of those that are alike.
func (s *Starts) sites(m *meter) []site {
	g, cells := s.graph, newGrid(s.level)
	cutOff := cells.cutOffFromExits()
	marked := make([]bool, len(cells.tiles))
	for _, c := range slices.Concat(s.level.Marks(level.Adventurer), s.level.Marks(level.Rope)) {
		marked[cells.index(c)] = true
	}
	const mostSites = 200_000 // far more than any budget gets through on a level that has so many
	var sites []site
	byPromise := func(a, b site) int { return cmp.Compare(b.promise, a.promise) }
	add := func(next site) {
		if sites = append(sites, next); len(sites) == 2*mostSites {
			slices.SortStableFunc(sites, byPromise)
			sites = sites[:mostSites]
		}
	}
	keyed, walls := make([]bool, len(g.areas)), map[place]bool{}
	for c := range s.level.Bounds().Cells() {
		if !m.spend(1) {
			return nil
		}
		at := cells.index(c)
		own := place{areas: [4]int32{g.areaAt(c)}}
		switch t, a := cells.tiles[at], own.areas[0]; {
		case marked[at]:
		case t == level.Floor && cutOff[at] > 0:
			add(site{c, wallShape | doorShape, int(cutOff[at]), int(cutOff[at]), own})
		case t == level.Floor && s.verdicts[a] == Unsolvable && !keyed[a] && len(g.neighbours(a)) > 0:
			keyed[a] = true
			add(site{c, keyShape, s.Unsolvable, int(g.areas[a].starts), own})
		case t.IsDoor() || t.IsKey():
			ceiling, promise := s.prospects(g.areasAround(c))
			add(site{c, floorShape | wallShape | doorShape | keyShape, ceiling + int(cutOff[at]), promise + int(cutOff[at]), own})
		case t == level.Wall:
			around, n := g.areasAround(c)
			ceiling, promise := s.prospects(around, n)
			between := place{[4]int32{noArea, noArea, noArea, noArea}, true, cells.nextToExit(at)}
			copy(between.areas[:], around[:n])
			if slices.Sort(between.areas[:]); n > 0 && !walls[between] {
				if len(walls) < mostSites {
					walls[between] = true
				}
				add(site{c, floorShape | doorShape | keyShape, ceiling, promise, between})
			}
		}
	}
	slices.SortStableFunc(sites, byPromise)
	return sites
}

// prospects returns the most, and a guess at what, can be gained by opening a cell between areas:
// the cell itself, and the unsolvable starts if any of them may get next to it.
func (s *Starts) prospects(around [4]int32, n int) (ceiling, promise int) {
	ceiling = 1
	for _, a := range around[:n] {
		if verdict := s.verdicts[a]; verdict == Unsolvable || verdict == NoVerdict {
			ceiling = 1 + s.Unsolvable
			promise += int(s.graph.areas[a].starts)
		}
	}
	return ceiling, promise
}

// cutOffFromExits returns, by cell, how many other cells have no door-free way to an exit but through it.
func (g *grid) cutOffFromExits() []int32 {
	f := newForest(g)
	open := func(t level.Tile) bool { return inRegion[t] }
	for at, t := range g.tiles {
		if open(t) && f.number[at] == 0 && g.nextToExit(int32(at)) {
			f.grow(g, int32(at), open)
		}
	}
	cutOff, leadsOut := make([]int32, len(g.tiles)), make([]bool, len(f.nodes))
	for n := len(f.nodes) - 1; n > 0; n-- {
		node := f.nodes[n]
		if leadsOut[n] || g.nextToExit(node.cell) {
			leadsOut[node.parent] = true
		} else if node.low >= node.parent {
			cutOff[f.nodes[node.parent].cell] += node.end - int32(n)
		}
	}
	return cutOff
}
