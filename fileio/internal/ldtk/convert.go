package ldtk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

func (p *project) inCells(x, y int) art.Point {
	return art.Pt(image.Pt(x, y)).Scale(1 / float64(p.cell))
}

func (l *layer) hidden() bool { return l.Visible != nil && !*l.Visible }

func (p *project) convert(file *levelFile) (*tilemap.Map, error) {
	file.Image = p.Resolve(p.dir, file.Image)
	size := p.inCells(file.Width, file.Height)
	m := &tilemap.Map{
		Place: p.place, Name: file.Identifier, Identifier: file.Identifier, Rows: -art.Floor(-size.Y), Cols: -art.Floor(-size.X), Info: level.Info{Name: file.Identifier},
		Draw: func(picture *art.Picture) { p.draw(picture, file) },
	}
	for _, property := range propertiesOf(file.Fields) {
		m.Info.Properties = append(m.Info.Properties, level.Property{Name: property.Name, Value: property.Value})
	}
	if len(m.Info.Properties) > source.MaxProperties {
		return nil, p.place.TooManyProperties()
	}
	if err := p.place.CheckSize(m.Rows, m.Cols); err != nil {
		return nil, err
	}
	for _, l := range slices.Backward(file.Layers) {
		symbol := "layer:" + l.Identifier
		common := &tilemap.Layer{Place: p.place, Name: l.Identifier, Symbol: symbol, Symbols: []string{symbol}, Hidden: l.hidden()}
		_, common.Rest = tilemap.NearestCell(p.inCells(l.OffsetX, l.OffsetY))
		switch {
		case l.GridSize < 1 || l.Type == "IntGrid" && l.Cols < 1:
			return nil, p.place.Errorf("layer %s of %s has no grid; save the project again in LDtk", source.Quote(l.Identifier), source.Quote(file.Identifier))
		case l.Type == "IntGrid" && l.Values == nil:
			return nil, p.place.Errorf("this project is from an LDtk before 0.8; save it in a newer one").Because(errors.ErrUnsupported)
		case l.Type == "IntGrid":
			p.convertValues(&l, m, common)
		case l.Type == "Tiles":
			p.convertTiles(&l, m, common)
		case l.Type == "Entities":
			for _, e := range l.Entities {
				common.Objects = append(common.Objects, p.convertEntity(&l, e))
			}
		default: // an auto-layer is only art
			continue
		}
		common.Sampled = l.GridSize%p.cell != 0
		m.Layers = append(m.Layers, common)
	}
	m.Align()
	p.cells += m.Rows * m.Cols * max(len(m.Layers), 1)
	if p.cells > tilemap.MaxCells {
		return nil, p.place.Limitf("the layers are past the limit of 16 layers of 2048x2048 in all; split the project")
	}
	return m, nil
}

// sample returns the tiles of a layer, whose own cells have the ids that idAt gives, at the centres of the map's cells.
func (p *project) sample(l *layer, m *tilemap.Map, idAt func(image.Point) uint32) func(func(level.Cell, []uint32) error) error {
	shift, _ := tilemap.NearestCell(p.inCells(l.OffsetX, l.OffsetY))
	own := func(cell int) int { return art.Floor((float64(cell) + 0.5) * float64(p.cell) / float64(l.GridSize)) }
	return func(visit func(level.Cell, []uint32) error) error {
		ids := make([]uint32, m.Cols)
		for row := range m.Rows {
			for col := range ids {
				ids[col] = idAt(image.Pt(own(col-shift.Col), own(row-shift.Row)))
			}
			if err := visit(level.Cell{Row: row}, ids); err != nil {
				return err
			}
		}
		return nil
	}
}

func (p *project) convertValues(l *layer, m *tilemap.Map, common *tilemap.Layer) {
	common.Tiles = p.sample(l, m, func(c image.Point) uint32 {
		if !c.In(image.Rect(0, 0, l.Cols, len(l.Values)/l.Cols)) {
			return 0
		}
		return l.Values[c.Y*l.Cols+c.X]
	})
	common.Tile = func(value uint32) *tilemap.Thing {
		name, group, color := p.valueDef(l, value)
		return &tilemap.Thing{
			Symbol: fmt.Sprintf("value:%s/%d", l.Identifier, value), Name: name, Type: name, Properties: flags(group),
			Picture: func() *image.RGBA { return art.Swatch(art.ParseColor(color)) },
		}
	}
}

func (p *project) valueDef(l *layer, value uint32) (name, group, color string) {
	for _, def := range p.layers[l.Def].Values {
		if def.Value != value {
			continue
		}
		for _, g := range p.layers[l.Def].Groups {
			if g.UID == def.Group {
				group = g.Identifier
			}
		}
		return def.Identifier, group, def.Color
	}
	return "", "", ""
}

// flags returns a true property for each tag or group.
func flags(names ...string) (properties []tilemap.Property) {
	for _, name := range names {
		if name != "" {
			properties = append(properties, tilemap.Property{Name: name, Value: "true", Tag: true})
		}
	}
	return properties
}

