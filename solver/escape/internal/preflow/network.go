// Package preflow finds the fastest escape of a crowd that queues, by push-relabel on the explicit
// network of (cell, second) pairs. docs/algorithms/escape.md has the method.
package preflow

import (
	"math"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// A link says where the occupant of a node is a second later, or was a second before.
// Those from 1 to 5 are the moves, in the order of [floor.Moves].
type link = uint8

const (
	empty  link = iota // nobody is there
	stay   link = iota + link(len(floor.Moves{}))
	leave       // by the cell's goal
	excess      // somebody is there, and has no way on yet
)

const stairs link = 1 + floor.Stairs

// back gives the link that leads back along each move or stay.
var back = [...]link{1: 2, 2: 1, 3: 4, 4: 3, stairs: stairs, stay: stay}

// node is a cell at a second.
type node struct{ cell, second int32 }

type links struct{ from, to link }

type rope struct {
	second int32 // at which it is used, or None
	label  uint16
}

// Network holds a preflow: routes within a horizon, some of which stop short of a goal.
type Network struct {
	meter     *budget.Meter
	floor     *floor.Floor
	earliest  []int32 // by cell: the first second at which anyone can be on it
	slab      int32   // the nodes in one block of seconds
	horizon   int32
	links     []links
	labels    []uint16 // by node: about how many pushes it takes to free its entry, from 1; 0 if none can
	ropes     []rope
	reached   []uint64 // a bit for each node: the last search has found it a way on, or it is too early for anyone
	active    []node   // those with excess
	near, far []node   // the frontiers of a search
}

// Fits reports whether the network of a plan that takes so many seconds can be held in the given bytes.
func Fits(f *floor.Floor, seconds int32, bytes int64) bool {
	const bytesPerNode = 5
	nodes := int64(f.Size()) * int64(blocks(seconds)*block)
	return nodes <= math.MaxInt32 && nodes*bytesPerNode <= bytes && seconds < math.MaxUint16/2
}

// The tables by node hold a block of seconds for each cell in turn, and then the next block. So the nodes
// around one, in space and in time, are near it in memory. A block is one word of a bit set.
const block = 64

func blocks(horizon int32) int { return int(horizon)/block + 1 }

// New returns the network of a plan, unless the meter stops. Its horizon can be set to no more than the plan takes.
func New(meter *budget.Meter, f *floor.Floor, d floor.Distances, routes []floor.Route) *Network {
	n := &Network{meter: meter, floor: f, earliest: d.FromStart.Table(), slab: int32(f.Size() * block)}
	nodes := int(n.slab) * blocks(floor.Duration(routes))
	n.links, n.labels = budget.Make[links](meter, nodes), budget.Make[uint16](meter, nodes)
	n.reached = budget.Make[uint64](meter, nodes/block)
	n.Load(routes)
	return n
}

// Load puts a plan in place of the preflow, and sets the horizon to its end.
func (n *Network) Load(routes []floor.Route) {
	clear(n.links)
	n.horizon, n.active = floor.Duration(routes), nil
	n.ropes = slices.Repeat([]rope{{second: floor.None}}, int(n.floor.Ropes))
	for _, r := range routes {
		if n.meter.Work(int(r.Leaves())) {
			n.join(n.follow(node{r.Start(), 0}, r, r.Leaves()), leave)
		}
	}
}

// follow joins the nodes of some legs, from a node on the first up to a second, and returns the last.
func (n *Network) follow(at node, legs floor.Route, until int32) node {
	for _, leg := range legs {
		if leg.Cell != at.cell {
			at = n.join(at, link(1+slices.Index(n.floor.Next[at.cell][:], leg.Cell)))
		}
		for at.second < min(leg.To, until) {
			at = n.join(at, stay)
		}
	}
	return at
}

func (n *Network) index(at node) int32 { return n.offset(at.second) + at.cell*block }

func (n *Network) offset(second int32) int32 { return second>>6*n.slab + second&(block-1) }

func (n *Network) isReached(at node) bool {
	i := n.index(at)
	return n.reached[i/block]>>(i%block)&1 != 0
}

// after returns the node that a move or a stay leads to.
func (n *Network) after(at node, to link) node {
	if to == stay {
		return node{at.cell, at.second + 1}
	}
	return node{n.floor.Next[at.cell][to-1], at.second + 1}
}

// holder returns the node whose occupant has taken the entry to another: that one itself, if it is empty.
func (n *Network) holder(at node) node {
	switch from := n.links[n.index(at)].from; from {
	case empty:
		return at
	case stay:
		return node{at.cell, at.second - 1}
	case stairs:
		return n.holderByStairs(at)
	default:
		return node{n.floor.Prev[at.cell][from-1], at.second - 1}
	}
}

// holderByStairs finds which of the stairs and portals that end on a node has been taken.
func (n *Network) holderByStairs(at node) node {
	ends := n.floor.Sources(at.cell)[floor.Stairs:]
	for len(ends) > 1 && n.links[n.index(node{ends[0], at.second - 1})].to != stairs {
		ends = ends[1:]
	}
	return node{ends[0], at.second - 1}
}

// join sets the way on from a node, and returns where it leads. An empty link gives the node up.
func (n *Network) join(at node, to link) node {
	n.links[n.index(at)].to = to
	switch to {
	case empty:
		n.links[n.index(at)].from = empty
	case leave:
		if goal := n.floor.GoalAt[at.cell]; !n.floor.IsExit(goal) {
			n.ropes[goal].second = at.second
		}
	default:
		at = n.after(at, to)
		n.links[n.index(at)].from = back[to]
	}
	return at
}

// SetHorizon moves the horizon. Routes that pass it are cut off there.
func (n *Network) SetHorizon(horizon int32) {
	for v := floor.Wall + 1; horizon < n.horizon && int(v) < n.floor.Size() && n.meter.Work(1); v++ {
		last := &n.links[n.index(node{v, horizon})]
		if last.to != empty && last.to <= stay {
			last.to, n.active = excess, append(n.active, node{v, horizon})
		}
		clear(n.links[n.index(node{v, horizon})+1 : n.index(node{v, horizon | (block - 1)})+1])
	}
	if horizon < n.horizon {
		clear(n.links[blocks(horizon)*int(n.slab):])
	}
	for i := range n.ropes {
		if n.ropes[i].second > horizon {
			n.ropes[i].second = floor.None
		}
	}
	n.horizon = horizon
}

// Routes returns each adventurer's route, when no excess is left.
func (n *Network) Routes() []floor.Route {
	routes := make([]floor.Route, len(n.floor.Starts))
	var r floor.Route
	for a := 0; a < len(routes) && n.meter.Err() == nil; a++ {
		r = append(r[:0], floor.Leg{Cell: n.floor.Starts[a]})
		for more := true; more; {
			r, more = n.extend(r)
		}
		routes[a] = budget.Make[floor.Leg](n.meter, len(r))
		copy(routes[a], r)
	}
	return routes
}

// extend follows the last leg of r to its end, adds the beginning of the next, and reports whether there is one.
// Where r would trade places with another route, both stay instead, and each goes on as the other would have.
func (n *Network) extend(r floor.Route) (floor.Route, bool) {
	for leg := &r[len(r)-1]; ; leg.To++ {
		n.meter.Work(1)
		at := node{leg.Cell, leg.To}
		to := n.links[n.index(at)].to
		if to == leave {
			return r, false
		}
		if next := n.after(at, to); to != stay {
			other := node{next.cell, at.second}
			if n.holder(node{at.cell, next.second}) != other {
				return append(r, floor.Leg{Cell: next.cell, From: next.second, To: next.second}), true
			}
			n.join(other, stay)
			n.join(at, stay)
		}
	}
}
