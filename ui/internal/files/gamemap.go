package files

import (
	"context"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// gameMap is what the window adds for a Tiled or LDtk file: its art with the unsaved edits, and the tile for new walls.
type gameMap struct {
	*shell.Shell
	banner     *widgets.Banner // about missing images
	tileBanner *widgets.Banner // about new walls that need a tile

	drawn    artKey
	loading  editor.Task
	edited   *fileio.GameMap // what art is of
	art      fileio.Art
	tracing  fileio.Art // the plan that was opened, which stays when the level is saved under another name
	untiled  []level.Cell
	notes    string
	plain    bool
	wallTile string
}

// artKey is all that the art depends on.
type artKey struct {
	path, levelName, wallTile string
	source                    *fileio.GameMap
	level                     *level.Level // if the map can be edited
}

func newGameMap(sh *shell.Shell) *gameMap {
	m := &gameMap{Shell: sh, banner: widgets.NewBanner(theme.ColorNameWarning)}
	m.tileBanner = widgets.NewBanner(theme.ColorNamePrimary, widgets.NewButton("Pick a Wall…", func() { m.askWall(func() {}) }))
	sh.OnSync(m.sync)
	return m
}

// sync draws art in the background, so that answers do not wait for images. The old art stays meanwhile.
func (m *gameMap) sync() {
	file, l := m.Editor.Document.File(), m.Editor.Pack().At(m.Editor.Index())
	if file.Path != m.drawn.path {
		m.wallTile = ""
	}
	key := artKey{path: file.Path, levelName: l.Info().Name, wallTile: m.wallTile, source: file.Map}
	if file.Map != nil && !file.Format.ReadOnly() {
		key.level, key.levelName = l, ""
	}
	if key.path != m.drawn.path || key.levelName != m.drawn.levelName || file.Map == nil {
		m.art, m.untiled = m.tracing, nil
	}
	switch {
	case key == m.drawn:
	case file.Map == nil:
		m.loading.Drop()
		m.say(nil)
	default:
		m.draw(file, key)
	}
	m.drawn, m.Art = key, nil
	if !m.plain && m.art != nil {
		m.Art = m.art
	}
	// Midway through a drag, the banner would move the grid under the pointer.
	switch {
	case m.Editor.Tools.InGesture():
	case len(m.untiled) == 0:
		m.tileBanner.Set("")
	default:
		m.tileBanner.Set(fmt.Sprintf("The walls around do not show which tile to use for %s.", words.Count(len(m.untiled), "new wall")))
	}
}

// draw shows the very tiles that Save would write. Edits that the map cannot take stay plain, and Save says why.
func (m *gameMap) draw(file editor.File, key artKey) {
	m.loading.Start(m.Post, 0, func(ctx context.Context, report func(func())) {
		edited, untiled := file.Map, []level.Cell(nil)
		if l := key.level; l != nil && ctx.Err() == nil && !l.Equal(file.Map.Pack().At(0)) {
			if preview, cells, err := file.MapEdit(level.Single(l), key.wallTile).Preview(file.Map); err == nil {
				edited, untiled = preview, cells
			}
		}
		if ctx.Err() != nil {
			return
		}
		art, notes := edited.Art(key.levelName)
		report(func() {
			m.edited, m.art, m.untiled = edited, art, untiled
			m.say(notes)
			m.Changed()
		})
	})
}

// shown returns the map if its art is showing.
func (m *gameMap) shown() *fileio.GameMap {
	if m.Art == nil {
		return nil
	}
	return m.edited
}

// say does not bring back what the user has closed.
func (m *gameMap) say(notes []string) {
	text := strings.Join(notes, " ")
	switch {
	case text == m.notes:
	case len(notes) > 1:
		m.banner.Say("Some of the art cannot be drawn.", notesButton(m.Win, "What is not drawn", notes))
	default:
		m.banner.Say(text)
	}
	m.notes = text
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
	writable := func() bool { return m.drawn.level != nil }
	return action.Menu("New Walls in a Tiled Map", action.Group{{
		Name: "Like Their Neighbours", Enabled: writable,
		Checked: func() bool { return m.wallTile == "" },
		Run:     func() { m.wallTile = "" },
	}, {
		Name: "Like a Wall That I Click…", Enabled: writable,
		Checked: func() bool { return m.wallTile != "" },
		Run:     func() { m.askWall(func() {}) },
	}})
}

// askWall has the user click the wall whose tile new walls take, and then goes on.
func (m *gameMap) askWall(then func()) {
	m.Prompt = &shell.Prompt{Text: "Click the wall whose tile new walls take, or press Esc.", Cells: m.untiled, Click: func(c level.Cell) {
		symbol := ""
		if source := m.drawn.source; source != nil {
			symbol = source.WallAt(c)
		}
		if symbol == "" {
			m.Flash("The saved map has no wall tile there. Click another wall, or press Esc.")
			return
		}
		m.Prompt, m.wallTile = nil, symbol
		m.Flash("New walls are " + symbol + ".")
		then()
	}}
	m.Changed()
}
