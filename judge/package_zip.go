package judge

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

const domjudgeFile = "domjudge-problem.ini"

// domjudgeStatements are where DOMjudge looks for what it shows to the teams.
var domjudgeStatements = []string{"problem.pdf", "problem.html", "problem.txt"}

// zipped lists what DOMjudge has a use for.
func (k *Package) zipped() ([]string, error) {
	folders := []string{dataFolder, submissionsFolder, "attachments", "problem_statement", "statement", "input_validators", "output_validators", "output_validator"}
	names, err := k.files(".")
	return slices.DeleteFunc(names, func(name string) bool {
		top, _, _ := strings.Cut(name, "/")
		return !slices.Contains(slices.Concat(folders, domjudgeStatements, []string{metadataFile}), top)
	}), err
}

// Zip is the archive of a package that DOMjudge imports. DOMjudge takes a problem with points only into a contest
// that is scored, and any other only into one that is not.
type Zip struct {
	*Package
	WithPoints bool
}

// Zip returns the package's archive for a contest of passes and fails, or for a scored one.
func (k *Package) Zip(withPoints bool) (Zip, error) {
	if withPoints && !k.Scored {
		return Zip{}, fmt.Errorf("%s gives no points, so it does not suit a scored contest", k.Dir)
	}
	return Zip{k, withPoints}, nil
}

// Notes returns what the setter should know about the archive.
func (z Zip) Notes() (notes []string) {
	if z.Scored && !z.WithPoints {
		notes = append(notes, "The zip is for a pass-fail contest, so it has no points. For a scored contest, make it with them.")
	}
	names, _ := z.zipped() // Write reports it
	if !slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(domjudgeStatements, strings.TrimPrefix(name, "problem_statement/"))
	}) {
		notes = append(notes, "DOMjudge shows no LaTeX. To give the teams a statement, put problem.pdf in the package and make the zip again.")
	}
	return notes
}

// Write writes the package as it stands, with its time limit.
func (z Zip) Write(w io.Writer) error {
	names, err := z.zipped()
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	for _, name := range names {
		if files[name], err = os.ReadFile(z.path(name)); err != nil {
			return err
		}
	}
	own, _ := z.read(domjudgeFile) // the setter's, if any; of two lines with one key, the later holds
	files[domjudgeFile] = append(fmt.Appendf(nil, "timelimit = %g\n", z.Limits.Time.Seconds()), own...)
	if z.Scored {
		if err := z.restateScoring(files); err != nil {
			return err
		}
	}
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := addToZip(archive, name, files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}

// restateScoring takes the points out of a package's files, or puts them in the legacy format's words, since
// DOMjudge reads no others: it knows no max_score, and takes the type as one string.
func (z Zip) restateScoring(files map[string][]byte) error {
	groups := map[string]legacyGroup{}
	for name, text := range files {
		switch folder, base := path.Dir(name), path.Base(name); {
		case base == groupFile2025 && z.WithPoints && within(folder, secretFolder):
			var group struct {
				MaxScore int `yaml:"max_score"`
			}
			if err := yaml.Unmarshal(text, &group); err != nil {
				return fmt.Errorf("%s: %w", z.path(name), err)
			}
			groups[folder] = scoredGroup(group.MaxScore, "")
			fallthrough
		case base == groupFile2025, base == legacyGroupFile && !z.WithPoints:
			delete(files, name)
		}
	}
	if len(groups) > 0 {
		maps.Copy(files, legacyScoring(groups))
	}
	var meta yaml.Node
	err := yaml.Unmarshal(files[metadataFile], &meta)
	if err != nil || len(meta.Content) == 0 {
		return fmt.Errorf("%s has just changed; try again", z.path(metadataFile))
	}
	problemType := yaml.Node{Kind: yaml.ScalarNode, Value: passFailType}
	if z.WithPoints {
		problemType.Value = scoringType
	}
	*field(meta.Content[0], "type") = problemType
	files[metadataFile], err = yaml.Marshal(&meta)
	return err
}

func addToZip(archive *zip.Writer, name string, text []byte) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(modeFor(text) &^ 0o022)
	file, err := archive.CreateHeader(header)
	if err == nil {
		_, err = file.Write(text)
	}
	return err
}
