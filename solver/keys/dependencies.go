package keys

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/words"
	"mazewright/level"
)

// mostChoiceNodes keeps the choices before any one node few enough to read.
const mostChoiceNodes = 4

// NodeKind says what a node of the dependency graph stands for.
type NodeKind uint8

// The kinds of node.
const (
	StartNode  NodeKind = iota
	KeyNode             // picking up any key with its letter
	DoorNode            // opening any door with its letter
	ChoiceNode          // opening any one of the doors that point to it
	ExitNode            // reaching any exit
)

// Node is a stage of play. It needs all the nodes that point to it, but a choice needs only one.
type Node struct {
	Kind     NodeKind
	Letter   level.Letter // of a key or door
	Blocked  bool         // play never gets this far; its edges show what it lies behind
	Cells    []level.Cell // for a choice, those of its doors
	Sentence string       // "Door B needs key b and door A."
}

// Label returns "start", "a", "A", "or" or "exit".
func (n Node) Label() string {
	return [...]string{"start", string(rune(level.Key(n.Letter))), n.Letter.String(), "or", "exit"}[n.Kind]
}

// Edge says that the node with index To needs the one with index From.
type Edge struct{ From, To int }

// Dependencies is the graph of what must be done before what, with one node for all keys and one
// for all doors of a letter. It leaves out an edge that others imply. A deadlock is a cycle, and
// choices can form cycles too.
type Dependencies struct {
	Nodes    []Node // the start is first
	Edges    []Edge
	Complete bool // false if there were too many choices to find or show them all
}

// stage is a key, door or exit with the cuts that block it.
type stage struct {
	node int
	cuts []level.Letters
}

// Dependencies returns the graph for play from a floor or key cell.
func (s *Starts) Dependencies(ctx context.Context, from level.Cell) (*Dependencies, error) {
	e, err := s.explorerAt(ctx, from)
	if err != nil {
		return nil, err
	}
	b := &graphBuilder{
		Dependencies: &Dependencies{Nodes: []Node{{Cells: []level.Cell{from}, Sentence: fmt.Sprintf("Play starts on %v.", from)}}, Complete: true},
		starts:       s, meter: e.meter, inPlay: e.remembering(0), withAllKeys: e.remembering(level.AllLetters),
		choiceNodes: map[level.Letters]int{},
	}
	for l := range (s.graph.keys | s.graph.doors).All() {
		if s.graph.keys.Has(l) {
			holds := func(h reachable) bool { return h.keys.Has(l) }
			b.keys[l] = b.addStage(Node{Kind: KeyNode, Letter: l}, level.Key(l), holds, holds)
		}
		if s.graph.doors.Has(l) {
			b.doors[l] = b.addStage(Node{Kind: DoorNode, Letter: l}, level.Door(l),
				func(h reachable) bool { return h.faced.Has(l) && h.keys.Has(l) }, func(h reachable) bool { return h.faced.Has(l) })
		}
	}
	exit := b.addStage(Node{Kind: ExitNode}, level.Exit, reachable.hasExit, reachable.hasExit)
	for l := range level.AllLetters.All() {
		b.connect(b.keys[l], nil)
		b.connect(b.doors[l], b.keys[l])
	}
	b.connect(exit, nil)
	return unlessCancelled(ctx, b.Dependencies)
}

type graphBuilder struct {
	*Dependencies
	starts              *Starts
	meter               *budget.Meter
	inPlay, withAllKeys func(allowed level.Letters) reachable
	keys, doors         [level.LetterCount]*stage
	choiceNodes         map[level.Letters]int
}

