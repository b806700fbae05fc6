package judge

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The paths in a package that this code knows by name.
const (
	metadataFile    = "problem.yaml"
	statementFile   = "problem_statement/problem.en.tex"
	outputValidator = "output_validators/replay.py"
	dataFolder      = "data"
	groupFile       = "testdata.yaml"
	dmojFile        = "init.yml"
	dmojChecker     = "checker.py"
)

// metadata is problem.yaml, in Kattis's legacy format.
type metadata struct {
	Name       string `yaml:"name"`
	UUID       string `yaml:"uuid"`
	Author     string `yaml:"author,omitempty"`
	Source     string `yaml:"source"`
	Type       string `yaml:"type"`
	Validation string `yaml:"validation"`
	Limits     struct {
		Memory int `yaml:"memory"`
	} `yaml:"limits"`
	Grading struct {
		ShowGroups bool `yaml:"show_test_data_groups"`
	} `yaml:"grading,omitempty"`
	Keywords string `yaml:"keywords"` // one is the problem's name, by which a package is known again
}

// grading is the testdata.yaml of a folder of tests.
type grading struct {
	OnReject       string `yaml:"on_reject"`
	GraderFlags    string `yaml:"grader_flags"`
	AcceptScore    int    `yaml:"accept_score"`
	Range          string `yaml:"range"`
	ValidatorFlags string `yaml:"input_validator_flags,omitempty"`
}

// dmojConfig is init.yml.
type dmojConfig struct {
	Checker     string      `yaml:"checker"`
	OutputLimit int         `yaml:"output_limit_length"`
	Batches     []dmojBatch `yaml:"test_cases"`
}

type dmojBatch struct {
	Points int        `yaml:"points"`
	Cases  []dmojCase `yaml:"batched"`
}

type dmojCase struct {
	In  string `yaml:"in"`
	Out string `yaml:"out"`
}

// describe adds the files that tell Kattis and DMOJ about the package.
func (b *builder) describe(title, author string) error {
	rules := b.problem.rules()
	meta := metadata{Name: title, UUID: b.uuid(title), Author: author, Source: rules.source, Type: "pass-fail", Validation: "default"}
	meta.Limits.Memory, meta.Keywords = rules.memoryLimit, "mazewright "+b.problem.String()
	dmoj := dmojConfig{Checker: "standard", OutputLimit: maxOutput}
	if validator, ok := b.files[outputValidator]; ok {
		meta.Validation, dmoj.Checker, b.files[dmojChecker] = "custom", dmojChecker, validator
	}
	for _, g := range b.groups {
		batch := dmojBatch{Points: g.points}
		for _, name := range b.cases[g.folder] {
			batch.Cases = append(batch.Cases, dmojCase{name + ".in", name + ".ans"})
		}
		dmoj.Batches = append(dmoj.Batches, batch)
	}
	if b.problem.isScored() {
		meta.Type, meta.Grading.ShowGroups = "scoring", true
		if err := b.describeScoring(); err != nil {
			return err
		}
	}
	heading := fmt.Sprintf("\\problemname{%s}\n%%%% plainproblemname: %s\n\n", latexText(title), strings.ReplaceAll(title, "^^", "^ ^"))
	b.files[statementFile] = append([]byte(heading), b.files[statementFile]...)
	if err := addYAML(b, dmojFile, dmoj); err != nil {
		return err
	}
	return addYAML(b, metadataFile, meta)
}

// describeScoring makes each group worth its points only as a whole, and the score their sum.
func (b *builder) describeScoring() error {
	total := 0
	gradings := map[string]grading{}
	for _, g := range b.groups {
		total += g.points
		gradings[g.folder] = grading{"break", "min", g.points, fmt.Sprint("0 ", g.points), fmt.Sprint(g.widest)}
	}
	gradings[""] = grading{OnReject: "continue", GraderFlags: "ignore_sample", Range: fmt.Sprint("0 ", total)}
	gradings[secretFolder] = grading{OnReject: "continue", GraderFlags: "first_error accept_if_any_accepted", Range: fmt.Sprint("0 ", total)}
	gradings[sampleFolder] = grading{OnReject: "continue", GraderFlags: "first_error", Range: "0 0"}
	for folder, g := range gradings {
		if err := addYAML(b, path.Join(dataFolder, folder, groupFile), g); err != nil {
			return err
		}
	}
	return nil
}

func addYAML[T metadata | grading | dmojConfig](b *builder, name string, value T) (err error) {
	b.files[name], err = yaml.Marshal(value)
	return err
}

// uuid is made from the title and the tests, so that one seed gives the same bytes. It is of version 8.
func (b *builder) uuid(title string) string {
	hash := sha256.New()
	hash.Write([]byte(title))
	for _, g := range b.groups {
		for _, name := range b.cases[g.folder] {
			hash.Write(b.files[name+".in"])
		}
	}
	id := hash.Sum(nil)
	id[6], id[8] = id[6]&0x0f|0x80, id[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

// latexText escapes the characters that LaTeX would obey.
func latexText(text string) string {
	return strings.NewReplacer(
		`\`, `\textbackslash{}`, `~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`,
		`{`, `\{`, `}`, `\}`, `$`, `\$`, `&`, `\&`, `#`, `\#`, `_`, `\_`, `%`, `\%`,
	).Replace(text)
}

// problemOfPackage returns the problem of the package that Package wrote into dir.
func problemOfPackage(dir string) (Problem, error) {
	file := filepath.Join(dir, metadataFile)
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%s is not a problem package, since it holds no %s; choose the folder that a package was written to", dir, metadataFile)
	}
	if err != nil {
		return 0, fmt.Errorf("%s is not a problem package: %w", dir, err)
	}
	var meta struct{ Keywords string } // the rest is the setter's to edit
	if err := yaml.Unmarshal(text, &meta); err != nil {
		return 0, fmt.Errorf("%s: %w", file, err)
	}
	keywords := strings.Fields(meta.Keywords)
	for _, p := range Problems() {
		if slices.Contains(keywords, "mazewright") && slices.Contains(keywords, p.String()) {
			return p, nil
		}
	}
	return 0, fmt.Errorf("%s: its keywords do not say which problem it is; they need \"mazewright\" and one of %s", file, problemNames())
}
