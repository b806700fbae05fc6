package cli

import (
	"context"
	"fmt"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/escape"
	"mazewright/solver/room"
)

// analyze is [solver.Analyze] with a progress bar.
func (con *console) analyze(ctx context.Context, l *level.Level, request solver.Request) (*solver.Analysis, error) {
	bar := con.progress()
	defer bar.clear()
	if bar.terminal != nil {
		request.Room.Progress = func(p room.Progress) {
			caption := "searching"
			if p.Best != nil {
				caption = fmt.Sprintf("distance %d", p.Best.Distance)
			}
			bar.show(p.Fraction, fmt.Sprintf("%s, at most %d possible; Ctrl+C stops", caption, p.UpperBound))
		}
		request.Escape.Progress = bar.showEscape
	}
	return solver.Analyze(ctx, l, request)
}

func (b *progressBar) showEscape(p escape.Progress) {
	caption := fmt.Sprintf("%d of %d routed, at least %s", p.Routed, p.Total, words.Count(p.Bound, "second"))
	if p.Best != nil {
		caption += fmt.Sprintf(", at most %s", words.Figure(p.Best.Time))
	}
	b.show(float64(p.Routed)/float64(max(p.Total, 1)), caption)
}
