package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mazewright/level"
	"mazewright/render"
)

// GridSource is what a [Grid] shows, and what hears of the mouse on its cells.
type GridSource interface {
	// Scene returns what to draw, and the cell that the rulers pick out.
	Scene() (*render.Scene, level.Cell)
	ViewMoved()
}

// GridInput is a [GridSource] that draws. Cells may lie outside the level.
type GridInput interface {
	Point(c level.Cell, held fyne.KeyModifier)
	PointAway()
	Press(c level.Cell, button desktop.MouseButton, held fyne.KeyModifier)
	Drag(c level.Cell)
	Release()
	// SpaceTapped is a press of the space bar that did not pan.
	SpaceTapped()
}

// dragging is what the mouse does until its button is released.
type dragging uint8

const (
	notDragging dragging = iota
	drawing
	panning
	onMinimap
)

// Grid shows a level, and pans and zooms by itself.
type Grid struct {
	widget.BaseWidget
	render.Viewport
	source GridSource
	input  GridInput // nil if the grid is only to be looked at

	// As last painted.
	canvas  fyne.Canvas
	origin  fyne.Position
	percent float64

	dragging dragging
	button   desktop.MouseButton
	last     image.Point // the pointer
	inside   bool
	pointed  *level.Cell

	spaceHeld, spaceUsed bool
	tabbedTo             bool // it nearly always has the keyboard, so it shows that only after Tab
	// Fyne takes the repeat of a held modifier key, which Windows sends, for its release.
	held fyne.KeyModifier
}

// NewGrid returns a grid for source, which may also be a [GridInput].
func NewGrid(source GridSource) *Grid {
	g := &Grid{source: source}
	g.input, _ = source.(GridInput)
	g.ExtendBaseWidget(g)
	return g
}

// CreateRenderer is part of [fyne.Widget].
func (g *Grid) CreateRenderer() fyne.WidgetRenderer {
	raster := newRaster(g.paint)
	raster.SetMinSize(fyne.NewSize(200, 120))
	return withFocusRing(widget.NewSimpleRenderer(raster), &g.tabbedTo)
}

// paint ignores the size that Fyne asks for. At a scale such as 1.5 that can be a pixel off the area
// which it then fills, and the stretch would move the cells away from where clicks find them.
func (g *Grid) paint(_, _ int) image.Image {
	driver := fyne.CurrentApp().Driver()
	g.canvas, g.origin = driver.CanvasForObject(g), driver.AbsolutePositionForObject(g)
	const far = 1000
	scale := float64(g.pixel(fyne.NewPos(far, 0)).X) / far
	scene, focus := g.source.Scene()
	img := g.Paint(scene, g.pixel(fyne.NewPos(g.Size().Width, g.Size().Height)), scale, focus)
	if g.Percent() != g.percent {
		// Fitting has changed the zoom. Widgets cannot be changed during a paint.
		g.percent = g.Percent()
		fyne.Do(g.source.ViewMoved)
	}
	return img
}

// pixel returns the pixel of the grid's image that shows at a position within the grid.
func (g *Grid) pixel(p fyne.Position) image.Point {
	if g.canvas == nil {
		return image.Pt(int(p.X), int(p.Y))
	}
	return image.Pt(g.canvas.PixelCoordinateForPosition(g.origin.Add(p))).Sub(image.Pt(g.canvas.PixelCoordinateForPosition(g.origin)))
}

// Modifiers returns the modifier keys that are held.
func Modifiers() fyne.KeyModifier {
	if d, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return d.CurrentKeyModifiers()
	}
	return 0
}

// ViewChanged repaints after the viewport was moved.
func (g *Grid) ViewChanged() {
	g.Refresh()
	g.source.ViewMoved()
	if g.inside && g.dragging == notDragging {
		g.point()
	}
}

func (g *Grid) point() {
	if g.input == nil {
		return
	}
	if !g.inside || g.Covers(g.last) {
		if g.pointed != nil {
			g.pointed = nil
			g.input.PointAway()
		}
	} else if c := g.View().CellAt(g.last); g.pointed == nil || *g.pointed != c {
		g.pointed = &c
		g.input.Point(c, Modifiers()|g.held)
	}
}

// MouseDown is part of [desktop.Mouseable].
func (g *Grid) MouseDown(e *desktop.MouseEvent) {
	if c := fyne.CurrentApp().Driver().CanvasForObject(g); c != nil {
		c.Focus(g)
	}
	g.showFocus(false)
	if g.dragging != notDragging {
		return
	}
	g.last, g.button = g.pixel(e.Position), e.Button
	switch {
	case g.OnMinimap(g.last):
		g.dragging = onMinimap
		g.move(e.Position)
	case g.spaceHeld || e.Button == desktop.MouseButtonTertiary || g.input == nil:
		g.dragging, g.spaceUsed = panning, true
	case !g.Covers(g.last):
		g.dragging = drawing
		g.input.Press(g.View().CellAt(g.last), e.Button, e.Modifier)
	}
}

