package judge

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"mazewright/internal/testing/leveltest"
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
	file := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func writePackage(t *testing.T, p Problem, options PackageOptions) *Package {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "new", p.ShortName())
	must(p.WritePackage(t.Context(), dir, options))
	return must(OpenPackage(dir))
}

func readDMOJ(t *testing.T, k *Package) (points []int, inputs []string) {
	t.Helper()
	var config dmojConfig
	if err := yaml.Unmarshal(must(k.read(dmojFile)), &config); err != nil {
		t.Fatal(err)
	}
	for _, batch := range config.Batches {
		points = append(points, batch.Points)
		for _, c := range batch.Cases {
			inputs = append(inputs, c.In)
			if _, err := k.read(c.Out); err != nil {
				t.Error(err)
			}
		}
	}
	return points, inputs
}

// wantSound checks what holds for any package: its tests are valid and distinct, and DMOJ is told of each.
func wantSound(t *testing.T, k *Package) {
	t.Helper()
	tests, seen := must(k.tests()), map[string]string{}
	for _, test := range tests {
		text := must(k.read(test + ".in"))
		if err := k.Problem.Validate(bytes.NewReader(text)); err != nil || seen[inputKey(text)] != "" {
			t.Errorf("%s is not valid (%v), or is the same as %q", test, err, seen[inputKey(text)])
		}
		seen[inputKey(text)] = test
	}
	if _, listed := readDMOJ(t, k); !slices.Equal(testsAmong(slices.Sorted(slices.Values(listed))), tests) {
		t.Errorf("init.yml lists %q of %q", listed, tests)
	}
}

func TestPackageKeepsToTheFormats(t *testing.T) {
	allowedName := regexp.MustCompile(`^([a-zA-Z0-9_][a-zA-Z0-9_.-]*/?)+$`)
	forEachForm(t, func(t *testing.T, p Problem) {
		k := defaultPackage(t, p)
		for name, text := range contents(t, k.Dir) {
			if !allowedName.MatchString(name) && name != timeLimitFile || !utf8.ValidString(text) || strings.ContainsAny(text, "\r«") || !strings.HasSuffix(text, "\n") {
				t.Errorf("%s has a name or a text that Kattis refuses", name)
			}
		}
		wantSound(t, k)
		// DMOJ would skip whatever followed the samples, if one failed.
		want := map[bool][]int{true: {8, 8, 19, 0}, false: {100, 0}}[p == PuzzleRooms]
		if points, inputs := readDMOJ(t, k); !slices.Equal(points, want) || len(inputs) < 20 || !within(inputs[len(inputs)-1], sampleFolder) {
			t.Errorf("points %v for %q", points, inputs)
		}
	})
}

func TestMetadata(t *testing.T) {
	for _, test := range []struct {
		problem   Problem
		options   PackageOptions
		want      map[string]string // what some files hold; of problem.yaml, all but its uuid
		absent    string
		timeLimit time.Duration
	}{
		{MazeWithKeys, PackageOptions{Author: "Us"}, map[string]string{
			metadataFile:  "name: Maze With Keys\nauthor: Us\nsource: TopCoder SRM 736\nvalidation: default\nlimits:\n    memory: 256\nkeywords: mazewright maze-with-keys\n",
			timeLimitFile: "2\n", "data/sample/01-one-door.desc": "side by side",
		}, dmojChecker, 2 * time.Second},
		{CrossTheMaze.Official(), PackageOptions{Format: Kattis2025, Author: "Us"}, map[string]string{
			metadataFile: "problem_format_version: 2025-09\ntype: pass-fail\nname: Cross the Maze\ncredits: Us\nsource: ICPC 2021 Shenyang, problem D\n" +
				"limits:\n    time_limit: 1\n    memory: 512\nkeywords: [mazewright, cross-the-maze, official]\n",
			"statement/problem.en.tex": "exactly $T$ moves", "output_validator/replay.py": "len(moves) != time", "data/sample/02-follow.yaml": "description: One follows",
			"data/sample/test_group.yaml": "output_validator_args: [case_sensitive]\n", "data/secret/test_group.yaml": "output_validator_args: [case_sensitive]\n",
		}, legacyStatement, time.Second},
		{PuzzleRooms, PackageOptions{Format: Kattis2025}, map[string]string{
			metadataFile: "type: scoring\n", "data/secret/test_group.yaml": "max_score: 35\n", "statement/problem.en.tex": `2 & 8 & $C \le 12$`,
			"data/secret/group2/test_group.yaml": "max_score: 8\nscore_aggregation: pass-fail\ninput_validator_args: [\"12\"]\noutput_validator_args: [case_sensitive]\n",
		}, "data/testdata.yaml", 5 * time.Second},
		{PuzzleRooms, PackageOptions{PassFail: true}, map[string]string{
			metadataFile: "round 3\nvalidation: custom\n", "data/secret/01-smallest.in": "1\n1\n", legacyStatement: "design is accepted.\n",
		}, "data/secret/group1/testdata.yaml", 5 * time.Second},
	} {
		k := writePackage(t, test.problem, test.options)
		files := contents(t, k.Dir)
		for name, want := range test.want {
			if got := regexp.MustCompile(`uuid: .*\n`).ReplaceAllString(files[name], ""); !strings.Contains(got, want) {
				t.Errorf("%v: %s holds\n%s", test.problem, name, got)
			}
		}
		want := Kind{test.problem, max(test.options.Format, Legacy), test.problem == PuzzleRooms && !test.options.PassFail}
		if k.Kind != want || k.Limits.Time != test.timeLimit || files[test.absent] != "" || files["data/test_group.yaml"] != "" {
			t.Errorf("it opens as %+v, or holds %s", k, test.absent)
		}
	}
}

