package judge

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"mazewright/judge/process"
)

// Program is a contestant's program. It runs without a shell, and with the user's own rights.
type Program struct {
	Args []string // the program, then its arguments
	Dir  string   // the folder to run in; empty for the current one
	Limits
}

// Limits bound one run of a program. A zero stands for the package's or the problem's limit.
type Limits struct {
	Time   time.Duration // by the wall clock
	Memory int           // in MB
}

func (l Limits) or(other Limits) Limits {
	return Limits{cmp.Or(l.Time, other.Time), cmp.Or(l.Memory, other.Memory)}
}

// Run is what a program did with one input.
type Run struct {
	Report
	Input  Input
	Time   time.Duration
	Memory float64 // at its peak, in MB
	Errors string  // the end of its standard error, without control characters
}

// Stderr lists the end of the program's standard error.
func (r Run) Stderr() string { return Listing("Its standard error", r.Errors) }

// solvedInput is an input that is ready to be given to programs.
type solvedInput struct {
	Input
	text  []byte
	right solution
}

// run gives an input to the program and judges it. It also returns the program's output.
func (p Program) run(ctx context.Context, in solvedInput) (Run, []byte, error) {
	limits := p.or(in.Problem.Limits())
	result, err := process.Program{Args: p.Args, Dir: p.Dir, TimeLimit: limits.Time, MaxMemory: int64(limits.Memory) * megabyte, MaxOutput: maxOutput}.Run(ctx, in.text)
	if err != nil {
		return Run{}, nil, err
	}
	run := Run{Input: in.Input, Time: result.Time, Memory: float64(result.Memory) / megabyte, Errors: strings.TrimSpace(printable(string(result.Errors)))}
	switch result.End {
	case process.Finished:
		run.Report, err = in.check(ctx, in.right, result.Output)
	case process.Flooded:
		run.Report = in.flooded()
	case process.TimedOut:
		run.Report = Report{Verdict: TimeLimitExceeded, Fault: fmt.Sprintf("it was still running after %v", limits.Time), Level: in.Level}
	case process.OutOfMemory:
		run.Report = Report{Verdict: MemoryLimitExceeded, Fault: fmt.Sprintf("it used more than %d MB", limits.Memory), Level: in.Level}
	case process.Crashed:
		run.Report = Report{Verdict: RunTimeError, Fault: "it ended with " + result.Status, Level: in.Level}
	}
	return run, result.Output, err
}

// printable drops what could steer a terminal, and keeps line breaks and tabs.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, text)
}

// Listing returns a heading and, indented below it, the first lines of a text. An empty text gives "".
func Listing(heading, text string) (listing string) {
	const mostLines, mostWidth = 20, 200
	text = strings.TrimRight(text, " \t\n")
	if text == "" {
		return ""
	}
	for i, line := range strings.SplitN(text, "\n", mostLines+1) {
		if i == mostLines {
			line = "..."
		}
		listing += fmt.Sprintf("  %.*s\n", mostWidth, line)
	}
	return heading + ":\n" + listing
}

// oneLine returns a user's text as a single printable line.
func oneLine(text string) string { return printable(strings.Join(strings.Fields(text), " ")) }

// Progress says how far a long job is. It is reported on the job's own goroutine.
type Progress struct {
	Done    float64 // from 0 to 1
	Caption string  // such as "case 3 of 28"
}

// reporter is a caller's wish for progress, which may be nil.
type reporter func(Progress)

func (r reporter) report(done float64, format string, args ...any) {
	if r != nil {
		r(Progress{min(done, 1), fmt.Sprintf(format, args...)})
	}
}
