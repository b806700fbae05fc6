package window

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
)

var arrowKeys = map[level.Direction]fyne.KeyName{
	level.Up: fyne.KeyUp, level.Down: fyne.KeyDown, level.Left: fyne.KeyLeft, level.Right: fyne.KeyRight,
}

func (w *Window) hasSelection() bool { return !w.editor.Selection().Empty() }

func (w *Window) editMenu() *action {
	e, clipboard := w.editor, w.app.Clipboard()
	return submenu("Edit", group{
		{
			name: "Undo", keys: []chord{ctrl(fyne.KeyZ)}, icon: theme.ContentUndoIcon(), run: w.undo, midGesture: true,
			label:   func() string { return strings.TrimSpace("Undo " + w.undoName()) },
			enabled: func() bool { return w.undoName() != "" },
		},
		{
			name: "Redo", keys: []chord{ctrl(fyne.KeyY), ctrlShift(fyne.KeyZ)}, icon: theme.ContentRedoIcon(), run: e.Redo,
			label:   func() string { return strings.TrimSpace("Redo " + e.RedoName()) },
			enabled: func() bool { return e.RedoName() != "" },
		},
	}, group{
		{name: "Cut", keys: []chord{ctrl(fyne.KeyX)}, enabled: w.hasSelection, run: func() { clipboard.SetContent(e.Cut()) }},
		{name: "Copy", keys: []chord{ctrl(fyne.KeyC)}, run: w.copy},
		{name: "Paste", keys: []chord{ctrl(fyne.KeyV)}, run: func() { e.Paste(clipboard.Content()) }},
		{name: "Paste as New Level", keys: []chord{ctrlShift(fyne.KeyV)}, run: func() { e.PasteAsLevel(clipboard.Content()) }},
		{name: "Delete", keys: []chord{bare(fyne.KeyDelete), bare(fyne.KeyBackspace)}, run: e.Delete},
	}, group{
		{name: "Select All", keys: []chord{ctrl(fyne.KeyA)}, run: func() { e.SetSelection(e.Level().Bounds()) }},
		{name: "Select None", keys: []chord{ctrlShift(fyne.KeyA)}, enabled: w.hasSelection, run: e.Deselect},
		submenu("Selection", w.turnActions(), w.nudgeActions()),
	}, group{
		submenu("Tools", w.toolActions(), w.mirrorActions()),
		submenu("Tiles", w.tileActions(), w.letterActions()),
		{name: "Change Letter", keys: []chord{bare(fyne.KeyF2)}, run: w.hand.beginRelettering},
	})
}

func (w *Window) undoName() string {
	if w.editor.Play() != nil {
		return "Move"
	}
	return w.editor.UndoName()
}

// undo takes back a move during a playtest, and otherwise an edit.
func (w *Window) undo() {
	if w.editor.Play() != nil {
		w.editor.TakeBack(1)
	} else {
		w.editor.Undo()
	}
}

func (w *Window) copy() {
	w.app.Clipboard().SetContent(w.editor.Copy())
	area := w.editor.Selection()
	if area.Empty() {
		area = w.editor.Level().Bounds()
	}
	w.status.flash(fmt.Sprintf("Copied %d × %d cells as text.", area.Rows(), area.Cols()))
}

var turnNames = [...]string{
	editor.FlipLeftRight: "Flip Left to Right", editor.FlipTopBottom: "Flip Top to Bottom",
	editor.RotateRight: "Rotate Right", editor.RotateLeft: "Rotate Left",
}

func (w *Window) turnActions() (actions group) {
	for turn, key := range []chord{bare(fyne.KeyX), bare(fyne.KeyY), bare(fyne.KeyZ), shift(fyne.KeyZ)} {
		actions = append(actions, &action{
			name: turnNames[turn], keys: []chord{key}, enabled: w.hasSelection, run: func() { w.editor.Turn(editor.Turn(turn)) },
		})
	}
	return actions
}

func (w *Window) nudgeActions() (actions group) {
	for _, d := range level.Directions() {
		actions = append(actions, &action{
			name: "Move " + string(arrowKeys[d]), keys: []chord{ctrl(arrowKeys[d])}, enabled: w.hasSelection, run: func() { w.editor.Nudge(d) },
		})
	}
	return actions
}

func (w *Window) toolActions() group {
	tool := func(t editor.Tool, name, icon string, key chord) *action {
		return &action{
			name: name, keys: []chord{key}, icon: themedIcon(icon),
			checked: func() bool { return w.editor.Tool() == t }, run: func() { w.editor.SetTool(t) },
		}
	}
	return group{
		tool(editor.Brush, "Brush", "brush", bare(fyne.KeyB)),
		tool(editor.Line, "Line", "line", bare(fyne.KeyL)),
		tool(editor.Rectangle, "Rectangle", "rectangle", bare(fyne.KeyP)),
		tool(editor.FilledRectangle, "Filled Rectangle", "filled", shift(fyne.KeyP)),
		tool(editor.Bucket, "Bucket Fill", "bucket", bare(fyne.KeyF)),
		tool(editor.Eraser, "Eraser", "eraser", bare(fyne.KeyE)),
		tool(editor.Select, "Select", "select", bare(fyne.KeyR)),
		{name: "Pick the Tile Pointed At", keys: []chord{bare(fyne.KeyI)}, run: func() { w.editor.Pick(w.hand.target()) }},
	}
}

func (w *Window) mirrorActions() group {
	mirror := func(name, icon string, key chord, axis func(*editor.Mirror) *bool) *action {
		return &action{
			name: name, keys: []chord{key}, icon: themedIcon(icon),
			checked: func() bool { return *axis(new(w.editor.Mirror())) },
			run: func() {
				m := w.editor.Mirror()
				*axis(&m) = !*axis(&m)
				w.editor.SetMirror(m)
			},
		}
	}
	return group{
		mirror("Mirror Left and Right", "mirror-across", bare(fyne.KeyM), func(m *editor.Mirror) *bool { return &m.LeftRight }),
		mirror("Mirror Top and Bottom", "mirror-down", shift(fyne.KeyM), func(m *editor.Mirror) *bool { return &m.TopBottom }),
	}
}

func (w *Window) tileActions() (actions group) {
	for i, entry := range paletteEntries {
		actions = append(actions, &action{
			name: entry.name, keys: []chord{bare(fyne.KeyName(strconv.Itoa(i + 1)))},
			checked: func() bool { return entry.matches(w.editor.Ink()) },
			run:     func() { entry.choose(w.editor) },
		})
	}
	return actions
}

func (w *Window) letterActions() group {
	step := func(by level.Letter) func() {
		return func() { w.editor.SetLetter((w.editor.Letter() + by) % level.LetterCount) }
	}
	return group{
		{name: "Previous Letter", keys: []chord{bare(fyne.KeyLeftBracket)}, icon: theme.NavigateBackIcon(), run: step(level.LetterCount - 1)},
		{name: "Next Letter", keys: []chord{bare(fyne.KeyRightBracket)}, icon: theme.NavigateNextIcon(), run: step(1)},
	}
}
