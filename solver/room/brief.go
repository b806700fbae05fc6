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
	sealed            bool        // whether any floor was walled to keep a corridor out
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
				return impossible(fmt.Sprintf("the %v on %v is in a wall, so no route can reach it; move it, or erase the wall", mark, c), c)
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
		return impossible(fmt.Sprintf("both ends of the route fall on %v; pick another corridor, or change the selection", *b.first), *b.first)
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
	w := outsideWalk(b.level, b.area)
	var picked []level.Cell
	for _, c := range []*Corridor{b.ends.From, b.ends.To} {
		if c != nil {
			picked = append(picked, c.threshold())
		}
	}
	if err := w.flood(ctx, picked...); err != nil {
		return err
	}
	for _, corridor := range b.ends.Corridors {
		_, joined := w.distance(corridor.threshold())
		for c := range corridor.inside().Cells() {
			if *b.kind(c) == board.Free && (joined || c != corridor.Mouth) {
				*b.kind(c), b.sealed = board.Blocked, true
			}
		}
		if err := w.flood(ctx, corridor.threshold()); err != nil {
			return err
		}
	}
	return nil
}
