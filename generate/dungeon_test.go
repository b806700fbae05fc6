package generate

import (
	"context"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/outcome"
)

func TestDungeonIsSafeAndNeedsEveryLock(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		o := mazeOptions(2).Draw(t, "options")
		o.SmallKeys, o.OneWays, o.Floors = rapid.IntRange(0, 3).Draw(t, "small keys"), rapid.IntRange(0, 3).Draw(t, "one-ways"), rapid.IntRange(1, 3).Draw(t, "floors")
		l := mustMaze(t, 15, 33, o)
		start, _ := l.Start()
		if x := leveltest.Explore(l, start); x.Win == leveltest.Never || x.Stuck != leveltest.Never {
			t.Fatalf("%q: won in %d, stuck in %d", l.Text(), x.Win, x.Stuck)
		}
		var locks, arrows int
		for c := range l.Bounds().Cells() {
			switch tile := l.At(c); {
			case tile.Kind().Arrow != 0:
				arrows++
			case tile.Rule().IsBarrier():
				if tile == level.Lock {
					locks++
				}
				if leveltest.Explore(l.With(c, level.Wall), start).Win != leveltest.Never {
					t.Fatalf("%q: the %v at %v is not needed", l.Text(), tile, c)
				}
			}
		}
		got := []int{locks, len(slices.Collect(l.Find(level.SmallKey))), arrows, len(l.Marks(level.Stairs))/2 + 1}
		if want := []int{o.SmallKeys, o.SmallKeys, o.OneWays, o.Floors}; !slices.Equal(got, want) {
			t.Fatalf("%q has locks, small keys, arrows and floors %v, want %v", l.Text(), got, want)
		}
	})
}

func TestDungeonRefusals(t *testing.T) {
	for want, o := range map[string]MazeOptions{
		"3 floors side by side need at least 5x15 cells": {Floors: 3},
		"too few for 50 one-way tiles":                   {OneWays: MaxOneWays},
		"too few for 1 door and 20 locks":                {Doors: 1, SmallKeys: MaxSmallKeys},
	} {
		if _, err := Maze(context.Background(), 7, 9, o); outcome.KindOf(err) != outcome.Impossible || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	stuck := leveltest.Parse(t, "#####.#", "..<@..*", "####.##")
	if _, err := AddDoors(context.Background(), stuck, level.Rect{}, MazeOptions{}); err == nil || !strings.Contains(err.Error(), "could get the player stuck") {
		t.Errorf("a level with a softlock gave %v", err)
	}
}
