package solver

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func (in *inspection) checkExpectations() {
	expect := in.Level.Info().Expect
	if expect.StartValid {
		in.expectValidStart()
	}
	if expect.MinValidStarts > 0 {
		in.expectValidStarts(expect.MinValidStarts)
	}
	if expect.RequiredDoors != 0 {
		in.expectRequired(expect.RequiredDoors)
	}
	if in.request.Parts&Problems == 0 {
		return
	}
	if expect.MinRouteSteps > 0 {
		in.expectRoute(expect.MinRouteSteps)
	}
	for _, order := range expect.Order.All() {
		in.expectOrder(order)
	}
	if expect.LimitEscape {
		in.expectEscape(expect.MaxEscapeTime)
	}
}

func (in *inspection) broken(expected, found string, cells ...level.Cell) {
	in.report(BrokenExpectation, Error, fmt.Sprintf("Expected %s, but %s.", expected, found), cells...)
}

func (in *inspection) unchecked(expected, reason string, cells ...level.Cell) {
	in.report(UncheckedExpectation, Warning, fmt.Sprintf("Expected %s, which could not be checked: %s.", expected, reason), cells...)
}

// failed reports an expectation whose analysis had no answer, and returns whether that is so.
func (in *inspection) failed(expected string, err error) bool {
	switch failure, ok := errors.AsType[*outcome.Failure](err); {
	case !ok: // an answer, or a cancellation that voids the whole list
	case failure.Kind == outcome.OverBudget:
		in.unchecked(expected, failure.Reason, failure.Cells...)
	default:
		in.broken(expected, failure.Reason, failure.Cells...)
	}
	return err != nil
}

func (in *inspection) expectValidStart() {
	const expected = "the start to be valid"
	if !in.failed(expected, in.fromStart.Err) && in.fromStart.Value.Verdict != keys.Valid {
		reason, cells := in.whyStart()
		in.broken(expected, fmt.Sprintf("it is %v: %s", in.fromStart.Value.Verdict, reason), cells...)
	}
}

func (in *inspection) expectValidStarts(least int) {
	expected := "at least " + words.Count(least, "valid start")
	if starts := in.starts(); !in.failed(expected, starts.Err) && starts.Value.Valid < least && !in.failed(expected, starts.Value.Incomplete()) {
		in.broken(expected, "the level has "+words.Figure(starts.Value.Valid))
	}
}

func (in *inspection) expectRequired(doors level.Letters) {
	expected := func(doors level.Letters) string {
		if doors.Len() == 1 {
			return fmt.Sprintf("door %v to be required", doors)
		}
		return fmt.Sprintf("doors %s to be required", words.ListOf(doors.All(), "and"))
	}
	if in.failed(expected(doors), in.fromStart.Err) {
		return
	}
	roles := in.fromStart.Value
	if roles.Verdict == keys.Unsolvable {
		in.broken(expected(doors), "the start is unsolvable", roles.From)
		return
	}
	for l := range (doors &^ roles.Letters(keys.Required)).All() {
		door := expected(level.Letters(0).With(l))
		switch i := slices.IndexFunc(roles.Doors, func(d keys.DoorRole) bool { return d.Letter == l }); {
		case i < 0:
			in.broken(door, "the level has no such door")
		case roles.Doors[i].Role == keys.Unopenable:
			in.broken(door, "it can never be opened", roles.Doors[i].Cells...)
		default:
			in.broken(door, "an exit can be reached without it", roles.Doors[i].Cells...)
		}
	}
}

func (in *inspection) expectRoute(least int) {
	expected := "a route of at least " + words.Count(least, "step")
	walk := in.Walkthrough
	if in.request.Parts&Walkthrough == 0 || in.request.From != nil {
		walk = in.walkthrough(nil)
	}
	switch w := walk.Value; {
	case in.failed(expected, walk.Err):
	case len(w.Route) < least:
		in.broken(expected, "there is one of "+words.Count(len(w.Route), "step"), w.From)
	case w.AtLeast < least:
		limit := "memory"
		if w.TimedOut {
			limit = "time"
		}
		in.unchecked(expected, fmt.Sprintf("the best found has %s, but %s ran out before a shorter one was ruled out", words.Figure(len(w.Route)), limit), w.From)
	}
}

func (in *inspection) expectOrder(order level.Order) {
	l, expected := in.Level, order.String()
	first, then := l.Named(order.First), l.Named(order.Then)
	reaches := func(cells, others []level.Cell) Answer[bool] {
		return ofCell(in.analyzer, nil, func(start level.Cell) (*bool, error) {
			return withinBudget(in.analyzer, func(ctx context.Context) (*bool, error) {
				found, err := keys.ReachesFirst(ctx, l, start, cells, others)
				return &found, err
			})
		})
	}
	for _, name := range []string{order.First, order.Then} {
		if l.Named(name) == nil {
			in.broken(expected, fmt.Sprintf("no drawn tile or area is called %q", name))
			return
		}
	}
	if early := reaches(then, first); in.failed(expected, early.Err) {
		return
	} else if *early.Value {
		in.broken(expected, fmt.Sprintf("play can come to %s first", order.Then), slices.Concat(then, first)...)
	} else if ever := reaches(then, nil); !in.failed(expected, ever.Err) && !*ever.Value {
		in.broken(expected, "play never comes to "+order.Then, then...)
	}
}

func (in *inspection) expectEscape(most int) {
	expected := "an escape of at most " + words.Count(most, "second")
	if plan := in.escape(); !in.failed(expected, plan.Err) && plan.Value.Time > most {
		in.broken(expected, "the fastest takes "+words.Figure(plan.Value.Time), plan.Value.Limit.Cells...)
	}
}
