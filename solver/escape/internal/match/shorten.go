package match

import (
	"math"
	"slices"

	"mazewright/solver/escape/internal/budget"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/queue"
)

// Each adventurer chooses among the ropes nearest to it. In a small crowd those are all the ropes
// within the bound; in a large one, an equal share of these totals.
var (
	TotalChoices = 1 << 16
	TotalCells   = 1 << 21
	LeastChoices = 32
	Convex       = int64(4)
)

// Shorten returns a pairing within the bound whose walks add up to little.
func Shorten(meter *budget.Meter, f *floor.Floor, wave *floor.Wave, b Bound) ([]Pair, error) {
	s := assignment{
		meter: meter, queue: queue.New(meter), longest: int64(b.Steps),
		pairs: slices.Repeat([]Pair{{Rope: floor.None}}, len(f.Starts)),
		ropes: slices.Repeat([]ropeState{{owner: floor.None, extra: unoffered}}, len(f.Ropes)),
	}
	s.listChoices(f, wave, b)
	for a := 0; a < len(f.Starts) && meter.Err() == nil; a++ {
		s.assign(int32(a))
	}
	return s.pairs, meter.Err()
}

// assignment is the Hungarian method, by shortest augmenting paths over sparse lists of choices.
type assignment struct {
	meter   *budget.Meter
	queue   *queue.Queue
	longest int64
	choices []Pair
	first   []int // by adventurer: where its choices begin
	pairs   []Pair
	ropes   []ropeState
	offered []int32 // the ropes that the present search has reached
}

type ropeState struct {
	price int64
	extra int64 // the least that it costs the present search to take this rope
	taker walk  // who takes it at that cost
	owner int32
}

const unoffered = math.MaxInt64

func (s *assignment) listChoices(f *floor.Floor, wave *floor.Wave, b Bound) {
	mostChoices := max(LeastChoices, TotalChoices/len(f.Starts))
	mostCells := max(LeastChoices*f.Size()/len(f.Ropes), TotalCells/len(f.Starts))
	s.first = make([]int, len(f.Starts)+1)
	for a, start := range f.Starts {
		wave.Start(start)
		for more := true; more; {
			s.choices = budget.Grow(s.meter, s.choices, len(wave.Front())+1)
			for _, v := range wave.Front() {
				if rope := f.RopeAt[v]; rope != floor.None {
					s.choices = append(s.choices, Pair{rope, wave.Radius()})
				}
			}
			more = wave.Radius() < b.Steps && len(s.choices)-s.first[a] < mostChoices &&
				len(wave.Reached()) < mostCells && wave.Spread()
		}
		if s.meter.Err() != nil {
			return
		}
		// The bound's own pairs make sure that everyone can be given a rope.
		if b.Pairs[a].Steps > wave.Radius() {
			s.choices = append(s.choices, b.Pairs[a])
		}
		s.first[a+1] = len(s.choices)
	}
}

// cost grows a little faster than the steps, so that two middling walks beat a short and a long one.
// That leaves each of them more time to give way.
func (s *assignment) cost(steps int32) int64 {
	if Convex < 0 {
		return int64(steps)
	}
	return int64(steps) * (Convex*s.longest + int64(steps))
}

// assign gives an adventurer a rope by the cheapest chain of exchanges.
func (s *assignment) assign(adventurer int32) {
	s.queue.Clear()
	s.offered = s.offered[:0]
	free := s.offer(adventurer, 0, floor.None)
	for s.queue.Len() > 0 && s.meter.Err() == nil {
		extra, rope := s.queue.Pop()
		if free != floor.None && extra >= s.ropes[free].extra {
			break
		}
		if r := s.ropes[rope]; extra == r.extra {
			free = s.offer(r.owner, extra-r.price-s.cost(s.pairs[r.owner].Steps), free)
		}
	}
	if s.meter.Err() != nil {
		return
	}
	total := s.ropes[free].extra
	for _, rope := range s.offered {
		r := &s.ropes[rope]
		r.price += max(0, total-r.extra)
		r.extra = unoffered
	}
	for rope := free; rope != floor.None; {
		w := s.ropes[rope].taker
		s.ropes[rope].owner = w.adventurer
		rope, s.pairs[w.adventurer] = s.pairs[w.adventurer].Rope, Pair{rope, w.steps}
	}
}

// offer lets an adventurer bid for each of its choices, and returns the cheapest free rope so far.
func (s *assignment) offer(adventurer int32, base int64, free int32) int32 {
	choices := s.choices[s.first[adventurer]:s.first[adventurer+1]]
	s.meter.Work(len(choices))
	best := int64(unoffered)
	if free != floor.None {
		best = s.ropes[free].extra
	}
	for _, choice := range choices {
		extra := base + s.cost(choice.Steps)
		if extra >= best {
			break // the rest are no nearer
		}
		r := &s.ropes[choice.Rope]
		if extra += r.price; extra >= min(best, r.extra) {
			continue
		}
		if r.extra == unoffered {
			s.offered = append(s.offered, choice.Rope)
		}
		r.extra, r.taker = extra, walk{adventurer, choice.Steps}
		if r.owner == floor.None {
			free, best = choice.Rope, extra
		} else {
			s.queue.Push(extra, choice.Rope)
		}
	}
	return free
}
