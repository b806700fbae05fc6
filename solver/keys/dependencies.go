package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/smallset"
)

// mostChoiceNodes keeps the choices before any one node few enough to read.
const mostChoiceNodes = 4

// NodeKind says what a node of the dependency graph stands for.
type NodeKind uint8

// The kinds of node.
const (
	StartNode    NodeKind = iota
	KeyNode               // picking up any key, or working any switch, of one tile
	DoorNode              // opening one lock, or any barrier of one tile; or pushing any crate
	ChoiceNode            // opening any one of the doors that point to it
	ExitNode              // winning
	TreasureNode          // reaching each treasure
	StairsNode            // taking stairs that something cannot be reached without
)

// Node is a stage of play. It needs all the nodes that point to it, but a choice needs only one.
type Node struct {
	Kind     NodeKind
	Tile     level.Tile   // of a key or door, but for the crates
	Label    string       // "start", "a", "A", "or", "exit", "lock 1,5", "stairs 2,3", "gate", "Bombs" or "treasure"
	Blocked  bool         // play never gets this far; its edges show what it lies behind
	Cells    []level.Cell // for a choice, those of its doors
	Sentence string       // "Door B needs key b and door A."
	Subject  string       // "door B"
}

// Edge says that the node with index To needs the one with index From.
type Edge struct{ From, To int }

// Dependencies is the graph of what must be done before what, with one node for all keys of a tile,
// and one for each barrier.
// It leaves out an edge that others imply. A deadlock is a cycle, and
// choices can form cycles too.
type Dependencies struct {
	Nodes    []Node // the start is first
	Edges    []Edge
	Complete bool // false if there were too many choices to find or show them all, or if TimedOut
	TimedOut bool // the time limit came first, so that any edge may be missing
}

// stage is a key, a barrier, the treasure or the exit, with the cuts that block it.
type stage struct {
	node      int
	done      func(engine.Reach) bool
	cuts      []barriers
	finder    *cutFinder // nil if no way leads to it
	required  barriers
	unsettled bool // time ran out before anything was known of its cuts
}

// Dependencies returns the graph for play from a floor or key cell.
func (s *Starts) Dependencies(ctx context.Context, from level.Cell) (*Dependencies, error) {
	return s.dependencies(ctx, nil, from)
}

// FindDependencies is [Starts.Dependencies] without classifying the level, and within a time limit
// beyond a few passes over it.
func FindDependencies(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration) (*Dependencies, error) {
	s, err := Prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return s.dependencies(ctx, timed, from)
}

func (s *Starts) dependencies(ctx, timed context.Context, from level.Cell) (*Dependencies, error) {
	if err := checkOrigin(s.level, from); err != nil {
		return nil, err
	}
	m, detail := s.meter(ctx, timed), s.detailMeter(ctx, timed)
	reached := s.explorer(m, from).explore(s.parts.Barriers, false)
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	e := s.explorer(detail, from)
	b := &graphBuilder{
		Dependencies: &Dependencies{Nodes: []Node{{Label: "start", Cells: []level.Cell{from}, Sentence: fmt.Sprintf("Play starts on %s.", s.level.Locate(from))}}, Complete: true},
		starts:       s, meter: detail, reached: reached, inPlay: remembering(detail, e, false), withAllKeys: remembering(detail, e, true),
		choiceNodes: map[barriers]int{},
	}
	for i := range (s.parts.Barriers | s.parts.Keys).All() {
		if s.parts.Keys.Has(i) {
			holds, t := func(r engine.Reach) bool { return r.Keys.Has(i) }, s.parts.KeyTile(i)
			node := Node{Kind: KeyNode, Tile: t, Label: s.label(t, s.level.Name(t)), Cells: slices.Collect(s.level.Find(t)), Subject: s.level.The(t)}
			b.keys[i] = b.addStage(node, 0, holds, holds)
		}
		if s.parts.Barriers.Has(i) {
			b.barriers[i] = b.addStage(s.barrierNode(i), smallset.Of(i),
				func(r engine.Reach) bool { return r.Opened.Has(i) }, func(r engine.Reach) bool { return r.Faced.Has(i) })
		}
	}
	var treasure []*stage
	if cells := s.level.Where(func(r *rule.Rule) bool { return r.MustTake }); len(cells) > 0 {
		holds := func(r engine.Reach) bool { return r.Treasure }
		treasure = []*stage{b.addStage(Node{Kind: TreasureNode, Label: "treasure", Cells: cells, Subject: "the treasure"}, 0, holds, holds)}
	}
	goal := Node{Kind: ExitNode, Label: "exit", Cells: s.level.Exits(), Subject: "the exit"}
	if len(goal.Cells) == 0 {
		goal.Label, goal.Cells, goal.Subject = "win", s.level.Where(func(r *rule.Rule) bool { return r.Target }), "the win"
	}
	exit := b.addStage(goal, 0, wins, wins)
	for _, st := range b.stages {
		b.listCuts(st)
	}
	for i := range b.keys {
		b.connect(b.keys[i], nil, nil)
		if b.barriers[i] != nil {
			b.connectBarrier(i)
		}
	}
	for _, st := range treasure {
		b.connect(st, nil, nil)
	}
	b.connect(exit, treasure, []string{"the treasure"}[:len(treasure)])
	b.addStairs(ctx, from)
	if timedOut(detail) {
		b.Complete, b.TimedOut = false, true
		return unlessCancelled(ctx, b.Dependencies)
	}
	return settled(ctx, detail, b.Dependencies)
}

