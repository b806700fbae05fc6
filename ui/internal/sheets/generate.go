package sheets

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/generate"
	"mazewright/level"
	"mazewright/ui/internal/prefs"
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
	title string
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
	settings   prefs.Form // as typed and chosen now
}

func newGenerator(sh *shell.Shell, title string, places []string) *generator {
	l := sh.Editor.Level()
	g := &generator{
		Shell: sh, title: title, base: l, settings: prefs.Form{},
		cards: container.NewGridWithColumns(3), working: widgets.NewText(widgets.Quiet, ""),
	}
	maps.Copy(g.settings, sh.Prefs.Forms[title])
	if editor.Blank(l) {
		// Its size was chosen for what is to be generated.
		delete(g.settings, "rows")
		delete(g.settings, "columns")
	}
	g.seed, g.size = g.field("seed", 1), &sizeFields{rowField: g.field("rows", l.Rows()), colField: g.field("columns", l.Cols())}
	g.where = widgets.NewChoice(places, func(int) { g.refresh() })
	g.sizeForm, g.dimmer = g.size.form(), widgets.NewDimmer(g.cards)
	if !sh.Editor.Selection.Area().Empty() {
		g.where.Set(places, int(onDrawing))
	} else if editor.Blank(l) {
		g.where.Set(places, int(thisLevel))
	}
	return g
}

func (g *generator) destination() destination { return destination(g.where.SelectedIndex()) }

// field returns a box that holds what it held last time, and whose changes make new candidates.
func (g *generator) field(name string, first int) *widgets.Field {
	f := widgets.NewField(cmp.Or(g.settings[name], strconv.Itoa(first)))
	f.OnChanged = g.onChanged(name)
	return f
}

// choice is field for a list of options.
func (g *generator) choice(name string, options []string) *widgets.Choice {
	c := widgets.NewChoice(options, nil)
	c.Set(options, max(0, slices.Index(options, g.settings[name])))
	c.OnChanged = g.onChanged(name)
	return c
}

func (g *generator) onChanged(name string) func(string) {
	return func(value string) {
		g.settings[name] = value
		g.refresh()
	}
}

func (g *generator) remember() {
	settings := maps.Clone(g.settings)
	g.Prefs.Change(func(p *prefs.Prefs) { p.SetForm(g.title, settings) })
}

func (g *generator) closed() {
	g.task.Drop()
	g.remember()
}

// nextSeed returns the first seed after those on show.
func (g *generator) nextSeed() string {
	seed, _ := g.seed.Number("", 0, math.MaxInt32-candidateCount)
	return strconv.Itoa(seed + candidateCount)
}

func (g *generator) show(options ...fyne.CanvasObject) {
	more := widgets.NewButton("More", func() { g.seed.SetText(g.nextSeed()) })
	form := widgets.Column(8, g.where, g.sizeForm, widgets.Column(8, options...), widgets.Labelled("Seed", widgets.Between(nil, g.seed, more)), g.working)
	g.sheet = &widgets.Sheet{
		Title: g.title, Width: 840, OnClosed: g.closed,
		Content: widgets.Between(widgets.Sized(250, 0, form), widgets.Sized(0, 400, widgets.Margin(0, 6, g.dimmer.Container)), nil),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Use This One", Try: onThisLevel(g.Shell, func() error { return nil }), Run: g.use}},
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

func (g *generator) use() {
	l := g.candidates[g.chosen].level
	g.settings["seed"] = g.nextSeed()
	g.remember()
	if g.destination() == newLevel {
		g.Editor.AddLevels(g.title, l)
	} else {
		g.Editor.Replace(g.title, l.WithInfo(g.base.Info()))
	}
	if g.destination() <= thisLevel {
		g.Grid.Fit()
	}
}

// GenerateMaze offers generated mazes.
func GenerateMaze(sh *shell.Shell) {
	area, fill := sh.Editor.Selection.Area(), "Round this level's start and exit"
	if !area.Empty() {
		fill = "Fill the selection"
	}
	g := newGenerator(sh, "Generate maze", []string{"A new level", "In place of this level", fill, "Only doors and keys, on my walls"})
	doors, loops, style := g.field("doors", 3), g.field("loops", 10), g.choice("style", widgets.Names(generate.MazeStyles()))
	smallKeys, oneWays, floors := g.field("smallKeys", 0), g.field("oneWays", 0), g.field("floors", 1)
	walls := widgets.Column(8,
		widgets.Labelled("One-way tiles", oneWays), widgets.Labelled("Floors", floors), widgets.Labelled("Style", style), widgets.Labelled("Loops, in %", loops))
	g.read = func() (maker, error) {
		o, where, rows, cols := generate.MazeOptions{Style: generate.MazeStyles()[style.SelectedIndex()]}, g.destination(), g.size.rows, g.size.cols
		widgets.SetVisible(walls, where != doorsOnly)
		var doorsErr, keysErr, oneWaysErr, floorsErr, loopsErr error
		o.Doors, doorsErr = doors.Number("the number of doors", 0, level.LetterCount)
		o.SmallKeys, keysErr = smallKeys.Number("the number of small keys", 0, generate.MaxSmallKeys)
		o.OneWays, oneWaysErr = oneWays.Number("the number of one-way tiles", 0, generate.MaxOneWays)
		o.Floors, floorsErr = floors.Number("the number of floors", 1, generate.MaxFloors)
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
		}, cmp.Or(doorsErr, keysErr, oneWaysErr, floorsErr, loopsErr)
	}
	g.show(widgets.Labelled("Doors", doors), widgets.Labelled("Small keys", smallKeys), walls)
}

// GenerateCrowd offers generated crowds.
func GenerateCrowd(sh *shell.Shell) {
	g := newGenerator(sh, "Generate crowd", []string{"A new level", "In place of this level", "On this level's floor"})
	agents, spare := g.field("adventurers", 10), g.field("spareRopes", 0)
	layout, walls := g.choice("layout", widgets.Names(generate.CrowdLayouts())), g.choice("walls", widgets.Names(generate.CrowdWallKinds()))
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
	g.show(widgets.Labelled("Adventurers", agents), widgets.Labelled("Spare ropes", spare), widgets.Labelled("Layout", layout), wallsRow)
}
