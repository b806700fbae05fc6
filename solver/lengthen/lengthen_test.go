package lengthen_test

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/lengthen"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// patient is a time that only a broken search uses up. The prover may give up after a fiftieth of it,
// which must still be far longer than a busy machine pauses for.
const patient = 10 * time.Minute

func at(row, col int) level.Cell { return level.Cell{Row: row - 1, Col: col - 1} }

func parse(t rapid.TB, rows string) *level.Level {
	t.Helper()
	return leveltest.Parse(t, strings.Fields(rows)...)
}

func readShared[T any](t testing.TB, path string) (entries []T) {
	t.Helper()
	data, err := os.ReadFile(leveltest.Shared(t, path))
	if err == nil {
		err = json.Unmarshal(data, &entries)
	}
	if err != nil || len(entries) == 0 {
		t.Fatalf("read %d entries of %s: %v", len(entries), path, err)
	}
	return entries
}

// solveUntil stops the search at the first result that is enough.
func solveUntil(t rapid.TB, l *level.Level, o lengthen.Options, enough func(lengthen.Result) bool) lengthen.Result {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	if o.Time == 0 {
		o.Time = patient
	}
	o.Progress = func(r lengthen.Result) {
		if enough(r) {
			stop()
		}
	}
	r, err := lengthen.Solve(ctx, l, o)
	if err != nil {
		t.Fatalf("%q: %v", l.Text(), err)
	}
	for i, d := range r.Designs[1:] {
		if before := r.Designs[i]; len(d.Walls) <= len(before.Walls) || d.Distance() <= before.Distance() {
			t.Fatalf("%d walls give %d, after %d gave %d", len(d.Walls), d.Distance(), len(before.Walls), before.Distance())
		}
	}
	return r
}

func reaches(distance int) func(lengthen.Result) bool {
	return func(r lengthen.Result) bool { return r.Best().Distance() >= distance }
}

func never(lengthen.Result) bool { return false }

func gains(r lengthen.Result) bool { return len(r.Designs) > 1 }

func wantProved(t rapid.TB, l *level.Level, o lengthen.Options, distance int) lengthen.Result {
	t.Helper()
	r := solveUntil(t, l, o, never)
	if best := r.Best(); !r.Proved || best.Distance() != distance || len(best.Walls) > o.MaxWalls {
		t.Fatalf("%q under %+v: %d by %v (proved: %v), want %d", l.Text(), o, best.Distance(), best.Walls, r.Proved, distance)
	}
	return r
}

type sharedCase struct {
	Rows           []string
	Walls, Longest int
}

func (c sharedCase) verify(t testing.TB) {
	wantProved(t, leveltest.Parse(t, c.Rows...), lengthen.Options{MaxWalls: c.Walls}, c.Longest)
}

func TestSharedCasesAreProved(t *testing.T) {
	for _, c := range readShared[sharedCase](t, "cases/lengthen.json") {
		c.verify(t)
	}
}

type patheryMap struct {
	Rows          []string
	Starts        [2]level.Cell
	Via           []level.Cell
	Walls, Record int
}

func (m patheryMap) solve(t testing.TB, seed uint64, limit time.Duration, enough func(lengthen.Result) bool) lengthen.Result {
	o := lengthen.Options{MaxWalls: m.Walls, Starts: level.Span(m.Starts[0], m.Starts[1]), Via: m.Via, Seed: seed, Time: limit}
	return solveUntil(t, leveltest.Parse(t, m.Rows...), o, enough)
}

func TestPatheryRecordsAreReached(t *testing.T) {
	for _, m := range readShared[patheryMap](t, "data/pathery/maps.json") {
		if got := m.solve(t, 0, patient, reaches(m.Record)).Best().Distance(); got != m.Record {
			t.Errorf("%q: %d, but the record is %d", m.Rows, got, m.Record)
		}
	}
}

// judge returns the walk of a designed level, or -1 if the design breaks a rule.
func judge(l, designed *level.Level) int {
	start, _ := l.Start()
	before, after := leveltest.Explore(l, start), leveltest.Explore(designed, start)
	reached := leveltest.Entered(designed, after)
	for c := range leveltest.Entered(l, before) {
		if !reached[c] && (!l.RuleAt(c).Wins || slices.Contains(l.Marked(), c)) && !mayBeWalled(l, c) {
			return -1
		}
	}
	if before.Win != leveltest.Never && before.Stuck == leveltest.Never && after.Stuck != leveltest.Never {
		return -1
	}
	return after.Win
}

func mayBeWalled(l *level.Level, c level.Cell) bool {
	return (l.At(c) == level.Floor || l.RuleAt(c).String() == "slides") && !slices.Contains(l.Marked(), c)
}