func TestZipHoldsThePackageAsItStands(t *testing.T) {
	k := copyOfPackage(t, CrossTheMaze)
	write(t, k.Dir, timeLimitFile, "2.5\n")
	write(t, k.Dir, "private.txt", "notes")
	notes := must(k.Zip(false)).Notes()
	write(t, k.Dir, "problem.pdf", "%PDF")
	if len(notes) != 1 || len(must(k.Zip(false)).Notes()) != 0 {
		t.Fatalf("the notes are %q", notes)
	}
	zipped := zipOf(t, k, false)
	if got := string(must(fs.ReadFile(zipped, domjudgeFile))); got != "timelimit = 2.5\n" {
		t.Errorf("got %q", got)
	}
	for name, text := range contents(t, k.Dir) {
		got, err := fs.ReadFile(zipped, name)
		needed := within(name, dataFolder) || within(name, submissionsFolder) || slices.Contains([]string{metadataFile, legacyValidator, "problem.pdf"}, name)
		if needed && string(got) != text || name == "private.txt" && err == nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func zipOf(t *testing.T, k *Package, withPoints bool) fs.FS {
	var archive bytes.Buffer
	if err := must(must(OpenPackage(k.Dir)).Zip(withPoints)).Write(&archive); err != nil {
		t.Fatal(err)
	}
	return must(zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len())))
}

func TestZipStatesPointsAsDOMjudgeReadsThem(t *testing.T) {
	for _, format := range Formats() {
		k, points := writePackage(t, PuzzleRooms, PackageOptions{Format: format}), 19
		if format == Kattis2025 { // as a setter may leave it
			points = 40
			write(t, k.Dir, "data/secret/group3/test_group.yaml", "max_score: 40\n")
			write(t, k.Dir, metadataFile, strings.Replace(string(must(k.read(metadataFile))), "type: scoring", "type: [scoring]", 1))
		}
		for withPoints, want := range map[bool]map[string]string{
			false: {metadataFile: "type: pass-fail\n"},
			true: {
				metadataFile: "type: scoring\n", "data/testdata.yaml": fmt.Sprintf("range: 0 %d\n", 16+points),
				"data/secret/testdata.yaml": "on_reject: continue", "data/sample/testdata.yaml": "range: 0 0",
				"data/secret/group1/testdata.yaml": "accept_score: 8\n", "data/secret/group2/testdata.yaml": "accept_score: 8\n",
				"data/secret/group3/testdata.yaml": fmt.Sprintf("accept_score: %d\n", points),
			},
		} {
			zipped := zipOf(t, k, withPoints)
			for name, text := range want {
				if got := string(must(fs.ReadFile(zipped, name))); !strings.Contains(got, text) {
					t.Errorf("%v: %s holds %q", format, name, got)
				}
			}
			for name := range contents(t, k.Dir) {
				if _, err := fs.Stat(zipped, name); err == nil && strings.HasPrefix(path.Base(name), "test") && want[name] == "" {
					t.Errorf("%v: the zip holds %s", format, name)
				}
			}
		}
	}
	if _, err := defaultPackage(t, MazeWithKeys).Zip(true); err == nil {
		t.Error("a problem without points was offered to a scored contest")
	}
}

