package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// design turns a snake into a checked design. No snake has more cells than bound.
func (r *request) design(ctx context.Context, snake []grid.Index, bound int) (*Design, error) {
	d := &Design{Distance: len(snake) - 1, Area: r.area, Route: r.cells(snake), Erased: r.erased, alongRoute: r.alongRoute}
	d.setBound(bound)
	if r.runsBackwards(d.Route) {
		slices.Reverse(d.Route)
	}
	var err error
	d.Level, err = r.apply(ctx, snake, d.Route[0], d.Route[d.Distance])
	if err != nil {
		return nil, err
	}
	for _, corridor := range r.ends.Corridors {
		if !slices.ContainsFunc(slices.Collect(corridor.inside().Cells()), func(c level.Cell) bool { return d.Level.At(c) != level.Wall }) {
			d.CutOff = append(d.CutOff, corridor)
		}
	}
	for _, c := range r.ends.Exits {
		if c != *r.ends.Exit {
			d.RemovedExits = append(d.RemovedExits, c)
		}
	}
	if err := Check(ctx, r.level, r.options, d); err != nil {
		return nil, fmt.Errorf("a design failed its check: %w", err)
	}
	err = d.measureLevel(ctx)
	if err != nil {
		return nil, err
	}
	return d, nil
}

// erasedIn words what a design from scratch clears, kind by kind.
func erasedIn(l *level.Level, area level.Rect) (counts []string) {
	var drawn [256]int
	for y := area.Min.Row; y < area.Max.Row; y++ {
		for _, t := range []byte(l.Row(y)[area.Min.Col:area.Max.Col]) {
			drawn[l.Kind(level.Tile(t)).Tile]++
		}
	}
	add := func(n int, noun string) {
		if n > 0 {
			counts = append(counts, words.Count(n, noun))
		}
	}
	arrows, own := 0, 0
	for _, kind := range l.Kinds() {
		if kind.Own != nil {
			own += drawn[kind.Tile]
		} else if kind.Arrow != 0 {
			arrows += drawn[kind.Tile]
		} else if !slices.Contains([]level.Tile{level.Floor, level.Wall, level.Start, level.Exit}, kind.Tile) {
			add(drawn[kind.Tile], kind.Name)
		}
	}
	add(arrows, "one-way tile")
	add(own, "own tile")
	for _, mark := range level.MarkKinds() {
		if n := len(l.Marks(mark)) - len(marksOutside(l, mark, area)); mark == level.Stairs {
			add(n/2, "staircase")
		} else if mark.IsPaired() {
			add(n/2, mark.String())
		} else {
			add(n, mark.String())
		}
	}
	return counts
}

func marksOutside(l *level.Level, mark level.Mark, area level.Rect) []level.Cell {
	return l.MoveMarks(mark, func(c level.Cell) (level.Cell, bool) { return c, !area.Contains(c) })
}

func (d *Design) setBound(cells int) { d.UpperBound, d.Proved = cells-1, cells-1 == d.Distance }

// runsBackwards reports whether the route should be turned round. If both ends are free,
// the better way is the one that meets fewer doors before their keys.
func (r *request) runsBackwards(route []level.Cell) bool {
	switch {
	case r.first != nil:
		return route[0] != *r.first
	case r.last != nil:
		return route[0] == *r.last
	case r.options.FromScratch:
		return false
	}
	var letters []level.Tile
	for _, c := range route {
		if *r.kind(c) == board.Through {
			letters = append(letters, r.level.At(c))
		}
	}
	forwards := lockedDoors(letters)
	slices.Reverse(letters)
	return lockedDoors(letters) < forwards
}

func lockedDoors(keysAndDoors []level.Tile) (locked int) {
	var held level.Letters
	for _, t := range keysAndDoors {
		if t.IsKey() {
			held = held.With(t.Letter())
		} else if t.IsDoor() && !held.Has(t.Letter()) {
			locked++
		}
	}
	return locked
}

func (r *request) apply(ctx context.Context, snake []grid.Index, first, last level.Cell) (*level.Level, error) {
	open := make([]bool, len(r.board.Kinds))
	for _, s := range snake {
		open[s] = true
	}
	draft := r.level.Edit()
	for y := r.area.Min.Row; y < r.area.Max.Row; y++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row := r.level.Row(y)
		for c := (level.Cell{Row: y, Col: r.area.Min.Col}); c.Col < r.area.Max.Col; c.Col++ {
			switch t := level.Tile(row[c.Col]); {
			case !open[r.index(c)]:
				draft.Set(c, level.Wall)
			case t != level.Floor && (r.options.FromScratch || r.level.Rule(t).Wins && c != last):
				draft.Set(c, level.Floor)
			}
		}
	}
	if r.newStart {
		draft.Set(first, level.Start)
	}
	if r.newExit {
		draft.Set(last, level.Exit)
	}
	return draft.Level(), nil
}
