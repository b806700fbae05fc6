package leveltest

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"mazewright/level"
)

// DungeonCase is a shared level with its answers.
type DungeonCase struct {
	Level      *level.Level
	Map        []string // the level with each candidate start as the digit of its verdict
	Win, Stuck int      // as in [Exploration]
}

// DungeonCases reads the shared cases/dungeons.json, and skips the test if it is absent.
func DungeonCases(t testing.TB) []DungeonCase { return readCases(t, "cases/dungeons.json") }

// RuleCases reads the shared cases/rules.json, whose maps have "-" for all that is no candidate.
func RuleCases(t testing.TB) []DungeonCase { return readCases(t, "cases/rules.json") }

// drawing is a level as the shared files give it. The formats' own reader is not used, since their tests use this package.
type drawing struct {
	Rows            []string
	Tiles           []struct{ Symbol, Name, Rule string }
	Stairs, Portals [][]level.Cell
	Crates          []level.Cell
}

func readCases(t testing.TB, path string) (cases []DungeonCase) {
	t.Helper()
	data, err := os.ReadFile(Shared(t, path))
	var entries []struct {
		drawing
		Level      *drawing
		Map        []string
		Win, Stuck *int
	}
	if err == nil {
		err = json.Unmarshal(data, &entries)
	}
	if err != nil || len(entries) == 0 {
		t.Fatalf("read %d cases: %v", len(entries), err)
	}
	moves := func(n *int) int {
		if n == nil {
			return Never
		}
		return *n
	}
	for _, e := range entries {
		if e.Level != nil {
			e.drawing = *e.Level
		}
		var own []string
		for _, tile := range e.Tiles {
			own = append(own, tile.Symbol+"="+tile.Name+"="+tile.Rule)
		}
		l := Stairs(t, Own(t, e.Rows, own...), slices.Concat(e.Stairs...)...)
		l = Marked(t, Marked(t, l, level.Portal, slices.Concat(e.Portals...)...), level.Crate, e.Crates...)
		cases = append(cases, DungeonCase{l, e.Map, moves(e.Win), moves(e.Stuck)})
	}
	return cases
}
