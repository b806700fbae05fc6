// Package kit holds the files of a problem package that do not depend on its tests:
// the statement's text, the validators and the example submissions.
//
// A problem's folder is laid out as in the package. The programs share code through the folder
// "shared", which Files pastes in, so that each reaches a judge as one self-contained file.
package kit

import (
	"bytes"
	"embed"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed shared/*.h shared/*.py maze-with-keys puzzle-rooms cross-the-maze
var sources embed.FS

// Files returns a problem's files by their paths in a package.
func Files(problem string) (map[string][]byte, error) {
	inclusion := regexp.MustCompile(`^(?:#include "(.+)"|from (\w+) import \*)\n$`)
	files := map[string][]byte{}
	err := fs.WalkDir(sources, problem, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := read(name)
		var whole []byte
		for line := range bytes.Lines(source) {
			if match := inclusion.FindSubmatch(line); match != nil && err == nil {
				line, err = readIncluded(problem, string(match[1]), string(match[2]))
			}
			whole = append(whole, line...)
		}
		files[strings.TrimPrefix(name, problem+"/")] = whole
		return err
	})
	return files, err
}

// readIncluded returns a C++ file, or else a Python module, with a blank line before it.
func readIncluded(problem, cppFile, pythonModule string) ([]byte, error) {
	name := cppFile
	if name == "" {
		name = pythonModule + ".py"
	}
	source, err := read(path.Join("shared", name))
	if errors.Is(err, fs.ErrNotExist) {
		source, err = read(path.Join(problem, "attachments", name))
	}
	return append([]byte("\n"), source...), err
}

// read undoes the line endings of a Windows checkout, which a judge would refuse.
func read(name string) ([]byte, error) {
	source, err := sources.ReadFile(name)
	return bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), err
}
