package tiled

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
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
		case "renderorder":
			m.renderOrder, err = jsonScalar(j)
		case "infinite":
			m.infinite, err = j.Bool()
		case "width":
			m.cols, err = j.Int()
		case "height":
			m.rows, err = j.Int()
		case "tilewidth":
			m.tileSize.X, err = j.Int()
		case "tileheight":
			m.tileSize.Y, err = j.Int()
		case "nextlayerid":
			m.nextLayerID, err = j.Int()
		case "nextobjectid":
			m.nextObjectID, err = j.Int()
		case "backgroundcolor":
			var text string
			text, err = jsonScalar(j)
			m.background = art.ParseColor(text)
		case "properties":
			err = m.jsonProperties(j, "", &m.properties)
		case "tilesets":
			err = j.Array(func() error {
				m.tilesets = append(m.tilesets, usedTileset{tileset: new(tileset)})
				return cmp.Or(m.countLayer(j.Here()), m.jsonTileset(j, &m.tilesets[len(m.tilesets)-1]))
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
			return m.jsonTileset(j, &o.tileset)
		case "object":
			return m.jsonObject(j, o)
		}
		return j.Skip()
	})
}

// jsonProperties reads a list of properties or items, or an object: a class, or properties before Tiled 1.2.
func (m *Map) jsonProperties(j *source.JSON, owner string, list *[]tilemap.Property) error {
	switch j.Peek() {
	case 'n':
		return j.Skip()
	case '{':
		return j.Object(func(name string, _ source.Span) error {
			return m.jsonValue(j, memberName(owner, name), propertyType{}, list)
		})
	}
	items := 0
	return j.Array(func() error {
		items++
		var name string
		var valueType propertyType
		var value source.Span
		if owner != "" {
			name = strconv.Itoa(items)
		}
		if owner != "" && j.Peek() != '{' {
			return m.jsonValue(j, memberName(owner, name), propertyType{}, list)
		}
		err := j.Object(func(member string, _ source.Span) (err error) {
			switch member {
			case "name":
				name, err = j.String()
			case "type":
				valueType.base, err = jsonScalar(j)
			case "propertytype":
				valueType.enum, err = jsonScalar(j)
			case "value":
				value, err = j.Raw()
			default:
				err = j.Skip()
			}
			return err
		})
		if err != nil || value.Empty() {
			return err
		}
		return m.jsonValue(source.NewJSON(value), memberName(owner, name), valueType, list)
	})
}

func (m *Map) jsonValue(j *source.JSON, name string, valueType propertyType, list *[]tilemap.Property) error {
	place := j.Here()
	if kind := j.Peek(); kind != '{' && kind != '[' && kind != 'n' {
		value, err := jsonScalar(j)
		return cmp.Or(err, m.addProperty(list, name, value, valueType, place))
	}
	m.depth++
	defer func() { m.depth-- }()
	if m.depth > source.MaxNesting/10 { // each level is read twice
		return j.Skip()
	}
	return cmp.Or(m.addProperty(list, name, "", propertyType{"class", valueType.enum}, place), m.jsonProperties(j, name, list))
}

// jsonScalar returns a string, a number or a truth value as text, and skips anything else.
func jsonScalar(j *source.JSON) (string, error) {
	switch j.Peek() {
	case '"':
		return j.String()
	case '0', 't', 'f':
		raw, err := j.Raw()
		return string(raw.Text), err
	}
	return "", j.Skip()
}

// jsonThing reads a member of a tile or an object that says what it is, and skips any other.
func (m *Map) jsonThing(j *source.JSON, name string, t *tilemap.Thing) error {
	switch name {
	case "type", "class":
		text, err := jsonScalar(j)
		t.Type = cmp.Or(text, t.Type)
		return err
	case "properties":
		return m.jsonProperties(j, "", &t.Properties)
	}
	return j.Skip()
}

func (m *Map) jsonImage(j *source.JSON, name string, f *art.File) error {
	text, err := jsonScalar(j)
	if name == "image" {
		f.Path = m.resolve(text)
	} else {
		f.Transparent = art.ParseColor(text)
	}
	return err
}

func jsonCoordinate(j *source.JSON, name string, p *art.Point) (err error) {
	switch name {
	case "x", "offsetx", "width":
		p.X, err = j.Float()
	case "y", "offsety", "height":
		p.Y, err = j.Float()
	default:
		err = j.Skip()
	}
	return err
}