// longest tries every way to add at most so many walls on the cells.
func longest(l *level.Level, cells []level.Cell, walls int, measure func(*level.Level) int) int {
	best := measure(l)
	for i := 0; walls > 0 && i < len(cells); i++ {
		best = max(best, longest(l.With(cells[i], level.Wall), cells[i+1:], walls-1, measure))
	}
	return best
}

// roomy opens most of the walls of a dungeon, so that it can be won and lengthened more often.
func roomy(t *rapid.T, l *level.Level) *level.Level {
	for c := range l.Bounds().Cells() {
		if tile := l.At(c); tile != level.Start && tile != level.Exit && rapid.Bool().Draw(t, "opened") {
			l = l.With(c, level.Floor)
		}
	}
	return l
}

func TestDungeonsAgreeWithTryingEveryDesign(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 3 {
			l := roomy(t, leveltest.Dungeon(4, 5).Draw(t, "level"))
			cells := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool { return !mayBeWalled(l, c) })
			o := lengthen.Options{MaxWalls: rapid.IntRange(1, 3).Draw(t, "walls")}
			if len(cells) <= 8 && rapid.Bool().Draw(t, "no limit") {
				o.MaxWalls = lengthen.NoLimit
			}
			if judge(l, l) < 0 {
				if _, err := lengthen.Solve(t.Context(), l, o); outcome.KindOf(err) == 0 {
					t.Fatalf("%q cannot be won, but got %v", l.Text(), err)
				}
				continue
			}
			want := longest(l, cells, o.MaxWalls, func(designed *level.Level) int { return judge(l, designed) })
			for _, d := range wantProved(t, l, o, want).Designs {
				if got := judge(l, d.Apply(l)); got != d.Distance() {
					t.Fatalf("%q with %v takes %d, not %d", l.Text(), d.Walls, got, d.Distance())
				}
			}
		}
	})
}

func TestEveryRuleAgreesWithTryingEveryDesign(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(leveltest.ItemRules, leveltest.AnyRules).Filter(leveltest.IsSmall).Draw(t, "level")
		if _, hasStart := l.Start(); !hasStart || !l.HasGoal() || judge(l, l) < 0 && !l.Has((*rule.Rule).Forces) {
			t.Skip("there is no walk to lengthen")
		}
		t.Log(leveltest.Describe(l))
		cells := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool { return !mayBeWalled(l, c) })
		o := lengthen.Options{MaxWalls: rapid.IntRange(1, 2).Draw(t, "walls"), Time: patient}
		if want := longest(l, cells, o.MaxWalls, func(designed *level.Level) int { return judge(l, designed) }); want >= 0 {
			wantProved(t, l, o, want)
		} else if _, err := lengthen.Solve(t.Context(), l, o); outcome.KindOf(err) != outcome.Impossible {
			t.Fatalf("no design wins, but got %v", err)
		}
	})
}

func TestTidyWallsAreStraightRunsFromDrawnOnesOutsideWhatIsProtected(t *testing.T) {
	l, protected := parse(t, "@....... ........ ........ ........ .......*"), level.Span(at(1, 6), at(5, 8))
	o := lengthen.Options{MaxWalls: 8, Tidy: true, Protected: []level.Rect{protected}, Time: 2 * time.Second}
	best := solveUntil(t, l, o, reaches(19)).Best()
	designed := best.Apply(l)
	for _, wall := range best.Walls {
		whole := func(run level.Rect) bool {
			return !slices.ContainsFunc(slices.Collect(run.Cells()), func(c level.Cell) bool { return designed.At(c) != level.Wall })
		}
		runs := []level.Rect{level.Span(wall, level.Cell{Col: wall.Col}), level.Span(wall, level.Cell{Row: 4, Col: wall.Col}), level.Span(wall, level.Cell{Row: wall.Row})}
		if protected.Contains(wall) || !slices.ContainsFunc(runs, whole) {
			t.Errorf("the wall on %v in %q", wall, designed.Text())
		}
	}
	if best.Distance() <= 11 {
		t.Errorf("the walk stays at %d", best.Distance())
	}
}

func TestThreeWallsOnIceReachThePublishedRecord(t *testing.T) {
	l := leveltest.Own(t, []string{"~~~~~~@", "~~~~~~~", "~~~*~~~", "~~~~~~~", "~~~~~~~", "~~~~~~~"}, "~=Ice=slides")
	if r := wantProved(t, l, lengthen.Options{MaxWalls: 3}, 11); !r.Unsolvable {
		t.Error("the bare ice is said to have a walk")
	}
}

