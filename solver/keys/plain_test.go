package keys_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

// ample is a budget that no test should come near.
const ample = time.Minute

// played is the result of plain breadth-first search over (cell, keys held).
type played struct {
	steps        int // to an exit; -1 if none is reached
	cells        map[level.Cell]bool
	keys, opened level.Letters
}

func play(l *level.Level, from level.Cell, allowed level.Letters) played {
	type position struct {
		cell level.Cell
		held level.Letters
	}
	p := played{steps: -1, cells: map[level.Cell]bool{}}
	steps := map[position]int{}
	var queue []position
	enter := func(next position, after int) {
		t := l.At(next.cell)
		if t.IsKey() {
			next.held = next.held.With(t.Letter())
		}
		_, seen := steps[next]
		switch {
		case seen, t == level.Wall, t.IsDoor() && !(next.held & allowed).Has(t.Letter()):
			return
		case t == level.Exit:
			if p.steps < 0 {
				p.steps = after
			}
			return
		case t.IsDoor():
			p.opened = p.opened.With(t.Letter())
		}
		steps[next], p.cells[next.cell], p.keys = after, true, p.keys|next.held
		queue = append(queue, next)
	}
	enter(position{cell: from}, 0)
	for i := 0; i < len(queue); i++ {
		for _, d := range level.Directions() {
			enter(position{queue[i].cell.Step(d), queue[i].held}, steps[queue[i]]+1)
		}
	}
	return p
}

func plainVerdict(l *level.Level, c level.Cell) keys.Verdict {
	switch t := l.At(c); {
	case t != level.Floor && t != level.Start && t != level.Waypoint:
		return keys.NoVerdict
	case play(l, c, 0).steps >= 0:
		return keys.Boring
	case play(l, c, level.AllLetters).steps >= 0:
		return keys.Valid
	}
	return keys.Unsolvable
}

func subsets(of level.Letters) []level.Letters {
	all := []level.Letters{0}
	for l := range of.All() {
		for _, set := range all {
			all = append(all, set.With(l))
		}
	}
	return all
}

func classify(t rapid.TB, l *level.Level) *keys.Starts {
	t.Helper()
	return must(keys.Classify(context.Background(), l))(t)
}

func must[T any](value T, err error) func(rapid.TB) T {
	return func(t rapid.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parse(t rapid.TB, rows ...string) (*keys.Starts, level.Cell) {
	t.Helper()
	l := leveltest.Parse(t, rows...)
	start, _ := l.Start()
	return classify(t, l), start
}

// perfectMaze returns a maze with no loops and a wall round it. Both sides must be odd.
func perfectMaze(rows, cols int, random *rand.Rand) *level.Draft {
	l, _ := level.New(rows, cols)
	d := l.Edit()
	for c := range l.Bounds().Cells() {
		d.Set(c, level.Wall)
	}
	d.Set(level.Cell{Row: 1, Col: 1}, level.Floor)
	for stack := []level.Cell{{Row: 1, Col: 1}}; len(stack) > 0; {
		c, order := stack[len(stack)-1], level.Directions()
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		i := slices.IndexFunc(order[:], func(way level.Direction) bool {
			next := c.Step(way).Step(way)
			return l.Contains(next) && d.At(next) == level.Wall
		})
		if i < 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		next := c.Step(order[i]).Step(order[i])
		d.Set(c.Step(order[i]), level.Floor)
		d.Set(next, level.Floor)
		stack = append(stack, next)
	}
	return d
}

// scatter puts count tiles, taken in turn from tiles, on random cells that hold the tile on.
func scatter(d *level.Draft, random *rand.Rand, on level.Tile, count int, tiles string) {
	l := d.Level()
	for i, tries := 0, 0; i < count && tries < 100*count; tries++ {
		if c := (level.Cell{Row: random.IntN(l.Rows()), Col: random.IntN(l.Cols())}); d.At(c) == on {
			d.Set(c, level.Tile(tiles[i%len(tiles)]))
			i++
		}
	}
}

// puzzles draws small levels with several exits and repeated letters. Grids of random tiles have
// few valid starts, so most are mazes with loops, doors and keys added.
func puzzles(maxHalfSide int) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		if rapid.IntRange(0, 3).Draw(t, "kind") == 3 {
			l := leveltest.Grid(5, 6, "......+###AABCDaabcd*").Draw(t, "grid")
			return l.With(level.Cell{Row: l.Rows() - 1}, level.Exit)
		}
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		side := func() int { return 2*(2+random.IntN(maxHalfSide-1)) + 1 }
		d := perfectMaze(side(), side(), random)
		letters := 1 + random.IntN(5)
		scatter(d, random, level.Floor, 1+random.IntN(5)/4, "*")
		scatter(d, random, level.Wall, random.IntN(3)*random.IntN(6), ".")
		scatter(d, random, level.Wall, random.IntN(4), "EDCBA"[5-letters:])
		scatter(d, random, level.Floor, letters+random.IntN(3), "ABCDE"[:letters])
		scatter(d, random, level.Floor, letters+random.IntN(6), "abcde"[:letters])
		return d.Level()
	})
}

// samples returns a few candidates with each verdict, spread over the level.
func samples(s *keys.Starts) (cells []level.Cell) {
	byVerdict := map[keys.Verdict][]level.Cell{}
	for c := range s.Level().Bounds().Cells() {
		byVerdict[s.At(c)] = append(byVerdict[s.At(c)], c)
	}
	for _, verdict := range []keys.Verdict{keys.Valid, keys.Boring, keys.Unsolvable} {
		for i, all := 0, byVerdict[verdict]; i < len(all); i += len(all)/3 + 1 {
			cells = append(cells, all[i])
		}
	}
	return cells
}
