package solver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/lengthen"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// RoomRequest says what to design. The fields of its own are those of [lengthen.Options]. Progress is not called.
type RoomRequest struct {
	room.Options
	MaxWalls  int // 0 for any number
	Starts    level.Rect
	Via       []level.Cell
	Protected []level.Rect
	Tidy      bool
}

// Design is the work of either room solver. Unless it is a snake, its route is the real walk, and it has an upper
// bound only if it is proved.
type Design struct {
	*room.Design
	Legs         [][]level.Cell // the route, parted at each checkpoint
	StrandsStart bool           // with doors shut, the designed level's start is unsolvable
	Walk         int            // the moves of the whole designed level's shortest winning walk; 0 if it has none
	Walls        int            // that it adds

	source *lengthen.Design // nil for a snake
}

// RoomSearch is the state of the search for the longest room.
type RoomSearch struct {
	Ends       room.Ends
	Design     *Design // nil until there is one
	UpperBound int
	Fraction   float64 // of the budget that is spent

	Before   *Design // the level as it is; nil if it cannot be won
	Chart    []int   // the longest walk found for each number of walls, up to the best design's; or nil
	TidyCost int     // in steps, beside the best design found in any style
	Snake    bool    // the design is a single route with all else walled, not walls added to the real walk

	board *level.Level
	fewer []*lengthen.Design // those of the chart
	asked lengthen.Options
}

// DesignRoom picks the solver. A snake may choose its ends, keeps waypoints on its route and is proved far sooner,
// but it knows nothing of keys, of a limit on walls or of what lies outside the selection.
func DesignRoom(ctx context.Context, l *level.Level, r RoomRequest, publish func(RoomSearch)) (RoomSearch, error) {
	s := RoomSearch{board: l}
	o := lengthen.Options{MaxWalls: cmp.Or(r.MaxWalls, lengthen.NoLimit), Starts: r.Starts, Via: r.Via, Area: r.Area, Time: r.Budget, Chart: true}
	o.Protected, o.Tidy = r.Protected, r.Tidy
	if r.FromScratch {
		_ = s.findWalls(ctx, lengthen.Options{}, nil) // only for the walk as it is, if there is one
		err := s.findSnake(ctx, r.Options, publish)
		return s, err
	}
	onlyWalls := r.Starts.Empty() && len(o.Via)+len(o.Protected) == 0 && !o.Tidy
	if onlyWalls && r.MaxWalls == 0 && r.Area.Empty() && !hasRules(l) {
		forChart := lengthen.Options{MaxWalls: l.Rows() * l.Cols() / 5, Time: 150 * time.Millisecond, Chart: true}
		noWalk := s.findWalls(ctx, forChart, nil)
		err := s.findSnake(ctx, r.Options, publish)
		if outcome.KindOf(noWalk) == outcome.Lacking || outcome.KindOf(err) == 0 {
			return s, err
		}
		s.Ends = room.Ends{}
	}
	err := s.findWalls(ctx, o, publish)
	if kind := outcome.KindOf(err); onlyWalls && (kind == outcome.Lacking || kind == outcome.Impossible) {
		noSnake := s.findSnake(ctx, r.Options, publish)
		if kind == outcome.Lacking || outcome.KindOf(noSnake) == 0 {
			return s, noSnake
		}
		s.Snake, s.Ends = false, room.Ends{}
	}
	return s, err
}

// hasRules reports whether l holds anything that makes the real walk differ from the way with doors open.
func hasRules(l *level.Level) bool {
	return l.IsDungeon() || l.Has(func(r *rule.Rule) bool { return !r.Wall && !r.Only(rule.Starts, rule.Wins) })
}

