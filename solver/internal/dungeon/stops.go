// The weighted graph of the cells at which anything happens, for searches that count moves.

package dungeon

import (
	"maps"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// stop is the start, a cell that is not floor, or one that a step leads to with no like step back. So a move that
// cannot be undone always ends on one.
type stop struct {
	cell   grid.Index
	errand errand
	hops   []hop // to the stops that can be reached without passing another; nil until measured
}

type hop struct{ stop, moves int32 }

// stopGraph has the start as its first stop. A spot is a stop and a phase: stop*phases + phase.
type stopGraph struct {
	*Graph
	meter    *budget.Meter
	flood    *grid.Flood
	first    int32 // the spot on which play begins
	detour   int32 // the moves of all errands
	stops    []stop
	stopAt   []int32 // by cell: 1 + its stop, 0 for floor, or none for a dead end
	incoming [][]hop // by stop; nil until all hops are measured
}

// newStopGraph makes errands of the required items that lie in dead ends.
func (g *Graph) newStopGraph(m *budget.Meter, from level.Cell, required bitset) *stopGraph {
	start := g.cells.Index(from)
	s := &stopGraph{Graph: g, meter: m, flood: grid.NewFlood(g.cells.Digraph, m), first: g.phaseOn(start, 0), stopAt: make([]int32, len(g.nodeOf))}
	add := func(at grid.Index) {
		if s.stopAt[at] == 0 && g.nodeOf[at] != 0 {
			s.stops = append(budget.Grow(m, s.stops, 1), stop{cell: at})
			s.stopAt[at] = int32(len(s.stops))
		}
	}
	errands := s.fillDeadEnds(start, required)
	add(start)
	for _, at := range g.special {
		if !m.Work(1) {
			return s
		}
		add(at)
		for _, next := range g.cells.Listed(at, grid.Forward) {
			if g.nodeOf[next] != 0 && (g.cells.IsAdded(at) || !g.cells.Leads(next, at)) {
				add(next)
			}
		}
	}
	for _, mouth := range slices.Sorted(maps.Keys(errands)) {
		add(mouth)
		s.stops[s.stopAt[mouth]-1].errand = errands[mouth]
	}
	// Where many stops share a large region, measuring their hops costs more than it saves.
	const mostMeasured = 100_000_000
	if s.costOfHops() > mostMeasured {
		for at := grid.Index(0); int(at) < len(g.nodeOf) && m.Work(1); at++ {
			add(at)
		}
	}
	m.Work(len(g.nodeOf))
	return s
}

// costOfHops estimates the cells that measuring every hop would visit.
func (s *stopGraph) costOfHops() (cells int) {
	sizes := make([]int, s.regions+1)
	for at, node := range s.nodeOf {
		if node <= s.regions && s.stopAt[at] == 0 {
			sizes[node]++
		}
	}
	var around [4]grid.Index
	for _, stop := range s.stops {
		largest := 0
		for _, next := range s.cells.Adjacent(stop.cell, grid.Forward, &around) {
			if node := s.nodeOf[next]; 0 < node && node <= s.regions {
				largest = max(largest, sizes[node])
			}
		}
		cells += largest
	}
	return cells
}

func (s *stopGraph) isFloor(at grid.Index) bool { return s.stopAt[at] == 0 && s.nodeOf[at] != 0 }

// floorBeside returns a cell that is no stop, one step from at and one step back; or [grid.None].
func (s *stopGraph) floorBeside(at grid.Index) grid.Index {
	around := s.cells.Adjacent(at, grid.Forward, new([4]grid.Index))
	if i := slices.IndexFunc(around, s.isFloor); i >= 0 {
		return around[i]
	}
	return grid.None
}

// hopsFrom measures a stop's hops when first asked.
func (s *stopGraph) hopsFrom(spot int32) []hop {
	here := &s.stops[s.stopOf(spot)]
	if here.hops != nil {
		return here.hops
	}
	hops := []hop{}
	for _, at := range s.flood.Run(grid.Forward, s.isFloor, here.cell)[1:] {
		if s.stopAt[at] > 0 {
			hops = append(hops, hop{s.stopAt[at] - 1, s.flood.Distance(at)})
		}
	}
	if s.cells.IsAdded(here.cell) && len(hops) > 0 {
		hops[0].moves = 0
	}
	if s.changes[s.nodeOf[here.cell]] != nil && s.floorBeside(here.cell) != grid.None {
		hops = append(hops, hop{spot / s.phases, 2}) // off it and on again
	}
	if s.meter.Reserve(int64(2 * 8 * cap(hops))) {
		here.hops = hops
	}
	return hops
}

// hopsTo returns, by stop, the hops that end there, each turned round.
func (s *stopGraph) hopsTo() [][]hop {
	if s.incoming == nil {
		s.incoming = make([][]hop, len(s.stops))
		for from := int32(0); int(from) < len(s.stops) && s.meter.Err() == nil; from++ {
			for _, h := range s.hopsFrom(from * s.phases) {
				s.incoming[h.stop] = append(s.incoming[h.stop], hop{from, h.moves})
			}
		}
	}
	return s.incoming
}

// arrive returns the spot that a hop leads to.
func (s *stopGraph) arrive(from int32, h hop) int32 {
	if s.phases == 1 {
		return h.stop
	}
	return h.stop*s.phases + s.phaseOn(s.stops[h.stop].cell, from%s.phases)
}

// stopOf spares the usual level a division.
func (s *stopGraph) stopOf(spot int32) int32 {
	if s.phases == 1 {
		return spot
	}
	return spot / s.phases
}

func (s *stopGraph) vertexOn(spot int32) int32 {
	stop := s.stopOf(spot)
	return s.vertexAt(s.stops[stop].cell, spot-stop*s.phases)
}

// setMeter lets work that is sure to be short go on after the search's meter has stopped.
func (s *stopGraph) setMeter(m *budget.Meter) { s.meter, s.flood.Meter = m, m }

// movesAlong returns the moves between spots that are each a hop from the last, with each errand on first passing.
func (s *stopGraph) movesAlong(spots []int32) string {
	var moves []byte
	done := map[grid.Index]bool{}
	for i, spot := range spots {
		here := s.stops[spot/s.phases]
		switch from := s.stops[spots[max(i-1, 0)]/s.phases].cell; {
		case i == 0:
		case from == here.cell:
			off := s.floorBeside(from)
			moves = s.cells.appendMove(s.cells.appendMove(moves, from, off), off, from)
		default:
			moves = s.appendWay(moves, from, here.cell, s.isFloor)
		}
		if here.errand.items != nil && !done[here.cell] {
			moves, done[here.cell] = s.appendErrand(moves, here), true
		}
	}
	return string(moves)
}

// appendWay appends the fewest moves between two cells, by way of those that it may pass.
func (s *stopGraph) appendWay(moves []byte, from, to grid.Index, passes func(grid.Index) bool) []byte {
	var around [4]grid.Index
	s.flood.Run(grid.Backward, func(at grid.Index) bool { return s.flood.Distance(from) == grid.Unreached && passes(at) }, to)
	for at := from; at != to; {
		ways := s.cells.Adjacent(at, grid.Forward, &around)
		next := ways[slices.IndexFunc(ways, func(n grid.Index) bool {
			return s.flood.Distance(n) == s.flood.Distance(at)-1 && (n == to || passes(n))
		})]
		moves, at = s.cells.appendMove(moves, at, next), next
	}
	return moves
}
