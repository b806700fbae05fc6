//go:build unix

package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"mazewright/internal/testing/tooltest"
)

func script(text string) Program {
	return Program{Args: []string{"sh", "-c", text}, TimeLimit: time.Minute, MaxOutput: 1 << 20}
}

func run(t *testing.T, p Program, input string) Result {
	t.Helper()
	result, err := p.Run(t.Context(), []byte(input))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEnds(t *testing.T) {
	large := strings.Repeat("x", 1<<20)
	for _, test := range []struct {
		script, input  string
		end            End
		output, status string
	}{
		{"cat", large, Finished, large, ""},
		{"echo deaf", large, Finished, "deaf\n", ""},
		{"cat", large + "x", Flooded, large, ""},
		{"yes x | tr -d '\\n'", "", Flooded, large, ""},
		{"echo half; exit 3", "", Crashed, "half\n", "exit status 3"},
		{"kill -KILL $$", "", Crashed, "", "signal: killed"},
	} {
		got := run(t, script(test.script), test.input)
		if got.End != test.end || string(got.Output) != test.output || got.Status != test.status {
			t.Errorf("%s: end %d, status %q, %d bytes", test.script, got.End, got.Status, len(got.Output))
		}
	}
}

func TestKeepsTheEndOfStandardError(t *testing.T) {
	got := run(t, script("cat >&2"), strings.Repeat("x", 1<<20)+"last words")
	if len(got.Errors) != errorTail || !strings.HasSuffix(string(got.Errors), "last words") {
		t.Errorf("kept %d bytes: %q", len(got.Errors), got.Errors)
	}
}

func TestNoShellReadsTheArguments(t *testing.T) {
	p := script("")
	p.Args = []string{"echo", "$HOME", "*", "a;b"}
	if got := string(run(t, p, "").Output); got != "$HOME * a;b\n" {
		t.Errorf("got %q", got)
	}
}

func TestRunsInTheGivenFolder(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "here"), []byte("#!/bin/sh\nls\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	p := script("")
	p.Args, p.Dir = []string{"./here"}, dir
	if got := string(run(t, p, "").Output); got != "here\n" {
		t.Errorf("got %q", got)
	}
}

func TestEndsChildren(t *testing.T) {
	for name, test := range map[string]struct {
		script string
		limit  time.Duration
		end    End
	}{
		"after it ends":    {"sleep 600 & echo $!", time.Minute, Finished},
		"after a time-out": {"sleep 600 & echo $!; wait", 100 * time.Millisecond, TimedOut},
		"in a new session": {`{ setsid sh -c 'echo $$; sleep 600; :' & } | head -n 1`, time.Minute, Finished},
	} {
		t.Run(name, func(t *testing.T) {
			tooltest.Require(t, "ps")
			if strings.Contains(test.script, "setsid") && runtime.GOOS != "linux" {
				t.Skip("only Linux follows a child out of its group")
			}
			p := script(test.script)
			p.TimeLimit = test.limit
			got := run(t, p, "")
			for got.End == TimedOut && len(got.Output) == 0 && p.TimeLimit < time.Minute { // too busy a machine to start the child
				p.TimeLimit *= 2
				got = run(t, p, "")
			}
			pid := strings.TrimSpace(string(got.Output))
			if got.End != test.end || pid == "" {
				t.Fatalf("end %d, output %q", got.End, got.Output)
			}
			for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
				state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
				if s := strings.TrimSpace(string(state)); s == "" || s[0] == 'Z' {
					return
				}
				time.Sleep(25 * time.Millisecond)
			}
			t.Errorf("child %s still runs", pid)
		})
	}
}

func TestOutputThatArrivesLateIsKept(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs setsid")
	}
	// The child leaves the family, lets the program end, and writes after drainTime.
	const late = `exec 3>&1; { env -u MAZEWRIGHT_RUN setsid sh -c 'echo gone; sleep 2.5; echo late >&3' & } | head -n 1`
	if got := run(t, script(late), ""); got.End != Finished || string(got.Output) != "gone\nlate\n" {
		t.Errorf("end %d, output %q", got.End, got.Output)
	}
}

func TestMemory(t *testing.T) {
	tooltest.Require(t, "python3")
	const megabyte = 1 << 20
	// Memory that this process holds must not count as its child's. It lies outside Go's heap, where the
	// race detector would multiply it.
	ballast, err := syscall.Mmap(-1, 0, 100*megabyte, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Munmap(ballast)
	for i := 0; i < len(ballast); i += os.Getpagesize() {
		ballast[i] = 1
	}
	for _, test := range []struct {
		script      string
		end         End
		least, most int64
	}{
		{"echo small", Finished, 0, 20},
		{`python3 -c 'b = b"x" * (300 << 20)'`, OutOfMemory, 50, 340},
		{`python3 -c 'import time; b = b"x" * (60 << 20); time.sleep(30)'; :`, OutOfMemory, 50, 90},
	} {
		p := script(test.script)
		p.MaxMemory = 50 * megabyte
		if got := run(t, p, ""); got.End != test.end || got.Memory < test.least*megabyte || got.Memory > test.most*megabyte {
			t.Errorf("%s: end %d at %d MB", test.script, got.End, got.Memory/megabyte)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(20*time.Millisecond, cancel)
	p := script("sleep 3600")
	p.TimeLimit = time.Hour
	if _, err := p.Run(ctx, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSaysWhyItCannotStart(t *testing.T) {
	for want, args := range map[string][]string{
		"no command":      nil,
		"not on the PATH": {"no such program"},
		"no such file":    {"./absent"},
		"not executable":  {"./process.go"},
	} {
		p := script("")
		p.Args = args
		if _, err := p.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}
