package judge

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// Existing says what WritePackage does with a package that its folder already holds.
// Any other folder that is not empty is always refused.
type Existing uint8

// The choices. Under each, what Mazewright never wrote stays, outside the data folder.
const (
	Refuse         Existing = iota
	KeepChanges             // replace only what is still as Mazewright wrote it
	DiscardChanges          // replace the setter's changes and tests too
)

// ExistsError says that the folder for a package is already taken. Nothing was written.
type ExistsError struct {
	Dir       string
	IsPackage bool     // so that it can be replaced
	Changes   []string // the files and tests that the setter has changed or added
	// CanKeep reports whether they would fit the new package. Those of another problem, form or format would not.
	CanKeep bool
}

func (e *ExistsError) Error() string {
	switch {
	case !e.IsPackage:
		return e.Dir + " already exists and is not a Mazewright problem package; choose a new or empty folder"
	case !e.CanKeep:
		return e.Dir + " holds a package of another problem, form or format, with changes that would not fit this one"
	}
	return e.Dir + " already holds a problem package"
}

const (
	manifestFile    = "mazewright.json"
	manifestVersion = 1
)

// manifest records what Mazewright wrote, so that the setter's changes can be told from it.
type manifest struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"sha256"`
}

func digest(text []byte) string { return fmt.Sprintf("%x", sha256.Sum256(text)) }

// manifest returns a package's record. One from before there were any has all of its files in doubt.
func (k *Package) manifest() (manifest, error) {
	m := manifest{Files: map[string]string{}}
	text, err := k.read(manifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		for name := range k.fixedFiles("", "", "") {
			m.Files[name] = ""
		}
		return m, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err == nil && m.Version != manifestVersion {
		err = fmt.Errorf("it has version %d, and this Mazewright knows version %d", m.Version, manifestVersion)
	}
	if err != nil {
		return m, fmt.Errorf("%s: %w; without this file, all that the package holds counts as yours", k.path(manifestFile), err)
	}
	return m, nil
}

// oldFiles is what a folder holds before a package is written into it.
type oldFiles struct {
	displaced []string // to be removed or written anew
	staying   map[string][]byte
	changes   []string // those of the staying files and tests that Mazewright would otherwise write
}

// inspect returns what dir holds, if a package of some kind may be written there.
func inspect(dir string, kind Kind, existing Existing) (oldFiles, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return oldFiles{}, nil
	}
	if info, statErr := os.Stat(dir); err != nil && (statErr != nil || info.IsDir()) {
		return oldFiles{}, err
	}
	k, err := OpenPackage(dir)
	if err != nil {
		return oldFiles{}, &ExistsError{Dir: dir}
	}
	old, err := k.classifyFiles(kind, existing == DiscardChanges)
	canKeep := k.Kind == kind || len(old.changes) == 0
	if err == nil && (existing == Refuse || !canKeep) {
		err = &ExistsError{dir, true, old.changes, canKeep}
	}
	return old, err
}

// classifyFiles divides the files that a package of a new kind would touch into Mazewright's and the
// setter's. A test is the setter's as a whole if any of its files is.
func (k *Package) classifyFiles(kind Kind, discard bool) (oldFiles, error) {
	written, err := k.manifest()
	if err != nil {
		return oldFiles{}, err
	}
	names, err := k.files(".")
	if err != nil {
		return oldFiles{}, err
	}
	tests, arriving := testsAmong(names), kind.fixedFiles("", "", "")
	// The manifest and DMOJ's list are always written anew, the list with the setter's edits.
	old := oldFiles{displaced: []string{manifestFile, dmojFile}, staying: map[string][]byte{}}
	for _, name := range append(names, timeLimitFile) {
		sum, known := written.Files[name]
		if !known && arriving[name] == nil && name != dmojFile && !within(name, dataFolder) {
			continue
		}
		text, err := k.read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return oldFiles{}, err
		}
		old.staying[name] = text
		onlyRelisted := name == dmojFile && bytes.Equal(text, k.dmojConfig(tests))
		if digest(text) != sum && !onlyRelisted && !bytes.Equal(text, arriving[name]) && !discard {
			old.changes = append(old.changes, testOf(name, tests))
		}
	}
	old.changes = slices.Compact(slices.Sorted(slices.Values(old.changes)))
	for name := range old.staying {
		if !slices.Contains(old.changes, testOf(name, tests)) {
			old.displaced = append(old.displaced, name)
			delete(old.staying, name)
		}
	}
	return old, nil
}

// merge takes from a new package's files whatever the setter's stand in for, and completes it
// with the files that list the others.
func (old oldFiles) merge(kind Kind, files map[string][]byte) PackageSummary {
	summary := PackageSummary{Kept: old.changes}
	tests := testsAmong(slices.Collect(maps.Keys(old.staying)))
	ownInputs := map[string]bool{}
	for _, test := range tests {
		ownInputs[inputKey(old.staying[test+".in"])] = true
	}
	for _, test := range testsAmong(slices.Collect(maps.Keys(files))) {
		if slices.Contains(tests, test) || ownInputs[inputKey(files[test+".in"])] {
			maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, test+".") })
		} else {
			tests = append(tests, test)
		}
	}
	for _, test := range tests {
		if within(test, sampleFolder) {
			summary.Samples++
		} else {
			summary.Secret++
		}
	}

	files[dmojFile] = kind.dmojConfig(tests)
	record := manifest{manifestVersion, map[string]string{}}
	for name, text := range files {
		record.Files[name] = digest(text)
		if _, stays := old.staying[name]; stays {
			delete(files, name)
		}
	}
	text, _ := json.MarshalIndent(record, "", "  ") // strings always can
	files[manifestFile] = append(text, '\n')
	if config, stays := old.staying[dmojFile]; stays {
		var complete bool
		files[dmojFile], complete = kind.relist(config, tests)
		if !complete {
			summary.Notes = append(summary.Notes, unlistedNote)
		}
	}
	return summary
}

// inputKey is the same for two texts of one input. Only a maze's line breaks are free, and
// each follows a comma.
func inputKey(text []byte) string {
	return strings.NewReplacer(",\n ", ",", ",\n", ",").Replace(string(text))
}
