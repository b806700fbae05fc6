package escape

import (
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
	"mazewright/solver/escape/internal/match"
	"mazewright/solver/escape/internal/preflow"
	"mazewright/solver/escape/internal/static"
)

const (
	largeNetwork = 1 << 21 // nodes; in a larger one the proof takes seconds, so a good plan is sought first
	smallPlan    = 10_000  // moves; to tidy a larger one would cost many times the search
)

// solveQueueing schedules a flow without time, and improves that plan by push-relabel.
func (s *search) solveQueueing() error {
	lanes, err := static.Solve(s.meter, s.floor, s.distances, s.raise)
	if err != nil {
		return err
	}
	s.cut = lanes.Cut
	s.routes, err = lanes.Schedule()
	if err != nil {
		return err
	}
	s.offerRoutes()

	if !s.isProved() && !preflow.Fits(s.floor, floor.Duration(s.routes), s.MemoryBudget*2/3) {
		err = s.match()
		if err != nil {
			return err
		}
		return s.solveSparse()
	}
	improver := &improver{search: s, horizon: s.bound()}
	if s.floor.Size()*int(s.bound()) > largeNetwork {
		improver.closeGap(10)
	}
	if s.pairs == nil && s.meter.Err() == nil {
		s.blind, _ = match.BoundOnly(s.meter, s.floor, s.distances, s.raise)
	}
	improver.closeGap(0)

	if network := improver.network; network != nil && s.meter.Err() == nil {
		network.Load(s.routes)
		network.Straighten()
		s.routes = network.Routes()
	}
	moves := 0
	for _, r := range s.routes {
		moves += int(r.Moves())
	}
	if moves <= smallPlan && s.meter.Err() == nil {
		s.routes = flow.Tidy(s.meter, s.floor, s.bfs, s.routes)
	}
	return s.meter.Err()
}

func (s *search) isProved() bool { return floor.Duration(s.routes) == s.bound() }

// improver tries horizons between the bound and the best plan. Each gives a better plan or a better bound.
type improver struct {
	*search
	network *preflow.Network // nil until it is needed
	horizon int32            // the least that is worth trying
}

// closeGap goes on until the best plan is within some percent of the bound, or the meter stops.
func (p *improver) closeGap(percent int32) {
	for p.meter.Err() == nil {
		p.horizon = max(p.horizon, p.bound())
		if p.isProved() || percent > 0 && 100*floor.Duration(p.routes) <= (100+percent)*p.horizon {
			return
		}
		if p.network == nil {
			p.network = preflow.New(p.meter, p.floor, p.distances, p.routes)
			continue
		}
		horizon := min(p.horizon*(100+percent)/100, floor.Duration(p.routes)-1)
		p.network.SetHorizon(horizon)
		stuck := p.network.Complete(func(unrouted int) { p.report(0, p.latest.Total-unrouted) })
		switch {
		case p.meter.Err() != nil:
		case stuck == 0:
			p.routes = p.network.Routes()
			p.offerRoutes()
		default:
			cut, width := p.network.Cut(stuck)
			p.cut = cut
			p.raise(horizon + 1)
			// This may be known to fail as well, but then the last cut explains the time.
			p.horizon = horizon + int32(max(1, (stuck-1)/width))
		}
	}
}
