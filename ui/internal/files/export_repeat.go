package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"mazewright/editor"
	"mazewright/export"
	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

func (f *Files) lastExport() (prefs.Export, bool) {
	if path := f.Editor.Document.File().Path; path != "" {
		return f.Prefs.LastExport(path)
	}
	if f.untitledExport != nil {
		return *f.untitledExport, true
	}
	return prefs.Export{}, false
}

func (f *Files) rememberExport(choice prefs.Export) {
	if choice.Source == "" {
		f.untitledExport = &choice
	} else {
		f.Prefs.Change(func(p *prefs.Prefs) { p.SetExport(choice) })
	}
}

func (f *Files) repeatExport() {
	last, _ := f.lastExport()
	kind, known := export.KindByID(last.Kind)
	if !known {
		widgets.Alert(f.Win, "Nothing to repeat", errors.New("this file has not been exported yet; choose an export from the Export menu first"))
		return
	}
	x, pack := &exportRun{f: f, kind: kind, choice: last, repeat: true}, f.Editor.Pack()
	i, found := findLevel(pack, last)
	x.choice.Level = i
	if found || last.All || kind.NeedsWidths() {
		x.check()
		return
	}
	x.choice.Level = f.Editor.Index()
	widgets.Confirm(f.Win, "Export this level in its place?",
		fmt.Sprintf("The pack has changed, so it is not clear which level went to %s. Replace it with %s?", filepath.Base(last.Path), editor.LevelName(pack, x.choice.Level)),
		widgets.Cancel, widgets.Answer{Label: "Replace", Run: x.check})
}

// findLevel returns where the level of an earlier export now is: by its name if that tells, and
// else in the same place of a pack of the same length.
func findLevel(pack level.Pack, last prefs.Export) (int, bool) {
	var named []int
	for i, l := range pack.All() {
		if l.Info().Name == last.LevelName {
			named = append(named, i)
		}
	}
	if len(named) == 1 && last.LevelName != "" {
		return named[0], true
	}
	return last.Level, pack.Len() == last.Levels && last.Level < pack.Len()
}

// changedSince reports whether a file is anything but what the last export left.
func (x *exportRun) changedSince(old export.Existing) bool {
	return old.Modified.Before(x.choice.First) || old.Modified.After(x.choice.Last)
}

// timesOf returns the earliest and the latest time at which the files were changed.
func timesOf(files []fileio.File) (first, last time.Time) {
	for _, written := range files {
		if file, err := os.Stat(written.Path); err == nil {
			if first.IsZero() || file.ModTime().Before(first) {
				first = file.ModTime()
			}
			if file.ModTime().After(last) {
				last = file.ModTime()
			}
		}
	}
	return first, last
}
