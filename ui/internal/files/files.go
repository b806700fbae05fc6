// Package files is the main window's dealings with the disk: opening, saving, recovering and exporting.
package files

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// Files owns the File and Export menus, their sheets, and the banners about the file.
type Files struct {
	*shell.Shell
	Banners fyne.CanvasObject

	notice         *widgets.Banner
	doubts         *doubtBanner
	gameMap        *gameMap
	savesInSymbols bool // the user has chosen to save the open file in its own symbols
	recovery       *editor.Recovery
	exports        editor.Task   // writes one export after another
	untitledExport *prefs.Export // a file's last export is in the preferences
}

// New keeps the editor's unsaved work for recovery from now on.
func New(sh *shell.Shell) *Files {
	f := &Files{Shell: sh, notice: widgets.NewBanner(theme.ColorNamePrimary), gameMap: newGameMap(sh)}
	f.recovery = editor.NewRecovery(recoveryDir(sh.Home), sh.WarnLater("Unsaved work cannot be kept for recovery, so save often"))
	f.doubts = newDoubtBanner(f)
	f.Banners = widgets.Column(0, sh.Warning.Container, newOutsideBanner(sh), f.notice.Container, f.gameMap.banner.Container, f.gameMap.tileBanner.Container,
		f.doubts.Container)
	sh.OnChange = func() { f.recovery.Keep(sh.Editor) }
	return f
}

func recoveryDir(home string) string { return filepath.Join(home, "recovery") }

// Flush writes unsaved work for recovery now. Any goroutine may call it.
func (f *Files) Flush() error { return f.recovery.Flush() }

// Wait returns once every export is written.
func (f *Files) Wait() { f.exports.Wait() }

// newOutsideBanner asks what to do when another program changes the file.
func newOutsideBanner(sh *shell.Shell) fyne.CanvasObject {
	e := sh.Editor
	reload := widgets.NewButton("Reload", e.Document.Reload)
	b := widgets.NewBanner(theme.ColorNameWarning, reload, widgets.NewButton("Keep Mine", e.Document.KeepEdits))
	sh.OnSync(func() {
		switch change := e.Document.OutsideChange(); {
		case change == nil:
			b.Set("")
		case change.Opened == nil:
			widgets.SetVisible(reload, false)
			b.Set("Another program has removed or damaged this file. " + widgets.Sentence(change.Err.Error()))
		case change.ByAnswer:
			widgets.SetVisible(reload, true)
			b.Set("With that answer, " + e.Document.File().Name() + " reads differently. Reload it? Undo brings your edits back.")
		default:
			widgets.SetVisible(reload, true)
			b.Set("Another program has changed " + e.Document.File().Name() + ". Reload it? Undo brings your edits back.")
		}
	})
	return b.Container
}
