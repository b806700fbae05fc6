package panels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/solver/room"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

var (
	roomBudgets     = []time.Duration{0, time.Minute, 5 * time.Minute}
	roomBudgetNames = []string{words.Count(int(room.DefaultBudget.Seconds()), "second"), "1 minute", "5 minutes"}
)

// roomRequest is the lower half of the Room panel, where the designer says what to search for.
type roomRequest struct {
	*shell.Shell
	content fyne.CanvasObject

	walls            *widgets.Field
	wallsFault, area *widgets.Text
	via, starts      *pickRow
	scratch, tidy    *widgets.Check
	protect          *widgets.Button
	fold             *widgets.Tappable
	foldIcon         *widget.Icon
	defence          fyne.CanvasObject // the rows that fold away
	unfolded         bool
	shownWalls       int
	shownFile        string
	exit, from, to   *endChoice
	budget           *widgets.Choice
}

// pickRow is a button that begins picking cells on the grid, and one that forgets them.
type pickRow struct {
	*fyne.Container
	state       *widgets.Text
	pick, clear *widgets.Button
	prompt      *shell.Prompt // the last that it asked with
}

// endChoice picks one end of the route, and shows only when there is a choice.
type endChoice struct {
	*widgets.Choice
	row fyne.CanvasObject
}

func newRoomRequest(sh *shell.Shell) *roomRequest {
	r := &roomRequest{Shell: sh, walls: widgets.NewField(""), wallsFault: widgets.NewText(widgets.Failure, ""), area: widgets.NewText(widgets.Quiet, "")}
	r.walls.PlaceHolder = "any number"
	r.walls.OnChanged = r.typeWalls
	r.walls.OnKey = func(key fyne.KeyName) bool {
		done := widgets.IsEnter(key) || key == fyne.KeyEscape
		if done {
			sh.FocusGrid()
		}
		return done
	}
	r.via = r.newPickRow(r.pickCheckpoints, func(c *editor.RoomChoices) { c.Via = editor.Checkpoints{} })
	r.starts = r.newPickRow(r.pickStarts, func(c *editor.RoomChoices) { c.Starts = level.Rect{} })
	r.scratch = widgets.NewCheck("From scratch, erasing what is drawn", r.setFromScratch)
	r.exit = r.newEndChoice("End at the exit on", func(c *editor.RoomChoices, ends room.Ends, i int) { c.Exit = item(ends.Exits, i) })
	r.from = r.newEndChoice("Enter the selection by", func(c *editor.RoomChoices, ends room.Ends, i int) { c.From = item(ends.Corridors, i) })
	r.to = r.newEndChoice("Leave the selection by", func(c *editor.RoomChoices, ends room.Ends, i int) { c.To = item(ends.Corridors, i) })
	r.budget = widgets.NewChoice(roomBudgetNames, func(i int) { r.choose(func(c *editor.RoomChoices) { c.Budget = roomBudgets[i] }) })
	r.tidy = widgets.NewCheck("Tidy: straight, and joined to walls", func(on bool) { r.choose(func(c *editor.RoomChoices) { c.Tidy = on }) })
	r.protect = widgets.NewButton("", r.offerAreas)
	r.defence, r.foldIcon = widgets.Column(3, r.via.Container, r.starts.Container), widget.NewIcon(nil)
	r.fold = widgets.NewTappable(widgets.Margin(3, 0, widgets.Row(2, r.foldIcon, widgets.NewLabel(widgets.Body, "Tower defence"))), func() {
		r.unfolded = !r.unfolded
		sh.Changed()
	})
	r.fold.Tip = "Checkpoints to pass in order, and a block of starts"
	r.content = widgets.Column(3, widgets.Labelled("Walls to add", r.walls), r.wallsFault, widgets.Margin(-3, -6, r.tidy), r.protect,
		r.area, r.exit.row, r.from.row, r.to.row, widgets.Labelled("Search for", r.budget), r.fold, r.defence, widgets.Margin(-3, -6, r.scratch))
	return r
}

func (r *roomRequest) choose(change func(*editor.RoomChoices)) {
	choices := r.Editor.Room.Choices()
	change(&choices)
	r.Editor.Room.Choose(choices)
	r.FocusGrid()
}

