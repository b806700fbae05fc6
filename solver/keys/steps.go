package keys

import (
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/level/play"
)

// Step is an event on a route: taking treasure or a key that it goes on to use, first opening a door
// with some letter, opening a lock, pulling a lever, or reaching the exit.
type Step struct {
	Tile level.Tile
	Cell level.Cell
	Move int // the number of moves made on arriving, so also an index of [Walkthrough.Cells]
}

// String returns "take a", "open A", "pull the lever" or "reach the exit".
func (s Step) String() string {
	switch {
	case s.Tile.IsKey():
		return "take " + string(rune(s.Tile))
	case s.Tile.IsDoor():
		return "open " + string(rune(s.Tile))
	case s.Tile == level.Lock:
		return "open the lock"
	case s.Tile == level.Lever:
		return "pull the lever"
	case s.Tile.Rule().Once:
		return fmt.Sprintf("take the %v", s.Tile)
	}
	return "reach the exit"
}

// stepsAlong returns the events of a legal route. With everyKey it lists the letters that open nothing too.
func stepsAlong(l *level.Level, from level.Cell, route string, everyKey bool) (steps []Step) {
	game := play.New(l)
	var met [256]int
	before, _ := game.Begin(from)
	move := 0
	_, _ = game.Follow(from, route, func(s play.State) { // a fault only ends the list early
		t := l.At(s.Cell).PlaysAs()
		before.Cell = s.Cell
		changed := !t.Kind().Lettered && (s != before || move == 0 && t.Rule().Once)
		if changed || t.Kind().Lettered && met[t] == 0 || game.Won(s) {
			met[t]++
			steps = append(steps, Step{t, s.Cell, move})
		}
		before, move = s, move+1
	})
	toSpend := met[level.Lock]
	return slices.DeleteFunc(steps, func(step Step) bool {
		if step.Tile == level.SmallKey {
			toSpend--
			return toSpend < 0
		}
		return step.Tile.IsKey() && !everyKey && met[level.Door(step.Tile.Letter())] == 0
	})
}

// eventsOf returns the steps of a route as [Why] lists them: without the exit or the numbers of moves.
func eventsOf(steps []Step) (events []Step) {
	for _, step := range steps {
		if step.Tile != level.Exit {
			events = append(events, Step{Tile: step.Tile, Cell: step.Cell})
		}
	}
	return events
}

// cellsAlong returns where a player stands after each number of moves. l may be nil if they take no stairs.
func cellsAlong(l *level.Level, from level.Cell, route string) []level.Cell {
	cells := append(make([]level.Cell, 0, len(route)+1), from)
	for i, move := range []level.Direction(route) {
		next := cells[i].Step(move)
		if move == level.TakeStairs && l != nil {
			next, _ = l.OtherEnd(cells[i])
		}
		cells = append(cells, next)
	}
	return cells
}
