// Package tiled reads, writes and edits the orthogonal maps of the Tiled editor, as TMX (XML) and TMJ (JSON).
//
// Parsing notes where each layer's tiles are but does not decode them. So a map's whole size is known, and checked
// against the limits, before anything is decompressed. It also notes where each object is, for [Map.Apply].
package tiled

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/internal/words"
	"mazewright/level"
)

// The limits of a map.
const (
	maxLayers     = 1000      // with groups; also tilesets and templates
	maxParts      = 300_000   // objects, their corners, chunks, and described tiles
	maxProperties = 1_000_000 // of all its parts
)

// project is what the maps of a world share.
type project struct {
	*art.Library
	path         string // of the Tiled project, or empty
	tilesetFiles map[string]*tileset
	classes      map[string][]*class // by name
	noClasses    error               // why they cannot be read

	parts, cells, propertyCount int
}

// Map is a parsed map.
type Map struct {
	*project
	place       source.Span
	orientation string
	renderOrder string
	cols, rows  int
	tileSize    image.Point
	infinite    bool
	background  color.NRGBA
	properties  []tilemap.Property
	valueTypes  map[string]propertyType // of those properties, by name
	tilesets    []usedTileset
	layers      []*layer // from the bottom up, without the groups

	nextLayerID, nextObjectID int

	scope      string // tells its objects' IDs from those of a world's other maps
	dir        string // from which the file being parsed refers to others
	templates  map[string]*object
	layerCount int
	depth      int // of the property being parsed
}

// usedTileset is a tileset with the first of the global ids that a map or a template gives it.
type usedTileset struct {
	firstID uint32
	*tileset
}

type tileset struct {
	name     string
	source   string // the file that holds it, if not the map
	missing  error  // why that file cannot be read
	tiles    map[uint32]*tile
	terrains map[uint32][]string // the symbols of those on each tile

	image           art.File
	tileSize        image.Point
	margin, spacing int
	count           int // of its tiles; 0 if it does not say
	offset          art.Point
	alignment       string // of its tile objects
	gridSized       bool   // in a layer, its tiles are scaled to the map's
	keepsAspect     bool
}

type tile struct {
	tilemap.Thing
	image      art.File        // in a collection
	part       image.Rectangle // of that image; empty for all
	size       image.Point
	firstFrame *uint32
	solid      []*object // its collision shapes
}

type layerKind uint8

const (
	groupLayer layerKind = iota
	tileLayer
	objectLayer
	imageLayer
)

type layer struct {
	place      source.Span // all of its text
	kind       layerKind
	id         int
	name       string
	class      string
	properties []tilemap.Property
	group      *layer
	hidden     bool
	offset     art.Point // in pixels
	tint       color.NRGBA

	encoding, compression string
	chunks                []chunk // one for a finite layer
	chunked               bool

	objects   []*object
	listOrder bool // its objects are drawn as listed, and not from the top down

	image            art.File
	repeatX, repeatY bool

	common *tilemap.Layer
}

// chunk is a block of tiles, still encoded.
type chunk struct {
	origin     level.Cell
	rows, cols int
	data       source.Span
	dataEnd    int         // in the file, where the data may have escapes
	place      source.Span // all of its text
}

type shape uint8

const (
	rectangle shape = iota
	ellipse
	capsule
	polygon
	polyline
	marker // a point
)

var shapes = map[string]shape{"ellipse": ellipse, "capsule": capsule, "polygon": polygon, "polyline": polyline, "point": marker}

type object struct {
	tilemap.Object // its Place is all of its text
	id             int
	at, size       art.Point
	shape          shape
	points         []art.Point
	tileset        usedTileset // of its template
	template       string
	missing        error // of a template: why it cannot be read

	rotation, opacity, visible *float64 // nil leaves each to the template
}

// Parse reads a map whose text is XML or JSON, and the files that it refers to. It also returns the text that follows the map.
func Parse(text source.Span, library *art.Library) (m *Map, rest source.Span, err error) {
	return newProject(library, FindProject(library.Dir), map[string]*tileset{}).parse(text, library.Dir, "")
}

// newProject takes the path of the Tiled project, or "", and the tilesets that have been parsed.
func newProject(library *art.Library, path string, tilesets map[string]*tileset) *project {
	p := &project{Library: library, path: path, tilesetFiles: tilesets}
	p.noClasses = p.loadClasses(path)
	return p
}

func (p *project) parse(text source.Span, dir, scope string) (m *Map, rest source.Span, err error) {
	m = &Map{project: p, place: text, dir: dir, scope: scope, templates: map[string]*object{}, valueTypes: map[string]propertyType{}}
	if text.HasPrefix("<") {
		rest, err = m.parseTMX(text)
	} else {
		rest, err = m.parseTMJ(text)
	}
	if err == nil {
		err = m.checkHeader()
	}
	if err == nil {
		m.place, m.tileSize = m.place.Before(rest), image.Pt(max(m.tileSize.X, 1), max(m.tileSize.Y, 1))
		err = m.loadReferences()
	}
	return m, rest, err
}

