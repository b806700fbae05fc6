package sheets

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"mazewright/internal/version"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// Match is an action with the menus that lead to it.
type Match struct {
	*action.Action
	path string
}

// FindActions returns the enabled actions whose names and menus hold every word of query. Those
// whose own names do come first.
func FindActions(menus action.Group, query string) []Match {
	words := strings.Fields(strings.ToLower(query))
	holdsAll := func(text string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
	}
	var leading, named, others []Match
	for path, a := range menus.All() {
		switch f := (Match{a, strings.Join(path, " › ")}); {
		case !a.IsEnabled():
		case strings.HasPrefix(strings.ToLower(a.Name), strings.Join(words, " ")):
			leading = append(leading, f)
		case holdsAll(a.Name):
			named = append(named, f)
		case holdsAll(f.path + " " + a.Title()):
			others = append(others, f)
		}
	}
	return slices.Concat(leading, named, others)
}

// CommandPalette finds an action by its name, and runs it.
func CommandPalette(sh *shell.Shell, menus action.Group) {
	const rowCount = 10
	query, rows, none := widgets.NewField(""), widgets.Column(0), widgets.NewText(widgets.Quiet, "No command matches.")
	query.SetPlaceHolder("Type part of a command, or the name of a tile or a level")
	var (
		sheet   *widgets.Sheet
		matches []Match
		chosen  int
	)
	run := func() {
		sheet.Close()
		if chosen < len(matches) {
			sh.Perform(matches[chosen].Action)
		}
	}
	show := func() {
		first := max(0, chosen-rowCount+1)
		var objects []fyne.CanvasObject
		for i := first; i < min(len(matches), first+rowCount); i++ {
			m := matches[i]
			line := widgets.Between(widgets.NewLabel(widgets.Body, m.Title()), widgets.Margin(0, 6, widgets.NewLine(widgets.Quiet, m.path)), widgets.NewLabel(widgets.Quiet, m.Shortcut()))
			button := widgets.NewTappable(widgets.Margin(5, 8, widgets.Sized(1, 0, line)), func() { chosen = i; run() })
			button.SetChosen(i == chosen)
			objects = append(objects, button)
		}
		widgets.SetObjects(rows, objects...)
		widgets.SetVisible(none, len(matches) == 0)
	}
	query.OnChanged = func(text string) {
		matches, chosen = FindActions(menus, text), 0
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
	sheet.Show(sh.Win)
}

// ShortcutSection is a heading with pairs of what to press and what it does.
type ShortcutSection struct {
	Title string
	Lines [][2]string
}

// ShortcutSections lists the gestures, and then every action that has a key.
func ShortcutSections(menus action.Group) []ShortcutSection {
	sections := []ShortcutSection{
		{"Mouse", [][2]string{
			{"Click or drag", "Use the tool"}, {"Right button", "Erase"}, {"Shift-click", "Line from the last cell"},
			{"Alt-click", "Pick the tile"}, {"Space-drag, middle-drag", "Pan"}, {"Wheel, Shift+wheel", "Scroll"}, {action.Ctrl("wheel")[0].String(), "Zoom"},
		}},
		{"Grid", [][2]string{
			{"Arrows", "Move the cursor"}, {"Enter", "Use the tool at the cursor"}, {"Shift+arrows", "Select"},
			{"Esc", "Cancel, or select nothing"}, {"Space", "Play or pause"}, {"F10, or Alt+F", "Open the menus"},
		}},
		{"Playtest", [][2]string{
			{"Arrows", "Move"}, {"Enter", "Take stairs, or the next level"}, {"Backspace", "Take a move back"},
			{"U", "Back to before you got stuck"}, {"R", "Restart"}, {"Esc", "Back to editing"},
		}},
	}
	for path, a := range menus.All() {
		if len(a.Keys) == 0 {
			continue
		}
		title := path[len(path)-1]
		i := slices.IndexFunc(sections, func(s ShortcutSection) bool { return s.Title == title })
		if i < 0 {
			i, sections = len(sections), append(sections, ShortcutSection{Title: title})
		}
		sections[i].Lines = append(sections[i].Lines, [2]string{a.Shortcut(), strings.TrimSuffix(a.Name, "…")})
	}
	return sections
}

// Shortcuts lists the gestures and the keys.
func Shortcuts(sh *shell.Shell) {
	const columnCount = 3
	columns, heights := container.NewGridWithColumns(columnCount), make([]int, columnCount)
	for range columnCount {
		columns.Add(widgets.Column(12))
	}
	for _, section := range ShortcutSections(sh.Menus) {
		lines := widgets.Column(2, widgets.NewLabel(widgets.Section, strings.ToUpper(section.Title)))
		for _, line := range section.Lines {
			lines.Add(widgets.Between(nil, widgets.NewLine(widgets.Small, line[1]), widgets.NewLabel(widgets.Caption, line[0])))
		}
		shortest := slices.Index(heights, slices.Min(heights))
		heights[shortest] += len(section.Lines) + 2
		columns.Objects[shortest].(*fyne.Container).Add(widgets.Margin(0, 10, lines))
	}
	height := min(620, sh.Win.Canvas().Size().Height-150)
	(&widgets.Sheet{
		Title: "Keyboard and mouse", Width: 920, Content: widgets.Sized(0, height, widgets.Margin(0, -10, container.NewVScroll(columns))),
		Answers: []widgets.Answer{{Label: "Close"}},
	}).Show(sh.Win)
}

// About shows the version.
func About(sh *shell.Shell) {
	icon := canvas.NewImageFromResource(widgets.Icon("app.png"))
	icon.FillMode = canvas.ImageFillContain
	text := widgets.Column(6,
		widgets.NewText(widgets.Body, "Version "+version.Number),
		widgets.NewText(widgets.Body, "A level editor for grid mazes that answers while you draw."),
		widgets.NewText(widgets.Caption, "Preferences, recovery files and the crash log are in "+sh.Home))
	(&widgets.Sheet{
		Title: version.Name, Content: widgets.Between(widgets.Column(0, widgets.Sized(64, 64, icon)), widgets.Margin(0, 8, text), nil),
		Answers: []widgets.Answer{{Label: "Close"}},
	}).Show(sh.Win)
}
