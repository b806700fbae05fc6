package tiled

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// splice replaces a stretch of a file.
type splice struct {
	from, to int
	text     string
}

// fileEditor changes the text of a map.
type fileEditor struct {
	*Map
	syntax
	text    string
	newline string
	edits   *tilemap.Edits
	nextID  int  // for an object
	asClass bool // the map is in the format of Tiled 1.9
}

// Apply returns text with the edits made, and with its description changed from before to after. The map must have
// been parsed from the very bytes of text, and converted. The error names an edit that the file cannot hold.
func (m *Map) Apply(text string, edits *tilemap.Edits, before, after level.Info) (string, error) {
	e := &fileEditor{Map: m, text: text, newline: "\n", edits: edits, syntax: jsonSyntax{}, nextID: max(m.nextObjectID, 1)}
	if strings.Contains(text, "\r\n") {
		e.newline = "\r\n"
	}
	if m.place.HasPrefix("<") {
		e.syntax = xmlSyntax{e.newline}
	}
	e.asClass = len(edits.Added) > 0 && e.attribute(text[m.place.Offset():endOf(m.place)], "version") == "1.9"
	nextLayerID := max(m.nextLayerID, m.layerCount+1)
	for _, l := range m.layers {
		nextLayerID = max(nextLayerID, l.id+1)
		for _, o := range l.objects {
			e.nextID = max(e.nextID, o.id+1)
		}
	}
	var splices []splice
	for _, l := range m.layers {
		if l.kind == objectLayer {
			splices = append(splices, splice{l.place.Offset(), endOf(l.place), e.editObjects(l)})
		} else if l.kind == tileLayer {
			more, err := e.editTiles(l, edits.Tiles[l.common])
			if err != nil {
				return "", err
			}
			splices = append(splices, more...)
		}
	}
	slices.SortStableFunc(splices, func(a, b splice) int { return a.from - b.from })
	root := e.spliced(m.place, splices)

	if objects := e.additions(new(layer), nil); len(objects) > 0 {
		added := e.add(e.objectLayer(nextLayerID, tilesetName), "objects", strings.Join(objects, e.separator()+e.newline+"  "))
		root = e.setNumber(e.add(root, "layers", added), "nextlayerid", float64(nextLayerID+1))
	}
	if len(edits.Added) > 0 {
		root = e.setNumber(root, "nextobjectid", float64(e.nextID))
	}
	return text[:m.place.Offset()] + e.editProperties(root, before, after) + text[endOf(m.place):], nil
}

func endOf(s source.Span) int { return s.End().Offset() }

// spliced returns a stretch of the file with splices, which are in order.
func (e *fileEditor) spliced(s source.Span, splices []splice) string {
	var text strings.Builder
	at := s.Offset()
	for _, next := range splices {
		text.WriteString(e.text[at:next.from] + next.text)
		at = next.to
	}
	text.WriteString(e.text[at:endOf(s)])
	return text.String()
}

// blankBefore returns the spaces and line ends that precede a place.
func (e *fileEditor) blankBefore(s source.Span) string {
	before := e.text[:s.Offset()]
	return before[len(strings.TrimRight(before, blanks)):]
}

// editObjects returns the new text of a layer.
func (e *fileEditor) editObjects(l *layer) string {
	var splices []splice
	var last *object // that stays
	for i, o := range l.objects {
		own := splice{o.Place.Offset(), endOf(o.Place), ""}
		by, moved := e.edits.Moved[&o.Object]
		switch removed := e.edits.Removed[&o.Object]; {
		case !removed:
			last = o
			if !moved {
				continue
			}
			own.text = e.moved(o, by)
		case e.separator() == "":
			own.from -= len(e.blankBefore(o.Place))
		case last != nil: // with the comma before it
			own.from = endOf(l.objects[i-1].Place)
		case i+1 < len(l.objects): // with the comma after it
			own.to = l.objects[i+1].Place.Offset()
		}
		splices = append(splices, own)
	}
	added := e.additions(l, l.common)
	if len(added) > 0 && last == nil {
		return e.add(e.spliced(l.place, splices), "objects", strings.Join(added, e.separator()+e.newline+"  "))
	}
	if len(added) > 0 {
		between := e.separator() + e.blankBefore(last.Place)
		after := slices.IndexFunc(append(splices, splice{from: math.MaxInt}), func(s splice) bool { return s.from >= endOf(last.Place) })
		splices = slices.Insert(splices, after, splice{endOf(last.Place), endOf(last.Place), between + strings.Join(added, between)})
	}
	return e.spliced(l.place, splices)
}

