package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// request is a level and its options translated into a board, with all that it takes to translate a snake back.
type request struct {
	level   *level.Level // without the marks that a design from scratch clears
	options Options
	area    level.Rect
	ends    Ends
	board   *board.Board

	first, last       *level.Cell // the ends that are fixed
	newStart, newExit bool        // whether the design places them
	sealed            bool        // whether any floor was walled to keep a corridor out
	erased            []string
	alongRoute        bool
}

// newRequest fits the ends and the sealed edge to the level's present route if alongRoute is set.
func newRequest(ctx context.Context, l *level.Level, o Options, alongRoute bool) (*request, error) {
	area, err := o.areaOf(l)
	if err != nil {
		return nil, err
	}
	if !o.FromScratch {
		if err := checkRules(l, area); err != nil {
			return nil, err
		}
	}
	r := &request{level: l, options: o, area: area, alongRoute: alongRoute, board: board.New(area.Rows(), area.Cols())}
	r.ends, err = FindEnds(ctx, l, o)
	if err != nil {
		return nil, err
	}
	var spared map[level.Cell]bool
	if alongRoute {
		spared = r.followPresentRoute(ctx)
	}
	if o.FromScratch {
		r.erased = erasedIn(l, area)
	}
	r.readTiles()
	if o.FromScratch && hasFloors(l) {
		for c := range area.Cells() {
			if partsFloors(l, area, c) {
				*r.kind(c) = board.Blocked
			}
		}
	}
	err = r.readMarks()
	if err != nil {
		return nil, err
	}
	err = r.fixEnds()
	if err != nil {
		return nil, err
	}
	r.sealCorridors(budget.New(ctx, budget.Unlimited), spared)
	return r, ctx.Err()
}

func (r *request) index(c level.Cell) grid.Index { return r.board.Index(c.Sub(r.area.Min)) }

func (r *request) kind(c level.Cell) *board.Kind { return &r.board.Kinds[r.index(c)] }

func (r *request) cells(spots []grid.Index) []level.Cell {
	cells := make([]level.Cell, len(spots))
	for i, s := range spots {
		cells[i] = r.board.Cell(s).Add(r.area.Min)
	}
	return cells
}

func (r *request) readTiles() {
	var kindOf [256]board.Kind
	for char := range kindOf {
		switch t := level.Tile(char); {
		case r.options.FromScratch, t == level.Floor, r.level.Rule(t).Wins:
			kindOf[char] = board.Free
		case t.Kind().Candidate:
			kindOf[char] = board.Visit
		case t != level.Wall:
			kindOf[char] = board.Through
		}
	}
	for y := r.area.Min.Row; y < r.area.Max.Row; y++ {
		kinds := r.board.Kinds[r.index(level.Cell{Row: y, Col: r.area.Min.Col}):]
		for i, char := range []byte(r.level.Row(y)[r.area.Min.Col:r.area.Max.Col]) {
			kinds[i] = kindOf[char]
		}
	}
}

func (r *request) readMarks() (err error) {
	for _, mark := range level.MarkKinds() {
		if r.options.FromScratch {
			r.level, err = r.level.WithMarks(mark, marksOutside(r.level, mark, r.area))
			if err != nil {
				return err
			}
			continue
		}
		for _, c := range r.level.Marks(mark) {
			if !r.area.Contains(c) {
				continue
			}
			if *r.kind(c) == board.Blocked {
				return impossible(fmt.Sprintf("the %v on %s is in a wall, so no route can reach it; move it, or erase the wall", mark, r.level.Locate(c)), c)
			}
			*r.kind(c) = max(*r.kind(c), board.Visit)
		}
	}
	// Nothing may be built on a game's object, neither a wall nor an end, even from scratch.
	for _, c := range r.level.Marks(level.Occupied) {
		switch {
		case !r.area.Contains(c):
		case r.level.At(c) == level.Wall:
			*r.kind(c) = board.Blocked
		default:
			*r.kind(c) = board.Through
		}
	}
	return nil
}

func (r *request) fixEnds() error {
	start, hasStart := r.level.Start()
	switch {
	case r.ends.From != nil:
		r.first = &r.ends.From.Mouth
	case hasStart && r.area.Contains(start) && !r.options.FromScratch:
		r.first = &start
	default:
		r.newStart = !hasStart || r.area.Contains(start)
	}
	switch {
	case r.ends.To != nil:
		r.last = &r.ends.To.Mouth
	case r.ends.Exit != nil:
		r.last = r.ends.Exit
	default:
		exits := r.level.Exits()
		r.newExit = exits == nil || slices.ContainsFunc(exits, r.area.Contains)
	}
	if r.first != nil && r.last != nil && *r.first == *r.last {
		return impossible(fmt.Sprintf("both ends of the route fall on %s; pick another corridor, or change the selection", r.level.Locate(*r.first)), *r.first)
	}
	for _, end := range []*level.Cell{r.first, r.last} {
		if end != nil {
			*r.kind(*end) = board.End
		}
	}
	return nil
}

// sealCorridors walls the cells by which a corridor would give a short cut into the route.
// That leaves the mouths of the picked corridors, and one mouth for each other part of the level outside.
func (r *request) sealCorridors(meter *budget.Meter, spared map[level.Cell]bool) {
	if len(r.ends.Corridors) == 0 {
		return
	}
	partOf := planOf(r.level, r.area, false).components(meter)
	joined := map[int32]bool{}
	for _, c := range []*Corridor{r.ends.From, r.ends.To} {
		if c != nil {
			joined[partOf(c.threshold())] = true
		}
	}
	for _, corridor := range r.ends.Corridors {
		part := partOf(corridor.threshold())
		for c := range corridor.inside().Cells() {
			if *r.kind(c) == board.Free && !spared[c] && (joined[part] || c != corridor.Mouth) {
				*r.kind(c), r.sealed = board.Blocked, true
			}
		}
		joined[part] = true
	}
}
