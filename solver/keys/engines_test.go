package keys_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	rules "mazewright/level/play"
	"mazewright/solver/keys"
)

// answers prints what does not depend on which of several equal routes an engine finds.
func answers(t *rapid.T, s *keys.Starts) string {
	heat := must(s.Heat(t.Context()))(t)
	text := fmt.Sprintln(s.Counts, s.Map(), heat.Max, heat.Exact)
	for _, c := range samples(s) {
		roles, graph := must(s.Roles(t.Context(), c, ample))(t), must(s.Dependencies(t.Context(), c))(t)
		text += fmt.Sprintln(c, heat.At(c), roles.Summary, roles.Choices, roles.Proved, *graph)
		for _, door := range roles.Doors {
			text += fmt.Sprintln(door.Letter, door.Role)
		}
		for _, key := range roles.Keys {
			text += fmt.Sprintln(key.Tile, key.Fault, key.Cells)
		}
		if route, err := s.Walkthrough(t.Context(), c, ample); err == nil {
			text += fmt.Sprintln(route.Summary(), keys.Check(s.Level(), c, route.Route))
		}
	}
	return text
}

func TestBothEnginesGiveTheSameAnswers(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		if fast, general := answers(t, classify(t, l)), answers(t, must(keys.ClassifyAsDungeon(t.Context(), l))(t)); fast != general {
			t.Fatalf("%q: the fast engine says\n%s\nand the general one\n%s", l.Text(), fast, general)
		}
	})
}

// smallDungeons are mostly solvable, since their barriers and keys are planned. Other tiles fall anywhere.
var smallDungeons = rapid.Custom(func(t *rapid.T) *level.Level {
	seed := rapid.Uint64().Draw(t, "seed")
	random := rand.New(rand.NewPCG(seed, 0))
	l, _ := blueprint{
		side: 11, room: 1, locks: random.IntN(4), letters: random.IntN(3), treasures: random.IntN(2), arrows: random.IntN(3),
		loops: random.IntN(3), smallKeys: anyEarlier, drops: anywhere,
	}.build(seed)
	d := l.Edit()
	scatter(d, random, level.Floor, random.IntN(3), []string{"/=", "/:", "&!", "!A"}[random.IntN(4)])
	l = d.Level()
	floor := slices.Collect(l.Find(level.Floor))
	if _, hasStart := l.Start(); !hasStart || len(slices.Collect(l.Find(level.Exit))) == 0 {
		t.Skip("too crowded")
	}
	return leveltest.Stairs(t, l, []level.Cell{floor[0], floor[len(floor)/2]}[:2*random.IntN(2)]...)
})

// walled returns l with walls on some cells.
func walled(l *level.Level, cells ...level.Cell) *level.Level {
	for _, c := range cells {
		l = l.With(c, level.Wall)
	}
	return l
}

func TestDungeonRolesAndHeatMatchPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := smallDungeons.Draw(t, "level")
		s := classify(t, l)
		start, _ := l.Start()
		roles := must(s.Roles(t.Context(), start, ample))(t)
		all := roles.Barriers
		for _, door := range roles.Doors {
			all = append(all, keys.BarrierRole{Role: door.Role, Sentence: door.Sentence, Cells: door.Cells})
		}
		wins, fewest := make([]bool, 1<<len(all)), len(all)+1 // by the set that stays shut
		for shut := range wins {
			edited, open := l, len(all)
			for i, barrier := range all {
				if shut>>i&1 != 0 {
					edited, open = walled(edited, barrier.Cells...), open-1
				}
			}
			wins[shut] = leveltest.Explore(edited, start).Win != leveltest.Never
			if wins[shut] {
				fewest = min(fewest, open)
			}
		}
		states := leveltest.Explore(l, start).States
		for i, barrier := range all {
			opened := slices.ContainsFunc(states, func(s rules.State) bool { return slices.Contains(barrier.Cells, s.Cell) })
			required, matters := wins[0] && !wins[1<<i], false
			for shut := range wins {
				matters = matters || wins[shut] && !wins[shut|1<<i]
			}
			if opened == (barrier.Role == keys.Unopenable) || required != (barrier.Role == keys.Required) ||
				(matters && !required) != (barrier.Role == keys.Alternative) {
				t.Fatalf("%q: %s", l.Text(), barrier.Sentence)
			}
		}
		heat, why := must(s.Heat(t.Context()))(t), must(s.Why(t.Context(), start))(t)
		if (s.At(start) == keys.Valid) != (wins[0] && fewest > 0) || wins[0] && heat.At(start) != fewest || !roles.Proved || why.Sentence == "" {
			t.Fatalf("%q: %v with heat %d, want %d; %+v", l.Text(), s.At(start), heat.At(start), fewest, why)
		}
		if why.Mends && classify(t, walled(l, why.Gap...)).At(start) != keys.Valid {
			t.Fatalf("%q: %s", l.Text(), why.Sentence)
		}
	})
}

