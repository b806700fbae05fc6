package editor

import (
	"slices"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// Play is a playtest. It walks on a copy of the level, in which what is picked up or opened vanishes.
type Play struct {
	game    *play.Game
	moments []play.Moment
	route   string // the moves between the moments
	steps   int    // the present moment; those after it are still to be replayed
	blocked string
	outlook Answer[Outlook]
	changed func()
}

func (p *Play) now() play.Moment { return p.moments[p.steps] }

// Cell returns where the player stands.
func (p *Play) Cell() level.Cell { return p.now().Cell }

// Held returns the count of an item.
func (p *Play) Held(item rule.Item) int { return p.game.Held(p.now().State, item) }

// Treasures returns the number that the player holds, and the number in the level.
func (p *Play) Treasures() (held, total int) { return p.game.Treasures(p.now().State) }

// Board returns the level without what was taken or opened, and with the gates as they stand.
func (p *Play) Board() *level.Level { return p.now().Board }

// Steps returns the number of moves made.
func (p *Play) Steps() int { return p.steps }

// Len returns the number of moves made and still to be replayed.
func (p *Play) Len() int { return len(p.route) }

// Won reports whether the player stands on an exit, with all the treasure.
func (p *Play) Won() bool { return p.game.Won(p.now().State) }

// Blocked says why the last move was not made or did not win, unless it was at a wall.
func (p *Play) Blocked() string { return p.blocked }

// Trail returns the cells walked so far.
func (p *Play) Trail() []level.Cell {
	cells := make([]level.Cell, p.steps+1)
	for i := range cells {
		cells[i] = p.moments[i].Cell
	}
	return cells
}

// Seek shows the moment after a number of moves, and keeps the later ones to be replayed.
func (p *Play) Seek(moves int) {
	p.steps, p.blocked = max(0, min(moves, p.Len())), ""
	p.changed()
}

// rewind goes back to a moment, and forgets the moves after it.
func (p *Play) rewind(steps int) {
	p.moments, p.route, p.steps = slices.Delete(p.moments, steps+1, len(p.moments)), p.route[:steps], steps
	if steps < p.outlook.Value.Move {
		p.outlook = Answer[Outlook]{}
	}
}
