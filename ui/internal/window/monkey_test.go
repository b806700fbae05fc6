package window

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

var (
	monkeySeed  = flag.Uint64("monkey.seed", 1, "the seed of the monkey's choices")
	monkeySteps = flag.Int("monkey.steps", 3000, "how many things the monkey does")
)

// monkey does whatever the window offers.
type monkey struct {
	*user
	*rand.Rand
	// A patient monkey lets the background work end before it acts, so its seed decides everything.
	// It does without designs, suggestions and advice, which depend on the time that they are given.
	patient bool
}

func (m monkey) pause() {
	if !m.patient {
		return
	}
	if m.Editor.Puzzle() == editor.Room {
		m.Editor.SetPuzzle(editor.Starts)
	}
	// Scribbled on, a large level with ice or crates makes every search use up its budget.
	if l := m.Editor.Level(); l.Rows()*l.Cols() > 300 && len(l.OwnKinds())+len(l.Marks(level.Crate)) > 0 {
		m.Editor.Resize(8, 9, editor.Anchor{}, level.Floor)
	}
	m.Editor.Starts.Suggest(false)
	m.Editor.Escape.Advise(false)
	m.Settle()
}

func oneOf[T any](m monkey, choices []T, use func(T)) {
	if len(choices) > 0 {
		use(choices[m.IntN(len(choices))])
		m.pause()
	}
}

func (m monkey) pointer() *desktop.MouseEvent {
	l := m.Editor.Level()
	button := []desktop.MouseButton{left, left, left, right, desktop.MouseButtonTertiary}[m.IntN(5)]
	held := []fyne.KeyModifier{0, 0, 0, 0, fyne.KeyModifierShift, fyne.KeyModifierAlt}[m.IntN(6)]
	return m.mouse(m.IntN(l.Rows()+2), m.IntN(l.Cols()+2), button, held)
}

func (m monkey) useMouse() {
	event := m.pointer()
	m.Grid.MouseIn(event)
	m.Grid.MouseDown(event)
	for range m.IntN(3) {
		m.Grid.Dragged(&fyne.DragEvent{PointEvent: m.pointer().PointEvent})
		if m.IntN(8) == 0 {
			m.pause()
			oneOf(m, []func(){m.useKey, m.useAction}, func(use func()) { use() })
		}
	}
	m.Grid.MouseUp(event)
	m.Grid.MouseMoved(m.pointer())
}

func (m monkey) useKey() {
	names := []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeyReturn, fyne.KeyEscape}
	if m.IntN(2) == 0 {
		names = []fyne.KeyName{"1", "2", "3", "4", "5", "6", "6", "7", "8", "9", "9", "B", "F", "P", "R", "X", "Z", "N", ".", "F2", "C", "H", "O"}
	}
	oneOf(m, names, func(name fyne.KeyName) { m.Key(m.Win, name) })
}

func (m monkey) useAction() {
	oneOf(m, sheets.FindActions(m.Menus, ""), func(f sheets.Match) {
		// The Judge window runs programs, and has tests of its own.
		if f.ID != action.Quit && f.ID != action.JudgeWindow {
			m.Perform(f.Action)
		}
	})
}

func (m monkey) useControl() {
	var controls []fyne.CanvasObject
	for _, o := range uitest.Showing(m.Win) {
		switch o.(type) {
		case *widgets.Field, *widgets.Choice:
			controls = append(controls, o)
		default:
			if uitest.Pressable(o) {
				controls = append(controls, o)
			}
		}
	}
	oneOf(m, controls, func(o fyne.CanvasObject) {
		switch o := o.(type) {
		case *widgets.Field:
			oneOf(m, []string{"", "0", "1", "3", "7", "12", "-1", "A", "<é> \"=1\"", "needs 2 a; slides", "starts", "wins; enter up", "presses a"}, o.SetText)
		case *widgets.Choice:
			oneOf(m, o.Options, o.SetSelected)
		default:
			uitest.Press(o)
		}
	})
}

