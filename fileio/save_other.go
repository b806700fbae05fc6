//go:build !unix

package fileio

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a file takes its owner from its folder.
func keepOwner(*os.File, fs.FileInfo) {}

// isRunning errs towards yes: it says no only if the system cannot open the process for want of one.
func isRunning(process int) bool {
	p, err := os.FindProcess(process)
	if err == nil {
		p.Release()
	}
	return err == nil || os.IsPermission(err)
}
