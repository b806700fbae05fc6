package tooltest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
)

// Full reports whether the long benchmarks were asked for, as make bench-full does.
func Full() bool { return os.Getenv("MAZEWRIGHT_BENCH") == "full" }

// RequireFull skips a benchmark that takes more than a few seconds, unless [Full].
func RequireFull(b *testing.B) {
	b.Helper()
	if !Full() {
		b.Skip("takes more than a few seconds; set MAZEWRIGHT_BENCH=full")
	}
}

// BuildCLI compiles mazewright-cli as it is shipped, and returns its path.
func BuildCLI(t testing.TB) string {
	t.Helper()
	return build(t, filepath.Join(leveltest.Root(), "cmd", "mazewright-cli"))
}

// BuildReference compiles the textbook solvers and returns their path. Without them it skips the test.
func BuildReference(t testing.TB) string {
	t.Helper()
	return build(t, leveltest.Shared(t, "reference"))
}

func build(t testing.TB, folder string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(folder))
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	cmd := exec.Command("go", "build", "-C", folder, "-buildvcs=false", "-o", program, ".")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, output)
	}
	return program
}

// Run is what a program did, and what it cost.
type Run struct {
	Status         int
	Stdout, Stderr string
	Wall, CPU      time.Duration
	Megabytes      float64 // at its peak
}

// Measure runs cmd's arguments with its environment and input. It leaves the memory to GNU time,
// since Linux would count this process's own peak into its child's.
func Measure(t testing.TB, cmd *exec.Cmd) Run {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("peak memory is measured only on Linux")
	}
	Require(t, "time")
	const mark = "\npeak kilobytes: "
	var stdout, stderr strings.Builder
	timed := exec.Command("time", append([]string{"--quiet", "--format", mark + "%M"}, cmd.Args...)...)
	timed.Env, timed.Stdin, timed.Stdout, timed.Stderr = cmd.Env, cmd.Stdin, &stdout, &stderr
	began := time.Now()
	err := timed.Run()
	run := Run{Wall: time.Since(began), Stdout: stdout.String()}
	if _, exited := errors.AsType[*exec.ExitError](err); err == nil || exited {
		var peak string
		run.Stderr, peak, _ = strings.Cut(stderr.String(), mark)
		_, err = fmt.Sscan(peak, &run.Megabytes)
	}
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	state := timed.ProcessState
	run.Status, run.CPU, run.Megabytes = state.ExitCode(), state.UserTime()+state.SystemTime(), run.Megabytes/1024
	return run
}
