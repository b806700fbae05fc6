package judge

import (
	"iter"
	"slices"
	"strings"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// Delta debugging: the edits here cut ever smaller chunks from an input, the boldest first.
// Some give an input that is no simpler; the caller passes over those.

// variants yields the edits of an input that the judge allows.
func (in Input) variants() iter.Seq[Input] {
	return func(yield func(Input) bool) {
		going := true
		in.Problem.rules().edits(in, func(edited draft) {
			if !going {
				return
			}
			variant, err := edited.input()
			variant.Problem = in.Problem
			if err == nil && variant.allowed() {
				going = yield(variant)
			}
		})
	}
}

// draft is an input in a form that is cheap to edit, and that may break the judge's rules.
type draft interface {
	input() (Input, error)
}

// chunks yields the ranges to cut from n things: halves, then quarters, down to single things.
func chunks(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := max(n, 2); size > 1; {
			size = (size + 1) / 2
			for to := n; to > 0; to -= size {
				if !yield(max(to-size, 0), to) {
					return
				}
			}
		}
	}
}

func without[L ~[]E, E any](list L, from, to int) L { return slices.Concat(list[:from], list[to:]) }

type widthList []int

func (w widthList) input() (Input, error) { return OfWidths(w...), nil }

func roomsEdits(in Input, offer func(draft)) {
	for from, to := range chunks(len(in.Widths)) {
		offer(widthList(without(in.Widths, from, to)))
	}
	for i, width := range in.Widths {
		for narrower := 1; narrower < width; narrower++ {
			offer(widthList(slices.Replace(slices.Clone(in.Widths), i, i+1, narrower)))
		}
	}
}

func mazeEdits(in Input, offer func(draft)) {
	l := in.Level
	rows, columns := maze(l.Text()), maze(l.Text()).transposed()
	tiles := strings.Join(rows, "")
	for from, to := range chunks(len(rows)) {
		offer(without(rows, from, to))
	}
	for from, to := range chunks(len(columns)) {
		offer(without(columns, from, to).transposed())
	}
	line := corridor(l)
	offer(maze{line})
	const shortLine = 12
	for i := 1; i < len(line) && len(line) <= min(shortLine, len(tiles)-1); i++ { // a side branch has no one place on a line
		offer(maze{line[i:i+1] + line[:i] + line[i+1:]})
		offer(maze{line[:i-1] + line[i:i+1] + line[i-1:i] + line[i+1:]})
	}
	offer(columns)
	doors, keys := l.Letters()
	for letter := range (doors | keys).All() {
		offer(regrid(relettered(tiles, letter, level.Floor, level.Floor), l.Cols()))
		for free := range (level.AllLetters &^ (doors | keys)).All() {
			offer(regrid(relettered(tiles, letter, level.Door(free), level.Key(free)), l.Cols()))
			break
		}
	}
	for from, to := range chunks(len(tiles)) {
		for _, plain := range []level.Tile{level.Wall, level.Floor} {
			offer(regrid(tiles[:from]+strings.Repeat(string(rune(plain)), to-from)+tiles[to:], l.Cols()))
		}
	}
}

// relettered replaces a letter's door and keys.
func relettered(tiles string, letter level.Letter, door, key level.Tile) string {
	return strings.NewReplacer(
		string(rune(level.Door(letter))), string(rune(door)),
		string(rune(level.Key(letter))), string(rune(key)),
	).Replace(tiles)
}

// corridor lines up the tiles by their distance from the exit, with each run of floor as one cell.
// That often keeps the order of keys and doors, which cutting rows out of a winding maze does not.
// Keys that are walled off go beyond the exit, where they stay out of reach.
func corridor(l *level.Level) string {
	g := grid.New(l)
	search := grid.NewBFS(g.Layout, budget.Endless())
	exit := g.Index(slices.Collect(l.Find(level.Exit))[0])
	var line []level.Tile
	for _, at := range search.Flood(func(_, to grid.Index) bool { return g.Tiles[to] != level.Wall }, exit) {
		line = append(line, g.Tiles[at])
	}
	line = slices.CompactFunc(line, func(a, b level.Tile) bool { return a == level.Floor && b == level.Floor })
	for at, tile := range g.Tiles {
		if tile.IsKey() && search.Distance(grid.Index(at)) == grid.Unreached {
			line = slices.Insert(line, 0, tile)
		}
	}
	return string(line)
}

func crowdEdits(in Input, offer func(draft)) {
	const fewEnoughForAllPairs = 10
	c := crowd{in.Level.Rows(), in.Level.Cols(), in.Level.Marks(level.Adventurer), in.Level.Marks(level.Rope)}
	n := len(c.adventurers)
	for from, to := range chunks(n) {
		offer(crowd{c.rows, c.cols, without(c.adventurers, from, to), without(c.ropes, from, to)})
	}
	for from, to := range chunks(c.rows) {
		offer(c.withoutRows(from, to))
	}
	for from, to := range chunks(c.cols) {
		offer(c.transposed().withoutRows(from, to).transposed())
	}
	for i := 0; i < n*n && n <= fewEnoughForAllPairs; i++ {
		offer(crowd{c.rows, c.cols, without(c.adventurers, i/n, i/n+1), without(c.ropes, i%n, i%n+1)})
	}
	offer(c.transposed())
	for i := range 2 * n {
		for _, d := range []level.Direction{level.Up, level.Left} {
			marks := slices.Concat(c.adventurers, c.ropes)
			marks[i] = marks[i].Step(d)
			offer(crowd{c.rows, c.cols, marks[:n], marks[n:]})
		}
	}
}

// withoutRows cuts rows out of the grid. Marks on them move to the row before, or else the first.
func (c crowd) withoutRows(from, to int) crowd {
	return c.moved(c.rows-(to-from), c.cols, func(cell level.Cell) level.Cell {
		if cell.Row >= from {
			cell.Row = max(cell.Row-(to-from), from-1, 0)
		}
		return cell
	})
}

func (c crowd) transposed() crowd {
	return c.moved(c.cols, c.rows, func(cell level.Cell) level.Cell { return level.Cell{Row: cell.Col, Col: cell.Row} })
}

func (c crowd) moved(rows, cols int, move func(level.Cell) level.Cell) crowd {
	marks := slices.Concat(c.adventurers, c.ropes)
	for i, cell := range marks {
		marks[i] = move(cell)
	}
	return crowd{rows, cols, marks[:len(c.adventurers)], marks[len(c.adventurers):]}
}
