package judge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/internal/base/words"
)

// TestOptions adjusts Test.
type TestOptions struct {
	Progress func(Progress)
	OnCase   func(CaseResult) // called after each test, on Test's goroutine
}

// CaseResult is what a program did with one test of a package.
type CaseResult struct {
	Name string // the path below the data folder, such as "secret/03-smallest"
	Run
}

// TestResult is what a program did with a package.
type TestResult struct {
	Problem Problem
	Cases   []CaseResult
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
	if earned, most := r.points(); r.Problem.isScored() {
		score += fmt.Sprintf(", %d of %d points", earned, most)
	}
	return score
}

// points counts each group that has tests, and earns it only as a whole.
func (r TestResult) points() (earned, most int) {
	for _, g := range r.Problem.rules().groups {
		within := func(c CaseResult) bool { return path.Dir(c.Name) == g.folder }
		if !slices.ContainsFunc(r.Cases, within) {
			continue
		}
		most += g.points
		if !slices.ContainsFunc(r.Failed(), within) {
			earned += g.points
		}
	}
	return earned, most
}

// Test runs a program on every test of the package in dir, in the judge's order. It judges with
// Mazewright's own solvers and runs nothing that the package holds; an answer file that disagrees
// with them is an error. After an error, the result holds the tests so far.
func Test(ctx context.Context, dir string, program Program, options TestOptions) (TestResult, error) {
	p, err := problemOfPackage(dir)
	if err != nil {
		return TestResult{}, err
	}
	result := TestResult{Problem: p}
	names, err := testNames(dir)
	if err != nil {
		return result, err
	}
	for i, name := range names {
		reporter(options.Progress).report(float64(i)/float64(len(names)), "test %d of %d", i+1, len(names))
		run, err := p.runTest(ctx, program, filepath.Join(dir, dataFolder, name))
		if err != nil {
			return result, err
		}
		result.Cases = append(result.Cases, CaseResult{oneLine(name), run})
		if options.OnCase != nil {
			options.OnCase(result.Cases[i])
		}
	}
	return result, nil
}

// testNames lists a package's tests in order. As on a judge, hidden files do not count.
func testNames(dir string) ([]string, error) {
	var names []string
	data := filepath.Join(dir, dataFolder)
	err := fs.WalkDir(os.DirFS(data), ".", func(file string, entry fs.DirEntry, err error) error {
		if name, isInput := strings.CutSuffix(file, ".in"); err == nil && isInput && !entry.IsDir() && !strings.Contains("/"+file, "/.") {
			names = append(names, name)
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", data, err)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no .in file, so there is nothing to test", data)
	}
	return names, nil
}

// runTest runs the test whose files are base.in and base.ans.
func (p Problem) runTest(ctx context.Context, program Program, base string) (Run, error) {
	text, err := readFile(base + ".in")
	if err != nil {
		return Run{}, err
	}
	if err := p.rules().validate(text); err != nil {
		return Run{}, fmt.Errorf("%s.in:%w", base, err)
	}
	in, err := p.Read(bytes.NewReader(text), base+".in")
	if err != nil {
		return Run{}, err
	}
	right, err := in.solve(ctx)
	if err != nil {
		return Run{}, err
	}
	answer, readErr := readFile(base + ".ans")
	report, err := in.check(ctx, right, answer)
	if err := cmp.Or(readErr, err); err != nil {
		return Run{}, err
	}
	if report.Verdict != Accepted {
		return Run{}, fmt.Errorf("%s.ans is not a right answer: %v", base, report)
	}
	run, _, err := program.run(ctx, in, text, right)
	return run, err
}

func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file)
}