func jsonPoint(j *source.JSON) (p art.Point, err error) {
	err = j.Object(func(name string, _ source.Span) error { return jsonCoordinate(j, name, &p) })
	return p, err
}

func (m *Map) jsonTileset(j *source.JSON, set *usedTileset) error {
	return j.Object(func(name string, _ source.Span) (err error) {
		var text string
		switch name {
		case "firstgid":
			var id int
			id, err = j.Int()
			set.firstID = uint32(id)
		case "name":
			set.name, err = j.String()
		case "source":
			text, err = j.String()
			set.source = m.resolve(text)
		case "image", "transparentcolor":
			err = m.jsonImage(j, name, &set.image)
		case "tilewidth":
			set.tileSize.X, err = j.Int()
		case "tileheight":
			set.tileSize.Y, err = j.Int()
		case "tilecount":
			set.count, err = j.Int()
		case "margin":
			set.margin, err = j.Int()
		case "spacing":
			set.spacing, err = j.Int()
		case "tileoffset":
			set.offset, err = jsonPoint(j)
		case "objectalignment":
			set.alignment, err = j.String()
		case "tilerendersize", "fillmode":
			text, err = jsonScalar(j)
			set.gridSized, set.keepsAspect = set.gridSized || text == "grid", set.keepsAspect || text == "preserve-aspect-fit"
		case "wangsets":
			err = j.Array(func() error { return m.jsonTerrains(j, set.tileset) })
		case "tiles":
			if j.Peek() != '{' {
				return j.Array(func() error { return m.jsonTile(j, set.tileset, 0) })
			}
			err = j.Object(func(key string, _ source.Span) error { // before Tiled 1.2
				id, _ := strconv.Atoi(key)
				return m.jsonTile(j, set.tileset, id)
			})
		default:
			err = j.Skip()
		}
		return err
	})
}

func (m *Map) jsonTerrains(j *source.JSON, set *tileset) error {
	var terrains struct {
		Colors []struct {
			Name string `json:"name"`
		} `json:"colors"`
		Tiles []struct {
			ID     int            `json:"tileid"`
			WangID jsontext.Value `json:"wangid"`
		} `json:"wangtiles"`
	}
	text, err := j.Raw()
	if err == nil {
		err = source.UnmarshalJSON(text, &terrains)
	}
	var names []string
	for _, color := range terrains.Colors {
		names = append(names, color.Name)
	}
	for _, t := range terrains.Tiles {
		err = cmp.Or(err, m.addTerrains(set, t.ID, names, strings.Trim(string(t.WangID), "[]"), text))
	}
	return err
}

func (m *Map) jsonTile(j *source.JSON, set *tileset, id int) error {
	place, t := j.Here(), new(tile)
	err := j.Object(func(name string, _ source.Span) (err error) {
		switch name {
		case "id":
			id, err = j.Int()
		case "image":
			err = m.jsonImage(j, name, &t.image)
		case "imagewidth":
			t.size.X, err = j.Int()
		case "imageheight":
			t.size.Y, err = j.Int()
		case "x":
			t.part.Min.X, err = j.Int()
		case "y":
			t.part.Min.Y, err = j.Int()
		case "width":
			t.part.Max.X, err = j.Int()
		case "height":
			t.part.Max.Y, err = j.Int()
		case "objectgroup":
			err = jsonMember(j, "objects", func() error {
				return j.Array(func() error {
					return m.addSolid(t, j.Here(), func(o *object) error { return m.jsonObject(j, o) })
				})
			})
		case "animation":
			err = j.Array(func() error {
				return jsonMember(j, "tileid", func() error {
					frame, err := j.Int()
					t.firstFrame = cmp.Or(t.firstFrame, new(uint32(frame)))
					return err
				})
			})
		default:
			err = m.jsonThing(j, name, &t.Thing)
		}
		return err
	})
	t.part.Max = t.part.Max.Add(t.part.Min)
	return cmp.Or(err, m.addTile(set, id, t, place))
}

// jsonMember reads one member of an object, and skips the rest.
func jsonMember(j *source.JSON, wanted string, read func() error) error {
	if j.Peek() != '{' {
		return j.Skip()
	}
	return j.Object(func(name string, _ source.Span) error {
		if name == wanted {
			return read()
		}
		return j.Skip()
	})
}
