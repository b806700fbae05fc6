// Package kit holds the files of a problem package that do not depend on its tests:
// the statement's text, the validators and the example submissions.
//
// A problem's folder is laid out as in the package. The programs share code through the folder
// "shared", which Files pastes in, so that each reaches a judge as one self-contained file.
package kit

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"regexp"
	"strings"
)

//go:embed shared/*.h shared/*.py maze-with-keys puzzle-rooms cross-the-maze
var sources embed.FS

// Files returns a problem's files by their paths in a package.
func Files(problem string) (map[string][]byte, error) {
	inclusion := regexp.MustCompile(`(?m)^(?:#include "(\w+\.h)"|from (\w+) import \*)\n`)
	files := map[string][]byte{}
	err := fs.WalkDir(sources, problem, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, problem+"/")] = inclusion.ReplaceAllFunc(read(name), func(line []byte) []byte {
				match := inclusion.FindSubmatch(line)
				return append([]byte("\n"), read("shared/"+cmp.Or(string(match[1]), string(match[2])+".py"))...)
			})
		}
		return err
	})
	return files, err
}

// read undoes the line endings of a Windows checkout, which a judge would refuse.
func read(name string) []byte {
	source, err := sources.ReadFile(name)
	if err != nil {
		panic(err) // only a misspelt inclusion can cause it
	}
	return bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
}
