package tilemap

// What is drawn on a map that cannot be written is kept in its legend, as "cell:game.ldtk#Cave:3,4": "exit".

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

var errSeveralStarts = errors.New("second start was left out")

// key returns what a legend in a folder calls a map.
func (m *Map) key(folder string) string {
	file, _ := filepath.Abs(m.File)
	file, _ = filepath.Rel(folder, file)
	return strings.TrimSuffix(filepath.ToSlash(file)+"#"+m.Identifier, "#")
}

// drawnCell is an entry of a legend that names a cell of a map.
type drawnCell struct {
	legend.Entry
	cell level.Cell // as the map's editor counts
}

func drawnByMap(l legend.Legend) map[string][]drawnCell {
	all := map[string][]drawnCell{}
	for _, e := range l.Decided() {
		if key, c, ok := legend.ParseCell(e.Symbol); ok {
			all[key] = append(all[key], drawnCell{e, c})
		}
	}
	return all
}

// AddDrawn puts on the levels what the legend of a folder keeps for their cells. It returns their doubts as they then are,
// and a note if there was any.
func (g *GameMap) AddDrawn(l legend.Legend, folder string, doubts []legend.Doubt) (_ []legend.Doubt, note string) {
	all, count := drawnByMap(l), 0
	files, known := map[string]bool{}, map[string]bool{}
	for i, r := range g.Readings {
		if r.undrawn = r.Level; len(all) == 0 {
			continue
		}
		for _, m := range r.maps {
			key := m.key(folder)
			known[key], files[strings.TrimSuffix(key, "#"+m.Identifier)], count = true, true, count+len(all[key])
			if slices.ContainsFunc(all[key], func(d drawnCell) bool { return d.Meaning == start }) {
				doubts = slices.DeleteFunc(doubts, func(d legend.Doubt) bool { return d.OfStart && d.Level == i })
			}
		}
		var faults []error
		r.Level, faults = r.withDrawn(all, folder)
		for _, err := range faults {
			doubts = append(doubts, legend.Doubt{Level: i, Message: fmt.Sprintf("The legend's %v. Correct that entry or remove it.", err), InFile: true, OfStart: err == errSeveralStarts})
		}
	}
	for _, e := range l {
		key, _, isCell := legend.ParseCell(e.Symbol)
		if file, _, _ := strings.Cut(key, "#"); isCell && files[file] && !known[key] {
			doubts = append(doubts, legend.Doubt{Message: "The legend's " + e.Symbol + " names no level of the file. Correct that entry or remove it.", InFile: true})
		}
	}
	if count > 0 {
		note = "The legend changes " + words.Count(count, "cell") + ", which the map itself does not show."
	}
	return doubts, note
}

func (r *Reading) withDrawn(all map[string][]drawnCell, folder string) (l *level.Level, faults []error) {
	l = r.undrawn
	tiles, marks := map[level.Cell]level.Tile{}, map[level.Mark][]level.Cell{}
	var starts []level.Cell
	for _, m := range r.maps {
		for _, d := range all[m.key(folder)] {
			c := d.cell.Add(m.shift)
			switch mark, isMark := d.Meaning.Mark(); {
			case !m.bounds.Contains(d.cell):
				faults = append(faults, fmt.Errorf("%s lies outside its map", d.Symbol))
			case isMark && mark.IsPaired(), d.Meaning.HasBlanks():
				faults = append(faults, fmt.Errorf("%s cannot be %q, which needs an object", d.Symbol, d.Meaning))
			case isMark:
				marks[mark] = append(marks[mark], c)
			case d.Meaning == start:
				starts = append(starts, c)
			case d.Meaning.IsRule():
				fuller, t, err := withRule(l, d.Meaning)
				if err != nil {
					faults = append(faults, fmt.Errorf("%s cannot be drawn, since %w", d.Symbol, err))
					continue
				}
				l, tiles[c] = fuller, t
			default:
				tiles[c] = d.Meaning.Tile()
			}
		}
	}
	draft := l.Edit()
	for c, t := range tiles {
		draft.Set(c, t)
	}
	l = draft.Level()
	for mark, cells := range marks {
		cells = slices.DeleteFunc(cells, func(c level.Cell) bool { return slices.Contains(l.Marks(mark), c) })
		if marked, err := l.WithMarks(mark, slices.Concat(l.Marks(mark), cells)); err != nil {
			faults = append(faults, err)
		} else {
			l = marked
		}
	}
	if len(starts) > 1 {
		faults = append(faults, errSeveralStarts)
	}
	if len(starts) > 0 {
		c := starts[0]
		started, _ := l.WithStart(c) // which keeps a thin wall
		l = cmp.Or(started, l.With(c, level.Start))
	}
	return l, faults
}

