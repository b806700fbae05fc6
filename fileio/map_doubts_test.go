package fileio

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/fileio/legend"
	"mazewright/level"
)

func wantMapDoubt(t *testing.T, result *Result, part string) legend.Doubt {
	t.Helper()
	i := slices.IndexFunc(result.Doubts, func(d legend.Doubt) bool { return strings.Contains(d.Message, part) })
	if i < 0 {
		t.Fatalf("no doubt has %q: %v", part, result.Doubts)
	}
	return result.Doubts[i]
}

// row returns a map of one row, with a wall at its end.
func row(objects ...string) string {
	return objectsMap(1, 6, append([]string{thing(6, "wall")}, objects...)...)
}

func named(name, object string) string {
	return strings.Replace(object, "<object ", `<object name="`+name+`" `, 1)
}

// ldtkRow returns a project of one row of four cells. Its entities are on the first cells, as NAME or NAME FIELDS.
func ldtkRow(layer, values, cells string, entities ...string) string {
	for i, e := range entities {
		name, more, _ := strings.Cut(e, " ")
		entities[i] = fmt.Sprintf(`{%s "__identifier": %q, "iid": "e%d", "px": [%d, 0], "width": 8, "height": 8}`, more, name, i, 8*i)
	}
	return fmt.Sprintf(`{"levels": [{"identifier": "A", "pxWid": 32, "pxHei": 8, "layerInstances": [
		{"__identifier": "E", "__type": "Entities", "__gridSize": 8, "entityInstances": [%s]},
		{"__identifier": %q, "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 4, "intGridCsv": [%s]}]}],
		"defs": {"layers": [{"uid": 1, "identifier": %[2]q, "__type": "IntGrid", "gridSize": 8, "intGridValues": [%[4]s]}]}}`,
		strings.Join(entities, ","), layer, cells, values)
}

func wallRow(entities ...string) string {
	return ldtkRow("Ground", `{"value": 1, "identifier": "walls"}`, "0,0,0,1", entities...)
}

