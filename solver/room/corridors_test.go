package room_test

import (
	"slices"
	"testing"

	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// crossing has four corridors into a hall. The top one leads back to the start, and the bottom one to a key.
const crossing = `
	.....####
	.###.####
	.#.....##
	@......##
	##.......
	##.....#*
	####.####
	####a####`

var hall = level.Span(at(3, 3), at(6, 7))

func findEnds(t *testing.T, l *level.Level, o room.Options) room.Ends {
	t.Helper()
	ends, err := room.FindEnds(t.Context(), l, o)
	if err != nil {
		t.Fatal(err)
	}
	return ends
}

func mouths(corridors []room.Corridor) (cells []level.Cell) {
	for _, c := range corridors {
		cells = append(cells, c.Mouth)
	}
	return cells
}

func TestASelectionJoinsTheCorridorsNearestTheStartAndTheExit(t *testing.T) {
	l, o := parse(t, crossing), room.Options{Area: hall}
	ends := findEnds(t, l, o)
	if got, want := mouths(ends.Corridors), []level.Cell{at(3, 5), at(6, 5), at(4, 3), at(5, 7)}; !slices.Equal(got, want) {
		t.Fatalf("mouths %v, want %v", got, want)
	}
	if got := ends.From.String() + "; " + ends.To.String(); got != "the corridor left of row 4, column 3; the corridor right of row 5, column 7" {
		t.Errorf("picked %s", got)
	}
	d := solve(t, l, o)
	if !slices.Contains(mouths(d.CutOff), at(3, 5)) {
		t.Errorf("cut off %v, want the short cut from the start among them", d.CutOff)
	}
	if keyCutOff := slices.Contains(mouths(d.CutOff), at(6, 5)); keyCutOff != (d.Level.At(at(6, 5)) == level.Wall) {
		t.Errorf("cut off %v in %q", d.CutOff, d.Level.Text())
	}
	const outside = 2 + 3
	if route, err := room.Measure(t.Context(), d.Level); err != nil || len(route)-1 != d.Distance+outside {
		t.Errorf("the level's route has %d cells (%v); want all %d moves of the design in it", len(route), err, d.Distance)
	}
}

func TestCorridorsCanBePicked(t *testing.T) {
	l := parse(t, crossing)
	all := findEnds(t, l, room.Options{Area: hall}).Corridors
	d := solve(t, l, room.Options{Area: hall, From: &all[1], To: &all[0]})
	if d.Route[0] != at(6, 5) || d.Route[d.Distance] != at(3, 5) || !slices.Contains(d.CutOff, all[2]) {
		t.Errorf("got %q, cutting off %v", d.Rows(), d.CutOff)
	}
	_, err := room.Solve(t.Context(), l, room.Options{Area: hall, From: &all[1], To: &all[1]})
	wantFailure(t, err, outcome.Lacking, "two different corridors", at(6, 5))
	_, err = room.Solve(t.Context(), l.With(at(7, 5), level.Wall), room.Options{Area: hall, From: &all[1]})
	wantFailure(t, err, outcome.Lacking, "does not meet the corridor below row 6, column 5", at(6, 5))
	_, err = room.Solve(t.Context(), l, room.Options{Area: level.Span(at(20, 20), at(21, 21))})
	wantFailure(t, err, outcome.Lacking, "outside the level")
}

func TestDefaultCorridorsCanBeJoinedWithinTheSelection(t *testing.T) {
	l := parse(t, `
		@..#..*
		.#####.
		.......`)
	o := room.Options{Area: level.Span(at(1, 2), at(3, 6))}
	if ends := findEnds(t, l, o); ends.From.Mouth != at(3, 2) || ends.To.Mouth != at(3, 6) {
		t.Errorf("picked %v and %v", ends.From, ends.To)
	}
}

func TestASelectionInOpenFloorGetsItsOwnWall(t *testing.T) {
	d := solve(t, blank(t, 7, 7), room.Options{Area: level.Span(at(2, 2), at(6, 6))})
	gaps := 0
	for _, c := range d.Route {
		if !level.Span(at(3, 3), at(5, 5)).Contains(c) {
			gaps++
		}
	}
	if _, hasStart := d.Level.Start(); gaps != 2 || len(d.CutOff) != 2 || hasStart {
		t.Errorf("got %q, cutting off %v", d.Level.Text(), d.CutOff)
	}
}

func TestFreeEndsOfASelectionBecomeOnlyWhatTheLevelLacks(t *testing.T) {
	area := level.Span(at(1, 3), at(1, 5))
	wantText(t, solve(t, parse(t, "@...."), room.Options{Area: area}).Level.Text(), "@...*")
	wantText(t, solve(t, parse(t, "*...."), room.Options{Area: area}).Level.Text(), "*...@")
	wantText(t, solve(t, parse(t, "@.... *####"), room.Options{Area: area}).Level.Text(), "@.... *####")
}
