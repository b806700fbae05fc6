package escape

import (
	"fmt"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/budget"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/outcome"
)

// checkMarks says what l lacks before an escape can be asked for.
func checkMarks(l *level.Level) error {
	noAdventurers, noRopes := len(l.Marks(level.Adventurer)) == 0, len(l.Marks(level.Rope)) == 0
	switch {
	case noAdventurers && noRopes:
		return lacking("there are no adventurers or ropes; place some adventurers, and a rope for each", nil)
	case noAdventurers:
		return lacking("there are no adventurers; place at least one", nil)
	case noRopes:
		return lacking("there are no ropes; place one for each adventurer", nil)
	}

	var reason string
	var cells []level.Cell
	listed := map[level.Cell]bool{}
	for _, mark := range []level.Mark{level.Adventurer, level.Rope} {
		for i, c := range l.Marks(mark) {
			if listed[c] || !floor.Blocks(l.At(c), l.Info().OpenDoors) {
				continue
			}
			listed[c], cells = true, append(cells, c)
			switch {
			case reason != "":
			case l.At(c).IsDoor():
				reason = fmt.Sprintf("%v %d is on shut %v at %v; move it or open the door", mark, i+1, l.At(c), c)
			default:
				reason = fmt.Sprintf("%v %d is on a wall at %v; move it or clear the wall", mark, i+1, c)
			}
		}
	}
	if len(cells) == 0 {
		return nil
	}
	if len(cells) > 1 {
		reason += fmt.Sprintf(" (and see %s like it)", words.Count(len(cells)-1, "more cell"))
	}
	return lacking(reason, cells)
}

func lacking(reason string, cells []level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}

// checkAreas finds the first connected area with more adventurers than ropes.
// If there is none, an escape exists: the adventurers can always leave one at a time.
func checkAreas(meter *budget.Meter, f *floor.Floor, wave *floor.Wave) error {
	uncounted := budget.Make[bool](meter, f.Size())
	if meter.Err() != nil {
		return meter.Err()
	}
	for _, start := range f.Starts {
		uncounted[start] = true
	}
	for _, start := range f.Starts {
		if !uncounted[start] {
			continue
		}
		for wave.Start(start); wave.Spread(); {
		}
		if meter.Err() != nil {
			return meter.Err()
		}
		adventurers, ropes := 0, 0
		for _, v := range wave.Reached() {
			if uncounted[v] {
				uncounted[v] = false
				adventurers++
			}
			if f.RopeAt[v] != floor.None {
				ropes++
			}
		}
		if adventurers > ropes {
			return sealed(f, wave.Reached(), adventurers, ropes)
		}
	}
	return nil
}

// sealed describes an area that is short of ropes. Its first cell is an adventurer's.
func sealed(f *floor.Floor, area []floor.Cell, adventurers, ropes int) error {
	has := "no rope"
	if ropes > 0 {
		has = "only " + words.Count(ropes, "rope")
	}
	place, advice := "the level", "add "+words.Count(adventurers-ropes, "rope")
	if len(area) < f.Size()-1 {
		place = fmt.Sprintf("the sealed area around %v", f.Spots[area[0]].Cell())
		advice += " there or open a way out"
	}
	return &outcome.Failure{
		Kind:   outcome.Impossible,
		Reason: fmt.Sprintf("%s has %s but %s; %s", place, words.Count(adventurers, "adventurer"), has, advice),
		Cells:  f.Positions(area),
	}
}
