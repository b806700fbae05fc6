package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
)

// Suggestion is an edit of one cell.
type Suggestion struct {
	Cell     level.Cell
	Tile     level.Tile // to put on Cell
	Valid    int        // valid starts after the edit
	Gain     int        // above 0
	Sentence string     // "Put key a on row 2, column 3"
}

// Suggestions lists edits, the greatest gain first.
type Suggestions struct {
	Edits   []Suggestion
	Untried int // cells that the time limit left, at which a better edit may exist
}

// Doubt returns a sentence that says what was left untried, or "".
func (s *Suggestions) Doubt() string {
	if s.Untried == 0 {
		return ""
	}
	return fmt.Sprintf("Time ran out with %s untried, so a better edit may exist.", words.Count(s.Untried, "cell"))
}

// Suggest returns up to most edits that gain the most valid starts, trying for up to the time limit.
// An edit makes a cell floor, wall, or a key or barrier whose counterpart is drawn; exits, the start,
// waypoints and marked cells stay. Of edits that do the same job, such as a door anywhere along one corridor,
// it lists only the best.
func (s *Starts) Suggest(ctx context.Context, most int, limit time.Duration) (*Suggestions, error) {
	if err := s.Incomplete(); err != nil {
		return nil, err
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	edits, result := &engine.Edits{Level: s.level, Most: most, Meter: budget.New(timed, budget.Unlimited)}, &Suggestions{}
	switch {
	case most <= 0:
	case s.areas != nil:
		result.Untried = s.areas.Suggest(edits, s.verdicts)
	default:
		result.Untried = s.tryEdits(timed, edits)
	}
	for _, e := range edits.Best {
		result.Edits = append(result.Edits, Suggestion{e.Cell, e.Tile, s.Valid + e.Gain, e.Gain, describeEdit(s.level, e)})
	}
	return unlessCancelled(ctx, result)
}

func describeEdit(l *level.Level, e engine.Edit) string {
	old := strings.TrimPrefix(l.The(l.At(e.Cell)), "the ")
	switch {
	case l.At(e.Cell) == level.Floor:
		return fmt.Sprintf("Put %s on %s", l.A(e.Tile), l.Locate(e.Cell))
	case e.Tile == level.Floor:
		return fmt.Sprintf("Remove the %v on %s", old, l.Locate(e.Cell))
	}
	return fmt.Sprintf("Turn the %v on %s into %s", old, l.Locate(e.Cell), l.A(e.Tile))
}

// tryEdits classifies the level afresh for each edit: first at the cells where one is likeliest to matter,
// and then at all the others. It returns the number of cells that it did not get through.
func (s *Starts) tryEdits(timed context.Context, edits *engine.Edits) (untried int) {
	l, tiles := s.level, []level.Tile{level.Floor, level.Wall}
	for _, drawn := range l.Drawn() {
		for _, t := range slices.Concat(l.Openers(drawn), slices.DeleteFunc(l.OpenedBy(drawn), func(t level.Tile) bool { return !l.Rule(t).IsBarrier() })) {
			if !slices.Contains(tiles, t) && !l.Rule(t).Starts && !l.Rule(t).MustTake {
				tiles = append(tiles, t)
			}
		}
	}
	sites := s.editSites(edits.Meter)
	if edits.Meter.Err() != nil {
		return l.Rows() * l.Cols()
	}
	for i, site := range sites {
		for _, tile := range tiles {
			edited := l.With(site.Cell, tile)
			if edited == l {
				continue
			}
			m := newMeter(timed)
			next := engines.New(m, engine.NewParts(edited))
			if m.Err() == nil {
				site.Tile, site.Job.Kind = tile, l.Kind(tile)
				site.Gain = engine.Count(next, next.Classifier(m)(engine.All)).Valid - s.Valid
			}
			if m.Err() != nil {
				return len(sites) - i
			}
			edits.Keep(site)
		}
	}
	return 0
}

// editSites keeps one cell of each region's open floor, in the midst of which it cannot matter where an edit is.
func (s *Starts) editSites(m *budget.Meter) []engine.Edit {
	l, b := s.level, grid.New(s.level)
	marked, tried := b.Set(l.Marked()), map[engine.Place]bool{}
	regions, count := grid.Components(b.Layout, m, func(at grid.Index) bool { return b.Tiles[at] == level.Floor })
	walksAnywhere, open := onlyArrowsBar(l), make([]bool, count+1)
	var likely, others []engine.Edit
	for c := range l.Bounds().Cells() {
		at, old := b.Index(c), l.At(c)
		if r := l.Rule(old); marked[at] || l.Kind(old).Candidate && old != level.Floor || r.Wins || r.Target || !m.Work(1) {
			continue
		}
		p := engine.Place{Wall: old == level.Wall}
		for i, next := range b.Neighbours(at) {
			if p.Wall && b.Tiles[next] != level.Wall {
				p.Areas[i] = 1 + s.surveyor.Area(b.Cell(next))
			} else if !p.Wall {
				p.Areas[i] = 1 + s.surveyor.Area(c)
			}
		}
		slices.Sort(p.Areas[:])
		isOpen := walksAnywhere
		for near := range (level.Rect{Min: c.Sub(level.Cell{Row: 1, Col: 1}), Max: c.Add(level.Cell{Row: 2, Col: 2})}).Cells() {
			isOpen = isOpen && b.Tiles[b.Index(near)] == level.Floor
		}
		switch site := (engine.Edit{Cell: c, Job: engine.Job{Place: p}}); {
		case isOpen && open[regions[at]]:
		case isOpen || !tried[p] || old == level.Floor && b.Degree(at) == 2:
			open[regions[at]], tried[p], likely = open[regions[at]] || isOpen, true, append(likely, site)
		default:
			others = append(others, site)
		}
	}
	return slices.Concat(likely, others)
}
