// Package ldtk reads the projects of the LDtk editor, from version 0.8.
//
// It cannot write them: a project caches the tiles that its rules make, so a changed IntGrid would keep its old art.
package ldtk

import (
	"cmp"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// The parts of LDtk's schema that are used. Positions are in pixels.
type (
	projectFile struct {
		world
		Worlds          []world `json:"worlds"`
		DefaultGridSize int     `json:"defaultGridSize"`
		Defs            *struct {
			Layers   []layerDef   `json:"layers"`
			Entities []entityDef  `json:"entities"`
			Tilesets []tilesetDef `json:"tilesets"`
		} `json:"defs"`
	}
	world struct {
		Identifier string      `json:"identifier"`
		Layout     string      `json:"worldLayout"`
		Levels     []levelFile `json:"levels"`
	}
	layerDef struct {
		UID        int    `json:"uid"`
		Identifier string `json:"identifier"`
		Type       string `json:"__type"`
		EditorType string `json:"type"` // the same
		GridSize   int    `json:"gridSize"`
		Values     []struct {
			Value      uint32 `json:"value"`
			Identifier string `json:"identifier"`
			Color      string `json:"color"`
			Group      int    `json:"groupUid"`
		} `json:"intGridValues"`
		Groups []struct {
			UID        int    `json:"uid"`
			Identifier string `json:"identifier"`
		} `json:"intGridValuesGroups"`
	}
	entityDef struct {
		UID        int    `json:"uid"`
		Color      string `json:"color"`
		RenderMode string `json:"tileRenderMode"`
	}
	tilesetDef struct {
		UID        int    `json:"uid"`
		Identifier string `json:"identifier"`
		Path       string `json:"relPath"`
		GridSize   int    `json:"tileGridSize"`
		Tags       []struct {
			Value string   `json:"enumValueId"`
			Tiles []uint32 `json:"tileIds"`
		} `json:"enumTags"`
		Data []struct {
			Tile uint32 `json:"tileId"`
			Text string `json:"data"`
		} `json:"customData"`
	}
	levelFile struct {
		Identifier string  `json:"identifier"`
		X          int     `json:"worldX"`
		Y          int     `json:"worldY"`
		Depth      int     `json:"worldDepth"`
		Width      int     `json:"pxWid"`
		Height     int     `json:"pxHei"`
		External   string  `json:"externalRelPath"`
		Fields     []field `json:"fieldInstances"`
		Layers     []layer `json:"layerInstances"` // from the top down
		Color      string  `json:"__bgColor"`
		Image      string  `json:"bgRelPath"`
		ImagePlace struct {
			Corner [2]float64 `json:"topLeftPx"`
			Scale  [2]float64 `json:"scale"`
			Crop   [4]float64 `json:"cropRect"`
		} `json:"__bgPos"`
	}
	layer struct {
		Identifier string   `json:"__identifier"`
		Type       string   `json:"__type"`
		Def        int      `json:"layerDefUid"`
		Cols       int      `json:"__cWid"`
		GridSize   int      `json:"__gridSize"`
		Opacity    float64  `json:"__opacity"`
		OffsetX    int      `json:"__pxTotalOffsetX"`
		OffsetY    int      `json:"__pxTotalOffsetY"`
		Tileset    int      `json:"__tilesetDefUid"`
		Visible    *bool    `json:"visible"`
		Values     []uint32 `json:"intGridCsv"`
		AutoTiles  []tile   `json:"autoLayerTiles"`
		Tiles      []tile   `json:"gridTiles"`
		Entities   []entity `json:"entityInstances"`
	}
	tile struct {
		At     [2]int   `json:"px"`
		Source [2]int   `json:"src"`
		Flips  int      `json:"f"`
		ID     uint32   `json:"t"`
		Alpha  *float64 `json:"a"`
	}
	entity struct {
		Identifier string     `json:"__identifier"`
		ID         string     `json:"iid"`
		Def        int        `json:"defUid"`
		At         [2]int     `json:"px"`
		Pivot      [2]float64 `json:"__pivot"`
		Width      int        `json:"width"`
		Height     int        `json:"height"`
		Color      string     `json:"__smartColor"`
		Tags       []string   `json:"__tags"`
		Fields     []field    `json:"fieldInstances"`
		Tile       struct {
			Tileset int `json:"tilesetUid"`
			X       int `json:"x"`
			Y       int `json:"y"`
			W       int `json:"w"`
			H       int `json:"h"`
		} `json:"__tile"`
	}
	field struct {
		Identifier string         `json:"__identifier"`
		Type       string         `json:"__type"`
		Value      jsontext.Value `json:"__value"`
	}
)

// project is a project with its definitions by their IDs.
type project struct {
	*art.Library
	place    source.Span
	dir      string
	cell     int // the side of the level's cells, in pixels
	cells    int // in the layers so far
	layers   map[int]layerDef
	entities map[int]entityDef
	tilesets map[int]tilesetDef
}

// World is the levels of one world, each with its place.
type World struct {
	Name string
	Maps []*tilemap.Map
}

// Read returns the worlds of a project. Of a level's own file, it returns that level, with the help of its project.
// The text is that of a file in dir.
func Read(text source.Span, dir string, library *art.Library) (worlds []World, err error) {
	p := &project{Library: library, place: text, dir: dir}
	var file projectFile
	if err := source.UnmarshalJSON(text, &file); err != nil {
		return nil, err
	}
	if file.Defs == nil {
		file, err = p.projectOfLevel(file.Identifier)
		if err != nil {
			return nil, err
		}
	}
	p.define(&file)
	count := 0
	for _, w := range append([]world{file.world}, file.Worlds...) {
		count += len(w.Levels)
		if count > level.MaxLevels {
			return nil, text.Limitf("the project is past the limit of 1,000 levels; split it")
		}
		levels, err := p.readWorld(w)
		if err != nil {
			return nil, err
		}
		if len(levels) > 0 {
			worlds = append(worlds, World{w.Identifier, levels})
		}
	}
	if len(worlds) == 0 {
		return nil, text.Errorf("the project has no levels; add one in LDtk")
	}
	for _, w := range worlds {
		for _, m := range w.Maps {
			if len(worlds) > 1 {
				m.Name = w.Name + "/" + m.Name
			}
		}
	}
	return worlds, nil
}

// projectOfLevel returns the project that a level's folder is named after, with only that level.
func (p *project) projectOfLevel(name string) (file projectFile, err error) {
	folder, _ := filepath.Abs(p.dir)
	p.dir = filepath.Dir(folder)
	err = load(p, filepath.Base(folder)+".ldtk", &file)
	if err != nil || file.Defs == nil {
		return file, p.place.Errorf("this is one level of an LDtk project, and %s.ldtk cannot be read; open the project", folder).Because(err)
	}
	others := func(l levelFile) bool { return l.Identifier != name }
	file.Levels = slices.DeleteFunc(file.Levels, others)
	for i, w := range file.Worlds {
		file.Worlds[i].Levels = slices.DeleteFunc(w.Levels, others)
	}
	return file, nil
}

func load[T any](p *project, path string, into *T) error {
	text, err := p.Open(p.Resolve(p.dir, path))
	if err != nil {
		return err
	}
	return source.UnmarshalJSON(text, into)
}

// define takes the cells from the IntGrid that is likeliest to hold the walls.
func (p *project) define(file *projectFile) {
	p.layers, p.entities, p.tilesets = map[int]layerDef{}, map[int]entityDef{}, map[int]tilesetDef{}
	p.cell = file.DefaultGridSize
	best := 0
	for _, def := range file.Defs.Layers {
		p.layers[def.UID] = def
		rank := map[string]int{"Tiles": 1, "IntGrid": 2}[cmp.Or(def.Type, def.EditorType)]
		suggestsWalls := tilemap.SuggestsWalls(def.Identifier)
		for _, v := range def.Values {
			suggestsWalls = suggestsWalls || tilemap.SuggestsWalls(v.Identifier)
		}
		if rank > 0 && suggestsWalls {
			rank += 2
		}
		if rank > best {
			best, p.cell = rank, def.GridSize
		}
	}
	p.cell = max(p.cell, 1)
	for _, def := range file.Defs.Entities {
		p.entities[def.UID] = def
	}
	for _, def := range file.Defs.Tilesets {
		def.Path = p.Resolve(p.dir, def.Path)
		p.tilesets[def.UID] = def
	}
}

// readWorld lays a linear world end to end, and the depths of another side by side with a wall between them.
func (p *project) readWorld(w world) (levels []*tilemap.Map, err error) {
	var first, next image.Point
	byDepth := map[int][]*tilemap.Map{}
	for i, l := range w.Levels {
		if l.External != "" {
			if err := load(p, l.External, &l); err != nil {
				return nil, err
			}
		}
		m, err := p.convert(&l)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			first = image.Pt(l.X, l.Y)
		}
		var rest art.Point
		m.Origin, rest = tilemap.NearestCell(p.inCells(l.X-first.X, l.Y-first.Y))
		m.OffGrid = rest != art.Point{} && !strings.HasPrefix(w.Layout, "Linear")
		switch w.Layout {
		case "LinearHorizontal":
			m.Origin, next.X = level.Cell{Col: next.X}, next.X+m.Cols
		case "LinearVertical":
			m.Origin, next.Y = level.Cell{Row: next.Y}, next.Y+m.Rows
		}
		depth := w.Levels[i].Depth
		levels, byDepth[depth] = append(levels, m), append(byDepth[depth], m)
	}
	right := 0
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		floor := byDepth[depth]
		shift := right - slices.MinFunc(floor, func(a, b *tilemap.Map) int { return cmp.Compare(a.Origin.Col, b.Origin.Col) }).Origin.Col
		for _, m := range floor {
			m.Origin.Col += shift
			right = max(right, m.Origin.Col+m.Cols+1)
		}
	}
	return levels, nil
}
