package generate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func mazeOptions(mostDoors int) *rapid.Generator[MazeOptions] {
	return rapid.Custom(func(t *rapid.T) MazeOptions {
		return MazeOptions{
			Doors: rapid.IntRange(0, mostDoors).Draw(t, "doors"), Style: rapid.SampledFrom(MazeStyles()).Draw(t, "style"),
			Loops: rapid.IntRange(0, 100).Draw(t, "loops"), Seed: rapid.Uint64().Draw(t, "seed"),
		}
	})
}

func mustMaze(t rapid.TB, rows, cols int, o MazeOptions) *level.Level {
	t.Helper()
	l, err := Maze(context.Background(), rows, cols, o)
	if err != nil {
		t.Fatalf("%dx%d, %+v: %v", rows, cols, o, err)
	}
	return l
}

// checkLocks fails unless l has count doors that old has not, and its start requires them all.
func checkLocks(t rapid.TB, l *level.Level, old level.Letters, count int) {
	t.Helper()
	a, err := solver.Analyze(context.Background(), l, solver.Request{Parts: solver.Roles})
	if err != nil || a.Roles.Err != nil {
		t.Fatalf("%q: %v, %v", l.Text(), err, a.Roles.Err)
	}
	doors, _ := l.Letters()
	added, required := doors&^old, a.Roles.Value.Letters(keys.Required)
	if added.Len() != count || added&^required != 0 || a.Roles.Value.Verdict == keys.Unsolvable {
		t.Fatalf("%q: new doors %v, required %v, %v; want %d", l.Text(), added, required, a.Roles.Value.Verdict, count)
	}
}

// stepsToExit measures the way out with every door open.
func stepsToExit(l *level.Level) int {
	start, _ := l.Start()
	steps := map[level.Cell]int{start: 0}
	for queue := []level.Cell{start}; len(queue) > 0; queue = queue[1:] {
		if l.At(queue[0]) == level.Exit {
			return steps[queue[0]]
		}
		for _, d := range level.Directions() {
			if _, seen := steps[queue[0].Step(d)]; !seen && l.At(queue[0].Step(d)) != level.Wall {
				steps[queue[0].Step(d)], queue = steps[queue[0]]+1, append(queue, queue[0].Step(d))
			}
		}
	}
	return -1
}

func TestMazeNeedsEveryDoor(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		rows, cols := rapid.IntRange(12, 50).Draw(t, "rows"), rapid.IntRange(12, 50).Draw(t, "cols")
		o := mazeOptions(min(rows*cols/30, 26)).Draw(t, "options")
		l := mustMaze(t, rows, cols, o)
		checkLocks(t, l, 0, o.Doors)
		text, walled := strings.Join(l.Text(), ""), l
		for letter := range level.Letter(o.Doors) {
			if strings.Count(text, letter.String()) != 1 || strings.Count(text, strings.ToLower(letter.String())) != 1 {
				t.Fatalf("%q has not one door and one key for %v", l.Text(), letter)
			}
			walled = walled.With(slices.Collect(l.Find(level.Key(letter)))[0], level.Wall)
		}
		if l.Rows() != rows || l.Cols() != cols || strings.Count(text, "*") != 1 || stepsToExit(walled) != stepsToExit(l) {
			t.Fatalf("%q has the wrong size, not one exit, or a key on the way out", l.Text())
		}
	})
}

func TestTinyMazeIsRightOrRefused(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		o := mazeOptions(4).Draw(t, "options")
		l, err := Maze(context.Background(), rapid.IntRange(1, 8).Draw(t, "rows"), rapid.IntRange(1, 8).Draw(t, "cols"), o)
		if outcome.KindOf(err) != outcome.Impossible {
			checkLocks(t, l, 0, o.Doors)
		}
	})
}

