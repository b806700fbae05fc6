package judgewindow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/judge"
	"mazewright/ui/internal/widgets"
)

const addPageName = "Add Tests"

// addForm adds the editor's levels, typed widths or a counterexample to a package.
type addForm struct {
	w              *Window
	counterexample *judge.Counterexample // the last that was offered
	chosen         int                   // of the sources

	source       *widgets.Choice
	widths, name *widgets.Field
	sample       *widgets.Check
}

// caseSource is something that tests can be made of.
type caseSource struct {
	label    string
	isWidths bool
	cases    func() ([]judge.Case, error)
}

func (w *Window) newAddForm() *addForm {
	a := &addForm{w: w, widths: newOptionalField("such as 1-6, 12"), name: newOptionalField("optional"), sample: widgets.NewCheck("Show as a sample in the statement", nil)}
	a.source = widgets.NewChoice(nil, func(i int) { a.chosen = i; w.Sync() })
	return a
}

// offer turns to the form with a counterexample, or with the editor's level for nil.
func (a *addForm) offer(c *judge.Counterexample) {
	a.counterexample, a.chosen = c, 0
	a.w.turnTo(slices.IndexFunc(a.w.pages, func(p page) bool { return p.name == addPageName }))
}

func (a *addForm) sources() (sources []caseSource) {
	w, pack, index := a.w, a.w.Editor.Pack(), a.w.Editor.Index()
	if c := a.counterexample; c != nil && c.Input.Problem.Default() == w.problem.Default() {
		sources = append(sources, caseSource{label: "The counterexample", cases: func() ([]judge.Case, error) {
			in := c.Input
			in.Problem = w.problem
			return []judge.Case{{Input: in, Name: "counterexample", Purpose: "A program failed here: " + c.Fault + "."}}, nil
		}})
	}
	if w.problem == judge.PuzzleRooms {
		return append(sources, caseSource{"A list of widths", true, func() ([]judge.Case, error) { return widthsCase(a.widths) }})
	}
	sources = append(sources, caseSource{label: "The level " + editor.LevelName(pack, index), cases: func() ([]judge.Case, error) { return w.levelCases(index, index) }})
	if pack.Len() > 1 {
		sources = append(sources, caseSource{label: fmt.Sprintf("All %d levels", pack.Len()), cases: func() ([]judge.Case, error) { return w.levelCases(0, pack.Len()-1) }})
	}
	return sources
}

func (a *addForm) page() page {
	widthsRow := widgets.Labelled("Widths", a.widths)
	return page{
		name: addPageName, verb: "Add to Package", hasFolder: true,
		about: "Add tests, with their answers, to a package. One that it holds already is skipped, and nothing else in it changes.",
		form:  widgets.Column(8, widgets.Labelled("Add", a.source), widthsRow, widgets.Labelled("Name", a.name), checkRow(a.sample)),
		sync: func() {
			sources := a.sources()
			var labels []string
			for _, s := range sources {
				labels = append(labels, s.label)
			}
			a.chosen = min(a.chosen, len(sources)-1)
			a.source.Set(labels, a.chosen)
			widgets.SetVisible(widthsRow, sources[a.chosen].isWidths)
		},
		prepare: a.prepare,
	}
}

func (a *addForm) prepare() (work, error) {
	shown := a.w.problem
	k, err := a.w.openPackage()
	if err != nil {
		return nil, err
	}
	if k.Problem.Default() != shown.Default() {
		a.w.Sync()
		return nil, fmt.Errorf("the package is of %s, not of %s; check what to add, and try again", k.Problem.Title(), shown.Title())
	}
	cases, err := a.sources()[a.chosen].cases()
	for i := range cases {
		cases[i].Name = cmp.Or(strings.TrimSpace(a.name.Text), cases[i].Name)
	}
	asSamples := a.sample.Checked
	return func(j job) (result, error) {
		added, notes, err := k.Add(j, cases, asSamples)
		r := result{headline: "Nothing new", color: widgets.Faint, text: k.Dir + " is as it was."}
		if slices.ContainsFunc(added, func(a judge.Addition) bool { return a.Test != a.Was }) {
			r = success("Added", "The package is "+k.Dir+".", notes...)
		}
		for _, a := range added {
			r.listing += a.String() + "\n"
		}
		return r, err
	}, err
}
