package fileio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"mazewright/fileio/internal/source"
)

// SafeSave replaces the file at path with what write writes, or leaves it as it was. It writes a temporary file
// beside it, syncs that and renames it. The file keeps its permissions and, where allowed, its owner; a symbolic link
// stays, and the file that it leads to is replaced. A read-only file is refused. A device or a pipe, such as
// /dev/stdout, is simply written to.
//
// The writer is buffered. The error is an [*Error] that says why, and wraps the error of write or of the system.
func SafeSave(path string, write func(io.Writer) error) error {
	return system().save(savedFile{path, write})
}

type savedFile struct {
	path  string
	write func(io.Writer) error
}

// saver holds the steps that tests cannot make fail by other means.
type saver struct {
	sync   func(*os.File) error
	rename func(from, to string) error
}

func system() saver { return saver{(*os.File).Sync, os.Rename} }

var (
	errFolder   = errors.New("it is a folder; choose a file name")
	errReadOnly = fmt.Errorf("the file is read-only (%w); save under another name, or make it writable", fs.ErrPermission)
)

// staged is a file that has been written under a temporary name.
type staged struct{ path, target, temporary string }

// save writes all the files before it renames any, so that a full disk does not leave half of an export new.
func (s saver) save(files ...savedFile) error {
	var pending []staged
	defer func() {
		for _, file := range pending {
			os.Remove(file.temporary)
		}
	}()
	for _, file := range files {
		if isStream(file.path) {
			if err := writeStream(file.path, file.write); err != nil {
				return &Error{Path: file.path, Reason: "cannot be written: " + explain(err), Err: err}
			}
			continue
		}
		pending = append(pending, staged{path: file.path})
		if err := s.stage(&pending[len(pending)-1], file.write); err != nil {
			return saveError(file.path, err)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		file := pending[0]
		if err := s.rename(file.temporary, file.target); err != nil {
			return saveError(file.path, err)
		}
		// The new file is in place whether or not this system can sync a folder.
		dir, _ := filepath.Split(file.target)
		if folder, err := os.Open(dir + "."); err == nil {
			folder.Sync()
			folder.Close()
		}
	}
	return nil
}

func saveError(path string, err error) error {
	reason := "cannot be saved: " + explain(err)
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		reason += ". The old file is unchanged"
	}
	return &Error{Path: path, Reason: reason, Err: err}
}

func explain(err error) string {
	switch {
	case err == errReadOnly:
		return err.Error()
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return "the disk is full; free some space, or save on another disk"
	case errors.Is(err, syscall.EROFS):
		return "the disk is read-only; save on another disk"
	case errors.Is(err, fs.ErrPermission):
		return "permission denied, so the folder is read-only or the file is in use; save in another folder"
	case errors.Is(err, fs.ErrNotExist):
		return "the folder does not exist; create it, or save in another folder"
	}
	return source.Cause(err).Error()
}

// isStream reports whether path is something that a rename must not replace. The names of open descriptors count
// even when they lead to an ordinary file, as after a shell's >> redirection.
func isStream(path string) bool {
	if path == "/dev/stdout" || path == "/dev/stderr" || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() && !info.IsDir()
}

func writeStream(path string, write func(io.Writer) error) error {
	switch path { // opening these anew would not share the position with the process's other output
	case "/dev/stdout":
		return writeBuffered(os.Stdout, write)
	case "/dev/stderr":
		return writeBuffered(os.Stderr, write)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	return writeBuffered(f, write)
}

func writeBuffered(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(f, 32<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

// stage records the temporary name as soon as it exists, for the caller to remove whatever happens.
func (s saver) stage(file *staged, write func(io.Writer) error) (err error) {
	if file.target, err = followLinks(file.path); err != nil {
		return err
	}
	old, err := checkReplaceable(file.target)
	if err != nil {
		return err
	}
	mode := fs.FileMode(0o666) // less the umask, as for any new file
	if old != nil {
		mode = 0o600
	}
	dir, _ := filepath.Split(file.target)
	temp, err := os.OpenFile(fmt.Sprintf("%s.mazewright-%016x.tmp", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer temp.Close()
	file.temporary = temp.Name()
	if err := writeBuffered(temp, write); err != nil {
		return err
	}
	if old != nil {
		// Some file systems have neither owners nor modes, which is no reason to lose the work.
		keepOwner(temp, old)
		temp.Chmod(old.Mode())
	}
	if err := s.sync(temp); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return temp.Close()
}

// followLinks returns the file that path leads to. Unlike filepath.EvalSymlinks, it need not exist yet.
func followLinks(path string) (string, error) {
	for range 40 {
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = dir + link // not Join, which would resolve ".." without regard to linked folders
		}
		path = link
	}
	return "", syscall.ELOOP
}

// checkReplaceable returns the file that is there now, or nil if there is none.
func checkReplaceable(path string) (fs.FileInfo, error) {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errFolder
	case old.Mode().Perm()&0o222 == 0:
		return nil, errReadOnly
	}
	// A rename needs no permission on the file itself, so ask for it.
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return nil, errReadOnly
	}
	if err == nil {
		f.Close()
	}
	return old, nil
}