// addStage finds the cuts of a goal. If play never meets it, they are those of getting there.
func (b *graphBuilder) addStage(node Node, t level.Tile, done, arrived func(reachable) bool) *stage {
	explore, goal, letters := b.inPlay, done, b.starts.graph.doors
	if !goal(explore(letters)) {
		node.Blocked, explore, goal = true, b.withAllKeys, arrived
	}
	node.Cells = slices.Collect(b.starts.level.Find(t))
	b.Nodes = append(b.Nodes, node)
	st := &stage{node: len(b.Nodes) - 1}
	if !goal(explore(letters)) {
		return st
	}
	n := cutFinder{letters: letters, meets: func(allowed level.Letters) bool { return goal(explore(allowed)) }}
	required := n.required()
	for l := range required.All() {
		st.cuts = append(st.cuts, only(l))
	}
	steps := newQuota(b.meter, min(choiceSteps/level.LetterCount, 2*choiceSteps-b.meter.Steps()))
	st.cuts = append(st.cuts, n.allChoices(required, steps)...)
	b.Complete = b.Complete && !steps.spent()
	return st
}

// connect draws the edges into a stage. key is its key if it is a door that has one.
func (b *graphBuilder) connect(st, key *stage) {
	if st == nil {
		return
	}
	var wants []string
	cuts := slices.Clone(st.cuts)
	if key != nil {
		b.Edges = append(b.Edges, Edge{key.node, st.node})
		wants = append(wants, level.Key(b.Nodes[key.node].Letter).String())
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
		wants = append(wants, "door "+words.ListOf(cut.All(), "or"))
	}
	node := &b.Nodes[st.node]
	if len(wants) == 0 && !node.Blocked {
		b.Edges = append(b.Edges, Edge{0, st.node})
	}
	node.Sentence = describe(*node, wants, key != nil)
}

// passes reports whether getting to the stage means having opened a door of the cut.
func (st *stage) passes(cut level.Letters) bool {
	return slices.ContainsFunc(st.cuts, func(own level.Letters) bool { return own&^cut == 0 })
}

// withoutImplied drops each cut that a player has to pass on the way to another that is kept.
func (b *graphBuilder) withoutImplied(cuts []level.Letters) []level.Letters {
	const mostCompared = 100 // the comparison is cubic
	if len(cuts) > mostCompared {
		cuts, b.Complete = cuts[:mostCompared], false
	}
	implies := func(later, earlier level.Letters) bool {
		for l := range (later &^ earlier).All() {
			if !b.doors[l].passes(earlier) {
				return false
			}
		}
		return later != earlier
	}
	for i := len(cuts) - 1; i >= 0; i-- {
		if slices.ContainsFunc(cuts, func(later level.Letters) bool { return implies(later, cuts[i]) }) {
			cuts = slices.Delete(cuts, i, i+1)
		}
	}
	return cuts
}

// nodeFor returns the door node or the choice node that stands for a cut.
func (b *graphBuilder) nodeFor(cut level.Letters) int {
	if cut.Len() == 1 {
		return b.doors[firstLetter(cut)].node
	}
	if index, ok := b.choiceNodes[cut]; ok {
		return index
	}
	choice := Node{Kind: ChoiceNode, Blocked: true, Sentence: "Any one will do: door " + words.ListOf(cut.All(), "or") + "."}
	for l := range cut.All() {
		const mostCells = 10_000 // many choices can share a letter that covers much of the grid
		door := b.Nodes[b.doors[l].node]
		choice.Cells = append(choice.Cells, door.Cells[:min(len(door.Cells), mostCells)]...)
		choice.Blocked = choice.Blocked && door.Blocked
		b.Edges = append(b.Edges, Edge{b.doors[l].node, len(b.Nodes)})
	}
	b.choiceNodes[cut] = len(b.Nodes)
	b.Nodes = append(b.Nodes, choice)
	return len(b.Nodes) - 1
}

func describe(node Node, wants []string, hasKey bool) string {
	subject, never := "The exit", "is never reached"
	switch node.Kind {
	case KeyNode:
		subject = words.Capital(level.Key(node.Letter).String())
	case DoorNode:
		subject, never = words.Capital(level.Door(node.Letter).String()), "is never opened"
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