func TestDoubtsOfMapsAndTheirAnswers(t *testing.T) {
	tiles := func(set, ids string, more ...string) string {
		return tmx(`width="2" height="1"`, append([]string{`<tileset firstgid="1" name="s"><tile id="0" type="wall"/>` + set + `</tileset>`, csvLayer("a", ids)}, more...)...)
	}
	property := func(name, value string) string {
		return fmt.Sprintf(`<properties><property name=%q value=%q/></properties>`, name, value)
	}
	second := func(typeName, name, value string) string {
		return fmt.Sprintf(`<tile id="1" type=%q>%s</tile>`, typeName, property(name, value))
	}
	for _, c := range []struct {
		name, text, legend string
		doubts             string // each as SYMBOL@COLUMN, and then ! if no legend can settle it
	}{
		{"a plain map", row(thing(1, "start"), thing(2, "key", "colour=red"), thing(3, "door", "colour=red"), thing(4, "exit")), "", ""},
		{"plain names", wallRow("Player", "Goal"), "", ""},
		{"art", tiles("", "1,2"), "", ""},
		{"an object", row(thing(2, "Slug")), "", "type:Slug@2"},
		{"all other objects", row(thing(2, "Slug"), thing(3, "")), "other=nothing", ""},
		{"a nameless object", row(thing(2, "")), "", "layer:o@2"},
		{"a typed tile", tiles(`<tile id="1" type="water"/>`, "1,2"), "", "type:water@2"},
		{"a tile with a property", tiles(`<tile id="1"><properties><property name="hurts" value="2"/></properties></tile>`, "1,2"), "", "property:hurts@2"},
		{"a tile that looks solid", tiles(`<tile id="1"><objectgroup><object/></objectgroup></tile>`, "1,2"), "other=nothing", "shape:collision@2"},
		{"a layer that looks solid", tiles("", "1,0", csvLayer("Collision", "0,2")), "", "layer:Collision@2"},
		{"a misspelt wall", tmx(`width="1" height="1"`, untypedSet, csvLayer("Rocks", "1")), "layer:Rokcs=wall", "layer:Rocks@1"},
		{"a value", ldtkRow("Ground", `{"value": 1, "identifier": "wall"}`, "0,2,0,1"), "", "value:Ground/2@2"},
		{"values by their layer", ldtkRow("Walls", "", "0,2,0,1"), "other=nothing", "value:Walls/1@4 value:Walls/2@2"},
		{"several goals", wallRow("Goal", "Goal"), "", "type:Goal@1"},
		{"a coloured lock", row(thing(2, "lock", "LockColor=Blue")), "", "type:lock@2"},
		{"a coloured lever", row(thing(2, "lever", "colour=blue")), "type:lever=lever", "property:colour@2"},
		{"a wall's tile as an object", tiles("", "2,0", `<objectgroup name="o"><object gid="2" x="16" y="16"/></objectgroup>`), "layer:a=wall", "layer:o@2"},
		{"a loose name", wallRow("Player", "Portal_Exit"), "", "type:Portal_Exit@2"},
		{"a loose name beside a plain one", wallRow("CoinSpawn", "Player", "Portal_Exit"), "type:Goal=exit,type:X=exit", "type:CoinSpawn@1 type:Portal_Exit@3"},
		{"an open question", row(thing(2, "exit")), "type:exit=?,type:gone=?,other=nothing", "type:exit@2"},
		{"a default pair", row(thing(1, "key"), thing(2, "door")), "", "type:key@1 type:door@2"},
		{"a pair by the legend", row(thing(1, "key"), thing(2, "door")), "type:key=key,type:door=door", ""},
		{"two names", row(named("RedKey", thing(1, "key")), named("BlueDoor", thing(2, "door"))), "type:key=key,type:door=door", "name:RedKey@1 name:BlueDoor@2"},
		{"one door of several", row(thing(1, "key", "opens>2"), thing(2, "door"), thing(3, "door")), "", "type:door@3!"},
		{"a chance likeness", row(thing(1, "key", "sound=click", "metal=tin"), thing(2, "door", "sound=click", "metal=gold")), "", "property:metal@1"},
		{"an unlocked door", row(thing(2, "door", "locked=false")), "", "property:locked/false@2"},
		{"an unlocked door with a key", row(thing(1, "key", "colour=red"), thing(2, "door", "colour=red", "locked=false")), "", "property:locked/false@2"},
		{"a second need", row(thing(1, "key", "colour=red"), thing(2, "door", "colour=red", "needs=boots")), "", "property:needs@2"},
		{"a count", row(thing(2, "door", "count=2")), "type:door=door-A", "property:count@2"},
		{"a count of keys", row(thing(2, "door", "keys=2")), "", "property:keys@2"},
		{"a count that does not matter", row(thing(2, "lock", "count=2", "loot.1=5")), "property:count=nothing,property:loot=nothing", ""},
		{"a number that pairs", row(thing(1, "key", "id=2"), thing(2, "door", "keyId=2")), "", ""},
		{"a lever's reference", row(thing(1, "lever", "opens>2"), thing(2, "gate-shut")), "", "property:opens@1"},
		{"a door's reference to a door", row(thing(1, "door A", "to>2"), thing(2, "door A")), "", "property:to@1"},
		{"a lever's point", wallRow(`Lever "fieldInstances": [{"__identifier": "at", "__value": {"cx": 2, "cy": 0}}],`), "type:Lever=lever", "property:at@1"},
		{"an exit's need", row(thing(1, "exit", "needsCoins=3", "next=2")), "", "property:needsCoins@1"},
		{"two keys for a door", row(thing(1, "key", "opens>3"), thing(2, "key", "opens>3"), thing(3, "door")), "", "type:door@3!"},
		{"stairs by reference", row(thing(1, "stairs", "to>2"), thing(2, "stairs", "to>1")), "", ""},
		{"stairs by default", row(thing(1, "stairs"), thing(2, "stairs")), "", "type:stairs@1"},
		{"lone stairs", row(thing(1, "stairs")), "", "type:stairs@1"},
		{"two things", row(thing(1, "exit"), thing(1, "start")), "", "type:exit@1"},
		{"two small keys", row(thing(1, "small-key"), thing(1, "small-key")), "", ""},
		{"two locks", row(named("one", thing(1, "lock")), thing(1, "lock")), "", "name:one@1"},
		{"two exits", row(thing(1, "exit"), thing(1, "exit")), "", ""},
		{"a door in a wall", row(thing(6, "lock")), "", ""},
		{"a key in a wall", row(thing(6, "small-key")), "", "type:small-key@6"},
		{"a wall over a lock", row(thing(1, "lock"), thing(1, "wall")), "", "type:lock@1"},
		{"two starts", wallRow("Player", "Player"), "", "type:Player@2!"},
		{"an exit off the map", row(`<object type="exit" x="-40" y="8"/>`), "", "type:exit@1"},
		{"a thin wall", row(`<object type="wall" x="0" y="6" width="32" height="2"/>`), "", "shape:thin@1"},
		{"a hidden key", tiles("", "1,0", `<objectgroup visible="0"><object type="small-key" x="24" y="8"/></objectgroup>`), "", "type:small-key@2"},
		{"a hidden object", row(`<object type="small-key" visible="0" x="24" y="8"/>`), "", "type:small-key@2"},
		{"hidden floor", tiles("", "1,0", `<objectgroup visible="0"><object type="floor" x="8" y="8"/></objectgroup>`), "", "type:floor@1"},
		{"a tile that is not walkable", tiles(second("", "walkable", "false"), "1,2"), "other=nothing", "property:walkable/false@2"},
		{"a tile that collides by a number", tiles(second("", "collides", "1"), "1,2"), "other=nothing", "property:collides/1@2"},
		{"a walkability that does not matter", tiles(second("", "walkable", "false"), "1,2"), "property:walkable=nothing", ""},
		{"a door among what is not walkable", row(thing(2, "lock", "walkable=false")), "property:walkable/false=wall", ""},
		{"a layer that is not passable", tiles("", "1,0", `<layer name="b">`+property("Passable", "F")+`<data encoding="csv">0,2</data></layer>`), "", "property:Passable/F@2"},
		{"a solid one among all others", tiles(second("Rock", "collides", "true"), "1,2"), "other=nothing", "property:collides@2"},
		{"a layer of lava", tiles("", "1,0", csvLayer("Lava", "0,2")), "", "layer:Lava@2"},
		{"water under walls", tiles("", "1,0", csvLayer("Water", "2,0")), "", ""},
		{"the art of a door", tiles("", "1,0", csvLayer("Doors", "0,2"), `<objectgroup><object type="lock" x="24" y="8"/></objectgroup>`), "", ""},
		{"a door on a layer of walls", row(named("LockedDoor", thing(2, ""))), "layer:o=wall", "name:LockedDoor@2"},
		{"lava on a layer of floor", tiles(`<tile id="1" type="Lava"/>`, "1,2"), "layer:a=floor", "type:Lava@2"},
		{"slippery floor", tiles(second("floor", "slippery", "true"), "1,2"), "", "property:slippery@2"},
		{"slippery floor that is read", tiles(second("floor", "slippery", "true"), "1,2"), "property:slippery=ice", ""},
		{"solid floor", tiles(second("floor", "solid", "true"), "1,2"), "", "property:solid@2"},
		{"a wall that breaks", row(thing(2, "wall", "breakable=true", "material=brick")), "", "property:breakable@2"},
		{"a wall that is not solid", row(thing(2, "wall", "solid=false")), "", "property:solid/false@2"},
		{"a door's flag", row(thing(2, "lock", "closesBehind=true", "locked=true", "flipX=true", "timed=false")), "", "property:closesBehind@2"},
		{"a door's trigger", row(thing(2, "door A", "unlockedBy=enemies", "sound=creak")), "", "property:unlockedBy@2"},
		{"a flag beside a rule", row(thing(2, "Gate", "inverted=true")), "type:Gate=needs power", "property:inverted@2"},
		{"tags that sort things", wallRow(`Door_A "__tags": ["environment", "trigger"],`), "", ""},
		{"a key that comes later", row(thing(2, "small-key", "appearsWhen=bossDead")), "", "property:appearsWhen@2"},
		{"stairs to another map", row(thing(1, "stairs", "to>2", "map=cave"), thing(2, "stairs")), "", "property:map@1"},
		{"a start with keys", row(thing(2, "start", "keys=1", "life=3")), "", "property:keys@2"},
		{"an exit that is shut", row(thing(2, "exit", "open=false", "minCoins=3", "nextLevel=b")), "", "property:open@2 property:minCoins@2"},
		{"a key for two doors", row(thing(1, "key", "colour=red"), thing(2, "door", "colour=red"), thing(3, "door", "colour=red")), "", "type:key@1"},
		{"a key for the doors that it names", row(thing(1, "key", "opens.1>2", "opens.2>3"), thing(2, "door"), thing(3, "door")), "", ""},
		{"a game's own treasure and arrows", wallRow("Treasure", "Up", "treasure"), "", "type:Treasure@1 type:Up@2"},
		{"a game's own rope and lever", wallRow("Rope", "Lever"), "", "type:Rope@1 type:Lever@2"},
		{"a lever with its gate", row(thing(1, "Lever"), thing(2, "gate-shut")), "", ""},
		{"a waypoint in a wall", row(thing(6, "Waypoint")), "", "type:Waypoint@6"},
		{"a map's own condition", tiles("", "1,0", property("requiredGems", "3")), "", "property:requiredGems@0"},
		{"an LDtk tile with data", `{"defaultGridSize": 8, "defs": {"tilesets": [{"uid": 1, "customData": [{"tileId": 1, "data": "bouncy"}]}]},
			"levels": [{"pxWid": 16, "pxHei": 8, "layerInstances": [{"__identifier": "T", "__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1,
			"gridTiles": [{"px": [0, 0], "t": 0}, {"px": [8, 0], "t": 1}]}]}]}`, "tile:/0=wall", "property:customData@2"},
		{"a layer between cells", tiles("", "1,0", `<group name="g" offsetx="8">`+csvLayer("b", "0,1")+`</group>`), "", "layer:g/b@2"},
		{"a missing template", row(`<object template="gone.tx" at=1,2 />`), "other=nothing", "@2!"},
		{"a missing tileset", tiles("", "1,0", `<tileset firstgid="9" source="gone.tsx"/>`), "other=nothing", "@0!"},
	} {
		t.Run(c.name, func(t *testing.T) {
			options := withMapLegend(t, c.legend)
			var got []string
			for _, d := range mustRead(t, c.text, options).Doubts {
				first := append(d.Cells, level.Cell{Col: -1})[0]
				got = append(got, fmt.Sprintf("%s@%d%s", d.Symbol, first.Col+1, strings.Repeat("!", 1-min(len(d.Answers), 1))))
				for _, a := range d.Answers {
					after := mustRead(t, c.text, ReadOptions{Legend: options.Legend.With(a.Entries...)}).Doubts
					if slices.ContainsFunc(after, func(again legend.Doubt) bool { return again.Message == d.Message }) {
						t.Errorf("%v does not settle %q", a.Entries, d.Message)
					}
				}
			}
			if diff := cmp.Diff(c.doubts, strings.Join(got, " ")); diff != "" {
				t.Errorf("doubts (-want +got):\n%s", diff)
			}
		})
	}
}

