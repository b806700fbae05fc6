package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"mazewright/solver"
)

// TestReleased holds the commands, flags, JSON fields and exit statuses that users' scripts rely on.
// Its scripts leave room for additions and new wording, so they only ever grow, at a release.
// To try them on a release itself, set MAZEWRIGHT_RELEASE to the folder that holds its programs.
func TestReleased(t *testing.T) {
	params := scriptParams("released")
	params.Setup = func(env *testscript.Env) error {
		if release := os.Getenv("MAZEWRIGHT_RELEASE"); release != "" {
			env.Setenv("PATH", release+string(filepath.ListSeparator)+env.Getenv("PATH"))
		}
		return nil
	}
	testscript.Run(t, params)
}

// printsJSON checks that standard output is one object on one line, which holds another: json OBJECT
func printsJSON(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: json OBJECT")
	}
	var got, want map[string]any
	stdout := ts.ReadFile("stdout")
	ts.Check(json.Unmarshal([]byte(stdout), &got))
	ts.Check(json.Unmarshal([]byte(args[0]), &want))
	if strings.Count(stdout, "\n") != 1 || !holds(got, want) {
		ts.Fatalf("the output is not one line that holds %s", args[0])
	}
}

// holds reports whether got is want, but for further fields in an object and further objects in a list.
// A string in want is a regular expression.
func holds(got, want any) bool {
	switch want := want.(type) {
	case string:
		text, ok := got.(string)
		return ok && regexp.MustCompile(`\A(?:`+want+`)\z`).MatchString(text)
	case map[string]any:
		object, ok := got.(map[string]any)
		for name, value := range want {
			field, present := object[name]
			ok = ok && present && holds(field, value)
		}
		return ok
	case []any:
		list, ok := got.([]any)
		if !ok || len(want) == 0 {
			return ok && len(list) == 0
		}
		if _, ofObjects := want[0].(map[string]any); !ofObjects {
			return slices.EqualFunc(list, want, holds)
		}
		for _, wanted := range want {
			ok = ok && slices.ContainsFunc(list, func(item any) bool { return holds(item, wanted) })
		}
		return ok
	}
	return got == want
}

func TestOnlyAdditionsKeepJSONCompatible(t *testing.T) {
	parse := func(text string) (value any) {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	want := parse(`{"n": 0, "cell": [1, 2], "none": [], "list": [{"kind": "a"}]}`)
	for got, compatible := range map[string]bool{
		`{"n": 0, "cell": [1, 2], "none": [], "list": [{"kind": "a"}]}`:                                 true,
		`{"n": 0, "cell": [1, 2], "none": [], "list": [{"kind": "b"}, {"kind": "a", "x": 1}], "y": []}`: true,
		`{"cell": [1, 2], "none": [], "list": [{"kind": "a"}]}`:                                         false,
		`{"N": 0, "cell": [1, 2], "none": [], "list": [{"kind": "a"}]}`:                                 false,
		`{"n": "0", "cell": [1, 2], "none": [], "list": [{"kind": "a"}]}`:                               false,
		`{"n": 0, "cell": [2, 1], "none": [], "list": [{"kind": "a"}]}`:                                 false,
		`{"n": 0, "cell": [1, 2], "none": null, "list": [{"kind": "a"}]}`:                               false,
		`{"n": 0, "cell": [1, 2], "none": [], "list": [{"kind": "ab"}]}`:                                false,
	} {
		if holds(parse(got), want) != compatible {
			t.Errorf("%s: compatible is not %v", got, compatible)
		}
	}
}

// No input is sure to run out of time, so no script can hold this kind of problem.
func TestReleasedNameOfAnUncheckedExpectation(t *testing.T) {
	if got := solver.UncheckedExpectation.String(); got != "unchecked-expectation" {
		t.Errorf("it is called %q", got)
	}
}
