package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver"
)

// headlines holds a few figures for each level of the pack.
type headlines struct {
	known map[*level.Level]headline
	pack  level.Pack // the one that they are being worked out for
	task  Task
}

type headline struct {
	text     string
	standing solver.Standing
	complete bool
}

// Standing returns how level i plays from its start, or zero while that is being worked out.
func (e *Editor) Standing(i int) solver.Standing {
	return e.analysis.headlines.known[e.Pack().At(i)].standing
}

// Headline returns a few figures about level i, or "" while they are being worked out.
func (e *Editor) Headline(i int) string { return e.analysis.headlines.known[e.Pack().At(i)].text }

func (e *Editor) analyseHeadlines() {
	h, pack := &e.analysis.headlines, e.Pack()
	same := pack.Len() == h.pack.Len()
	for i := 0; same && i < pack.Len(); i++ {
		same = pack.At(i) == h.pack.At(i)
	}
	if same {
		return
	}
	known := make(map[*level.Level]headline, pack.Len())
	var missing []*level.Level
	for _, l := range pack.All() {
		known[l] = h.known[l]
		if !known[l].complete {
			missing = append(missing, l)
		}
	}
	h.known, h.pack = known, pack
	h.task.Start(e.host.Post, 0, func(ctx context.Context, report func(func())) {
		show := func(l *level.Level, found headline) {
			report(func() {
				known[l] = found
				e.host.Changed()
			})
		}
		texts := make([]string, len(missing))
		for i, l := range missing {
			a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Headline, Budget: solver.RouteBudget})
			if err != nil {
				return
			}
			texts[i] = a.Headline
			show(l, headline{text: a.Headline})
		}
		for i, l := range missing { // these take searches, so they come second
			standing, err := solver.StandingOf(ctx, l)
			if err != nil {
				return
			}
			show(l, headline{texts[i], standing, true})
		}
	})
}
