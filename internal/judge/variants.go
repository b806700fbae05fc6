package judge

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"mazewright/level"
)

// The functions here yield valid variants of an input for shrinking, the boldest first.
// Some are no simpler than the input; the caller passes over those.

// chunks yields the ranges to cut from n things: halves, then quarters, down to single things.
func chunks(n int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := (n + 1) / 2; size > 0; size = (size + 1) / 2 {
			for to := n; to > 0; to -= size {
				if !yield(max(to-size, 0), to) {
					return
				}
			}
			if size == 1 {
				return
			}
		}
	}
}

func without[E any](list []E, from, to int) []E { return slices.Concat(list[:from], list[to:]) }

func roomsVariants(in Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for from, to := range chunks(len(in.Widths)) {
			if rest := without(in.Widths, from, to); len(rest) > 0 && !yield(OfWidths(rest...)) {
				return
			}
		}
		for i, width := range in.Widths {
			for narrower := 1; narrower < width; narrower++ {
				widths := slices.Clone(in.Widths)
				if widths[i] = narrower; !yield(OfWidths(widths...)) {
					return
				}
			}
		}
	}
}

func mazeVariants(in Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for rows := range mazeEdits(in.Level) {
			if variant, ok := mazeOf(rows...); ok && !yield(variant) {
				return
			}
		}
	}
}

func mazeEdits(l *level.Level) iter.Seq[[]string] {
	rows, columns := l.Text(), transposed(l.Text())
	tiles := strings.Join(rows, "")
	regrid := func(tiles string) (rows []string) {
		for row := range slices.Chunk([]byte(tiles), l.Cols()) {
			rows = append(rows, string(row))
		}
		return rows
	}
	return func(yield func([]string) bool) {
		going := true
		offer := func(rows []string) { going = going && yield(rows) }
		for from, to := range chunks(len(rows)) {
			offer(without(rows, from, to))
		}
		for from, to := range chunks(len(columns)) {
			offer(transposed(without(columns, from, to)))
		}
		line := corridor(l)
		offer([]string{line})
		const shortLine = 12
		for i := 1; i < len(line) && len(line) <= min(shortLine, len(tiles)-1); i++ { // a side branch has no one place on a line
			offer([]string{line[i:i+1] + line[:i] + line[i+1:]})
			offer([]string{line[:i-1] + line[i:i+1] + line[i-1:i] + line[i+1:]})
		}
		offer(columns)
		doors, keys := l.Letters()
		for letter := range (doors | keys).All() {
			offer(regrid(relettered(tiles, letter, level.Floor, level.Floor)))
			for free := range (level.AllLetters &^ (doors | keys)).All() {
				offer(regrid(relettered(tiles, letter, level.Door(free), level.Key(free))))
				break
			}
		}
		for from, to := range chunks(len(tiles)) {
			for _, plain := range []level.Tile{level.Wall, level.Floor} {
				if !going {
					return
				}
				offer(regrid(tiles[:from] + strings.Repeat(string(rune(plain)), to-from) + tiles[to:]))
			}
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
	var line []byte
	queue := slices.Collect(l.Find(level.Exit))
	seen := map[level.Cell]bool{queue[0]: true}
	for ; len(queue) > 0; queue = queue[1:] {
		if tile := l.At(queue[0]); tile != level.Floor || !bytes.HasSuffix(line, []byte{byte(level.Floor)}) {
			line = append(line, byte(tile))
		}
		for _, d := range level.Directions() {
			if next := queue[0].Step(d); !seen[next] && l.At(next) != level.Wall {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	for cell := range l.Bounds().Cells() {
		if l.At(cell).IsKey() && !seen[cell] {
			line = slices.Insert(line, 0, byte(l.At(cell)))
		}
	}
	return string(line)
}

func transposed(rows []string) []string {
	if len(rows) == 0 {
		return nil
	}
	columns := make([]string, len(rows[0]))
	for c := range columns {
		column := make([]byte, len(rows))
		for r, row := range rows {
			column[r] = row[c]
		}
		columns[c] = string(column)
	}
	return columns
}

func crowdVariants(in Input) iter.Seq[Input] {
	l := in.Level
	whole := crowd{l.Rows(), l.Cols(), l.Marks(level.Adventurer), l.Marks(level.Rope)}
	return func(yield func(Input) bool) {
		for edited := range crowdEdits(whole) {
			if variant, ok := edited.input(); ok && !yield(variant) {
				return
			}
		}
	}
}

func crowdEdits(c crowd) iter.Seq[crowd] {
	const fewEnoughForAllPairs = 10
	n := len(c.adventurers)
	return func(yield func(crowd) bool) {
		going := true
		offer := func(edited crowd) { going = going && yield(edited) }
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
