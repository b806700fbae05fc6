package keys

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
)

// untimedSteps is a few seconds of work. It ends a call that has no time limit.
const untimedSteps = 500_000_000

// dungeonEngine is the engine for any level. Its areas are the vertices of a [dungeon.Graph].
type dungeonEngine struct {
	*dungeon.Graph
	level *level.Level
}

func newDungeonEngine(ctx context.Context, l *level.Level) (*dungeonEngine, error) {
	m := newMeter(ctx)
	return settled(ctx, m, &dungeonEngine{dungeon.New(m, l), l})
}

func (d *dungeonEngine) drawn() (barriers, level.Letters) { return d.Barriers, d.Keys }

func (d *dungeonEngine) areaAt(c level.Cell) int32 { return d.Vertex(c) }

func (d *dungeonEngine) candidates(area int) int { return d.Candidates(area) }

func (d *dungeonEngine) classifier(m *budget.Meter) func(barriers) []Verdict {
	boring := d.Winners(m, dungeon.Rules{})
	return func(allowed barriers) []Verdict {
		verdicts := make([]Verdict, len(boring))
		for v, wins := range d.Winners(m, dungeon.Rules{Allowed: allowed}) {
			verdicts[v] = verdictOf(boring[v], wins)
		}
		return verdicts
	}
}

func (d *dungeonEngine) nearestToExit(m *budget.Meter) []grid.Index { return d.NearestToExit(m) }

func (d *dungeonEngine) meter(ctx, timed context.Context) *budget.Meter {
	if timed != nil {
		return newMeter(timed)
	}
	return newMeter(ctx).Limit(untimedSteps)
}

type dungeonExplorer struct {
	*dungeonEngine
	meter *budget.Meter
	from  int32
}

func (d *dungeonEngine) explorer(m *budget.Meter, area int32) explorer {
	return &dungeonExplorer{d, m, area}
}

func (e *dungeonExplorer) moveTo(area int32) { e.from = area }

func (e *dungeonExplorer) wins(allowed barriers) bool {
	return e.Wins(e.meter, e.from, dungeon.Rules{Allowed: allowed})
}

func (e *dungeonExplorer) explore(allowed barriers, free bool) reachable {
	if e.meter.Err() != nil {
		return reachable{}
	}
	rules := dungeon.Rules{Allowed: allowed}
	if free {
		rules.Free = allowed
	}
	found, _ := e.exploreUnder(rules)
	return found
}

func (e *dungeonExplorer) reach() (reachable, func(level.Cell) bool) {
	return e.exploreUnder(dungeon.Usual)
}

func (e *dungeonExplorer) exploreUnder(rules dungeon.Rules) (reachable, func(level.Cell) bool) {
	r := e.Reach(e.meter, e.from, rules)
	return reachable{r.Keys, r.Opened, r.Faced, r.Treasure, e.Wins(e.meter, e.from, rules)}, r.Has
}

func (e *dungeonExplorer) route(timed *budget.Meter, from level.Cell, allowed barriers) dungeon.Route {
	return e.Route(timed, from, allowed, dungeon.Thorough)
}

func (e *dungeonExplorer) wayOut(from level.Cell, steps quota) []Step {
	n := exitCuts(e.meter, e, e.Barriers)
	route := e.Route(e.meter, from, n.few(steps), dungeon.Any)
	return eventsOf(stepsAlong(e.level, from, route.Moves, false))
}

// dungeonTrial builds the graph afresh for each question, from the walls that the board has gained.
type dungeonTrial struct {
	board
	meter *budget.Meter
	from  level.Cell
}

func (d *dungeonEngine) trial(m *budget.Meter, b board, from level.Cell) wallTrial {
	return dungeonTrial{b, m, from}
}

func (t dungeonTrial) edited() *level.Level {
	d := t.level.Edit()
	for c := range t.level.Find(level.Floor) {
		d.Set(c, t.Tiles[t.Index(c)])
	}
	return d.Level()
}

func (t dungeonTrial) verdict() Verdict {
	g := dungeon.New(t.meter, t.edited())
	if g == nil {
		return NoVerdict
	}
	return verdictIn(g, t.meter, t.from)
}

func verdictIn(g *dungeon.Graph, m *budget.Meter, from level.Cell) Verdict {
	return verdictOf(g.Wins(m, g.Vertex(from), dungeon.Rules{}), g.Wins(m, g.Vertex(from), dungeon.Usual))
}

func (t dungeonTrial) freeRoute() (route []grid.Index, shortest bool) {
	g := dungeon.New(t.meter, t.edited())
	if g == nil {
		return nil, false
	}
	found := g.Route(t.meter, t.from, 0, dungeon.Quick)
	for _, c := range cellsAlong(t.level, t.from, found.Moves) {
		route = append(route, t.Index(c))
	}
	return route, found.AtLeast == len(found.Moves)
}

// suggest tries the cells at which an edit is likeliest to matter, and then all the others.
func (d *dungeonEngine) suggest(t *editSearch) {
	b, marked := newBoard(d.level), markedCells(d.level)
	tiles := []level.Tile{level.Floor, level.Wall}
	for _, drawn := range d.level.Drawn() {
		if tile, ok := counterpart(drawn); ok && !slices.Contains(tiles, tile) {
			tiles = append(tiles, tile)
		}
	}
	type candidate struct {
		cell  level.Cell
		place place
	}
	var likely, others []candidate
	tried := map[place]bool{}
	for c := range d.level.Bounds().Cells() {
		at, old := b.Index(c), d.level.At(c)
		if marked[at] || old.PlaysAs() != old || old == level.Exit || !t.meter.Work(1) {
			continue
		}
		p := place{areas: [4]int32{d.Vertex(c)}, wall: old == level.Wall}
		for i, next := range b.Neighbours(at) {
			if p.wall {
				p.areas[i] = d.Vertex(b.Cell(next))
			}
		}
		slices.Sort(p.areas[:])
		if !tried[p] || old == level.Floor && b.degree(at) == 2 {
			tried[p], likely = true, append(likely, candidate{c, p})
		} else {
			others = append(others, candidate{c, p})
		}
	}
	for _, at := range slices.Concat(likely, others) {
		for _, tile := range tiles {
			edited := d.level.With(at.cell, tile)
			if edited == d.level {
				continue
			}
			next := &dungeonEngine{dungeon.New(t.meter, edited), edited}
			if next.Graph == nil {
				return
			}
			gain := count(next, next.classifier(t.meter)(allBarriers)).Valid - t.starts.Valid
			t.keep(at.cell, tile, job{at.place, tile.Kind()}, gain)
		}
	}
}

// counterpart returns the key of a barrier, or the barrier of a key.
func counterpart(t level.Tile) (level.Tile, bool) {
	switch {
	case t.IsDoor():
		return level.Key(t.Letter()), true
	case t.IsKey():
		return level.Door(t.Letter()), true
	}
	other, ok := map[level.Tile]level.Tile{
		level.Lock: level.SmallKey, level.SmallKey: level.Lock,
		level.GateShut: level.Lever, level.GateOpen: level.Lever, level.Lever: level.GateShut,
	}[t]
	return other, ok
}
