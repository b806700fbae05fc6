package editor

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
)

// Play is a playtest. It walks on a copy of the level, in which what is picked up or opened vanishes.
type Play struct {
	game    *play.Game
	moments []moment
	route   string // the moves between the moments
	steps   int    // the present moment; those after it are still to be replayed
	blocked string
	outlook Answer[Outlook]
	changed func()
}

// moment is the state after a number of moves.
type moment struct {
	play.State
	board *level.Level
}

func (p *Play) now() moment { return p.moments[p.steps] }

// Cell returns where the player stands.
func (p *Play) Cell() level.Cell { return p.now().Cell }

// Keys returns the keys that the player holds.
func (p *Play) Keys() level.Letters { return p.now().Keys }

// SmallKeys returns the number that the player holds.
func (p *Play) SmallKeys() int { return p.now().SmallKeys }

// Treasures returns the number that the player holds, and the number in the level.
func (p *Play) Treasures() (held, total int) { return p.now().Treasures, p.game.Treasures() }

// Board returns the level without what was taken or opened, and with the gates as they stand.
func (p *Play) Board() *level.Level { return p.now().board }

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

// record adds the moment of a state.
func (p *Play) record(s play.State) {
	board := p.game.Level()
	if len(p.moments) > 0 {
		board = p.moments[len(p.moments)-1].board
	}
	p.moments = append(p.moments, moment{s, play.Enter(board, s.Cell)})
}

// rewind goes back to a moment, and forgets the moves after it.
func (p *Play) rewind(steps int) {
	p.moments, p.route, p.steps = slices.Delete(p.moments, steps+1, len(p.moments)), p.route[:steps], steps
	if steps < p.outlook.Value.Move {
		p.outlook = Answer[Outlook]{}
	}
}

// hint returns what to tell a player who has just tried a move.
func (p *Play) hint(move level.Direction, obstacle play.Obstacle) string {
	l := p.game.Level()
	held, total := p.Treasures()
	switch {
	case obstacle == play.Door:
		to, _ := play.Destination(l, p.Cell(), move)
		letter := l.At(to).Letter()
		return fmt.Sprintf("Door %v needs %v.", letter, level.Key(letter))
	case obstacle == play.Lock:
		return "The lock needs a small key."
	case obstacle == play.Gate:
		return "The gate is shut. A lever opens it."
	case obstacle == play.Arrow:
		return "That is against the arrow."
	case l.At(p.Cell()) == level.Exit && held < total:
		return fmt.Sprintf("The exit needs %s.", words.Count(total-held, "more treasure"))
	}
	return ""
}
