package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mazewright/level"
)

// mistake names one way in which a simple solver may go wrong. The empty one is the right solver.
type mistake string

// simpleSolver is a contestant's solution for small inputs. Its answer may depend on the order in
// which it tries the four directions, which turn rotates.
type simpleSolver struct {
	mistakes []mistake
	isSmall  func(Input) bool
	solve    func(in Input, m mistake, turn int) string
}

var simpleSolvers = map[Problem]simpleSolver{
	MazeWithKeys: {mazeMistakes, func(in Input) bool { return in.size() <= 50 }, solveMazeSimply},
	PuzzleRooms:  {roomMistakes, func(in Input) bool { return len(in.Widths) <= 10 && slices.Max(in.Widths) <= 6 }, solveRoomsSimply},
	CrossTheMaze: {crowdMistakes, func(in Input) bool { return in.size() <= 40 }, solveCrowdSimply},
}

// smallTestsOfEverySeed returns the small tests that do not depend on the seed.
func smallTestsOfEverySeed(t *testing.T, p Problem) []Case {
	key := func(c Case) string { return string(must(c.Text())) }
	common := slices.DeleteFunc(must(p.generatedCases(t.Context(), 1)), func(c Case) bool { return !simpleSolvers[p.Default()].isSmall(c.Input) })
	for seed := uint64(2); seed <= 5; seed++ {
		others := map[string]bool{}
		for _, c := range must(p.generatedCases(t.Context(), seed)) {
			others[key(c)] = true
		}
		common = slices.DeleteFunc(common, func(c Case) bool { return !others[key(c)] })
	}
	return common
}

func TestASmallTestCatchesEachMistakeOnEverySeed(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		solver, tests := simpleSolvers[p.Default()], smallTestsOfEverySeed(t, p)
		if len(solver.mistakes) < 12 {
			t.Errorf("only %d mistakes", len(solver.mistakes))
		}
		right := make([]solution, len(tests))
		for i, c := range tests {
			right[i] = must(c.solve(t.Context()))
		}
		catcher := func(m mistake, turn int) string {
			for i, c := range tests {
				if report := must(c.check(t.Context(), right[i], []byte(solver.solve(c.Input, m, turn)))); report.Verdict != Accepted {
					return fmt.Sprintf("%s: %v", c.Name, report)
				}
			}
			return ""
		}
		for turn := range 4 {
			if fault := catcher("", turn); fault != "" {
				t.Fatalf("the solver is wrong without a mistake: %s", fault)
			}
			for _, m := range solver.mistakes {
				if catcher(m, turn) == "" && !(p.IsOfficial() && m == neverZero) {
					t.Errorf("no small test catches a solver that %s (turn %d)", m, turn)
				}
			}
		}
	})
}

func steps(turn int) []level.Direction {
	all := level.Directions()
	return slices.Concat(all[turn:], all[:turn])
}

var mazeMistakes = []mistake{
	"toggles a key on each pick-up", "adds keys as numbers", "never steps from a door to a door", "never steps from a key to a key",
	"counts boring starts", "counts keys as starts", "counts doors as starts", "holds every key", "takes no key behind a door",
	"never returns to a shut door", "opens a door with any key", "knows only the first copy of a key", "knows only the last copy of a key",
	"takes keys in alphabetical order", "holds one key at a time", "keeps keys in 16 bits", "misses the letter z", "misses the letter a",
	"opens a door that has no key", "takes a key without a door for a wall", "takes keys for walls when it looks for a boring way",
	"needs every door opened", "calls a start valid if it can open a door and win",
	"steps diagonally", "wraps from row to row", "wraps from top to bottom", "misses one direction", "misses the last row",
}

// solveMazeSimply floods from each start, twice.
func solveMazeSimply(in Input, m mistake, turn int) string {
	tiles, cols := strings.Join(in.Level.Text(), ""), in.Level.Cols()
	count := 0
	for start, tile := range []level.Tile(tiles) {
		isStart := tile == level.Floor || m == "counts keys as starts" && tile.IsKey() || m == "counts doors as starts" && tile.IsDoor()
		if !isStart || m == "misses the last row" && start >= len(tiles)-cols && start >= cols {
			continue
		}
		boring, _ := floodMaze(tiles, cols, start, false, m, turn)
		wins, opened := floodMaze(tiles, cols, start, true, m, turn)
		doors, _ := in.Level.Letters()
		switch m {
		case "counts boring starts":
			boring = false
		case "calls a start valid if it can open a door and win":
			boring = opened == 0
		case "needs every door opened":
			wins = wins && opened == doors.Len()
		}
		if wins && !boring {
			count++
		}
	}
	return fmt.Sprintln(count)
}