// offerAreas opens a menu of the named areas, in which the protected ones are ticked.
func (r *roomRequest) offerAreas() {
	var actions action.Group
	areas := r.Editor.Level().Info().Areas
	for _, a := range areas[:min(len(areas), mostRows)] {
		actions = append(actions, &action.Action{
			Name: a.Name, Checked: func() bool { return slices.Contains(r.Editor.Room.Choices().Protected.All(), a.Name) },
			Run: func() { r.choose(func(c *editor.RoomChoices) { c.Protected = c.Protected.Toggle(a.Name) }) },
		})
	}
	r.PopUpMenu(actions).ShowAtRelativePosition(fyne.NewPos(0, r.protect.Size().Height), r.protect)
}

// syncWalls follows a limit that the editor has set, as it does for another file, and leaves alone what is being typed.
func (r *roomRequest) syncWalls(walls int) {
	typed, err := r.typedWalls()
	if file := r.Editor.Document.File().Name(); walls != r.shownWalls || file != r.shownFile {
		r.shownWalls, r.shownFile = walls, file
		if err != nil || typed != walls {
			r.walls.SetText(strings.TrimPrefix(strconv.Itoa(walls), "0"))
		}
	}
	_, err = r.typedWalls()
	r.wallsFault.Set(failureText(err))
}

func (r *roomRequest) setFromScratch(on bool) {
	r.choose(func(c *editor.RoomChoices) { c.FromScratch, c.Exit, c.From, c.To = on, nil, nil, nil })
}

// typedWalls returns 0 for an empty box.
func (r *roomRequest) typedWalls() (int, error) {
	if strings.TrimSpace(r.walls.Text) == "" {
		return 0, nil
	}
	return r.walls.Number("walls, if you limit them,", 1, level.MaxSide*level.MaxSide)
}

func (r *roomRequest) typeWalls(string) {
	choices := r.Editor.Room.Choices()
	if walls, err := r.typedWalls(); err == nil && walls != choices.MaxWalls {
		choices.MaxWalls = walls
		r.Editor.Room.Choose(choices)
	}
	r.Changed()
}

func (r *roomRequest) newPickRow(pick func(), forget func(*editor.RoomChoices)) *pickRow {
	row := &pickRow{state: widgets.NewLine(widgets.Body, "")}
	row.pick = widgets.NewButton("Pick", func() {
		if r.picking(row) {
			r.Prompt = nil
		} else {
			pick()
		}
		r.FocusGrid()
		r.Changed()
	})
	row.clear = widgets.NewButton("Clear", func() { r.choose(forget) })
	row.Container = widgets.Between(nil, widgets.Middle(row.state), container.NewHBox(row.clear, row.pick))
	return row
}

func (r *roomRequest) picking(row *pickRow) bool { return r.Prompt != nil && r.Prompt == row.prompt }

func (r *roomRequest) ask(row *pickRow, text string, ringed []level.Cell, click func(level.Cell)) {
	row.prompt = &shell.Prompt{Text: text, Cells: ringed, Click: func(c level.Cell) {
		if r.Editor.Level().Contains(c) {
			click(c)
		}
	}}
	r.Prompt = row.prompt
	r.Changed()
}

func (r *roomRequest) pickCheckpoints() {
	r.ask(r.via, "Click the checkpoints in order, or click one again to remove it. Esc ends.", nil, func(cell level.Cell) {
		if r.Editor.Level().At(cell) == level.Wall && !slices.Contains(r.Editor.Room.Choices().Via.All(), cell) {
			return
		}
		r.choose(func(c *editor.RoomChoices) { c.Via = c.Via.Toggle(cell) })
	})
}

func (r *roomRequest) pickStarts() {
	r.ask(r.starts, "Click one corner of the block of starts. Esc cancels.", nil, func(first level.Cell) {
		r.ask(r.starts, "Click the opposite corner, or the same cell for a single start.", []level.Cell{first}, func(second level.Cell) {
			r.Prompt = nil
			r.choose(func(c *editor.RoomChoices) { c.Starts = level.Span(first, second) })
		})
	})
}

