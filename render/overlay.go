package render

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/escape"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// Overlay is the answer that a picture file shows on its level.
type Overlay uint8

// The overlays.
const (
	NoOverlay Overlay = iota
	StartsOverlay
	RouteOverlay
	PlanOverlay
	SoftlockOverlay
	ProgressOverlay
)

// Overlays returns every overlay.
func Overlays() []Overlay {
	return []Overlay{NoOverlay, StartsOverlay, RouteOverlay, PlanOverlay, SoftlockOverlay, ProgressOverlay}
}

// String returns the overlay's name on the command line.
func (o Overlay) String() string {
	return [...]string{"none", "starts", "route", "plan", "softlock", "progress"}[o]
}

// RouteWidth is the width of the one route that an answer is about.
const RouteWidth = 0.16

const searchBudget = 5 * time.Second

// Prepare solves what the overlay needs, and returns the film of it. Step 0 serves as a still picture.
// The error is the solver's.
func Prepare(ctx context.Context, l *level.Level, overlay Overlay) (Film, error) {
	still := Scene{Level: l, Theme: Light}
	switch overlay {
	case NoOverlay:
		return stillFilm(&still), nil
	case PlanOverlay:
		return planFilm(ctx, still)
	case SoftlockOverlay:
		return softlockFilm(ctx, still)
	case ProgressOverlay:
		return progressFilm(ctx, still)
	case RouteOverlay:
		return routeFilm(ctx, still)
	}
	starts, err := keys.Survey(ctx, l, 0)
	if err != nil {
		return Film{}, err
	}
	still.Shading = Verdicts(starts)
	return stillFilm(&still), nil
}

func planFilm(ctx context.Context, still Scene) (Film, error) {
	plan, err := escape.Solve(ctx, still.Level, escape.Options{})
	if err != nil {
		return Film{}, err
	}
	crowd := NewCrowd(still.Level, plan.Routes)
	still.Routes = crowd.Routes(still.Theme)
	// The extra step lets the last adventurer be seen to leave.
	return Film{plan.Time + 1, func(time float64) *Scene {
		s := still
		crowd.Show(&s, time)
		second := min(int(time), plan.Time)
		s.Caption = fmt.Sprintf("Second %s of %s  ·  %s inside", words.Figure(second), words.Figure(plan.Time), words.Figure(crowd.inside(int(time))))
		return &s
	}}, nil
}

var errNoStart = &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no start, so it has no route; draw one"}

func routeFilm(ctx context.Context, still Scene) (Film, error) {
	starts, err := keys.Prepare(ctx, still.Level)
	if err != nil {
		return Film{}, err
	}
	start, ok := still.Level.Start()
	if !ok {
		return Film{}, errNoStart
	}
	walkthrough, err := starts.Walkthrough(ctx, start, searchBudget)
	if err != nil {
		return Film{}, err
	}
	still.Routes = []Route{{Runs(walkthrough.Cells()), still.Theme.Accent, RouteWidth}}
	return walkFilm(still, start, walkthrough.Route), nil
}

// progressFilm has a step for each stage, after the still picture of them all.
func progressFilm(ctx context.Context, still Scene) (Film, error) {
	start, ok := still.Level.Start()
	if !ok {
		return Film{}, errNoStart
	}
	progress, err := keys.FindProgress(ctx, still.Level, start, 2*searchBudget, nil)
	if err != nil {
		return Film{}, err
	}
	still.ShowStages(NewStages(progress))
	return Film{len(progress.Stages), func(step float64) *Scene {
		s, stage := still, int(step)
		s.Caption = words.Count(len(progress.Stages), "stage")
		if stage > 0 {
			s.Shading = new(*s.Shading)
			s.Shading.Shades = slices.Clone(s.Shading.Shades)
			clear(s.Shading.Shades[stage+1 : len(progress.Stages)+1])
			s.Badges = slices.DeleteFunc(slices.Clone(s.Badges), func(b Badge) bool { return b.Number > stage })
			s.Caption = fmt.Sprintf("Stage %d of %d", stage, len(progress.Stages))
		}
		return &s
	}}, nil
}

func softlockFilm(ctx context.Context, still Scene) (Film, error) {
	start, ok := still.Level.Start()
	if !ok {
		return Film{}, errNoStart
	}
	safety, err := keys.CheckSafety(ctx, still.Level, start, searchBudget)
	if err == nil {
		safety, err = safety.Shorten(ctx, searchBudget)
	}
	if err != nil {
		return Film{}, err
	}
	if safety.Softlock == nil {
		return Film{}, &outcome.Failure{Kind: outcome.Impossible, Reason: fmt.Sprintf("there is no softlock to draw, since the start is %v", safety.State)}
	}
	still.ShowSoftlock(safety.Softlock.Walk)
	still.Spots = append(still.Spots, Spot{safety.Softlock.Cells, Fade(still.Theme.Alert, 0.5)})
	return walkFilm(still, start, safety.Softlock.Route), nil
}

// walkFilm has a step for each cell, so that a slide takes longer than a walk to the next cell.
func walkFilm(still Scene, from level.Cell, route string) Film {
	replay, begins := NewReplay(still.Level, from, route), make([]int, len(route)+1)
	state, _ := replay.game.Begin(from)
	var motion play.Motion
	for i, move := range []level.Direction(route) {
		motion = play.Motion{Player: motion.Player[:0]}
		state, _ = replay.game.Move(state, move, &motion)
		begins[i+1] = begins[i] + Duration(motion)
	}
	return Film{begins[len(route)], func(step float64) *Scene {
		s, move := still, sort.SearchInts(begins, int(step)+1)-1
		s.Caption = fmt.Sprintf("Step %s of %s", words.Figure(move), words.Figure(len(route)))
		if step > 0 {
			before, after := replay.Move(move)
			s.ShowMove(before, after, (step-float64(begins[move]))/float64(Duration(after.Motion)))
		}
		return &s
	}}
}
