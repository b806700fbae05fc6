// Package native reads and writes Mazewright's own files.
package native

import (
	"errors"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/level"
)

func closeJSON(r *codec.Reading, rest source.Span) error {
	if extra := r.SkipRemarks(rest); !extra.Empty() {
		return extra.Errorf("more follows the end of the JSON; remove it")
	}
	return nil
}

// Is takes any JSON object but a wrapped list of rows, since its reader has the best words for a fault.
func Is(o *codec.Opening) bool {
	text, ok := o.JSON()
	if ok && source.TidyJSON(text) == nil {
		_, isList := codec.LoneList(text)
		return !isList
	}
	return ok
}

func Read(r *codec.Reading) error {
	if err := r.OpenJSON(); err != nil {
		return err
	}
	if err := nativeHeader.Check(r.Text); err != nil {
		return err
	}
	j := Reader{source.NewJSON(r.Text), new(int)}
	var levels []*level.Level
	err := j.fields(func(name string) (known bool, err error) {
		switch name {
		case "format", "version":
			return true, j.Skip()
		case "levels":
			return true, j.Array(func() error {
				if len(levels) == level.MaxLevels {
					return j.Here().Limitf("this level is past the limit of 1,000 levels in a pack; split the file")
				}
				l, err := j.level()
				levels = append(levels, l)
				return err
			})
		}
		return false, nil
	})
	if err != nil {
		return err
	}
	r.Pack, err = level.NewPack(levels...)
	if err != nil {
		return r.Text.Errorf(`the file has no levels; add one to "levels"`)
	}
	return closeJSON(r, j.Rest())
}

// Header is what a JSON file of ours says of itself.
type Header struct {
	Name, Title string
	Version     int // the newest
}

// Check looks for the version before anything else is judged, since a newer file may differ in any way.
func (h Header) Check(text source.Span) error {
	j := source.NewJSON(text)
	var format string
	var version int
	var versionPlace source.Span
	err := j.Object(func(name string, _ source.Span) (err error) {
		switch name {
		case "format":
			format, err = j.String()
		case "version":
			versionPlace = j.Here()
			if j.Peek() == '0' {
				version, err = j.Int()
				break
			}
			fallthrough
		default:
			err = j.Skip()
		}
		if err == nil && format != "" && !versionPlace.Empty() {
			return source.ErrEnough
		}
		return err
	})
	switch {
	case err != nil && err != source.ErrEnough:
		return err
	case format != h.Name:
		return text.Errorf(`this JSON is not %s, which starts with "format": %q`, h.Title, h.Name)
	case versionPlace.Empty():
		return text.Errorf(`the file has no version; add "version": 1`)
	case version > h.Version:
		return versionPlace.Errorf("this file is of version %d, from a newer Mazewright, and this one reads version %d; "+
			"update Mazewright to open it", version, h.Version).Because(errors.ErrUnsupported)
	case version < 1:
		return versionPlace.Errorf("the version must be a number from 1 to %d", h.Version)
	}
	return nil
}

// Reader reads the JSON of our own files.
type Reader struct {
	*source.JSON
	marks *int // in all levels so far
}

// fields reads an object, refusing any field that saving would drop: one that is unknown, or there twice.
func (j Reader) fields(read func(name string) (known bool, err error)) error {
	var seen []string
	return j.Object(func(name string, place source.Span) error {
		if slices.Contains(seen, name) {
			return place.Errorf("the field %s is here twice; keep one", source.Quote(name))
		}
		seen = append(seen, name)
		known, err := read(name)
		if !known {
			return place.Errorf(`%s is not a field here, and saving would drop it; correct its spelling, or move it to a level's "properties"`,
				source.Quote(name))
		}
		return err
	})
}

func (j Reader) level() (*level.Level, error) {
	place := j.Here()
	parts := NewParts()
	info := &parts.Info
	err := j.fields(func(name string) (known bool, err error) {
		switch name {
		case "name":
			info.Name, err = j.String()
		case "notes":
			info.Notes, err = j.String()
		case "playerText":
			info.PlayerText, err = j.String()
		case "properties":
			info.Properties, err = j.properties()
		case "openDoors":
			info.OpenDoors, err = parsed(j, level.ParseLetters)
		case "openExits":
			info.OpenExits, err = j.Bool()
		case "cellSize":
			info.CellSize, err = j.measure(name)
		case "walkingSpeed":
			info.WalkingSpeed, err = j.measure(name)
		case "expect":
			info.Expect, err = j.Expectations()
		case "rows":
			parts.Rows, err = j.rows()
		case "tiles":
			err = j.Array(func() error { return parts.addTile(j) })
		case "areas":
			err = j.Array(func() error { return parts.addArea(j) })
		default:
			m := slices.Index(markFields[:], name)
			if m < 0 {
				return false, nil
			}
			read := j.mark
			if level.Mark(m).IsPaired() {
				read = j.pair
			}
			err = j.Array(func() error { return read(&parts.Crowd[m]) })
		}
		return true, err
	})
	if err != nil {
		return nil, err
	}
	return parts.Level(place)
}

