package fileio

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func writeString(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func TestAFailedSaveKeepsTheOldFileAndSaysWhy(t *testing.T) {
	halfway := func(err error) func(io.Writer) error {
		return func(w io.Writer) error { return errors.Join(writeString(strings.Repeat("new", 50_000))(w), err) }
	}
	sync, rename := (*os.File).Sync, os.Rename
	for name, c := range map[string]struct {
		saver saver
		write func(io.Writer) error
		cause error
		words string
	}{
		"a disk that fills":         {saver{sync, rename}, halfway(syscall.ENOSPC), syscall.ENOSPC, "the disk is full"},
		"a disk found full on sync": {saver{func(*os.File) error { return syscall.ENOSPC }, rename}, writeString("new"), syscall.ENOSPC, "the disk is full"},
		"a failed rename": {
			saver{sync, func(from, to string) error {
				return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EBUSY}
			}},
			writeString("new"), syscall.EBUSY, syscall.EBUSY.Error(),
		},
		"a writer that gives up": {saver{sync, rename}, halfway(io.ErrNoProgress), io.ErrNoProgress, io.ErrNoProgress.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path := put(t, dir, "a.maze", "old")
			err := c.saver.save(t.Context(), File{Path: path, Write: c.write})
			if wantError(t, err, path+": cannot be saved", c.words, "old file is unchanged"); !errors.Is(err, c.cause) {
				t.Errorf("the cause is lost: %v", err)
			}
			if got := contents(t, path); got != "old" {
				t.Errorf("the file holds %.20q", got)
			}
			wantFolder(t, dir, "a.maze")
		})
	}
}

func TestAnExportThatFailsReplacesNoneOfItsFiles(t *testing.T) {
	dir := t.TempDir()
	first := put(t, dir, "a-1.txt", "old")
	put(t, dir, "a-3.txt/in the way", "")
	wantError(t, WriteFile(filepath.Join(dir, "a.txt"), everyFeature(t), Text), "a-3.txt: cannot be saved")
	if got := contents(t, first); got != "old" {
		t.Errorf("the first file holds %q", got)
	}
	wantFolder(t, dir, "a-1.txt", "a-3.txt")
}

func TestTheDataIsSyncedBeforeTheRename(t *testing.T) {
	path := put(t, t.TempDir(), "a.maze", "old")
	var synced string
	err := saver{
		sync: func(f *os.File) error {
			synced = contents(t, f.Name()) + " beside " + contents(t, path)
			return nil
		},
		rename: os.Rename,
	}.save(t.Context(), File{Path: path, Write: writeString("new")})
	if err != nil || synced != "new beside old" || contents(t, path) != "new" {
		t.Errorf("synced %q, then the file held %q: %v", synced, contents(t, path), err)
	}
}

func TestAPanicLeavesNoTemporaryFile(t *testing.T) {
	dir := t.TempDir()
	defer func() {
		if recover() == nil {
			t.Error("the panic was swallowed")
		}
		wantFolder(t, dir)
	}()
	SafeSave(filepath.Join(dir, "a.maze"), func(io.Writer) error { panic("bug") })
}

func TestPlacesThatCannotBeSavedTo(t *testing.T) {
	dir := t.TempDir()
	wantError(t, SafeSave(filepath.Join(dir, "absent", "a.maze"), writeString("new")), "the folder does not exist")
	wantError(t, SafeSave(dir, writeString("new")), "it is a folder")

	path := put(t, dir, "a.maze", "old")
	if err := os.Chmod(path, 0o444); err != nil {
		t.Fatal(err)
	}
	err := SafeSave(path, writeString("new"))
	if wantError(t, err, "the file is read-only"); !errors.Is(err, fs.ErrPermission) || contents(t, path) != "old" {
		t.Errorf("a read-only file holds %q after %v", contents(t, path), err)
	}
}

func TestTheLongestNameCanBeSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 250)+".maze")
	if err := SafeSave(path, writeString("new")); err != nil || contents(t, path) != "new" {
		t.Error(err)
	}
}

func TestACancelledSaveLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	first := put(t, dir, "a", "old")
	ctx, cancel := context.WithCancel(t.Context())
	endless := func(w io.Writer) (err error) {
		cancel()
		for err == nil {
			_, err = w.Write(make([]byte, 1<<10))
		}
		return err
	}
	err := SaveAll(ctx, File{Path: first, Write: writeString("new"), Backup: first + ".bak"}, File{Path: filepath.Join(dir, "b"), Write: endless})
	if !errors.Is(err, context.Canceled) || contents(t, first) != "old" {
		t.Errorf("after %v the first file holds %q", err, contents(t, first))
	}
	wantFolder(t, dir, "a")
}
