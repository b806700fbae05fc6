package process

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// family is a program and its children, in a process group of their own. Children that have left
// the group are known by a random mark in the environment that they inherit.
type family struct {
	process *os.Process
	mark    string
	most    usage
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	mark := "MAZEWRIGHT_RUN=" + rand.Text()
	cmd.Env = append(cmd.Environ(), mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	err := cmd.Start()
	return &family{process: cmd.Process, mark: mark}, err
}

func (f *family) release() {}

func (f *family) end() {
	// The only failure is that nothing is left to end.
	_ = syscall.Kill(-f.process.Pid, syscall.SIGKILL)
	_ = f.process.Kill()
	for _, pid := range startedSince(f.process.Pid) {
		environment, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
		if err == nil && bytes.Contains(environment, []byte(f.mark)) {
			_ = syscall.Kill(-pid, syscall.SIGKILL) // the group that it may have founded
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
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