func (s *Starts) label(t level.Tile, name string) string {
	if s.level.Kind(t).Lettered {
		return string(rune(t))
	}
	return name
}

func (s *Starts) barrierNode(barrier int) Node {
	t := s.parts.BarrierTile(barrier)
	node := Node{Kind: DoorNode, Tile: t, Cells: s.parts.BarrierCells(barrier), Subject: s.name(barrier)}
	switch node.Label = s.label(t, strings.TrimPrefix(s.level.TheNoun(t), "the ")); {
	case barrier < level.LetterCount:
		node.Subject = s.level.The(t)
	case barrier == s.parts.Crates:
		node.Label = "crate"
	case s.parts.Locks.Has(barrier): // by its place, which the rulers show
		node.Label += " " + s.level.Address(node.Cells[0])
	case barrier == engine.Last:
		node.Label = "other locks"
	}
	return node
}

type graphBuilder struct {
	*Dependencies
	starts              *Starts
	meter               *budget.Meter
	reached             engine.Reach // with every barrier allowed
	inPlay, withAllKeys func(allowed barriers) engine.Reach
	keys, barriers      [smallset.Size]*stage
	stages              []*stage
	choiceNodes         map[barriers]int
}

// addStage finds the barriers that a goal requires, other than the one that it is. If play never meets
// the goal, they are those of getting there.
func (b *graphBuilder) addStage(node Node, own barriers, done, arrived func(engine.Reach) bool) *stage {
	explore, goal, all := b.inPlay, done, b.starts.parts.Barriers
	if !goal(b.reached) {
		node.Blocked, explore, goal = true, b.withAllKeys, arrived
	}
	b.Nodes = append(b.Nodes, node)
	st := &stage{node: len(b.Nodes) - 1, done: done}
	b.stages = append(b.stages, st)
	if !node.Blocked || goal(explore(all)) {
		st.finder = &cutFinder{meter: b.meter, barriers: all &^ own, singly: true, meets: func(allowed barriers) bool { return goal(explore(allowed | own)) }}
		st.required = st.finder.required()
	}
	st.unsettled = timedOut(b.meter) // which may be all that kept the goal from being met
	return st
}

// listCuts adds the choices to what a stage requires. They can take long, so they come after every stage has the rest.
func (b *graphBuilder) listCuts(st *stage) {
	if st.finder == nil {
		return
	}
	for barrier := range st.required.All() {
		st.cuts = append(st.cuts, smallset.Of(barrier))
	}
	steps := newQuota(b.meter, min(choiceSteps/level.LetterCount, 2*choiceSteps-b.meter.Steps()))
	st.cuts = append(st.cuts, st.finder.allChoices(st.required, steps)...)
	b.Complete = b.Complete && !steps.spent()
	st.unsettled = timedOut(b.meter) && len(st.cuts) == 0
}

// need returns "door A or B", or "A or the lock at row 1, column 2".
func (b *graphBuilder) need(cut barriers) string {
	if cut&allDoors == 0 {
		return b.starts.list(cut, "or")
	}
	return "door " + b.starts.list(cut, "or")
}

