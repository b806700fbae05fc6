package judge

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
)

// TestOptions adjusts Test.
type TestOptions struct {
	Progress func(Progress)
	OnCase   func(CaseResult) // called after each test, on Test's goroutine

	stopWhenSlow bool
}

// CaseResult is what a program did with one test of a package.
type CaseResult struct {
	Name string // the path below the data folder, such as "secret/03-smallest"
	Run
}

// TestResult is what a program did with a package.
type TestResult struct {
	Kind
	Cases []CaseResult
}

// Failed returns the tests that were not accepted, in order.
func (r TestResult) Failed() []CaseResult {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c CaseResult) bool { return c.Verdict == Accepted })
}

// Verdict returns that of the first test that failed, or Accepted.
func (r TestResult) Verdict() Verdict { return append(r.Failed(), CaseResult{})[0].Verdict }

// Score says how much was right: "20 of 28 tests passed, 8 of 35 points".
func (r TestResult) Score() string {
	score := fmt.Sprintf("%d of %s passed", len(r.Cases)-len(r.Failed()), words.Count(len(r.Cases), "test"))
	if earned, most := r.points(); r.Scored {
		score += fmt.Sprintf(", %d of %d points", earned, most)
	}
	return score
}

// points counts each group that has tests, and earns it only as a whole.
func (r TestResult) points() (earned, most int) {
	for _, g := range r.groups() {
		inGroup := func(c CaseResult) bool { return within(dataFolder+"/"+c.Name, groupFolder(g)) }
		if !slices.ContainsFunc(r.Cases, inGroup) {
			continue
		}
		most += g.Points
		if !slices.ContainsFunc(r.Failed(), inGroup) {
			earned += g.Points
		}
	}
	return earned, most
}

// Test runs a program on every test, in the judge's order. It judges with Mazewright's own solvers
// and runs nothing that the package holds; an answer file that disagrees with them is an error.
// After an error, the result holds the tests so far.
func (k *Package) Test(ctx context.Context, program Program, options TestOptions) (TestResult, error) {
	tests, err := k.loadTests(ctx)
	if err != nil {
		return TestResult{}, err
	}
	program.Limits = program.or(k.Limits)
	return k.runTests(ctx, program, tests, options)
}

func (k *Package) runTests(ctx context.Context, program Program, tests []packagedTest, options TestOptions) (TestResult, error) {
	result := TestResult{Kind: k.Kind}
	for i, test := range tests {
		reporter(options.Progress).report(float64(i)/float64(len(tests)), "test %d of %d", i+1, len(tests))
		run, _, err := program.run(ctx, test.solvedInput)
		if err != nil {
			return result, err
		}
		result.Cases = append(result.Cases, CaseResult{test.name, run})
		if options.OnCase != nil {
			options.OnCase(result.Cases[i])
		}
		if options.stopWhenSlow && run.Verdict == TimeLimitExceeded {
			break
		}
	}
	return result, nil
}

type packagedTest struct {
	name string // as in a CaseResult
	solvedInput
}

func (k *Package) loadTests(ctx context.Context) ([]packagedTest, error) {
	tests, err := k.tests()
	if err != nil {
		return nil, err
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s holds no .in file, so there is nothing to test", k.path(dataFolder))
	}
	var loaded []packagedTest
	for _, test := range tests {
		in, err := k.loadTest(ctx, test)
		if err != nil {
			return nil, err
		}
		loaded = append(loaded, packagedTest{oneLine(strings.TrimPrefix(test, dataFolder+"/")), in})
	}
	return loaded, nil
}

// loadTest solves a test, and holds its input and its answer to the judge's rules.
func (k *Package) loadTest(ctx context.Context, test string) (in solvedInput, err error) {
	in.text, err = k.read(test + ".in")
	if err != nil {
		return in, err
	}
	if err := k.Problem.rules().validate(in.text); err != nil {
		return in, fmt.Errorf("%s.in:%w", k.path(test), err)
	}
	in.Input, err = k.Problem.Read(bytes.NewReader(in.text), k.path(test)+".in")
	if err != nil {
		return in, err
	}
	in.right, err = in.solve(ctx)
	if err != nil {
		return in, err
	}
	answer, readErr := k.read(test + ".ans")
	report, err := in.check(ctx, in.right, answer)
	if err := cmp.Or(readErr, err); err != nil || report.Verdict == Accepted {
		return in, err
	}
	return in, fmt.Errorf("%s.ans is not a right answer: %v", k.path(test), report)
}
