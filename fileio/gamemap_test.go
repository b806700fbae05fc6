package fileio

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/legend"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const (
	cryptLegend = "property:collides=wall,type:Player=start,type:Button=key"
	cryptRows   = "######### #@..#..e# #...R...# #..r#...# ######E## #*......# #########"
)

func withMapLegend(t rapid.TB, text string) ReadOptions {
	l, err := legend.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return ReadOptions{Legend: l}
}

// objectsMap returns a map of empty cells with one layer of objects. An object's "at=ROW,COL" puts it on that cell.
func objectsMap(rows, cols int, objects ...string) string {
	text := strings.Join(objects, "\n")
	for c := range (level.Rect{Max: level.Cell{Row: rows, Col: cols}}).Cells() {
		text = strings.ReplaceAll(text, fmt.Sprintf("at=%d,%d ", c.Row+1, c.Col+1), fmt.Sprintf(`x="%d" y="%d" `, 16*c.Col+8, 16*c.Row+8))
	}
	return tmx(fmt.Sprintf(`width="%d" height="%d"`, cols, rows), typedSet, `<objectgroup name="o">`, text, `</objectgroup>`)
}

// thing returns an object on a column of the first row. A property is "name=value", or "name>ID" for a reference.
func thing(col int, typeName string, properties ...string) string {
	list := ""
	for _, p := range properties {
		if name, id, isReference := strings.Cut(p, ">"); isReference {
			list += fmt.Sprintf(`<property name=%q type="object" value=%q/>`, name, id)
		} else {
			name, value, _ := strings.Cut(p, "=")
			list += fmt.Sprintf(`<property name=%q value=%q/>`, name, value)
		}
	}
	return fmt.Sprintf(`<object id="%d" type=%q at=1,%[1]d ><properties>%[3]s</properties></object>`, col, typeName, list)
}

func TestAMapWithoutWallsListsItsSymbolsWithPicturesAndGuesses(t *testing.T) {
	_, err := ReadFile("testdata/project/maps/crypt.tmx", ReadOptions{})
	var listed []string
	for _, s := range wantWallsError(t, err, "choose").Symbols {
		side := 0
		if s.Picture != nil {
			side = s.Picture.Bounds().Dx()
		}
		listed = append(listed, fmt.Sprintf("%s %d %v %v %d", s.Symbol, s.Count, s.Meaning, s.Guess, side))
	}
	want := []string{
		"layer:Ground 63   16", "layer:Stone 36   16", "layer:Things 6   16",
		"type:Button 1  key 0", "type:Door 2 door door 16", "type:Exit 1 exit exit 0", "type:Key 1 key key 16", "type:Player 1 start start 16",
		"property:collides 36  wall 16",
		"tile:Crypt/0 50   16", "tile:Crypt/2 28   16", "tile:Crypt/1 13   16", "tile:Crypt/3 8   16",
	}
	if !slices.Equal(listed, want) {
		t.Errorf("got\n%s", strings.Join(listed, "\n"))
	}
}

func TestEverySortOfSymbolTakesAMeaning(t *testing.T) {
	text := tmx(`width="5" height="1"`, `<tileset firstgid="1" name="My set"><tile id="1" type="tree"/>
		<tile id="2"><objectgroup><object width="9" height="9"/></objectgroup></tile>
		<tile id="3" type="door"><properties><property name="physics" type="class"><properties>
		<property name="solid" type="bool" value="true"/></properties></property></properties></tile></tileset>`,
		csvLayer("Low", "1,2,3,4,0"), csvLayer("High", "0,5,0,0,0"), `<objectgroup name="o"><object name="Goal" x="70" y="8"/></objectgroup>`)
	for given, rows := range map[string]string{
		"tile:My set/0=wall":                     "#..A.",
		"TYPE:Tree=lock,name:goal=exit":          ".&.A*",
		"shape:collision=wall":                   "..#A.",
		"property:physics.solid=wall":            "...A.",
		"type:door=door-C,layer:o=treasure":      "...C?",
		"layer:Low=wall,type:tree=floor":         "#.#A.",
		"layer:Low=wall,layer:High=floor":        "#.#A.",
		"layer:Low=wall,layer:High=nothing":      "###A.",
		"layer:Low=exit":                         "****.",
		"layer:High=wall,type:tree=small-key":    ".!.A.",
		"layer:Low=start,tile:My set/3=waypoint": "@..+.",
	} {
		t.Run(given, func(t *testing.T) { wantRows(t, mustRead(t, text, withMapLegend(t, given)), rows) })
	}
	_, err := readString(text, withMapLegend(t, "layer:Lwo=exit"))
	wantWallsError(t, err, "choose")
	wantNote(t, mustRead(t, text, withMapLegend(t, "layer:Low=wall,type:Tre=exit")), `"type:Tre", which is not in the map`)
}

