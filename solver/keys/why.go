package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/base/words"
	"mazewright/level"
)

// whySteps keeps an explanation within the few milliseconds that a moving pointer allows.
const whySteps = 2_000_000

// Why explains one cell's verdict.
type Why struct {
	Cell     level.Cell
	Verdict  Verdict
	Sentence string // without the verdict, a capital or a full stop: "take a, open A"

	Steps []Step // valid: the keys and doors of a way out that opens few doors; Move is 0

	Route []level.Cell // boring: a shortest route that opens no door, from Cell to an exit
	Gap   []level.Cell // boring: the floor to close, if the route has a narrow place
	Mends bool         // boring: whether walls on Gap would make Cell valid

	Reach    *Reach       // unsolvable: what can be reached
	Blockers []level.Cell // unsolvable: the doors at the edge of Reach that Sentence names, then their keys
}

// Why explains any cell. For one that is not a candidate it says only that.
func (s *Starts) Why(ctx context.Context, c level.Cell) (*Why, error) {
	w := &Why{Cell: c, Verdict: s.At(c)}
	m := newMeter(ctx)
	switch w.Verdict {
	case Valid:
		s.explainValid(w, newExplorer(s.graph, m, s.graph.areaAt(c)))
	case Boring:
		s.explainBoring(w, m)
	case Unsolvable:
		s.explainUnsolvable(w, newExplorer(s.graph, m, s.graph.areaAt(c)))
	default:
		w.Sentence = fmt.Sprintf("only floor can be a start, and this is %s", describeTile(s.level.At(c)))
	}
	return unlessCancelled(ctx, w)
}

func (s *Starts) explainValid(w *Why, e *explorer) {
	steps := newQuota(e.meter, whySteps)
	n := e.exitCuts(e.explore(rules{allowed: level.AllLetters, stopAtExit: true}).opened)
	if !steps.spent() {
		n.letters = s.graph.doors & s.graph.keys
	}
	doors := n.fewest(n.required(), steps)
	e.wins(doors)

	// Each key is named just before its door, which is how a person would tell it.
	var taken, opened level.Letters
	var keyRegion [level.LetterCount]int32
	for _, a := range e.entered {
		here := s.graph.areas[a]
		for l := range (here.keys &^ taken).All() {
			keyRegion[l] = a
		}
		taken |= here.keys
		if here.lock&^opened != 0 {
			opened |= here.lock
			l := firstLetter(here.lock)
			w.Steps = append(w.Steps,
				Step{Tile: level.Key(l), Cell: s.keyIn(keyRegion[l], l)},
				Step{Tile: level.Door(l), Cell: s.graph.cell(s.graph.doorCells[a])})
		}
	}
	told := make([]string, len(w.Steps))
	for i, step := range w.Steps {
		told[i] = step.String()
	}
	w.Sentence = strings.Join(told, ", ")
}

func (s *Starts) keyIn(region int32, l level.Letter) (key level.Cell) {
	for key = range s.level.Find(level.Key(l)) {
		if s.graph.areaAt(key) == region {
			break
		}
	}
	return key
}

func (s *Starts) explainUnsolvable(w *Why, e *explorer) {
	const mostClauses = 3
	o := s.newObstacles(e)
	w.Reach = o.reach
	named := o.doorsBefore(reachable.hasExit)
	if named == 0 {
		w.Sentence = "walls cut this cell off from every exit"
		return
	}
	var clauses []string
	var told level.Letters
	for named != told && len(clauses) < mostClauses {
		l := firstLetter(named &^ told)
		clause, behind := o.whyNoKey(l)
		clauses, told, named = append(clauses, clause), told.With(l), named|behind
	}
	if rest := named &^ told; rest != 0 {
		clauses = append(clauses, "no key to "+words.ListOf(rest.All(), "or")+" can be reached")
	}
	w.Sentence = strings.Join(clauses, "; ")

	for door, at := range s.graph.doorCells {
		atEdge := func(a int32) bool { return w.Reach.entered[a] }
		if s.graph.areas[door].lock&named != 0 && slices.ContainsFunc(s.graph.neighbours(int32(door)), atEdge) {
			w.Blockers = append(w.Blockers, s.graph.cell(at))
		}
	}
	for l := range named.All() {
		w.Blockers = slices.AppendSeq(w.Blockers, s.level.Find(level.Key(l)))
	}
}

// obstacles says what stands between a start and the things that it cannot reach.
type obstacles struct {
	starts    *Starts
	reachable reachable
	reach     *Reach
	// withAllKeys explores as if every key were held, so that only walls and shut doors count.
	withAllKeys func(allowed level.Letters) reachable
}

func (s *Starts) newObstacles(e *explorer) *obstacles {
	h := e.explore(rules{allowed: level.AllLetters})
	return &obstacles{s, h, &Reach{s, e.enteredSet()}, e.remembering(level.AllLetters)}
}

// doorsBefore returns doors that the player faces but cannot open, one of which every way to an
// unreached goal passes. It returns none if there is no way even with every key.
func (o *obstacles) doorsBefore(goal func(reachable) bool) level.Letters {
	shut := o.reachable.faced &^ o.reachable.opened
	n := cutFinder{letters: shut, meets: func(allowed level.Letters) bool {
		return goal(o.withAllKeys(level.AllLetters&^shut | allowed))
	}}
	if !n.meets(shut) {
		return 0
	}
	return n.cutOutside(0)
}

// whyNoKey says why no key with letter l is ever held, and returns the doors that it blames.
func (o *obstacles) whyNoKey(l level.Letter) (clause string, behind level.Letters) {
	copies := len(slices.Collect(o.starts.level.Find(level.Key(l))))
	if copies == 0 {
		return fmt.Sprintf("%v has no key", l), 0
	}
	subject := fmt.Sprintf("%v's only key is", l)
	if copies > 1 {
		subject = fmt.Sprintf("%v's keys are all", l)
	}
	behind = o.doorsBefore(func(h reachable) bool { return h.keys.Has(l) })
	return subject + " " + o.whereabouts(behind), behind
}

// whereabouts words the result of doorsBefore.
func (o *obstacles) whereabouts(behind level.Letters) string {
	switch {
	case behind != 0:
		return "behind " + words.ListOf(behind.All(), "or")
	case o.withAllKeys(level.AllLetters).exit:
		return "walled off or past an exit"
	}
	return "walled off"
}

// describeTile returns "a wall", "an exit", "door A" or "key a".
func describeTile(t level.Tile) string {
	switch t {
	case level.Wall:
		return "a wall"
	case level.Exit:
		return "an exit"
	}
	return t.String()
}
