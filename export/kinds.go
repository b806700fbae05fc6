package export

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"mazewright/export/share"
	"mazewright/fileio"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/render"
	"mazewright/render/depgraph"
	"mazewright/solver"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
	"mazewright/solver/keys"
)

// Kind is one entry of the editor's Export menu.
type Kind struct {
	ID    string // kept in the preferences, so it never changes
	Group Group
	Title string     // within its group
	Form  share.Form // if one file holds the whole pack, for people who lack the editor

	NeedsLegend bool // it is written in someone else's symbols

	format  fileio.Format // if the level itself is written
	problem *judge.Problem
	parts   []part   // otherwise, the files for each level
	drawing *drawing // or the picture of each
}

// Group is a submenu of kinds.
type Group string

// The groups, besides one for each judge, which has the problem's title.
const (
	Solution   Group = "Walkthrough and Graph"
	EscapePlan Group = "Escape Plan"
	Picture    Group = "Picture"
	LevelFile  Group = "Level"
	Share      Group = "Share"
)

// JudgeGroup returns the group of a problem's inputs and answers.
func JudgeGroup(p judge.Problem) Group { return Group(p.Title()) }

// part is one file of an export.
type part struct {
	extension string
	write     func(ctx context.Context, w *bytes.Buffer, in judge.Input) error
}

// Kinds returns every kind, in the order for a menu.
func Kinds() []Kind {
	return slices.Concat(shareKinds(), pictureKinds(), solutionKinds(), planKinds(), levelKinds(), judgeKinds())
}

// KindByID returns the kind with an ID.
func KindByID(id string) (Kind, bool) {
	kinds := Kinds()
	if i := slices.IndexFunc(kinds, func(k Kind) bool { return k.ID == id }); i >= 0 {
		return kinds[i], true
	}
	return Kind{}, false
}

// ForJudge reports whether the kind is a judge's input or answer.
func (k Kind) ForJudge() bool { return k.problem != nil }

// Draws reports whether the kind is a picture with one of some overlays.
func (k Kind) Draws(overlays ...render.Overlay) bool {
	return k.drawing != nil && slices.Contains(overlays, k.drawing.overlay)
}

// IsGameMap reports whether the kind is a new Tiled map.
func (k Kind) IsGameMap() bool { return k.format.IsGameMap() }

// IsLevel reports whether the export is the level itself in another format, and not an answer or a picture.
func (k Kind) IsLevel() bool { return k.format != 0 }

// NeedsWidths reports whether the kind is made from a list of room widths, and not from a level.
func (k Kind) NeedsWidths() bool { return k.ForJudge() && *k.problem == judge.PuzzleRooms }

// Extension returns that of the kind's first file, with its dot.
func (k Kind) Extension() string {
	if k.format != 0 {
		return k.format.Extensions()[0]
	}
	if k.Form != 0 {
		return "." + k.Form.String()
	}
	if k.drawing != nil {
		return "." + k.drawing.format.String()
	}
	return k.parts[0].extension
}

var (
	judgeInput = part{".in", func(_ context.Context, w *bytes.Buffer, in judge.Input) error {
		text, err := in.Text()
		w.Write(text)
		return err
	}}
	judgeAnswer = part{".ans", func(ctx context.Context, w *bytes.Buffer, in judge.Input) error {
		text, err := in.Solve(ctx)
		w.Write(text)
		return err
	}}
)

func writeBytes(w io.Writer, text []byte) error {
	_, err := w.Write(text)
	return err
}

func judgeKinds() []Kind {
	var kinds []Kind
	for _, p := range judge.Problems() {
		add := func(id, title string, parts ...part) {
			kinds = append(kinds, Kind{ID: p.String() + "-" + id, Group: JudgeGroup(p), Title: title, problem: &p, parts: parts})
		}
		add("input", "Judge Input", judgeInput)
		add("answer", "Judge Answer", judgeAnswer)
		add("pair", "Input and Answer", judgeInput, judgeAnswer)
	}
	return kinds
}

// analysed returns a part that writes one answer of an analysis.
func analysed[T any](extension string, parts solver.Parts, pick func(*solver.Analysis) solver.Answer[T], write func(io.Writer, *level.Level, *T) error) []part {
	return []part{{extension, func(ctx context.Context, w *bytes.Buffer, in judge.Input) error {
		a, err := solver.Analyze(ctx, in.Level, solver.Request{Parts: parts})
		if err != nil {
			return err
		}
		answer := pick(a)
		if answer.Err != nil {
			return answer.Err
		}
		return write(w, in.Level, answer.Value)
	}}}
}

