//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
)

// startFamily starts cmd in a process group of its own, and returns a function that ends the group.
func startFamily(cmd *exec.Cmd) (end func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// The only failure is that nothing is left to end.
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL); _ = cmd.Process.Kill() }, nil
}
