package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"mazewright/judge/kit"
)

// The paths in a package that this code knows by name.
const (
	metadataFile      = "problem.yaml"
	timeLimitFile     = ".timelimit" // the legacy format has no place for it, but its tools read this
	dataFolder        = "data"
	sampleFolder      = "data/sample"
	secretFolder      = "data/secret"
	submissionsFolder = "submissions"
)

// Package is a problem package in a folder. Paths within it have forward slashes, and a test is
// known by the path of its input without ".in".
type Package struct {
	Dir string
	Kind
	Limits Limits
}

// Kind is what decides a package's layout and its validators.
type Kind struct {
	Problem Problem
	Format  Format
	Scored  bool // by the problem's groups
}

// OpenPackage reads the description of a package that Mazewright wrote. The setter may have edited
// it since, or upgraded it to another format. A change that was killed half way is rolled back first.
func OpenPackage(dir string) (*Package, error) {
	if _, err := os.Lstat(filepath.Join(dir, stageFolder)); err == nil {
		unlock, err := lockFolder(context.Background(), dir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	return readPackage(dir)
}

func readPackage(dir string) (*Package, error) {
	k := &Package{Dir: dir}
	text, err := k.read(metadataFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a problem package, since it holds no %s; choose the folder that a package was written to", dir, metadataFile)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a problem package: %w", dir, err)
	}
	timeLimit, _ := k.read(timeLimitFile) // without one, the problem's holds
	if err := k.parseMetadata(text, timeLimit); err != nil {
		return nil, fmt.Errorf("%s: %w", k.path(metadataFile), err)
	}
	return k, nil
}

// wordList is a list in YAML, or words in one string as the legacy format has it.
type wordList []string

func (w *wordList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*w = strings.Fields(node.Value)
		return nil
	}
	return node.Decode((*[]string)(w))
}

func (k *Package) parseMetadata(text, timeLimit []byte) error {
	var meta struct {
		Version        string `yaml:"problem_format_version"`
		Type, Keywords wordList
		Limits         limitsField
	}
	if err := yaml.Unmarshal(text, &meta); err != nil {
		return err
	}
	i := slices.IndexFunc(Problems(), func(p Problem) bool { return slices.Contains(meta.Keywords, p.String()) })
	if i < 0 || !slices.Contains(meta.Keywords, ourKeyword) {
		return fmt.Errorf("its keywords do not say which problem it is; they need %q and one of %s", ourKeyword, problemNames())
	}
	k.Problem = Problems()[i]
	if slices.Contains(meta.Keywords, officialKeyword) {
		k.Problem = k.Problem.Official()
	}
	k.Format = Kattis2025
	if meta.Version == "" || strings.HasPrefix(meta.Version, Legacy.String()) {
		k.Format = Legacy
	}
	k.Scored = k.Problem.HasGroups() && slices.Contains(meta.Type, scoringType)
	legacySeconds, _ := strconv.ParseFloat(strings.TrimSpace(string(timeLimit)), 64)
	seconds := cmp.Or(meta.Limits.Seconds, legacySeconds)
	const mostSeconds, mostMemory = 3600, 1 << 20
	if !(seconds >= 0 && seconds <= mostSeconds) || meta.Limits.Memory < 0 || meta.Limits.Memory > mostMemory {
		return fmt.Errorf("its limits are %g seconds and %d MB; give at most %d and %d, and above zero", seconds, meta.Limits.Memory, mostSeconds, mostMemory)
	}
	k.Limits = Limits{time.Duration(seconds * float64(time.Second)), meta.Limits.Memory}.or(k.Problem.Limits())
	return nil
}

func (k *Package) path(name string) string { return filepath.Join(k.Dir, filepath.FromSlash(name)) }

// read is for texts that are parsed: it stops a little past maxOutput.
func (k *Package) read(name string) ([]byte, error) {
	file, err := os.Open(k.path(name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readBounded(file)
}

// files lists what a folder of the package holds, at any depth and in order. As on a judge, hidden
// files do not count.
func (k *Package) files(folder string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(k.Dir), folder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return fmt.Errorf("%s: %w", k.Dir, err)
		case name != "." && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// tests lists the tests in the judge's order.
func (k *Package) tests() ([]string, error) {
	files, err := k.files(dataFolder)
	return testsAmong(files), err
}

func testsAmong(files []string) (tests []string) {
	for _, file := range files {
		test, isInput := strings.CutSuffix(file, ".in")
		// These are for trying the validators, and no submission sees them.
		forValidators := strings.HasPrefix(file, "data/invalid_") || within(file, "data/valid_output")
		if isInput && within(file, dataFolder) && !forValidators {
			tests = append(tests, test)
		}
	}
	return tests
}

// testOf returns the test that a file belongs to, or the file itself if it belongs to none.
func testOf(file string, tests []string) string {
	for stem := file; path.Ext(stem) != ""; {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
		if slices.Contains(tests, stem) {
			return stem
		}
	}
	return file
}

func within(name, folder string) bool { return strings.HasPrefix(name, folder+"/") }

func (k Kind) groups() []kit.Group {
	if k.Scored {
		return k.Problem.rules().groups
	}
	return nil
}

func groupFolder(g kit.Group) string { return fmt.Sprintf("%s/group%d", secretFolder, g.Number) }

// folderFor returns the folder of the samples, or else that of the first group that can hold a test.
func (k Kind) folderFor(c Case) string {
	if c.Sample {
		return sampleFolder
	}
	for _, g := range k.groups() {
		if slices.Max(c.Widths) <= g.Widest {
			return groupFolder(g)
		}
	}
	return secretFolder
}
