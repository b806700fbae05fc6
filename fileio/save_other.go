//go:build !unix

package fileio

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a file takes its owner from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
