//go:build unix

package fileio

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives f the owner of the old file or, if only root may do that, at least its group.
func keepOwner(f *os.File, old fs.FileInfo) {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok {
		return
	}
	if err := f.Chown(int(stat.Uid), int(stat.Gid)); err != nil {
		f.Chown(-1, int(stat.Gid))
	}
}

func isRunning(process int) bool { return syscall.Kill(process, 0) != syscall.ESRCH }
