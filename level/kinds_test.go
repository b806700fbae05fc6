package level_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestEveryKindIsWholeAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, kind := range level.Kinds() {
		if kind.Name == "" || kind.Legend == "" || kind.Group == "" || kind.Help == "" || kind.Version == 0 {
			t.Errorf("%+v lacks a field", *kind)
		}
		if seen[kind.Legend] {
			t.Errorf("two kinds are called %s", kind.Legend)
		}
		seen[kind.Legend] = true
		for _, tile := range kind.Tiles() {
			if parsed, ok := level.ParseTile(rune(tile)); !ok || parsed.Kind() != kind {
				t.Errorf("%q is not read as a %s", byte(tile), kind.Name)
			}
		}
	}
}

func TestCellReadsTheJSONThatItWrites(t *testing.T) {
	want := level.Cell{Row: 2, Col: 0}
	data, err := json.Marshal(want)
	var got level.Cell
	if err != nil || string(data) != "[3,1]" || json.Unmarshal(data, &got) != nil || got != want {
		t.Errorf("%v became %s and then %v (%v)", want, data, got, err)
	}
	for _, bad := range []string{`[1]`, `[1,2,3]`, `[1.5,2]`, `"1,2"`, `{"Row":1}`} {
		if json.Unmarshal([]byte(bad), &got) == nil {
			t.Errorf("%s was read as %v", bad, got)
		}
	}
}

func TestStairsKeepTheirEndsTogether(t *testing.T) {
	ends := leveltest.Cells([2]int{1, 1}, [2]int{1, 4}, [2]int{1, 3}, [2]int{1, 2})
	l := leveltest.Stairs(t, leveltest.Parse(t, "....."), ends...)
	if end, ok := l.OtherEnd(ends[3]); !ok || end != ends[2] || !l.IsDungeon() {
		t.Errorf("the stairs on %v lead to %v", ends[3], end)
	}
	if kept := l.MoveMarks(level.Stairs, func(c level.Cell) (level.Cell, bool) { return c, c != ends[1] }); !slices.Equal(kept, ends[2:]) {
		t.Errorf("dropping one end left %v", kept)
	}
	for want, bad := range map[string][]level.Cell{
		"end 1 of stairs 2 is on row 1, column 3, and the other end is missing":                    ends[:3],
		"end 2 of stairs 1 is on row 1, column 1, as end 1 of stairs 1 is; give each its own cell": {ends[0], ends[0]},
	} {
		if _, err := l.WithMarks(level.Stairs, bad); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
