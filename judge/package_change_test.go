package judge

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOnlyAPackageIsReplacedAndOnlyIfAsked(t *testing.T) {
	foreign := t.TempDir()
	write(t, foreign, metadataFile, "name: Someone else's\n")
	for _, test := range []struct {
		dir       string
		existing  Existing
		isPackage bool
	}{
		{copyOfPackage(t, MazeWithKeys).Dir, Refuse, true},
		{foreign, DiscardChanges, false},
		{foreign + "/new/..", DiscardChanges, false},
		{filepath.Join(foreign, metadataFile), DiscardChanges, false},
	} {
		before := contents(t, filepath.Dir(foreign))
		_, err := PuzzleRooms.WritePackage(t.Context(), test.dir, PackageOptions{Existing: test.existing})
		if exists, ok := errors.AsType[*ExistsError](err); !ok || exists.IsPackage != test.isPackage || len(exists.Changes) > 0 {
			t.Errorf("%s: got %v", test.dir, err)
		}
		if !maps.Equal(before, contents(t, filepath.Dir(foreign))) {
			t.Errorf("%s was changed", test.dir)
		}
	}
}

// editedPackage returns a package as a setter leaves it, with the files that are theirs and the list of their changes.
func editedPackage(t *testing.T) (k *Package, own map[string]string, changes []string) {
	k = copyOfPackage(t, MazeWithKeys)
	own = map[string]string{
		legacyStatement: "My story.\n", metadataFile: string(must(k.read(metadataFile))) + "license: cc0\n",
		"data/secret/mine.in": "{\"*.\",\"..\"}\n", "data/secret/mine.ans": "0\n", "data/sample/01-one-door.hint": "Look left.\n",
		"data/secret/twin.in": "{\"....\",\".#*.\",\"....\"}\n", "data/secret/twin.ans": "0\n",
		"notes.txt": "mine", "submissions/accepted/mine.py": "mine", "data/secret/.gitignore": "*~",
	}
	for name, text := range own {
		write(t, k.Dir, name, text)
	}
	added, _, err := k.Add(t.Context(), []Case{mazeCase(t, "Added", "*A.a")}, true)
	if err != nil {
		t.Fatal(err)
	}
	return k, own, []string{"data/sample/01-one-door", added[0].Test, "data/secret/mine", "data/secret/twin", metadataFile, legacyStatement}
}

func TestReplacingListsAndKeepsTheSettersChanges(t *testing.T) {
	k, own, changes := editedPackage(t)
	_, err := MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{})
	if exists, ok := errors.AsType[*ExistsError](err); !ok || !exists.CanKeep || !slices.Equal(exists.Changes, changes) {
		t.Fatalf("got %#v", err)
	}
	old := contents(t, k.Dir)
	for range 2 {
		summary := must(MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Seed: 2, Existing: KeepChanges}))
		if !slices.Equal(summary.Kept, changes) || summary.Samples != 3 || summary.Samples+summary.Secret != len(must(k.tests())) {
			t.Errorf("got %+v", summary)
		}
	}
	wantSound(t, k)
	files, renewed := contents(t, k.Dir), 0
	for name, text := range old {
		if own[name] != "" && files[name] != text {
			t.Errorf("%s holds %q", name, files[name])
		}
		if files[name] != text {
			renewed++
		}
	}
	if renewed < 10 {
		t.Errorf("only %d files were renewed", renewed)
	}
}

func TestChangesThatDoNotFitAreLostOnlyIfAsked(t *testing.T) {
	k, own, changes := editedPackage(t)
	_, err := PuzzleRooms.WritePackage(t.Context(), k.Dir, PackageOptions{Existing: KeepChanges})
	if exists, ok := errors.AsType[*ExistsError](err); !ok || exists.CanKeep || !slices.Equal(exists.Changes, changes) {
		t.Fatalf("got %#v", err)
	}
	must(PuzzleRooms.WritePackage(t.Context(), k.Dir, PackageOptions{Seed: 1, Existing: DiscardChanges}))
	want := contents(t, defaultPackage(t, PuzzleRooms).Dir)
	for _, name := range []string{"notes.txt", "submissions/accepted/mine.py", "data/secret/.gitignore"} {
		want[name] = own[name]
	}
	if diff := cmp.Diff(want, contents(t, k.Dir)); diff != "" {
		t.Error(diff)
	}
	if _, err := os.Stat(k.path("attachments")); err == nil {
		t.Error("an empty folder was left")
	}
}

func TestAnEditedListForDMOJKeepsItsEdits(t *testing.T) {
	k := copyOfPackage(t, MazeWithKeys)
	write(t, k.Dir, dmojFile, strings.Replace(string(must(k.read(dmojFile))), "points: 100", "points: 7 # ours", 1))
	must(MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Cases: []Case{mazeCase(t, "First", "*A.a")}, Existing: KeepChanges}))
	if wantSound(t, k); !strings.Contains(string(must(k.read(dmojFile))), "points: 7 # ours") {
		t.Error("the points were lost")
	}
	write(t, k.Dir, dmojFile, "archive: tests.zip\n")
	if _, notes, err := k.Add(t.Context(), []Case{mazeCase(t, "Second", "*B.b")}, false); err != nil || len(notes) != 1 || string(must(k.read(dmojFile))) != "archive: tests.zip\n" {
		t.Errorf("notes %q, %v", notes, err)
	}
}