func (e *fileEditor) pixels(c level.Cell) art.Point {
	return art.Pt(image.Pt(c.Col, c.Row)).Mul(art.Pt(e.tileSize))
}

func (e *fileEditor) moved(o *object, by level.Cell) string {
	text, to := e.spliced(o.Place, nil), o.at.Add(e.pixels(by)).Scale(1e6)
	if by.Col != 0 {
		text = e.setNumber(text, "x", math.Round(to.X)/1e6)
	}
	if by.Row != 0 {
		text = e.setNumber(text, "y", math.Round(to.Y)/1e6)
	}
	return text
}

// additions returns the texts of the new objects for a layer.
func (e *fileEditor) additions(l *layer, common *tilemap.Layer) (texts []string) {
	var objects map[*tilemap.Object]*object
	for _, a := range e.edits.Added {
		if a.Layer != common {
			continue
		}
		id := e.nextID
		e.nextID++
		var properties []property
		if a.Letter != "" {
			properties = append(properties, newProperty(tilemap.LetterProperty, a.Letter, "string"))
		}
		if a.RefersToNext {
			a.RefersTo = strconv.Itoa(e.nextID)
		}
		if a.RefersTo != "" {
			properties = append(properties, reference(a.RefersTo))
		}
		if a.Copy == nil {
			at := e.pixels(a.Cell).Sub(l.effective().offset)
			texts = append(texts, e.object(plainObject{id: id, typeName: a.Type, asClass: e.asClass, at: at, size: art.Pt(e.tileSize), properties: properties}))
			continue
		}
		if objects == nil {
			objects = map[*tilemap.Object]*object{}
			for _, o := range l.objects {
				objects[&o.Object] = o
			}
		}
		text := e.setNumber(e.moved(objects[a.Copy], a.Cell), "id", float64(id))
		for _, p := range properties {
			text = e.setProperty(text, p.Name, e.property(p))
		}
		texts = append(texts, text)
	}
	return texts
}

// reference returns the property by which an object of ours pairs with another.
func reference(id string) property { return newProperty(tilemap.PairProperty, id, "object") }

func (e *fileEditor) editProperties(root string, before, after level.Info) string {
	old, wanted := propertiesOf(before), propertiesOf(after)
	for _, p := range old {
		if !slices.ContainsFunc(wanted, func(other property) bool { return other.Name == p.Name }) && e.valueTypes[p.Name].base != "" {
			root = e.setProperty(root, p.Name, "")
		}
	}
	for _, p := range wanted {
		if !slices.Contains(old, p) {
			if kept := e.valueTypes[p.Name]; kept.base == p.base || fitsType(p.Value, kept.base) {
				p.propertyType = kept
			}
			root = e.setProperty(root, p.Name, e.property(p))
		}
	}
	return root
}

// fitsType reports whether a property can keep its type with a new value.
func fitsType(value, valueType string) bool {
	n, err := strconv.ParseFloat(value, 64)
	switch valueType {
	case "int", "object":
		return err == nil && value == fmt.Sprint(art.Floor(n))
	case "float":
		return err == nil && value == number(n) && !math.IsInf(n, 0) && !math.IsNaN(n)
	case "bool":
		return value == "true" || value == "false"
	}
	return valueType == "color" || valueType == "file"
}
