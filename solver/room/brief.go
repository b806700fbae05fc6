package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room/internal/board"
)

// brief is a request translated into a board, with all that it takes to translate a snake back.
type brief struct {
	level   *level.Level // without the marks that a design from scratch clears
	options Options
	area    level.Rect
	ends    Ends
	board   *board.Board

	first, last       *level.Cell // the ends that are fixed
	newStart, newExit bool        // whether the design places them
}

var marks = [...]level.Mark{level.Adventurer, level.Rope}

func newBrief(ctx context.Context, l *level.Level, o Options) (*brief, error) {
	area, err := o.areaOf(l)
	if err != nil {
		return nil, err
	}
	b := &brief{level: l, options: o, area: area, board: board.New(area.Rows(), area.Cols())}
	if b.ends, err = FindEnds(ctx, l, o); err != nil {
		return nil, err
	}
	b.readTiles()
	if err := b.readMarks(); err != nil {
		return nil, err
	}
	if err := b.fixEnds(); err != nil {
		return nil, err
	}
	return b, b.sealCorridors(ctx)
}

func (b *brief) spot(c level.Cell) board.Spot { return b.board.Spot(c.Sub(b.area.Min)) }

func (b *brief) kind(c level.Cell) *board.Kind { return &b.board.Kinds[b.spot(c)] }

func (b *brief) cells(spots []board.Spot) []level.Cell {
	cells := make([]level.Cell, len(spots))
	for i, s := range spots {
		cells[i] = b.board.Cell(s).Add(b.area.Min)
	}
	return cells
}

func (b *brief) readTiles() {
	var kindOf [256]board.Kind
	for char := range kindOf {
		switch t := level.Tile(char); {
		case b.options.FromScratch, t == level.Floor, t == level.Exit:
			kindOf[char] = board.Free
		case t.IsDoor(), t.IsKey():
			kindOf[char] = board.Through
		case t != level.Wall:
			kindOf[char] = board.Visit
		}
	}
	for r := b.area.Min.Row; r < b.area.Max.Row; r++ {
		kinds := b.board.Kinds[b.spot(level.Cell{Row: r, Col: b.area.Min.Col}):]
		for i, char := range []byte(b.level.Row(r)[b.area.Min.Col:b.area.Max.Col]) {
			kinds[i] = kindOf[char]
		}
	}
}

func (b *brief) readMarks() (err error) {
	for _, mark := range marks {
		cells := b.level.Marks(mark)
		if b.options.FromScratch {
			if b.level, err = b.level.WithMarks(mark, slices.DeleteFunc(slices.Clone(cells), b.area.Contains)); err != nil {
				return err
			}
			continue
		}
		for _, c := range cells {
			if !b.area.Contains(c) {
				continue
			}
			if *b.kind(c) == board.Blocked {
				return impossible(fmt.Sprintf("The %v on %v is in a wall, so no route can reach it. Move it, or erase the wall.", mark, c), c)
			}
			*b.kind(c) = max(*b.kind(c), board.Visit)
		}
	}
	return nil
}

func impossible(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
}

func (b *brief) fixEnds() error {
	start, hasStart := b.level.Start()
	switch {
	case b.ends.From != nil:
		b.first = &b.ends.From.Mouth
	case hasStart && b.area.Contains(start) && !b.options.FromScratch:
		b.first = &start
	default:
		b.newStart = !hasStart || b.area.Contains(start)
	}
	switch {
	case b.ends.To != nil:
		b.last = &b.ends.To.Mouth
	case b.ends.Exit != nil:
		b.last = b.ends.Exit
	default:
		b.newExit = true
		for c := range b.level.Find(level.Exit) {
			if b.newExit = b.area.Contains(c); b.newExit {
				break
			}
		}
	}
	if b.first != nil && b.last != nil && *b.first == *b.last {
		return impossible(fmt.Sprintf("Both ends of the route fall on %v. Pick another corridor, or change the selection.", *b.first), *b.first)
	}
	for _, end := range []*level.Cell{b.first, b.last} {
		if end != nil {
			*b.kind(*end) = board.End
		}
	}
	return nil
}

// sealCorridors walls the cells by which a corridor would give a short cut into the route.
// That leaves the mouths of the picked corridors, and one mouth for each other part of the level outside.
func (b *brief) sealCorridors(ctx context.Context) error {
	if len(b.ends.Corridors) == 0 {
		return nil
	}
	w := newWalk(b.level, b.level.Bounds())
	w.bar(b.area)
	var picked []level.Cell
	for _, c := range []*Corridor{b.ends.From, b.ends.To} {
		if c != nil {
			picked = append(picked, c.threshold())
		}
	}
	if _, _, err := w.spread(ctx, picked, nil); err != nil {
		return err
	}
	for _, corridor := range b.ends.Corridors {
		_, joined := w.distance(corridor.threshold())
		for c := range corridor.inside().Cells() {
			if *b.kind(c) == board.Free && (joined || c != corridor.Mouth) {
				*b.kind(c) = board.Blocked
			}
		}
		if _, _, err := w.spread(ctx, []level.Cell{corridor.threshold()}, nil); err != nil {
			return err
		}
	}
	return nil
}

// design turns a snake into a checked design. No snake has more cells than bound.
func (b *brief) design(ctx context.Context, snake []board.Spot, bound int) (*Design, error) {
	d := &Design{Distance: len(snake) - 1, Area: b.area, Route: b.cells(snake)}
	d.setBound(bound)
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