func TestOneAnswerSettlesASeriesOfProperties(t *testing.T) {
	text := row(thing(1, "lock", "cond1=a", "cond20=b"))
	all := wantMapDoubt(t, mustRead(t, text, ReadOptions{}), "property:cond20").Answers[1].Entries
	if left := mustRead(t, text, ReadOptions{Legend: all}).Doubts; all.String() != "property:cond*=nothing" || len(left) > 0 {
		t.Errorf("%v leaves %v", all, left)
	}
}

func TestAnExitThatLeadsOnIsInDoubtOnlyAmongOtherMaps(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "b.tmx", row(thing(1, "exit")))
	if alone := mustReadFile(t, put(t, dir, "a.tmx", row(thing(1, "start"), thing(2, "exit", "map=b.tmx"))), ReadOptions{}); len(alone.Doubts) > 0 {
		t.Errorf("alone, it has the doubts %v", alone.Doubts)
	}
	wantMapDoubt(t, mustReadFile(t, dir, ReadOptions{World: true}), "Nothing reads property:map")
}

func TestALegendAddsToTheGuesses(t *testing.T) {
	text := ldtkRow("Ground", "", "0,0,0,1", "Hatch", "LevelExit", "Crate")
	wantRows(t, mustRead(t, text, withMapLegend(t, "type:Crate=wall,type:Hatch=exit")), "**##")
	wantRows(t, mustRead(t, text, withMapLegend(t, "type:Hatch=exit,other=nothing")), "*..#")
	wantRows(t, mustRead(t, wallRow("CoinSpawn", "Player"), ReadOptions{}), ".@.#")
}

