// Package keys analyses key mazes and dungeons: which cells are valid starts, why, what each door is
// for, the shortest way out, whether a player can get stuck, and which edits would help.
//
// Everything begins with [Classify]. Its result never changes, so goroutines may share it.
// A cancelled call returns its context's error; any other error is an [*outcome.Failure].
// Only in a dungeon can that be [outcome.OverBudget].
package keys

import (
	"context"
	"fmt"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// Verdict says what kind of start a cell is. Its value is the verdict's digit in a map.
type Verdict uint8

// The verdicts.
const (
	NoVerdict  Verdict = iota // the cell is not a candidate: a wall, exit, key or door
	Valid                     // an exit can be reached, but only by opening a door, lock or shut gate
	Boring                    // an exit can be reached without opening any of those
	Unsolvable                // no exit can be reached
)

// String returns "valid", "boring", "unsolvable" or "not a start".
func (v Verdict) String() string {
	return [...]string{"not a start", "valid", "boring", "unsolvable"}[v]
}

// Counts holds the number of candidate cells with each verdict.
type Counts struct{ Valid, Boring, Unsolvable int }

// verdictOf returns the verdict of a start that wins, or not, with no barrier and with all.
func verdictOf(winsWithNone, winsWithAll bool) Verdict {
	switch {
	case winsWithNone:
		return Boring
	case winsWithAll:
		return Valid
	}
	return Unsolvable
}

func count(e engine, verdicts []Verdict) Counts {
	var cells [Unsolvable + 1]int
	for area, verdict := range verdicts {
		if verdict != NoVerdict {
			cells[verdict] += e.candidates(area)
		}
	}
	return Counts{cells[Valid], cells[Boring], cells[Unsolvable]}
}

// Starts holds the verdict of every candidate cell of a level.
type Starts struct {
	Counts
	level    *level.Level
	engine   engine
	verdicts []Verdict     // by area; nil until classified
	barriers barriers      // those that are drawn
	keys     level.Letters // likewise
}

// Classify gives every candidate cell its verdict. A level with no exit is [outcome.Lacking].
func Classify(ctx context.Context, l *level.Level) (*Starts, error) {
	s, err := prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	return s.classify(ctx)
}

// prepare returns a level's Starts without the verdicts, which is enough for questions about one cell.
func prepare(ctx context.Context, l *level.Level) (*Starts, error) {
	if !has(l, level.Exit) {
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no exit; draw one (*)"}
	}
	e, err := newEngine(ctx, l)
	if err != nil {
		return nil, err
	}
	s := &Starts{level: l, engine: e}
	s.barriers, s.keys = e.drawn()
	return s, nil
}

func (s *Starts) classify(ctx context.Context) (*Starts, error) {
	m := s.engine.meter(ctx, nil)
	s.verdicts = s.engine.classifier(m)(allBarriers)
	s.Counts = count(s.engine, s.verdicts)
	return settled(ctx, m, s)
}

func has(l *level.Level, t level.Tile) bool {
	for range l.Find(t) {
		return true
	}
	return false
}

// Level returns the level that was classified.
func (s *Starts) Level() *level.Level { return s.level }

// At returns the verdict of c in constant time.
func (s *Starts) At(c level.Cell) Verdict {
	if !s.level.At(c).Kind().Candidate {
		return NoVerdict
	}
	return s.verdicts[s.engine.areaAt(c)]
}

// Map returns the level's rows with each candidate replaced by its verdict's digit.
func (s *Starts) Map() []string {
	rows := s.level.Text()
	for r, text := range rows {
		row := []byte(text)
		for c := range row {
			if v := s.At(level.Cell{Row: r, Col: c}); v != NoVerdict {
				row[c] = '0' + byte(v)
			}
		}
		rows[r] = string(row)
	}
	return rows
}

// checkOrigin says why play cannot begin on c. It may begin on something to pick up, which is then held.
func checkOrigin(l *level.Level, c level.Cell) error {
	t := l.At(c)
	if kind := t.Kind(); kind.Candidate || t.Rule().Once && !t.Rule().IsBarrier() {
		return nil
	}
	failure := &outcome.Failure{Kind: outcome.Lacking}
	if l.Contains(c) {
		failure.Reason = fmt.Sprintf("play cannot start on %v, which is %s; choose a floor cell", c, describeTile(t))
		failure.Cells = []level.Cell{c}
	} else {
		failure.Reason = fmt.Sprintf("%v is outside the %dx%d grid; choose a floor cell", c, l.Rows(), l.Cols())
	}
	return failure
}

func (s *Starts) explorer(m *budget.Meter, from level.Cell) explorer {
	return s.engine.explorer(m, s.engine.areaAt(from))
}

// verdictAt returns the verdict of play that starts on c, which takes a search unless c is classified.
func (s *Starts) verdictAt(ctx, timed context.Context, c level.Cell) (Verdict, error) {
	err := checkOrigin(s.level, c)
	if err != nil {
		return NoVerdict, err
	}
	if s.verdicts != nil && s.At(c) != NoVerdict {
		return s.At(c), nil
	}
	m := s.engine.meter(ctx, timed)
	e := s.explorer(m, c)
	if e.wins(0) {
		return Boring, nil
	}
	verdict := verdictOf(false, e.wins(allBarriers))
	return verdict, stopped(ctx, m)
}

// Reach is the set of cells that a player can get to, exits apart.
type Reach struct {
	level *level.Level
	has   func(level.Cell) bool
}

// Reach returns what can be reached from a floor or key cell. Nothing is reached through an exit that ends play.
func (s *Starts) Reach(ctx context.Context, from level.Cell) (*Reach, error) {
	if err := checkOrigin(s.level, from); err != nil {
		return nil, err
	}
	m := s.engine.meter(ctx, nil)
	_, has := s.explorer(m, from).reach()
	return settled(ctx, m, &Reach{s.level, has})
}

// Has reports in constant time whether c is in the set. A nil set is empty.
func (r *Reach) Has(c level.Cell) bool { return r != nil && r.level.Contains(c) && r.has(c) }
