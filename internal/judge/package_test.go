package judge

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func mazePackage(t *testing.T, options PackageOptions) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", "maze")
	must(MazeWithKeys.Package(t.Context(), dir, options))
	return dir
}

func TestPackageKeepsToTheFormats(t *testing.T) {
	allowedName := regexp.MustCompile(`^([a-zA-Z0-9_][a-zA-Z0-9_.-]*/?)+$`)
	forEachProblem(t, func(t *testing.T, p Problem) {
		files := contents(t, defaultPackage(t, p))
		var inputs []string
		for name, text := range files {
			if !allowedName.MatchString(name) || !utf8.ValidString(text) || strings.Contains(text, "\r") || !strings.HasSuffix(text, "\n") {
				t.Errorf("%s has a name or an encoding that Kattis refuses", name)
			}
			if path.Ext(name) == ".in" {
				inputs = append(inputs, name)
				if err := p.Validate(strings.NewReader(text)); err != nil {
					t.Errorf("%s:%v", name, err)
				}
			}
		}
		var dmoj dmojConfig
		if err := yaml.Unmarshal([]byte(files[dmojFile]), &dmoj); err != nil {
			t.Fatal(err)
		}
		var listed []string
		var points []int
		for _, batch := range dmoj.Batches {
			points = append(points, batch.Points)
			for _, c := range batch.Cases {
				listed = append(listed, c.In)
				if files[c.Out] == "" {
					t.Errorf("%s is missing", c.Out)
				}
			}
		}
		if slices.Sort(inputs); !slices.Equal(inputs, listed) || len(listed)-len(dmoj.Batches[0].Cases) < 20 {
			t.Errorf("init.yml lists %q of %q", listed, inputs)
		}
		if p == PuzzleRooms && !slices.Equal(points, []int{0, 8, 8, 19}) {
			t.Errorf("points %v", points)
		}
		if custom := strings.Contains(files[metadataFile], "validation: custom"); custom != (p != MazeWithKeys) || custom != (files[dmoj.Checker] != "") {
			t.Errorf("checker %s with\n%s", dmoj.Checker, files[metadataFile])
		}
	})
}

func TestRoomGroupsHoldExactlyTheirWidths(t *testing.T) {
	widths := map[string][]int{}
	for name, text := range contents(t, defaultPackage(t, PuzzleRooms)) {
		if path.Ext(name) == ".in" {
			widths[path.Dir(name)] = append(widths[path.Dir(name)], read(t, PuzzleRooms, text).Widths...)
		}
	}
	narrowest := 1
	for i, widest := range []int{6, 12, 100} {
		got := slices.Compact(slices.Sorted(slices.Values(widths["data/secret/group"+string(rune('1'+i))])))
		if from := slices.Index(got, narrowest); from < 0 || !slices.Equal(got[from:], span(narrowest, widest)) {
			t.Errorf("group %d has widths %v", i+1, got)
		}
		narrowest = widest + 1
	}
}

func TestOneSeedGivesTheSameBytes(t *testing.T) {
	forEachProblem(t, func(t *testing.T, p Problem) {
		first := contents(t, defaultPackage(t, p))
		for seed, same := range map[uint64]bool{1: true, 2: false} {
			dir := t.TempDir()
			must(p.Package(t.Context(), dir, PackageOptions{Seed: seed}))
			if maps.Equal(first, contents(t, dir)) != same {
				t.Errorf("seed %d: same bytes is not %v", seed, same)
			}
		}
	})
}

