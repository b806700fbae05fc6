// Package budget tells a long computation when to stop: on cancellation, or when its time, steps or memory are spent.
package budget

import (
	"context"
	"errors"
	"math"
	"slices"
	"unsafe"
)

// ErrMemory is the error of a [Meter] whose memory is spent.
var ErrMemory = errors.New("the memory budget is spent")

// errSteps is the error of a [Meter] that has passed its limit in steps.
var errSteps = errors.New("the budget of steps is spent")

// Unlimited is the memory of a meter that stops only on cancellation.
const Unlimited = math.MaxInt64

// pollEvery is the work between two looks at the context: well under a millisecond's worth.
const pollEvery = 1 << 12

// Meter counts work and memory. Once it has stopped it stays stopped, so inner loops only return
// early, and what they leave behind means nothing until the caller has checked [Meter.Err].
type Meter struct {
	ctx       context.Context
	bytesLeft int64
	steps     int64
	mostSteps int64
	nextPoll  int64
	err       error

	timed      context.Context // or nil
	graceSteps int64
}

// New returns a meter that stops when ctx is done or more than the given bytes are reserved.
func New(ctx context.Context, bytes int64) *Meter {
	return &Meter{ctx: ctx, bytesLeft: bytes, mostSteps: Unlimited, err: ctx.Err()}
}

// Endless returns a meter that never stops, for work that is short.
func Endless() *Meter { return New(context.Background(), Unlimited) }

// Limit makes m stop soon after it has counted a number of steps, and returns it.
func (m *Meter) Limit(steps int64) *Meter {
	m.mostSteps = steps
	return m
}

// GiveUp stops m as if its steps were spent, for work that plainly cannot finish.
func (m *Meter) GiveUp() { m.Limit(0).poll() }

// Until makes m stop when timed ends, though not within a number of steps, and returns it.
func (m *Meter) Until(timed context.Context, graceSteps int64) *Meter {
	m.timed, m.graceSteps = timed, graceSteps
	return m
}

// Err returns why the meter has stopped, or nil.
func (m *Meter) Err() error { return m.err }

// Work counts steps of about one cell each, and reports whether to go on.
func (m *Meter) Work(steps int) bool {
	m.steps += int64(steps)
	if m.steps > m.nextPoll {
		m.poll()
	}
	return m.err == nil
}

// Steps returns the work counted so far. A limit in steps gives the same answer on every machine.
func (m *Meter) Steps() int64 { return m.steps }

func (m *Meter) poll() {
	m.nextPoll = m.steps + pollEvery
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err == nil && m.timed != nil && m.steps > m.graceSteps {
		m.err = m.timed.Err()
	}
	if m.err == nil && m.steps > m.mostSteps {
		m.err = errSteps
	}
}

// Reserve counts memory that is about to be allocated, and reports whether to go on.
func (m *Meter) Reserve(bytes int64) bool {
	m.bytesLeft -= bytes
	if m.bytesLeft < 0 && m.err == nil {
		m.err = ErrMemory
	}
	m.poll()
	return m.err == nil
}

// Lend returns a function that takes back the memory reserved in between, for tables that are then dropped.
func (m *Meter) Lend() (takeBack func()) {
	before := m.bytesLeft
	return func() { m.bytesLeft = before }
}

// Make returns a new table of n elements charged to m, or nil if m has stopped.
func Make[T any](m *Meter, n int) []T {
	var element T
	if !m.Reserve(int64(n) * int64(unsafe.Sizeof(element))) {
		return nil
	}
	return make([]T, n)
}

// Filled is [Make] for a table that holds the given value throughout.
func Filled[T any](m *Meter, n int, value T) []T {
	table := Make[T](m, n)
	for part := range slices.Chunk(table, pollEvery) {
		for i := range part {
			part[i] = value
		}
		if !m.Work(len(part)) {
			return nil
		}
	}
	return table
}

// Grow returns s with room for extra more elements, and charges m if that takes a new array.
// The old array is not refunded, since the collector may keep it for a long while.
func Grow[T any](m *Meter, s []T, extra int) []T {
	if len(s)+extra <= cap(s) {
		return s
	}
	return regrow(m, s, extra)
}

func regrow[T any](m *Meter, s []T, extra int) []T {
	larger := Make[T](m, max(2*cap(s), len(s)+extra, 64))
	if larger == nil {
		return slices.Grow(s, extra) // the caller needs this much to get to its next check
	}
	return larger[:copy(larger, s)]
}
