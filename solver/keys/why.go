package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// whySteps keeps an explanation within the few milliseconds that a moving pointer allows.
const whySteps = 2_000_000

// Why explains one cell's verdict.
type Why struct {
	Cell     level.Cell
	Verdict  Verdict
	Sentence string // without the verdict, a capital or a full stop: "take a, open A"

	Steps []Step // valid: the events of a way out that opens few doors; Move is 0

	Route []level.Cell // boring: a shortest route that opens no door, from Cell to an exit
	Gap   []level.Cell // boring: the floor to close, if the route has a narrow place
	Mends bool         // boring: whether walls on Gap would make Cell valid

	Reach    *Reach       // unsolvable: what can be reached
	Blockers []level.Cell // unsolvable: the doors at the edge of Reach that Sentence names, then their keys
}

// Why explains any cell. For one that is not a candidate it says only that.
func (s *Starts) Why(ctx context.Context, c level.Cell) (*Why, error) {
	m, verdict := s.meter(ctx, nil), s.At(c)
	if s.verdicts == nil && s.isCandidate(c) || verdict == Unknown {
		verdict = s.explorer(m, c).verdict()
	}
	return settled(ctx, m, s.why(m, c, verdict))
}

// whyWithin is Why for a call whose answer is the verdict. If it has to stop, the sentence says so.
func (s *Starts) whyWithin(ctx, timed context.Context, c level.Cell, verdict Verdict) *Why {
	m := s.detailMeter(ctx, timed)
	w := s.why(m, c, verdict)
	switch {
	case timedOut(m):
		return &Why{Cell: c, Verdict: verdict, Sentence: "time ran out before the reason was found"}
	case m.Err() != nil:
		return &Why{Cell: c, Verdict: verdict, Sentence: "the level has too many states of play to find the reason"}
	}
	return w
}

func (s *Starts) why(m *budget.Meter, c level.Cell, verdict Verdict) *Why {
	w := &Why{Cell: c, Verdict: verdict}
	switch verdict {
	case Valid:
		w.Steps = s.wayOut(m, c)
		w.Sentence = tell(s.level, w.Steps)
	case Boring:
		s.explainBoring(w, m)
	case Unsolvable:
		s.explainUnsolvable(w, m)
	default:
		w.Sentence = "only floor can be a start, and this is " + s.level.A(s.level.At(c))
		if s.crates[c] {
			w.Sentence = "a crate stands here, so this cannot be a start"
		}
	}
	return w
}

// wayOut tells how to win through few barriers.
func (s *Starts) wayOut(m *budget.Meter, from level.Cell) (way []Step) {
	steps, e := newQuota(m, whySteps), s.explorer(m, from)
	if general, ok := s.surveyor.(engine.Engine); ok {
		route := general.Route(m, from, exitCuts(m, e, s.parts.Barriers).few(steps), engine.Route{}, engine.Any)
		return eventsOf(s.stepsAlong(from, route.Moves, false))
	}
	doors, _ := s.areas.WayOut(m, e.from, engine.All)
	if !steps.spent() {
		doors = s.usefulBarriers()
	}
	_, cells := s.areas.WayOut(m, e.from, exitCuts(m, e, doors).few(steps))
	for _, c := range cells() {
		way = append(way, newStep(s.level, c, 0))
	}
	return way
}

func (s *Starts) explainUnsolvable(w *Why, m *budget.Meter) {
	const mostClauses = 3
	o := s.newObstacles(w.Cell, m, m, true)
	w.Reach = o.reach
	var named barriers
	if e, isDungeon := s.surveyor.(engine.Engine); isDungeon {
		named = o.explainLack(w, e)
	} else {
		named, w.Sentence = o.barriersBefore(wins), cutOff
	}
	if named == 0 || m.Err() != nil {
		return
	}
	var clauses []string
	var told barriers
	for named != told && len(clauses) < mostClauses {
		barrier := (named &^ told).First()
		clause, behind := o.whyNoKey(barrier)
		clauses, told, named = append(clauses, clause), told.With(barrier), named|behind
	}
	if rest := named &^ told; rest != 0 {
		clauses = append(clauses, "no key to "+s.list(rest, "or")+" can be reached")
	}
	w.Sentence = strings.Join(clauses, "; ")

	w.Blockers = nil
	for barrier := range named.All() {
		w.Blockers = append(w.Blockers, slices.DeleteFunc(s.parts.BarrierCells(barrier), func(c level.Cell) bool {
			ways := level.Directions()
			return !slices.ContainsFunc(ways[:], func(way level.Direction) bool { return w.Reach.Has(c.Step(way)) })
		})...)
	}
	slices.SortFunc(w.Blockers, level.Cell.Compare)
	var keys engine.Set
	for barrier := range named.All() {
		for _, need := range s.needsOf(barrier) {
			keys |= s.keysFor(need.Item)
		}
	}
	w.Blockers = append(w.Blockers, s.cellsOfKeys(keys)...)
}

func wins(r engine.Reach) bool { return r.Wins }

const cutOff = "walls cut this cell off from every exit"

