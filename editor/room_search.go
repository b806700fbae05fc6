package editor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/lengthen"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// roomKey is everything that a design depends on.
type roomKey struct {
	board   *level.Level
	area    level.Rect
	choices RoomChoices
	applied *RoomSearch // the answer, if the level is a design that has just been applied
}

func (k roomKey) options() room.Options {
	c := k.choices
	return room.Options{Area: k.area, FromScratch: c.FromScratch, Exit: c.Exit, From: c.From, To: c.To, Budget: c.Budget}
}

// solve picks the solver. A snake may choose its ends, keeps waypoints on its route and is proved far sooner,
// but it knows nothing of keys, of a limit on walls or of what lies outside the selection.
func (k roomKey) solve(ctx context.Context, publish func(RoomSearch)) (RoomSearch, error) {
	if k.applied != nil {
		return *k.applied, nil
	}
	s, c := RoomSearch{Blank: Blank(k.board)}, k.choices
	o := lengthen.Options{MaxWalls: cmp.Or(c.MaxWalls, lengthen.NoLimit), Starts: c.Starts, Via: c.Via.Cells(), Area: k.area, Time: c.Budget, Chart: true}
	if c.FromScratch {
		_ = s.findWalls(ctx, roomKey{board: k.board}, lengthen.Options{}, nil) // only for the walk as it is, if there is one
		err := s.findSnake(ctx, k, publish)
		return s, err
	}
	onlyWalls := c.Starts.Empty() && len(o.Via) == 0
	if onlyWalls && c.MaxWalls == 0 && k.area.Empty() && !hasRules(k.board) {
		forChart := lengthen.Options{MaxWalls: k.board.Rows() * k.board.Cols() / 5, Time: 150 * time.Millisecond, Chart: true}
		noWalk := s.findWalls(ctx, k, forChart, nil)
		err := s.findSnake(ctx, k, publish)
		if outcome.KindOf(noWalk) == outcome.Lacking || outcome.KindOf(err) == 0 {
			return s, err
		}
		s.Ends = room.Ends{}
	}
	err := s.findWalls(ctx, k, o, publish)
	if kind := outcome.KindOf(err); onlyWalls && (kind == outcome.Lacking || kind == outcome.Impossible) {
		noSnake := s.findSnake(ctx, k, publish)
		if kind == outcome.Lacking || outcome.KindOf(noSnake) == 0 {
			return s, noSnake
		}
		s.Snake, s.Ends = false, room.Ends{}
	}
	return s, err
}

// hasRules reports whether l holds anything that makes the real walk differ from the way with doors open.
func hasRules(l *level.Level) bool {
	return len(l.Marks(level.Stairs)) > 0 || slices.ContainsFunc(l.Drawn(), func(t level.Tile) bool {
		return !slices.Contains([]level.Tile{level.Floor, level.Wall, level.Exit}, t.PlaysAs())
	})
}

// findWalls lengthens the real walk.
func (s *RoomSearch) findWalls(ctx context.Context, k roomKey, o lengthen.Options, publish func(RoomSearch)) error {
	show := func(r lengthen.Result) {
		if s.Before == nil {
			s.Before = k.walledDesign(r.Before())
		}
		if s.Design == nil || r.Best() != s.fewer[len(s.fewer)-1] {
			s.Design = k.walledDesign(r.Best())
		}
		if r.Proved {
			proved := *s.Design
			proved.Design = new(*proved.Design)
			proved.Proved, proved.UpperBound = true, proved.Distance
			s.Design = &proved
		}
		s.fewer, s.Fraction = r.Designs, r.Fraction
		s.plot()
	}
	s.Design, s.Snake, s.Chart = nil, false, nil
	if publish != nil {
		o.Progress = func(r lengthen.Result) {
			show(r)
			publish(*s)
		}
	}
	result, err := lengthen.Solve(ctx, k.board, o)
	if err == nil {
		show(result)
	}
	return err
}

func (k roomKey) walledDesign(d *lengthen.Design) *Design {
	route := d.Walk.Cells(k.board)
	shown := &Design{
		Design: &room.Design{Distance: d.Distance(), Area: cmp.Or(k.area, k.board.Bounds()), Route: route, Level: d.Apply(k.board)},
		Runs:   render.Runs(route), Walk: d.Distance(), Walls: len(d.Walls),
	}
	for _, checkpoint := range k.choices.Via.Cells() {
		end := slices.Index(route, checkpoint)
		shown.Legs, route = append(shown.Legs, render.Runs(route[:end+1])), route[end:]
	}
	shown.Legs = append(shown.Legs, render.Runs(route))
	return shown
}

// findSnake designs the longest room.
func (s *RoomSearch) findSnake(ctx context.Context, k roomKey, publish func(RoomSearch)) (err error) {
	options := k.options()
	s.Design, s.Snake, s.Chart = nil, true, nil
	s.Ends, err = room.FindEnds(ctx, k.board, options)
	if err != nil {
		return err
	}
	show := func(d *room.Design) {
		if d != nil && (s.Design == nil || s.Design.Design != d) {
			s.Design = snakeDesign(ctx, k.board, d)
			s.plot()
		}
	}
	options.Progress = func(p room.Progress) {
		show(p.Best)
		s.UpperBound, s.Fraction = p.UpperBound, p.Fraction
		publish(*s)
	}
	best, err := room.Solve(ctx, k.board, options)
	show(best)
	if best != nil {
		s.UpperBound = best.UpperBound
	}
	return err
}

func snakeDesign(ctx context.Context, before *level.Level, d *room.Design) *Design {
	shown := &Design{Design: d, Runs: render.Runs(d.Route), Walk: d.LevelDistance}
	shown.Legs = [][]level.Rect{shown.Runs}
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

// within returns the longest design that is known with at most the given walls.
func (s *RoomSearch) within(walls int) *lengthen.Design {
	tooMany, _ := slices.BinarySearchFunc(s.fewer, walls+1, func(d *lengthen.Design, walls int) int { return len(d.Walls) - walls })
	return s.fewer[tooMany-1]
}
