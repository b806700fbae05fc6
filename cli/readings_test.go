package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio"
)

// run carries out a command line in this process.
func run(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	con := &console{program: "mazewright", stdout: bufio.NewWriter(&out), stderr: &errs}
	return con.run(context.Background(), args), out.String(), errs.String()
}

// testdata/readings has a small file for each way in which a level was once misread, and cases.json the right results.
func TestMisreadFiles(t *testing.T) {
	t.Chdir("testdata/readings")
	var cases []struct {
		Run             []string
		Status          []int
		Says, Size, Why string
		Steps           *int
	}
	text, err := os.ReadFile("cases.json")
	if err := errors.Join(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(strings.Join(c.Run, " "), func(t *testing.T) {
			status, stdout, stderr := run(c.Run...)
			if !slices.Contains(c.Status, status) || status != 0 && strings.Contains(stdout+stderr, "proved safe") {
				t.Fatalf("status %d, want one of %v, since %s:\n%s%s", status, c.Status, c.Why, stdout, stderr)
			}
			if (c.Says != "" || c.Steps != nil) && c.Run[0] != "convert" {
				_, stdout, _ = run(append(c.Run, "--json")...)
			}
			if !strings.Contains(stdout, c.Says) {
				t.Errorf("the output lacks %q, though %s:\n%s", c.Says, c.Why, stdout)
			}
			var answer struct{ Route string }
			if c.Steps != nil && (json.Unmarshal([]byte(stdout), &answer) != nil || len(answer.Route) != *c.Steps) {
				t.Errorf("the route has not %d steps, though %s:\n%s", *c.Steps, c.Why, stdout)
			}
			if c.Size == "" {
				return
			}
			result, err := fileio.Read(strings.NewReader(stdout), "stdout", fileio.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if l := result.Pack.At(0); fmt.Sprintf("%dx%d", l.Rows(), l.Cols()) != c.Size {
				t.Errorf("the size is not %s, though %s:\n%s", c.Size, c.Why, stdout)
			}
		})
	}
}
