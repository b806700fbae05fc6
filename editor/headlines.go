package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver"
)

// headlines holds a few figures for each level of the pack.
type headlines struct {
	known map[*level.Level]string
	pack  level.Pack // the one that they are being worked out for
	task  Task
}

// Headline returns a few figures about level i, or "" while they are being worked out.
func (e *Editor) Headline(i int) string { return e.analysis.headlines.known[e.Pack().At(i)] }

func (e *Editor) analyseHeadlines() {
	h, pack := &e.analysis.headlines, e.Pack()
	same := pack.Len() == h.pack.Len()
	for i := 0; same && i < pack.Len(); i++ {
		same = pack.At(i) == h.pack.At(i)
	}
	if same {
		return
	}
	known := make(map[*level.Level]string, pack.Len())
	var missing []*level.Level
	for _, l := range pack.All() {
		if known[l] = h.known[l]; known[l] == "" {
			missing = append(missing, l)
		}
	}
	h.known, h.pack = known, pack
	h.task.Start(e.host.Post, 0, func(ctx context.Context, report func(func())) {
		for _, l := range missing {
			a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Headline})
			if err != nil {
				return
			}
			report(func() {
				known[l] = a.Headline
				e.host.Changed()
			})
		}
	})
}
