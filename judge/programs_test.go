package judge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/tooltest"
)

// trial is one run of a package's Python program, with the verdict that Mazewright gives.
type trial struct {
	Input, Answer, Stdin []byte
	accept               bool
}

func holdPythonToOurs(t *testing.T, mode, program string, trials []trial) {
	t.Helper()
	tooltest.Require(t, "python3")
	cmd := exec.Command("python3", "-I", filepath.Join("testdata", "run_many.py"), mode, program, t.TempDir())
	cmd.Stdin = bytes.NewReader(must(json.Marshal(trials)))
	output, err := cmd.CombinedOutput()
	statuses := strings.Fields(string(output))
	if err != nil || len(statuses) != len(trials) {
		t.Fatalf("%v: %s", err, output[max(len(output)-2000, 0):])
	}
	verdicts := map[bool]int{}
	for i, tr := range trials {
		verdicts[tr.accept]++
		if want := map[bool]string{true: "42", false: "43"}[tr.accept]; statuses[i] != want {
			t.Errorf("%s: status %s, want %s for %.200q after %.200q", filepath.Base(program), statuses[i], want, tr.Stdin, tr.Input)
		}
	}
	if verdicts[true] < 20 || verdicts[false] < 20 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

// holdTestlibToOurs runs a Polygon program on some of the trials, each in a process of its own.
// It is built with a stand-in for testlib, unless MAZEWRIGHT_TESTLIB names the real one's folder.
func holdTestlibToOurs(t *testing.T, source string, trials []trial) {
	t.Helper()
	const runs = 150
	program, dir := build(t, source, "g++", "-O0", "-std=c++11", "-I", cmp.Or(os.Getenv("MAZEWRIGHT_TESTLIB"), "testdata"), source), t.TempDir()
	for i, tr := range trials {
		if i > runs && !tooltest.Full() {
			break
		}
		cmd := exec.Command(program)
		cmd.Dir, cmd.Stdin = dir, bytes.NewReader(tr.Stdin)
		rejections := []int{3}
		if tr.Input != nil {
			write(t, dir, "in", string(tr.Input))
			write(t, dir, "out", string(tr.Stdin))
			write(t, dir, "ans", string(tr.Answer))
			cmd.Args, rejections = append(cmd.Args, "in", "out", "ans"), []int{1, 2}
		}
		output, _ := cmd.CombinedOutput() // a rejection is an error to Go
		if status := cmd.ProcessState.ExitCode(); len(tr.Stdin) <= maxOutput && (tr.accept && status != 0 || !tr.accept && !slices.Contains(rejections, status)) {
			t.Errorf("%s: status %d for %.200q after %.200q: %s", filepath.Base(source), status, tr.Stdin, tr.Input, output)
		}
	}
}

// mutated returns text with one byte changed, added or removed.
func mutated(random *rand.Rand, text []byte) []byte {
	choices := slices.Concat(text, []byte("0 \n\r-*A@SPUE\x00\xff\x1c"))
	at, other := random.IntN(len(text)), choices[random.IntN(len(choices))]
	switch random.IntN(3) {
	case 0:
		return slices.Insert(slices.Clone(text), at+random.IntN(2), other)
	case 1:
		return without(text, at, at+1)
	}
	return slices.Replace(slices.Clone(text), at, at+1, other)
}

// packagedTests returns the default package's tests with their answers as the output.
func packagedTests(t *testing.T, p Problem) (trials []trial) {
	k := defaultPackage(t, p)
	for _, test := range must(k.tests()) {
		answer := must(k.read(test + ".ans"))
		trials = append(trials, trial{must(k.read(test + ".in")), answer, answer, true})
	}
	return trials
}

func TestInputValidatorsAgreeWithOurs(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		random := newRandom(1)
		texts := [][]byte{{}, []byte("1\n101\n"), []byte("51\n" + strings.Repeat("1\n", 51)), []byte(`{"*` + strings.Repeat(".", 50) + "\"}\n"),
			[]byte(`{"*"` + strings.Repeat(`,"."`, 50) + "}\n"), []byte("1 101 1\n1 1\n1 1\n"), []byte("1 2 51\n1 1\n1 2\n"), []byte(allAreHome)}
		for _, test := range packagedTests(t, p) {
			unended := bytes.TrimSuffix(test.Input, []byte("\n"))
			if p.Validate(bytes.NewReader(unended)) == nil {
				t.Errorf("%.40q is valid without its last line break", test.Input)
			}
			texts = append(texts, test.Input, unended, mutated(random, test.Input))
		}
		for range 400 {
			texts = append(texts, mutated(random, must(p.randomInput(random, 2).Text())))
		}
		var trials []trial
		for _, text := range texts {
			trials = append(trials, trial{Stdin: text, accept: p.Validate(bytes.NewReader(text)) == nil})
		}
		holdPythonToOurs(t, "kattis", defaultPackage(t, p).path("input_validators/validate.py"), trials)
		holdTestlibToOurs(t, defaultPackage(t, p).path("polygon/validator.cpp"), trials)
	})
}

