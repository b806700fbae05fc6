package judge

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"mazewright/judge/kit"
)

// Format is a version of Kattis's problem package format.
type Format uint8

// The formats.
const (
	Legacy Format = iota + 1
	Kattis2025
)

// Formats returns both.
func Formats() []Format { return []Format{Legacy, Kattis2025} }

// String returns the version's own name: "legacy" or "2025-09".
func (f Format) String() string { return [...]string{Legacy: "legacy", Kattis2025: "2025-09"}[f] }

// descriptionExtension is that of the file that says what a test is for.
func (f Format) descriptionExtension() string {
	return [...]string{Legacy: ".desc", Kattis2025: ".yaml"}[f]
}

// description returns the text of that file.
func (f Format) description(purpose string) []byte {
	if f == Legacy {
		return []byte(purpose + "\n")
	}
	return marshal(map[string]string{"description": purpose})
}

// purpose is the inverse of description.
func (f Format) purpose(description []byte) string {
	var fields struct{ Description string }
	if f == Legacy || yaml.Unmarshal(description, &fields) != nil {
		return strings.TrimSuffix(string(description), "\n")
	}
	return fields.Description
}

const (
	ourKeyword      = "mazewright" // with the problem's name, it is how a package is known again
	officialKeyword = "official"
	passFailType    = "pass-fail"
	scoringType     = "scoring"
	// caseSensitive means nothing to our checkers, but without it BAPCtools expects them to ignore case.
	caseSensitive = "case_sensitive"

	legacyGroupFile = "testdata.yaml"
	groupFile2025   = "test_group.yaml"
	legacyStatement = "problem_statement/problem.en.tex"
	legacyValidator = "output_validators/replay.py"
)

// legacyMetadata is problem.yaml. It states a type only where it must, since `bt upgrade` refuses one.
type legacyMetadata struct {
	Name       string      `yaml:"name"`
	UUID       string      `yaml:"uuid"`
	Author     string      `yaml:"author,omitempty"`
	Source     string      `yaml:"source"`
	Type       string      `yaml:"type,omitempty"`
	Validation string      `yaml:"validation"`
	Flags      string      `yaml:"validator_flags,omitempty"`
	Limits     limitsField `yaml:"limits"`
	Grading    struct {
		ShowGroups bool `yaml:"show_test_data_groups"`
	} `yaml:"grading,omitempty"`
	Keywords string `yaml:"keywords"`
}

type metadata2025 struct {
	Version  string      `yaml:"problem_format_version"`
	Type     string      `yaml:"type"`
	Name     string      `yaml:"name"`
	UUID     string      `yaml:"uuid"`
	Credits  string      `yaml:"credits,omitempty"`
	Source   string      `yaml:"source"`
	Limits   limitsField `yaml:"limits"`
	Keywords []string    `yaml:"keywords,flow"`
}

type limitsField struct {
	Seconds float64 `yaml:"time_limit,omitempty"`
	Memory  int     `yaml:"memory"`
}

// legacyGroup is testdata.yaml.
type legacyGroup struct {
	OnReject       string `yaml:"on_reject"`
	GraderFlags    string `yaml:"grader_flags"`
	AcceptScore    int    `yaml:"accept_score"`
	Range          string `yaml:"range"`
	ValidatorFlags string `yaml:"input_validator_flags,omitempty"`
}

// group2025 is test_group.yaml.
type group2025 struct {
	MaxScore    int      `yaml:"max_score,omitempty"`
	Aggregation string   `yaml:"score_aggregation,omitempty"`
	InputArgs   []string `yaml:"input_validator_args,flow,omitempty"`
	OutputArgs  []string `yaml:"output_validator_args,flow,omitempty"`
}

func marshal[T legacyMetadata | metadata2025 | legacyGroup | group2025 | dmojConfig | map[string]string](value T) []byte {
	text, _ := yaml.Marshal(value) // these types always can
	return text
}

