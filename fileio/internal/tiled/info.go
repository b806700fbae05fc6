package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// A level's description goes into map properties with these names. The designer's own keep theirs.
const (
	prefix         = "mazewright."
	nameKey        = prefix + "name"
	notesKey       = prefix + "notes"
	openDoorsKey   = prefix + "openDoors"
	startValidKey  = prefix + "expect.startValid"
	validStartsKey = prefix + "expect.minValidStarts"
	requiredKey    = prefix + "expect.requiredDoors"
	routeStepsKey  = prefix + "expect.minRouteSteps"
	escapeTimeKey  = prefix + "expect.maxEscapeTime"

	// Tiled sorts properties and merges those of one name. So their order is kept as a list of quoted names,
	// and a name that is empty, repeated or like one of ours is put after this prefix, a number and a dot.
	orderKey      = prefix + "propertyOrder"
	escapedPrefix = prefix + "property."

	ownProperties = 9
)

type property struct {
	level.Property
	valueType string // Tiled's: string, int or bool
}

func propertiesOf(info level.Info) []property {
	var all []property
	add := func(present bool, name, valueType, value string) {
		if present {
			all = append(all, property{level.Property{Name: name, Value: value}, valueType})
		}
	}
	var names []string
	taken := map[string]bool{}
	for i, p := range info.Properties {
		name := p.Name
		if name == "" || taken[name] || strings.HasPrefix(name, prefix) {
			name = fmt.Sprintf("%s%d.%s", escapedPrefix, i+1, name)
		}
		names, taken[name] = append(names, name), true
		add(true, name, "string", p.Value)
	}
	e := info.Expect
	add(info.Name != "", nameKey, "string", info.Name)
	add(info.Notes != "", notesKey, "string", info.Notes)
	add(info.OpenDoors != 0, openDoorsKey, "string", info.OpenDoors.String())
	add(e.StartValid, startValidKey, "bool", "true")
	add(e.MinValidStarts != 0, validStartsKey, "int", strconv.Itoa(e.MinValidStarts))
	add(e.RequiredDoors != 0, requiredKey, "string", e.RequiredDoors.String())
	add(e.MinRouteSteps != 0, routeStepsKey, "int", strconv.Itoa(e.MinRouteSteps))
	add(e.LimitEscape, escapeTimeKey, "int", strconv.Itoa(e.MaxEscapeTime))
	var order []byte
	for _, name := range names {
		order = append(source.AppendJSONString(order, name), ',')
	}
	add(!slices.IsSorted(names), orderKey, "string", "["+string(bytes.TrimSuffix(order, []byte(",")))+"]")
	return all
}

func infoFrom(properties []level.Property) (info level.Info, err error) {
	rank := map[string]int{}
	e := &info.Expect
	for _, p := range properties {
		switch p.Name {
		case nameKey:
			info.Name = p.Value
		case notesKey:
			info.Notes = p.Value
		case openDoorsKey:
			info.OpenDoors, err = level.ParseLetters(p.Value)
		case startValidKey:
			e.StartValid, err = strconv.ParseBool(p.Value)
		case validStartsKey:
			e.MinValidStarts, err = strconv.Atoi(p.Value)
		case requiredKey:
			e.RequiredDoors, err = level.ParseLetters(p.Value)
		case routeStepsKey:
			e.MinRouteSteps, err = strconv.Atoi(p.Value)
		case escapeTimeKey:
			e.LimitEscape = true
			e.MaxEscapeTime, err = strconv.Atoi(p.Value)
		case orderKey:
			err = readOrder(p.Value, rank)
		default:
			info.Properties = append(info.Properties, p)
		}
		if err != nil {
			return info, fmt.Errorf("the map's property %s cannot be %s; correct it or remove it", p.Name, source.Quote(p.Value))
		}
	}
	// Properties that were added in Tiled have no rank, and go last.
	slices.SortStableFunc(info.Properties, func(a, b level.Property) int {
		return cmp.Or(rank[a.Name], len(rank)+1) - cmp.Or(rank[b.Name], len(rank)+1)
	})
	for i, p := range info.Properties {
		if numbered, ok := strings.CutPrefix(p.Name, escapedPrefix); ok {
			_, info.Properties[i].Name, _ = strings.Cut(numbered, ".")
		}
	}
	return info, nil
}

func readOrder(list string, rank map[string]int) error {
	file, err := source.Read(strings.NewReader(list), orderKey)
	if err != nil {
		return err
	}
	j := source.NewJSON(file.All())
	return j.Array(func() error {
		name, err := j.String()
		if len(rank) < source.MaxProperties {
			rank[name] = len(rank) + 1
		}
		return err
	})
}
