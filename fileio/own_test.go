package fileio

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/native"
	"mazewright/internal/sprite"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func withMarks(t rapid.TB, l *level.Level, m level.Mark, cells []level.Cell) *level.Level {
	t.Helper()
	l, err := l.WithMarks(m, cells)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// withOwn adds own tiles with awkward symbols and names, crates, portals and areas.
func withOwn(t *rapid.T, l *level.Level, f Format) *level.Level {
	rules := []string{"", "gives Red", "spends 2 red ;once", "slides", "hole", "target", `needs "<é>"; wins`, "enter up left"}
	symbols := "`" + `0129$%~-,;|"'\[{é迷🔑…“`
	if !f.HoldsSymbols() {
		symbols += " "
	}
	var own []level.OwnTile
	for _, symbol := range rapid.SliceOfNDistinct(rapid.SampledFrom([]rune(symbols)), 0, 4, rapid.ID).Draw(t, "symbols") {
		tile := level.OwnTile{Symbol: symbol, Name: awkwardText().Draw(t, "name"), Rule: rapid.SampledFrom(rules).Draw(t, "rule")}
		if rapid.Bool().Draw(t, "styled") {
			tile.Verb = awkwardText().Draw(t, "verb")
			tile.Picture, tile.Color = awkwardText().Draw(t, "picture"), sprite.RGB(rapid.Uint32().Draw(t, "colour"))
		}
		own = append(own, tile)
	}
	l, err := l.WithOwnTiles(own)
	if err != nil {
		t.Fatal(err)
	}
	for _, tile := range own {
		drawn, _ := l.TileOf(tile.Symbol)
		for _, c := range leveltest.DistinctCells(l, 8).Draw(t, "cells") {
			l = l.With(c, drawn)
		}
	}
	cell, info := rapid.SampledFrom(slices.Collect(l.Bounds().Cells())), l.Info()
	for range rapid.IntRange(0, 2).Draw(t, "areas") {
		info.Areas = append(info.Areas, level.Area{
			Name: awkwardText().Draw(t, "area"), Rect: level.Span(cell.Draw(t, "from"), cell.Draw(t, "to")), Floor: rapid.Bool().Draw(t, "floor"),
			Map: rapid.Bool().Draw(t, "map"),
		})
	}
	var portals []level.Cell
	for _, start := range leveltest.DistinctCells(l, 2).Draw(t, "portals") {
		portals = append(portals, start, cell.Draw(t, "end"))
	}
	return withMarks(t, withMarks(t, l.WithInfo(info), level.Portal, portals), level.Crate, leveltest.DistinctCells(l, 3).Draw(t, "crates"))
}

// Every later release must open testdata/version3.maze whole. Never edit it; add another for a new version.
func TestVersion3FixtureOpensWhole(t *testing.T) {
	l, err := level.FromRows([]string{`@1.."#.≈≈.`, `..3..#.2.*`},
		level.OwnTile{Symbol: '1', Name: "Red key", Rule: "gives red", Picture: "key", Color: sprite.RGB(0xd63a2f)},
		level.OwnTile{Symbol: '2', Name: "Red lock", Rule: "spends red; once", Verb: "unlock"},
		level.OwnTile{Symbol: '3', Name: "Plate", Rule: "presses weight"},
		level.OwnTile{Symbol: '"', Name: "Portcullis", Rule: "needs weight"},
		level.OwnTile{Symbol: '≈', Name: "Ice", Rule: "slides"},
		level.OwnTile{Symbol: '4', Name: "Not drawn", Rule: "hole"})
	if err != nil {
		t.Fatal(err)
	}
	l = withMarks(t, withMarks(t, l, level.Crate, leveltest.Cells([2]int{2, 2})), level.Portal, leveltest.Cells([2]int{2, 5}, [2]int{1, 7}))
	world, _ := level.FromRows([]string{"123.456"},
		level.OwnTile{Symbol: '1', Name: "Home", Rule: "starts; target"},
		level.OwnTile{Symbol: '2', Name: "Purse", Rule: "gives 5 coin; sets rich; clears debt; toggles luck"},
		level.OwnTile{Symbol: '3', Name: "Stile", Rule: "needs no debt; spends 2 coin; enter left right; leave right"},
		level.OwnTile{Symbol: '4', Name: "Belt", Rule: "carries right"},
		level.OwnTile{Symbol: '5', Name: "Bell", Rule: "resets"},
		level.OwnTile{Symbol: '6', Name: "Gate", Rule: "needs 3 coin; wins"})
	order, _ := level.ParseOrders("Red key before Red lock; Hall before Rink")
	want := packOf(t, l.WithInfo(level.Info{
		Name: "Rules of its own", PlayerText: "Weigh down the plate.\nThen skate.", CellSize: 0.5, WalkingSpeed: 1.2,
		Expect: level.Expectations{Order: order, MayGetStuck: true},
		Areas: []level.Area{
			{Name: "Hall", Rect: level.Rect{Max: level.Cell{Row: 2, Col: 5}}, Floor: true},
			{Name: "Rink", Rect: level.Span(level.Cell{Col: 7}, level.Cell{Col: 8})},
		},
	}), world.WithInfo(level.Info{
		Name: "Two maps, and every other clause",
		Areas: []level.Area{
			{Name: "town.tmx", Rect: level.Span(level.Cell{}, level.Cell{Col: 3}), Floor: true, Map: true},
			{Name: "cave.tmx", Rect: level.Span(level.Cell{Col: 4}, level.Cell{Col: 6}), Map: true},
		},
	}))
	wantPack(t, mustReadFile(t, "testdata/version3.maze", ReadOptions{}).Pack, want)
	if got := written(t, want, Native); got != contents(t, "testdata/version3.maze") || len(got) != native.Size(want) {
		t.Errorf("the fixture, reckoned at %d bytes, is saved as\n%s", native.Size(want), got)
	}
}

func TestTheSharedCasesOfRulesRead(t *testing.T) {
	var cases []struct{ Level json.RawMessage }
	if err := json.Unmarshal([]byte(contents(t, leveltest.Shared(t, "cases/rules.json"))), &cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		var want struct {
			Rows            []string
			Crates, Portals []json.RawMessage
		}
		if err := json.Unmarshal(c.Level, &want); err != nil {
			t.Fatal(err)
		}
		l := mustRead(t, `{"format": "mazewright", "version": 3, "levels": [`+string(c.Level)+`]}`, ReadOptions{}).Pack.At(0)
		if !slices.Equal(l.Text(), want.Rows) || len(l.Marks(level.Crate)) != len(want.Crates) || len(l.Marks(level.Portal)) != 2*len(want.Portals) {
			t.Errorf("%s is read as %q", c.Level, l.Text())
		}
	}
}

func TestFaultyOwnTiles(t *testing.T) {
	for _, c := range []struct{ fields, place, cause string }{
		{`"rows": ["."], "tiles": [{"symbol": "12"}]`, "2:37", "one character"},
		{`"rows": ["."], "tiles": [{"name": "x"}]`, "2:26", "no symbol"},
		{`"rows": ["."], "tiles": [{"symbol": "#"}]`, "2:26", `already that of the tile "wall"`},
		{`"rows": ["."], "tiles": [{"symbol": "1"}, {"symbol": "2", "rule": "opens"}]`, "2:43", `"opens" is no clause`},
		{`"rows": ["."], "tiles": [{"symbol": "1", "color": "red"}]`, "2:51", "#d6336c"},
		{`"rows": ["é.", "é2"], "tiles": [{"symbol": "é"}]`, "2:18", "not a tile"},
		{`"rows": ["é.", "é"], "tiles": [{"symbol": "é"}]`, "2:18", "1 wide"},
		{`"rows": ["@é"], "tiles": [{"symbol": "é", "rule": "starts"}]`, "2:12", "second start"},
		{`"rows": ["."], "crates": [[1, 2]]`, "2:27", "outside"},
		{`"rows": ["."], "portals": [[1, 1]]`, "2:28", "their two ends"},
		{`"rows": [".."], "portals": [[[1, 1], [1, 2]], [[1, 1], [1, 2]]]`, "2:48", "as the start of portal 1 is"},
		{`"rows": ["."], "areas": [{"name": "x", "from": [1, 1]}]`, "2:26", "two opposite corners"},
		{`"rows": ["."], "areas": [{"from": [1, 1], "to": [2, 1]}]`, "2:26", "outside the 1x1 grid"},
	} {
		_, err := readString(nativeWith(c.fields), ReadOptions{})
		wantError(t, err, "in:"+c.place+": ", c.cause)
	}
}

func TestAFormatHoldsOwnTilesOrNamesTheirLoss(t *testing.T) {
	l := level.Single(mustReadFile(t, "testdata/version3.maze", ReadOptions{}).Pack.At(0))
	for _, f := range Formats() {
		var said string
		for _, loss := range Losses(l, f) {
			said += loss.Message
		}
		for _, part := range []string{`"Red lock", on 1 cell,`, "1 crate", "1 portal", "2 named areas", "1 own tile, not drawn"} {
			if strings.Contains(said, part) == (f.Codec().Holds.Own || f.Codec().Holds.Crates && part == "1 crate") {
				t.Errorf("%v, of %s, says %q", f, part, said)
			}
		}
		var out strings.Builder
		if Write(&out, l, f) == nil && !utf8.ValidString(out.String()) {
			t.Errorf("%v has raw tiles:\n%s", f, out.String())
		}
	}
}

const typedTile = `tile: {"symbol": "~", "name": "Ice", "rule": "slides"}`

func TestDeclaredGridsAsPeopleTypeThem(t *testing.T) {
	quotedTile := `"` + strings.ReplaceAll(typedTile, `"`, `""`) + `"`
	for _, text := range []string{
		"~~~.\n@..*\n" + typedTile + "\ncrates: 2,2",
		"The rink\n\n  " + typedTile + "\r\n  Crates : 2, 2\r\n\r\n  ~~~.\r\n\r\n  @..*  \r\nSent from my phone",
		"Look:\n```\n~~~.\n@..*\ntile: {“symbol”: “~”, “name”: “Ice”, “rule”: “slides”,}\ncrates: 2,2\n```",
		"~,~,~,.\n@,.,.,*\n" + quotedTile + ",,,\n\"crates: 2,2\",,,",
		"sep=;\nRink;;;\n~;~;~;\n'@;;;*\n" + quotedTile + ";;;\ncrates: 2,2;;;",
		"~, ~, ~, .\n@ , . , . , *\n\" " + quotedTile[1:] + "\n\" crates: 2,2 \"",
		",,,,\n,~,~,~,.\n,@,.,.,*\n,,,,\n" + quotedTile + "\n\"crates: 2,2\"",
		"~\t~\t~\t.\n@\t.\t.\t*\n" + typedTile + "\ncrates: 2,2",
	} {
		result := mustRead(t, text, ReadOptions{})
		wantRows(t, result, "~~~. @..*")
		if l := result.Pack.At(0); !l.RuleAt(level.Cell{}).Slides || !slices.Equal(l.Marks(level.Crate), leveltest.Cells([2]int{2, 2})) || len(result.Doubts) > 0 || l.Info().Name == "sep" {
			t.Errorf("%q is read as %s", text, leveltest.Describe(l))
		}
	}
}

func TestFaultyDeclaredGrids(t *testing.T) {
	for _, c := range []struct{ text, place, cause string }{
		{"~~~.\n@.1*\n" + typedTile, "2:3", "not a tile"},
		{"~~~.\n....\n@.*\n" + typedTile, "3:4", "3 wide"},
		{"@.*\n" + strings.Replace(typedTile, "slides", "glides", 1), "2:7", "is no clause"},
		{"@.*\n" + typedTile + " x", "2:56", "more follows"},
		{"@.*\ncrates: 1,2; 3", "2:9", "its row and its column"},
		{"@.*\ncrates: 2,2", "2:9", "outside"},
		{"@.*\nportals: 1,2", "2:10", "portals need the row and the column of both ends"},
		{"@.*\ncrates: 1,2\nlegend: x=wall", "3:1", "takes no legend"},
		{typedTile, "1:1", "no rows"},
	} {
		_, err := readString(c.text, ReadOptions{})
		wantError(t, err, "in:"+c.place+": ", c.cause)
	}
}

func TestASymbolFarDownATextKeepsItsEncoding(t *testing.T) {
	p := level.Single(leveltest.Own(t, append(slices.Repeat([]string{strings.Repeat(".", 50)}, 50), strings.Repeat("≈", 50)), "≈=Ice=slides"))
	wantPack(t, mustRead(t, written(t, p, Text), ReadOptions{}).Pack, p)
}

func FuzzDeclaredGrid(f *testing.F) {
	fixture := level.Single(mustReadFile(f, "testdata/version3.maze", ReadOptions{}).Pack.At(0))
	fuzzFormat(f, Text, written(f, fixture, Text), written(f, fixture, CSV), "Title\n~~~\n"+typedTile+"\nstairs: 1,1 - 1,2\nexits: open")
}

func TestOurMapWithOwnTilesAfterEditsInTiled(t *testing.T) {
	l := leveltest.Marked(t, leveltest.Own(t, []string{"@1.*"}, "1=Belt=carries right"), level.Portal, level.Cell{Col: 2}, level.Cell{})
	text := written(t, level.Single(l), TMX)
	flipped := mustRead(t, strings.Replace(text, ",79,1,", ",79,2147483727,", 1), ReadOptions{}).Pack.At(0)
	if got := flipped.RuleAt(level.Cell{Col: 2}).String(); got != "carries left" {
		t.Errorf("a flipped belt has the rule %q", got)
	}
	if astray := mustRead(t, strings.Replace(text, `type="object" value="2"`, `type="object" value="0"`, 1), ReadOptions{}); len(astray.Doubts) == 0 {
		t.Error("a portal that leads nowhere is no doubt")
	}
	keyed := strings.Replace(text, "</map>", `<objectgroup><object type="small-key" x="48" y="16"/></objectgroup></map>`, 1)
	if d := wantMapDoubt(t, mustRead(t, keyed, ReadOptions{}), "An own tile shares a cell"); !slices.Equal(d.Cells, []level.Cell{{Col: 1}}) {
		t.Errorf("a key on the belt is a doubt on %v", d.Cells)
	}
	_, err := readString(strings.Replace(text, "carries right", "carries on", 1), ReadOptions{})
	wantError(t, err, "tile '1'", "where a direction belongs")
}

func TestSavingOurMapKeepsAChangedRuleOrRefusesIt(t *testing.T) {
	before, after := leveltest.Own(t, []string{"@1.*"}, "1=Ice=slides"), leveltest.Own(t, []string{"@1.*"}, "1=Pit=hole")
	dir := t.TempDir()
	path := put(t, dir, "a.tmx", written(t, level.Single(before), TMX))
	edited, err := MapEdit{Original: Snapshot(path), Pack: level.Single(after)}.To(path)
	if err != nil || len(edited.Files) != 2 || SaveAll(t.Context(), edited.Files...) != nil {
		t.Fatalf("the map and its new image are saved as %v, %v", edited, err)
	}
	wantPack(t, mustReadFile(t, path, ReadOptions{}).Pack, level.Single(after))

	put(t, dir, "a.tmx", contents(t, path)+"<!-- mine -->")
	_, err = MapEdit{Original: Snapshot(path), Pack: level.Single(before)}.To(path)
	wantError(t, err, `the tile "Ice"`, "in Tiled")
	walled := level.Single(after.With(level.Cell{Col: 2}, level.Wall))
	if edited, err = (MapEdit{Original: Snapshot(path), Pack: walled}).To(path); err != nil || SaveAll(t.Context(), edited.Files...) != nil {
		t.Fatal(err)
	}
	wantPack(t, mustReadFile(t, path, ReadOptions{}).Pack, walled)
}

func TestWhatStopsACrowdIsWallInAMovingAIMap(t *testing.T) {
	l := leveltest.Own(t, []string{"12.3."}, "1=Door=starts; needs gem", "2=Ice=slides", "3=Hole=hole")
	text := written(t, level.Single(leveltest.Marked(t, l, level.Crate, level.Cell{Col: 2})), MovingAI)
	if !strings.HasSuffix(text, "\n@.@@.\n") {
		t.Errorf("got %q", text)
	}
}
