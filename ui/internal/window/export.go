package window

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/base/words"
	"mazewright/internal/export"
	"mazewright/internal/judge"
	"mazewright/internal/prefs"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

// exporting is one export on its way from the menu to the disk: options, losses, solving, a path, writing.
type exporting struct {
	w       *Window
	kind    export.Kind
	choice  prefs.Export // with a path if this repeats an export
	repeat  bool
	summary string // of what is exported and what is left out
}

func (w *Window) export(kind export.Kind) {
	x := &exporting{w: w, kind: kind, choice: prefs.Export{Source: w.editor.File().Path, Kind: kind.ID, Level: w.editor.Index()}}
	switch {
	case kind.NeedsWidths():
		x.askWidths()
	case w.editor.Pack().Len() > 1:
		x.askLevels()
	default:
		x.check()
	}
}

func (x *exporting) title() string { return fmt.Sprintf("%s: %s", x.kind.Group, x.kind.Title) }

func (x *exporting) askWidths() {
	widths := widgets.NewField(fmt.Sprint(min(x.w.editor.Level().Cols(), 100)))
	read := func() (err error) {
		x.choice.Widths, err = judge.ParseWidths(widths.Text)
		return err
	}
	(&widgets.Sheet{
		Title: x.title(), Focus: widths,
		Content: widgets.Column(8,
			widgets.NewText(widgets.Body, "The judge's rooms have 4 rows. List up to 50 widths from 1 to 100, such as 1-6, 12, 100."),
			widgets.Labelled("Widths", widths)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Export…", Try: read, Run: x.check}},
	}).Show(x.w.win)
}

func (x *exporting) askLevels() {
	pack, files := x.w.editor.Pack(), "a numbered file"
	if x.kind.ForJudge() {
		files = "a numbered .in and .ans"
	}
	widgets.Ask(x.w.win, x.title(),
		fmt.Sprintf("Export only %s, or all %s? Each then gets %s.",
			editor.LevelName(pack, x.choice.Level), words.Count(pack.Len(), "level"), files),
		widgets.Cancel,
		widgets.Answer{Label: "All Levels…", Run: func() { x.choice.All = true; x.check() }},
		widgets.Answer{Label: "This Level…", Run: x.check})
}

// check says what the export would lose or break, before anything is written.
func (x *exporting) check() {
	w := x.w
	job := export.Job{Kind: x.kind, Levels: w.editor.Pack(), Widths: x.choice.Widths}
	if pack := job.Levels; !x.choice.All {
		i := max(0, min(x.choice.Level, pack.Len()-1))
		job.Levels, x.choice.LevelName, x.choice.Levels = level.Single(pack.At(i)), pack.At(i).Info().Name, pack.Len()
		if pack.Len() > 1 && !x.kind.NeedsWidths() {
			x.summary = " It is " + editor.LevelName(pack, i) + "."
		}
	}
	widgets.Busy(w.win, x.title(), func(context.Context) func() {
		losses := job.Losses()
		return func() {
			breaches, drops := ofKind(losses, fileio.Breach), ofKind(losses, fileio.DropsTiles)
			if len(drops) > 0 {
				x.summary += " Some tiles or marks are left out, as you agreed."
			} else if len(losses) > 0 {
				x.summary += " The format holds only the puzzle, without details such as names and notes."
			}
			switch {
			case len(breaches) > 0:
				x.ring(breaches)
				widgets.Ask(w.win, "This cannot be exported", "The level breaks the rules of this format.\n"+lossText(job.Levels, breaches), widgets.Answer{Label: "OK"})
			case len(drops) > 0 && !x.choice.Lossy:
				x.ring(drops)
				x.choice.Lossy = true
				widgets.Ask(w.win, "Export without everything?", "The level stays as it is, but the file cannot hold all of it.\n"+lossText(job.Levels, drops),
					widgets.Cancel, widgets.Answer{Label: "Export Anyway…", Run: func() { x.make(job) }})
			default:
				x.make(job)
			}
		}
	})
}

func ofKind(losses []fileio.Loss, kind fileio.LossKind) []fileio.Loss {
	return slices.DeleteFunc(slices.Clone(losses), func(loss fileio.Loss) bool { return loss.Kind != kind })
}

func (x *exporting) ring(losses []fileio.Loss) {
	if !x.choice.All && x.choice.Level == x.w.editor.Index() {
		x.w.hand.ring(losses[0].Cells, true)
	}
}

// lossText lists losses, a line each.
func lossText(pack level.Pack, losses []fileio.Loss) string {
	const most = 8
	var lines []string
	for _, loss := range losses[:min(len(losses), most)] {
		line := loss.Message
		if pack.Len() > 1 {
			line = editor.LevelName(pack, loss.Level) + ": " + line
		}
		if len(loss.Cells) > 0 {
			line += fmt.Sprintf(" See %v.", loss.Cells[0])
		}
		lines = append(lines, "• "+line)
	}
	if len(losses) > most {
		lines = append(lines, fmt.Sprintf("• And %d more.", len(losses)-most))
	}
	return strings.Join(lines, "\n")
}

func (x *exporting) make(job export.Job) {
	w := x.w
	widgets.Busy(w.win, x.title(), func(ctx context.Context) func() {
		output, err := job.Make(ctx)
		return func() {
			switch {
			case err != nil:
				widgets.Alert(w.win, "This cannot be exported", err)
			case x.repeat:
				x.confirm(output, x.changedSince)
			default:
				x.pick(output)
			}
		}
	})
}

func (x *exporting) pick(output *export.Output) {
	w, extension := x.w, x.kind.Extension()
	request := picker.Request{
		Mode: picker.SaveFile, Purpose: prefs.Exports, Title: x.title(), Name: w.baseName() + extension,
		Filter: x.title(), Extensions: []string{extension},
	}
	if source := w.editor.File().Path; source != "" && w.prefs.Folders[prefs.Exports] == "" {
		request.Dir = filepath.Dir(source)
	}
	w.picker.Pick(w.win, request, func(path string) {
		x.choice.Path = path
		// The dialog has asked about the one path that it knew of.
		x.confirm(output, func(other string, _ fs.FileInfo) bool { return other != path })
	})
}

// confirm asks about the files in the way that need it, and then writes.
func (x *exporting) confirm(output *export.Output, needsAsking func(path string, file fs.FileInfo) bool) {
	w := x.w
	widgets.Busy(w.win, x.title(), func(context.Context) func() {
		var unasked []string
		source, _ := os.Stat(x.choice.Source)
		for _, path := range output.Paths(x.choice.Path) {
			switch file, err := os.Stat(path); {
			case err != nil:
			case os.SameFile(file, source):
				return func() {
					widgets.Alert(w.win, "This cannot be exported", fmt.Errorf("%s is the file that is open; choose another name", filepath.Base(path)))
				}
			case needsAsking(path, file):
				unasked = append(unasked, path)
			}
		}
		return func() { picker.ConfirmReplacing(w.win, unasked, func() { x.write(output) }) }
	})
}

func (x *exporting) write(output *export.Output) {
	w, choice := x.w, x.choice
	w.status.flash("Exporting…")
	// Every export is finished and heard of, so this ignores the task's context and its report.
	w.exports.Start(w.post, 0, func(context.Context, func(func())) {
		paths := output.Paths(choice.Path)
		err := output.Write(choice.Path)
		choice.First, choice.Last = timesOf(paths)
		w.post(func() {
			if err != nil {
				w.status.flash("")
				widgets.Alert(w.win, "The export failed", err)
				return
			}
			if choice.Source != "" || w.editor.File().Path == "" {
				w.rememberExport(choice)
			}
			what := filepath.Base(paths[0])
			if len(paths) > 1 {
				what = fmt.Sprintf("%d files", len(paths))
			}
			w.status.flash(fmt.Sprintf("Exported %s to %s.%s", what, filepath.Dir(paths[0]), x.summary))
		})
	})
}