func TestEverySeedGivesValidInputs(t *testing.T) {
	forEachProblem(t, func(t *testing.T, p Problem) {
		for seed := range uint64(8) {
			random := newRandom(seed)
			inputs := must(plannedInputs(t.Context(), p, seed, random))
			for size := 1; size <= 33; size++ {
				inputs = append(inputs, p.rules().random(random, size))
			}
			inputs = slices.AppendSeq(inputs, p.rules().random(random, 4).variants())
			for _, in := range inputs {
				if text := must(in.Text()); p.Validate(bytes.NewReader(text)) != nil {
					t.Fatalf("seed %d: %q is not valid", seed, text)
				}
			}
		}
	})
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "../x: \"y\" #\n\\input{z} 100% ^^M"
	l := leveltest.Parse(t, "@aA*").WithInfo(level.Info{Name: text})
	dir := mazePackage(t, PackageOptions{Inputs: []Input{MazeWithKeys.Of(l)}, Title: text, Author: "- no"})
	files := contents(t, dir)
	var meta metadata
	if err := yaml.Unmarshal([]byte(files[metadataFile]), &meta); err != nil || meta.Name != oneLine(text) || meta.Author != "- no" {
		t.Errorf("got %+v, %v", meta, err)
	}
	heading := `\problemname{../x: "y" \# \textbackslash{}input\{z\} 100\% \textasciicircum{}\textasciicircum{}M}` + "\n%% "
	if !strings.HasPrefix(files[statementFile], heading) || strings.Contains(files[statementFile], "^^") {
		t.Errorf("the statement begins %.200s", files[statementFile])
	}
	const base = "data/secret/01-level-1"
	if files[base+".ans"] != "1\n" || files[base+".desc"] != "From the designer: "+oneLine(text)+"\n" {
		t.Errorf("answer %q, description %q", files[base+".ans"], files[base+".desc"])
	}
}

func TestNothingIsWrittenAfterAnError(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "maze")
	inputs := []Input{read(t, MazeWithKeys, threeStarts), MazeWithKeys.Of(leveltest.Parse(t, "*.*"))}
	_, err := MazeWithKeys.Package(t.Context(), dir, PackageOptions{Inputs: inputs})
	if _, ok := errors.AsType[*RulesError](err); !ok {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := MazeWithKeys.Package(ctx, dir, PackageOptions{Progress: func(Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}

func TestOnlyAPackageIsReplacedAndOnlyIfAsked(t *testing.T) {
	foreign := t.TempDir()
	write(t, foreign, metadataFile, "name: Someone else's\n")
	for _, test := range []struct {
		dir                string
		replace, isPackage bool
	}{
		{mazePackage(t, PackageOptions{}), false, true},
		{foreign, true, false},
		{foreign + "/new/..", true, false},
		{filepath.Join(foreign, metadataFile), true, false},
	} {
		before := contents(t, filepath.Dir(foreign))
		_, err := PuzzleRooms.Package(t.Context(), test.dir, PackageOptions{Replace: test.replace})
		if exists, ok := errors.AsType[*ExistsError](err); !ok || exists.IsPackage != test.isPackage {
			t.Errorf("%s: got %v", test.dir, err)
		}
		if !maps.Equal(before, contents(t, filepath.Dir(foreign))) {
			t.Errorf("%s was changed", test.dir)
		}
	}
}

func TestReplacingKeepsTheSettersOwnFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(defaultPackage(t, PuzzleRooms))); err != nil {
		t.Fatal(err)
	}
	want := contents(t, defaultPackage(t, MazeWithKeys))
	for _, name := range []string{"notes.txt", "submissions/accepted/mine.py"} {
		write(t, dir, name, "mine")
		want[name] = "mine"
	}
	must(MazeWithKeys.Package(t.Context(), dir, PackageOptions{Seed: 1, Replace: true}))
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedReplacementIsUndone(t *testing.T) {
	dir, outside := mazePackage(t, PackageOptions{}), t.TempDir()
	linked := filepath.Join(dir, "submissions")
	if err := errors.Join(os.RemoveAll(linked), os.Symlink(outside, linked)); err != nil {
		t.Skip(err)
	}
	before := contents(t, dir)
	if _, err := MazeWithKeys.Package(t.Context(), dir, PackageOptions{Seed: 7, Replace: true}); err == nil {
		t.Error("it wrote through a link that leads out of the package")
	}
	if !maps.Equal(before, contents(t, dir)) || len(contents(t, outside)) > 0 {
		t.Error("files were changed")
	}
}
