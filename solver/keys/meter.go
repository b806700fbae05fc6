package keys

import (
	"context"
	"math"
)

const unlimited = math.MaxInt64

// meter counts the steps of a search. Limits in steps give the same answer on every machine.
type meter struct {
	ctx          context.Context
	steps, limit int64
	nextPoll     int64
	cancelled    bool
}

func newMeter(ctx context.Context, limit int64) *meter { return &meter{ctx: ctx, limit: limit} }

// spend adds steps, and reports whether the context is still live. Passing the limit is for the
// caller to notice with exhausted, at a point where stopping leaves a sound answer.
func (m *meter) spend(steps int) bool {
	if m.steps += int64(steps); m.steps >= m.nextPoll {
		m.poll()
	}
	return !m.cancelled
}

func (m *meter) poll() {
	const stepsBetweenPolls = 1 << 14
	m.nextPoll = m.steps + stepsBetweenPolls
	m.cancelled = m.ctx.Err() != nil
}

func (m *meter) exhausted() bool { return m.cancelled || m.steps > m.limit }
