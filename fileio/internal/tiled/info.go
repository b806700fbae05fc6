package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// A level's description goes into map properties whose names start with prefix. The designer's own keep theirs.
const (
	prefix = "mazewright."

	// Tiled sorts properties and merges those of one name. So their order is kept as a list of quoted names,
	// and a name that is empty, repeated or like one of ours is put after this prefix, a number and a dot.
	orderKey      = prefix + "propertyOrder"
	escapedPrefix = prefix + "property."
)

type property struct {
	level.Property
	propertyType
}

// propertyType is the type of a property's value.
type propertyType struct {
	base string // Tiled's own, such as string, int, bool or object
	enum string // the project's enum or class, if any
}

func newProperty(name, value, base string) property {
	return property{level.Property{Name: name, Value: value}, propertyType{base: base}}
}

// field is a part of a level's description, as a map property.
type field struct {
	property
	present bool
	parse   func(text string) error // sets the part
}

func newField[T comparable](name, valueType string, part *T, parse func(string) (T, error)) field {
	var zero T
	return field{newProperty(prefix+name, fmt.Sprint(*part), valueType), *part != zero, func(text string) (err error) {
		*part, err = parse(text)
		return err
	}}
}

func fieldsOf(info *level.Info) []field {
	e := &info.Expect
	verbatim := func(text string) (string, error) { return text, nil }
	escapeTime := newField("expect.maxEscapeTime", "int", &e.MaxEscapeTime, func(text string) (int, error) {
		e.LimitEscape = true
		return strconv.Atoi(text)
	})
	escapeTime.present = e.LimitEscape
	return []field{
		newField("name", "string", &info.Name, verbatim),
		newField("notes", "string", &info.Notes, verbatim),
		newField("playerText", "string", &info.PlayerText, verbatim),
		newField("openDoors", "string", &info.OpenDoors, level.ParseLetters),
		newField("openExits", "bool", &info.OpenExits, strconv.ParseBool),
		newField("cellSize", "float", &info.CellSize, level.ParseMeasure),
		newField("walkingSpeed", "float", &info.WalkingSpeed, level.ParseMeasure),
		newField("expect.startValid", "bool", &e.StartValid, strconv.ParseBool),
		newField("expect.minValidStarts", "int", &e.MinValidStarts, strconv.Atoi),
		newField("expect.requiredDoors", "string", &e.RequiredDoors, level.ParseLetters),
		newField("expect.minRouteSteps", "int", &e.MinRouteSteps, strconv.Atoi),
		escapeTime,
		newField("expect.order", "string", &e.Order, level.ParseOrders),
		newField("expect.noSoftlock", "bool", &e.NoSoftlock, strconv.ParseBool),
		newField("expect.mayGetStuck", "bool", &e.MayGetStuck, strconv.ParseBool),
	}
}

// ownProperties counts the fields and the order.
var ownProperties = len(fieldsOf(new(level.Info))) + 1

func propertiesOf(info level.Info) []property {
	var all []property
	var names []string
	taken := map[string]bool{}
	for i, p := range info.Properties {
		if p.Name == "" || taken[p.Name] || strings.HasPrefix(p.Name, prefix) {
			p.Name = fmt.Sprintf("%s%d.%s", escapedPrefix, i+1, p.Name)
		}
		all, names, taken[p.Name] = append(all, newProperty(p.Name, p.Value, "string")), append(names, p.Name), true
	}
	for _, f := range fieldsOf(&info) {
		if f.present {
			all = append(all, f.property)
		}
	}
	if !slices.IsSorted(names) {
		for i, name := range names {
			names[i] = jsonText(name)
		}
		all = append(all, newProperty(orderKey, "["+strings.Join(names, ",")+"]", "string"))
	}
	return all
}

func infoFrom(properties []tilemap.Property) (info level.Info, err error) {
	var order []string
	fields := fieldsOf(&info)
	for _, p := range properties {
		switch i := slices.IndexFunc(fields, func(f field) bool { return f.Name == p.Name }); {
		case i >= 0:
			err = fields[i].parse(p.Value)
		case p.Name == orderKey:
			err = json.Unmarshal([]byte(p.Value), &order)
		default:
			info.Properties = append(info.Properties, level.Property{Name: p.Name, Value: p.Value})
		}
		if err != nil {
			return info, fmt.Errorf("the map's property %s cannot be %s; correct it or remove it", p.Name, source.Quote(p.Value))
		}
	}
	rank := map[string]int{} // below 0, so that properties that were added in Tiled go last
	for i, name := range order {
		rank[name] = i - len(order)
	}
	slices.SortStableFunc(info.Properties, func(a, b level.Property) int { return cmp.Compare(rank[a.Name], rank[b.Name]) })
	for i, p := range info.Properties {
		if numbered, ok := strings.CutPrefix(p.Name, escapedPrefix); ok {
			_, info.Properties[i].Name, _ = strings.Cut(numbered, ".")
		}
	}
	return info, nil
}
