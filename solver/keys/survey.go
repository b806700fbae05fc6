package keys

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/internal/engine"
	"mazewright/solver/outcome"
)

// Unknown is the verdict of a candidate that the budget of [Survey] left unsettled.
const Unknown = engine.Unknown

// Survey is [Classify] that keeps the verdicts it has when the budget ends, and calls the rest [Unknown].
// A limit of 0 leaves only the usual ones, on steps and memory.
func Survey(ctx context.Context, l *level.Level, limit time.Duration) (*Starts, error) {
	s, err := Prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	var timed context.Context
	if limit != 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	half, cancel := halfOfAny(timed)
	defer cancel()
	m := s.meter(ctx, half)
	if s.verdicts = s.surveyor.Classifier(m)(engine.All); m.Err() != nil {
		s.classifyInTurns(ctx, timed)
	}
	s.Counts = engine.Count(s.surveyor, s.verdicts)
	return unlessCancelled(ctx, s)
}

// halfOfAny is halfOf for a call that may have no time limit.
func halfOfAny(timed context.Context) (context.Context, context.CancelFunc) {
	if timed == nil {
		return nil, func() {}
	}
	return halfOf(timed)
}

// classifyInTurns settles the start first. The other areas take turns that grow longer, so that a hard one
// keeps no easy one waiting.
func (s *Starts) classifyInTurns(ctx, timed context.Context) {
	var waiting []level.Cell
	s.verdicts = nil
	for c := range s.level.Bounds().Cells() {
		if s.isCandidate(c) {
			area := int(s.surveyor.Area(c))
			if s.verdicts = append(s.verdicts, make([]Verdict, max(0, area+1-len(s.verdicts)))...); s.verdicts[area] != Unknown {
				s.verdicts[area], waiting = Unknown, append(waiting, c)
			}
		}
	}
	left := int64(untimedSteps)
	isSettled := func(c level.Cell, timed context.Context, steps int64) bool {
		area := s.surveyor.Area(c)
		if s.verdicts[area] == Unknown && left > 0 {
			m := s.meter(ctx, timed).Limit(min(steps, left))
			if m.Err() != nil {
				left = 0
			} else if verdict := s.explorer(m, c).verdict(); m.Err() == nil {
				s.verdicts[area] = verdict
			}
			left -= m.Steps() + 1
		}
		return s.verdicts[area] != Unknown
	}
	if start, ok := s.level.Start(); ok && s.isCandidate(start) {
		half, cancel := halfOfAny(timed)
		defer cancel()
		isSettled(start, half, left/2)
	}
	for turn := int64(1 << 13); len(waiting) > 0 && left > 0 && turn < untimedSteps; turn *= 8 {
		waiting = slices.DeleteFunc(waiting, func(c level.Cell) bool { return isSettled(c, timed, turn) })
	}
}

// Unsettled returns the number of candidates that are [Unknown].
func (s *Starts) Unsettled() (n int) {
	for area, verdict := range s.verdicts {
		if verdict == Unknown {
			n += s.surveyor.Candidates(area)
		}
	}
	return n
}

// Incomplete returns nil if every candidate has its verdict, and otherwise an [outcome.OverBudget].
func (s *Starts) Incomplete() error {
	if s.Unsettled() == 0 {
		return nil
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: fmt.Sprintf("the budget ran out with %s unsettled", words.Count(s.Unsettled(), "start"))}
}
