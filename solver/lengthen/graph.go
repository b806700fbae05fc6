package lengthen

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/lengthen/check"
)

// graph is the level as the search sees it. All workers share it, and none changes it.
type graph struct {
	*grid.Grid
	level    *level.Level
	game     *check.Game
	maxWalls int
	free     []bool // by index: a wall may go there

	// Most cells lead to their four neighbours. Those at arrows and stairs have a list in links.
	linksOf []int32 // by index: its place in links, or 0
	links   [][]grid.Index

	starts, exits []grid.Index
	obstacles     []grid.Index // the tiles that a leg may have to keep out of
	kept          []grid.Index // must stay within reach
	exitsEndPlay  bool         // whenever they are entered
	oneItinerary  bool         // nothing that the player does changes the level, so the estimate is exact
}

func newGraph(l *level.Level, rules check.Rules, kept []level.Cell) *graph {
	g := &graph{Grid: grid.New(l), level: l, game: check.NewGame(l, rules.Via), links: [][]grid.Index{nil}}
	g.maxWalls = min(rules.MaxWalls, g.Rows*g.Cols)
	g.free, g.linksOf = make([]bool, g.Size()), make([]int32, g.Size())
	g.starts, g.kept, g.exits = g.indexes(rules.Starts), g.indexes(kept), g.indexes(slices.Collect(l.Find(level.Exit)))
	g.exitsEndPlay = len(rules.Via) == 0
	g.oneItinerary = len(rules.Via) == 0 || !slices.Contains(rules.Starts, rules.Via[0])
	for at, t := range g.Tiles {
		if t.Rule().IsBarrier() || t == level.GateOpen || t == level.Lever {
			g.obstacles = append(g.obstacles, grid.Index(at))
			g.oneItinerary = false
		} else if t.Rule().Once && !t.IsKey() {
			g.oneItinerary, g.exitsEndPlay = false, g.exitsEndPlay && t != level.Treasure
		}
	}
	g.findFree(l, rules)
	if l.IsDungeon() {
		g.findLinks(l)
	}
	return g
}

func (g *graph) indexes(cells []level.Cell) []grid.Index {
	indexes := make([]grid.Index, len(cells))
	for i, c := range cells {
		indexes[i] = g.Index(c)
	}
	return indexes
}

func (g *graph) findFree(l *level.Level, rules check.Rules) {
	for c := range rules.Area.Cells() {
		g.free[g.Index(c)] = l.At(c) == level.Floor
	}
	for _, c := range slices.Concat(rules.Starts, rules.Via, l.Marked()) {
		g.free[g.Index(c)] = false
	}
}

func (g *graph) findLinks(l *level.Level) {
	var leadsTo []grid.Index
	for c := range l.Bounds().Cells() {
		regular := true
		leadsTo = leadsTo[:0]
		for _, move := range level.Moves() {
			to, obstacle := play.Destination(l, c, move)
			if obstacle == play.None {
				leadsTo = append(leadsTo, g.Index(to))
			}
			regular = regular && obstacle != play.Arrow && (move != level.TakeStairs || obstacle != play.None)
		}
		if !regular {
			g.linksOf[g.Index(c)], g.links = int32(len(g.links)), append(g.links, slices.Clone(leadsTo))
		}
	}
}
