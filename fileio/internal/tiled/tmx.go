package tiled

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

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
			if data := x.peekData("</data"); bytes.Contains(data.Text, []byte("<chunk")) || m.infinite && data.TrimLeft().Empty() {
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