// convertTiles lays stacked tiles from the bottom up, as they are listed. Ids count from 1, since 0 is an empty cell.
func (p *project) convertTiles(l *layer, m *tilemap.Map, common *tilemap.Layer) {
	var stack []map[image.Point]uint32
	heights, examples := map[image.Point]int{}, map[uint32]tile{}
	for _, t := range l.Tiles {
		id := (t.ID + 1) & tilemap.IDBits
		at := image.Pt(t.At[0], t.At[1]).Div(l.GridSize)
		if heights[at] == len(stack) {
			stack = append(stack, map[image.Point]uint32{})
		}
		stack[heights[at]][at], examples[id] = id|t.flips(), t
		heights[at]++
	}
	p.cells += m.Rows * m.Cols * max(len(stack)-1, 0)
	common.Tiles = func(visit func(level.Cell, []uint32) error) (err error) {
		for _, ids := range stack {
			err = cmp.Or(err, p.sample(l, m, func(c image.Point) uint32 { return ids[c] })(visit))
		}
		return err
	}
	common.Tile = func(id uint32) *tilemap.Thing {
		set := p.tilesets[l.Tileset]
		thing := &tilemap.Thing{
			Symbol:  fmt.Sprintf("tile:%s/%d", set.Identifier, id-1),
			Picture: func() *image.RGBA { return p.tileClip(l, examples[id]).Pixels() },
		}
		for _, tag := range set.Tags {
			if slices.Contains(tag.Tiles, id-1) {
				thing.Properties = append(thing.Properties, flags(tag.Value)...)
			}
		}
		for _, data := range set.Data {
			if data.Tile == id-1 {
				thing.Properties = append(thing.Properties, tilemap.Property{Name: "customData", Value: data.Text})
			}
		}
		return thing
	}
}

func (t tile) flips() uint32 {
	return [...]uint32{0, tilemap.FlipAcross, tilemap.FlipDown, tilemap.FlipAcross | tilemap.FlipDown}[t.Flips&3]
}

// box returns an entity's top left corner and its size, in cells.
func (p *project) box(l *layer, e entity) (corner, size art.Point) {
	size = p.inCells(e.Width, e.Height)
	pivot := art.Point{X: max(0, min(e.Pivot[0], 1)), Y: max(0, min(e.Pivot[1], 1))}
	return p.inCells(e.At[0]+l.OffsetX, e.At[1]+l.OffsetY).Sub(size.Mul(pivot)), size
}

func (p *project) convertEntity(l *layer, e entity) *tilemap.Object {
	o := &tilemap.Object{Place: p.place, ID: e.ID, Thing: tilemap.Thing{Type: e.Identifier, Properties: append(propertiesOf(e.Fields), flags(e.Tags...)...)}}
	for _, f := range e.Fields {
		if (strings.HasPrefix(f.Type, "LocalEnum.") || strings.HasPrefix(f.Type, "ExternEnum.")) && scalar(f.Value) != "" {
			o.Variants = append(o.Variants, scalar(f.Value))
		}
	}
	o.Picture = func() *image.RGBA {
		if clip := p.entityClip(e); !clip.Rect.Empty() {
			return clip.Pixels()
		}
		return art.Swatch(p.entityColor(e))
	}
	corner, size := p.box(l, e)
	o.SetBox(corner, art.Point{X: size.X}, art.Point{Y: size.Y})
	return o
}

// propertiesOf gives each item of an array a property, and passes over tiles. A point is a reference to its cell.
func propertiesOf(fields []field) (properties []tilemap.Property) {
	add := func(name string, value jsontext.Value) {
		var target struct {
			ID string `json:"entityIid"`
			X  *int   `json:"cx"`
			Y  int    `json:"cy"`
		}
		if kind := value.Kind(); kind != '{' && kind != '[' {
			properties = append(properties, tilemap.Property{Name: name, Value: scalar(value)})
		} else if json.Unmarshal(value, &target) == nil && target.ID != "" {
			properties = append(properties, tilemap.Property{Name: name, Value: target.ID, Reference: true})
		} else if target.X != nil {
			properties = append(properties, tilemap.Property{Name: name, Value: fmt.Sprintf("%d,%d", *target.X, target.Y), Reference: true})
		}
	}
	for _, f := range fields {
		if f.Value.Kind() != '[' {
			add(f.Identifier, f.Value)
			continue
		}
		items := jsontext.NewDecoder(bytes.NewBuffer(f.Value))
		items.ReadToken()
		for n := 1; n <= mostItems; n++ {
			item, err := items.ReadValue()
			if err != nil { // as at the end of the array
				break
			}
			add(f.Identifier+"."+strconv.Itoa(n), item)
		}
	}
	return properties
}

// scalar returns a string, a number or a truth value as text, and null as none.
func scalar(value jsontext.Value) string {
	switch value.Kind() {
	case '"':
		value, _ = jsontext.AppendUnquote(nil, value) // the decoder has checked it
	case 'n':
		return ""
	}
	return string(value)
}

// mostItems bounds what is read of an array.
const mostItems = 100
