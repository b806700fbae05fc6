package panels

import (
	"cmp"
	"fmt"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// Look is how the state of a start is shown. States differ in icon as well as in colour.
type Look struct {
	Name  string
	Color fyne.ThemeColorName
	Icon  fyne.Resource
}

// unsettled is the state of a start that the search could not decide.
const unsettled keys.StartState = 0

// stateLooks waits for the app, which icons need.
var stateLooks = sync.OnceValue(func() map[keys.StartState]Look {
	look := func(name string, color fyne.ThemeColorName, icon fyne.Resource) Look {
		return Look{name, color, theme.NewColoredResource(icon, color)}
	}
	return map[keys.StartState]Look{
		unsettled:        look("unsettled", widgets.Faint, theme.QuestionIcon()),
		keys.Unwinnable:  look(keys.Unwinnable.String(), theme.ColorNameError, theme.CancelIcon()),
		keys.CanGetStuck: look(keys.CanGetStuck.String(), theme.ColorNameWarning, theme.WarningIcon()),
		keys.Safe:        look(keys.Safe.String(), theme.ColorNameSuccess, theme.ConfirmIcon()),
	}
})

// lookOf returns that of a state. While the level's reading is in doubt, it is not shown as proved.
func lookOf(state keys.StartState, inDoubt bool) Look {
	look := stateLooks()[state]
	if name := solver.Verdict(state, inDoubt); name != state.String() {
		return Look{name, theme.ColorNameWarning, stateLooks()[unsettled].Icon}
	}
	return look
}

// StandingLook returns the look of a level in a list, whose name has the route's length. The name is
// empty for a level without a start or an exit.
func StandingLook(s solver.Standing, inDoubt bool) Look {
	if s.State == unsettled && !s.Unsettled {
		return Look{}
	}
	look := lookOf(s.State, inDoubt)
	if s.MayGetStuck && s.State == keys.CanGetStuck {
		look = lookOf(keys.Safe, inDoubt)
		look.Name = "solvable"
	}
	if s.Steps > 0 {
		steps := words.Count(s.Steps, StepNoun(s))
		if !s.Shortest {
			steps = "≤ " + steps
		}
		look.Name = steps + ", " + look.Name
	}
	return look
}

// StepNoun returns what a level's steps are called.
func StepNoun(s solver.Standing) string {
	if s.Puzzle {
		return "move"
	}
	return "step"
}

// safetyView is the tab about the start: why it has its state, its softlock, and the repairs.
type safetyView struct {
	startsView
	*shell.Shell
	sentence, move, why, about *widgets.Text
	replay                     *widgets.Button
	expect, allow              *widgets.Check
	repairs                    *editList
	inDoubt                    bool // as the repairs are worded
	repairing                  *fyne.Container
}

func newSafetyView(sh *shell.Shell) *safetyView {
	v := &safetyView{
		Shell: sh, sentence: widgets.NewText(widgets.Body, ""), move: widgets.NewText(widgets.Quiet, ""), why: widgets.NewText(widgets.Quiet, ""),
		about: widgets.NewText(widgets.Caption, ""), repairs: newEditList(sh, "Repair"),
	}
	v.replay = widgets.NewButton("Replay (F6)", v.replaySoftlock)
	v.expect = widgets.NewCheck("Expect no softlock", func(on bool) {
		sh.Editor.Describe("Change expectations", func(info *level.Info) {
			info.Expect.NoSoftlock, info.Expect.MayGetStuck = on, info.Expect.MayGetStuck && !on
		})
		sh.FocusGrid()
	})
	v.allow = widgets.NewCheck("Getting stuck is part of the puzzle", func(on bool) {
		sh.Editor.Describe("Change expectations", func(info *level.Info) { info.Expect.MayGetStuck = on })
		sh.FocusGrid()
	})
	v.repairing = widgets.Column(2, widgets.NewLabel(widgets.Section, "REPAIRS"), v.about, v.repairs.content)
	syncRepairs := whenNew(latest(&sh.Editor.Starts.Safety), func(s editor.Safety) *keys.Repairs { return s.Repairs }, v.showRepairs)
	v.startsView = startsView{
		tab: "Start", action: "Softlocks and Repairs", needsStart: true, draw: v.drawSoftlock,
		content: scrolling(widgets.Column(8, v.sentence, v.move, v.replay, v.repairing, v.why, widgets.Margin(0, -6, widgets.Column(0, v.expect, v.allow)))),
		sync: func() status {
			v.repairs.current = syncRepairs().current
			if inDoubt := sh.Editor.InDoubt(); inDoubt != v.inDoubt {
				v.inDoubt = inDoubt
				v.repairs.set(v.fixes())
			}
			return v.show(sh.Editor.Starts.Safety)
		},
	}
	return v
}

func (v *safetyView) actions() action.Group {
	editing := func() bool { return v.Editor.Puzzle() == editor.Starts && v.Editor.Playtest.Play() == nil }
	return action.Group{
		{Name: "Replay the Softlock", Keys: action.Bare(fyne.KeyF6), Enabled: func() bool { return editing() && v.softlock() != nil }, Run: v.replaySoftlock},
		{
			Name: "Apply the First Repair", Keys: action.Shift(fyne.KeyF6),
			Enabled: func() bool { return editing() && len(v.fixes()) > 0 }, Run: func() { v.repairs.apply(v.fixes()[0]) },
		},
	}
}

// softlock returns that of the level as it is, or nil.
func (v *safetyView) softlock() *keys.Softlock {
	if a := v.Editor.Starts.Safety; a.Current && a.Value.Safety != nil {
		return a.Value.Softlock
	}
	return nil
}

// fixes returns the repairs of the level as it is.
func (v *safetyView) fixes() (edits []edit) {
	if a := v.Editor.Starts.Safety; a.Current && a.Value.Repairs != nil {
		for _, fix := range a.Value.Repairs.Fixes {
			edits = append(edits, edit{fix.Sentence, "Then: " + solver.Verdict(fix.State, v.Editor.InDoubt()), fix.Cells, fix.Level})
		}
	}
	return edits
}

func (v *safetyView) replaySoftlock() {
	if s := v.softlock(); s != nil {
		v.Editor.Playtest.ReplayRoute(s.From, s.Route)
		v.FocusGrid()
	}
}

func (v *safetyView) show(a editor.Answer[editor.Safety]) status {
	v.expect.Set(v.Editor.Level().Info().Expect.NoSoftlock)
	if !a.Current {
		return status{}
	}
	if a.Value.Safety == nil {
		return status{err: a.Err}
	}
	sentence := widgets.Sentence(a.Value.Sentence)
	softlock, state, mayGetStuck := a.Value.Softlock, a.Value.State, v.Editor.Level().Info().Expect.MayGetStuck
	switch {
	case state == keys.Safe && v.inDoubt:
		sentence = "No way to get stuck was found in what was read. Settle the doubts to make that a proof."
	case softlock != nil && editor.IsPuzzle(v.Editor.Level()): // under "Solvable", it would read as the solution
		sentence = "The player can also get stuck. " + sentence
	}
	v.sentence.Set(sentence)
	widgets.SetVisible(v.expect, !mayGetStuck)
	v.allow.Set(mayGetStuck)
	widgets.SetVisible(v.allow, mayGetStuck || state == keys.CanGetStuck && !v.expect.Checked)
	v.move.Set(lastMove(v.Editor.Level(), softlock))
	widgets.SetVisible(v.replay, softlock != nil)
	widgets.SetVisible(v.repairing, state == keys.Unwinnable || state == keys.CanGetStuck && !mayGetStuck)
	widgets.SetVisible(v.repairs.content, a.Value.Repairs != nil)
	if a.Value.Repairs == nil {
		v.about.Set(cmp.Or(failureText(a.Err), "Looking for repairs…"))
	}
	if why := v.Editor.Starts.Doors; state == keys.Unwinnable {
		v.why.Set("")
	} else if why.Current && why.Value.Why != nil {
		v.why.Set(v.tell(why.Value.Why))
	}
	return status{current: true}
}

func (v *safetyView) tell(why *keys.Why) string {
	switch {
	case v.Editor.Starts.CountsStarts():
		return fmt.Sprintf("The start is %v: %s.", why.Verdict, why.Sentence)
	case why.Verdict == keys.Boring:
		return "It can be won with nothing opened: " + why.Sentence + "."
	}
	return "To win: " + why.Sentence + "."
}

func lastMove(l *level.Level, s *keys.Softlock) string {
	if s == nil {
		return ""
	}
	text := fmt.Sprintf("Move %s, onto %s, cannot be undone.", words.Figure(len(s.Route)), l.Locate(s.Walk[len(s.Walk)-1]))
	if !s.Shortest {
		text += " There may be a quicker way to get stuck."
	}
	return text
}

func (v *safetyView) showRepairs(r *keys.Repairs) {
	v.repairs.set(v.fixes())
	switch {
	case len(r.Fixes) > 0:
		v.about.Set("Point at one to see it, and click to make it.")
	case r.Complete:
		v.about.Set("No small edit repairs it.")
	default:
		v.about.Set("None was found, but not every edit was tried.")
	}
}

func (v *safetyView) drawSoftlock(s *render.Scene) bool {
	if v.repairs.draw(s) {
		return true
	}
	if a := v.Editor.Starts.Doors; a.Current && a.Value.Why != nil && a.Value.Why.Verdict == keys.Unsolvable {
		s.Spots = append(s.Spots, render.Spot{Cells: a.Value.Why.Blockers, Color: s.Theme.Alert})
	}
	softlock := v.softlock()
	if softlock == nil || s.Level.Info().Expect.MayGetStuck {
		return false
	}
	if v.Editor.Starts.Overlay() == render.StartsOverlay {
		s.Shading = nil
	}
	s.Spots = append(s.Spots, render.Spot{Cells: softlock.Cells, Color: s.Theme.Accent})
	s.ShowSoftlock(softlock.Walk)
	return true
}
