package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/base/words"
	"mazewright/internal/prefs"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

// readAs is the sheet in which the user chooses how a file is read, and sees the result.
type readAs struct {
	f       *Files
	path    string
	options fileio.ReadOptions
	task    editor.Task
	bare    bool // the file is a Tiled map that names no walls of its own

	sheet              *widgets.Sheet
	preview            *widgets.Picture
	about              *widgets.Text
	agents             *widgets.Field
	scenario           *widgets.Button
	ends, crowd, tiled *fyne.Container
	walls              *fyne.Container
}

func (f *Files) readAgainAs() { f.showReadAs(f.Editor.File().Path, f.Editor.File().Options) }

func (f *Files) showReadAs(path string, options fileio.ReadOptions) {
	r := &readAs{
		f: f, path: path, options: options, preview: widgets.NewPicture(280, 250), about: widgets.NewText(widgets.Caption, ""),
		agents: widgets.NewField(""), walls: widgets.Column(0),
	}
	formats := append([]fileio.Format{0}, fileio.Formats()...)
	titles := []string{"Recognise by content"}
	for _, format := range formats[1:] {
		titles = append(titles, format.Title())
	}
	format := widgets.NewChoice(titles, func(i int) { r.change(func(o *fileio.ReadOptions) { o.Format = formats[i] }) })
	format.Set(titles, slices.Index(formats, options.Format))

	endNames := []string{"Whichever they seem", "Start and exit", "Doors"}
	ends := widgets.NewChoice(endNames, func(i int) { r.change(func(o *fileio.ReadOptions) { o.Ends = fileio.Ends(i) }) })
	ends.Set(endNames, int(options.Ends))
	r.ends = widgets.Labelled("S and E are", ends)

	r.scenario = widgets.NewButton("Choose…", r.pickScenario)
	r.agents.SetPlaceHolder("all")
	if options.Agents > 0 {
		r.agents.SetText(fmt.Sprint(options.Agents))
	}
	r.agents.OnChanged = func(string) { r.change(func(*fileio.ReadOptions) {}) }
	r.crowd = widgets.Column(8, widgets.Labelled("Scenario", widgets.Sized(1, 0, r.scenario)), widgets.Labelled("Adventurers", r.agents))
	r.tiled = widgets.Column(4, widgets.NewText(widgets.Body, "Tick the layers or tiles that are walls."), widgets.Sized(0, 190, container.NewVScroll(r.walls)))
	r.crowd.Hide()
	r.tiled.Hide()

	form := widgets.Column(8, widgets.Labelled("Format", format), r.ends, r.crowd, r.tiled)
	r.sheet = &widgets.Sheet{
		Title: "Read " + filepath.Base(path), Width: 700, OnClosed: r.task.Drop,
		Content: widgets.Column(8, widgets.Between(nil, widgets.Margin(0, 4, form), r.preview), r.about),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Open", Try: r.confirm, Run: func() { f.open(r.path, r.options) }}},
	}
	r.sheet.Show(f.Win)
	r.change(func(*fileio.ReadOptions) {})
}

func (r *readAs) check() (err error) {
	r.options.Agents = 0
	if strings.TrimSpace(r.agents.Text) != "" {
		r.options.Agents, err = r.agents.Number("the number of adventurers", 1, level.MaxMarks)
	}
	return err
}

// confirm objects once to a Tiled map that would open as bare floor.
func (r *readAs) confirm() error {
	if walls := r.options.Walls; r.bare && len(walls.Layers)+len(walls.Tiles) == 0 {
		r.bare = false
		return errors.New("nothing is ticked, so the level would have no walls; tick something, or press Open again")
	}
	return r.check()
}

func (r *readAs) pickScenario() {
	request := picker.Request{Mode: picker.OpenFile, Purpose: prefs.Levels, Title: "Choose a scenario", Dir: filepath.Dir(r.path)}
	r.f.Picker.Pick(r.f.Win, request, func(path string) {
		r.change(func(o *fileio.ReadOptions) { o.Scenario = path })
	})
}

