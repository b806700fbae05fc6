package level_test

import (
	"encoding/json"
	"testing"

	"mazewright/level"
)

func TestEveryKindIsWholeAndDistinct(t *testing.T) {
	seen := map[string]bool{}
	for _, kind := range level.Kinds() {
		if kind.Name == "" || kind.Legend == "" || kind.Group == "" || kind.Help == "" {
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
			if rule := tile.PlaysAs(); rule.PlaysAs() != rule {
				t.Errorf("%v plays as %v, which has no rule of its own", tile, rule)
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
