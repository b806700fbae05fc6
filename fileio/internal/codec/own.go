package codec

import (
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
)

// holds returns the capacity of the format. In someone else's symbols a grid has no lines of ours under it.
func (o Notation) holds() Capacity {
	holds := o.Format.Codec().Holds
	if holds.Symbols && len(o.Legend) > 0 {
		holds.Stairs, holds.Own = false, false
	}
	return holds
}

// keepsOwn reports whether t is an own tile that the format has a sign for.
func (c *Capacity) keepsOwn(l *level.Level, t level.Tile) bool {
	return c.Crates && l.Rule(t).Target && l.Rule(t).Only(rule.Target, rule.Starts)
}

// standIn returns the built-in tile that takes the place of an own one.
func (c *Capacity) standIn(l *level.Level, t level.Tile) level.Tile {
	switch r := l.Rule(t); {
	case c.BarriersAsWalls && l.BlocksEscape(t):
		return level.Wall
	case r.Starts:
		return c.tile(l, level.Start)
	case r.Wins:
		return c.tile(l, level.Exit)
	}
	return level.Floor
}

// Held returns p as a writer gets it: with no own tiles, crates, portals or areas, unless the format holds them.
func (o Notation) Held(p level.Pack) level.Pack {
	holds := o.holds()
	for i, l := range p.All() {
		if held := holds.withoutOwn(l); held != l {
			p = p.With(i, held)
		}
	}
	return p
}

func (c *Capacity) withoutOwn(l *level.Level) *level.Level {
	if c.Own || l.Version() < 3 {
		return l
	}
	// Taking things away cannot fail.
	plain, _ := l.WithOwnTiles(slices.DeleteFunc(l.OwnTiles(), func(own level.OwnTile) bool {
		t, _ := l.TileOf(own.Symbol)
		return !c.keepsOwn(l, t)
	}))
	if !c.Crates {
		plain, _ = plain.WithMarks(level.Crate, nil)
	}
	plain, _ = plain.WithMarks(level.Portal, nil)
	info := l.Info()
	info.Areas = nil
	draft := plain.WithInfo(info).Edit()
	for _, t := range l.Drawn() {
		if l.Kind(t).Own != nil && !c.keepsOwn(l, t) {
			standIn := c.standIn(l, t)
			for cell := range l.Find(t) {
				draft.Set(cell, standIn)
			}
		}
	}
	if c.BarriersAsWalls {
		for _, crate := range l.Marks(level.Crate) {
			draft.Set(crate, level.Wall)
		}
	}
	return draft.Level()
}

// dropOwn names what [Capacity.withoutOwn] takes away.
func (a *Audit) dropOwn(holds *Capacity) {
	l, drawn, undrawn := a.Level, a.Level.Drawn(), 0
	for _, kind := range l.OwnKinds() {
		switch t := kind.Tile; {
		case holds.keepsOwn(l, t):
		case slices.Contains(drawn, t):
			cells, n := a.Find(t)
			a.Add(DropsTiles, cells, "The own tile %q, on %s, would become %v, since the format has no such tile.",
				l.Name(t), words.Count(n, "cell"), holds.standIn(l, t))
		default:
			undrawn++
		}
	}
	if crates := l.Marks(level.Crate); len(crates) > 0 && holds.BarriersAsWalls {
		a.Add(DropsTiles, crates, "%s would become wall, since the format has none.", words.Count(len(crates), "crate"))
	} else if len(crates) > 0 && !holds.Crates {
		a.Add(DropsTiles, crates, "%s would be left out, since the format has none.", words.Count(len(crates), "crate"))
	}
	if ends := l.Marks(level.Portal); len(ends) > 0 {
		a.Add(DropsTiles, ends, "%s would be left out, since the format has none.", words.Count(len(ends)/2, "portal"))
	}
	if undrawn > 0 {
		a.Add(DropsDetails, nil, "%s, not drawn anywhere, would be left out.", words.Count(undrawn, "own tile"))
	}
	if n := len(l.Info().Areas); n > 0 {
		a.Add(DropsDetails, nil, "%s would be left out.", words.Count(n, "named area"))
	}
}
