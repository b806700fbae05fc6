package window

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/render"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// gridInput joins the grid to the editor: it passes the mouse and the keys one way and the scene the other.
type gridInput struct {
	*shell.Shell
	panels *panels.Panels
	status *statusBar
	maps   *mapFinder
}

func modifiers(button desktop.MouseButton, held fyne.KeyModifier) editor.Modifiers {
	return editor.Modifiers{Erase: button == desktop.MouseButtonSecondary, Join: held&fyne.KeyModifierShift != 0}
}

func (g *gridInput) Point(c level.Cell, held fyne.KeyModifier) {
	g.Flash("")
	g.Ring(nil)
	// Space and the arrows belong to the grid again, whichever control was used last.
	g.FocusGrid()
	g.Editor.Pointer.Point(c, modifiers(0, held))
}

func (g *gridInput) Press(c level.Cell, button desktop.MouseButton, held fyne.KeyModifier) {
	if g.Prompt != nil && g.Prompt.Click != nil {
		g.Prompt.Click(c)
		g.Changed()
		return
	}
	g.Prompt = nil
	if held&fyne.KeyModifierAlt != 0 {
		g.Editor.Palette.Pick(c)
		g.keepMenuShut()
	} else if g.Editor.Playtest.Play() == nil && !g.maps.press(c, held) && !g.panels.Current().Press(c) {
		g.Editor.Tools.Press(c, modifiers(button, held))
	}
}

// keepMenuShut undoes Fyne's opening of the menu bar when Alt is released after an Alt-click.
func (g *gridInput) keepMenuShut() {
	canvas, ok := g.Win.Canvas().(interface{ DismissMenu() bool })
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

func (g *gridInput) PointAway()        { g.Editor.Pointer.Leave() }
func (g *gridInput) Drag(c level.Cell) { g.Editor.Tools.Drag(c) }
func (g *gridInput) Release()          { g.Editor.Tools.Release() }
func (g *gridInput) ViewMoved()        { g.status.sync() }

func (g *gridInput) SpaceTapped() {
	if t := g.panels.Playback(); t != nil {
		t.Toggle()
	}
}

// typed takes the keys that no sheet or control has used.
func (g *gridInput) typed(c action.Chord) {
	e := g.Editor
	defer g.Changed()
	g.Flash("")
	d, isArrow := action.Arrow(c.Key)
	_, awaitsEnd := e.Tools.PendingEnd()
	switch {
	case c.Key == fyne.KeyF10:
		openMenu(g.Shell, 0)
	case g.Prompt != nil && c.Key == fyne.KeyEscape:
		g.Prompt = nil
	case g.Prompt != nil && g.Prompt.Key != nil:
		g.Prompt.Key(c.Key)
	case g.Prompt != nil && g.Prompt.Click != nil && widgets.IsEnter(c.Key):
		g.Prompt.Click(e.Pointer.Cursor())
	case e.Playtest.Play() != nil && g.panels.PlayKey(c.Key):
	case isArrow && c.Held != 0 && !e.Tools.InGesture():
		e.Selection.Extend(d)
		g.Grid.Reveal(e.Pointer.Cursor())
	case isArrow:
		e.Tools.MoveCursor(d)
		g.Grid.Reveal(e.Pointer.Cursor())
	case widgets.IsEnter(c.Key):
		e.Tools.Enter(editor.Modifiers{Join: c.Held != 0})
	case c.Key == fyne.KeyEscape && (e.Tools.InGesture() || awaitsEnd):
		e.Tools.Cancel()
	case c.Key == fyne.KeyEscape:
		e.Selection.Deselect()
		g.FocusGrid()
	default:
		for _, a := range g.Menus.All() {
			if slices.Contains(a.Keys, c) {
				g.Perform(a)
			}
		}
	}
}

// brushHidesPicture reports whether the brush's preview would cover the door, key or end that is pointed at.
func (g *gridInput) brushHidesPicture() bool {
	under := g.Editor.Level().At(g.Target())
	return g.Editor.Tools.Tool() == editor.Brush && g.Editor.Palette.Ink().Tile != level.Wall && under != level.Floor && under != level.Wall
}

// partners lights the tiles that the one pointed at opens, and those that open it.
func partners(l *level.Level, pointer editor.Pointer) render.Lights {
	c, pointed := pointer.Cell()
	own := l.RuleAt(c)
	if !pointed || own.Subject().Item == "" {
		return render.Lights{}
	}
	return render.Lights{From: c, Tiles: l.DrawnWith(func(r *rule.Rule) bool { return r != own && (own.Opens(r) || r.Opens(own)) })}
}

func (g *gridInput) Scene() (*render.Scene, level.Cell) {
	e, colors := g.Editor, widgets.Colors()
	s := &render.Scene{Level: e.Level(), Theme: colors, Art: g.Art}
	if play := e.Playtest.Play(); play != nil {
		g.panels.DrawPlay(s, play)
		s.Lit = partners(s.Level, e.Pointer)
		return s, play.Cell()
	}
	if preview := e.Tools.Preview; preview.Ready() && !g.brushHidesPicture() && g.Prompt == nil {
		s.Proposal = preview.Value.Level
	}
	g.panels.Current().Draw(s)
	if _, pointed := e.Pointer.Cell(); pointed && e.Tools.DeadCells.Ready() { // elsewhere, the panel's overlay shows
		s.Shading, s.Stale, s.Badges = e.Tools.DeadCells.Value, false, nil
	}
	if !e.Tools.InGesture() {
		s.Lit = partners(s.Level, e.Pointer)
	}
	doubted := g.Doubted
	if g.Grid.IsOverview() { // where a ring is larger than its cell, and hundreds would bury the maps
		doubted = doubted[:min(len(doubted), 20)]
	}
	s.Spots = append(s.Spots, render.Spot{Cells: doubted, Color: colors.Alert}, render.Spot{Cells: g.Ringed(), Color: colors.Accent})
	if g.Prompt != nil {
		s.Spots = append(s.Spots, render.Spot{Cells: g.Prompt.Cells, Color: colors.Alert})
	}

	if end, ok := e.Tools.PendingEnd(); ok {
		s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{end}, Color: colors.Accent})
		s.Links = append(s.Links, render.Link{From: end, To: g.Target(), Color: colors.Accent})
	} else if end, ok := s.Level.OtherEnd(g.Target()); ok {
		s.Links = append(s.Links, render.Link{From: g.Target(), To: end, Color: colors.Accent})
	}
	for portal := range slices.Chunk(s.Level.Marks(level.Portal), 2) {
		if slices.Contains(portal, g.Target()) {
			s.Links = append(s.Links, render.Link{From: portal[0], To: portal[1], Color: colors.Accent})
		}
	}

	box := func(r level.Rect, opacity float32, filled bool) {
		if !r.Empty() {
			s.Boxes = append(s.Boxes, render.Box{Rect: r, Color: render.Fade(colors.Accent, opacity), Filled: filled})
		}
	}
	box(e.Selection.Area(), 1, true)
	if c, ok := e.Pointer.Cell(); ok {
		box(level.Span(c, c), 0.45, false)
	}
	box(level.Span(e.Pointer.Cursor(), e.Pointer.Cursor()), 1, false)
	return s, g.Target()
}
