package fileio

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var cellar = []string{"...#.A.", ".#B#.#.", ".#.#.#.", ".#.#.#.", ".#b#.#.", "a#...#*"}

func TestOneMazeAsPeopleSaveIt(t *testing.T) {
	paths, err := filepath.Glob("testdata/ordinary/*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no files: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			fromDisk, err := ReadFile(path, ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			if got := fromDisk.Pack.At(0).Text(); !slices.Equal(got, cellar) {
				t.Fatalf("read %q", got)
			}
			if piped, err := Read(bytes.NewReader(data), "-", ReadOptions{}); err != nil || !piped.Pack.Equal(fromDisk.Pack) {
				t.Errorf("a stream reads differently: %v", err)
			}
			if pasted, err := ParseClipboard(string(data)); err != nil || !pasted.Equal(fromDisk.Pack.At(0)) {
				t.Errorf("the clipboard reads differently: %v", err)
			}
		})
	}
}
