package files

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/export"
	"mazewright/export/share"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/contest"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// exportRun is one export on its way from the menu to the disk: options, losses, solving, a path, writing.
type exportRun struct {
	f       *Files
	kind    export.Kind
	choice  prefs.Export // with a path if this repeats an export
	repeat  bool
	summary string // of what is exported and what is left out
}

func (f *Files) export(kind export.Kind) {
	x := &exportRun{f: f, kind: kind, choice: prefs.Export{Source: f.Editor.Document.File().Path, Kind: kind.ID, Level: f.Editor.Index()}}
	switch {
	case kind.Form != 0:
		x.askShare()
	case kind.NeedsWidths():
		x.askWidths()
	case kind.NeedsLegend:
		x.askLegend(x.askLevels)
	default:
		x.askLevels()
	}
}

func (x *exportRun) title() string { return fmt.Sprintf("%s: %s", x.kind.Group, x.kind.Title) }

func (x *exportRun) askWidths() {
	widths := widgets.NewField(fmt.Sprint(min(x.f.Editor.Level().Cols(), contest.MaxRoomWidth)))
	read := func() (err error) {
		x.choice.Widths, err = judge.ParseWidths(widths.Text)
		return err
	}
	(&widgets.Sheet{
		Title: x.title(), Focus: widths,
		Content: widgets.Column(8,
			widgets.NewText(widgets.Body, fmt.Sprintf("The judge's rooms have %d rows. List up to %d widths from 1 to %d, such as 1-6, 12, 100.",
				contest.RoomRows, contest.MaxRooms, contest.MaxRoomWidth)),
			widgets.Labelled("Widths", widths)),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Export…", Try: read, Run: x.check}},
	}).Show(x.f.Win)
}

func (x *exportRun) askLevels() {
	pack, files := x.f.Editor.Pack(), "a numbered file"
	if pack.Len() == 1 {
		x.check()
		return
	}
	if x.kind.ForJudge() {
		files = "a numbered .in and .ans"
	}
	widgets.Ask(x.f.Win, x.title(),
		fmt.Sprintf("Export only %s, or all %s? Each then gets %s.",
			editor.LevelName(pack, x.choice.Level), words.Count(pack.Len(), "level"), files),
		widgets.Cancel,
		widgets.Answer{Label: "All Levels…", Run: func() { x.choice.All = true; x.check() }},
		widgets.Answer{Label: "This Level…", Run: x.check})
}

// check says what the export would lose or break, before anything is written.
func (x *exportRun) check() {
	f := x.f
	job := export.Job{Kind: x.kind, Levels: f.Editor.Pack(), Widths: x.choice.Widths, Share: x.choice.Share, Map: f.gameMap.shown()}
	job.Legend, _ = legend.Parse(x.choice.Legend) // which the sheet has checked
	var doubts []legend.Doubt
	for i := range job.Levels.Len() {
		doubts = append(doubts, f.Editor.DoubtsOf(i)...)
	}
	if pack := job.Levels; !x.choice.All {
		i := max(0, min(x.choice.Level, pack.Len()-1))
		job.Levels, x.choice.LevelName, x.choice.Levels = level.Single(pack.At(i)), pack.At(i).Info().Name, pack.Len()
		if i == f.Editor.Index() {
			job.Blocked = f.Editor.Escape.Blocked()
		}
		job.Picked, doubts = pack.Len() > 1, f.Editor.DoubtsOf(i)
		if pack.Len() > 1 && !x.kind.NeedsWidths() {
			x.summary = " It is " + editor.LevelName(pack, i) + "."
		}
	}
	job.InDoubt = len(doubts) > 0
	if !x.kind.IsLevel() { // an answer itself says that it is not proved
		doubts = nil
	}
	f.acceptReading("the exported file", doubts, "Accept and Export", func() { x.checkLosses(job) })
}

