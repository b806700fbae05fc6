package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// xmlReader walks elements. The decoder takes single bytes from the reader and so never reads ahead,
// which lets the bulk of a map, its tiles, be stepped over without passing through it.
type xmlReader struct {
	text    source.Span
	reader  *bytes.Reader
	decoder *xml.Decoder
	depth   int
}

func newXMLReader(text source.Span) *xmlReader {
	x := &xmlReader{text: text, reader: bytes.NewReader(text.Text)}
	x.decoder = xml.NewDecoder(x.reader)
	// The text is UTF-8 by now, whatever its declaration says.
	x.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return x
}

func (x *xmlReader) rest() source.Span { return x.text.From(x.text.Len() - x.reader.Len()) }

type element struct {
	name       string
	attributes []xml.Attr
	place      source.Span
	err        error // the first attribute that was no number
}

// content reads to the end of the open element, calling child at the start of each element in it.
// It skips what child leaves unread, and adds the characters between the children to text, if given.
func (x *xmlReader) content(text *[]byte, child func(*element) error) error {
	for depth := x.depth; x.depth >= depth; {
		token, err := x.decoder.Token()
		if err != nil {
			return x.syntaxError(err)
		}
		switch t := token.(type) {
		case xml.CharData:
			if text != nil && x.depth == depth {
				*text = append(*text, t...)
			}
		case xml.EndElement:
			x.depth--
		case xml.StartElement:
			e := element{name: t.Name.Local, attributes: t.Attr, place: x.text.From(bytes.LastIndexByte(x.text.Before(x.rest()).Text, '<'))}
			if x.depth++; x.depth > source.MaxNesting {
				return e.place.Limitf("the XML is past the limit of %d levels of nesting", source.MaxNesting)
			}
			if child != nil && x.depth == depth+1 {
				if err := child(&e); err != nil || e.err != nil {
					return cmp.Or(e.err, err)
				}
			}
		}
	}
	return nil
}

func (x *xmlReader) children(child func(*element) error) error { return x.content(nil, child) }

func (x *xmlReader) syntaxError(err error) error {
	reason := err.Error()
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = e.Msg
	}
	if err == io.EOF || strings.HasPrefix(reason, "unexpected EOF") {
		return x.text.Trim().End().Errorf("the XML ends too soon; the file may have been cut short").Because(err)
	}
	return x.rest().Errorf("the XML is broken: %.200s; mend it here", reason)
}

var errRootRead = errors.New("the root element has been read")

// root reads the document's element, which must have the given name.
func (x *xmlReader) root(name string, read func(*element) error) error {
	err := x.children(func(e *element) error {
		if e.name == name {
			return cmp.Or(read(e), errRootRead)
		}
		if e.name == "tileset" || e.name == "template" {
			return e.place.Errorf("this is a Tiled %s, not a %s; open a map that uses it", e.name, name)
		}
		return e.place.Errorf("this XML holds %s, not a Tiled %s; choose a file that holds a level", source.Quote(e.name), name)
	})
	if err == errRootRead {
		return nil
	}
	return err
}

func (e *element) text(name string) string {
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) float(name string) float64 {
	text := strings.TrimSpace(e.text(name))
	if text == "" {
		return 0
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(n) < 1<<53) {
		e.err = cmp.Or(e.err, error(e.place.Errorf("the %s of this %s is %s, and must be a number", name, e.name, source.Quote(text))))
		return 0
	}
	return n
}

func (e *element) int(name string) int     { return int(e.float(name)) }
func (e *element) point(x, y string) point { return point{e.float(x), e.float(y)} }

// typeName reads both spellings: Tiled 1.9 alone calls the type "class".
func (e *element) typeName() string { return cmp.Or(e.text("type"), e.text("class")) }

func (m *Map) parseTMX(text source.Span) (rest source.Span, err error) {
	x := newXMLReader(text)
	err = x.root("map", func(e *element) error {
		m.place, m.orientation, m.infinite = e.place, e.text("orientation"), e.text("infinite") == "1"
		m.cols, m.rows, m.tileWidth, m.tileHeight = e.int("width"), e.int("height"), e.int("tilewidth"), e.int("tileheight")
		if err := m.checkHeader(); err != nil {
			return err
		}
		return x.children(func(e *element) error {
			switch e.name {
			case "properties":
				return x.properties(m.addProperty)
			case "tileset":
				set := new(tileset)
				m.tilesets = append(m.tilesets, set)
				return cmp.Or(m.countLayer(e.place), m.xmlTileset(x, e, set))
			}
			return m.xmlLayer(x, e, nil)
		})
	})
	return x.rest(), err
}

func (m *Map) parseTSX(text source.Span, set *tileset) error {
	x := newXMLReader(text)
	return x.root("tileset", func(e *element) error { return m.xmlTileset(x, e, set) })
}

