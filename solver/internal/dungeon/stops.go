// The weighted graph of the cells at which anything happens, for searches that count moves.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
)

// stop is the start, a cell that is not floor, or one that an arrow points at. So a move that cannot be
// undone always ends on one.
type stop struct {
	cell grid.Index
	hops []hop // to the stops that can be reached without passing another; nil until measured
}

type hop struct{ stop, moves int32 }

// stopGraph has the start as its first stop. A spot is a stop and a phase: stop*phases + phase.
type stopGraph struct {
	*cellSearch
	stops    []stop
	stopAt   []int32 // by cell: 1 + its stop, or 0
	incoming [][]hop // by stop; nil until all hops are measured
}

func (g *Graph) newStopGraph(m *budget.Meter, from level.Cell) *stopGraph {
	s := &stopGraph{cellSearch: g.newCellSearch(m), stopAt: make([]int32, len(g.nodeOf))}
	add := func(at grid.Index) {
		if s.stopAt[at] == 0 {
			s.stops = append(s.stops, stop{cell: at})
			s.stopAt[at] = int32(len(s.stops))
		}
	}
	add(g.grid.Index(from))
	for at, t := range g.grid.Tiles {
		if t == level.Floor || t == level.Wall {
			continue
		}
		add(grid.Index(at))
		if arrow := t.Kind().Arrow; arrow != 0 {
			ahead, obstacle := play.Destination(g.level, g.grid.Cell(grid.Index(at)), arrow)
			if obstacle == play.None && g.nodeOf[g.grid.Index(ahead)] != 0 {
				add(g.grid.Index(ahead))
			}
		}
	}
	// Where many stops share a large region, measuring their hops costs more than it saves.
	const mostMeasured = 100_000_000
	if s.costOfHops() > mostMeasured {
		for at, node := range g.nodeOf {
			if node != 0 {
				add(grid.Index(at))
			}
		}
	}
	m.Work(len(g.nodeOf))
	return s
}

// costOfHops estimates the cells that measuring every hop would visit.
func (s *stopGraph) costOfHops() (cells int) {
	sizes := make([]int, s.regions+1)
	for _, node := range s.nodeOf {
		if node <= s.regions {
			sizes[node]++
		}
	}
	for _, stop := range s.stops {
		largest := 0
		for _, next := range s.adjacent(stop.cell, forward) {
			if node := s.nodeOf[next]; 0 < node && node <= s.regions {
				largest = max(largest, sizes[node])
			}
		}
		cells += largest
	}
	return cells
}

func (s *stopGraph) isFloor(at grid.Index) bool { return at != grid.None && s.stopAt[at] == 0 }

// hopsFrom measures a stop's hops when first asked.
func (s *stopGraph) hopsFrom(spot int32) []hop {
	here := &s.stops[spot/s.phases]
	if here.hops != nil {
		return here.hops
	}
	hops := []hop{}
	for _, at := range s.flood(forward, s.isFloor, here.cell)[1:] {
		if s.stopAt[at] != 0 {
			hops = append(hops, hop{s.stopAt[at] - 1, s.depth[at] - 1})
		}
	}
	next := s.adjacent(here.cell, forward)
	if s.grid.Tiles[here.cell] == level.Lever && slices.ContainsFunc(next[:], s.isFloor) {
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
	return h.stop*s.phases + s.phaseOn(s.stops[h.stop].cell, from%s.phases)
}

func (s *stopGraph) vertexOn(spot int32) int32 {
	return s.vertexAt(s.stops[spot/s.phases].cell, spot%s.phases)
}

// movesAlong returns the moves between spots that are each a hop from the last. It ignores the meter.
func (s *stopGraph) movesAlong(spots []int32) string {
	cells := *s.cellSearch
	cells.meter = budget.Endless()
	var moves []byte
	for i, spot := range spots[1:] {
		from, to := s.stops[spots[i]/s.phases].cell, s.stops[spot/s.phases].cell
		if from == to {
			next := s.adjacent(from, forward)
			off := next[slices.IndexFunc(next[:], s.isFloor)]
			moves = append(moves, s.move(from, off), s.move(off, from))
			continue
		}
		cells.flood(backward, func(at grid.Index) bool { return s.isFloor(at) && cells.depth[from] == 0 }, to)
		for at := from; at != to; {
			next := s.adjacent(at, forward)
			way := slices.IndexFunc(next[:], func(n grid.Index) bool {
				return cells.depth[n] == cells.depth[at]-1 && (n == to || s.isFloor(n))
			})
			moves, at = append(moves, byte(level.Moves()[way])), next[way]
		}
	}
	s.reached = cells.reached
	return string(moves)
}
