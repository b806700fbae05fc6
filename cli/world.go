package cli

// The cells of a world are given and told by their map.

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// startFlag is a --start that moves the start of the levels that are read.
type startFlag struct {
	mapName string // empty for a cell of the level
	cell    level.Cell
}

// startValue passes what names no map on to a command's own --start, if it has one.
type startValue struct {
	pflag.Value
	target **startFlag
}

func (v startValue) Set(text string) error {
	i := strings.LastIndexByte(text, ':')
	if _, notCell := parseCell(text[:max(i, 0)]); i <= 0 || notCell == nil {
		return v.Value.Set(text)
	}
	cell, err := parseCell(text[i+1:])
	if err != nil {
		return errors.New("give a map, and a row and a column in it, counted from 1, such as town:3,5")
	}
	*v.target = &startFlag{text[:i], *cell}
	return nil
}

func (f *readFlags) addStartFlag(cmd *cobra.Command) {
	if cmd.Flags().Lookup("start") == nil {
		addFlag(cmd, &f.start, func(text string) (*startFlag, error) {
			cell, err := parseCell(text)
			if err != nil {
				return nil, err
			}
			return &startFlag{cell: *cell}, nil
		}, flagSpec{name: "start", usage: "put the start on the cell `R,C`"})
		must(cmd.Flags().SetAnnotation("start", readingFlag, nil))
	}
	flag := cmd.Flags().Lookup("start")
	flag.Value, flag.Usage = startValue{flag.Value, &f.start}, flag.Usage+"; in a world, MAP:R,C"
}

func startForm(l *level.Level) string {
	if l.IsWorld() {
		return "MAP:R,C"
	}
	return "R,C"
}

// apply moves the start of each level, or of the one that has the map. That settles a doubt about which start is meant.
func (s *startFlag) apply(sources []source) ([]source, error) {
	if s == nil {
		return sources, nil
	}
	var missing error
	moved := false
	for i, from := range sources {
		within, err := s.block(from.level)
		if err != nil {
			missing = at(from.place(), err)
			continue
		}
		cell := s.cell.Add(within.Rect.Min)
		if !within.Rect.Contains(cell) {
			return nil, usagef("--start names %v, outside %s, which is %dx%d", s.cell, within.Name, within.Rect.Rows(), within.Rect.Cols())
		}
		l, err := from.level.WithStart(cell)
		if err != nil {
			return nil, at(from.place(), err)
		}
		from.file.Pack = from.file.Pack.With(from.number-1, l)
		from.file.Doubts = slices.DeleteFunc(from.file.Doubts, func(d legend.Doubt) bool { return d.OfStart && d.Level == from.number-1 })
		sources[i].level, moved = l, true
	}
	if !moved {
		return nil, missing
	}
	return sources, nil
}

// block returns the cells among which the flag counts. A map is named by its path or the end of that, with or without the extension.
func (s *startFlag) block(l *level.Level) (level.Area, error) {
	switch {
	case s.mapName == "":
		return level.Area{Name: "the grid", Rect: l.Bounds()}, nil
	case !l.IsWorld():
		return level.Area{}, errors.New("--start names a map, and this is no world; add --world, or give only R,C")
	}
	wanted := path.Clean(filepath.ToSlash(s.mapName))
	endsWith := func(long, short string) bool {
		return strings.HasSuffix("/"+strings.ToLower(strings.ReplaceAll(long, "#", "/")), "/"+strings.ToLower(short))
	}
	for _, fits := range []func(name string) bool{
		func(name string) bool { return name == wanted },
		func(name string) bool { return endsWith(name, wanted) },
		func(name string) bool { return endsWith(wanted, name) }, // as the shell completes it
	} {
		found := slices.DeleteFunc(l.Maps(), func(m level.Area) bool {
			return !fits(m.Name) && !fits(strings.TrimSuffix(m.Name, path.Ext(m.Name)))
		})
		if len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return level.Area{}, fmt.Errorf("several maps are called %q; give --start %s", s.mapName, words.List(abridged(mapNames(found), 6), "or"))
		}
	}
	return level.Area{}, fmt.Errorf("there is no map %q; the world has %s", s.mapName, strings.Join(abridged(mapNames(l.Maps()), 12), ", "))
}

func mapNames(maps []level.Area) (names []string) {
	for _, m := range maps {
		names = append(names, printable(m.Name))
	}
	return names
}

// mapRecord is an entry of the JSON field "maps", by which a script can place the cells of a world.
type mapRecord struct {
	Name string     `json:"name"`
	From level.Cell `json:"from"`
	To   level.Cell `json:"to"`
}

func mapRecords(l *level.Level) (records []mapRecord) {
	for _, m := range l.Maps() {
		records = append(records, mapRecord{m.Name, m.Rect.Min, m.Rect.Last()})
	}
	return records
}

// cellsRecord is some cells of one file, or of one map in it.
type cellsRecord struct {
	File   string       `json:"file"`
	Map    string       `json:"map,omitempty"`
	Cells  []level.Cell `json:"cells"`
	Origin [2]int       `json:"origin,omitzero"` // Tiled's x and y of the first cell of an infinite map

	place string // as a line of text begins
}

// worldMaps tells the cells of a level by the files that they are from.
type worldMaps struct {
	source
	whole cellsRecord
	parts map[level.Area]fileio.MapPart
}

func mapsOf(from source) worldMaps {
	w := worldMaps{source: from, whole: cellsRecord{File: from.path, place: from.place()}, parts: map[level.Area]fileio.MapPart{}}
	if from.file.Map == nil {
		return w
	}
	parts := from.file.Map.Parts(from.number - 1)
	for i, m := range from.level.Maps() {
		w.parts[m] = parts[i]
	}
	if len(w.parts) == 0 {
		w.whole.Origin = [2]int{parts[0].Corner.Col, parts[0].Corner.Row}
	}
	return w
}

// split returns the cells map by map, in the order of the first of each. There is always one record.
func (w worldMaps) split(cells []level.Cell) (records []cellsRecord) {
	index := map[level.Area]int{}
	for _, c := range cells {
		m, inMap := w.level.MapAt(c)
		if !inMap && len(records) > 0 && records[0].Map != "" { // wall between maps
			continue
		}
		if _, known := index[m]; !known {
			index[m], records = len(records), append(records, w.record(m))
		}
		records[index[m]].Cells = append(records[index[m]].Cells, c.Sub(m.Rect.Min))
	}
	if records == nil {
		return []cellsRecord{w.whole}
	}
	return records
}

func (w worldMaps) record(m level.Area) cellsRecord {
	r := w.whole
	switch part, isRead := w.parts[m]; {
	case !m.Map:
	case !isRead || part.File == "":
		r.Map, r.place = m.Name, r.place+": "+m.Name
	case part.Identifier != "":
		r.File, r.Map, r.place = part.File, m.Name, part.File+": "+part.Identifier
	default:
		r = cellsRecord{File: part.File, Map: m.Name, Origin: [2]int{part.Corner.Col, part.Corner.Row}, place: part.File}
	}
	return r
}
