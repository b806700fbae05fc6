// Package picker asks for files through the system's dialogs, without holding up the UI thread.
package picker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/internal/words"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// Mode is what a dialog asks for.
type Mode uint8

// The modes.
const (
	OpenFile Mode = iota
	SaveFile
	OpenFolder
)

// Request describes a dialog.
type Request struct {
	Mode       Mode
	Purpose    prefs.Purpose
	Title      string
	Dir        string   // where to begin; empty for where the last dialog of this purpose ended
	Name       string   // to propose when saving
	Filter     string   // what the extensions stand for
	Extensions []string // with their dots; the first is added to a saved name that has none
}

// Dialog shows a system dialog and waits. It returns "" if the user cancels.
type Dialog func(Request) (string, error)

// Picker shows one dialog at a time, since two at once can crash GTK.
type Picker struct {
	dialog Dialog
	prefs  *prefs.Store
	busy   bool
}

// New returns a picker that remembers folders in store.
func New(dialog Dialog, store *prefs.Store) *Picker { return &Picker{dialog: dialog, prefs: store} }

// Pick shows a dialog, and calls then on the UI thread with an absolute path unless the user cancels.
func (p *Picker) Pick(over fyne.Window, r Request, then func(path string)) {
	if p.busy {
		widgets.Alert(over, "A file dialog is open", errors.New("finish or cancel that one first; it may be behind this window"))
		return
	}
	if r.Dir == "" {
		r.Dir = p.prefs.Folders[r.Purpose]
	}
	p.busy = true
	// The system's dialog is not modal, and what it was opened for must not change under it.
	waiting := &widgets.Sheet{Title: r.Title, Content: widgets.NewText(widgets.Quiet, "Finish or cancel the file dialog to go on. It may be behind this window.")}
	waiting.Show(over)
	go func() {
		path, unasked, err := p.ask(r)
		fyne.Do(func() {
			p.busy = false
			waiting.Close()
			switch {
			case err != nil:
				widgets.Alert(over, "The file dialog failed", err)
			case path != "":
				p.prefs.Change(func(saved *prefs.Prefs) { saved.SetFolder(r.Purpose, filepath.Dir(path)) })
				ConfirmReplacing(over, unasked, func() { then(path) })
			}
		})
	}()
}

// ask returns the path, and lists it as unasked if it names a file that the dialog did not ask about replacing.
func (p *Picker) ask(r Request) (path string, unasked []string, err error) {
	if _, err := os.Stat(r.Dir); err != nil {
		r.Dir, _ = os.Getwd()
	}
	path, err = p.dialog(r)
	if path == "" || err != nil {
		return "", nil, err
	}
	if r.Mode == SaveFile && len(r.Extensions) > 0 && filepath.Ext(path) == "" {
		path += r.Extensions[0]
		if _, err := os.Lstat(path); err == nil {
			unasked = []string{path}
		}
	}
	path, err = filepath.Abs(path)
	return path, unasked, err
}

// ConfirmReplacing calls then at once if there are no paths, and otherwise if the user agrees to replace them.
func ConfirmReplacing(over fyne.Window, paths []string, then func()) {
	if len(paths) == 0 {
		then()
		return
	}
	const mostNamed = 6
	var names []string
	for _, path := range paths[:min(len(paths), mostNamed)] {
		names = append(names, filepath.Base(path))
	}
	if len(paths) > mostNamed {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-mostNamed))
	}
	widgets.Confirm(over, "Replace "+words.Count(len(paths), "file")+"?",
		fmt.Sprintf("%s already holds %s.", filepath.Dir(paths[0]), strings.Join(names, ", ")),
		widgets.Cancel, widgets.Answer{Label: "Replace", Run: then})
}
