// Branch and bound over edits of one cell.

package keys

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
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
	Edits    []Suggestion
	Complete bool // false if the budget ran out, so that a better edit may exist
}

// Suggest returns up to most edits that gain the most valid starts, trying for up to the time limit.
// An edit makes a cell floor, wall, or a key or barrier whose counterpart is drawn; exits, the start,
// waypoints and marked cells stay. Of edits that do the same job, such as a door anywhere along one corridor,
// it lists only the best.
func (s *Starts) Suggest(ctx context.Context, most int, limit time.Duration) (*Suggestions, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	m := budget.New(timed, budget.Unlimited)
	t := &editSearch{starts: s, most: most, meter: m}
	if most > 0 {
		s.engine.suggest(t)
	}
	result := &Suggestions{Complete: m.Err() == nil}
	for _, found := range t.best {
		found.Sentence = describeEdit(s.level.At(found.Cell), found.Suggestion)
		result.Edits = append(result.Edits, found.Suggestion)
	}
	return unlessCancelled(ctx, result)
}

func describeEdit(old level.Tile, edit Suggestion) string {
	switch {
	case old == level.Floor:
		return fmt.Sprintf("Put %s on %v", describeTile(edit.Tile), edit.Cell)
	case edit.Tile == level.Floor:
		return fmt.Sprintf("Remove the %v on %v", strings.TrimPrefix(theTile(old), "the "), edit.Cell)
	}
	return fmt.Sprintf("Turn the %v on %v into %s", strings.TrimPrefix(theTile(old), "the "), edit.Cell, describeTile(edit.Tile))
}

// editSearch makes edits, classifies the results and keeps the best.
type editSearch struct {
	starts     *Starts
	most       int
	meter      *budget.Meter
	graph      areaGraph
	classifier *classifier
	best       []jobEdit
}

// job is what an edit does: of edits with one job, only the best is listed.
type job struct {
	place place
	kind  *level.Kind
}

type jobEdit struct {
	Suggestion
	job job
}

func (g *areaGraph) suggest(t *editSearch) {
	t.classifier = newClassifier(&t.graph, t.meter)
	for _, site := range g.sites(t.starts, t.meter) {
		if t.meter.Err() == nil {
			t.try(site)
		}
	}
}

func (t *editSearch) try(at site) {
	old := t.starts.level.At(at.cell)
	for _, tile := range at.tiles {
		j := job{at.place, tile.Kind()}
		if at.ceiling <= t.toBeat(j) {
			continue
		}
		g := &t.graph
		if j.kind.Tile.IsKey() {
			tile = level.Floor // the key is added to the graph, so that its region's other keys stay known
		}
		g.build(t.starts.level.With(at.cell, tile))
		if !t.meter.Work(len(g.labels)) {
			return
		}
		switch {
		case j.kind.Tile.IsDoor():
			door := &g.areas[g.areaAt(at.cell)]
			g.doors |= g.keys
			t.tryLetters(at.cell, j, g.keys, level.Door, func(letters level.Letters) {
				door.lock = letters
				if letters.Len() > 1 {
					door.lock = 0
				}
			})
		case j.kind.Tile.IsKey():
			region := &g.areas[g.areaAt(at.cell)]
			others := region.keys
			region.starts--
			t.tryLetters(at.cell, j, g.doors, level.Key, func(letters level.Letters) { region.keys = others | letters })
		default:
			if tile != old {
				t.keep(at.cell, tile, j, t.gain())
			}
		}
	}
}

// tryLetters finds the best letter for a new door or key. It first tries one that stands for all
// the letters at once, which no single letter can beat.
func (t *editSearch) tryLetters(c level.Cell, j job, letters level.Letters, tile func(level.Letter) level.Tile, set func(level.Letters)) {
	if letters == 0 {
		return
	}
	set(letters)
	ceiling := t.gain()
	// A letter with no door yet is tried first, since a judge wants door letters distinct.
	fresh := letters &^ lettersOf(t.starts.barriers)
	for _, group := range [...]level.Letters{fresh, letters &^ fresh} {
		for l := range group.All() {
			if ceiling <= t.toBeat(j) || t.meter.Err() != nil {
				return
			}
			set(only(l))
			t.keep(c, tile(l), j, t.gain())
		}
	}
}

func (t *editSearch) gain() int {
	valid := 0
	for a, verdict := range t.classifier.classify(level.AllLetters) {
		if verdict == Valid {
			valid += int(t.graph.areas[a].starts)
		}
	}
	return valid - t.starts.Valid
}

// toBeat returns the gain that an edit with a job must exceed to be listed.
func (t *editSearch) toBeat(j job) int {
	if i := slices.IndexFunc(t.best, func(e jobEdit) bool { return e.job == j }); i >= 0 {
		return t.best[i].Gain
	}
	if len(t.best) == t.most {
		return t.best[t.most-1].Gain
	}
	return 0
}

func (t *editSearch) keep(c level.Cell, tile level.Tile, j job, gain int) {
	if gain <= t.toBeat(j) || t.meter.Err() != nil {
		return
	}
	t.best = slices.DeleteFunc(t.best, func(e jobEdit) bool { return e.job == j })
	t.best = append(t.best, jobEdit{Suggestion{Cell: c, Tile: tile, Valid: t.starts.Valid + gain, Gain: gain}, j})
	slices.SortStableFunc(t.best, func(a, b jobEdit) int { return b.Gain - a.Gain })
	t.best = t.best[:min(len(t.best), t.most)]
}