// The fixtures are parts of packages: one from before there was a manifest, and one with version 1 of it.
func TestReleasedPackagesOpenAndLoseNothing(t *testing.T) {
	for fixture, changes := range map[string][]string{
		"package-0.1": {"data/sample/01-one-door", dmojFile, metadataFile},
		"manifest-1":  {metadataFile},
	} {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", fixture))); err != nil {
			t.Fatal(err)
		}
		if k := must(OpenPackage(dir)); k.Kind != (Kind{MazeWithKeys, Legacy, false}) || k.Limits != MazeWithKeys.Limits() || len(must(k.loadTests(t.Context()))) != 1 {
			t.Errorf("%s opens as %+v", fixture, k)
		}
		if summary := must(MazeWithKeys.WritePackage(t.Context(), dir, PackageOptions{Existing: KeepChanges})); !slices.Equal(summary.Kept, changes) {
			t.Errorf("%s: kept %q", fixture, summary.Kept)
		}
		write(t, dir, manifestFile, `{"version": 2}`)
		if _, err := MazeWithKeys.WritePackage(t.Context(), dir, PackageOptions{Existing: KeepChanges}); err == nil || !strings.Contains(err.Error(), "version 2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAFailedReplacementIsUndone(t *testing.T) {
	dir, outside := copyOfPackage(t, MazeWithKeys).Dir, t.TempDir()
	linked := filepath.Join(dir, "submissions")
	if err := errors.Join(os.RemoveAll(linked), os.Symlink(outside, linked)); err != nil {
		t.Skip(err)
	}
	before := contents(t, dir)
	if _, err := MazeWithKeys.WritePackage(t.Context(), dir, PackageOptions{Seed: 7, Existing: KeepChanges}); err == nil {
		t.Error("it wrote through a link that leads out of the package")
	}
	if !maps.Equal(before, contents(t, dir)) || len(contents(t, outside)) > 0 {
		t.Error("files were changed")
	}
}

func TestAddChangesNothingElse(t *testing.T) {
	k := copyOfPackage(t, PuzzleRooms)
	before := contents(t, k.Dir)
	cases := []Case{OwnCase(OfWidths(9, 4), "Two Rooms"), OwnCase(OfWidths(1), "again"), OwnCase(OfWidths(9, 4), "twice")}
	if _, _, err := k.Add(t.Context(), append(cases, OwnCase(OfWidths(101), "wide")), false); err == nil || !maps.Equal(before, contents(t, k.Dir)) {
		t.Fatalf("a room that is too wide gave %v", err)
	}
	added, _, err := k.Add(t.Context(), cases, false)
	const test, smallest = "data/secret/group2/08-two-rooms", "data/secret/group1/01-smallest"
	if want := []Addition{{"Two Rooms", test, ""}, {"again", smallest, smallest}, {"twice", test, test}}; err != nil || !slices.Equal(added, want) {
		t.Fatalf("got %v, %v", added, err)
	}
	wantSound(t, k)
	after := contents(t, k.Dir)
	before[test+".in"], before[test+".desc"], before[dmojFile] = "2\n9\n4\n", "From the designer: Two Rooms\n", after[dmojFile]
	before[test+".ans"] = string(must(OfWidths(9, 4).Solve(t.Context())))
	if diff := cmp.Diff(before, after); diff != "" {
		t.Error(diff)
	}

	added, _, err = k.Add(t.Context(), cases[1:2], true)
	if want := (Addition{"again", "data/sample/02-smallest", smallest}); err != nil || added[0] != want || string(must(k.read(want.Test+".desc"))) != before[smallest+".desc"] {
		t.Errorf("got %v, %v", added, err)
	}
	wantSound(t, k)
}

func TestReplacingLosesNoFileBehindALink(t *testing.T) {
	k := copyOfPackage(t, MazeWithKeys)
	write(t, k.Dir, legacyStatement, "My story.\n")
	if err := errors.Join(os.Rename(k.path("problem_statement"), k.path("tex")), os.Symlink("tex", k.path("problem_statement"))); err != nil {
		t.Skip(err)
	}
	before := contents(t, k.Dir)
	_, err := MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Existing: KeepChanges})
	if err == nil || !strings.Contains(err.Error(), "problem.en.tex is in the way") || !maps.Equal(before, contents(t, k.Dir)) {
		t.Errorf("got %v, and the statement is now %.40q", err, must(k.read(legacyStatement)))
	}
}

func TestAddLeavesTheFilesOfAnUnfinishedTest(t *testing.T) {
	k := copyOfPackage(t, MazeWithKeys)
	const draft = "data/sample/03-mine.desc"
	write(t, k.Dir, draft, "My notes.\n")
	added, _, err := k.Add(t.Context(), []Case{mazeCase(t, "Mine", "*A.a")}, true)
	if err != nil || added[0].Test != "data/sample/04-mine" || string(must(k.read(draft))) != "My notes.\n" {
		t.Errorf("got %v, %v", added, err)
	}
}

func TestATestMovesWithAllOfItsLargeFiles(t *testing.T) {
	k := copyOfPackage(t, MazeWithKeys)
	picture := strings.Repeat("x", maxOutput+100)
	write(t, k.Dir, "data/secret/01-smallest.png", picture)
	if _, _, err := k.Add(t.Context(), []Case{mazeCase(t, "", "*")}, true); err != nil {
		t.Fatal(err)
	}
	if got := contents(t, k.Dir)["data/sample/03-smallest.png"]; got != picture {
		t.Errorf("the picture has %d of its %d bytes", len(got), len(picture))
	}
}
