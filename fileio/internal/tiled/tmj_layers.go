package tiled

import (
	"cmp"

	"mazewright/fileio/internal/source"
)

var jsonLayerKinds = map[string]layerKind{"tilelayer": tileLayer, "objectgroup": objectLayer, "imagelayer": imageLayer}

func (m *Map) jsonLayer(j *source.JSON, group *layer) error {
	l := &layer{place: j.Here(), group: group}
	if err := m.countLayer(l.place); err != nil {
		return err
	}
	whole, tint, opacity := chunk{place: l.place}, "", 1.0
	err := j.Object(func(name string, _ source.Span) (err error) {
		var text string
		switch name {
		case "type":
			text, err = j.String()
			l.kind = jsonLayerKinds[text]
		case "id":
			l.id, err = j.Int()
		case "name":
			l.name, err = j.String()
		case "class":
			l.class, err = jsonScalar(j)
		case "properties":
			err = m.jsonProperties(j, "", &l.properties)
		case "visible":
			text, err = jsonScalar(j)
			l.hidden = text == "false"
		case "offsetx", "offsety":
			err = jsonCoordinate(j, name, &l.offset)
		case "opacity":
			opacity, err = j.Float()
		case "tintcolor":
			tint, err = jsonScalar(j)
		case "draworder":
			text, err = jsonScalar(j)
			l.listOrder = text == "index"
		case "image", "transparentcolor":
			err = m.jsonImage(j, name, &l.image)
		case "repeatx":
			l.repeatX, err = j.Bool()
		case "repeaty":
			l.repeatY, err = j.Bool()
		case "compression":
			l.compression, err = jsonScalar(j)
		case "layers":
			err = j.Array(func() error { return m.jsonLayer(j, l) })
		case "objects":
			err = j.Array(func() error {
				o := new(object)
				l.objects = append(l.objects, o)
				return cmp.Or(m.countPart(j.Here()), m.jsonObject(j, o))
			})
		case "chunks":
			l.chunked = true
			err = j.Array(func() error {
				// A chunk with no data still needs a place for the error that says so.
				c := chunk{place: j.Here(), data: j.Here().To(0)}
				err := j.Object(func(name string, _ source.Span) error { return c.readJSONField(j, name, l) })
				c.place = through(c.place, j)
				return cmp.Or(err, m.addChunk(l, c))
			})
		case "data", "width", "height":
			err = whole.readJSONField(j, name, l)
		default:
			err = j.Skip()
		}
		return err
	})
	l.place, l.tint = through(l.place, j), tintOf(tint, opacity)
	hasData := whole.dataEnd > 0
	if hasData {
		l.kind = tileLayer
	}
	if l.kind != groupLayer {
		m.layers = append(m.layers, l)
	}
	if err != nil || !hasData {
		return err
	}
	return m.addChunk(l, whole)
}

// through returns the text from the start of a value to what has been read of it.
func through(start source.Span, j *source.JSON) source.Span {
	return start.To(max(0, j.Rest().Offset()-start.Offset()))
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
		c.data, err = j.FlatList()
		l.encoding, c.dataEnd = "csv", j.Rest().Offset()-len("]")
	case name == "data":
		c.data, err = j.StringText()
		l.encoding, c.dataEnd = "base64", j.Rest().Offset()-len(`"`)
	default:
		err = j.Skip()
	}
	return err
}

func (m *Map) jsonObject(j *source.JSON, o *object) error {
	o.Place = j.Here()
	err := j.Object(func(name string, _ source.Span) (err error) {
		var text string
		switch name {
		case "id":
			o.id, err = j.Int()
		case "name":
			o.Name, err = jsonScalar(j)
		case "x", "y":
			err = jsonCoordinate(j, name, &o.at)
		case "width", "height":
			err = jsonCoordinate(j, name, &o.size)
		case "rotation":
			o.rotation = new(float64)
			*o.rotation, err = j.Float()
		case "opacity":
			o.opacity = new(float64)
			*o.opacity, err = j.Float()
		case "visible":
			text, err = jsonScalar(j)
			o.visible = new(1.0)
			if text == "false" {
				*o.visible = 0
			}
		case "ellipse", "capsule", "point":
			text, err = jsonScalar(j)
			if text == "true" {
				o.shape = shapes[name]
			}
		case "polygon", "polyline":
			o.shape = shapes[name]
			err = j.Array(func() error {
				p, err := jsonPoint(j)
				o.points = append(o.points, p)
				return cmp.Or(err, m.countPart(o.Place))
			})
		case "gid":
			var id int
			id, err = j.Int()
			o.GID = uint32(id)
		case "template":
			text, err = j.String()
			o.template = m.resolve(text)
		default:
			err = m.jsonThing(j, name, &o.Thing)
		}
		return err
	})
	o.Place = through(o.Place, j)
	return err
}
