// Depth-first search from every region at once, in order of the keys held, merging searches that meet.

package areas

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// classifier decides every region at once. A search sets out from each region, and searches that
// hold the same keys run together: two that meet have the same future, so one follows the other.
// So in one batch no area is searched twice with the same keys.
type classifier struct {
	graph *Graph
	meter *budget.Meter

	verdicts []engine.Verdict
	searches []search
	waiting  map[level.Letters]int32                // the first of the searches that wait with those keys
	keySets  [level.LetterCount + 1][]level.Letters // those in waiting, by size
	visits   []visit                                // by area
	round    uint32
	stack    []linkRange
}

type search struct {
	home, at int32
	leader   int32 // the search that it follows, or itself
	next     int32 // the search after it in its queue
	won      bool
}

const noSearch = -1

type visit struct {
	round  uint32
	search int32
}

type linkRange struct{ next, end int32 }

func newClassifier(g *Graph, m *budget.Meter) *classifier {
	return &classifier{graph: g, meter: m, waiting: map[level.Letters]int32{}}
}

// classify returns each region's verdict when only the allowed doors ever open.
// The list is overwritten by the next call.
func (c *classifier) classify(allowed level.Letters) []engine.Verdict {
	g := c.graph
	allowed &= g.doors
	c.verdicts = zeroed(c.verdicts, len(g.areas))
	c.visits, c.round = zeroed(c.visits, len(g.areas)), 0
	c.searches = slices.Grow(c.searches[:0], min(len(g.areas)-len(g.doorCells), 4*len(g.doorCells)))
	c.meter.Work(len(g.areas))
	for a := int32(len(g.doorCells)); int(a) < len(g.areas); a++ {
		if g.areas[a].atExit {
			c.verdicts[a] = engine.Boring
			continue
		}
		c.verdicts[a] = engine.Unsolvable
		if c.canLeave(a, g.areas[a].keys&allowed) {
			c.searches = append(c.searches, search{home: a, at: a, leader: int32(len(c.searches))})
		}
	}
	// Searches try a region's doors in reading order, so the first regions are met most often.
	// Deciding those first lets most of the other searches stop early, at a start known to be valid.
	const firstShare = 16
	firstBatch := int32(len(c.searches) / firstShare)
	c.runBatch(0, firstBatch, allowed)
	c.runBatch(firstBatch, int32(len(c.searches)), allowed)
	return c.verdicts
}

// runBatch decides the regions of the searches from first up to end.
func (c *classifier) runBatch(first, end int32, allowed level.Letters) {
	for id := first; id < end; id++ {
		c.wait(id, c.graph.areas[c.searches[id].home].keys&allowed)
	}
	for size := range c.keySets {
		for _, keys := range c.keySets[size] {
			c.round++
			for id := c.waiting[keys]; id != noSearch && c.meter.Err() == nil; {
				next := c.searches[id].next
				c.meter.Work(c.run(id, keys, allowed))
				id = next
			}
		}
		c.keySets[size] = c.keySets[size][:0]
	}
	clear(c.waiting)
	for id := first; id < end; id++ {
		if c.searches[c.leader(id)].won {
			c.verdicts[c.searches[id].home] = engine.Valid
		}
	}
}

func (c *classifier) canLeave(region int32, keys level.Letters) bool {
	return keys != 0 && slices.ContainsFunc(c.graph.neighbours(region), func(door int32) bool {
		return c.graph.areas[door].lock&^keys == 0
	})
}

func (c *classifier) wait(id int32, keys level.Letters) {
	next, ok := c.waiting[keys]
	if !ok {
		next, c.keySets[keys.Len()] = noSearch, append(c.keySets[keys.Len()], keys)
	}
	c.searches[id].next, c.waiting[keys] = next, id
}

func (c *classifier) leader(id int32) int32 {
	for r := c.searches; r[id].leader != id; id = r[id].leader {
		r[id].leader = r[r[id].leader].leader
	}
	return id
}

// run searches until the search wins, meets another, finds a new key or runs out of areas, and
// returns the steps taken. It goes depth first so as not to read all the doors of a hall each time.
func (c *classifier) run(id int32, keys, allowed level.Letters) (steps int) {
	g, r := c.graph, &c.searches[id]
	c.stack = c.stack[:0]
	for a := r.at; ; steps++ {
		switch here, seen := g.areas[a], c.visits[a]; {
		case here.lock&^keys != 0:
		case seen.round == c.round && seen.search != id:
			r.leader = seen.search
			return steps + 1
		case seen.round == c.round:
		case here.atExit, c.verdicts[a] == engine.Valid:
			r.won = true
			return steps + 1
		case here.keys&allowed&^keys != 0:
			r.at = a
			c.wait(id, keys|here.keys&allowed)
			return steps + 1
		default:
			c.visits[a] = visit{c.round, id}
			c.stack = append(c.stack, linkRange{g.firstLink[a], g.firstLink[a+1]})
		}
		if len(c.stack) == 0 {
			return steps + 1
		}
		top := &c.stack[len(c.stack)-1]
		a = g.links[top.next]
		top.next++
		if top.next == top.end {
			c.stack = c.stack[:len(c.stack)-1]
		}
	}
}
