// Package legendfile reads and writes the legend that is saved in a folder.
package legendfile

import (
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

const maxEntries = 10_000

var legendHeader = native.Header{Name: "mazewright-legend", Title: "a Mazewright legend", Version: 2}

// File is a legend that applies to other people's formats in its folder and below.
// It also holds the expectations of levels in those formats.
type File struct {
	Path   string
	Legend legend.Legend

	Expect map[string]level.Expectations // by [File.Key]

	// For the entries that are added when the file is saved, the lines of a comment: above each by its symbol,
	// and in a new file, above them all and below them all.
	Comments            map[string][]string
	Preface, Postscript []string

	version int // of the file that is there, or 0
}

// Find returns the nearest legend in or above a folder, or that of a file, or else an empty one for that folder.
func Find(path string) (*File, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = filepath.Dir(path)
	}
	start, err := filepath.Abs(path)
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
	var entries legend.Builder
	j := native.Reader{JSON: source.NewJSON(text)}
	err = j.Object(func(field string, place source.Span) (err error) {
		switch field {
		case "format":
			return j.Skip()
		case "version":
			s.version, err = j.Int()
			return err
		case "legend":
			return j.Object(func(symbol string, _ source.Span) error { return readEntry(j, &entries, symbol) })
		case "expect":
			return j.Object(func(key string, _ source.Span) (err error) {
				s.Expect[key], err = j.Expectations()
				return err
			})
		}
		return place.Errorf(`%s is not a field of a legend; use "legend" or "expect"`, source.Quote(field))
	})
	s.Legend = entries.Legend
	// In version 1, a property that means nothing made nothing of whatever had it set to true.
	for _, e := range s.Legend {
		if _, ignores := e.Ignores(); ignores && s.version == 1 {
			s.Legend = s.Legend.With(legend.Entry{Symbol: e.Symbol + "/true", Meaning: legend.Nothing})
		}
	}
	return s, err
}

// Exists reports whether the legend was read from a file.
func (s *File) Exists() bool { return s.version > 0 }

// neededVersion returns the first that holds s.
func (s *File) neededVersion() int {
	ofMaps := slices.ContainsFunc(s.Legend, func(e legend.Entry) bool { return strings.Index(e.Symbol, ":") > 0 || e.Meaning == legend.Nothing })
	isNew := func(e legend.Entry) bool {
		_, ignores := e.Ignores()
		symbol := strings.ToLower(e.Symbol)
		return ignores || e.Meaning.Version() > 1 || legend.IsPattern(symbol) || legend.NamesCell(symbol) || symbol == legend.Other && ofMaps || symbol == "shape:thin" ||
			strings.HasPrefix(symbol, "property:") && strings.Contains(symbol, "/")
	}
	if slices.ContainsFunc(s.Legend, isNew) || slices.ContainsFunc(slices.Collect(maps.Values(s.Expect)), func(e level.Expectations) bool { return e.MayGetStuck || e.Order != level.Orders{} }) {
		return 2
	}
	return 1
}

func readEntry(j native.Reader, entries *legend.Builder, symbol string) error {
	place := j.Here()
	if len(entries.Legend) == maxEntries {
		return place.Limitf("this symbol is past the limit of 10,000 in a legend")
	}
	name, err := j.String()
	if err != nil {
		return err
	}
	if err := entries.Add(symbol, name); err != nil {
		return place.Errorf("%v", err)
	}
	return nil
}