// connectBarrier draws an edge from each key that alone supplies one of a barrier's needs.
func (b *graphBuilder) connectBarrier(barrier int) {
	var keys []*stage
	var wants []string
	for _, need := range b.starts.needsOf(barrier) {
		suppliers := b.starts.keysFor(need.Item)
		if suppliers == 0 && barrier < level.LetterCount {
			b.connect(b.barriers[barrier], nil, nil)
			node := &b.Nodes[b.barriers[barrier].node]
			node.Sentence = words.Capital(node.Subject) + " has no key."
			return
		}
		if wants = append(wants, b.starts.level.Wanted(need)); suppliers.Len() == 1 {
			keys = append(keys, b.keys[suppliers.First()])
		}
	}
	b.connect(b.barriers[barrier], keys, wants)
}

// connect draws the edges into a stage: from its keys or treasure, which wants names, and from its cuts.
func (b *graphBuilder) connect(st *stage, keys []*stage, wants []string) {
	if st == nil {
		return
	}
	edges, cuts := len(b.Edges), slices.Clone(st.cuts)
	for _, key := range keys {
		b.Edges = append(b.Edges, Edge{key.node, st.node})
		// A key out of reach may lie behind this very door, and then says nothing of the way to it.
		if !b.Nodes[key.node].Blocked {
			cuts = slices.DeleteFunc(cuts, key.passes)
		}
	}
	choices := 0
	for _, cut := range b.withoutImplied(cuts) {
		if cut.Len() > 1 {
			choices++
			if choices > mostChoiceNodes {
				b.Complete = false
				break
			}
		}
		b.Edges = append(b.Edges, Edge{b.nodeFor(cut), st.node})
		wants = append(wants, b.need(cut))
	}
	node := &b.Nodes[st.node]
	if st.unsettled {
		node.Sentence = "Time ran out before it was known what " + node.Subject + " needs."
		return
	}
	if len(b.Edges) == edges && !node.Blocked {
		b.Edges = append(b.Edges, Edge{0, st.node})
	}
	node.Sentence = describe(*node, wants)
}

// passes reports whether getting to the stage means having opened a door of the cut.
func (st *stage) passes(cut barriers) bool {
	return slices.ContainsFunc(st.cuts, func(own barriers) bool { return own&^cut == 0 })
}

// withoutImplied drops each cut that a player has to pass on the way to another that is kept.
func (b *graphBuilder) withoutImplied(cuts []barriers) []barriers {
	const mostCompared = 100 // the comparison is cubic
	if len(cuts) > mostCompared {
		cuts, b.Complete = cuts[:mostCompared], false
	}
	implies := func(later, earlier barriers) bool {
		for l := range (later &^ earlier).All() {
			if !b.barriers[l].passes(earlier) {
				return false
			}
		}
		return later != earlier
	}
	for i := len(cuts) - 1; i >= 0; i-- {
		if slices.ContainsFunc(cuts, func(later barriers) bool { return implies(later, cuts[i]) }) {
			cuts = slices.Delete(cuts, i, i+1)
		}
	}
	return cuts
}

// nodeFor returns the door node or the choice node that stands for a cut.
func (b *graphBuilder) nodeFor(cut barriers) int {
	if cut.Len() == 1 {
		return b.barriers[cut.First()].node
	}
	if index, ok := b.choiceNodes[cut]; ok {
		return index
	}
	choice := Node{Kind: ChoiceNode, Label: "or", Blocked: true, Sentence: "Any one will do: " + b.need(cut) + "."}
	for l := range cut.All() {
		const mostCells = 10_000 // many choices can share a letter that covers much of the grid
		door := b.Nodes[b.barriers[l].node]
		choice.Cells = append(choice.Cells, door.Cells[:min(len(door.Cells), mostCells)]...)
		choice.Blocked = choice.Blocked && door.Blocked
		b.Edges = append(b.Edges, Edge{b.barriers[l].node, len(b.Nodes)})
	}
	b.choiceNodes[cut] = len(b.Nodes)
	b.Nodes = append(b.Nodes, choice)
	return len(b.Nodes) - 1
}

func describe(node Node, wants []string) string {
	subject, never := words.Capital(node.Subject), "is never reached"
	if node.Kind == DoorNode {
		never = "is never opened"
	}
	switch {
	case node.Blocked && len(wants) == 0:
		return subject + " " + never + ": no way leads to it."
	case node.Blocked:
		return subject + " " + never + ": it needs " + words.List(wants, "and") + "."
	case len(wants) == 0:
		return subject + " needs no door."
	}
	return subject + " needs " + words.List(wants, "and") + "."
}
