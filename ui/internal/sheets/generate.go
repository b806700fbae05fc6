package sheets

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/internal/generate"
	"mazewright/internal/prefs"
	"mazewright/level"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

const candidateCount = 6

// destination is where a generated level goes.
type destination uint8

const (
	newLevel destination = iota
	thisLevel
	onDrawing // the walls that are drawn, or the selection
	doorsOnly
)

// candidate is a generated level with a line about it.
type candidate struct {
	level   *level.Level
	figures string
}

// maker makes candidates off the UI thread.
type maker func(ctx context.Context, seed uint64) ([]candidate, error)

// generator is a sheet that shows candidates for what its form asks, and takes the chosen one.
type generator struct {
	*shell.Shell
	base  *level.Level
	where *widgets.Choice
	size  *sizeFields
	seed  *widgets.Field
	read  func() (maker, error)

	sheet      *widgets.Sheet
	sizeForm   *fyne.Container
	task       editor.Task
	cards      *fyne.Container
	dimmer     *widgets.Dimmer
	working    *widgets.Text
	candidates []candidate
	chosen     int
}

func newGenerator(sh *shell.Shell, places []string) *generator {
	l := sh.Editor.Level()
	g := &generator{
		Shell: sh, base: l, size: newSizeFields(l.Rows(), l.Cols()), seed: widgets.NewField(strconv.Itoa(sh.Prefs.Seed + 1)),
		cards: container.NewGridWithColumns(3), working: widgets.NewText(widgets.Quiet, ""),
	}
	g.where = widgets.NewChoice(places, g.chose)
	g.sizeForm, g.dimmer = g.size.form(), widgets.NewDimmer(g.cards)
	if !sh.Editor.Selection().Empty() {
		g.where.Set(places, int(onDrawing))
	} else if editor.Blank(l) {
		g.where.Set(places, int(thisLevel))
	}
	return g
}

func (g *generator) destination() destination { return destination(g.where.SelectedIndex()) }

func (g *generator) chose(int) { g.refresh() }

// field returns a box whose changes make new candidates.
func (g *generator) field(n int) *widgets.Field {
	f := widgets.NewField(strconv.Itoa(n))
	f.OnChanged = func(string) { g.refresh() }
	return f
}

func (g *generator) show(title string, options ...fyne.CanvasObject) {
	for _, f := range []*widgets.Field{g.size.rowField, g.size.colField, g.seed} {
		f.OnChanged = func(string) { g.refresh() }
	}
	more := widgets.NewButton("More", func() {
		seed, _ := g.seed.Number("", 0, math.MaxInt32-candidateCount)
		g.seed.SetText(strconv.Itoa(seed + candidateCount))
	})
	form := widgets.Column(8, g.where, g.sizeForm, widgets.Column(8, options...), widgets.Labelled("Seed", widgets.Between(nil, g.seed, more)), g.working)
	g.sheet = &widgets.Sheet{
		Title: title, Width: 840, OnClosed: g.task.Drop,
		Content: widgets.Between(widgets.Sized(250, 0, form), widgets.Sized(0, 360, widgets.Margin(0, 6, g.dimmer.Container)), nil),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Use This One", Try: onThisLevel(g.Shell, func() error { return nil }), Run: func() { g.use(title) }}},
	}
	g.sheet.Show(g.Win)
	g.refresh()
}

func (g *generator) refresh() {
	g.task.Drop()
	g.sheet.SetReady(false)
	g.working.Set("")
	g.dimmer.SetStale(true)
	widgets.SetVisible(g.sizeForm, g.destination() <= thisLevel)
	seed, seedErr := g.seed.Number("the seed", 0, math.MaxInt32)
	sizeErr := g.size.read()
	makeCandidates, err := g.read()
	err = cmp.Or(sizeErr, err, seedErr)
	g.sheet.Fail(err)
	if err != nil {
		return
	}
	g.working.Set("Generating…")
	g.task.Start(g.Post, 80*time.Millisecond, func(ctx context.Context, report func(func())) {
		candidates, err := makeCandidates(ctx, uint64(seed))
		report(func() {
			g.working.Set("")
			g.sheet.Fail(err)
			if err == nil {
				g.showCandidates(candidates)
			}
		})
	})
}

func (g *generator) showCandidates(candidates []candidate) {
	g.candidates = candidates
	g.sheet.SetReady(true)
	g.dimmer.SetStale(false)
	var cards []fyne.CanvasObject
	choose := func(i int) {
		g.chosen = i
		for j, card := range cards {
			card.(*widgets.Tappable).SetChosen(i == j)
		}
	}
	for i, c := range candidates {
		picture := widgets.NewPicture(150, 110)
		picture.SetLevel(c.level)
		figures := widgets.Sized(0, 46, widgets.NewText(widgets.Caption.Centred(), c.figures))
		cards = append(cards, widgets.NewTappable(widgets.Margin(5, 5, container.NewBorder(nil, figures, nil, nil, picture)), func() { choose(i) }))
	}
	choose(0)
	widgets.SetObjects(g.cards, cards...)
}

