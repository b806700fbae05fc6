package fileio

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// Global ids: 1 floor, 2 wall, 3 exit, 4 door B, 5 key b, 6 rope, 7 start, and 8 with no type.
const (
	typedTiles = `<tile id="0" type="Floor"/><tile id="1" class="wall"/><tile id="2" type="exit"/><tile id="3" type="door_B"/>
<tile id="4" type="key"><properties><property name="letter" value="b"/></properties></tile><tile id="5" type="rope"/><tile id="6" type="start"/>`
	typedSet   = `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16">` + typedTiles + `</tileset>`
	untypedSet = `<tileset firstgid="1" name="art" tilewidth="16" tileheight="16"><tile id="1" type="tree"/></tileset>`
	threeByTwo = `width="3" height="2"`
)

func tmx(attributes string, parts ...string) string {
	return `<map orientation="orthogonal" tilewidth="16" tileheight="16" ` + attributes + ">\n" + strings.Join(parts, "\n") + "\n</map>\n"
}

func csvLayer(name, ids string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + ids + `</data></layer>`
}

func packed(t testing.TB, compression string, ids ...uint32) string {
	var data bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "zlib":
		w = zlib.NewWriter(&data)
	case "gzip":
		w = gzip.NewWriter(&data)
	case "zstd":
		w, _ = zstd.NewWriter(&data)
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, ids)
	if w == nil {
		return base64.StdEncoding.EncodeToString(raw)
	}
	if _, err := w.Write(raw); errors.Join(err, w.Close()) != nil {
		t.Fatal(err)
	}
	return base64.StdEncoding.EncodeToString(data.Bytes())
}

func packedLayer(compression, data string) string {
	return fmt.Sprintf("<layer name=\"a\"><data encoding=\"base64\" compression=%q>\n   %s\n  </data></layer>", compression, data)
}

func wantWallsError(t *testing.T, err error, part string) *Error {
	t.Helper()
	if !errors.Is(err, ErrNoWalls) {
		t.Fatalf("got %v, want a map that names no walls", err)
	}
	return wantError(t, err, part)
}

func TestEveryEncodingOfTiles(t *testing.T) {
	ids := []uint32{2 | 0x80000000, 0, 5 | 0x60000000, 1, 4 | 0x10000000, 3}
	const numbers = "2147483650,0,1610612741,\n1,268435460,3"
	jsonMap := func(fields string) string {
		return `{"height": 2, "layers": [{` + fields + `, "height": 2, "name": "a", "type": "tilelayer", "width": 3}], "width": 3,
			"tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "type": "wall"}, {"class": "exit", "id": 2}, {"id": 3, "type": "door B"},
			{"id": 4, "type": "key", "properties": [{"name": "letter", "type": "string", "value": "B"}]}]}]}`
	}
	maps := map[string]string{
		"csv":      tmx(threeByTwo, typedSet, csvLayer("a", numbers)),
		"cdata":    tmx(threeByTwo, typedSet, csvLayer("a", "<!-- rows --><![CDATA["+numbers+"]]>&#10;")),
		"json csv": jsonMap(`"data": [` + numbers + `.0]`),
		"xml": tmx(threeByTwo, typedSet, `<layer><data><tile gid="2147483650"/> <tile/><tile gid="5" />
			<tile gid='1'></tile><!-- door --><tile  gid="4"/><tile gid="3"/></data></layer>`),
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		data := packed(t, compression, ids...)
		maps["base64 "+compression] = tmx(threeByTwo, typedSet, packedLayer(compression, data[:8]+"\n   "+data[8:]))
		maps["json base64 "+compression] = jsonMap(fmt.Sprintf(`"compression": %q, "data": "%s", "encoding": "base64"`,
			compression, strings.ReplaceAll(data, "/", `\/`)))
	}
	for name, text := range maps {
		t.Run(name, func(t *testing.T) { wantRows(t, mustRead(t, text, ReadOptions{}), "#.b .B*") })
	}
}

