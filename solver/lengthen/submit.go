package lengthen

import (
	"errors"
	"slices"
	"sort"
	"time"

	"mazewright/internal/grid"
	"mazewright/solver/lengthen/check"
)

// A draft is a design that looks better than those known, and waits to be checked.
type draft struct {
	walls  []grid.Index
	length int // estimated
}

// note keeps the present walls as a draft, if their estimate is a gain.
func (a *annealer) note(length int) {
	if length == noWalk || len(a.walls) > a.maxWalls || !a.results.wants(len(a.walls), length) {
		return
	}
	class := sizeClass(len(a.walls))
	list := slices.DeleteFunc(a.drafts, func(d draft) bool { return sizeClass(len(d.walls)) >= class && d.length < length })
	if !slices.ContainsFunc(list, func(d draft) bool { return sizeClass(len(d.walls)) <= class && d.length >= length }) {
		list = append(list, draft{slices.Clone(a.walls), length})
	}
	a.drafts = list
}

// submit has the longest draft checked, as long as checking takes no more than a third of the time.
func (a *annealer) submit() {
	for len(a.drafts) > 0 && !time.Now().Before(a.checkAt) && a.meter.Work(a.Size()) {
		slices.SortFunc(a.drafts, func(a, b draft) int { return b.length - a.length })
		d := a.drafts[0]
		a.drafts = a.drafts[1:]
		if a.results.wants(len(d.walls), d.length) {
			began := time.Now()
			a.check(d)
			a.checkAt = time.Now().Add(2 * time.Since(began))
		}
	}
}

// submitLast has the longest draft checked, whatever that takes.
func (a *annealer) submitLast() {
	a.checkAt = time.Time{}
	a.submit()
}

// trim takes out of the best design the walls that it can do without.
func (a *annealer) trim() {
	best := a.results.best()
	if len(best.Walls) == 0 {
		return
	}
	a.set(a.Indexes(best.Walls))
	a.learn(best.Walk)
	for i := len(a.walls) - 1; i >= 0 && a.meter.Err() == nil; i-- {
		at := a.remove(i)
		if a.estimate() >= best.Distance() {
			walk, err := a.results.try(a.Cells(a.walls))
			if err == nil && len(walk.Moves) >= best.Distance() {
				continue
			}
		}
		a.add(at)
	}
}

// check learns from what the checker finds: a shorter itinerary, or a wall that spoils the level.
func (a *annealer) check(d draft) {
	walk, err := a.results.try(a.Cells(d.walls))
	_, rejected := errors.AsType[*check.Rejection](err)
	switch {
	case rejected:
		a.ban(d.walls[sort.Search(len(d.walls)-1, func(i int) bool {
			_, err := a.results.try(a.Cells(d.walls[:i+1]))
			return err != nil && !errors.Is(err, check.ErrUntidy)
		})])
	case err == nil && len(walk.Moves) < d.length:
		a.learn(walk)
		a.drafts = nil
	default:
		return
	}
	a.length = a.estimate()
	if a.length == noWalk { // its itinerary has made way for another
		a.keep(0)
		a.learn(a.results.checker.Before)
		a.length = a.estimate()
	}
}

// ban keeps a wall off a cell for the rest of the round.
func (a *annealer) ban(at grid.Index) {
	a.banned[at] = true
	a.drafts = slices.DeleteFunc(a.drafts, func(d draft) bool { return slices.Contains(d.walls, at) })
	if i := slices.Index(a.walls, at); i >= 0 {
		a.remove(i)
	}
	if a.tidy {
		a.removeLoose()
	}
}
