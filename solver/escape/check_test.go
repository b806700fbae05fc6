package escape_test

import (
	"errors"
	"slices"
	"testing"

	"mazewright/level"
	"mazewright/solver/escape"
)

func TestCheck(t *testing.T) {
	l := drawn(t, "#1A", "1.2", "#2.")
	north := func(moves string) escape.Walk { return escape.Walk{Start: at(1, 2), Rope: at(3, 2), Moves: moves} }
	west := func(moves string) escape.Walk { return escape.Walk{Start: at(2, 1), Rope: at(2, 3), Moves: moves} }
	type walks = []escape.Walk
	for _, c := range []struct {
		seconds int
		walks   walks
		want    string
	}{
		{3, walks{north("DDPP"), west("SRRP")}, ""},
		{3, walks{west("SRR"), north("DDP")}, ""},
		{4, walks{north("DDSSP"), west("SRRS")}, ""},
		{1 << 30, walks{north("DDP"), west("SRRP")}, ""},

		{2, walks{north("DDP"), west("RRP")}, "second 1: adventurers 1 and 2 are both on row 2, column 2"},
		{6, walks{north("DDSSP"), west("SRDRUP")}, "second 3: adventurers 1 and 2 are both on row 3, column 2"},
		{6, walks{north("DDSP"), west("SRDRUP")}, "second 3: adventurers 1 and 2 are both on row 3, column 2"},
		{6, walks{north("DDP"), west("SRDRUP")}, ""},
		{3, walks{north("UDDP"), west("SRRP")}, "second 1: adventurer 1 steps off the grid from row 1, column 2"},
		{3, walks{north("LP"), west("SRRP")}, "second 1: adventurer 1 is in the wall on row 1, column 1"},
		{3, walks{north("RP"), west("SRRP")}, "second 1: adventurer 1 is in shut door A on row 1, column 3"},
		{3, walks{north("DP"), west("SRRP")}, "second 1: adventurer 1 leaves from row 2, column 2, but its rope is on row 3, column 2"},

		{-1, nil, "the time is -1, which is less than 0"},
		{3, walks{north("DDP")}, "adventurer 2 at row 2, column 1 has no walk"},
		{3, walks{north("DDP"), north("DDP")}, "adventurer 1 at row 1, column 2 has two walks"},
		{3, walks{{Start: at(9, 0)}}, "walk 1 starts on row 9, column 0, where there is no adventurer"},
		{3, walks{north("DDP"), {at(2, 1), at(2, 2), "SRP"}}, "adventurer 2 is to leave from row 2, column 2, where there is no rope"},
		{3, walks{north("DDP"), {at(2, 1), at(3, 2), "SRDP"}}, "adventurers 1 and 2 both use the rope on row 3, column 2"},
		{3, walks{north("DéP"), west("SRRP")}, "adventurer 1 has 'é' as move 2; the moves are U, D, L, R, S and P"},
		{3, walks{north("DDPS"), west("SRRP")}, "adventurer 1 has moves other than P after leaving at second 2"},
		{2, walks{north("DDP"), west("SRR")}, "adventurer 2 leaves at second 3, but the time is 2"},
		{3, walks{north("DDPPP"), west("SRRP")}, "adventurer 1 has 5 moves, but a time of 3 allows at most 4"},
		{3, walks{north("DD"), west("SRRP")}, "adventurer 1 has no P, and moves for only 2 of the 3 seconds"},
	} {
		given, got := slices.Clone(c.walks), ""
		if err := escape.Check(l, c.seconds, c.walks, escape.ForbidTrading); err != nil {
			got = err.Error()
		}
		if got != c.want || !slices.Equal(given, c.walks) {
			t.Errorf("%v in %d seconds: got %q, want %q, and left the walks as %v", given, c.seconds, got, c.want, c.walks)
		}
	}
}

func TestCheckTradingPlaces(t *testing.T) {
	l := drawn(t, "33")
	walks := []escape.Walk{{at(1, 2), at(1, 1), "LP"}, {at(1, 1), at(1, 2), "RP"}}
	if err := escape.Check(l, 1, walks, escape.AllowTrading); err != nil {
		t.Errorf("with trading allowed: %v", err)
	}
	fault, ok := errors.AsType[*escape.Fault](escape.Check(l, 1, walks, escape.ForbidTrading))
	if !ok || fault.Second != 1 || !slices.Equal(fault.Adventurers, []int{0, 1}) || fault.Cell != at(1, 2) {
		t.Errorf("with trading forbidden: %#v", fault)
	}
}

func TestCheckAllowsFollowingInARing(t *testing.T) {
	var walks []escape.Walk
	start := at(1, 1)
	for _, d := range []level.Direction{level.Right, level.Down, level.Left, level.Up} {
		walks = append(walks, escape.Walk{Start: start, Rope: start.Step(d), Moves: string(d)})
		start = start.Step(d)
	}
	if err := escape.Check(drawn(t, "33", "33"), 1, walks, escape.ForbidTrading); err != nil {
		t.Error(err)
	}
}
