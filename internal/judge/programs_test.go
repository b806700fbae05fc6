package judge

import (
	"bytes"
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

func holdAgainstOurs(t *testing.T, mode, program string, trials []trial) {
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
	dir := defaultPackage(t, p)
	for _, name := range must(testNames(dir)) {
		base := filepath.Join(dir, dataFolder, name)
		answer := must(os.ReadFile(base + ".ans"))
		trials = append(trials, trial{must(os.ReadFile(base + ".in")), answer, answer, true})
	}
	return trials
}

func TestInputValidatorsAgreeWithOurs(t *testing.T) {
	forEachProblem(t, func(t *testing.T, p Problem) {
		random := newRandom(1)
		texts := [][]byte{{}, []byte("1\n101\n"), []byte("51\n" + strings.Repeat("1\n", 51)), []byte(`{"*` + strings.Repeat(".", 50) + `"}`),
			[]byte(`{"*"` + strings.Repeat(`,"."`, 50) + "}"), []byte("1 101 1\n1 1\n1 1\n")}
		for _, test := range packagedTests(t, p) {
			texts = append(texts, test.Input, mutated(random, test.Input))
		}
		for range 1000 {
			texts = append(texts, mutated(random, must(p.rules().random(random, 2).Text())))
		}
		var trials []trial
		for _, text := range texts {
			trials = append(trials, trial{Stdin: text, accept: p.Validate(bytes.NewReader(text)) == nil})
		}
		holdAgainstOurs(t, "kattis", filepath.Join(defaultPackage(t, p), "input_validators", "validate.py"), trials)
	})
}

func TestOutputValidatorsAgreeWithOurs(t *testing.T) {
	for _, p := range []Problem{PuzzleRooms, CrossTheMaze} {
		t.Run(p.String(), func(t *testing.T) {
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
			for i := range 60 {
				in := p.rules().random(random, 1+i%3)
				right := must(in.solve(t.Context()))
				for range 15 {
					add(in, right, mutated(random, right.text))
				}
				if i == 0 {
					add(in, right, append(bytes.Repeat([]byte(" "), maxOutput), right.text...))
				}
			}
			holdAgainstOurs(t, "kattis", filepath.Join(defaultPackage(t, p), outputValidator), trials)
			holdAgainstOurs(t, "dmoj", filepath.Join(defaultPackage(t, p), dmojChecker), trials)
		})
	}
}

func TestValidatorsRunAsAJudgeRunsThem(t *testing.T) {
	tooltest.Require(t, "python3")
	dir, feedback := defaultPackage(t, PuzzleRooms), t.TempDir()
	status := func(stdin string, program string, args ...string) int {
		cmd := exec.Command("python3", append([]string{"-I", filepath.Join(dir, program)}, args...)...)
		cmd.Stdin = strings.NewReader(stdin)
		_ = cmd.Run() // every status of theirs is an error to Go
		return cmd.ProcessState.ExitCode()
	}
	if narrow, wide := status("1\n6\n", "input_validators/validate.py", "6"), status("1\n7\n", "input_validators/validate.py", "6"); narrow != 42 || wide != 43 {
		t.Errorf("the first group's validator gave %d for width 6 and %d for width 7", narrow, wide)
	}
	sample := filepath.Join(dir, dataFolder, must(testNames(dir))[0])
	got := status("4 S. #. #. #E", outputValidator, sample+".in", sample+".ans", feedback+string(filepath.Separator))
	if message, _ := os.ReadFile(filepath.Join(feedback, "judgemessage.txt")); got != 43 || string(message) != "room 1: valid, but 4 where 5 is possible\n" {
		t.Errorf("status %d, message %q", got, message)
	}
}

func TestAcceptedSubmissionsPass(t *testing.T) {
	forEachProblem(t, func(t *testing.T, p Problem) {
		for _, source := range submissions(t, p, "accepted") {
			result := must(Test(t.Context(), defaultPackage(t, p), compiled(t, source), TestOptions{}))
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
	forEachProblem(t, func(t *testing.T, p Problem) {
		sources := submissions(t, p, "wrong_answer")
		if len(sources) < 2 {
			t.Errorf("only %d wrong solution", len(sources))
		}
		for _, source := range sources {
			program := compiled(t, source)
			result := must(Test(t.Context(), defaultPackage(t, p), program, TestOptions{}))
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
	})
}

func TestDriverRunsAClass(t *testing.T) {
	// As on TopCoder, the class comes with no main function, and with macros that reach the driver.
	class := filepath.Join(t.TempDir(), "solution.cpp")
	source := "#include <string>\n#include <vector>\nusing namespace std;\n#define FOR(i, n) for (int i = 0; i < int(n); i++)\n" +
		"struct MazeWithKeys { int startingPoints(vector<string> m) { int n = 0; FOR(r, m.size()) FOR(c, m[r].size()) n += m[r][c] == '.'; return n - 1; } };\n"
	if err := os.WriteFile(class, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(build(t, "class", "g++", "-O0", "-include", class, filepath.Join(defaultPackage(t, MazeWithKeys), "attachments", "driver.cpp")))
	cmd.Stdin = strings.NewReader("{\".a.\",\n \"#.#\",\".A*\"}")
	if got := string(must(cmd.Output())); got != "3\n" {
		t.Errorf("got %q", got)
	}
}
