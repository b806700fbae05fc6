package tiled

import (
	"cmp"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

func (m *Map) parseTMJ(text source.Span) (rest source.Span, err error) {
	j := source.NewJSON(text)
	var fileType string
	err = j.Object(func(name string, _ source.Span) (err error) {
		switch name {
		case "type":
			fileType, err = j.String()
		case "orientation":
			m.orientation, err = j.String()
		case "infinite":
			m.infinite, err = j.Bool()
		case "width":
			m.cols, err = j.Int()
		case "height":
			m.rows, err = j.Int()
		case "tilewidth":
			m.tileWidth, err = j.Int()
		case "tileheight":
			m.tileHeight, err = j.Int()
		case "properties":
			err = jsonProperties(j, m.addProperty)
		case "tilesets":
			err = j.Array(func() error {
				set := new(tileset)
				m.tilesets = append(m.tilesets, set)
				return cmp.Or(m.countLayer(j.Here()), m.jsonTileset(j, set))
			})
		case "layers":
			err = j.Array(func() error { return m.jsonLayer(j, nil) })
		default:
			err = j.Skip()
		}
		return err
	})
	if err == nil && (fileType == "tileset" || fileType == "template") {
		err = text.Errorf("this is a Tiled %s, not a map; open a map that uses it", fileType)
	}
	return j.Rest(), err
}

func (m *Map) parseTJ(text source.Span, o *object) error {
	j := source.NewJSON(text)
	return j.Object(func(name string, _ source.Span) error {
		switch name {
		case "tileset":
			return m.jsonTileset(j, o.tileset)
		case "object":
			return m.jsonObject(j, o)
		}
		return j.Skip()
	})
}

// jsonProperties reads the list of today's Tiled, and the object that it wrote before version 1.2.
func jsonProperties(j *source.JSON, add func(level.Property, source.Span) error) error {
	switch j.Peek() {
	case 'n':
		return j.Skip()
	case '{':
		return j.Object(func(name string, place source.Span) error {
			value, ok, err := jsonScalar(j)
			if !ok {
				return err
			}
			return add(level.Property{Name: name, Value: value}, place)
		})
	}
	return j.Array(func() error {
		place := j.Here()
		var p level.Property
		var ok bool
		err := j.Object(func(name string, _ source.Span) (err error) {
			switch name {
			case "name":
				p.Name, err = j.String()
			case "value":
				p.Value, ok, err = jsonScalar(j)
			default:
				err = j.Skip()
			}
			return err
		})
		if err != nil || !ok {
			return err
		}
		return add(p, place)
	})
}

// jsonScalar returns a string, a number or a truth value as text, and skips anything else.
func jsonScalar(j *source.JSON) (text string, ok bool, err error) {
	switch j.Peek() {
	case '"':
		text, err = j.String()
		return text, err == nil, err
	case '0', 't', 'f':
		raw, err := j.Raw()
		return string(raw.Text), err == nil, err
	}
	return "", false, j.Skip()
}

// readJSONField reads a member of a tile or an object that says what it is, and skips any other.
func (k *kind) readJSONField(j *source.JSON, name string) error {
	switch name {
	case "type", "class":
		text, _, err := jsonScalar(j)
		k.typeName = cmp.Or(text, k.typeName)
		return err
	case "properties":
		return jsonProperties(j, k.takeProperty)
	}
	return j.Skip()
}

func (m *Map) jsonTileset(j *source.JSON, set *tileset) error {
	tile := func(id int) error {
		place := j.Here()
		var k kind
		err := j.Object(func(name string, _ source.Span) (err error) {
			if name == "id" {
				id, err = j.Int()
				return err
			}
			return k.readJSONField(j, name)
		})
		return cmp.Or(err, m.addTile(set, id, k, place))
	}
	return j.Object(func(name string, _ source.Span) (err error) {
		switch {
		case name == "firstgid":
			var id int
			id, err = j.Int()
			set.firstID = uint32(id)
		case name == "name":
			set.name, err = j.String()
		case name == "objectalignment":
			set.alignment, err = j.String()
		case name == "source":
			set.source, err = j.String()
			set.source = m.resolve(set.source)
		case name == "tiles" && j.Peek() == '{': // before Tiled 1.2
			err = j.Object(func(key string, _ source.Span) error {
				id, _ := source.Span{Text: []byte(key)}.Int()
				return tile(id)
			})
		case name == "tiles":
			err = j.Array(func() error { return tile(0) })
		default:
			err = j.Skip()
		}
		return err
	})
}

func (m *Map) jsonLayer(j *source.JSON, group *layer) error {
	l := &layer{place: j.Here(), group: group}
	if err := m.countLayer(l.place); err != nil {
		return err
	}
	var whole chunk
	var layerType string
	hasData := false
	err := j.Object(func(name string, _ source.Span) (err error) {
		switch name {
		case "type":
			layerType, err = j.String()
		case "name":
			l.name, err = j.String()
		case "visible":
			var visible bool
			visible, err = j.Bool()
			l.hidden = !visible
		case "offsetx":
			l.offset.x, err = j.Float()
		case "offsety":
			l.offset.y, err = j.Float()
		case "compression":
			l.compression, _, err = jsonScalar(j)
		case "layers":
			err = j.Array(func() error { return m.jsonLayer(j, l) })
		case "objects":
			err = j.Array(func() error {
				o := new(object)
				l.objects = append(l.objects, o)
				return cmp.Or(m.countPart(j.Here()), m.jsonObject(j, o))
			})
		case "chunks":
			err = j.Array(func() error {
				place := j.Here()
				// A chunk with no data still needs a place for the error that says so.
				c := chunk{data: place}
				c.data.Text = place.Text[:0]
				err := j.Object(func(name string, _ source.Span) error { return c.readJSONField(j, name, l) })
				return cmp.Or(err, m.addChunk(l, c, place))
			})
		case "data", "width", "height":
			hasData = hasData || name == "data"
			err = whole.readJSONField(j, name, l)
		default:
			err = j.Skip()
		}
		return err
	})
	if l.holdsObjects = layerType == "objectgroup"; l.holdsObjects || layerType == "tilelayer" || hasData {
		m.layers = append(m.layers, l)
	}
	if err != nil || !hasData {
		return err
	}
	return m.addChunk(l, whole, l.place)
}

func (c *chunk) readJSONField(j *source.JSON, name string, l *layer) (err error) {
	switch {
	case name == "x":
		c.origin.Col, err = j.Int()
	case name == "y":
		c.origin.Row, err = j.Int()
	case name == "width":
		c.cols, err = j.Int()
	case name == "height":
		c.rows, err = j.Int()
	case name == "data" && j.Peek() == '[':
		l.encoding = "csv"
		c.data, err = j.FlatList()
	case name == "data":
		l.encoding = "base64"
		c.data, err = j.StringText()
	default:
		err = j.Skip()
	}
	return err
}

func (m *Map) jsonObject(j *source.JSON, o *object) error {
	o.place = j.Here()
	return j.Object(func(name string, _ source.Span) (err error) {
		switch name {
		case "width":
			o.size.x, err = j.Float()
		case "height":
			o.size.y, err = j.Float()
		case "rotation":
			o.rotation, err = j.Float()
		case "ellipse":
			o.ellipse, err = j.Bool()
		case "gid":
			var id int
			id, err = j.Int()
			o.tile = uint32(id)
		case "template":
			o.template, err = j.String()
			o.template = m.resolve(o.template)
		case "polygon":
			err = j.Array(func() error {
				var p point
				err := j.Object(func(name string, _ source.Span) error { return p.readJSONField(j, name) })
				o.polygon = append(o.polygon, p)
				return cmp.Or(err, m.countPart(o.place))
			})
		case "x", "y":
			err = o.at.readJSONField(j, name)
		default:
			err = o.readJSONField(j, name)
		}
		return err
	})
}

func (p *point) readJSONField(j *source.JSON, name string) (err error) {
	switch name {
	case "x":
		p.x, err = j.Float()
	case "y":
		p.y, err = j.Float()
	default:
		err = j.Skip()
	}
	return err
}
