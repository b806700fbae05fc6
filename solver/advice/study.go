package advice

import (
	"context"
	"fmt"
	"time"

	"mazewright/level"
	"mazewright/solver/escape"
)

// Scenario is an escape with some blocks of cells taken as walls, beside the escape without them.
type Scenario struct {
	Level   *level.Level // with the blocks as walls
	Blocked []level.Rect
	LeftOut []level.Cell // those who stand in the blocks

	Plan      *escape.Plan // nil if there is only Failure
	Failure   error
	Unblocked *escape.Plan // nil if nothing is blocked, or that has no plan

	drawn *level.Level // without the blocks
}

// NewScenario blocks some cells of l. Nothing is solved yet.
func NewScenario(l *level.Level, blocked []level.Rect) Scenario {
	s := Scenario{Blocked: blocked, drawn: l}
	s.Level, s.LeftOut = escape.Block(l, blocked)
	return s
}

// Solve finds the scenario's plan, and beside it that of the level as it was before blocking.
func (s *Scenario) Solve(ctx context.Context, options escape.Options) {
	other := make(chan *escape.Plan, 1)
	go func() {
		defer close(other)
		if len(s.Blocked) > 0 {
			plan, _ := escape.Solve(ctx, s.drawn, escape.Options{Budget: options.Budget, MemoryBudget: options.MemoryBudget})
			other <- plan
		}
	}()
	s.Plan, s.Failure = escape.Solve(ctx, s.Level, options)
	s.Unblocked = <-other
}

// Comparison says what the blocks cost, or returns "" if there are none.
func (s Scenario) Comparison(w escape.Wording) string {
	if len(s.Blocked) == 0 {
		return ""
	}
	timeOf := func(p *escape.Plan) string {
		switch {
		case p == nil:
			return "no escape was found"
		case !p.Proved():
			return fmt.Sprintf("it takes %s to %s", w.Seconds(p.LowerBound), w.Time(p.Time))
		}
		return "it takes " + w.Time(p.Time)
	}
	text := fmt.Sprintf("With the cells blocked %s; without, %s.", timeOf(s.Plan), timeOf(s.Unblocked))
	if len(s.LeftOut) > 0 {
		text += fmt.Sprintf(" That leaves out %s in the blocked cells.", w.Count(len(s.LeftOut)))
	}
	return text
}

// Study is all that a report says about a scenario.
type Study struct {
	Scenario
	Wording escape.Wording
	Losses  []Loss
	Advice  *Advice
}

// NewStudy solves a scenario, and spends what is left of the options' budget on the exits and on advice.
// The error is the context's.
func NewStudy(ctx context.Context, l *level.Level, blocked []level.Rect, options escape.Options) (*Study, error) {
	s, deadline := &Study{Scenario: NewScenario(l, blocked), Wording: escape.WordingOf(l)}, time.Now().Add(options.Budget)
	s.Solve(ctx, options)
	if s.Plan != nil {
		s.Losses = Losses(ctx, s.Level, s.Plan, time.Until(deadline)/2, func([]Loss) {})
	}
	s.Advice = Find(ctx, s.Scenario, time.Until(deadline), func(*Advice) {})
	return s, ctx.Err()
}

// Headline gives the crowd and the time, as a bound.
func (s *Study) Headline() string {
	if s.Plan == nil {
		return "No escape was found for " + s.Wording.Count(len(s.Level.Marks(level.Adventurer)))
	}
	text := fmt.Sprintf("At least %s for %s to leave", s.Wording.Time(s.Plan.LowerBound), s.Wording.Count(len(s.Plan.Routes)))
	if !s.Plan.Proved() {
		text += "; the best plan found takes " + s.Wording.Seconds(s.Plan.Time)
	}
	return text
}

// Assumptions says what the time takes for granted.
func (s *Study) Assumptions() string {
	width := 0
	for _, exit := range s.Losses {
		width += len(exit.Cells)
	}
	return s.Wording.Assumptions(len(s.Level.Marks(level.Adventurer)), width)
}
