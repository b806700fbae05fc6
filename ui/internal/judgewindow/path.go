package judgewindow

import (
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// pathField is a file or a folder that the user picks or types. Typing matters most for folders,
// whose dialog on Linux always begins in Recent.
type pathField struct {
	*fyne.Container
	field *widgets.Field
	// picked, if set, turns what the dialog returns into the path.
	picked func(path string) string
}

func (w *Window) newPathField(mode picker.Mode, title string) *pathField {
	p := &pathField{field: widgets.NewField("")}
	p.Container = widgets.Between(nil, p.field, widgets.NewButton("Choose…", func() {
		w.Picker.Pick(w.win, picker.Request{Mode: mode, Purpose: prefs.Judge, Title: title}, func(path string) {
			if p.picked != nil {
				path = p.picked(path)
			}
			p.set(path)
		})
	}))
	return p
}

// set shows a path, scrolled to its end.
func (p *pathField) set(path string) {
	p.field.SetText(path)
	p.field.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
}

// path returns the absolute path, or "" if the field is empty.
func (p *pathField) path() string {
	path := strings.TrimSpace(p.field.Text)
	if path == "" {
		return ""
	}
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			path = filepath.Join(home, rest)
		}
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
