package keys

import (
	"context"
	"time"

	"mazewright/level"
)

// Explanation tells how a level plays from one cell.
type Explanation struct {
	Why         *Why
	Roles       *Roles
	Walkthrough *Walkthrough // nil for an unsolvable start
}

// Explain explains play from a floor or key cell without classifying the other cells. Beyond a few passes
// over the level, it spends up to the time limit on the roles, and as much on the reason and the route.
func Explain(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration) (*Explanation, error) {
	s, err := Prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	forRoles, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	roles, err := s.roles(ctx, forRoles, from)
	if err != nil {
		return nil, err
	}
	forRoute, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if roles.Verdict == Unsolvable {
		return unlessCancelled(ctx, &Explanation{Why: s.whyWithin(ctx, forRoute, from, Unsolvable), Roles: roles})
	}
	forReason, cancel := halfOf(forRoute)
	defer cancel()
	why := s.whyWithin(ctx, forReason, from, roles.Verdict)
	walk, err := s.walkthrough(ctx, forRoute, from)
	if err != nil {
		return nil, err
	}
	if why.Verdict == Valid && why.Steps == nil { // the route is a reason too, though it may open more doors
		why.Steps = eventsOf(walk.Steps)
		why.Sentence = tell(l, why.Steps)
	}
	return &Explanation{why, roles, walk}, nil
}
