package judgewindow

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/ui/internal/widgets"
)

// result is what a job found.
type result struct {
	headline string
	color    fyne.ThemeColorName
	text     string
	listing  string // inputs and outputs, as the program saw them

	report  judge.Report // drawn on the grid, if it has a level
	problem judge.Problem

	table          fyne.CanvasObject // shown in place of a grid
	counterexample *judge.Counterexample
	ask            func() // if set, asks how to go on, once the job has ended
}

func success(headline, text string, notes ...string) result {
	return result{headline: headline, color: theme.ColorNameSuccess, text: strings.Join(append([]string{text}, notes...), "\n")}
}

func reportResult(problem judge.Problem, report judge.Report) result {
	return result{
		headline: words.Capital(report.Verdict.String()), color: verdictColor(report.Verdict), text: widgets.Sentence(report.Fault),
		report: report, problem: problem.Default(),
	}
}

func verdictColor(v judge.Verdict) fyne.ThemeColorName {
	if v == judge.Accepted {
		return theme.ColorNameSuccess
	}
	return theme.ColorNameError
}

// walk is a contestant's moves for one adventurer, as far as they were replayed.
type walk []level.Cell

func (w walk) At(second int) level.Cell { return w[min(second, len(w)-1)] }
func (w walk) Leaves() int              { return len(w) - 1 }

// resultPane shows a result, and its fault on a grid.
type resultPane struct {
	*fyne.Container
	result
	crowd   *render.Crowd
	shading *render.Shading // of a key maze's starts
	shader  editor.Task

	headlineText, body, code, second *widgets.Text
	codeBox, controls                fyne.CanvasObject
	tableBox                         *fyne.Container
	open, add                        *widgets.Button
	grid                             *widgets.Grid
	transport                        *widgets.Transport
}

func newResultPane(openLevel func(*level.Level), addToPackage func(*judge.Counterexample)) *resultPane {
	p := &resultPane{
		headlineText: widgets.NewLine(widgets.Headline, ""), body: widgets.NewText(widgets.Body, ""),
		code: widgets.NewText(widgets.Code, ""), second: widgets.NewLine(widgets.Caption, ""),
	}
	p.grid = widgets.NewGrid(p)
	p.transport = widgets.NewTransport(func() {
		p.second.Set(fmt.Sprintf("Second %d of %d", int(p.transport.Time()), p.report.Second))
		p.grid.Refresh()
	})
	p.open = widgets.NewButton("Open as a Level", func() {
		l := p.report.Level
		openLevel(l.WithInfo(level.Info{Name: p.headline, Notes: p.text, OpenDoors: l.Info().OpenDoors}))
	})
	p.add = widgets.NewButton("Add to Package…", func() { addToPackage(p.counterexample) })
	p.tableBox = container.NewStack()
	p.codeBox = widgets.Sized(0, 210, container.NewVScroll(p.code))
	p.controls = widgets.Margin(4, 12, widgets.Column(0, p.transport.Container, p.second))
	top := widgets.Column(6, widgets.Between(nil, p.headlineText, widgets.Middle(widgets.Row(6, p.open, p.add))), p.body, p.codeBox)
	p.Container = widgets.Frame(widgets.Margin(10, 14, top), p.controls, nil, nil, container.NewStack(p.grid, p.tableBox))
	return p
}

func (p *resultPane) show(r result) {
	p.result, p.crowd = r, nil
	p.shade()
	p.headlineText.SetColored(r.headline, r.color)
	p.body.Set(r.text)
	p.code.Set(strings.TrimSpace(r.listing))
	widgets.SetVisible(p.codeBox, r.listing != "")
	if r.problem == judge.CrossTheMaze && r.report.Level != nil && len(r.report.Walks) > 0 {
		walks := make([]walk, len(r.report.Walks))
		for i, cells := range r.report.Walks {
			walks[i] = cells
		}
		p.crowd = render.NewCrowd(r.report.Level, walks)
	}
	widgets.SetVisible(p.controls, p.crowd != nil)
	widgets.SetVisible(p.open, r.report.Level != nil)
	widgets.SetVisible(p.add, r.counterexample != nil)
	widgets.SetObjects(p.tableBox)
	if r.table != nil {
		widgets.SetObjects(p.tableBox, container.NewVScroll(widgets.Margin(0, 14, r.table)))
	}
	widgets.SetVisible(p.grid, r.report.Level != nil)
	p.grid.Fit()
	p.transport.Load(max(0, r.report.Second))
	p.transport.Seek(r.report.Second)
	p.Refresh()
}

// shade shows a key maze's verdicts, which are what its answer counts.
func (p *resultPane) shade() {
	p.shading = nil
	p.shader.Drop()
	if l := p.report.Level; l != nil && p.problem == judge.MazeWithKeys {
		p.shader.Start(fyne.Do, 0, func(ctx context.Context, report func(func())) {
			if starts, err := keys.Classify(ctx, l); err == nil {
				shading := render.Verdicts(starts)
				report(func() {
					p.shading = shading
					p.grid.Refresh()
				})
			}
		})
	}
}

// Scene is part of [widgets.GridSource].
func (p *resultPane) Scene() (*render.Scene, level.Cell) {
	s, focus := &render.Scene{Level: p.report.Level, Theme: widgets.Colors(), Shading: p.shading}, level.Cell{Row: -1}
	if s.Level == nil {
		s.Level, _ = level.New(1, 1) // the grid is hidden
		return s, focus
	}
	if p.crowd != nil {
		s.Routes = p.crowd.Routes(s.Theme)
		p.crowd.Show(s, p.transport.Time())
		partCollisions(s.Figures)
	} else if len(p.report.Walks) > 0 {
		s.Routes = []render.Route{{Runs: render.Runs(p.report.Walks[0]), Color: s.Theme.Accent, Width: render.RouteWidth}}
	}
	if len(p.report.Cells) > 0 && int(p.transport.Time()) >= p.report.Second {
		s.Spots, focus = []render.Spot{{Cells: p.report.Cells, Color: s.Theme.Alert}}, p.report.Cells[0]
	}
	return s, focus
}

// partCollisions nudges adventurers who share a cell apart, so that both show.
func partCollisions(figures []render.Figure) {
	const nudge = 0.2
	first := map[[2]float64]*render.Figure{}
	for i := range figures {
		f := &figures[i]
		switch at := [2]float64{f.Row, f.Col}; {
		case f.Mark != level.Adventurer:
		case first[at] != nil:
			first[at].Col, f.Col = at[1]-nudge, at[1]+nudge
		default:
			first[at] = f
		}
	}
}

// ViewMoved is part of [widgets.GridSource].
func (p *resultPane) ViewMoved() {}
