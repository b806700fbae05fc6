package fileio

import (
	"os"
	"path/filepath"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// addScenario gives the level the agents of the scenario that the options name.
func (r *reading) addScenario() error {
	if r.options.Scenario == "" {
		if r.options.Agents != 0 {
			return r.text.Errorf("a number of agents was asked for, but no scenario; name a .scen file too")
		}
		return nil
	}
	if r.Pack.Len() > 1 {
		return r.text.Errorf("a scenario is for one level, and this pack has %d; export the level by itself first", r.Pack.Len())
	}
	file, err := source.Open(r.options.Scenario)
	if err != nil {
		return err
	}
	s, err := r.parseScenario(file.All())
	if err != nil {
		return err
	}
	named := strings.EqualFold(s.mapFile(), filepath.Base(r.path))
	l, err := r.populate(r.Pack.At(0), s, named)
	if err != nil {
		return err
	}
	if !named && r.path != "" {
		if r.Format == MovingAI && !r.isRenamedMap(s) {
			return s.first.mapName.Errorf("the scenario is for another map, %s; open that map, or name this one in the scenario",
				source.Quote(s.mapFile()))
		}
		r.note("The scenario names the map %s, and fits this one.", source.Quote(s.mapFile()))
	}
	r.Pack = level.Single(l)
	return nil
}

// isRenamedMap reports whether the map that was opened is the scenario's under a new name:
// "arena (1).map" for "arena.map", a pair that was renamed together, or a copy of the map that the scenario names.
func (r *reading) isRenamedMap(s *scenario) bool {
	mine := strings.ToLower(stem(r.path))
	_, after, found := strings.Cut(mine, strings.ToLower(stem(s.mapFile())))
	if found && (after == "" || strings.ContainsAny(after[:1], " -_.(")) || mine == strings.ToLower(stem(r.options.Scenario)) {
		return true
	}
	original, err := openMap(filepath.Join(filepath.Dir(r.options.Scenario), s.mapFile()))
	return err == nil && original.SameTiles(r.Pack.At(0))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func withExtension(path, ext string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + ext
}

func openMap(path string) (*level.Level, error) {
	file, err := source.OpenReferenced(path)
	if err != nil {
		return nil, err
	}
	r := &reading{text: file.All()}
	if blocks := codeBlocks(r.text); len(blocks) > 0 {
		r.text = blocks[0]
	}
	r.skipTitles(func(line, _ source.Span) bool { return startsMovingAI(line) })
	return r.readMap()
}

// readScenarioAndMap reads a scenario that was opened by itself, and finds its map nearby.
func (r *reading) readScenarioAndMap() error {
	if r.options.Scenario != "" {
		return r.text.Errorf("this is a scenario, and another was named as well; open the map, or this scenario alone")
	}
	s, err := r.parseScenario(r.text)
	if err != nil {
		return err
	}
	dir := filepath.Dir(r.path)
	places := []string{".", "..", "maps", "../maps", "../mapf-map"}
	for i, place := range places {
		places[i] = filepath.Join(dir, place, s.mapFile())
	}
	for i, path := range append(places, withExtension(r.path, ".map")) {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			continue
		}
		l, err := openMap(path)
		if err == nil {
			l, err = r.populate(l, s, i < len(places))
		}
		if err == nil {
			r.Pack = level.Single(l)
			r.note("The map was read from %s.", path)
		}
		return err
	}
	return s.first.mapName.Errorf("the scenario's map, %s, was not found; put it in the same folder, or open the map and add this scenario",
		source.Quote(s.mapFile())).Because(os.ErrNotExist)
}

// offerScenario points out the scenario that an export leaves beside its map.
func (r *reading) offerScenario() {
	if r.path == "" || r.options.Scenario != "" {
		return
	}
	path := withExtension(r.path, ".scen")
	if _, err := os.Stat(path); err == nil {
		r.note("Only the map was read; the adventurers and ropes are in %s.", filepath.Base(path))
		r.offer("Moving AI map, with the agents of "+filepath.Base(path), func(o *ReadOptions) { o.Scenario = path })
	}
}
