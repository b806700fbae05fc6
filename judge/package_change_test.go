package judge

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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

func TestTheDesignersTestsStayUntilRemovedByName(t *testing.T) {
	hall, crypt := mazeCase(t, "Hall", "@aA*.."), mazeCase(t, "1st Crypt", "*B..b", "#####")
	k := writePackage(t, MazeWithKeys, PackageOptions{Cases: []Case{hall, crypt}, Samples: []string{"hall"}})
	own := []string{"data/sample/01-hall", "data/secret/01-1st-crypt"}
	for _, format := range []Format{Legacy, Kattis2025, Kattis2025, Legacy} {
		summary := must(MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Title: "New", Format: format, Seed: 3, Existing: KeepChanges}))
		if !slices.Equal(summary.Kept, own) {
			t.Fatalf("%v: kept %q", format, summary.Kept)
		}
	}
	fresh := writePackage(t, MazeWithKeys, PackageOptions{Cases: []Case{hall, crypt}, Samples: []string{"hall"}, Title: "New", Seed: 3})
	if diff := cmp.Diff(contents(t, fresh.Dir), contents(t, k.Dir)); diff != "" {
		t.Error(diff)
	}
	_, err := PuzzleRooms.WritePackage(t.Context(), k.Dir, PackageOptions{Existing: KeepChanges})
	if exists, ok := errors.AsType[*ExistsError](err); !ok || exists.CanKeep || !slices.Equal(exists.Changes, own) {
		t.Fatalf("got %#v", err)
	}

	if removed, _, err := k.Remove(t.Context(), []string{"1st Crypt"}); err != nil || !slices.Equal(removed, own[1:]) {
		t.Fatalf("removed %q, %v", removed, err)
	}
	wantSound(t, k)
	if summary := must(MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Existing: KeepChanges})); !slices.Equal(summary.Kept, own[:1]) {
		t.Errorf("kept %q", summary.Kept)
	}
}

func TestALevelIsNotLostToAnEditedTestOfItsName(t *testing.T) {
	k := writePackage(t, MazeWithKeys, PackageOptions{Cases: []Case{mazeCase(t, "Hall", "@aA*..")}})
	write(t, k.Dir, "data/secret/01-hall.desc", "Mine.\n")
	must(MazeWithKeys.WritePackage(t.Context(), k.Dir, PackageOptions{Cases: []Case{mazeCase(t, "Hall", "@bB*..")}, Existing: KeepChanges}))
	wantSound(t, k)
	if halls := must(filepath.Glob(k.path("data/secret/*-hall.in"))); len(halls) != 2 {
		t.Errorf("got %q", halls)
	}
}

func TestRemoveTakesAllOrNothing(t *testing.T) {
	k := copyOfPackage(t, PuzzleRooms)
	before := contents(t, k.Dir)
	for name, want := range map[string]string{"widest": "may mean data/secret/group1/", "nothing": "no test called", "": "no test called", "two-rooms": "the last test in data/sample"} {
		if _, _, err := k.Remove(t.Context(), []string{"smallest", name}); err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(before, contents(t, k.Dir)) {
			t.Errorf("%q: got %v", name, err)
		}
	}
	removed, _, err := k.Remove(t.Context(), []string{"group2/01-widest", k.path("data/secret/group1/01-smallest.in")})
	if wantSound(t, k); err != nil || len(removed) != 2 || len(contents(t, k.Dir)) != len(before)-6 {
		t.Errorf("removed %q, %v", removed, err)
	}
}

func TestAddsAtOnceTakeTurns(t *testing.T) {
	dir := copyOfPackage(t, MazeWithKeys).Dir
	var wg sync.WaitGroup
	numbers := make([]string, 8)
	for i := range numbers {
		c := mazeCase(t, fmt.Sprint("mine", i), "*Z.z"+strings.Repeat(".", i))
		wg.Go(func() {
			added, _, err := must(OpenPackage(dir)).Add(t.Context(), []Case{c}, false)
			if err != nil {
				t.Error(err)
				return
			}
			numbers[i], _, _ = strings.Cut(added[0].Test, "-")
		})
	}
	wg.Wait()
	wantSound(t, must(OpenPackage(dir)))
	if slices.Sort(numbers); len(slices.Compact(slices.Clone(numbers))) != len(numbers) {
		t.Errorf("they took %q", numbers)
	}
}

// interrupt leaves dir as a run would that is killed after some of its moves, and reports whether any were left.
func interrupt(t *testing.T, dir string, files map[string][]byte, displaced []string, made int) bool {
	root := must(os.OpenRoot(dir))
	defer root.Close()
	write(t, dir, lockFile, "")
	moves := must(stageFiles(root, files, displaced))
	for _, m := range moves[:made] {
		if err := m.make(root); err != nil {
			t.Fatal(err)
		}
	}
	return made < len(moves)
}

func TestAChangeThatIsKilledAtAnyStepIsRolledBack(t *testing.T) {
	k := copyOfPackage(t, MazeWithKeys)
	before := contents(t, k.Dir)
	files := map[string][]byte{metadataFile: []byte("new"), dmojFile: []byte(before[dmojFile]), "data/secret/group/new.in": nil}
	displaced := []string{metadataFile, dmojFile, manifestFile, legacyStatement}
	for made, more := 0, true; more; made++ {
		more = interrupt(t, k.Dir, files, displaced, made)
		must(OpenPackage(k.Dir))
		if _, err := os.Stat(k.path("data/secret/group")); err == nil || !maps.Equal(before, contents(t, k.Dir)) {
			t.Fatalf("after %d moves: %s", made, cmp.Diff(before, contents(t, k.Dir)))
		}
	}

	interrupt(t, k.Dir, files, displaced, 1+len(displaced)+len(files))
	before[metadataFile] += "license: cc0\n"
	write(t, k.Dir, metadataFile, before[metadataFile])
	if must(OpenPackage(k.Dir)); !maps.Equal(before, contents(t, k.Dir)) {
		t.Error("an edit made after the kill was lost")
	}

	dir := t.TempDir()
	interrupt(t, dir, files, nil, 2)
	must(MazeWithKeys.WritePackage(t.Context(), dir, PackageOptions{Seed: 1}))
	if diff := cmp.Diff(contents(t, defaultPackage(t, MazeWithKeys).Dir), contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}
