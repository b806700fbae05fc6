package editor

import (
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver"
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

	Tidy      bool // the walls are straight runs that join those already there
	Protected AreaNames
}

// Checkpoints are the cells that a walk must pass, in order.
type Checkpoints = Picks[level.Cell]

// AreaNames are some of a level's named areas.
type AreaNames = Picks[string]

// Picks is a list that the user has picked. Unlike a slice, it can be compared.
type Picks[T comparable] struct{ all *[]T }

// All returns the list, which the caller must not change.
func (p Picks[T]) All() []T {
	if p.all == nil {
		return nil
	}
	return *p.all
}

// Toggle returns the list without pick if it holds it, and otherwise with pick at its end.
func (p Picks[T]) Toggle(pick T) Picks[T] {
	all := slices.Clone(p.All())
	if i := slices.Index(all, pick); i >= 0 {
		return Picks[T]{new(slices.Delete(all, i, i+1))}
	}
	return Picks[T]{new(append(all, pick))}
}

// RoomSearch is the state of the search for the longest room.
type RoomSearch struct {
	solver.RoomSearch
	Blank   bool // nothing is drawn, so there is nothing to keep
	Applied bool // the level is the design that was just applied, so nothing is being searched
}

// RoomAnswers is what is worked out during [Room], and which design is on show.
type RoomAnswers struct {
	e       *Editor
	choices RoomChoices
	styled  bool // the user has chosen the number of walls or their style, for this file
	search  *question[roomKey, RoomSearch]

	index   int         // of the level that the choices were made for
	applied *RoomSearch // stands in for a search until the level or the choices change
	picked  *pickedDesign

	another *Task
	seen    []*solver.Design // stepped through with Another, in order
	allSeen bool
	seeking bool
}

// roomKey is everything that a design depends on.
type roomKey struct {
	board   *level.Level
	area    level.Rect
	choices RoomChoices
	applied *RoomSearch
}

func (k roomKey) request() solver.RoomRequest {
	c := k.choices
	snake := room.Options{Area: k.area, FromScratch: c.FromScratch, Exit: c.Exit, From: c.From, To: c.To, Budget: c.Budget}
	return solver.RoomRequest{Options: snake, MaxWalls: c.MaxWalls, Starts: c.Starts, Via: c.Via.All(), Tidy: c.Tidy, Protected: c.ProtectedIn(k.board)}
}

// ProtectedIn returns the blocks of l that are to get no walls.
func (c RoomChoices) ProtectedIn(l *level.Level) (blocks []level.Rect) {
	for _, a := range l.Info().Areas {
		if slices.Contains(c.Protected.All(), a.Name) {
			blocks = append(blocks, a.Rect)
		}
	}
	return blocks
}

func designRoom(ctx context.Context, k roomKey, publish func(RoomSearch)) (RoomSearch, error) {
	if k.applied != nil {
		return *k.applied, nil
	}
	blank := Blank(k.board)
	s, err := solver.DesignRoom(ctx, k.board, k.request(), func(s solver.RoomSearch) { publish(RoomSearch{RoomSearch: s, Blank: blank}) })
	return RoomSearch{RoomSearch: s, Blank: blank}, err
}

// pickedDesign is a point of the chart that is on show in place of the best design.
type pickedDesign struct {
	walls int
	shown *solver.Design
}

func (r *RoomAnswers) init(e *Editor) {
	r.e, r.another = e, e.analysis.newTask()
	r.search = ask(e, new(Answer[RoomSearch]), heavyDelay, r.pose, designRoom)
	e.analysis.follow(r.followSearch)
}

// firstWalls is the budget on a dungeon until the user sets one. With no limit, its rooms would become corridors.
const firstWalls = 12

// pose drops the choices that the level has outlived, and returns what the design now depends on.
func (r *RoomAnswers) pose() (roomKey, bool) {
	l, area, old := r.e.analysis.board, r.e.Selection.Area(), r.search.key
	if area.Rows()*area.Cols() < 2 {
		area = level.Rect{} // one cell is a stray click, not a room
	}
	if r.index != r.e.Index() || old.board != nil && old.board.Bounds() != l.Bounds() {
		r.index = r.e.Index()
		r.forgetLevel()
	}
	if l != old.board && !r.styled {
		r.choices.MaxWalls, r.choices.Tidy = 0, solver.IsPlayed(l)
		if r.choices.Tidy {
			r.choices.MaxWalls = firstWalls
		}
	}
	if l != old.board || area != old.area {
		r.choices.From, r.choices.To = nil, nil
		if exit := r.choices.Exit; exit != nil && (area != old.area || !l.RuleAt(*exit).Wins) {
			r.choices.Exit = nil
		}
		if r.applied != nil && !sameDrawing(r.applied.Design.Level, l) {
			r.applied = nil
		}
	}
	if !area.Empty() && area != old.area {
		r.applied = nil
	}
	return roomKey{l, area, r.choices, r.applied}, r.e.Puzzle() == Room
}

