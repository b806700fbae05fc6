// Package process runs a contestant's program on one input: without a shell, within limits on
// time and output, and leaving none of its processes behind. It is not a sandbox.
package process

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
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
	MaxOutput int           // in bytes
}

// End says how a run ended.
type End uint8

// The ways in which a run ends.
const (
	Finished End = iota // with exit status 0
	Crashed             // with another status, or by a signal
	TimedOut
	Flooded // with more output than MaxOutput
)

// Result is what one run did.
type Result struct {
	End    End
	Status string // of a crash, such as "exit status 3"
	Output []byte
	Errors []byte // the last errorTail bytes of standard error
	Time   time.Duration
}

const (
	errorTail = 2048
	// drainTime bounds the wait for pipes that something outside the program's family holds open.
	drainTime = 2 * time.Second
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
	pipes, err := connect(cmd)
	if err != nil {
		return Result{}, err
	}
	defer pipes.close()
	endFamily, err := startFamily(cmd)
	began := time.Now()
	closeAll(pipes.childEnds)
	if err != nil {
		return Result{}, startError(p.Args[0], err)
	}
	endFamily = sync.OnceFunc(endFamily)

	var output bytes.Buffer
	var stderr tail
	var readers sync.WaitGroup
	// A program need not read its input, and a pipe that fails has simply ended.
	go func() { _, _ = pipes.stdin.Write(input); pipes.stdin.Close() }()
	readers.Go(func() { _, _ = io.Copy(&stderr, pipes.stderr) })
	readers.Go(func() {
		_, _ = output.ReadFrom(io.LimitReader(pipes.stdout, int64(p.MaxOutput)+1))
		if output.Len() > p.MaxOutput {
			endFamily()
		}
	})

	timer := time.AfterFunc(p.TimeLimit, endFamily)
	stopWatching := context.AfterFunc(ctx, endFamily)
	failure := cmd.Wait()
	result := Result{Time: time.Since(began)}
	inTime := timer.Stop()
	stopWatching()
	endFamily()
	giveUp := time.AfterFunc(drainTime, pipes.close)
	readers.Wait()
	giveUp.Stop()

	result.Output, result.Errors = output.Bytes(), stderr
	switch {
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case output.Len() > p.MaxOutput:
		result.End, result.Output = Flooded, result.Output[:p.MaxOutput]
	case !inTime:
		result.End = TimedOut
	case failure != nil:
		result.End, result.Status = Crashed, failure.Error()
	}
	return result, nil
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

// pipes are a program's standard streams. They are not left to os/exec, whose Wait would then
// last for as long as any child of the program keeps one open.
type pipes struct {
	stdin, stdout, stderr *os.File
	childEnds             []*os.File
}

func connect(cmd *exec.Cmd) (*pipes, error) {
	var read, write [3]*os.File
	for i := range read {
		var err error
		if read[i], write[i], err = os.Pipe(); err != nil {
			closeAll(append(read[:i:i], write[:i]...))
			return nil, err
		}
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = read[0], write[1], write[2]
	return &pipes{write[0], read[1], read[2], []*os.File{read[0], write[1], write[2]}}, nil
}

func (p *pipes) close() { closeAll([]*os.File{p.stdin, p.stdout, p.stderr}) }

func closeAll(files []*os.File) {
	for _, f := range files {
		f.Close()
	}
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
