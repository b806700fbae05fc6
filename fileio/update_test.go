package fileio

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/source"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
)

func updateMap(path string, options ReadOptions, p level.Pack, wallTile string) error {
	edited, err := MapEdit{Snapshot(path), options, p, wallTile}.To(path)
	if err != nil {
		return err
	}
	return SaveAll(context.Background(), edited.Files...)
}

// painted takes a row and a column, counted from 1, and a tile for each change.
func painted(l *level.Level, changes ...int) *level.Level {
	for change := range slices.Chunk(changes, 3) {
		l = l.With(level.Cell{Row: change[0] - 1, Col: change[1] - 1}, level.Tile(change[2]))
	}
	return l
}

// changedLines returns the lines that only before has, each after "-", and then those that only after has.
func changedLines(before, after string) string {
	var changes []string
	for sign, texts := range [][2]string{{before, after}, {after, before}} {
		others := strings.SplitAfter(texts[1], "\n")
		for line := range strings.Lines(texts[0]) {
			if i := slices.Index(others, line); i >= 0 {
				others = slices.Delete(others, i, i+1)
			} else {
				changes = append(changes, "-+"[sign:sign+1]+strings.TrimSpace(line))
			}
		}
	}
	return strings.Join(changes, "\n")
}

func TestUpdatingAMapChangesOnlyWhatWasEdited(t *testing.T) {
	for _, c := range []struct {
		name, wallTile string
		edit           func(*level.Level) *level.Level
		want           string
	}{
		{"nothing", "", func(l *level.Level) *level.Level { return l }, ""},
		{"a wall like its neighbours", "", func(l *level.Level) *level.Level { return painted(l, 4, 3, '#') },
			"-3,0,0,0,3,0,0,0,3,\n+3,0,4,0,3,0,0,0,3,"},
		{"a picked wall", "tile:crypt/3", func(l *level.Level) *level.Level { return painted(l, 2, 3, '#') },
			"-3,0,0,0,3,0,0,0,3,\n+3,0,4,0,3,0,0,0,3,"},
		{"a wall erased", "", func(l *level.Level) *level.Level { return painted(l, 5, 2, '.') },
			"-4,4,4,4,4,4,0,4,4,\n+4,0,4,4,4,4,0,4,4,"},
		{"a key moved", "", func(l *level.Level) *level.Level { return painted(l, 4, 4, '.', 4, 2, 'r') },
			`-<object id="2" type="Key" gid="5" x="48" y="64" width="16" height="16">
+<object id="2" type="Key" gid="5" x="16" y="64" width="16" height="16">`},
		{"the exit removed", "", func(l *level.Level) *level.Level { return painted(l, 6, 2, '.') },
			`-<object id="6" type="Exit" x="16" y="80" width="16" height="16"/>`},
		{"a property", "", func(l *level.Level) *level.Level {
			return l.WithInfo(level.Info{Name: "<Crypt>", Properties: []level.Property{{Name: "lives", Value: "5"}}})
		}, `-<property name="lives" type="int" value="3"/>
+<property name="lives" type="int" value="5"/>
+<property name="mazewright.name" type="string" value="&lt;Crypt&gt;"/>`},
		{"a door that a button opens, and a lever", "", func(l *level.Level) *level.Level { return painted(l, 6, 4, 'E', 6, 5, '/') },
			`-<map version="1.8" orientation="orthogonal" renderorder="right-down" width="9" height="7" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="7">
+<map version="1.8" orientation="orthogonal" renderorder="right-down" width="9" height="7" tilewidth="16" tileheight="16" infinite="0" nextlayerid="4" nextobjectid="9">
+<object id="7" type="Door" gid="6" x="48" y="96" width="16" height="16">
+<properties>
+<property name="pair" type="object" value="4"/>
+</properties></object>
+<object id="8" type="lever" x="64" y="80" width="16" height="16"/>`},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(c.name, func(t *testing.T) {
				dir, options := leveltest.GameProject(t), withMapLegend(t, cryptLegend)
				before := "\ufeff" + strings.ReplaceAll(contents(t, "testdata/project/maps/crypt.tmx"), "\n", lineEnd)
				path := put(t, dir, "maps/crypt.tmx", before)
				want := level.Single(c.edit(mustReadFile(t, path, options).Pack.At(0)))
				if err := updateMap(path, options, want, c.wallTile); err != nil {
					t.Fatal(err)
				}
				wantPack(t, mustReadFile(t, path, options).Pack, want)
				after := contents(t, path)
				if got := changedLines(before, after); got != c.want || strings.Count(after, "\n") != strings.Count(after, lineEnd) {
					t.Errorf("the changes are\n%s\nwant\n%s", got, c.want)
				}
			})
		}
	}
}

