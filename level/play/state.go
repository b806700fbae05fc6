package play

import (
	"encoding/binary"
	"slices"
	"sort"

	"mazewright/level"
	"mazewright/level/rule"
)

// State is a moment of play. States of one [Game] that are equal play alike.
type State struct {
	Cell level.Cell

	world  string // a count for each item, a bit for each cell that works once, and a bit for each hole
	crates string // the number of each one's cell, in order
}

// Base returns s, so that a search can find it in a state that embeds it.
func (s *State) Base() *State { return s }

// Size returns the bytes that s holds beyond itself.
func (s State) Size() int { return len(s.world) + len(s.crates) }

// numberSize is the bytes of a count, or of a cell's number.
const numberSize = 4

// Game is the rules of play on one level. It never changes, so goroutines may share it.
type Game struct {
	level     *level.Level
	variant   Variant
	first     State
	items     []rule.Item // those that drawn tiles name
	pressed   []bool      // by item
	tiles     *[256]tile
	bits      map[level.Cell]int // in a state's world
	holesFrom int                // the first byte of their bits

	hasExit            bool
	treasures, targets []level.Cell
}

// tile is a rule with its items numbered.
type tile struct {
	needs, effects []int
	presses        int        // or -1
	spent          *rule.Rule // what is left once it is used up or filled; nil if it never is
	// lasting is set for a key of which one is as good as many. Play need not remember which of its copies
	// were taken, and that saves a search a state for each choice of them.
	lasting bool
}

// Variant changes the rules, to ask what a part of a level is for.
type Variant struct {
	Shut        Cells // tiles with needs that are walls
	Waived      Cells // tiles that need and spend nothing, and treasure and targets that a win can do without
	FixedCrates bool
}

// Cells is a set of cells. Nil is empty.
type Cells func(level.Cell) bool

// Has reports whether c is in the set.
func (s Cells) Has(c level.Cell) bool { return s != nil && s(c) }

// New returns the game of l.
func New(l *level.Level) *Game {
	g := &Game{level: l, tiles: new([256]tile), bits: map[level.Cell]int{}, hasExit: l.HasExit()}
	g.treasures = l.Where(func(r *rule.Rule) bool { return r.MustTake })
	g.targets = l.Where(func(r *rule.Rule) bool { return r.Target })
	drawn := l.Drawn()
	for t := range g.tiles {
		g.tiles[t].presses = -1
	}
	for _, t := range drawn {
		g.tiles[t] = g.compile(t, drawn)
	}
	size := numberSize * len(g.items)
	for _, holes := range []bool{false, true} {
		bit := 8 * size
		for _, t := range drawn {
			if g.tiles[t].spent == nil || l.Rule(t).Hole != holes {
				continue
			}
			for c := range l.Find(t) {
				g.bits[c] = bit
				bit++
			}
		}
		g.holesFrom, size = size, (bit+7)/8
	}
	g.first.world = string(make([]byte, size))
	g.first = g.WithCrates(g.first, l.Marks(level.Crate))
	return g
}

func (g *Game) compile(t level.Tile, drawn []level.Tile) tile {
	number := func(item rule.Item) int {
		if !slices.Contains(g.items, item) {
			g.items, g.pressed = append(g.items, item), append(g.pressed, false)
		}
		return slices.Index(g.items, item)
	}
	r := g.level.Rule(t)
	compiled := tile{presses: -1, lasting: len(g.level.Marks(level.Crate)) == 0 && IsLastingKey(g.level, t, drawn)}
	for _, need := range r.Needs {
		compiled.needs = append(compiled.needs, number(need.Item))
	}
	for _, effect := range r.Effects {
		compiled.effects = append(compiled.effects, number(effect.Item))
	}
	if r.Presses != "" {
		compiled.presses = number(r.Presses)
		g.pressed[compiled.presses] = true
	}
	if r.Hole || r.Once && !compiled.lasting {
		compiled.spent = r.UsedUp()
	}
	return compiled
}

// IsLastingKey reports whether all that t does is give an item of which one is as good as many, and that nothing takes away.
func IsLastingKey(l *level.Level, t level.Tile, drawn []level.Tile) bool {
	r := l.Rule(t)
	if len(r.Clauses) != 1 || r.Clauses[0].Verb != rule.Gives || r.MustTake {
		return false
	}
	isKey := l.Kind(t).Lettered
	for _, other := range drawn {
		for _, c := range l.Rule(other).Clauses {
			if c.Item != r.Clauses[0].Item || c.Verb == rule.Gives {
				continue
			}
			if c.Verb != rule.Needs || c.Count > 1 {
				return false
			}
			isKey = true
		}
	}
	return isKey
}

