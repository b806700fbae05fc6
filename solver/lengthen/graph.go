package lengthen

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/lengthen/check"
)

// graph is the level as the search sees it. All workers share it, and none changes it.
type graph struct {
	*grid.Grid
	level    *level.Level
	game     *check.Game
	maxWalls int
	free     []bool // by index: a wall may go there

	// Most cells lead to their four neighbours. Those at arrows, stairs and portals have a list in links.
	linksOf []int32 // by index: its place in links, or 0
	links   [][]grid.Index

	starts, exits []grid.Index
	obstacles     []grid.Index // the tiles that a leg may have to keep out of
	kept          []grid.Index // must stay within reach
	harmless      [256]bool    // by tile: a pickup that it never hurts to take early
	exitsEndPlay  bool         // whenever they are entered
	oneItinerary  bool         // nothing that the player does changes the level, so the estimate is exact
}

func newGraph(l *level.Level, rules check.Rules, kept []level.Cell) *graph {
	g := &graph{Grid: grid.New(l), level: l, game: check.NewGame(l, rules.Via), links: [][]grid.Index{nil}}
	g.maxWalls = min(rules.MaxWalls, g.Rows*g.Cols)
	g.free, g.linksOf = make([]bool, g.Size()), make([]int32, g.Size())
	g.starts, g.kept, g.exits = g.indexes(rules.Starts), g.indexes(kept), g.indexes(l.Exits())
	g.exitsEndPlay = len(rules.Via) == 0
	g.oneItinerary = len(rules.Via) == 0 || !slices.Contains(rules.Starts, rules.Via[0])
	for _, t := range l.DrawnWith(func(r *rule.Rule) bool { return len(r.Needs)+len(r.Effects) > 0 }) {
		g.oneItinerary, g.exitsEndPlay = false, g.exitsEndPlay && !l.Rule(t).MustTake
		if g.harmless[t] = isHarmless(l, l.Rule(t)); !g.harmless[t] {
			g.obstacles = append(g.obstacles, g.indexes(slices.Collect(l.Find(t)))...)
		}
	}
	g.findFree(l, rules)
	if l.IsDungeon() {
		g.findLinks(l)
	}
	return g
}

func isHarmless(l *level.Level, r *rule.Rule) bool {
	return r.Only(rule.Gives, rule.Once) && !l.Has(func(other *rule.Rule) bool {
		return slices.ContainsFunc(other.Clauses, func(c rule.Clause) bool {
			return r.Supplies(c.Item) && c.Count == 0 // it is needed not to be held, or is set, cleared or toggled
		})
	})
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
			if end, isPortal := l.PortalEnd(to); isPortal && move != level.TakeStairs {
				to, regular = end, false
			}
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
