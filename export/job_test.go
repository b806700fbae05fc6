package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// forEveryPuzzle has an answer to all three.
func forEveryPuzzle(t *testing.T) *level.Level {
	return leveltest.Crowd(t, leveltest.Parse(t, "@a.", "#.#", "#.#", ".A*"), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{1, 3}))
}

func TestEveryKindWritesExactlyThePathsThatItLists(t *testing.T) {
	pack, err := level.NewPack(forEveryPuzzle(t), forEveryPuzzle(t))
	if err != nil {
		t.Fatal(err)
	}
	for _, kind := range Kinds() {
		if found, _ := KindByID(kind.ID); found.Title != kind.Title || found.Group != kind.Group {
			t.Errorf("%s is the ID of two kinds", kind.ID)
		}
		pack := pack
		if strings.Contains(kind.ID, "softlock") {
			pack = level.Single(leveltest.Parse(t, "*&@!&."))
		}
		output, err := Job{Kind: kind, Levels: pack, Widths: []int{2}}.Make(t.Context())
		if err != nil {
			t.Errorf("%s: %v", kind.ID, err)
			continue
		}
		dir := t.TempDir()
		path := filepath.Join(dir, "out"+kind.Extension())
		if kind.format == fileio.ThinWalls {
			output.job.Levels = level.Single(leveltest.Parse(t, "###", "#.#", "###"))
		}
		if kind.format == fileio.Sokoban {
			output.job.Levels = level.Single(leveltest.Own(t, []string{"@.1"}, "1=Target=target"))
		}
		listed, err := output.Files(path)
		if err == nil {
			_, err = Write(t.Context(), listed)
		}
		if err != nil {
			t.Errorf("%s: %v", kind.ID, err)
		}
		if written, _ := os.ReadDir(dir); len(written) != len(listed) {
			t.Errorf("%s listed %v, but wrote %v", kind.ID, listed, written)
		}
		for _, file := range listed {
			if info, err := os.Stat(file.Path); err != nil || info.Size() == 0 {
				t.Errorf("%s: %s is missing or empty", kind.ID, filepath.Base(file.Path))
			}
		}
	}
}

func TestALevelWithoutAnAnswerIsNamed(t *testing.T) {
	pack, _ := level.NewPack(forEveryPuzzle(t), leveltest.Parse(t, ".."))
	kind, _ := KindByID("plan-json")
	_, err := Job{Kind: kind, Levels: pack}.Make(t.Context())
	if outcome.KindOf(err) != outcome.Lacking || !strings.HasPrefix(err.Error(), "level 2: ") {
		t.Errorf("got %v", err)
	}
}
