package gamemap

import (
	"cmp"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/ldtk"
	"mazewright/fileio/internal/tilemap"
	"mazewright/fileio/internal/world"
)

func IsLDtk(o *codec.Opening) bool {
	own := []string{"__header__", "defs", "jsonVersion", "layerInstances"}
	return slices.Contains(own, o.FirstField(append(own, "format", "layers")...))
}

func ReadLDtk(r *codec.Reading) error {
	if err := r.OpenJSON(); err != nil {
		return err
	}
	library := openGameMap(r)
	found, err := ldtk.Read(r.Text, library.Dir, library)
	if err != nil {
		return err
	}
	r.LeaveOut("an LDtk project's art and layers")
	var all []*tilemap.Map
	for _, each := range found {
		all = append(all, each.Maps...)
	}
	for _, m := range all {
		m.File, m.Info.Name = r.Path, m.Name
	}
	if !r.Options.World {
		if len(all) > len(found) {
			r.Offer("LDtk project, with each world as one level", func(o *codec.ReadOptions) { o.World = true })
		}
		return readMaps(r, true, all...)
	}
	var worlds []*world.World
	for _, each := range found {
		w := &world.World{Name: cmp.Or(each.Name, "World"), Place: r.Text}
		w.Others = slices.DeleteFunc(slices.Clone(all), func(m *tilemap.Map) bool { return slices.Contains(each.Maps, m) })
		if err := w.Add(each.Maps...); err != nil {
			return err
		}
		worlds = append(worlds, w)
	}
	return readWorlds(r, true, worlds...)
}
