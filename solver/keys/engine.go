package keys

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
	"mazewright/solver/internal/smallset"
)

// barriers is a set of door letters, the gates and single locks.
type barriers = dungeon.Barriers

const (
	allBarriers = smallset.Full
	allDoors    = barriers(level.AllLetters)
)

func lettersOf(set barriers) level.Letters { return level.Letters(set & allDoors) }

// engine answers the few questions of play that every analysis is built from. It divides a level into
// areas, in each of which all starts play alike.
type engine interface {
	// drawn returns the level's barriers and the letters of its keys.
	drawn() (barriers, level.Letters)
	areaAt(c level.Cell) int32
	// candidates returns the number of candidate starts in an area.
	candidates(area int) int
	// classifier returns a function that gives each area its verdict when only some barriers may open.
	// A call may overwrite the last one's result.
	classifier(m *budget.Meter) func(allowed barriers) []Verdict
	explorer(m *budget.Meter, area int32) explorer
	// nearestToExit returns the cells that lead to an exit through any barrier, nearest first.
	nearestToExit(m *budget.Meter) []grid.Index
	// meter is for the work without which a call has no answer. If the call has a time limit, timed ends
	// with it; otherwise it is nil.
	meter(ctx, timed context.Context) *budget.Meter
	suggest(t *editSearch)
	trial(m *budget.Meter, b board, from level.Cell) wallTrial
}

// explorer plays from one area. Once its meter has stopped, its results mean nothing.
type explorer interface {
	moveTo(area int32)
	wins(allowed barriers) bool
	// explore goes everywhere. With free, the allowed barriers need no key.
	explore(allowed barriers, free bool) reachable
	// reach is explore under the usual rules, with a test of whether a cell was reached.
	reach() (reachable, func(level.Cell) bool)
	// route needs the allowed barriers to be enough. It stops improving when timed stops.
	route(timed *budget.Meter, from level.Cell, allowed barriers) dungeon.Route
	// wayOut tells how to win through few barriers.
	wayOut(from level.Cell, steps quota) []Step
}

// reachable is what a player can get to, though in a dungeon perhaps not in one game.
type reachable struct {
	keys     level.Letters // picked up
	opened   barriers      // entered
	faced    barriers      // stood before
	treasure bool          // all of it
	exit     bool          // the player can win
}

func (r reachable) hasExit() bool { return r.exit }

// newEngine is the one place that picks between the two engines. The area graph assumes that every
// move can be undone and that no key is spent, and is much faster for it.
func newEngine(ctx context.Context, l *level.Level) (engine, error) {
	areas := new(areaGraph)
	if len(l.Marks(level.Stairs)) == 0 && areas.build(l) {
		return areas, nil
	}
	return newDungeonEngine(ctx, l)
}
