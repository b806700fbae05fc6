package editor

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// floorBuiltOn opens l as a Tiled map with objects on some cells, and returns the floor that its repairs and suggestions would change.
func floorBuiltOn(t *testing.T, l *level.Level, objects []level.Cell) (cells []level.Cell) {
	var text strings.Builder
	if err := fileio.Write(&text, level.Single(l), fileio.TMX); err != nil {
		t.Fatal(err)
	}
	layer := "<objectgroup>"
	for _, c := range objects {
		layer += fmt.Sprintf(`<object type="Statue" x="%d" y="%d"/>`, 32*c.Col+16, 32*c.Row+16)
	}
	d := deskOnMap(t, writeText(t, filepath.Join(t.TempDir(), "a.tmx"), strings.Replace(text.String(), "</map>", layer+"</objectgroup></map>", 1)))
	d.Starts.Suggest(true)
	s := &d.Starts
	d.Until(t, "the searches end", func() bool { return s.Suggestions.Ready() && s.Safety.Ready() && !s.Safety.Running })
	for _, edit := range s.Suggestions.Value.Edits {
		cells = append(cells, edit.Cell)
	}
	if repairs := s.Safety.Value.Repairs; repairs != nil {
		for _, fix := range repairs.Fixes {
			cells = append(cells, fix.Cells...)
		}
	}
	return slices.DeleteFunc(cells, func(c level.Cell) bool { return l.At(c) != level.Floor })
}

func TestNoRepairOrSuggestionBuildsOnAMapsObjects(t *testing.T) {
	for _, rows := range []string{"@...A*", "@..A.a*", ".&.@?.&*", "@.a...*"} {
		l := leveltest.Parse(t, rows)
		wanted := floorBuiltOn(t, l, nil)
		if built := floorBuiltOn(t, l, wanted); len(wanted) == 0 || slices.ContainsFunc(built, func(c level.Cell) bool { return slices.Contains(wanted, c) }) {
			t.Errorf("%s: with objects on %v, it builds on %v", rows, wanted, built)
		}
	}
}
