// Walls for a crowd: random pillars, or recursive division.

package generate

import (
	"math/rand/v2"

	"mazewright/level"
)

// CrowdWalls says what stands in a crowd's way. The floor always stays in one piece,
// and a crowd that nearly fills the level gets fewer walls.
type CrowdWalls uint8

// The kinds of walls.
const (
	CrowdNoWalls CrowdWalls = iota
	CrowdPillars            // loose walls on about a fifth of the cells
	CrowdRooms              // rooms joined by gaps one cell wide
)

// CrowdWallKinds returns every kind of walls.
func CrowdWallKinds() []CrowdWalls { return []CrowdWalls{CrowdNoWalls, CrowdPillars, CrowdRooms} }

// String returns the kind's name, as a flag or a menu gives it.
func (w CrowdWalls) String() string { return [...]string{"none", "pillars", "rooms"}[w] }

// build draws up to most walls on a level that is all floor.
func (w CrowdWalls) build(l *level.Level, most int, random *rand.Rand) *level.Level {
	b := crowdBuilder{draft: l.Edit(), random: random, wallsLeft: most}
	switch w {
	case CrowdPillars:
		b.addPillars(l.Rows(), l.Cols())
	case CrowdRooms:
		b.roomSide = max(4, min(12, max(l.Rows(), l.Cols())/3))
		b.divide(l.Bounds())
	}
	return b.draft.Level()
}

type crowdBuilder struct {
	draft     *level.Draft
	random    *rand.Rand
	wallsLeft int
	roomSide  int // a room with a longer side is divided
}

func (b *crowdBuilder) addPillars(rows, cols int) {
	for tries := rows * cols / 4; tries > 0 && b.wallsLeft > 0; tries-- {
		c := level.Cell{Row: b.random.IntN(rows), Col: b.random.IntN(cols)}
		if b.draft.At(c) == level.Floor && b.hasWayRound(c) {
			b.draft.Set(c, level.Wall)
			b.wallsLeft--
		}
	}
}

// hasWayRound reports whether the open neighbours of c are joined through the eight cells around it.
func (b *crowdBuilder) hasWayRound(c level.Cell) bool {
	clockwise := [...]level.Direction{level.Up, level.Right, level.Down, level.Left, level.Up}
	isOpen := func(c level.Cell) bool { return b.draft.At(c) == level.Floor }
	pieces := 0
	for i, d := range clockwise[:4] {
		side, turn := c.Step(d), clockwise[i+1]
		if isOpen(side) && !(isOpen(side.Step(turn)) && isOpen(c.Step(turn))) {
			pieces++
		}
	}
	return pieces <= 1
}

// divide splits a room across its longer side, and then each half. Walls run along odd rows and
// columns and gaps are on even ones, so a later wall never blocks a gap.
func (b *crowdBuilder) divide(room level.Rect) {
	length, width := max(room.Rows(), room.Cols()), min(room.Rows(), room.Cols())
	if length <= b.roomSide || width-1 > b.wallsLeft {
		return
	}
	offset := func(along, across int) level.Cell {
		if room.Rows() > room.Cols() {
			return room.Min.Add(level.Cell{Row: along, Col: across})
		}
		return room.Min.Add(level.Cell{Row: across, Col: along})
	}
	wall := (length/3 + b.random.IntN(length/3)) | 1
	gaps := map[int]bool{}
	for range 1 + width/b.roomSide {
		gaps[2*b.random.IntN((width+1)/2)] = true
	}
	for across := range width {
		if !gaps[across] {
			b.draft.Set(offset(wall, across), level.Wall)
			b.wallsLeft--
		}
	}
	b.divide(level.Rect{Min: room.Min, Max: offset(wall, width)})
	b.divide(level.Rect{Min: offset(wall+1, 0), Max: room.Max})
}
