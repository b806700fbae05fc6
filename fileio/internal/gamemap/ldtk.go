package gamemap

import (
	"cmp"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/ldtk"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

func IsLDtk(o *codec.Opening) bool {
	own := []string{"__header__", "defs", "jsonVersion", "layerInstances"}
	return slices.Contains(own, o.FirstField(append(own, "format", "layers")...))
}

func ReadLDtk(r *codec.Reading) error {
	if err := r.OpenJSON(); err != nil {
		return err
	}
	worlds, err := ldtk.Read(r.Text, openGameMap(r))
	if err != nil {
		return err
	}
	var groups [][]*tilemap.Map
	for _, w := range worlds {
		for _, m := range w.Maps {
			if len(worlds) > 1 {
				m.Name = w.Name + "/" + m.Name
			}
		}
		if r.Options.World {
			w.Maps[0].Info = level.Info{Name: cmp.Or(w.Name, "World")}
			groups = append(groups, w.Maps)
			continue
		}
		for _, m := range w.Maps {
			m.Info.Name = m.Name
			groups = append(groups, []*tilemap.Map{m})
		}
	}
	if len(groups) > len(worlds) {
		r.Offer("LDtk project, with each world as one level", func(o *codec.ReadOptions) { o.World = true })
	}
	r.LeaveOut("an LDtk project's art and layers")
	return readMaps(r, groups, true)
}
