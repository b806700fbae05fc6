// Package cli is the command line of both mazewright and mazewright-cli.
package cli

import (
	"bufio"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"mazewright/cli/headless"
	"mazewright/fileio"
)

// Main runs the command line and returns its exit status.
// With no subcommand it calls openEditor, on the caller's goroutine, with the file named or with "".
// A program without the editor passes nil.
func Main(args []string, openEditor func(file string) error) int {
	headless.Restore()
	if headless.SolvesRooms {
		saveMemory()
	}
	ctx, releaseSignals := catchInterrupts()
	defer releaseSignals()

	con := &console{program: "mazewright-cli", stdin: os.Stdin, stdout: bufio.NewWriter(os.Stdout), stderr: os.Stderr}
	if openEditor != nil {
		con.program = "mazewright"
		con.openEditor = func(file string) error {
			releaseSignals() // the editor has its own way to quit
			return openEditor(file)
		}
	}
	return con.run(ctx, args)
}

// interruptGrace is how long a command has to clean up and print what it found, once interrupted.
const interruptGrace = 3 * time.Second

// catchInterrupts returns a context that Ctrl+C or SIGTERM cancels. A second signal ends the process
// at once, and so does the end of interruptGrace, for a command that is stuck in a system call.
// Either way a save leaves all of its files or none.
func catchInterrupts() (ctx context.Context, release func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		if !signal.Ignored(sig) { // a shell's background jobs are meant to outlive Ctrl+C
			signal.Notify(signals, sig)
		}
	}
	go func() {
		<-signals
		cancel()
		select {
		case <-signals:
		case <-time.After(interruptGrace):
		}
		fileio.AbandonSaves()
		os.Exit(int(statusInterrupted))
	}()
	return ctx, func() { signal.Stop(signals) }
}
