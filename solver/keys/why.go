package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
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
	m := s.engine.meter(ctx, nil)
	return settled(ctx, m, s.why(m, c, s.At(c)))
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
		w.Steps = s.explorer(m, c).wayOut(c, newQuota(m, whySteps))
		w.Sentence = tell(w.Steps)
	case Boring:
		s.explainBoring(w, m)
	case Unsolvable:
		s.explainUnsolvable(w, m)
	default:
		w.Sentence = fmt.Sprintf("only floor can be a start, and this is %s", describeTile(s.level.At(c)))
	}
	return w
}

// tell lists steps. It counts the treasure, and the small keys and locks if there are several.
func tell(steps []Step) string {
	var total, told [256]int
	for _, step := range steps {
		total[step.Tile]++
	}
	var clauses []string
	for _, step := range steps {
		t := step.Tile
		told[t]++
		switch verb, _, _ := strings.Cut(step.String(), " "); {
		case total[t] == 1:
			clauses = append(clauses, step.String())
		case told[t] == total[t] && t == level.Lever:
			clauses = append(clauses, fmt.Sprintf("pull a lever %d times", total[t]))
		case told[t] == total[t]:
			clauses = append(clauses, verb+" "+words.Count(total[t], t.String()))
		}
	}
	return strings.Join(clauses, ", ")
}

func (s *Starts) explainUnsolvable(w *Why, m *budget.Meter) {
	const mostClauses = 3
	o := s.newObstacles(w.Cell, m, m)
	w.Reach = o.reach
	var named barriers
	if d, isDungeon := s.engine.(*dungeonEngine); isDungeon {
		named = o.explainLack(w, d)
	} else {
		named, w.Sentence = o.barriersBefore(reachable.hasExit), cutOff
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
		w.Blockers = append(w.Blockers, slices.DeleteFunc(s.cellsOf(barrier), func(c level.Cell) bool {
			ways := level.Directions()
			return !slices.ContainsFunc(ways[:], func(way level.Direction) bool { return w.Reach.Has(c.Step(way)) })
		})...)
	}
	slices.SortFunc(w.Blockers, level.Cell.Compare)
	for l := range lettersOf(named).All() {
		w.Blockers = slices.AppendSeq(w.Blockers, s.level.Find(level.Key(l)))
	}
}

const cutOff = "walls cut this cell off from every exit"

// explainLack explains an unsolvable cell of a dungeon, or returns the door whose key is to blame.
func (o *obstacles) explainLack(w *Why, d *dungeonEngine) (door barriers) {
	game := play.New(d.level)
	first, _ := game.Begin(w.Cell)
	lack := d.Diagnose(o.meter, game, first)
	subject := o.starts.tileAt(lack.Cell)
	if lack.Cell != w.Cell {
		w.Blockers = []level.Cell{lack.Cell}
	}
	switch t := lack.Tile; {
	case t.IsDoor() && !o.reachable.keys.Has(t.Letter()):
		return door.With(int(t.Letter()))
	case t.IsDoor():
		w.Sentence = fmt.Sprintf("no way that wins brings %v to %s", level.Key(t.Letter()), subject)
	case t == level.Lock:
		w.Sentence = "no small key is left for " + subject
	case t == level.Treasure:
		w.Sentence = subject + " cannot be brought to an exit"
	case t == level.Exit:
		w.Sentence = "one-way tiles bar every way to an exit"
	case t == level.Wall:
		w.Sentence = cutOff
	default:
		w.Sentence = fmt.Sprintf("the gate at %v stays shut", lack.Cell)
	}
	return 0
}

// obstacles says what stands between a start and the things that it cannot reach.
type obstacles struct {
	starts    *Starts
	reachable reachable
	reach     *Reach
	meter     *budget.Meter
	// withAllKeys explores as if every key were held, so that only walls and shut doors count.
	withAllKeys func(allowed barriers) reachable
}

// newObstacles counts the search for what is reached on m, and the later searches for reasons on detail.
func (s *Starts) newObstacles(from level.Cell, m, detail *budget.Meter) *obstacles {
	found, has := s.explorer(m, from).reach()
	return &obstacles{s, found, &Reach{s.level, has}, detail, remembering(detail, s.explorer(detail, from), true)}
}

// barriersBefore returns barriers that the player faces but cannot open, one of which every way to an
// unreached goal passes. It returns none if there is no way even with every key.
func (o *obstacles) barriersBefore(goal func(reachable) bool) barriers {
	shut := o.reachable.faced &^ o.reachable.opened
	n := cutFinder{meter: o.meter, barriers: shut, meets: func(allowed barriers) bool { return goal(o.withAllKeys(^shut | allowed)) }}
	if !n.meets(shut) {
		return 0
	}
	return n.cutOutside(0)
}

// whyNoKey says why the player never holds what opens a barrier, and returns the barriers that it blames.
func (o *obstacles) whyNoKey(barrier int) (clause string, behind barriers) {
	switch barrierTile(barrier) {
	case level.Lock:
		return "no small key is left for " + o.starts.name(barrier), 0
	case level.GateShut:
		return "no lever can open " + o.starts.name(barrier) + " for the player", 0
	}
	l := level.Letter(barrier)
	if !o.starts.keys.Has(l) {
		return fmt.Sprintf("%v has no key", l), 0
	}
	if o.reachable.keys.Has(l) {
		return fmt.Sprintf("%v cannot be brought to %v", level.Key(l), l), 0
	}
	subject := fmt.Sprintf("%v's only key is", l)
	if len(slices.Collect(o.starts.level.Find(level.Key(l)))) > 1 {
		subject = fmt.Sprintf("%v's keys are all", l)
	}
	place, behind := o.whereabouts(func(r reachable) bool { return r.keys.Has(l) })
	return subject + " " + place, behind
}

// whereabouts says where a goal lies that play does not meet, and returns the barriers that it blames.
func (o *obstacles) whereabouts(goal func(reachable) bool) (string, barriers) {
	behind, free := o.barriersBefore(goal), o.withAllKeys(allBarriers)
	_, isDungeon := o.starts.engine.(*dungeonEngine)
	switch {
	case o.meter.Err() != nil:
		return "shut away; time ran out before it was known by what", 0
	case behind != 0:
		return "behind " + o.starts.list(behind, "or"), behind
	case goal(free):
		return "behind more than one game can open", 0
	case isDungeon:
		return "cut off by walls, one-way tiles, gates or an exit", 0
	case free.exit:
		return "walled off or past an exit", 0
	}
	return "walled off", 0
}