func TestOutputValidatorsAgreeWithOurs(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		trials, random := packagedTests(t, p), newRandom(1)
		add := func(in Input, right solution, output []byte) {
			accept := must(in.check(t.Context(), right, output)).Verdict == Accepted
			trials = append(trials, trial{must(in.Text()), right.text, output, accept})
		}
		for _, test := range outputs {
			if test.problem == p {
				in := read(t, p, test.input)
				add(in, must(in.solve(t.Context())), []byte(test.output))
			}
		}
		for i := range 30 {
			in := p.randomInput(random, 1+i%3)
			right := must(in.solve(t.Context()))
			for range 15 {
				add(in, right, mutated(random, right.text))
			}
			if i == 0 {
				add(in, right, append(bytes.Repeat([]byte(" "), maxOutput), right.text...))
			}
		}
		holdTestlibToOurs(t, defaultPackage(t, p).path("polygon/checker.cpp"), trials)
		if p.hasChecker() {
			holdPythonToOurs(t, "kattis", defaultPackage(t, p).path(legacyValidator), trials)
			holdPythonToOurs(t, "dmoj", defaultPackage(t, p).path(dmojChecker), trials)
		}
	})
}

func TestValidatorsRunAsAJudgeRunsThem(t *testing.T) {
	tooltest.Require(t, "python3")
	k, feedback := defaultPackage(t, PuzzleRooms), t.TempDir()
	status := func(stdin string, program string, args ...string) int {
		cmd := exec.Command("python3", append([]string{"-I", k.path(program)}, args...)...)
		cmd.Stdin = strings.NewReader(stdin)
		_ = cmd.Run() // every status of theirs is an error to Go
		return cmd.ProcessState.ExitCode()
	}
	if narrow, wide := status("1\n6\n", "input_validators/validate.py", "6"), status("1\n7\n", "input_validators/validate.py", "6"); narrow != 42 || wide != 43 {
		t.Errorf("the first group's validator gave %d for width 6 and %d for width 7", narrow, wide)
	}
	sample := k.path(must(k.tests())[0])
	got := status("4 S. #. #. #E", legacyValidator, sample+".in", sample+".ans", feedback+string(filepath.Separator))
	if message, _ := os.ReadFile(filepath.Join(feedback, "judgemessage.txt")); got != 43 || string(message) != "room 1: valid, but 4 where 5 is possible\n" {
		t.Errorf("status %d, message %q", got, message)
	}
}

func TestAcceptedSubmissionsPass(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		for _, source := range submissions(t, p, "accepted") {
			result := must(defaultPackage(t, p).Test(t.Context(), compiled(t, source), TestOptions{}))
			if result.Verdict() != Accepted || (p == PuzzleRooms) != strings.HasSuffix(result.Score(), ", 35 of 35 points") {
				t.Errorf("%s: %v", nameOf(source), result.Score())
			}
			stressed := must(p.Stress(t.Context(), compiled(t, source), StressOptions{Seed: 2, Time: time.Nanosecond}))
			if stressed.Failure != nil || stressed.Cases < 30 {
				t.Errorf("%s: after %d inputs: %+v", nameOf(source), stressed.Cases, stressed.Failure)
			}
		}
	})
}

func TestWrongSolutionsAreRejectedAndShrunk(t *testing.T) {
	smallest := map[string]string{
		"counts_boring_starts": `{".*"}` + "\n",
		"holds_every_key":      `{".A*a"}` + "\n",
		"one_round_of_keys":    `{".aAbB*"}` + "\n",
		"plain_zigzag":         "1\n2\n",
		"overstated_distance":  "1\n2\n",
		"blind_to_collisions":  "2 2 3\n1 2\n2 1\n2 3\n2 1\n",
		"nearest_rope":         "2 1 3\n1 2\n1 1\n1 2\n1 3\n",
	}
	for _, p := range Problems() {
		sources := submissions(t, p, "wrong_answer")
		if len(sources) < 2 {
			t.Errorf("only %d wrong solution", len(sources))
		}
		for _, source := range sources {
			program := compiled(t, source)
			result := must(defaultPackage(t, p).Test(t.Context(), program, TestOptions{}))
			crashed := slices.ContainsFunc(result.Cases, func(c CaseResult) bool { return c.Verdict > WrongAnswer })
			if earned, _ := result.points(); result.Verdict() != WrongAnswer || crashed || earned > 0 {
				t.Errorf("%s: %v", nameOf(source), result.Score())
			}
			found := must(p.Stress(t.Context(), program, StressOptions{Seed: 1})).Failure
			if found == nil {
				t.Fatalf("%s passes the stress run", nameOf(source))
			}
			if want := smallest[nameOf(source)]; !found.Minimal || found.Verdict != WrongAnswer || len(found.Text) > len(want) {
				t.Errorf("%s: shrunk to %q (%v), but %q is enough", nameOf(source), found.Text, found.Report, want)
			}
		}
	}
}

func TestTooSlowSubmissionsAreRightWhileTheyLast(t *testing.T) {
	for _, p := range Problems() {
		program := compiled(t, submissions(t, p, "time_limit_exceeded")[0])
		for _, c := range smallTestsOfEverySeed(t, p) {
			if p == PuzzleRooms && slices.Max(c.Widths) > 3 {
				continue
			}
			if run, _, err := program.run(t.Context(), solvedInput{c.Input, must(c.Text()), must(c.solve(t.Context()))}); err != nil || run.Verdict != Accepted {
				t.Errorf("%v, %s: %v, %v", p, c.Name, run.Report, err)
			}
		}
	}
}
