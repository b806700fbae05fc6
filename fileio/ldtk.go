package fileio

import (
	"cmp"
	"slices"

	"mazewright/fileio/internal/ldtk"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

func isLDtk(o *opening) bool {
	own := []string{"__header__", "defs", "jsonVersion", "layerInstances"}
	return slices.Contains(own, o.firstField(append(own, "format", "levels", "layers")...))
}

func readLDtk(r *reading) error {
	if err := r.openJSON(); err != nil {
		return err
	}
	worlds, err := ldtk.Read(r.text, r.openGameMap())
	if err != nil {
		return err
	}
	var groups [][]*tilemap.Map
	for _, w := range worlds {
		if r.options.World {
			w.Maps[0].Info = level.Info{Name: cmp.Or(w.Name, "World")}
			groups = append(groups, w.Maps)
			continue
		}
		for _, m := range w.Maps {
			if len(worlds) > 1 {
				m.Info.Name = w.Name + "/" + m.Info.Name
			}
			groups = append(groups, []*tilemap.Map{m})
		}
	}
	if len(groups) > len(worlds) {
		r.offer("LDtk project, with each world as one level", func(o *ReadOptions) { o.World = true })
	}
	r.leaveOut("an LDtk project's art and layers")
	return r.readMaps(groups, true)
}
