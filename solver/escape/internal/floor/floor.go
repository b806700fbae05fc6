// Package floor is the graph of the cells that adventurers can walk on.
package floor

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
)

// Cell numbers an open cell, from 1, in reading order.
type Cell = int32

// Wall stands for every cell that cannot be entered.
const Wall Cell = 0

// None stands where the index of an adventurer or a goal is missing.
const None = -1

// Moves holds a cell for each of [level.Moves], which is Wall if the move cannot be made.
type Moves = [5]Cell

// Stairs is the place of [level.TakeStairs] in [Moves]. That move also takes a portal.
const Stairs = 4

// Opposite returns, for a place in [Moves] or in [Floor.Sources], that of the move that leads back.
func Opposite(side int) int { return min(side^1, Stairs) }

// Band groups the cells into runs that fit the processor's cache. Work on a large floor goes a band at a time.
func Band(v Cell) int32 { return v >> 13 }

// Spot is a [level.Cell] in a quarter of the space.
type Spot struct{ Row, Col int16 }

// Cell returns the position that s stands for.
func (s Spot) Cell() level.Cell { return level.Cell{Row: int(s.Row), Col: int(s.Col)} }

// Floor holds a level's open cells and its marks. A goal is a rope or an open exit. No move leads off
// an open exit, since whoever is there may as well leave. Adventurers and ropes are numbered by [Band].
type Floor struct {
	Next   []Moves // by cell: where each move leads
	Prev   []Moves // by cell: its neighbours on each side, if a move from them leads here; see [Floor.Sources]
	Spots  []Spot  // by cell
	GoalAt []int32 // by cell: the index of its goal, or None
	Starts []Cell  // by adventurer
	Listed []int32 // by adventurer: its place in the level's list
	Goals  []Cell  // the ropes that are not on an open exit, and then the open exits
	Ropes  int32   // how many of the goals are ropes

	shared map[Cell][]Cell // the sources of each cell on which several stairs and portals end
}

// New returns the floor of l, or the meter's error. No adventurer or rope may be on a cell that blocks an escape.
// Where stairs and a portal both begin, the stairs are taken.
func New(meter *budget.Meter, l *level.Level) (*Floor, error) {
	var blocks [256]bool
	for t := range blocks {
		blocks[t] = l.BlocksEscape(level.Tile(t))
	}
	g := grid.NewLayout(l.Rows(), l.Cols())
	numbers, size := budget.Make[Cell](meter, g.Size()), 1
	const crate = -1
	for i, crates := 0, l.Marks(level.Crate); i < len(crates) && meter.Work(1); i++ {
		numbers[g.Index(crates[i])] = crate
	}
	for r := 0; r < g.Rows && meter.Work(g.Cols); r++ {
		row := numbers[g.Index(level.Cell{Row: r}):]
		for c, t := range []byte(l.Row(r)) {
			if row[c] == crate {
				row[c] = Wall
			} else if !blocks[t] {
				row[c] = Cell(size)
				size++
			}
		}
	}
	f := &Floor{Next: budget.Make[Moves](meter, size), Spots: budget.Make[Spot](meter, size), GoalAt: budget.Filled[int32](meter, size, None)}
	for at, v := range numbers {
		if v != Wall && meter.Work(1) {
			c := g.Cell(grid.Index(at))
			f.Spots[v] = Spot{int16(c.Row), int16(c.Col)}
			f.Next[v] = Moves{numbers[at-int(g.Stride)], numbers[at+int(g.Stride)], numbers[at-1], numbers[at+1]}
		}
	}
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	number := func(c level.Cell) Cell { return numbers[g.Index(c)] }
	f.addMarks(l, number)
	f.addRules(meter, l, number)
	if meter.Err() == nil {
		f.addLinks(l, number)
	}
	return f, meter.Err()
}

// OpenExits returns the exits by which a crowd may leave l, in reading order.
func OpenExits(l *level.Level) []level.Cell {
	if !l.Info().OpenExits {
		return nil
	}
	return l.EscapeExits()
}

