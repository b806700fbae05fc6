package prefs

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestVersion1OpensWhole(t *testing.T) {
	written := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	want := Prefs{
		Version: 1, Width: 1100, Height: 700, Theme: DarkTheme, Panel: 2,
		Folders: map[Purpose]string{Exports: "/out", Judge: "/contest", Levels: "/levels"},
		Recent:  []string{"/levels/b.maze", "/levels/a.maze"},
		Exports: []Export{{
			Source: "/levels/a.maze", Kind: "puzzle-rooms-input", Path: "/out/a.in", All: true, Widths: []int{1, 100}, Lossy: true,
			Level: 1, LevelName: "Boss", Levels: 3, First: written, Last: written.Add(time.Second),
		}},
		Command: "python3 solve.py",
	}
	if diff := cmp.Diff(want, open(t, "testdata/version1.json").Prefs); diff != "" {
		t.Error(diff)
	}
}

func TestTwoEditorsKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "preferences.json")
	first, second := open(t, path), open(t, path)
	first.Change(func(p *Prefs) { p.AddRecent("a") })
	first.Change(func(p *Prefs) { p.SetExport(Export{Source: "a", Kind: "text"}) })
	first.Wait()
	second.Change(func(p *Prefs) { p.AddRecent("b") })
	second.Change(func(p *Prefs) { p.AddRecent("a") })
	second.Wait()
	next := open(t, path)
	if diff := cmp.Diff([]string{"a", "b"}, next.Recent); diff != "" {
		t.Error(diff)
	}
	if last, _ := next.LastExport("a"); last.Kind != "text" {
		t.Errorf("the last export is %+v, want the first editor's", last)
	}
}

func TestOnlyDamagedPreferencesAreReplaced(t *testing.T) {
	for text, kept := range map[string]bool{`{"version": 2, "theme": {"name": "sepia"}}`: true, `{"version": 1, "the`: false} {
		path := filepath.Join(t.TempDir(), "preferences.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := Open(path, func(err error) { t.Error(err) })
		if err == nil {
			t.Errorf("%s opened without a word", text)
		}
		s.Change(func(p *Prefs) { p.Theme = DarkTheme })
		s.Wait()
		if after, _ := os.ReadFile(path); (string(after) == text) != kept {
			t.Errorf("%s became %s", text, after)
		}
	}
}
