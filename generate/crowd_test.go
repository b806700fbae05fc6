package generate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
)

func TestCrowdCanAlwaysEscape(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		rows, cols := rapid.IntRange(1, 16).Draw(t, "rows"), rapid.IntRange(1, 16).Draw(t, "cols")
		o := generate.CrowdOptions{
			Agents: rapid.IntRange(1, rows*cols).Draw(t, "agents"),
			Layout: rapid.SampledFrom(generate.CrowdLayouts()).Draw(t, "layout"),
			Seed:   rapid.Uint64().Draw(t, "seed"),
		}
		o.SpareRopes = rapid.IntRange(0, rows*cols-o.Agents).Draw(t, "spare ropes")
		for _, walls := range generate.CrowdWallKinds() {
			l, err := generate.Crowd(rows, cols, walls, o)
			if err != nil {
				t.Fatal(err)
			}
			if l.Rows() != rows || l.Cols() != cols || len(l.Marks(level.Adventurer)) != o.Agents || len(l.Marks(level.Rope)) != o.Agents+o.SpareRopes {
				t.Fatalf("%v: got\n%s", walls, drawCrowd(l))
			}
			if _, err := escape.Solve(t.Context(), l, escape.Options{}); err != nil {
				t.Fatalf("%v: %v\n%s", walls, err, drawCrowd(l))
			}
		}
	})
}

// A crowd with a rope on every open cell fits only if the floor is in one piece.
func TestCrowdWallsLeaveOneArea(t *testing.T) {
	for seed := range uint64(60) {
		walls := generate.CrowdWallKinds()[seed%3]
		l, err := generate.Crowd(10+int(seed%23), 10+int(seed%17), walls, generate.CrowdOptions{Agents: 1, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		open := len(slices.Collect(l.Find(level.Floor)))
		if _, err := generate.ScatterCrowd(l, generate.CrowdOptions{Agents: open}); err != nil || (open == l.Rows()*l.Cols()) != (walls == generate.CrowdNoWalls) {
			t.Errorf("%v with seed %d: %v\n%s", walls, seed, err, drawCrowd(l))
		}
	}
}

// drawCrowd writes 1 for an adventurer, 2 for a rope and 3 for both.
func drawCrowd(l *level.Level) string {
	var text strings.Builder
	for c := range l.Bounds().Cells() {
		tile := byte(l.At(c))
		switch adventurer, rope := slices.Contains(l.Marks(level.Adventurer), c), slices.Contains(l.Marks(level.Rope), c); {
		case adventurer && rope:
			tile = '3'
		case adventurer:
			tile = '1'
		case rope:
			tile = '2'
		}
		text.WriteByte(tile)
		if c.Col == l.Cols()-1 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// A seed must give the same level for ever, on every machine.
func ExampleCrowd() {
	for i, walls := range generate.CrowdWallKinds() {
		layout := generate.CrowdLayouts()[i]
		l, _ := generate.Crowd(7, 21, walls, generate.CrowdOptions{Agents: 9, Layout: layout, Seed: 1})
		fmt.Printf("%v, %v\n%s", walls, layout, drawCrowd(l))
	}
	// Output:
	// none, scattered
	// ..............2..2...
	// ..1..............1...
	// .....................
	// .1.............1.....
	// ..2....2..1....2.....
	// ..2..1.........1.....
	// 2.....2...2...11.....
	// pillars, crossing
	// .#...11..#..#.2....#.
	// .1...##.......#....2.
	// 1#......#.....2.#.2..
	// 1.1..#........2##....
	// 1.#..#...##...2...22.
	// #..#.#1...#...#.##.2.
	// ....1................
	// rooms, dense
	// ...11111.#...........
	// ...11#1..#.....#.....
	// ....1................
	// .....#...#.....#....2
	// .....#...#.....#...22
	// .....#...#.....#..222
	// .....#.........#..222
}

func TestScatterCrowdUsesTheLargestArea(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "..A...#."), leveltest.Cells([2]int{1, 1}), nil)
	got, err := generate.ScatterCrowd(l, generate.CrowdOptions{Agents: 3})
	if err != nil || drawCrowd(got) != "..A333#.\n" {
		t.Fatalf("with the door shut: got %v, %v", got, err)
	}
	got, err = generate.ScatterCrowd(l.WithInfo(level.Info{OpenDoors: level.AllLetters}), generate.CrowdOptions{Agents: 6})
	if err != nil || drawCrowd(got) != "333333#.\n" {
		t.Fatalf("with the door open: got %v, %v", got, err)
	}
}

func TestCrowdRefusals(t *testing.T) {
	for want, o := range map[string]generate.CrowdOptions{
		"1 to 100000 adventurers, not 0":                        {},
		"0 to 99999 spare ropes, not -1":                        {Agents: 1, SpareRopes: -1},
		"needs 10 connected open cells, but there are only 9; ": {Agents: 8, SpareRopes: 2},
	} {
		if _, err := generate.Crowd(3, 3, generate.CrowdRooms, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", o, err, want)
		}
	}
}
