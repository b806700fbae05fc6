package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// input is a file or the clipboard's text, and what is to become of its levels.
type input struct {
	name, path string // the clipboard has no path
	verb       string // for the button that takes it
	read       func(fileio.ReadOptions) (*editor.Opened, error)
	use        func(*editor.Opened)
}

func fileInput(path, verb string, use func(*editor.Opened)) input {
	read := func(options fileio.ReadOptions) (*editor.Opened, error) { return editor.Open(path, options) }
	return input{filepath.Base(path), path, verb, read, use}
}

// take reads an input off the UI thread, and uses it.
func (f *Files) take(in input, options fileio.ReadOptions) {
	widgets.Busy(f.Win, "Reading "+in.name, func(context.Context) func() {
		opened, err := in.read(options)
		return func() { f.taken(in, options, opened, err) }
	})
}

// taken asks what the input's symbols mean if that is all it lacks, and otherwise says why it cannot be read.
func (f *Files) taken(in input, options fileio.ReadOptions, opened *editor.Opened, err error) {
	_, isSystem := errors.AsType[*os.PathError](err)
	title := words.Capital(in.name) + " cannot be read"
	if in.path != "" {
		title = in.name + " cannot be opened"
	}
	switch {
	case err == nil && opened.Plan != nil && options.Size == fileio.Size{}:
		options.Size = opened.Plan.SizeFor(opened.Plan.Side)
		f.showReadAs(in, options, "This picture seems to have no cells of its own. Choose how large they are.")
	case err == nil:
		in.use(opened)
	case errors.Is(err, fileio.ErrNoWalls):
		f.showReadAs(in, options, "Nothing says which tiles are walls. Check the guesses at the top of the list.")
	case slices.ContainsFunc(symbolsOf(err), func(u legend.Use) bool { return u.Meaning == "" }):
		fault, _, _ := strings.Cut(readFailure(err), "; correct")
		f.showReadAs(in, options, fault+". Check these guesses.")
	case isSystem || errors.Is(err, fileio.ErrLimit) || errors.Is(err, errors.ErrUnsupported):
		widgets.Ask(f.Win, title, readFailure(err), widgets.Answer{Label: "OK"})
	default:
		widgets.Ask(f.Win, title, readFailure(err), widgets.Answer{Label: "Close"}, widgets.Answer{Label: "Read As…", Run: func() { f.showReadAs(in, options, "") }})
	}
}

// readFailure spells out the place that the command line gives as FILE:LINE:COLUMN.
func readFailure(err error) string {
	if e, ok := errors.AsType[*fileio.Error](err); ok && e.Line > 0 && e.Column > 0 {
		return fmt.Sprintf("Line %d, column %d of %s: %s.", e.Line, e.Column, filepath.Base(e.Path), strings.TrimSuffix(e.Reason, "."))
	}
	return widgets.Sentence(err.Error())
}

// noteText joins as many notes as a banner has room for.
func noteText(notes []string) string {
	const most = 6
	if len(notes) > most {
		notes = append(notes[:most:most], "And "+words.Count(len(notes)-most, "more note")+".")
	}
	return strings.Join(notes, " ")
}

// notesButton shows notes that would take too much room in a banner.
func notesButton(win fyne.Window, title string, notes []string) fyne.CanvasObject {
	return widgets.NewButton("Details…", func() { widgets.Ask(win, title, bullets(notes), widgets.Answer{Label: "OK"}) })
}

// edit makes a change with the levels of an input. It says what was assumed, and offers to take the change back
// and read the input in another way.
func (f *Files) edit(in input, opened *editor.Opened, done string, change func()) {
	before := f.Editor.Pack()
	change()
	after := f.Editor.Pack()
	f.notice.Set("")
	var notes []string
	for _, d := range opened.Doubts {
		notes = append(notes, d.Message)
	}
	notes = append(slices.Compact(notes), opened.Notes...)
	if len(notes) == 0 {
		return
	}
	use := in.use
	in.use = func(again *editor.Opened) {
		if f.Editor.Pack().Equal(after) && !after.Equal(before) {
			f.Editor.Undo()
		}
		use(again)
	}
	f.notice.Say(done+" "+noteText(notes), widgets.NewButton("Read As…", func() { f.showReadAs(in, opened.File.Options, "") }))
}

// addLevelsFromFile asks for a file, and puts its levels after the one being edited.
func (f *Files) addLevelsFromFile() {
	f.Picker.Pick(f.Win, picker.Request{Mode: picker.OpenFile, Purpose: prefs.Levels, Title: "Add levels from a file"}, func(path string) {
		var in input
		in = fileInput(path, "Add", func(opened *editor.Opened) {
			levels := opened.Levels()
			if info := levels[0].Info(); len(levels) == 1 && info.Name == "" {
				info.Name = strings.TrimSuffix(in.name, filepath.Ext(path))
				levels[0] = levels[0].WithInfo(info)
			}
			f.edit(in, opened, "Added "+words.Count(len(levels), "level")+".", func() { f.Editor.AddLevels("Add levels", levels...) })
		})
		f.take(in, fileio.ReadOptions{})
	})
}

// clipboard returns the clipboard's text as an input. Several mazes always become levels of their own.
func (f *Files) clipboard(asLevel bool) (in input) {
	text := f.App.Clipboard().Content()
	in = input{name: "the clipboard", verb: "Paste"}
	in.read = func(options fileio.ReadOptions) (*editor.Opened, error) {
		result, err := fileio.Read(strings.NewReader(text), in.name, options)
		if err != nil {
			return nil, err
		}
		return &editor.Opened{File: editor.File{Options: options}, Result: result}, nil
	}
	in.use = func(opened *editor.Opened) {
		f.edit(in, opened, "Pasted.", func() {
			if asLevel || opened.Pack.Len() > 1 {
				f.Editor.AddLevels("Paste as new level", opened.Levels()...)
			} else {
				f.Editor.Selection.Paste(opened.Levels()[0])
			}
		})
	}
	return in
}

// Paste puts the clipboard's grid into the level being edited, or adds it as a level.
func (f *Files) Paste(asLevel bool) {
	text := f.App.Clipboard().Content()
	switch own := f.Editor.Selection.Copied(text); {
	case own != nil && asLevel:
		f.Editor.AddLevels("Paste as new level", own)
	case own != nil:
		f.Editor.Selection.Paste(own)
	default:
		wasMoves := f.Editor.Playtest.Replay(text)
		if !wasMoves {
			f.take(f.clipboard(asLevel), fileio.ReadOptions{})
		}
	}
}

// PasteAs lets the user say what the clipboard's symbols mean before it is pasted.
func (f *Files) PasteAs() { f.showReadAs(f.clipboard(false), fileio.ReadOptions{}, "") }