func floodMaze(tiles string, cols, start int, useKeys bool, m mistake, turn int) (wins bool, opened int) {
	bit := func(t level.Tile) uint {
		if m == "keeps keys in 16 bits" {
			return 1 << (t.Letter() % 16)
		}
		return 1 << t.Letter()
	}
	has := func(t level.Tile) bool { return strings.IndexByte(tiles, byte(t)) >= 0 }
	var held uint
	pickUp := func(key level.Tile, at int) {
		switch {
		case m == "toggles a key on each pick-up":
			held ^= bit(key)
		case m == "adds keys as numbers":
			held += bit(key)
		case m == "holds one key at a time":
			held = bit(key)
		case m == "takes no key behind a door" && opened > 0,
			m == "knows only the first copy of a key" && at != strings.IndexByte(tiles, byte(key)),
			m == "knows only the last copy of a key" && at != strings.LastIndexByte(tiles, byte(key)),
			m == "takes keys in alphabetical order" && held > bit(key),
			m == "misses the letter z" && key == 'z', m == "misses the letter a" && key == 'a':
		default:
			held |= bit(key)
		}
	}
	canEnter := func(from, to level.Tile) bool {
		switch {
		case to.IsKey():
			return !(m == "never steps from a key to a key" && from.IsKey() ||
				m == "takes a key without a door for a wall" && !has(level.Door(to.Letter())) ||
				m == "takes keys for walls when it looks for a boring way" && !useKeys)
		case !to.IsDoor():
			return to != level.Wall
		case !useKeys, m == "never steps from a door to a door" && from.IsDoor():
			return false
		}
		keyExists := has(level.Key(to.Letter()))
		return held&bit(to) != 0 || m == "holds every key" && keyExists || m == "opens a door with any key" && held != 0 || m == "opens a door that has no key" && !keyExists
	}
	reached := []int{start}
	for before := 0; before < len(reached); {
		before = len(reached)
		for i := 0; i < len(reached); i++ {
			for _, to := range mazeNeighbours(reached[i], cols, len(tiles), m, turn) {
				tile := level.Tile(tiles[to])
				if slices.Contains(reached, to) || !canEnter(level.Tile(tiles[reached[i]]), tile) {
					continue
				}
				reached, wins = append(reached, to), wins || tile == level.Exit
				if tile.IsKey() {
					pickUp(tile, to)
				} else if tile.IsDoor() {
					opened++
				}
			}
		}
		if m == "never returns to a shut door" {
			break
		}
	}
	return wins, opened
}

func mazeNeighbours(at, cols, size int, m mistake, turn int) (neighbours []int) {
	var offsets []level.Cell
	for _, d := range steps(turn) {
		offsets = append(offsets, level.Cell{}.Step(d))
	}
	switch m {
	case "misses one direction":
		offsets = offsets[1:]
	case "steps diagonally":
		offsets = append(offsets, level.Cell{Row: 1, Col: 1}, level.Cell{Row: 1, Col: -1}, level.Cell{Row: -1, Col: 1}, level.Cell{Row: -1, Col: -1})
	}
	for _, offset := range offsets {
		col, to := at%cols+offset.Col, at+offset.Row*cols+offset.Col
		if m == "wraps from top to bottom" {
			to = (to + size) % size
		}
		if to >= 0 && to < size && (col >= 0 && col < cols || m == "wraps from row to row") {
			neighbours = append(neighbours, to)
		}
	}
	return neighbours
}

var roomMistakes = []mistake{
	"counts cells for moves", "ends in the opposite corner", "ends in the top corners", "ends in the last column", "never steps left",
	"lets the path touch itself", "keeps the path from touching itself at corners", "takes the first path that it finds",
	"uses three rows", "guesses the distance from a formula", "states the distance of a zigzag",
	"forgets the end", "prints columns for rows", "answers in order of width", "answers each width once", "answers only the first room",
	"keeps the best distance from the room before", "keeps the walls of the room before",
}

// solveRoomsSimply backtracks over the paths that never touch themselves.
func solveRoomsSimply(in Input, m mistake, turn int) string {
	widths := slices.Clone(in.Widths)
	switch m {
	case "answers in order of width":
		slices.Sort(widths)
	case "answers each width once":
		widths = slices.Collect(func(yield func(int) bool) {
			for i, w := range in.Widths {
				if slices.Index(in.Widths, w) == i && !yield(w) {
					return
				}
			}
		})
	case "answers only the first room":
		widths = widths[:1]
	}
	var out strings.Builder
	var before []level.Cell
	for _, width := range widths {
		path := longestPath(width, m, turn)
		distance, open := len(path)-1, path
		switch m {
		case "counts cells for moves":
			distance++
		case "guesses the distance from a formula":
			distance = (5*width + 1) / 2
		case "states the distance of a zigzag":
			distance = 4*((width+1)/2) + width/2 - 1
		case "keeps the best distance from the room before":
			distance = max(distance, len(before)-1)
		case "keeps the walls of the room before":
			open = slices.DeleteFunc(slices.Clone(path), func(c level.Cell) bool { return len(before) > 0 && c.Col == 0 && !slices.Contains(before, c) })
		}
		tiles := []byte(strings.Repeat("#", 4*width))
		for _, c := range open {
			tiles[c.Row*width+c.Col] = '.'
		}
		first, last := path[0], path[len(path)-1]
		tiles[first.Row*width+first.Col] = 'S'
		if m != "forgets the end" {
			tiles[last.Row*width+last.Col] = 'E'
		}
		rows := regrid(string(tiles), width)
		if m == "prints columns for rows" {
			rows = rows.transposed()
		}
		fmt.Fprintln(&out, distance, strings.Join(rows, " "))
		before = path
	}
	return out.String()
}

