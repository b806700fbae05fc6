//go:build linux

package ui

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/version"
)

const crashHome = "MAZEWRIGHT_TEST_CRASH_HOME"

// crashIfAsked turns the test program into one that panics in the background.
func crashIfAsked() {
	if home := os.Getenv(crashHome); home != "" {
		if err := logCrashes(home); err == nil {
			go panic("a solver went wrong")
			select {}
		}
		os.Exit(1)
	}
}

func TestAPanicLeavesALog(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), crashHome+"="+home)
	if err := cmd.Run(); err == nil {
		t.Fatal("the program did not crash")
	}
	if log, _ := os.ReadFile(filepath.Join(home, "crash.log")); !strings.Contains(string(log), "panic: a solver went wrong") {
		t.Errorf("the log holds %q", log)
	}
}

func TestWithoutADisplayTheEditorSaysSoInASentence(t *testing.T) {
	cmd := exec.Command(program(t))
	cmd.Env = []string{"HOME=" + t.TempDir(), "XDG_RUNTIME_DIR=" + t.TempDir(), "LANG=C"}
	out, err := cmd.CombinedOutput()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok || exit.ExitCode() != 2 || !strings.HasPrefix(string(out), "mazewright: there is no display") || strings.Count(string(out), "\n") != 1 {
		t.Errorf("it ended with %v, and wrote:\n%s", err, out)
	}
}

func TestWithoutOpenGLTheEditorSaysSoAndExits(t *testing.T) {
	d := newDesktopOfSize(t, "800x600", "-extension", "GLX")
	var log strings.Builder
	e := &editorProcess{desktop: d, cmd: exec.Command(program(t))}
	e.cmd.Stderr = &log
	e.exited = d.start(e.cmd)
	e.awaitExit()
	if e.cmd.ProcessState.ExitCode() != 2 || !strings.Contains(log.String(), "mazewright: the editor needs OpenGL") {
		t.Errorf("it ended with %v, and wrote:\n%s", e.cmd.ProcessState, &log)
	}
}

// Fyne's packager writes the name as the desktop entry's StartupWMClass.
func TestWindowClassIsTheProgramsName(t *testing.T) {
	d := newDesktop(t)
	e := d.launch("a.txt", d.write("a.txt", "@.*\n"))
	if found := d.xdotool("search", "--class", "^"+version.Name+"$"); !slices.Contains(strings.Fields(found), e.window) {
		t.Errorf("the windows of that class are %q, and the editor's is %s", found, e.window)
	}
}
