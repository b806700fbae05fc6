package panels

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/words"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// worldCheck is one of the things that are looked for in a world.
type worldCheck struct {
	kind       solver.ProblemKind
	noun, what string
	state      keys.StartState // whose look a finding has
	needsStart bool
}

var worldChecks = [...]worldCheck{
	{solver.BrokenWarp, "broken warp", "Warps into a wall, or to no map or cell", keys.Unwinnable, false},
	{solver.UnreachableMap, "unreached map", "Maps that play cannot come to", keys.CanGetStuck, true},
	{solver.Trap, "trap", "Places with no way back", keys.CanGetStuck, true},
}

// worldView takes the place of the Start tab in a world that has no exit.
type worldView struct {
	*shell.Shell
	content fyne.CanvasObject
	rows    [len(worldChecks)]worldRow
	scope   *widgets.Text
}

type worldRow struct {
	icon    *widget.Icon
	count   *widgets.Text
	found   []solver.Problem
	visited int
}

func newWorldView(sh *shell.Shell) *worldView {
	v, list := &worldView{Shell: sh, scope: widgets.NewText(widgets.Quiet, "")}, widgets.Column(0)
	for i, check := range worldChecks {
		r := &v.rows[i]
		r.icon, r.count = widget.NewIcon(nil), widgets.NewText(widgets.Body, "")
		row := sh.CellRow(r.icon, widgets.Column(0, r.count, widgets.NewText(widgets.Caption, check.what)), nil)
		row.Tip, row.OnTapped = "Click to go to each in turn", func() {
			if len(r.found) > 0 {
				sh.Visit(r.found[r.visited%len(r.found)])
				r.visited++
			}
		}
		list.Add(row)
	}
	v.content = scrolling(widgets.Column(10, widgets.Margin(-4, -4, list), v.scope))
	return v
}

// sync returns the panel's headline, which is the worst finding, and its caption.
func (v *worldView) sync() (headline Look, caption string, current bool) {
	l, a := v.Editor.Level(), v.Editor.Overview.Problems
	caption = fmt.Sprintf("%s, joined by %s", words.Count(len(l.Maps()), "map"), words.Count(len(l.Info().Warps), "warp"))
	if !a.Ready() {
		return Look{Name: "working…"}, caption, false
	}
	_, hasStart := l.Start()
	sound := lookOf(keys.Safe, v.Editor.InDoubt())
	for i, check := range worldChecks {
		r, look := &v.rows[i], sound
		r.found = slices.DeleteFunc(slices.Clone(a.Value), func(p solver.Problem) bool { return p.Kind != check.kind })
		switch {
		case len(r.found) > 0:
			look = stateLooks()[check.state]
			look.Name = words.Count(len(r.found), check.noun)
			headline = cmp.Or(headline, Look{Name: look.Name, Color: look.Color}) // a long count needs the icon's room
		case check.needsStart && !hasStart, check.kind == solver.Trap && l.Info().Expect.MayGetStuck:
			look = stateLooks()[unsettled]
			look.Name = check.noun + "s: not looked for"
		default:
			look.Name = "no " + check.noun + "s"
		}
		r.count.Set(words.Capital(look.Name))
		widgets.SetIcon(r.icon, look.Icon)
	}
	v.scope.Set(worldScope(hasStart, v.Editor.InDoubt()))
	if len(l.Info().Warps) == 0 {
		return cmp.Or(headline, Look{Name: "no warps yet", Color: theme.ColorNameForeground}), caption, true
	}
	return cmp.Or(headline, Look{Name: "no broken warps", Color: sound.Color}), caption, true
}

func worldScope(hasStart, inDoubt bool) string {
	text := "Draw a start (press 4) where the game begins, to look for unreached maps and traps."
	if hasStart {
		text = "Every door is taken as open. Draw an exit (press 5) to check the keys and locks too."
	}
	if inDoubt {
		return "This is as the maps were read: settle the doubts above the grid. " + text
	}
	return text
}
