package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// playQuestions is the background work on a playtest.
type playQuestions struct {
	par     question[*Play, Par]
	starts  question[*Play, *keys.Starts] // kept, so that each move is judged at once
	outlook question[outlookKey, Outlook]
}

type outlookKey struct {
	starts *keys.Starts
	route  string
}

// Par is the solver's route from where the playtest began.
type Par struct {
	Steps  int
	Proved bool
}

// Par returns the figure that the player is measured against.
func (e *Editor) Par() Answer[Par] { return e.analysis.play.par.Answer }

// Outlook says whether the player can still win after all moves, those still to be replayed too.
type Outlook struct {
	Stuck    bool
	Move     int          // the first after which no win is possible, from 1; 0 if none ever was
	Sentence string       // why, with no full stop
	Cells    []level.Cell // those that Sentence names
}

// Outlook returns whether the player is stuck. One who walks on stays stuck, so until a new move is judged,
// the last Value holds unless its move was taken back.
func (p *Play) Outlook() Answer[Outlook] { return p.outlook }

func (e *Editor) analysePlay() {
	q, l, playing := &e.analysis.play, e.committed(), e.play != nil
	var from level.Cell
	if playing {
		from = e.play.moments[0].Cell
	}
	q.par.keep(e, e.play, playing, 0, func(ctx context.Context, _ func(Par)) (Par, error) {
		a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Walkthrough, From: &from})
		if err != nil {
			return Par{}, err
		}
		if route := a.Walkthrough.Value; route != nil {
			return Par{len(route.Route), route.Shortest}, nil
		}
		return Par{}, a.Walkthrough.Err
	})
	q.starts.keep(e, e.play, playing, 0, func(ctx context.Context, _ func(*keys.Starts)) (*keys.Starts, error) {
		return keys.Classify(ctx, l)
	})
	var key outlookKey
	if playing && q.starts.Ready() {
		key = outlookKey{q.starts.Value, e.play.route}
	}
	q.outlook.keep(e, key, key.starts != nil, 0, func(ctx context.Context, _ func(Outlook)) (Outlook, error) {
		softlock, err := key.starts.Stuck(ctx, from, key.route)
		if softlock == nil {
			return Outlook{}, err
		}
		return Outlook{true, len(softlock.Route), softlock.Sentence, softlock.Cells}, err
	})
	switch {
	case !playing:
	case q.starts.Current && q.starts.Err != nil:
		e.play.outlook = Answer[Outlook]{Err: q.starts.Err, Current: true}
	case q.outlook.Current:
		e.play.outlook = q.outlook.Answer
	default:
		e.play.outlook.Current, e.play.outlook.Running = false, true
	}
}
