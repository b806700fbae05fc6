package dungeon

import (
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// mostPhases keeps the graph small: eight switches that each have two positions.
const mostPhases = 256

// switches numbers the phases of a level from 0, the one at first. A phase is the count of each switch,
// what was paid from each purse, and whether each cell that works once, and that a switch has to do with, is used up.
type switches struct {
	uses    uses
	items   []rule.Item
	supply  []int // by item, of a purse: all that there is to gain
	actors  []*actor
	onceAt  []level.Cell
	phases  [][]int // the counts, and then 1 for each cell that is used up
	numbers map[string]int32

	byTile [256]*actor
	byCell map[level.Cell]*actor
}

// actor is a tile, or a cell that works once, that needs or changes a switch.
type actor struct {
	tile           level.Tile
	needs, effects []rule.Clause
	used           int             // its place in a phase, or none
	shut           []bool          // by phase
	fares          [][]rule.Clause // by phase: how much of each purse must have been gained
	wants          []int32         // by phase: the condition that stands for those and the tile's other needs, or none
	next           []int32         // by phase: the one after entry; nil if entry changes nothing
}

// newSwitches returns nil if there are too many phases.
func newSwitches(l *level.Level, all uses) *switches {
	s := &switches{uses: all, numbers: map[string]int32{}, byCell: map[level.Cell]*actor{}}
	for item, u := range all {
		if u.isSwitch() || u.isPurse() {
			s.items = append(s.items, item)
		}
	}
	slices.Sort(s.items)
	drawn := l.Drawn()
	s.supply = make([]int, len(s.items))
	for _, t := range drawn {
		for _, c := range l.Rule(t).Effects {
			if c.Verb == rule.Gives && all[c.Item].isPurse() {
				s.supply[slices.Index(s.items, c.Item)] += c.Count * len(slices.Collect(l.Find(t)))
			}
		}
	}
	for _, t := range drawn {
		r := l.Rule(t)
		a := actor{tile: t, needs: all.onSwitches(r.Needs, true), effects: all.onSwitches(r.Effects, true), used: none}
		switch {
		case len(a.needs)+len(a.effects) == 0:
		case !r.Once || play.IsLastingKey(l, t, drawn):
			s.byTile[t], s.actors = &a, append(s.actors, &a)
		default:
			for c := range l.Find(t) {
				a.used, s.onceAt = len(s.items)+len(s.onceAt), append(s.onceAt, c)
				s.byCell[c] = new(a)
				if s.actors = append(s.actors, s.byCell[c]); 1<<len(s.onceAt) > mostPhases {
					return nil
				}
			}
		}
	}
	s.number(make([]int, len(s.items)+len(s.onceAt)))
	for phase := 0; phase < len(s.phases); phase++ {
		for _, a := range s.actors {
			s.enter(a, s.phases[phase])
		}
		if len(s.phases) > mostPhases {
			return nil
		}
	}
	return s
}

// enter adds to an actor's tables what becomes of the next phase.
func (s *switches) enter(a *actor, phase []int) {
	next, isUsed := slices.Clone(phase), a.used != none && phase[a.used] == 1
	count := func(c rule.Clause) *int { return &next[slices.Index(s.items, c.Item)] }
	var fares []rule.Clause
	isShut := false
	for _, c := range a.needs {
		switch supply := s.supply[slices.Index(s.items, c.Item)]; {
		case isUsed:
		case s.uses[c.Item].isPurse():
			c.Count += *count(c)
			fares, isShut = append(fares, c), isShut || c.Count > supply
		default:
			isShut = isShut || !c.IsMet(*count(c))
		}
	}
	a.shut, a.fares = append(a.shut, isShut), append(a.fares, fares)
	for _, c := range a.effects {
		switch {
		case isUsed:
		case s.uses[c.Item].isPurse():
			*count(c) = min(*count(c)+c.Count, s.supply[slices.Index(s.items, c.Item)])
		default:
			*count(c) = c.Apply(*count(c))
		}
	}
	if a.used != none {
		next[a.used] = 1
	}
	if a.used != none || len(a.effects) > 0 {
		a.next = append(a.next, s.number(next))
	}
}

func (s *switches) key(phase []int) string {
	for i, item := range s.items {
		if u := s.uses[item]; !u.spent { // more than any tile needs is no different
			phase[i] = min(phase[i], max(u.mostNeeded, 1))
		}
	}
	return fmt.Sprint(phase)
}

func (s *switches) number(phase []int) int32 {
	key := s.key(phase)
	if _, known := s.numbers[key]; !known {
		s.numbers[key], s.phases = int32(len(s.phases)), append(s.phases, phase)
	}
	return s.numbers[key]
}

// actorAt returns the actor on a cell, or nil.
func (s *switches) actorAt(l *level.Level, c level.Cell) *actor {
	if a := s.byTile[l.At(c)]; a != nil || len(s.byCell) == 0 {
		return a
	}
	return s.byCell[c]
}

// phaseOf returns the phase of a moment of play, given what has been gained of each purse.
func (s *switches) phaseOf(game *play.Game, state play.State, gained func(rule.Item) int) int32 {
	phase := make([]int, len(s.phases[0]))
	for i, item := range s.items {
		if phase[i] = game.Held(state, item); s.uses[item].isPurse() {
			phase[i] = gained(item) - phase[i]
		}
	}
	for i, c := range s.onceAt {
		if game.Used(state, c) {
			phase[len(s.items)+i] = 1
		}
	}
	return s.numbers[s.key(phase)]
}
