package room_test

import (
	"testing"

	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

func TestALocalConflictIsFoundOnABoardTooWideToSweep(t *testing.T) {
	l := blank(t, 70, 70).With(at(60, 60), level.Start).With(at(60, 10), level.Exit)
	draft := l.Edit()
	draft.Paste(at(9, 1), parse(t, `
		#.#####
		......#
		++.++.#
		....+..
		..++..#
		.++...#
		......#
		#######`))
	_, err := room.Solve(t.Context(), draft.Level(), room.Options{Budget: patient})
	if outcome.KindOf(err) != outcome.Impossible {
		t.Errorf("got %v", err)
	}
}

func TestAMazeIsProved(t *testing.T) {
	l := drawn(t, maze, 50, 2).With(at(1, 1), level.Start).With(at(49, 49), level.Exit)
	if d := solveFor(t, l, patient); !d.Proved {
		t.Errorf("found %d, with at most %d possible", d.Distance, d.UpperBound)
	}
}

func TestAMazeWithOnlyOnePlaceForItsFreeEnd(t *testing.T) {
	draft := blank(t, 14, 14).Edit()
	draft.Fill(level.Span(at(1, 1), at(14, 14)), level.Key(0))
	draft.Fill(level.Span(at(2, 1), at(14, 13)), level.Wall)
	wantProved(t, draft.Level().With(at(1, 1), level.Start).With(at(14, 14), level.Floor), 26)
}
