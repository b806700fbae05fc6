package leveltest

import (
	"os"
	"path/filepath"
	"testing"
)

// GameProject returns a copy of a small game's folder: maps/crypt.tmx for Tiled, game.ldtk, and their art.
func GameProject(t testing.TB) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(Root(), "fileio", "testdata", "project"))); err != nil {
		t.Fatal(err)
	}
	return dir
}