func TestTerrainsAndCollisionShapesNameManyTilesAtOnce(t *testing.T) {
	for _, set := range []string{
		`<tileset name="s"><tile id="2"><objectgroup><object/></objectgroup></tile><wangsets><wangset><wangcolor name="Sand"/><wangcolor name="Brick"/>
			<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,2,0,1,0,1"/></wangset></wangsets></tileset>`,
		`{"name": "s", "tiles": [{"id": 2, "objectgroup": {"objects": [{}]}}], "wangsets": [{"colors": [{"name": "Sand"}, {"name": "Brick"}],
			"wangtiles": [{"tileid": 0, "wangid": [0, 1, 0, 1, 0, 1, 0, 1]}, {"tileid": 1, "wangid": [0, 1, 0, 2, 0, 1, 0, 1]}]}]}`,
	} {
		dir := t.TempDir()
		put(t, dir, "set", set)
		path := put(t, dir, "a.tmx", tmx(`width="3" height="1"`, `<tileset firstgid="1" source="set"/>`, csvLayer("a", "1,2,3")))
		wantRows(t, mustReadFile(t, path, withMapLegend(t, "terrain:Brick=wall,shape:collision=exit")), ".#*")
	}
}

func TestTwoLayersOfOneNameCanBeToldApart(t *testing.T) {
	text := tmx(threeByTwo, untypedSet, `<layer id="4" name="Walls"><data encoding="csv">1,0,0,0,0,0</data></layer>`,
		`<layer id="7" name="Walls"><data encoding="csv">0,1,0,0,0,0</data></layer>`)
	for given, rows := range map[string]string{"layer:Walls=wall": "##. ...", "layer:Walls#4=wall": "#.. ...", "layer:Walls#7=exit": ".*. ..."} {
		result := mustRead(t, text, withMapLegend(t, given))
		wantRows(t, result, rows)
		if !slices.ContainsFunc(result.Symbols, func(u legend.Use) bool { return u.Symbol == "layer:Walls#7" }) {
			t.Errorf("the second layer is not listed: %v", result.Symbols)
		}
	}
}

func TestKeysPairWithTheirDoors(t *testing.T) {
	for _, c := range []struct {
		name, rows string
		things     []string
	}{
		{"by nothing", "aA..", []string{thing(1, "key"), thing(2, "door")}},
		{"by a value", "rBbR", []string{thing(1, "key", "color=Red"), thing(2, "door", "needs=blue key"), thing(3, "key", "color=blue"), thing(4, "door", "needs=red")}},
		{"by the rarer value", "gsSG", []string{
			thing(1, "key", "sound=click", "metal=gold"), thing(2, "key", "sound=click", "metal=silver"),
			thing(3, "door", "sound=click", "metal=silver"), thing(4, "door", "sound=click", "metal=gold")}},
		{"by a number", "cCGa", []string{thing(1, "key", "id=3"), thing(2, "door", "keyId=3"), thing(3, "door", "keyId=7"), thing(4, "key", "weight=7.5")}},
		{"with one first letter", "bBcC", []string{thing(1, "key", "tag=blue"), thing(2, "door", "tag=blue"), thing(3, "key", "tag=black"), thing(4, "door", "tag=black")}},
		{"by references either way", "cdCD", []string{thing(1, "key", "opens>3"), thing(2, "key"), thing(3, "door"), thing(4, "door", "opener>2")}},
		{"by a reference to a letter", "xX.A", []string{thing(1, "key", "opens>2"), thing(2, "door X"), thing(3, "door", "locked=false"), thing(4, "door", "locked=true")}},
		{"by a list", "bBB.", []string{thing(2, "door"), thing(3, "door"), `<object id="1" type="key" at=1,1 ><properties><property name="opens" type="list">
			<item type="object" value="2"/><item type="object" value="3"/></property></properties></object>`}},
		{"by names", "gG..", []string{`<object name="GreenKey" type="key" at=1,1 />`, `<object name="green_door" type="door" at=1,2 />`}},
	} {
		t.Run(c.name, func(t *testing.T) { wantRows(t, mustRead(t, objectsMap(1, 4, c.things...), ReadOptions{}), c.rows) })
	}
	uneven := objectsMap(1, 4, thing(1, "key", "a>3"), thing(2, "key", "a>3", "b>4"), thing(3, "door"), thing(4, "door"))
	wantMapDoubt(t, mustRead(t, uneven, ReadOptions{}), "linked to several keys")

	var many []string
	for i := range level.LetterCount + 1 {
		many = append(many, thing(i+1, "door", fmt.Sprint("key=", i+1)))
	}
	if _, err := readString(objectsMap(1, len(many), many...), ReadOptions{}); !errors.Is(err, ErrLimit) {
		t.Errorf("27 sorts of door: %v", err)
	}
}

