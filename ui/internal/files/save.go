package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"mazewright/editor"
	"mazewright/export"
	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// afterSaving calls then once no work would be lost by it.
func (f *Files) afterSaving(then func()) {
	if !f.Editor.Document.Modified() {
		then()
		return
	}
	widgets.Ask(f.Win, f.saveQuestion(), "If you don't, they will be lost.",
		widgets.Cancel,
		widgets.Answer{Label: "Don't Save", Run: then},
		// The user may draw on while a slow disk writes, so this asks again if need be.
		widgets.Answer{Label: "Save", Run: func() { f.save(func() { f.afterSaving(then) }) }})
}

// Quit ends the program, once unsaved work is saved or given up.
func (f *Files) Quit() {
	f.Editor.Tools.Release()
	if top := widgets.TopSheet(f.Win); top != nil && top.Title == f.saveQuestion() {
		return
	}
	f.afterSaving(func() {
		// A copy that cannot be removed is only offered once more.
		_ = f.recovery.Close()
		f.StopPosting()
		f.App.Quit()
	})
}

func (f *Files) saveQuestion() string {
	return "Save the changes to " + f.Editor.Document.File().Name() + "?"
}

// save writes the pack to its file, or offers the native format if that would lose something.
// It calls saved, which may be nil, if all went well.
func (f *Files) save(saved func()) {
	switch file := f.Editor.Document.File(); {
	case file.Path == "":
		f.saveAs(saved)
	case file.Format.IsGameMap():
		f.saveTo(editor.SaveRequest{Path: file.Path, Format: file.Format}, saved)
	case file.Overwritable:
		f.saveTo(editor.SaveRequest{Path: file.Path, Format: file.Format}, saved)
	default:
		f.saveOver(file, saved)
	}
}

// saveOver is for a file that holds more than its levels.
func (f *Files) saveOver(file editor.File, saved func()) {
	request := editor.SaveRequest{Path: file.Path, Format: file.Format, InSymbols: file.InSymbols}
	write := func() { f.saveTo(request, saved) }
	saveAs := widgets.Answer{Label: "Save As…", Run: func() { f.saveAs(saved) }}
	lost := fmt.Sprintf("%s holds %s, which saving would drop.", file.Name(), cmp.Or(file.Extras, "more than its levels"))
	switch {
	case file.InSymbols && f.savesInSymbols:
		write()
	case file.InSymbols:
		widgets.Ask(f.Win, "Keep the file's own symbols?",
			fmt.Sprintf("%s can be saved with the legend %v, which it may then need to be opened. A Mazewright file needs none.", file.Name(), file.Legend),
			widgets.Cancel, saveAs, widgets.Answer{Label: "Save in Its Symbols", Run: func() { f.savesInSymbols = true; write() }})
	case file.Format.HoldsAll():
		widgets.Confirm(f.Win, "Save only the levels?", lost, widgets.Cancel, saveAs, widgets.Answer{Label: "Save Anyway", Run: write})
	default:
		f.offerNative(lost+" The Export menu can write other formats under another name.", saved)
	}
}

func (f *Files) offerNative(reason string, saved func()) {
	widgets.Ask(f.Win, "Save as a Mazewright file?", reason, widgets.Cancel, widgets.Answer{Label: "Save As…", Run: func() { f.saveIn(fileio.Native, saved) }})
}

// title returns what players would call the pack: the name of its only level, or else that of its file.
func (f *Files) title() string {
	file, pack := f.Editor.Document.File(), f.Editor.Pack()
	if name := pack.At(0).Info().Name; name != "" && pack.Len() == 1 {
		return name
	}
	return words.Capital(strings.TrimSuffix(file.Name(), filepath.Ext(file.Path)))
}

