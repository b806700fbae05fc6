package movingai

import (
	"os"
	"path/filepath"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// AddScenario gives the level the agents of the scenario that the options name.
func AddScenario(r *codec.Reading) error {
	if r.Options.Scenario == "" {
		if r.Options.Agents != 0 {
			return r.Text.Errorf("a number of agents was asked for, but no scenario; name a .scen file too")
		}
		return nil
	}
	if r.Pack.Len() > 1 {
		return r.Text.Errorf("a scenario is for one level, and this pack has %d; export the level by itself first", r.Pack.Len())
	}
	file, err := source.Open(r.Options.Scenario)
	if err != nil {
		return err
	}
	s, err := parseScenario(r, file.All())
	if err != nil {
		return err
	}
	named := strings.EqualFold(s.mapFile(), filepath.Base(r.Path))
	l, err := populate(r, r.Pack.At(0), s, named)
	if err != nil {
		return err
	}
	if !named && r.Path != "" {
		if r.Format == codec.MovingAI && !isRenamedMap(r, s) {
			return s.first.mapName.Errorf("the scenario is for another map, %s; open that map, or name this one in the scenario",
				source.Quote(s.mapFile()))
		}
		r.Note("The scenario names the map %s, and fits this one.", source.Quote(s.mapFile()))
	}
	r.Pack = level.Single(l)
	return nil
}

// isRenamedMap reports whether the map that was opened is the scenario's under a new name:
// "arena (1).map" for "arena.map", a pair that was renamed together, or a copy of the map that the scenario names.
func isRenamedMap(r *codec.Reading, s *scenario) bool {
	mine := strings.ToLower(stem(r.Path))
	_, after, found := strings.Cut(mine, strings.ToLower(stem(s.mapFile())))
	if found && (after == "" || strings.ContainsAny(after[:1], " -_.(")) || mine == strings.ToLower(stem(r.Options.Scenario)) {
		return true
	}
	original, err := openMap(filepath.Join(filepath.Dir(r.Options.Scenario), s.mapFile()))
	return err == nil && original.SameTiles(r.Pack.At(0))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func openMap(path string) (*level.Level, error) {
	file, err := source.OpenReferenced(path)
	if err != nil {
		return nil, err
	}
	r := &codec.Reading{Text: file.All()}
	if blocks := codec.CodeBlocks(r.Text); len(blocks) > 0 {
		r.Text = blocks[0]
	}
	r.SkipTitles(func(line, _ source.Span) bool { return startsMovingAI(line) })
	return readMap(r)
}

// readScenarioAndMap reads a scenario that was opened by itself, and finds its map nearby.
func readScenarioAndMap(r *codec.Reading) error {
	if r.Options.Scenario != "" {
		return r.Text.Errorf("this is a scenario, and another was named as well; open the map, or this scenario alone")
	}
	s, err := parseScenario(r, r.Text)
	if err != nil {
		return err
	}
	dir := filepath.Dir(r.Path)
	places := []string{".", "..", "maps", "../maps", "../mapf-map"}
	for i, place := range places {
		places[i] = filepath.Join(dir, place, s.mapFile())
	}
	for i, path := range append(places, codec.WithExtension(r.Path, ".map")) {
		if info, err := os.Stat(path); err != nil || info.IsDir() {
			continue
		}
		l, err := openMap(path)
		if err == nil {
			l, err = populate(r, l, s, i < len(places))
		}
		if err == nil {
			r.Pack = level.Single(l)
			r.Note("The map was read from %s.", path)
		}
		return err
	}
	return s.first.mapName.Errorf("the scenario's map, %s, was not found; put it in the same folder, or open the map and add this scenario",
		source.Quote(s.mapFile())).Because(os.ErrNotExist)
}

// offerScenario points out the scenario that an export leaves beside its map.
func offerScenario(r *codec.Reading) {
	if r.Path == "" || r.Options.Scenario != "" {
		return
	}
	path := codec.WithExtension(r.Path, ".scen")
	if _, err := os.Stat(path); err == nil {
		r.Note("Only the map was read; the adventurers and ropes are in %s.", filepath.Base(path))
		r.Offer("Moving AI map, with the agents of "+filepath.Base(path), func(o *codec.ReadOptions) { o.Scenario = path })
	}
}
