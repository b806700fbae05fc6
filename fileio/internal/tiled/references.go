package tiled

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
)

func (m *Map) loadReferences() error {
	for i := range m.tilesets {
		if err := m.loadTileset(&m.tilesets[i]); err != nil {
			return err
		}
	}
	for _, l := range m.layers {
		for _, o := range l.objects {
			if err := m.applyTemplate(o); err != nil {
				return err
			}
		}
	}
	return nil
}

// parseFile reads a tileset or a template, whose own references start from its folder.
func (m *Map) parseFile(path string, parseXML, parseJSON func(source.Span) error) error {
	text, err := m.Open(path)
	if err != nil {
		return err
	}
	defer func(dir string) { m.dir = dir }(m.dir)
	m.dir = filepath.Dir(path)
	if text.HasPrefix("<") {
		return parseXML(text)
	}
	return parseJSON(text)
}

// loadTileset does without a tileset that cannot be read: maps are often passed on alone, and walls can still be chosen.
func (m *Map) loadTileset(set *usedTileset) error {
	path := set.source
	if path == "" {
		return nil
	}
	if m.tilesetFiles[path] == nil {
		loaded := usedTileset{tileset: new(tileset)}
		err := m.parseFile(path,
			func(text source.Span) error { return m.parseTSX(text, &loaded) },
			func(text source.Span) error { return m.jsonTileset(source.NewJSON(text), &loaded) })
		if errors.Is(err, source.ErrLimit) {
			return err
		} else if err != nil {
			loaded.tileset = &tileset{missing: err}
		}
		loaded.name, m.tilesetFiles[path] = cmp.Or(loaded.name, filepath.Base(path)), loaded.tileset
	}
	set.tileset = m.tilesetFiles[path]
	return nil
}

// applyTemplate fills in what o leaves to its template.
func (m *Map) applyTemplate(o *object) error {
	t, tried := m.templates[o.template]
	if !tried && o.template != "" {
		t = &object{tileset: usedTileset{tileset: new(tileset)}}
		err := cmp.Or(m.countLayer(o.Place), m.parseFile(o.template,
			func(text source.Span) error { return m.parseTX(text, t) },
			func(text source.Span) error { return m.parseTJ(text, t) }), m.loadTileset(&t.tileset))
		if errors.Is(err, source.ErrLimit) {
			return err
		} else if err != nil {
			t = &object{missing: err}
		}
		m.templates[o.template] = t
	}
	if t == nil {
		return nil
	}
	o.Unreadable = t.missing
	o.Name, o.Type, o.size = cmp.Or(o.Name, t.Name), cmp.Or(o.Type, t.Type), cmp.Or(o.size, t.size)
	o.rotation, o.opacity, o.visible = cmp.Or(o.rotation, t.rotation), cmp.Or(o.opacity, t.opacity), cmp.Or(o.visible, t.visible)
	o.Properties = inherit(o.Properties, t.Properties)
	if o.GID == 0 {
		o.GID, o.tileset = t.GID, t.tileset
	}
	if o.shape == rectangle {
		o.shape, o.points = t.shape, t.points
	}
	m.parts += len(t.points) - 1 // the object itself has been counted
	return m.countPart(o.Place)
}

// mostInherited bounds the work and the memory for each of many objects.
const mostInherited = 100

// inherit returns own with those of more that it does not override.
func inherit(own, more []tilemap.Property) []tilemap.Property {
	// Clipped, since own may be a template's list, which its other objects share.
	own, more = slices.Clip(own[:min(len(own), mostInherited)]), more[:min(len(more), mostInherited)]
	if len(own) == 0 {
		return more
	}
	for _, p := range more {
		if !slices.ContainsFunc(own, func(mine tilemap.Property) bool { return mine.Name == p.Name }) {
			own = append(own, p)
		}
	}
	return own
}
