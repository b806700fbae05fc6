package judge

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
)

// scratch holds what several tests share: the default packages and their compiled submissions.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "judge-test-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var made sync.Map // by path: the function that makes it once

func makeOnce(t testing.TB, path string, create func() error) string {
	t.Helper()
	once, _ := made.LoadOrStore(path, sync.OnceValue(create))
	if err := once.(func() error)(); err != nil {
		t.Fatal(err)
	}
	return path
}

func defaultPackage(t testing.TB, p Problem) string {
	t.Helper()
	dir := filepath.Join(scratch, p.ShortName())
	return makeOnce(t, dir, func() error {
		_, err := p.Package(context.Background(), dir, PackageOptions{Seed: 1})
		return err
	})
}

func build(t testing.TB, name string, command ...string) string {
	t.Helper()
	tooltest.Require(t, command[0])
	binary := filepath.Join(scratch, name+".exe")
	return makeOnce(t, binary, func() error {
		if output, err := exec.Command(command[0], append([]string{command[1], "-o", binary}, command[2:]...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %v\n%s", command, err, output)
		}
		return nil
	})
}

// submissions lists the sources in one folder of a default package's submissions.
func submissions(t testing.TB, p Problem, folder string) []string {
	t.Helper()
	return leveltest.Glob(t, filepath.Join(defaultPackage(t, p), "submissions", folder, "*"))
}

func nameOf(source string) string { return strings.TrimSuffix(filepath.Base(source), ".cpp") }

// compiled returns a submission as a program, with a time limit that a busy machine cannot miss.
func compiled(t testing.TB, source string) Program {
	t.Helper()
	binary := build(t, nameOf(source), "g++", "-O1", "-std=c++11", "-Wall", "-Wextra", "-Werror", source)
	return Program{Args: []string{binary}, TimeLimit: time.Minute}
}

func shell(t testing.TB, script string) Program {
	t.Helper()
	tooltest.Require(t, "sh")
	return Program{Args: []string{"sh", "-c", script}, TimeLimit: time.Minute}
}

func read(t testing.TB, p Problem, text string) Input {
	t.Helper()
	in, err := p.Read(strings.NewReader(text), "input")
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func forEachProblem(t *testing.T, test func(*testing.T, Problem)) {
	for _, p := range Problems() {
		t.Run(p.String(), func(t *testing.T) { test(t, p) })
	}
}
