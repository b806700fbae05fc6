package judge

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestStressShrinksEachKindOfFailure(t *testing.T) {
	sleeper := shell(t, "sleep 60")
	sleeper.Time = 20 * time.Millisecond
	for _, test := range []struct {
		program       Program
		verdict       Verdict
		fault, errors string
	}{
		{shell(t, `printf 'oh\033[2J no\n' >&2; exit 7`), RunTimeError, "it ended with exit status 7", "oh[2J no"},
		{sleeper, TimeLimitExceeded, "it was still running after 20ms", ""},
		{shell(t, "yes"), WrongAnswer, "the output is larger than 8 MB", ""},
	} {
		got := must(MazeWithKeys.Stress(t.Context(), test.program, StressOptions{})).Failure
		if got == nil || got.Verdict != test.verdict || got.Fault != test.fault || got.Errors != test.errors {
			t.Fatalf("%q: got %+v", test.program.Args, got)
		}
		if string(got.Text) != "{\"*\"}\n" || string(got.Answer) != "0\n" || !got.Minimal || got.Input.Level.Cols() != 1 {
			t.Errorf("%q: shrunk to %q", test.program.Args, got.Text)
		}
	}
}

func TestStressFindsTheEdgeOfALargeFault(t *testing.T) {
	right := compiled(t, submissions(t, CrossTheMaze, "accepted")[0]).Args[0]
	overflows := shell(t, `in=$(cat); set -- $in; [ $3 -lt 73 ] && echo "$in" | "$0"`)
	overflows.Args = append(overflows.Args, right)
	got := must(CrossTheMaze.Stress(t.Context(), overflows, StressOptions{})).Failure
	if got == nil || string(got.Text) != "1 1 73\n1 1\n1 1\n" {
		t.Errorf("got %+v", got)
	}
}

func TestStressKeepsToTheOfficialForm(t *testing.T) {
	p := CrossTheMaze.Official()
	got := must(p.Stress(t.Context(), shell(t, "echo 0"), StressOptions{})).Failure
	if got == nil || p.Validate(bytes.NewReader(got.Text)) != nil || !strings.HasPrefix(string(got.Text), "1 1 2\n") || len(got.Answer) != len("1\n1 1 1 2 R\n") {
		t.Errorf("got %+v", got)
	}
}

func TestCancelledStressKeepsWhatItFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, err := MazeWithKeys.Stress(ctx, shell(t, "echo 0"), StressOptions{Progress: func(p Progress) {
		if strings.Contains(p.Caption, "shrinking") {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || got.Failure == nil || got.Failure.Minimal {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPointsGoByWholeGroups(t *testing.T) {
	narrowOnly := shell(t, `in=$(cat); for w in $(echo "$in" | tail -n +2); do [ $w -le 11 ] || exit 1; done; echo "$in" | "$0"`)
	narrowOnly.Args = append(narrowOnly.Args, compiled(t, submissions(t, PuzzleRooms, "accepted")[0]).Args[0])
	heard := 0
	got := must(defaultPackage(t, PuzzleRooms).Test(t.Context(), narrowOnly, TestOptions{OnCase: func(CaseResult) { heard++ }}))
	if !strings.HasSuffix(got.Score(), ", 8 of 35 points") || got.Verdict() != RunTimeError || heard != len(got.Cases) {
		t.Errorf("got %v, and heard of %d", got.Score(), heard)
	}
}

func TestADamagedPackageIsNotTheContestantsFault(t *testing.T) {
	const first = "data/sample/01-one-door"
	for want, damage := range map[string]func(dir string){
		"01-one-door.ans is not a right answer": func(dir string) { write(t, dir, first+".ans", "99\n") },
		"01-one-door.in:1:1: expected '{'":      func(dir string) { write(t, dir, first+".in", "...\n") },
		"holds no .in file":                     func(dir string) { os.RemoveAll(filepath.Join(dir, dataFolder)) },
		"do not say which problem":              func(dir string) { write(t, dir, metadataFile, "name: x\n") },
		"its limits are -1 seconds":             func(dir string) { write(t, dir, timeLimitFile, "-1\n") },
		"is not a problem package":              func(dir string) { os.Remove(filepath.Join(dir, metadataFile)) },
	} {
		dir := copyOfPackage(t, MazeWithKeys).Dir
		damage(dir)
		k, err := OpenPackage(dir)
		if err == nil {
			_, err = k.Test(t.Context(), shell(t, "echo 0"), TestOptions{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
