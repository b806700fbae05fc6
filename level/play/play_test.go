package play_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

func TestStepGivesTheSharedAnswers(t *testing.T) {
	for _, c := range leveltest.DungeonCases(t) {
		start, _ := c.Level.Start()
		if x := leveltest.Explore(c.Level, start); x.Win != c.Win || x.Stuck != c.Stuck {
			t.Errorf("%q: win %d and stuck %d, want %d and %d", c.Level.Text(), x.Win, x.Stuck, c.Win, c.Stuck)
		}
	}
}

func TestReplayNamesTheFirstFault(t *testing.T) {
	for _, c := range []struct{ row, route, want string }{
		{"@!&?*", "RRRR", "<nil>"},
		{"@*?", "RRL", "<nil>"},
		{"@*", "RL", "move 2 comes after play has ended on the exit at row 1, column 2"},
		{"@*", "é", "move 1 is 'é'; use U, D, L or R, or T on stairs"},
		{"@*", "T", "move 1 takes stairs at row 1, column 1, where there are none"},
		{"@*", "U", "move 1 leaves the grid"},
		{"@#", "R", "move 1 walks into the wall at row 1, column 2"},
		{"@A", "R", "move 1 enters door A at row 1, column 2 without its key"},
		{"@!&&", "RRLRR", "move 5 enters the lock at row 1, column 4 without a small key"},
		{"@/:", "RR", "move 2 walks into the shut gate at row 1, column 3"},
		{"@<", "R", "move 1 goes against a one-way tile between row 1, column 1 and row 1, column 2"},
		{"@>", "RL", "move 2 goes against a one-way tile between row 1, column 2 and row 1, column 1"},
	} {
		if _, err := play.New(leveltest.Parse(t, c.row)).Replay(level.Cell{}, c.route); fmt.Sprint(err) != c.want {
			t.Errorf("%s on %s: %v, want %s", c.route, c.row, err, c.want)
		}
	}
}

func TestBoardShowsWhatTheRulesSee(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Dungeon(4, 5).Draw(t, "level")
		game, board := play.New(l), l
		start, _ := l.Start()
		s, _ := game.Begin(start)
		for _, move := range rapid.SliceOfN(rapid.SampledFrom([]level.Direction("UDLRT")), 40, 40).Draw(t, "moves") {
			if next, obstacle := game.Step(s, move); obstacle == play.None {
				s, board = next, play.Enter(board, next.Cell)
			}
		}
		for c := range l.Bounds().Cells() {
			if shown := board.At(c).PlaysAs(); !l.At(c).Kind().Lettered && shown != game.At(s, c) {
				t.Fatalf("%v shows %v but plays as %v", c, shown, game.At(s, c))
			}
		}
	})
}
