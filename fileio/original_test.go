package fileio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
)

func TestAChangeDuringASaveStopsIt(t *testing.T) {
	dir := t.TempDir()
	path := put(t, dir, "a.txt", "old")
	files := []File{textFile(filepath.Join(dir, "b.txt"), "b"), {Path: path, Write: func(w io.Writer) error {
		put(t, dir, "a.txt", "new")
		_, err := io.WriteString(w, "ours")
		return err
	}}}
	Snapshot(path).Guard(files)
	err := SaveAll(t.Context(), files...)
	if left, _ := os.ReadDir(dir); !errors.Is(err, ErrChangedOnDisk) || contents(t, path) != "new" || len(left) != 1 {
		t.Errorf("%v, leaving %v", err, left)
	}
}

func TestASaveRemovesOnlyAbandonedTemporaryFiles(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	dir, gone := t.TempDir(), ended.Process.Pid
	cases := []struct {
		name  string
		age   time.Duration
		stays bool
	}{
		{fmt.Sprintf(temporaryForm, thisMachine(), gone, 1), 0, false},
		{temporaryName(), 0, true},
		{fmt.Sprintf(temporaryForm, thisMachine()+1, gone, 1), 0, true},
		{fmt.Sprintf(temporaryForm, thisMachine()+1, gone, 2), 2 * time.Hour, false},
		{".mazewright-00000000000000ff.tmp", 2 * time.Hour, false},
		{"someone's.tmp", 2 * time.Hour, true},
	}
	for _, c := range cases {
		if err := os.Chtimes(put(t, dir, c.name, "x"), time.Time{}, time.Now().Add(-c.age)); err != nil {
			t.Fatal(err)
		}
	}
	if err := SaveAll(t.Context(), textFile(filepath.Join(dir, "a.txt"), "a")); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if _, err := os.Stat(filepath.Join(dir, c.name)); (err == nil) != c.stays {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

// meddling is a context that does something when it is first asked whether it has ended.
type meddling struct {
	context.Context
	meddle func()
}

func (m meddling) Err() error {
	m.meddle()
	return nil
}

func TestCompletingALegendKeepsWhatIsSavedMeanwhile(t *testing.T) {
	dir := leveltest.GameProject(t)
	path := put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1}`)
	_, err := CompleteLegend(meddling{t.Context(), sync.OnceFunc(func() {
		put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1, "legend": {"type:Theirs": "wall"}}`)
	})}, dir)
	if text := contents(t, path); err != nil || !strings.Contains(text, "type:Theirs") || !strings.Contains(text, "property:collides") {
		t.Errorf("%v; the legend is\n%s", err, text)
	}
}
