package keys_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// expired is a time limit that has passed before a call begins.
const expired = -1

// stripes is a field with a door on every fifth cell, cut by a stripe of each letter's doors. Each key
// lies before its stripe, so all are required, and a search for each must cross much of the level.
func stripes() (*level.Level, level.Cell) {
	const side = 300
	random := rand.New(rand.NewPCG(1, 0))
	l, _ := level.New(side, side)
	d := l.Edit()
	for letter := range level.Letter(level.LetterCount) {
		col := 190 + 4*int(letter)
		d.Fill(level.Span(level.Cell{Col: col - 3}, level.Cell{Row: side - 1, Col: col}), level.Waypoint)
		d.Fill(level.Span(level.Cell{Col: col}, level.Cell{Row: side - 1, Col: col}), level.Door(letter))
		d.Set(level.Cell{Row: int(letter) % 2 * (side - 1), Col: col - 1}, level.Key(letter))
	}
	d.Fill(level.Span(level.Cell{}, level.Cell{Col: 186}), level.Waypoint)
	d.Fill(level.Span(level.Cell{Col: 291}, level.Cell{Col: side - 1}), level.Exit)
	scatter(d, random, level.Floor, side*side/5, allDoors)
	return d.Level(), level.Cell{}
}

// This level has more choices than the limit in steps lets through, but every role is soon known.
func TestOnlyATimeLimitIsCalledOne(t *testing.T) {
	s, start := parse(t, strings.Fields(string(must(os.ReadFile("testdata/time-ran-out.txt"))(t)))...)
	if roles := must(s.Roles(t.Context(), start, ample))(t); roles.Doubt() != "" {
		t.Error(roles.Doubt())
	}
	if roles := must(s.Roles(t.Context(), start, time.Nanosecond))(t); roles.Proved || !roles.TimedOut {
		t.Errorf("with no time: %q", roles.Doubt())
	}
}

func TestExplainOutOfTimeSaysWhatIsUnsettled(t *testing.T) {
	l, start := stripes()
	e := must(keys.Explain(t.Context(), l, start, expired))(t)
	required, unsettled := e.Roles.Letters(keys.Required), e.Roles.Letters(keys.Unsettled)
	if unsettled == 0 || required|unsettled != level.AllLetters || e.Roles.Doubt() != "Time ran out before every role was settled." {
		t.Errorf("required %v, unsettled %v: %s", required, unsettled, e.Roles.Doubt())
	}
	if e.Why.Verdict != keys.Valid || !strings.HasPrefix(e.Why.Sentence, "take a, open A") {
		t.Errorf("%v: %s", e.Why.Verdict, e.Why.Sentence)
	}
	if err := keys.Check(l, start, e.Walkthrough.Route); err != nil || e.Walkthrough.Shortest || !e.Walkthrough.TimedOut {
		t.Errorf("%s: %v", e.Walkthrough.Summary(), err)
	}
	if roles := must(classify(t, l).Roles(t.Context(), start, 0))(t); roles.Letters(keys.Required) != level.AllLetters {
		t.Errorf("with no limit: %s", roles.Summary)
	}
}

func TestExplainOutOfTimeBlamesNoDoor(t *testing.T) {
	l, start := stripes()
	l = l.With(slices.Collect(l.Find(level.Key(5)))[0], level.Floor).With(level.Cell{Row: 299, Col: 299}, level.Key(5))
	e := must(keys.Explain(t.Context(), l, start, expired))(t)
	if e.Why.Verdict != keys.Unsolvable || e.Why.Sentence != "time ran out before the reason was found" || e.Walkthrough != nil {
		t.Errorf("%v: %s", e.Why.Verdict, e.Why.Sentence)
	}
	if got, want := e.Roles.Doors[25].Sentence, "Z can never be opened: Z's only key is shut away; time ran out before it was known by what."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSmallMazeNeedsNoTimeForWhatIsExact(t *testing.T) {
	s, start := parse(t, "@aAbB*Cc")
	e := must(keys.Explain(t.Context(), s.Level(), start, expired))(t)
	graph := must(keys.FindDependencies(t.Context(), s.Level(), start, expired))(t)
	if e.Why.Sentence != "take a, open A, take b, open B" || e.Roles.Summary != "Every route opens A and B." || !e.Roles.Proved || !graph.Complete {
		t.Errorf("%s; %+v; %+v", e.Why.Sentence, e.Roles, graph)
	}
}

func TestGraphOutOfTimeSaysWhichNeedsAreUnknown(t *testing.T) {
	l, start := stripes()
	graph := must(keys.FindDependencies(t.Context(), l, start, expired))(t)
	exit := graph.Nodes[len(graph.Nodes)-1]
	if graph.Complete || !graph.TimedOut || exit.Blocked || exit.Sentence != "Time ran out before it was known what the exit needs." {
		t.Errorf("complete %v, timed out %v: %s", graph.Complete, graph.TimedOut, exit.Sentence)
	}
	if slices.Contains(graph.Edges, keys.Edge{To: len(graph.Nodes) - 1}) {
		t.Error("the exit is said to need only the start")
	}
}

func TestExplainingADungeonStopsForTimeOrCancellation(t *testing.T) {
	l := leveltest.Parse(t, "@!&*")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, call := range []func(context.Context) error{
		func(ctx context.Context) error { return errOf(keys.Explain(ctx, l, level.Cell{}, expired)) },
		func(ctx context.Context) error { return errOf(keys.FindDependencies(ctx, l, level.Cell{}, expired)) },
	} {
		if err := call(t.Context()); outcome.KindOf(err) != outcome.OverBudget || err.Error() != "time ran out" {
			t.Errorf("with no time: %v", err)
		}
		if err := call(cancelled); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled: %v", err)
		}
	}
}
