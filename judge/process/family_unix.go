//go:build unix && !linux

package process

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// family is a program and its children, in a process group of their own.
type family struct{ process *os.Process }

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	err := cmd.Start()
	return &family{cmd.Process}, err
}

func (f *family) release() {}

func (f *family) end() {
	// The only failure is that nothing is left to end.
	_ = syscall.Kill(-f.process.Pid, syscall.SIGKILL)
	_ = f.process.Kill()
}

// peak is not known until the program has ended.
func (f *family) peak() int64 { return 0 }

func (f *family) finalPeak(state *os.ProcessState) int64 {
	resident := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return resident
	}
	return resident << 10
}
