package panels

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// playtest takes the panels' place while the level is played, since they would give the way away.
type playtest struct {
	*shell.Shell
	page fyne.CanvasObject

	steps, news, counts *widgets.Text
	unstick, next       *widgets.Button
	transport           *widgets.Transport
	held, key           *fyne.Container
	nothingHeld         *widgets.Text

	play      *editor.Play // the one on show
	heldTiles []level.Tile

	// The move that is being shown as motion, from 1, when it was made, and how long it takes.
	moving   int
	moved    time.Time
	moveTime time.Duration
}

const heldSide = 30

func newPlaytest(sh *shell.Shell) *playtest {
	e := sh.Editor
	p := &playtest{
		Shell: sh, steps: widgets.NewLine(widgets.Headline, ""), news: widgets.NewText(widgets.Body, ""), counts: widgets.NewText(widgets.Body, ""),
		held: container.NewGridWrap(fyne.NewSquareSize(heldSide)), nothingHeld: widgets.NewText(widgets.Quiet, "Nothing."), key: widgets.Column(0),
	}
	p.unstick, p.next = widgets.NewMainButton("Back to Before You Got Stuck (U)", p.undoStuck), widgets.NewMainButton("Next Level (Enter)", p.nextLevel)
	p.transport = widgets.NewTransport(func() {
		if play, step := e.Playtest.Play(), int(p.transport.Time()); play != nil && step != play.Steps() {
			play.Seek(step)
			sh.Grid.Reveal(play.Cell())
		}
		sh.Grid.Refresh()
	})
	// What comes and goes is last, so that no button moves under the pointer.
	p.page = scrolling(widgets.Column(8,
		widgets.NewLabel(widgets.Section, "PLAYTEST"), p.steps, p.transport.Container,
		container.NewGridWithColumns(3,
			widgets.NewButton("Take Back", func() { e.Playtest.TakeBack(1) }),
			widgets.NewButton("Restart", func() { e.Playtest.TakeBack(math.MaxInt) }),
			widgets.NewButton("Stop", e.Playtest.Stop)),
		widget.NewSeparator(), widgets.NewLabel(widgets.Section, "HELD"), container.NewStack(widgets.Middle(p.nothingHeld), p.held), p.counts,
		widget.NewSeparator(), p.news, p.unstick, p.next, widgets.Margin(0, -4, p.key)))
	return p
}

// toggle plays from the start or, without one, from the cell pointed at.
func (p *playtest) toggle() {
	if p.Editor.Playtest.Play() != nil {
		p.Editor.Playtest.Stop()
		return
	}
	from, ok := p.Editor.Level().Start()
	if !ok {
		from = p.Target()
	}
	p.Editor.Playtest.Start(from)
	p.Grid.Reveal(from)
}

// stuck returns how the player got stuck, if that is so at the moment on show.
func stuck(play *editor.Play) (editor.Outlook, bool) {
	outlook := play.Outlook().Value
	return outlook, outlook.Stuck && outlook.Move <= play.Steps() && !play.Won()
}

func (p *playtest) undoStuck() {
	play := p.Editor.Playtest.Play()
	if play == nil {
		return
	}
	if outlook, ok := stuck(play); ok {
		play.Seek(outlook.Move - 1)
		p.FocusGrid()
	}
}

func (p *playtest) hasNextLevel() bool { return p.Editor.Index()+1 < p.Editor.Pack().Len() }

// nextLevel turns to the next level, and plays it if it has a start.
func (p *playtest) nextLevel() {
	p.ShowLevel(p.Editor.Index() + 1)
	if start, ok := p.Editor.Level().Start(); ok {
		p.Editor.Playtest.Start(start)
	}
}

