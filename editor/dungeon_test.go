package editor

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestStairsTakeTwoClicksOrOneDrag(t *testing.T) {
	d := newDesk(t, "..#.@")
	d.place(level.Stairs, at(1, 1))
	if end, ok := d.Tools.PendingEnd(); !ok || end != at(1, 1) || d.Document.Modified() {
		t.Errorf("after one click the pending end is %v, %v", end, ok)
	}
	d.paint(at(1, 3))
	d.want("....@")
	d.wantMarks(level.Stairs, at(1, 1), at(1, 3))
	d.paint(at(1, 2), at(1, 4), at(1, 5))
	d.want("....@")
	d.wantMarks(level.Stairs, at(1, 1), at(1, 3), at(1, 2), at(1, 5))
	d.paint(at(1, 4), at(1, 1))
	d.wantMarks(level.Stairs, at(1, 2), at(1, 5), at(1, 4), at(1, 1))
	d.drag(Modifiers{Erase: true}, at(1, 5))
	d.want("....@")
	d.wantMarks(level.Stairs, at(1, 4), at(1, 1))

	for _, takeBack := range []func(){d.Undo, d.Tools.Cancel, func() { d.paint(at(1, 2)) }} {
		d.paint(at(1, 2))
		takeBack()
		if _, ok := d.Tools.PendingEnd(); ok {
			t.Error("the first end was not taken back")
		}
		d.wantMarks(level.Stairs, at(1, 4), at(1, 1))
	}
}

func TestOneWayTilesPointAlongTheDrag(t *testing.T) {
	d := newDesk(t, "....../....../......")
	d.Palette.SetInk(TileInk(level.OneWayUp))
	d.Tools.SetMirror(Mirror{LeftRight: true})
	d.paint(at(1, 1), at(1, 3), at(2, 3))
	d.paint(at(3, 1))
	d.want(">>__<</..__../^....^")
	d.Tools.SetMirror(Mirror{})
	d.Tools.SetTool(FilledRectangle)
	d.paint(at(3, 5), at(2, 2))
	d.want(">>__<</.<<<<./^<<<<^")
}

func TestMovingOneEndKeepsStairsJoined(t *testing.T) {
	d := newDesk(t, "...../...../.....")
	d.place(level.Stairs, at(1, 1), at(3, 5))
	d.Selection.Set(level.Span(at(1, 1), at(2, 2)))
	d.Selection.Turn(RotateRight)
	d.Selection.Nudge(level.Right)
	d.wantMarks(level.Stairs, at(1, 3), at(3, 5))
	d.Selection.Deselect()
	d.Selection.Insert(level.Left)
	d.Resize(4, 6, Anchor{Row: Far}, level.Wall)
	d.want("######/....../....../......")
	d.wantMarks(level.Stairs, at(2, 3), at(4, 6))
	d.Resize(4, 5, Anchor{}, level.Floor)
	d.wantMarks(level.Stairs)
}

func TestTurnedOrPastedDungeonPlaysTheSame(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Dungeon(4, 4).Draw(t, "level")
		explore := func(l *level.Level) [3]int {
			start, _ := l.Start()
			x := leveltest.Explore(l, start)
			return [3]int{len(x.States), x.Win, x.Stuck}
		}
		d := deskOn(t, level.Single(l))
		d.Close()
		d.Selection.Turn(Turn(rapid.IntRange(0, 3).Draw(t, "turn")))
		text := d.Selection.Copy()
		d.AddLevels("Add", leveltest.Parse(t, "#"))
		d.paste(text)
		if got, want := explore(d.Level()), explore(l); got != want {
			t.Fatalf("%q has states, win and softlock %v, want %v", d.Level().Text(), got, want)
		}
	})
}

func (d *desk) walk(route string) {
	for _, move := range route {
		d.Playtest.Walk(level.Direction(move))
	}
}

func TestPlaytestObeysTheDungeonRules(t *testing.T) {
	d := deskOn(t, level.Single(leveltest.Stairs(t, leveltest.Parse(t, "=&@!/#.*>?"), at(1, 3), at(1, 7))))
	t.Cleanup(d.Close)
	d.Playtest.Start(at(1, 3))
	for _, step := range []struct{ route, board, hint string }{
		{"L", "=&@!/#.*>?", "The lock needs a small key."},
		{"RLLL", "=.@./#.*>?", "The gate is shut. A lever opens it."},
		{"RRR", ":.@./#.*>?", ""},
		{"LLTR", ":.@./#.*>?", "The exit needs 1 more treasure."},
		{"RRL", ":.@./#.*>.", "That is against the arrow."},
	} {
		d.walk(step.route)
		if p := d.Playtest.Play(); p.now().Board.Row(0) != step.board || p.Blocked() != step.hint || p.Won() {
			t.Errorf("after %s the board is %s and the hint is %q", step.route, p.now().Board.Row(0), p.Blocked())
		}
	}
}

func TestPastedMovesReplayOnTheirLevel(t *testing.T) {
	d := newDesk(t, "@*")
	d.AddLevels("Add", leveltest.Parse(t, "*&@!").WithInfo(level.Info{Name: "Act 1: keys"}))
	d.ShowLevel(0)
	d.paste("Act 1: keys: RLLL\r\n")
	p := d.Playtest.Play()
	p.Seek(1)
	if d.Index() != 1 || p.Len() != 4 || !slices.Equal(p.Held(), []Holding{{Tile: level.SmallKey, Count: 1}}) {
		t.Fatalf("level %d, %d moves", d.Index(), p.Len())
	}
	p.Seek(4)
	if p.Cell() != at(1, 1) {
		t.Errorf("the moves end on %v", p.Cell())
	}
	d.paste("Level 1: RR")
	d.wantRefusal("move 2 comes after play has ended")
	d.Playtest.Play().Seek(9)
	if !d.Playtest.Play().Won() {
		t.Error("the moves before the fault were not kept")
	}
	d.paste("Act 2: R")
	d.wantRefusal(`played on "Act 2"`)
}

func TestPlaytestSaysWhenThePlayerIsStuck(t *testing.T) {
	d := newDesk(t, "*&@!&.")
	outlook := func() Outlook {
		d.Until(t, "the move is judged", func() bool { return d.Playtest.Play().Outlook().Ready() })
		return d.Playtest.Play().Outlook().Value
	}
	d.Playtest.Start(at(1, 3))
	d.walk("R")
	if outlook().Stuck {
		t.Error("taking the key is a softlock")
	}
	d.walk("RRL")
	if got := outlook(); !got.Stuck || got.Move != 2 || !strings.HasPrefix(got.Sentence, "Spend the key on the lock at row 1, column 5") {
		t.Errorf("after the wrong lock: %+v", got)
	}
	d.walk("R")
	if !d.Playtest.Play().Outlook().Value.Stuck {
		t.Error("a player who walks on is not stuck until the move is judged")
	}
	d.Playtest.Play().Seek(1)
	d.walk("LLL")
	if d.Playtest.Play().Outlook().Value.Stuck {
		t.Error("a player who took the move back is stuck until the new ones are judged")
	}
	if outlook().Stuck || !d.Playtest.Play().Won() {
		t.Error("the last good state does not win")
	}
}
