package play_test

import (
	"fmt"
	"slices"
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

func TestStepGivesTheSharedAnswersUnderEveryRule(t *testing.T) {
	for _, c := range leveltest.RuleCases(t) {
		start, _ := c.Level.Start()
		if x := leveltest.Explore(c.Level, start); x.Win != c.Win || x.Stuck != c.Stuck {
			t.Errorf("%s: win %d and stuck %d, want %d and %d", leveltest.Describe(c.Level), x.Win, x.Stuck, c.Win, c.Stuck)
		}
	}
}

func TestBoardShowsWhatTheRulesSee(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.AnyRules.Draw(t, "level")
		game := play.New(l)
		start, _ := l.Start()
		m, _ := game.First(start)
		for _, move := range rapid.SliceOfN(rapid.SampledFrom([]level.Direction("UDLRT")), 40, 40).Draw(t, "moves") {
			want, _ := game.Step(m.State, move)
			if m, _ = game.Next(m, move); m.State != want {
				t.Fatalf("a watched move ends in %v, not %v", m.State, want)
			}
		}
		for c := range l.Bounds().Cells() {
			shown, r := m.Board.At(c), l.RuleAt(c)
			_, isShut := game.Lacks(m.State, c)
			if l.Kind(shown).Switched != 0 && isShut != (shown == level.GateShut) || game.Used(m.State, c) && shown != level.Floor || r.Hole && !game.Used(m.State, c) && shown == level.Floor {
				t.Fatalf("%s: %v shows %s", leveltest.Describe(l), c, l.Name(shown))
			}
		}
		if !slices.Equal(slices.SortedFunc(slices.Values(m.Board.Marks(level.Crate)), level.Cell.Compare), game.Crates(m.State)) {
			t.Fatalf("the crates show on %v", m.Board.Marks(level.Crate))
		}
	})
}

func TestHintsAndMotion(t *testing.T) {
	l := leveltest.Own(t, []string{"3@.~~.12", "#4######"}, "1=Boots=gives boots", "2=Vault=needs 3 gem", "3=Water=needs boots", "4=Pit=hole", "~=Ice=slides")
	game := play.New(leveltest.Marked(t, l, level.Crate, level.Cell{Col: 2}))
	for route, want := range map[string]string{"L": "The Water needs the Boots.", "D": "Only a crate can fill the hole.", "RRR": "The crate will not move."} {
		s, _ := game.Replay(level.Cell{Col: 1}, route[:len(route)-1])
		move := level.Direction(route[len(route)-1])
		if _, obstacle := game.Step(s, move); game.Hint(s, move, obstacle) != want {
			t.Errorf("after %s: %q", route, game.Hint(s, move, obstacle))
		}
	}
	moments := game.Watch(level.Cell{Col: 1}, "RR")
	if got := fmt.Sprint(len(moments[1].Motion.Crate), len(moments[1].Motion.Player), len(moments[2].Motion.Player), moments[2].Cell); got != "4 1 2 row 1, column 5" {
		t.Errorf("got %s", got)
	}
}
