// Package kit holds the files of a problem package that do not depend on its tests:
// the statement's text, the validators and the example submissions.
//
// A problem's folder is laid out as a package in Kattis's legacy format. The programs share code
// through the folder "shared", which Files pastes in, so that each reaches a judge as one
// self-contained file. Each file is a text/template between « and », which knows the limits by name.
package kit

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"regexp"
	"strings"
	"text/template"

	"mazewright/internal/contest"
)

//go:embed shared/*.h shared/*.py maze-with-keys puzzle-rooms cross-the-maze
var sources embed.FS

// Form is what the files of one problem may differ in.
type Form struct {
	Official bool
	Groups   []Group // none for a problem that is only passed or failed
}

// Group is a set of tests that earns its points only as a whole.
type Group struct{ Number, Points, Widest int }

// Files returns a problem's files by their paths in a package.
func Files(problem string, form Form) map[string][]byte {
	files := map[string][]byte{}
	must(fs.WalkDir(sources, problem, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, problem+"/")] = expand(name, form)
		}
		return err
	}))
	return files
}

// Driver returns the C++ that turns a solution of Maze With Keys in TopCoder's style into a program.
func Driver() []byte { return read("maze-with-keys/attachments/driver.cpp") }

func expand(name string, form Form) []byte {
	inclusion := regexp.MustCompile(`(?m)^(?:#include "(\w+\.h)"|from (\w+) import \*)\n`)
	source := inclusion.ReplaceAllFunc(read(name), func(line []byte) []byte {
		match := inclusion.FindSubmatch(line)
		if string(match[1]) == "testlib.h" {
			return line
		}
		return append([]byte("\n"), read("shared/"+cmp.Or(string(match[1]), string(match[2])+".py"))...)
	})
	limits := template.FuncMap{}
	for name, limit := range map[string]int{
		"MaxMazeSide": contest.MaxMazeSide, "MaxRooms": contest.MaxRooms, "MaxRoomWidth": contest.MaxRoomWidth,
		"MaxCrowd": contest.MaxCrowd, "MaxCrowdSide": contest.MaxCrowdSide, "MaxOfficialCells": contest.MaxOfficialCells,
	} {
		limits[name] = func() int { return limit }
	}
	var text bytes.Buffer
	must(template.Must(template.New(name).Delims("«", "»").Funcs(limits).Parse(string(source))).Execute(&text, form))
	return text.Bytes()
}

// read undoes the line endings of a Windows checkout, which a judge would refuse.
func read(name string) []byte {
	source, err := sources.ReadFile(name)
	must(err)
	return bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n"))
}

// must is for errors that only a mistake in the embedded files can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
