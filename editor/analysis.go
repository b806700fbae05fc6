package editor

import (
	"context"
	"time"

	"mazewright/level"
	"mazewright/solver"
)

// Puzzle is one of the three questions that the editor answers. Only the chosen one is worked on.
type Puzzle uint8

// The puzzles.
const (
	Starts Puzzle = iota
	Room
	Escape
)

// Puzzles returns all three.
func Puzzles() []Puzzle { return []Puzzle{Starts, Room, Escape} }

func (p Puzzle) String() string { return [...]string{"Starts", "Room", "Escape"}[p] }

// heavyDelay lets a drag go by without starting a search that would take both cores from it.
const heavyDelay = 40 * time.Millisecond

// analysis is all background work on the level.
type analysis struct {
	puzzle Puzzle
	closed bool
	// The oldest versions that still have the level's tiles and stairs, and its tiles and all marks. As
	// keys of questions, they spare an answer from edits that cannot change it.
	tiles, board *level.Level

	starts    startsQuestions
	room      roomQuestions
	escape    escapeQuestions
	preview   question[previewKey, Preview]
	play      playQuestions
	problems  question[*level.Level, []solver.Problem]
	headlines headlines
}

// Puzzle returns the puzzle being worked on.
func (e *Editor) Puzzle() Puzzle { return e.analysis.puzzle }

// SetPuzzle turns the background work to another puzzle.
func (e *Editor) SetPuzzle(p Puzzle) {
	e.analysis.puzzle = p
	e.changed()
}

// StopSearch ends the search of the chosen puzzle. A room search keeps its best design so far.
func (e *Editor) StopSearch() {
	e.analysis.room.search.task.Stop()
	e.analysis.room.another.Stop()
	e.analysis.escape.plan.task.Stop()
	e.analysis.escape.advice.task.Stop()
}

// SearchAgain restarts the search of the chosen puzzle.
func (e *Editor) SearchAgain() {
	if e.analysis.puzzle == Room {
		e.analysis.room.again()
	} else {
		e.analysis.escape.plan.again()
		e.analysis.escape.advice.again()
	}
	e.changed()
}

// Problems returns what is wrong with the level.
func (e *Editor) Problems() Answer[[]solver.Problem] { return e.analysis.problems.Answer }

// analyse starts what the present state calls for, and cancels the rest.
func (e *Editor) analyse() {
	a, l := &e.analysis, e.Level()
	if a.closed {
		return
	}
	if a.tiles == nil || !a.tiles.PlaysSame(l) {
		a.tiles, a.board = l, l
	} else if !a.board.SameMarks(l) {
		a.board = l
	}
	e.analyseStarts()
	e.analyseRoom()
	e.analyseEscape()
	e.analysePreview()
	e.analysePlay()
	e.analyseHeadlines()
	a.problems.keep(e, l, true, 0, func(ctx context.Context, publish func([]solver.Problem)) ([]solver.Problem, error) {
		quick, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.QuickProblems})
		if err != nil {
			return nil, err
		}
		if expect := l.Info().Expect; expect.MinRouteSteps == 0 && !expect.LimitEscape && !expect.NoSoftlock && !l.IsDungeon() {
			return quick.Problems, nil
		}
		publish(quick.Problems)
		all, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Problems})
		if err != nil {
			return nil, err
		}
		return all.Problems, nil
	})
}

func (a *analysis) close() {
	a.closed = true
	for _, t := range []*Task{
		&a.starts.verdicts.task, &a.starts.doors.task, &a.starts.why.task, &a.starts.suggestions.task,
		&a.starts.safety.task, &a.starts.tour.task,
		&a.room.present.task, &a.room.search.task, &a.room.another,
		&a.escape.plan.task, &a.escape.advice.task,
		&a.play.par.task, &a.play.starts.task, &a.play.outlook.task,
		&a.preview.task, &a.problems.task, &a.headlines.task,
	} {
		t.Drop()
	}
}
