package files

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/ui/internal/widgets"
)

// ruleExamples are rules to start from.
var ruleExamples = []legend.Meaning{"gives boots", "needs boots", "spends red; once", "toggles blue", "presses plate", "carries right"}

// mapExamples need properties.
var mapExamples = []legend.Meaning{"needs {count} {colour}", "portal to name:{target}", "portal to {map} at {x},{y}"}

// meaningBar is the part of the Read As sheet that holds one meaning, chosen or typed, for the ticked rows or to paint with.
type meaningBar struct {
	*fyne.Container
	symbols *symbolList
	offered []legend.Meaning
	choice  *widgets.Choice
	field   *widgets.Field
	give    *widgets.Button
	paint   *widgets.Check
	says    *widgets.Text
	meaning legend.Meaning // that the field holds, if it is sound
}

func newMeaningBar(symbols *symbolList, win fyne.Window, paints func(bool), undo func()) *meaningBar {
	b := &meaningBar{symbols: symbols, field: widgets.NewField("wall"), says: widgets.NewLine(widgets.Caption, "")}
	b.choice = widgets.NewChoice(nil, func(i int) { b.field.SetText(b.offered[i].String()) })
	b.give = widgets.NewButton("", func() { symbols.give(b.meaning, symbols.selected()...) })
	b.paint = widgets.NewCheck("Paint It on the Map", paints)
	b.field.SetPlaceHolder("A meaning or a rule, such as: needs 2 gold")
	b.field.OnChanged = func(string) { b.refresh() }
	b.field.OnKey = func(key fyne.KeyName) bool {
		if widgets.IsEnter(key) {
			b.give.Tapped(nil)
		}
		return widgets.IsEnter(key)
	}
	symbols.onTick = b.refresh
	symbols.typeRule = func(from legend.Meaning) {
		if !from.IsRule() && !from.IsPortal() {
			from = ""
		}
		b.field.SetText(from.String())
		b.field.CursorColumn = len([]rune(from))
		win.Canvas().Focus(b.field)
	}
	b.Container = widgets.Column(2, widgets.Between(widgets.Sized(170, 0, b.choice), b.field, widgets.Row(8, b.give, b.paint, widgets.NewButton("Undo", undo))), b.says)
	b.Hide()
	return b
}

func (b *meaningBar) refresh() {
	var names []string
	b.offered, names = b.symbols.meanings()
	examples := ruleExamples
	if b.symbols.isMap {
		examples = slices.Concat(examples, mapExamples)
	}
	b.offered, names = append(b.offered, examples...), append(names, widgets.Names(examples)...)

	var err error
	switch b.meaning, err = legend.ParseMeaning(b.field.Text); {
	case b.field.Text == "":
		b.says.Set("Type a rule. In a map, {word} is an object's property of that name.")
	case err != nil:
		b.says.SetColored(widgets.Sentence(err.Error()), theme.ColorNameError)
	default:
		b.says.Set(b.meaning.Rule())
	}
	b.choice.Set(names, slices.Index(b.offered, b.meaning))
	ticked := len(b.symbols.selected())
	b.give.Set("Give It to " + words.Count(ticked, "Ticked Row"))
	widgets.SetEnabled(b.give, ticked > 0 && err == nil)
	widgets.SetVisible(b.paint, b.symbols.isMap)
	widgets.SetVisible(b.Container, len(b.symbols.uses) > 0)
}