// useOwnTiles goes straight to what chance would seldom find among all the actions.
func (m monkey) useOwnTiles() {
	oneOf(m, []string{"new tile", "edit tile", "own tiles", "portal", "crates", "conveyor", "named areas"}, func(query string) {
		oneOf(m, sheets.FindActions(m.Menus, query), func(f sheets.Match) { m.Perform(f.Action) })
	})
	switch top := widgets.TopSheet(m.Win); {
	case top == nil:
		m.useMouse()
	case m.IntN(2) == 0: // left to chance, a form is seldom both changed and sound
		m.useControl()
		m.Key(m.Win, fyne.KeyReturn)
		m.pause()
	}
}

func (m monkey) step() {
	if len(m.answers) == 0 {
		oneOf(m, []string{"a", "a.maze", "b.maze", "c.txt", "d.tmx", "missing/e"}, m.answer)
	}
	overlays := m.Win.Canvas().Overlays()
	switch l := m.Editor.Level(); {
	case widgets.TopSheet(m.Win) != nil:
		oneOf(m, []func(){m.useControl, m.useControl, m.useKey}, func(use func()) { use() })
	case overlays.Top() != nil:
		overlays.Remove(overlays.Top())
	case l.Rows()*l.Cols() > 900:
		m.Editor.Resize(8, 9, editor.Anchor{}, level.Floor)
	default:
		oneOf(m, []func(){m.useMouse, m.useMouse, m.useKey, m.useKey, m.useAction, m.useControl, m.useOwnTiles}, func(use func()) { use() })
	}
	// While a file dialog is open there is nothing to press, and the monkey would spend its steps on that.
	m.Until(m.t, "the file dialog closes", func() bool {
		top := widgets.TopSheet(m.Win)
		return top == nil || len(top.Answers) > 0
	})
}

// runMonkey takes a number of steps, and returns the state after each.
func runMonkey(t *testing.T, seed uint64, steps int, patient bool) (states []string) {
	dir := t.TempDir()
	m := monkey{newUserIn(t, dir), rand.New(rand.NewPCG(seed, 0)), patient}
	m.Begin("")
	m.pause()
	edits := map[string]bool{}
	var unmade []string // a full run goes on until it has made these edits too
	if steps >= 3000 {
		unmade = []string{"New tile", "Change tile", "Add portal", "Paint crate"}
	}
	for i := 0; i < steps || len(unmade) > 0 && i < 3*steps; i++ {
		m.step()
		edits[m.Editor.UndoName()] = true
		unmade = slices.DeleteFunc(unmade, func(edit string) bool { return strings.HasPrefix(m.Editor.UndoName(), edit) })
		states = append(states, fmt.Sprint(m.Editor.UndoName(), m.Editor.Pointer.Cursor(), m.Editor.Level().Text()))
		if (i+1)%250 == 0 {
			path, pack := filepath.Join(dir, fmt.Sprint(i, ".maze")), m.Editor.Pack()
			if err := fileio.WriteFile(path, pack, fileio.Native); err != nil {
				t.Fatal(err)
			}
			if opened, err := editor.Open(path, fileio.ReadOptions{}); err != nil || !opened.Pack.Equal(pack) {
				t.Fatalf("after %d steps the pack does not reopen unchanged: %v", i+1, err)
			}
		}
	}
	if len(unmade) > 0 {
		t.Errorf("the monkey never came to %q", unmade)
	}
	if len(edits) < min(20, steps/50) {
		t.Errorf("the monkey made only %d kinds of edit, so it was stuck", len(edits))
	}
	return states
}

func TestMonkeyRepeatsFromItsSeed(t *testing.T) {
	var runs [2][]string
	for i := range runs {
		t.Run(fmt.Sprint(i), func(t *testing.T) { runs[i] = runMonkey(t, *monkeySeed, *monkeySteps/15, true) })
	}
	for i := range min(len(runs[0]), len(runs[1])) {
		if runs[0][i] != runs[1][i] {
			t.Fatalf("step %d led to\n%s\nand then to\n%s", i+1, runs[0][i], runs[1][i])
		}
	}
}

// This one acts while the solvers run, to find races.
func TestMonkeyInAHurry(t *testing.T) { runMonkey(t, *monkeySeed, *monkeySteps, false) }
