//go:build unix

package cli

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"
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