func TestDungeonGraph(t *testing.T) {
	s, start := parse(t, "@a!A&/=?*")
	var got []string
	for _, node := range must(s.Dependencies(t.Context(), start))(t).Nodes[1:] {
		got = append(got, node.Label+": "+node.Sentence)
	}
	if want := []string{
		"a: Key a needs no door.",
		"A: Door A needs key a.",
		"small key: The small key needs no door.",
		"gate: The shut gate at row 1, column 7 needs a lever.",
		"lever: The lever needs the lock at row 1, column 5.",
		"lock 1,5: The lock at row 1, column 5 needs a small key and door A.",
		"treasure: The treasure needs the shut gate at row 1, column 7.",
		"exit: The exit needs the treasure.",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDungeonSuggestionsFindTheBestOfAllEdits(t *testing.T) {
	for _, rows := range [][]string{{"@.!..*"}, {"...&.*"}, {"..<..", "#.#!&", "...#*"}, {"./.#*", ".#..."}} {
		s, _ := parse(t, rows...)
		l, best := s.Level(), 0
		for c := range l.Bounds().Cells() {
			for _, tile := range []level.Tile(".#!&/=") {
				if old := l.At(c); old != level.Exit && old != level.Start {
					best = max(best, classify(t, l.With(c, tile)).Valid-s.Valid)
				}
			}
		}
		got := must(s.Suggest(t.Context(), 3, ample))(t)
		if got.Untried > 0 || len(got.Edits) == 0 || got.Edits[0].Gain != best || classify(t, l.With(got.Edits[0].Cell, got.Edits[0].Tile)).Valid != got.Edits[0].Valid {
			t.Errorf("%q: got %+v, want a gain of %d", rows, got, best)
		}
	}
}

func TestCancellingADungeonGivesTheContextsError(t *testing.T) {
	l, start := blueprint{side: 46, room: 4, locks: 6, letters: 4, treasures: 3, arrows: 4, smallKeys: anyEarlier, drops: backwards}.build(1)
	s := classify(t, l)
	for name, call := range map[string]func(context.Context) error{
		"Classify":     func(ctx context.Context) error { return errOf(keys.Classify(ctx, l)) },
		"Heat":         func(ctx context.Context) error { return errOf(s.Heat(ctx)) },
		"Why":          func(ctx context.Context) error { return errOf(s.Why(ctx, start)) },
		"Dependencies": func(ctx context.Context) error { return errOf(s.Dependencies(ctx, start)) },
		"Stuck":        func(ctx context.Context) error { return errOf(s.Stuck(ctx, start, "")) },
	} {
		for polls := range 40 {
			ctx := &pollLimited{context.Background(), polls}
			if err := call(ctx); ctx.polls < 0 && !errors.Is(err, context.Canceled) {
				t.Errorf("%s, cancelled at poll %d: %v", name, polls, err)
			}
		}
	}
}

// With so many doors in one region, the general engine steps cell by cell.
func TestBothEnginesCrossACrowdedField(t *testing.T) {
	d, random := must(level.New(200, 200))(t).Edit(), rand.New(rand.NewPCG(1, 0))
	d.Fill(level.Span(level.Cell{Row: 100}, level.Cell{Row: 100, Col: 199}), level.Door(0))
	d.Set(level.Cell{}, level.Start)
	d.Set(level.Cell{Row: 199}, level.Exit)
	d.Set(level.Cell{Row: 9, Col: 150}, level.Key(0))
	scatter(d, random, level.Floor, 7000, "B")
	fast := must(classify(t, d.Level()).Walkthrough(t.Context(), level.Cell{}, ample))(t)
	general := must(must(keys.ClassifyAsDungeon(t.Context(), d.Level()))(t).Walkthrough(t.Context(), level.Cell{}, ample))(t)
	if err := keys.Check(d.Level(), level.Cell{}, general.Route); err != nil || general.Summary() != fast.Summary() {
		t.Errorf("%s and %s, %v", fast.Summary(), general.Summary(), err)
	}
}
