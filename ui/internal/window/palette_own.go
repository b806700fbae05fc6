package window

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// ownPalette offers the own tiles of the whole pack. Past a few rows it scrolls, and has a box to find them by.
type ownPalette struct {
	*shell.Shell
	content         *fyne.Container
	add, edit, drop *action.Action

	filter       *widgets.Field
	grid, window *fyne.Container
	scroll       *container.Scroll
	more         *widgets.Text

	all, shown []editor.Swatch
	buttons    []*widgets.ListItem // one for each that is shown
	actions    action.Group        // one for each of all
	ink        editor.Ink
}

const (
	swatchSide          = paletteSide + 3
	ownColumns, ownRows = 7, 3
	mostOwn             = 420 // a pack of maps may have thousands
)

func newOwnPalette(sh *shell.Shell) *ownPalette {
	e := sh.Editor
	isOwn := func() bool { return e.Palette.Ink().IsOwn() }
	p := &ownPalette{
		Shell: sh, filter: widgets.NewField(""), grid: widgets.Tiled(swatchSide, ownColumns), more: widgets.NewText(widgets.Caption, ""),
		add:  &action.Action{Name: "New Tile…", Keys: action.Ctrl(fyne.KeyT), Run: func() { sheets.NewTile(sh) }},
		edit: &action.Action{Name: "Edit Tile…", Keys: action.CtrlShift(fyne.KeyT), Enabled: isOwn, Run: func() { sheets.EditTile(sh, e.Palette.Ink().Own) }},
		drop: &action.Action{Name: "Delete Tile…", Run: func() { sheets.DeleteTile(sh, e.Palette.Ink().Own) }},
	}
	p.drop.Enabled = func() bool {
		return isOwn() && slices.ContainsFunc(e.OwnTiles.All(), func(s editor.Swatch) bool { return s.Is(e.Palette.Ink()) })
	}
	p.filter.SetPlaceHolder("Find")
	p.filter.OnChanged = func(string) { p.fill() }
	p.filter.OnKey = func(key fyne.KeyName) bool {
		if widgets.IsEnter(key) && len(p.shown) > 0 {
			p.Perform(p.choose(p.shown[0]))
		}
		return widgets.IsEnter(key)
	}
	p.scroll = container.NewVScroll(widgets.Column(0, p.grid, p.more))
	p.window = container.NewStack(p.scroll)
	buttons := widgets.Row(0,
		sh.Bind(widgets.NewIconButton(theme.DocumentCreateIcon(), "", nil), p.edit), sh.Bind(widgets.NewIconButton(theme.ContentAddIcon(), "", nil), p.add))
	p.content = widgets.Column(2, widgets.Between(rowCaption("Own tiles"), container.NewStack(p.filter), widgets.Margin(-2, 0, buttons)), p.window)
	sh.OnSync(p.sync)
	return p
}

// menu lists the tiles too, so that a search for a command finds them by name.
func (p *ownPalette) menu() *action.Action {
	return &action.Action{Name: "Own Tiles", Submenu: func() []action.Group {
		if len(p.actions) == 0 {
			return []action.Group{{p.add, p.edit, p.drop}}
		}
		return []action.Group{{p.add, p.edit, p.drop}, p.actions}
	}}
}

func (p *ownPalette) choose(s editor.Swatch) *action.Action {
	name := words.Capital(s.String())
	if s.Clockwise() != s.Ink {
		name += " (" + s.Own.Rule + ")" // its turned copies may have the same name
	}
	return &action.Action{Name: name, Enabled: func() bool { return p.Editor.Playtest.Play() == nil }, Run: func() { p.Editor.Palette.SetInk(s.Ink) }}
}

func (p *ownPalette) sync() {
	if all := p.Editor.OwnTiles.All(); len(all) != len(p.all) || len(all) > 0 && &all[0] != &p.all[0] {
		p.all, p.actions = all, nil
		for _, s := range all {
			if !editor.IsReadyMade(s.Ink) && len(p.actions) < mostOwn {
				p.actions = append(p.actions, p.choose(s))
			}
		}
		p.fill()
	}
	widgets.SetVisible(p.filter, len(p.actions) > ownColumns*ownRows || p.filter.Text != "")
	widgets.SetVisible(p.window, len(p.actions) > 0)
	if ink := p.Editor.Palette.Ink(); ink != p.ink {
		p.ink = ink
		p.showChosen()
	}
}

// fill shows the tiles whose names or rules hold every word that is typed.
func (p *ownPalette) fill() {
	wanted := strings.Fields(strings.ToLower(p.filter.Text))
	shown := slices.DeleteFunc(slices.Clone(p.all), func(s editor.Swatch) bool {
		text := strings.ToLower(s.String() + " " + s.Own.Rule)
		return editor.IsReadyMade(s.Ink) || slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
	})
	switch {
	case len(shown) > mostOwn:
		p.more.Set("Type above to find " + words.Figure(len(shown)-mostOwn) + " more.")
	case len(shown) == 0:
		p.more.Set("No tile has that in its name or rule.")
	default:
		p.more.Set("")
	}
	shown = shown[:min(len(shown), mostOwn)]
	var buttons []*widgets.ListItem
	var objects []fyne.CanvasObject
	for i, s := range shown {
		if i < len(p.shown) && p.shown[i].Ink == s.Ink && p.shown[i].Picture == s.Picture {
			buttons = append(buttons, p.buttons[i])
		} else {
			buttons = append(buttons, p.newButton(s))
		}
		objects = append(objects, buttons[i])
	}
	p.shown, p.buttons = shown, buttons
	p.scroll.SetMinSize(fyne.NewSize(0, float32(swatchSide*min(ownRows, (len(p.actions)+ownColumns-1)/ownColumns))))
	widgets.SetObjects(p.grid, objects...)
	p.scroll.Refresh()
	p.showChosen()
}

func (p *ownPalette) newButton(s editor.Swatch) *widgets.ListItem {
	choose := p.choose(s)
	b := widgets.NewListItem(widgets.Margin(1.5, 1.5, widgets.NewSpritePicture(paletteSide, s.Picture)), func() { p.Perform(choose) })
	b.Outlined, b.Tip = true, words.Capital(s.String())+": "+s.Explain()
	b.OnDoubleTapped = func() { p.Perform(p.edit) }
	b.OnMenu = func(at fyne.Position) { p.PopUpMenu(action.Group{p.edit, p.drop}).ShowAtPosition(at) }
	return b
}

// showChosen outlines the ink's button, and scrolls as little as brings it into view.
func (p *ownPalette) showChosen() {
	for i, b := range p.buttons {
		chosen := p.shown[i].Is(p.Editor.Palette.Ink())
		b.SetChosen(chosen)
		if top := float32(i / ownColumns * swatchSide); chosen {
			p.scroll.ScrollToOffset(fyne.NewPos(0, max(top+swatchSide-p.scroll.MinSize().Height, min(p.scroll.Offset.Y, top))))
		}
	}
}
