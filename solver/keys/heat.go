package keys

import (
	"context"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/level"
)

// heatSteps is about a second of work.
const heatSteps = 50_000_000

// Heat holds, for each valid start, the fewest door letters that a route from it opens.
type Heat struct {
	Max     int        // over all starts; 0 if none is valid
	Hardest level.Cell // if Max > 0: of the starts that need Max doors, the farthest from an exit
	Exact   bool       // false if the level was too tangled to settle; figures then mean "at least"

	starts *Starts
	doors  []uint8 // by area
}

// At returns in constant time the number of doors that c needs, or 0 if it is not a valid start.
func (h *Heat) At(c level.Cell) int {
	if h.starts.At(c) != Valid {
		return 0
	}
	return int(h.doors[h.starts.graph.areaAt(c)])
}

// Heat counts the doors that each valid start needs.
func (s *Starts) Heat(ctx context.Context) (*Heat, error) {
	g, m := s.graph, newMeter(ctx)
	steps := newQuota(m, heatSteps)
	h := &Heat{starts: s, doors: make([]uint8, len(g.areas))}
	required := s.requiredByRegion(steps)
	e := newExplorer(g, m, noArea)
	for a, verdict := range s.verdicts {
		if verdict != Valid || g.areas[a].starts == 0 {
			continue
		}
		doors := max(required[a].Len(), 1)
		if !steps.spent() {
			e.from = int32(a)
			fewest := e.exitCuts(g.doors&g.keys).fewest(required[a], steps)
			if !steps.spent() {
				doors = fewest.Len()
			}
		}
		h.doors[a], h.Max = uint8(doors), max(h.Max, doors)
	}
	h.Exact = !steps.spent()
	if h.Max > 0 {
		h.Hardest = h.farthest(m)
	}
	return unlessCancelled(ctx, h)
}

// requiredByRegion classifies once without each letter, which serves all regions together.
func (s *Starts) requiredByRegion(steps quota) []level.Letters {
	required := make([]level.Letters, len(s.verdicts))
	c := newClassifier(s.graph, steps.meter)
	for l := range (s.graph.doors & s.graph.keys).All() {
		if s.Valid == 0 || steps.spent() {
			break
		}
		for a, verdict := range c.classify(level.AllLetters.Without(l)) {
			if verdict == Unsolvable {
				required[a] = required[a].With(l)
			}
		}
	}
	return required
}

// farthest prefers a cell where placing the start would not replace a waypoint.
func (h *Heat) farthest(m *budget.Meter) (best level.Cell) {
	l := h.starts.level
	p := newPathfinder(l, m)
	var exits []grid.Index
	for c := range l.Find(level.Exit) {
		exits = append(exits, p.Index(c))
	}
	onFloor := false
	for _, at := range p.Flood(func(_, to grid.Index) bool { return p.Tiles[to] != level.Wall }, exits...) {
		if c := p.Cell(at); h.At(c) == h.Max && (l.At(c) != level.Waypoint || !onFloor) {
			best, onFloor = c, l.At(c) != level.Waypoint
		}
	}
	return best
}