func TestAnEditThatTheMapCannotExpressIsNamedAndNothingIsWritten(t *testing.T) {
	dir := leveltest.GameProject(t)
	crypt, shapes := filepath.Join(dir, "maps", "crypt.tmx"), put(t, dir, "a.tmx", objectsMap(2, 3, `<object id="4" type="wall" width="48" height="16"/>`))
	smaller, _ := level.New(2, 2)
	for _, c := range []struct {
		path, wallTile, cause string
		edit                  func(*level.Level) *level.Level
	}{
		{shapes, "", `wall on row 1, column 2 is part of object 4 on layer "o"`, func(l *level.Level) *level.Level { return painted(l, 2, 1, '*', 1, 2, '.') }},
		{crypt, "", "resize the map in Tiled", func(*level.Level) *level.Level { return smaller }},
		{crypt, "", "the door E on row 5, column 7 would be read back as door A", func(l *level.Level) *level.Level { return painted(l, 2, 8, '.') }},
		{crypt, "tile:Crypt/0", `"tile:Crypt/0" is not a tile of the map that would be a wall`, func(l *level.Level) *level.Level { return painted(l, 2, 3, '#') }},
		{crypt, "", "name, notes, areas or properties", func(l *level.Level) *level.Level { return l.WithInfo(level.Info{Name: "\a"}) }},
		{filepath.Join(dir, "game", "East.ldtkl"), "", "LDtk project is read-only", func(l *level.Level) *level.Level { return painted(l, 1, 1, '.').WithInfo(level.Info{Name: "West"}) }},
	} {
		options, before := ReadOptions{}, contents(t, c.path)
		if c.path == crypt {
			options = withMapLegend(t, cryptLegend)
		}
		edited := c.edit(mustReadFile(t, c.path, options).Pack.At(0))
		info := edited.Info()
		info.Expect.NoSoftlock = true
		err := updateMap(c.path, options, level.Single(edited.WithInfo(info)), c.wallTile)
		wantError(t, err, c.cause)
		_, legendErr := os.Stat(filepath.Join(filepath.Dir(c.path), LegendFile))
		if !errors.Is(err, ErrCannotUpdate) || contents(t, c.path) != before || legendErr == nil {
			t.Errorf("after %v, something was written", err)
		}
	}
}

func TestAButtonOnAWallIsNoHoleInIt(t *testing.T) {
	text := tmx(`width="3" height="3"`, typedSet, csvLayer("a", "1,1,1, 2,2,2, 1,1,1"),
		`<objectgroup><object type="Button" x="8" y="24"/><object type="Button" x="24" y="18"/><object type="treasure" x="40" y="24"/></objectgroup>`)
	path, options := put(t, t.TempDir(), "a.tmx", text), withMapLegend(t, "type:Button=lever")
	result := mustReadFile(t, path, options)
	wantRows(t, result, "./. ##? /..")
	wantMapDoubt(t, result, "floor on several sides")
	if err := updateMap(path, options, level.Single(leveltest.Parse(t, "./.", "##?", "../")), ""); err != nil {
		t.Error(err)
	}
}

func TestTheFirstWallOfAMapNeedsATileOrALayerOfShapes(t *testing.T) {
	text := tmx(`width="2" height="1"`, `<tileset firstgid="1" name="s" tilecount="9"/>`, csvLayer("Ground", "1,1"), csvLayer("Rocks", "0,0"), `<objectgroup name="Shapes"/>`)
	for _, c := range []struct{ legend, wallTile, want string }{
		{"layer:Rocks=wall", "", "the wall on row 1, column 2 has no tile"},
		{"layer:Rocks=wall", "tile:s/9", "not a tile of the map"},
		{"layer:Rocks=wall", "tile:s/8", ">0,9<"},
		{"layer:Shapes=wall", "", `<object id="1" type="" x="16" y="0" width="16" height="16"/>`},
	} {
		path := put(t, t.TempDir(), "a.tmx", text)
		err := updateMap(path, withMapLegend(t, c.legend), level.Single(leveltest.Parse(t, ".#")), c.wallTile)
		if got := fmt.Sprint(err, contents(t, path)); !strings.Contains(got, c.want) {
			t.Errorf("%s lacks %s", got, c.want)
		}
	}
}