func (j Reader) rows() (rows []source.Span, err error) {
	err = j.Array(func() error {
		if len(rows) == level.MaxSide {
			return j.Here().Limitf("this row is past the limit of %d rows; crop the level or split it", level.MaxSide)
		}
		row, err := j.StringText()
		rows = append(rows, row)
		return err
	})
	return rows, err
}

// maxPackMarks is more marks than a saved pack has room for. A file without spaces could hold too many for memory.
const maxPackMarks = source.MaxBytes / len(itemIndent+"[1, 1],")

func (j Reader) mark(marks *source.Marks) error {
	place := j.Here()
	*j.marks++
	if *j.marks > maxPackMarks {
		return place.Limitf("saved, this many marks would be past the limit of 64 MB a file; split the pack")
	}
	c, err := j.cell()
	if err != nil {
		return err
	}
	return marks.Add(c, place)
}

func (j Reader) cell() (level.Cell, error) {
	place := j.Here()
	var pair [2]int
	n := 0
	err := j.Array(func() (err error) {
		n++
		if n > len(pair) {
			return source.ErrEnough
		}
		pair[n-1], err = j.Int()
		return err
	})
	if err == source.ErrEnough || err == nil && n != len(pair) {
		err = place.Errorf("a cell must be [row, column], counted from 1")
	}
	return level.Cell{Row: pair[0] - 1, Col: pair[1] - 1}, err
}

func (j Reader) pair(ends *source.Marks) error {
	place, n := j.Here(), 0
	err := j.Array(func() error {
		n++
		if j.Peek() != '[' {
			return source.ErrEnough
		}
		return j.mark(ends)
	})
	if err == source.ErrEnough || err == nil && n != 2 {
		return place.Errorf("%s must be their two ends, [[row, column], [row, column]]", markFields[ends.Kind])
	}
	return err
}

func (j Reader) properties() (properties []level.Property, err error) {
	err = j.Array(func() error {
		if len(properties) == source.MaxProperties {
			return j.Here().TooManyProperties()
		}
		var p level.Property
		err := j.fields(func(name string) (known bool, err error) {
			switch name {
			case "name":
				p.Name, err = j.String()
			case "value":
				p.Value, err = j.String()
			default:
				return false, nil
			}
			return true, err
		})
		properties = append(properties, p)
		return err
	})
	return properties, err
}

// parsed reads a string that stands for a value.
func parsed[T any](j Reader, parse func(string) (T, error)) (value T, err error) {
	place := j.Here()
	text, err := j.String()
	if err != nil {
		return value, err
	}
	if value, err = parse(text); err != nil {
		return value, place.Errorf("%v", err)
	}
	return value, nil
}

func (j Reader) measure(name string) (level.Measure, error) {
	place := j.Here()
	value, err := j.Float()
	if err != nil {
		return 0, err
	}
	measure, err := level.ParseMeasure(level.Measure(value).String())
	if err != nil {
		return 0, place.Errorf("%s cannot be %g; %v", name, value, err)
	}
	return measure, nil
}

// Expectations reads an object of them.
func (j Reader) Expectations() (e level.Expectations, err error) {
	err = j.fields(func(name string) (known bool, err error) {
		switch name {
		case "startValid":
			e.StartValid, err = j.Bool()
		case "minValidStarts":
			e.MinValidStarts, err = j.Int()
		case "requiredDoors":
			e.RequiredDoors, err = parsed(j, level.ParseLetters)
		case "minRouteSteps":
			e.MinRouteSteps, err = j.Int()
		case "order":
			e.Order, err = parsed(j, level.ParseOrders)
		case "noSoftlock":
			e.NoSoftlock, err = j.Bool()
		case "mayGetStuck":
			e.MayGetStuck, err = j.Bool()
		case "maxEscapeTime":
			e.LimitEscape = true
			e.MaxEscapeTime, err = j.Int()
		default:
			return false, nil
		}
		return true, err
	})
	return e, err
}
