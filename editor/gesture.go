package editor

import "mazewright/level"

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

// Tool returns the chosen tool.
func (e *Editor) Tool() Tool { return e.tool }

// SetTool chooses a tool.
func (e *Editor) SetTool(t Tool) {
	e.settle()
	e.tool = t
	e.changed()
}

// Mirror returns how drawing is mirrored.
func (e *Editor) Mirror() Mirror { return e.mirror }

// SetMirror chooses how drawing is mirrored.
func (e *Editor) SetMirror(m Mirror) {
	e.mirror = m
	e.changed()
}

// InGesture reports whether a press awaits its release.
func (e *Editor) InGesture() bool { return e.gesture != nil }

// strokeAt returns what a press on c would draw, and the cell that it would start from.
func (e *Editor) strokeAt(c level.Cell, held Modifiers) (stroke, level.Cell) {
	l := e.committed()
	s := stroke{base: l, within: l.Bounds(), tool: e.tool, ink: e.Ink(), erase: held.Erase || e.tool == Eraser, mirror: e.mirror, density: e.Density(), stairs: e.stairs}
	if e.place.selection.Contains(c) {
		s.within = e.place.selection
	}
	if held.Join && e.lastPainted != nil && (e.tool == Brush || e.tool == Eraser) {
		return s, *e.lastPainted
	}
	return s, c
}

// Press begins a gesture on c, which may lie outside the grid. It does nothing during a playtest.
func (e *Editor) Press(c level.Cell, held Modifiers) {
	if e.play != nil {
		return
	}
	l := e.committed()
	g := &gesture{anchor: c, last: c, level: l, selection: e.place.selection}
	switch {
	case e.tool == Select && held.Erase:
		e.Deselect()
		return
	case e.tool != Select:
		s, from := e.strokeAt(c, held)
		g.stroke, g.last = &s, from
	case e.place.selection.Contains(c):
		g.floating = e.lift()
	}
	e.gesture = g
	e.follow(c)
}

// Drag carries the gesture in progress on to c, joining the cells that the pointer skipped.
func (e *Editor) Drag(c level.Cell) {
	if e.gesture != nil && c != e.gesture.last && e.tool != Bucket {
		e.follow(c)
	}
}

func (e *Editor) follow(c level.Cell) {
	g := e.gesture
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
	g.last, e.cursor, e.pointer = c, c, pointer{cell: c, present: true, spent: true}
	e.changed()
}

// Release ends the gesture in progress and commits it.
func (e *Editor) Release() {
	g := e.gesture
	switch {
	case g == nil:
	case g.refusal != nil:
		e.Cancel()
		e.host.Refused(g.refusal)
	case g.stroke != nil && g.stroke.placesStairs() && g.level == g.stroke.base:
		e.clickStairs(g.last)
	case g.stroke != nil:
		e.lastPainted = &g.last
		if !g.stroke.erase && g.level != g.stroke.base {
			e.palette.advance(g.level)
		}
		e.Apply(g.stroke.name(), g.level)
	case g.floating != nil:
		e.land("Move selection", g.floating.moved(g.last.Sub(g.anchor)))
	default:
		e.SetSelection(g.selection)
	}
}

// Cancel drops the gesture in progress, and an end of stairs that awaits the other.
func (e *Editor) Cancel() {
	e.gesture, e.stairs = nil, pendingStairs{}
	e.changed()
}

// Enter uses the tool at the cursor. A tool that spans two cells begins at one Enter and ends at the next.
func (e *Editor) Enter(held Modifiers) {
	if e.gesture == nil {
		e.Press(e.cursor, held)
		if e.tool.spans() {
			return
		}
	}
	e.Release()
}

// MoveCursor steps the cursor, and carries a gesture that Enter began along with it.
func (e *Editor) MoveCursor(d level.Direction) {
	next := clamp(e.cursor.Step(d), e.Level().Bounds())
	if e.gesture != nil {
		e.Drag(next)
	} else {
		e.SetCursor(next)
	}
}
