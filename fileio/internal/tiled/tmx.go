package tiled

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	"math"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

func (m *Map) parseTMX(text source.Span) (rest source.Span, err error) {
	if bytes.Count(text.Text, []byte("<object")) > maxParts+maxLayers {
		return text, tooManyParts(text) // before any of them takes up memory
	}
	x := newXMLReader(text)
	err = x.root("map", func(e *element) error {
		m.place, m.orientation, m.renderOrder, m.infinite = e.place, e.text("orientation"), e.text("renderorder"), e.text("infinite") == "1"
		m.cols, m.rows, m.tileSize = e.int("width"), e.int("height"), e.pixels("tilewidth", "tileheight")
		m.background, m.nextLayerID, m.nextObjectID = art.ParseColor(e.text("backgroundcolor")), e.int("nextlayerid"), e.int("nextobjectid")
		if err := m.checkHeader(); err != nil {
			return err
		}
		return x.children(func(e *element) error {
			switch e.name {
			case "properties":
				return m.xmlProperties(x, "", &m.properties)
			case "tileset":
				m.tilesets = append(m.tilesets, usedTileset{tileset: new(tileset)})
				return cmp.Or(m.countLayer(e.place), m.xmlTileset(x, e, &m.tilesets[len(m.tilesets)-1]))
			}
			return m.xmlLayer(x, e, nil)
		})
	})
	return x.rest(), err
}

func (m *Map) parseTSX(text source.Span, set *usedTileset) error {
	x := newXMLReader(text)
	return x.root("tileset", func(e *element) error { return m.xmlTileset(x, e, set) })
}

func (m *Map) parseTX(text source.Span, o *object) error {
	x := newXMLReader(text)
	return x.root("template", func(*element) error {
		return x.children(func(e *element) error {
			switch e.name {
			case "tileset":
				return m.xmlTileset(x, e, &o.tileset)
			case "object":
				return m.xmlObject(x, e, o)
			}
			return nil
		})
	})
}

// xmlProperties reads the properties of a part of the map, or the members or items of the property called owner.
func (m *Map) xmlProperties(x *xmlReader, owner string, list *[]tilemap.Property) error {
	items := 0
	return x.children(func(e *element) error {
		name, valueType := e.text("name"), propertyType{e.text("type"), e.text("propertytype")}
		switch e.name {
		case "properties":
			return m.xmlProperties(x, owner, list)
		case "item":
			items++
			name = strconv.Itoa(items)
		case "property":
		default:
			return nil
		}
		if name := memberName(owner, name); valueType.base == "class" {
			return cmp.Or(m.addProperty(list, name, "", valueType, e.place), m.xmlProperties(x, name, list))
		} else if valueType.base == "list" {
			return m.xmlProperties(x, name, list)
		}
		var lines []byte
		if err := x.content(&lines, nil); err != nil {
			return err
		}
		return m.addProperty(list, memberName(owner, name), cmp.Or(e.text("value"), string(lines)), valueType, e.place)
	})
}

func (m *Map) xmlImage(x *xmlReader, e *element, f *art.File) error {
	f.Path, f.Transparent = m.resolve(e.text("source")), art.ParseColor(e.text("trans"))
	return x.children(func(*element) error {
		var text []byte
		err := x.content(&text, nil)
		data, _ := base64.StdEncoding.DecodeString(strings.TrimSpace(string(text))) // a damaged image costs only the art
		f.Embedded = string(data)
		return err
	})
}

func (m *Map) xmlTileset(x *xmlReader, e *element, set *usedTileset) error {
	set.firstID, set.name, set.source = uint32(e.int("firstgid")), e.text("name"), m.resolve(e.text("source"))
	set.tileSize, set.margin, set.spacing, set.count = e.pixels("tilewidth", "tileheight"), e.int("margin"), e.int("spacing"), e.int("tilecount")
	set.alignment, set.gridSized, set.keepsAspect = e.text("objectalignment"), e.text("tilerendersize") == "grid", e.text("fillmode") == "preserve-aspect-fit"
	return x.children(func(e *element) error {
		switch e.name {
		case "image":
			return m.xmlImage(x, e, &set.image)
		case "tileoffset":
			set.offset = e.point("x", "y")
		case "wangsets":
			return x.children(func(*element) error { return m.xmlTerrains(x, set.tileset) })
		case "tile":
			t := &tile{Thing: tilemap.Thing{Type: e.typeName()}, part: image.Rectangle{Max: e.pixels("width", "height")}.Add(e.pixels("x", "y"))}
			return cmp.Or(m.addTile(set.tileset, e.int("id"), t, e.place), m.xmlTile(x, t))
		}
		return nil
	})
}

func (m *Map) xmlTerrains(x *xmlReader, set *tileset) error {
	var names []string
	return x.children(func(e *element) error {
		if e.name == "wangcolor" {
			names = append(names, e.text("name"))
		}
		if e.name != "wangtile" {
			return nil
		}
		return m.addTerrains(set, e.int("tileid"), names, e.text("wangid"), e.place)
	})
}