func TestLayersGroupsAndObjects(t *testing.T) {
	result := mustRead(t, tmx(`width="4" height="3"`, typedSet,
		`<properties><property name="music" value="a.ogg"/><property name="story">one
two</property><property name="lives" type="int" value="3"/></properties>`,
		csvLayer("ground", "1,2,2,1, 1,1,8,1, 1,1,1,6"),
		`<group name="g" offsetx="16" visible="0"><imagelayer name="sky"/>`+csvLayer("top", "0,1,0,2, 0,0,0,0, 0,0,0,0")+`</group>`,
		`<objectgroup name="things" offsety="16">
			<object type="adventurer" x="50" y="3"><point/></object>
			<object class="Adventurer" x="0" y="-16" width="16" height="16"/>
			<object gid="7" x="16" y="16" width="16" height="16"/>
			<object type="exit" x="32" y="32" width="32" height="16" rotation="180"/>
			<object type="lamp" x="0" y="0"/>
		</objectgroup>`), ReadOptions{})
	wantRows(t, result, ".#.. .@.. **..")
	l := result.Pack.At(0)
	if !slices.Equal(l.Marks(level.Adventurer), leveltest.Cells([2]int{2, 4}, [2]int{1, 1})) || !slices.Equal(l.Marks(level.Rope), leveltest.Cells([2]int{3, 4})) {
		t.Errorf("adventurers %v, ropes %v", l.Marks(level.Adventurer), l.Marks(level.Rope))
	}
	if got := fmt.Sprintf("%q", l.Info().Properties); got != `[{"music" "a.ogg"} {"story" "one\ntwo"} {"lives" "3"}]` {
		t.Errorf("properties %s", got)
	}
	wantMapDoubt(t, result, "Nothing says what type:lamp is")
	if result.Overwritable {
		t.Error("Save must never write a Tiled map afresh")
	}
}

const infiniteLayer = `<layer name="a" width="30" height="20"><data encoding="csv">
<chunk x="-2" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="0" y="0" width="2" height="2">0,3,0,0</chunk></data></layer>`

func TestAnInfiniteMapIsCroppedToWhatIsDrawn(t *testing.T) {
	result := mustRead(t, tmx(`width="30" height="20" infinite="1"`, typedSet, infiniteLayer,
		`<objectgroup><object type="rope" x="-20" y="4"/></objectgroup>`), ReadOptions{})
	wantRows(t, result, ".#.. ...*")
	wantNote(t, result, "Tiled's -2, -1")
	if got := result.Pack.At(0).Marks(level.Rope); !slices.Equal(got, leveltest.Cells([2]int{2, 1})) {
		t.Errorf("ropes %v", got)
	}
	unchunked := tmx(threeByTwo+` infinite="1"`, typedSet, csvLayer("a", "0,2,3,0,0,0"), csvLayer("empty", "\n"))
	wantRows(t, mustRead(t, unchunked, ReadOptions{}), "#*")
}

func TestExternalTilesetsAndTemplates(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "sets/a b.tsx", "\ufeff<?xml version=\"1.0\" encoding=\"UTF-8\"?>\r\n<tileset name=\"first\">"+typedTiles+"</tileset>")
	put(t, dir, "sets/second.tsj", `{"name": "second", "objectalignment": "topleft", "tiles": {"0": {"type": "waypoint"}}, "type": "tileset"}`)
	put(t, dir, "sets/exit.tx", `<template><tileset firstgid="1" source="a b.tsx"/><object gid="3" width="16" height="16"/></template>`)
	put(t, dir, "sets/key.tj", `{"object": {"type": "key", "point": true}, "type": "template"}`)
	text := tmx(threeByTwo, `<tileset firstgid="11" source="../sets/a b.tsx"/><tileset firstgid="30" source="..\sets\second.tsj"/>`,
		csvLayer("a", "12,30,0,0,0,0"), `<objectgroup><object template="../sets/exit.tx" x="32" y="16"/>
		<object template="../sets/key.tj" x="8" y="24"/><object gid="30" x="16" y="16"/></objectgroup>`)
	result := mustReadFile(t, put(t, dir, "maps/a.tmx", text), ReadOptions{})
	wantRows(t, result, "#+* a+.")
	wantMapDoubt(t, result, "taken for key A")

	lost := put(t, dir, "far/away/a.tmx", text)
	_, err := ReadFile(lost, ReadOptions{})
	wantWallsError(t, err, "a tileset cannot be read")
	result = mustReadFile(t, lost, withMapLegend(t, "gid:12=wall"))
	wantRows(t, result, "#.. ...")
	wantMapDoubt(t, result, "exit.tx: no such file")
}

