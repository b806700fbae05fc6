package process

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// startFamily starts cmd in a process group of its own, and returns a function that ends the group.
// Children that have left the group are known by a random mark in the environment that they inherit.
func startFamily(cmd *exec.Cmd) (end func(), err error) {
	mark := "MAZEWRIGHT_RUN=" + rand.Text()
	cmd.Env = append(cmd.Environ(), mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		// The only failure is that nothing is left to end.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
		for _, pid := range startedSince(cmd.Process.Pid) {
			environment, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
			if err == nil && bytes.Contains(environment, []byte(mark)) {
				_ = syscall.Kill(-pid, syscall.SIGKILL) // the group that it may have founded
				_ = syscall.Kill(pid, syscall.SIGKILL)
			}
		}
	}, nil
}

// startedSince lists the living processes whose numbers were given out after first.
func startedSince(first int) []int {
	load, _ := os.ReadFile("/proc/loadavg") // its last field is the newest number; without it, all are listed
	newest, err := strconv.Atoi(string(bytes.TrimSpace(load[bytes.LastIndexByte(load, ' ')+1:])))
	if err == nil && newest == first {
		return nil
	}
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && (pid > first || newest < first) {
			pids = append(pids, pid)
		}
	}
	return pids
}
