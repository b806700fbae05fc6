package sheets

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// propertyTable edits a list of names and values.
type propertyTable struct {
	rows   *fyne.Container
	fields [][2]*widgets.Field
	hidden []level.Property
	before []level.Property // a file may hold what the table would not let anyone type
}

func (t *propertyTable) add(p level.Property) *widgets.Field {
	pair := [2]*widgets.Field{widgets.NewField(p.Name), widgets.NewField(p.Value)}
	pair[0].SetPlaceHolder("name")
	pair[1].SetPlaceHolder("value")
	var row fyne.CanvasObject
	row = widgets.Between(nil, container.NewGridWithColumns(2, pair[0], pair[1]), widgets.NewIconButton(theme.DeleteIcon(), "", func() {
		t.fields = slices.DeleteFunc(t.fields, func(other [2]*widgets.Field) bool { return other == pair })
		t.rows.Remove(row)
	}))
	t.fields = append(t.fields, pair)
	t.rows.Add(row)
	return pair[0]
}

func (t *propertyTable) read() ([]level.Property, error) {
	var properties []level.Property
	for _, pair := range t.fields {
		if p := (level.Property{Name: pair[0].Text, Value: pair[1].Text}); p != (level.Property{}) {
			properties = append(properties, p)
		}
	}
	properties = append(properties, t.hidden...)
	now, before := countNames(properties), countNames(t.before)
	for _, p := range properties {
		switch {
		case now[p.Name] <= before[p.Name]:
		case p.Name == "":
			return nil, fmt.Errorf("the property with the value %q needs a name", p.Value)
		case now[p.Name] > 1:
			return nil, fmt.Errorf("two properties are named %q; rename one", p.Name)
		}
	}
	return properties, nil
}

func countNames(properties []level.Property) map[string]int {
	counts := map[string]int{}
	for _, p := range properties {
		counts[p.Name]++
	}
	return counts
}

// Description edits the level's name, texts and properties.
func Description(sh *shell.Shell) {
	info := sh.Editor.Level().Info()
	name, notes, table := widgets.NewField(info.Name), widgets.NewArea(info.Notes, 3), &propertyTable{rows: widgets.Column(4), before: info.Properties}
	forPlayers := widgets.NewArea(info.PlayerText, 2)
	notes.SetPlaceHolder("Private: no game or booklet shows these")
	forPlayers.SetPlaceHolder("Shown in a shared game or booklet")
	// A file may hold more properties than a sheet can show in good time. The rest stay as they are.
	const most = 100
	shown := info.Properties[:min(len(info.Properties), most)]
	table.hidden = info.Properties[len(shown):]
	name.SetPlaceHolder(editor.LevelName(sh.Editor.Pack(), sh.Editor.Index()))
	for _, p := range shown {
		table.add(p)
	}
	if len(table.hidden) > 0 {
		table.rows.Add(widgets.NewText(widgets.Quiet, fmt.Sprintf("%d more are kept, and can be changed in the file.", len(table.hidden))))
	}
	if len(info.Properties) == 0 {
		table.add(level.Property{})
	}
	scroll := container.NewVScroll(table.rows)
	add := widgets.NewButton("Add Property", func() {
		field := table.add(level.Property{})
		scroll.Refresh()
		scroll.ScrollToBottom()
		sh.Win.Canvas().Focus(field)
	})
	var properties []level.Property
	read := func() (err error) {
		properties, err = table.read()
		return err
	}
	(&widgets.Sheet{
		Title: "Name, notes and properties", Width: 500, Focus: name,
		Content: widgets.Column(8, widgets.Labelled("Name", name), widgets.Labelled("Notes", notes),
			widgets.Labelled("For players", forPlayers),
			widgets.Labelled("Properties", widgets.Column(4, widgets.Row(0, add, layout.NewSpacer()), widgets.Sized(0, 104, scroll)))),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "OK", Try: onThisLevel(sh, read), Run: func() {
			step := "Describe level"
			if notes.Text == info.Notes && forPlayers.Text == info.PlayerText && slices.Equal(properties, info.Properties) {
				step = "Rename level"
			}
			sh.Editor.Describe(step, func(next *level.Info) {
				next.Name, next.Notes, next.PlayerText, next.Properties = name.Text, notes.Text, forPlayers.Text, properties
			})
		}}},
	}).Show(sh.Win)
}

