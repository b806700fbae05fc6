// Branch and bound over edits of one cell.

package areas

import (
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// editSearch makes edits, classifies the results and keeps the best.
type editSearch struct {
	*engine.Edits
	before     *Graph
	valid      int // starts, before any edit
	graph      Graph
	classifier *classifier
}

// Suggest hands to edits those that gain valid starts, given the verdicts of g. It returns the number of
// cells that were worth trying when the meter stopped.
func (g *Graph) Suggest(edits *engine.Edits, verdicts []engine.Verdict) (untried int) {
	counts := engine.Count(g, verdicts)
	t := &editSearch{Edits: edits, before: g, valid: counts.Valid}
	t.classifier = newClassifier(&t.graph, t.Meter)
	sites := g.sites(verdicts, counts.Unsolvable, t.Meter)
	if t.Meter.Err() != nil {
		return len(g.labels)
	}
	for i, site := range sites {
		if t.try(site); t.Meter.Err() != nil {
			return len(sites) - i
		}
	}
	return 0
}

func (t *editSearch) try(at site) {
	old := t.Level.At(at.cell)
	for _, tile := range at.tiles {
		j := engine.Job{Place: at.place, Kind: tile.Kind()}
		if at.ceiling <= t.ToBeat(j) {
			continue
		}
		g := &t.graph
		if j.Kind.Tile.IsKey() {
			tile = level.Floor // the key is added to the graph, so that its region's other keys stay known
		}
		g.build(t.Level.With(at.cell, tile))
		if !t.Meter.Work(len(g.labels)) {
			return
		}
		switch {
		case j.Kind.Tile.IsDoor():
			door := &g.areas[g.Area(at.cell)]
			g.doors |= g.keys
			t.tryLetters(at.cell, j, g.keys, level.Door, func(letters level.Letters) {
				door.lock = letters
				if letters.Len() > 1 {
					door.lock = 0
				}
			})
		case j.Kind.Tile.IsKey():
			region := &g.areas[g.Area(at.cell)]
			others := region.keys
			region.starts--
			t.tryLetters(at.cell, j, g.doors, level.Key, func(letters level.Letters) { region.keys = others | letters })
		default:
			if tile != old {
				t.Keep(engine.Edit{Cell: at.cell, Tile: tile, Gain: t.gain(), Job: j})
			}
		}
	}
}

// tryLetters finds the best letter for a new door or key. It first tries one that stands for all
// the letters at once, which no single letter can beat.
func (t *editSearch) tryLetters(c level.Cell, j engine.Job, letters level.Letters, tile func(level.Letter) level.Tile, set func(level.Letters)) {
	if letters == 0 {
		return
	}
	set(letters)
	ceiling := t.gain()
	// A letter with no door yet is tried first, since a judge wants door letters distinct.
	fresh := letters &^ t.before.doors
	for _, group := range [...]level.Letters{fresh, letters &^ fresh} {
		for l := range group.All() {
			if ceiling <= t.ToBeat(j) || t.Meter.Err() != nil {
				return
			}
			set(only(l))
			t.Keep(engine.Edit{Cell: c, Tile: tile(l), Gain: t.gain(), Job: j})
		}
	}
}

func (t *editSearch) gain() int {
	valid := 0
	for a, verdict := range t.classifier.classify(level.AllLetters) {
		if verdict == engine.Valid {
			valid += int(t.graph.areas[a].starts)
		}
	}
	return valid - t.valid
}
