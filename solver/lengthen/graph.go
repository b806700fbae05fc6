package lengthen

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/lengthen/check"
)

// graph is the level as the search sees it. All workers share it, and none changes it.
type graph struct {
	*grid.Digraph
	level    *level.Level
	game     *check.Game
	maxWalls int
	tidy     bool
	free     []bool // by index: a wall may go there

	starts, exits []grid.Index
	obstacles     []grid.Index // the tiles that a leg may have to keep out of
	kept          []grid.Index // must stay within reach
	harmless      [256]bool    // by tile: a pickup that it never hurts to take early
	exitsEndPlay  bool         // whenever they are entered
	oneItinerary  bool         // nothing that the player does changes the level, so the estimate is exact
}

func newGraph(l *level.Level, rules check.Rules, checker *check.Checker) *graph {
	g := &graph{Digraph: grid.NewDigraph(l), level: l, tidy: rules.Tidy, game: check.NewGame(l, rules.Via)}
	g.maxWalls = min(rules.MaxWalls, g.Rows*g.Cols)
	g.free = make([]bool, g.Size())
	g.starts, g.kept, g.exits = g.Indexes(rules.Starts), g.Indexes(checker.Kept), g.Indexes(l.Exits())
	g.kept = slices.DeleteFunc(g.kept, func(at grid.Index) bool { // a step onto a portal is one to its end
		_, isPortal := l.PortalEnd(g.Cell(at))
		return isPortal
	})
	g.exitsEndPlay = len(rules.Via) == 0
	g.oneItinerary = len(rules.Via) == 0 || !slices.Contains(rules.Starts, rules.Via[0])
	for _, t := range l.DrawnWith(func(r *rule.Rule) bool { return len(r.Needs)+len(r.Effects) > 0 }) {
		g.oneItinerary, g.exitsEndPlay = false, g.exitsEndPlay && !l.Rule(t).MustTake
		if g.harmless[t] = isHarmless(l, l.Rule(t)); !g.harmless[t] {
			g.obstacles = append(g.obstacles, g.Indexes(slices.Collect(l.Find(t)))...)
		}
	}
	for c := range rules.Area.Cells() {
		g.free[g.Index(c)] = checker.MayWall(c)
	}
	g.addLinks(l)
	return g
}

func isHarmless(l *level.Level, r *rule.Rule) bool {
	return r.Only(rule.Gives, rule.Once) && !l.Has(func(other *rule.Rule) bool {
		return slices.ContainsFunc(other.Clauses, func(c rule.Clause) bool {
			return r.Supplies(c.Item) && c.Count == 0 // it is needed not to be held, or is set, cleared or toggled
		})
	})
}

// addLinks makes a step onto a portal lead to its end.
func (g *graph) addLinks(l *level.Level) {
	g.CutDirections(l)
	var links [][2]grid.Index
	for portal := range slices.Chunk(g.Indexes(l.Marks(level.Portal)), 2) {
		for _, from := range g.Neighbours(portal[0]) {
			if g.Cut(from, portal[0]) {
				links = append(links, [2]grid.Index{from, portal[1]})
			}
		}
	}
	for _, link := range links {
		g.Link(link[0], link[1])
	}
	g.LinkPairs(l.Marks(level.Stairs), true)
}
