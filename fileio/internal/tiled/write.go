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

type markLayer struct {
	mark        level.Mark
	name, color string
	ellipse     bool
}

// markLayers gives each kind of mark an object layer, above the one tile layer.
var markLayers = [...]markLayer{
	{level.Rope, "Ropes", "#9a6424", false},
	{level.Adventurer, "Adventurers", "#d55e00", true},
	{level.Stairs, "Stairs", "#0c8f9e", false},
}

const (
	formatVersion = "1.8"
	tileLayerName = "Tiles"
)

// layersOf leaves out that of the stairs if there are none, since loaders that were written before them count layers.
func layersOf(l *level.Level) []markLayer {
	if len(l.Marks(level.Stairs)) == 0 {
		return markLayers[:len(markLayers)-1]
	}
	return markLayers[:]
}

func nextObjectID(l *level.Level) int {
	id := 1
	for _, layer := range markLayers {
		id += len(l.Marks(layer.mark))
	}
	return id
}

// object returns mark i of the layer. Each end of stairs refers to the other.
func (layer markLayer) object(id, i int, c level.Cell) plainObject {
	o := plainObject{
		id: id, typeName: layer.mark.String(), ellipse: layer.ellipse,
		at: art.Pt(image.Pt(c.Col, c.Row).Mul(TileSize)), size: art.Point{X: TileSize, Y: TileSize},
	}
	if layer.mark == level.Stairs {
		o.properties = []property{reference(strconv.Itoa(id - i + (i ^ 1)))}
	}
	return o
}

// writeTileIDs writes a line of numbers for each row, which is the same in both formats but for the indentation.
func writeTileIDs(w *bufio.Writer, l *level.Level, indent string) {
	var ids [256]string
	for i, t := range Tiles() {
		ids[t] = strconv.Itoa(i+1) + ","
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
	fmt.Fprintf(w, ` <tileset firstgid="1" name="%s" tilewidth="%[2]d" tileheight="%[2]d" tilecount="%d" columns="%d">`+"\n",
		tilesetName, TileSize, Rows*Columns, Columns)
	fmt.Fprintf(w, `  <image source="%s" width="%d" height="%d"/>`+"\n", ImageName, Columns*TileSize, Rows*TileSize)
	for id, t := range Tiles() {
		if !t.Kind().Lettered {
			fmt.Fprintf(w, `  <tile id="%d" type="%s"/>`+"\n", id, t.Kind().Legend)
		} else {
			fmt.Fprintf(w, `  <tile id="%d" type="%s"><properties><property name="%s" value="%s"/></properties></tile>`+"\n",
				id, t.Kind().Legend, tilemap.LetterProperty, t.Letter())
		}
	}
	w.WriteString(" </tileset>\n")
	fmt.Fprintf(w, ` <layer id="1" name="%s" width="%d" height="%d">`+"\n"+`  <data encoding="csv">`+"\n", tileLayerName, l.Cols(), l.Rows())
	writeTileIDs(w, l, "")
	w.WriteString("</data>\n </layer>\n")
	id := 0
	for i, layer := range layersOf(l) {
		fmt.Fprintf(w, ` <objectgroup id="%d" name="%s" color="%s">`+"\n", i+2, layer.name, layer.color)
		for n, c := range l.Marks(layer.mark) {
			id++
			fmt.Fprintf(w, "  %s\n", xmlSyntax{}.object(layer.object(id, n, c)))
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
	fmt.Fprintf(w, `],
 "tilesets": [
  {"firstgid": 1, "name": "%s", "tilewidth": %[2]d, "tileheight": %[2]d, "tilecount": %d, "columns": %d,
   "image": "%s", "imagewidth": %d, "imageheight": %d, "margin": 0, "spacing": 0,
   "tiles": [`, tilesetName, TileSize, Rows*Columns, Columns, ImageName, Columns*TileSize, Rows*TileSize)
	tiles := jsonList{w: w}
	for id, t := range Tiles() {
		if !t.Kind().Lettered {
			tiles.item(`    {"id": %d, "type": "%s"}`, id, t.Kind().Legend)
		} else {
			tiles.item(`    {"id": %d, "type": "%s", "properties": [{"name": "%s", "type": "string", "value": "%s"}]}`,
				id, t.Kind().Legend, tilemap.LetterProperty, t.Letter())
		}
	}
	fmt.Fprintf(w, `]}],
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
		for n, c := range l.Marks(layer.mark) {
			id++
			objects.item("    %s", jsonSyntax{}.object(layer.object(id, n, c)))
		}
		w.WriteString("]}")
	}
	w.WriteString("]\n}\n")
}
