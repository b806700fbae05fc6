package fileio

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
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
	return SaveAll(context.Background(), File{Path: path, Write: write})
}

// File is a file to be written.
type File struct {
	Path   string
	Write  func(io.Writer) error // nil to leave only the backup
	Backup string                // if set, the file that is there now is kept under this path

	options  WriteOptions // if it holds levels
	original *Original    // what must still be there
}

// SaveAll writes all of the files as [SafeSave] does, or none. It stops, with ctx's error, if ctx is done
// before the last is written.
func SaveAll(ctx context.Context, files ...File) error { return system().save(ctx, files...) }

// temporaries holds the names of the files that are being written. It is locked while a save renames its files.
var temporaries = struct {
	sync.Mutex
	names map[string]bool
}{names: map[string]bool{}}

// AbandonSaves is for a program that is about to exit in a hurry. It lets a save that is putting its files in place
// finish, removes the temporary files of all others, and makes those and any later ones wait for ever.
func AbandonSaves() {
	temporaries.Lock()
	for name := range temporaries.names {
		os.Remove(name)
	}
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
func (s saver) save(ctx context.Context, files ...File) error {
	b := &batch{saver: s, ctx: ctx, swept: map[string]bool{}}
	defer b.discard()
	for _, file := range files {
		err := b.add(file)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return saveError(file.Path, err)
		}
	}
	for _, file := range files {
		if file.original != nil {
			if err := file.original.Check(); err != nil {
				return err
			}
		}
	}
	return b.commit()
}

// batch is the files of one save.
type batch struct {
	saver
	ctx     context.Context
	files   []staged
	retired []File          // those that only move to their backups
	swept   map[string]bool // folders
}

func (b *batch) add(file File) error {
	if file.Write == nil {
		b.retired = append(b.retired, file)
		return nil
	}
	if isStream(file.Path) {
		return b.writeStream(file)
	}
	old, err := checkReplaceable(file.Path)
	if err == nil && old != nil && file.Backup != "" {
		err = b.stage(file.Backup, old, func(w io.Writer) error { return copyFile(w, file.Path) })
	}
	if err != nil {
		return err
	}
	return b.stage(file.Path, old, file.Write)
}

func copyFile(w io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

func (b *batch) commit() error {
	temporaries.Lock()
	defer temporaries.Unlock()
	folders := map[string]bool{}
	for _, file := range b.files {
		if err := b.rename(file.temporary, file.target); err != nil {
			return saveError(file.path, err)
		}
		delete(temporaries.names, file.temporary)
		dir, _ := filepath.Split(file.target)
		folders[dir+"."] = true
	}
	for _, file := range b.retired {
		if err := b.rename(file.Path, file.Backup); err != nil {
			return &Error{Path: file.Path, Reason: "is out of date, and cannot be moved aside: " + explain(err), Err: err}
		}
	}
	// The new files are in place whether or not this system can sync a folder.
	for dir := range folders {
		if folder, err := os.Open(dir); err == nil {
			folder.Sync()
			folder.Close()
		}
	}
	return nil
}

// discard removes the temporary files that were not renamed.
func (b *batch) discard() {
	temporaries.Lock()
	defer temporaries.Unlock()
	for _, file := range b.files {
		if temporaries.names[file.temporary] {
			os.Remove(file.temporary)
			delete(temporaries.names, file.temporary)
		}
	}
}

func saveError(path string, err error) error {
	reason := "cannot be saved: " + explain(err)
	if isStream(path) {
		reason = "cannot be written: " + explain(err)
	} else if info, err := os.Stat(path); err == nil && !info.IsDir() {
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

func (b *batch) writeStream(file File) error {
	switch file.Path { // opening these anew would not share the position with the process's other output
	case "/dev/stdout":
		return b.write(os.Stdout, file.Write)
	case "/dev/stderr":
		return b.write(os.Stderr, file.Write)
	}
	f, err := os.OpenFile(file.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer f.Close()
	return b.write(f, file.Write)
}

func (b *batch) write(f *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(f, 32<<10)
	if err := write(cancellableWriter{b.ctx, buffered}); err != nil {
		return err
	}
	return buffered.Flush()
}

type cancellableWriter struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellableWriter) Write(data []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(data)
}

// create makes the temporary file for path, and records it for removal whatever happens.
func (b *batch) create(path string, mode fs.FileMode) (*os.File, error) {
	target, err := followLinks(path)
	if err != nil {
		return nil, err
	}
	dir, _ := filepath.Split(target)
	if !b.swept[dir] { // first, since they may be what fills the disk
		b.swept[dir] = true
		RemoveAbandoned(dir + ".")
	}
	name := dir + temporaryName()
	temporaries.Lock()
	defer temporaries.Unlock()
	temporaries.names[name], b.files = true, append(b.files, staged{path, target, name})
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
}

// stage writes a file under a temporary name, with the owner and mode of old, which may be nil.
func (b *batch) stage(path string, old fs.FileInfo, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666) // less the umask, as for any new file
	if old != nil {
		mode = 0o600
	}
	temp, err := b.create(path, mode)
	if err != nil {
		return err
	}
	defer temp.Close()
	if err := b.write(temp, write); err != nil {
		return err
	}
	if old != nil {
		// Some file systems have neither owners nor modes, which is no reason to lose the work.
		keepOwner(temp, old)
		temp.Chmod(old.Mode())
	}
	if err := b.sync(temp); err != nil && !errors.Is(err, errors.ErrUnsupported) {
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