// Expectations edits what the designer intends of the level.
func Expectations(sh *shell.Shell) {
	expect := sh.Editor.Level().Info().Expect
	startValid := widgets.NewCheck("The start is valid", nil)
	startValid.Set(expect.StartValid)
	noSoftlock := widgets.NewCheck("No softlock: the player cannot get stuck", nil)
	noSoftlock.Set(expect.NoSoftlock)
	mayGetStuck := widgets.NewCheck("Getting stuck is part of the puzzle, and no problem", nil)
	mayGetStuck.Set(expect.MayGetStuck)
	field := func(text string, set bool) *widgets.Field {
		f := widgets.NewField("")
		f.SetPlaceHolder("any")
		if set {
			f.SetText(text)
		}
		return f
	}
	starts := field(strconv.Itoa(expect.MinValidStarts), expect.MinValidStarts > 0)
	doors := field(expect.RequiredDoors.String(), true)
	steps := field(strconv.Itoa(expect.MinRouteSteps), expect.MinRouteSteps > 0)
	seconds := field(strconv.Itoa(expect.MaxEscapeTime), expect.LimitEscape)

	order := field(expect.Order.String(), true)
	order.SetPlaceHolder("such as: Bombs before Boss key; key a before Crypt")

	read := func() (err error) {
		number := func(f *widgets.Field, name string) (n int) {
			if strings.TrimSpace(f.Text) != "" {
				var numberErr error
				n, numberErr = f.Number(name, 0, 1_000_000_000)
				err = errors.Join(err, numberErr)
			}
			return n
		}
		required, lettersErr := level.ParseLetters(doors.Text)
		orders, ordersErr := level.ParseOrders(order.Text)
		err = errors.Join(lettersErr, ordersErr)
		expect = level.Expectations{
			StartValid: startValid.Checked, NoSoftlock: noSoftlock.Checked, MayGetStuck: mayGetStuck.Checked, RequiredDoors: required, Order: orders,
			MinValidStarts: number(starts, "valid starts"), MinRouteSteps: number(steps, "steps"),
			LimitEscape: strings.TrimSpace(seconds.Text) != "", MaxEscapeTime: number(seconds, "seconds"),
		}
		if expect.NoSoftlock && expect.MayGetStuck {
			err = errors.Join(err, errors.New("the player either may get stuck or cannot; tick only one of the two"))
		}
		return err
	}
	line := func(label string, f *widgets.Field) fyne.CanvasObject {
		return widgets.Between(nil, widgets.Middle(widgets.NewLine(widgets.Body, label)), widgets.Sized(110, 0, f))
	}
	(&widgets.Sheet{
		Title: "Expectations",
		Content: widgets.Column(8,
			widgets.NewText(widgets.Quiet, "Say what you intend. Whatever stops being true shows in the list of problems, and makes \"mazewright check\" fail."),
			widgets.Margin(0, -6, widgets.Column(0, startValid, noSoftlock, mayGetStuck)), line("Valid starts, at least", starts), line("Required doors, such as ACD", doors),
			line("Steps on the shortest route, at least", steps), line("Seconds for the escape, at most", seconds),
			widgets.NewLine(widgets.Body, "Tiles or areas that play must come to in order"), order),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "OK", Try: onThisLevel(sh, read), Run: func() {
			sh.Editor.Describe("Change expectations", func(info *level.Info) { info.Expect = expect })
		}}},
	}).Show(sh.Win)
}
