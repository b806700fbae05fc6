package textgrid

// A legend may make a symbol an own tile or a portal. A grid has no properties, so it cannot fill in blanks.

import (
	"slices"
	"unicode"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// palette returns the tile of each symbol, and a level that has those which are own tiles.
func (g *Grid) palette(meanings []legend.Meaning) (l *level.Level, tiles []level.Tile, err error) {
	l, _ = level.FromRows([]string{"."})
	for i, s := range g.Symbols {
		m := meanings[i]
		tiles = append(tiles, m.Tile())
		if m.HasBlanks() || m.Destination().Map != "" {
			return nil, nil, s.places[0].Errorf("%s cannot be %q, since a grid has no properties and no other maps; write its meaning out", s.quoted(), m)
		}
		if !m.IsRule() {
			continue
		}
		own := m.Own("")
		if symbol := []rune(s.Name); len(symbol) == 1 && unicode.IsGraphic(symbol[0]) && symbol[0] != unicode.ReplacementChar {
			own.Symbol = symbol[0]
		} else if own.Name == "" {
			own.Name = s.Name
		}
		if l, err = l.Adopt(own); err != nil {
			return nil, nil, s.places[0].Errorf("%v", err)
		}
		tiles[i], _ = l.TileLike(own)
	}
	return l, tiles, nil
}

// addPortals leads each cell of s to its destination, or with none, to the other cell of s.
func (g *Grid) addPortals(s *Symbol, to legend.Destination, marks *source.Marks) error {
	var ends []level.Cell
	target := s
	if x, y, ok := to.Cell(); ok {
		ends = []level.Cell{{Row: y, Col: x}}
	} else if to.Symbol != "" {
		i := slices.IndexFunc(g.Symbols, func(other *Symbol) bool { return other.Name == legend.Symbol(to.Symbol) })
		if i < 0 {
			return s.places[0].Errorf("%s leads to %s, which is not in the grid; draw it, or change the legend", s.quoted(), source.Quote(to.Symbol))
		}
		target = g.Symbols[i]
	}
	switch {
	case ends != nil:
	case target == s && s.Count != 2:
		return s.places[0].Errorf(`%s is not on two cells, which would lead to each other; write "portal to SYMBOL"`, s.quoted())
	case target != s && target.Count != 1:
		return s.places[0].Errorf("%s leads to %s, which is on %d cells; give its end a symbol of its own", s.quoted(), target.quoted(), target.Count)
	default:
		ends = slices.Collect(g.cellsOf(target))
	}
	for c := range g.cellsOf(s) {
		end := ends[0]
		if end == c {
			end = ends[len(ends)-1]
		}
		for _, c := range []level.Cell{c, end} {
			if err := marks.Add(c, s.places[0]); err != nil {
				return err
			}
		}
	}
	return nil
}
