package window

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/words"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// packOverview is a sheet with every level's thumbnail and state, under a curve of their routes' lengths.
type packOverview struct {
	*shell.Shell
	sheet            *widgets.Sheet // nil while it is shut
	summary, caption *widgets.Text
	curve            *widgets.Curve
	grid             *widget.GridWrap
	cards            map[*levelCard]bool
	pointed          int // a level, or -1
}

// levelCard is one thumbnail. The grid reuses it as it scrolls.
type levelCard struct {
	widget.BaseWidget
	index     int
	thumbnail *widgets.Picture
	name      *levelName
	state     *widgets.Text
	mark      *widget.Icon
	button    *widgets.Tappable
}

func (c *levelCard) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(c.button) }

func newPackOverview(sh *shell.Shell) *packOverview {
	o := &packOverview{Shell: sh}
	sh.OnSync(o.sync)
	return o
}

func (o *packOverview) show() {
	o.summary, o.caption = widgets.NewLine(widgets.Body, ""), widgets.NewLine(widgets.Caption, "")
	o.cards, o.pointed = map[*levelCard]bool{}, -1
	o.curve = widgets.NewCurve(o.open, o.point)
	o.grid = widget.NewGridWrap(func() int { return o.Editor.Pack().Len() }, o.newCard, func(i int, object fyne.CanvasObject) {
		card := object.(*levelCard)
		card.index, o.cards[card] = i, true
		o.showCard(card)
	})
	o.grid.OnSelected = o.open
	room := o.Win.Canvas().Size()
	o.sheet = &widgets.Sheet{
		Title: o.Editor.Document.File().Name(), Width: min(1400, room.Width-64),
		Content: widgets.Column(4, o.summary, o.curve, o.caption, widgets.Sized(0, room.Height-290, o.grid)),
		Answers: []widgets.Answer{{Label: "Close"}}, OnClosed: func() { o.sheet, o.cards, o.grid = nil, nil, nil },
	}
	o.sync()
	o.sheet.Show(o.Win)
	o.grid.ScrollTo(o.Editor.Index())
}

func (o *packOverview) open(i int) {
	if o.sheet != nil {
		o.sheet.Close()
		o.ShowLevel(i)
	}
}

func (o *packOverview) point(i int) {
	o.pointed = i
	o.sync()
}

func (o *packOverview) newCard() fyne.CanvasObject {
	c := &levelCard{thumbnail: widgets.NewPicture(136, 84), name: newLevelName(), state: widgets.NewLine(widgets.Caption, ""), mark: widget.NewIcon(nil)}
	c.button = widgets.NewTappable(widgets.Margin(4, 5, widgets.Column(1, c.thumbnail, widgets.Between(nil, c.name, c.mark), c.state)), func() { o.open(c.index) })
	c.button.OnPointed = func(on bool) {
		if on {
			o.point(c.index)
		} else {
			o.point(-1)
		}
	}
	c.ExtendBaseWidget(c)
	return c
}

func (o *packOverview) showCard(c *levelCard) {
	if e := o.Editor; c.index < e.Pack().Len() {
		look := o.look(c.index)
		c.thumbnail.SetLevel(e.Pack().At(c.index))
		c.name.set(e.Pack(), c.index)
		c.state.SetColored(look.Name, look.Color)
		widgets.SetIcon(c.mark, look.Icon)
		c.button.SetChosen(c.index == e.Index())
	}
}

// look falls back on the figures of a level that has no state.
func (o *packOverview) look(i int) panels.Look {
	if look := levelLook(o.Editor, i); look.Name != "" {
		return look
	}
	return panels.Look{Name: o.Editor.Overview.Headline(i), Color: widgets.Faint}
}

func (o *packOverview) sync() {
	if o.sheet == nil {
		return
	}
	e, counts := o.Editor, map[string]int{}
	points, longest := make([]widgets.Point, e.Pack().Len()), 0
	for i := range points {
		standing := e.Overview.Standing(i)
		points[i], longest = widgets.Point{Value: standing.Steps, Color: theme.ColorNamePrimary}, max(longest, standing.Steps)
		standing.Steps = 0
		if look := panels.StandingLook(standing, len(e.DoubtsOf(i)) > 0); look.Name != "" {
			counts[look.Name]++
			points[i].Color = look.Color
		}
	}
	parts := []string{words.Count(len(points), "level")}
	for _, state := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, words.Figure(counts[state])+" "+state)
	}
	o.summary.Set(strings.Join(parts, "  ·  "))
	if o.pointed >= 0 && o.pointed < len(points) {
		o.curve.Set(points, o.pointed)
		o.caption.Set(numberedName(e.Pack(), o.pointed) + ": " + o.look(o.pointed).Name)
	} else {
		o.curve.Set(points, e.Index())
		o.caption.Set(fmt.Sprintf("The length of each level's route, from 0 to %s. Click a point or a level to open it.", words.Figure(longest)))
	}
	for card := range o.cards {
		o.showCard(card)
	}
}
