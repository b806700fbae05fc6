package window

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/editor"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// hand joins the grid to the editor: it passes the mouse one way and the scene the other.
type hand struct {
	*Window
	relettering *level.Cell // the door or key that awaits its letter
	ringed      []level.Cell
	ringedOn    *level.Level
	problem     int // the next that F8 goes to
}

func modifiers(button desktop.MouseButton, held fyne.KeyModifier) editor.Modifiers {
	return editor.Modifiers{Erase: button == desktop.MouseButtonSecondary, Join: held&fyne.KeyModifierShift != 0}
}

func (h *hand) Point(c level.Cell, held fyne.KeyModifier) {
	h.status.flash("")
	h.ringed = nil
	// Space and the arrows belong to the grid again, whichever control was used last.
	if h.win.Canvas().Focused() != h.grid {
		h.focusGrid()
	}
	h.editor.Point(c, modifiers(0, held))
}

func (h *hand) PointAway() { h.editor.PointAway() }

func (h *hand) Press(c level.Cell, button desktop.MouseButton, held fyne.KeyModifier) {
	h.relettering = nil
	switch {
	case held&fyne.KeyModifierAlt != 0:
		h.editor.Pick(c)
		h.keepMenuShut()
	case h.editor.Puzzle() == editor.Escape && h.panels.escape.pick(c):
	default:
		h.editor.Press(c, modifiers(button, held))
	}
}

// keepMenuShut undoes Fyne's opening of the menu bar when Alt is released after an Alt-click.
func (h *hand) keepMenuShut() {
	canvas, ok := h.win.Canvas().(interface{ DismissMenu() bool })
	if !ok {
		return
	}
	var watch *fyne.Animation
	watch = fyne.NewAnimation(time.Minute, func(float32) {
		if widgets.Modifiers()&fyne.KeyModifierAlt == 0 {
			canvas.DismissMenu()
			watch.Stop()
		}
	})
	watch.Start()
}

func (h *hand) Drag(c level.Cell) { h.editor.Drag(c) }

func (h *hand) Release() { h.editor.Release() }

func (h *hand) SpaceTapped() {
	if t := h.panels.current().playback(); t != nil && h.editor.Play() == nil {
		t.Toggle()
	}
}

func (h *hand) ViewMoved() { h.status.sync() }

// target returns the cell pointed at, or else the cursor.
func (h *hand) target() level.Cell {
	if c, ok := h.editor.Pointed(); ok {
		return c
	}
	return h.editor.Cursor()
}

// ring puts rings round cells, or takes them away.
func (h *hand) ring(cells []level.Cell, on bool) {
	if h.ringed, h.ringedOn = nil, h.editor.Level(); on {
		h.ringed = cells
	}
	h.grid.Refresh()
}

func (h *hand) beginRelettering() {
	for _, c := range []level.Cell{h.target(), h.editor.Cursor()} {
		if h.editor.CanReletter(c) {
			h.relettering = &c
			return
		}
	}
	h.status.flash("Point at a door or a key first, and then press F2.")
}

func (h *hand) nextProblem() {
	a := h.editor.Problems()
	problems := a.Value
	if !a.Ready() || a.Running && len(problems) == 0 {
		h.status.flash("The level is still being checked.")
		return
	}
	if len(problems) == 0 {
		h.status.flash("No problems.")
		return
	}
	p := problems[h.problem%len(problems)]
	if h.problem++; len(p.Cells) > 0 {
		h.jumpTo(p.Cells[0])
	}
	h.ring(p.Cells, true)
	h.status.flash(p.Sentence)
}

// brushHidesPicture reports whether the brush's preview would cover the door, key or end that is pointed at.
func (h *hand) brushHidesPicture() bool {
	under := h.editor.Level().At(h.target())
	return h.editor.Tool() == editor.Brush && h.editor.Ink().Tile != level.Wall && under != level.Floor && under != level.Wall
}

func (h *hand) Scene() (*render.Scene, level.Cell) {
	e, colors := h.editor, widgets.Colors()
	s := &render.Scene{Level: e.Level(), Theme: colors}
	if play := e.Play(); play != nil {
		showPlay(s, play)
		return s, play.Cell()
	}
	if preview := e.Preview(); preview.Ready() && !h.brushHidesPicture() {
		s.Proposal = preview.Value.Level
	}
	h.panels.current().draw(s)
	if h.ringedOn == s.Level {
		s.Spots = append(s.Spots, render.Spot{Cells: h.ringed, Color: colors.Accent})
	}

	box := func(r level.Rect, opacity float32, filled bool) {
		if !r.Empty() {
			s.Boxes = append(s.Boxes, render.Box{Rect: r, Color: render.Fade(colors.Accent, opacity), Filled: filled})
		}
	}
	box(e.Selection(), 1, true)
	if c, ok := e.Pointed(); ok {
		box(level.Span(c, c), 0.45, false)
	}
	box(level.Span(e.Cursor(), e.Cursor()), 1, false)
	if c := h.relettering; c != nil {
		s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{*c}, Color: colors.Alert})
	}
	return s, h.target()
}
