package escape

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
	"mazewright/solver/escape/internal/match"
)

// search chooses between the two methods that docs/algorithms/escape.md describes, and reports on their way.
type search struct {
	Options
	queueing  queueing
	level     *level.Level
	wording   Wording
	meter     *budget.Meter
	floor     *floor.Floor
	distances floor.Distances
	bfs       *floor.BFS

	blind  match.Bound
	pairs  []match.Pair  // nil until they are needed
	routes []floor.Route // the best so far
	cut    floor.Cut     // one second short of the bound, if that is above the blind bound

	latest Progress
	sent   time.Time
	first  chan *Plan // from the goroutine that seeks first plans, if there is one
}

// queueing says when a crowd is taken to queue: so many adventurers would all pass one cell, or their walks
// would pass each cell so many times on average. Neither method is ever wrong, so this only chooses the quicker.
type queueing struct{ adventurers, load int }

var usualQueueing = queueing{128, 3}

// run searches until its meter stops. The contexts are those of [search.seekFirstPlans].
func (s *search) run(ctx, timed context.Context) (*Plan, error) {
	// The tables by adventurer and by rope are small, so they are counted together.
	const bytesPerMark = 200
	s.meter.Reserve(bytesPerMark * int64(s.latest.Total+len(s.level.Marks(level.Rope))))
	f, err := feasibleFloor(s.meter, s.level)
	if err != nil {
		return nil, err
	}
	s.floor = f
	s.distances, _ = floor.Measure(s.meter, f)
	s.bfs, err = floor.NewBFS(s.meter, f) // both fail only with the meter
	if err != nil {
		return nil, err
	}
	isSparse := !s.queues(func(a int) int32 { return s.distances.ToGoal.Distance(s.floor.Starts[a]) }) && !s.queuesAtOneCell()
	if s.Interim && (isSparse || s.isLarge()) {
		s.seekFirstPlans(ctx, timed, isSparse && !s.isLarge())
	}
	if isSparse {
		err = s.match()
		if err != nil {
			return nil, err
		}
	}
	if s.pairs == nil || s.queues(func(a int) int32 { return s.pairs[a].Steps }) {
		err = s.solveQueueing()
	} else {
		err = s.solveSparse()
	}
	if err != nil {
		return nil, err
	}
	routes, err := newRoutes(s.meter, s.floor, s.routes)
	if err != nil {
		return nil, err
	}
	seconds := int(floor.Duration(s.routes))
	return &Plan{Time: seconds, LowerBound: seconds, BlindBound: int(s.blind.Steps), Routes: routes, Limit: explain(s.wording, s.floor, s.blind, s.routes, s.cut)}, nil
}

func (s *search) queues(steps func(adventurer int) int32) bool {
	total := 0
	for a := range s.floor.Starts {
		total += int(steps(a))
	}
	return len(s.floor.Starts) >= s.queueing.adventurers && total >= s.queueing.load*s.floor.Size()
}

// queuesAtOneCell reports whether, if all made for the nearest goal, a queue would outlast the longest walk.
func (s *search) queuesAtOneCell() bool {
	toGoal, loads := s.distances.ToGoal, budget.Make[int32](s.meter, s.floor.Size())
	if s.meter.Err() != nil {
		return false
	}
	least := int32(s.queueing.adventurers)
	for _, v := range s.floor.Starts {
		loads[v], least = 1, max(least, toGoal.Distance(v))
	}
	for _, v := range slices.Backward(toGoal.Reached()) {
		if loads[v] > 0 && toGoal.Distance(v) > 0 {
			next := &s.floor.Next[v]
			nearer := slices.IndexFunc(next[:], func(u floor.Cell) bool { return u != floor.Wall && toGoal.Distance(u) < toGoal.Distance(v) })
			loads[next[nearer]] += loads[v]
		}
	}
	return slices.Max(loads) >= least
}

func (s *search) match() (err error) {
	if s.pairs == nil {
		s.blind, s.pairs, err = match.Match(s.meter, s.floor, s.distances, s.bfs, s.raise)
	}
	return err
}

func (s *search) solveSparse() error {
	problem := flow.Problem{Floor: s.floor, ToGoal: s.distances.ToGoal, BFS: s.bfs, Bound: s.bound(), Pairs: s.pairs, Progress: s.report}
	routes, cut, err := flow.Solve(s.meter, problem)
	s.routes = routes
	if cut.Stranded > 0 {
		s.cut = cut
	}
	return err
}

func (s *search) offerRoutes() {
	if !s.Interim || s.meter.Err() != nil {
		return
	}
	if routes, err := newRoutes(s.meter, s.floor, s.routes); err == nil {
		s.offer(interimPlan(s.wording, routes, s.latest.Bound))
		s.reportNow(s.bound(), s.latest.Routed)
	}
}

// offer keeps a plan for the next report, unless a faster one is known.
func (s *search) offer(plan *Plan) {
	if s.Interim && plan != nil && (s.latest.Best == nil || plan.Time <= s.latest.Best.Time) {
		s.latest.Best = plan
	}
}

func (s *search) bound() int32 { return int32(s.latest.Bound) }

func (s *search) raise(bound int32) { s.report(bound, s.latest.Routed) }

// report passes progress on, but not so often that a window would drown in it.
func (s *search) report(bound int32, routed int) {
	const pause = 50 * time.Millisecond
	s.latest.Bound, s.latest.Routed = max(s.latest.Bound, int(bound)), routed
	if s.Progress == nil || time.Since(s.sent) < pause {
		return
	}
	select {
	case plan := <-s.first:
		s.offer(plan)
	default:
	}
	s.Progress(s.latest)
	s.sent = time.Now()
}

func (s *search) reportNow(bound int32, routed int) {
	s.sent = time.Time{}
	s.report(bound, routed)
}
