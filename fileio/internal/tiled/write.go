package tiled

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// markLayer is an object layer, above the one tile layer.
type markLayer struct {
	mark        level.Mark
	name, color string
	ellipse     bool
}

var markLayers = [...]markLayer{
	{level.Rope, "Ropes", "#9a6424", false},
	{level.Adventurer, "Adventurers", "#d55e00", true},
	{level.Stairs, "Stairs", "#0c8f9e", false},
	{level.Crate, cratesLayer, "#9c6644", false},
	{level.Portal, portalsLayer, "#8a4fe0", true},
}

const (
	formatVersion = "1.8"
	tileLayerName = "Tiles"
)

type writtenLayer struct {
	name, color string
	count       int
	object      func(id, i int) plainObject
}

// layersOf leaves out an empty one that came after the first two, since loaders that were written before it count layers.
func layersOf(l *level.Level) (layers []writtenLayer) {
	for i, layer := range markLayers {
		if cells := l.Marks(layer.mark); i < 2 || len(cells) > 0 {
			layers = append(layers, writtenLayer{layer.name, layer.color, len(cells), func(id, i int) plainObject { return layer.object(id, i, cells[i]) }})
		}
	}
	if areas := l.AreasWithin(); len(areas) > 0 {
		layers = append(layers, writtenLayer{areasLayer, "#6b7a90", len(areas), func(id, i int) plainObject { return areaObject(id, areas[i]) }})
	}
	return layers
}

func nextObjectID(l *level.Level) int {
	id := 1
	for _, layer := range layersOf(l) {
		id += layer.count
	}
	return id
}

// object returns mark i of the layer. Each end of stairs refers to the other, and a portal to its landing.
func (layer markLayer) object(id, i int, c level.Cell) plainObject {
	o := plainObject{
		id: id, typeName: layer.mark.String(), ellipse: layer.ellipse,
		at: art.Pt(image.Pt(c.Col, c.Row).Mul(TileSize)), size: art.Point{X: TileSize, Y: TileSize},
	}
	switch {
	case layer.mark == level.Stairs:
		o.properties = []property{reference(strconv.Itoa(id - i + (i ^ 1)))}
	case layer.mark == level.Portal && i%2 == 0:
		o.properties = []property{newProperty(landingProperty, strconv.Itoa(id+1), "object")}
	case layer.mark == level.Portal:
		o.typeName = landingType
	}
	return o
}

type writtenTileset struct {
	name, image   string
	firstID, rows int
	tiles         []writtenTile
}

type writtenTile struct {
	id         int
	tile       level.Tile
	typeName   string
	properties []property
}

func tilesetsOf(l *level.Level) []writtenTileset {
	builtIn := writtenTileset{name: tilesetName, image: ImageName, firstID: 1, rows: Rows}
	for id, t := range Tiles() {
		tile := writtenTile{id: id, tile: t, typeName: t.Kind().Legend}
		if t.Kind().Lettered {
			tile.properties = []property{newProperty(tilemap.LetterProperty, t.Letter().String(), "string")}
		}
		builtIn.tiles = append(builtIn.tiles, tile)
	}
	if len(l.OwnKinds()) == 0 {
		return []writtenTileset{builtIn}
	}
	return []writtenTileset{builtIn, ownTileset(l)}
}

// writeTileIDs writes a line of numbers for each row, which is the same in both formats but for the indentation.
func writeTileIDs(w *bufio.Writer, l *level.Level, indent string) {
	var ids [256]string
	for _, set := range tilesetsOf(l) {
		for _, t := range set.tiles {
			ids[t.tile] = strconv.Itoa(set.firstID+t.id) + ","
		}
	}
	var line []byte
	for r := range l.Rows() {
		line = append(line[:0], indent...)
		for _, t := range []byte(l.Row(r)) {
			if id := ids[t]; len(id) == 2 {
				line = append(line, id[0], ',')
			} else {
				line = append(line, id...)
			}
		}
		if r == l.Rows()-1 {
			line = line[:len(line)-1]
		}
		line = append(line, '\n')
		w.Write(line)
	}
}

// FitsXML reports whether XML can hold text: it has no way to write most control characters.
func FitsXML(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xfffe || r == 0xffff
	})
}

func xmlText(text string) string {
	var escaped strings.Builder
	xml.EscapeText(&escaped, []byte(text))
	return escaped.String()
}

func jsonText(text string) string { return string(source.AppendJSONString(nil, text)) }