func TestLDtksTagsGroupsEnumsAndStacks(t *testing.T) {
	wantRows(t, mustRead(t, wallRow(`Crate "__tags": ["heavy"],`), withMapLegend(t, "property:heavy=wall")), "#..#")
	grouped := ldtkRow("Ground", `{"value": 2, "groupUid": 4}, {"value": 3}], "intGridValuesGroups": [{"uid": 4, "identifier": "Rock"}`, "2,3,0,0")
	wantRows(t, mustRead(t, grouped, withMapLegend(t, "property:Rock=wall,value:Ground/3=floor")), "#...")
	enums := wallRow(`Item "fieldInstances": [{"__identifier": "a", "__type": "LocalEnum.A", "__value": "East"}, {"__identifier": "b", "__type": "LocalEnum.B", "__value": "Gem"}],`)
	wantRows(t, mustRead(t, enums, withMapLegend(t, "type:Item/Gem=treasure")), "?..#")
	stacked := `{"defaultGridSize": 8, "defs": {}, "levels": [{"pxWid": 16, "pxHei": 8, "layerInstances": [{"__identifier": "T", "__type": "Tiles", "__gridSize": 8,
		"gridTiles": [{"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 1}, {"px": [8, 0], "t": 1}]}]}]}`
	wantRows(t, mustRead(t, stacked, withMapLegend(t, "tile:/0=wall")), "#.")
}

