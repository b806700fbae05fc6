package generate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// CrowdLayout says where a crowd and its ropes are put.
type CrowdLayout uint8

// The layouts.
const (
	CrowdScattered CrowdLayout = iota // both anywhere
	CrowdCrossing                     // adventurers in one third of the floor, ropes in the opposite third
	CrowdDense                        // adventurers packed together, ropes packed together far from them
)

// CrowdLayouts returns every layout.
func CrowdLayouts() []CrowdLayout { return []CrowdLayout{CrowdScattered, CrowdCrossing, CrowdDense} }

// String returns the layout's name, as a flag or a menu gives it.
func (c CrowdLayout) String() string { return [...]string{"scattered", "crossing", "dense"}[c] }

// CrowdOptions describes a crowd.
type CrowdOptions struct {
	Agents     int // adventurers, each with a rope
	SpareRopes int
	Layout     CrowdLayout
	Seed       uint64
}

// ropes returns how many ropes the crowd has, and so how many open cells it needs.
func (o CrowdOptions) ropes() int { return o.Agents + o.SpareRopes }

func (o CrowdOptions) check() error {
	if o.Agents < 1 || o.Agents > level.MaxMarks {
		return fmt.Errorf("a crowd has 1 to %d adventurers, not %d", level.MaxMarks, o.Agents)
	}
	if most := level.MaxMarks - o.Agents; o.SpareRopes < 0 || o.SpareRopes > most {
		return fmt.Errorf("this crowd can have 0 to %d spare ropes, not %d", most, o.SpareRopes)
	}
	return nil
}

// Crowd returns a new level with a crowd that can escape.
// With [CrowdNoWalls] and no spare ropes, it is a Cross the Maze input.
func Crowd(rows, cols int, walls CrowdWalls, o CrowdOptions) (*level.Level, error) {
	l, err := level.New(rows, cols)
	if err := cmp.Or(err, o.check()); err != nil {
		return nil, err
	}
	random := newRandom(o.Seed)
	return placeCrowd(walls.build(l, rows*cols-o.ropes(), random), o, random)
}

// ScatterCrowd returns l with a new crowd in place of its adventurers and ropes. The crowd can
// escape, because it is all in the level's largest connected area.
func ScatterCrowd(l *level.Level, o CrowdOptions) (*level.Level, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	return placeCrowd(l, o, newRandom(o.Seed))
}

func placeCrowd(l *level.Level, o CrowdOptions, random *rand.Rand) (*level.Level, error) {
	g := grid.NewLayout(l.Rows(), l.Cols())
	open := func(at grid.Index) bool {
		c := g.Cell(at)
		return !l.BlocksEscapeAt(c) && l.RuleAt(c).NoEnter|l.RuleAt(c).NoLeave == 0 // so that the area is connected both ways
	}
	bfs := grid.NewBFS(g, budget.Endless())
	nearest := func(c level.Cell) []level.Cell {
		return g.Cells(bfs.Flood(func(_, to grid.Index) bool { return open(to) }, g.Index(c)))
	}
	area := g.Cells(largestComponent(g, open))
	if len(area) < o.ropes() {
		return nil, fmt.Errorf("the crowd needs %d connected open cells, but there are only %d; ask for fewer adventurers or make more room",
			o.ropes(), len(area))
	}
	forAdventurers, forRopes := area, area
	switch o.Layout {
	case CrowdCrossing:
		slices.SortFunc(area, func(a, b level.Cell) int {
			if l.Rows() > l.Cols() {
				return level.Cell.Compare(a, b)
			}
			return cmp.Or(a.Col-b.Col, a.Row-b.Row)
		})
		forAdventurers = area[:max(o.Agents, len(area)/3)]
		forRopes = area[len(area)-max(o.ropes(), len(area)/3):]
	case CrowdDense:
		area = nearest(area[random.IntN(len(area))])
		forAdventurers = area[:o.Agents]
		forRopes = nearest(area[len(area)-1])[:o.ropes()]
	}
	l, err := l.WithMarks(level.Adventurer, sampleCells(forAdventurers, o.Agents, random))
	if err != nil {
		return nil, err
	}
	return l.WithMarks(level.Rope, sampleCells(forRopes, o.ropes(), random))
}

// sampleCells returns n of the cells, in random order.
func sampleCells(cells []level.Cell, n int, random *rand.Rand) []level.Cell {
	cells = slices.Clone(cells)
	for i := range n {
		j := i + random.IntN(len(cells)-i)
		cells[i], cells[j] = cells[j], cells[i]
	}
	return cells[:n]
}
