package leveltest

import (
	"sync"
	"time"

	"pgregory.net/rapid"
)

// Loop stands in for a UI thread: it queues work, and the test's goroutine runs it.
type Loop struct {
	mutex sync.Mutex
	queue []func()
}

// Post queues work. Any goroutine may call it.
func (l *Loop) Post(work func()) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.queue = append(l.queue, work)
}

// Drain runs queued work until there is none.
func (l *Loop) Drain() {
	for {
		l.mutex.Lock()
		queue := l.queue
		l.queue = nil
		l.mutex.Unlock()
		if len(queue) == 0 {
			return
		}
		for _, work := range queue {
			work()
		}
	}
}

// Until runs queued work until a condition holds. Its deadline only turns a hang into a failure.
func (l *Loop) Until(t rapid.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		l.Drain()
		if holds() {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