// Level returns the level that is played.
func (g *Game) Level() *level.Level { return g.level }

// Vary returns the game under other rules. The two have the same states.
func (g *Game) Vary(v Variant) *Game {
	varied := *g
	varied.variant = v
	return &varied
}

// Items returns the items that the level's drawn tiles name. The caller must not change the list.
func (g *Game) Items() []rule.Item { return g.items }

// Held returns the count of an item, with the plates that are pressed.
func (g *Game) Held(s State, item rule.Item) int {
	if i := slices.Index(g.items, item); i >= 0 {
		return g.held(s, i)
	}
	return 0
}

func (g *Game) held(s State, item int) int {
	n := count(s.world, item)
	if g.pressed[item] {
		for _, c := range append(g.Crates(s), s.Cell) {
			if g.tiles[g.level.At(c)].presses == item {
				n++
			}
		}
	}
	return n
}

func count[T string | []byte](numbers T, i int) int {
	b := numbers[numberSize*i:][:numberSize]
	return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 | int(b[3])<<24
}

// setCount stops at a count that no level can spend.
func setCount(world []byte, item, n int) {
	binary.LittleEndian.PutUint32(world[numberSize*item:], uint32(min(n, 1<<31-1)))
}

// Treasures returns the number that a player has taken, and the number that they must take to win.
func (g *Game) Treasures(s State) (taken, total int) {
	for _, c := range g.treasures {
		if g.Used(s, c) {
			taken++
		}
	}
	return taken, len(g.treasures)
}

// Used reports whether c is a filled hole, or works once and has been entered. A lasting key never is.
func (g *Game) Used(s State, c level.Cell) bool {
	if g.tiles[g.level.At(c)].spent == nil {
		return false
	}
	bit := g.bits[c]
	return s.world[bit/8]>>(bit%8)&1 != 0
}

func (g *Game) use(world []byte, c level.Cell) []byte {
	bit := g.bits[c]
	world[bit/8] |= 1 << (bit % 8)
	return world
}

// RuleAt returns the clauses that still apply to c.
func (g *Game) RuleAt(s State, c level.Cell) *rule.Rule {
	t := g.level.At(c)
	if spent := g.tiles[t].spent; spent != nil && g.Used(s, c) {
		return spent
	}
	return g.level.Rule(t)
}

// Crates returns the cells of the crates, in reading order.
func (g *Game) Crates(s State) []level.Cell {
	cells := make([]level.Cell, len(s.crates)/numberSize, len(s.crates)/numberSize+1)
	for i := range cells {
		n := count(s.crates, i)
		cells[i] = level.Cell{Row: n / g.level.Cols(), Col: n % g.level.Cols()}
	}
	return cells
}

// WithCrates returns s with its crates on the given cells.
func (g *Game) WithCrates(s State, cells []level.Cell) State {
	var crates []byte
	for _, c := range slices.SortedFunc(slices.Values(cells), level.Cell.Compare) {
		crates = g.appendCrate(crates, c)
	}
	s.crates = string(crates)
	return s
}

func (g *Game) appendCrate(crates []byte, c level.Cell) []byte {
	return binary.LittleEndian.AppendUint32(crates, uint32(c.Row*g.level.Cols()+c.Col))
}

// HasCrate reports whether a crate stands on c.
func (g *Game) HasCrate(s State, c level.Cell) bool {
	if s.crates == "" {
		return false
	}
	_, found := g.findCrate(s.crates, c)
	return found
}

// findCrate returns the place in bytes at which c is, or belongs.
func (g *Game) findCrate(crates string, c level.Cell) (int, bool) {
	i, found := sort.Find(len(crates)/numberSize, func(i int) int { return c.Row*g.level.Cols() + c.Col - count(crates, i) })
	return numberSize * i, found
}

// moveCrate takes a crate away if it goes nowhere.
func (g *Game) moveCrate(crates string, from, to level.Cell) string {
	i, _ := g.findCrate(crates, from)
	if crates = crates[:i] + crates[i+numberSize:]; to == nowhere {
		return crates
	}
	i, _ = g.findCrate(crates, to)
	return crates[:i] + string(g.appendCrate(make([]byte, 0, numberSize), to)) + crates[i:]
}
