package window

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"mazewright/internal/version"
	"mazewright/ui/internal/widgets"
)

// found is an action with the menus that lead to it.
type found struct {
	*action
	path string
}

// findActions returns the enabled actions whose names and menus hold every word of query. Those
// whose own names do come first.
func (w *Window) findActions(query string) []found {
	words := strings.Fields(strings.ToLower(query))
	holdsAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
	}
	var leading, named, others []found
	w.menus.each(func(path []string, a *action) {
		switch f := (found{a, strings.Join(path, " › ")}); {
		case !a.isEnabled():
		case strings.HasPrefix(strings.ToLower(a.name), strings.Join(words, " ")):
			leading = append(leading, f)
		case holdsAll(a.name):
			named = append(named, f)
		case holdsAll(f.path + " " + a.title()):
			others = append(others, f)
		}
	})
	return slices.Concat(leading, named, others)
}

func (w *Window) showCommandPalette() {
	const rowCount = 10
	query, rows, none := widgets.NewField(""), widgets.Column(0), widgets.NewText(widgets.Quiet, "")
	query.SetPlaceHolder("Type part of a command, such as \"judge input\"")
	var (
		sheet   *widgets.Sheet
		matches []found
		chosen  int
	)
	run := func() {
		if sheet.Close(); chosen < len(matches) {
			w.perform(matches[chosen].action)
		}
	}
	show := func() {
		first := max(0, chosen-rowCount+1)
		var objects []fyne.CanvasObject
		for i := first; i < min(len(matches), first+rowCount); i++ {
			m, key := matches[i], ""
			if len(m.keys) > 0 {
				key = m.keys[0].String()
			}
			line := widgets.Between(widgets.NewLabel(widgets.Body, m.title()), widgets.Margin(0, 6, widgets.NewLine(widgets.Quiet, m.path)), widgets.NewLabel(widgets.Quiet, key))
			pad := widgets.NewPad(widgets.Margin(5, 8, widgets.Sized(1, 0, line)), func() { chosen = i; run() })
			pad.SetChosen(i == chosen)
			objects = append(objects, pad)
		}
		if widgets.SetObjects(rows, objects...); len(matches) == 0 {
			none.Set("No command matches.")
		} else {
			none.Set("")
		}
	}
	query.OnChanged = func(text string) {
		matches, chosen = w.findActions(text), 0
		show()
	}
	query.OnKey = func(key fyne.KeyName) bool {
		by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
		if by != 0 {
			chosen = max(0, min(chosen+by, len(matches)-1))
			show()
		}
		return by != 0
	}
	query.OnChanged("")
	sheet = &widgets.Sheet{
		Title: "Find a command", Width: 560, Focus: query,
		Content: widgets.Column(8, query, widgets.Sized(0, 28*rowCount, widgets.Column(0, rows, none))),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Run", Run: run}},
	}
	sheet.Show(w.win)
}

// shortcutSection is a heading with pairs of what to press and what it does.
type shortcutSection struct {
	title string
	lines [][2]string
}

// shortcutSections lists the gestures, and then every action that has a key.
func (w *Window) shortcutSections() []shortcutSection {
	sections := []shortcutSection{
		{"Mouse", [][2]string{
			{"Click or drag", "Use the tool"}, {"Right button", "Erase"}, {"Shift-click", "Line from the last cell"},
			{"Alt-click", "Pick the tile"}, {"Space-drag, middle-drag", "Pan"}, {"Wheel, Shift+wheel", "Scroll"}, {commandName() + "+wheel", "Zoom"},
		}},
		{"Grid", [][2]string{
			{"Arrows", "Move the cursor"}, {"Enter", "Use the tool at the cursor"}, {"Shift+arrows", "Select"},
			{"Esc", "Cancel, or select nothing"}, {"Space", "Play or pause"},
		}},
		{"Playtest", [][2]string{{"Arrows", "Move"}, {"Backspace", "Take a move back"}, {"R", "Restart"}, {"Esc", "Back to editing"}}},
	}
	w.menus.each(func(path []string, a *action) {
		if len(a.keys) == 0 {
			return
		}
		title := path[len(path)-1]
		i := slices.IndexFunc(sections, func(s shortcutSection) bool { return s.title == title })
		if i < 0 {
			i, sections = len(sections), append(sections, shortcutSection{title: title})
		}
		sections[i].lines = append(sections[i].lines, [2]string{a.keys[0].String(), strings.TrimSuffix(a.name, "…")})
	})
	return sections
}

func (w *Window) showShortcuts() {
	const columnCount = 3
	columns, heights := container.NewGridWithColumns(columnCount), make([]int, columnCount)
	for range columnCount {
		columns.Add(widgets.Column(12))
	}
	for _, section := range w.shortcutSections() {
		lines := widgets.Column(2, widgets.NewLabel(widgets.Section, strings.ToUpper(section.title)))
		for _, line := range section.lines {
			lines.Add(widgets.Between(nil, widgets.NewLine(widgets.Small, line[1]), widgets.NewLabel(widgets.Caption, line[0])))
		}
		shortest := slices.Index(heights, slices.Min(heights))
		heights[shortest] += len(section.lines) + 2
		columns.Objects[shortest].(*fyne.Container).Add(widgets.Margin(0, 10, lines))
	}
	height := min(620, w.win.Canvas().Size().Height-150)
	(&widgets.Sheet{
		Title: "Keyboard and mouse", Width: 920, Content: widgets.Sized(0, height, widgets.Margin(0, -10, container.NewVScroll(columns))),
		Answers: []widgets.Answer{{Label: "Close"}},
	}).Show(w.win)
}

func (w *Window) showAbout() {
	icon := canvas.NewImageFromResource(Icon("app.png"))
	icon.FillMode = canvas.ImageFillContain
	text := widgets.Column(6,
		widgets.NewText(widgets.Body, "Version "+version.Number),
		widgets.NewText(widgets.Body, "A level editor for grid mazes that answers while you draw."),
		widgets.NewText(widgets.Caption, "Preferences, recovery files and the crash log are in "+w.home))
	(&widgets.Sheet{
		Title: version.Name, Content: widgets.Between(widgets.Column(0, widgets.Sized(64, 64, icon)), widgets.Margin(0, 8, text), nil),
		Answers: []widgets.Answer{{Label: "Close"}},
	}).Show(w.win)
}
