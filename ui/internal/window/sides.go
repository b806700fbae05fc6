package window

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/ui/internal/action"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// The least widths, in which nothing is clipped. They leave the grid over half of a window 1024 wide.
const leastLeft, leastRight, leastMiddle = 212, 292, 320

// sides lays the two side panels out around the grid. Each keeps its width as the window grows, and can be hidden.
type sides struct {
	*shell.Shell
	content     *fyne.Container
	middle      fyne.CanvasObject
	left, right side
}

type side struct {
	panel   fyne.CanvasObject
	divider *widgets.Divider
	saved   func(*prefs.Prefs) *prefs.Side
	dragged float32 // the width, during a drag
}

func leftSide(p *prefs.Prefs) *prefs.Side  { return &p.Left }
func rightSide(p *prefs.Prefs) *prefs.Side { return &p.Right }

func newSides(sh *shell.Shell, left, middle, right fyne.CanvasObject) *fyne.Container {
	s := &sides{Shell: sh, middle: middle, left: side{panel: left, saved: leftSide}, right: side{panel: right, saved: rightSide}}
	s.addDivider(&s.left, func(x float32) float32 { return x })
	s.addDivider(&s.right, func(x float32) float32 { return s.content.Size().Width - x })
	s.content = container.New(s, left, middle, right, s.left.divider, s.right.divider)
	sh.OnSync(func() {
		for _, side := range []side{s.left, s.right} {
			if shown := !side.saved(&sh.Prefs.Prefs).Hidden; shown != side.panel.Visible() {
				widgets.SetVisible(side.panel, shown)
				widgets.SetVisible(side.divider, shown)
				s.arrange()
			}
		}
	})
	return s.content
}

func (s *sides) arrange() { s.Layout(nil, s.content.Size()) }

func (s *sides) addDivider(side *side, widthAt func(x float32) float32) {
	save := func(width float32) {
		side.dragged = 0
		s.Prefs.Change(func(p *prefs.Prefs) { side.saved(p).Width = width })
		s.arrange()
	}
	side.divider = widgets.NewDivider()
	side.divider.OnDragged = func(x float32) {
		side.dragged = max(1, widthAt(x))
		s.arrange()
	}
	side.divider.OnDropped = func() { save(side.panel.Size().Width) }
	side.divider.OnDoubleTapped = func() { save(0) }
}

// Layout is part of [fyne.Layout].
func (s *sides) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	width := func(side side, usual, least, others float32) float32 {
		if !side.panel.Visible() {
			return 0
		}
		return float32(int(max(least, min(cmp.Or(side.dragged, side.saved(&s.Prefs.Prefs).Width, usual), size.Width-leastMiddle-others)))) + 1
	}
	spare := size.Width - 1024
	left := width(s.left, min(leastLeft+spare/8, 236), leastLeft, leastRight)
	right := width(s.right, min(leastRight+spare/4, 332), leastRight, left)
	place := func(o fyne.CanvasObject, x, width float32) {
		o.Move(fyne.NewPos(x, 0))
		o.Resize(fyne.NewSize(max(0, width), size.Height))
	}
	place(s.left.panel, 0, max(leastLeft, left-1))
	place(s.middle, left, size.Width-left-right)
	place(s.right.panel, size.Width-right+1, max(leastRight, right-1))
	place(s.left.divider, left-1-widgets.DividerReach, 2*widgets.DividerReach+1)
	place(s.right.divider, size.Width-right-widgets.DividerReach, 2*widgets.DividerReach+1)
}

// MinSize is part of [fyne.Layout].
func (s *sides) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(leastLeft+leastMiddle+leastRight+2, max(s.left.panel.MinSize().Height, s.middle.MinSize().Height, s.right.panel.MinSize().Height))
}

func sideActions(sh *shell.Shell) action.Group {
	toggle := func(id action.ID, name, icon string, key fyne.KeyName, saved func(*prefs.Prefs) *prefs.Side) *action.Action {
		shown := func() bool { return !saved(&sh.Prefs.Prefs).Hidden }
		return &action.Action{ID: id, Name: name, Keys: action.Bare(key), Icon: widgets.ThemedIcon(icon), Checked: shown, Run: func() {
			hide := shown()
			sh.Prefs.Change(func(p *prefs.Prefs) { saved(p).Hidden = hide })
		}}
	}
	return action.Group{
		toggle(action.LeftSide, "Show Tiles and Levels", "side-left", fyne.KeyF3, leftSide),
		toggle(action.RightSide, "Show Answers", "side-right", fyne.KeyF4, rightSide),
	}
}

// leftColumn shares its height among the palette, the levels and the problems. The palette scrolls before either list
// loses its least height, and the levels take no more than they have use for.
type leftColumn struct {
	palette fyne.CanvasObject // what scrolls
	levels  *levelList
}

const leastProblems = 104

// Layout is part of [fyne.Layout].
func (c leftColumn) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	palette := min(c.palette.MinSize().Height, size.Height-leastProblems-c.levels.heightFor(2))
	rest := size.Height - palette
	levels := min(c.levels.heightFor(math.MaxInt), rest-max(leastProblems, rest/3))
	y := float32(0)
	for i, height := range []float32{palette, levels, rest - levels} {
		objects[i].Move(fyne.NewPos(0, y))
		objects[i].Resize(fyne.NewSize(size.Width, height))
		y += height
	}
}

// MinSize is part of [fyne.Layout].
func (c leftColumn) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(leastLeft, 100+c.levels.heightFor(2)+leastProblems)
}

func newLeftColumn(sh *shell.Shell, palette fyne.CanvasObject) fyne.CanvasObject {
	levels := newLevelList(sh)
	ruled := func(o fyne.CanvasObject) fyne.CanvasObject {
		return widgets.Frame(widget.NewSeparator(), nil, nil, nil, o)
	}
	column := container.New(leftColumn{palette, levels}, container.NewVScroll(palette), ruled(levels.content), ruled(newProblemList(sh)))
	sh.OnSync(func() { column.Layout.Layout(column.Objects, column.Size()) })
	return column
}
