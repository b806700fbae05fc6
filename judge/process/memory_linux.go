package process

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// usage is the memory of one process, in bytes.
type usage struct {
	peak  int64 // resident
	files int64 // the part that maps files, such as libraries, which a judge's control group does not charge
}

func (u usage) charged() int64 { return u.peak - u.files }

func usageOf(pid string) (u usage) {
	status, _ := os.ReadFile("/proc/" + pid + "/status") // a process that has ended uses nothing
	for name, kilobytes := range map[string]*int64{"\nVmHWM:": &u.peak, "\nRssFile:": &u.files} {
		_, rest, _ := strings.Cut(string(status), name)
		_, _ = fmt.Sscan(rest, kilobytes)
	}
	return usage{u.peak << 10, u.files << 10}
}

// peak returns the most that any one of the family has been seen to use.
func (f *family) peak() int64 {
	for pending := []string{strconv.Itoa(f.process.Pid)}; len(pending) > 0; pending = pending[1:] {
		pid := pending[0]
		if u := usageOf(pid); u.charged() > f.most.charged() {
			f.most = u
		}
		children, _ := os.ReadFile("/proc/" + pid + "/task/" + pid + "/children")
		pending = append(pending, strings.Fields(string(children))...)
	}
	return f.most.charged()
}

// finalPeak adds what the measurements missed. Linux counts a parent's peak into its child's, so the
// figure that it keeps is the program's own only when it is clearly above ours.
func (f *family) finalPeak(state *os.ProcessState) int64 {
	const margin = 4 << 20
	if kept := int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10; kept > usageOf("self").peak+margin {
		f.most.peak = max(f.most.peak, kept)
	}
	return f.most.charged()
}
