// Package outcome holds the ways in which an analysis can end without an answer.
// The solvers share it so that panels and commands treat all three alike.
package outcome

import (
	"errors"

	"mazewright/level"
)

// Kind says why there is no answer.
type Kind uint8

// The kinds of failure.
const (
	Lacking    Kind = iota + 1 // the level does not yet have what the analysis needs
	Impossible                 // it is proved that no answer exists
	OverBudget                 // time or memory ran out first, so an answer may exist
)

// Failure is the error of an analysis that ended without an answer.
// A cancelled analysis returns its context's error instead.
type Failure struct {
	Kind   Kind
	Reason string       // for the designer: what is wrong, and what to do
	Cells  []level.Cell // the cells to look at, if any
}

func (f *Failure) Error() string { return f.Reason }

// KindOf returns the kind of the [Failure] in err, or 0 if there is none.
func KindOf(err error) Kind {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f.Kind
	}
	return 0
}