// PlayKey deals with a key during a playtest, and reports whether it has. Keys that would edit do nothing.
func (p *Panels) PlayKey(key fyne.KeyName) bool {
	e, enter := p.Editor, widgets.IsEnter(key)
	d, isArrow := action.Arrow(key)
	switch won := e.Playtest.Play().Won(); {
	case isArrow:
		p.play.walk(d)
	case enter && won && p.play.hasNextLevel():
		p.play.nextLevel()
	case enter && won || key == fyne.KeyEscape:
		e.Playtest.Stop()
	case enter:
		e.Playtest.Walk(level.TakeStairs)
	case key == fyne.KeyBackspace || key == fyne.KeyZ:
		e.Playtest.TakeBack(1)
	case key == fyne.KeyR:
		e.Playtest.TakeBack(math.MaxInt)
	case key == fyne.KeyU:
		p.play.undoStuck()
	default:
		return false // the actions that edit are disabled
	}
	if play := e.Playtest.Play(); play != nil {
		p.Grid.Reveal(play.Cell())
	}
	return true
}

func (p *playtest) sync() {
	play, before := p.Editor.Playtest.Play(), p.play
	p.play = play
	if play == nil {
		p.transport.Follow(0, 0)
		return
	}
	p.transport.Follow(play.Len(), play.Steps())
	if play != before {
		p.heldTiles = []level.Tile{level.Floor} // never held, so the pictures are made anew
		p.showKey()
	}
	if play != before && play.Steps() < play.Len() && !p.transport.Playing() {
		p.transport.Toggle()
	}
	p.steps.Set(words.Count(play.Steps(), "step"))
	p.news.SetColored(p.newsText())
	outlook, isStuck := stuck(play)
	widgets.SetVisible(p.unstick, isStuck && outlook.Move > 0)
	widgets.SetVisible(p.next, play.Won() && p.hasNextLevel())
	p.syncHeld()
}

func (p *playtest) syncHeld() {
	l := p.Editor.Level()
	var counts []string
	var tiles []level.Tile
	for _, h := range p.play.Held() {
		name := words.Capital(l.Name(h.Tile))
		switch {
		case h.IsSwitch && h.Count == 1:
			counts = append(counts, name+": on")
		case h.Tile == level.SmallKey:
			counts = append(counts, "Small keys: "+words.Figure(h.Count))
		case !h.Tile.IsKey():
			counts = append(counts, name+": "+words.Figure(h.Count))
		}
		if !h.IsSwitch {
			tiles = append(tiles, h.Tile)
		}
	}
	progress := func(name string, count func() (done, total int)) {
		if done, total := count(); total > 0 {
			counts = append(counts, fmt.Sprintf("%s: %s of %s", name, words.Figure(done), words.Figure(total)))
		}
	}
	progress("Treasure", p.play.Treasures)
	progress("Targets", p.play.Targets)
	p.counts.Set(strings.Join(counts, "\n"))
	widgets.SetVisible(p.nothingHeld, len(tiles) == 0)
	if !slices.Equal(tiles, p.heldTiles) {
		p.heldTiles = tiles
		var pictures []fyne.CanvasObject
		for _, t := range tiles {
			pictures = append(pictures, widgets.NewPictureOf(heldSide, l, t))
		}
		widgets.SetObjects(p.held, pictures...)
	}
}

// showKey explains the own tiles that are drawn. Turned copies of one share a row.
func (p *playtest) showKey() {
	l := p.Editor.Level()
	var rows []fyne.CanvasObject
	named := map[string]bool{}
	for _, t := range l.Drawn() {
		if name := words.Capital(l.Name(t)); l.Kind(t).Own != nil && !named[name] {
			named[name], rows = true, append(rows, tileRow(p.Shell, t, name, l.Explain(t), nil))
		}
	}
	if len(rows) > 0 {
		rows = slices.Insert(rows, 0, fyne.CanvasObject(widgets.Margin(4, 4, widgets.NewLabel(widgets.Section, "TILES"))))
	}
	widgets.SetObjects(p.key, rows...)
}