func TestSeedFixesTheMaze(t *testing.T) {
	want := map[MazeStyle][]string{
		MazeCorridors: {
			"########################",
			"#*#...#.....#.#a#@.....#",
			"#.#.#.###.###.#.####.#.#",
			"#...#.....#...#...##...#",
			"#########B#.#.#.#.####.#",
			"#.....#.....#.#.#...b#.#",
			"#.#.###.#######.######.#",
			"#...#...#.........##...#",
			"#.#.#.###########.##.#.#",
			"#...............A......#",
			"########################",
		},
		MazeRooms: {
			"########################",
			"#....*#...#...b#......@#",
			"#.....#........#.......#",
			"#.....#...######.......#",
			"###.#####.#....#.#######",
			"#.....#...#.........#.a#",
			"#.....#...###.##....#..#",
			"#.....#...#....####.#..#",
			"#.....#...#.........#..#",
			"#.....B...A....#.......#",
			"########################",
		},
		MazeCaves: {
			"########################",
			"#.......##..###........#",
			"#....#......###*..##...#",
			"##...#...#.a########...#",
			"#...##...#####.######..#",
			"#@..##.#####...#...##.##",
			"######A####...##...##.##",
			"###..#...##......###...#",
			"#b...##.......####.....#",
			"#.........#...B........#",
			"########################",
		},
	}
	for _, style := range MazeStyles() {
		if diff := cmp.Diff(want[style], mustMaze(t, 11, 24, MazeOptions{Doors: 2, Style: style, Loops: 50, Seed: 7}).Text()); diff != "" {
			t.Errorf("%v:\n%s", style, diff)
		}
	}
}

func TestMoreLoopsOpenMoreWalls(t *testing.T) {
	for _, style := range MazeStyles() {
		var walls []int
		for _, loops := range []int{100, 40, 0} {
			walls = append(walls, strings.Count(strings.Join(mustMaze(t, 70, 70, MazeOptions{Doors: 3, Style: style, Loops: loops}).Text(), ""), "#"))
		}
		if walls[0] >= walls[1] || walls[1] >= walls[2] {
			t.Errorf("%v: %v walls for 100, 40 and 0 percent", style, walls)
		}
	}
}

