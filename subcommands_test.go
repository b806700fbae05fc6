package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/tooltest"
)

// Fyne and GTK start before main, so only the real program shows whether they keep quiet.
func TestSubcommandsOfTheEditorsProgramAreSilent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("GTK is linked only on Linux")
	}
	program := filepath.Join(t.TempDir(), "mazewright")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	bare := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}
	troubled := []string{"LANG=xx_YY@none", "LANGUAGE=:", "GTK_MODULES=absent", "GTK3_MODULES=absent"}

	for name, c := range map[string]struct{ wrapper, env []string }{
		"no locale":               {},
		"C":                       {env: []string{"LANG=C"}},
		"C.UTF-8":                 {env: []string{"LANG=C.UTF-8"}},
		"troubled":                {env: troubled},
		"C.UTF-8 with a display":  {[]string{"xvfb-run", "--auto-servernum"}, []string{"LANG=C.UTF-8"}},
		"troubled with a display": {[]string{"xvfb-run", "--auto-servernum"}, troubled},
	} {
		t.Run(name, func(t *testing.T) {
			if c.wrapper != nil {
				tooltest.Require(t, c.wrapper[0])
			}
			line := slices.Concat(c.wrapper, []string{"env"}, c.env, []string{program, "starts", "-"})
			cmd := exec.Command(line[0], line[1:]...)
			cmd.Env, cmd.Stdin = bare, strings.NewReader(".a.\n#.#\n.A*\n")
			if out, err := cmd.CombinedOutput(); err != nil || string(out) != "3\n" {
				t.Errorf("got %q and %v, want only the count", out, err)
			}
		})
	}

	t.Run("a contestant's program gets the user's environment", func(t *testing.T) {
		seen := filepath.Join(t.TempDir(), "seen")
		cmd := exec.Command(program, "judge", "stress", "maze-with-keys", "--",
			"sh", "-c", `echo "$LC_ALL ${GDK_BACKEND-unset}" > "$0"`, seen)
		cmd.Env = append(bare, "LC_ALL=C.UTF-8")
		out, _ := cmd.CombinedOutput() // that program answers wrongly
		if got, err := os.ReadFile(seen); string(got) != "C.UTF-8 unset\n" {
			t.Errorf("it saw %q (%v)\n%s", got, err, out)
		}
	})
}
