package window

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

var (
	monkeySeed  = flag.Uint64("monkey.seed", 1, "the seed of the monkey's choices")
	monkeySteps = flag.Int("monkey.steps", 3000, "how many things the monkey does")
)

// monkey does whatever the window offers, while the solvers run. Solvers finish when they will, so
// a seed fixes its choices but not what is on offer.
type monkey struct {
	*user
	*rand.Rand
}

func oneOf[T any](m monkey, choices []T, use func(T)) {
	if len(choices) > 0 {
		use(choices[m.IntN(len(choices))])
	}
}

func (m monkey) pointer() *desktop.MouseEvent {
	l := m.editor.Level()
	button := []desktop.MouseButton{left, left, left, right, desktop.MouseButtonTertiary}[m.IntN(5)]
	held := []fyne.KeyModifier{0, 0, 0, 0, fyne.KeyModifierShift, fyne.KeyModifierAlt}[m.IntN(6)]
	return m.mouse(m.IntN(l.Rows()+2), m.IntN(l.Cols()+2), button, held)
}

func (m monkey) useMouse() {
	event := m.pointer()
	m.grid.MouseIn(event)
	m.grid.MouseDown(event)
	for range m.IntN(3) {
		m.grid.Dragged(&fyne.DragEvent{PointEvent: m.pointer().PointEvent})
		if m.IntN(8) == 0 {
			oneOf(m, []func(){m.useKey, m.useAction}, func(use func()) { use() })
		}
	}
	m.grid.MouseUp(event)
	m.grid.MouseMoved(m.pointer())
}

func (m monkey) useKey() {
	names := []fyne.KeyName{fyne.KeyUp, fyne.KeyDown, fyne.KeyLeft, fyne.KeyRight, fyne.KeyReturn, fyne.KeyEscape}
	if m.IntN(2) == 0 {
		names = []fyne.KeyName{"1", "2", "3", "4", "5", "6", "6", "7", "8", "9", "9", "B", "F", "P", "R", "X", "Z", "N", ".", "F2"}
	}
	oneOf(m, names, func(name fyne.KeyName) { m.Key(m.win, name) })
}

func (m monkey) useAction() {
	oneOf(m, m.findActions(""), func(f found) {
		// The Judge window runs programs, and has tests of its own.
		if f.name != "Quit" && f.name != "Judge Window…" {
			m.perform(f.action)
		}
	})
}

func (m monkey) useControl() {
	var controls []fyne.CanvasObject
	for _, o := range uitest.Showing(m.win) {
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
			oneOf(m, []string{"", "0", "1", "3", "7", "12", "-1", "A", "<é> \"=1\""}, o.SetText)
		case *widgets.Choice:
			oneOf(m, o.Options, o.SetSelected)
		default:
			uitest.Press(o)
		}
	})
}

func (m monkey) step() {
	if len(m.answers) == 0 {
		oneOf(m, []string{"a", "a.maze", "b.maze", "c.txt", "d.tmx", "missing/e"}, m.answer)
	}
	overlays := m.win.Canvas().Overlays()
	switch l := m.editor.Level(); {
	case widgets.TopSheet(m.win) != nil:
		oneOf(m, []func(){m.useControl, m.useControl, m.useKey}, func(use func()) { use() })
	case overlays.Top() != nil:
		overlays.Remove(overlays.Top())
	case l.Rows()*l.Cols() > 900:
		m.editor.Resize(8, 9, editor.Anchor{})
	default:
		oneOf(m, []func(){m.useMouse, m.useMouse, m.useKey, m.useKey, m.useAction, m.useControl}, func(use func()) { use() })
	}
	// While a file dialog is open there is nothing to press, and the monkey would spend its steps on that.
	m.Until(m.t, "the file dialog closes", func() bool {
		top := widgets.TopSheet(m.win)
		return top == nil || len(top.Answers) > 0
	})
}

func TestMonkey(t *testing.T) {
	dir := t.TempDir()
	m := monkey{newUserIn(t, dir), rand.New(rand.NewPCG(*monkeySeed, 0))}
	m.Begin("")
	edits := map[string]bool{}
	for i := range *monkeySteps {
		m.step()
		if edits[m.editor.UndoName()] = true; (i+1)%250 == 0 {
			path, pack := filepath.Join(dir, fmt.Sprint(i, ".maze")), m.editor.Pack()
			if err := fileio.WriteFile(path, pack, fileio.Native); err != nil {
				t.Fatal(err)
			}
			if opened, err := editor.Open(path, fileio.ReadOptions{}); err != nil || !opened.Pack.Equal(pack) {
				t.Fatalf("after %d steps the pack does not reopen unchanged: %v", i+1, err)
			}
		}
	}
	if len(edits) < 20 {
		t.Errorf("the monkey made only %d kinds of edit, so it was stuck", len(edits))
	}
}
