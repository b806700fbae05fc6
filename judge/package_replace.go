package judge

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Existing says what WritePackage does with a package that its folder already holds.
// Any other folder that is not empty is always refused.
type Existing uint8

// The choices. Under each, what Mazewright never wrote stays, outside the data folder.
const (
	Refuse         Existing = iota
	KeepChanges             // replace only what Mazewright generated, and is still as it wrote it
	DiscardChanges          // replace the setter's changes and tests too
)

// ExistsError says that the folder for a package is already taken. Nothing was written.
type ExistsError struct {
	Dir       string
	IsPackage bool     // so that it can be replaced
	Changes   []string // the files and tests that the setter has changed or added, or made from levels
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
	levels    []levelTest
}

// levelTest is a test that an earlier run made from a level of the designer's, which was not given again.
// It is written anew, so it fits any format.
type levelTest struct {
	Case
	path, key string // key is that of its input
}

// inspect returns what dir holds, if a package of some kind may be written there.
func inspect(dir string, kind Kind, options PackageOptions) (oldFiles, error) {
	entries, err := os.ReadDir(dir)
	if err != nil || !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() != lockFile }) {
		return oldFiles{}, err
	}
	k, err := readPackage(dir)
	if err != nil {
		return oldFiles{}, &ExistsError{Dir: dir}
	}
	old, err := k.classifyFiles(kind, options.Existing == DiscardChanges)
	if err == nil && options.Existing != DiscardChanges {
		old.levels, err = k.levelTests(testsAmong(old.displaced), options.Cases)
	}
	canKeep := (k.Kind == kind || len(old.changes) == 0) && (k.Problem == kind.Problem || len(old.levels) == 0)
	if err == nil && (options.Existing == Refuse || !canKeep) {
		atStake := slices.Clone(old.changes)
		for _, test := range old.levels {
			atStake = append(atStake, test.path)
		}
		slices.Sort(atStake)
		err = &ExistsError{dir, true, atStake, canKeep}
	}
	return old, err
}

// levelTests returns those of the tests that were made from the designer's levels, other than the given ones.
func (k *Package) levelTests(tests []string, given []Case) (found []levelTest, err error) {
	isGiven := map[string]bool{}
	for _, c := range given {
		text, _ := c.Text() // building the package reports it
		isGiven[inputKey(text)] = true
	}
	for _, test := range slices.Sorted(slices.Values(tests)) {
		description, _ := k.read(test + k.Format.descriptionExtension()) // one without any may be the designer's
		purpose := cmp.Or(k.Format.purpose(description), ownPurpose+unnumbered(test))
		if !strings.HasPrefix(purpose, strings.TrimSpace(ownPurpose)) {
			continue
		}
		text, err := k.read(test + ".in")
		if err != nil {
			return nil, err
		}
		in, err := k.Problem.Read(bytes.NewReader(text), k.path(test+".in"))
		if err != nil {
			return nil, err
		}
		if key := inputKey(text); !isGiven[key] {
			found = append(found, levelTest{Case{in, unnumbered(test), purpose, within(test, sampleFolder)}, test, key})
		}
	}
	return found, nil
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
	arriving := testsAmong(slices.Sorted(maps.Keys(files)))
	for _, test := range arriving {
		key, place := inputKey(files[test+".in"]), test
		isLevel := strings.HasPrefix(kind.Format.purpose(files[test+kind.Format.descriptionExtension()]), ownPurpose)
		if isTaken := slices.Contains(tests, test); ownInputs[key] || isTaken && !isLevel {
			place = ""
		} else if isTaken {
			place = nextTestPath(slices.Concat(tests, arriving), path.Dir(test), unnumbered(test))
		}
		for _, extension := range []string{".in", ".ans", kind.Format.descriptionExtension()} {
			text := files[test+extension]
			delete(files, test+extension)
			if place != "" {
				files[place+extension] = text
			}
		}
		if place == "" {
			continue
		}
		tests = append(tests, place)
		if slices.ContainsFunc(old.levels, func(l levelTest) bool { return l.key == key }) {
			summary.Kept = append(summary.Kept, place)
		}
	}
	slices.Sort(summary.Kept)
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