func TestStairsPairByReferenceByValueOrAsTheLastTwo(t *testing.T) {
	result := mustRead(t, objectsMap(1, 7, thing(1, "stairs"), thing(2, "stairs", "link=a"), thing(3, "stairs", "to>6"), thing(4, "stairs", "link=a"),
		thing(5, "stairs"), thing(6, "stairs"), thing(7, "stairs", "to>99")), ReadOptions{})
	want := leveltest.Cells([2]int{1, 1}, [2]int{1, 5}, [2]int{1, 2}, [2]int{1, 4}, [2]int{1, 3}, [2]int{1, 6})
	if got := result.Pack.At(0).Marks(level.Stairs); !slices.Equal(got, want) {
		t.Errorf("stairs %v", got)
	}
	wantMapDoubt(t, result, "other end of type:stairs is not in the level")
}

func TestAFlippedOneWayTileTurns(t *testing.T) {
	text := tmx(`width="5" height="1"`, `<tileset firstgid="1"><tile id="0" type="right"/><tile id="1" type="wall"/></tileset>`,
		csvLayer("a", "1,2147483649,2684354561,1610612737,0"), `<objectgroup><object gid="1" x="80" y="0" rotation="180"/></objectgroup>`)
	wantRows(t, mustRead(t, text, ReadOptions{}), "><_^<")
}

func TestThinWallsKeepTheirLength(t *testing.T) {
	for object, rows := range map[string]string{
		`x="0" y="18" width="64" height="4">`:                                 ".... #### .... ....",
		`x="18" y="0" width="2" height="48">`:                                 ".#.. .#.. .#.. ....",
		`x="0" y="0" width="90" height="2" rotation="45">`:                    "#... .#.. ..#. ...#",
		`x="8" y="8"><polyline points="0,0 32,0 32,48"/>`:                     "###. ..#. ..#. ..#.",
		`x="4" y="4"><polyline points="0,0 56,0 56,56 0,56 0,0"/>`:            "#### #..# #..# ####",
		`x="2" y="2"><polygon points="0,0 60,0 60,60 58,60 58,2 0,2"/>`:       "#### ...# ...# ...#",
		`x="0" y="0" width="64" height="32"><capsule/>`:                       "#### #### .... ....",
		`x="0" y="0" width="64" height="64"><capsule/>`:                       ".##. #### #### .##.",
		`x="17" y="17" width="3" height="3">`:                                 ".... .#.. .... ....",
		`x="-9000000000" y="40"><polyline points="0,0 18000000000,0"/>`:       ".... .... #### ....",
		`x="0" y="0" width="16" height="64"><ellipse/>`:                       "#... #... #... #...",
		`x="16" y="16"><polygon points="0,0 16,0 16,16 32,16 32,32 0,32"/>`:   ".... .#.. .##. ....",
		`x="16" y="0"><polygon points="0,0 16,0 16,64 0,64"/>`:                ".#.. .#.. .#.. .#..",
		`x="0" y="16" width="64" height="16" rotation="360" visible="0">`:     ".... #### .... ....",
		`x="64" y="32" width="64" height="16" rotation="180" opacity="0.25">`: ".... #### .... ....",
	} {
		t.Run(object, func(t *testing.T) {
			wantRows(t, mustRead(t, objectsMap(4, 4, `<object type="wall" `+object+`</object>`), ReadOptions{}), rows)
		})
	}
}

