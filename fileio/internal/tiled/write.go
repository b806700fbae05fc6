package tiled

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// markLayers gives each kind of mark an object layer, above the one tile layer.
var markLayers = [...]struct {
	mark        level.Mark
	name, color string
	ellipse     bool
}{
	{level.Rope, "Ropes", "#9a6424", false},
	{level.Adventurer, "Adventurers", "#d55e00", true},
}

const (
	formatVersion = "1.8"
	nextLayerID   = 2 + len(markLayers)
)

func nextObjectID(l *level.Level) int {
	return len(l.Marks(level.Adventurer)) + len(l.Marks(level.Rope)) + 1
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
		formatVersion, l.Cols(), l.Rows(), TileSize, nextLayerID, nextObjectID(l))
	if properties := propertiesOf(l.Info()); len(properties) > 0 {
		w.WriteString(" <properties>\n")
		for _, p := range properties {
			fmt.Fprintf(w, `  <property name="%s" type="%s" value="%s"/>`+"\n", xmlText(p.Name), p.valueType, xmlText(p.Value))
		}
		w.WriteString(" </properties>\n")
	}
	fmt.Fprintf(w, ` <tileset firstgid="1" name="Mazewright" tilewidth="%[1]d" tileheight="%[1]d" tilecount="%d" columns="%d">`+"\n",
		TileSize, Rows*Columns, Columns)
	fmt.Fprintf(w, `  <image source="%s" width="%d" height="%d"/>`+"\n", ImageName, Columns*TileSize, Rows*TileSize)
	for id, t := range Tiles() {
		if k := kindOf(t); k.letter == "" {
			fmt.Fprintf(w, `  <tile id="%d" type="%s"/>`+"\n", id, k.typeName)
		} else {
			fmt.Fprintf(w, `  <tile id="%d" type="%s"><properties><property name="%s" value="%s"/></properties></tile>`+"\n",
				id, k.typeName, letterProperty, k.letter)
		}
	}
	w.WriteString(" </tileset>\n")
	fmt.Fprintf(w, ` <layer id="1" name="Tiles" width="%d" height="%d">`+"\n"+`  <data encoding="csv">`+"\n", l.Cols(), l.Rows())
	writeTileIDs(w, l, "")
	w.WriteString("</data>\n </layer>\n")
	id := 0
	for i, layer := range markLayers {
		fmt.Fprintf(w, ` <objectgroup id="%d" name="%s" color="%s">`+"\n", i+2, layer.name, layer.color)
		end := "/>"
		if layer.ellipse {
			end = "><ellipse/></object>"
		}
		for _, c := range l.Marks(layer.mark) {
			id++
			fmt.Fprintf(w, `  <object id="%d" type="%v" x="%d" y="%d" width="%[5]d" height="%[5]d"%s`+"\n",
				id, layer.mark, c.Col*TileSize, c.Row*TileSize, TileSize, end)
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
 "properties": [`, formatVersion, l.Cols(), l.Rows(), TileSize, nextLayerID, nextObjectID(l))
	properties := jsonList{w: w}
	for _, p := range propertiesOf(l.Info()) {
		value := p.Value
		if p.valueType == "string" {
			value = jsonText(value)
		}
		properties.item(`  {"name": %s, "type": "%s", "value": %s}`, jsonText(p.Name), p.valueType, value)
	}
	fmt.Fprintf(w, `],
 "tilesets": [
  {"firstgid": 1, "name": "Mazewright", "tilewidth": %[1]d, "tileheight": %[1]d, "tilecount": %d, "columns": %d,
   "image": "%s", "imagewidth": %d, "imageheight": %d, "margin": 0, "spacing": 0,
   "tiles": [`, TileSize, Rows*Columns, Columns, ImageName, Columns*TileSize, Rows*TileSize)
	tiles := jsonList{w: w}
	for id, t := range Tiles() {
		if k := kindOf(t); k.letter == "" {
			tiles.item(`    {"id": %d, "type": "%s"}`, id, k.typeName)
		} else {
			tiles.item(`    {"id": %d, "type": "%s", "properties": [{"name": "%s", "type": "string", "value": "%s"}]}`,
				id, k.typeName, letterProperty, k.letter)
		}
	}
	const placement = `"x": 0, "y": 0, "opacity": 1, "visible": true`
	fmt.Fprintf(w, `]}],
 "layers": [
  {"id": 1, "name": "Tiles", "type": "tilelayer", %s, "width": %d, "height": %d,
   "data": [`+"\n", placement, l.Cols(), l.Rows())
	writeTileIDs(w, l, "    ")
	w.WriteString("   ]}")
	id := 0
	for i, layer := range markLayers {
		fmt.Fprintf(w, `,
  {"id": %d, "name": "%s", "type": "objectgroup", %s, "color": "%s", "draworder": "topdown",
   "objects": [`, i+2, layer.name, placement, layer.color)
		objects, shape := jsonList{w: w}, ""
		if layer.ellipse {
			shape = `, "ellipse": true`
		}
		for _, c := range l.Marks(layer.mark) {
			id++
			objects.item(`    {"id": %d, "name": "", "type": "%v", "x": %d, "y": %d, "width": %[5]d, "height": %[5]d, `+
				`"rotation": 0, "visible": true%s}`, id, layer.mark, c.Col*TileSize, c.Row*TileSize, TileSize, shape)
		}
		w.WriteString("]}")
	}
	w.WriteString("]\n}\n")
}
