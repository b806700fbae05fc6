package keys

import (
	"slices"

	"mazewright/level"
)

// classifier decides every region at once. A runner sets out from each region, and runners that
// hold the same keys search together: two that meet have the same future, so one follows the other.
// No area is therefore searched twice with one set of keys.
type classifier struct {
	graph *areaGraph
	meter *meter

	verdicts []Verdict
	runners  []runner
	waiting  [level.LetterCount + 1][]uint64 // by number of keys held: keys<<32 | runner
	visits   []visit                         // by area
	round    uint32
	stack    []linkRange
}

type runner struct {
	home, at int32
	leader   int32 // the runner that it follows, or itself
	won      bool
}

type visit struct {
	round  uint32
	runner int32
}

type linkRange struct{ next, end int32 }

func newClassifier(g *areaGraph, m *meter) *classifier { return &classifier{graph: g, meter: m} }

// classify returns each region's verdict when only the allowed doors ever open.
// The list is overwritten by the next call.
func (c *classifier) classify(allowed level.Letters) []Verdict {
	g := c.graph
	allowed &= g.doors
	c.verdicts = zeroed(c.verdicts, len(g.areas))
	c.visits, c.round, c.runners = zeroed(c.visits, len(g.areas)), 0, c.runners[:0]
	c.meter.spend(len(g.areas))
	for a := int32(len(g.doorCells)); int(a) < len(g.areas); a++ {
		if g.areas[a].atExit {
			c.verdicts[a] = Boring
			continue
		}
		c.verdicts[a] = Unsolvable
		if keys := g.areas[a].keys & allowed; c.canLeave(a, keys) {
			id := int32(len(c.runners))
			c.runners = append(c.runners, runner{home: a, at: a, leader: id})
			c.wait(id, keys)
		}
	}
	for held := range c.waiting {
		batch := c.waiting[held]
		slices.Sort(batch)
		for i, entry := range batch {
			if i == 0 || entry>>32 != batch[i-1]>>32 {
				c.round++
			}
			if !c.meter.spend(c.run(int32(uint32(entry)), level.Letters(entry>>32), allowed)) {
				break
			}
		}
		c.waiting[held] = batch[:0]
	}
	for id, r := range c.runners {
		if c.runners[c.leader(int32(id))].won {
			c.verdicts[r.home] = Valid
		}
	}
	return c.verdicts
}

func (c *classifier) canLeave(region int32, keys level.Letters) bool {
	return keys != 0 && slices.ContainsFunc(c.graph.neighbours(region), func(door int32) bool {
		return c.graph.areas[door].lock&^keys == 0
	})
}

func (c *classifier) wait(id int32, keys level.Letters) {
	c.waiting[keys.Len()] = append(c.waiting[keys.Len()], uint64(keys)<<32|uint64(id))
}

func (c *classifier) leader(id int32) int32 {
	for r := c.runners; r[id].leader != id; id = r[id].leader {
		r[id].leader = r[r[id].leader].leader
	}
	return id
}

// run searches until the runner wins, meets another, finds a new key or runs out of areas, and
// returns the steps taken. It goes depth first so as not to read all the doors of a hall each time.
func (c *classifier) run(id int32, keys, allowed level.Letters) (steps int) {
	g, r := c.graph, &c.runners[id]
	c.stack = c.stack[:0]
	for a := r.at; ; steps++ {
		switch here, seen := g.areas[a], c.visits[a]; {
		case here.lock&^keys != 0:
		case seen.round == c.round && seen.runner != id:
			r.leader = seen.runner
			return steps + 1
		case seen.round == c.round:
		case here.atExit:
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
		if top.next++; top.next == top.end {
			c.stack = c.stack[:len(c.stack)-1]
		}
	}
}
