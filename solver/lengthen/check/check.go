// Package check judges the walls that are added to lengthen a walk, and measures the walk. It plays the
// level move by move, and shares no code with the search for walls.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/outcome"
)

// Rules says which walk counts, and where walls may go.
type Rules struct {
	Starts    []level.Cell // the walk begins on whichever is best for the player
	Via       []level.Cell // checkpoints, in order
	Area      level.Rect
	Protected []level.Rect // where none may
	MaxWalls  int
	Tidy      bool // each wall is in a straight run that begins at a drawn wall or the edge
}

// Checker judges designs for one level. It may be used from several goroutines.
type Checker struct {
	Unsolvable bool         // no walk wins without added walls, which on ice is no bar to some that do
	Before     Walk         // a shortest winning walk without added walls
	Kept       []level.Cell // the tiles and marks that play reaches, and must go on reaching

	level    *level.Level
	rules    Rules
	reserved map[level.Cell]bool // marks, starts and checkpoints
	ownPlay  *Checker            // of the level as it is played from its own start, if the rules differ from that
	softlock bool                // there is one already
	large    atomic.Bool         // too many states to visit one by one for each design
}

// Rejection is why walls are no design, though each stands where a wall may.
type Rejection struct {
	Reason   string
	Softlock bool       // nothing else is wrong, so more walls might mend it
	Stuck    *Walk      // a way into the softlock, if one is known
	Win      *Walk      // a shortest winning walk, if one is known
	Touched  play.Cells // if known, those on which one more wall could change play
}

func (r *Rejection) Error() string { return r.Reason }

// ErrUntidy rejects a design with a wall that is in no straight run from a drawn one.
var ErrUntidy error = &Rejection{Reason: "a wall is joined to none that is drawn"}

// The memory that visiting every state may take: where the dungeon solver can stand in, and where it cannot.
const (
	quickMemory = 8 << 20
	fullMemory  = 400 << 20
)

// New measures l as it is. The error is ctx's, or an [outcome.Failure] if l has no winning walk to lengthen.
func New(ctx context.Context, l *level.Level, rules Rules) (*Checker, error) {
	c := &Checker{level: l, rules: rules, reserved: map[level.Cell]bool{}}
	marked := l.Marked()
	for _, cell := range slices.Concat(marked, rules.Starts, rules.Via) {
		c.reserved[cell] = true
	}
	found, err := c.survey(ctx, l)
	switch {
	case err != nil:
		return nil, err
	case found.win != nil:
		c.Before, c.softlock = *found.win, found.softlock
	case l.Has((*rule.Rule).Forces) && rules.MaxWalls > 0:
		c.Before, c.softlock, c.Unsolvable = Walk{From: rules.Starts[0]}, true, true
	default:
		return nil, c.unsolvable()
	}
	for _, t := range l.Drawn() {
		if r := l.Rule(t); !isPlain(l, t) && !r.Wins && !r.Wall {
			marked = slices.AppendSeq(marked, l.Find(t))
		}
	}
	c.Kept = slices.DeleteFunc(marked, func(cell level.Cell) bool { return !found.reaches(cell) })
	start, hasStart := l.Start()
	if hasStart && (len(rules.Via) > 0 || !slices.Equal(rules.Starts, []level.Cell{start})) {
		c.ownPlay, err = New(ctx, l, Rules{Starts: []level.Cell{start}, Area: rules.Area, MaxWalls: rules.MaxWalls})
		if err != nil && outcome.KindOf(err) != outcome.Impossible {
			return nil, err
		}
		if c.ownPlay != nil && c.ownPlay.Unsolvable {
			c.ownPlay = nil
		}
	}
	return c, nil
}

// isPlain reports whether t is floor, or ice that has no other rule.
func isPlain(l *level.Level, t level.Tile) bool {
	return t == level.Floor || l.Rule(t).Slides && l.Rule(t).Only(rule.Slides)
}

// MayWall reports whether a wall may be added on a cell.
func (c *Checker) MayWall(cell level.Cell) bool {
	return c.rules.Area.Contains(cell) && isPlain(c.level, c.level.At(cell)) && !c.reserved[cell] &&
		!slices.ContainsFunc(c.rules.Protected, func(r level.Rect) bool { return r.Contains(cell) })
}

func (c *Checker) unsolvable() error {
	reason := "no walk from the start wins, so there is none to lengthen; make the level solvable first"
	if len(c.rules.Via) > 0 {
		reason = "no walk from the start passes the checkpoints in order and then wins; move a checkpoint, or open a way"
	}
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: slices.Concat(c.rules.Starts[:1], c.rules.Via)}
}

// Measure returns a shortest winning walk once the walls are added. If they spoil the level, the error is a [*Rejection].
func (c *Checker) Measure(ctx context.Context, walls []level.Cell) (Walk, error) {
	if len(walls) > c.rules.MaxWalls {
		return Walk{}, fmt.Errorf("%d walls are more than the %d allowed", len(walls), c.rules.MaxWalls)
	}
	d := c.level.Edit()
	for _, cell := range walls {
		if d.At(cell) == level.Wall || !c.MayWall(cell) {
			return Walk{}, &level.CellError{Cell: cell, Reason: "no wall may go here"}
		}
		d.Set(cell, level.Wall)
	}
	if c.rules.Tidy && slices.ContainsFunc(walls, func(cell level.Cell) bool { return !c.isJoined(d, cell) }) {
		return Walk{}, ErrUntidy
	}
	found, err := c.survey(ctx, d.Level())
	if err != nil {
		return Walk{}, err
	}
	rejection := &Rejection{Win: found.win, Touched: found.touched}
	if found.win == nil {
		rejection.Reason = "the level can no longer be won"
		return Walk{}, rejection
	}
	for _, cell := range c.Kept {
		if !found.reaches(cell) {
			rejection.Reason = fmt.Sprintf("play no longer reaches %v", cell)
			return Walk{}, rejection
		}
	}
	if found.softlock && !c.softlock {
		rejection.Reason, rejection.Softlock, rejection.Stuck = "the player can now get stuck", true, found.stuck
		return Walk{}, rejection
	}
	if c.ownPlay != nil {
		_, err = c.ownPlay.Measure(ctx, walls)
		if other, ok := errors.AsType[*Rejection](err); ok {
			other.Win, other.Touched = found.win, nil
		}
	}
	return *found.win, err
}

// isJoined reports whether a straight run of added walls leads from a cell to a drawn wall.
func (c *Checker) isJoined(designed *level.Draft, cell level.Cell) bool {
	for _, d := range level.Directions() {
		for at := cell; designed.At(at) == level.Wall; at = at.Step(d) {
			if c.level.At(at) == level.Wall {
				return true
			}
		}
	}
	return false
}

// survey also replays the winning walk that it returns.
func (c *Checker) survey(ctx context.Context, l *level.Level) (found survey, err error) {
	game, canDelegate := NewGame(l, c.rules.Via), c.canDelegate()
	meter := budget.New(ctx, fullMemory)
	if canDelegate {
		meter = budget.New(ctx, quickMemory)
	}
	if !c.large.Load() {
		found = explore(meter, game, c.rules.Starts)
		err = meter.Err()
	}
	if c.large.Load() || errors.Is(err, budget.ErrMemory) {
		if !canDelegate {
			return found, errUnsettled
		}
		c.large.Store(true)
		found, err = delegate(ctx, l, c.rules.Starts)
	}
	if err != nil || found.win == nil {
		return found, err
	}
	last, err := game.Follow(*found.win, func(State) {})
	if err == nil && !game.Won(last) {
		err = errors.New("the walk does not win")
	}
	return found, err
}
