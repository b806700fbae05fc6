package judge

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"mazewright/generate"
	"mazewright/internal/contest"
	"mazewright/level"
)

// crowd is a draft of an input, which may break the judge's rules.
type crowd struct {
	rows, cols         int
	adventurers, ropes []level.Cell
}

func (c crowd) input() (Input, error) {
	l, err := level.New(c.rows, c.cols)
	if err == nil {
		l, err = l.WithMarks(level.Adventurer, c.adventurers)
	}
	if err == nil {
		l, err = l.WithMarks(level.Rope, c.ropes)
	}
	return CrossTheMaze.Of(l), err
}

// block returns the cells from one corner to the other in reading order, counted from 1.
func block(top, left, bottom, right int) []level.Cell {
	return slices.Collect(level.Span(level.Cell{Row: top - 1, Col: left - 1}, level.Cell{Row: bottom - 1, Col: right - 1}).Cells())
}

// cellsAt returns the cells of row and column pairs, counted from 1.
func cellsAt(pairs ...int) (cells []level.Cell) {
	for pair := range slices.Chunk(pairs, 2) {
		cells = append(cells, level.Cell{Row: pair[0] - 1, Col: pair[1] - 1})
	}
	return cells
}

// randomCrowd fills anything from one cell of the grid to all of them.
func randomCrowd(random *rand.Rand, size int) Input {
	c := crowd{rows: 1 + random.IntN(size+1), cols: 1 + random.IntN(size+1)}
	n := 1 + random.IntN(min(c.rows*c.cols, 3*size, contest.MaxCrowd))
	everywhere := block(1, 1, c.rows, c.cols)
	c.adventurers, c.ropes = shuffled(random, everywhere)[:n], shuffled(random, everywhere)[:n]
	in, _ := c.input()
	return in
}

func crowdCases(_ context.Context, random *rand.Rand) ([]Case, error) {
	var cases caseList
	for i, drawn := range []struct {
		name, purpose string
		crowd
	}{
		{"three-walks", "Three adventurers, one of them under a rope.", crowd{3, 4, cellsAt(1, 1, 2, 2, 3, 1), cellsAt(1, 4, 2, 2, 3, 3)}},
		{"follow", "One follows directly behind another, who passes up the nearest rope.", crowd{1, 5, cellsAt(1, 1, 1, 2), cellsAt(1, 3, 1, 4)}},
		{"smallest", "The smallest input; the time is 0.", crowd{1, 1, cellsAt(1, 1), cellsAt(1, 1)}},
		{"full-grid", "Every cell has an adventurer and a rope; the time is 0.", crowd{10, 10, block(1, 1, 10, 10), block(1, 1, 10, 10)}},
		{"crossing", "Two routes cross in the middle.", crowd{3, 3, cellsAt(1, 2, 2, 1), cellsAt(2, 3, 3, 2)}},
		{"rope-underfoot", "An adventurer under a rope must leave it to another.", crowd{1, 3, cellsAt(1, 2, 1, 1), cellsAt(1, 2, 1, 3)}},
		{"forced-wait", "Every fastest plan has someone wait.", crowd{4, 3, cellsAt(2, 2, 1, 1, 3, 1, 3, 3), cellsAt(2, 3, 1, 2, 1, 3, 1, 1)}},
		{"forced-wait-longer", "Every fastest plan has someone wait, and takes 3 seconds.", crowd{3, 4, cellsAt(3, 4, 1, 2, 2, 3), cellsAt(3, 1, 2, 1, 3, 2)}},
		{"vacated-rope", "One may walk under the rope by which another has left.", crowd{3, 3, cellsAt(2, 3, 3, 3, 3, 2), cellsAt(2, 1, 3, 2, 3, 1)}},
		{"converging", "Shortest walks meet on the way.", crowd{5, 5, cellsAt(1, 3, 2, 2, 3, 1, 1, 1, 1, 2, 2, 1), cellsAt(5, 5, 4, 5, 5, 4, 3, 5, 4, 4, 5, 3)}},
		{"diverging", "Shortest walks cross on the way.", crowd{5, 5, cellsAt(1, 2, 1, 3, 1, 4, 2, 5, 3, 5, 4, 5), cellsAt(5, 2, 5, 3, 5, 4, 2, 1, 3, 1, 4, 1)}},
		{"one-step", "The least time above 0.", crowd{1, 2, cellsAt(1, 2), cellsAt(1, 1)}},
		{"far-corners", "The walk is longer than either side.", crowd{3, 4, cellsAt(3, 4), cellsAt(1, 1)}},
		{"far-edges", "The end of a row is not beside the start of the next.", crowd{2, 5, cellsAt(1, 5), cellsAt(2, 1)}},
		{"longest-row", "One adventurer walks the longest row.", crowd{1, 100, cellsAt(1, 100), cellsAt(1, 1)}},
		{"one-gap", "A full grid must shift its one free cell to the far corner.", crowd{10, 10, block(1, 1, 10, 10)[1:], block(1, 1, 10, 10)[:99]}},
		{"half-to-half", "One half of the grid moves to the other.", crowd{10, 10, block(1, 1, 5, 10), block(6, 1, 10, 10)}},
		{"quarter-to-quarter", "One quarter of the grid moves to the opposite one.", crowd{10, 10, block(6, 1, 10, 5), block(1, 6, 5, 10)}},
		{"longest-walk", "One adventurer crosses the largest grid.", crowd{100, 100, cellsAt(100, 1), cellsAt(1, 100)}},
		{"one-row", "A queue along a single row.", crowd{1, 100, block(1, 1, 1, 50), block(1, 51, 1, 100)}},
		{"one-column", "A queue up a single column, in which every rope but one is taken at first.", crowd{100, 1, block(2, 1, 100, 1), block(1, 1, 99, 1)}},
		{"row-to-column", "A line turns a corner, so the routes converge.", crowd{30, 30, block(1, 1, 1, 30), block(1, 1, 30, 1)}},
		{"crossing-lines", "A row must become the column that crosses it.", crowd{41, 41, block(21, 1, 21, 41), block(1, 21, 41, 21)}},
		{"side-to-side", "The largest crowd crosses the largest grid abreast.", crowd{100, 100, block(1, 100, 100, 100), block(1, 1, 100, 1)}},
		{"corner-to-corner", "The largest crowd goes from one corner of the largest grid to the other.", crowd{100, 100, block(1, 1, 10, 10), block(91, 91, 100, 100)}},
	} {
		if len(drawn.adventurers) > 9 { // a block is in reading order, in which pairing them off would often be right
			drawn.adventurers, drawn.ropes = shuffled(random, drawn.adventurers), shuffled(random, drawn.ropes)
		}
		in, _ := drawn.input()
		cases = append(cases, Case{in, drawn.name, drawn.purpose, i < 2})
	}
	for _, size := range [][3]int{{4, 5, 7}, {8, 7, 18}, {2, 50, 30}, {25, 4, 45}, {15, 20, 100}, {100, 100, 100}} {
		for _, layout := range generate.CrowdLayouts() {
			rows, cols, n := size[0], size[1], size[2]
			l, err := generate.Crowd(rows, cols, generate.CrowdNoWalls, generate.CrowdOptions{Agents: n, Layout: layout, Seed: random.Uint64()})
			if err != nil {
				return nil, err
			}
			cases.add(CrossTheMaze.Of(l), fmt.Sprintf("%v-%dx%d", layout, rows, cols), "A %v crowd of %d.", layout, n)
		}
	}
	return cases, nil
}