func (g *generator) use(step string) {
	l := g.candidates[g.chosen].level
	seed, _ := g.seed.Number("", 0, math.MaxInt32-candidateCount)
	g.Prefs.Change(func(p *prefs.Prefs) { p.Seed = seed + candidateCount - 1 })
	if g.destination() == newLevel {
		g.Editor.AddLevels(step, l)
	} else {
		g.Editor.Apply(step, l.WithInfo(g.base.Info()))
	}
	if g.destination() <= thisLevel {
		g.Grid.Fit()
	}
}

// GenerateMaze offers generated mazes.
func GenerateMaze(sh *shell.Shell) {
	area, fill := sh.Editor.Selection(), "Round this level's start and exit"
	if !area.Empty() {
		fill = "Fill the selection"
	}
	g := newGenerator(sh, []string{"A new level", "In place of this level", fill, "Only doors and keys, on my walls"})
	doors, loops, style := g.field(3), g.field(10), widgets.NewChoice(widgets.Names(generate.MazeStyles()), g.chose)
	walls := widgets.Column(8, widgets.Labelled("Style", style), widgets.Labelled("Loops, in %", loops))
	g.read = func() (maker, error) {
		o, where, rows, cols := generate.MazeOptions{Style: generate.MazeStyles()[style.SelectedIndex()]}, g.destination(), g.size.rows, g.size.cols
		widgets.SetVisible(walls, where != doorsOnly)
		var doorsErr, loopsErr error
		o.Doors, doorsErr = doors.Number("the number of doors", 0, level.LetterCount)
		o.Loops, loopsErr = loops.Number("the share of loops", 0, 100)
		return func(ctx context.Context, seed uint64) (candidates []candidate, err error) {
			o.Seed = seed
			mazes, err := generate.Candidates(ctx, candidateCount, o, func(o generate.MazeOptions) (*level.Level, error) {
				switch where {
				case onDrawing:
					return generate.FillMaze(ctx, g.base, area, o)
				case doorsOnly:
					return generate.AddDoors(ctx, g.base, area, o)
				}
				return generate.Maze(ctx, rows, cols, o)
			})
			for _, maze := range mazes {
				candidates = append(candidates, candidate{maze.Level, fmt.Sprintf("Seed %d: %s", maze.Seed, maze.Figures())})
			}
			return candidates, err
		}, cmp.Or(doorsErr, loopsErr)
	}
	g.show("Generate maze", widgets.Labelled("Doors", doors), walls)
}

// GenerateCrowd offers generated crowds.
func GenerateCrowd(sh *shell.Shell) {
	g := newGenerator(sh, []string{"A new level", "In place of this level", "On this level's floor"})
	agents, spare := g.field(10), g.field(0)
	layout, walls := widgets.NewChoice(widgets.Names(generate.CrowdLayouts()), g.chose), widgets.NewChoice(widgets.Names(generate.CrowdWallKinds()), g.chose)
	wallsRow := widgets.Labelled("Walls", walls)
	g.read = func() (maker, error) {
		o, where, rows, cols := generate.CrowdOptions{Layout: generate.CrowdLayouts()[layout.SelectedIndex()]}, g.destination(), g.size.rows, g.size.cols
		kind := generate.CrowdWallKinds()[walls.SelectedIndex()]
		widgets.SetVisible(wallsRow, where != onDrawing)
		var agentsErr, spareErr error
		o.Agents, agentsErr = agents.Number("the number of adventurers", 1, level.MaxMarks)
		o.SpareRopes, spareErr = spare.Number("the number of spare ropes", 0, level.MaxMarks)
		return func(ctx context.Context, seed uint64) (candidates []candidate, err error) {
			for o.Seed = seed; o.Seed < seed+candidateCount && ctx.Err() == nil; o.Seed++ {
				var l *level.Level
				if where == onDrawing {
					l, err = generate.ScatterCrowd(g.base, o)
				} else {
					l, err = generate.Crowd(rows, cols, kind, o)
				}
				if err != nil {
					return nil, err
				}
				candidates = append(candidates, candidate{l, fmt.Sprintf("Seed %d", o.Seed)})
			}
			return candidates, ctx.Err()
		}, cmp.Or(agentsErr, spareErr)
	}
	g.show("Generate crowd", widgets.Labelled("Adventurers", agents), widgets.Labelled("Spare ropes", spare), widgets.Labelled("Layout", layout), wallsRow)
}
