// Package tiled reads and writes the orthogonal maps of the Tiled editor, as TMX (XML) and TMJ (JSON).
//
// Parsing notes where each layer's tiles are but does not decode them. So a map's whole size is known, and checked
// against the limits, before anything is decompressed, and no layer is ever held in memory.
package tiled

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/internal/base/words"
	"mazewright/level"
)

// The limits of a map.
const (
	maxCells  = 16 * level.MaxSide * level.MaxSide // in all layers: 256 MB of decompressed data
	maxLayers = 1000                               // with groups; also tilesets and templates
	maxParts  = 300_000                            // objects, their corners, chunks, and different tiles
)

// Map is a parsed map.
type Map struct {
	place                 source.Span
	orientation           string
	cols, rows            int
	tileWidth, tileHeight int
	infinite              bool
	properties            []level.Property
	tilesets              []*tileset
	layers                []*layer // from the bottom up, without the groups

	dir        string // from which the file being parsed refers to others
	templates  map[string]*object
	layerCount int
	parts      int
	cells      int
	bytes      int
}

type tileset struct {
	firstID   uint32
	name      string
	alignment string // of its tile objects
	source    string // the file that holds it, if not the map
	missing   error  // why that file cannot be read
	tiles     map[uint32]kind
}

// kind is what a tile or an object says that it is.
type kind struct{ typeName, letter string }

type layer struct {
	place                 source.Span
	name                  string
	group                 *layer
	hidden                bool
	offset                point // in pixels
	encoding, compression string
	chunks                []chunk // one for a finite layer
	holdsObjects          bool
	objects               []*object
}

// chunk is a block of tiles, still encoded.
type chunk struct {
	origin     level.Cell
	rows, cols int
	data       source.Span
}

type point struct{ x, y float64 }

type object struct {
	kind
	place    source.Span
	at, size point
	rotation float64 // degrees clockwise about at
	tile     uint32  // for a tile object
	tileset  *tileset
	ellipse  bool
	polygon  []point
	template string
}

// Parse reads a map whose text is XML or JSON. Files that it refers to are looked for from dir.
// It also returns the text that follows the map.
func Parse(text source.Span, dir string) (m *Map, rest source.Span, err error) {
	m = &Map{place: text, dir: dir, bytes: text.Len(), templates: map[string]*object{}}
	if text.HasPrefix("<") {
		rest, err = m.parseTMX(text)
	} else {
		rest, err = m.parseTMJ(text)
	}
	if err == nil {
		err = m.checkHeader()
	}
	if err == nil {
		err = m.loadReferences()
	}
	return m, rest, err
}

// Extras names what the map holds that a map of ours would not, and so what writing over it would lose.
func (m *Map) Extras() (extras []string) {
	for _, set := range m.tilesets {
		if set.name != "Mazewright" {
			extras = append(extras, "the art of tileset "+source.Quote(set.name))
		}
	}
	// Groups and image layers are counted, but not listed.
	layers, objects := m.layerCount-len(m.tilesets)-len(m.templates), 0
	for _, l := range m.layers {
		if slices.Contains([]string{"Tiles", "Ropes", "Adventurers"}, l.name) {
			layers--
		}
		for _, o := range l.objects {
			if !o.meaning().isMark {
				objects++
			}
		}
	}
	if layers > 0 {
		extras = append(extras, words.Count(layers, "layer"))
	}
	if objects > 0 {
		extras = append(extras, words.Count(objects, "object"))
	}
	return extras
}

func (m *Map) checkHeader() error {
	if m.orientation != "orthogonal" && m.orientation != "" {
		return m.place.Errorf("this map's orientation is %s, and only orthogonal maps have a maze's square cells; "+
			"change it under Map > Map Properties in Tiled", source.Quote(m.orientation)).Because(errors.ErrUnsupported)
	}
	if m.infinite {
		return nil
	}
	return m.place.CheckSize(m.rows, m.cols)
}

func (m *Map) countLayer(place source.Span) error {
	m.layerCount++
	if m.layerCount > maxLayers {
		return place.Limitf("the map is past the limit of 1,000 layers, tilesets and templates; merge some")
	}
	return nil
}

func (m *Map) countPart(place source.Span) error {
	m.parts++
	if m.parts > maxParts {
		return place.Limitf("the map is past the limit of 300,000 objects, chunks and different tiles; remove some")
	}
	return nil
}

