package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// Check says what is wrong with d as a design for l under the given options, or returns nil.
// It measures the designed level by breadth-first search, and shares no code with the search for designs.
// It does not judge whether a longer design exists. If ctx ends first, it returns ctx's error.
func Check(ctx context.Context, l *level.Level, o Options, d *Design) error {
	area, err := o.areaOf(l)
	switch {
	case err != nil:
		return err
	case d.Area != area || d.Level == nil || d.Level.Bounds() != l.Bounds():
		return errors.New("the design is for another area")
	case d.Distance < 1 || len(d.Route) != d.Distance+1:
		return fmt.Errorf("a route of %d cells cannot have the distance %d", len(d.Route), d.Distance)
	case d.UpperBound < d.Distance || d.Proved != (d.UpperBound == d.Distance):
		return fmt.Errorf("the distance %d does not agree with the upper bound %d", d.Distance, d.UpperBound)
	}
	meter := budget.New(ctx, budget.Unlimited)
	err = cmp.Or(checkRoute(meter, d), checkTiles(meter, l, o, d), checkEnds(l, o, d))
	return cmp.Or(meter.Err(), err)
}

// checkRoute holds that the route is a walk, and that no walk within the area is shorter.
func checkRoute(meter *budget.Meter, d *Design) error {
	if !d.Area.Contains(d.Route[0]) {
		return fault(d.Route[0], "the route begins outside the area")
	}
	moves := planOf(d.Level, d.Area, true).distances(meter, d.Route[0])
	for i, c := range d.Route {
		switch {
		case !meter.Work(1):
			return nil
		case !d.Area.Contains(c):
			return fault(c, "the route leaves the area")
		case i > 0 && c.Steps(d.Route[i-1]) != 1:
			return fault(c, "the route jumps")
		case moves(c) == grid.Unreached:
			return fault(c, "the route meets a wall")
		case moves(c) != i:
			return fault(c, fmt.Sprintf("the route takes %d moves where %d are enough", i, moves(c)))
		}
	}
	return nil
}

// checkTiles holds that only the route is open in the area, and that what was drawn is kept.
func checkTiles(meter *budget.Meter, l *level.Level, o Options, d *Design) error {
	first, last := d.Route[0], d.Route[d.Distance]
	open := 0
	for r := 0; r < l.Rows() && meter.Work(l.Cols()); r++ {
		before, after := l.Row(r), d.Level.Row(r)
		for col := range len(before) {
			c, was, is := level.Cell{Row: r, Col: col}, level.Tile(before[col]), level.Tile(after[col])
			if !d.Area.Contains(c) {
				if was != is {
					return fault(c, "a tile outside the area has changed")
				}
				continue
			}
			if is != level.Wall && was == level.Wall && l.JoinsFloors(c) {
				return fault(c, "a wall between floors is opened")
			} else if is != level.Wall {
				open++
			}
			if o.FromScratch || l.Rule(was).Wins && c != last {
				was = level.Floor
			}
			becameEnd := c == first && is == level.Start || c == last && is == level.Exit
			if was != is && !(was == level.Floor && is == level.Wall) && !(becameEnd && was.Kind().Candidate && was != level.Start) {
				return fault(c, fmt.Sprintf("%v has become %v", l.Name(was), l.Name(is)))
			}
		}
	}
	if open != len(d.Route) {
		return fmt.Errorf("%d cells are open, but the route has %d", open, len(d.Route))
	}
	for _, c := range l.Marks(level.Occupied) {
		if is := d.Level.At(c); is != l.At(c) && is != level.Floor {
			return fault(c, fmt.Sprintf("a %v is built on one of the game's objects", is))
		}
	}
	if o.FromScratch {
		return nil
	}
	if !l.SameMarks(d.Level) {
		return errors.New("the stairs, adventurers or ropes have changed")
	}
	for _, mark := range level.MarkKinds() {
		for _, c := range l.Marks(mark) {
			if d.Area.Contains(c) && d.Level.At(c) == level.Wall {
				return fault(c, fmt.Sprintf("the %v is off the route", mark))
			}
		}
	}
	return nil
}

// checkEnds holds that the route runs between the ends that were drawn or asked for.
func checkEnds(l *level.Level, o Options, d *Design) error {
	first, last := d.Route[0], d.Route[d.Distance]
	start, holdsStart := l.Start()
	holdsStart = holdsStart && d.Area.Contains(start)
	holdsExit := slices.ContainsFunc(l.Exits(), d.Area.Contains)
	whole := d.Area == l.Bounds()
	switch {
	case (whole || holdsStart) && !d.Level.RuleAt(first).Starts:
		return fault(first, "the route does not begin on the start")
	case (whole || holdsExit) && !d.Level.RuleAt(last).Wins:
		return fault(last, "the route does not end on an exit")
	case holdsExit && !o.FromScratch && (!l.RuleAt(last).Wins || o.Exit != nil && *o.Exit != last):
		return fault(last, "the route does not end on the exit that was picked")
	case !holdsStart && o.From != nil && o.From.Mouth != first:
		return fault(first, "the route does not begin at the corridor that was picked")
	case !holdsExit && o.To != nil && o.To.Mouth != last:
		return fault(last, "the route does not end at the corridor that was picked")
	}
	return nil
}

func fault(c level.Cell, reason string) error { return &level.CellError{Cell: c, Reason: reason} }