func longestPath(width int, m mistake, turn int) []level.Cell {
	room := level.Rect{Max: level.Cell{Row: 4, Col: width}}
	if m == "uses three rows" {
		room.Max.Row = 3
	}
	best, directions := []level.Cell{{}}, steps(turn)
	touches := func(path []level.Cell, next level.Cell) bool {
		for i, c := range path[:len(path)-1] {
			down, across := max(c.Row-next.Row, next.Row-c.Row), max(c.Col-next.Col, next.Col-c.Col)
			if down+across == 0 || down+across == 1 && m != "lets the path touch itself" ||
				m == "keeps the path from touching itself at corners" && down == 1 && across == 1 && i < len(path)-2 {
				return true
			}
		}
		return false
	}
	var extend func(path []level.Cell)
	extend = func(path []level.Cell) {
		first, last := path[0], path[len(path)-1]
		badEnds := m == "ends in the opposite corner" && (first != level.Cell{} || last != level.Cell{Row: 3, Col: width - 1}) ||
			m == "ends in the top corners" && width > 1 && (first != level.Cell{} || last != level.Cell{Col: width - 1}) ||
			m == "ends in the last column" && (first.Col != 0 || last.Col != width-1)
		if len(path) > len(best) && !badEnds {
			best = slices.Clone(path)
		}
		for _, d := range directions {
			next := last.Step(d)
			if !room.Contains(next) || touches(path, next) || len(best) == 4*width || m == "never steps left" && d == level.Left {
				continue
			}
			extend(append(path, next))
			if m == "takes the first path that it finds" {
				return
			}
		}
	}
	for start := range room.Cells() {
		extend([]level.Cell{start})
		if m == "takes the first path that it finds" {
			break
		}
	}
	return best
}

// neverZero is no mistake in the official form, whose times are at least 1.
const neverZero mistake = "never answers 0"

var crowdMistakes = []mistake{
	"lets nobody wait", "lets people share a cell", "lets nobody follow directly behind another",
	"makes whoever reaches a free rope leave", "lets whoever starts under a rope leave at once",
	"lets a rope be used twice", "never reroutes an earlier adventurer", "pairs adventurers and ropes in input order",
	"gives each in turn the nearest rope", "pads a walk with S after leaving", "counts a second for leaving", neverZero,
	"searches times only up to the longer side", "takes the longest way to a nearest rope for the time",
	"swaps rows and columns", "counts from 0", "misses one direction", "wraps from row to row",
}

// timeNode is a node of the time-expanded network: the way into a cell at a second, or the way out.
// Below second 0 are the source, the sink and the ropes.
type timeNode struct {
	level.Cell
	second int
	out    bool
}

var flowSource, flowSink = timeNode{second: -1}, timeNode{second: -2}

func ropeNode(c level.Cell) timeNode { return timeNode{Cell: c, second: -3} }

type network struct {
	next, previous map[timeNode][]timeNode
	capacity, flow map[[2]timeNode]int
}

func (n network) link(from, to timeNode, capacity int) {
	n.next[from], n.previous[to] = append(n.next[from], to), append(n.previous[to], from)
	n.capacity[[2]timeNode{from, to}] = capacity
}

// augment is Ford and Fulkerson's search.
func (n network) augment(at timeNode, seen map[timeNode]bool, reroute bool) bool {
	seen[at] = true
	for _, to := range slices.Concat(n.next[at], n.previous[at]) {
		edge := [2]timeNode{at, to}
		if !seen[to] && n.flow[edge] < n.capacity[edge] && (reroute || n.capacity[edge] > 0) && (to == flowSink || n.augment(to, seen, reroute)) {
			n.flow[edge]++
			n.flow[[2]timeNode{to, at}]--
			return true
		}
	}
	return false
}

