package window

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/ui/internal/widgets"
)

// levelRow is one line of the list of levels. The list reuses it as it scrolls.
type levelRow struct {
	widget.BaseWidget
	index          int
	thumbnail      *widgets.Picture
	name, headline *widgets.Text
	pad            *widgets.Pad
}

func (w *Window) newLevelRow() *levelRow {
	r := &levelRow{
		thumbnail: widgets.NewPicture(48, 40),
		name:      widgets.NewLine(widgets.Body, ""),
		headline:  widgets.NewText(widgets.Caption, ""),
	}
	text := widgets.Sized(0, 49, widgets.Column(0, r.name, r.headline))
	r.pad = widgets.NewPad(widgets.Margin(2, 4, widgets.Between(r.thumbnail, text, nil)), func() {
		w.showLevel(r.index)
		w.focusGrid()
	})
	r.ExtendBaseWidget(r)
	return r
}

func (r *levelRow) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(r.pad) }

func (r *levelRow) show(e *editor.Editor) {
	if pack := e.Pack(); r.index < pack.Len() {
		r.thumbnail.SetLevel(pack.At(r.index))
		r.name.Set(editor.LevelName(pack, r.index))
		r.headline.Set(twoLines(e.Headline(r.index)))
		r.pad.SetChosen(r.index == e.Index())
	}
}

// twoLines breaks a long headline at a comma, so that no figure is parted from its noun.
func twoLines(headline string) string {
	const width = 26
	if len(headline) <= width {
		return headline
	}
	if at := strings.LastIndex(headline[:width+1], ", "); at > 0 {
		return headline[:at+1] + "\n" + headline[at+2:]
	}
	return headline
}

func (w *Window) newLevelList() fyne.CanvasObject {
	rows := map[int]*levelRow{} // those that the list has filled, by level
	list := widget.NewList(
		func() int { return w.editor.Pack().Len() },
		func() fyne.CanvasObject { return w.newLevelRow() },
		func(i widget.ListItemID, o fyne.CanvasObject) {
			row := o.(*levelRow)
			if rows[row.index] == row {
				delete(rows, row.index)
			}
			row.index, rows[i] = i, row
			row.show(w.editor)
		})
	list.HideSeparators = true
	list.OnSelected = func(i widget.ListItemID) {
		list.UnselectAll()
		w.showLevel(i)
	}

	length, index := 0, 0
	w.onSync(func() {
		if n := w.editor.Pack().Len(); n != length {
			length = n
			list.Refresh()
		}
		if i := w.editor.Index(); i != index {
			index = i
			list.ScrollTo(i)
		}
		for _, row := range rows {
			row.show(w.editor)
		}
	})

	buttons := widgets.Row(0)
	for _, name := range []string{"Add Level…", "Duplicate Level", "Name, Notes and Properties…", "Move Level Up", "Move Level Down", "Delete Level"} {
		buttons.Add(w.actionPad(name))
		buttons.Add(layout.NewSpacer())
	}
	buttons.Objects = buttons.Objects[:len(buttons.Objects)-1]
	return widgets.Frame(
		widgets.Margin(6, 8, widgets.NewLabel(widgets.Section, "LEVELS")), widgets.Margin(2, 8, buttons), nil, nil,
		widgets.Margin(0, 4, list))
}