func TestExpectationsAreKeptBesideTheLegend(t *testing.T) {
	dir := leveltest.GameProject(t)
	put(t, dir, "game.tiled-project", "{}") // which makes its folder the one for a new legend
	saved, err := FindLegend(filepath.Join(dir, "maps", "crypt.tmx"))
	if err != nil {
		t.Fatal(err)
	}
	saved.Legend = withMapLegend(t, cryptLegend).Legend
	if err := saved.Save(); err != nil {
		t.Fatal(err)
	}
	for name, key := range map[string]string{"maps/crypt.tmx": `"maps/crypt.tmx"`, "game.ldtk": `"game.ldtk#West"`} {
		path := filepath.Join(dir, name)
		before, pack := contents(t, path), mustReadFile(t, path, ReadOptions{}).Pack
		info := pack.At(0).Info()
		info.Expect = level.Expectations{MinRouteSteps: 12, NoSoftlock: true}
		want := pack.With(0, pack.At(0).WithInfo(info))
		if err := updateMap(path, ReadOptions{}, want, ""); err != nil {
			t.Fatal(err)
		}
		wantPack(t, mustReadFile(t, path, ReadOptions{}).Pack, want)
		if contents(t, path) != before || !strings.Contains(contents(t, saved.Path), key) {
			t.Errorf("%s has changed, or is not in\n%s", name, contents(t, saved.Path))
		}
	}
}

func TestAMapOfOursTakesAnyEdit(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ours.tmj")
	if err := WriteFile(path, sample(t, TMJ), TMJ); err != nil {
		t.Fatal(err)
	}
	want := level.Single(everyFeature(t).At(0))
	if err := updateMap(path, ReadOptions{}, want, ""); err != nil || contents(t, path) != written(t, want, TMJ) {
		t.Errorf("%v; the map is\n%s", err, contents(t, path))
	}
}

func TestSavingAMapOfOursLeavesItsRepaintedTileset(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "ours.tmx")
	if err := WriteFile(path, sample(t, TMX), TMX); err != nil {
		t.Fatal(err)
	}
	image := put(t, dir, "mazewright-tiles.png", "an artist's tiles")
	want := level.Single(leveltest.Parse(t, "@.*"))
	if err := updateMap(path, ReadOptions{}, want, ""); err != nil {
		t.Fatal(err)
	}
	wantPack(t, mustReadFile(t, path, ReadOptions{}).Pack, want)
	if contents(t, image) != "an artist's tiles" {
		t.Error("the image was replaced")
	}
}

func TestAMapStaysAsItWasIfItsExpectationsCannotBeSaved(t *testing.T) {
	dir, before := t.TempDir(), tmx(`width="2" height="1"`, typedSet, csvLayer("a", "1,2"))
	path := put(t, dir, "a.tmx", before)
	if err := os.Chmod(put(t, dir, LegendFile, `{"format": "mazewright-legend", "version": 1}`), 0o444); err != nil {
		t.Fatal(err)
	}
	want := leveltest.Parse(t, "##").WithInfo(level.Info{Expect: level.Expectations{NoSoftlock: true}})
	wantError(t, updateMap(path, ReadOptions{}, level.Single(want), ""), LegendFile, "read-only")
	if contents(t, path) != before {
		t.Error("the map has changed")
	}
}

func TestAMapDoesNotGrowPastWhatCanBeOpened(t *testing.T) {
	before := tmx(`width="2" height="1"`, typedSet, csvLayer("a", "1,2"))
	path := put(t, t.TempDir(), "a.tmx", before)
	want := leveltest.Parse(t, ".#").WithInfo(level.Info{Notes: strings.Repeat("&", source.MaxBytes/len("&amp;"))})
	wantError(t, updateMap(path, ReadOptions{}, level.Single(want), ""), "limit of 64 MB")
	if contents(t, path) != before {
		t.Error("the map has changed")
	}
}

func TestAnEditedPropertyKeepsItsEnum(t *testing.T) {
	for _, c := range []struct{ before, want string }{
		{tmx(`width="1" height="1"`, `<properties><property name="biome" propertytype="Biome" value="cave"/></properties>`, typedSet, csvLayer("a", "1")),
			`<property name="biome" type="string" propertytype="Biome" value="ice"/>`},
		{`{"width": 1, "height": 1, "layers": [], "properties": [{"name": "biome", "propertytype": "Biome", "type": "string", "value": "cave"}]}`,
			`{"name": "biome", "type": "string", "propertytype": "Biome", "value": "ice"}`},
	} {
		path := put(t, t.TempDir(), "map", c.before)
		want := leveltest.Parse(t, ".").WithInfo(level.Info{Properties: []level.Property{{Name: "biome", Value: "ice"}}})
		if err := updateMap(path, ReadOptions{}, level.Single(want), ""); err != nil || !strings.Contains(contents(t, path), c.want) {
			t.Errorf("%v; the map is\n%s", err, contents(t, path))
		}
	}
}

