// Maximum bipartite matching by push-relabel (Goldberg and Tarjan), with global relabelling.

package match

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// fill pairs as many more adventurers as their choices allow, though not always the same ones as before.
// All the unpaired make their way at once, so they share the cost of finding the free goals.
// It returns those for whom it found none, and with stopEarly it does so as soon as there are any.
func (p *pairing) fill(meter *budget.Meter, choices [][]Pair, stopEarly bool) (stuck []int32) {
	var active []int32
	for a, pair := range p.pairs {
		if pair.Goal == floor.None {
			active = append(active, int32(a))
		}
	}
	if len(active) == 0 {
		return nil
	}
	first, choosers := p.invert(meter, choices)
	labels := make([]int32, len(p.owners)) // by goal: about how many exchanges it takes to free it
	var queue []int32
	for len(active) > 0 && !(stopEarly && len(stuck) > 0) && meter.Work(len(labels)) {
		queue = queue[:0]
		for goal, owner := range p.owners {
			labels[goal] = floor.Far
			if owner == floor.None {
				labels[goal], queue = 0, append(queue, int32(goal))
			}
		}
		for i := 0; i < len(queue) && meter.Work(leastListed); i++ {
			goal := queue[i]
			for _, a := range choosers[first[goal]:first[goal+1]] {
				if own := p.pairs[a].Goal; own != floor.None && labels[own] == floor.Far {
					labels[own], queue = labels[goal]+1, append(queue, own)
				}
			}
		}
		for pushes := len(p.pairs)/2 + 1; pushes > 0 && len(active) > 0 && meter.Work(leastListed); pushes-- {
			a := active[0]
			active = active[1:]
			displaced := p.push(a, choices[a], labels)
			if displaced != floor.None {
				active = append(active, displaced)
			} else if p.pairs[a].Goal == floor.None {
				stuck = append(stuck, a)
			}
		}
	}
	return stuck
}

// push gives an adventurer its choice with the least label, unless none can be freed, and returns who had it.
func (p *pairing) push(adventurer int32, choices []Pair, labels []int32) int32 {
	var best Pair
	least, second := int32(floor.Far), int32(floor.Far-1)
	for _, choice := range choices {
		if label := labels[choice.Goal]; label < least {
			best, least, second = choice, label, min(least, second)
		} else {
			second = min(second, label)
		}
	}
	if least == floor.Far {
		return floor.None
	}
	displaced := p.owners[best.Goal]
	p.give(adventurer, best)
	if !p.floor.IsExit(best.Goal) {
		labels[best.Goal] = second + 1
	}
	if displaced != floor.None {
		p.pairs[displaced].Goal = floor.None
	}
	return displaced
}

// invert lists the adventurers who can choose each goal: choosers[first[goal]:first[goal+1]].
func (p *pairing) invert(meter *budget.Meter, choices [][]Pair) (first, choosers []int32) {
	goals := len(p.owners)
	first = make([]int32, goals+1)
	for _, list := range choices {
		for _, choice := range list {
			first[choice.Goal+1]++
		}
		meter.Work(len(list))
	}
	for goal := range goals {
		first[goal+1] += first[goal]
	}
	p.choosers = budget.Grow(meter, p.choosers[:0], int(first[goals]))[:first[goals]]
	choosers = p.choosers
	next := slices.Clone(first)
	for a := 0; a < len(choices) && meter.Work(len(choices[a])); a++ {
		for _, choice := range choices[a] {
			choosers[next[choice.Goal]] = int32(a)
			next[choice.Goal]++
		}
	}
	return first, choosers
}
