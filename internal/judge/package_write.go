package judge

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/internal/judge/kit"
)

// ExistsError says that the folder for a package is already taken. Nothing was written.
type ExistsError struct {
	Dir string
	// IsPackage reports whether it holds a package, which PackageOptions.Replace would replace.
	IsPackage bool
}

func (e *ExistsError) Error() string {
	if e.IsPackage {
		return e.Dir + " already holds a problem package"
	}
	return e.Dir + " already exists and is not a Mazewright problem package; choose a new or empty folder"
}

// claim returns the paths in dir that a new package displaces: none, unless it may replace a package.
func claim(dir string, replace bool) (displaced []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil, nil
	}
	if info, statErr := os.Stat(dir); err != nil && (statErr != nil || info.IsDir()) {
		return nil, err
	}
	old, err := problemOfPackage(dir)
	if err != nil || !replace {
		return nil, &ExistsError{Dir: dir, IsPackage: err == nil}
	}
	files, err := kit.Files(old.String())
	return append(slices.Sorted(maps.Keys(files)), dataFolder, metadataFile, dmojFile, dmojChecker), err
}

// install puts files into dir in place of the displaced paths, and leaves all else there alone.
// It writes them aside first and then only renames, so a failure leaves dir as it was.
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
	done := 0
	for err == nil && done < len(moves) {
		if err = moves[done].make(root); err == nil {
			done++
		}
	}
	if err != nil {
		for _, m := range slices.Backward(moves[:done]) {
			if undoErr := root.Rename(m.to, m.from); undoErr != nil {
				return fmt.Errorf("%w; the old files are in %s", err, filepath.Join(stagePath, "old"))
			}
		}
	}
	return errors.Join(err, root.RemoveAll(stage))
}

type move struct{ from, to string }

func (m move) make(root *os.Root) error {
	if err := root.MkdirAll(filepath.Dir(m.to), 0o777); err != nil {
		return err
	}
	return root.Rename(m.from, m.to)
}

// stageFiles writes files under stage, and returns the moves that put the old aside and the new in place.
func stageFiles(root *os.Root, stage string, files map[string][]byte, displaced []string) ([]move, error) {
	names := slices.Sorted(maps.Keys(files))
	arriving := []string{dataFolder} // as a whole, so that old and new tests never mix
	for _, name := range names {
		staged, mode := filepath.Join(stage, "new", name), fs.FileMode(0o666)
		if strings.HasPrefix(string(files[name]), "#!") {
			mode = 0o777
		}
		if err := root.MkdirAll(filepath.Dir(staged), 0o777); err != nil {
			return nil, err
		}
		if err := root.WriteFile(staged, files[name], mode); err != nil {
			return nil, err
		}
		if !strings.HasPrefix(name, dataFolder+"/") {
			arriving = append(arriving, name)
		}
	}
	var moves []move
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(displaced, arriving)))) {
		if _, err := root.Lstat(name); err == nil {
			moves = append(moves, move{name, filepath.Join(stage, "old", name)})
		}
	}
	for _, name := range arriving {
		moves = append(moves, move{filepath.Join(stage, "new", name), name})
	}
	return moves, nil
}