func (m *Map) xmlTile(x *xmlReader, t *tile) error {
	return x.children(func(e *element) error {
		switch e.name {
		case "properties":
			return m.xmlProperties(x, "", &t.Properties)
		case "image":
			t.size = e.pixels("width", "height")
			return m.xmlImage(x, e, &t.image)
		}
		return x.children(func(child *element) error {
			if child.name == "object" {
				return m.addSolid(t, child.place, func(o *object) error { return m.xmlObject(x, child, o) })
			}
			if child.name == "frame" && t.firstFrame == nil {
				t.firstFrame = new(uint32(child.int("tileid")))
			}
			return nil
		})
	})
}

var xmlLayerKinds = map[string]layerKind{"group": groupLayer, "layer": tileLayer, "objectgroup": objectLayer, "imagelayer": imageLayer}

func (m *Map) xmlLayer(x *xmlReader, e *element, group *layer) error {
	kind, isLayer := xmlLayerKinds[e.name]
	if !isLayer {
		return nil
	}
	if err := m.countLayer(e.place); err != nil {
		return err
	}
	l := &layer{
		place: e.place, kind: kind, id: e.int("id"), name: e.text("name"), class: e.text("class"), group: group, hidden: e.text("visible") == "0",
		offset: e.point("offsetx", "offsety"), tint: tintOf(e.text("tintcolor"), valueOr(e.optional("opacity"), 1)),
		listOrder: e.text("draworder") == "index", repeatX: e.text("repeatx") == "1", repeatY: e.text("repeaty") == "1",
	}
	if kind != groupLayer {
		m.layers = append(m.layers, l)
	}
	err := x.children(func(child *element) error {
		switch {
		case child.name == "properties":
			return m.xmlProperties(x, "", &l.properties)
		case kind == groupLayer:
			return m.xmlLayer(x, child, l)
		case kind == imageLayer && child.name == "image":
			return m.xmlImage(x, child, &l.image)
		case kind == objectLayer && child.name == "object":
			o := new(object)
			l.objects = append(l.objects, o)
			return cmp.Or(m.countPart(child.place), m.xmlObject(x, child, o))
		case kind == tileLayer && child.name == "data":
			l.encoding, l.compression = child.text("encoding"), child.text("compression")
			if data := x.peekData("</data"); bytes.Contains(data.Text, []byte("<chunk")) || m.infinite && data.TrimLeft().Empty() {
				return m.xmlChunks(x, l)
			}
			return m.xmlChunk(x, l, chunk{rows: cmp.Or(e.int("height"), m.rows), cols: cmp.Or(e.int("width"), m.cols)}, child)
		}
		return nil
	})
	l.place = l.place.Before(x.rest())
	return err
}

func (m *Map) xmlChunks(x *xmlReader, l *layer) error {
	l.chunked = true
	return x.children(func(e *element) error {
		if e.name != "chunk" {
			return nil
		}
		return m.xmlChunk(x, l, chunk{origin: level.Cell{Row: e.int("y"), Col: e.int("x")}, rows: e.int("height"), cols: e.int("width")}, e)
	})
}

func (m *Map) xmlChunk(x *xmlReader, l *layer, c chunk, e *element) error {
	c.data = x.skipData("</" + e.name)
	c.dataEnd = x.rest().Offset()
	err := x.children(nil)
	c.place = e.place.Before(x.rest())
	return cmp.Or(m.addChunk(l, c), err)
}

func (m *Map) xmlObject(x *xmlReader, e *element, o *object) error {
	o.id, o.Name, o.Type, o.template = e.int("id"), e.text("name"), e.typeName(), m.resolve(e.text("template"))
	o.at, o.size, o.GID = e.point("x", "y"), e.point("width", "height"), uint32(e.int("gid"))
	o.rotation, o.opacity, o.visible = e.optional("rotation"), e.optional("opacity"), e.optional("visible")
	err := x.children(func(e *element) error {
		if e.name == "properties" {
			return m.xmlProperties(x, "", &o.Properties)
		}
		o.shape = cmp.Or(shapes[e.name], o.shape)
		for pair := range strings.FieldsSeq(e.text("points")) {
			left, right, _ := strings.Cut(pair, ",")
			px, errX := strconv.ParseFloat(left, 64)
			py, errY := strconv.ParseFloat(right, 64)
			if errX != nil || errY != nil || !(math.Abs(px)+math.Abs(py) < 1<<53) {
				return e.place.Errorf("the %s's point %s must be two numbers, as in 16,32", e.name, source.Quote(pair))
			}
			if err := m.countPart(e.place); err != nil {
				return err
			}
			o.points = append(o.points, art.Point{X: px, Y: py})
		}
		return nil
	})
	o.Place = e.place.Before(x.rest())
	return err
}
