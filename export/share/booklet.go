package share

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"mazewright/fileio"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/render"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
)

// article is what a booklet prints about one level, wherever it lands.
type article struct {
	title, lead string
	scene       render.Scene
	cells       level.Rect // those that are printed
	route       solvedRoute
	key         []keyEntry
	rules       string
	sheet       *sheet // if set, it stands for all the rest
}

func writeBooklet(ctx context.Context, w io.Writer, p level.Pack, o Options) (notes []string, err error) {
	puzzles, solutions := make([]article, p.Len()), make([]article, p.Len())
	notes, err = solveAll(ctx, p, o.Time, func(i int, budget time.Duration) (err error) {
		puzzles[i], solutions[i], err = o.articles(ctx, p.At(i), levelName(p, i), budget)
		return err
	})
	if err != nil {
		return nil, err
	}
	solutions = slices.DeleteFunc(solutions, func(a article) bool { return a.lead == "" })
	b := newLayout(o.Paper, o.title(p))
	b.section(ctx, byFloors(puzzles), o.PerPage)
	b.section(ctx, byFloors(solutions), max(o.PerPage, 4))
	if len(b.lacking) > 0 {
		notes = append(notes, b.lackingNote())
	}
	return notes, render.Encode(ctx, w, b.pdf.Output)
}

// articles returns a level's article, and that of its solution, which has no lead if none is wanted.
// The error is the solver's.
func (o Options) articles(ctx context.Context, l *level.Level, name string, budget time.Duration) (puzzle, solution article, err error) {
	_, hasStart := l.Start()
	describe, solve := mazeArticle, (*article).addRoute
	hasCrowd := len(l.Marks(level.Adventurer)) > 0
	if hasCrowd && o.Evacuation {
		study, err := advice.NewStudy(ctx, l, nil, escape.Options{Budget: budget})
		if err == nil {
			puzzle.sheet, err = newSheet(ctx, study, name)
		}
		return puzzle, solution, cmp.Or(err, study.Failure)
	}
	if hasCrowd && !hasStart {
		describe, solve = crowdArticle, (*article).addPlan
	}
	puzzle = describe(l)
	puzzle.title, puzzle.lead = name, l.Info().PlayerText
	solution = article{title: "Solution: " + name, scene: puzzle.scene}
	if o.Solutions {
		err = solve(&solution, ctx, budget)
		if err != nil {
			solution.lead = words.Capital(err.Error()) + "."
		}
	}
	return puzzle, solution, err
}

func mazeArticle(l *level.Level) article {
	a := article{scene: render.Scene{Level: l, Theme: render.Light, HideMarks: true}, key: keyOf(l)}
	goal := "Walk from the start to an exit"
	if hasTargets := l.Has(func(r *rule.Rule) bool { return r.Target }); hasTargets && l.HasExit() {
		goal = "Push a crate onto every target, then walk to an exit"
	} else if hasTargets {
		goal = "Walk from the start, and push a crate onto every target"
	}
	a.rules = goal + ": up, down, left or right, and never through a wall."
	for _, entry := range a.key {
		// The first sentence speaks for the exit, and the door's for its key.
		if name := entry.picture.Name; entry.help != "" && !entry.isOwn && name != level.Exit.Kind().Legend && name != level.Key(0).Kind().Legend {
			a.rules += fmt.Sprintf(" %s: %s", entry.name, strings.ToLower(entry.help[:1])+entry.help[1:])
		}
	}
	return a
}

func crowdArticle(l *level.Level) article {
	a := article{scene: render.Scene{Level: l, Theme: render.Light, OpenDoors: true}, key: keyOf(l)}
	var ways []string
	if l.Info().OpenExits {
		ways = append(ways, "by an exit")
	}
	for _, m := range []level.Mark{level.Adventurer, level.Rope} {
		if len(l.Marks(m)) > 0 {
			a.key = append(a.key, keyEntry{picture: sprite.Named(m.String()), name: words.Capital(m.String())})
		}
	}
	if len(l.Marks(level.Rope)) > 0 || len(ways) == 0 {
		ways = append(ways, "by a rope, which serves only one")
	}
	a.rules = fmt.Sprintf("Each second, everyone steps or waits, and no two share a cell. Each leaves %s.", words.List(ways, "or"))
	if slices.ContainsFunc(l.Drawn(), func(t level.Tile) bool { return l.Rule(t).IsBarrier() && l.BlocksEscape(t) }) {
		a.rules += " What is drawn shut stays shut."
	}
	if len(l.Marks(level.Crate)) > 0 {
		a.rules += " Nobody pushes a crate."
	}
	if len(l.Marks(level.Portal)) > 0 {
		a.rules += " Whoever is on a portal may take it, which is one step."
	}
	return a
}

// routeColor is dark enough to show on a printer that has only black.
var routeColor = render.Light.Accent

func (a *article) addRoute(ctx context.Context, budget time.Duration) error {
	route, err := bestRoute(ctx, a.scene.Level, budget)
	if err != nil {
		return err
	}
	a.lead, a.route = route.Summary()+".", solvedRoute{walk: route.Cells(), stops: route.Steps}
	if l := a.scene.Level; len(l.Marks(level.Crate)) > 0 { // a line alone cannot show which passes push
		a.lead += " Capitals are pushes: " + inGroups(fileio.MovesText(l, route.From, route.Route))
	}
	return nil
}

// inGroups parts moves by spaces, so that they can be counted and broken into lines.
func inGroups(moves string) string {
	return string(bytes.Join(slices.Collect(slices.Chunk([]byte(moves), 5)), []byte(" ")))
}

func (a *article) addPlan(ctx context.Context, budget time.Duration) error {
	l := a.scene.Level
	plan, err := escape.Solve(ctx, l, escape.Options{Budget: budget})
	if err != nil {
		return err
	}
	w, proof := escape.WordingOf(l), "the least that the rules allow"
	if !plan.Proved() || l.Info().InDoubt {
		proof = "the best found"
	}
	a.lead = fmt.Sprintf("%s out in %s, %s.", w.Count(len(plan.Routes)), w.Time(plan.Time), proof)
	if w.IsBuilding() {
		a.lead += " " + escape.Caution
	}
	a.scene.Routes = render.NewCrowd(l, plan.Routes).Routes(render.Light)
	for i := range a.scene.Routes {
		a.scene.Routes[i].Color, a.scene.Routes[i].Width = routeColor, render.RouteWidth
	}
	// Arrows stand on every few diagonals, so that routes which share a passage share its arrows too.
	const spacing = 6
	arrows := map[render.Link]bool{}
	for _, route := range plan.Routes {
		for second := range route.Leaves() {
			arrow := render.Link{From: route.At(second), To: route.At(second + 1), Color: routeColor}
			if _, steps := arrow.From.Toward(arrow.To); steps && (arrow.To.Row+arrow.To.Col)%spacing == 0 && !arrows[arrow] {
				arrows[arrow], a.scene.Links = true, append(a.scene.Links, arrow)
			}
		}
	}
	return nil
}
