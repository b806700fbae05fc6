package tiled

import (
	"cmp"
	"hash/maphash"
	"image"
	"maps"
	"os"
	"slices"
	"time"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
)

// Parsed is what one reading of a world leaves for the next, so that a save of one map costs the parsing of only that map.
// Only one reading at a time may use it.
type Parsed struct {
	maps     map[string]parsedMap // by scope
	tilesets map[string]*tileset
	others   map[string]stamp // the files that maps refer to
	images   *art.Library
}

type parsedMap struct {
	tilemap.Map
	tileSize image.Point
	hash     uint64 // of its text
	project  string
}

var hashSeed = maphash.MakeSeed()

// stamp changes when a file does. It is zero for one that is missing, and for a folder.
type stamp struct{ size, changed int64 }

func stampOf(path string) stamp {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return stamp{info.Size(), info.ModTime().UnixNano()}
	}
	return stamp{}
}

// Reuse lets l take the maps that have not changed, unless a tileset, an image or the like has. earlier may be nil.
func (l *Loader) Reuse(earlier *Parsed) *Loader {
	if earlier == nil {
		return l
	}
	for path, was := range earlier.others {
		if stampOf(path) != was {
			return l
		}
	}
	for _, path := range slices.Sorted(maps.Keys(earlier.others)) {
		l.library.Resolve("", path)
	}
	l.earlier, l.tilesets, l.library.Lender = earlier.maps, maps.Clone(earlier.tilesets), earlier.images
	return l
}

// Parsed returns what l has read, or nil if a file may have changed meanwhile.
func (l *Loader) Parsed() *Parsed {
	const clockTick = 20 * time.Millisecond // by which a file's time may lag
	p := &Parsed{l.maps, l.tilesets, map[string]stamp{}, cmp.Or(l.library.Lender, l.library)}
	for _, path := range l.library.Paths {
		if _, isMap := l.uses[path]; isMap {
			continue
		}
		s := stampOf(path)
		if changed := time.Unix(0, s.changed); changed.After(l.began.Add(-clockTick)) && changed.Before(time.Now()) {
			return nil
		}
		p.others[path] = s
	}
	return p
}
