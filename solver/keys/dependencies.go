package keys

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
	"mazewright/solver/internal/smallset"
)

// mostChoiceNodes keeps the choices before any one node few enough to read.
const mostChoiceNodes = 4

// NodeKind says what a node of the dependency graph stands for.
type NodeKind uint8

// The kinds of node.
const (
	StartNode    NodeKind = iota
	KeyNode               // picking up any key with its letter
	DoorNode              // opening any door with its letter
	ChoiceNode            // opening any one of the doors that point to it
	ExitNode              // reaching any exit
	LockNode              // opening one lock
	GateNode              // passing any gate that is shut at first
	TreasureNode          // reaching each treasure
)

// Node is a stage of play. It needs all the nodes that point to it, but a choice needs only one.
type Node struct {
	Kind     NodeKind
	Letter   level.Letter // of a key or door
	Blocked  bool         // play never gets this far; its edges show what it lies behind
	Cells    []level.Cell // for a choice, those of its doors
	Sentence string       // "Door B needs key b and door A."
	Number   int          // of a lock, from 1 in reading order
}

// Label returns "start", "a", "A", "or", "exit", "lock 1", "gate" or "treasure".
func (n Node) Label() string {
	return [...]string{
		StartNode: "start", KeyNode: string(rune(level.Key(n.Letter))), DoorNode: n.Letter.String(), ChoiceNode: "or",
		ExitNode: "exit", LockNode: fmt.Sprint("lock ", n.Number), GateNode: "gate", TreasureNode: "treasure",
	}[n.Kind]
}

// Edge says that the node with index To needs the one with index From.
type Edge struct{ From, To int }

// Dependencies is the graph of what must be done before what, with one node for all keys and one
// for all doors of a letter. Small keys and levers have none: a lock or gate needs what lies before them.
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
	s, err := prepare(ctx, l)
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
	m, detail := s.engine.meter(ctx, timed), s.detailMeter(ctx, timed)
	reached := s.explorer(m, from).explore(s.barriers, false)
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	e := s.explorer(detail, from)
	b := &graphBuilder{
		Dependencies: &Dependencies{Nodes: []Node{{Cells: []level.Cell{from}, Sentence: fmt.Sprintf("Play starts on %v.", from)}}, Complete: true},
		starts:       s, meter: detail, reached: reached, inPlay: remembering(detail, e, false), withAllKeys: remembering(detail, e, true),
		choiceNodes: map[barriers]int{},
	}
	var keys [smallset.Size]*stage
	for i := range (s.barriers | barriers(s.keys)).All() {
		if l := level.Letter(i); i < level.LetterCount && s.keys.Has(l) {
			holds := func(r reachable) bool { return r.keys.Has(l) }
			keys[i] = b.addStage(Node{Kind: KeyNode, Letter: l, Cells: slices.Collect(s.level.Find(level.Key(l)))}, 0, holds, holds)
		}
		if s.barriers.Has(i) {
			b.barriers[i] = b.addStage(s.barrierNode(i), smallset.Of(i),
				func(r reachable) bool { return r.opened.Has(i) }, func(r reachable) bool { return r.faced.Has(i) })
		}
	}
	var treasure *stage
	if cells := slices.Collect(s.level.Find(level.Treasure)); len(cells) > 0 {
		holds := func(r reachable) bool { return r.treasure }
		treasure = b.addStage(Node{Kind: TreasureNode, Cells: cells}, 0, holds, holds)
	}
	exit := b.addStage(Node{Kind: ExitNode, Cells: slices.Collect(s.level.Find(level.Exit))}, 0, reachable.hasExit, reachable.hasExit)
	for _, st := range b.stages {
		b.listCuts(st)
	}
	for i, key := range keys {
		b.connect(key, nil)
		b.connect(b.barriers[i], key)
	}
	b.connect(treasure, nil)
	b.connect(exit, treasure)
	if timedOut(detail) {
		b.Complete, b.TimedOut = false, true
		return unlessCancelled(ctx, b.Dependencies)
	}
	return settled(ctx, detail, b.Dependencies)
}

func (s *Starts) barrierNode(barrier int) Node {
	node := Node{Kind: GateNode, Cells: s.cellsOf(barrier)}
	if barrier < dungeon.Gates {
		node.Kind, node.Letter = DoorNode, level.Letter(barrier)
	} else if barrier >= dungeon.FirstLock {
		node.Kind, node.Number = LockNode, barrier-dungeon.FirstLock+1
	}
	return node
}

type graphBuilder struct {
	*Dependencies
	starts              *Starts
	meter               *budget.Meter
	reached             reachable // with every barrier allowed
	inPlay, withAllKeys func(allowed barriers) reachable
	barriers            [smallset.Size]*stage
	stages              []*stage
	choiceNodes         map[barriers]int
}

// addStage finds the barriers that a goal requires, other than the one that it is. If play never meets
// the goal, they are those of getting there.
func (b *graphBuilder) addStage(node Node, own barriers, done, arrived func(reachable) bool) *stage {
	explore, goal, all := b.inPlay, done, b.starts.barriers
	if !goal(b.reached) {
		node.Blocked, explore, goal = true, b.withAllKeys, arrived
	}
	b.Nodes = append(b.Nodes, node)
	st := &stage{node: len(b.Nodes) - 1}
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

// connect draws the edges into a stage. key is a door's key or the exit's treasure, if there is one.
func (b *graphBuilder) connect(st, key *stage) {
	if st == nil {
		return
	}
	var wants []string
	cuts := slices.Clone(st.cuts)
	if key != nil {
		b.Edges = append(b.Edges, Edge{key.node, st.node})
		wants = append(wants, b.subject(b.Nodes[key.node]))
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
		node.Sentence = "Time ran out before it was known what " + b.subject(*node) + " needs."
		return
	}
	if len(wants) == 0 && !node.Blocked {
		b.Edges = append(b.Edges, Edge{0, st.node})
	}
	node.Sentence = b.describe(*node, wants, key != nil)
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
	choice := Node{Kind: ChoiceNode, Blocked: true, Sentence: "Any one will do: " + b.need(cut) + "."}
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

func (b *graphBuilder) subject(node Node) string {
	switch node.Kind {
	case KeyNode:
		return level.Key(node.Letter).String()
	case DoorNode:
		return level.Door(node.Letter).String()
	case LockNode:
		return b.starts.name(dungeon.FirstLock + node.Number - 1)
	case GateNode:
		return b.starts.name(dungeon.Gates)
	}
	return "the " + node.Label()
}

func (b *graphBuilder) describe(node Node, wants []string, hasKey bool) string {
	subject, never := words.Capital(b.subject(node)), "is never opened"
	switch node.Kind {
	case LockNode:
		wants = slices.Insert(wants, 0, "a small key")
	case GateNode:
		wants = slices.Insert(wants, 0, "a lever")
	case KeyNode, TreasureNode, ExitNode:
		never = "is never reached"
	}
	switch {
	case node.Kind == DoorNode && !hasKey:
		return subject + " has no key."
	case node.Blocked && len(wants) == 0:
		return subject + " " + never + ": no way leads to it."
	case node.Blocked:
		return subject + " " + never + ": it needs " + words.List(wants, "and") + "."
	case len(wants) == 0:
		return subject + " needs no door."
	}
	return subject + " needs " + words.List(wants, "and") + "."
}
