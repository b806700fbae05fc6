package fileio

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
)

func copyMap(t *testing.T, from, to string, options ReadOptions, edit func(*level.Level) *level.Level) *EditedMap {
	t.Helper()
	edited, err := MapEdit{Snapshot(from), options, level.Single(edit(mustReadFile(t, from, options).Pack.At(0))), ""}.To(to)
	if err == nil {
		err = SaveAll(t.Context(), edited.Files...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func unedited(l *level.Level) *level.Level { return l }

func TestACopyInAnotherFolderRefersToTheSameFiles(t *testing.T) {
	// Each @ is where a path must gain "maps/".
	for name, text := range map[string]string{
		"a.tmx": `<?xml version="1.0"?><!-- <image source="no.png"/> --><map width="1" height="1">
<editorsettings><export target="@a.lua" format="lua"/></editorsettings>
<properties><property value='@a &amp; b.ogg' type="file" name="music"/><property name="text" value="hero.png"/>
<property name="far" type="file" value="/abs/a.ogg"/><property name="web" type="file" value="https://example.org/a"/><property name="none" type="file" value=""/></properties>
<tileset firstgid="1" name="T"><image source="@t.png"/><tile id="0" type="wall"/></tileset><tileset firstgid="9" source="@sets/s.tsx"/>
<group><imagelayer><image source="@sky.png"/></imagelayer></group>
<objectgroup><object template="@o.tx"><properties><property name="c" type="class"><properties><property name="f" type="file" value="@hero.png"/></properties></property></properties></object></objectgroup></map>`,
		"a.tmj": `{"width": 1, "height": 1, "editorsettings": {"export": {"target": "@a.lua"}},
"properties": [{"value": "@a.ogg", "type": "file", "name": "music"}, {"name": "text", "type": "string", "value": "hero.png"},
 {"name": "list", "type": "list", "value": [{"type": "file", "value": "@b.ogg"}, {"type": "string", "value": "hero.png"}]}],
"tilesets": [{"firstgid": 1, "name": "T", "image": "@t.png", "tiles": [{"id": 0, "type": "wall", "image": "@w.png"}]}, {"firstgid": 9, "source": "@sets/s.tsx"}],
"layers": [{"type": "group", "layers": [{"type": "imagelayer", "image": "@sky.png"}]},
 {"type": "objectgroup", "objects": [{"template": "@o.tj", "name": "hero.png",
  "properties": [{"name": "c", "type": "class", "value": {"image": "word", "inner": {"f": "@hero.png"}}}]}]}]}`,
	} {
		dir := t.TempDir()
		put(t, dir, "maps/hero.png", "")
		before := strings.ReplaceAll(text, "@", "")
		from := put(t, dir, "maps/"+name, before)
		for to, want := range map[string]string{filepath.Join(dir, name): strings.ReplaceAll(text, "@", "maps/"), filepath.Join(dir, "maps", "copy-"+name): before} {
			if edited := copyMap(t, from, to, ReadOptions{}, unedited); contents(t, to) != want || edited.Misread {
				t.Errorf("%s is\n%s\nwith the notes %q", to, contents(t, to), edited.Notes)
			}
		}
	}
}

func TestTiledOpensAnEditedCopyThatLeftItsLegendBehind(t *testing.T) {
	tooltest.Require(t, "tiled")
	dir := leveltest.GameProject(t)
	put(t, dir, "maps/"+LegendFile, `{"format": "mazewright-legend", "version": 1, "legend": {"property:collides": "wall"}}`)
	to := filepath.Join(dir, "copy.tmx")
	edited := copyMap(t, filepath.Join(dir, "maps", "crypt.tmx"), to, ReadOptions{}, func(l *level.Level) *level.Level { return painted(l, 2, 3, '#') })
	got := mustReadFile(t, to, edited.Options)
	if len(edited.Notes) != 1 || !strings.Contains(edited.Notes[0], "does not apply") || got.Pack.At(0).At(level.Cell{Row: 1, Col: 2}) != level.Wall {
		t.Errorf("it reads as %q, with the notes %q", got.Pack.At(0).Text(), edited.Notes)
	}
	wantPack(t, throughTiled(t, to, filepath.Join(dir, "maps", "again.tmx")).Pack, got.Pack)
}

func TestAnInfiniteLayerSaysHowFarItsChunksReach(t *testing.T) {
	const chunk = `{"type": "tilelayer", "name": "%", "startx": #, "starty": #, "width": 2, "height": 2, "chunks": [{"x": #, "y": #, "width": 2, "height": 2, "data": [1, 1, 1, 1]}]}`
	layer := func(name, at string) string { return strings.NewReplacer("%", name, "#", at).Replace(chunk) }
	path := put(t, t.TempDir(), "a.tmj", `{"infinite": true, "tilesets": [{"firstgid": 1, "name": "T", "tiles": [{"id": 0, "type": "wall"}]}],
		"layers": [`+layer("a", "-2")+", "+layer("b", "2")+"]}")
	copyMap(t, path, path, ReadOptions{}, func(l *level.Level) *level.Level { return painted(l, 1, 3, '#', 4, 5, '#', 5, 4, '#') })
	type box struct{ X, Y, StartX, StartY, Width, Height int }
	var saved struct{ Layers []box }
	if err := json.Unmarshal([]byte(contents(t, path)), &saved); err != nil {
		t.Fatal(err)
	}
	if want := []box{{StartX: -2, StartY: -2, Width: 4, Height: 2}, {Width: 4, Height: 4}}; !slices.Equal(saved.Layers, want) {
		t.Errorf("the layers are %+v, want %+v", saved.Layers, want)
	}
}

func TestANewObjectHasAClassOnlyInTheFormatOfTiled19(t *testing.T) {
	for text, want := range map[string]string{
		`<map version="1.9" width="1" height="1"/>`:                     ` class="exit"`,
		`<map version="1.10" tiledversion="1.9" width="1" height="1"/>`: ` type="exit"`,
		`{"width": 1, "height": 1, "layers": [], "version": "1.9"}`:     `"class": "exit"`,
		`{"width": 1, "height": 1, "layers": [], "version": 1.2}`:       `"type": "exit"`,
	} {
		path := put(t, t.TempDir(), "map", text)
		copyMap(t, path, path, ReadOptions{}, func(l *level.Level) *level.Level { return painted(l, 1, 1, '*') })
		if !strings.Contains(contents(t, path), want) {
			t.Errorf("%s lacks %s", contents(t, path), want)
		}
	}
}

func TestANewWallNeverTakesAPieceOfScenery(t *testing.T) {
	// Water (1) with a shore (2), a tree of two tiles (3 and 4), and a brick wall (5).
	const rows = "1,1,1,1,1,1,\n1,1,1,1,1,1,\n2,2,2,2,2,2,\n0,0,0,0,0,0,\n3,0,0,0,0,5,\n4,0,0,0,0,5,\n0,0,0,0,0,0"
	before, options := tmx(`width="6" height="7"`, `<tileset firstgid="1" name="T"/>`, csvLayer("a", rows)), withMapLegend(t, "layer:a=wall")
	for _, c := range []struct {
		name, wallTile string
		walls          []int
		want           string // if it does not ask
	}{
		{"by the shore", "", []int{4, 3, '#'}, ""},
		{"by the tree", "", []int{6, 2, '#'}, ""},
		{"in the open", "", []int{7, 3, '#'}, ""},
		{"between the shore and the bricks", "", []int{4, 6, '#'}, "0,0,0,0,0,5,"},
		{"from the tree to the bricks", "", []int{6, 2, '#', 6, 3, '#', 6, 4, '#', 6, 5, '#'}, "4,5,5,5,5,5,"},
		{"picked", "tile:T/0", []int{6, 2, '#'}, "4,1,0,0,0,5,"},
	} {
		path := put(t, t.TempDir(), "a.tmx", before)
		read := mustReadFile(t, path, options)
		want := level.Single(painted(read.Pack.At(0), c.walls...))
		preview, untiled, previewErr := MapEdit{Snapshot(path), options, want, c.wallTile}.Preview(read.Map)
		err := updateMap(path, options, want, c.wallTile)
		_, got, _ := strings.Cut(changedLines(before, contents(t, path)), "+")
		if asks := c.want == ""; got != c.want || errors.Is(err, ErrNoWallTile) != asks || previewErr != nil || (len(untiled) > 0) != asks {
			t.Fatalf("%s: it wrote %q, with %v; the preview lacks %v, with %v", c.name, got, err, untiled, previewErr)
		}
		if cell := (level.Cell{Row: c.walls[0] - 1, Col: c.walls[1] - 1}); preview.WallAt(cell) != mustReadFile(t, path, options).Map.WallAt(cell) {
			t.Errorf("%s: the preview shows %q", c.name, preview.WallAt(cell))
		}
	}
}

func TestEveryObjectThatTheLevelDoesNotShowOccupiesItsCells(t *testing.T) {
	l := mustRead(t, objectsMap(4, 5, `<object type="Shopkeeper" x="16" y="0" width="32" height="16"/><object x="8" y="24"/>`+
		`<object type="start" x="8" y="8"/><object type="rope" x="72" y="8"/><object type="wall" x="64" y="48" width="16" height="16"/>`+
		`<object name="Camera" width="80" height="64"/>`), ReadOptions{}).Pack.At(0)
	if got, want := l.Marks(level.Occupied), leveltest.Cells([2]int{1, 2}, [2]int{1, 3}, [2]int{2, 1}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
