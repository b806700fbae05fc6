package keys

import (
	"math"
	"slices"

	"mazewright/level"
)

const (
	far = math.MaxInt32 / 64 // longer than any leg of a route, and safe to add up
	// Past these a level is too crowded to search in reasonable memory.
	mostStops = 1 << 18
	mostHops  = 1 << 23
)

// course is a level cut down to what a shortest route depends on: stops, and hops between them.
type course struct {
	*grid    // all that no shortest route enters is wall
	meter    *meter
	stops    []stop  // the start is first
	stopAt   []int32 // by cell: 1 + its stop, or 0
	detour   int32   // moves of the folded dead ends, which every route makes
	required level.Letters
	before   [level.LetterCount]level.Letters // the keys that must be held to get each required key

	hopCount int
	reached  []bool
	queue    []int32
}

// stop is the start, a door, or a cell where keys are taken.
type stop struct {
	cell       int32
	keys, lock level.Letters
	folded     []int32 // the real cells of keys that were moved here, in a shortest order
	surveyed   bool
	hops       []hop // to the stops that can be reached without passing another
	toExit     int32 // likewise; far if none
}

type hop struct{ stop, moves int32 }

// newCourse returns nil if the level is too crowded, or if time runs out on the meter.
func (s *Starts) newCourse(e *explorer, from level.Cell, allowed, required level.Letters, timed *meter) *course {
	c := &course{grid: newGrid(s.level), meter: timed, required: required}
	for l := range required.All() {
		if !timed.spend(len(s.graph.areas)) {
			return nil
		}
		for behind := range (required &^ e.explore(rules{allowed: allowed.Without(l)}).keys).All() {
			c.before[behind] = c.before[behind].With(l)
		}
	}
	e.explore(rules{allowed: allowed})
	kept := e.enteredSet()
	useful := s.dropDeadEnds(kept, e.from)
	var copies [level.LetterCount][]int32
	for cell := range s.level.Bounds().Cells() {
		at := c.index(cell)
		switch a, t := s.graph.areaAt(cell), c.tiles[at]; {
		case a == noArea || t.IsDoor() && kept[a]:
		case !kept[a]:
			c.tiles[at] = level.Wall
		case c.keyAt(at)&useful != 0:
			copies[t.Letter()] = append(copies[t.Letter()], at)
		default:
			c.tiles[at] = level.Floor
		}
	}
	loads := map[int32]stop{}
	for l := range required.All() {
		if len(copies[l]) == 1 {
			loads[copies[l][0]] = stop{keys: only(l), folded: copies[l]}
			c.tiles[copies[l][0]] = level.Floor
		}
	}
	c.foldDeadEnds(c.index(from), loads)
	if !c.listStops(c.index(from), loads) || !timed.spend(len(c.tiles)) {
		return nil
	}
	return c
}

// dropDeadEnds removes from kept the areas that lead nowhere and hold no useful key, and returns
// the useful letters: those of the doors that are left.
func (s *Starts) dropDeadEnds(kept []bool, start int32) level.Letters {
	g := s.graph
	ways := make([]int32, len(g.areas))
	for a := range int32(len(g.areas)) {
		for _, next := range g.neighbours(a) {
			if kept[next] {
				ways[a]++
			}
		}
	}
	for useful := level.AllLetters; ; {
		for a := range int32(len(g.areas)) {
			for kept[a] && ways[a] == 1 && a != start && !g.areas[a].atExit && g.areas[a].keys&useful == 0 {
				next := g.neighbours(a)
				mouth := next[slices.IndexFunc(next, func(b int32) bool { return kept[b] })]
				if g.areas[a].lock != 0 && s.sidesFacing(a, mouth) > 1 {
					break // a way from one part of a region to another
				}
				kept[a], a = false, mouth
				ways[a]--
			}
		}
		var left level.Letters
		for door := range g.doorCells {
			if kept[door] {
				left |= g.areas[door].lock
			}
		}
		if left == useful {
			return useful
		}
		useful = left
	}
}

func (s *Starts) sidesFacing(door, a int32) (sides int) {
	for _, d := range level.Directions() {
		if c := s.graph.cell(s.graph.doorCells[door]).Step(d); s.level.Contains(c) && s.graph.areaAt(c) == a {
			sides++
		}
	}
	return sides
}

// foldDeadEnds fills in dead ends. The only copy of a required key moves to the mouth of its dead
// end, at two moves a cell: every route pays that, and loses nothing by paying when it first passes.
func (c *course) foldDeadEnds(start int32, loads map[int32]stop) {
	for at := range int32(len(c.tiles)) {
		for at != start && (c.tiles[at] == level.Floor || c.tiles[at].IsDoor()) && c.ways(at) == 1 {
			mouth := at + c.moves[slices.IndexFunc(c.moves[:], func(offset int32) bool { return c.tiles[at+offset] != level.Wall })]
			if load, ok := loads[at]; ok {
				if c.tiles[at].IsDoor() {
					break
				}
				delete(loads, at)
				loads[mouth] = stop{keys: loads[mouth].keys | load.keys, folded: append(loads[mouth].folded, load.folded...)}
				c.detour += 2
			}
			c.tiles[at], at = level.Wall, mouth
		}
	}
}

func (c *course) listStops(start int32, loads map[int32]stop) bool {
	c.stopAt, c.reached = make([]int32, len(c.tiles)), make([]bool, len(c.tiles))
	add := func(at int32) {
		if c.stopAt[at] != 0 {
			return
		}
		s := loads[at]
		s.cell, s.keys = at, s.keys|c.keyAt(at)
		if t := c.tiles[at]; t.IsDoor() {
			s.lock = only(t.Letter())
		}
		c.stops = append(c.stops, s)
		c.stopAt[at] = int32(len(c.stops))
	}
	add(start)
	for at := range loads {
		c.reached[at] = true // a mark for the loop below, which keeps the stops in one order
	}
	for at, t := range c.tiles {
		if t.IsKey() || t.IsDoor() || c.reached[at] {
			c.reached[at] = false
			if add(int32(at)); len(c.stops) > mostStops {
				return false
			}
		}
	}
	return true
}

// survey returns a stop with its hops, which it measures when first asked.
func (c *course) survey(index int32) *stop {
	s := &c.stops[index]
	if s.surveyed {
		return s
	}
	s.surveyed, s.toExit = true, far
	c.queue, c.reached[s.cell] = append(c.queue[:0], s.cell), true
	for i, moves := 0, int32(0); i < len(c.queue); moves++ {
		for end := len(c.queue); i < end; i++ {
			at := c.queue[i]
			if c.isExit(at) {
				s.toExit = min(s.toExit, moves)
				continue
			}
			if i > 0 && c.stopAt[at] != 0 {
				s.hops = append(s.hops, hop{c.stopAt[at] - 1, moves})
				continue
			}
			for _, offset := range c.moves {
				if next := at + offset; c.tiles[next] != level.Wall && !c.reached[next] {
					c.reached[next] = true
					c.queue = append(c.queue, next)
				}
			}
		}
	}
	for _, at := range c.queue {
		c.reached[at] = false
	}
	c.hopCount += len(s.hops)
	c.meter.spend(len(c.queue))
	return s
}
