package editor

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/base/play"
	"mazewright/level"
	"mazewright/solver"
)

// Play is a playtest. It walks on a copy of the level, in which keys vanish and doors open.
type Play struct {
	game    *play.Game
	moments []moment
	blocked string
}

// moment is the state after a number of moves.
type moment struct {
	play.State
	board *level.Level
}

func (p *Play) now() moment { return p.moments[len(p.moments)-1] }

// Cell returns where the player stands.
func (p *Play) Cell() level.Cell { return p.now().Cell }

// Keys returns the keys that the player holds.
func (p *Play) Keys() level.Letters { return p.now().Keys }

// Board returns the level without the keys taken and the doors opened.
func (p *Play) Board() *level.Level { return p.now().board }

// Steps returns the number of moves made.
func (p *Play) Steps() int { return len(p.moments) - 1 }

// Won reports whether the player stands on an exit.
func (p *Play) Won() bool { return p.game.Won(p.now().State) }

// Blocked says why the last move was not made, if it was at a locked door.
func (p *Play) Blocked() string { return p.blocked }

// Trail returns the cells walked so far.
func (p *Play) Trail() []level.Cell {
	cells := make([]level.Cell, len(p.moments))
	for i, m := range p.moments {
		cells[i] = m.Cell
	}
	return cells
}

// arrive returns the moment of a state, with the key or door on its cell gone from the board.
func arrive(s play.State, board *level.Level) moment {
	if board.At(s.Cell).Kind().Lettered {
		board = board.With(s.Cell, level.Floor)
	}
	return moment{s, board}
}

// Play returns the playtest in progress, or nil.
func (e *Editor) Play() *Play { return e.play }

// StartPlay begins a playtest on c.
func (e *Editor) StartPlay(c level.Cell) {
	l := e.committed()
	game := play.New(l)
	first, ok := game.Begin(c)
	if !ok || game.Won(first) {
		e.host.Refused(fmt.Errorf("play cannot begin on the %v at %v; draw a start, or point at a floor cell", l.At(c), c))
		return
	}
	e.settle()
	e.play = &Play{game: game, moments: []moment{arrive(first, l)}}
	e.changed()
}

// StopPlay goes back to editing.
func (e *Editor) StopPlay() {
	e.play = nil
	e.changed()
}

// Walk moves the player, if the way is open.
func (e *Editor) Walk(d level.Direction) {
	p := e.play
	if p == nil || p.Won() {
		return
	}
	next, obstacle := p.game.Step(p.now().State, d)
	switch obstacle {
	case play.None:
		p.moments, p.blocked = append(p.moments, arrive(next, p.Board())), ""
	case play.Door:
		letter := p.Board().At(p.Cell().Step(d)).Letter()
		p.blocked = fmt.Sprintf("Door %v needs %v.", letter, level.Key(letter))
	}
	e.changed()
}

// TakeBack takes back up to a number of the player's moves.
func (e *Editor) TakeBack(moves int) {
	if p := e.play; p != nil {
		p.moments, p.blocked = slices.Delete(p.moments, max(1, len(p.moments)-moves), len(p.moments)), ""
		e.changed()
	}
}

// Par is the solver's route from where the playtest began.
type Par struct {
	Steps  int
	Proved bool
}

// Par returns the figure that the player is measured against.
func (e *Editor) Par() Answer[Par] { return e.analysis.par.Answer }

func (e *Editor) analysePlay() {
	l, from := e.committed(), level.Cell{}
	if e.play != nil {
		from = e.play.moments[0].Cell
	}
	e.analysis.par.keep(e, e.play, e.play != nil, 0, func(ctx context.Context, _ func(Par)) (Par, error) {
		a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Walkthrough, From: &from})
		if err != nil {
			return Par{}, err
		}
		if route := a.Walkthrough.Value; route != nil {
			return Par{len(route.Route), route.Shortest}, nil
		}
		return Par{}, a.Walkthrough.Err
	})
}
