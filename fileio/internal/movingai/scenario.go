package movingai

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/internal/words"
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
	var fields [7]source.Span
	var n [6]int
	rest := line
	for i := len(fields) - 1; i >= 0; i-- {
		rest, fields[i] = rest.LastField()
		if i < len(n) {
			n[i], ok = fields[i].Int()
			if !ok {
				return a, false
			}
		} else if bytes.HasSuffix(rest.Text, []byte(",")) && bytes.ContainsAny(rest.Trim().Text, "\t;") {
			rest, _ = rest.LastField() // the length has a decimal comma
		}
	}
	bucket, rest := rest.NextField()
	_, ok = bucket.Int()
	name := rest.TrimFields()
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

func parseScenario(r *codec.Reading, text source.Span) (*scenario, error) {
	if blocks := codec.CodeBlocks(text); len(blocks) > 0 {
		text = blocks[0]
	}
	for line, rest := range codec.OpeningLines(text) {
		if isVersionLine(line) || startsScenario(line, rest) {
			text = text.Since(line)
			break
		}
	}
	if line, rest := text.NextLine(); isVersionLine(line) {
		text = rest
	}
	s, want := &scenario{crowd: source.NewCrowd()}, r.Options.Agents
	for line := range text.Lines() {
		a, ok := parseAgent(line)
		switch {
		case !ok && s.total > 0 && !unicode.IsDigit(rune(line.Trim().Text[0])) && r.SkipRemarks(text.Since(line)).Empty():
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
		s.total++
		if want > 0 && s.total > want {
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
func populate(r *codec.Reading, l *level.Level, s *scenario, named bool) (*level.Level, error) {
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
	r.ScenarioAgents = s.total
	r.LeaveOut("a scenario's buckets and lengths")
	crowded, err := s.crowd.Place(l)
	// Scenarios for lone agents use cells again and again, but their first few lines still make a crowd.
	if e, ok := errors.AsType[*source.Error](err); ok {
		if n := placeable(l, s.crowd, level.MaxMarks); n > 0 {
			e.Reason += " (the first " + words.Count(n, "agent") + " can be taken alone)"
			r.Offer("The scenario's first "+words.Count(n, "agent"), func(o *codec.ReadOptions) { o.Agents = n })
		}
	}
	return crowded, err
}

// placeable returns how many agents from the top of a crowd can stand on l, or most if all can.
func placeable(l *level.Level, crowd *source.Crowd, most int) int {
	_, err := crowd.Place(l)
	if e, ok := errors.AsType[*level.MarkError](err); ok {
		return placeable(l, crowd.First(e.Index), e.Index)
	}
	return most
}

// ScenarioFile puts every agent in bucket 0.
func ScenarioFile(mapPath string, l *level.Level) []codec.SideFile {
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
	return []codec.SideFile{{Path: codec.WithExtension(mapPath, ".scen"), Write: func(w *bufio.Writer) {
		w.WriteString("version 1\n")
		search := newOctileSearch(l)
		for i, a := range adventurers[:agents] {
			if w.Flush() != nil { // the save was cancelled
				return
			}
			fmt.Fprintf(w, "0\t%s\t%d\t%d\t%d\t%d\t%d\t%d\t%.8f\n", name, l.Cols(), l.Rows(), a.Col, a.Row, ropes[i].Col, ropes[i].Row, search.length(a, ropes[i]))
		}
	}}}
}