// However a line crosses a room, nobody gets from one side of it to the other.
func TestNoWalkCrossesALineOfWall(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		y := rapid.Float64Range(24, 136)
		points := fmt.Sprintf("0,%v %v,%v 160,%v", y.Draw(t, "left"), y.Draw(t, "x"), y.Draw(t, "middle"), y.Draw(t, "right"))
		l := mustRead(t, objectsMap(10, 10, `<object type="wall"><polyline points="`+points+`"/></object>`), ReadOptions{}).Pack.At(0)
		if leveltest.Explore(l.With(level.Cell{Row: 9}, level.Exit), level.Cell{}).Win >= 0 {
			t.Fatalf("there is a way through\n%s", strings.Join(l.Text(), "\n"))
		}
	})
}

func TestTemplatesAndTileOffsets(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "bar.tx", `<template><object type="wall" width="32" height="16" rotation="90"/></template>`)
	put(t, dir, "set.tsj", `{"name": "s", "tilewidth": 16, "tileheight": 16, "tileoffset": {"x": 16, "y": -16}, "tiles": [{"id": 0, "type": "exit"}]}`)
	for name, text := range map[string]string{
		"a.tmx": tmx(`width="4" height="3"`, `<tileset firstgid="1" source="set.tsj"/><objectgroup><object template="bar.tx" x="64" y="0"/>
			<object template="bar.tx" x="0" y="0" rotation="0"/><object gid="1" x="0" y="48"/></objectgroup>`),
		"a.tmj": `{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "set.tsj"}], "layers": [{"type": "objectgroup",
			"objects": [{"template": "bar.tx", "x": 64, "y": 0}, {"template": "bar.tx", "rotation": 0}, {"gid": 1, "y": 48}]}]}`,
	} {
		wantRows(t, mustReadFile(t, put(t, dir, name, text), ReadOptions{}), "##.# .*.# ....")
	}
}

func TestObjectsOfOneTemplateKeepTheirOwnTilesProperties(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "key.tx", `<template><object type="key" width="16" height="16"><properties>
<property name="x" value="1"/><property name="y" value="2"/><property name="z" value="3"/></properties></object></template>`)
	const set = `<tileset firstgid="1" name="keys">
<tile id="0"><properties><property name="letter" value="b"/></properties></tile>
<tile id="1"><properties><property name="letter" value="c"/></properties></tile></tileset>`
	path := put(t, dir, "a.tmx", tmx(`width="2" height="1"`, set,
		`<objectgroup><object template="key.tx" gid="1" x="0" y="16"/><object template="key.tx" gid="2" x="16" y="16"/></objectgroup>`))
	wantRows(t, mustReadFile(t, path, ReadOptions{}), "bc")
}

func TestClassAndListPropertiesAreFlattened(t *testing.T) {
	for _, text := range []string{
		tmx(threeByTwo, `<properties><property name="boss" type="class" propertytype="Foe"><properties><property name="hp" type="int" value="9"/></properties></property>
			<property name="loot" type="list">
			<item value="gem"/><item type="list"><item type="bool" value="true"/></item></property></properties>`),
		`{"width": 3, "height": 2, "layers": [], "properties": [{"name": "boss", "type": "class", "value": {"hp": 9}},
			{"value": [{"type": "string", "value": "gem"}, {"type": "list", "value": [{"type": "bool", "value": true}]}], "name": "loot", "type": "list"}]}`,
	} {
		if got := fmt.Sprint(mustRead(t, text, ReadOptions{}).Pack.At(0).Info().Properties); got != "[{boss.hp 9} {loot.1 gem} {loot.2.1 true}]" {
			t.Errorf("properties %s", got)
		}
	}
}

func TestACellNamesTheSymbolOnIt(t *testing.T) {
	m := mustReadFile(t, "testdata/project/maps/crypt.tmx", withMapLegend(t, cryptLegend)).Map
	for c, want := range map[level.Cell]string{{Row: 4}: "tile:Crypt/3", {Row: 1, Col: 1}: "type:Player", {Row: 1, Col: 3}: "tile:Crypt/0", {Row: 9}: ""} {
		if got := m.SymbolAt("", c); got != want {
			t.Errorf("on %v is %q, want %q", c, got, want)
		}
	}
	if wall, floor := m.WallAt(level.Cell{}), m.WallAt(level.Cell{Row: 1, Col: 3}); wall != "tile:Crypt/2" || floor != "" {
		t.Errorf("the walls are %q and %q", wall, floor)
	}
}