func (g *Grid) move(to fyne.Position) {
	from := g.last
	g.last = g.pixel(to)
	switch g.dragging {
	case notDragging:
		g.point()
	case drawing:
		g.Chase(g.last)
		g.input.Drag(g.View().CellAt(g.last))
	case panning:
		g.Pan(g.last.Sub(from))
		g.ViewChanged()
	case onMinimap:
		g.FollowMinimap(g.last)
		g.ViewChanged()
	}
}

// MouseUp is part of [desktop.Mouseable].
func (g *Grid) MouseUp(e *desktop.MouseEvent) {
	if e.Button == g.button {
		g.DragEnd()
	}
}

// Dragged is part of [fyne.Draggable].
func (g *Grid) Dragged(e *fyne.DragEvent) { g.move(e.Position) }

// DragEnd is part of [fyne.Draggable].
func (g *Grid) DragEnd() {
	was := g.dragging
	g.dragging = notDragging
	if was == drawing {
		c := g.View().CellAt(g.last)
		g.pointed = &c
		g.input.Release()
	}
}

// MouseIn is part of [desktop.Hoverable].
func (g *Grid) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved is part of [desktop.Hoverable]. A drag with the right button arrives here.
func (g *Grid) MouseMoved(e *desktop.MouseEvent) {
	g.inside = true // a pointer that comes back from outside the window brings no MouseIn
	if e.Button&g.button == 0 {
		// The release may have gone to a sheet that opened since the press.
		g.DragEnd()
	}
	g.move(e.Position)
}

// MouseOut is part of [desktop.Hoverable].
func (g *Grid) MouseOut() {
	if g.dragging != notDragging && g.button != desktop.MouseButtonSecondary {
		return
	}
	// The right button's release would go to another widget.
	g.DragEnd()
	g.inside = false
	g.point()
}

// Scrolled is part of [fyne.Scrollable].
func (g *Grid) Scrolled(e *fyne.ScrollEvent) {
	by, held := fyne.NewPos(e.Scrolled.DX, e.Scrolled.DY), Modifiers()|g.held
	switch {
	case held&fyne.KeyModifierShortcutDefault != 0:
		g.Zoom(math.Pow(1.008, float64(max(-60, min(by.Y, 60)))), g.pixel(e.Position))
	case held&fyne.KeyModifierShift != 0 && by.X == 0:
		g.Pan(g.pixel(fyne.NewPos(2*by.Y, 0)))
	default:
		g.Pan(g.pixel(by.Add(by)))
	}
	g.ViewChanged()
}

// Cursor is part of [desktop.Cursorable].
func (g *Grid) Cursor() desktop.Cursor {
	if g.spaceHeld || g.dragging == panning || g.OnMinimap(g.last) {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// FocusGained is part of [fyne.Focusable].
func (g *Grid) FocusGained() {}

// FocusLost is part of [fyne.Focusable].
func (g *Grid) FocusLost() {
	g.spaceHeld, g.held = false, 0
	g.showFocus(false)
}

func (g *Grid) showFocus(shown bool) {
	if shown != g.tabbedTo {
		g.tabbedTo = shown
		g.Refresh()
	}
}

// TypedRune is part of [fyne.Focusable].
func (g *Grid) TypedRune(r rune) { passRune(g, r) }

// TypedKey is part of [fyne.Focusable].
func (g *Grid) TypedKey(key *fyne.KeyEvent) { passKey(g, key) }

// KeyDown is part of [desktop.Keyable].
func (g *Grid) KeyDown(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace {
		g.spaceHeld, g.spaceUsed = true, false
	}
	g.held |= modifierKeys[key.Name]
	g.modifierChanged(key.Name)
}

// KeyUp is part of [desktop.Keyable].
func (g *Grid) KeyUp(key *fyne.KeyEvent) {
	if modifierKeys[key.Name] == 0 {
		g.showFocus(key.Name == fyne.KeyTab)
	}
	if key.Name == fyne.KeySpace && g.spaceHeld {
		g.spaceHeld = false
		if !g.spaceUsed && g.input != nil {
			g.input.SpaceTapped()
		}
	}
	g.held &^= modifierKeys[key.Name]
	g.modifierChanged(key.Name)
}

var modifierKeys = map[fyne.KeyName]fyne.KeyModifier{
	desktop.KeyShiftLeft: fyne.KeyModifierShift, desktop.KeyShiftRight: fyne.KeyModifierShift,
	desktop.KeyControlLeft: fyne.KeyModifierControl, desktop.KeyControlRight: fyne.KeyModifierControl,
}

// modifierChanged points again, since Shift changes what a click would do.
func (g *Grid) modifierChanged(key fyne.KeyName) {
	if modifierKeys[key] == fyne.KeyModifierShift && g.inside && g.dragging == notDragging {
		g.pointed = nil
		g.point()
	}
}
