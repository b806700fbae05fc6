package depgraph

// place gives each slot its x, drawing it towards its neighbours, and returns the layout's width.
func (s *sheet) place() float32 {
	// Gaps shrink, down to a limit, before the layout grows wider than the panel.
	const roomy, tight, passes = 1, 0.3, 40
	spacing := float32(roomy)
	for spacing > tight && s.widestRow(spacing) > PanelWidth {
		spacing -= 0.05
	}
	width := max(PanelWidth, s.widestRow(spacing))
	for _, slot := range s.slots {
		slot.x = width / 2
	}
	for pass := range passes {
		s.sweep(pass, func(row []*slot, _ int) { settle(row, spacing, width) })
	}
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
	const nodeGap, laneGap = 26, 14
	edge := float32(margin)
	for i, s := range row {
		switch {
		case i == 0:
		case s.isLane() || row[i-1].isLane():
			edge += laneGap * spacing
		default:
			edge += nodeGap * spacing
		}
		centres = append(centres, edge+s.width/2)
		edge += s.width
	}
	return centres, edge + margin
}

func (s *sheet) widestRow(spacing float32) (widest float32) {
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
