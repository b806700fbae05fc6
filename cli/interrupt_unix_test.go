//go:build unix

package cli

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestASignalEndsACommandThatWaitsForInput(t *testing.T) {
	var output strings.Builder
	cmd := exec.Command("mazewright-cli", "starts", "-")
	cmd.Stdout, cmd.Stderr = &output, &output
	stdin, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// No pipe holds this much, so the command is reading by the time that the write returns.
	if _, err := stdin.Write([]byte(strings.Repeat("\n", 2<<20))); err != nil {
		t.Fatal(err)
	}
	cmd.Process.Signal(syscall.SIGTERM)
	cmd.Wait()
	if got := status(cmd.ProcessState.ExitCode()); got != statusInterrupted || output.String() != "mazewright-cli: interrupted\n" {
		t.Errorf("%v, %q", got, &output)
	}
}

// The export's third file is a pipe that nobody reads, so it is stuck with two files staged until the second signal.
func TestASecondSignalLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	pack := `{"format": "mazewright", "version": 1, "levels": [{"rows": ["."]}, {"rows": ["#"]}, {"rows": ["*"]}]}`
	if err := syscall.Mkfifo(filepath.Join(dir, "out-3.txt"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("mazewright-cli", "convert", "-", filepath.Join(dir, "out.txt"))
	cmd.Stdin = strings.NewReader(pack)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	files := func() []string {
		names, _ := filepath.Glob(filepath.Join(dir, "*"))
		return names
	}
	for deadline := time.Now().Add(time.Minute); len(files()) < 3 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	cmd.Process.Signal(syscall.SIGTERM)
	cmd.Process.Signal(syscall.SIGINT)
	cmd.Wait()
	if got := status(cmd.ProcessState.ExitCode()); got != statusInterrupted || len(files()) != 1 {
		t.Errorf("%v, with the files %q", got, files())
	}
}
