package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// readAs is the sheet in which the user chooses how an input is read, and sees the result.
type readAs struct {
	f *Files
	input
	options fileio.ReadOptions
	task    editor.Task
	opened  *editor.Opened  // with the present options; nil while they fail or are being tried
	shown   *editor.Opened  // in the preview, which stays meanwhile
	index   int             // of the level in the preview
	picked  level.Cell      // on which the last symbol was looked up
	symbol  string          // that was found there
	bare    bool            // the file is a map that names no walls of its own
	earlier []legend.Legend // before each choice of meanings

	sheet    *widgets.Sheet
	preview  *widgets.MapPicture
	world    *widgets.Check
	cellSize *cellSize
	about    *widgets.Text
	symbols  *symbolList
	bar      *meaningBar
	levels   *widgets.Choice
	keep     *widgets.Check
	project  *widgets.Button
	agents   *widgets.Field
	scenario *widgets.Button
	crowd    *fyne.Container
}

func (f *Files) readAgainAs() { f.readAgainAt("") }

// readAgainAt lists only what has to do with a symbol, unless that is empty.
func (f *Files) readAgainAt(symbol string) {
	file := f.Editor.Document.File()
	r := f.showReadAs(f.toOpen(file.Path), file.Options, "")
	if file.Map != nil { // others have few symbols
		r.symbols.filter.SetText(strings.TrimPrefix(symbol, "property:"))
	}
}

// showReadAs opens the sheet, with a sentence on why if the user has not asked for it.
func (f *Files) showReadAs(in input, options fileio.ReadOptions, why string) *readAs {
	r := &readAs{
		f: f, input: in, options: options, about: widgets.NewText(widgets.Caption, ""),
		agents: widgets.NewField(""), keep: widgets.NewCheck("", nil),
	}
	r.preview = widgets.NewMapPicture(380, 290, r.pick)
	r.world = widgets.NewCheck("Each world is one level", func(on bool) { r.change(func(o *fileio.ReadOptions) { o.World = on }) })
	r.world.Set(options.World)
	r.world.Hide()
	r.cellSize = newCellSize(func(size fileio.Size) { r.change(func(o *fileio.ReadOptions) { o.Size = size }) })
	formats := append([]fileio.Format{0}, fileio.ReadFormats()...)
	titles := []string{"Recognise by content"}
	for _, f := range formats[1:] {
		titles = append(titles, f.Title())
	}
	format := widgets.NewChoice(titles, func(i int) { r.change(func(o *fileio.ReadOptions) { o.Format = formats[i] }) })
	format.Set(titles, slices.Index(formats, options.Format))
	r.symbols = newSymbolList(r.choose)
	r.bar = newMeaningBar(r.symbols, f.Win, func(on bool) { r.preview.Paints = on }, r.undo)

	r.scenario = widgets.NewButton("Choose…", r.pickScenario)
	r.agents.SetPlaceHolder("all")
	if options.Agents > 0 {
		r.agents.SetText(fmt.Sprint(options.Agents))
	}
	r.agents.OnChanged = func(string) { r.reread() }
	r.crowd = widgets.Column(8, widgets.Labelled("Scenario", widgets.Sized(1, 0, r.scenario)), widgets.Labelled("Adventurers", r.agents))
	r.crowd.Hide()
	r.keep.Hide()
	r.project = widgets.NewButton("List the Project's Symbols", r.completeLegend)
	r.project.Hide()

	form := widgets.Frame(widgets.Column(8, widgets.Between(nil, widgets.Labelled("Format", format), r.world), r.crowd, r.cellSize.Container), nil, nil, nil, widgets.Margin(4, 0, r.symbols.Container))
	r.sheet = &widgets.Sheet{
		Title: "Read " + in.name, Width: 980, OnClosed: r.task.Drop,
		Content: widgets.Column(8, widgets.NewText(widgets.Body, why), widgets.Between(nil, widgets.Margin(0, 4, form), r.previewPane()), r.bar.Container, r.about, widgets.Between(nil, r.keep, r.project)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: in.verb, Try: r.confirm, Run: r.finish}},
	}
	r.sheet.Show(f.Win)
	r.reread()
	return r
}

func (r *readAs) readAgents() (err error) {
	r.options.Agents = 0
	if strings.TrimSpace(r.agents.Text) != "" {
		r.options.Agents, err = r.agents.Number("the number of adventurers", 1, level.MaxMarks)
	}
	return err
}

// confirm objects once to a map that would open as bare floor.
func (r *readAs) confirm() error {
	if r.bare && r.opened != nil && !slices.Contains(r.opened.Pack.At(0).Drawn(), level.Wall) {
		r.bare = false
		return fmt.Errorf("nothing is wall yet; choose that for a layer or a tile, or press %s again", r.verb)
	}
	return r.readAgents()
}

func (r *readAs) finish() {
	f := r.f
	if !r.keep.Checked || r.keep.Hidden {
		f.take(r.input, r.options)
		return
	}
	widgets.Busy(f.Win, "Saving the legend", func(context.Context) func() {
		err := r.saveLegend()
		return func() {
			if err != nil {
				widgets.Alert(f.Win, "The legend was not saved", err)
			}
			f.take(r.input, r.options)
		}
	})
}

// saveLegend keeps the guesses too, since the folder's next file may lead to others. It waits for the disk.
func (r *readAs) saveLegend() error {
	opened, err := r.read(r.options)
	if err != nil {
		return err
	}
	saved, err := fileio.FindLegend(r.path)
	if err != nil {
		return err
	}
	saved.Legend = saved.Legend.With(opened.File.Legend...).With(r.options.Legend...)
	return saved.Save()
}

