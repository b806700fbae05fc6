package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// paletteEntry is one of the things that can be drawn. Doors and keys stand for every letter.
type paletteEntry struct {
	name string
	ink  editor.Ink
}

var paletteEntries = []paletteEntry{
	{"Wall", editor.TileInk(level.Wall)},
	{"Floor", editor.TileInk(level.Floor)},
	{"Waypoint", editor.TileInk(level.Waypoint)},
	{"Start", editor.TileInk(level.Start)},
	{"Exit", editor.TileInk(level.Exit)},
	{"Adventurer", editor.MarkInk(level.Adventurer)},
	{"Door", editor.TileInk(level.Door(0))},
	{"Key", editor.TileInk(level.Key(0))},
	{"Rope", editor.MarkInk(level.Rope)},
}

func (p paletteEntry) matches(ink editor.Ink) bool {
	return ink == p.ink || ink.Tile.IsDoor() && p.ink.Tile.IsDoor() || ink.Tile.IsKey() && p.ink.Tile.IsKey()
}

func (p paletteEntry) choose(e *editor.Editor) {
	switch {
	case p.ink.Tile.IsDoor() && !e.Ink().Tile.IsKey():
		e.ChooseDoor()
	case p.ink.Tile.IsKey() && !e.Ink().Tile.IsDoor():
		e.ChooseKey()
	default:
		// Going between a door and a key keeps the letter that is on show.
		e.SetInk(p.inkWith(e.Letter()))
	}
}

func (p paletteEntry) inkWith(letter level.Letter) editor.Ink {
	switch {
	case p.ink.Tile.IsDoor():
		return editor.TileInk(level.Door(letter))
	case p.ink.Tile.IsKey():
		return editor.TileInk(level.Key(letter))
	}
	return p.ink
}

func (w *Window) newPalette() fyne.CanvasObject {
	const side = 30
	tiles := container.NewGridWithColumns(3)
	for _, entry := range paletteEntries {
		a := w.menus.named(entry.name)
		picture := widgets.NewTilePicture(side, entry.ink.Tile)
		if entry.ink.IsMark() {
			picture = widgets.NewMarkPicture(side, entry.ink.Mark)
		}
		caption := widgets.NewLabel(widgets.Caption.Centred(), entry.name)
		pad := widgets.NewPad(widgets.Margin(3, 0, widgets.Column(1, container.NewCenter(picture), caption)), func() { w.perform(a) })
		pad.Tip = a.tip()
		tiles.Add(pad)
		w.onSync(func() {
			pad.SetChosen(a.isChecked())
			if !entry.ink.IsMark() {
				picture.SetTile(entry.inkWith(w.editor.Letter()).Tile)
			}
		})
	}

	var letters []string
	for letter := range level.AllLetters.All() {
		letters = append(letters, "Letter "+letter.String())
	}
	letter := widgets.NewChoice(letters, func(i int) {
		w.editor.SetLetter(level.Letter(i))
		w.focusGrid()
	})
	w.onSync(func() { letter.Set(letters, int(w.editor.Letter())) })
	return widgets.Margin(8, 8, widgets.Column(4,
		widgets.NewLabel(widgets.Section, "TILES"), tiles,
		widgets.Between(w.actionPad("Previous Letter"), letter, w.actionPad("Next Letter"))))
}
