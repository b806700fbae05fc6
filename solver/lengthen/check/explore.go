package check

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/plain"
)

// survey is what play can come to on one level.
type survey struct {
	win      *Walk // a shortest winning walk; nil if there is none
	softlock bool
	stuck    *Walk // a way into the softlock, if one is known
	reaches  play.Cells
	touched  play.Cells // by any move; nil if that is not known
}

// explore visits every state of the game from the starts. The result means nothing if the meter stops.
func explore(meter *budget.Meter, game *Game, starts []level.Cell) survey {
	l := game.Play.Level()
	var first []State
	for _, c := range starts {
		if s, ok := game.Begin(c); ok {
			first = append(first, s)
		}
	}
	x, layout := plain.NewSearch(meter, l, game, l.IsDungeon(), first...), grid.NewLayout(l.Rows(), l.Cols())
	reached := layout.Set(nil)
	found := survey{reaches: func(c level.Cell) bool { return reached[layout.Index(c)] }}
	passesCells := l.Has((*rule.Rule).Forces) || len(l.Marks(level.Portal)) > 0
	var touched []bool // also by a move that would go round for ever, which a wall may end
	if passesCells {
		touched = layout.Set(nil)
	}
	if passesCells && len(l.Marks(level.Crate)) == 0 {
		found.touched = func(c level.Cell) bool { return touched[layout.Index(c)] }
	}
	visit := func(s State) bool {
		reached[layout.Index(s.Cell)] = true
		for _, move := range level.Moves() {
			if !passesCells || game.Won(s) {
				break
			}
			var motion play.Motion
			_, obstacle := game.Play.Move(s.State, move, &motion)
			for _, c := range motion.Player {
				reached[layout.Index(c)], touched[layout.Index(c)] = reached[layout.Index(c)] || obstacle == play.None, true
			}
		}
		return found.win == nil && game.Won(s)
	}
	win := x.Find(visit)
	if win == plain.NoNode {
		return found
	}
	from, moves := x.WalkTo(win)
	found.win = &Walk{from.Cell, moves}
	if x.Find(visit); l.IsDungeon() {
		if from, moves := x.Softlock(); moves != "" {
			found.softlock, found.stuck = true, &Walk{from.Cell, moves}
		}
	}
	return found
}
