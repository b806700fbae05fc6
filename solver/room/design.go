package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// design turns a snake into a checked design. No snake has more cells than bound.
func (b *brief) design(ctx context.Context, snake []board.Spot, bound int) (*Design, error) {
	d := &Design{Distance: len(snake) - 1, Area: b.area, Route: b.cells(snake)}
	d.setBound(bound)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if b.runsBackwards(d.Route) {
		slices.Reverse(d.Route)
	}
	var err error
	if d.Level, err = b.apply(ctx, snake, d.Route[0], d.Route[d.Distance]); err != nil {
		return nil, err
	}
	for _, corridor := range b.ends.Corridors {
		if !slices.ContainsFunc(slices.Collect(corridor.inside().Cells()), func(c level.Cell) bool { return d.Level.At(c) != level.Wall }) {
			d.CutOff = append(d.CutOff, corridor)
		}
	}
	for _, c := range b.ends.Exits {
		if c != *b.ends.Exit {
			d.RemovedExits = append(d.RemovedExits, c)
		}
	}
	if err := Check(ctx, b.level, b.options, d); err != nil {
		return nil, fmt.Errorf("a design failed its check: %w", err)
	}
	return d, nil
}

func (d *Design) setBound(cells int) { d.UpperBound, d.Proved = cells-1, cells-1 == d.Distance }

// runsBackwards reports whether the route should be turned round. If both ends are free,
// the better way is the one that meets fewer doors before their keys.
func (b *brief) runsBackwards(route []level.Cell) bool {
	switch {
	case b.first != nil:
		return route[0] != *b.first
	case b.last != nil:
		return route[0] == *b.last
	case b.options.FromScratch:
		return false
	}
	var letters []level.Tile
	for _, c := range route {
		if *b.kind(c) == board.Through {
			letters = append(letters, b.level.At(c))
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
		} else if !held.Has(t.Letter()) {
			locked++
		}
	}
	return locked
}

func (b *brief) apply(ctx context.Context, snake []board.Spot, first, last level.Cell) (*level.Level, error) {
	open := make([]bool, len(b.board.Kinds))
	for _, s := range snake {
		open[s] = true
	}
	draft := b.level.Edit()
	for r := b.area.Min.Row; r < b.area.Max.Row; r++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row := b.level.Row(r)
		for c := (level.Cell{Row: r, Col: b.area.Min.Col}); c.Col < b.area.Max.Col; c.Col++ {
			switch t := level.Tile(row[c.Col]); {
			case !open[b.spot(c)]:
				draft.Set(c, level.Wall)
			case t != level.Floor && (b.options.FromScratch || t == level.Exit && c != last):
				draft.Set(c, level.Floor)
			}
		}
	}
	if b.newStart {
		draft.Set(first, level.Start)
	}
	if b.newExit {
		draft.Set(last, level.Exit)
	}
	return draft.Level(), nil
}
