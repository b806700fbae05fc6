package editor

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func writeLevel(t *testing.T, path string, rows ...string) {
	t.Helper()
	if err := fileio.WriteFile(path, level.Single(leveltest.Parse(t, rows...)), fileio.Native); err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func deskOnFile(t *testing.T, rows ...string) (*desk, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "level.maze")
	writeLevel(t, path, rows...)
	opened, err := Open(path, fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, ".")
	d.Document.Load(opened.File, opened.Pack)
	return d, path
}

func (d *desk) save(r SaveRequest) error {
	d.t.Helper()
	var results []error
	r.Format = fileio.Native
	d.Document.Save(r, func(err error) { results = append(results, err) })
	d.Until(d.t, "the save ends", func() bool { return len(results) > 0 })
	return results[0]
}

func TestSavingChangesOnlyTheLinePainted(t *testing.T) {
	d, path := deskOnFile(t, "..", "a.", ".*")
	before := contentOf(t, path)
	if err := d.save(SaveRequest{Path: path}); err != nil || contentOf(t, path) != before {
		t.Fatalf("saving an untouched file changed it (%v)", err)
	}
	d.paint(at(2, 2))
	if err := d.save(SaveRequest{Path: path}); err != nil || d.Document.Modified() {
		t.Fatalf("modified: %v, after %v", d.Document.Modified(), err)
	}
	if want := strings.Replace(before, `"a."`, `"a#"`, 1); contentOf(t, path) != want {
		t.Errorf("the file is\n%s\nwant\n%s", contentOf(t, path), want)
	}
	d.Undo()
	if !d.Document.Modified() {
		t.Error("undoing past the save left no mark")
	}
	d.Redo()
	if d.Document.Modified() {
		t.Error("redoing to the saved state left the mark")
	}
}

func TestAnEditDuringASaveStaysModified(t *testing.T) {
	d, path := deskOnFile(t, "...")
	d.paint(at(1, 1))
	d.Document.Save(SaveRequest{Path: path, Format: fileio.Native}, func(err error) {
		if err != nil || !d.Document.Modified() {
			t.Errorf("modified: %v, after %v", d.Document.Modified(), err)
		}
	})
	d.paint(at(1, 2))
	// The second save must not take the first for another program's.
	if err := d.save(SaveRequest{Path: path}); err != nil || d.Document.Modified() {
		t.Errorf("modified: %v, after %v", d.Document.Modified(), err)
	}
}

func TestASaveThatWaitsOutlivesTheLoadingOfAnotherPack(t *testing.T) {
	d, path := deskOnFile(t, "...") // whose first look at the file is still ahead in the queue
	d.paint(at(1, 1))
	var results []error
	d.Document.Save(SaveRequest{Path: path, Format: fileio.Native}, func(err error) { results = append(results, err) })
	d.Document.Load(File{}, level.Single(leveltest.Parse(t, "a")))
	d.Until(t, "the save ends", func() bool { return len(results) > 0 })
	if results[0] != nil || !strings.Contains(contentOf(t, path), "#..") || d.Document.File().Path != "" {
		t.Errorf("saving gave %v, and the open file is %q", results[0], d.Document.File().Path)
	}
}

func TestAFailedSaveLeavesTheLevelModified(t *testing.T) {
	d, path := deskOnFile(t, "..")
	d.paint(at(1, 1))
	err := d.save(SaveRequest{Path: filepath.Join(path, "inside-a-file.maze"), Overwrite: true})
	if err == nil || !d.Document.Modified() || d.Document.File().Path != path {
		t.Errorf("modified: %v, in %s, after %v", d.Document.Modified(), d.Document.File().Path, err)
	}
}

func TestAChangedFileReloadsKeepingTheSelection(t *testing.T) {
	d, path := deskOnFile(t, "...", "...")
	selection := level.Span(at(1, 2), at(2, 3))
	d.Selection.Set(selection)
	writeLevel(t, path, "a..", "..A")
	d.Until(t, "it reloads", func() bool { return d.Level().At(at(1, 1)).IsKey() })
	if d.Selection.Area() != selection || d.Document.Modified() {
		t.Errorf("the selection is %v, and modified is %v", d.Selection.Area(), d.Document.Modified())
	}
}

func TestAChangedFileNeverSilentlyReplacesEditsOrIsReplaced(t *testing.T) {
	d, path := deskOnFile(t, "...")
	d.paint(at(1, 1))
	writeLevel(t, path, "..a")
	theirs := contentOf(t, path)
	d.Until(t, "the change is noticed", func() bool { return d.Document.OutsideChange() != nil })
	d.want("#..")

	d.Document.KeepEdits()
	if err := d.save(SaveRequest{Path: path}); !errors.Is(err, fileio.ErrChangedOnDisk) || contentOf(t, path) != theirs {
		t.Fatalf("saving gave %v", err)
	}
	writeLevel(t, path, ".ba")
	d.Until(t, "the next change is noticed", func() bool { return d.Document.OutsideChange() != nil })
	d.Document.Reload()
	d.want(".ba")
	d.Undo()
	d.want("#..")
}

func TestARemovedFileCountsAsUnsavedWork(t *testing.T) {
	d, path := deskOnFile(t, "a.A")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	d.Until(t, "it is missed", d.Document.Modified)
	if err := d.save(SaveRequest{Path: path}); err != nil || d.Document.Modified() || !strings.Contains(contentOf(t, path), "a.A") {
		t.Errorf("modified: %v, after %v", d.Document.Modified(), err)
	}
}

