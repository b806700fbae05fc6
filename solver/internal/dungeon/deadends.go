// Dead-end filling. In a maze it leaves few cells to measure, and few orders in which to fetch the keys.

package dungeon

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
)

// errand is a dead end that holds items which every route takes. Every route pays for the way in and out,
// and loses nothing by paying when it first passes the mouth, so the items count as lying there.
type errand struct {
	items bitset
	cells []grid.Index // of the items, in an order that wastes no move
}

// fillDeadEnds marks the floor that leads to no stop, and returns the errands by their mouths. The required
// items must be on the way to a goal that lies outside their dead ends. A cell stays beside each switch, to
// step off it and on again.
func (s *stopGraph) fillDeadEnds(start grid.Index, required bitset) map[grid.Index]errand {
	tiles, errands := s.cells.Tiles, map[grid.Index]errand{}
	itemAt := func(at grid.Index) int32 { return s.vertices[s.vertexAt(at, 0)].item }
	copies := map[int32]int{}
	for _, at := range s.special {
		if item := itemAt(at); item != none && required.has(item) {
			copies[item]++
		}
	}
	isErrand := func(at grid.Index) bool {
		r := s.level.Rule(tiles[at])
		return copies[itemAt(at)] == 1 && len(r.Needs) == 0 && !r.Wins && s.changes[s.nodeOf[at]] == nil
	}
	for first := range grid.Index(s.cells.Size()) {
		for at := first; tiles[at] != level.Wall && at != start && s.stopAt[at] == 0 && s.cells.Listed(at, grid.Forward) == nil; {
			mouth, ways := at, 0
			for _, next := range s.cells.Neighbours(at) {
				if tiles[next] != level.Wall && s.stopAt[next] != none {
					mouth, ways = next, ways+1
				}
			}
			if ways != 1 || tiles[at] != level.Floor && !isErrand(at) || tiles[mouth] != level.Floor && !s.canTurnOn(mouth) {
				break
			}
			inner, holdsItems := errands[at]
			if tiles[at] != level.Floor {
				inner, holdsItems = errand{s.span(itemAt(at), itemAt(at)+1), []grid.Index{at}}.then(inner), true
			}
			if holdsItems {
				delete(errands, at)
				errands[mouth], s.detour = errands[mouth].then(inner), s.detour+2
			}
			s.stopAt[at], at = none, mouth
		}
	}
	return errands
}

// canTurnOn reports whether a player who leaves a cell can come straight back and go on, with nothing changed.
func (s *stopGraph) canTurnOn(at grid.Index) bool {
	return s.changes[s.nodeOf[at]] == nil && !s.level.Rule(s.cells.Tiles[at]).Wins && s.cells.Listed(at, grid.Forward) == nil
}

func (e errand) then(next errand) errand {
	switch {
	case e.items == nil:
		return next
	case next.items == nil:
		return e
	}
	return errand{e.items.union(next.items), slices.Concat(e.cells, next.cells)}
}

// appendErrand appends the moves from a stop to the items of its errand and back.
func (s *stopGraph) appendErrand(moves []byte, here stop) []byte {
	from := here.cell
	for _, to := range append(slices.Clip(here.errand.cells), here.cell) {
		moves = s.appendWay(moves, from, to, func(at grid.Index) bool { return s.stopAt[at] == none || at == here.cell })
		from = to
	}
	return moves
}