// WriteTMX writes l as XML. Errors are left in w for its Flush to report.
func WriteTMX(w *bufio.Writer, l *level.Level) {
	w.WriteString(xml.Header)
	fmt.Fprintf(w, `<map version="%s" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" `+
		`tilewidth="%[4]d" tileheight="%[4]d" infinite="0" nextlayerid="%d" nextobjectid="%d">`+"\n",
		formatVersion, l.Cols(), l.Rows(), TileSize, 2+len(layersOf(l)), nextObjectID(l))
	if properties := propertiesOf(l.Info()); len(properties) > 0 {
		w.WriteString(" <properties>\n")
		for _, p := range properties {
			fmt.Fprintf(w, "  %s\n", xmlSyntax{}.property(p))
		}
		w.WriteString(" </properties>\n")
	}
	for _, set := range tilesetsOf(l) {
		fmt.Fprintf(w, ` <tileset firstgid="%d" name="%s" tilewidth="%[3]d" tileheight="%[3]d" tilecount="%d" columns="%d">`+"\n",
			set.firstID, set.name, TileSize, set.rows*Columns, Columns)
		fmt.Fprintf(w, `  <image source="%s" width="%d" height="%d"/>`+"\n", set.image, Columns*TileSize, set.rows*TileSize)
		for _, t := range set.tiles {
			if len(t.properties) == 0 {
				fmt.Fprintf(w, `  <tile id="%d" type="%s"/>`+"\n", t.id, t.typeName)
				continue
			}
			fmt.Fprintf(w, `  <tile id="%d" type="%s"><properties>`, t.id, t.typeName)
			for _, p := range t.properties {
				fmt.Fprintf(w, `<property name="%s" value="%s"/>`, p.Name, xmlText(p.Value))
			}
			w.WriteString("</properties></tile>\n")
		}
		w.WriteString(" </tileset>\n")
	}
	fmt.Fprintf(w, ` <layer id="1" name="%s" width="%d" height="%d">`+"\n"+`  <data encoding="csv">`+"\n", tileLayerName, l.Cols(), l.Rows())
	writeTileIDs(w, l, "")
	w.WriteString("</data>\n </layer>\n")
	id := 0
	for i, layer := range layersOf(l) {
		fmt.Fprintf(w, ` <objectgroup id="%d" name="%s" color="%s">`+"\n", i+2, layer.name, layer.color)
		for n := range layer.count {
			id++
			fmt.Fprintf(w, "  %s\n", xmlSyntax{}.object(layer.object(id, n)))
		}
		w.WriteString(" </objectgroup>\n")
	}
	w.WriteString("</map>\n")
}

// jsonList writes the items of a list, one on a line.
type jsonList struct {
	w       *bufio.Writer
	started bool
}

func (l *jsonList) item(format string, args ...any) {
	if l.started {
		l.w.WriteByte(',')
	}
	l.started = true
	l.w.WriteByte('\n')
	fmt.Fprintf(l.w, format, args...)
}

// WriteTMJ writes l as JSON. Errors are left in w for its Flush to report.
func WriteTMJ(w *bufio.Writer, l *level.Level) {
	fmt.Fprintf(w, `{"type": "map", "version": "%s", "orientation": "orthogonal", "renderorder": "right-down",
 "width": %d, "height": %d, "tilewidth": %[4]d, "tileheight": %[4]d, "infinite": false,
 "nextlayerid": %d, "nextobjectid": %d,
 "properties": [`, formatVersion, l.Cols(), l.Rows(), TileSize, 2+len(layersOf(l)), nextObjectID(l))
	properties := jsonList{w: w}
	for _, p := range propertiesOf(l.Info()) {
		properties.item("  %s", jsonSyntax{}.property(p))
	}
	w.WriteString("],\n \"tilesets\": [")
	tilesets := jsonList{w: w}
	for _, set := range tilesetsOf(l) {
		tilesets.item(`  {"firstgid": %d, "name": "%s", "tilewidth": %[3]d, "tileheight": %[3]d, "tilecount": %d, "columns": %d,
   "image": "%s", "imagewidth": %d, "imageheight": %d, "margin": 0, "spacing": 0,
   "tiles": [`, set.firstID, set.name, TileSize, set.rows*Columns, Columns, set.image, Columns*TileSize, set.rows*TileSize)
		tiles := jsonList{w: w}
		for _, t := range set.tiles {
			tiles.item(`    {"id": %d, "type": "%s"%s}`, t.id, t.typeName, jsonSyntax{}.properties(t.properties))
		}
		w.WriteString("]}")
	}
	fmt.Fprintf(w, `],
 "layers": [
  {"id": 1, "name": "%s", "type": "tilelayer", %s, "width": %d, "height": %d,
   "data": [`+"\n", tileLayerName, jsonPlacement, l.Cols(), l.Rows())
	writeTileIDs(w, l, "    ")
	w.WriteString("   ]}")
	id := 0
	for i, layer := range layersOf(l) {
		fmt.Fprintf(w, `,
  {"id": %d, "name": "%s", "type": "objectgroup", %s, "color": "%s", "draworder": "topdown",
   "objects": [`, i+2, layer.name, jsonPlacement, layer.color)
		objects := jsonList{w: w}
		for n := range layer.count {
			id++
			objects.item("    %s", jsonSyntax{}.object(layer.object(id, n)))
		}
		w.WriteString("]}")
	}
	w.WriteString("]\n}\n")
}