// findWalls lengthens the real walk.
func (s *RoomSearch) findWalls(ctx context.Context, o lengthen.Options, publish func(RoomSearch)) error {
	show := func(r lengthen.Result) {
		if s.Before == nil {
			s.Before = s.walledDesign(r.Before())
		}
		if s.Design == nil || r.Best() != s.Design.source {
			s.Design = s.walledDesign(r.Best())
		}
		if r.Proved {
			proved := *s.Design
			proved.Design = new(*proved.Design)
			proved.Proved, proved.UpperBound = true, proved.Distance
			s.Design = &proved
		}
		s.fewer, s.Fraction, s.TidyCost = r.Designs, r.Fraction, r.TidyCost()
		s.plot()
	}
	s.Design, s.Snake, s.Chart, s.asked = nil, false, nil, o
	if publish != nil {
		o.Progress = func(r lengthen.Result) {
			show(r)
			publish(*s)
		}
	}
	result, err := lengthen.Solve(ctx, s.board, o)
	if err == nil {
		show(result)
	}
	return err
}

func (s *RoomSearch) walledDesign(d *lengthen.Design) *Design {
	route := d.Walk.Cells(s.board)
	shown := &Design{
		Design: &room.Design{Distance: d.Distance(), Area: cmp.Or(s.asked.Area, s.board.Bounds()), Route: route, Level: d.Apply(s.board)},
		Walk:   d.Distance(), Walls: len(d.Walls), source: d,
	}
	for _, checkpoint := range s.asked.Via {
		end := max(0, slices.Index(route, checkpoint)) // a level that cannot be won yet has no route
		shown.Legs, route = append(shown.Legs, route[:end+1]), route[end:]
	}
	shown.Legs = append(shown.Legs, route)
	return shown
}

// findSnake designs the longest room.
func (s *RoomSearch) findSnake(ctx context.Context, options room.Options, publish func(RoomSearch)) (err error) {
	s.Design, s.Snake, s.Chart = nil, true, nil
	s.Ends, err = room.FindEnds(ctx, s.board, options)
	if err != nil {
		return err
	}
	show := func(d *room.Design) {
		if d != nil && (s.Design == nil || s.Design.Design != d) {
			s.Design = MeasureSnake(ctx, s.board, d)
			s.plot()
		}
	}
	options.Progress = func(p room.Progress) {
		show(p.Best)
		s.UpperBound, s.Fraction = p.UpperBound, p.Fraction
		publish(*s)
	}
	best, err := room.Solve(ctx, s.board, options)
	show(best)
	if best != nil {
		s.UpperBound = best.UpperBound
	}
	return err
}

// MeasureSnake works out what a snake does to the real walk of the level that it was designed for.
func MeasureSnake(ctx context.Context, before *level.Level, d *room.Design) *Design {
	shown := &Design{Design: d, Legs: [][]level.Cell{d.Route}, Walk: d.LevelDistance}
	for c := range d.Area.Cells() {
		if d.Level.At(c) == level.Wall && before.At(c) != level.Wall {
			shown.Walls++
		}
	}
	if _, hasStart := d.Level.Start(); hasStart && (shown.Walk == 0 || hasRules(d.Level)) {
		// The figure and the warning must hold for a design that Stop has kept.
		walk, err := lengthen.Measure(context.WithoutCancel(ctx), d.Level, lengthen.Options{Time: time.Second})
		shown.Walk, shown.StrandsStart = 0, outcome.KindOf(err) == outcome.Impossible
		if err == nil {
			shown.Walk = walk.Distance()
		}
	}
	return shown
}

// plot fills in the chart, which ends on the best design.
func (s *RoomSearch) plot() {
	s.Chart = nil
	if len(s.fewer) < 2 {
		return
	}
	s.Chart = make([]int, s.Design.Walls+1)
	for walls := range s.Chart {
		s.Chart[walls] = s.within(walls).Distance()
	}
	s.Chart[s.Design.Walls] = s.Design.Walk
}

// WithAtMost returns the design of a point on the chart. It returns last again if that is still the one.
func (s *RoomSearch) WithAtMost(walls int, last *Design) *Design {
	d := s.within(walls)
	if last != nil && last.source == d {
		return last
	}
	return s.walledDesign(d)
}

// within returns the longest design that is known with at most the given walls.
func (s *RoomSearch) within(walls int) *lengthen.Design {
	tooMany, _ := slices.BinarySearchFunc(s.fewer, walls+1, func(d *lengthen.Design, walls int) int { return len(d.Walls) - walls })
	return s.fewer[tooMany-1]
}
