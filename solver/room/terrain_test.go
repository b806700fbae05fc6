package room_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/room"
)

// terrain draws walls on a square of floor.
type terrain func(grid [][]byte, random *rand.Rand)

var terrains = []struct {
	name string
	draw terrain
}{{"open", openFloor}, {"cave", cave}, {"rubble", rubble}, {"maze", maze}, {"halls", halls}}

func drawn(t testing.TB, draw terrain, side int, seed uint64) *level.Level {
	t.Helper()
	grid := make([][]byte, side)
	for r := range grid {
		grid[r] = slices.Repeat([]byte{'.'}, side)
	}
	draw(grid, rand.New(rand.NewPCG(seed, 1)))
	rows := make([]string, side)
	for r := range rows {
		rows[r] = string(grid[r])
	}
	return leveltest.Parse(t, rows...)
}

func openFloor([][]byte, *rand.Rand) {}

func scatter(grid [][]byte, random *rand.Rand, percent int) {
	for _, row := range grid {
		for c := range row {
			if random.IntN(100) < percent {
				row[c] = '#'
			}
		}
	}
}

func rubble(grid [][]byte, random *rand.Rand) { scatter(grid, random, 20) }

// cave smooths noise by majority vote.
func cave(grid [][]byte, random *rand.Rand) {
	scatter(grid, random, 42)
	for range 3 {
		for r := 1; r < len(grid)-1; r++ {
			for c := 1; c < len(grid)-1; c++ {
				walls := 0
				for i := range 9 {
					if grid[r-1+i/3][c-1+i%3] == '#' {
						walls++
					}
				}
				grid[r][c] = ".#"[walls/5]
			}
		}
	}
}

// maze has corridors one cell wide, and some loops.
func maze(grid [][]byte, random *rand.Rand) { chambers(grid, random, 2, 15) }

// halls has square rooms, with doorways one cell wide.
func halls(grid [][]byte, random *rand.Rand) { chambers(grid, random, 7, 50) }

// chambers joins a lattice of rooms by a random spanning tree, and by some share of the other doorways.
func chambers(grid [][]byte, random *rand.Rand, pitch, loopPercent int) {
	n := (len(grid) + 1) / pitch
	for r, row := range grid {
		for c := range row {
			if r%pitch == pitch-1 || c%pitch == pitch-1 || max(r, c) >= n*pitch {
				row[c] = '#'
			}
		}
	}
	group := make([]int, n*n)
	for i := range group {
		group[i] = i
	}
	find := func(i int) int {
		for ; group[i] != i; i = group[i] {
			group[i] = group[group[i]]
		}
		return i
	}
	for _, doorway := range random.Perm(2 * n * n) {
		from, down := doorway/2, doorway%2
		r, c := from/n, from%n
		if r+down == n || c+1-down == n {
			continue
		}
		a, b := find(from), find(from+down*n+1-down)
		if a != b || random.IntN(100) < loopPercent {
			group[a] = b
			offset := [2]int{random.IntN(pitch - 1), pitch - 1}
			grid[r*pitch+offset[down]][c*pitch+offset[1-down]] = '.'
		}
	}
}

// withStops draws a start, an exit, and waypoints and keys, as many as asked. It puts them on the first design
// for the level, so that they can all be met.
func withStops(t testing.TB, l *level.Level, ends, stops int, seed uint64) *level.Level {
	t.Helper()
	if ends+stops == 0 {
		return l
	}
	d := firstDesign(t, l)
	random := rand.New(rand.NewPCG(seed, 2))
	draft := l.Edit()
	for i := range stops {
		draft.Set(d.Route[1+random.IntN(d.Distance-1)], []level.Tile{level.Waypoint, level.Key(0)}[i%2])
	}
	for i := range ends {
		draft.Set(d.Route[i*d.Distance], []level.Tile{level.Start, level.Exit}[i])
	}
	return draft.Level()
}

func anyDesign(*room.Design) bool { return true }

// firstDesign returns the same design on every run, which the first report of [room.Solve] is not.
func firstDesign(t testing.TB, l *level.Level) *room.Design {
	t.Helper()
	d, err := room.SolveInStep(t.Context(), l, anyDesign)
	if err != nil {
		t.Fatal(err)
	}
	return d
}
