package fileio

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// LegendFile is the name of a saved legend.
const LegendFile = "mazewright.legend.json"

var legendHeader = header{name: "mazewright-legend", title: "a Mazewright legend", version: 1}

// SavedLegend is a legend that applies to other people's formats in its folder and below.
// It also holds the expectations of levels in those formats, which [UpdateMap] sets.
type SavedLegend struct {
	Path   string
	Legend legend.Legend

	expect map[string]level.Expectations // by [SavedLegend.key]
}

// FindLegend returns the nearest legend in the folder of the file at path, or above it.
// If there is none, it returns an empty one for that folder, or for that of a map's Tiled project. The error is an [*Error].
func FindLegend(path string) (*SavedLegend, error) {
	saved, err := findLegend(path)
	if err == nil && slices.Contains([]string{".tmx", ".tmj", ".json", ".world"}, extension(path)) {
		if _, missing := os.Stat(saved.Path); missing != nil {
			saved.Path = filepath.Join(tiledProjectOf(filepath.Dir(saved.Path)), LegendFile)
		}
	}
	return saved, exported(err, nil)
}

func findLegend(path string) (*SavedLegend, error) {
	start, err := filepath.Abs(filepath.Dir(path))
	for dir, below := start, ""; err == nil && dir != below; dir, below = filepath.Dir(dir), dir {
		if _, err := os.Stat(filepath.Join(dir, LegendFile)); err == nil {
			return readLegend(filepath.Join(dir, LegendFile))
		}
	}
	return &SavedLegend{Path: filepath.Join(start, LegendFile), expect: map[string]level.Expectations{}}, nil
}

func readLegend(path string) (*SavedLegend, error) {
	file, err := source.OpenReferenced(path)
	if err != nil {
		return nil, err
	}
	text := file.All().TrimLeft()
	if err := source.TidyJSON(text); err != nil {
		return nil, err
	}
	if err := legendHeader.check(text); err != nil {
		return nil, err
	}
	s := &SavedLegend{Path: path, expect: map[string]level.Expectations{}}
	j := nativeReader{JSON: source.NewJSON(text)}
	return s, j.Object(func(field string, place source.Span) error {
		switch field {
		case "format", "version":
			return j.Skip()
		case "legend":
			return j.Object(func(symbol string, _ source.Span) error { return s.readEntry(j, symbol) })
		case "expect":
			return j.Object(func(key string, _ source.Span) (err error) {
				s.expect[key], err = j.expectations()
				return err
			})
		}
		return place.Errorf(`%s is not a field of a legend; use "legend" or "expect"`, source.Quote(field))
	})
}

func (s *SavedLegend) readEntry(j nativeReader, symbol string) error {
	const most = 10_000
	place := j.Here()
	if len(s.Legend) == most {
		return place.Limitf("this symbol is past the limit of 10,000 in a legend")
	}
	name, err := j.String()
	if err != nil {
		return err
	}
	meaning, err := legend.ParseMeaning(name)
	if err != nil {
		return place.Errorf("%v", err)
	}
	s.Legend = s.Legend.With(legend.Entry{Symbol: legend.Symbol(symbol), Meaning: meaning})
	return nil
}

// key returns what the legend calls level i of the pack in the file at path: the path from the legend's folder,
// with slashes, and in a pack of several "#" and the level's name, or else its number.
func (s *SavedLegend) key(path string, p level.Pack, i int) string {
	path, _ = filepath.Abs(path)
	key, _ := filepath.Rel(filepath.Dir(s.Path), path)
	if p.Len() == 1 {
		return filepath.ToSlash(key)
	}
	return filepath.ToSlash(key) + "#" + cmp.Or(p.At(i).Info().Name, fmt.Sprint(i+1))
}

// Save writes the legend to its path, as [SafeSave] does. A file there that has comments is kept as NAME.bak.
func (s *SavedLegend) Save() error { return SaveAll(context.Background(), s.file()) }

func (s *SavedLegend) file() File {
	var entries, expectations []string
	for _, e := range s.Legend {
		entries = append(entries, fmt.Sprintf("\n    %s: %q", source.AppendJSONString(nil, e.Symbol), e.Meaning))
	}
	for _, key := range slices.Sorted(maps.Keys(s.expect)) {
		if fields := expectationFields(s.expect[key]); len(fields) > 0 {
			expectations = append(expectations, fmt.Sprintf("\n    %s: {%s}", source.AppendJSONString(nil, key), strings.Join(fields, ", ")))
		}
	}
	file := bufferedFile(s.Path, func(w *bufio.Writer) {
		fmt.Fprintf(w, "{\n  \"format\": %q,\n  \"version\": %d,\n  \"legend\": {%s\n  }", legendHeader.name, legendHeader.version, strings.Join(entries, ","))
		if len(expectations) > 0 {
			fmt.Fprintf(w, ",\n  \"expect\": {%s\n  }", strings.Join(expectations, ","))
		}
		w.WriteString("\n}\n")
	})
	if hasComments(s.Path) {
		file.Backup = s.Path + ".bak"
	}
	return file
}

func hasComments(path string) bool {
	file, err := source.OpenReferenced(path)
	return err == nil && source.TidyJSON(file.All()) == nil && file.LostComments()
}

// loadLegend puts the legend of the options over the one that is saved for the file's folder.
func (r *reading) loadLegend() (err error) {
	r.saved = new(SavedLegend)
	if r.path != "" && r.Format.codec().legends {
		r.saved, err = findLegend(r.path)
		if err != nil {
			return err
		}
	}
	r.legend = r.saved.Legend.With(r.options.Legend...)
	return nil
}

// applySaved says whether the saved legend played a part, and gives the levels the expectations that are kept with it.
func (r *reading) applySaved() {
	if slices.ContainsFunc(r.Symbols, func(u legend.Use) bool {
		return u.Meaning != 0 && r.saved.Legend.Meaning(u.Symbol) == u.Meaning && r.options.Legend.Meaning(u.Symbol) == 0
	}) {
		r.note("The legend in %s was used.", r.saved.Path)
	}
	if len(r.saved.expect) == 0 {
		return
	}
	for i, l := range r.Pack.All() {
		if expect, ok := r.saved.expect[r.saved.key(r.path, r.Pack, i)]; ok {
			info := l.Info()
			info.Expect = expect
			r.Pack = r.Pack.With(i, l.WithInfo(info))
		}
	}
}
