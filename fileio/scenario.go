package fileio

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// agent is one line of a scenario.
type agent struct {
	mapName, size         source.Span
	rows, cols            int
	start, goal           level.Cell
	startPlace, goalPlace source.Span
}

// parseAgent reads "bucket map width height startX startY goalX goalY length". It counts the fields from the right,
// because the map's name may have spaces in it.
func parseAgent(line source.Span) (a agent, ok bool) {
	const parts = " \t,;\u00a0"
	var fields [7]source.Span
	var n [6]int
	rest := line.Trim()
	for i := len(fields) - 1; i >= 0; i-- {
		start := bytes.LastIndexAny(rest.Text, parts) + 1
		if i == len(fields)-1 && bytes.ContainsAny(rest.Text, "\t;") { // the length may have a decimal comma
			start = bytes.LastIndexAny(rest.Text, " \t;") + 1
		}
		fields[i], rest = rest.From(start).Trim(), rest.To(len(bytes.TrimRight(rest.Text[:start], parts)))
		if i < len(n) {
			if n[i], ok = fields[i].Int(); !ok {
				return a, false
			}
		}
	}
	bucket, rest := rest.NextField()
	_, ok = bucket.Int()
	name := rest.From(rest.Len() - len(bytes.TrimLeft(rest.Text, parts)))
	return agent{
		mapName: name, size: fields[0], cols: n[0], rows: n[1],
		start: level.Cell{Row: n[3], Col: n[2]}, goal: level.Cell{Row: n[5], Col: n[4]},
		startPlace: fields[2], goalPlace: fields[4],
	}, ok && !name.Empty()
}

func isVersionLine(line source.Span) bool {
	key, value := headerLine(line)
	return key.Is("version") && (value.Is("1") || value.Is("1.0"))
}

// startsScenario reports whether line is a version line with a bucket after it, or names a map as an agent does.
func startsScenario(line, rest source.Span) bool {
	if isVersionLine(line) {
		next, _ := rest.NextLine()
		bucket, after := next.NextField()
		_, isNumber := bucket.Int()
		return next.Empty() || isNumber && len(after.Ints(1)) == 0 && !after.TrimLeft().Empty()
	}
	a, ok := parseAgent(line)
	return ok && bytes.HasSuffix(a.mapName.Text, []byte(".map"))
}

// scenario is the agents that were asked for, and what the file says of their map.
type scenario struct {
	first agent
	crowd *source.Crowd
	total int
}

func (r *reading) parseScenario(text source.Span) (*scenario, error) {
	if blocks := codeBlocks(text); len(blocks) > 0 {
		text = blocks[0]
	}
	for line, rest := range openingLines(text) {
		if isVersionLine(line) || startsScenario(line, rest) {
			text = text.Since(line)
			break
		}
	}
	if line, rest := text.NextLine(); isVersionLine(line) {
		text = rest
	}
	s, want := &scenario{crowd: source.NewCrowd()}, r.options.Agents
	for line := range text.Lines() {
		a, ok := parseAgent(line)
		switch {
		case !ok && s.total > 0 && !unicode.IsDigit(rune(line.Trim().Text[0])) && r.skipRemarks(text.Since(line)).Empty():
			return s, s.checkCount(want, line.Trim())
		case !ok:
			return nil, line.Trim().Errorf("this is not a line of a Moving AI scenario, which has a bucket, the map's name, " +
				"its width and height, a start x and y, a goal x and y, and a length")
		case s.total == 0:
			s.first = a
		case !bytes.Equal(a.mapName.Text, s.first.mapName.Text) || a.rows != s.first.rows || a.cols != s.first.cols:
			return nil, a.mapName.Errorf("this agent is for another map than the first, which is for %s (%d wide, %d high); "+
				"keep one map in a scenario", source.Quote(s.first.mapName.Text), s.first.cols, s.first.rows)
		}
		if s.total++; want > 0 && s.total > want {
			continue
		}
		if err := cmp.Or(s.crowd[level.Adventurer].Add(a.start, a.startPlace), s.crowd[level.Rope].Add(a.goal, a.goalPlace)); err != nil {
			return nil, err
		}
	}
	return s, s.checkCount(want, text.Trim().End())
}

func (s *scenario) checkCount(want int, end source.Span) error {
	if s.total == 0 {
		return end.Errorf("the scenario has no agents; open the map by itself")
	}
	if want > s.total || want < 0 {
		return end.Errorf("%d agents were asked for, but the scenario has %d; ask for 1 to %d", want, s.total, s.total)
	}
	return nil
}

// mapFile is the name of the scenario's map, without folders, so that it cannot lead elsewhere.
func (s *scenario) mapFile() string {
	return path.Base(strings.ReplaceAll(strings.Trim(string(s.first.mapName.Text), `"`), `\`, "/"))
}

// populate returns l with the scenario's marks. A map under another name than the scenario gives must prove
// itself by having no agent on a wall.
func (r *reading) populate(l *level.Level, s *scenario, named bool) (*level.Level, error) {
	if s.first.rows != l.Rows() || s.first.cols != l.Cols() {
		return nil, s.first.size.Errorf("the scenario is for another map: %s is %d wide and %d high, but this map is %d wide and %d high",
			source.Quote(s.mapFile()), s.first.cols, s.first.rows, l.Cols(), l.Rows())
	}
	err := s.crowd.Check(func(m level.Mark, c level.Cell, place source.Span) error {
		if !named && l.Contains(c) && l.At(c) == level.Wall {
			return place.Errorf("the scenario is for another map: it names %s, and here its %v on %v would be in a wall",
				source.Quote(s.mapFile()), m, c)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	r.ScenarioAgents, r.partial = s.total, true
	return s.crowd.Place(l)
}

// addScenario gives the first level the agents of the scenario that the options name.
func (r *reading) addScenario() error {
	if r.options.Scenario == "" {
		if r.options.Agents != 0 {
			return r.text.Errorf("a number of agents was asked for, but no scenario; name a .scen file too")
		}
		return nil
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
	r.Pack = r.Pack.With(0, l)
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

// scenarioFile writes 0 for the bucket and the length: they rate a lone agent's eight-way walk, which no escape takes.
func scenarioFile(mapPath string, l *level.Level) []output {
	adventurers, ropes := l.Marks(level.Adventurer), l.Marks(level.Rope)
	agents := min(len(adventurers), len(ropes))
	if agents == 0 {
		return nil
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return '_'
		}
		return r
	}, filepath.Base(mapPath))
	return []output{{withExtension(mapPath, ".scen"), func(w *bufio.Writer) {
		w.WriteString("version 1\n")
		for i, a := range adventurers[:agents] {
			fmt.Fprintf(w, "0\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t0\n", name, l.Cols(), l.Rows(), a.Col, a.Row, ropes[i].Col, ropes[i].Row)
		}
	}}}
}