// encodedMaps returns one map of 6x4 in each encoding and syntax. Its infinite forms lack the chunk at the top right.
func encodedMaps(t testing.TB) map[string]string {
	const set = `<tileset firstgid="1" source="../art/tiles.tsx"/>`
	ids := []uint32{3, 3, 1, 0, 0, 0, 3, 1, 2, 0, 0, 0, 1, 1, 1, 2, 1, 3, 3, 1, 4 | 0x80000000, 1, 1, 3}
	encode := func(encoding string, ids []uint32) string {
		switch encoding {
		case "csv":
			return strings.ReplaceAll(strings.Trim(fmt.Sprint(ids), "[]"), " ", ",")
		case "xml":
			return `<tile gid="` + strings.ReplaceAll(strings.Trim(fmt.Sprint(ids), "[]"), " ", `"/><tile gid="`) + `"/>`
		}
		return packed(t, strings.TrimPrefix(encoding, "base64"), ids...)
	}
	texts := map[string]string{}
	for _, encoding := range []string{"csv", "xml", "base64", "zlib", "gzip", "zstd"} {
		attributes := map[string]string{"csv": `encoding="csv"`, "xml": "", "base64": `encoding="base64"`}[encoding]
		members, form := `"encoding": "base64", "compression": "`+strings.TrimPrefix(encoding, "base64")+`", `, `"%s"`
		if len(encoding) == len("zlib") {
			attributes = `encoding="base64" compression="` + encoding + `"`
		} else if encoding == "csv" {
			members, form = "", "[%s]"
		}
		var xmlChunks, jsonChunks []string
		for _, at := range [][2]int{{0, 0}, {0, 2}, {3, 2}} {
			first := at[1]*6 + at[0]
			data := encode(encoding, slices.Concat(ids[first:first+3], ids[first+6:first+9]))
			xmlChunks = append(xmlChunks, fmt.Sprintf(`<chunk x="%d" y="%d" width="3" height="2">%s</chunk>`, at[0], at[1], data))
			jsonChunks = append(jsonChunks, fmt.Sprintf(`{"x": %d, "y": %d, "width": 3, "height": 2, "data": `+form+`}`, at[0], at[1], data))
		}
		layer := `<group><layer name="a" width="6" height="4"><data ` + attributes + ">\n%s\n</data></layer></group>"
		texts[encoding+".tmx"] = tmx(`width="6" height="4"`, set, fmt.Sprintf(layer, encode(encoding, ids)), `<objectgroup name="o" offsetx="16"/>`)
		texts[encoding+"-infinite.tmx"] = tmx(`width="6" height="4" infinite="1"`, set, fmt.Sprintf(layer, strings.Join(xmlChunks, "\n")))
		if encoding != "xml" {
			whole := `{"type": "map", "orientation": "orthogonal", "width": 6, "height": 4, "tilewidth": 16, "tileheight": 16, "infinite": %v,
				"tilesets": [{"firstgid": 1, "source": "../art/tiles.tsx"}], "layers": [{"type": "tilelayer", "name": "a", "width": 6, "height": 4, ` + members + "%s}]}\n"
			texts[encoding+".tmj"] = fmt.Sprintf(whole, false, `"data": `+fmt.Sprintf(form, encode(encoding, ids)))
			texts[encoding+"-infinite.tmj"] = fmt.Sprintf(whole, true, `"chunks": [`+strings.Join(jsonChunks, ", ")+"]")
		}
	}
	return texts
}

// redrawn returns l with a dungeon pasted on it, but with its corners, which keep an infinite map's size.
func redrawn(t *rapid.T, l *level.Level) *level.Level {
	dungeon, draft := leveltest.Dungeon(l.Rows(), l.Cols()).Draw(t, "dungeon"), l.Edit()
	draft.Paste(level.Cell{Col: rapid.IntRange(0, l.Cols()-dungeon.Cols()).Draw(t, "left")}, dungeon)
	next := leveltest.Stairs(t, painted(draft.Level(), 1, 1, '#', l.Rows(), l.Cols(), '#'), dungeon.Marks(level.Stairs)...)
	cells := leveltest.DistinctCells(l, 3).Draw(t, "ropes")
	properties := rapid.SampledFrom([][]level.Property{nil, {{Name: "a", Value: `"x"`}}, {{Name: "z"}, {Name: "a", Value: "1\n2"}}}).Draw(t, "properties")
	return leveltest.Crowd(t, next, nil, cells).WithInfo(level.Info{Properties: properties, OpenExits: len(cells) == 1})
}

