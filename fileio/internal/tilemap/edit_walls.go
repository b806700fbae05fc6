package tilemap

// A wall tile is either whole, like a brick wall or deep water, or a piece of scenery, like a stretch of shore or
// a quarter of a tree. Only a whole one may be copied, and how the map uses a tile tells which it is.

import (
	"maps"

	"mazewright/level"
)

// chooseWalls finds the tiles of new walls on a map with scenery: the commonest whole one around each.
// A stretch of new walls takes the tile of one that has such a neighbour.
func (p *planner) chooseWalls(changed []level.Cell) {
	var walls, chosen []level.Cell
	isNew := func(c level.Cell) bool { return p.open[c] && p.want.At(c) == level.Wall }
	for _, c := range changed {
		if isNew(c) {
			walls = append(walls, c)
		}
	}
	if len(walls) == 0 || p.picked != nil {
		return
	}
	pieces := p.sceneryPieces()
	if len(pieces) == 0 {
		return
	}
	p.walls = map[level.Cell]placement{}
	for _, c := range walls {
		votes := p.around(c, level.Wall)
		maps.DeleteFunc(votes, func(at placement, _ int) bool { return pieces[at.unflipped()] })
		if at, ok := commonest(votes, -1); ok {
			p.walls[c], chosen = at, append(chosen, c)
		}
	}
	for i := 0; i < len(chosen); i++ {
		for _, d := range level.Directions() {
			next := chosen[i].Step(d)
			if _, has := p.walls[next]; !has && isNew(next) {
				p.walls[next], chosen = p.walls[chosen[i]], append(chosen, next)
			}
		}
	}
}

func (at placement) unflipped() placement { return placement{at.layer, at.id & IDBits} }

// sceneryPieces returns the wall tiles that show and that never lie beside themselves, or that nearly always have
// another wall tile on one certain side. A map's only wall tile is whole.
func (p *planner) sceneryPieces() map[placement]bool {
	type usage struct {
		count   int
		repeats bool
		leans   [4]int // by side
	}
	usages := map[placement]*usage{}
	for at, count := range p.everywhere(level.Wall) {
		if usages[at.unflipped()] == nil {
			usages[at.unflipped()] = new(usage)
		}
		usages[at.unflipped()].count += count
	}
	if len(usages) < 2 {
		return nil
	}
	directions := level.Directions()
	for c := range p.Level.Find(level.Wall) {
		for i, grid := range p.grids {
			if grid == nil {
				continue
			}
			own := placement{i, grid[p.index(c)] & IDBits}
			u := usages[own]
			for side := 0; u != nil && side < len(directions); side++ {
				next := c.Step(directions[side])
				if !p.Level.Contains(next) {
					continue
				}
				other := placement{i, grid[p.index(next)] & IDBits}
				if other == own {
					u.repeats = true
				} else if usages[other] != nil {
					u.leans[side]++
				}
			}
		}
	}
	pieces := map[placement]bool{}
	for at, u := range usages {
		leans := 4*max(u.leans[0], u.leans[1], u.leans[2], u.leans[3]) > 3*u.count
		if !p.Layers[at.layer].Hidden && (leans || !u.repeats) {
			pieces[at] = true
		}
	}
	return pieces
}
