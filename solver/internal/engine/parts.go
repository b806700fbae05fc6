package engine

import (
	"slices"
	"sync"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/smallset"
)

const (
	// None is the number of no barrier or key.
	None = -1
	// Last stands for itself and all further barriers, if a level has more than a set can hold.
	Last = smallset.Size - 1
)

// Parts numbers a level's barriers and keys, in each case with the letters first.
//
// A barrier is what can be kept shut, to ask what it is for: the crates, all cells of a tile that needs
// something, or one cell of a tile that spends. A key is a tile that acts on an item, other than treasure.
type Parts struct {
	Level          *level.Level
	Game           func() *play.Game
	Barriers, Keys Set // those that are drawn
	Crates         int // their barrier, or None
	Locks          Set // the barriers that are one cell

	barrierTiles, keyTiles [smallset.Size]level.Tile
	barrierOf, keyOf       [256]int8
	lockCells              [smallset.Size]level.Cell
}

// NewParts returns the parts of l.
func NewParts(l *level.Level) *Parts {
	p := &Parts{Level: l, Game: sync.OnceValue(func() *play.Game { return play.New(l) }), Crates: None}
	for t := range p.barrierOf {
		p.barrierOf[t], p.keyOf[t] = None, None
	}
	for letter := range level.AllLetters.All() {
		p.barrierTiles[letter], p.keyTiles[letter] = level.Door(letter), level.Key(letter)
	}
	barriers, keys := level.LetterCount, level.LetterCount
	number := func(t level.Tile, count *int) int {
		if l.Kind(t).Lettered {
			return int(t.Letter())
		}
		*count++
		return min(*count-1, Last)
	}
	if len(l.Marks(level.Crate)) > 0 {
		p.Crates = number(0, &barriers)
		p.Barriers = p.Barriers.With(p.Crates)
	}
	for _, t := range l.Drawn() {
		r := l.Rule(t)
		if r.IsBarrier() && !r.Has(rule.Spends) {
			b := number(t, &barriers)
			p.Barriers, p.barrierTiles[b], p.barrierOf[t] = p.Barriers.With(b), t, int8(b)
		}
		if r.Has(rule.Gives, rule.Sets, rule.Clears, rule.Toggles, rule.Presses) && !r.MustTake && keys <= Last {
			k := number(t, &keys)
			p.Keys, p.keyTiles[k], p.keyOf[t] = p.Keys.With(k), t, int8(k)
		}
	}
	for _, c := range l.Where(func(r *rule.Rule) bool { return r.Has(rule.Spends) }) {
		t := l.At(c)
		b := number(t, &barriers)
		p.Barriers, p.barrierTiles[b], p.lockCells[b], p.barrierOf[t] = p.Barriers.With(b), t, c, Last
		if p.Locks = p.Locks.With(b); barriers > smallset.Size {
			p.Locks = p.Locks.Without(Last)
		}
	}
	return p
}

// BarrierAt returns the barrier that the tile on c belongs to, or [None].
func (p *Parts) BarrierAt(c level.Cell) int {
	b := int(p.barrierOf[p.Level.At(c)])
	if b == Last {
		for lock := range p.Locks.All() {
			if p.lockCells[lock] == c {
				return lock
			}
		}
	}
	return b
}

// BarrierTile returns the tile of a barrier: one of them for [Last], and zero for the crates.
func (p *Parts) BarrierTile(barrier int) level.Tile { return p.barrierTiles[barrier] }

// BarrierCells returns the cells of a barrier, in reading order.
func (p *Parts) BarrierCells(barrier int) []level.Cell {
	switch {
	case barrier == p.Crates:
		return slices.SortedFunc(slices.Values(p.Level.Marks(level.Crate)), level.Cell.Compare)
	case p.Locks.Has(barrier):
		return []level.Cell{p.lockCells[barrier]}
	case barrier == Last:
		return slices.DeleteFunc(p.Level.Where((*rule.Rule).IsBarrier), func(c level.Cell) bool { return p.BarrierAt(c) != Last })
	}
	return slices.Collect(p.Level.Find(p.barrierTiles[barrier]))
}

// PassedOn returns the barriers that a route passes.
func (p *Parts) PassedOn(from level.Cell, route string) (set Set) {
	game := p.Game()
	s, _ := game.Begin(from)
	var motion play.Motion
	for _, move := range []level.Direction(route) {
		s, _ = game.Move(s, move, &motion)
	}
	for _, c := range motion.Player {
		if barrier := p.BarrierAt(c); barrier != None {
			set = set.With(barrier)
		}
	}
	if motion.Crate != nil {
		set = set.With(p.Crates)
	}
	return set
}

// KeyOf returns the number of a tile as a key, or [None].
func (p *Parts) KeyOf(t level.Tile) int { return int(p.keyOf[t]) }

// KeyTile returns the tile of a key.
func (p *Parts) KeyTile(key int) level.Tile { return p.keyTiles[key] }

// Lasting returns the drawn keys of which one is as good as many, and that alone supply their item.
func (p *Parts) Lasting() []level.Tile {
	drawn := p.Level.Drawn()
	return slices.DeleteFunc(slices.Clone(drawn), func(t level.Tile) bool {
		return !play.IsLastingKey(p.Level, t, drawn) || slices.ContainsFunc(drawn, func(other level.Tile) bool {
			return other != t && p.Level.Rule(other).Supplies(p.Level.Rule(t).Effects[0].Item)
		})
	})
}

// Variant returns the rules under which only some barriers open. With free they need nothing.
func (p *Parts) Variant(allowed Set, free bool) play.Variant {
	v := play.Variant{FixedCrates: p.Crates != None && !allowed.Has(p.Crates)}
	if shut := p.Barriers &^ allowed; shut != 0 {
		v.Shut = func(c level.Cell) bool { b := p.BarrierAt(c); return b != None && shut.Has(b) }
	}
	if free {
		v.Waived = func(c level.Cell) bool { return p.BarrierAt(c) != None }
	}
	return v
}

// Letters returns the letters among some barriers or keys.
func Letters(set Set) level.Letters { return level.Letters(set) & level.AllLetters }
