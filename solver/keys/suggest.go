package keys

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/internal/words"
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

// Suggest returns up to most edits that gain the most valid starts, trying for up to budget.
// An edit changes a floor, wall, door or key into another of those; exits, the start, waypoints and
// marked cells stay. Of edits that do the same job, such as a door anywhere along one corridor,
// it lists only the best.
func (s *Starts) Suggest(ctx context.Context, most int, budget time.Duration) (*Suggestions, error) {
	timed, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	m := newMeter(timed, unlimited)
	t := &trier{starts: s, most: most, meter: m}
	t.classifier = newClassifier(&t.graph, m)
	for _, site := range s.sites() {
		if most <= 0 || m.cancelled {
			break
		}
		t.try(site)
	}
	result := &Suggestions{Complete: !m.cancelled}
	for _, found := range t.best {
		found.Sentence = describeEdit(s.level.At(found.Cell), found.Suggestion)
		result.Edits = append(result.Edits, found.Suggestion)
	}
	return unlessCancelled(ctx, result)
}

func describeEdit(old level.Tile, edit Suggestion) string {
	switch {
	case old == level.Floor:
		return fmt.Sprintf("Put %s on %v", words.Tile(edit.Tile), edit.Cell)
	case edit.Tile == level.Floor:
		return fmt.Sprintf("Remove the %v on %v", old, edit.Cell)
	}
	return fmt.Sprintf("Turn the %v on %v into %s", old, edit.Cell, words.Tile(edit.Tile))
}

// shape is a tile without its letter.
type shape uint8

const (
	floorShape shape = 1 << iota
	wallShape
	doorShape
	keyShape
)

// site is a cell that is worth editing.
type site struct {
	cell    level.Cell
	shapes  shape // to try there
	ceiling int   // no edit there gains more
	promise int   // a guess at the gain, to try good sites before time runs out
	place   place
}

// place tells apart the sites at which edits do different jobs: by a cell's own area, or for a
// wall by what it lies between.
type place struct {
	areas        [4]int32
	wall, atExit bool
}

// sites leaves out the cells at which no edit can gain, and all but one of those that are alike.
func (s *Starts) sites() []site {
	g, cells := s.graph, newGrid(s.level)
	cutOff := cells.cutOffFromExits()
	marked := make([]bool, len(cells.tiles))
	for _, c := range slices.Concat(s.level.Marks(level.Adventurer), s.level.Marks(level.Rope)) {
		marked[cells.index(c)] = true
	}
	const mostSites = 200_000 // far more than any budget gets through on a level that has so many
	var sites []site
	byPromise := func(a, b site) int { return cmp.Compare(b.promise, a.promise) }
	add := func(next site) {
		if sites = append(sites, next); len(sites) == 2*mostSites {
			slices.SortStableFunc(sites, byPromise)
			sites = sites[:mostSites]
		}
	}
	keyed, walls := make([]bool, len(g.areas)), map[place]bool{}
	for c := range s.level.Bounds().Cells() {
		at := cells.index(c)
		own := place{areas: [4]int32{g.areaAt(c)}}
		switch t, a := cells.tiles[at], own.areas[0]; {
		case marked[at]:
		case t == level.Floor && cutOff[at] > 0:
			add(site{c, wallShape | doorShape, int(cutOff[at]), int(cutOff[at]), own})
		case t == level.Floor && s.verdicts[a] == Unsolvable && !keyed[a] && len(g.neighbours(a)) > 0:
			keyed[a] = true
			add(site{c, keyShape, s.Unsolvable, int(g.areas[a].starts), own})
		case t.IsDoor() || t.IsKey():
			ceiling, promise := s.prospects(g.areasAround(s.level, c))
			add(site{c, floorShape | wallShape | doorShape | keyShape, ceiling + int(cutOff[at]), promise + int(cutOff[at]), own})
		case t == level.Wall:
			around, n := g.areasAround(s.level, c)
			ceiling, promise := s.prospects(around, n)
			between := place{[4]int32{noArea, noArea, noArea, noArea}, true, cells.nextToExit(at)}
			copy(between.areas[:], around[:n])
			if slices.Sort(between.areas[:]); n > 0 && !walls[between] {
				if len(walls) < mostSites {
					walls[between] = true
				}
				add(site{c, floorShape | doorShape | keyShape, ceiling, promise, between})
			}
		}
	}
	slices.SortStableFunc(sites, byPromise)
	return sites
}

// prospects returns the most, and a guess at what, can be gained by opening a cell between areas:
// the cell itself, and the unsolvable starts if any of them may get next to it.
func (s *Starts) prospects(around [4]int32, n int) (ceiling, promise int) {
	ceiling = 1
	for _, a := range around[:n] {
		if verdict := s.verdicts[a]; verdict == Unsolvable || verdict == NoVerdict {
			ceiling = 1 + s.Unsolvable
			promise += int(s.graph.areas[a].starts)
		}
	}
	return ceiling, promise
}

