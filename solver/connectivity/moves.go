// The graph of all moves that some state of the barriers allows.

package connectivity

import (
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// node is a cell on which a move ends, by its index. Those past the grid are a player who is passing over ice or
// a conveyor in some direction, so that the slides along one strip of ice share their steps.
type node = int32

// arc is a step to a node. It sets foot on via, which is not the node's cell if a portal starts there.
type arc struct {
	to  node
	via grid.Index
}

type graph struct {
	*grid.Grid
	level  *level.Level
	rules  [256]*rule.Rule
	linked []bool // by cell: stairs or a portal start on it

	forcing []grid.Index        // the cells of ice and conveyors
	passing map[grid.Index]node // the first of the four nodes of each

	hasCrates bool // which may stand anywhere
	exitsEnd  bool // nothing else is needed for a win, so play never goes on from an exit
}

func newGraph(l *level.Level) *graph {
	g := &graph{Grid: grid.New(l), level: l, passing: map[grid.Index]node{}, hasCrates: len(l.Marks(level.Crate)) > 0}
	g.exitsEnd = !l.Has(func(r *rule.Rule) bool { return r.MustTake || r.Target })
	g.linked = g.Set(append(l.Marks(level.Stairs), l.Marks(level.Portal)...))
	for _, t := range append(l.Drawn(), level.Wall, level.Floor) {
		g.rules[t] = l.Rule(t)
	}
	for _, c := range l.Where((*rule.Rule).Forces) {
		g.passing[g.Index(c)] = node(g.nodes())
		g.forcing = append(g.forcing, g.Index(c))
	}
	return g
}

func (g *graph) nodes() int { return g.Size() + 4*len(g.forcing) }

func (g *graph) rule(at grid.Index) *rule.Rule { return g.rules[g.Tiles[at]] }

func (g *graph) isRest(n node) bool { return int(n) < g.Size() }

func (g *graph) cellOf(n node) grid.Index {
	if g.isRest(n) {
		return n
	}
	return g.forcing[(int(n)-g.Size())/4]
}

// arcs lists those that leave n, in the given array.
func (g *graph) arcs(n node, array *[9]arc) []arc {
	out, at := array[:0], g.cellOf(n)
	if !g.isRest(n) {
		forced := play.Forced(g.rule(at), level.Directions()[(int(n)-g.Size())%4])
		for way, d := range level.Directions() {
			if d == forced {
				out = g.step(out, at, way)
				if next := at + g.Moves()[way]; len(out) == 0 || g.mayBlock(next) || g.rule(next).NoEnter&d.Way() != 0 {
					out = append(out, arc{at, at})
				}
			}
		}
		return out
	}
	if g.exitsEnd && g.rule(at).Wins {
		return nil
	}
	for way := range 4 {
		out = g.step(out, at, way)
	}
	if g.linked[at] {
		if end, ok := g.level.OtherEnd(g.Cell(at)); ok && g.level.At(end) != level.Wall {
			out = append(out, arc{g.Index(end), g.Index(end)})
		}
	}
	return out
}

// step adds where a step from a cell may lead, unless a wall or a lasting direction forbids it.
func (g *graph) step(out []arc, from grid.Index, way int) []arc {
	to, d := from+g.Moves()[way], level.Directions()[way].Way()
	left, entered := g.rule(from), g.rule(to)
	if entered.Wall || left.NoLeave&d != 0 && !left.Once || entered.NoEnter&d != 0 && !entered.Once {
		return out
	}
	if g.linked[to] {
		if end, ok := g.level.PortalEnd(g.Cell(to)); ok {
			if g.level.At(end) != level.Wall {
				out = append(out, arc{g.Index(end), to})
			}
			if g.mayBlock(g.Index(end)) {
				out = append(out, arc{to, to})
			}
			return out
		}
	}
	if entered.Forces() {
		return append(out, arc{g.passing[to] + node(way), to})
	}
	return append(out, arc{to, to})
}

// mayBlock reports whether some state keeps the player off a cell, which ends a slide early or makes a portal fail.
func (g *graph) mayBlock(at grid.Index) bool {
	r := g.rule(at)
	return r.Wall || r.Hole || len(r.Needs) > 0 || g.hasCrates
}
