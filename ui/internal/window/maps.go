package window

// Finding one's way about a world of many maps.

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// mapFinder goes to the maps of a world, and along its warps.
type mapFinder struct {
	*shell.Shell
	trail   []level.Cell // from which warps were followed
	trailOf string       // the path of the file that they are in
}

func (m *mapFinder) actions() action.Group {
	return action.Group{
		{Name: "Go to a Map…", Keys: action.Ctrl(fyne.KeyP), Enabled: func() bool { return m.Editor.Level().IsWorld() }, Run: func() { sheets.Maps(m.Shell) }},
		{Name: "Follow the Warp or Stairs", Keys: action.Bare(fyne.KeyJ), Run: func() {
			if !m.follow(m.Target()) && !m.follow(m.Editor.Pointer.Cursor()) {
				m.Flash("Point at a warp, a portal or stairs, and then press J.")
			}
		}},
		{Name: "Back Along the Warp", Keys: action.Shift(fyne.KeyJ), Enabled: m.canGoBack, Run: m.goBack},
	}
}

// follow goes to the other end of what starts on c, or says why that leads nowhere. It reports whether anything starts there.
func (m *mapFinder) follow(c level.Cell) bool {
	l := m.Editor.Level()
	end, leads := l.PortalEnd(c)
	if !leads {
		end, leads = l.OtherEnd(c)
	}
	if !leads {
		warps := l.Info().Warps
		i := slices.IndexFunc(warps, func(w level.Warp) bool { return w.Fault != "" && slices.Contains(w.Cells, c) })
		if i >= 0 {
			m.Flash(warps[i].Name + " " + warps[i].Fault + ".")
		}
		return i >= 0
	}
	if !m.canGoBack() {
		m.trail, m.trailOf = nil, m.Editor.Document.File().Path
	}
	m.trail = append(m.trail, c)
	m.arrive(end)
	return true
}

func (m *mapFinder) canGoBack() bool {
	return len(m.trail) > 0 && m.trailOf == m.Editor.Document.File().Path && m.Editor.Level().Contains(m.trail[len(m.trail)-1])
}

func (m *mapFinder) goBack() {
	last := m.trail[len(m.trail)-1]
	m.trail = m.trail[:len(m.trail)-1]
	m.arrive(last)
}

func (m *mapFinder) arrive(c level.Cell) {
	m.Editor.Pointer.Leave() // the mouse is now over some other cell
	m.JumpTo(c)
	m.Ring([]level.Cell{c})
	m.Flash("Now at " + m.Editor.Level().Locate(c) + ".")
}

// press takes a Ctrl-click, and any click on a world whose cells are too small to paint. It reports whether it did.
func (m *mapFinder) press(c level.Cell, held fyne.KeyModifier) bool {
	area, inMap := m.Editor.Level().MapAt(c)
	isOverview, isAsked := m.Editor.Level().IsWorld() && m.Grid.IsOverview(), held&fyne.KeyModifierShortcutDefault != 0
	switch {
	case isAsked && !isOverview && m.follow(c):
	case inMap && (isAsked || isOverview):
		m.ShowMap(area)
	default:
		return isOverview
	}
	return true
}

// bar shows above the grid while the level is a world.
func (m *mapFinder) bar() fyne.CanvasObject {
	name := widgets.NewLine(widgets.Strong, "")
	list := widgets.NewButton("Maps…", func() { sheets.Maps(m.Shell) })
	whole := widgets.NewButton("Whole World", func() {
		m.Grid.Fit()
		m.Grid.ViewChanged()
		m.FocusGrid()
	})
	bar := widgets.Column(0, widgets.Margin(2, 10, widgets.Between(nil, widgets.Margin(5, 0, name), widgets.Row(6, list, whole))), widget.NewSeparator())
	bar.Hide()
	m.OnSync(func() {
		l := m.Editor.Level()
		widgets.SetVisible(bar, l.IsWorld())
		c := m.Target()
		if play := m.Editor.Playtest.Play(); play != nil {
			c = play.Cell()
		}
		if area, ok := l.MapAt(c); ok {
			name.Set(area.Name)
		} else if l.IsWorld() {
			name.Set(words.Count(len(l.Maps()), "map"))
		}
	})
	return bar
}
