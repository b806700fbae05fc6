package lengthen

import (
	"slices"

	"mazewright/internal/budget"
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
	uneven        []bool       // by index: a step onto it or off it may be no plain one
	exact         bool         // every move is one step, which walls can only forbid; so the estimate can prove a design best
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
	g.exitsEndPlay = len(rules.Via) == 0 && !l.Has(func(r *rule.Rule) bool { return r.Target })
	uneven := unevenCells(l, rules)
	g.uneven, g.obstacles = g.Set(uneven), g.Indexes(uneven)
	g.exact = len(uneven)+len(l.Marks(level.Crate)) == 0
	g.oneItinerary = g.exact && (len(rules.Via) == 0 || !slices.Contains(rules.Starts, rules.Via[0]))
	for _, t := range l.DrawnWith(func(r *rule.Rule) bool { return len(r.Needs)+len(r.Effects) > 0 }) {
		g.oneItinerary, g.exitsEndPlay = false, g.exitsEndPlay && !l.Rule(t).MustTake
		if g.harmless[t] = isHarmless(l, l.Rule(t)); !g.harmless[t] {
			g.obstacles = append(g.obstacles, g.Indexes(slices.Collect(l.Find(t)))...)
		}
	}
	for c := range rules.Area.Cells() {
		g.free[g.Index(c)] = checker.MayWall(c)
	}
	if g.addLinks(l); !g.exact { // what only play can come to is left to the checker
		flood := grid.NewFlood(g.Digraph, budget.Endless())
		flood.Run(grid.Forward, func(at grid.Index) bool { return !g.exitsEndPlay || !l.Rule(g.Tiles[at]).Wins }, g.starts...)
		g.kept = slices.DeleteFunc(g.kept, func(at grid.Index) bool { return flood.Distance(at) == grid.Unreached })
	}
	return g
}

// unevenCells returns those whose rules a search of the grid cannot follow, such as ice, plates and one-sided doors.
func unevenCells(l *level.Level, rules check.Rules) []level.Cell {
	cells := l.Where(func(r *rule.Rule) bool {
		known := r.Only(rule.Needs, rule.Spends, rule.Gives, rule.Sets, rule.Clears, rule.Toggles, rule.Enter, rule.Leave, rule.Once, rule.Starts, rule.Wins)
		return !known && !r.Wall || r.Once && r.NoEnter|r.NoLeave != 0
	})
	for portal := range slices.Chunk(l.Marks(level.Portal), 2) {
		if len(l.Marks(level.Crate)) > 0 || slices.ContainsFunc(portal, func(c level.Cell) bool { return !l.IsFloor(l.At(c)) || slices.Contains(rules.Via, c) }) {
			cells = append(cells, portal...)
		}
	}
	return cells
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
			if !g.uneven[portal[0]] && g.Cut(from, portal[0]) {
				links = append(links, [2]grid.Index{from, portal[1]})
			}
		}
	}
	for _, link := range links {
		g.Link(link[0], link[1])
	}
	g.LinkPairs(l.Marks(level.Stairs), true)
}
