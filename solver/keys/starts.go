// Package keys analyses mazes with keys and doors: which cells are valid starts, why, what each
// door is for, the shortest way out, and which edits would help.
//
// Everything begins with [Classify]. Its result never changes, so goroutines may share it.
// A cancelled call returns its context's error; any other error is an [*outcome.Failure].
package keys

import (
	"context"
	"fmt"

	"mazewright/level"
	"mazewright/solver/outcome"
)

// Verdict says what kind of start a cell is. Its value is the verdict's digit in a map.
type Verdict uint8

// The verdicts.
const (
	NoVerdict  Verdict = iota // the cell is not a candidate: a wall, exit, key or door
	Valid                     // an exit can be reached, but only by opening a door
	Boring                    // an exit can be reached without opening any door
	Unsolvable                // no exit can be reached
)

// String returns "valid", "boring", "unsolvable" or "not a start".
func (v Verdict) String() string {
	return [...]string{"not a start", "valid", "boring", "unsolvable"}[v]
}

// Counts holds the number of candidate cells with each verdict.
type Counts struct{ Valid, Boring, Unsolvable int }

// Starts holds the verdict of every candidate cell of a level.
type Starts struct {
	Counts
	level    *level.Level
	graph    *areaGraph
	verdicts []Verdict // by area
}

// Classify gives every candidate cell its verdict. A level with no exit is [outcome.Lacking].
func Classify(ctx context.Context, l *level.Level) (*Starts, error) {
	g := new(areaGraph)
	g.build(l)
	if !g.hasExit {
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no exit; draw one (*)"}
	}
	verdicts := newClassifier(g, newMeter(ctx)).classify(level.AllLetters)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return &Starts{g.count(verdicts), l, g, verdicts}, nil
}

// Level returns the level that was classified.
func (s *Starts) Level() *level.Level { return s.level }

// At returns the verdict of c in constant time.
func (s *Starts) At(c level.Cell) Verdict {
	if !s.level.At(c).Kind().Candidate {
		return NoVerdict
	}
	return s.verdicts[s.graph.areaAt(c)]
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

// origin returns the area in which play from c begins. That may be on a key, which is then held.
func (s *Starts) origin(c level.Cell) (int32, error) {
	t := s.level.At(c)
	if t.Kind().Candidate || t.IsKey() {
		return s.graph.areaAt(c), nil
	}
	failure := &outcome.Failure{Kind: outcome.Lacking}
	if s.level.Contains(c) {
		failure.Reason = fmt.Sprintf("play cannot start on %v, which is %s; choose a floor cell", c, describeTile(t))
		failure.Cells = []level.Cell{c}
	} else {
		failure.Reason = fmt.Sprintf("%v is outside the %dx%d grid; choose a floor cell", c, s.level.Rows(), s.level.Cols())
	}
	return 0, failure
}
