package files

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// symbolList shows the symbols of a file, each with its count and a choice of meaning.
type symbolList struct {
	list   *widget.List
	uses   []legend.Use
	isMap  bool // so a symbol may mean nothing, and a door may take its letter from the map
	chosen func(legend.Entry)
}

func newSymbolList(chosen func(legend.Entry)) *symbolList {
	s := &symbolList{chosen: chosen}
	s.list = widget.NewList(
		func() int { return len(s.uses) },
		func() fyne.CanvasObject { return newSymbolRow(s) },
		func(i widget.ListItemID, row fyne.CanvasObject) { row.(*symbolRow).show(s.uses[i]) })
	s.list.HideSeparators = true
	return s
}

func (s *symbolList) set(uses []legend.Use, isMap bool) {
	s.uses, s.isMap = uses, isMap
	s.list.Refresh()
}

// meanings returns those that the first list offers. The letter of a door or a key has a list of its own.
func (s *symbolList) meanings() (meanings []legend.Meaning, names []string) {
	for _, m := range legend.Meanings() {
		kind := m.Tile().Kind()
		switch isTile := m == legend.Of(m.Tile()); {
		case isTile && !kind.Lettered:
			meanings, names = append(meanings, m), append(names, words.Capital(kind.Name))
		case !isTile && (s.isMap || m != legend.Nothing):
			meanings, names = append(meanings, m), append(names, words.Capital(m.String()))
		}
	}
	return meanings, names
}

// letters starts with the choice of the map's own letter, "?", if there can be one.
func (s *symbolList) letters() (names []string) {
	if s.isMap {
		names = append(names, "?")
	}
	return append(names, widgets.Names(slices.Collect(level.AllLetters.All()))...)
}

type symbolRow struct {
	widget.BaseWidget
	owner           *symbolList
	symbol          string
	art             *canvas.Image
	tile            *widgets.Picture
	label, count    *widgets.Text
	meaning, letter *widgets.Choice
}

func newSymbolRow(owner *symbolList) *symbolRow {
	const side = 26
	r := &symbolRow{
		owner: owner, art: &canvas.Image{FillMode: canvas.ImageFillContain, ScaleMode: canvas.ImageScalePixels},
		tile: widgets.NewPicture(side, side), label: widgets.NewLine(widgets.Body, ""), count: widgets.NewLabel(widgets.Quiet, ""),
	}
	r.meaning, r.letter = widgets.NewChoice(nil, r.choose), widgets.NewChoice(nil, r.choose)
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer is part of [fyne.Widget].
func (r *symbolRow) CreateRenderer() fyne.WidgetRenderer {
	choices := widgets.Sized(210, 0, widgets.Between(nil, r.meaning, r.letter))
	return widget.NewSimpleRenderer(widgets.Margin(1, 4, widgets.Between(
		widgets.Margin(0, 4, widgets.Middle(container.NewStack(r.tile, r.art))), widgets.Middle(r.label), widgets.Row(8, widgets.Middle(r.count), choices))))
}

func (r *symbolRow) show(u legend.Use) {
	r.symbol = u.Symbol
	r.label.Set(cmp.Or(u.Label, u.Symbol))
	r.count.Set(words.Figure(u.Count))
	r.art.Image = u.Picture
	widgets.SetVisible(r.art, u.Picture != nil && !u.Picture.Bounds().Empty())
	r.art.Refresh()
	if r.art.Visible() || u.Meaning == "" {
		r.tile.SetLevel(nil)
	} else {
		r.tile.SetTile(u.Meaning.Tile())
	}

	meanings, names := r.owner.meanings()
	letters, meaning, letter := r.owner.letters(), u.Meaning, 0
	if tile := meaning.Tile(); meaning == legend.Of(tile) && tile.Kind().Lettered {
		meaning, letter = legend.Key, slices.Index(letters, tile.Letter().String())
		if tile.IsDoor() {
			meaning = legend.Door
		}
	}
	r.meaning.Set(names, slices.Index(meanings, meaning))
	r.letter.Set(letters, letter)
	widgets.SetVisible(r.letter, meaning == legend.Door || meaning == legend.Key)
	r.Refresh()
}

func (r *symbolRow) choose(int) {
	meanings, _ := r.owner.meanings()
	meaning := meanings[r.meaning.SelectedIndex()]
	if lettered, err := legend.ParseMeaning(meaning.String() + "-" + r.letter.Selected); err == nil {
		meaning = lettered
	}
	r.owner.chosen(legend.Entry{Symbol: r.symbol, Meaning: meaning})
}
