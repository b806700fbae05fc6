package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"mazewright/judge"
)

// submissionRecord is an entry of the JSON field "submissions".
type submissionRecord struct {
	Name      string  `json:"name"`
	Expected  string  `json:"expected"`
	Verdict   string  `json:"verdict"`
	Surprise  bool    `json:"surprise"`
	Seconds   float64 `json:"seconds"`
	Megabytes float64 `json:"megabytes"`
	Detail    string  `json:"detail"`
}

func (con *console) judgeVerifyCommand() *cobra.Command {
	var options judge.VerifyOptions
	var asJSON bool
	cmd := withPackage(&cobra.Command{
		Use:   "verify DIR",
		Short: "Compile and run all the submissions of a package",
		Long: `Compile each program in the package's submissions folder, run it on the tests,
and print its verdict, greatest time and peak memory beside what its folder
expects. C, C++, Python, Java and Go are run where they are installed. The exit
status is 1 if any does something else than expected, or if none can be run.`,
		Example: `  mazewright judge verify puzzlerooms
  mazewright judge verify crossthemaze --time-limit 2s --json`,
		Args: arguments("DIR"),
	}, func(ctx context.Context, k *judge.Package, _ []string) error {
		bar, records := con.progress(), []submissionRecord{}
		options.Progress = bar.showJudge
		options.OnSubmission = func(s judge.Submission) {
			bar.clear()
			if !asJSON {
				con.printSubmission(s, len(records) == 0)
			}
			records = append(records, submissionRecord{s.Name, s.Expected, s.Verdict, s.Surprise, s.Time.Seconds(), s.Memory, s.Detail})
		}
		verified, err := k.Verify(ctx, options)
		bar.clear()
		switch {
		case err != nil:
		case asJSON:
			err = con.printJSON(struct {
				Passed      bool               `json:"passed"`
				Submissions []submissionRecord `json:"submissions"`
			}{verified.Passed(), records})
		default:
			con.printf("%v\n", verified)
		}
		if err == nil && !verified.Passed() {
			return statusNegative
		}
		return err
	})
	addLimitFlags(cmd, &options.Limits)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func (con *console) printSubmission(s judge.Submission, isFirst bool) {
	const row = "%-4s  %-8s  %-7s  %7s  %8s  %s\n"
	if isFirst {
		con.printf(row, "", "EXPECTED", "VERDICT", "TIME", "MEMORY", "SUBMISSION")
	}
	mark, name, time, memory := "ok", s.Name, fmt.Sprintf("%.3fs", s.Time.Seconds()), fmt.Sprintf("%.1f MB", s.Memory)
	if s.Time == 0 {
		mark, time, memory = "skip", "-", "-"
	}
	if s.Surprise {
		mark = "FAIL"
	}
	if mark != "ok" {
		name += ": " + s.Detail
	}
	con.printf(row, mark, s.Expected, cmp.Or(s.Verdict, "-"), time, memory, name)
	con.stdout.Flush() // the writer keeps its error for run
	if s.Surprise {
		fmt.Fprint(con.stderr, s.Errors)
	}
}
