package editor

import (
	"context"
	"sync"
	"time"
)

// Answer is how far the background work on one question has come.
type Answer[T any] struct {
	Value   T
	Err     error
	Current bool // Value and Err are for the level as it now is, not for an earlier version
	Running bool // a better or a newer answer is on its way
}

// Ready reports whether Value may be shown as the answer.
func (a Answer[T]) Ready() bool { return a.Current && a.Err == nil }

// question keeps an answer in step with a key, which is everything that the answer depends on.
type question[K comparable, T any] struct {
	Answer[T]
	key   K
	asked bool
	task  Task
}

// solveFunc works an answer out off the UI thread. It may publish parts of it on the way.
type solveFunc[T any] func(ctx context.Context, publish func(T)) (T, error)

// keep solves for key if the answer is wanted and is not yet known or on its way.
func (q *question[K, T]) keep(e *Editor, key K, wanted bool, delay time.Duration, solve solveFunc[T]) {
	if key != q.key || q.Running && !wanted {
		q.task.Drop()
		q.key, q.asked, q.Current, q.Running = key, false, false, false
	}
	if !wanted || q.asked {
		return
	}
	q.asked, q.Running = true, true
	q.task.Start(e.host.Post, delay, func(ctx context.Context, report func(func())) {
		deliver := func(a Answer[T]) {
			report(func() {
				q.Answer = a
				e.changed()
			})
		}
		parts := new(throttle)
		value, err := solve(ctx, func(part T) { parts.offer(func() { deliver(Answer[T]{part, nil, true, true}) }) })
		parts.stop()
		deliver(Answer[T]{value, err, true, false})
	})
}

// again makes the next keep solve afresh.
func (q *question[K, T]) again() { q.asked, q.Current = false, false }

// partInterval is the least time before each part of an answer is shown. A quick answer so appears
// all at once, and its panel does not flicker.
const partInterval = 60 * time.Millisecond

// throttle passes on the newest offer of each interval.
type throttle struct {
	mutex   sync.Mutex
	pending func()
}

func (p *throttle) offer(deliver func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.pending == nil {
		time.AfterFunc(partInterval, p.flush)
	}
	p.pending = deliver
}

func (p *throttle) flush() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.pending != nil {
		p.pending()
		p.pending = nil
	}
}

// stop drops the waiting offer, so that no part arrives after the whole.
func (p *throttle) stop() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.pending = nil
}
