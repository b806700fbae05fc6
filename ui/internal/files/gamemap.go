package files

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// gameMap is what the window adds for a Tiled or LDtk file: its art, and the tile for new walls.
type gameMap struct {
	*shell.Shell
	banner *widgets.Banner // about missing images

	path, levelName string
	source          *fileio.GameMap
	loading         editor.Task
	art             fileio.Art
	notes           string
	plain           bool
	wallTile        string
}

func newGameMap(sh *shell.Shell) *gameMap {
	m := &gameMap{Shell: sh, banner: widgets.NewBanner(theme.ColorNameWarning)}
	sh.OnSync(m.sync)
	return m
}

// sync loads art in the background, so that answers do not wait for images. After a reload the old art stays meanwhile.
func (m *gameMap) sync() {
	file, name := m.Editor.Document.File(), m.Editor.Level().Info().Name
	if file.Path != m.path {
		m.wallTile = ""
	}
	if file.Path != m.path || name != m.levelName || file.Map == nil {
		m.art = nil
	}
	if file.Map != m.source || name != m.levelName {
		m.loading.Drop()
		if file.Map == nil {
			m.say(nil)
		} else {
			m.loading.Start(m.Post, 0, func(ctx context.Context, report func(func())) {
				if ctx.Err() == nil {
					art, notes := file.Map.Art(name)
					report(func() { m.art = art; m.say(notes); m.Changed() })
				}
			})
		}
	}
	m.path, m.levelName, m.source, m.Art = file.Path, name, file.Map, nil
	if !m.plain && m.art != nil {
		m.Art = m.art
	}
}

// shown returns the map if its art is showing.
func (m *gameMap) shown() *fileio.GameMap {
	if m.Art == nil {
		return nil
	}
	return m.source
}

// say does not bring back what the user has closed.
func (m *gameMap) say(notes []string) {
	if text := strings.Join(notes, " "); text != m.notes {
		m.notes = text
		m.banner.Say(text)
	}
}

// ArtAction returns the action that switches between a map's art and the plain tiles.
func (f *Files) ArtAction() *action.Action {
	m := f.gameMap
	return &action.Action{
		Name: "Show the Map's Art", Keys: action.Bare(fyne.KeyA), MidGesture: true,
		Enabled: func() bool { return m.art != nil },
		Checked: func() bool { return m.art != nil && !m.plain },
		Run:     func() { m.plain = !m.plain; m.Changed() },
	}
}

func (m *gameMap) wallMenu() *action.Action {
	writable := func() bool { return m.source != nil && !m.Editor.Document.File().Format.ReadOnly() }
	return action.Menu("New Walls in a Tiled Map", action.Group{{
		Name: "Like Their Neighbours", Enabled: writable,
		Checked: func() bool { return m.wallTile == "" },
		Run:     func() { m.wallTile = "" },
	}, {
		Name: "Like a Wall That I Click…", Enabled: writable,
		Checked: func() bool { return m.wallTile != "" },
		Run: func() {
			m.Prompt = &shell.Prompt{Text: "Click the wall whose tile new walls take when the map is saved.", Click: m.pickWall}
			m.Changed()
		},
	}})
}

func (m *gameMap) pickWall(c level.Cell) {
	m.Prompt = nil
	if m.source == nil {
		return
	}
	symbol := m.source.WallAt(c)
	if symbol == "" {
		m.Flash("The saved map has no wall tile there.")
		return
	}
	m.wallTile = symbol
	m.Flash("New walls will be saved as " + symbol + ".")
}
