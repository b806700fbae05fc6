package keys

import (
	"context"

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
	g, m := s.graph, newMeter(ctx, heatSteps)
	h := &Heat{starts: s, doors: make([]uint8, len(g.areas))}
	required := s.requiredByRegion(m)
	e := newExplorer(g, m, noArea)
	for a, verdict := range s.verdicts {
		if verdict != Valid || g.areas[a].starts == 0 {
			continue
		}
		doors := max(required[a].Len(), 1)
		if !m.exhausted() {
			e.from = int32(a)
			if fewest := e.exitNeeds(g.doors & g.keys).fewest(required[a]); !m.exhausted() {
				doors = fewest.Len()
			}
		}
		h.doors[a], h.Max = uint8(doors), max(h.Max, doors)
	}
	h.Exact = !m.exhausted()
	if h.Max > 0 {
		h.Hardest = h.farthest(m)
	}
	return unlessCancelled(ctx, h)
}

// requiredByRegion classifies once without each letter, which serves all regions together.
func (s *Starts) requiredByRegion(m *meter) []level.Letters {
	required := make([]level.Letters, len(s.verdicts))
	c := newClassifier(s.graph, m)
	for l := range (s.graph.doors & s.graph.keys).All() {
		if s.Valid == 0 || m.exhausted() {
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
func (h *Heat) farthest(m *meter) (best level.Cell) {
	l := h.starts.level
	p := newPathfinder(newGrid(l), m)
	var exits []int32
	for c := range l.Find(level.Exit) {
		exits = append(exits, p.index(c))
	}
	onFloor := false
	p.search(exits, level.AllLetters, func(at int32) bool {
		if c, floor := p.cell(at), p.tiles[at] != level.Waypoint; h.At(c) == h.Max && (floor || !onFloor) {
			best, onFloor = c, floor
		}
		return false
	})
	return best
}
