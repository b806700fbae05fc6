package editor

import (
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/lengthen"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// RoomChoices are what the user has chosen about a design. The area is the selection.
type RoomChoices struct {
	FromScratch bool
	Exit        *level.Cell
	From, To    *room.Corridor
	Budget      time.Duration

	MaxWalls int        // to add; 0 for any number
	Starts   level.Rect // the walk begins on the best of its open cells; if empty, on the level's start
	Via      Checkpoints
}

// Checkpoints is a list of cells that a walk must pass in order. Unlike a slice, it can be compared.
type Checkpoints struct{ cells *[]level.Cell }

// Cells returns the list, which the caller must not change.
func (c Checkpoints) Cells() []level.Cell {
	if c.cells == nil {
		return nil
	}
	return *c.cells
}

// Toggle returns the list without cell if it holds it, and otherwise with cell at its end.
func (c Checkpoints) Toggle(cell level.Cell) Checkpoints {
	cells := slices.Clone(c.Cells())
	if i := slices.Index(cells, cell); i >= 0 {
		return Checkpoints{new(slices.Delete(cells, i, i+1))}
	}
	return Checkpoints{new(append(cells, cell))}
}

// PresentRoute is the shortest way from the start to an exit, with doors open.
type PresentRoute struct {
	Distance int
	Runs     []level.Rect
}

// Design is a design made ready to show. Unless it is a snake, its route is the real walk, and it has an upper
// bound only if it is proved.
type Design struct {
	*room.Design
	Runs         []level.Rect
	Legs         [][]level.Rect // the runs, parted at each checkpoint
	StrandsStart bool           // with doors shut, the designed level's start is unsolvable
	Walk         int            // the moves of the whole designed level's shortest winning walk; 0 if it has none
	Walls        int            // that it adds
}

// RoomSearch is the state of the search for the longest room.
type RoomSearch struct {
	Blank      bool // nothing is drawn, so there is nothing to keep
	Ends       room.Ends
	Design     *Design // nil until there is one
	UpperBound int
	Fraction   float64 // of the budget that is spent

	Before  *Design // the level as it is; nil if it cannot be won
	Chart   []int   // the longest walk found for each number of walls, up to the best design's; or nil
	Snake   bool    // the design is a single route with all else walled, not walls added to the real walk
	Applied bool    // the level is the design that was just applied, so nothing is being searched

	fewer []*lengthen.Design // those of the chart
}

type roomQuestions struct {
	choices RoomChoices
	present question[*level.Level, PresentRoute]
	search  question[roomKey, RoomSearch]

	index   int         // of the level that the choices were made for
	applied *RoomSearch // stands in for a search until the level or the choices change
	picked  *pickedDesign

	another Task
	seen    []*Design // stepped through with AnotherDesign, in order
	allSeen bool
	seeking bool
}

// pickedDesign is a point of the chart that is on show in place of the best design.
type pickedDesign struct {
	walls  int
	source *lengthen.Design
	shown  *Design
}

// forgetLevel drops the choices that were made for one level, and could do harm in another.
func (q *roomQuestions) forgetLevel() {
	q.choices = RoomChoices{Budget: q.choices.Budget, MaxWalls: q.choices.MaxWalls}
}

func (q *roomQuestions) again() {
	q.applied = nil
	q.search.again()
}

// PresentRoute returns the distance that the level has now.
func (e *Editor) PresentRoute() Answer[PresentRoute] { return e.analysis.room.present.Answer }

// RoomSearch returns the answer to [Room].
func (e *Editor) RoomSearch() Answer[RoomSearch] {
	q := &e.analysis.room
	a := q.search.Answer
	a.Running = a.Running || q.seeking
	if q.picked != nil {
		a.Value.Design, a.Value.Snake = q.picked.shown, false
	}
	return a
}

// RoomChoices returns what the user has chosen about the design.
func (e *Editor) RoomChoices() RoomChoices { return e.analysis.room.choices }

// SetRoomChoices designs again with other choices.
func (e *Editor) SetRoomChoices(c RoomChoices) {
	e.analysis.room.choices, e.analysis.room.applied = c, nil
	e.changed()
}

// PreviewDesign shows the longest design that has been found with at most the given walls.
func (e *Editor) PreviewDesign(walls int) {
	e.analysis.room.picked = &pickedDesign{walls: max(walls, 0)}
	e.changed()
}

// ApplyDesign puts the design on show into the level, as one undo step.
func (e *Editor) ApplyDesign() {
	q, a := &e.analysis.room, e.RoomSearch()
	d := a.Value.Design
	if !a.Ready() || d == nil || sameDrawing(d.Level, e.committed()) {
		return
	}
	now := &Design{Design: &room.Design{Distance: d.Distance, Area: d.Area, Route: d.Route, Level: d.Level}, Runs: d.Runs, Legs: d.Legs, Walk: d.Walk}
	q.applied = &RoomSearch{Before: now, Design: now, Applied: true}
	if q.choices.FromScratch {
		q.forgetLevel()
	}
	e.Apply("Apply room design", d.Level.WithInfo(e.committed().Info()))
}

func sameDrawing(a, b *level.Level) bool { return a.SameTiles(b) && a.SameMarks(b) }

func (e *Editor) analyseRoom() {
	q, l := &e.analysis.room, e.analysis.tiles
	wanted := e.analysis.puzzle == Room
	q.present.keep(e, l, wanted, 0, func(ctx context.Context, _ func(PresentRoute)) (PresentRoute, error) {
		route, err := room.Measure(ctx, l)
		return PresentRoute{len(route) - 1, render.Runs(route)}, err
	})

	key := q.keyFor(e)
	q.search.keep(e, key, wanted, heavyDelay, key.solve)
	if !q.search.Current {
		q.another.Drop()
		q.seen, q.allSeen, q.seeking, q.picked = nil, false, false, nil
	}
	q.followPicked()
}

// keyFor drops the choices that the level has outlived, and returns what the design now depends on.
func (q *roomQuestions) keyFor(e *Editor) roomKey {
	l, area, old := e.analysis.board, e.Selection(), q.search.key
	if area.Rows()*area.Cols() < 2 {
		area = level.Rect{} // one cell is a stray click, not a room
	}
	if q.index != e.Index() || old.board != nil && old.board.Bounds() != l.Bounds() {
		q.index = e.Index()
		q.forgetLevel()
	}
	if l != old.board || area != old.area {
		q.choices.From, q.choices.To = nil, nil
		if exit := q.choices.Exit; exit != nil && (area != old.area || l.At(*exit) != level.Exit) {
			q.choices.Exit = nil
		}
		if q.applied != nil && !sameDrawing(q.applied.Design.Level, l) {
			q.applied = nil
		}
	}
	if !area.Empty() && area != old.area {
		q.applied = nil
	}
	return roomKey{l, area, q.choices, q.applied}
}

// followPicked keeps the picked point of the chart up to date while the search improves it.
func (q *roomQuestions) followPicked() {
	s, p := &q.search.Value, q.picked
	if p == nil || p.walls >= len(s.Chart)-1 {
		q.picked = nil
	} else if d := s.within(p.walls); d != p.source {
		p.source, p.shown = d, q.search.key.walledDesign(d)
	}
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
	if a := e.RoomSearch(); !a.Ready() || a.Running || !a.Value.Snake {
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
			next = snakeDesign(ctx, key.board, d)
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
