// Package legendfile reads and writes the legend that is saved in a folder.
package legendfile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/native"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Name is the name of a saved legend.
const Name = "mazewright.legend.json"

var legendHeader = native.Header{Name: "mazewright-legend", Title: "a Mazewright legend", Version: 1}

// File is a legend that applies to other people's formats in its folder and below.
// It also holds the expectations of levels in those formats.
type File struct {
	Path   string
	Legend legend.Legend

	Expect map[string]level.Expectations // by [File.Key]
}

// Find returns the nearest legend in the folder of the file at path or above it, or else an empty one for that folder.
func Find(path string) (*File, error) {
	start, err := filepath.Abs(filepath.Dir(path))
	for dir, below := start, ""; err == nil && dir != below; dir, below = filepath.Dir(dir), dir {
		if _, err := os.Stat(filepath.Join(dir, Name)); err == nil {
			return readLegend(filepath.Join(dir, Name))
		}
	}
	return &File{Path: filepath.Join(start, Name), Expect: map[string]level.Expectations{}}, nil
}

func readLegend(path string) (*File, error) {
	file, err := source.OpenReferenced(path)
	if err != nil {
		return nil, err
	}
	text := file.All().TrimLeft()
	if err := source.TidyJSON(text); err != nil {
		return nil, err
	}
	if err := legendHeader.Check(text); err != nil {
		return nil, err
	}
	s := &File{Path: path, Expect: map[string]level.Expectations{}}
	j := native.Reader{JSON: source.NewJSON(text)}
	return s, j.Object(func(field string, place source.Span) error {
		switch field {
		case "format", "version":
			return j.Skip()
		case "legend":
			return j.Object(func(symbol string, _ source.Span) error { return s.readEntry(j, symbol) })
		case "expect":
			return j.Object(func(key string, _ source.Span) (err error) {
				s.Expect[key], err = j.Expectations()
				return err
			})
		}
		return place.Errorf(`%s is not a field of a legend; use "legend" or "expect"`, source.Quote(field))
	})
}

func (s *File) readEntry(j native.Reader, symbol string) error {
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

// Key returns what the legend calls level i of the pack in the file at path: the path from the legend's folder,
// with slashes, and in a pack of several "#" and the level's name, or else its number.
func (s *File) Key(path string, p level.Pack, i int) string {
	path, _ = filepath.Abs(path)
	key, _ := filepath.Rel(filepath.Dir(s.Path), path)
	if p.Len() == 1 {
		return filepath.ToSlash(key)
	}
	return filepath.ToSlash(key) + "#" + cmp.Or(p.At(i).Info().Name, fmt.Sprint(i+1))
}

// Text returns the file as it is saved.
func (s *File) Text() string {
	var entries, expectations []string
	for _, e := range s.Legend {
		entries = append(entries, fmt.Sprintf("\n    %s: %q", source.AppendJSONString(nil, e.Symbol), e.Meaning))
	}
	for _, key := range slices.Sorted(maps.Keys(s.Expect)) {
		if fields := native.ExpectationFields(s.Expect[key]); len(fields) > 0 {
			expectations = append(expectations, fmt.Sprintf("\n    %s: {%s}", source.AppendJSONString(nil, key), strings.Join(fields, ", ")))
		}
	}
	text := fmt.Sprintf("{\n  \"format\": %q,\n  \"version\": %d,\n  \"legend\": {%s\n  }", legendHeader.Name, legendHeader.Version, strings.Join(entries, ","))
	if len(expectations) > 0 {
		text += fmt.Sprintf(",\n  \"expect\": {%s\n  }", strings.Join(expectations, ","))
	}
	return text + "\n}\n"
}

// HasComments reports whether the file at path has any.
func HasComments(path string) bool {
	file, err := source.OpenReferenced(path)
	return err == nil && source.TidyJSON(file.All()) == nil && file.LostComments()
}
