// Package room designs the longest room: walls, a start and an end that make the shortest walk
// between the two as long as possible. It works on a whole level or a selection, from scratch or
// around what is drawn. Doors count as open throughout. Portals, crates, ice and the like are refused.
//
// docs/algorithms/room.md describes the method.
package room

import (
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/outcome"
)

// DefaultBudget is how long a search lasts when [Options] sets no budget.
const DefaultBudget = 10 * time.Second

// Options says what to design. The zero value designs the whole level around what is drawn.
type Options struct {
	// Area is the selection to design. If it is empty, the whole level is designed.
	Area level.Rect

	// FromScratch clears the area first, but for walls that part two floors. Otherwise its walls stay, its start and exit are
	// the ends, and its waypoints, keys, doors and marked cells lie on the route. Those of a game's objects always do.
	FromScratch bool

	// Exit picks one of [Ends].Exits; the area's other exits count as floor. Nil picks the default.
	Exit *level.Cell

	// From and To pick, among [Ends].Corridors, where the route enters and leaves a selection. Nil picks the
	// default. From is ignored if the selection holds the start, and To if it holds an exit.
	From, To *Corridor

	// Budget limits the search, which ends sooner if it proves its design best. Zero means [DefaultBudget].
	// If nothing but the ends must be on the route, even the shortest budget is stretched to a first design.
	Budget time.Duration

	// Progress, if set, hears of the first design at once, and then several times a second.
	// It is called on the goroutine that called [Solve], and should return quickly.
	Progress func(Progress)
}

// Progress is the state of a running search.
type Progress struct {
	Best       *Design // nil until there is one
	UpperBound int     // no design has a greater distance
	Fraction   float64 // of the budget that is spent, from 0 to 1
}

// Design is a room that has passed [Check]. It never changes once it is reported.
type Design struct {
	Distance   int  // moves from one end to the other
	Proved     bool // no design is longer
	UpperBound int  // no design has a greater distance; equal to Distance if Proved

	Area  level.Rect   // the part of the level that was designed
	Route []level.Cell // every open cell of the area, from the start's end to the exit's

	// Level is the level with the design applied. An end that was not drawn and is not at a corridor
	// becomes the start or the exit, unless the level has that outside the area.
	Level *level.Level

	CutOff       []Corridor   // corridors that no longer open into the area
	RemovedExits []level.Cell // exits that were not picked, and are gone from Level

	// Erased counts what a design from scratch clears besides walls and ends, in words: "2 doors", "1 key".
	Erased []string

	// LevelDistance is what [Measure] finds in Level, or 0 if it finds no route.
	LevelDistance int
	// Bypassed is set if that route misses some of the design, by a way outside the area.
	Bypassed bool

	alongRoute bool
}

// Rows returns the area in room notation: S and E for the ends, # for walls, and . for the rest of the route.
func (d *Design) Rows() []string {
	cols := d.Area.Cols()
	text := slices.Repeat([]byte{byte(level.Wall)}, d.Area.Rows()*cols)
	put := func(c level.Cell, char byte) {
		c = c.Sub(d.Area.Min)
		text[c.Row*cols+c.Col] = char
	}
	for _, c := range d.Route {
		put(c, byte(level.Floor))
	}
	put(d.Route[0], 'S')
	put(d.Route[len(d.Route)-1], 'E')
	rows := make([]string, d.Area.Rows())
	for r := range rows {
		rows[r] = string(text[r*cols : (r+1)*cols])
	}
	return rows
}

// Solve returns the longest design that it finds within the budget.
//
// If ctx ends first, Solve returns the best design so far and no error, or ctx's error if it has none.
// Any other lack of a design is an [outcome.Failure]: Impossible if that is proved, OverBudget if time ran
// out, and Lacking if the options name an area, exit or corridor that the level does not have, or the area
// keeps something that a room cannot allow for.
//
// In an area of up to 12 by 100 cells, a design that is proved best is the same on every run and every machine.
func Solve(ctx context.Context, l *level.Level, o Options) (*Design, error) {
	var d *Design
	first, err := begin(ctx, l, o, false)
	if err == nil {
		d, err = first.solve()
	}
	if outcome.KindOf(err) != outcome.Impossible || o.Area.Empty() {
		return d, err
	}
	// Sealing the edge of a selection can shut out even the route that crosses it now.
	second, again := begin(ctx, l, o, true)
	if again == nil && first.request != nil && slices.Equal(first.board.Kinds, second.board.Kinds) {
		return nil, err
	}
	if again == nil {
		second.began = first.began // both share one budget
		d, again = second.solve()
	}
	if outcome.KindOf(again) == outcome.Impossible {
		return nil, err
	}
	return d, again
}