func FuzzPackageFiles(f *testing.F) {
	k := defaultPackage(f, PuzzleRooms)
	f.Add(must(k.read(metadataFile)), "5\n")
	f.Add(must(k.read(dmojFile)), "Café 迷路/..")
	f.Add([]byte("type: [scoring]\nkeywords: [mazewright, puzzle-rooms]\nlimits: {time_limit: .nan}\ntest_cases: [{batched: [7]}]"), "")
	f.Fuzz(func(t *testing.T, text []byte, typed string) {
		var opened Package
		if err := opened.parseMetadata(text, []byte(typed)); err == nil && (opened.Limits.Time <= 0 || opened.Limits.Memory <= 0) {
			t.Errorf("the limits are %+v", opened.Limits)
		}
		if relisted, complete := k.relist(text, []string{"data/sample/1"}); !complete && !bytes.Equal(relisted, text) {
			t.Errorf("it became %q", relisted)
		}
		if name := safeName(typed); !regexp.MustCompile(`^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$`).MatchString(name) {
			t.Errorf("%q is not safe", name)
		}
	})
}

func TestRoomGroupsHoldExactlyTheirWidths(t *testing.T) {
	widths := map[string][]int{}
	for name, text := range contents(t, defaultPackage(t, PuzzleRooms).Dir) {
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
	for _, p := range Problems() {
		first := contents(t, defaultPackage(t, p).Dir)
		for seed, same := range map[uint64]bool{1: true, 2: false} {
			if maps.Equal(first, contents(t, writePackage(t, p, PackageOptions{Seed: seed}).Dir)) != same {
				t.Errorf("%v, seed %d: same bytes is not %v", p, seed, same)
			}
		}
	}
}

func TestEverySeedGivesValidInputs(t *testing.T) {
	forEachForm(t, func(t *testing.T, p Problem) {
		for seed := range uint64(4) {
			random := newRandom(seed)
			inputs := must(plannedInputs(t.Context(), p, seed, random))
			for size := 1; size <= 33; size++ {
				inputs = append(inputs, p.randomInput(random, size))
			}
			inputs = slices.AppendSeq(inputs, p.randomInput(random, 4).variants())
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
	files := contents(t, writePackage(t, MazeWithKeys, PackageOptions{Cases: []Case{mazeCase(t, text, "@aA*.")}, Title: text, Author: "- no"}).Dir)
	var meta legacyMetadata
	if err := yaml.Unmarshal([]byte(files[metadataFile]), &meta); err != nil || meta.Name != oneLine(text) || meta.Author != "- no" {
		t.Errorf("got %+v, %v", meta, err)
	}
	heading := `\problemname{../x: "y" \# \textbackslash{}input\{z\} 100\% \textasciicircum{}\textasciicircum{}M}` + "\n%% "
	if !strings.HasPrefix(files[legacyStatement], heading) || strings.Contains(files[legacyStatement], "^^") {
		t.Errorf("the statement begins %.200s", files[legacyStatement])
	}
	const base = "data/secret/01-x-y-input-z-100-m"
	if files[base+".ans"] != "1\n" || files[base+".desc"] != "From the designer: "+oneLine(text)+"\n" {
		t.Errorf("answer %q, description %q", files[base+".ans"], files[base+".desc"])
	}
}

func mazeCase(t *testing.T, name string, rows ...string) Case {
	return OwnCase(MazeWithKeys.Of(leveltest.Parse(t, rows...)), name)
}

func TestTestsTakeSafeNames(t *testing.T) {
	for name, want := range map[string]string{
		"The Cellar": "the-cellar", "Caf\u00e9 d’Été #2": "cafe-dete-2", "迷路": "level", "../..": "level", strings.Repeat("abc ", 20): strings.Repeat("-abc", 10)[1:],
	} {
		if got := safeName(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestAnyTestCanBeASampleAndNoneComesTwice(t *testing.T) {
	cases := []Case{mazeCase(t, "Hall", "@aA*.."), mazeCase(t, "Twin", ".aA*.."), mazeCase(t, "Least", "*"), mazeCase(t, "Two", "b.A..a.B.*")}
	k := writePackage(t, MazeWithKeys, PackageOptions{Cases: cases, Samples: []string{"twin", "Door to Door"}})
	wantSound(t, k)
	want := []string{"data/sample/01-hall", "data/sample/02-two", "data/sample/03-one-door", "data/sample/04-door-to-door", "data/secret/01-least", "data/secret/02-smallest-valid"}
	if got := must(k.tests())[:len(want)]; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsWrittenAfterAnError(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "maze")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for want, options := range map[string]PackageOptions{
		"exactly one exit":        {Cases: []Case{mazeCase(t, "", "*.*")}},
		`no test is called "zed"`: {Samples: []string{"zed"}},
		"context canceled":        {Progress: func(Progress) { cancel() }},
	} {
		jobContext := t.Context()
		if options.Progress != nil {
			jobContext = ctx
		}
		if _, err := MazeWithKeys.WritePackage(jobContext, dir, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("the folder was made")
	}
}