// The race detector is what fails this.
func TestAMapWithMarkupInItsDataCanBeAskedFromTwoGoroutines(t *testing.T) {
	text := tmx(`width="1" height="1"`, typedSet, csvLayer("a", "<![CDATA[1]]>"), `<layer name="b"><data><tile gid='2'/></data></layer>`)
	gameMap := mustRead(t, text, ReadOptions{}).Map
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if got := gameMap.WallAt(level.Cell{}); got != "tile:set/1" {
				t.Errorf("the wall is %q", got)
			}
		})
	}
	group.Wait()
}

func TestAWorldIsOneLevelInWhichAKeyOpensAnotherMapsDoor(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "maps/hall.tmx", objectsMap(1, 3, thing(1, "start"), thing(2, "key", "colour=red"), thing(3, "stairs", "link=down")))
	put(t, dir, "r1-1.tmx", objectsMap(1, 3, thing(1, "door", "colour=red"), thing(2, "start"), thing(3, "stairs", "link=down")))
	const listed = `"maps": [{"fileName": "maps/hall.tmx", "x": -16, "y": 0}]`
	path := put(t, dir, "a.world", `{`+listed+`, "patterns": [{"regexp": "r(\\d+)-(\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 16, "offsetX": -32}], "type": "world"}`)
	result := mustReadFile(t, path, ReadOptions{})
	wantRows(t, result, "@r.## ##R..")
	wantMapDoubt(t, result, "several starts")
	if end, _ := result.Pack.At(0).OtherEnd(level.Cell{Col: 2}); end != (level.Cell{Row: 1, Col: 4}) || result.Format != TiledWorld {
		t.Errorf("read as %v, with stairs to %v", result.Format, end)
	}
	if !slices.Contains(result.Map.Files, filepath.Join(dir, "r1-1.tmx")) {
		t.Errorf("the files to follow are %v", result.Map.Files)
	}

	put(t, dir, "large.tmx", strings.ReplaceAll(objectsMap(1, 1), `="16"`, `="32"`))
	for world, cause := range map[string]string{
		`{"maps": [{"fileName": "gone.tmx"}]}`:                                         `b.world:1:1: the world's map "gone.tmx" is missing`,
		`{"maps": [], "type": "world"}`:                                                "no maps",
		`{"maps": [{"fileName": "r1-1.tmx", "x": "1"}]}`:                               `1:41: the value of "x" is of the wrong type`,
		`{"maps": [{"fileName": "r1-1.tmx"}, {"fileName": "large.tmx"}]}`:              "share no grid",
		`{"maps": [{"fileName": "r1-1.tmx"}, {"fileName": "r1-1.tmx", "x": 1000000}]}`: "limit of 2048x2048",
		`{"patterns": [{"regexp": "r(\\d+)"}]}`:                                        "two groups",
	} {
		_, err := ReadFile(put(t, dir, "b.world", world), ReadOptions{})
		wantError(t, err, cause)
	}
	wantRows(t, mustRead(t, `{"maps": ["@.", "#*"]}`, ReadOptions{}), "@. #*")
}

func TestAMapOfRelease1ReadsAsItDid(t *testing.T) {
	for _, name := range []string{"version1.tmx", "version1.tmj"} {
		result := mustReadFile(t, filepath.Join("testdata", name), ReadOptions{})
		wantPack(t, result.Pack, level.Single(everyFeature(t).At(0)))
		if len(result.Notes) > 0 || result.Extras != "" {
			t.Errorf("%s has the notes %q and the extras %q", name, result.Notes, result.Extras)
		}
	}
}

func TestOurTilesKeepTheirPlaces(t *testing.T) {
	text := written(t, level.Single(leveltest.Parse(t, ".#*@+AZaz&!?/=:^_<>")), TMX)
	if want := "\n1,2,3,4,5,14,39,40,65,66,67,68,69,70,71,72,73,74,75\n"; !strings.Contains(text, want) {
		t.Errorf("the ids are not %s in\n%s", want, text)
	}
}