// fixedFiles returns the files of a package that do not depend on its tests.
func (k Kind) fixedFiles(title, author, id string) map[string][]byte {
	rules := k.Problem.rules()
	files := kit.Files(rules.name, kit.Form{Official: k.Problem.IsOfficial(), Groups: k.groups()})
	heading := fmt.Sprintf("\\problemname{%s}\n%%%% plainproblemname: %s\n\n", latexText(title), strings.ReplaceAll(title, "^^", "^ ^"))
	files[legacyStatement] = append([]byte(heading), files[legacyStatement]...)
	meta := metadata2025{
		Version: k.Format.String(), Type: passFailType, Name: title, UUID: id, Credits: author, Source: rules.source,
		Limits: limitsField{rules.limits.Time.Seconds(), rules.limits.Memory}, Keywords: []string{ourKeyword, rules.name},
	}
	if k.Problem.IsOfficial() {
		meta.Keywords = append(meta.Keywords, officialKeyword)
	}
	if k.Scored {
		meta.Type = scoringType
	}
	if k.Problem.hasChecker() {
		files[dmojChecker] = files[legacyValidator]
	}
	if k.Format == Legacy {
		k.describeLegacy(files, meta)
	} else {
		k.describe2025(files, meta)
	}
	return files
}

// hasChecker reports whether several outputs may be right.
func (p Problem) hasChecker() bool { return p != MazeWithKeys }

func (k Kind) totalPoints() (total int) {
	for _, g := range k.groups() {
		total += g.Points
	}
	return total
}

func (k Kind) describeLegacy(files map[string][]byte, from metadata2025) {
	meta := legacyMetadata{
		Name: from.Name, UUID: from.UUID, Author: from.Credits, Source: from.Source, Validation: "default",
		Limits: limitsField{Memory: from.Limits.Memory}, Keywords: strings.Join(from.Keywords, " "),
	}
	if k.Problem.hasChecker() {
		meta.Validation, meta.Flags = "custom", caseSensitive
	}
	if k.Scored {
		meta.Type, meta.Grading.ShowGroups = scoringType, true
		groups := map[string]legacyGroup{}
		for _, g := range k.groups() {
			groups[groupFolder(g)] = scoredGroup(g.Points, fmt.Sprint(g.Widest))
		}
		maps.Copy(files, legacyScoring(groups))
	}
	files[metadataFile], files[timeLimitFile] = marshal(meta), fmt.Appendln(nil, from.Limits.Seconds)
}

// scoredGroup is a group that gives its points if all its tests are passed.
func scoredGroup(points int, validatorFlags string) legacyGroup {
	return legacyGroup{"break", "min", points, fmt.Sprint("0 ", points), validatorFlags}
}

// legacyScoring returns the files that describe some groups, by folder, and that add up their points.
func legacyScoring(groups map[string]legacyGroup) map[string][]byte {
	files, total := map[string][]byte{}, 0
	add := func(folder string, group legacyGroup) { files[path.Join(folder, legacyGroupFile)] = marshal(group) }
	for folder, group := range groups {
		add(folder, group)
		total += group.AcceptScore
	}
	all := fmt.Sprint("0 ", total)
	add(dataFolder, legacyGroup{OnReject: "continue", GraderFlags: "ignore_sample", Range: all})
	add(secretFolder, legacyGroup{OnReject: "continue", GraderFlags: "first_error accept_if_any_accepted", Range: all})
	add(sampleFolder, legacyGroup{OnReject: "continue", GraderFlags: "first_error", Range: "0 0"})
	return files
}

func (k Kind) describe2025(files map[string][]byte, meta metadata2025) {
	for old, renamed := range map[string]string{legacyStatement: "statement/problem.en.tex", legacyValidator: "output_validator/replay.py"} {
		if text, ok := files[old]; ok {
			files[renamed] = text
			delete(files, old)
		}
	}
	groups := map[string]group2025{}
	if k.Problem.hasChecker() {
		groups[sampleFolder], groups[secretFolder] = group2025{}, group2025{} // the format allows none in data itself
	}
	for _, g := range k.groups() {
		groups[secretFolder] = group2025{MaxScore: k.totalPoints(), Aggregation: "sum"}
		groups[groupFolder(g)] = group2025{MaxScore: g.Points, Aggregation: "pass-fail", InputArgs: []string{fmt.Sprint(g.Widest)}}
	}
	for folder, group := range groups {
		group.OutputArgs = []string{caseSensitive}
		files[path.Join(folder, groupFile2025)] = marshal(group)
	}
	files[metadataFile] = marshal(meta)
}

// uuid is made from the title and the tests, so that one seed gives the same bytes. It is of version 8.
func uuid(title string, files map[string][]byte) string {
	hash := sha256.New()
	hash.Write([]byte(title))
	for _, test := range testsAmong(slices.Sorted(maps.Keys(files))) {
		hash.Write(files[test+".in"])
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
