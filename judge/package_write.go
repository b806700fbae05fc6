package judge

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// install removes the displaced files from dir and puts files there. Any other file in their way is an
// error. It writes them aside first and then only renames, so a failure leaves dir as it was.
func install(dir string, files map[string][]byte, displaced []string) (err error) {
	_, statErr := os.Stat(dir)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if statErr != nil {
		defer func() {
			if err != nil {
				os.Remove(dir)
			}
		}()
	}
	root, err := os.OpenRoot(dir) // no link in an old package leads a write outside it
	if err != nil {
		return err
	}
	defer root.Close()
	stagePath, err := os.MkdirTemp(dir, ".mazewright-")
	if err != nil {
		return err
	}
	stage := filepath.Base(stagePath)

	moves, err := stageFiles(root, stage, files, displaced)
	if err == nil {
		err = makeAll(root, moves)
	}
	if errors.Is(err, errNotUndone) {
		return fmt.Errorf("%w; the old files are in %s", err, filepath.Join(stagePath, "old"))
	}
	for _, name := range displaced {
		removeEmptyFolders(root, filepath.Dir(name))
	}
	removeTree(stagePath)
	return err
}

// removeTree removes what it can of a folder. os.RemoveAll needs a system call that Wine 8 lacks.
func removeTree(path string) {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		entries, _ := os.ReadDir(path)
		for _, entry := range entries {
			removeTree(filepath.Join(path, entry.Name()))
		}
	}
	_ = os.Remove(path)
}

var errNotUndone = errors.New("the change could not be undone")

// makeAll makes all the moves or none.
func makeAll(root *os.Root, moves []move) error {
	for i, m := range moves {
		err := m.make(root)
		if err == nil {
			continue
		}
		for _, made := range slices.Backward(moves[:i]) {
			if undoErr := root.Rename(made.to, made.from); undoErr != nil {
				return errors.Join(err, errNotUndone)
			}
		}
		return err
	}
	return nil
}

// removeEmptyFolders removes a folder and those above it for as long as they are empty, since a
// judge takes an empty one for a group without tests.
func removeEmptyFolders(root *os.Root, folder string) {
	for ; folder != "."; folder = filepath.Dir(folder) {
		info, err := root.Lstat(folder)
		if err != nil || !info.IsDir() {
			return
		}
		_ = os.Remove(filepath.Join(root.Name(), folder)) // it fails for one that holds anything
	}
}

type move struct{ from, to string }

func (m move) make(root *os.Root) error {
	if _, err := root.Lstat(m.to); err == nil {
		return fmt.Errorf("%s is in the way; move it, and try again", m.to)
	}
	if err := root.MkdirAll(filepath.Dir(m.to), 0o777); err != nil {
		return err
	}
	return root.Rename(m.from, m.to)
}

// stageFiles writes files under stage, and returns the moves that put the old aside and the new in place.
func stageFiles(root *os.Root, stage string, files map[string][]byte, displaced []string) ([]move, error) {
	names := slices.Sorted(maps.Keys(files))
	for _, name := range names {
		staged := filepath.Join(stage, "new", name)
		if err := root.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
			return nil, err
		}
		if err := root.WriteFile(staged, files[name], modeFor(files[name])); err != nil {
			return nil, err
		}
	}
	var moves []move
	for _, name := range slices.Compact(slices.Sorted(slices.Values(displaced))) {
		if _, err := root.Lstat(name); err == nil {
			moves = append(moves, move{name, filepath.Join(stage, "old", name)})
		}
	}
	for _, name := range names {
		moves = append(moves, move{filepath.Join(stage, "new", name), name})
	}
	return moves, nil
}

// modeFor makes a script executable.
func modeFor(text []byte) fs.FileMode {
	if bytes.HasPrefix(text, []byte("#!")) {
		return 0o777
	}
	return 0o666
}