func solutionKinds() []Kind {
	graph := func(extension string, write func(io.Writer, *keys.Dependencies, string) error) []part {
		return analysed(extension, solver.Dependencies,
			func(a *solver.Analysis) solver.Answer[keys.Dependencies] { return a.Dependencies },
			func(w io.Writer, l *level.Level, d *keys.Dependencies) error { return write(w, d, l.Info().Name) })
	}
	walkthrough := analysed(".txt", solver.Walkthrough,
		func(a *solver.Analysis) solver.Answer[keys.Walkthrough] { return a.Walkthrough },
		func(w io.Writer, l *level.Level, route *keys.Walkthrough) error {
			route.Shortest = route.Shortest && !l.Info().InDoubt
			return writeBytes(w, []byte(route.Text()))
		})
	return []Kind{
		{ID: "walkthrough", Group: Solution, Title: "Walkthrough as Text", parts: walkthrough},
		{ID: "graph-svg", Group: Solution, Title: "Dependency Graph as SVG", parts: graph(".svg", depgraph.WriteSVG)},
		{ID: "graph-dot", Group: Solution, Title: "Dependency Graph as DOT", parts: graph(".dot", depgraph.WriteDOT)},
	}
}

func planKinds() []Kind {
	pick := func(a *solver.Analysis) solver.Answer[escape.Plan] { return a.Escape }
	plan := func(extension string, write func(io.Writer, *escape.Plan) error) []part {
		return analysed(extension, solver.Escape, pick, func(w io.Writer, _ *level.Level, p *escape.Plan) error { return write(w, p) })
	}
	asJudge := func(w io.Writer, p *escape.Plan) error { return writeBytes(w, judge.PlanText(p)) }
	return []Kind{
		{ID: sheetID, Group: EscapePlan, Title: "Evacuation Sheet as PDF", parts: sheetParts(nil)},
		{ID: "plan-text", Group: EscapePlan, Title: "Plan as Judge Output", parts: plan(".txt", asJudge)},
		{ID: "plan-json", Group: EscapePlan, Title: "Plan as JSON", parts: analysed(".json", solver.Escape, pick, PlanJSON)},
		{ID: "plan-csv", Group: EscapePlan, Title: "Plan as CSV", parts: plan(".csv", PlanCSV)},
		{ID: "plan-gif", Group: EscapePlan, Title: "Plan as Animated GIF", drawing: &drawing{render.PlanOverlay, GIF}},
	}
}

const sheetID = "plan-sheet"

// sheetParts writes a level's evacuation sheet, with some cells taken as walls.
func sheetParts(blocked []level.Rect) []part {
	return []part{{".pdf", func(ctx context.Context, w *bytes.Buffer, in judge.Input) error {
		study, err := advice.NewStudy(ctx, in.Level, blocked, escape.Options{Budget: share.DefaultTime})
		if err == nil && len(in.Level.Marks(level.Adventurer)) == 0 {
			err = study.Failure
		}
		if err == nil {
			_, err = share.WriteSheet(ctx, w, study, share.A4)
		}
		return err
	}}}
}

type drawing struct {
	overlay render.Overlay
	format  PictureFormat
}

// parts draws over the art of a map, which may be nil.
func (d drawing) parts(over *fileio.GameMap) []part {
	return []part{{"." + d.format.String(), func(ctx context.Context, w *bytes.Buffer, in judge.Input) error {
		film, err := render.Prepare(ctx, in.Level, d.overlay)
		if err != nil {
			return err
		}
		if over != nil {
			art, _ := over.Art(in.Level.Info().Name) // the window has said what is missing
			film = film.Over(art)
		}
		return d.format.Write(ctx, w, film)
	}}}
}

func pictureKinds() []Kind {
	subjects := map[render.Overlay]string{
		render.NoOverlay: "Level", render.StartsOverlay: "Starts", render.RouteOverlay: "Route", render.PlanOverlay: "Escape",
		render.SoftlockOverlay: "Softlock", render.ProgressOverlay: "Progress",
	}
	var kinds []Kind
	for _, overlay := range render.Overlays() {
		for _, format := range PictureFormats() {
			kinds = append(kinds, Kind{
				ID: "picture-" + overlay.String() + "-" + format.String(), Group: Picture,
				Title: subjects[overlay] + " as " + strings.ToUpper(format.String()), drawing: &drawing{overlay, format},
			})
		}
	}
	return kinds
}

func shareKinds() []Kind {
	return []Kind{
		{ID: "share-html", Group: Share, Title: "Game as HTML", Form: share.Game},
		{ID: "share-pdf", Group: Share, Title: "Booklet as PDF", Form: share.Booklet},
	}
}

func levelKinds() []Kind {
	var kinds []Kind
	for _, f := range fileio.Formats() {
		// The judges' inputs have groups of their own.
		if !f.IsJudgeInput() {
			kinds = append(kinds, Kind{ID: "level-" + f.String(), Group: LevelFile, Title: f.Title(), format: f})
		}
	}
	for _, f := range fileio.Formats() {
		if f.HoldsSymbols() {
			kinds = append(kinds, Kind{ID: "legend-" + f.String(), Group: LevelFile, Title: f.Title() + " in a Legend's Symbols", NeedsLegend: true, format: f})
		}
	}
	return kinds
}
