package areas

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// Trial plays from one cell of a key maze whose tiles may change between questions. It searches cell by
// cell, and so looks no farther than it must.
type Trial struct {
	*grid.Grid
	search *grid.BFS
	from   grid.Index
}

// NewTrial returns the trial of a grid that the engine accepts.
func NewTrial(m *budget.Meter, g *grid.Grid, from level.Cell) Trial {
	return Trial{g, grid.NewBFS(g.Layout, m), g.Index(from)}
}

func (t Trial) isExit(at grid.Index) bool { return t.Tiles[at] == level.Exit }

// exit returns the nearest exit for a player who holds some keys, and with taking picks up those on the way.
func (t Trial) exit(held *level.Letters, taking bool) grid.Index {
	return t.search.Find(func(_, to grid.Index) bool {
		tile := t.Tiles[to]
		if taking && tile.IsKey() {
			*held = held.With(tile.Letter())
		}
		return tile != level.Wall && (!tile.IsDoor() || held.Has(tile.Letter()))
	}, t.isExit, t.from)
}

// FreeRoute returns the cells of a shortest way to win that opens nothing, if there is one.
func (t Trial) FreeRoute() (route []grid.Index, moves int, shortest bool) {
	exit := t.exit(new(level.Letters), false)
	if exit == grid.None {
		return nil, 0, false
	}
	return t.search.PathTo(exit), t.search.Distance(exit), true
}

// Verdict returns the verdict of the cell.
func (t Trial) Verdict() engine.Verdict {
	var held level.Letters
	if t.exit(&held, false) != grid.None {
		return engine.Boring
	}
	if first := t.Tiles[t.from]; first.IsKey() {
		held = only(first.Letter())
	}
	for before := level.AllLetters + 1; held != before; {
		if before = held; t.exit(&held, true) != grid.None {
			return engine.Valid
		}
	}
	return engine.Unsolvable
}