// explainLack explains an unsolvable cell of a dungeon, or returns the door whose key is to blame.
func (o *obstacles) explainLack(w *Why, e engine.Engine) (door barriers) {
	s := o.starts
	first, _ := s.parts.Game().Begin(w.Cell)
	lack := diagnose(o.meter, e, s.parts.Game(), first)
	if lack.hasTile() {
		w.Blockers = []level.Cell{lack.cell}
	}
	if lack.kind == lacksNeed && lack.need.Verb == rule.Needs && !lack.isGate(s.level) && o.reachable.Keys&s.keysFor(lack.need.Item) == 0 {
		return door.With(s.parts.BarrierAt(lack.cell))
	}
	w.Sentence = lack.atStart(s.level)
	return 0
}

// obstacles says what stands between a start and the things that it cannot reach.
type obstacles struct {
	starts    *Starts
	reachable engine.Reach
	reach     *Reach
	meter     *budget.Meter
	// withAllKeys explores as if every key were held, so that only walls and shut doors count.
	withAllKeys func(allowed barriers) engine.Reach
}

// newObstacles counts the search for what is reached on m, and the later searches for reasons on detail.
// Unless lit, it says which cells are reached only if a copy of a key may not be, since with crates that is a search of its own.
func (s *Starts) newObstacles(from level.Cell, m, detail *budget.Meter, lit bool) *obstacles {
	e := s.explorer(m, from)
	found := e.explore(engine.All, false)
	var reach *Reach
	if m.Err() == nil && (lit || found.Keys&^found.AllCopies != 0) {
		reach = &Reach{s.level, e.Entered()}
	}
	return &obstacles{s, found, reach, detail, remembering(detail, s.explorer(detail, from), true)}
}

// barriersBefore returns barriers that the player faces but cannot open, one of which every way to an
// unreached goal passes. It returns none if there is no way even with every key.
func (o *obstacles) barriersBefore(goal func(engine.Reach) bool) barriers {
	shut := o.reachable.Faced &^ o.reachable.Opened
	n := cutFinder{meter: o.meter, barriers: shut, meets: func(allowed barriers) bool { return goal(o.withAllKeys(^shut | allowed)) }}
	if !n.meets(shut) {
		return 0
	}
	return n.cutOutside(0)
}

// unmetNeed returns the need of a barrier to blame, and the keys that supply it.
func (o *obstacles) unmetNeed(barrier int) (need rule.Clause, keys engine.Set) {
	needs := o.starts.needsOf(barrier)
	need = needs[max(0, slices.IndexFunc(needs, func(need rule.Clause) bool { return o.starts.keysFor(need.Item)&o.reachable.Keys == 0 }))]
	return need, o.starts.keysFor(need.Item)
}

// whyNoKey says why the player never holds what opens a barrier, and returns the barriers that it blames.
func (o *obstacles) whyNoKey(barrier int) (clause string, behind barriers) {
	s, name := o.starts, o.starts.name(barrier)
	if barrier == s.parts.Crates {
		return "no crate can be pushed", 0
	}
	need, keys := o.unmetNeed(barrier)
	switch {
	case need.Verb == rule.Spends && need.Count == 1:
		return fmt.Sprintf("no %s is left for %s", s.level.ItemName(need.Item), name), 0
	case s.level.IsSwitched(need.Item):
		return fmt.Sprintf("no %s can open %s for the player", s.level.ItemName(need.Item), name), 0
	case keys == 0 && need.Item != level.Treasure.Rule().Effects[0].Item:
		return name + " has no key", 0
	case keys == 0 || o.reachable.Keys&keys != 0:
		return fmt.Sprintf("%s cannot be brought to %s", s.level.Wanted(need), name), 0
	}
	subject := name + "'s only key is"
	if barrier >= level.LetterCount {
		subject = fmt.Sprintf("%s needs %s, and that is", name, s.level.Wanted(need))
	} else if len(s.cellsOfKeys(keys)) > 1 {
		subject = name + "'s keys are all"
	}
	place, behind := o.whereabouts(func(r engine.Reach) bool { return r.Keys&keys != 0 })
	return subject + " " + place, behind
}

func (s *Starts) cellsOfKeys(keys engine.Set) (cells []level.Cell) {
	for key := range keys.All() {
		cells = slices.AppendSeq(cells, s.level.Find(s.parts.KeyTile(key)))
	}
	return cells
}

// whereabouts says where a goal lies that play does not meet, and returns the barriers that it blames.
func (o *obstacles) whereabouts(goal func(engine.Reach) bool) (string, barriers) {
	behind, free := o.barriersBefore(goal), o.withAllKeys(engine.All)
	switch {
	case o.meter.Err() != nil:
		return "shut away; time ran out before it was known by what", 0
	case behind != 0:
		return "behind " + o.starts.list(behind, "or"), behind
	case goal(free):
		return "behind more than one game can open", 0
	case o.starts.areas == nil:
		return "cut off by walls, one-way tiles, gates or an exit", 0
	case free.Wins:
		return "walled off or past an exit", 0
	}
	return "walled off", 0
}
