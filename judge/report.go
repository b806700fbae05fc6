package judge

import (
	"fmt"

	"mazewright/level"
)

// Verdict is a judge's word on one output or one run.
type Verdict uint8

// The verdicts.
const (
	Accepted Verdict = iota
	WrongAnswer
	TimeLimitExceeded
	RunTimeError
	MemoryLimitExceeded
)

// String gives the verdict in words, such as "wrong answer".
func (v Verdict) String() string {
	return [...]string{"accepted", "wrong answer", "time limit exceeded", "run-time error", "memory limit exceeded"}[v]
}

// Code gives the verdict as judges abbreviate it: AC, WA, TLE, RTE or MLE.
func (v Verdict) Code() string { return [...]string{"AC", "WA", "TLE", "RTE", "MLE"}[v] }

// Report is a verdict, with what it takes to show the first fault on a grid.
type Report struct {
	Verdict Verdict
	Fault   string // in plain words; empty if accepted

	// Level is the grid to show: the input's, or for Puzzle Rooms the contestant's faulty room
	// (the last room, if all are right). It is nil where the output holds no such room.
	Level *level.Level
	Cells []level.Cell // where the fault is, if it has a place
	// Second is when an escape's fault happens, or its time if it runs to the end.
	Second int
	// Walks holds each adventurer's cell at each second up to Second, in the input's order, and ends
	// early for one who has left. For Puzzle Rooms it holds one shortest walk through the room.
	Walks [][]level.Cell
}

// String returns "OK", or the first fault.
func (r Report) String() string {
	if r.Verdict == Accepted {
		return "OK"
	}
	return r.Fault
}

// wrong returns r as a wrong answer.
func (r Report) wrong(format string, args ...any) Report {
	r.Verdict, r.Fault = WrongAnswer, fmt.Sprintf(format, args...)
	return r
}

// at returns r with the place of its fault.
func (r Report) at(cells ...level.Cell) Report {
	r.Cells = cells
	return r
}