// baseName returns the file's name without its extension, to propose to a dialog.
func (f *Files) baseName() string {
	file := f.Editor.Document.File()
	if file.Path == "" {
		parts := strings.FieldsFunc(f.title(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return cmp.Or(strings.ToLower(strings.Join(parts, "-")), "untitled")
	}
	return strings.TrimSuffix(file.Name(), filepath.Ext(file.Path))
}

// saveAs proposes a Tiled map's own format, which keeps its layers and objects.
func (f *Files) saveAs(saved func()) {
	format := f.Editor.Document.File().Format
	if !format.IsGameMap() || format.ReadOnly() {
		format = fileio.Native
	}
	f.saveIn(format, saved)
}

func (f *Files) saveIn(proposed fileio.Format, saved func()) {
	request := picker.Request{
		Mode: picker.SaveFile, Purpose: prefs.Levels, Title: "Save the levels", Name: f.baseName() + proposed.Extensions()[0],
		Filter: proposed.Title(), Extensions: proposed.Extensions(),
	}
	if path := f.Editor.Document.File().Path; path != "" {
		request.Dir = filepath.Dir(path)
	}
	f.Picker.Pick(f.Win, request, func(path string) {
		format, known := fileio.FormatFor(path)
		if !known {
			format = fileio.Native
		}
		file := f.Editor.Document.File()
		if path == file.Path && file.Format.IsGameMap() {
			f.save(saved)
			return
		}
		if !format.Overwritable() && !file.KeepsMap(format) {
			f.offerNative(fmt.Sprintf("To write %s, use Export, Level, %s.", filepath.Base(path), format.Title()), saved)
			return
		}
		pack := f.Editor.Pack()
		widgets.Busy(f.Win, "Saving "+filepath.Base(path), func(ctx context.Context) func() {
			// Saving reports whatever keeps the files from being listed.
			files, _ := fileio.WriteOptions{Format: format}.Files(path, level.Single(pack.At(0)))
			existing, _ := export.InTheWay(ctx, files)
			return func() {
				f.confirmLosing(existing, "", func() { f.saveTo(editor.SaveRequest{Path: path, Format: format, Overwrite: true}, saved) })
			}
		})
	})
}

func (f *Files) saveTo(r editor.SaveRequest, saved func()) {
	name, pack := filepath.Base(r.Path), f.Editor.Pack()
	options := fileio.WriteOptions{Format: r.Format}
	r.WallTile = f.gameMap.wallTile
	if r.InSymbols {
		options.Legend = f.Editor.Document.File().Legend
	}
	if losses := options.Losses(pack, true); len(losses) > 0 && !r.Format.IsGameMap() {
		f.offerNative(fmt.Sprintf("%s cannot hold all of your work.\n%s", name, lossText(pack, losses)), saved)
		return
	}
	doubts := f.Editor.DoubtsLost(r.Format)
	f.acceptReading(name, doubts, "Accept and Save", func() {
		if len(doubts) > 0 {
			f.Editor.AcceptReadings()
		}
		f.write(r, saved)
	})
}

// write saves, and offers a way on if that fails.
func (f *Files) write(r editor.SaveRequest, saved func()) {
	name, before := filepath.Base(r.Path), f.Editor.Document.File()
	f.Editor.Document.Save(r, func(err error) {
		switch {
		case errors.Is(err, fileio.ErrChangedOnDisk) && f.Editor.Document.File().Path == r.Path:
			r.Overwrite = true
			widgets.Confirm(f.Win, name+" has changed", "Another program has changed the file since you opened it. Saving over it would lose those changes.",
				widgets.Cancel,
				widgets.Answer{Label: "Save As…", Run: func() { f.saveAs(saved) }},
				widgets.Answer{Label: "Overwrite", Run: func() { f.write(r, saved) }})
		case errors.Is(err, fileio.ErrNoWallTile):
			widgets.Ask(f.Win, "Which tile are the new walls?", "The walls around some of them do not show which tile they should be. Click a wall to give them its tile.",
				widgets.Cancel, widgets.Answer{Label: "Pick a Wall…", Run: func() { f.gameMap.askWall(func() { f.saveTo(r, saved) }) }})
		case errors.Is(err, fileio.ErrCannotUpdate):
			f.offerNative(name+" was "+strings.TrimPrefix(err.Error(), r.Path+": ")+".", saved)
		case err != nil:
			widgets.Ask(f.Win, name+" was not saved", widgets.Sentence(err.Error()),
				widgets.Answer{Label: "Close"}, widgets.Answer{Label: "Save As…", Run: func() { f.saveAs(saved) }})
		default:
			if before.Path != "" && (before.Path != r.Path || before.Format != r.Format) {
				f.notice.Set("") // it tells how another file was read
			}
			f.saved(r.Path)
			if saved != nil {
				saved()
			}
		}
	})
}

func (f *Files) saved(path string) {
	if f.Editor.Document.File().Format.ReadOnly() {
		f.Flash("Saved in the legend of " + path)
	} else {
		f.Flash("Saved " + path)
	}
	if notes := f.Editor.Document.File().Notes; len(notes) > 0 {
		f.notice.Say(noteText(notes))
	}
	f.Prefs.Change(func(p *prefs.Prefs) { p.AddRecent(path) })
	if last := f.untitledExport; last != nil {
		f.untitledExport = nil
		last.Source = path
		f.rememberExport(*last)
	}
}
