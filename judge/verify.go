package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mazewright/internal/words"
	"mazewright/judge/compiler"
	"mazewright/judge/kit"
)

// expectation is what a folder of submissions asks for.
type expectation struct {
	name                string
	required, permitted []Verdict // on at least one test, and on all that are not accepted
}

// expectationOf follows Kattis's formats, to which too much memory is a run-time error.
func (f Format) expectationOf(folder string) expectation {
	wrong, slow, crashes := []Verdict{WrongAnswer}, []Verdict{TimeLimitExceeded}, []Verdict{RunTimeError, MemoryLimitExceeded}
	failures := slices.Concat(wrong, slow, crashes)
	e := map[string]expectation{
		"accepted":            {"AC", nil, nil},
		"wrong_answer":        {"WA", wrong, wrong},
		"time_limit_exceeded": {"TLE", slow, slow},
		"run_time_error":      {"RTE", crashes, crashes},
		"brute_force":         {"TLE/RTE", slices.Concat(slow, crashes), slices.Concat(slow, crashes)},
		"rejected":            {"not AC", failures, failures},
		partialFolder:         {"partial", failures, failures},
	}[folder]
	switch {
	case e.name == "":
		e = expectation{"any", nil, failures}
	case f == Legacy && e.name == "TLE":
		e.permitted = slices.Concat(slow, wrong)
	case f == Legacy && e.name == "RTE":
		e.permitted = failures
	}
	return e
}

const partialFolder = "partially_accepted"

// Submission is what one of a package's example solutions did.
type Submission struct {
	Name     string // below the submissions folder, such as "accepted/flow.cpp"
	Expected string // such as "WA"
	Verdict  string // such as "WA"; "CE" if it does not compile, and empty if it was skipped
	Surprise bool   // its folder expects something else
	Detail   string // where it failed, or why it was skipped
	Errors   string // the compiler's, or its own on that test

	Time   time.Duration // on its slowest test
	Memory float64       // at its peak, in MB
}

// VerifyOptions adjusts Verify.
type VerifyOptions struct {
	Limits       Limits
	Progress     func(Progress)
	OnSubmission func(Submission) // called after each, on Verify's goroutine
}

// submissions lists the files and folders that Verify runs, the accepted ones first.
func (k *Package) submissions() ([]string, error) {
	files, err := k.files(submissionsFolder)
	var names []string
	for _, file := range files {
		if parts := strings.Split(file, "/"); len(parts) > 2 && parts[2] != "__pycache__" {
			names = append(names, path.Join(parts[1:3]...))
		}
	}
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s holds no program; put each in a folder such as accepted", k.path(submissionsFolder))
	}
	return slices.Compact(names), err
}

// Verify compiles every submission, runs it on the tests, and holds it to what its folder expects.
// As on a judge, a run ends at the first test that takes too long.
func (k *Package) Verify(ctx context.Context, options VerifyOptions) (Verification, error) {
	names, err := k.submissions()
	if err != nil {
		return nil, err
	}
	tests, err := k.loadTests(ctx)
	if err != nil {
		return nil, err
	}
	var all Verification
	for i, name := range names {
		s, err := k.verify(ctx, name, tests, options.Limits.or(k.Limits), func(p Progress) {
			reporter(options.Progress).report((float64(i)+p.Done)/float64(len(names)), "%s: %s", oneLine(path.Base(name)), p.Caption)
		})
		if err != nil {
			return all, err
		}
		all = append(all, s)
		if options.OnSubmission != nil {
			options.OnSubmission(s)
		}
	}
	return all, nil
}

func (k *Package) verify(ctx context.Context, name string, tests []packagedTest, limits Limits, progress reporter) (Submission, error) {
	folder := path.Dir(name)
	expected := k.Format.expectationOf(folder)
	s := Submission{Name: oneLine(name), Expected: expected.name}
	scratch, err := os.MkdirTemp("", "mazewright-")
	if err != nil {
		return s, err
	}
	defer removeTree(scratch)

	progress.report(0, "compiling")
	command, err := k.compile(ctx, name, scratch, limits.Memory)
	if failure, ok := errors.AsType[*compiler.Error](err); ok {
		s.Verdict, s.Surprise, s.Detail, s.Errors = "CE", true, err.Error(), Listing("The compiler says", printable(failure.Output))
		return s, nil
	}
	if errors.Is(err, compiler.ErrUnsupported) {
		s.Detail = err.Error()
		return s, nil
	}
	if err != nil {
		return s, err
	}
	limits.Memory += command.Overhead
	result, err := k.runTests(ctx, Program{command.Args, scratch, limits}, tests, TestOptions{Progress: progress, stopWhenSlow: folder != partialFolder})
	s.judge(result, expected)
	if earned, _ := result.points(); folder == partialFolder && earned == 0 {
		s.Surprise = true
	}
	return s, err
}

func (k *Package) compile(ctx context.Context, name, scratch string, memory int) (compiler.Command, error) {
	source, err := filepath.Abs(k.path(path.Join(submissionsFolder, name)))
	if err != nil {
		return compiler.Command{}, err
	}
	job := compiler.Job{Source: source, Dir: scratch, Memory: memory}
	if k.Problem == MazeWithKeys {
		job.Driver = kit.Driver()
	}
	return job.Build(ctx)
}

// judge takes the verdict from the first test that the folder does not permit, or else from the
// first that it requires, or else from the first that failed.
func (s *Submission) judge(result TestResult, expected expectation) {
	for _, c := range result.Cases {
		s.Time, s.Memory = max(s.Time, c.Time), max(s.Memory, c.Memory)
	}
	failed := result.Failed()
	forbidden := slices.IndexFunc(failed, func(c CaseResult) bool { return !slices.Contains(expected.permitted, c.Verdict) })
	required := slices.IndexFunc(failed, func(c CaseResult) bool { return slices.Contains(expected.required, c.Verdict) })
	s.Verdict, s.Surprise = Accepted.Code(), forbidden >= 0 || required < 0 && len(expected.required) > 0
	if len(failed) == 0 {
		s.Detail = result.Score()
		return
	}
	c := failed[max(required, 0)]
	if forbidden >= 0 {
		c = failed[forbidden]
	}
	s.Verdict, s.Detail, s.Errors = c.Verdict.Code(), c.Name+": "+c.Fault, c.Stderr()
}

// Verification is what all of a package's submissions did.
type Verification []Submission

func (v Verification) count() (run, surprises int) {
	for _, s := range v {
		if s.Verdict != "" {
			run++
		}
		if s.Surprise {
			surprises++
		}
	}
	return run, surprises
}

// Passed reports whether some submission was run, and each did what its folder expects.
func (v Verification) Passed() bool {
	run, surprises := v.count()
	return run > 0 && surprises == 0
}

// String sums it up: "4 of 5 submissions did as expected; 1 more could not be run".
func (v Verification) String() string {
	run, surprises := v.count()
	summary := fmt.Sprintf("%d of %s did as expected", run-surprises, words.Count(run, "submission"))
	if run < len(v) {
		summary += fmt.Sprintf("; %d more could not be run", len(v)-run)
	}
	return summary
}
