package window

import (
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// levelActions are in the menu of each level, and the first four above the list.
var levelActions = []action.ID{action.PackOverview, action.AddLevel, action.DuplicateLevel, action.DeleteLevel, action.DescribeLevel, action.MoveLevelUp, action.MoveLevelDown}

const levelRowHeight = 51

// levelList is the pack's levels, which can be dragged into another order.
type levelList struct {
	*shell.Shell
	content, header fyne.CanvasObject
	list            *widgets.List
	rows            map[int]*levelRow // those that the list has filled, by level
	dropAt          int               // where the level that is being dragged would go, or -1
}

// levelRow is one line of the list of levels. The list reuses it as it scrolls.
type levelRow struct {
	widget.BaseWidget
	list            *levelList
	index           int
	thumbnail       *widgets.Picture
	mark            *widget.Icon
	name            *levelName
	state, headline *widgets.Text
	button          *widgets.ListItem
	above, below    *widgets.Tint // where a dragged level would go
}

func (l *levelList) newRow() fyne.CanvasObject {
	r := &levelRow{
		list: l, thumbnail: widgets.NewPicture(40, 40), name: newLevelName(), mark: widget.NewIcon(nil),
		headline: widgets.NewLine(widgets.Caption, ""), state: widgets.NewLine(widgets.Caption, ""),
		above: widgets.NewTint(theme.ColorNamePrimary, 1), below: widgets.NewTint(theme.ColorNamePrimary, 1),
	}
	text := widgets.Sized(0, levelRowHeight-2, widgets.Column(0, r.name, r.state, widgets.Between(nil, r.headline, widgets.Margin(-2, 0, r.mark))))
	r.button = widgets.NewListItem(widgets.Margin(1, 3, widgets.Between(r.thumbnail, text, nil)), func() { l.ShowLevel(r.index) })
	r.button.OnDoubleTapped = func() { l.Perform(l.Menus.Find(action.DescribeLevel)) }
	r.button.OnMenu = func(at fyne.Position) {
		var actions action.Group
		for _, id := range levelActions {
			actions = append(actions, l.Menus.Find(id))
		}
		l.PopUpMenu(actions).ShowAtPosition(at)
	}
	r.ExtendBaseWidget(r)
	return r
}

func (r *levelRow) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.button, container.NewBorder(widgets.Sized(0, 3, r.above), widgets.Sized(0, 3, r.below), nil, nil)))
}

// Dragged is part of [fyne.Draggable]. The press has turned to the row's level already.
func (r *levelRow) Dragged(e *fyne.DragEvent) {
	l := r.list
	y := e.AbsolutePosition.Y - l.App.Driver().AbsolutePositionForObject(l.list).Y
	y = max(-1, min(y, l.list.Size().Height+1)) // past an end, the list scrolls a row at a time
	l.dropAt = max(0, min(int((y+l.list.GetScrollOffset())/l.pitch()), l.Editor.Pack().Len()-1))
	if y < 0 {
		l.list.ScrollTo(max(0, l.dropAt-1))
	} else if y > l.list.Size().Height {
		l.list.ScrollTo(min(l.dropAt+1, l.Editor.Pack().Len()-1))
	}
	l.Changed()
}

// DragEnd is part of [fyne.Draggable].
func (r *levelRow) DragEnd() {
	l := r.list
	if l.dropAt >= 0 && l.dropAt != l.Editor.Index() {
		l.Editor.MoveLevel(l.dropAt)
	}
	l.dropAt = -1
	l.Changed()
}

func (r *levelRow) show() {
	e, dropAt := r.list.Editor, r.list.dropAt
	if r.index >= e.Pack().Len() {
		return
	}
	look := levelLook(e, r.index)
	headline, more := twoLines(e.Overview.Headline(r.index))
	if look.Name == "" { // the figures take its line too
		look.Name, look.Color, headline = headline, widgets.Faint, more
	}
	r.thumbnail.SetLevel(e.Pack().At(r.index))
	r.name.set(e.Pack(), r.index)
	widgets.SetIcon(r.mark, look.Icon)
	r.state.SetColored(look.Name, look.Color)
	r.headline.Set(headline)
	r.button.Tip = numberedName(e.Pack(), r.index)
	r.button.SetChosen(r.index == e.Index())
	widgets.SetVisible(r.above, r.index == dropAt && dropAt < e.Index())
	widgets.SetVisible(r.below, r.index == dropAt && dropAt > e.Index())
}

// twoLines breaks a long headline at a comma, so that no figure is parted from its noun.
func twoLines(headline string) (first, rest string) {
	const width = 26
	if letters := []rune(headline); len(letters) > width {
		if at := strings.LastIndex(string(letters[:width+1]), ", "); at > 0 {
			return headline[:at], headline[at+2:]
		}
	}
	return headline, ""
}

func levelLook(e *editor.Editor, i int) panels.Look {
	return panels.StandingLook(e.Overview.Standing(i), len(e.DoubtsOf(i)) > 0)
}

func (l *levelList) pitch() float32 { return levelRowHeight + theme.Padding() }

// heightFor returns the height that shows up to some of the levels.
func (l *levelList) heightFor(levels int) float32 {
	return l.header.MinSize().Height + 1 + l.pitch()*float32(min(levels, l.Editor.Pack().Len()))
}

func newLevelList(sh *shell.Shell) *levelList {
	l := &levelList{Shell: sh, rows: map[int]*levelRow{}, dropAt: -1}
	l.list = widgets.NewList(func() int { return sh.Editor.Pack().Len() }, l.newRow, func(i int, o fyne.CanvasObject) {
		row := o.(*levelRow)
		if l.rows[row.index] == row {
			delete(l.rows, row.index)
		}
		row.index, l.rows[i] = i, row
		row.show()
	})
	title := widgets.NewLine(widgets.Section, "")
	length, index := 0, 0
	sh.OnSync(func() {
		if n := sh.Editor.Pack().Len(); n != length {
			length = n
			title.Set(strings.ToUpper(words.Count(n, "level")))
			l.list.Refresh()
		}
		if i := sh.Editor.Index(); i != index {
			index = i
			l.list.ScrollTo(i)
		}
		for _, row := range l.rows {
			row.show()
		}
	})
	l.header = widgets.Margin(0, 8, widgets.Between(nil, widgets.Middle(title), widgets.Row(0, sh.Buttons(levelActions[:4]...)...)))
	l.content = widgets.Frame(l.header, nil, nil, nil, widgets.Margin(0, 4, l.list))
	return l
}

// levelsByName is for finding a command. A menu would be too long.
func levelsByName(sh *shell.Shell) *action.Action {
	var levels action.Group
	for i := range sh.Editor.Pack().Len() {
		levels = append(levels, &action.Action{Name: numberedName(sh.Editor.Pack(), i), Run: func() { sh.ShowLevel(i) }})
	}
	return action.Menu("Go to Level", levels)
}

func numberedName(pack level.Pack, i int) string {
	number, name := numberAndName(pack, i)
	return number + name
}

// numberAndName does not say the number twice.
func numberAndName(pack level.Pack, i int) (number, name string) {
	if name = pack.At(i).Info().Name; name == "" || name == strconv.Itoa(i+1) {
		return "", words.LevelName("", i)
	}
	return fmt.Sprintf("%d. ", i+1), name
}
