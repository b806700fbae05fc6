// Breadth-first search of the area graph, in which a door waits until its key is found.

package keys

import (
	"context"
	"math/bits"

	"mazewright/internal/base/budget"
	"mazewright/level"
)

// reachable is what a player gets by going everywhere that they can.
type reachable struct {
	keys   level.Letters // picked up
	opened level.Letters // doors entered
	faced  level.Letters // doors stood next to
	exit   bool
}

func (h reachable) hasExit() bool { return h.exit }

// rules say which doors open during an exploration.
type rules struct {
	allowed    level.Letters // all other doors stay shut
	given      level.Letters // keys held from the outset
	stopAtExit bool          // the rest is of no interest
}

// explorer plays from one region, again and again, at a cost that depends only on what it reaches.
type explorer struct {
	graph   *areaGraph
	meter   *budget.Meter
	from    int32
	entered []int32  // the areas of the last exploration, in a playable order
	seen    []uint32 // by area: the last exploration that met it
	round   uint32
	locked  [level.LetterCount][]int32 // doors that wait for their key
}

func newExplorer(g *areaGraph, m *budget.Meter, from int32) *explorer {
	return &explorer{graph: g, meter: m, from: from, seen: make([]uint32, len(g.areas))}
}

// explorerAt returns an explorer for play that starts on c.
func (s *Starts) explorerAt(ctx context.Context, c level.Cell) (*explorer, error) {
	from, err := s.origin(c)
	if err != nil {
		return nil, err
	}
	return newExplorer(s.graph, newMeter(ctx), from), nil
}

// explore returns too little if the context is cancelled.
func (e *explorer) explore(r rules) (h reachable) {
	g := e.graph
	e.round++
	e.seen[e.from] = e.round
	e.entered = append(e.entered[:0], e.from)
	for l := range e.locked {
		e.locked[l] = e.locked[l][:0]
	}
	opens := r.given & r.allowed
	for i := 0; i < len(e.entered); i++ {
		here, next := g.areas[e.entered[i]], g.neighbours(e.entered[i])
		h.keys |= here.keys
		h.opened |= here.lock
		h.exit = h.exit || here.atExit
		if h.exit && r.stopAtExit || !e.meter.Work(1+len(next)) {
			break
		}
		for l := range (here.keys & r.allowed &^ opens).All() {
			opens = opens.With(l)
			e.entered = append(e.entered, e.locked[l]...)
		}
		for _, a := range next {
			if e.seen[a] == e.round {
				continue
			}
			e.seen[a] = e.round
			lock := g.areas[a].lock
			h.faced |= lock
			if lock&^opens == 0 {
				e.entered = append(e.entered, a)
			} else {
				l := firstLetter(lock)
				e.locked[l] = append(e.locked[l], a)
			}
		}
	}
	return h
}

func (e *explorer) wins(allowed level.Letters) bool {
	return e.explore(rules{allowed: allowed, stopAtExit: true}).exit
}

// enteredSet returns, by area, whether the last exploration entered it.
func (e *explorer) enteredSet() []bool {
	set := make([]bool, len(e.graph.areas))
	for _, a := range e.entered {
		set[a] = true
	}
	return set
}

// remembering returns a function from the allowed doors to what is reachable, which explores once for each.
func (e *explorer) remembering(given level.Letters) func(allowed level.Letters) reachable {
	known := map[level.Letters]reachable{}
	return func(allowed level.Letters) reachable {
		const lookupSteps = 8
		e.meter.Work(lookupSteps)
		h, ok := known[allowed]
		if !ok {
			h = e.explore(rules{allowed: allowed, given: given})
			known[allowed] = h
		}
		return h
	}
}

func firstLetter(set level.Letters) level.Letter {
	return level.Letter(bits.TrailingZeros32(uint32(set)))
}

// Reach is the set of cells that a player can get to, exits apart.
type Reach struct {
	starts  *Starts
	entered []bool // by area
}

// Reach returns what can be reached from a floor or key cell. Nothing is reached through an exit.
func (s *Starts) Reach(ctx context.Context, from level.Cell) (*Reach, error) {
	e, err := s.explorerAt(ctx, from)
	if err != nil {
		return nil, err
	}
	e.explore(rules{allowed: level.AllLetters})
	return unlessCancelled(ctx, &Reach{s, e.enteredSet()})
}

// Has reports in constant time whether c is in the set. A nil set is empty.
func (r *Reach) Has(c level.Cell) bool {
	if r == nil || !r.starts.level.Contains(c) {
		return false
	}
	a := r.starts.graph.areaAt(c)
	return a != noArea && r.entered[a]
}

// unlessCancelled withholds a result that cancellation may have cut short.
func unlessCancelled[T any](ctx context.Context, result *T) (*T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

func newMeter(ctx context.Context) *budget.Meter { return budget.New(ctx, budget.Unlimited) }

// quota is a limit in steps, which gives the same answer on every machine. A search looks at it
// only where stopping leaves a sound answer.
type quota struct {
	meter *budget.Meter
	end   int64
}

func newQuota(m *budget.Meter, steps int64) quota { return quota{m, m.Steps() + steps} }

func (q quota) spent() bool { return q.meter.Err() != nil || q.meter.Steps() > q.end }
