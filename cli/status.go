package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/solver/outcome"
)

// status is an exit status. As an error, it ends a command that has already said all there is to say.
type status int

const (
	statusSuccess     status = 0
	statusNegative    status = 1 // no answer exists, an answer is wrong, or the level lacks something
	statusBadInput    status = 2 // bad usage, or a file that cannot be read or written
	statusUnsettled   status = 3
	statusInterrupted status = 130
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// negativeError is a negative verdict that is still to be printed.
type negativeError struct{ error }

func (e negativeError) Unwrap() error { return e.error }

// negative marks err as a negative verdict. It returns nil for nil.
func negative(err error) error {
	if err == nil {
		return nil
	}
	return negativeError{err}
}

// usageError is a fault in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// placedError is an error whose text begins with the file that it is about.
type placedError struct{ error }

func (e placedError) Unwrap() error { return e.error }

// at puts place, which is FILE or FILE:LINE:COLUMN, before err. It returns nil for nil.
func at(place string, err error) error {
	if err == nil {
		return nil
	}
	return placedError{fmt.Errorf("%s: %w", place, err)}
}

// fileError words the system's refusal to read or write a file.
func fileError(path, verb string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return at(path, fmt.Errorf("cannot %s it: %w", verb, err))
}

func statusOf(err error) status {
	if err == nil {
		return statusSuccess
	}
	if s, ok := errors.AsType[status](err); ok {
		return s
	}
	_, isNegative := errors.AsType[negativeError](err)
	switch kind := outcome.KindOf(err); {
	case isNegative:
		return statusNegative
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	case kind == outcome.OverBudget, errors.Is(err, context.DeadlineExceeded):
		return statusUnsettled
	case kind == outcome.Lacking, kind == outcome.Impossible:
		return statusNegative
	}
	return statusBadInput
}

// report prints the error that ended cmd, if any, and returns the exit status.
func (con *console) report(cmd *cobra.Command, err error) status {
	_, alreadySaid := errors.AsType[status](err)
	_, isUsage := errors.AsType[usageError](err)
	_, isPlaced := errors.AsType[placedError](err)
	_, isFile := errors.AsType[*fileio.Error](err)
	switch {
	case err == nil, alreadySaid:
	case errors.Is(err, context.Canceled):
		con.notef("%s: interrupted", con.program)
	case isUsage:
		con.notef("%s: %v\nRun '%s --help' for usage and examples.", cmd.CommandPath(), err, cmd.CommandPath())
	case isPlaced, isFile:
		con.notef("%v", err)
	default:
		con.notef("%s: %v", cmd.CommandPath(), err)
	}
	return statusOf(err)
}
