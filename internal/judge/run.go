package judge

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"mazewright/internal/judge/process"
)

// Program is a contestant's program. It runs without a shell, and with the user's own rights.
type Program struct {
	Args      []string      // the program, then its arguments
	Dir       string        // the folder to run in; empty for the current one
	TimeLimit time.Duration // for each case, by the wall clock; 0 for the problem's
}

// Run is what a program did with one input.
type Run struct {
	Report
	Input  Input
	Time   time.Duration
	Errors string // the end of its standard error, without control characters
}

// Stderr lists the end of the program's standard error.
func (r Run) Stderr() string { return Listing("Its standard error", r.Errors) }

// run gives text, which spells in, to the program and judges it. It also returns the program's output.
func (p Program) run(ctx context.Context, in Input, text []byte, right solution) (Run, []byte, error) {
	limit := cmp.Or(p.TimeLimit, in.Problem.TimeLimit())
	result, err := process.Program{Args: p.Args, Dir: p.Dir, TimeLimit: limit, MaxOutput: maxOutput}.Run(ctx, text)
	if err != nil {
		return Run{}, nil, err
	}
	run := Run{Input: in, Time: result.Time, Errors: strings.TrimSpace(printable(string(result.Errors)))}
	switch result.End {
	case process.Finished:
		run.Report, err = in.check(ctx, right, result.Output)
	case process.Flooded:
		run.Report = in.flooded()
	case process.TimedOut:
		run.Report = Report{Verdict: TimeLimitExceeded, Fault: fmt.Sprintf("it was still running after %v", limit), Level: in.Level}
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
