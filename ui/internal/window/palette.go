package window

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// palette offers every kind of tile and mark, a group to a row.
type palette struct {
	*shell.Shell
	content fyne.CanvasObject
	menu    action.Group // a submenu for each row, and then the other actions
}

// paletteKeys holds the key that chooses an ink. One that has none is chosen by mouse or by name.
var paletteKeys = map[editor.Ink][]action.Chord{
	editor.TileInk(level.Wall):       action.Bare(fyne.Key1),
	editor.TileInk(level.Floor):      action.Bare(fyne.Key2),
	editor.TileInk(level.Waypoint):   action.Bare(fyne.Key3),
	editor.TileInk(level.Start):      action.Bare(fyne.Key4),
	editor.TileInk(level.Exit):       action.Bare(fyne.Key5),
	editor.MarkInk(level.Adventurer): action.Bare(fyne.Key6),
	editor.TileInk(level.Door(0)):    action.Bare(fyne.Key7),
	editor.TileInk(level.Key(0)):     action.Bare(fyne.Key8),
	editor.MarkInk(level.Rope):       action.Bare(fyne.Key9),
	editor.TileInk(level.SmallKey):   action.Bare(fyne.KeyK),
	editor.TileInk(level.Lock):       action.Shift(fyne.KeyK),
	editor.TileInk(level.Treasure):   action.Bare(fyne.KeyT),
	editor.TileInk(level.Lever):      action.Bare(fyne.KeyV),
	editor.TileInk(level.GateShut):   action.Bare(fyne.KeyG),
	editor.TileInk(level.GateOpen):   action.Shift(fyne.KeyG),
	editor.MarkInk(level.Stairs):     action.Bare(fyne.KeyS),
	editor.MarkInk(level.Portal):     action.Shift(fyne.KeyS),
	editor.MarkInk(level.Crate):      action.Bare(fyne.KeyC),
	editor.OwnInk(level.Target):      action.Shift(fyne.KeyT),
	editor.OwnInk(level.Hole):        action.Bare(fyne.KeyH),
	editor.OwnInk(level.Ice):         action.Shift(fyne.KeyI),
	editor.OwnInk(level.Reset):       action.Shift(fyne.KeyR),
	editor.OwnInk(level.Conveyor):    action.Shift(fyne.KeyC),
}

const paletteSide, captionWidth = 25, 52

func rowCaption(text string) fyne.CanvasObject {
	return widgets.Sized(captionWidth, 0, widgets.Middle(widgets.NewLabel(widgets.Caption, text)))
}