// cutOffFromExits returns, by cell, how many other cells have no door-free way to an exit but through it.
func (g *grid) cutOffFromExits() []int32 {
	f := newForest(g)
	open := func(t level.Tile) bool { return inRegion[t] }
	for at, t := range g.tiles {
		if open(t) && f.number[at] == 0 && g.nextToExit(int32(at)) {
			f.grow(g, int32(at), open)
		}
	}
	cutOff, leadsOut := make([]int32, len(g.tiles)), make([]bool, len(f.nodes))
	for n := len(f.nodes) - 1; n > 0; n-- {
		node := f.nodes[n]
		if leadsOut[n] || g.nextToExit(node.cell) {
			leadsOut[node.parent] = true
		} else if node.low >= node.parent {
			cutOff[f.nodes[node.parent].cell] += node.end - int32(n)
		}
	}
	return cutOff
}

// trier makes edits, classifies the results and keeps the best.
type trier struct {
	starts     *Starts
	most       int
	meter      *meter
	graph      areaGraph
	classifier *classifier
	best       []jobEdit
}

// job is what an edit does: of edits with one job, only the best is listed.
type job struct {
	place place
	shape shape
}

type jobEdit struct {
	Suggestion
	job job
}

func (t *trier) try(at site) {
	old := t.starts.level.At(at.cell)
	for _, tile := range [...]level.Tile{level.Floor, level.Wall, level.Door(0), level.Key(0)} {
		j := job{at.place, shapeOf(tile)}
		if at.shapes&j.shape == 0 || at.ceiling <= t.toBeat(j) {
			continue
		}
		g := &t.graph
		g.build(t.starts.level.With(at.cell, tile))
		if !t.meter.spend(len(g.labels)) {
			return
		}
		switch j.shape {
		case doorShape:
			door := &g.areas[g.areaAt(at.cell)]
			g.doors |= g.keys
			t.tryLetters(at.cell, j, g.keys, level.Door, func(letters level.Letters) {
				if door.lock = letters; letters.Len() > 1 {
					door.lock = 0
				}
			})
		case keyShape:
			region := &g.areas[g.areaAt(at.cell)]
			others := t.otherKeys(at.cell)
			t.tryLetters(at.cell, j, g.doors, level.Key, func(letters level.Letters) { region.keys = others | letters })
		default:
			if tile != old {
				t.keep(at.cell, tile, j, t.gain())
			}
		}
	}
}

func shapeOf(t level.Tile) shape {
	switch {
	case t.IsDoor():
		return doorShape
	case t.IsKey():
		return keyShape
	case t == level.Wall:
		return wallShape
	}
	return floorShape
}

// otherKeys returns the keys in the region of c, apart from the one on c.
func (t *trier) otherKeys(c level.Cell) (keys level.Letters) {
	g := &t.graph
	for _, at := range g.keyCells {
		if other := g.cell(at); other != c && g.areaAt(other) == g.areaAt(c) {
			keys = keys.With(t.starts.level.At(other).Letter())
		}
	}
	return keys
}

// tryLetters finds the best letter for a new door or key. It first tries one that stands for all
// the letters at once, which no single letter can beat.
func (t *trier) tryLetters(c level.Cell, j job, letters level.Letters, tile func(level.Letter) level.Tile, set func(level.Letters)) {
	if letters == 0 {
		return
	}
	set(letters)
	ceiling := t.gain()
	// A letter with no door yet is tried first, since a judge wants door letters distinct.
	fresh := letters &^ t.starts.graph.doors
	for _, group := range [...]level.Letters{fresh, letters &^ fresh} {
		for l := range group.All() {
			if ceiling <= t.toBeat(j) || t.meter.cancelled {
				return
			}
			set(only(l))
			t.keep(c, tile(l), j, t.gain())
		}
	}
}

func (t *trier) gain() int {
	return t.graph.count(t.classifier.classify(level.AllLetters)).Valid - t.starts.Valid
}

// toBeat returns the gain that an edit with a job must exceed to be listed.
func (t *trier) toBeat(j job) int {
	if i := slices.IndexFunc(t.best, func(e jobEdit) bool { return e.job == j }); i >= 0 {
		return t.best[i].Gain
	}
	if len(t.best) == t.most {
		return t.best[t.most-1].Gain
	}
	return 0
}

func (t *trier) keep(c level.Cell, tile level.Tile, j job, gain int) {
	if gain <= t.toBeat(j) || t.meter.cancelled {
		return
	}
	t.best = slices.DeleteFunc(t.best, func(e jobEdit) bool { return e.job == j })
	t.best = append(t.best, jobEdit{Suggestion{Cell: c, Tile: tile, Valid: t.starts.Valid + gain, Gain: gain}, j})
	slices.SortStableFunc(t.best, func(a, b jobEdit) int { return b.Gain - a.Gain })
	t.best = t.best[:min(len(t.best), t.most)]
}
