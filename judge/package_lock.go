package judge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// lockFile is in a package's folder only while a run changes it, or after one was killed.
const lockFile = ".mazewright-lock"

// lockFolder waits until no other run is changing dir, and rolls back any change that a killed one left half made.
func lockFolder(ctx context.Context, dir string) (unlock func(), err error) {
	path := filepath.Join(dir, lockFile)
	lock, err := acquire(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("cannot change %s: %w", dir, err)
	}
	unlock = func() {
		if runtime.GOOS == "windows" { // which removes no file that anyone has open
			lock.Close()
		}
		os.Remove(path)
		lock.Close()
	}
	if err := rollBack(dir); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

// acquire locks the file at path. Its holder removes it, so a lock counts only on the file that is there now.
func acquire(ctx context.Context, path string) (*flock.Flock, error) {
	for {
		lock := flock.New(path, flock.SetPermissions(0o666))
		if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
			return nil, err
		}
		held, heldErr := lock.Stat()
		there, err := os.Stat(path)
		if heldErr == nil && err == nil && os.SameFile(held, there) {
			return lock, nil
		}
		lock.Close()
		if err := errors.Join(heldErr, err); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
}

// lock is lockFolder for an open package, whose description another run may have changed meanwhile.
func (k *Package) lock(ctx context.Context) (unlock func(), err error) {
	unlock, err = lockFolder(ctx, k.Dir)
	if err != nil {
		return nil, err
	}
	now, err := readPackage(k.Dir)
	if err == nil && now.Problem != k.Problem {
		err = fmt.Errorf("%s has just become a package of another problem or form", k.Dir)
	}
	if err != nil {
		unlock()
		return nil, err
	}
	*k = *now
	return unlock, nil
}
