package cli

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
)

// docExample is one "$ " line of a console block, with the lines below it.
type docExample struct {
	line    int
	command string
	output  string
}

// TestExamplesInTheDocs runs every console block of the manual. The blocks of a page run in order,
// in one folder that starts with a copy of examples/. An output line "..." stands for any lines.
func TestExamplesInTheDocs(t *testing.T) {
	tooltest.Require(t, "sh")
	root := os.DirFS(leveltest.Root())
	total := 0
	for _, page := range manualPages(t, root) {
		text, err := fs.ReadFile(root, page)
		if err != nil {
			t.Fatal(err)
		}
		examples := parseDocExamples(string(text))
		if len(examples) == 0 {
			continue
		}
		total += len(examples)
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			for _, fault := range runDocExamples(folderWithExamples(t), examples) {
				t.Errorf("%s:%s", page, fault)
			}
		})
	}
	if total == 0 {
		t.Error("found no console block")
	}
}

func TestWrongExamplesAreCaught(t *testing.T) {
	tooltest.Require(t, "sh")
	for block, faults := range map[string]int{
		"$ echo a\na":                      0,
		"$ echo a\nb":                      1,
		"$ echo a":                         1,
		"$ echo a; echo b; echo c\n...\nc": 0,
		"$ echo a; echo b\n...\na":         1,
		"$ false":                          1,
		"$ false\n$ echo $?\n1":            0,
		"$ echo a \\\n  b\na b":            0,
	} {
		if got := runDocExamples(t.TempDir(), parseDocExamples("```console\n"+block+"\n```\n")); len(got) != faults {
			t.Errorf("%q: got faults %q, want %d", block, got, faults)
		}
	}
}

func manualPages(t *testing.T, root fs.FS) []string {
	pages, _ := fs.Glob(root, "*.md")
	err := fs.WalkDir(root, "docs", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".md") {
			pages = append(pages, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func folderWithExamples(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(leveltest.Root(), "examples"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func parseDocExamples(page string) []docExample {
	var examples []docExample
	var current *docExample
	inBlock, indent := false, ""
	for i, line := range strings.Split(strings.ReplaceAll(page, "\r\n", "\n"), "\n") {
		line = strings.TrimPrefix(line, indent)
		switch command, isCommand := strings.CutPrefix(line, "$ "); {
		case !inBlock && strings.TrimSpace(line) == "```console":
			inBlock, indent = true, line[:strings.Index(line, "`")]
		case !inBlock:
		case line == "```":
			inBlock, indent, current = false, "", nil
		case isCommand:
			examples = append(examples, docExample{line: i + 1, command: command})
			current = &examples[len(examples)-1]
		case current == nil:
		case strings.HasSuffix(current.command, `\`):
			current.command += "\n" + line
		default:
			current.output += line + "\n"
		}
	}
	return examples
}

// runsAProgram matches the commands that would otherwise hold a busy machine to a judge's time limit.
var runsAProgram = regexp.MustCompile(`\bjudge (test|stress|verify)\b`)

func runDocExamples(dir string, examples []docExample) (faults []string) {
	lastStatus := 0
	for i, example := range examples {
		patient := runsAProgram.ReplaceAllString(example.command, "$0 --time-limit 1m")
		cmd := exec.Command("sh", "-c", fmt.Sprintf("(exit %d); %s", lastStatus, patient))
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		lastStatus = cmd.ProcessState.ExitCode()
		statusShown := i+1 < len(examples) && examples[i+1].command == "echo $?"
		if err != nil && !statusShown {
			faults = append(faults, fmt.Sprintf("%d: $ %s\n%s%v, which no `$ echo $?` shows", example.line, example.command, output, err))
		} else if !outputPattern(example.output).Match(output) {
			diff := cmp.Diff(example.output, string(output))
			faults = append(faults, fmt.Sprintf("%d: $ %s\n(-page +program)\n%s", example.line, example.command, diff))
		}
	}
	return faults
}

func outputPattern(shown string) *regexp.Regexp {
	var pattern strings.Builder
	for line := range strings.Lines(shown) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile(`\A` + pattern.String() + `\z`)
}
