package room_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// patient is a budget that no test should come near, however busy the machine.
const patient = 10 * time.Minute

type roomCase struct {
	Rows     []string
	Distance *int // nil if there is no design
}

func readCases(t testing.TB) []roomCase {
	t.Helper()
	data, err := os.ReadFile("testdata/rooms.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []roomCase
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	return cases
}

// verify solves the case, and says how the result differs from its answer.
func (c roomCase) verify(t testing.TB) {
	t.Helper()
	text := strings.NewReplacer("S", "@", "E", "*").Replace(strings.Join(c.Rows, "\n"))
	l := leveltest.Parse(t, strings.Fields(text)...)
	if c.Distance != nil {
		wantProved(t, l, *c.Distance)
	} else if _, err := room.Solve(t.Context(), l, room.Options{Budget: patient}); outcome.KindOf(err) != outcome.Impossible {
		t.Errorf("%q: got %v, want impossible", c.Rows, err)
	}
}

func wantProved(t testing.TB, l *level.Level, distance int) {
	t.Helper()
	d, err := room.Solve(t.Context(), l, room.Options{Budget: patient})
	if err != nil {
		t.Fatalf("%q: %v", l.Text(), err)
	}
	if d.Distance != distance || !d.Proved {
		t.Errorf("%q: distance %d, at most %d; want %d, proved", l.Text(), d.Distance, d.UpperBound, distance)
	}
}

// solveUntil stops the search as soon as it reports a design that is good enough, and returns that one.
func solveUntil(t testing.TB, l *level.Level, budget time.Duration, enough func(*room.Design) bool) (*room.Design, error) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var first *room.Design
	d, err := room.Solve(ctx, l, room.Options{Budget: budget, Progress: func(p room.Progress) {
		if first == nil && p.Best != nil && enough(p.Best) {
			first = p.Best
			stop()
		}
	}})
	return cmp.Or(first, d), err
}

func blank(t rapid.TB, rows, cols int) *level.Level {
	t.Helper()
	l, err := level.New(rows, cols)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func withCornerEnds(l *level.Level) *level.Level {
	return l.With(level.Cell{}, level.Start).With(level.Cell{Row: l.Rows() - 1, Col: l.Cols() - 1}, level.Exit)
}

// record is a published distance for an open room.
type record struct {
	rows, cols     int
	corners, exact bool
	distance       int
}

func (r record) level(t testing.TB) *level.Level {
	if r.corners {
		return withCornerEnds(blank(t, r.rows, r.cols))
	}
	return blank(t, r.rows, r.cols)
}

func readRecords(t testing.TB) []record {
	t.Helper()
	data, err := os.ReadFile(leveltest.Shared(t, "data/snakes/records.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	var records []record
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var r record
		var ends, status string
		if _, err := fmt.Sscan(line, &r.rows, &r.cols, &ends, &r.distance, &status); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		r.corners, r.exact = ends == "corners", status == "exact"
		records = append(records, r)
	}
	if len(records) == 0 {
		t.Fatal("the table has no records")
	}
	return records
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		c.verify(t)
	}
}

func TestRecordsUpTo12(t *testing.T) {
	for _, r := range readRecords(t) {
		if r.cols <= 12 {
			wantProved(t, r.level(t), r.distance)
		}
	}
}

// judgeDistances holds the answers for 4 rows and 1 to 100 columns, from the textbook solver.
var judgeDistances = []int{
	3, 5, 8, 10, 13, 16, 19, 21, 24, 27, 29, 32, 35, 37, 40, 43, 45, 48, 51, 53,
	56, 59, 61, 64, 67, 69, 72, 75, 77, 80, 83, 85, 88, 91, 93, 96, 99, 101, 104, 107,
	109, 112, 115, 117, 120, 123, 125, 128, 131, 133, 136, 139, 141, 144, 147, 149, 152, 155, 157, 160,
	163, 165, 168, 171, 173, 176, 179, 181, 184, 187, 189, 192, 195, 197, 200, 203, 205, 208, 211, 213,
	216, 219, 221, 224, 227, 229, 232, 235, 237, 240, 243, 245, 248, 251, 253, 256, 259, 261, 264, 267,
}

func TestJudgeWidths(t *testing.T) {
	for i, distance := range judgeDistances {
		wantProved(t, blank(t, 4, i+1), distance)
	}
}

func TestNarrowDesignsAreTheSameEveryTime(t *testing.T) {
	for _, l := range []*level.Level{blank(t, 4, 5), blank(t, 4, 100), blank(t, 12, 14)} {
		want := solveFor(t, l, patient).Rows()
		for _, cores := range []int{1, 3} {
			before := runtime.GOMAXPROCS(cores)
			got := solveFor(t, l, patient).Rows()
			runtime.GOMAXPROCS(before)
			if !slices.Equal(got, want) {
				t.Errorf("on %d cores: %q, but before %q", cores, got, want)
			}
		}
	}
}

func TestReportsDoNotChangeANarrowDesign(t *testing.T) {
	for rows := 2; rows <= 6; rows++ {
		for cols := rows; cols <= 12; cols++ {
			l := blank(t, rows, cols)
			got, err := room.SolveInStep(t.Context(), l, func(*room.Design) bool { return false })
			if err != nil {
				t.Fatal(err)
			}
			if want := solveFor(t, l, patient); !slices.Equal(got.Route, want.Route) {
				t.Errorf("%q after many reports, but %q after none", got.Rows(), want.Rows())
			}
		}
	}
}

func TestRecordsAbove12AreReached(t *testing.T) {
	for _, r := range readRecords(t) {
		if r.cols <= 12 || r.cols > 18 {
			continue
		}
		d, err := solveUntil(t, r.level(t), patient, func(d *room.Design) bool { return d.Distance >= r.distance })
		if err != nil {
			t.Fatal(err)
		}
		if d.Distance < r.distance || r.exact && d.Distance > r.distance {
			t.Errorf("%+v: distance %d", r, d.Distance)
		}
	}
}
