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
	scratch, err = os.MkdirTemp("", "judge-test-")
	if err != nil {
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

// defaultPackage returns a package that tests must not change.
func defaultPackage(t testing.TB, p Problem) *Package {
	t.Helper()
	dir := filepath.Join(scratch, formName(p))
	return must(OpenPackage(makeOnce(t, dir, func() error {
		_, err := p.WritePackage(context.Background(), dir, PackageOptions{Seed: 1})
		return err
	})))
}

// copyOfPackage returns a default package that the test may change.
func copyOfPackage(t *testing.T, p Problem) *Package {
	t.Helper()
	dir := filepath.Join(t.TempDir(), p.ShortName())
	if err := os.CopyFS(dir, os.DirFS(defaultPackage(t, p).Dir)); err != nil {
		t.Fatal(err)
	}
	return must(OpenPackage(dir))
}

func formName(p Problem) string {
	if p.IsOfficial() {
		return p.ShortName() + "official"
	}
	return p.ShortName()
}

// build compiles a source once.
func build(t testing.TB, source string, command ...string) string {
	t.Helper()
	tooltest.Require(t, command[0])
	binary := filepath.Join(scratch, digest([]byte(source))+".exe")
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
	return leveltest.Glob(t, defaultPackage(t, p).path("submissions/"+folder+"/*"))
}

// patient is a time limit that a busy machine cannot miss.
var patient = Limits{Time: time.Minute}

func nameOf(source string) string { return strings.TrimSuffix(filepath.Base(source), ".cpp") }

// compiled returns a submission as a program.
func compiled(t testing.TB, source string) Program {
	t.Helper()
	binary := build(t, source, "g++", "-O1", "-std=c++11", source)
	return Program{Args: []string{binary}, Limits: patient}
}

func shell(t testing.TB, script string) Program {
	t.Helper()
	tooltest.Require(t, "sh")
	return Program{Args: []string{"sh", "-c", script}, Limits: patient}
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

func forEachForm(t *testing.T, test func(*testing.T, Problem)) {
	for _, p := range append(Problems(), CrossTheMaze.Official()) {
		t.Run(formName(p), func(t *testing.T) { test(t, p) })
	}
}
