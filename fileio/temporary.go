package fileio

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A temporary file is named after the machine and the process that write it, so that a later save can tell
// whether it was abandoned.
const (
	temporaryPrefix = ".mazewright-"
	temporarySuffix = ".tmp"
	temporaryForm   = temporaryPrefix + "%x-%d-%x" + temporarySuffix
)

var thisMachine = sync.OnceValue(func() uint32 {
	name, _ := os.Hostname()
	return crc32.ChecksumIEEE([]byte(name))
})

func temporaryName() string {
	return fmt.Sprintf(temporaryForm, thisMachine(), os.Getpid(), rand.Uint64())
}

// RemoveAbandoned removes from a folder the temporary files of saves that were killed.
func RemoveAbandoned(dir string) {
	folder, err := os.Open(dir)
	if err != nil {
		return
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	for _, name := range names {
		if strings.HasPrefix(name, temporaryPrefix) && strings.HasSuffix(name, temporarySuffix) && isAbandoned(dir, name) {
			os.Remove(filepath.Join(dir, name))
		}
	}
}

// isAbandoned goes by a file's age where its writer is unknown, or on another machine.
func isAbandoned(dir, name string) bool {
	var machine uint32
	var process int
	var random uint64
	if _, err := fmt.Sscanf(name, temporaryForm, &machine, &process, &random); err == nil && machine == thisMachine() && !isRunning(process) {
		return true
	}
	info, err := os.Lstat(filepath.Join(dir, name))
	return err == nil && info.Mode().IsRegular() && time.Since(info.ModTime()) > time.Hour
}