func TestClassesTakeTheirDefaultsFromTheProject(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "game.tiled-project", `{"objectTypesFile": "types.xml", "propertyTypes": [
		{"name": "Crate", "useAs": ["object", "tile", "layer"], "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {"solid": true}}]},
		{"name": "Body", "members": [{"name": "solid", "type": "bool", "value": false}, {"name": "self", "type": "class", "propertyType": "Body", "value": {}}]},
		{"name": "Ghost", "useAs": ["map"], "members": [{"name": "body.solid", "type": "bool", "value": true}]},
		{"name": "Wire", "useAs": ["property"], "members": [{"name": "to", "type": "object", "value": 0}]}]}`)
	put(t, dir, "types.xml", `<objecttypes><objecttype name="Old"><property name="body.solid" type="bool" default="true"/></objecttype></objecttypes>`)
	path := put(t, dir, "maps/a.tmj", `{"width": 8, "height": 1, "tilewidth": 1, "tileheight": 1, "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "Crate"}]}],
		"layers": [{"data": [1,0,0,0,0,0,0,0], "width": 8, "height": 1},
		{"type": "group", "class": "Crate", "layers": [{"data": [0,2,0,0,0,0,0,0], "width": 8, "height": 1}]},
		{"type": "objectgroup", "objects": [{"type": "Crate", "x": 2}, {"type": "Ghost", "x": 4}, {"type": "Old", "x": 5},
			{"type": "Crate", "x": 3, "properties": [{"name": "body", "type": "class", "propertytype": "Body", "value": {"solid": false}}]},
			{"type": "key", "x": 6, "properties": [{"name": "wire", "type": "class", "propertytype": "Wire", "value": {"to": 3.0}}]}, {"type": "door", "id": 3, "x": 7}]}]}`)
	options := withMapLegend(t, "property:body.solid=wall,other=nothing")
	result := mustReadFile(t, path, options)
	wantRows(t, result, "###..#cC")
	if len(result.Doubts) > 0 || !slices.Contains(result.Map.Files, filepath.Join(dir, "game.tiled-project")) {
		t.Errorf("doubts %v, and the files to follow %v", result.Doubts, result.Map.Files)
	}
	put(t, dir, "game.tiled-project", `{"propertyTypes": [`)
	wantMapDoubt(t, mustReadFile(t, path, options), "game.tiled-project")
}

