// Package engine is what package keys asks of a search of play. Each engine has a function Accepts, and
// is given only levels of which it knows every clause; so a rule that it lacks is never taken for floor.
//
// Every search takes a meter. Once that has stopped, a result means nothing unless it says otherwise.
package engine

import (
	"sort"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/smallset"
)

// Verdict says what kind of start a cell is. Its value is the verdict's digit in a map.
type Verdict uint8

// The verdicts.
const (
	NoVerdict  Verdict = iota // the cell is not a candidate: a wall, exit, key or door
	Valid                     // play can win, but only by opening a barrier
	Boring                    // play can win without opening any
	Unsolvable                // no play wins
	Unknown                   // the budget ran out first; no engine returns it
)

// String returns "valid", "boring", "unsolvable", "unsettled" or "not a start".
func (v Verdict) String() string {
	return [...]string{"not a start", "valid", "boring", "unsolvable", "unsettled"}[v]
}

// VerdictOf returns the verdict of a start that wins, or not, with no barrier and with all.
func VerdictOf(winsWithNone, winsWithAll bool) Verdict {
	switch {
	case winsWithNone:
		return Boring
	case winsWithAll:
		return Valid
	}
	return Unsolvable
}

// Surveyor divides a level into areas, in each of which all starts play alike. It never changes,
// so goroutines may share it.
type Surveyor interface {
	// Area returns the area in which play from c begins.
	Area(c level.Cell) int32
	// Candidates returns the number of candidate starts in an area.
	Candidates(area int) int
	// Classifier returns a function that gives each area with candidates its verdict when only some
	// barriers may open. A call may overwrite the last one's result.
	Classifier(m *budget.Meter) func(allowed Set) []Verdict
	Explorer(m *budget.Meter) Explorer
}

// Explorer plays from areas, again and again.
type Explorer interface {
	Wins(area int32, allowed Set) bool
	// Explore goes everywhere. With free, the allowed barriers need nothing.
	Explore(area int32, allowed Set, free bool) Reach
	// Entered returns the cells that the last Explore entered, exits apart.
	Entered() play.Cells
}

// Engine answers every question of play.
type Engine interface {
	Surveyor
	// Route looks for the shortest way to win, beginning with one that is known, if any. The result holds
	// even if the meter stops.
	Route(m *budget.Meter, from level.Cell, allowed Set, known Route, effort Effort) Route
	// Tour is Route for a walk that takes every treasure, and one of each of [Parts.Lasting].
	Tour(m *budget.Meter, from level.Cell) Route
	// Softlock returns moves from a solvable cell whose last leaves the player stuck, or "" if there are none.
	// The effort goes into making them few.
	Softlock(m *budget.Meter, from level.Cell, effort Effort) string
	// ShortestSoftlock improves on a known way to get stuck. Its result holds even if the meter stops, and
	// is the shortest if not.
	ShortestSoftlock(m *budget.Meter, from level.Cell, known string) string
	// CanWin returns a test of whether play from a state can win, with some cells waived as in [play.Variant].
	CanWin(m *budget.Meter, waived play.Cells) func(play.State) bool
	// ReachAfter returns the cells that play can still enter from a state, exits apart.
	ReachAfter(m *budget.Meter, s play.State) play.Cells
}

// FirstStuck returns the index of the first state of a game from which no win is possible, or
// len(states) if the last can still win.
func FirstStuck(states []play.State, canWin func(play.State) bool) int {
	if canWin(states[len(states)-1]) {
		return len(states)
	}
	return sort.Search(len(states), func(i int) bool { return !canWin(states[i]) })
}

// Set holds barriers or keys, as [Parts] numbers them.
type Set = smallset.Set

// All holds every barrier.
const All = smallset.Full

// Reach is all that play from one area can come to, though perhaps not in one game.
type Reach struct {
	Keys      Set  // entered
	AllCopies Set  // keys that are entered on each of their cells; an engine for which Entered is quick leaves it empty
	Opened    Set  // barriers entered
	Faced     Set  // barriers stood before
	Treasure  bool // every treasure can be picked up
	Wins      bool
}

// Effort is how hard to try for a short route: the widest beam, for an engine that has one.
type Effort int

// The efforts.
const (
	Any      Effort = 0 // the first route will do
	Quick    Effort = 4
	Thorough Effort = 1 << 24 // memory runs out first
)

// Route is the best that a search found.
type Route struct {
	Found      bool
	Moves      string
	AtLeast    int  // no route has fewer moves
	Impossible bool // it is proved that there is none
}

// Shortest reports whether the route is proved shortest.
func (r Route) Shortest() bool { return r.Found && r.AtLeast == len(r.Moves) }