func (d *desk) keepIn(t *testing.T, dir string) *Recovery {
	r := NewRecovery(dir, func(err error) { t.Error(err) })
	d.changed = func() { r.Keep(d.Editor) }
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func lostIn(t *testing.T, dir string) []*Lost {
	t.Helper()
	lost, err := FindLost(dir)
	if err != nil {
		t.Fatal(err)
	}
	return lost
}

func TestOnlyTheWorkOfADeadEditorIsOffered(t *testing.T) {
	dir := t.TempDir()
	dying, path := deskOnFile(t, "...")
	living := newDesk(t, "..")
	crashed := dying.keepIn(t, dir)
	living.keepIn(t, dir)
	dying.paint(at(1, 2))
	living.paint(at(1, 1))
	// Nothing calls Flush: the copies appear by themselves.
	dying.Until(t, "both copies are written", func() bool {
		copies, _ := filepath.Glob(filepath.Join(dir, "*.maze"))
		return len(copies) == 2
	})
	if lost := lostIn(t, dir); len(lost) != 0 {
		t.Fatalf("%d copies of running editors are offered", len(lost))
	}

	if err := crashed.slot.lock.Unlock(); err != nil {
		t.Fatal(err)
	}
	lost := lostIn(t, dir)
	if len(lost) != 1 || len(lostIn(t, dir)) != 0 {
		t.Fatalf("%d copies are offered, want one, to one editor", len(lost))
	}
	next := newDesk(t, ".")
	next.Document.Restore(lost[0].File, lost[0].Pack)
	next.want(".#.")
	if !next.Document.Modified() || next.Document.File().Path != path {
		t.Errorf("modified: %v, in %s", next.Document.Modified(), next.Document.File().Path)
	}
	if err := errors.Join(next.save(SaveRequest{Path: path}), lost[0].Discard()); err != nil || len(lostIn(t, dir)) != 0 {
		t.Errorf("saving and discarding gave %v", err)
	}
}

func TestTheCopyGoesWhenNothingIsUnsaved(t *testing.T) {
	dir, d := t.TempDir(), newDesk(t, "..")
	r := d.keepIn(t, dir)
	for _, c := range []struct {
		edit  func()
		files int
	}{{func() { d.Tools.Press(at(1, 1), Modifiers{}) }, 3}, {d.Tools.Release, 3}, {d.Undo, 0}} {
		c.edit()
		if err := r.Flush(); err != nil {
			t.Fatal(err)
		}
		if entries, _ := os.ReadDir(dir); len(entries) != c.files {
			t.Errorf("there are %d files, want %d", len(entries), c.files)
		}
	}
}

func TestVersion1RecoveryFilesOpenWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/recovery-version1")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "damaged.maze"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	lost, err := FindLost(dir)
	if len(lost) != 1 || err == nil || contentOf(t, filepath.Join(dir, "damaged.maze")) != "{" {
		t.Fatalf("found %d, and said %v", len(lost), err)
	}
	walls := legend.Legend{}.WithWall("layer:Rock").WithWall("gid:7")
	want := File{
		Path: "/levels/cellar.txt", Title: "Cellar", Format: fileio.Text, Overwritable: true, Digest: "00ff", recovered: true,
		Options: fileio.ReadOptions{Format: fileio.CSV, Ends: fileio.AsDoors, Scenario: "/a.scen", Agents: 3, NoWalls: true, Legend: walls},
	}
	whole := cmp.AllowUnexported(File{}, fileio.Original{})
	if diff := cmp.Diff(want, lost[0].File, whole) + cmp.Diff(want, originOf(want).file(), whole); diff != "" {
		t.Error(diff)
	}
	if rows := lost[0].Pack.At(0).Text(); !slices.Equal(rows, []string{"@a", "A*"}) {
		t.Errorf("recovered %q", rows)
	}
}

func TestAFileIsFollowedAfterItsFolderIsMadeAgain(t *testing.T) {
	d, path := deskOnFile(t, "...")
	for _, row := range []string{"a..", "ab.", "abc"} {
		if err := os.RemoveAll(filepath.Dir(path)); err != nil {
			t.Fatal(err)
		}
		if row != "ab." { // which comes back before it is missed
			d.Until(t, "it is missed", func() bool { return d.Document.OutsideChange() != nil })
		}
		if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		writeLevel(t, path, row)
		d.Until(t, "it reloads", func() bool { return d.Level().Row(0) == row && !d.Document.Modified() })
	}
}

func TestRecoveredWorkCanBeSavedInItsOwnSymbols(t *testing.T) {
	for name, change := range map[string]func(*origin){"this release's copy": func(*origin) {}, "an older copy": func(o *origin) { o.Symbols = "" }} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "own.txt")
			if err := os.WriteFile(path, []byte("XXXXX\nXS.GX\nX...X\nXXXXX\n"), 0o666); err != nil {
				t.Fatal(err)
			}
			symbols, _ := legend.Parse("X=wall,S=start,G=exit")
			opened, err := Open(path, fileio.ReadOptions{Legend: symbols})
			if err != nil {
				t.Fatal(err)
			}
			d, kept := newDesk(t, "."), originOf(opened.File)
			change(&kept)
			d.Document.Restore(kept.file(), level.Single(opened.Pack.At(0).With(at(2, 3), level.Wall)))
			d.Until(t, "it has its symbols", func() bool { return d.Document.File().InSymbols })
			d.Document.Save(SaveRequest{Path: path, Format: fileio.Text, InSymbols: true}, func(failure error) { err = failure })
			d.Until(t, "it is saved", func() bool { return err != nil || !d.Document.Modified() })
			if got := contentOf(t, path); got != "XXXXX\nXSXGX\nX...X\nXXXXX\n" {
				t.Errorf("%v; the file is\n%s", err, got)
			}
		})
	}
}
