package files

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

// symbolRow is one row of a [symbolList].
type symbolRow struct {
	widget.BaseWidget
	owner           *symbolList
	use             legend.Use
	meanings        []legend.Meaning // on offer, before the last choice, which is to type one
	tick            *widgets.Check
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
	r.tick = widgets.NewCheck("", func(on bool) { owner.tick(r.use.Symbol, on) })
	r.meaning, r.letter = widgets.NewChoice(nil, r.choose), widgets.NewChoice(nil, r.choose)
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer is part of [fyne.Widget].
func (r *symbolRow) CreateRenderer() fyne.WidgetRenderer {
	choices := widgets.Sized(190, 0, widgets.Between(nil, r.meaning, r.letter))
	picture := widgets.Row(0, r.tick, widgets.Middle(container.NewStack(r.tile, r.art)))
	return widget.NewSimpleRenderer(widgets.Margin(1, 4, widgets.Between(picture, widgets.Middle(r.label), widgets.Row(8, widgets.Middle(r.count), choices))))
}

// letters starts with the choice of the map's own letter, "?", if there can be one.
func (r *symbolRow) letters() (names []string) {
	if r.owner.isMap {
		names = append(names, "?")
	}
	return append(names, widgets.Names(slices.Collect(level.AllLetters.All()))...)
}

func (r *symbolRow) show(u legend.Use) {
	r.use = u
	r.tick.Set(r.owner.ticked[u.Symbol])
	r.label.Set(cmp.Or(u.Label, u.Symbol))
	r.count.Set(words.Figure(u.Count))
	r.art.Image = u.Picture
	widgets.SetVisible(r.art, u.Picture != nil && !u.Picture.Bounds().Empty())
	r.art.Refresh()
	if r.art.Visible() || u.Meaning == "" || u.Meaning.IsRule() {
		r.tile.SetLevel(nil)
	} else {
		r.tile.SetTile(u.Meaning.Tile())
	}

	letters, meaning, letter := r.letters(), u.Meaning, 0
	if tile := meaning.Tile(); meaning == legend.Of(tile) && tile.Kind().Lettered {
		meaning, letter = legend.Key, slices.Index(letters, tile.Letter().String())
		if tile.IsDoor() {
			meaning = legend.Door
		}
	}
	var names []string
	r.meanings, names = r.owner.meanings()
	for _, own := range []legend.Meaning{meaning, r.owner.proposals[strings.ToLower(u.Symbol)]} {
		if own != "" && !slices.Contains(r.meanings, own) {
			r.meanings, names = slices.Insert(r.meanings, 0, own), slices.Insert(names, 0, own.String())
		}
	}
	r.meaning.Set(append(names, "Type a Rule…"), slices.Index(r.meanings, meaning))
	r.letter.Set(letters, letter)
	widgets.SetVisible(r.letter, meaning == legend.Door || meaning == legend.Key)
	r.Refresh()
}

func (r *symbolRow) choose(int) {
	s, chosen := r.owner, r.meaning.SelectedIndex()
	if chosen == len(r.meanings) {
		if !s.ticked[r.use.Symbol] {
			s.ticked = map[string]bool{r.use.Symbol: true}
		}
		s.typeRule(cmp.Or(s.proposals[strings.ToLower(r.use.Symbol)], r.use.Meaning))
		s.refresh()
		return
	}
	meaning, symbols := r.meanings[chosen], []string{r.use.Symbol}
	if (meaning == legend.Door || meaning == legend.Key) && r.letter.Selected != "?" {
		meaning += legend.Meaning("-" + r.letter.Selected)
	}
	if s.ticked[r.use.Symbol] {
		symbols = s.selected()
	}
	s.give(meaning, symbols...)
}
