package keys_test

import (
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

type knownDungeon struct {
	name       string
	level      *level.Level
	verdict    keys.Verdict
	win, stuck int
}

func zelda(t testing.TB) (dungeons []knownDungeon) {
	table := must(os.ReadFile(leveltest.Shared(t, "data/zelda/answers.tsv")))(t)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(strings.ReplaceAll(line, "never", strconv.Itoa(leveltest.Never)))
		var file struct {
			Levels []struct {
				Rows   []string
				Stairs [][]level.Cell
			}
		}
		err := json.Unmarshal(must(os.ReadFile(leveltest.Shared(t, "data/zelda/"+fields[0]+".maze")))(t), &file)
		if err != nil {
			t.Fatal(err)
		}
		l := leveltest.Stairs(t, leveltest.Parse(t, file.Levels[0].Rows...), slices.Concat(file.Levels[0].Stairs...)...)
		number := func(i int) int { return must(strconv.Atoi(fields[i]))(t) }
		dungeons = append(dungeons, knownDungeon{fields[0], l, keys.Verdict(number(1)), number(2), number(3)})
	}
	if len(dungeons) == 0 {
		t.Fatal("no dungeon was read")
	}
	return dungeons
}

// movesOf returns the fewest moves to win and to be stuck, each proved and replayed.
func movesOf(t *testing.T, s *keys.Starts) (win, stuck int) {
	t.Helper()
	l := s.Level()
	start, _ := l.Start()
	safety := must(must(keys.CheckSafety(t.Context(), l, start, ample))(t).Shorten(t.Context(), ample))(t)
	if safety.State == keys.Unwinnable {
		return leveltest.Never, leveltest.Never
	}
	route := must(s.Walkthrough(t.Context(), start, ample))(t)
	if err := keys.Check(l, start, route.Route); err != nil || !route.Shortest {
		t.Fatalf("%q: %v in %+v", l.Text(), err, route)
	}
	if safety.State == keys.Safe {
		return len(route.Route), leveltest.Never
	}
	replayed := must(s.Stuck(t.Context(), start, safety.Softlock.Route))(t)
	if replayed == nil || replayed.Route != safety.Softlock.Route || !safety.Softlock.Shortest {
		t.Fatalf("%q: %+v replays as %+v", l.Text(), safety.Softlock, replayed)
	}
	return len(route.Route), len(replayed.Route)
}

func TestZeldaDungeons(t *testing.T) {
	for _, d := range zelda(t) {
		s := classify(t, d.level)
		start, _ := d.level.Start()
		if win, stuck := movesOf(t, s); s.At(start) != d.verdict || win != d.win || stuck != d.stuck {
			t.Errorf("%s: %v, win %d, stuck %d; want %v, %d, %d", d.name, s.At(start), win, stuck, d.verdict, d.win, d.stuck)
		}
	}
}

func TestKnownDungeons(t *testing.T) {
	for _, c := range leveltest.DungeonCases(t) {
		s := classify(t, c.Level)
		if win, stuck := movesOf(t, s); !slices.Equal(s.Map(), c.Map) || win != c.Win || stuck != c.Stuck {
			t.Errorf("%q: %q, win %d, stuck %d; want %q, %d, %d", c.Level.Text(), s.Map(), win, stuck, c.Map, c.Win, c.Stuck)
		}
	}
}
