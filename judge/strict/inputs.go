package strict

import (
	"fmt"

	"mazewright/internal/contest"
	"mazewright/level"
)

// Maze returns the first *Breach in an input of Maze With Keys, or nil. As TopCoder prints it,
// a line break between two strings may be followed by one space.
func Maze(input []byte) error {
	m := mazeScanner{scanner: scanner{text: input}}
	m.expect('{')
	m.row()
	for m.accept(',') {
		if m.accept('\n') {
			m.accept(' ')
		}
		m.row()
	}
	if !m.accept('}') {
		m.failExpecting("',' or '}'")
	}
	if !m.hasExit {
		m.failAt(m.at-1, "the maze has no exit; the judge needs exactly one *")
	}
	m.expect('\n')
	return m.finish("the closing brace")
}

type mazeScanner struct {
	scanner
	rows, cols int
	hasExit    bool
	doors      level.Letters
}

func (m *mazeScanner) row() {
	opening := m.at
	m.expect('"')
	m.rows++
	if m.rows > contest.MaxMazeSide {
		m.failAt(opening, "this is row %d; the judge allows 1 to %d", m.rows, contest.MaxMazeSide)
	}
	width := 0
	for ; m.ok() && !m.accept('"'); width++ {
		m.tile(width)
	}
	if m.rows == 1 {
		m.cols = width
	}
	switch {
	case width == 0:
		m.failAt(opening, "row %d is empty; the judge allows 1 to %d columns", m.rows, contest.MaxMazeSide)
	case width != m.cols:
		m.failAt(opening+1+min(width, m.cols), "row %d is %d wide, but row 1 is %d wide", m.rows, width, m.cols)
	}
}

func (m *mazeScanner) tile(col int) {
	var t level.Tile
	if m.at < len(m.text) {
		t = level.Tile(m.text[m.at])
	}
	switch {
	case t != level.Floor && t != level.Wall && t != level.Exit && !t.IsDoor() && !t.IsKey():
		m.failExpecting("one of . # *, a letter or the closing quote")
		return
	case col == contest.MaxMazeSide:
		m.failAt(m.at, "this is column %d of the maze; the judge allows 1 to %d", col+1, contest.MaxMazeSide)
	case t == level.Exit && m.hasExit:
		m.failAt(m.at, "this is a second exit; the judge allows exactly one")
	case t == level.Exit:
		m.hasExit = true
	case t.IsDoor() && m.doors.Has(t.Letter()):
		m.failAt(m.at, "this is a second %v; the judge allows each door letter once", t)
	case t.IsDoor():
		m.doors = m.doors.With(t.Letter())
	}
	m.at++
}

// Rooms returns the first *Breach in an input of Puzzle Rooms, or nil.
func Rooms(input []byte) error {
	s := scanner{text: input}
	n := s.number("the number of rooms", contest.MaxRooms, '\n')
	for i := range n {
		s.number(fmt.Sprintf("the width of room %d", i+1), contest.MaxRoomWidth, '\n')
	}
	return s.finish(fmt.Sprintf("room %d", n))
}

// Crowd returns the first *Breach in an input of Cross the Maze, or nil.
func Crowd(input []byte) error { return crowd(input, false) }

// OfficialCrowd is [Crowd] within the limits of the contest's own statement.
func OfficialCrowd(input []byte) error { return crowd(input, true) }

func crowd(input []byte, official bool) error {
	s := scanner{text: input}
	n := s.number("the number of adventurers", contest.MaxCrowd, ' ')
	rows := s.number("the number of rows", contest.MaxCrowdSide, ' ')
	cols := s.number("the number of columns", contest.MaxCrowdSide, '\n')
	if n > rows*cols {
		s.failAt(0, "%d adventurers do not fit on a %dx%d grid", n, rows, cols)
	}
	if official && rows*cols > contest.MaxOfficialCells {
		s.failAt(0, "a %dx%d grid has %d cells; the contest allows %d", rows, cols, rows*cols, contest.MaxOfficialCells)
	}
	marked := map[level.Cell]bool{}
	for _, mark := range []level.Mark{level.Adventurer, level.Rope} {
		holder := map[level.Cell]int{}
		for i := 1; i <= n; i++ {
			start := s.at
			row := s.number(fmt.Sprintf("the row of %v %d", mark, i), rows, ' ')
			col := s.number(fmt.Sprintf("the column of %v %d", mark, i), cols, '\n')
			cell := level.Cell{Row: row - 1, Col: col - 1}
			if first, taken := holder[cell]; taken {
				s.failAt(start, "%vs %d and %d are both on %v; each needs a cell of its own", mark, first, i, cell)
			}
			holder[cell], marked[cell] = i, true
		}
	}
	if official && len(marked) == n {
		s.failAt(0, "every adventurer starts under a rope, so the time is 0; the contest needs at least 1")
	}
	return s.finish(fmt.Sprintf("rope %d", n))
}
