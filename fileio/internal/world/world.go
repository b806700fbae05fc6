// Package world joins a game's maps into one level. It lays them on one grid, makes each a named area, and
// turns the warps between them into portals.
package world

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// World is the maps that make one level.
type World struct {
	Name  string
	Place source.Span // where a fault of the whole is reported
	// Load reads a Tiled map that a warp leads to. It is nil if there can be none.
	Load func(path string) (*tilemap.Map, error)
	// Others are the maps of the same file that make other levels. A warp to one is a doubt, and not broken.
	Others []*tilemap.Map

	groups  [][]*tilemap.Map
	byKey   map[string]*tilemap.Map // nil for one that cannot be read
	byLower map[string]*tilemap.Map
	count   int
	unread  []error
}

// Add adds maps that keep their places among each other, so that play can cross where they touch.
func (w *World) Add(group ...*tilemap.Map) error {
	if w.count += len(group); w.count > level.MaxAreas {
		return w.Place.Limitf("the world is past the limit of 10,000 maps; split it")
	}
	for _, m := range group {
		w.enter(keyOf(m), m)
	}
	w.groups = append(w.groups, group)
	return nil
}

// AddFile adds a Tiled map by itself. One of a sort that cannot be read, such as an isometric one, is a doubt.
func (w *World) AddFile(path string) error {
	m, err := w.Load(path)
	if errors.Is(err, errors.ErrUnsupported) {
		w.enter(Stem(path), nil)
		w.unread = append(w.unread, err)
		return nil
	} else if err != nil {
		return err
	}
	return w.Add(m)
}

func (w *World) enter(key string, m *tilemap.Map) {
	if w.byKey == nil {
		w.byKey, w.byLower = map[string]*tilemap.Map{}, map[string]*tilemap.Map{}
	}
	if _, taken := w.byKey[key]; !taken { // a .world may place one map twice
		w.byKey[key], w.byLower[strings.ToLower(key)] = m, m
	}
}

// extensions are those of Tiled's maps. The first is the one that designers edit.
var extensions = []string{".tmx", ".tmj", ".json"}

// Stem returns the path of a Tiled map without its extension, which a map shares with its exports.
func Stem(path string) string {
	if ext := filepath.Ext(path); slices.Contains(extensions, strings.ToLower(ext)) {
		return strings.TrimSuffix(path, ext)
	}
	return path
}

func keyOf(m *tilemap.Map) string {
	if m.Identifier != "" {
		return m.File + "#" + m.Identifier
	}
	return Stem(filepath.Clean(m.File))
}

// keyOfTarget returns the key of the map that a warp names.
func keyOfTarget(warp tilemap.Warp) string {
	if warp.From.Identifier != "" {
		return warp.From.File + "#" + warp.Map
	}
	return Stem(filepath.Join(filepath.Dir(warp.From.File), filepath.FromSlash(strings.ReplaceAll(warp.Map, `\`, "/"))))
}

// find returns the map with a key, if need be in another letter case, as Windows and macOS would.
func (w *World) find(key string) (m *tilemap.Map, known bool) {
	if m, known = w.byKey[key]; !known {
		m, known = w.byLower[strings.ToLower(key)]
	}
	return m, known
}

// Read returns the level. Its warps are still to be joined.
func (w *World) Read(reader *tilemap.Reader) (*tilemap.Reading, error) {
	if len(w.groups) == 0 {
		return nil, w.unread[0]
	}
	if err := w.arrange(reader); err != nil {
		return nil, err
	}
	reader.JoinsMaps = true
	return reader.Read(slices.Concat(w.groups...)...)
}

// Follow adds the files that some warps lead to, and those that theirs do, and reports whether there were any.
// Houses and caves are seldom in the .world that lays out the land around them.
func (w *World) Follow(warps []tilemap.Warp, scratch *tilemap.Reader) (grew bool, err error) {
	for warps = slices.Clone(warps); len(warps) > 0 && w.Load != nil; warps = warps[1:] {
		key := keyOfTarget(warps[0])
		if _, known := w.find(key); known || warps[0].Map == "" || warps[0].From.Identifier != "" {
			continue
		}
		i := slices.IndexFunc(extensions, func(ext string) bool {
			info, err := os.Stat(key + ext)
			return err == nil && info.Mode().IsRegular()
		})
		if i < 0 {
			continue
		}
		if err := w.AddFile(key + extensions[i]); err != nil {
			return false, err
		}
		if m := w.byKey[key]; m != nil {
			alone, err := scratch.Read(m)
			if err != nil {
				return false, err
			}
			grew, warps = true, append(warps, alone.Warps...)
		}
	}
	return grew, nil
}

// Join gives the level that [World.Read] made its name, its areas and its portals.
func (w *World) Join(r *tilemap.Reading) error {
	info := level.Info{Name: w.Name}
	j := &joiner{World: w, Reading: r, parts: map[*tilemap.Map]tilemap.Part{}, ends: map[level.Cell]level.Cell{}}
	parts, placed := r.Parts(), map[string]int{}
	for _, group := range w.groups {
		for _, part := range parts[:len(group)] {
			name := part.Name
			if placed[name]++; placed[name] > 1 {
				name = fmt.Sprintf("%s (%d)", name, placed[name])
			}
			j.parts[part.Map] = part
			info.Areas = append(info.Areas, level.Area{Name: name, Rect: part.Block, Map: true, Floor: len(group) == 1 && len(w.groups) > 1})
		}
		parts = parts[len(group):]
	}
	for _, err := range w.unread {
		r.Doubt(fmt.Sprintf("A map was left out (%v).", err))
	}
	r.Level = r.Level.WithInfo(info) // by which the faults name cells
	r.Warps = slices.DeleteFunc(r.Warps, j.join)
	info.Warps = j.warps
	l, err := r.Level.WithInfo(info).WithMarks(level.Portal, j.portals)
	if err != nil {
		return w.Place.Limitf("%v; use fewer warps, or smaller ones", err)
	}
	r.Level = l
	return nil
}
