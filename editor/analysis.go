package editor

import (
	"slices"
	"time"

	"mazewright/level"
)

// Puzzle is one of the three questions that the editor answers. Only the chosen one is worked on.
type Puzzle uint8

// The puzzles.
const (
	Starts Puzzle = iota
	Room
	Escape
)

func (p Puzzle) String() string { return [...]string{"Starts", "Room", "Escape"}[p] }

// heavyDelay lets a drag go by without starting a search that would take both cores from it.
const heavyDelay = 40 * time.Millisecond

// analysis is all background work on the level.
type analysis struct {
	puzzle Puzzle
	closed bool
	// The oldest versions that still play as the level does, and that have its crowd too. As
	// keys of questions, they spare an answer from edits that cannot change it.
	tiles, board *level.Level

	followers []func()
	tasks     []*Task
}

// Puzzle returns the puzzle being worked on.
func (e *Editor) Puzzle() Puzzle { return e.analysis.puzzle }

// SetPuzzle turns the background work to another puzzle.
func (e *Editor) SetPuzzle(p Puzzle) {
	e.analysis.puzzle = p
	e.changed()
}

// follow adds to what is done after every change.
func (a *analysis) follow(update func()) { a.followers = append(a.followers, update) }

// newTask returns a task that ends with the editor.
func (a *analysis) newTask() *Task {
	t := new(Task)
	a.tasks = append(a.tasks, t)
	return t
}

// update starts what the present state calls for, and cancels the rest.
func (a *analysis) update(l *level.Level) {
	if a.closed {
		return
	}
	if a.tiles == nil || !a.tiles.PlaysSame(l) || !readsSame(a.tiles.Info(), l.Info()) {
		a.tiles, a.board = l, l
	} else if !a.board.SameMarks(l) {
		a.board = l
	}
	for _, update := range a.followers {
		update()
	}
}

// readsSame reports whether answers are told alike for two descriptions.
func readsSame(a, b level.Info) bool {
	return slices.Equal(a.Areas, b.Areas) && a.Expect.MayGetStuck == b.Expect.MayGetStuck
}

func (a *analysis) close() {
	a.closed = true
	for _, t := range a.tasks {
		t.Drop()
	}
}