func newPalette(sh *shell.Shell) *palette {
	p, rows := &palette{Shell: sh}, widgets.Column(0)
	var groups []string
	var grids []*fyne.Container
	var actions []action.Group
	add := func(group, help string, ink editor.Ink, picture *widgets.Picture) {
		if !slices.Contains(groups, group) {
			grid := widgets.Row(0)
			groups, grids, actions = append(groups, group), append(grids, grid), append(actions, nil)
			rows.Add(widgets.Between(rowCaption(group), grid, nil))
		}
		i, a := slices.Index(groups, group), p.inkAction(ink)
		button := sh.Bind(widgets.NewTappable(widgets.Margin(1.5, 2, picture), nil), a)
		button.Tip, button.Outlined = button.Tip+": "+help, true
		actions[i] = append(actions[i], a)
		grids[i].Add(button)
	}
	for _, kind := range level.Kinds() {
		picture := widgets.NewTilePicture(paletteSide, kind.Tile)
		help := kind.Help
		if kind.Arrow != 0 {
			help += " O chooses it, and turns it."
		}
		add(kind.Group, help, editor.TileInk(kind.Tile), picture)
		if kind.Lettered {
			sh.OnSync(func() { picture.SetTile(kind.Tiles()[sh.Editor.Palette.Letter()]) })
		}
	}
	add(level.Lever.Kind().Group, "Two clicks join two cells.", editor.MarkInk(level.Stairs), widgets.NewMarkPicture(paletteSide, level.Stairs))
	portal, _ := sprite.OfPortal(0)
	add(level.Lever.Kind().Group, "Click where it starts, and then where it leads.", editor.MarkInk(level.Portal), widgets.NewSpritePicture(paletteSide, portal))
	addOwn := func(group string, tiles ...level.OwnTile) {
		for i, picture := range sprite.Among(nil, tiles...) {
			ink := editor.OwnInk(tiles[i])
			add(group, ink.Rule().Explain(), ink, widgets.NewSpritePicture(paletteSide, picture))
		}
	}
	addOwn(level.OneWayUp.Kind().Group, level.Conveyor)
	add("Crates", "The player pushes it, one at a time.", editor.MarkInk(level.Crate), widgets.NewMarkPicture(paletteSide, level.Crate))
	addOwn("Crates", level.Target, level.Hole, level.Ice, level.Reset)
	add("Crowd", "Someone who must escape.", editor.MarkInk(level.Adventurer), widgets.NewMarkPicture(paletteSide, level.Adventurer))
	add("Crowd", "One adventurer leaves by it.", editor.MarkInk(level.Rope), widgets.NewMarkPicture(paletteSide, level.Rope))

	for i, group := range groups {
		p.menu = append(p.menu, action.Menu(group, actions[i]))
	}
	own := newOwnPalette(sh)
	rows.Add(own.content)
	p.menu = append(p.menu, own.menu(), &action.Action{Name: "One-way, or Turn the Tile", Keys: action.Bare(fyne.KeyO), Run: p.turnArrow})

	chosen := widgets.NewLine(widgets.Small, "")
	sh.OnSync(func() { chosen.Set(words.Capital(sh.Editor.Palette.Ink().String())) })
	header := widgets.Between(widgets.Sized(captionWidth, 0, widgets.Middle(widgets.NewLabel(widgets.Section, "TILES"))), widgets.Middle(chosen), p.newLetterChoice())
	p.content = widgets.Margin(3, 8, widgets.Column(2, header, rows))
	return p
}

// inkAction returns the action that chooses an ink. A door and a key stand for every letter.
func (p *palette) inkAction(ink editor.Ink) *action.Action {
	e, kind, turns := p.Editor, ink.Tile.Kind(), ink.Turns()
	return &action.Action{
		Name: words.Capital(cmp.Or(kind.Name, ink.String())), Keys: paletteKeys[ink],
		Checked: func() bool {
			held := e.Palette.Ink()
			return held == ink || kind.Lettered && held.Tile.Kind() == kind || ink.IsOwn() && slices.ContainsFunc(turns[:], held.Is)
		},
		Run: func() {
			switch held := e.Palette.Ink().Tile.Kind(); {
			case ink.IsOwn():
				e.Palette.ChooseLike(ink.Own)
			case !kind.Lettered:
				e.Palette.SetInk(ink)
			case held.Lettered && held != kind:
				// Going between a door and a key keeps the letter that is on show.
				e.Palette.SetInk(editor.TileInk(kind.Tiles()[e.Palette.Letter()]))
			case ink.Tile.IsDoor():
				e.Palette.ChooseDoor()
			default:
				e.Palette.ChooseKey()
			}
		},
	}
}

// turnArrow turns the ink clockwise or, if it has no direction, chooses the one-way tile that points right.
func (p *palette) turnArrow() {
	ink := p.Editor.Palette.Ink()
	if ink.Clockwise() == ink {
		ink = editor.TileInk(level.OneWayUp)
	}
	p.Editor.Palette.SetInk(ink.Clockwise())
}

func (p *palette) newLetterChoice() fyne.CanvasObject {
	e := p.Editor
	step := func(by level.Letter) func() {
		return func() { e.Palette.SetLetter((e.Palette.Letter() + by) % level.LetterCount) }
	}
	p.menu = append(p.menu, action.Group{
		{Name: "Previous Letter", Keys: action.Bare(fyne.KeyLeftBracket), Run: step(level.LetterCount - 1)},
		{Name: "Next Letter", Keys: action.Bare(fyne.KeyRightBracket), Run: step(1)},
	}...)
	letters := widgets.Names(slices.Collect(level.AllLetters.All()))
	choice := widgets.NewChoice(letters, func(i int) {
		e.Palette.SetLetter(level.Letter(i))
		p.FocusGrid()
	})
	p.OnSync(func() { choice.Set(letters, int(e.Palette.Letter())) })
	return widgets.Sized(58, 0, choice)
}
