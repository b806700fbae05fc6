package leveltest

import (
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"mazewright/level"
)

// Intricate draws small levels, and makes many random changes to each, keeping those that do not shorten its solution.
// A random level is mostly won by a plain walk; in these the way depends on how the rules combine.
func Intricate(levels *rapid.Generator[*level.Level], changes int) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		l := levels.Filter(func(l *level.Level) bool { _, ok := l.Start(); return ok && IsSmall(l) }).Draw(t, "first")
		random, longest := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), Never
		tiles := slices.DeleteFunc(append(l.Drawn(), level.Wall, level.Floor), func(t level.Tile) bool { return t == level.Start })
		cells := slices.Collect(l.Bounds().Cells())
		for range changes {
			next := change(t, random, l, pick(random, cells), pick(random, cells), pick(random, tiles))
			if start, ok := next.Start(); ok && IsSmall(next) {
				if moves := Explore(next, start).Win; moves >= longest {
					l, longest = next, moves
				}
			}
		}
		return l
	})
}

// change draws a tile on a, moves a crate there, or swaps it with b. It leaves no mark where none may be.
func change(t rapid.TB, random *rand.Rand, l *level.Level, a, b level.Cell, tile level.Tile) *level.Level {
	d, crates := l.Edit(), slices.Clone(l.Marks(level.Crate))
	switch way := random.IntN(4); {
	case way == 0:
		d.Set(a, tile)
	case way == 1 && len(crates) > 0 && !slices.Contains(crates, a):
		crates[random.IntN(len(crates))] = a
	default:
		d.Set(a, l.At(b))
		d.Set(b, l.At(a))
	}
	next := Marked(t, d.Level(), level.Crate, crates...)
	if slices.ContainsFunc(next.Marked(), func(c level.Cell) bool { return next.RuleAt(c).Wall }) ||
		slices.ContainsFunc(crates, func(c level.Cell) bool { r := next.RuleAt(c); return r.Starts || r.Hole || r.Resets }) {
		return l
	}
	return next
}
