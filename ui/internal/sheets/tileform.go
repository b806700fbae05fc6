package sheets

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// tileForm edits all that an own tile is.
type tileForm struct {
	*shell.Shell
	sheet              *widgets.Sheet
	name, symbol, verb *widgets.Field
	colors             *colorChoice
	rule               *ruleForm
	picture            *widgets.Picture
	choices            []*widgets.Picture // by index in sprite.Choices
	meaning, warning   *widgets.Text

	old, next level.OwnTile
	isNew     bool
}

// EditTile changes an own tile throughout the pack.
func EditTile(sh *shell.Shell, tile level.OwnTile) {
	if t, ok := sh.Editor.Level().TileLike(tile); ok {
		tile = *sh.Editor.Level().Kind(t).Own // with the symbol that it has here
	}
	showTileForm(sh, tile, false)
}

func showTileForm(sh *shell.Shell, tile level.OwnTile, isNew bool) {
	own := &sh.Editor.OwnTiles
	f := &tileForm{
		Shell: sh, old: tile, next: tile, isNew: isNew, name: widgets.NewField(tile.Name), symbol: widgets.NewField(string(tile.Symbol)), verb: widgets.NewField(tile.Verb),
		picture: widgets.NewSpritePicture(64, sprite.Picture{}), meaning: widgets.NewText(widgets.Body, ""), warning: widgets.NewText(widgets.Caption, ""),
	}
	f.colors, f.rule = newColorChoice(tile.Color, f.show), newRuleForm(sh.Win, tile.Rule, own.Items(), f.show)
	f.verb.SetPlaceHolder("open, take, blow up")
	for _, field := range []*widgets.Field{f.name, f.symbol, f.verb} {
		field.OnChanged = func(string) { f.show() }
	}
	beside := func(label string, width float32, field *widgets.Field) fyne.CanvasObject {
		return widgets.Row(6, widgets.Margin(0, 4, widgets.Middle(widgets.NewLabel(widgets.Body, label))), widgets.Sized(width, 0, field))
	}
	f.sheet = &widgets.Sheet{
		Title: "Edit tile", Width: 760, Focus: f.name,
		Content: widgets.Column(6,
			widgets.Labelled("Name", widgets.Between(nil, f.name, widgets.Row(4, beside("Symbol", 44, f.symbol), beside("A route says", 150, f.verb)))),
			widgets.Between(nil, widgets.Column(4, widgets.Labelled("Picture", f.newPictureChoice()), widgets.Labelled("Colour", f.colors.content)), widgets.Column(0, f.picture)),
			f.rule.content, widgets.Sized(0, 58, container.NewVScroll(widgets.Column(2, f.meaning, f.warning)))),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Delete…", Run: func() { DeleteTile(sh, tile) }}, {Label: "OK", Try: f.read, Run: func() { own.Change(tile, f.next) }}},
	}
	if isNew {
		f.sheet.Title, f.sheet.Answers = "New tile", []widgets.Answer{widgets.Cancel, {Label: "Create", Try: f.read, Run: func() { own.Add(f.next) }}}
	}
	f.sheet.Show(sh.Win)
	f.show()
}

func (f *tileForm) newPictureChoice() fyne.CanvasObject {
	grid := widgets.Tiled(32, 15)
	var buttons []*widgets.Tappable
	for i, name := range append([]string{""}, sprite.Choices()...) {
		var face fyne.CanvasObject = widgets.Middle(widgets.NewLabel(widgets.Caption.Centred(), "Auto"))
		if name != "" {
			f.choices = append(f.choices, widgets.NewSpritePicture(28, sprite.Picture{}))
			face = widgets.Margin(2, 2, f.choices[i-1])
		}
		b := widgets.NewTappable(face, func() {
			f.next.Picture = name
			for j, b := range buttons {
				b.SetChosen(i == j)
			}
			f.show()
		})
		b.Outlined = true
		b.SetChosen(name == f.old.Picture)
		buttons = append(buttons, b)
		grid.Add(b)
	}
	return grid
}

// result returns the level as the form would leave it.
func (f *tileForm) result() (*level.Level, error) {
	f.next.Name, f.next.Verb = strings.TrimSpace(f.name.Text), strings.TrimSpace(f.verb.Text)
	f.next.Rule, f.next.Color = f.rule.Text(), f.colors.chosen
	if _, err := rule.Parse(f.next.Rule); err != nil {
		return nil, err
	}
	symbol := []rune(f.symbol.Text)
	if len(symbol) != 1 {
		return nil, errors.New("the symbol must be one character, which stands for the tile in a text grid")
	}
	f.next.Symbol = symbol[0]
	if f.isNew {
		return f.Editor.OwnTiles.Adding(f.next)
	}
	pack, err := f.Editor.OwnTiles.Changing(f.old, f.next)
	return pack.At(f.Editor.Index()), err
}

func (f *tileForm) read() error {
	_, err := f.result()
	return err
}

func (f *tileForm) show() {
	l, err := f.result()
	f.sheet.Fail(nil)
	f.warning.Set("")
	if err != nil {
		l = nil
		f.meaning.SetColored(widgets.Sentence(err.Error()), theme.ColorNameError)
	} else {
		f.meaning.SetColored(editor.OwnInk(f.next).ExplainOn(l), theme.ColorNameForeground)
		f.warning.Set(unsupplied(l, f.next))
	}
	for _, p := range sprite.Among(l, f.next) {
		f.picture.SetSprite(p)
		for i, name := range sprite.Choices() {
			f.choices[i].SetSprite(sprite.Picture{Name: name, Color: p.Color})
		}
	}
}

// unsupplied names the needs of a tile that nothing meets, so that a misspelt item shows.
func unsupplied(l *level.Level, tile level.OwnTile) string {
	var items []string
	for _, need := range editor.OwnInk(tile).Rule().Needs {
		if _, ok := l.Supplier(need.Item); !ok {
			items = append(items, string(need.Item))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return fmt.Sprintf("No tile of this level gives, sets or presses %s yet.", words.List(items, "or"))
}
