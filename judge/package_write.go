// Changing many files at once, with a rollback journal.

package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// The places in a package's folder that a change passes through.
const (
	stageFolder = ".mazewright-stage"
	newFolder   = stageFolder + "/new"
	oldFolder   = stageFolder + "/old"
	// journalFile lists the new files with their digests. While it is there, the change has not been made.
	journalFile = stageFolder + "/journal.json"
)

// install removes the displaced files from dir, which is locked, and puts files there. Any other file in their way is
// an error. After a failure dir is as it was, and after a kill the next lock makes it so.
func install(dir string, files map[string][]byte, displaced []string) error {
	root, err := os.OpenRoot(dir) // no link in an old package leads a write outside it
	if err != nil {
		return err
	}
	defer root.Close()
	moves, err := stageFiles(root, files, displaced)
	for i := 0; err == nil && i < len(moves); i++ {
		err = moves[i].make(root)
	}
	if err == nil {
		for _, name := range displaced {
			removeEmptyFolders(root, path.Dir(name))
		}
		err = root.Remove(journalFile)
	}
	return errors.Join(err, rollBack(dir))
}

// stageFiles writes files and the journal aside, and returns the moves that put the old aside and the new in place.
func stageFiles(root *os.Root, files map[string][]byte, displaced []string) (moves []move, err error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(displaced))) {
		if _, err := root.Lstat(name); err == nil {
			moves = append(moves, move{name, path.Join(oldFolder, name)})
		}
	}
	digests := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		staged := path.Join(newFolder, name)
		if err := root.MkdirAll(path.Dir(staged), 0o777); err != nil {
			return nil, err
		}
		if err := root.WriteFile(staged, files[name], modeFor(files[name])); err != nil {
			return nil, err
		}
		moves, digests[name] = append(moves, move{staged, name}), digest(files[name])
	}
	journal, _ := json.Marshal(digests) // strings always can
	const draft = journalFile + ".new"
	err = errors.Join(root.MkdirAll(oldFolder, 0o777), root.WriteFile(draft, journal, 0o666))
	return slices.Insert(moves, 0, move{draft, journalFile}), err
}

// rollBack undoes the change that a journal in dir describes, if there is one, and clears the stage.
// It can itself be killed and run again.
func rollBack(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	journal, err := root.ReadFile(journalFile)
	if err == nil {
		err = undo(root, journal)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if err != nil {
		return fmt.Errorf("cannot undo an unfinished change: %w; the old files are in %s", err, filepath.Join(dir, oldFolder))
	}
	removeTree(filepath.Join(dir, stageFolder))
	return nil
}

// undo takes out the new files and puts back the old. What the setter has written since then stays.
func undo(root *os.Root, journal []byte) error {
	var digests map[string]string
	if err := json.Unmarshal(journal, &digests); err != nil {
		return err
	}
	for name, sum := range digests {
		back := move{name, path.Join(newFolder, name)}
		if text, err := root.ReadFile(name); err == nil && digest(text) == sum && !back.isBlocked(root) {
			if err := back.make(root); err != nil {
				return err
			}
		}
		removeEmptyFolders(root, path.Dir(name))
	}
	err := fs.WalkDir(root.FS(), oldFolder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if back := (move{name, name[len(oldFolder)+1:]}); !back.isBlocked(root) {
			return back.make(root)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return root.Remove(journalFile)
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

// removeEmptyFolders removes a folder and those above it for as long as they are empty, since a
// judge takes an empty one for a group without tests.
func removeEmptyFolders(root *os.Root, folder string) {
	for ; folder != "."; folder = path.Dir(folder) {
		if info, err := root.Lstat(folder); err == nil && info.IsDir() {
			_ = os.Remove(filepath.Join(root.Name(), folder)) // it fails for one that holds anything
		}
	}
}

// makeFolder makes dir and the folders above it, and returns what removes those that it made, if they are still empty.
func makeFolder(dir string) (removeIfEmpty func(), err error) {
	var missing []string
	for folder := dir; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, folder)
		}
	}
	return func() {
		for _, folder := range missing {
			_ = os.Remove(folder)
		}
	}, os.MkdirAll(dir, 0o777)
}

type move struct{ from, to string }

func (m move) isBlocked(root *os.Root) bool {
	_, err := root.Lstat(m.to)
	return err == nil
}

func (m move) make(root *os.Root) error {
	if m.isBlocked(root) {
		return fmt.Errorf("%s is in the way; move it, and try again", m.to)
	}
	if err := root.MkdirAll(path.Dir(m.to), 0o777); err != nil {
		return err
	}
	return root.Rename(m.from, m.to)
}

// modeFor makes a script executable.
func modeFor(text []byte) fs.FileMode {
	if bytes.HasPrefix(text, []byte("#!")) {
		return 0o777
	}
	return 0o666
}