func crowdNetwork(c crowd, time int, m mistake, turn int) network {
	n := network{map[timeNode][]timeNode{}, map[timeNode][]timeNode{}, map[[2]timeNode]int{}, map[[2]timeNode]int{}}
	unless := func(shared mistake) int {
		if m == shared {
			return len(c.ropes)
		}
		return 1
	}
	grid, directions := level.Rect{Max: level.Cell{Row: c.rows, Col: c.cols}}, steps(turn)
	if m == "misses one direction" {
		directions = directions[1:]
	}
	for _, start := range c.adventurers {
		n.link(flowSource, timeNode{start, 0, false}, 1)
	}
	for _, rope := range c.ropes {
		n.link(ropeNode(rope), flowSink, unless("lets a rope be used twice"))
	}
	for second := range time + 1 {
		for cell := range grid.Cells() {
			out, isRope, isStart := timeNode{cell, second, true}, slices.Contains(c.ropes, cell), slices.Contains(c.adventurers, cell)
			n.link(timeNode{cell, second, false}, out, unless("lets people share a cell"))
			if isRope {
				n.link(out, ropeNode(cell), 1)
			}
			if second == time || isRope && (m == "makes whoever reaches a free rope leave" && second > 0 || m == "lets whoever starts under a rope leave at once" && isStart && second == 0) {
				continue
			}
			for _, d := range directions {
				to := cell.Step(d)
				if m == "wraps from row to row" && to.Col == c.cols {
					to = level.Cell{Row: to.Row + 1}
				}
				if grid.Contains(to) && !(m == "lets nobody follow directly behind another" && second == 0 && slices.Contains(c.adventurers, to)) {
					n.link(out, timeNode{to, second + 1, false}, unless("lets people share a cell"))
				}
			}
			if m != "lets nobody wait" {
				n.link(out, timeNode{cell, second + 1, false}, 1)
			}
		}
	}
	return n
}

// solveCrowdSimply finds a maximum flow for each time in turn.
func solveCrowdSimply(in Input, m mistake, turn int) string {
	c := crowd{in.Level.Rows(), in.Level.Cols(), in.Level.Marks(level.Adventurer), in.Level.Marks(level.Rope)}
	first, last := 0, c.rows+c.cols+len(c.ropes)
	switch m {
	case "swaps rows and columns":
		c.rows, c.cols = c.cols, c.rows
	case neverZero:
		first = 1
	case "searches times only up to the longer side":
		last = max(c.rows, c.cols)
	case "takes the longest way to a nearest rope for the time":
		last = 0
		for _, start := range c.adventurers {
			last = max(last, manhattan(start, nearest(start, c.ropes)))
		}
	case "pairs adventurers and ropes in input order", "gives each in turn the nearest rope":
		// However cleverly it then avoids collisions, it needs as long as its longest walk.
		free := slices.Clone(c.ropes)
		for _, start := range c.adventurers {
			rope := free[0]
			if m == "gives each in turn the nearest rope" {
				rope = nearest(start, free)
			}
			first, free = max(first, manhattan(start, rope)), slices.DeleteFunc(free, func(c level.Cell) bool { return c == rope })
		}
	}
	for time := first; time <= last; time++ {
		n, routed := crowdNetwork(c, time, m, turn), 0
		for n.augment(flowSource, map[timeNode]bool{}, m != "never reroutes an earlier adventurer") {
			routed++
		}
		if routed == len(c.adventurers) {
			return n.plan(c, time, m, in.Problem.IsOfficial())
		}
	}
	return "-1"
}

func (n network) plan(c crowd, time int, m mistake, official bool) string {
	base := 1
	switch m {
	case "counts a second for leaving":
		time++
	case "counts from 0":
		base = 0
	}
	out := fmt.Sprintln(time)
	for _, start := range c.adventurers {
		at, moves := timeNode{start, 0, false}, ""
		for at.second >= 0 {
			to := n.next[at][slices.IndexFunc(n.next[at], func(to timeNode) bool { return n.flow[[2]timeNode{at, to}] > 0 })]
			n.flow[[2]timeNode{at, to}]--
			if d, moved := at.Toward(to.Cell); moved {
				moves += string(rune(d))
			} else if to.second > at.second {
				moves += "S"
			}
			at = to
		}
		if m == "pads a walk with S after leaving" {
			moves = (moves + strings.Repeat("S", time))[:time]
		}
		moves = (moves + strings.Repeat("P", time+1))[:time+1]
		if official {
			moves = moves[:time]
		}
		out += fmt.Sprintln(start.Row+base, start.Col+base, at.Row+base, at.Col+base, moves)
	}
	return out
}

func manhattan(a, b level.Cell) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Col-b.Col, b.Col-a.Col)
}

func nearest(from level.Cell, cells []level.Cell) level.Cell {
	return slices.MinFunc(cells, func(a, b level.Cell) int { return manhattan(from, a) - manhattan(from, b) })
}
