package keys

import (
	"context"
	"errors"
	"time"

	"mazewright/internal/budget"
	"mazewright/solver/outcome"
)

// searchBytes is the memory that a call may count. The collector can keep as much again.
const searchBytes = 230 << 20

func newMeter(ctx context.Context) *budget.Meter { return budget.New(ctx, searchBytes) }

// untimedSteps is a few seconds of work. It ends a search that has no time limit.
const untimedSteps = 500_000_000

// meter is for the work without which a call has no answer. If the call has a time limit, timed ends
// with it; otherwise it is nil. In a key maze there is no limit, since that work is a few passes for each letter.
func (s *Starts) meter(ctx, timed context.Context) *budget.Meter {
	switch {
	case s.areas != nil:
		return budget.New(ctx, budget.Unlimited)
	case timed != nil:
		return newMeter(timed)
	}
	return newMeter(ctx).Limit(untimedSteps)
}

// graceSteps is the work that is done however short a time limit is: about one pass over a level of a
// million cells. It makes the exact answers for an ordinary level the same on every machine.
const graceSteps = 1 << 20

// detailMeter is for work that an answer can do without. timed is nil if the call has no time limit.
func (s *Starts) detailMeter(ctx, timed context.Context) *budget.Meter {
	if timed == nil {
		return s.meter(ctx, nil)
	}
	return newMeter(ctx).Until(timed, graceSteps)
}

// halfOf returns a context that ends when half of the time left to timed has passed.
func halfOf(timed context.Context) (context.Context, context.CancelFunc) {
	deadline, _ := timed.Deadline()
	return context.WithTimeout(timed, time.Until(deadline)/2)
}

var errTooManyStates error = &outcome.Failure{Kind: outcome.OverBudget, Reason: "the level has too many states of play to search"}

// stopped returns why the work that m counted means nothing, or nil.
func stopped(ctx context.Context, m *budget.Meter) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case timedOut(m):
		return &outcome.Failure{Kind: outcome.OverBudget, Reason: "time ran out"}
	case m.Err() != nil:
		return errTooManyStates
	}
	return nil
}

// settled returns a result, or why it means nothing.
func settled[T any](ctx context.Context, m *budget.Meter, result *T) (*T, error) {
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	return result, nil
}

func timedOut(m *budget.Meter) bool { return errors.Is(m.Err(), context.DeadlineExceeded) }

// unlessCancelled withholds a result that cancellation may have cut short.
func unlessCancelled[T any](ctx context.Context, result *T) (*T, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

// quota is a limit in steps, which gives the same answer on every machine. A search looks at it
// only where stopping leaves a sound answer.
type quota struct {
	meter *budget.Meter
	end   int64
}

func newQuota(m *budget.Meter, steps int64) quota { return quota{m, m.Steps() + steps} }

func (q quota) spent() bool { return q.meter.Err() != nil || q.meter.Steps() > q.end }
