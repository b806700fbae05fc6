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
	*Answer[T]
	key   K
	asked bool
	task  *Task
}

// ask registers a question. After every change, pose gives its key and whether its answer is wanted, and may read
// the answers to questions that were registered before it. Solve runs off the UI thread, after the delay, and may
// publish parts of the answer on the way.
func ask[K comparable, T any](e *Editor, answer *Answer[T], delay time.Duration, pose func() (K, bool), solve func(context.Context, K, func(T)) (T, error)) *question[K, T] {
	q := &question[K, T]{Answer: answer, task: e.analysis.newTask()}
	e.analysis.follow(func() {
		key, wanted := pose()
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
					*answer = a
					e.changed()
				})
			}
			parts := new(throttle)
			value, err := solve(ctx, key, func(part T) { parts.offer(func() { deliver(Answer[T]{part, nil, true, true}) }) })
			parts.stop()
			deliver(Answer[T]{value, err, true, false})
		})
	})
	return q
}

// again solves afresh at the next change.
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