// change reads the file again with changed options, for the preview.
func (r *readAs) change(change func(*fileio.ReadOptions)) {
	change(&r.options)
	err := r.check()
	if err != nil || !r.sheet.Open() {
		r.sheet.Fail(err)
		return
	}
	options := r.options
	r.task.Start(r.f.Post, 80*time.Millisecond, func(ctx context.Context, report func(func())) {
		if ctx.Err() == nil {
			opened, err := editor.Open(r.path, options)
			report(func() { r.show(opened, err) })
		}
	})
}

func (r *readAs) show(opened *editor.Opened, err error) {
	if r.options.Scenario != "" {
		r.scenario.Set(filepath.Base(r.options.Scenario))
	}
	if err != nil {
		r.preview.SetLevel(nil)
		r.about.Set("")
		if walls, ok := errors.AsType[*fileio.WallsError](err); ok {
			r.bare = true
			r.offerWalls(&walls.Survey)
			err = errors.New(walls.Reason)
		} else if failure, ok := errors.AsType[*fileio.Error](err); ok {
			r.about.Set(otherReadings(failure.Alternatives))
		}
		r.sheet.Fail(err)
		return
	}
	r.sheet.Fail(nil)
	l := opened.Pack.At(0)
	r.preview.SetLevel(l)
	about := fmt.Sprintf("%s, %d × %d.", opened.Format.Title(), l.Rows(), l.Cols())
	if opened.ScenarioAgents > 0 {
		about += fmt.Sprintf(" %s of the scenario's %s.", words.Figure(len(l.Marks(level.Adventurer))), words.Count(opened.ScenarioAgents, "adventurer"))
	}
	r.about.Set(strings.Join(slices.Concat([]string{about}, opened.Notes, []string{otherReadings(opened.Alternatives)}), " "))
	widgets.SetVisible(r.crowd, opened.Format == fileio.MovingAI)
	widgets.SetVisible(r.ends, opened.Format == fileio.Text || opened.Format == fileio.CSV || opened.Format == fileio.PuzzleRooms)
	widgets.SetVisible(r.tiled, opened.Tiled != nil)
	if opened.Tiled != nil {
		r.offerWalls(opened.Tiled)
	}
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

// offerWalls lists a Tiled map's layers and tiles, the first time that they are known.
func (r *readAs) offerWalls(survey *fileio.Survey) {
	const mostTiles = 100
	widgets.SetVisible(r.ends, false)
	widgets.SetVisible(r.tiled, true)
	if len(r.walls.Objects) > 0 {
		return
	}
	var checks []fyne.CanvasObject
	var suggested []string
	for _, layer := range survey.Layers {
		chosen := slices.Contains(r.options.Walls.Layers, layer.Name)
		if layer.Suggested && r.options.Walls.Layers == nil && r.options.Walls.Tiles == nil {
			chosen, suggested = true, append(suggested, layer.Name)
		}
		checks = append(checks, r.wallCheck(fmt.Sprintf("Layer %s, %s", layer.Name, words.Count(layer.Count, "item")), chosen, func(w *fileio.Walls, on bool) {
			w.Layers = toggled(w.Layers, layer.Name, on)
		}))
	}
	for _, tile := range survey.Tiles[:min(len(survey.Tiles), mostTiles)] {
		label := strings.TrimSpace(fmt.Sprintf("Tile %d of %s, on %s %s", tile.Index, tile.Tileset, words.Count(tile.Count, "cell"), tile.Type))
		checks = append(checks, r.wallCheck(label, slices.Contains(r.options.Walls.Tiles, tile.ID), func(w *fileio.Walls, on bool) {
			w.Tiles = toggled(w.Tiles, tile.ID, on)
		}))
	}
	widgets.SetObjects(r.walls, checks...)
	r.change(func(o *fileio.ReadOptions) { o.Walls.Layers, o.Walls.None = append(o.Walls.Layers, suggested...), true })
}

func (r *readAs) wallCheck(label string, chosen bool, set func(*fileio.Walls, bool)) fyne.CanvasObject {
	check := widgets.NewCheck(label, func(on bool) { r.change(func(o *fileio.ReadOptions) { set(&o.Walls, on) }) })
	check.Set(chosen)
	return widgets.Sized(1, 0, check)
}

// toggled returns a new list with or without an item. A read in progress may still hold the old one.
func toggled[T comparable](list []T, item T, present bool) []T {
	list = slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
	if present {
		list = append(list, item)
	}
	return list
}
