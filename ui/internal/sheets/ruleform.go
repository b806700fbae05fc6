package sheets

import (
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/ui/internal/widgets"
)

// ruleForm edits a rule as a row for each clause, and as text beside them. Each follows the other, and the text is the rule.
type ruleForm struct {
	content fyne.CanvasObject
	win     fyne.Window
	text    *widgets.Field
	list    *fyne.Container
	rows    []*clauseRow
	items   []rule.Item // on offer
	changed func()
	writing bool // the text is being set from the rows
}

func newRuleForm(win fyne.Window, text string, items []rule.Item, changed func()) *ruleForm {
	f := &ruleForm{win: win, text: widgets.NewArea(text, 5), list: widgets.Column(3), items: items, changed: changed}
	f.text.TextStyle.Monospace = true
	f.text.SetPlaceHolder("spends red; once")
	f.text.OnKey = func(key fyne.KeyName) bool {
		if widgets.IsEnter(key) { // a rule is one line, however it wraps
			win.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
		}
		return widgets.IsEnter(key)
	}
	f.text.OnChanged = func(string) {
		if !f.writing {
			f.readText()
		}
		changed()
	}
	f.readText()
	scroll := container.NewVScroll(f.list)
	add := widgets.NewButton("Add Clause", func() {
		f.add(rule.Clause{Verb: rule.Needs, Count: 1, Item: f.items[0]})
		f.writeText()
		scroll.Refresh()
		scroll.ScrollToBottom()
	})
	left := widgets.Column(4, widgets.Margin(6, 0, widgets.NewLabel(widgets.Body, "Rule")), add)
	f.content = widgets.Sized(0, 146, widgets.Between(widgets.Sized(96, 0, left), scroll, widgets.Sized(220, 0, f.text)))
	return f
}

// Text returns the rule, which may have faults.
func (f *ruleForm) Text() string { return strings.TrimSpace(f.text.Text) }

// readText sets the rows from the text, unless that has a fault.
func (f *ruleForm) readText() {
	if r, err := rule.Parse(f.text.Text); err == nil {
		f.rows = nil
		widgets.SetObjects(f.list)
		for _, c := range r.Clauses {
			f.add(c)
		}
	}
}

func (f *ruleForm) writeText() {
	var clauses []string
	for _, row := range f.rows {
		clauses = append(clauses, row.text())
	}
	f.writing = true
	f.text.SetText(strings.Join(clauses, "; "))
	f.writing = false
}

// clauseRow has the controls of every verb, and shows those that its own takes.
type clauseRow struct {
	verb        *widgets.Choice
	count, item *widgets.Field
	ways        rule.Ways
}

// A row offers "needs no" as a verb of its own, after "needs".
var verbChoices = func() (names []string) {
	for _, v := range rule.Verbs() {
		names = append(names, v.String())
	}
	return slices.Insert(names, 1, "needs no")
}()

func (r *clauseRow) chosen() (v rule.Verb, takesCount bool) {
	i := r.verb.SelectedIndex()
	v = rule.Verb(max(0, i-1))
	return v, v.TakesCount() && i != 1
}

func (r *clauseRow) text() string {
	parts := []string{r.verb.Selected}
	v, takesCount := r.chosen()
	if takesCount && strings.TrimSpace(r.count.Text) != "1" {
		parts = append(parts, r.count.Text)
	}
	if v.TakesItem() {
		parts = append(parts, strings.Join(strings.Fields(strings.ReplaceAll(r.item.Text, ";", " ")), "-"))
	} else if v.TakesWays() {
		parts = append(parts, r.ways.String())
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

var wayIcons = map[level.Direction]func() fyne.Resource{
	level.Up: theme.MoveUpIcon, level.Down: theme.MoveDownIcon, level.Left: theme.NavigateBackIcon, level.Right: theme.NavigateNextIcon,
}

func (f *ruleForm) add(c rule.Clause) {
	r := &clauseRow{count: widgets.NewField(strconv.Itoa(max(1, c.Count))), item: widgets.NewField(string(c.Item)), ways: c.Ways}
	r.item.SetPlaceHolder("item")
	var offer *widgets.Tappable
	offer = widgets.NewIconButton(theme.MenuDropDownIcon(), "", func() {
		menu := fyne.NewMenu("")
		for _, item := range f.items {
			menu.Items = append(menu.Items, fyne.NewMenuItem(string(item), func() { r.item.SetText(string(item)) }))
		}
		widget.ShowPopUpMenuAtRelativePosition(menu, f.win.Canvas(), fyne.NewPos(0, offer.Size().Height), offer)
	})
	count, item, ways := widgets.Sized(52, 0, r.count), widgets.Between(nil, r.item, offer), widgets.Row(2)
	var wayButtons []*widgets.Tappable
	show := func() {
		v, takesCount := r.chosen()
		widgets.SetVisible(count, takesCount)
		widgets.SetVisible(item, v.TakesItem())
		widgets.SetVisible(ways, v.TakesWays())
		for i, d := range level.Directions() {
			wayButtons[i].SetChosen(r.ways&d.Way() != 0)
		}
	}
	edited := func() {
		show()
		f.list.Refresh()
		f.writeText()
	}
	for _, d := range level.Directions() {
		b := widgets.NewIconButton(wayIcons[d](), "", func() {
			if r.ways ^= d.Way(); r.verb.Selected == rule.Carries.String() {
				r.ways = d.Way()
			}
			edited()
		})
		b.Outlined, wayButtons = true, append(wayButtons, b)
		ways.Add(b)
	}
	ways.Add(layout.NewSpacer())
	r.verb = widgets.NewChoice(verbChoices, func(int) {
		if v, _ := r.chosen(); v.TakesWays() && (r.ways == 0 || v == rule.Carries) {
			r.ways = rule.Right
		}
		edited()
	})
	if c.Verb != rule.Needs || c.Count == 0 {
		r.verb.Set(verbChoices, int(c.Verb)+1)
	}
	r.count.OnChanged = func(string) { f.writeText() }
	r.item.OnChanged = r.count.OnChanged
	var row fyne.CanvasObject
	row = widgets.Between(widgets.Sized(112, 0, r.verb), widgets.Between(count, container.NewStack(item, ways), nil), widgets.NewIconButton(theme.DeleteIcon(), "", func() {
		f.rows = slices.DeleteFunc(f.rows, func(other *clauseRow) bool { return other == r })
		f.list.Remove(row)
		f.writeText()
	}))
	show()
	f.rows = append(f.rows, r)
	f.list.Add(row)
}
