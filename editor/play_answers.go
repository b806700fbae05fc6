package editor

import (
	"context"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver"
	"mazewright/solver/keys"
)

type outlookKey struct {
	starts *keys.Starts
	from   level.Cell
	route  string
}

// Par is the solver's route from where the playtest began.
type Par struct {
	Steps  int
	Proved bool
}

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

type parKey struct {
	game *play.Game
	from level.Cell
}

func (t *Playtest) init(e *Editor) {
	t.e = e
	begun := func() (parKey, bool) {
		if t.play == nil {
			return parKey{}, false
		}
		return parKey{t.play.game, t.play.moments[0].Cell}, true
	}
	ask(e, &t.Par, 0, begun, findPar)
	ask(e, &t.starts, 0, begun, func(ctx context.Context, k parKey, _ func(*keys.Starts)) (*keys.Starts, error) {
		return keys.Prepare(ctx, k.game.Level())
	})
	ask(e, &t.outlook, 0, func() (outlookKey, bool) {
		if t.play == nil || !t.starts.Ready() {
			return outlookKey{}, false
		}
		return outlookKey{t.starts.Value, t.play.moments[0].Cell, t.play.route}, true
	}, findOutlook)
	e.analysis.follow(func() {
		switch p := t.play; {
		case p == nil:
		case t.starts.Current && t.starts.Err != nil:
			p.outlook = Answer[Outlook]{Err: t.starts.Err, Current: true}
		case t.outlook.Current:
			p.outlook = t.outlook
		default:
			p.outlook.Current, p.outlook.Running = false, true
		}
	})
}

func findPar(ctx context.Context, k parKey, _ func(Par)) (Par, error) {
	a, err := solver.Analyze(ctx, k.game.Level(), solver.Request{Parts: solver.Walkthrough, From: &k.from})
	if err != nil {
		return Par{}, err
	}
	if route := a.Walkthrough.Value; route != nil {
		return Par{len(route.Route), route.Shortest}, nil
	}
	return Par{}, a.Walkthrough.Err
}

func findOutlook(ctx context.Context, k outlookKey, _ func(Outlook)) (Outlook, error) {
	softlock, err := k.starts.Stuck(ctx, k.from, k.route)
	if softlock == nil {
		return Outlook{}, err
	}
	return Outlook{true, len(softlock.Route), softlock.Sentence, softlock.Cells}, err
}