func TestChoosingWalls(t *testing.T) {
	text := tmx(threeByTwo, untypedSet, csvLayer("Ground", "1,1,1,1,1,3"),
		`<group name="Solid">`+csvLayer("Walls", "2,0,0,0,0,0")+csvLayer("Walls", "0,2147483650,0,0,0,0")+`</group>`,
		`<objectgroup name="Shapes" visible="0"><object x="0" y="32"><polygon points="0,0 48,0 0,-20"/></object></objectgroup>`)
	_, err := readString(text, ReadOptions{})
	wantWallsError(t, err, `no tile has the type "wall"`)
	for rows, walls := range map[string]string{
		"#.. ...": "layer:Solid/Walls#2=wall",
		".#. ...": "layer:Solid/Walls (2)=wall",
		"##. ...": "layer:walls=wall",
		"##. ..#": "layer:Solid=wall,gid:3=wall",
		"... ##.": "layer:Shapes=wall",
	} {
		wantRows(t, mustRead(t, text, withMapLegend(t, walls)), rows)
	}
	wantRows(t, mustRead(t, text, ReadOptions{NoWalls: true}), "... ...")

	typed := tmx(threeByTwo, typedSet, csvLayer("a", "8,4,0,0,0,0"), csvLayer("b", "1,0,1,2,0,0"))
	wantRows(t, mustRead(t, typed, withMapLegend(t, "layer:a=wall")), "#B. #..")
}

func TestFaultyMaps(t *testing.T) {
	zlibbed := packed(t, "zlib", 1, 1, 1, 1, 1, 1)
	for _, c := range []struct {
		text, cause string
		unsupported bool
	}{
		{strings.Replace(tmx(threeByTwo), "orthogonal", "isometric", 1), `in:1:1: this map's orientation is "isometric"`, true},
		{`{"orientation": "hexagonal", "width": 1, "height": 1}`, `orientation is "hexagonal"`, true},
		{tmx(threeByTwo, packedLayer("lzma", zlibbed)), `compression "lzma"`, true},
		{tmx(threeByTwo, csvLayer("a", "1,1,1,1,1")), `in:2:38: layer "a" has 5 tiles`, false},
		{tmx(threeByTwo, csvLayer("a", "1,1,1,1,1,1,1")), "more tiles than the 6", false},
		{tmx(threeByTwo, csvLayer("a", "1,1,1,\n1,-1,1")), `in:3:3: "-1" is not a tile's number`, false},
		{tmx(threeByTwo, csvLayer("a", "1,1,1,1,1,4294967296")), "not a tile's number", false},
		{tmx(threeByTwo, packedLayer("zlib", "*")), "not Base64", false},
		{tmx(threeByTwo, packedLayer("gzip", zlibbed)), "damaged", false},
		{tmx(threeByTwo, packedLayer("zlib", zlibbed[:len(zlibbed)-4])), "damaged", false},
		{tmx(threeByTwo, typedSet, csvLayer("a", "7,7,1,1,1,1")), "second start", false},
		{tmx(threeByTwo, `<objectgroup>`, `<object type="rope" x="99" y="0"/></objectgroup>`), "in:3:1: rope 1 is on row 1, column 7, outside", false},
		{tmx(`width="wide" height="2"`), `the width of this map is "wide"`, false},
		{tmx(threeByTwo, `<properties><property name="mazewright.openDoors" value="1"/></properties>`), "mazewright.openDoors cannot be", false},
		{tmx(threeByTwo, "<layer></group>"), "the XML is broken", false},
		{tmx(threeByTwo, csvLayer("a", "1,1,1,1,1,1"))[:120], "ends too soon", false},
		{"<?xml version=\"1.0\"?>\n" + typedSet, "in:2:1: this is a Tiled tileset", false},
		{`{"tilewidth": 16, "type": "tileset"}`, "this is a Tiled tileset", false},
	} {
		_, err := readString(c.text, ReadOptions{})
		if wantError(t, err, c.cause); errors.Is(err, errors.ErrUnsupported) != c.unsupported {
			t.Errorf("%v: unsupported is not %v", err, c.unsupported)
		}
	}
}