func TestLargeTilesCoverWhatTiledDraws(t *testing.T) {
	const set = `<tileset firstgid="1" name="s" tilewidth="32" tileheight="48"><tile id="0" type="wall"/><tile id="2" type="start"/>
		<tile id="1" type="wall"><objectgroup><object x="0" y="16" width="16" height="32"/></objectgroup></tile></tileset>`
	const upTo = "0,0,0,0, 0,0,0,0, 0,"
	for part, rows := range map[string]string{
		csvLayer("a", upTo+"1,0,0"):                                  ".##. .##. .##.",
		csvLayer("a", upTo+"536870913,0,0"):                          ".... .### .###",
		csvLayer("a", upTo+"2,0,0"):                                  ".... .#.. .#..",
		csvLayer("a", upTo+"2147483650,0,0"):                         ".... ..#. ..#.",
		csvLayer("a", upTo+"3,0,0"):                                  ".... .... .@..",
		`<objectgroup><object gid="2" x="16" y="48"/></objectgroup>`: ".... .#.. .#..",
	} {
		wantRows(t, mustRead(t, tmx(`width="4" height="3"`, set, part), ReadOptions{}), rows)
	}
	shrunk := strings.Replace(set, `name="s"`, `tilerendersize="grid"`, 1)
	wantRows(t, mustRead(t, tmx(`width="4" height="3"`, shrunk, csvLayer("a", upTo+"1,0,0")), ReadOptions{}), ".... .... .#..")
}

func TestObjectsStayOnTilesThatAreHalfACellOff(t *testing.T) {
	for _, offset := range []int{-8, 8, 24} {
		want := map[bool]string{true: "#*..", false: ".#*."}[offset < 16]
		layer := fmt.Sprintf(`<layer offsetx="%d"><data encoding="csv">2,0,0,0</data></layer>`, offset)
		for own, x := range map[int]int{offset: 16, 0: 16 + offset} {
			objects := fmt.Sprintf(`<objectgroup offsetx="%d"><object type="exit" x="%d" width="16" height="16"/></objectgroup>`, own, x)
			wantRows(t, mustRead(t, tmx(`width="4" height="1"`, typedSet, layer, objects), ReadOptions{}), want)
		}
	}
}

func TestMapsThatOverlapOrAreOffTheGrid(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "a.tmx", tmx(`width="3" height="1"`, typedSet, csvLayer("a", "0,2,2")))
	put(t, dir, "b.tmx", tmx(`width="3" height="1"`, typedSet, csvLayer("a", "0,1,1")))
	world := func(a, b int) *Result {
		text := fmt.Sprintf(`{"maps": [{"fileName": "a.tmx", "x": %d}, {"fileName": "b.tmx", "x": %d}]}`, a, b)
		return mustReadFile(t, put(t, dir, "w.world", text), ReadOptions{})
	}
	wantRows(t, world(0, 16), ".##.")
	if d := wantMapDoubt(t, world(0, 16), "b.tmx has floor where"); !slices.Equal(d.Cells, []level.Cell{{Col: 2}}) {
		t.Errorf("the doubt is on %v", d.Cells)
	}
	wantMapDoubt(t, world(0, 50), "b.tmx is off the grid")
	if result := world(8, 40); len(result.Doubts) > 0 {
		t.Errorf("maps that share a wall and a grid have the doubts %v", result.Doubts)
	}
}