func (x *exportRun) checkLosses(job export.Job) {
	f := x.f
	widgets.Busy(f.Win, x.title(), func(context.Context) func() {
		losses := job.Losses()
		return func() {
			breaches, drops := ofKind(losses, fileio.Breach), ofKind(losses, fileio.DropsTiles)
			if len(drops) > 0 {
				x.summary += " Some tiles or marks are left out, as you agreed."
			} else if len(losses) > 0 {
				x.summary += " The format holds only the puzzle, without details such as names and notes."
			}
			if x.kind.IsGameMap() && f.Editor.Document.File().Map != nil {
				x.summary += " It is a new map; Save As keeps this one's layers and objects."
			}
			switch {
			case len(breaches) > 0:
				x.ring(breaches)
				widgets.Ask(f.Win, "This cannot be exported", "The level breaks the rules of this format.\n"+lossText(job.Levels, breaches), widgets.Answer{Label: "OK"})
			case len(drops) > 0 && !x.choice.Lossy:
				x.ring(drops)
				x.choice.Lossy = true
				widgets.Ask(f.Win, "Export without everything?", "The level stays as it is, but the file cannot hold all of it.\n"+lossText(job.Levels, drops),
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

func (x *exportRun) ring(losses []fileio.Loss) {
	if !x.choice.All && x.choice.Level == x.f.Editor.Index() {
		x.f.Ring(losses[0].Cells)
	}
}

// lossText lists losses, a line each.
func lossText(pack level.Pack, losses []fileio.Loss) string {
	var lines []string
	for _, loss := range losses {
		line := loss.Message
		if pack.Len() > 1 {
			line = editor.LevelName(pack, loss.Level) + ": " + line
		}
		if len(loss.Cells) > 0 {
			line += fmt.Sprintf(" See %s.", pack.At(loss.Level).Locate(loss.Cells[0]))
		}
		lines = append(lines, line)
	}
	return bullets(lines)
}

// bullets lists as many lines as a sheet has room for.
func bullets(lines []string) string {
	const most = 8
	if len(lines) > most {
		lines = append(lines[:most:most], fmt.Sprintf("And %d more.", len(lines)-most))
	}
	return "• " + strings.Join(lines, "\n• ")
}

func (x *exportRun) make(job export.Job) {
	f := x.f
	widgets.Busy(f.Win, x.title(), func(ctx context.Context) func() {
		output, err := job.Make(ctx)
		return func() {
			switch {
			case err != nil:
				widgets.Alert(f.Win, "This cannot be exported", err)
			case x.repeat && len(output.Notes) > 0 && x.kind.Form == share.Game: // an edit may have broken a level
				x.confirmNotes(output.Notes, func() { x.confirm(output, x.changedSince) })
			case x.repeat:
				if len(output.Notes) > 0 {
					x.summary += " " + output.Notes[0]
				}
				x.confirm(output, x.changedSince)
			case len(output.Notes) > 0:
				x.confirmNotes(output.Notes, func() { x.pick(output) })
			default:
				x.pick(output)
			}
		}
	})
}

func (x *exportRun) pick(output *export.Output) {
	f, extension := x.f, x.kind.Extension()
	request := picker.Request{
		Mode: picker.SaveFile, Purpose: prefs.Exports, Title: x.title(), Name: f.baseName() + extension,
		Filter: x.title(), Extensions: []string{extension},
	}
	if source := f.Editor.Document.File().Path; source != "" && f.Prefs.Folders[prefs.Exports] == "" {
		request.Dir = filepath.Dir(source)
	}
	f.Picker.Pick(f.Win, request, func(path string) {
		x.choice.Path = path
		// The dialog has asked about the one path that it knew of.
		x.confirm(output, func(old export.Existing) bool { return old.Path != path })
	})
}

// confirm asks about the files in the way that need it, and then writes.
func (x *exportRun) confirm(output *export.Output, needsAsking func(export.Existing) bool) {
	f := x.f
	widgets.Busy(f.Win, x.title(), func(ctx context.Context) func() {
		files, err := output.Files(x.choice.Path)
		var existing []export.Existing
		if err == nil {
			existing, err = export.InTheWay(ctx, files, x.choice.Source)
		}
		if e, ok := errors.AsType[*fileio.Error](err); ok && errors.Is(err, export.ErrSource) {
			err = fmt.Errorf("%s is the file that is open; choose another name", filepath.Base(e.Path))
		}
		if err != nil {
			return func() { widgets.Alert(f.Win, "This cannot be exported", err) }
		}
		var unasked []string
		for _, old := range existing {
			if old.Loss == "" && !old.Leftover && needsAsking(old) {
				unasked = append(unasked, old.Path)
			}
		}
		return func() {
			picker.ConfirmReplacing(f.Win, unasked, func() {
				f.confirmLosing(existing, " A copy is kept, ending in .bak.", func() { x.write(files) })
			})
		}
	})
}

// confirmLosing calls then if none of the files holds what Mazewright cannot write, or if the user agrees to replace them.
func (f *Files) confirmLosing(existing []export.Existing, remedy string, then func()) {
	existing = slices.DeleteFunc(existing, func(old export.Existing) bool { return old.Loss == "" })
	if len(existing) == 0 {
		then()
		return
	}
	name := filepath.Base(existing[0].Path)
	text := fmt.Sprintf("%s holds %s, which the new file would lose.", name, existing[0].Loss)
	if len(existing) > 1 {
		text += fmt.Sprintf(" So it is with %s.", words.Count(len(existing)-1, "more file"))
	}
	widgets.Confirm(f.Win, "Replace "+name+"?", text+remedy, widgets.Cancel, widgets.Answer{Label: "Replace", Run: then})
}

func (x *exportRun) write(files []fileio.File) {
	f, choice := x.f, x.choice
	f.Flash("Exporting…")
	// Every export is finished and heard of, so this ignores the task's context and its report.
	f.exports.Start(f.Post, 0, func(context.Context, func(func())) {
		kept, err := export.Write(context.Background(), files, choice.Source)
		files = slices.DeleteFunc(files, func(file fileio.File) bool { return file.Write == nil })
		choice.First, choice.Last = timesOf(files)
		f.Post(func() {
			if err != nil {
				f.Flash("")
				widgets.Alert(f.Win, "The export failed", err)
				return
			}
			if choice.Source != "" || f.Editor.Document.File().Path == "" {
				f.rememberExport(choice)
			}
			var notes []string
			for _, old := range kept {
				if old.Leftover {
					notes = append(notes, fmt.Sprintf("%s was left over from an earlier export, so it is now %s.", filepath.Base(old.Path), filepath.Base(old.Backup)))
				}
			}
			if len(notes) > 0 {
				f.notice.Say(noteText(notes))
			}
			what := filepath.Base(files[0].Path)
			if len(files) > 1 {
				what = fmt.Sprintf("%d files", len(files))
			}
			f.Flash(fmt.Sprintf("Exported %s to %s.%s", what, filepath.Dir(files[0].Path), x.summary))
		})
	})
}