func (m *Map) countCells(rows, cols int, place source.Span) error {
	if rows < 0 || cols < 0 {
		return place.Errorf("a layer cannot be %d wide and %d high; save the map again in Tiled", cols, rows)
	}
	if rows <= maxCells && cols <= maxCells {
		m.cells += rows * cols
	}
	if m.cells > maxCells || max(rows, cols) > maxCells {
		return place.Limitf("the layers are past the limit of 256 MB of decompressed data, which is 16 layers of 2048x2048; remove some")
	}
	return nil
}

func (m *Map) addProperty(p level.Property, place source.Span) error {
	if len(m.properties) == source.MaxProperties+ownProperties {
		return place.TooManyProperties()
	}
	m.properties = append(m.properties, p)
	return nil
}

func (m *Map) addTile(set *tileset, id int, k kind, place source.Span) error {
	if k.typeName == "" {
		return nil
	}
	if set.tiles == nil {
		set.tiles = map[uint32]kind{}
	}
	set.tiles[uint32(id)] = k
	return m.countPart(place)
}

func (m *Map) resolve(path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(m.dir, path)
}

// open returns a tileset's or a template's text. They count towards the size of the map's own file.
func (m *Map) open(path string) (source.Span, error) {
	// A map may name any path, and one on another machine would make Windows log in there.
	if volume := filepath.VolumeName(path); len(volume) > len("C:") && volume != filepath.VolumeName(m.dir) {
		return source.Span{}, &source.Error{Path: path, Reason: "this is on another machine", Err: os.ErrNotExist}
	}
	file, err := source.OpenReferenced(path)
	if err != nil {
		return source.Span{}, err
	}
	text := file.All().TrimLeft()
	m.bytes += text.Len()
	if m.bytes > source.MaxBytes {
		return text, text.Limitf("with its tilesets and templates, the map is past the limit of 64 MB")
	}
	if !text.HasPrefix("<") {
		err = source.TidyJSON(text)
	}
	return text, err
}

func (m *Map) loadReferences() error {
	for _, set := range m.tilesets {
		if err := m.loadTileset(set); err != nil {
			return err
		}
	}
	for _, l := range m.layers {
		for _, o := range l.objects {
			if o.template == "" {
				continue
			}
			if err := m.applyTemplate(o); err != nil {
				return err
			}
		}
	}
	return nil
}

// loadTileset does without a tileset that cannot be read: maps are often passed on alone, and walls can still be chosen.
func (m *Map) loadTileset(set *tileset) error {
	if set.source == "" {
		return nil
	}
	set.name = filepath.Base(set.source)
	text, err := m.open(set.source)
	loaded := &tileset{name: set.name}
	switch {
	case err != nil:
	case text.HasPrefix("<"):
		err = m.parseTSX(text, loaded)
	default:
		err = m.jsonTileset(source.NewJSON(text), loaded)
	}
	if errors.Is(err, source.ErrLimit) {
		return err
	}
	if set.missing = err; err == nil {
		set.name, set.alignment, set.tiles = loaded.name, loaded.alignment, loaded.tiles
	}
	return nil
}

// applyTemplate fills in what o leaves to its template. A template that cannot be read is remembered as nil.
func (m *Map) applyTemplate(o *object) error {
	t, loaded := m.templates[o.template]
	if !loaded {
		if err := m.countLayer(o.place); err != nil {
			return err
		}
		var err error
		if t, err = m.loadTemplate(o.template); errors.Is(err, source.ErrLimit) {
			return err
		} else if err != nil {
			t = nil
		}
		m.templates[o.template] = t
	}
	if t == nil {
		return nil
	}
	o.kind = kind{cmp.Or(o.typeName, t.typeName), cmp.Or(o.letter, t.letter)}
	o.size, o.rotation = cmp.Or(o.size, t.size), cmp.Or(o.rotation, t.rotation)
	if o.tile == 0 {
		o.tile, o.tileset = t.tile, t.tileset
	}
	if o.polygon == nil {
		o.polygon = t.polygon
	}
	o.ellipse = o.ellipse || t.ellipse
	return nil
}

func (m *Map) loadTemplate(path string) (*object, error) {
	text, err := m.open(path)
	if err != nil {
		return nil, err
	}
	defer func(dir string) { m.dir = dir }(m.dir)
	m.dir = filepath.Dir(path)
	parse := m.parseTJ
	if text.HasPrefix("<") {
		parse = m.parseTX
	}
	t := &object{tileset: new(tileset)}
	if err := parse(text, t); err != nil {
		return nil, err
	}
	for _, set := range m.tilesets {
		if set.source == t.tileset.source && set.source != "" {
			t.tileset.tiles, t.tileset.alignment = set.tiles, set.alignment
			return t, nil
		}
	}
	return t, m.loadTileset(t.tileset)
}
