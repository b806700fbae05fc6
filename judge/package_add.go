package judge

import (
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Addition says what became of one case that was given to Add.
type Addition struct {
	Name string // the case's
	Test string // the path of the test that holds its input now
	Was  string // that of the test that held it before, if any
}

func (a Addition) String() string {
	switch a.Was {
	case "":
		return fmt.Sprintf("Added %s.in.", a.Test)
	case a.Test:
		return fmt.Sprintf("Skipped %s, which is the same as %s.in.", oneLine(a.Name), oneLine(a.Test))
	}
	return fmt.Sprintf("Moved %s.in to %s.in.", oneLine(a.Was), a.Test)
}

// Add adds tests with their answers, and lists them for DMOJ. An input that the package holds
// already is skipped, or moved if it is to become a sample. Nothing else changes, and after an
// error nothing does.
func (k *Package) Add(ctx context.Context, cases []Case, asSamples bool) (added []Addition, notes []string, err error) {
	unlock, err := k.lock(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer unlock()
	names, err := k.files(dataFolder)
	if err != nil {
		return nil, nil, err
	}
	tests, holder := testsAmong(names), map[string]string{}
	for _, test := range tests {
		text, err := k.read(test + ".in")
		if err != nil {
			return nil, nil, err
		}
		if key := inputKey(text); holder[key] == "" { // samples come first
			holder[key] = test
		}
	}
	files, displaced := map[string][]byte{}, []string(nil)
	for _, c := range cases {
		c.Sample = asSamples
		text, err := c.Text()
		if err != nil {
			return nil, nil, err
		}
		was := holder[inputKey(text)]
		taken := slices.Concat(names, tests) // a test that still lacks its input has a number too
		a := Addition{c.Name, nextTestPath(taken, k.folderFor(c), c.Name), was}
		switch {
		case was == "":
			err = k.addTest(ctx, files, a.Test, c)
		case c.Sample && !within(was, sampleFolder):
			a.Test = nextTestPath(taken, sampleFolder, unnumbered(was))
			moved := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return testOf(name, tests) != was })
			displaced = append(displaced, moved...)
			err = k.copyFiles(files, moved, was, a.Test)
		default:
			a.Test = was
		}
		if err != nil {
			return nil, nil, err
		}
		tests = append(slices.DeleteFunc(tests, func(test string) bool { return test == was }), a.Test)
		holder[inputKey(text)], added = a.Test, append(added, a)
	}
	if len(files) == 0 {
		return added, nil, nil
	}
	notes, err = k.changeTests(files, displaced, tests)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot add to %s: %w", k.Dir, err)
	}
	return added, notes, nil
}

// changeTests installs files in place of the displaced, and lists for DMOJ the tests that the package then has.
func (k *Package) changeTests(files map[string][]byte, displaced, tests []string) (notes []string, err error) {
	if config, err := k.read(dmojFile); err == nil { // a setter who has no use for DMOJ may have removed it
		var complete bool
		files[dmojFile], complete = k.relist(config, tests)
		displaced = append(displaced, dmojFile)
		if !complete {
			notes = append(notes, unlistedNote)
		}
	}
	return notes, install(k.Dir, files, displaced)
}

// copyFiles adds the files of one test to files, under the name of another.
func (k *Package) copyFiles(files map[string][]byte, names []string, from, to string) error {
	for _, name := range names {
		text, err := os.ReadFile(k.path(name))
		if err != nil {
			return err
		}
		files[to+strings.TrimPrefix(name, from)] = text
	}
	return nil
}

// nextTestPath numbers a new test after the taken paths in its folder.
func nextTestPath(taken []string, folder, name string) string {
	last, digits := 0, 2
	for _, test := range taken {
		prefix, _, _ := strings.Cut(path.Base(test), "-")
		number, err := strconv.ParseUint(prefix, 10, 30)
		if err == nil && path.Dir(test) == folder {
			last, digits = max(last, int(number)), max(digits, len(prefix))
		}
	}
	return testPath(folder, last+1, digits, name)
}
