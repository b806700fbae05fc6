// Package process runs a contestant's program on one input: without a shell, within limits on
// time, memory and output, and leaving none of its processes behind. It is not a sandbox.
package process

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// Program is a command with the limits of one run.
type Program struct {
	Args      []string      // the program, then its arguments
	Dir       string        // the folder to run in; empty for the current one
	TimeLimit time.Duration // by the wall clock
	MaxMemory int64         // in bytes; 0 for no limit
	MaxOutput int           // in bytes
}

// End says how a run ended.
type End uint8

// The ways in which a run ends.
const (
	Finished End = iota // with exit status 0
	Crashed             // with another status, or by a signal
	TimedOut
	OutOfMemory
	Flooded // with more output than MaxOutput
)

// Result is what one run did.
type Result struct {
	End    End
	Status string // of a crash, such as "exit status 3"
	Output []byte
	Errors []byte // the last errorTail bytes of standard error
	Time   time.Duration
	Memory int64 // the peak, in bytes
}

const (
	errorTail = 2048
	// Something outside the program's family may hold its pipes open. The wait for them takes what is
	// left of the time limit, so that a busy machine loses no output, and at least drainTime.
	drainTime = 2 * time.Second
	// The pauses between two measurements of memory.
	firstPause, longestPause = 250 * time.Microsecond, 10 * time.Millisecond
)

// Run gives input to the program and waits for it to end. The error is the context's, or says why
// the program could not be started; whatever the program itself does is in the Result.
func (p Program) Run(ctx context.Context, input []byte) (Result, error) {
	if len(p.Args) == 0 {
		return Result{}, errors.New("no command was given; name the program to run")
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	// Linux ties the child's life to the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	cmd := exec.Command(p.Args[0], p.Args[1:]...)
	cmd.Dir = p.Dir
	stdin, stdinErr := cmd.StdinPipe()
	stdout, stdoutErr := cmd.StdoutPipe()
	stderr, stderrErr := cmd.StderrPipe()
	if err := errors.Join(stdinErr, stdoutErr, stderrErr); err != nil {
		return Result{}, err
	}
	closePipes := func() { stdin.Close(); stdout.Close(); stderr.Close() }
	defer closePipes()
	family, err := startFamily(cmd)
	if err != nil {
		return Result{}, startError(p.Args[0], err)
	}
	began := time.Now()
	defer family.release()
	endFamily := sync.OnceFunc(family.end)

	var output bytes.Buffer
	var lastErrors tail
	var readers sync.WaitGroup
	// A program need not read its input, and a pipe that fails has simply ended.
	go func() { _, _ = stdin.Write(input); stdin.Close() }()
	readers.Go(func() { _, _ = io.Copy(&lastErrors, stderr) })
	readers.Go(func() {
		_, _ = output.ReadFrom(io.LimitReader(stdout, int64(p.MaxOutput)+1))
		if output.Len() > p.MaxOutput {
			endFamily()
		}
	})

	stopMeasuring := p.watchMemory(family, endFamily)
	timer := time.AfterFunc(p.TimeLimit, endFamily)
	stopWatching := context.AfterFunc(ctx, endFamily)
	state, err := cmd.Process.Wait() // cmd.Wait would close the pipes, with output still in them
	result := Result{Time: time.Since(began)}
	inTime := timer.Stop()
	stopWatching()
	stopMeasuring()
	endFamily()
	draining, stopDraining := context.WithTimeout(ctx, max(drainTime, p.TimeLimit-result.Time))
	context.AfterFunc(draining, closePipes)
	readers.Wait()
	stopDraining()

	if err := cmp.Or(ctx.Err(), err); err != nil {
		return Result{}, err
	}
	result.Output, result.Errors, result.Memory = output.Bytes(), lastErrors, family.finalPeak(state)
	switch {
	case p.exceeds(result.Memory):
		result.End = OutOfMemory
	case output.Len() > p.MaxOutput:
		result.End, result.Output = Flooded, result.Output[:p.MaxOutput]
	case !inTime:
		result.End = TimedOut
	case !state.Success():
		result.End, result.Status = Crashed, state.String()
	}
	return result, nil
}

func (p Program) exceeds(memory int64) bool { return p.MaxMemory > 0 && memory > p.MaxMemory }

// watchMemory measures the family until it is stopped: often at first, since most runs are short.
// A limit on address space would be simpler, but the runtimes of Java and Go cannot start under one.
func (p Program) watchMemory(f *family, end func()) (stop func()) {
	stopped := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for pause := firstPause; !p.exceeds(f.peak()); pause = min(pause*5/4, longestPause) {
			select {
			case <-stopped:
				return
			case <-time.After(pause):
			}
		}
		end()
	})
	return func() { close(stopped); watcher.Wait() }
}

func startError(program string, err error) error {
	switch {
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, exec.ErrDot):
		return fmt.Errorf("cannot run %q: it is not on the PATH; for a program in this folder write ./NAME, and give each argument as a word of its own", program)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.ENOEXEC):
		return fmt.Errorf("cannot run %q: it is not executable; compile it first, or put its interpreter before it", program)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Op != "chdir" {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot run %q: %w", program, err)
}

// tail keeps the last errorTail bytes that were written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	if extra := len(*t) - errorTail; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(p), nil
}
