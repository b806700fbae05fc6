package legend

import (
	"strings"
	"testing"

	"mazewright/level"
)

func TestLegendsAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "",
		"X=wall, S = Start,G=exit": "X=wall,S=start,G=exit",
		"==wall,,=floor, =rope,":   "==wall,comma=floor,space=rope",
		"+=key-b,+=door-z":         "+=door-Z",
		"#FF00aa=exit,-1=floor":    "#ff00aa=exit,-1=floor",
		"layer:Rocks, big=wall":    "layer:Rocks, big=wall",
	} {
		if got, err := Parse(text); err != nil || got.String() != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
	for text, want := range map[string]string{"X=wal": `"wal" is not a meaning; use wall, floor`, "X=wall,S": `"S" has no meaning`} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v; want %q", text, err, want)
		}
	}
}

func TestEveryTileHasAMeaningThatReadsBack(t *testing.T) {
	for _, kind := range level.Kinds() {
		for _, tile := range kind.Tiles() {
			if m, err := ParseMeaning(Of(tile).String()); err != nil || m.Tile() != tile {
				t.Errorf("%v comes back as %v, %v", tile, m, err)
			}
		}
	}
}
