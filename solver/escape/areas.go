// Whether a crowd can leave at all: a maximum flow, by augmenting paths, between the areas in which
// every move can be undone. If each adventurer can be given a goal, they can leave one at a time.

package escape

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/outcome"
)

// Feasible returns nil if l has an escape, however slow, and otherwise the [*outcome.Failure] that
// [Solve] would. It costs little more than a flood fill.
func Feasible(ctx context.Context, l *level.Level) error {
	_, err := feasibleFloor(budget.New(ctx, DefaultMemoryBudget), l)
	return err
}

func feasibleFloor(meter *budget.Meter, l *level.Level) (*floor.Floor, error) {
	if err := checkMarks(l); err != nil {
		return nil, err
	}
	f, err := floor.New(meter, l)
	if err != nil {
		return nil, err
	}
	m, err := findAreas(meter, f)
	if err != nil {
		return nil, err
	}
	for _, start := range f.Starts {
		for a := m.areaOf[start]; m.areas[a].surplus > 0 && meter.Err() == nil; {
			if !m.augment(a) && meter.Err() == nil {
				return nil, m.shortOfRopes(l, start)
			}
		}
	}
	return f, meter.Err()
}

type areaMap struct {
	meter    *budget.Meter
	floor    *floor.Floor
	areaOf   []int32 // by cell, from 1
	areas    []area
	passages []passage
	reached  []int32 // by the last search
}

type area struct {
	surplus  int     // its adventurers less its ropes, once the flow has moved; an exit counts as a rope for everyone
	passages []int32 // that begin or end in it
	via      int32   // the passage by which the last search came, from 1; 0 if it did not
}

// passage is a move that cannot be undone, and the number who make it.
type passage struct {
	from, to floor.Cell
	flow     int
}

func findAreas(meter *budget.Meter, f *floor.Floor) (*areaMap, error) {
	m := &areaMap{meter: meter, floor: f, areaOf: budget.Make[int32](meter, f.Size()), areas: make([]area, 1)}
	var stack []floor.Cell
	for seed := floor.Wall + 1; int(seed) < len(m.areaOf); seed++ {
		if m.areaOf[seed] == 0 {
			m.areaOf[seed], stack = int32(len(m.areas)), append(stack, seed)
			m.areas = append(budget.Grow(meter, m.areas, 1), area{})
		}
		for len(stack) > 0 && meter.Work(1) {
			v := stack[len(stack)-1]
			stack = budget.Grow(meter, stack[:len(stack)-1], len(floor.Moves{}))
			for side, u := range &f.Next[v] {
				if u != floor.Wall && f.Next[u][floor.Opposite(side)] != v {
					m.passages = append(budget.Grow(meter, m.passages, 1), passage{from: v, to: u})
				} else if u != floor.Wall && m.areaOf[u] == 0 {
					m.areaOf[u], stack = m.areaOf[v], append(stack, u)
				}
			}
		}
		if meter.Err() != nil {
			break
		}
	}
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	for i, p := range m.passages {
		if from, to := m.at(p.from), m.at(p.to); from != to {
			from.passages, to.passages = append(from.passages, int32(i)), append(to.passages, int32(i))
		}
	}
	for _, v := range f.Starts {
		m.at(v).surplus++
	}
	for goal, v := range f.Goals {
		m.at(v).surplus--
		if f.IsExit(int32(goal)) {
			m.at(v).surplus -= len(f.Starts)
		}
	}
	return m, nil
}

func (m *areaMap) at(v floor.Cell) *area { return &m.areas[m.areaOf[v]] }

// across returns the area at the other end of a passage, and whether that is the way that it leads.
func (m *areaMap) across(p passage, a int32) (other int32, forwards bool) {
	if m.areaOf[p.from] == a {
		return m.areaOf[p.to], true
	}
	return m.areaOf[p.from], false
}

// augment moves some of an area's surplus to one with ropes to spare, and reports whether it could.
func (m *areaMap) augment(source int32) bool {
	for _, a := range m.reached {
		m.areas[a].via = 0
	}
	m.areas[source].via, m.reached = floor.None, append(m.reached[:0], source)
	for i := 0; i < len(m.reached); i++ {
		a := m.reached[i]
		if m.areas[a].surplus < 0 {
			m.send(source, a)
			return true
		}
		for _, p := range m.areas[a].passages {
			if next, forwards := m.across(m.passages[p], a); m.areas[next].via == 0 && (forwards || m.passages[p].flow > 0) {
				m.areas[next].via, m.reached = p+1, append(m.reached, next)
			}
		}
		m.meter.Work(1 + len(m.areas[a].passages))
	}
	return false
}

func (m *areaMap) send(source, sink int32) {
	amount := min(m.areas[source].surplus, -m.areas[sink].surplus)
	var along, against []*passage
	for a := sink; a != source; {
		p := &m.passages[m.areas[a].via-1]
		before, isAgainst := m.across(*p, a)
		if isAgainst {
			against, amount = append(against, p), min(amount, p.flow)
		} else {
			along = append(along, p)
		}
		a = before
	}
	for _, p := range along {
		p.flow += amount
	}
	for _, p := range against {
		p.flow -= amount
	}
	m.areas[source].surplus -= amount
	m.areas[sink].surplus += amount
}

// shortOfRopes describes what a failed search has reached: no move leads out of it, and it has too few ropes.
func (m *areaMap) shortOfRopes(l *level.Level, start floor.Cell) error {
	f := m.floor
	isOutside := func(v floor.Cell) bool { return m.at(v).via == 0 }
	inside := []floor.Cell{start}
	for v := floor.Wall + 1; int(v) < f.Size(); v++ {
		if v != start && !isOutside(v) {
			inside = append(inside, v)
		}
	}
	cells := f.Positions(inside)
	adventurers, ropes := len(slices.DeleteFunc(slices.Clone(f.Starts), isOutside)), len(slices.DeleteFunc(slices.Clone(f.Goals), isOutside))
	has := "no rope"
	if ropes > 0 {
		has = "only " + words.Count(ropes, "rope")
	}
	if l.Info().OpenExits {
		has += " and no exit"
	}
	w := WordingOf(l)
	place, advice := "the level", []string{"add " + words.Count(adventurers-ropes, "rope")}
	if w.IsBuilding() {
		has, advice = "no exit", []string{"draw an exit"}
	}
	if wayIn := slices.IndexFunc(m.passages, func(p passage) bool { return isOutside(p.from) && !isOutside(p.to) }); wayIn >= 0 {
		from, arrow := f.Spots[m.passages[wayIn].from].Cell(), f.Spots[m.passages[wayIn].to].Cell()
		ways := "one-way tiles"
		if end, ok := l.PortalEnd(from); ok && end == arrow {
			ways, arrow = "portals", from
		} else if r := l.RuleAt(arrow); r.NoEnter|r.NoLeave == 0 {
			arrow = from
		}
		place = fmt.Sprintf("%s lead only into the area around %s, which", ways, l.Locate(cells[0]))
		advice = []string{advice[0] + " there", fmt.Sprintf("turn the one at %s", l.Locate(arrow))}
	} else if len(cells) < f.Size()-1 {
		place = fmt.Sprintf("the sealed area around %s", l.Locate(cells[0]))
		advice = []string{advice[0] + " there", "open a way out"}
	}
	if hasShutExits(l) && slices.ContainsFunc(cells, func(c level.Cell) bool { return l.RuleAt(c).Wins }) {
		advice = slices.Insert(advice, 0, "open the exits")
	}
	reason := fmt.Sprintf("%s has %s but %s; %s", place, w.Count(adventurers), has, words.List(advice, "or"))
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
}
