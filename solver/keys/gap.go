package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/base/words"
	"mazewright/level"
)

const (
	widestGap = 12 // cells
	mostGaps  = 4  // separate gaps that one explanation asks to close
)

// gap is a straight line of floor from wall to wall, across a route.
type gap []int32

func (s *Starts) explainBoring(w *Why, m *meter) {
	p := newPathfinder(newGrid(s.level), m)
	from := p.index(w.Cell)
	route := p.doorFreeRoute(from)
	if route == nil {
		return // cancelled
	}
	w.Route = p.cells(route)
	w.Sentence = fmt.Sprintf("an exit is %s away with no door between", words.Count(len(route)-1, "step"))
	gaps := p.gapsAcross(route)
	if len(gaps) == 0 {
		return
	}
	var closed []gap
	if s.graph.doors&s.graph.keys != 0 {
		m.limit = m.steps + max(whySteps, 2*int64(len(p.tiles)))
		closed = p.closeGaps(from, gaps)
	}
	w.Mends = closed != nil
	if !w.Mends {
		w.Gap = p.cells(gaps[0])
		w.Sentence += fmt.Sprintf("; the way is narrowest at %v", w.Gap[0])
		return
	}
	w.Gap = p.cells(slices.Concat(closed...))
	if len(closed) == 1 {
		w.Sentence += fmt.Sprintf("; close the gap at %v to make it valid", w.Gap[0])
	} else {
		w.Sentence += fmt.Sprintf("; close the %d marked gaps to make it valid", len(closed))
	}
}

func (p *pathfinder) doorFreeRoute(from int32) []int32 {
	exit := p.search([]int32{from}, 0, p.isExit)
	if exit == noCell {
		return nil
	}
	return p.pathTo(exit)
}

// gapsAcross lists the gaps across a route: the narrowest first, and of those the nearest to the
// exit, since closing it helps the most cells. One gap stands for a whole unbranched corridor.
func (g *grid) gapsAcross(route []int32) []gap {
	var gaps []gap
	inCorridor := false
	for i := len(route) - 2; i > 0; i-- {
		at := route[i]
		corridor := g.tiles[at] == level.Floor && g.ways(at) == 2
		switch {
		case corridor && !inCorridor:
			gaps = append(gaps, gap{at})
		case !corridor:
			across := g.stride
			if step := route[i+1] - at; step == g.stride || step == -g.stride {
				across = 1
			}
			if line := g.line(at, across); line != nil && !slices.Contains(line, route[0]) {
				gaps = append(gaps, line)
			}
		}
		inCorridor = corridor
	}
	slices.SortStableFunc(gaps, func(a, b gap) int {
		return cmp.Or(len(a)-len(b), g.ways(a[0])-g.ways(b[0]))
	})
	return gaps
}

// ways counts the neighbours of a cell that are not walls.
func (g *grid) ways(at int32) (n int) {
	for _, offset := range g.moves {
		if g.tiles[at+offset] != level.Wall {
			n++
		}
	}
	return n
}

// line returns the floor through a cell along one axis, if it is short and ends at walls or doors.
func (g *grid) line(at, offset int32) (line gap) {
	ends := func(at int32) bool { return g.tiles[at] == level.Wall || g.tiles[at].IsDoor() }
	for back := 0; !ends(at - offset); back++ {
		if at -= offset; back == widestGap {
			return nil
		}
	}
	for ; !ends(at); at += offset {
		if g.tiles[at] != level.Floor || len(line) == widestGap {
			return nil
		}
		line = append(line, at)
	}
	return line
}

// closeGaps returns gaps whose closing makes a boring start valid, or nil if it finds none.
// While no one gap is enough, it closes the first that does no harm and looks at the next route.
func (p *pathfinder) closeGaps(from int32, gaps []gap) (closed []gap) {
	for range mostGaps {
		var harmless gap
		for _, candidate := range gaps {
			if p.meter.exhausted() {
				return nil
			}
			p.fill(candidate, level.Wall)
			switch verdict := p.verdict(from); {
			case verdict == Valid:
				return append(p.reopenNeedless(from, closed), candidate)
			case verdict == Boring && harmless == nil:
				harmless = candidate
			}
			p.fill(candidate, level.Floor)
		}
		if harmless == nil {
			return nil
		}
		p.fill(harmless, level.Wall)
		closed = append(closed, harmless)
		gaps = p.gapsAcross(p.doorFreeRoute(from))
	}
	return nil
}

func (p *pathfinder) reopenNeedless(from int32, closed []gap) []gap {
	return slices.DeleteFunc(closed, func(candidate gap) bool {
		p.fill(candidate, level.Floor)
		needless := p.verdict(from) == Valid
		if !needless {
			p.fill(candidate, level.Wall)
		}
		return needless
	})
}

func (g *grid) fill(cells []int32, t level.Tile) {
	for _, at := range cells {
		g.tiles[at] = t
	}
}

// verdict classifies one cell of the grid as it now stands, looking no farther than it must.
func (p *pathfinder) verdict(from int32) Verdict {
	for held := level.Letters(0); ; {
		found := held
		exit := p.search([]int32{from}, held, func(at int32) bool {
			found |= p.keyAt(at)
			return p.isExit(at)
		})
		switch {
		case exit != noCell && held == 0:
			return Boring
		case exit != noCell:
			return Valid
		case found == held:
			return Unsolvable
		}
		held = found
	}
}
