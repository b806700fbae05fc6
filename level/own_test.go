package level_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

var (
	boots = level.OwnTile{Symbol: '1', Name: "Boots", Rule: "gives boots"}
	water = level.OwnTile{Symbol: '≈', Name: "Water", Rule: "needs boots"}
	spawn = level.OwnTile{Symbol: '2', Rule: "starts; target"}
)

func TestOwnTilesKeepTheirSymbolsWhenTheListChanges(t *testing.T) {
	l, err := level.FromRows([]string{"@1≈*"}, boots, water)
	if err != nil || l.Cols() != 4 || l.Version() != 3 || l.Name(l.At(level.Cell{Col: 2})) != "Water" {
		t.Fatalf("got %v", err)
	}
	for want, own := range map[string][]level.OwnTile{"@1≈*": {spawn, water, boots}, "@.≈*": {water}, "@..*": nil} {
		next, err := l.WithOwnTiles(own)
		if err != nil || next.Symbols(0) != want || next.SameTiles(l) || !slices.Equal(next.OwnTiles(), own) {
			t.Errorf("with %v: %q and %v, want %s", own, next.Text(), err, want)
		}
	}
}

func TestAnOwnTileCanBeTheStart(t *testing.T) {
	l, _ := level.FromRows([]string{"@.."}, spawn)
	tile, _ := l.TileOf('2')
	l = l.With(level.Cell{Col: 2}, tile)
	if start, ok := l.Start(); !ok || start.Col != 2 || l.Symbols(0) != "..2" {
		t.Errorf("the start of %q is %v", l.Text(), start)
	}
	if _, err := level.FromRows([]string{"2.@"}, spawn); !strings.Contains(fmt.Sprint(err), "column 3: a second start") {
		t.Errorf("got %v", err)
	}
}

func TestFaultyOwnTilesAreRefused(t *testing.T) {
	var many []level.OwnTile
	for i := range level.MaxOwnTiles + 1 {
		many = append(many, level.OwnTile{Symbol: '一' + rune(i)})
	}
	if _, err := level.FromRows([]string{string(many[level.MaxOwnTiles-1].Symbol)}, many[:level.MaxOwnTiles]...); err != nil {
		t.Error(err)
	}
	for want, own := range map[string][]level.OwnTile{
		`tile '1': its symbol is already that of the tile "Boots"`: {boots, boots},
		`already that of the tile "lock"`:                          {{Symbol: '&'}},
		"cannot be shown":                                          {{Symbol: '\n'}},
		`tile '1': "fly" is no clause`:                             {{Symbol: '1', Rule: "fly"}},
		`"presses boots" cannot go with "gives boots"`:             {boots, {Symbol: '3', Rule: "presses boots"}},
		"past the limit of 180":                                    many,
	} {
		if _, err := level.FromRows([]string{"."}, own...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPortalsMayShareAnEndButNotAStart(t *testing.T) {
	l, cells := leveltest.Parse(t, "..."), leveltest.Cells([2]int{1, 1}, [2]int{1, 3}, [2]int{1, 2}, [2]int{1, 3}, [2]int{1, 3}, [2]int{1, 1})
	joined, err := l.WithMarks(level.Portal, cells)
	if end, ok := joined.PortalEnd(cells[2]); err != nil || !ok || end != cells[3] || joined.PlaysSame(l) || joined.Version() != 3 {
		t.Errorf("the second portal leads to %v (%v)", end, err)
	}
	if _, err := l.WithMarks(level.Portal, append(cells, cells[:2]...)); !strings.HasPrefix(fmt.Sprint(err), "the start of portal 4 is on") {
		t.Errorf("got %v", err)
	}
}