// followSearch forgets the designs of an old search, and keeps the picked one up to date while the search improves it.
func (r *RoomAnswers) followSearch() {
	if !r.search.Current {
		r.another.Drop()
		r.seen, r.allSeen, r.seeking, r.picked = nil, false, false, nil
	}
	if s, p := &r.search.Value, r.picked; p == nil || p.walls >= len(s.Chart)-1 {
		r.picked = nil
	} else {
		p.shown = s.WithAtMost(p.walls, p.shown)
	}
}

// forgetLevel drops the choices that were made for one level, and could do harm in another.
func (r *RoomAnswers) forgetLevel() {
	r.choices = RoomChoices{Budget: r.choices.Budget, MaxWalls: r.choices.MaxWalls, Tidy: r.choices.Tidy}
}

// forgetFile drops all the choices but the time.
func (r *RoomAnswers) forgetFile() {
	r.choices, r.styled, r.search.key.board = RoomChoices{Budget: r.choices.Budget}, false, nil
}

// Search returns the state of the search, with the design that is on show.
func (r *RoomAnswers) Search() Answer[RoomSearch] {
	a := *r.search.Answer
	a.Running = a.Running || r.seeking
	if r.picked != nil {
		a.Value.Design, a.Value.Snake = r.picked.shown, false
	}
	return a
}

// Stop ends the search, and keeps its best design so far.
func (r *RoomAnswers) Stop() {
	r.search.task.Stop()
	r.another.Stop()
}

// Again searches afresh.
func (r *RoomAnswers) Again() {
	r.applied = nil
	r.search.again()
	r.e.changed()
}

// Choices returns what the user has chosen about the design.
func (r *RoomAnswers) Choices() RoomChoices { return r.choices }

// Choose designs again with other choices.
func (r *RoomAnswers) Choose(c RoomChoices) {
	r.styled = r.styled || c.MaxWalls != r.choices.MaxWalls || c.Tidy != r.choices.Tidy
	r.choices, r.applied = c, nil
	r.e.changed()
}

// Preview shows the longest design that has been found with at most the given walls.
func (r *RoomAnswers) Preview(walls int) {
	r.picked = &pickedDesign{walls: max(walls, 0)}
	r.e.changed()
}

// Apply puts the design on show into the level, as one undo step.
func (r *RoomAnswers) Apply() {
	a := r.Search()
	d := a.Value.Design
	if !a.Ready() || d == nil || sameDrawing(d.Level, r.e.committed()) {
		return
	}
	now := &solver.Design{Design: &room.Design{Distance: d.Distance, Area: d.Area, Route: d.Route, Level: d.Level}, Legs: d.Legs, Walk: d.Walk}
	r.applied = &RoomSearch{RoomSearch: solver.RoomSearch{Before: now, Design: now}, Applied: true}
	if r.choices.FromScratch {
		r.forgetLevel()
	}
	r.e.Replace("Apply room design", d.Level.WithInfo(r.e.committed().Info()))
}

func sameDrawing(a, b *level.Level) bool { return a.SameTiles(b) && a.SameMarks(b) }

// DesignNumber returns which of the designs seen so far is on show, from 1, and how many there are
// if all have been seen.
func (r *RoomAnswers) DesignNumber() (number, total int) {
	if r.allSeen {
		total = len(r.seen)
	}
	return max(1, slices.Index(r.seen, r.search.Value.Design)+1), total
}

// Another shows a different design of the same length, and goes round when there are no more.
func (r *RoomAnswers) Another() {
	if a := r.Search(); !a.Ready() || a.Running || !a.Value.Snake {
		return
	}
	defer r.e.changed()
	if r.seen == nil {
		r.seen = []*solver.Design{r.search.Value.Design}
	}
	if number, _ := r.DesignNumber(); r.allSeen || number < len(r.seen) {
		r.search.Value.Design = r.seen[number%len(r.seen)]
		return
	}
	key, seen := r.search.key, make([]*room.Design, len(r.seen))
	for i, d := range r.seen {
		seen[i] = d.Design
	}
	r.seeking = true
	r.another.Start(r.e.host.Post, 0, func(ctx context.Context, report func(func())) {
		var next *solver.Design
		d, err := room.Another(ctx, key.board, key.request().Options, seen)
		if err == nil {
			next = solver.MeasureSnake(ctx, key.board, d)
		}
		report(func() { r.showAnother(next, err) })
	})
}

func (r *RoomAnswers) showAnother(next *solver.Design, err error) {
	r.seeking = false
	switch outcome.KindOf(err) {
	case outcome.Impossible:
		r.allSeen, r.search.Value.Design = true, r.seen[0]
	case outcome.OverBudget:
		r.search.Value.Design = r.seen[0]
		r.e.host.Refused(err)
	default:
		if next != nil {
			r.seen, r.search.Value.Design = append(r.seen, next), next
		}
	}
	r.e.changed()
}
