package fileio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

const nobody = 65534

func TestSavingKeepsPermissionsAndOwner(t *testing.T) {
	dir := t.TempDir()
	path := put(t, dir, "a.maze", "old")
	usual, err := os.Stat(path)
	if err == nil && os.Geteuid() == 0 {
		err = os.Chown(path, nobody, nobody)
	}
	if err := errors.Join(err, os.Chmod(path, 0o764)); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(path)
	fresh := filepath.Join(dir, "b.maze")
	if err := errors.Join(SafeSave(path, writeString("new")), SafeSave(fresh, writeString("new"))); err != nil {
		t.Fatal(err)
	}
	after, _ := os.Stat(path)
	if after.Mode() != 0o764 || after.Sys().(*syscall.Stat_t).Uid != before.Sys().(*syscall.Stat_t).Uid {
		t.Errorf("the mode is %v, and the owner %d", after.Mode(), after.Sys().(*syscall.Stat_t).Uid)
	}
	if info, _ := os.Stat(fresh); info.Mode() != usual.Mode() {
		t.Errorf("a new file has the mode %v, where others get %v", info.Mode(), usual.Mode())
	}
}

func TestSavingFollowsSymlinks(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	put(t, dir, "deep/real.maze", "old")
	err := errors.Join(
		os.Mkdir(at("deep/er"), 0o777), os.Symlink("deep/er", at("shortcut")),
		os.Symlink("../real.maze", at("deep/er/up.maze")), os.Symlink("shortcut/up.maze", at("chain.maze")),
		os.Symlink(at("deep/future.maze"), at("dangling.maze")), os.Symlink("loop.maze", at("loop.maze")),
	)
	if err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"chain.maze": "deep/real.maze", "dangling.maze": "deep/future.maze"} {
		if err := SafeSave(at(link), writeString("new")); err != nil {
			t.Fatal(err)
		}
		if info, _ := os.Lstat(at(link)); info.Mode()&fs.ModeSymlink == 0 || contents(t, at(target)) != "new" {
			t.Errorf("%s is now %v, and its target holds %q", link, info.Mode(), contents(t, at(target)))
		}
	}
	wantError(t, SafeSave(at("loop.maze"), writeString("new")), "symbolic links")
}

func TestAReadOnlyFolderKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := put(t, dir, "a.maze", "old")
	if err := errors.Join(os.Chmod(path, 0o666), os.Chmod(dir, 0o555), os.Chmod(filepath.Dir(dir), 0o755)); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o755)
	result := make(chan error)
	go func() {
		// Root may write anywhere, so this one thread acts as nobody. It ends with the goroutine, being locked to it.
		runtime.LockOSThread()
		syscall.Setfsuid(nobody)
		result <- SafeSave(path, writeString("new"))
	}()
	wantError(t, <-result, "the folder is read-only", "old file is unchanged")
	if got := contents(t, path); got != "old" {
		t.Errorf("the file holds %q", got)
	}
}

func TestPipesAndDescriptorsAreWrittenInPlace(t *testing.T) {
	dir := t.TempDir()
	pipe := filepath.Join(dir, "pipe.tmx")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if err := WriteFile(pipe, sample(t, TMX), TMX); err != nil {
		t.Fatal(err)
	}
	if got, _ := io.ReadAll(reader); string(got) != written(t, sample(t, TMX), TMX) {
		t.Errorf("the pipe gave %q", got)
	}
	wantFolder(t, dir, "pipe.tmx")
	wantError(t, WriteFile(pipe, everyFeature(t), Text), "holds one level")

	log, err := os.OpenFile(put(t, dir, "log", "first\n"), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if err := SafeSave(fmt.Sprint("/dev/fd/", log.Fd()), writeString("second\n")); err != nil || contents(t, log.Name()) != "first\nsecond\n" {
		t.Errorf("the log holds %q: %v", contents(t, log.Name()), err)
	}
}

func TestATilesetThatIsAPipeIsNotWaitedFor(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "set.tsx"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := ReadFile(put(t, dir, "a.tmx", tmx(`width="1" height="1"`, `<tileset firstgid="1" source="set.tsx"/>`, csvLayer("a", "1"))), ReadOptions{})
	wantWallsError(t, err, "not an ordinary file")
}
