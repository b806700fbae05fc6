package sheets

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// mapEntry is a line of the list of a world's maps.
type mapEntry struct {
	level.Area
	state string
	color fyne.ThemeColorName
}

// mapEntries names the problems that begin in each map.
func mapEntries(l *level.Level, problems []solver.Problem) (entries []mapEntry) {
	found := map[level.Area][]solver.Problem{}
	for _, p := range problems {
		if len(p.Cells) > 0 && p.Severity != solver.Hint {
			m, _ := l.MapAt(p.Cells[0])
			found[m] = append(found[m], p)
		}
	}
	for _, m := range l.Maps() {
		entry := mapEntry{Area: m, color: theme.ColorNameWarning}
		if own := found[m]; len(own) == 1 && own[0].Kind == solver.UnreachableMap {
			entry.state = "unreachable"
		} else if len(own) > 0 {
			if entry.state = words.Count(len(own), "problem"); own[0].Severity == solver.Error { // the most severe comes first
				entry.color = theme.ColorNameError
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// mapRow is reused as the list scrolls.
type mapRow struct {
	widget.BaseWidget
	name, state *widgets.Text
	button      *widgets.Tappable
}

func newMapRow() fyne.CanvasObject {
	r := &mapRow{name: widgets.NewLine(widgets.Body, ""), state: widgets.NewLabel(widgets.Small, "")}
	r.button = widgets.NewTappable(widgets.Margin(4, 8, widgets.Between(nil, r.name, r.state)), nil)
	r.ExtendBaseWidget(r)
	return r
}

func (r *mapRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.button) }

// Maps lists those of a world, to go to one.
func Maps(sh *shell.Shell) {
	all := mapEntries(sh.Editor.Level(), sh.Editor.Overview.Problems.Value)
	query, none := widgets.NewField(""), widgets.NewText(widgets.Quiet, "")
	query.SetPlaceHolder("Type part of a name, or \"problem\"")
	var sheet *widgets.Sheet
	matches, chosen := all, 0
	goTo := func(i int) {
		if sheet.Close(); i < len(matches) {
			sh.ShowMap(matches[i].Area)
		}
	}
	list := widget.NewList(func() int { return len(matches) }, newMapRow, func(i widget.ListItemID, o fyne.CanvasObject) {
		row := o.(*mapRow)
		row.name.Set(matches[i].Name)
		row.state.SetColored(matches[i].state, matches[i].color)
		row.button.SetChosen(i == chosen)
		row.button.OnTapped = func() { goTo(i) }
		row.button.Refresh()
	})
	list.HideSeparators = true
	choose := func(i int) {
		chosen = max(0, min(i, len(matches)-1))
		list.ScrollTo(chosen)
		list.Refresh()
	}
	query.OnChanged = func(text string) {
		matches = slices.DeleteFunc(slices.Clone(all), func(m mapEntry) bool {
			return slices.ContainsFunc(strings.Fields(strings.ToLower(text)), func(word string) bool {
				return !strings.Contains(strings.ToLower(m.Name+" "+m.state), word)
			})
		})
		if none.Set(""); len(matches) == 0 {
			none.Set("No map matches.")
		}
		choose(0)
	}
	query.OnKey = func(key fyne.KeyName) bool {
		by := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
		choose(chosen + by)
		return by != 0
	}
	sheet = &widgets.Sheet{
		Title: "Go to a map", Width: 480, Focus: query,
		Content: widgets.Column(8, query, widgets.Sized(0, 320, widgets.Frame(none, nil, nil, nil, list))),
		Answers: []widgets.Answer{widgets.Cancel, {Label: "Go", Run: func() { goTo(chosen) }}},
	}
	sheet.Show(sh.Win)
}
