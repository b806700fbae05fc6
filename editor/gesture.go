package editor

import (
	"mazewright/level"
	"mazewright/render"
)

// Tool is what a press on the grid does.
type Tool uint8

// The tools.
const (
	Brush Tool = iota
	Eraser
	Bucket
	Line
	Rectangle
	FilledRectangle
	Select
)

// spans reports whether the tool needs two cells, and so two presses of Enter.
func (t Tool) spans() bool { return t != Brush && t != Eraser && t != Bucket }

// Modifiers are what is held during a press.
type Modifiers struct {
	Erase bool // the right button
	Join  bool // Shift: draw a line from the last cell painted
}

// gesture is an edit between its press and its release. It becomes one undo step.
type gesture struct {
	anchor, last level.Cell
	level        *level.Level
	refusal      error // why level lags behind the pointer

	stroke   *stroke   // when drawing
	floating *floating // when moving the selection, as it was at the press
	// With neither, the gesture selects.
	selection level.Rect
}

// Tools turns presses, drags and keys into edits.
type Tools struct {
	Preview   Answer[Preview]         // what a press at the pointer would do
	DeadCells Answer[*render.Shading] // from which a crate can reach no target, plate or hole, while the ink is a crate

	e           *Editor
	tool        Tool
	mirror      Mirror
	density     Density
	gesture     *gesture
	lastPainted *level.Cell // where a Shift-click's line starts
	deadCellsOf *level.Level
	pending     pendingEnd
}

// Tool returns the chosen tool.
func (t *Tools) Tool() Tool { return t.tool }

// SetTool chooses a tool.
func (t *Tools) SetTool(tool Tool) {
	t.e.settle()
	t.tool = tool
	t.e.changed()
}

// Mirror returns how drawing is mirrored.
func (t *Tools) Mirror() Mirror { return t.mirror }

// SetMirror chooses how drawing is mirrored.
func (t *Tools) SetMirror(m Mirror) {
	t.mirror = m
	t.e.changed()
}

// InGesture reports whether a press awaits its release.
func (t *Tools) InGesture() bool { return t.gesture != nil }

// strokeAt returns what a press on c would draw, and the cell that it would start from.
func (t *Tools) strokeAt(c level.Cell, held Modifiers) (stroke, level.Cell) {
	l := t.e.committed()
	s := stroke{base: l, within: l.Bounds(), tool: t.tool, ink: t.e.Palette.Ink(), erase: held.Erase || t.tool == Eraser, mirror: t.mirror, density: t.Density(), pending: t.pending}
	if t.e.place.selection.Contains(c) {
		s.within = t.e.place.selection
	}
	if held.Join && t.lastPainted != nil && (t.tool == Brush || t.tool == Eraser) {
		return s, *t.lastPainted
	}
	return s, c
}

// Press begins a gesture on c, which may lie outside the grid. It does nothing during a playtest.
func (t *Tools) Press(c level.Cell, held Modifiers) {
	if t.e.Playtest.play != nil {
		return
	}
	l := t.e.committed()
	g := &gesture{anchor: c, last: c, level: l, selection: t.e.place.selection}
	switch {
	case t.tool == Select && held.Erase:
		t.e.Selection.Deselect()
		return
	case t.tool != Select:
		s, from := t.strokeAt(c, held)
		g.stroke, g.last = &s, from
	case t.e.place.selection.Contains(c):
		g.floating = t.e.Selection.lift()
	}
	t.gesture = g
	t.follow(c)
}

// Drag carries the gesture in progress on to c, joining the cells that the pointer skipped.
func (t *Tools) Drag(c level.Cell) {
	if t.gesture != nil && c != t.gesture.last && t.tool != Bucket {
		t.follow(c)
	}
}

func (t *Tools) follow(c level.Cell) {
	g := t.gesture
	var next *level.Level
	switch {
	case g.stroke != nil:
		next, g.refusal = g.stroke.draw(g.level, g.anchor, g.last, c)
	case g.floating != nil:
		moved := g.floating.moved(c.Sub(g.anchor))
		next, g.refusal = moved.landed()
		g.selection = moved.area()
	default:
		next, g.selection = g.level, level.Span(g.anchor, c).Intersect(g.level.Bounds())
	}
	if g.refusal == nil {
		g.level = next
	}
	g.last, t.e.Pointer = c, Pointer{e: t.e, cursor: c, cell: c, present: true, spent: true}
	t.e.changed()
}

// Release ends the gesture in progress and commits it.
func (t *Tools) Release() {
	g := t.gesture
	switch {
	case g == nil:
	case g.refusal != nil:
		t.Cancel()
		t.e.host.Refused(g.refusal)
	case g.stroke != nil && g.stroke.placesPair() && g.level == g.stroke.base:
		t.clickEnd(g.last)
	case g.stroke != nil:
		t.lastPainted = &g.last
		if !g.stroke.erase && g.level != g.stroke.base {
			t.e.Palette.advance(g.level)
		}
		t.e.Apply(g.stroke.name(), g.level)
	case g.floating != nil:
		t.e.Selection.land("Move selection", g.floating.moved(g.last.Sub(g.anchor)))
	default:
		t.e.Selection.Set(g.selection)
	}
}

// Cancel drops the gesture in progress, and an end of stairs or of a portal that awaits the other.
func (t *Tools) Cancel() {
	t.gesture, t.pending = nil, pendingEnd{}
	t.e.changed()
}

// Enter uses the tool at the cursor. A tool that spans two cells begins at one Enter and ends at the next.
func (t *Tools) Enter(held Modifiers) {
	if t.gesture == nil {
		t.Press(t.e.Pointer.cursor, held)
		if t.tool.spans() {
			return
		}
	}
	t.Release()
}

// MoveCursor steps the cursor, and carries a gesture that Enter began along with it.
func (t *Tools) MoveCursor(d level.Direction) {
	next := clamp(t.e.Pointer.cursor.Step(d), t.e.Level().Bounds())
	if t.gesture != nil {
		t.Drag(next)
	} else {
		t.e.Pointer.SetCursor(next)
	}
}
