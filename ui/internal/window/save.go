package window

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/prefs"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

// afterSaving calls then once no work would be lost by it.
func (w *Window) afterSaving(then func()) {
	if !w.editor.Modified() {
		then()
		return
	}
	widgets.Ask(w.win, w.saveQuestion(), "If you don't, they will be lost.",
		widgets.Cancel,
		widgets.Answer{Label: "Don't Save", Run: then},
		// The user may draw on while a slow disk writes, so this asks again if need be.
		widgets.Answer{Label: "Save", Run: func() { w.save(func() { w.afterSaving(then) }) }})
}

func (w *Window) quit() {
	w.editor.Release()
	if top := widgets.TopSheet(w.win); top != nil && top.Title == w.saveQuestion() {
		return
	}
	w.afterSaving(func() {
		// A copy that cannot be removed is only offered once more.
		_ = w.recovery.Close()
		w.stopped.Store(true)
		w.app.Quit()
	})
}

func (w *Window) saveQuestion() string { return "Save the changes to " + w.editor.File().Name() + "?" }

// save writes the pack to its file, or offers the native format if that would lose something.
// It calls saved, which may be nil, if all went well.
func (w *Window) save(saved func()) {
	switch file := w.editor.File(); {
	case file.Path == "":
		w.saveAs(saved)
	case !file.Overwritable:
		w.offerNative(file.Name()+" holds things that Mazewright does not, so saving would damage it. "+
			"The Export menu can write this format under another name.", saved)
	default:
		w.saveTo(editor.SaveRequest{Path: file.Path, Format: file.Format}, saved)
	}
}

func (w *Window) offerNative(reason string, saved func()) {
	widgets.Ask(w.win, "Save as a Mazewright file?", reason, widgets.Cancel, widgets.Answer{Label: "Save As…", Run: func() { w.saveAs(saved) }})
}

// baseName returns the file's name without its extension, to propose to a dialog.
func (w *Window) baseName() string {
	file := w.editor.File()
	if file.Path == "" {
		return strings.ReplaceAll(strings.ToLower(file.Name()), " ", "-")
	}
	return strings.TrimSuffix(file.Name(), filepath.Ext(file.Path))
}

func (w *Window) saveAs(saved func()) {
	request := picker.Request{
		Mode: picker.SaveFile, Purpose: prefs.Levels, Title: "Save the levels", Name: w.baseName() + fileio.Native.Extensions()[0],
		Filter: fileio.Native.Title(), Extensions: fileio.Native.Extensions(),
	}
	if path := w.editor.File().Path; path != "" {
		request.Dir = filepath.Dir(path)
	}
	w.picker.Pick(w.win, request, func(path string) {
		format, known := fileio.FormatFor(path)
		if !known {
			format = fileio.Native
		}
		if !format.Overwritable() {
			w.offerNative(fmt.Sprintf("To write %s, use Export, Level, %s.", filepath.Base(path), format.Title()), saved)
			return
		}
		w.saveTo(editor.SaveRequest{Path: path, Format: format, Overwrite: true}, saved)
	})
}

func (w *Window) saveTo(r editor.SaveRequest, saved func()) {
	name, pack := filepath.Base(r.Path), w.editor.Pack()
	if losses := fileio.StreamLosses(pack, r.Format); len(losses) > 0 {
		w.offerNative(fmt.Sprintf("%s cannot hold all of your work.\n%s", name, lossText(pack, losses)), saved)
		return
	}
	w.editor.Save(r, func(err error) {
		switch {
		case errors.Is(err, editor.ErrChangedOnDisk) && w.editor.File().Path == r.Path:
			r.Overwrite = true
			widgets.Confirm(w.win, name+" has changed", "Another program has changed the file since you opened it. Saving over it would lose those changes.",
				widgets.Cancel,
				widgets.Answer{Label: "Save As…", Run: func() { w.saveAs(saved) }},
				widgets.Answer{Label: "Overwrite", Run: func() { w.saveTo(r, saved) }})
		case err != nil:
			widgets.Ask(w.win, name+" was not saved", widgets.Sentence(err.Error()),
				widgets.Answer{Label: "Close"}, widgets.Answer{Label: "Save As…", Run: func() { w.saveAs(saved) }})
		default:
			w.saved(r.Path)
			if saved != nil {
				saved()
			}
		}
	})
}

func (w *Window) saved(path string) {
	w.status.flash("Saved " + path)
	w.prefs.Change(func(p *prefs.Prefs) { p.AddRecent(path) })
	if last := w.untitledExport; last != nil {
		w.untitledExport = nil
		last.Source = path
		w.rememberExport(*last)
	}
}