func (p *playtest) newsText() (string, fyne.ThemeColorName) {
	play, par := p.play, p.Editor.Playtest.Par
	outlook, isStuck := stuck(play)
	_, onStairs := p.Editor.Level().OtherEnd(play.Cell())
	goal, won := "reach the exit", "You reached the exit. "
	if editor.IsPuzzle(p.Editor.Level()) {
		goal, won = "push a crate onto every target", "You solved it. "
	}
	comparison, best := "The solver is still at work.", par.Value
	switch {
	case isStuck && outlook.Move == 0:
		return fmt.Sprintf("There is no way out from here. %s %s", widgets.Sentence(outlook.Sentence), play.Blocked()), theme.ColorNameError
	case isStuck:
		return fmt.Sprintf("You are stuck: move %s cannot be undone. %s", words.Figure(outlook.Move), widgets.Sentence(outlook.Sentence)), theme.ColorNameError
	case play.Blocked() != "":
		return play.Blocked(), theme.ColorNameWarning
	case !play.Won() && onStairs:
		return "Press Enter to take the stairs.", theme.ColorNameForeground
	case !play.Won() && outcome.KindOf(play.Outlook().Err) == outcome.OverBudget:
		return "The search ran out of budget, so it is not known whether you can still win.", theme.ColorNameForeground
	case !play.Won():
		return "Use the arrow keys to " + goal + ".", theme.ColorNameForeground
	case !par.Current:
	case par.Err != nil:
		comparison = ""
	case play.Steps() < best.Steps:
		comparison = fmt.Sprintf("That beats the solver's %s.", words.Figure(best.Steps))
	case play.Steps() == best.Steps && best.Proved && !p.Editor.InDoubt():
		comparison = "No route is shorter."
	default:
		comparison = fmt.Sprintf("The solver needs %s.", words.Count(best.Steps, "step"))
	}
	return won + comparison, theme.ColorNameSuccess
}

// stepTime is how long a push, or each cell of a slide, takes to show. A long slide is sped up to longestMove.
const stepTime, longestMove = 70 * time.Millisecond, 700 * time.Millisecond

// walk makes a move, and shows it as motion if it is more than a step.
func (p *playtest) walk(d level.Direction) {
	play := p.Editor.Playtest.Play()
	before := play.Steps()
	p.Editor.Playtest.Walk(d)
	motion := play.Moment(play.Steps()).Motion
	if p.moving = 0; play.Steps() == before || len(motion.Player) == 1 && motion.Crate == nil {
		return
	}
	p.moving, p.moved, p.moveTime = play.Steps(), time.Now(), min(stepTime*time.Duration(render.Duration(motion)), longestMove)
	fyne.NewAnimation(p.moveTime+stepTime, func(float32) { p.Grid.Refresh() }).Start()
}

// DrawPlay draws the playtest in place of the level. The trail is red from where the player got stuck.
func (p *Panels) DrawPlay(s *render.Scene, play *editor.Play) {
	move, share := play.Steps(), 0.0
	trail := play.Trail(0)
	if t := p.play.transport.Time(); int(t) == move {
		share = t - float64(move)
	}
	if elapsed := time.Since(p.play.moved); move > 0 && move == p.play.moving && elapsed < p.play.moveTime {
		trail = trail[:len(trail)-len(play.Moment(move).Motion.Player)]
		move, share = move-1, float64(elapsed)/float64(p.play.moveTime)
	}
	s.HideMarks = true
	s.Routes = []render.Route{{Runs: render.Runs(trail), Color: sprite.Mix(s.Theme.Floor, s.Theme.Accent, 0.45), Width: render.RouteWidth}}
	if outlook, ok := stuck(play); ok && outlook.Move > 0 {
		s.Routes = append(s.Routes, render.Route{Runs: render.Runs(play.Trail(outlook.Move - 1)), Color: s.Theme.Alert, Width: render.RouteWidth})
		s.Spots = append(s.Spots, render.Spot{Cells: outlook.Cells, Color: s.Theme.Accent}, render.Spot{Cells: []level.Cell{play.Moment(outlook.Move).Cell}, Color: s.Theme.Alert})
	}
	s.ShowMove(play.Moment(move), play.Moment(move+1), share)
}
