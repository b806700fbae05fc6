package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/base/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// design turns a snake into a checked design. No snake has more cells than bound.
func (r *request) design(ctx context.Context, snake []grid.Index, bound int) (*Design, error) {
	d := &Design{Distance: len(snake) - 1, Area: r.area, Route: r.cells(snake)}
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
	return d, nil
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
			case t != level.Floor && (r.options.FromScratch || t == level.Exit && c != last):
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