func TestMazeRefusals(t *testing.T) {
	ctx, whole := t.Context(), level.Rect{}
	refusal := func(_ *level.Level, err error) error { return err }
	one := MazeOptions{Doors: 1}
	field := leveltest.Parse(t, "@.......*", ".........", ".........", ".........", ".........", ".........")
	for want, err := range map[string]error{
		"there are letters for 0 to 26":       refusal(Maze(ctx, 50, 50, MazeOptions{Doors: 27})),
		"use 0 to 100":                        refusal(Maze(ctx, 50, 50, MazeOptions{Loops: -1})),
		"use corridors, rooms or caves":       refusal(Maze(ctx, 50, 50, MazeOptions{Style: 3})),
		"has no cells":                        refusal(Maze(ctx, 0, 50, one)),
		"no room for both a start and":        refusal(Maze(ctx, 1, 1, MazeOptions{})),
		"5x5 cells of corridors are too few":  refusal(Maze(ctx, 5, 5, MazeOptions{Doors: 9})),
		"too few narrow passages":             refusal(AddDoors(ctx, field, whole, one)),
		"no exit can be reached from the":     refusal(AddDoors(ctx, leveltest.Parse(t, "..@.Z.*"), whole, one)),
		"letters left for only 25 more doors": refusal(AddDoors(ctx, leveltest.Parse(t, "z.@...*"), whole, MazeOptions{Doors: 26})),
		"the selection is outside":            refusal(FillMaze(ctx, field, level.Span(level.Cell{Row: 9}, level.Cell{Row: 12}), one)),
		"need not cross the selection":        refusal(FillMaze(ctx, field, level.Span(level.Cell{Row: 2}, level.Cell{Row: 5, Col: 8}), one)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if err := refusal(Maze(cancelled, 50, 50, one)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestAddDoorsChangesOnlyFloor(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		walls := mazeOptions(3).Draw(t, "drawn")
		drawn := mustMaze(t, 31, 31, walls)
		old, _ := drawn.Letters()
		o := mazeOptions(2).Draw(t, "options")
		l, err := AddDoors(context.Background(), drawn, level.Rect{}, o)
		if walls.Loops > 0 && outcome.KindOf(err) == outcome.Impossible {
			return // loops can leave nothing that a door would block
		}
		if err != nil {
			t.Fatalf("%q: %v", drawn.Text(), err)
		}
		checkLocks(t, l, old, o.Doors)
		for c := range l.Bounds().Cells() {
			if now := l.At(c); now != drawn.At(c) && (drawn.At(c) != level.Floor || !now.IsDoor() && !now.IsKey()) {
				t.Fatalf("%v on %v became %v", drawn.At(c), c, now)
			}
		}
	})
}

func TestAddDoorsBlocksWidePassagesAndAddsEnds(t *testing.T) {
	for _, rows := range [][]string{
		{"@.........", "..........", "#.######..", "#.######..", "#.######.*"},
		{"@...#....", ".........", "....#....", "#.######.", "....#....", ".........", "....#...*", "#.#######", "...######"},
		{".....#...", ".###.#.#.", ".#.....#.", ".#.#####.", ".#.#....."},
	} {
		l, err := AddDoors(t.Context(), leveltest.Parse(t, rows...), level.Rect{}, MazeOptions{Doors: 1})
		if err != nil {
			t.Fatalf("%q: %v", rows, err)
		}
		checkLocks(t, l, 0, 1)
	}
}

func TestFillKeepsWhatIsOutsideAndStaysSolvable(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		drawn := mustMaze(t, 25, 25, mazeOptions(0).Draw(t, "drawn"))
		marked := leveltest.DistinctCells(drawn, 2).Draw(t, "marked")
		drawn = leveltest.Crowd(t, drawn, marked, nil)
		corner := func() level.Cell {
			return level.Cell{Row: rapid.IntRange(0, 24).Draw(t, "row"), Col: rapid.IntRange(0, 24).Draw(t, "col")}
		}
		area, o := level.Span(corner(), corner()), mazeOptions(3).Draw(t, "options")
		l, err := FillMaze(context.Background(), drawn, area, o)
		if o.Doors > 0 && outcome.KindOf(err) == outcome.Impossible {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		checkLocks(t, l, 0, o.Doors)
		for c := range l.Bounds().Cells() {
			was := drawn.At(c)
			if kept := !area.Contains(c) || was == level.Start || was == level.Exit; kept && l.At(c) != was {
				t.Fatalf("%v on %v became %v", was, c, l.At(c))
			} else if !kept && slices.Contains(marked, c) && l.At(c) != level.Floor {
				t.Fatalf("the mark on %v is on %v", c, l.At(c))
			}
		}
	})
}

func TestFillBetweenStartAndExit(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", 25)}, 15)
	drawn := leveltest.Parse(t, rows...).With(level.Cell{}, level.Start).With(level.Cell{Col: 24}, level.Exit)
	for _, style := range MazeStyles() {
		l, err := FillMaze(t.Context(), drawn, level.Span(level.Cell{Col: 3}, level.Cell{Row: 14, Col: 21}), MazeOptions{Doors: 3, Style: style})
		if err != nil {
			t.Fatal(err)
		}
		checkLocks(t, l, 0, 3)
	}
}

func TestCandidatesCanBeMadeAgainFromTheirSeeds(t *testing.T) {
	build := func(o MazeOptions) (*level.Level, error) { return Maze(t.Context(), 15, 15, o) }
	candidates, err := Candidates(t.Context(), 3, MazeOptions{Doors: 3, Seed: 40}, build)
	if err != nil || len(candidates) != 3 || candidates[0].Level.Equal(candidates[1].Level) {
		t.Fatalf("%v, %v", candidates, err)
	}
	for _, c := range candidates {
		if !c.Level.Equal(mustMaze(t, 15, 15, MazeOptions{Doors: 3, Seed: c.Seed})) || c.Steps <= stepsToExit(c.Level) || c.Backtracks == 0 || c.ValidStarts == 0 {
			t.Errorf("seed %d: %s", c.Seed, c.Figures())
		}
	}
	if _, err := Candidates(t.Context(), 1, MazeOptions{Doors: 1}, func(o MazeOptions) (*level.Level, error) {
		return Maze(t.Context(), 2, 2, o)
	}); outcome.KindOf(err) != outcome.Impossible {
		t.Errorf("got %v when nothing fits", err)
	}
	if got := (Candidate{Steps: 40, Backtracks: 10, ValidStarts: 9}).Figures(); got != "at most 40 steps, 25% backtracking, 9 valid starts" {
		t.Error(got)
	}
}

func TestCandidateHasNoWayOutOnlyIfThatIsProved(t *testing.T) {
	for row, want := range map[string]string{
		"@!&*": "at most 3 steps, 0% backtracking, 1 valid start",
		"@A*":  "no way out, 0 valid starts",
		"@aA*": "at most 3 steps, 0% backtracking, 1 valid start",
	} {
		c, err := measureCandidate(t.Context(), leveltest.Parse(t, row), 0, 0)
		if err != nil || c.Figures() != want {
			t.Errorf("%s with no time: %q, %v", row, c.Figures(), err)
		}
	}
}

// The target is under 0.1 s for 26 doors.
func BenchmarkMaze50(b *testing.B) {
	for _, style := range MazeStyles() {
		b.Run(fmt.Sprint(style), func(b *testing.B) {
			var worst time.Duration
			for seed := uint64(0); b.Loop(); seed++ {
				begin := time.Now()
				mustMaze(b, 50, 50, MazeOptions{Doors: 26, Style: style, Loops: 20, Seed: seed})
				worst = max(worst, time.Since(begin))
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