func TestADungeonWithIceAndACrateGainsFromManyWalls(t *testing.T) {
	read, err := fileio.ReadFile("../../examples/temple.maze", fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	enough := func(r lengthen.Result) bool {
		return r.Best().Distance() >= r.Before().Distance()+40 && len(r.Best().Walls) > 4
	}
	if r := solveUntil(t, read.Pack.At(0), lengthen.Options{MaxWalls: 8}, enough); !enough(r) {
		t.Errorf("%d walls take the walk from %d to %d", len(r.Best().Walls), r.Before().Distance(), r.Best().Distance())
	}
}

// viaDistance adds up the legs of a walk on a level of floor, walls and exits, or returns -1.
func viaDistance(l *level.Level, from, via []level.Cell) (total int) {
	for leg := 0; leg <= len(via); leg++ {
		isGoal := func(c level.Cell) bool {
			return leg < len(via) && c == via[leg] || leg == len(via) && l.At(c) == level.Exit
		}
		seen := map[level.Cell]bool{}
		for ; !slices.ContainsFunc(from, isGoal); total++ {
			var next []level.Cell
			for _, c := range from {
				for _, d := range level.Directions() {
					if to := c.Step(d); l.At(to) != level.Wall && !seen[to] {
						seen[to], next = true, append(next, to)
					}
				}
			}
			from = next
			if from == nil {
				return -1
			}
		}
		from = via[min(leg, len(via)):min(leg+1, len(via))]
	}
	return total
}

func TestCheckpointsStartsAndAreasAgreeWithTryingEveryDesign(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Grid(5, 6, "..........#*").Draw(t, "level")
		cell := rapid.SampledFrom(slices.Collect(l.Bounds().Cells()))
		o := lengthen.Options{MaxWalls: rapid.IntRange(1, 3).Draw(t, "walls"), Via: rapid.SliceOfN(cell, 0, 3).Draw(t, "via"), Area: l.Bounds()}
		corner := cell.Draw(t, "start")
		o.Starts = level.Span(corner, corner.Add(level.Cell{Row: rapid.IntRange(0, 2).Draw(t, "more starts")})).Intersect(l.Bounds())
		if rapid.Bool().Draw(t, "area") {
			o.Area = level.Span(cell.Draw(t, "corner"), cell.Draw(t, "corner"))
		}
		starts := slices.DeleteFunc(slices.Collect(o.Starts.Cells()), func(c level.Cell) bool { return l.At(c) == level.Wall })
		measure := func(designed *level.Level) int { return viaDistance(designed, starts, o.Via) }
		if measure(l) < 0 {
			if _, err := lengthen.Solve(t.Context(), l, o); outcome.KindOf(err) == 0 {
				t.Fatalf("%q has no walk, but got %v", l.Text(), err)
			}
			return
		}
		cells := slices.DeleteFunc(slices.Collect(o.Area.Cells()), func(c level.Cell) bool {
			return l.At(c) != level.Floor || o.Starts.Contains(c) || slices.Contains(o.Via, c)
		})
		wantProved(t, l, o, longest(l, cells, o.MaxWalls, measure))
	})
}

func TestWithoutALimitAnEmptyRoomIsTheLongestRoom(t *testing.T) {
	l, _ := level.New(9, 11)
	l = l.With(at(2, 2), level.Start).With(at(7, 4), level.Exit)
	snake, err := room.Solve(t.Context(), l, room.Options{Budget: patient})
	if err != nil || !snake.Proved {
		t.Fatal(snake, err)
	}
	wantProved(t, l, lengthen.Options{MaxWalls: lengthen.NoLimit}, snake.Distance)
}

func TestNoWallOfAProvedDesignIsIdle(t *testing.T) {
	l := parse(t, "@...* .###. .....")
	if got := wantProved(t, l, lengthen.Options{MaxWalls: 2}, 8).Best().Walls; len(got) != 1 {
		t.Errorf("it adds %v, where one wall does", got)
	}
}

func TestWhatIsLackingIsNamed(t *testing.T) {
	for _, c := range []struct {
		rows    string
		options lengthen.Options
		kind    outcome.Kind
		words   string
	}{
		{"..*", lengthen.Options{}, outcome.Lacking, "no start"},
		{"@..", lengthen.Options{}, outcome.Lacking, "no exit"},
		{"@#*", lengthen.Options{Starts: level.Span(at(1, 2), at(1, 2))}, outcome.Lacking, "no player can stand"},
		{"@*#", lengthen.Options{Via: []level.Cell{at(1, 3)}}, outcome.Lacking, "checkpoint 1 is in the wall on row 1, column 3"},
		{"@Aa*", lengthen.Options{}, outcome.Impossible, "make the level solvable"},
		{"@*#.", lengthen.Options{Via: []level.Cell{at(1, 4)}}, outcome.Impossible, "checkpoints in order"},
	} {
		c.options.Time = patient
		_, err := lengthen.Solve(t.Context(), parse(t, c.rows), c.options)
		if outcome.KindOf(err) != c.kind || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%s: %v, want %q", c.rows, err, c.words)
		}
	}
}
