package fileio_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestACellSizeAndAWalkingSpeedAreKept(t *testing.T) {
	pack := level.Single(leveltest.Parse(t, ".*").WithInfo(level.Info{CellSize: 0.45, WalkingSpeed: 1.2}))
	for name, format := range map[string]fileio.Format{"a.maze": fileio.Native, "a.tmx": fileio.TMX, "a.tmj": fileio.TMJ} {
		path := filepath.Join(t.TempDir(), name)
		if err := fileio.WriteFile(path, pack, format); err != nil {
			t.Fatal(err)
		}
		read, err := fileio.ReadFile(path, fileio.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if info := read.Pack.At(0).Info(); info.CellSize != 0.45 || info.WalkingSpeed != 1.2 {
			t.Errorf("%s holds %+v", name, info)
		}
		text, _ := os.ReadFile(path)
		if err := os.WriteFile(path, bytes.Replace(text, []byte("0.45"), []byte("-1"), 1), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := fileio.ReadFile(path, fileio.ReadOptions{}); err == nil || !strings.Contains(err.Error(), "cellSize") {
			t.Errorf("%s with a size of -1: %v", name, err)
		}
	}
}
