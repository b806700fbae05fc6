package pushes

import (
	"mazewright/internal/budget"
	"mazewright/level/play"
)

// MovesLeft returns the lower bound of a search from a state.
func (e *Engine) MovesLeft(m *budget.Meter, from play.State) func(play.State) int {
	d := e.ask(m, play.Variant{}).measure(from)
	return func(s play.State) int {
		left, _ := d.movesLeft(d.pack(s, d.newPosition()), d.Index(s.Cell))
		return int(left)
	}
}
