// What a stuck player lacks, by binary search for the first gift that they cannot win without.

package dungeon

import (
	"slices"
	"sort"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
)

// Lack is why a state cannot win. Its tile is one of these:
//   - a treasure that cannot be brought to an exit,
//   - a door that cannot be opened,
//   - a lock for which no key is left,
//   - a gate that cannot be passed,
//   - an exit to which every way goes against an arrow,
//   - a wall, if no way leads to an exit at all.
type Lack struct {
	Tile level.Tile
	Cell level.Cell // for an exit or a wall, the player's own
}

// Diagnose explains a state that cannot win. It gives the player every treasure and opens every barrier,
// then takes these gifts back in turn: the treasures, doors, locks and gates, each nearest first.
func (g *Graph) Diagnose(m *budget.Meter, game *play.Game, state play.State) Lack {
	if m.Err() != nil {
		return Lack{}
	}
	at, held := g.stateOf(game, state)
	order := g.nearestFirst(at)
	var gifts []int32
	for _, k := range []kind{pickup, door, lock, shutGate} {
		for _, v := range order {
			here := g.vertices[v]
			if here.kind == k && (k == shutGate || !held.has(here.item) && (k != pickup || g.treasure.has(here.item))) {
				gifts = append(gifts, v)
			}
		}
	}
	kept := sort.Search(len(gifts)+1, func(takenBack int) bool {
		if m.Err() != nil {
			return true
		}
		s := g.newSearcher(m, Usual, g.winning())
		given := held.union(g.treasure)
		for _, v := range gifts[:takenBack] {
			if g.vertices[v].kind == pickup {
				given.remove(g.vertices[v].item)
			}
		}
		for _, v := range gifts[takenBack:] {
			s.needs[v] = open
		}
		return !s.canMeet(at, given)
	})
	switch {
	case 0 < kept && kept <= len(gifts):
		cell := g.vertices[gifts[kept-1]].cell
		return Lack{g.grid.Tiles[cell], g.grid.Cell(cell)}
	case slices.Contains(g.floodFromExits(m, eitherWay), g.grid.Index(state.Cell)):
		return Lack{level.Exit, state.Cell}
	}
	return Lack{level.Wall, state.Cell}
}

// nearestFirst orders the vertices by the edges from one, whichever way those point.
func (g *Graph) nearestFirst(from int32) (order []int32) {
	listed := newMarks(len(g.vertices))
	add := func(v int32) {
		if !listed.has(v) {
			listed.add(v)
			order = append(order, v)
		}
	}
	add(from)
	for i := 0; i < len(order); i++ {
		for _, v := range slices.Concat(g.out.of(order[i]), g.in.of(order[i])) {
			add(v)
		}
	}
	for v := range int32(len(g.vertices)) {
		add(v)
	}
	return order
}