func (r *readAs) pickScenario() {
	request := picker.Request{Mode: picker.OpenFile, Purpose: prefs.Levels, Title: "Choose a scenario", Dir: filepath.Dir(r.path)}
	r.f.Picker.Pick(r.f.Win, request, func(path string) {
		r.change(func(o *fileio.ReadOptions) { o.Scenario = path })
	})
}

func (r *readAs) change(change func(*fileio.ReadOptions)) {
	change(&r.options)
	r.reread()
}

func (r *readAs) choose(entries ...legend.Entry) {
	r.earlier = append(r.earlier, r.options.Legend)
	r.change(func(o *fileio.ReadOptions) { o.Legend = o.Legend.With(entries...) })
}

func (r *readAs) undo() {
	if last := len(r.earlier) - 1; last >= 0 {
		r.change(func(o *fileio.ReadOptions) { o.Legend, r.earlier = r.earlier[last], r.earlier[:last] })
	}
}

// reread reads the input with the present options, for the preview.
func (r *readAs) reread() {
	r.opened = nil
	err := r.readAgents()
	if err != nil || !r.sheet.Open() {
		r.sheet.Fail(err)
		return
	}
	options, index := r.options, r.index
	r.task.Start(r.f.Post, 80*time.Millisecond, func(ctx context.Context, report func(func())) {
		if ctx.Err() != nil {
			return
		}
		opened, err := r.read(options)
		folder, art := r.legendFolder(), previewArt(opened, index)
		report(func() {
			r.keep.SetText("Save the legend for the folder “" + folder + "”")
			r.show(opened, art, err)
			widgets.SetVisible(r.keep, folder != "" && len(r.symbols.uses) > 0 && r.crowd.Hidden)
			widgets.SetVisible(r.project, folder != "" && r.symbols.isMap)
			r.sheet.Content.Refresh() // lays out the parts that have come into sight
		})
	})
}

// legendFolder names the folder whose legend a tick would change, if there can be one.
func (r *readAs) legendFolder() string {
	if r.path == "" {
		return ""
	}
	saved, err := fileio.FindLegend(r.path)
	if err != nil {
		return ""
	}
	return filepath.Base(filepath.Dir(saved.Path))
}

func (r *readAs) show(opened *editor.Opened, art fileio.Art, err error) {
	if r.options.Scenario != "" {
		r.scenario.Set(filepath.Base(r.options.Scenario))
	}
	if err != nil {
		r.showFailure(err)
		return
	}
	r.opened, r.options = opened, withSize(r.options, opened)
	r.cellSize.set(opened)
	r.sheet.Fail(nil)
	l := r.showLevel(opened, art)
	r.symbols.set(opened.Symbols, opened.Doubts, opened.Map != nil)
	about := fmt.Sprintf("%s, %d × %d.", opened.Format.Title(), l.Rows(), l.Cols())
	if opened.ScenarioAgents > 0 {
		about += fmt.Sprintf(" %s of the scenario's %s.", words.Figure(len(l.Marks(level.Adventurer))), words.Count(opened.ScenarioAgents, "adventurer"))
	}
	if n := len(legend.DoubtsOf(opened.Doubts, r.index)); n > 0 {
		about += " The reading leaves " + words.Count(n, "doubt") + "."
	}
	r.about.Set(strings.Join([]string{about, noteText(opened.Notes), otherReadings(opened.Alternatives)}, " "))
	widgets.SetVisible(r.crowd, opened.Format.NeedsScenario())
	widgets.SetVisible(r.world, opened.Format.HasWorlds())
}

// showFailure tries again with a guess for each symbol that has no meaning, and otherwise says what is wrong.
func (r *readAs) showFailure(err error) {
	isMap, symbols := errors.Is(err, fileio.ErrNoWalls), symbolsOf(err)
	if isMap { // its other guesses stay doubts, until each is confirmed
		symbols = slices.DeleteFunc(slices.Clone(symbols), func(u legend.Use) bool { return u.Guess != legend.Of(level.Wall) })
	}
	if guessed := r.options.Legend.WithGuesses(symbols); len(guessed) > len(r.options.Legend) || isMap && !r.options.NoWalls {
		r.bare = isMap
		r.change(func(o *fileio.ReadOptions) { o.Legend, o.NoWalls = guessed, isMap })
		return
	}
	r.shown = nil
	r.preview.Set(nil, nil)
	if len(symbols) > 0 || len(r.options.Legend) == 0 { // or a meaning that fails could not be taken back
		r.symbols.set(symbols, nil, isMap)
	}
	r.about.Set("")
	if failure, ok := errors.AsType[*fileio.Error](err); ok {
		r.about.Set(otherReadings(failure.Alternatives))
	}
	r.sheet.Fail(errors.New(readFailure(err)))
}

// symbolsOf returns what a reader had found by the time that it failed.
func symbolsOf(err error) []legend.Use {
	e, _ := errors.AsType[*fileio.Error](err)
	return cmp.Or(e, new(fileio.Error)).Symbols
}

func otherReadings(alternatives []fileio.Alternative) string {
	var titles []string
	for _, a := range alternatives {
		titles = append(titles, a.Title)
	}
	if len(titles) == 0 {
		return ""
	}
	return "It could also be read as: " + strings.Join(titles, "; ") + "."
}
