// Package keys analyses key mazes, dungeons and puzzles: which cells are valid starts, why, what each door is
// for, the shortest way out, whether a player can get stuck, and which edits would help. It puts these
// questions to the fastest engine that accepts the level, and words the answers from the tiles' rules.
//
// Everything begins with [Prepare] or [Classify]. The result never changes, so goroutines may share it.
// A cancelled call returns its context's error; any other error is an [*outcome.Failure].
// In a key maze that is never [outcome.OverBudget].
package keys

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/areas"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
	"mazewright/solver/outcome"
)

// Verdict says what kind of start a cell is. Its value is the verdict's digit in a map.
type Verdict = engine.Verdict

// The verdicts.
const (
	NoVerdict  = engine.NoVerdict  // the cell is not a candidate: a wall, exit, key or door
	Valid      = engine.Valid      // play can win, but only by opening a barrier or pushing a crate
	Boring     = engine.Boring     // play can win without that
	Unsolvable = engine.Unsolvable // no play wins
)

// Counts holds the number of candidate cells with each verdict.
type Counts = engine.Counts

// Starts is a level that is ready for questions, and once it is classified, the verdict of every candidate cell.
type Starts struct {
	Counts
	level    *level.Level
	parts    *engine.Parts
	surveyor engine.Surveyor
	areas    *areas.Graph                  // the surveyor, if the level is a key maze
	general  atomic.Pointer[engine.Engine] // built when first needed
	verdicts []Verdict                     // by area; nil until classified
	crates   map[level.Cell]bool
}

// Classify gives every candidate cell its verdict. A level with no exit or target is [outcome.Lacking].
func Classify(ctx context.Context, l *level.Level) (*Starts, error) {
	s, err := Prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	return s.classify(ctx)
}

// Prepare is [Classify] without the verdicts, which is enough for every question about play from one cell.
func Prepare(ctx context.Context, l *level.Level) (*Starts, error) {
	if !l.HasGoal() {
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no exit; draw one (*)"}
	}
	return prepare(ctx, l)
}

func prepare(ctx context.Context, l *level.Level) (*Starts, error) {
	s := newStarts(l)
	if areas.Accepts(l) {
		s.areas = areas.New(l)
		s.surveyor = s.areas
		return s, nil
	}
	var err error
	if s.surveyor, err = s.engine(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func newStarts(l *level.Level) *Starts {
	s := &Starts{level: l, parts: engine.NewParts(l), crates: map[level.Cell]bool{}}
	for _, c := range l.Marks(level.Crate) {
		s.crates[c] = true
	}
	return s
}

// engine returns the one that answers what a surveyor cannot.
func (s *Starts) engine(ctx context.Context) (engine.Engine, error) {
	if known := s.general.Load(); known != nil {
		return *known, nil
	}
	m := s.meter(ctx, ctx)
	e := engines.New(m, s.parts)
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	s.general.Store(&e)
	return e, nil
}

func (s *Starts) classify(ctx context.Context) (*Starts, error) {
	m := s.meter(ctx, nil)
	s.verdicts = s.surveyor.Classifier(m)(engine.All)
	s.Counts = engine.Count(s.surveyor, s.verdicts)
	return settled(ctx, m, s)
}

// IsClassified reports whether the cells have their verdicts.
func (s *Starts) IsClassified() bool { return s.verdicts != nil }

// Level returns the level that was classified.
func (s *Starts) Level() *level.Level { return s.level }

// At returns the verdict of c in constant time.
func (s *Starts) At(c level.Cell) Verdict {
	if s.verdicts == nil || !s.isCandidate(c) {
		return NoVerdict
	}
	return s.verdicts[s.surveyor.Area(c)]
}

func (s *Starts) isCandidate(c level.Cell) bool {
	return s.level.Kind(s.level.At(c)).Candidate && (len(s.crates) == 0 || !s.crates[c])
}

// Map returns the level's rows with each candidate as its verdict's digit, and each other own tile or crate as "-".
func (s *Starts) Map() []string {
	rows := make([]string, s.level.Rows())
	for r := range rows {
		row := []byte(s.level.Row(r))
		for col, t := range row {
			c := level.Cell{Row: r, Col: col}
			if v := s.At(c); v != NoVerdict {
				row[col] = '0' + byte(v)
			} else if s.level.Kind(level.Tile(t)).Own != nil || len(s.crates) > 0 && s.crates[c] {
				row[col] = '-'
			}
		}
		rows[r] = string(row)
	}
	return rows
}

// checkOrigin says why play cannot begin on c. It may begin on something to pick up, which is then held.
func checkOrigin(l *level.Level, c level.Cell) error {
	what, hasCrate := l.A(l.At(c)), slices.Contains(l.Marks(level.Crate), c)
	if r := l.RuleAt(c); (r.Starts || r.Only(rule.Gives)) && !hasCrate {
		return nil
	}
	if hasCrate {
		what = "under a crate"
	}
	failure := &outcome.Failure{Kind: outcome.Lacking}
	if l.Contains(c) {
		failure.Reason = fmt.Sprintf("play cannot start on %s, which is %s; choose a floor cell", l.Locate(c), what)
		failure.Cells = []level.Cell{c}
	} else {
		failure.Reason = fmt.Sprintf("%s is outside the %dx%d grid; choose a floor cell", l.Locate(c), l.Rows(), l.Cols())
	}
	return failure
}

// explorer plays from one area. Once its meter has stopped, its results mean nothing.
type explorer struct {
	engine.Explorer
	from int32
}

func (s *Starts) explorer(m *budget.Meter, from level.Cell) explorer {
	return explorer{s.surveyor.Explorer(m), s.surveyor.Area(from)}
}

func (e explorer) wins(allowed barriers) bool { return e.Wins(e.from, allowed) }

func (e explorer) explore(allowed barriers, free bool) engine.Reach {
	return e.Explore(e.from, allowed, free)
}

func (e explorer) verdict() Verdict {
	if e.wins(0) {
		return Boring
	}
	return engine.VerdictOf(false, e.wins(engine.All))
}

// verdictAt returns the verdict of play that starts on c, which takes a search unless c is classified.
func (s *Starts) verdictAt(ctx, timed context.Context, c level.Cell) (Verdict, error) {
	if err := checkOrigin(s.level, c); err != nil {
		return NoVerdict, err
	}
	if s.At(c) != NoVerdict {
		return s.At(c), nil
	}
	m := s.meter(ctx, timed)
	verdict := s.explorer(m, c).verdict()
	return verdict, stopped(ctx, m)
}

// Reach is the set of cells that a player can get to, exits apart.
type Reach struct {
	level *level.Level
	has   play.Cells
}

// Reach returns what can be reached from a floor or key cell. Nothing is reached through an exit that ends play.
func (s *Starts) Reach(ctx context.Context, from level.Cell) (*Reach, error) {
	if err := checkOrigin(s.level, from); err != nil {
		return nil, err
	}
	m := s.meter(ctx, nil)
	_, reach := s.reach(m, from)
	return settled(ctx, m, reach)
}

func (s *Starts) reach(m *budget.Meter, from level.Cell) (engine.Reach, *Reach) {
	e := s.explorer(m, from)
	found := e.explore(engine.All, false)
	if m.Err() != nil {
		return found, nil
	}
	return found, &Reach{s.level, e.Entered()}
}

// Has reports in constant time whether c is in the set. A nil set is empty.
func (r *Reach) Has(c level.Cell) bool { return r != nil && r.level.Contains(c) && r.has(c) }
