package connectivity

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

// successors returns the states of real play from the start, each with those that a move leads to, and the cells that moves pass.
func successors(l *level.Level) (next map[play.State][]play.State, passed map[level.Cell]bool) {
	game := play.New(l)
	start, _ := l.Start()
	first, _ := game.Begin(start)
	next, passed = map[play.State][]play.State{first: nil}, map[level.Cell]bool{start: true}
	for queue := []play.State{first}; len(queue) > 0; queue = queue[1:] {
		for _, move := range level.Moves() {
			var motion play.Motion
			s, obstacle := game.Move(queue[0], move, &motion)
			if obstacle != play.None || game.Won(queue[0]) {
				continue
			}
			for _, c := range motion.Player {
				if _, isPortal := l.PortalEnd(c); !isPortal || c == s.Cell {
					passed[c] = true
				}
			}
			next[queue[0]] = append(next[queue[0]], s)
			if _, seen := next[s]; !seen {
				next[s], queue = nil, append(queue, s)
			}
		}
	}
	return next, passed
}

func closure(next map[play.State][]play.State, from play.State) map[level.Cell]bool {
	cells, seen := map[level.Cell]bool{}, map[play.State]bool{from: true}
	for queue := []play.State{from}; len(queue) > 0; queue = queue[1:] {
		cells[queue[0].Cell] = true
		for _, s := range next[queue[0]] {
			if !seen[s] {
				seen[s], queue = true, append(queue, s)
			}
		}
	}
	return cells
}

func survey(t rapid.TB, l *level.Level) *Survey {
	start, _ := l.Start()
	s, err := From(context.Background(), l, start)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// withoutBarriers draws levels whose only state is the player's cell.
func withoutBarriers(t *rapid.T) *level.Level {
	rows, cols := rapid.IntRange(1, 5).Draw(t, "rows"), rapid.IntRange(2, 6).Draw(t, "cols")
	tiles := rapid.SampledFrom([]string{"......##<>^_", "....#~~~12", "......#<>^_~123*"}).Draw(t, "palette")
	cells := rapid.SliceOfN(rapid.SampledFrom([]byte(tiles)), rows*cols, rows*cols).Draw(t, "cells")
	cells[rapid.IntRange(0, len(cells)-1).Draw(t, "start")] = '@'
	var text []string
	for row := range slices.Chunk(cells, cols) {
		text = append(text, string(row))
	}
	l := leveltest.Own(t, text, "~=Ice=slides", "1=Belt=carries right", "2=Belt=carries up", "3=Fence=enter up down left; leave up down right")
	for _, mark := range []level.Mark{level.Portal, level.Stairs} {
		ends := leveltest.DistinctCells(l, 4).Draw(t, mark.String())
		l = leveltest.Marked(t, l, mark, ends[:len(ends)&^1]...)
	}
	return l
}

func TestWithoutBarriersItMatchesExhaustiveSearch(t *testing.T) {
	withTraps := 0
	leveltest.Property(t, func(t *rapid.T) {
		for range 10 {
			l := withoutBarriers(t)
			got := survey(t, l)
			next, passed := successors(l)
			for c := range l.Bounds().Cells() {
				if got.Reaches(c) != passed[c] {
					t.Fatalf("reaches %v: %v\n%s", c, got.Reaches(c), leveltest.Describe(l))
				}
			}
			leadsTo := map[level.Cell]map[level.Cell]bool{}
			for s := range next {
				leadsTo[s.Cell] = closure(next, s)
			}
			sizes := map[level.Cell]int{}
			for c, others := range leadsTo {
				for other := range others {
					if leadsTo[other][c] {
						sizes[c]++
					}
				}
			}
			var trapped []level.Cell
			for _, trap := range got.Traps {
				trapped = append(trapped, trap.Cells...)
			}
			slices.SortFunc(trapped, level.Cell.Compare)
			withTraps += min(len(trapped), 1)
			largest, agrees := slices.Max(slices.Collect(maps.Values(sizes))), false
			for main, size := range sizes { // any of equal parts will do
				want := slices.DeleteFunc(slices.SortedFunc(maps.Keys(leadsTo), level.Cell.Compare), func(c level.Cell) bool {
					return leadsTo[c][main] || slices.ContainsFunc(l.Exits(), func(exit level.Cell) bool { return leadsTo[c][exit] })
				})
				agrees = agrees || size == largest && slices.Equal(want, trapped)
			}
			if got.Main != largest || !agrees {
				t.Fatalf("main part %d, want %d; traps %v\n%s", got.Main, largest, got.Traps, leveltest.Describe(l))
			}
		}
	})
	if withTraps < 50 {
		t.Errorf("only %d levels had a trap", withTraps)
	}
}

func TestRealPlayStaysWithinWhatIsReachedAndNeverLeavesATrap(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.AnyRules.Filter(leveltest.IsSmall).Draw(t, "level")
		got := survey(t, l)
		next, passed := successors(l)
		for c := range passed {
			if !got.Reaches(c) {
				t.Fatalf("play reaches %v\n%s", c, leveltest.Describe(l))
			}
		}
		for _, trap := range got.Traps {
			for s, after := range next {
				if slices.Contains(trap.Cells, s.Cell) && slices.ContainsFunc(after, func(s play.State) bool { return !slices.Contains(trap.Cells, s.Cell) }) {
					t.Fatalf("play leaves the trap from %v\n%s", s.Cell, leveltest.Describe(l))
				}
			}
		}
	})
}

func TestExamples(t *testing.T) {
	for rows, want := range map[string][]Trap{
		"@..>.":           {{level.Cell{Col: 2}, leveltest.Cells([2]int{1, 4}, [2]int{1, 5})}},
		"@A&=>.":          {{level.Cell{Col: 3}, leveltest.Cells([2]int{1, 5}, [2]int{1, 6})}}, // barriers are open
		"@>...":           nil,                                                                 // the way to the main part need not lead back
		"@..>*":           nil,
		"@.>.#..........": {{level.Cell{Col: 1}, leveltest.Cells([2]int{1, 3}, [2]int{1, 4})}}, // what play cannot reach is not the main part
	} {
		got := survey(t, leveltest.Parse(t, strings.Fields(rows)...)).Traps
		if !slices.EqualFunc(got, want, func(a, b Trap) bool { return a.From == b.From && slices.Equal(a.Cells, b.Cells) }) {
			t.Errorf("%s has the traps %v, want %v", rows, got, want)
		}
	}
}