func (m *Map) parseTX(text source.Span, o *object) error {
	x := newXMLReader(text)
	return x.root("template", func(*element) error {
		return x.children(func(e *element) error {
			switch e.name {
			case "tileset":
				return m.xmlTileset(x, e, o.tileset)
			case "object":
				return m.xmlObject(x, e, o)
			}
			return nil
		})
	})
}

// properties passes over those of a custom class, which have members in place of a value.
func (x *xmlReader) properties(add func(level.Property, source.Span) error) error {
	return x.children(func(e *element) error {
		if e.name != "property" || e.text("type") == "class" {
			return nil
		}
		var lines []byte
		if err := x.content(&lines, nil); err != nil {
			return err
		}
		return add(level.Property{Name: e.text("name"), Value: cmp.Or(e.text("value"), string(lines))}, e.place)
	})
}

func (k *kind) takeProperty(p level.Property, _ source.Span) error {
	if p.Name == letterProperty {
		k.letter = p.Value
	}
	return nil
}

func (m *Map) xmlTileset(x *xmlReader, e *element, set *tileset) error {
	set.firstID, set.name, set.alignment = uint32(e.int("firstgid")), e.text("name"), e.text("objectalignment")
	set.source = m.resolve(e.text("source"))
	return x.children(func(tile *element) error {
		if tile.name != "tile" {
			return nil
		}
		k := kind{typeName: tile.typeName()}
		err := x.children(func(e *element) error {
			if e.name == "properties" {
				return x.properties(k.takeProperty)
			}
			return nil
		})
		return cmp.Or(err, m.addTile(set, tile.int("id"), k, tile.place))
	})
}

func (m *Map) xmlLayer(x *xmlReader, e *element, group *layer) error {
	if e.name != "layer" && e.name != "objectgroup" && e.name != "group" {
		return nil
	}
	if err := m.countLayer(e.place); err != nil {
		return err
	}
	l := &layer{
		place: e.place, name: e.text("name"), group: group, hidden: e.text("visible") == "0",
		offset: e.point("offsetx", "offsety"), holdsObjects: e.name == "objectgroup",
	}
	if e.name == "group" {
		return x.children(func(e *element) error { return m.xmlLayer(x, e, l) })
	}
	m.layers = append(m.layers, l)
	return x.children(func(child *element) error {
		switch {
		case child.name == "object" && l.holdsObjects:
			o := new(object)
			l.objects = append(l.objects, o)
			return cmp.Or(m.countPart(child.place), m.xmlObject(x, child, o))
		case child.name == "data" && !l.holdsObjects:
			l.encoding, l.compression = child.text("encoding"), child.text("compression")
			if m.infinite {
				return m.xmlChunks(x, l)
			}
			whole := chunk{rows: cmp.Or(e.int("height"), m.rows), cols: cmp.Or(e.int("width"), m.cols), data: x.skipData("</data")}
			return m.addChunk(l, whole, child.place)
		}
		return nil
	})
}

func (m *Map) xmlChunks(x *xmlReader, l *layer) error {
	return x.children(func(e *element) error {
		if e.name != "chunk" {
			return nil
		}
		return m.addChunk(l, chunk{level.Cell{Row: e.int("y"), Col: e.int("x")}, e.int("height"), e.int("width"), x.skipData("</chunk")}, e.place)
	})
}

func (m *Map) addChunk(l *layer, c chunk, place source.Span) error {
	l.chunks = append(l.chunks, c)
	return cmp.Or(m.countPart(place), m.countCells(c.rows, c.cols, place))
}

// skipData steps over the content of the element that was just opened, and returns it.
func (x *xmlReader) skipData(endTag string) source.Span {
	data := x.rest()
	if bytes.HasSuffix(x.text.Before(data).Text, []byte("/>")) {
		return data.To(0)
	}
	if end := bytes.Index(data.Text, []byte(endTag)); end >= 0 {
		data = data.To(end)
	}
	x.reader.Seek(int64(data.Len()), io.SeekCurrent)
	return data
}

func (m *Map) xmlObject(x *xmlReader, e *element, o *object) error {
	o.place, o.typeName, o.template = e.place, e.typeName(), m.resolve(e.text("template"))
	o.at, o.size, o.rotation, o.tile = e.point("x", "y"), e.point("width", "height"), e.float("rotation"), uint32(e.int("gid"))
	return x.children(func(e *element) error {
		switch e.name {
		case "properties":
			return x.properties(o.takeProperty)
		case "ellipse":
			o.ellipse = true
		case "polygon":
			for pair := range strings.FieldsSeq(e.text("points")) {
				left, right, _ := strings.Cut(pair, ",")
				px, errX := strconv.ParseFloat(left, 64)
				py, errY := strconv.ParseFloat(right, 64)
				if errX != nil || errY != nil || !(math.Abs(px)+math.Abs(py) < 1<<53) {
					return e.place.Errorf("the polygon's point %s must be two numbers, as in 16,32", source.Quote(pair))
				}
				if err := m.countPart(e.place); err != nil {
					return err
				}
				o.polygon = append(o.polygon, point{px, py})
			}
		}
		return nil
	})
}