// withRule returns l with a tile that has a rule. That is one of its own, if any has it.
func withRule(l *level.Level, m legend.Meaning) (*level.Level, level.Tile, error) {
	own := m.Own(m.String())
	for _, kind := range l.OwnKinds() {
		if l.Rule(kind.Tile).String() == own.Rule {
			return l, kind.Tile, nil
		}
	}
	l, err := l.Adopt(own)
	if err != nil {
		return nil, 0, err
	}
	t, _ := l.TileLike(own)
	return l, t, nil
}

// KeepDrawn returns the legend of a folder with the entries that make the levels play as those of want. The entry of a
// cell that has not changed stays, since it may be for another way to read the maps. The error names a change that a legend cannot keep.
func (g *GameMap) KeepDrawn(l legend.Legend, folder string, want level.Pack) (legend.Legend, error) {
	var added legend.Legend
	old, outdated := drawnByMap(l), map[string]bool{}
	for i, r := range g.Readings {
		want := want.At(i)
		if want.Bounds() != r.Level.Bounds() {
			return nil, errors.New("its legend cannot keep another size")
		}
		remarked := map[level.Cell]bool{}
		for _, kind := range level.MarkKinds() {
			for _, cells := range slices.Concat(Lacking(want, r.Level, kind), Lacking(r.Level, want, kind)) {
				remarked[cells[0]] = true
			}
		}
		for _, m := range r.maps {
			key, stays := m.key(folder), map[string]bool{}
			for _, d := range old[key] {
				c := d.cell.Add(m.shift)
				outdated[d.Symbol] = m.bounds.Contains(d.cell) && (remarked[c] || !playsSame(want, r.Level, c))
				stays[legend.CellSymbol(key, d.cell)] = !outdated[d.Symbol]
			}
			added = append(added, slices.DeleteFunc(r.drawnOn(m, key, want), func(e legend.Entry) bool { return stays[e.Symbol] })...)
		}
	}
	l = append(slices.DeleteFunc(slices.Clone(l), func(e legend.Entry) bool { return outdated[e.Symbol] }), added...)
	all := drawnByMap(l)
	for i, r := range g.Readings {
		got, _ := r.withDrawn(all, folder)
		if err := firstUnkept(got, want.At(i)); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (r *Reading) drawnOn(m *placedMap, key string, want *level.Level) (entries legend.Legend) {
	marked := map[level.Cell]legend.Meaning{}
	for _, kind := range slices.DeleteFunc(level.MarkKinds(), level.Mark.IsPaired) {
		for _, cells := range Lacking(want, r.undrawn, kind) {
			marked[cells[0]] = legend.Meaning(kind.String())
		}
	}
	_, hasStart := want.Start()
	for c := range m.block().Cells() {
		meaning := marked[c]
		isOldStart := hasStart && r.undrawn.RuleAt(c).Starts && want.At(c) == level.Floor // which the new one removes
		if !playsSame(want, r.undrawn, c) && !isOldStart {
			meaning = meaningOfTile(want, want.At(c))
		}
		if meaning != "" {
			entries = append(entries, legend.Entry{Symbol: legend.CellSymbol(key, c.Sub(m.shift)), Meaning: meaning})
		}
	}
	return entries
}

func meaningOfTile(l *level.Level, t level.Tile) legend.Meaning {
	if l.Kind(t).Own == nil {
		return legend.Of(t)
	}
	if l.Rule(t).String() == level.Ice.Rule {
		return legend.Ice
	}
	m, _ := legend.ParseMeaning(l.Rule(t).String()) // a tile with no rule has no meaning, and so is not kept
	return m
}

func playsSame(a, b *level.Level, c level.Cell) bool {
	if a.Kind(a.At(c)).Own == nil || b.Kind(b.At(c)).Own == nil {
		return SameTile(a, b, c)
	}
	return slices.Equal(a.RuleAt(c).Clauses, b.RuleAt(c).Clauses)
}

func firstUnkept(got, want *level.Level) error {
	for c := range want.Bounds().Cells() {
		if !playsSame(got, want, c) {
			return fmt.Errorf("its legend cannot keep the %s on %s", want.Name(want.At(c)), want.Locate(c))
		}
	}
	for _, kind := range level.MarkKinds() {
		if lacking := slices.Concat(Lacking(want, got, kind), Lacking(got, want, kind)); len(lacking) > 0 {
			return fmt.Errorf("its legend cannot keep the change of %v on %s", kind, want.Locate(lacking[0][0]))
		}
	}
	return nil
}
