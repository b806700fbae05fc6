package window

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// levelActions are under the list, and in the menu of each level.
var levelActions = []action.ID{action.AddLevel, action.DuplicateLevel, action.DescribeLevel, action.MoveLevelUp, action.MoveLevelDown, action.DeleteLevel}

// levelRow is one line of the list of levels. The list reuses it as it scrolls.
type levelRow struct {
	widget.BaseWidget
	index                 int
	thumbnail             *widgets.Picture
	mark                  *widget.Icon
	name, state, headline *widgets.Text
	button                *widgets.ListItem
}

func newLevelRow(sh *shell.Shell) *levelRow {
	r := &levelRow{
		thumbnail: widgets.NewPicture(48, 40),
		name:      widgets.NewLine(widgets.Body, ""),
		headline:  widgets.NewText(widgets.Caption, ""),
		state:     widgets.NewText(widgets.Caption, ""),
		mark:      widget.NewIcon(nil),
	}
	text := widgets.Sized(0, 49, widgets.Column(0, widgets.Between(nil, r.name, r.mark), r.state, r.headline))
	r.button = widgets.NewListItem(widgets.Margin(2, 4, widgets.Between(r.thumbnail, text, nil)), func() { sh.ShowLevel(r.index) })
	r.button.OnDoubleTapped = func() { sh.Perform(sh.Menus.Find(action.DescribeLevel)) }
	r.button.OnMenu = func(at fyne.Position) {
		var actions action.Group
		for _, id := range levelActions {
			actions = append(actions, sh.Menus.Find(id))
		}
		sh.PopUpMenu(actions).ShowAtPosition(at)
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *levelRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.button) }

func (r *levelRow) show(e *editor.Editor) {
	if pack := e.Pack(); r.index < pack.Len() {
		r.thumbnail.SetLevel(pack.At(r.index))
		r.name.Set(editor.LevelName(pack, r.index))
		look, headline := panels.StandingLook(e.Overview.Standing(r.index), len(e.DoubtsOf(r.index)) > 0), twoLines(e.Overview.Headline(r.index))
		if look.Name != "" {
			headline, _, _ = strings.Cut(headline, ",\n")
		}
		widgets.SetIcon(r.mark, look.Icon)
		r.state.SetColored(look.Name, look.Color)
		r.headline.Set(headline)
		r.button.SetChosen(r.index == e.Index())
	}
}

// twoLines breaks a long headline at a comma, so that no figure is parted from its noun.
func twoLines(headline string) string {
	const width = 26
	letters := []rune(headline)
	if len(letters) <= width {
		return headline
	}
	if at := strings.LastIndex(string(letters[:width+1]), ", "); at > 0 {
		return headline[:at+1] + "\n" + headline[at+2:]
	}
	return headline
}

func newLevelList(sh *shell.Shell) fyne.CanvasObject {
	rows := map[int]*levelRow{} // those that the list has filled, by level
	list := widget.NewList(
		func() int { return sh.Editor.Pack().Len() },
		func() fyne.CanvasObject { return newLevelRow(sh) },
		func(i widget.ListItemID, o fyne.CanvasObject) {
			row := o.(*levelRow)
			if rows[row.index] == row {
				delete(rows, row.index)
			}
			row.index, rows[i] = i, row
			row.show(sh.Editor)
		})
	list.HideSeparators = true
	list.OnSelected = func(i widget.ListItemID) {
		list.UnselectAll()
		sh.ShowLevel(i)
	}

	length, index := 0, 0
	sh.OnSync(func() {
		if n := sh.Editor.Pack().Len(); n != length {
			length = n
			list.Refresh()
		}
		if i := sh.Editor.Index(); i != index {
			index = i
			list.ScrollTo(i)
		}
		for _, row := range rows {
			row.show(sh.Editor)
		}
	})

	buttons := container.NewGridWithRows(1, sh.Buttons(levelActions...)...)
	return widgets.Frame(
		widgets.Margin(4, 8, widgets.NewLabel(widgets.Section, "LEVELS")), widgets.Margin(2, 8, buttons), nil, nil,
		widgets.Margin(0, 4, list))
}
