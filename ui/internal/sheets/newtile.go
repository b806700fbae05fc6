package sheets

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"mazewright/editor"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// newTileSheet makes tiles from a template, and shows them as they would be.
type newTileSheet struct {
	*shell.Shell
	sheet               *widgets.Sheet
	buttons             []*widgets.Tappable
	name, second, count *widgets.Field
	secondRow, countRow fyne.CanvasObject
	colors              *colorChoice
	preview             *fyne.Container

	chosen int // the index of the template
	tiles  []level.OwnTile
}

// NewTile asks for a template and a name, and puts the tiles that they make at hand.
func NewTile(sh *shell.Shell) {
	s := &newTileSheet{Shell: sh, name: widgets.NewField(""), second: widgets.NewField(""), count: widgets.NewField(""), preview: widgets.Column(6)}
	s.secondRow, s.countRow, s.colors = widgets.Labelled("Needed for", s.second), widgets.Labelled("How many", s.count), newColorChoice(color.NRGBA{}, s.show)
	list := widgets.Column(0)
	for i, t := range editor.Templates {
		pictures, sample := widgets.Row(0), editor.TemplateChoices{}
		if t.Color == "" {
			sample.Color = sprite.Colors[i%len(sprite.Colors)].Color
		}
		for _, p := range sprite.Among(nil, sh.Editor.OwnTiles.FromTemplate(t, sample)...) {
			pictures.Add(widgets.NewSpritePicture(26, p))
		}
		row := widgets.Between(widgets.Sized(80, 0, pictures), widgets.Middle(widgets.NewLine(widgets.Body, t.Title)), nil)
		s.buttons = append(s.buttons, widgets.NewTappable(widgets.Margin(3, 4, row), func() { s.choose(i) }))
		list.Add(s.buttons[i])
	}
	for _, f := range []*widgets.Field{s.name, s.second, s.count} {
		f.OnChanged = func(string) { s.show() }
		f.OnKey = s.stepTemplate
	}
	form := widgets.Column(8, widgets.Labelled("Name", s.name), s.secondRow, s.countRow, widgets.Labelled("Colour", s.colors.content), widgets.Margin(6, 0, s.preview))
	s.sheet = &widgets.Sheet{
		Title: "New tile", Width: 680, Focus: s.name, Content: widgets.Between(widgets.Sized(220, 0, list), widgets.Margin(0, 6, form), nil),
		Answers: []widgets.Answer{
			widgets.Cancel,
			{Label: "Write a Rule…", Run: func() {
				showTileForm(sh, level.OwnTile{Symbol: sh.Editor.OwnTiles.FreeSymbol(), Name: s.name.Text, Color: s.colors.chosen}, true)
			}},
			{Label: "Create", Try: s.read, Run: func() { sh.Editor.OwnTiles.Add(s.tiles...) }},
		},
	}
	s.sheet.Show(sh.Win)
	s.choose(0)
}

// stepTemplate lets Up and Down choose the template while a name is typed.
func (s *newTileSheet) stepTemplate(key fyne.KeyName) bool {
	by, isStep := map[fyne.KeyName]int{fyne.KeyUp: len(s.buttons) - 1, fyne.KeyDown: 1}[key]
	if isStep {
		s.choose((s.chosen + by) % len(s.buttons))
	}
	return isStep
}

func (s *newTileSheet) choose(i int) {
	s.chosen = i
	for j, b := range s.buttons {
		b.SetChosen(i == j)
	}
	widgets.SetVisible(s.secondRow, editor.Templates[i].Second != "")
	widgets.SetVisible(s.countRow, editor.Templates[i].Count > 0)
	s.show()
	s.Win.Canvas().Focus(s.name)
}

func (s *newTileSheet) read() (err error) {
	own, t := &s.Editor.OwnTiles, editor.Templates[s.chosen]
	choices := editor.TemplateChoices{Name: s.name.Text, Second: s.second.Text, Color: s.colors.chosen}
	if t.Count > 0 && s.count.Text != "" {
		choices.Count, err = s.count.Number("the count", 1, rule.MaxCount)
	}
	usual := own.Complete(t, editor.TemplateChoices{Color: choices.Color})
	s.name.SetPlaceHolder(usual.Name)
	s.second.SetPlaceHolder(usual.Second)
	s.count.SetPlaceHolder(strconv.Itoa(usual.Count))
	if s.tiles = own.FromTemplate(t, choices); err == nil {
		_, err = own.Adding(s.tiles...)
	}
	return err
}

func (s *newTileSheet) show() {
	s.sheet.Fail(s.read())
	l, err := s.Editor.OwnTiles.Adding(s.tiles...)
	if err != nil {
		l = s.Editor.Level()
	}
	var rows []fyne.CanvasObject
	for i, p := range sprite.Among(l, s.tiles...) {
		ink := editor.OwnInk(s.tiles[i])
		help := ink.ExplainOn(l)
		if ink.Clockwise() != ink {
			help += " O turns it while you draw."
		}
		text := widgets.Column(0, widgets.NewLine(widgets.Strong, ink.String()), widgets.NewText(widgets.Caption, help))
		rows = append(rows, widgets.Between(widgets.Column(0, widgets.NewSpritePicture(44, p)), text, nil))
	}
	widgets.SetObjects(s.preview, rows...)
}

// colorChoice is a row of colours, of which the first leaves the choice to the program.
type colorChoice struct {
	content *fyne.Container
	chosen  color.NRGBA
}

func newColorChoice(chosen color.NRGBA, changed func()) *colorChoice {
	c := &colorChoice{widgets.Row(0), chosen}
	offered := append([]sprite.NamedColor{{Name: "automatic"}}, sprite.Colors...)
	if !slices.ContainsFunc(offered, func(named sprite.NamedColor) bool { return named.Color == chosen }) {
		offered = append(offered, sprite.NamedColor{Name: sprite.Hex(chosen), Color: chosen})
	}
	var buttons []*widgets.Tappable
	for i, named := range offered {
		var face fyne.CanvasObject = widgets.Margin(5, 4, widgets.Sized(17, 17, canvas.NewCircle(named.Color)))
		if i == 0 {
			face = widgets.Margin(0, 6, widgets.Middle(widgets.NewLabel(widgets.Small, "Auto")))
		}
		b := widgets.NewTappable(face, func() {
			c.chosen = named.Color
			for j, b := range buttons {
				b.SetChosen(i == j)
			}
			changed()
		})
		b.Outlined, b.Tip = true, words.Capital(named.Name)
		b.SetChosen(named.Color == chosen)
		buttons = append(buttons, b)
		c.content.Add(b)
	}
	return c
}

// DeleteTile takes an own tile out of the pack. It asks first if the tile is drawn anywhere.
func DeleteTile(sh *shell.Shell, tile level.OwnTile) {
	remove := func() { sh.Editor.OwnTiles.Delete(tile) }
	cells, levels := sh.Editor.OwnTiles.Uses(tile)
	if cells == 0 {
		remove()
		return
	}
	widgets.Confirm(sh.Win, fmt.Sprintf("Delete %s?", editor.OwnInk(tile)),
		fmt.Sprintf("It is drawn on %s in %s, which will become floor. Undo brings it back.", words.Count(cells, "cell"), words.Count(levels, "level")),
		widgets.Cancel, widgets.Answer{Label: "Delete", Run: remove})
}
