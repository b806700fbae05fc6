package play

import "mazewright/level"

// Enter returns the level as a player sees it after entering c: what was picked up or unlocked there is
// gone, and a lever there has swapped the gates.
func Enter(board *level.Level, c level.Cell) *level.Level {
	switch t := board.At(c).PlaysAs(); {
	case t.Kind().Lettered || t.Rule().Once:
		return board.With(c, level.Floor)
	case t == level.Lever:
		d := board.Edit()
		for _, gate := range []level.Tile{level.GateShut, level.GateOpen} {
			for at := range board.Find(gate) {
				d.Set(at, Swapped(gate))
			}
		}
		return d.Level()
	}
	return board
}
