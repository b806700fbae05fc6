package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// mostStairs is as many as the graph shows, since each takes an engine of its own.
const mostStairs = 12

// flight is a pair of stairs that some stage cannot do without.
type flight struct {
	node     int
	ends     []level.Cell
	without  engine.Reach
	reach    *Reach // without it
	required barriers
}

// neededFor reports whether play gets to neither end of other without f.
func (f *flight) neededFor(other *flight) bool {
	return f != other && !slices.ContainsFunc(other.ends, f.reach.Has)
}

// addStairs finds what needs each pair of stairs by playing the level without it. The other edges must have been drawn.
func (b *graphBuilder) addStairs(ctx context.Context, from level.Cell) {
	flights := b.findFlights(ctx, from)
	if b.meter.Err() != nil {
		return
	}
	needs := func(node int, f *flight) bool {
		if i := slices.IndexFunc(flights, func(other *flight) bool { return other.node == node }); i >= 0 {
			return f.neededFor(flights[i])
		}
		return slices.ContainsFunc(b.stages, func(st *stage) bool { return st.node == node && !b.Nodes[node].Blocked && !st.done(f.without) })
	}
	for _, f := range flights {
		f.node = len(b.Nodes)
		subject := "the stairs " + b.starts.level.Place(f.ends[0])
		b.Nodes = append(b.Nodes, Node{Kind: StairsNode, Label: fmt.Sprintf("stairs %d,%d", f.ends[0].Row+1, f.ends[0].Col+1), Cells: f.ends, Subject: subject})
		var cuts []barriers
		for barrier := range f.required.All() {
			cuts = append(cuts, engine.Set(0).With(barrier))
		}
		b.connect(&stage{node: f.node, cuts: cuts}, nil, nil)
		b.Nodes[f.node].Sentence = strings.Replace(b.Nodes[f.node].Sentence, " needs ", " need ", 1)
	}
	for _, f := range flights {
		for node := range b.Nodes {
			implied := slices.ContainsFunc(b.Edges, func(e Edge) bool { return e.To == node && needs(e.From, f) && !b.leads(node, e.From) }) ||
				slices.ContainsFunc(flights, func(later *flight) bool { return needs(node, later) && f.neededFor(later) })
			if implied || !needs(node, f) {
				continue
			}
			b.Edges = slices.DeleteFunc(b.Edges, func(e Edge) bool {
				return e.To == node && (e.From == 0 || slices.ContainsFunc(slices.Collect(f.required.All()), func(i int) bool { return b.barriers[i].node == e.From }))
			})
			b.Edges = append(b.Edges, Edge{f.node, node})
			b.Nodes[node].Sentence += " The way there takes " + b.Nodes[f.node].Subject + "."
		}
	}
}

// leads reports whether edges lead from one node to another.
func (b *graphBuilder) leads(from, to int) bool {
	found := []int{from}
	for i := 0; i < len(found); i++ {
		for _, e := range b.Edges {
			if e.From == found[i] && !slices.Contains(found, e.To) {
				found = append(found, e.To)
			}
		}
	}
	return slices.Contains(found, to)
}

func (b *graphBuilder) findFlights(ctx context.Context, from level.Cell) (flights []*flight) {
	s, marks := b.starts, b.starts.level.Marks(level.Stairs)
	if len(marks) > 2*mostStairs {
		b.Complete = false
		return nil
	}
	for i := 0; i < len(marks) && b.meter.Err() == nil; i += 2 {
		l, _ := s.level.WithMarks(level.Stairs, slices.Concat(marks[:i], marks[i+2:])) // they are some of its own
		other, err := prepare(ctx, l)
		if err != nil {
			b.Complete = false
			return nil
		}
		f := &flight{ends: slices.Clone(marks[i : i+2])}
		f.without, f.reach = other.reach(b.meter, from)
		if b.meter.Err() != nil || !slices.ContainsFunc(b.stages, func(st *stage) bool { return !b.Nodes[st.node].Blocked && !st.done(f.without) }) {
			continue
		}
		if !f.reach.Has(f.ends[0]) {
			slices.Reverse(f.ends)
		}
		e := s.explorer(b.meter, from)
		f.required = (&cutFinder{meter: b.meter, barriers: b.reached.Opened, meets: func(allowed barriers) bool {
			e.explore(allowed, false)
			return b.meter.Err() == nil && slices.ContainsFunc(f.ends, e.Entered())
		}}).required()
		flights = append(flights, f)
	}
	return flights
}
