package keys

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// heatSteps is about a second of work.
const heatSteps = 50_000_000

// Heat holds, for each valid start, the fewest doors that a route from it opens. All doors with one
// letter count as one, and so do all shut gates. Each lock counts.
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
	return int(h.doors[h.starts.surveyor.Area(c)])
}

// Heat counts the doors that each valid start needs.
func (s *Starts) Heat(ctx context.Context) (*Heat, error) {
	m := s.meter(ctx, nil)
	steps := newQuota(m, heatSteps)
	h := &Heat{starts: s, doors: make([]uint8, len(s.verdicts))}
	useful := s.usefulBarriers()
	required := s.requiredByArea(useful, steps)
	e := explorer{Explorer: s.surveyor.Explorer(m)}
	for a, verdict := range s.verdicts {
		if verdict != Valid || s.surveyor.Candidates(a) == 0 {
			continue
		}
		doors := max(required[a].Len(), 1)
		if !steps.spent() {
			e.from = int32(a)
			fewest := exitCuts(m, e, useful).fewest(required[a], steps)
			if !steps.spent() {
				doors = fewest.Len()
			}
		}
		h.doors[a], h.Max = uint8(doors), max(h.Max, doors)
	}
	h.Exact = !steps.spent() && s.Unsettled() == 0 && (!useful.Has(engine.Last) || s.parts.Locks.Has(engine.Last))
	if h.Max > 0 {
		h.Hardest = h.farthest(newMeter(ctx))
	}
	return unlessCancelled(ctx, h)
}

// requiredByArea classifies once without each barrier, which serves all areas together.
func (s *Starts) requiredByArea(useful barriers, steps quota) []barriers {
	required := make([]barriers, len(s.verdicts))
	classify := s.surveyor.Classifier(steps.meter)
	for barrier := range useful.All() {
		if s.Valid == 0 || steps.spent() {
			break
		}
		for a, verdict := range classify(engine.All.Without(barrier)) {
			if verdict == Unsolvable && steps.meter.Err() == nil {
				required[a] = required[a].With(barrier)
			}
		}
	}
	return required
}

// farthest prefers a cell where placing the start would not replace a waypoint.
func (h *Heat) farthest(m *budget.Meter) (best level.Cell) {
	l := h.starts.level
	cells, onFloor := l.Bounds().Cells(), false
	if layout := grid.NewLayout(l.Rows(), l.Cols()); l.HasExit() {
		cells = func(yield func(level.Cell) bool) {
			for _, at := range nearestToExit(m, l) {
				if !yield(layout.Cell(at)) {
					return
				}
			}
		}
	}
	for c := range cells {
		if h.At(c) == h.Max && (l.At(c) != level.Waypoint || !onFloor) {
			best, onFloor = c, l.At(c) != level.Waypoint
		}
	}
	return best
}