func (r *roomRequest) newEndChoice(label string, set func(c *editor.RoomChoices, ends room.Ends, i int)) *endChoice {
	c := widgets.NewChoice(nil, func(i int) {
		r.choose(func(choices *editor.RoomChoices) { set(choices, r.Editor.Room.Search().Value.Ends, i) })
	})
	return &endChoice{c, widgets.Column(2, widgets.NewLine(widgets.Caption, label), c)}
}

// item returns a pointer to list[i], or nil if the list has changed and has no such item.
func item[T any](list []T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return &list[i]
}

// showEnds fills a choice with the places for an end.
func showEnds[T interface {
	comparable
	fmt.Stringer
}](c *endChoice, places []T, chosen *T) {
	const most = 200
	offered := chosen != nil && len(places) > 1
	widgets.SetVisible(c.row, offered)
	if offered {
		names := widgets.Names(places[:min(len(places), most)])
		c.Set(names, slices.Index(places, *chosen))
	}
}

func (r *roomRequest) sync() {
	c := r.Editor.Room.Choices()
	widgets.SetEnabled(r.walls, !c.FromScratch)
	r.syncWalls(c.MaxWalls)
	r.tidy.Set(c.Tidy)
	widgets.SetEnabled(r.tidy, !c.FromScratch)
	widgets.SetEnabled(r.protect, !c.FromScratch)
	widgets.SetVisible(r.protect, len(r.Editor.Level().Info().Areas) > 0)
	if n := len(c.ProtectedIn(r.Editor.Level())); n > 0 {
		r.protect.Set(words.Count(n, "area") + " protected…")
	} else {
		r.protect.Set("Protect Named Areas…")
	}
	inUse := len(c.Via.All()) > 0 || !c.Starts.Empty() || r.picking(r.via) || r.picking(r.starts)
	widgets.SetVisible(r.defence, r.unfolded || inUse)
	widgets.SetVisible(r.fold, !inUse)
	if r.unfolded {
		widgets.SetIcon(r.foldIcon, theme.MenuDropDownIcon())
	} else {
		widgets.SetIcon(r.foldIcon, theme.MenuExpandIcon())
	}
	via, starts := "No checkpoints", "From the start"
	if n := len(c.Via.All()); n > 0 {
		via = words.Count(n, "checkpoint")
	}
	if !c.Starts.Empty() {
		starts = fmt.Sprintf("Starts, %d × %d", c.Starts.Rows(), c.Starts.Cols())
	}
	r.syncRow(r.via, via, len(c.Via.All()) > 0)
	r.syncRow(r.starts, starts, !c.Starts.Empty())
	r.scratch.Set(c.FromScratch)
	if area := r.Editor.Selection.Area(); area.Rows()*area.Cols() > 1 {
		r.area.Set(fmt.Sprintf("Walls go in the selection, %d × %d.", area.Rows(), area.Cols()))
	} else {
		r.area.Set("Select an area (R) to keep the walls inside it.")
	}
	ends := r.Editor.Room.Search().Value.Ends
	showEnds(r.exit, ends.Exits, ends.Exit)
	showEnds(r.from, ends.Corridors, ends.From)
	showEnds(r.to, ends.Corridors, ends.To)
}

func (r *roomRequest) syncRow(row *pickRow, state string, chosen bool) {
	row.state.Set(state)
	widgets.SetVisible(row.clear, chosen)
	widgets.SetEnabled(row.pick, !r.Editor.Room.Choices().FromScratch)
	if r.picking(row) {
		row.pick.Set("Done")
	} else {
		row.pick.Set("Pick")
	}
}

func (r *roomRequest) draw(s *render.Scene) {
	c := r.Editor.Room.Choices()
	if c.FromScratch {
		return
	}
	if !c.Starts.Empty() {
		s.Boxes = append(s.Boxes, render.Box{Rect: c.Starts, Color: s.Theme.Rope, Filled: true})
	}
	for _, block := range c.ProtectedIn(s.Level) {
		s.Boxes = append(s.Boxes, render.Box{Rect: block, Color: render.VerdictShade(keys.Valid).Color, Filled: true})
	}
	s.Checkpoints = c.Via.All()
}
