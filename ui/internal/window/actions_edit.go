package window

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

func (w *Window) hasSelection() bool { return !w.Editor.Selection.Area().Empty() }

func (w *Window) editMenu() *action.Action {
	e := w.Editor
	return action.Menu("Edit", action.Group{
		{
			ID: action.Undo, Name: "Undo", Keys: action.Ctrl(fyne.KeyZ), Icon: theme.ContentUndoIcon(), Run: w.undo, MidGesture: true,
			Label:   func() string { return strings.TrimSpace("Undo " + w.undoName()) },
			Enabled: func() bool { return w.undoName() != "" },
		},
		{
			ID: action.Redo, Name: "Redo", Keys: append(action.Ctrl(fyne.KeyY), action.CtrlShift(fyne.KeyZ)...), Icon: theme.ContentRedoIcon(), Run: e.Redo,
			Label:   func() string { return strings.TrimSpace("Redo " + e.RedoName()) },
			Enabled: func() bool { return e.RedoName() != "" },
		},
	}, action.Group{
		{Name: "Cut", Keys: action.Ctrl(fyne.KeyX), Enabled: w.hasSelection, Run: func() { w.copy(e.Selection.Cut) }},
		{Name: "Copy", Keys: action.Ctrl(fyne.KeyC), Run: func() { w.copy(e.Selection.Copy) }},
		{ID: action.CopyMoves, Name: "Copy Moves", Keys: action.CtrlShift(fyne.KeyC), Run: w.copyMoves},
		{ID: action.Paste, Name: "Paste", Keys: action.Ctrl(fyne.KeyV), Run: w.paste},
		{Name: "Paste as New Level", Keys: action.CtrlShift(fyne.KeyV), Run: func() { w.files.Paste(true) }},
		{Name: "Paste in Other Symbols…", Run: w.files.PasteAs},
		{Name: "Delete", Keys: action.Bare(fyne.KeyDelete, fyne.KeyBackspace), Run: e.Selection.Delete},
	}, action.Group{
		{Name: "Select All", Keys: action.Ctrl(fyne.KeyA), Run: func() { e.Selection.Set(e.Level().Bounds()) }},
		{Name: "Select None", Keys: action.CtrlShift(fyne.KeyA), Enabled: w.hasSelection, Run: e.Selection.Deselect},
		action.Menu("Selection", w.turnActions(), w.nudgeActions()),
	}, action.Group{
		action.Menu("Tools", w.toolActions(), w.mirrorActions()),
		action.Menu("Tiles", w.palette.menu),
		{Name: "Change Letter", Keys: action.Bare(fyne.KeyF2), Run: w.reletter},
	})
}

func (w *Window) undoName() string {
	if w.Editor.Playtest.Play() != nil {
		return "Move"
	}
	return w.Editor.UndoName()
}

// undo takes back a move during a playtest, and otherwise an edit.
func (w *Window) undo() {
	if w.Editor.Playtest.Play() != nil {
		w.Editor.Playtest.TakeBack(1)
	} else {
		w.Editor.Undo()
	}
}

// paste takes only moves during a playtest.
func (w *Window) paste() {
	if w.Editor.Playtest.Play() != nil {
		w.Editor.Playtest.Replay(w.App.Clipboard().Content())
	} else {
		w.files.Paste(false)
	}
}

// copy puts on the clipboard what Cut or Copy gives, and says what that leaves out.
func (w *Window) copy(take func() string) {
	l, area := w.Editor.Level(), w.Editor.Selection.Area()
	if area.Empty() {
		area = l.Bounds()
	}
	w.App.Clipboard().SetContent(take())
	text := fmt.Sprintf("Copied %d × %d cells as text.", area.Rows(), area.Cols())
	for ends := range slices.Chunk(slices.Concat(l.Marks(level.Stairs), l.Marks(level.Portal)), 2) {
		if area.Contains(ends[0]) != area.Contains(ends[1]) {
			text += " Stairs and portals with one end outside the selection are left out."
			break
		}
	}
	w.Flash(text)
}

func (w *Window) copyMoves() {
	moves := w.Editor.Playtest.Moves()
	if moves == "" {
		w.Flash("There are no moves to copy: play some, or wait for a route in the Starts panel.")
		return
	}
	w.App.Clipboard().SetContent(moves)
	w.Flash(fmt.Sprintf("Copied %s.", words.Count(len(moves), "move")))
}