// isOurs reports whether the map is drawn with nothing but our tileset.
func (m *Map) isOurs() bool {
	return len(m.tilesets) > 0 && !slices.ContainsFunc(m.tilesets, func(set usedTileset) bool { return !set.isOurs() })
}

func (set *tileset) isOurs() bool { return set.name == tilesetName || set.name == ownTilesetName }

// Extras names what the map holds that a map of ours would not, and so what writing over it would lose.
func (m *Map) Extras() (extras []string) {
	for _, set := range m.tilesets {
		if !set.isOurs() {
			extras = append(extras, "the art of tileset "+source.Quote(set.name))
		}
	}
	layers, objects := m.layerCount-len(m.tilesets)-len(m.templates), 0
	for _, l := range m.layers {
		if l.name == tileLayerName || l.name == areasLayer || slices.ContainsFunc(markLayers[:], func(ours markLayer) bool { return ours.name == l.name }) {
			layers--
		}
		for _, o := range l.objects {
			if o.Type != areaType && o.Type != landingType && !slices.ContainsFunc(markLayers[:], func(ours markLayer) bool { return ours.mark.String() == o.Type }) {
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
		return tooManyParts(place)
	}
	return nil
}

func tooManyParts(place source.Span) error {
	return place.Limitf("the map is past the limit of 300,000 objects, chunks and different tiles; remove some")
}

func (m *Map) addChunk(l *layer, c chunk) error {
	l.chunks = append(l.chunks, c)
	if c.rows < 0 || c.cols < 0 {
		return c.place.Errorf("a layer cannot be %d wide and %d high; save the map again in Tiled", c.cols, c.rows)
	}
	if max(c.rows, c.cols) <= tilemap.MaxCells {
		m.cells += c.rows * c.cols
	}
	if max(m.cells, c.rows, c.cols) > tilemap.MaxCells {
		return c.place.Limitf("the layers are past the limit of 256 MB of decompressed data, which is 16 layers of 2048x2048; remove some")
	}
	return m.countPart(c.place)
}

func (m *Map) addProperty(list *[]tilemap.Property, name, value string, valueType propertyType, place source.Span) error {
	p := tilemap.Property{Name: name, Value: value}
	switch {
	case valueType.base == "class" && (list == &m.properties || valueType.enum == ""):
		return nil
	case list == &m.properties:
		m.valueTypes[name] = propertyType{cmp.Or(valueType.base, "string"), valueType.enum}
	case valueType.base == "class":
		p.Class = valueType.enum
	default:
		p.Reference = valueType.base == "object"
	}
	*list, m.propertyCount = append(*list, p), m.propertyCount+1
	switch {
	case len(*list) > source.MaxProperties+ownProperties:
		return place.TooManyProperties()
	case m.propertyCount > maxProperties:
		return place.Limitf("the map is past the limit of 1,000,000 properties; remove some")
	}
	return nil
}

// memberName names a member of a class, or an item of a list.
func memberName(owner, member string) string {
	const longest = 200 // so that deep nesting cannot multiply a long name
	if owner == "" {
		return member
	}
	return owner[:min(len(owner), longest)] + "." + member
}

func (m *Map) addTile(set *tileset, id int, t *tile, place source.Span) error {
	if set.tiles == nil {
		set.tiles = map[uint32]*tile{}
	}
	set.tiles[uint32(id)] = t
	return m.countPart(place)
}

// addSolid reads one of a tile's collision shapes.
func (m *Map) addSolid(t *tile, place source.Span, read func(*object) error) error {
	const most = 32 // which bounds the work for each of many objects
	o := new(object)
	if t.Tags = collides; len(t.solid) < most {
		t.solid = append(t.solid, o)
	}
	return cmp.Or(m.countPart(place), read(o))
}

// collides tags a tile that has a collision shape.
var collides = []string{"shape:collision"}

// addTerrains takes a tile's Wang ID: for each edge and corner, the number of its terrain in names, or 0.
func (m *Map) addTerrains(set *tileset, id int, names []string, wangID string, place source.Span) error {
	const most = 16 // for one tile
	if set.terrains == nil {
		set.terrains = map[uint32][]string{}
	}
	for number := range strings.SplitSeq(wangID, ",") {
		n, _ := strconv.Atoi(strings.TrimSpace(number))
		if own := set.terrains[uint32(id)]; n >= 1 && n <= len(names) && len(own) < most && !slices.Contains(own, "terrain:"+names[n-1]) {
			set.terrains[uint32(id)] = append(own, "terrain:"+names[n-1])
		}
	}
	return m.countPart(place)
}

func (m *Map) resolve(path string) string { return m.Resolve(m.dir, path) }

// tintOf joins a layer's tint, which may be empty, with its opacity.
func tintOf(text string, opacity float64) color.NRGBA {
	if text == "" {
		return art.Fade(art.White, opacity)
	}
	return art.Fade(art.ParseColor(text), opacity)
}

// valueOr returns an optional number.
func valueOr[T int | float64](n *T, otherwise T) T {
	if n == nil {
		return otherwise
	}
	return *n
}