func (f *Floor) addMarks(l *level.Level, number func(level.Cell) Cell) {
	byBand := func(cells []level.Cell) []int32 {
		bands := make([]int32, len(cells))
		for i, c := range cells {
			bands[i] = Band(number(c))
		}
		return Order(len(cells), func(i, j int32) int { return cmp.Compare(bands[i], bands[j]) })
	}
	adventurers, ropes := l.Marks(level.Adventurer), l.Marks(level.Rope)
	f.Listed = byBand(adventurers)
	for _, i := range f.Listed {
		f.Starts = append(f.Starts, number(adventurers[i]))
	}
	addGoal := func(c level.Cell) { f.GoalAt[number(c)], f.Goals = int32(len(f.Goals)), append(f.Goals, number(c)) }
	for _, i := range byBand(ropes) {
		if !l.Info().OpenExits || !l.RuleAt(ropes[i]).Wins {
			addGoal(ropes[i])
		}
	}
	f.Ropes = int32(len(f.Goals))
	for _, c := range OpenExits(l) {
		addGoal(c)
	}
}

// Order returns the numbers below n, sorted by compare and then by value. For 100,000 that is several
// times quicker than a stable sort, which would keep a cancel waiting.
func Order(n int, compare func(i, j int32) int) []int32 {
	order := make([]int32, n)
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int { return cmp.Or(compare(i, j), cmp.Compare(i, j)) })
	return order
}

// addRules corrects the steps near one-way tiles and open exits.
func (f *Floor) addRules(meter *budget.Meter, l *level.Level, number func(level.Cell) Cell) {
	f.Prev = f.Next
	special := slices.Clone(f.Goals[f.Ropes:])
	for _, t := range l.Drawn() {
		if r := l.Rule(t); r.NoEnter|r.NoLeave != 0 {
			for c := range l.Find(t) {
				special = append(special, number(c))
			}
		}
	}
	if len(special)+len(l.Marks(level.Portal)) == 0 || !meter.Reserve(int64(4*len(Moves{})*f.Size())) {
		return
	}
	f.Prev = slices.Clone(f.Next)
	check := func(v Cell, move int) {
		_, obstacle := play.Destination(l, f.Spots[v].Cell(), level.Moves()[move])
		if to := f.Next[v][move]; to != Wall && (obstacle != play.None || f.IsExit(f.GoalAt[v])) {
			f.Next[v][move], f.Prev[to][Opposite(move)] = Wall, Wall
		}
	}
	for i := 0; i < len(special) && meter.Work(2*len(Moves{})); i++ {
		v := special[i]
		for move, from := range f.Prev[v] {
			check(v, move)
			check(from, Opposite(move))
		}
	}
}

// addLinks adds the stairs and the portals.
func (f *Floor) addLinks(l *level.Level, number func(level.Cell) Cell) {
	link := func(from, to Cell) {
		if from == Wall || to == Wall || from == to || f.IsExit(f.GoalAt[from]) || f.Next[from][Stairs] != Wall {
			return
		}
		f.Next[from][Stairs] = to
		if f.Prev[to][Stairs] == Wall {
			f.Prev[to][Stairs] = from // if Prev is Next, that is the way back
		} else {
			f.shared[to] = append(f.Sources(to), from)
		}
	}
	f.shared = map[Cell][]Cell{}
	for ends := range slices.Chunk(l.Marks(level.Stairs), 2) {
		link(number(ends[0]), number(ends[1]))
		link(number(ends[1]), number(ends[0]))
	}
	for ends := range slices.Chunk(l.Marks(level.Portal), 2) {
		link(number(ends[0]), number(ends[1]))
	}
}

// Sources returns Prev[v], and after it any further cells whose stairs or portal end on v.
func (f *Floor) Sources(v Cell) []Cell {
	if f.Prev[v][Stairs] != Wall {
		if all := f.shared[v]; all != nil {
			return all
		}
	}
	return f.Prev[v][:]
}

// Size returns the length of a table by cell.
func (f *Floor) Size() int { return len(f.Next) }

// IsExit reports whether a goal is an open exit, which is never used up.
func (f *Floor) IsExit(goal int32) bool { return goal >= f.Ropes }

// HasExits reports whether any goal is an open exit.
func (f *Floor) HasExits() bool { return len(f.Goals) > int(f.Ropes) }

// NeedsEveryGoal reports whether no plan leaves a goal unused.
func (f *Floor) NeedsEveryGoal() bool { return !f.HasExits() && len(f.Goals) == len(f.Starts) }

// Positions returns where the given cells are on the level.
func (f *Floor) Positions(cells []Cell) []level.Cell {
	positions := make([]level.Cell, len(cells))
	for i, v := range cells {
		positions[i] = f.Spots[v].Cell()
	}
	return positions
}
