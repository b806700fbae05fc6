package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
)

// runLine runs a command in this process, and returns its exit status and what it wrote to standard error.
func runLine(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) (status, string) {
	var stderr strings.Builder
	con := &console{program: "mazewright-cli", stdin: stdin, stdout: bufio.NewWriter(stdout), stderr: &stderr}
	return status(con.run(ctx, args)), stderr.String()
}

func TestOneMazeAsPeopleSaveItReadsFromDiskAndFromAPipe(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(leveltest.Root(), "fileio", "testdata", "ordinary", "*"))
	if len(paths) < 20 {
		t.Fatalf("found only %v", paths)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, arg := range []string{path, stream} {
			var stdout strings.Builder
			got, stderr := runLine(t.Context(), strings.NewReader(string(text)), &stdout, "starts", arg)
			if got != statusSuccess || stdout.String() != "10\n" {
				t.Errorf("%s as %s: %v, %q\n%s", filepath.Base(path), arg, got, &stdout, stderr)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAResultThatCannotBeWrittenIsAnError(t *testing.T) {
	for _, args := range [][]string{{"room", "2x2"}, {"generate", "maze", "--size", "201x201"}, {"--help"}} {
		got, stderr := runLine(t.Context(), nil, fullDisk{}, args...)
		if want := "<stdout>: cannot write it: no space left\n"; got != statusBadInput || stderr != want {
			t.Errorf("%v: %v, %q", args, got, stderr)
		}
	}
}

func TestProgressBarRedrawsOneLineAndLeavesNothing(t *testing.T) {
	var screen strings.Builder
	bar := &progressBar{terminal: &screen, width: 31}
	bar.show(0.5, "a caption too long for the line")
	bar.nextDraw = time.Now().Add(time.Hour)
	bar.show(0.6, "too soon")
	bar.nextDraw = time.Time{}
	bar.show(7, "done")
	bar.clear()
	bar.clear()
	want := "\r[==========          ] a capti" + "\r[====================] done   " + "\r" + strings.Repeat(" ", 27) + "\r"
	if screen.String() != want {
		t.Errorf("got %q, want %q", &screen, want)
	}
}

func TestProgressBarShowsOnlyOnATerminal(t *testing.T) {
	log, err := os.Open("console_test.go")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if (&console{stderr: log}).progress().terminal != nil {
		t.Error("a file was taken for a terminal")
	}
}
