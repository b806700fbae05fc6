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

// Holding is an item that the player holds, or a switch that is on.
type Holding struct {
	Tile     level.Tile // that supplies it
	Count    int
	IsSwitch bool
}

// Held returns what the player holds, but for the treasure that a win needs.
func (p *Play) Held() (held []Holding) {
	l := p.game.Level()
	for _, item := range p.game.Items() {
		if n := p.game.Held(p.now().State, item); n > 0 {
			if t, _ := l.Supplier(item); !l.Rule(t).MustTake {
				held = append(held, Holding{t, n, l.IsSwitched(item)})
			}
		}
	}
	return held
}

// Targets returns the number that hold a crate, and the number in the level.
func (p *Play) Targets() (filled, total int) {
	targets := p.game.Level().Where(func(r *rule.Rule) bool { return r.Target })
	for _, c := range targets {
		if p.game.HasCrate(p.now().State, c) {
			filled++
		}
	}
	return filled, len(targets)
}

// Treasures returns the number that the player holds, and the number in the level.
func (p *Play) Treasures() (held, total int) { return p.game.Treasures(p.now().State) }

// Steps returns the number of moves made.
func (p *Play) Steps() int { return p.steps }

// Len returns the number of moves made and still to be replayed.
func (p *Play) Len() int { return len(p.route) }

// Won reports whether the player has won.
func (p *Play) Won() bool { return p.game.Won(p.now().State) }

// Blocked says why the last move was not made or did not win, unless it was at a wall.
func (p *Play) Blocked() string { return p.blocked }

// Trail returns the cells passed since a number of moves had been made, and the one where the player then stood.
func (p *Play) Trail(since int) []level.Cell {
	cells := []level.Cell{p.moments[since].Cell}
	for _, m := range p.moments[since+1 : p.steps+1] {
		cells = append(cells, m.Motion.Player...)
	}
	return cells
}

// Moment returns the moment after a number of moves, or the last.
func (p *Play) Moment(moves int) play.Moment { return p.moments[min(moves, p.Len())] }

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
