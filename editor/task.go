package editor

import (
	"context"
	"time"
)

// Task runs one piece of work at a time off the UI thread. Starting another cancels the last, and
// whatever the last still reports is dropped. The zero Task is ready to use, on the UI thread.
type Task struct {
	cancel context.CancelFunc
	done   chan struct{}
	run    int
}

// Work is what a [Task] runs. It touches the editor and the window only in functions that it hands to report.
type Work func(ctx context.Context, report func(func()))

// Start runs work after a delay, which lets a run of edits pass without starting any.
func (t *Task) Start(post func(func()), delay time.Duration, work Work) {
	t.Drop()
	ctx, cancel := context.WithCancel(context.Background())
	previous, done, run := t.done, make(chan struct{}), t.run
	t.cancel, t.done = cancel, done
	go func() {
		defer close(done)
		defer cancel()
		// Waiting keeps a fast drag from piling up runs that each hold a large search.
		if previous != nil {
			<-previous
		}
		select {
		case <-ctx.Done():
		case <-time.After(delay):
		}
		work(ctx, func(update func()) {
			post(func() {
				if t.run == run {
					update()
				}
			})
		})
	}()
}

// Stop asks the work to end, and still takes what it reports.
func (t *Task) Stop() {
	if t.cancel != nil {
		t.cancel()
	}
}

// Drop ends the work and ignores what it reports.
func (t *Task) Drop() {
	t.Stop()
	t.run++
}

// Wait returns once the work has ended. It is for shutting down.
func (t *Task) Wait() {
	if t.done != nil {
		<-t.done
	}
}