func TestRandomEditsComeBackInEveryEncoding(t *testing.T) {
	dir, options, texts := leveltest.GameProject(t), withMapLegend(t, "property:collides=wall"), encodedMaps(t)
	names := slices.Sorted(maps.Keys(texts))
	leveltest.Property(t, func(r *rapid.T) {
		name := rapid.SampledFrom(names).Draw(r, "map")
		path := put(r, dir, "maps/"+name, texts[name])
		for range 3 {
			old := mustReadFile(r, path, options).Pack.At(0)
			want := redrawn(r, old)
			text, err := MapEdit{Snapshot(path), options, level.Single(want), "tile:Crypt/2"}.checkedText()
			if err != nil {
				r.Fatalf("%v, in\n%s", err, contents(r, path))
			}
			put(r, dir, "maps/"+name, text)
			got := mustReadFile(r, path, options).Pack.At(0)
			if !got.SameTiles(want) || len(got.Marks(level.Stairs)) != len(want.Marks(level.Stairs)) || len(got.Marks(level.Rope)) != len(want.Marks(level.Rope)) {
				r.Fatalf("got %q from\n%s", got.Text(), text)
			}
		}
	})
}

func TestTiledOpensWhatWeHaveEdited(t *testing.T) {
	tooltest.Require(t, "tiled")
	dir, texts := leveltest.GameProject(t), encodedMaps(t)
	saved := new(SavedLegend)
	saved.Path, saved.Legend = filepath.Join(dir, LegendFile), withMapLegend(t, cryptLegend).Legend
	if err := saved.Save(); err != nil {
		t.Fatal(err)
	}
	texts["crypt.tmx"] = contents(t, "testdata/project/maps/crypt.tmx")
	for _, name := range []string{"crypt.tmx", "xml.tmx", "gzip-infinite.tmx", "csv-infinite.tmj", "zstd.tmj"} {
		path := put(t, dir, "maps/"+name, texts[name])
		l := painted(mustReadFile(t, path, ReadOptions{}).Pack.At(0), 2, 6, '#', 2, 1, '.', 3, 2, 'q', 3, 3, '<')
		want := level.Single(leveltest.Stairs(t, l, level.Cell{Row: 1, Col: 2}, level.Cell{Row: 2, Col: 3}).WithInfo(level.Info{Notes: "a\nb"}))
		if err := updateMap(path, ReadOptions{}, want, ""); err != nil {
			t.Fatal(err)
		}
		wantPack(t, throughTiled(t, path, filepath.Join(dir, "maps", "again.tmx")).Pack, want)
	}
}

// FuzzUpdateMap makes one edit to any map. It is refused, or it is read back.
func FuzzUpdateMap(f *testing.F) {
	texts := encodedMaps(f)
	for _, seed := range []string{contents(f, "testdata/project/maps/crypt.tmx"), texts["xml.tmx"], texts["zlib-infinite.tmx"], texts["csv-infinite.tmj"]} {
		f.Add(seed, 10, byte('#'))
		f.Add(seed, 0, byte('r'))
	}
	dir, options := leveltest.GameProject(f), withMapLegend(f, cryptLegend)
	f.Fuzz(func(t *testing.T, text string, cell int, tile byte) {
		path := put(t, dir, "maps/fuzzed", text)
		old, err := ReadFile(path, options)
		if err != nil || old.Map == nil || cell < 0 || old.Pack.At(0).Rows()*old.Pack.At(0).Cols() > 10_000 {
			return
		}
		l := old.Pack.At(0)
		info := l.Info()
		info.Name += "x"
		want := l.With(level.Cell{Row: cell / l.Cols(), Col: cell % l.Cols()}, level.Tile(tile)).WithInfo(info)
		if err := updateMap(path, options, old.Pack.With(0, want), ""); err != nil && contents(t, path) != text {
			t.Fatalf("written, though %v", err)
		} else if err == nil && !mustReadFile(t, path, options).Pack.At(0).SameTiles(want) {
			t.Fatal("the edit is lost")
		}
	})
}
