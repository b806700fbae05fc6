package areas

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// site is a cell that is worth editing.
type site struct {
	cell     level.Cell
	tiles    []level.Tile // to try there; one with the letter A stands for any letter
	ceiling  int          // no edit there gains more
	estimate int          // a guess at the gain, to try good sites before time runs out
	place    engine.Place
}

// sites leaves out the cells at which no edit can gain, and all but one of those that are alike.
func (g *Graph) sites(verdicts []engine.Verdict, unsolvable int, m *budget.Meter) []site {
	cells := grid.New(g.level)
	marked, cutOff := cells.Set(g.level.Marked()), cutOffFromExits(cells)
	const mostSites = 200_000 // far more than any budget gets through on a level that has so many
	var sites []site
	byEstimate := func(a, b site) int { return cmp.Compare(b.estimate, a.estimate) }
	add := func(next site) {
		sites = append(sites, next)
		if len(sites) == 2*mostSites {
			slices.SortStableFunc(sites, byEstimate)
			sites = sites[:mostSites]
		}
	}
	anyTile := []level.Tile{level.Floor, level.Wall, level.Door(0), level.Key(0)}
	anyButWall := slices.Concat(anyTile[:1], anyTile[2:])
	keyed, walls := make([]bool, len(g.areas)), map[engine.Place]bool{}
	for c := range g.level.Bounds().Cells() {
		if !m.Work(1) {
			return nil
		}
		at := cells.Index(c)
		own := engine.Place{Areas: [4]int32{g.Area(c)}}
		switch t, a := g.level.At(c), own.Areas[0]; {
		case marked[at]:
		case t == level.Floor && cutOff[at] > 0:
			add(site{c, anyTile[1:3], int(cutOff[at]), int(cutOff[at]), own})
		case t == level.Floor && verdicts[a] == engine.Unsolvable && !keyed[a] && len(g.neighbours(a)) > 0:
			keyed[a] = true
			add(site{c, anyTile[3:], unsolvable, int(g.areas[a].starts), own})
		case t.IsDoor() || t.IsKey():
			ceiling, estimate := g.gainOfOpening(verdicts, unsolvable, c)
			add(site{c, anyTile, ceiling + int(cutOff[at]), estimate + int(cutOff[at]), own})
		case t == level.Wall:
			around, n := g.areasAround(c)
			ceiling, estimate := g.gainOfOpening(verdicts, unsolvable, c)
			between := engine.Place{Areas: [4]int32{noArea, noArea, noArea, noArea}, Wall: true, AtExit: nextToExit(cells, at)}
			copy(between.Areas[:], around[:n])
			slices.Sort(between.Areas[:])
			if n > 0 && !walls[between] {
				if len(walls) < mostSites {
					walls[between] = true
				}
				add(site{c, anyButWall, ceiling, estimate, between})
			}
		}
	}
	slices.SortStableFunc(sites, byEstimate)
	return sites
}

// gainOfOpening returns the most, and a guess at what, can be gained by opening a cell between areas:
// the cell itself, and the unsolvable starts if any of them may get next to it.
func (g *Graph) gainOfOpening(verdicts []engine.Verdict, unsolvable int, c level.Cell) (ceiling, estimate int) {
	around, n := g.areasAround(c)
	ceiling = 1
	for _, a := range around[:n] {
		if verdict := verdicts[a]; verdict == engine.Unsolvable || verdict == engine.NoVerdict {
			ceiling = 1 + unsolvable
			estimate += int(g.areas[a].starts)
		}
	}
	return ceiling, estimate
}

// cutOffFromExits returns, by cell, how many other cells have no door-free way to an exit but through it.
func cutOffFromExits(b *grid.Grid) []int32 {
	cells := 0
	for _, t := range b.Tiles {
		if t != level.Wall {
			cells++
		}
	}
	f := grid.NewForest(b.Layout, cells)
	open := func(at grid.Index) bool { return inRegion[b.Tiles[at]] }
	for at := range grid.Index(len(b.Tiles)) {
		if open(at) && f.Number[at] == 0 && nextToExit(b, at) {
			f.Grow(at, open)
		}
	}
	cutOff, leadsOut := make([]int32, len(b.Tiles)), make([]bool, len(f.Nodes))
	for n := len(f.Nodes) - 1; n > 0; n-- {
		node := f.Nodes[n]
		if leadsOut[n] || nextToExit(b, node.Cell) {
			leadsOut[node.Parent] = true
		} else if node.Low >= node.Parent {
			cutOff[f.Nodes[node.Parent].Cell] += node.End - int32(n)
		}
	}
	return cutOff
}

func nextToExit(g *grid.Grid, at grid.Index) bool {
	return g.Tiles[at-1] == level.Exit || g.Tiles[at+1] == level.Exit || g.Tiles[at-g.Stride] == level.Exit || g.Tiles[at+g.Stride] == level.Exit
}
