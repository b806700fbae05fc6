package editor

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// RoomChoices are what the user has chosen about a design. The area is the selection.
type RoomChoices struct {
	FromScratch bool
	Exit        *level.Cell
	From, To    *room.Corridor
	Budget      time.Duration
}

// PresentRoute is the shortest way from the start to an exit, with doors open.
type PresentRoute struct {
	Distance int
	Runs     []level.Rect
}

// Design is a room design made ready to show.
type Design struct {
	*room.Design
	Runs         []level.Rect
	StrandsStart bool // with doors shut, the designed level's start is unsolvable
}

// RoomSearch is the state of the search for the longest room.
type RoomSearch struct {
	Blank      bool // nothing is drawn, so there is nothing to keep
	Ends       room.Ends
	Design     *Design // nil until there is one
	UpperBound int
	Fraction   float64 // of the budget that is spent
}

type roomKey struct {
	board   *level.Level
	area    level.Rect
	choices RoomChoices
}

func (k roomKey) options() room.Options {
	c := k.choices
	return room.Options{Area: k.area, FromScratch: c.FromScratch, Exit: c.Exit, From: c.From, To: c.To, Budget: c.Budget}
}

type roomQuestions struct {
	choices RoomChoices
	present question[*level.Level, PresentRoute]
	search  question[roomKey, RoomSearch]

	another Task
	seen    []*Design // stepped through with AnotherDesign, in order
	allSeen bool
	seeking bool
}

// PresentRoute returns the distance that the level has now.
func (e *Editor) PresentRoute() Answer[PresentRoute] { return e.analysis.room.present.Answer }

// RoomSearch returns the answer to [Room].
func (e *Editor) RoomSearch() Answer[RoomSearch] {
	q := &e.analysis.room
	a := q.search.Answer
	a.Running = a.Running || q.seeking
	return a
}

// RoomChoices returns what the user has chosen about the design.
func (e *Editor) RoomChoices() RoomChoices { return e.analysis.room.choices }

// SetRoomChoices designs again with other choices.
func (e *Editor) SetRoomChoices(c RoomChoices) {
	e.analysis.room.choices = c
	e.changed()
}

// ApplyDesign puts the design on show into the level, as one undo step.
func (e *Editor) ApplyDesign() {
	if a := e.RoomSearch(); a.Ready() && a.Value.Design != nil {
		e.Apply("Apply room design", a.Value.Design.Level.WithInfo(e.committed().Info()))
	}
}

func (e *Editor) analyseRoom() {
	q, l := &e.analysis.room, e.analysis.tiles
	wanted := e.analysis.puzzle == Room
	q.present.keep(e, l, wanted, 0, func(ctx context.Context, _ func(PresentRoute)) (PresentRoute, error) {
		route, err := room.Measure(ctx, l)
		return PresentRoute{len(route) - 1, render.Runs(route)}, err
	})

	key := roomKey{e.analysis.board, e.Selection(), q.choices}
	if key.area.Rows()*key.area.Cols() < 2 {
		// One cell is a stray click, not a room.
		key.area = level.Rect{}
	}
	if old := q.search.key; key.board != old.board || key.area != old.area {
		// The ends that were picked may be gone.
		q.choices.From, q.choices.To = nil, nil
		if exit := q.choices.Exit; exit != nil && (key.area != old.area || l.At(*exit) != level.Exit) {
			q.choices.Exit = nil
		}
		key.choices = q.choices
	}
	q.search.keep(e, key, wanted, heavyDelay, key.solve)
	if !q.search.Current {
		q.another.Drop()
		q.seen, q.allSeen, q.seeking = nil, false, false
	}
}

func (k roomKey) solve(ctx context.Context, publish func(RoomSearch)) (s RoomSearch, err error) {
	options := k.options()
	s.Blank = Blank(k.board)
	s.Ends, err = room.FindEnds(ctx, k.board, options)
	if err != nil {
		return s, err
	}
	show := func(d *room.Design) {
		if d != nil && (s.Design == nil || s.Design.Design != d) {
			s.Design = prepareDesign(ctx, d)
		}
	}
	options.Progress = func(p room.Progress) {
		show(p.Best)
		s.UpperBound, s.Fraction = p.UpperBound, p.Fraction
		publish(s)
	}
	best, err := room.Solve(ctx, k.board, options)
	show(best)
	if best != nil {
		s.UpperBound = best.UpperBound
	}
	return s, err
}

func prepareDesign(ctx context.Context, d *room.Design) *Design {
	shown := &Design{Design: d, Runs: render.Runs(d.Route)}
	if start, ok := d.Level.Start(); ok {
		// The warning must hold for a design that Stop has kept.
		starts, err := keys.Classify(context.WithoutCancel(ctx), d.Level)
		shown.StrandsStart = err == nil && starts.At(start) == keys.Unsolvable
	}
	return shown
}

// DesignNumber returns which of the designs seen so far is on show, from 1, and how many there are
// if all have been seen.
func (e *Editor) DesignNumber() (number, total int) {
	q := &e.analysis.room
	if q.allSeen {
		total = len(q.seen)
	}
	return max(1, slices.Index(q.seen, q.search.Value.Design)+1), total
}

// AnotherDesign shows a different design of the same length, and goes round when there are no more.
func (e *Editor) AnotherDesign() {
	q := &e.analysis.room
	if a := e.RoomSearch(); !a.Ready() || a.Running {
		return
	}
	defer e.changed()
	if q.seen == nil {
		q.seen = []*Design{q.search.Value.Design}
	}
	if number, _ := e.DesignNumber(); q.allSeen || number < len(q.seen) {
		q.search.Value.Design = q.seen[number%len(q.seen)]
		return
	}
	key, seen := q.search.key, make([]*room.Design, len(q.seen))
	for i, d := range q.seen {
		seen[i] = d.Design
	}
	q.seeking = true
	q.another.Start(e.host.Post, 0, func(ctx context.Context, report func(func())) {
		var next *Design
		d, err := room.Another(ctx, key.board, key.options(), seen)
		if err == nil {
			next = prepareDesign(ctx, d)
		}
		report(func() { e.showAnother(next, err) })
	})
}

func (e *Editor) showAnother(next *Design, err error) {
	q := &e.analysis.room
	q.seeking = false
	switch outcome.KindOf(err) {
	case outcome.Impossible:
		q.allSeen, q.search.Value.Design = true, q.seen[0]
	case outcome.OverBudget:
		q.search.Value.Design = q.seen[0]
		e.host.Refused(err)
	default:
		if next != nil {
			q.seen, q.search.Value.Design = append(q.seen, next), next
		}
	}
	e.changed()
}