var turnNames = [...]string{
	editor.FlipLeftRight: "Flip Left to Right", editor.FlipTopBottom: "Flip Top to Bottom",
	editor.RotateRight: "Rotate Right", editor.RotateLeft: "Rotate Left",
}

func (w *Window) turnActions() (actions action.Group) {
	for turn, key := range [][]action.Chord{action.Bare(fyne.KeyX), action.Bare(fyne.KeyY), action.Bare(fyne.KeyZ), action.Shift(fyne.KeyZ)} {
		actions = append(actions, &action.Action{
			Name: turnNames[turn], Keys: key, Enabled: w.hasSelection, Run: func() { w.Editor.Selection.Turn(editor.Turn(turn)) },
		})
	}
	return actions
}

func (w *Window) nudgeActions() (actions action.Group) {
	for _, d := range level.Directions() {
		actions = append(actions, &action.Action{
			Name: "Move " + string(action.ArrowKeys[d]), Keys: action.Ctrl(action.ArrowKeys[d]), Enabled: w.hasSelection, Run: func() { w.Editor.Selection.Nudge(d) },
		})
	}
	return actions
}

func (w *Window) toolActions() action.Group {
	tool := func(id action.ID, t editor.Tool, name, icon string, key []action.Chord) *action.Action {
		return &action.Action{
			ID: id, Name: name, Keys: key, Icon: widgets.ThemedIcon(icon),
			Checked: func() bool { return w.Editor.Tools.Tool() == t }, Run: func() { w.Editor.Tools.SetTool(t) },
		}
	}
	return action.Group{
		tool(action.Brush, editor.Brush, "Brush", "brush", action.Bare(fyne.KeyB)),
		tool(action.Line, editor.Line, "Line", "line", action.Bare(fyne.KeyL)),
		tool(action.Rectangle, editor.Rectangle, "Rectangle", "rectangle", action.Bare(fyne.KeyP)),
		tool(action.FilledRectangle, editor.FilledRectangle, "Filled Rectangle", "filled", action.Shift(fyne.KeyP)),
		tool(action.Bucket, editor.Bucket, "Bucket Fill", "bucket", action.Bare(fyne.KeyF)),
		tool(action.Eraser, editor.Eraser, "Eraser", "eraser", action.Bare(fyne.KeyE)),
		tool(action.Select, editor.Select, "Select", "select", action.Bare(fyne.KeyR)),
		{Name: "Pick the Tile Pointed At", Keys: action.Bare(fyne.KeyI), Run: func() { w.Editor.Palette.Pick(w.Target()) }},
	}
}

func (w *Window) mirrorActions() action.Group {
	mirror := func(id action.ID, name, icon string, key []action.Chord, axis func(*editor.Mirror) *bool) *action.Action {
		return &action.Action{
			ID: id, Name: name, Keys: key, Icon: widgets.ThemedIcon(icon),
			Checked: func() bool { return *axis(new(w.Editor.Tools.Mirror())) },
			Run: func() {
				m := w.Editor.Tools.Mirror()
				*axis(&m) = !*axis(&m)
				w.Editor.Tools.SetMirror(m)
			},
		}
	}
	return action.Group{
		mirror(action.MirrorLeftRight, "Mirror Left and Right", "mirror-across", action.Bare(fyne.KeyM), func(m *editor.Mirror) *bool { return &m.LeftRight }),
		mirror(action.MirrorTopBottom, "Mirror Top and Bottom", "mirror-down", action.Shift(fyne.KeyM), func(m *editor.Mirror) *bool { return &m.TopBottom }),
	}
}

// reletter asks for a new letter for the door or key pointed at.
func (w *Window) reletter() {
	cell := w.Target()
	if !w.Editor.CanReletter(cell) {
		cell = w.Editor.Pointer.Cursor()
	}
	if !w.Editor.CanReletter(cell) {
		w.Flash("Point at a door or a key first, and then press F2.")
		return
	}
	text := fmt.Sprintf("Type a new letter for %v, or press Esc.", w.Editor.Level().At(cell))
	w.Prompt = &shell.Prompt{Text: text, Cells: []level.Cell{cell}, Key: func(key fyne.KeyName) {
		if len(key) > 1 {
			return // Shift, on the way to a capital
		}
		w.Prompt = nil
		if len(key) == 1 && level.Tile(key[0]).IsDoor() {
			w.Editor.Reletter(cell, level.Tile(key[0]).Letter())
		}
	}}
}
