// Placement within rows by isotonic regression (pool adjacent violators).

package depgraph

import "slices"

// place gives each slot its x, drawing it towards its neighbours, and returns the layout's width.
func (s *layering) place() float32 {
	// Gaps shrink, down to a limit, before the layout grows wider than the panel.
	const roomy, tight, passes = 1, 0.3, 40
	spacing := float32(roomy)
	for spacing > tight && s.widestRow(spacing) > panelWidth {
		spacing -= 0.05
	}
	width := max(panelWidth, s.widestRow(spacing))
	for _, slot := range s.slots {
		slot.x = width / 2
	}
	for pass := range passes {
		s.sweep(pass, func(row []*slot, _ int) { settle(row, spacing, width) })
	}
	s.straighten(spacing, width)
	left, right := width, float32(0)
	for _, slot := range s.slots {
		left, right = min(left, slot.x-slot.width/2), max(right, slot.x+slot.width/2)
	}
	for _, slot := range s.slots {
		slot.x += (width - left - right) / 2
	}
	return width
}

// pack returns the centres of a row's slots when they stand as far left as they may, and the width that the row then takes.
func pack(row []*slot, spacing float32) (centres []float32, width float32) {
	edge := float32(margin)
	for i, s := range row {
		if i > 0 {
			edge += gap(row[i-1], s) * spacing
		}
		centres = append(centres, edge+s.width/2)
		edge += s.width
	}
	return centres, edge + margin
}

func (s *layering) widestRow(spacing float32) (widest float32) {
	for _, row := range s.rows {
		_, width := pack(row, spacing)
		widest = max(widest, width)
	}
	return widest
}

// settle moves a row's slots as near to their neighbours as their order and gaps allow, in the sense
// of least squares: slots that would overlap are pooled, and move as one.
func settle(row []*slot, spacing, width float32) {
	type pool struct {
		end          int
		pull, weight float32
	}
	shift := func(p pool) float32 { return p.pull / p.weight }
	centres, taken := pack(row, spacing)
	var pools []pool
	for i, s := range row {
		const inertia, straightLane = 0.01, 8
		p := pool{i + 1, inertia * (s.x - centres[i]), inertia}
		for _, links := range s.links {
			for _, other := range links {
				weight := float32(1)
				if s.isLane() && other.isLane() {
					weight = straightLane
				}
				p.pull, p.weight = p.pull+weight*(other.x-centres[i]), p.weight+weight
			}
		}
		for last := len(pools) - 1; last >= 0 && shift(pools[last]) > shift(p); last-- {
			p.pull, p.weight, pools = p.pull+pools[last].pull, p.weight+pools[last].weight, pools[:last]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for ; i < p.end; i++ {
			row[i].x = centres[i] + min(max(shift(p), 0), width-taken)
		}
	}
}

func gap(a, b *slot) float32 {
	const nodeGap, laneGap = 26, 14
	if a.isLane() || b.isLane() {
		return laneGap
	}
	return nodeGap
}

// straighten gives each run of lanes one x for as long as the slots beside them leave room.
func (s *layering) straighten(spacing, width float32) {
	const squeeze = 0.6 // a straight line is worth a narrower gap
	room := func(lane *slot) (from, to float32) {
		from, to = margin, width-margin
		if row := s.rows[lane.row]; lane.rank > 0 {
			left := row[lane.rank-1]
			from = left.x + left.width/2 + gap(left, lane)*spacing*squeeze
		}
		if row := s.rows[lane.row]; lane.rank+1 < len(row) {
			right := row[lane.rank+1]
			to = right.x - right.width/2 - gap(lane, right)*spacing*squeeze
		}
		return from, to
	}
	done := map[*slot]bool{}
	for _, row := range s.rows {
		for _, lane := range row {
			var run []*slot
			from, to, sum := float32(0), width, float32(0)
			for lane.isLane() && !done[lane] {
				low, high := room(lane)
				if max(from, low) > min(to, high) {
					break
				}
				from, to, sum = max(from, low), min(to, high), sum+lane.x
				run, done[lane] = append(run, lane), true
				if next := slices.IndexFunc(lane.links[down], (*slot).isLane); next >= 0 {
					lane = lane.links[down][next]
				}
			}
			for _, lane := range run {
				lane.x = min(max(sum/float32(len(run)), from), to)
			}
		}
	}
}
