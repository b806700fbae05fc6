package editor

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// desk is an editor with a stand-in for its window.
type desk struct {
	*Editor
	leveltest.Loop
	t        rapid.TB
	refusals []error
	changed  func()
}

func deskOn(t rapid.TB, pack level.Pack) *desk {
	d := &desk{t: t, changed: func() {}}
	d.Editor = New(Host{Post: d.Post, Changed: func() { d.changed() }, Refused: func(err error) { d.refusals = append(d.refusals, err) }}, pack)
	return d
}

// newDesk opens a level whose rows are parted by slashes.
func newDesk(t *testing.T, rows string) *desk {
	d := deskOn(t, level.Single(leveltest.Parse(t, strings.Split(rows, "/")...)))
	t.Cleanup(d.Close)
	return d
}

// at counts from 1.
func at(row, col int) level.Cell { return level.Cell{Row: row - 1, Col: col - 1} }

func (d *desk) drag(held Modifiers, through ...level.Cell) {
	d.Tools.Press(through[0], held)
	for _, c := range through[1:] {
		d.Tools.Drag(c)
	}
	d.Tools.Release()
}

func (d *desk) paint(through ...level.Cell) { d.drag(Modifiers{}, through...) }

func (d *desk) place(m level.Mark, cells ...level.Cell) {
	d.Palette.SetInk(MarkInk(m))
	for _, c := range cells {
		d.paint(c)
	}
}

func (d *desk) want(rows string) {
	d.t.Helper()
	if got := strings.Join(d.Level().Text(), "/"); got != rows {
		d.t.Errorf("the level is %s, want %s", got, rows)
	}
}

func (d *desk) wantMarks(m level.Mark, cells ...level.Cell) {
	d.t.Helper()
	if got := d.Level().Marks(m); len(got)+len(cells) > 0 && !cmp.Equal(cells, got) {
		d.t.Errorf("the %v marks are %v, want %v", m, got, cells)
	}
}

func (d *desk) wantRefusal(words string) {
	d.t.Helper()
	if len(d.refusals) != 1 || !strings.Contains(d.refusals[0].Error(), words) {
		d.t.Errorf("the refusals are %v, want one that says %q", d.refusals, words)
	}
	d.refusals = nil
}

// paste does what the window does with the clipboard's text.
func (d *desk) paste(text string) {
	if own := d.Selection.Copied(text); own != nil {
		d.Selection.Paste(own)
	} else if !d.Playtest.Replay(text) {
		read, err := fileio.Read(strings.NewReader(text), "the clipboard", fileio.ReadOptions{})
		if err != nil {
			d.refusals = append(d.refusals, err)
			return
		}
		d.Selection.Paste(read.Pack.At(0))
	}
}
