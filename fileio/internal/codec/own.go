package codec

import (
	"mazewright/internal/words"
	"mazewright/level"
)

// holds returns the capacity of the format. In someone else's symbols a grid has no lines of ours under it.
func (o Notation) holds() Capacity {
	holds := o.Format.Codec().Holds
	if holds.Symbols && len(o.Legend) > 0 {
		holds.Stairs, holds.Own = false, false
	}
	return holds
}

// standIn returns the built-in tile that takes the place of an own one.
func (c *Capacity) standIn(l *level.Level, t level.Tile) level.Tile {
	switch r := l.Rule(t); {
	case r.Starts:
		return c.tile(l, level.Start)
	case c.BarriersAsWalls && l.BlocksEscape(t):
		return level.Wall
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
	plain, _ := l.WithOwnTiles(nil)
	plain, _ = plain.WithMarks(level.Crate, nil)
	plain, _ = plain.WithMarks(level.Portal, nil)
	info := l.Info()
	info.Areas = nil
	draft := plain.WithInfo(info).Edit()
	for _, t := range l.Drawn() {
		if l.Kind(t).Own != nil {
			standIn := c.standIn(l, t)
			for cell := range l.Find(t) {
				draft.Set(cell, standIn)
			}
		}
	}
	return draft.Level()
}

// dropOwn names what [Capacity.withoutOwn] takes away.
func (a *Audit) dropOwn(holds *Capacity) {
	l, undrawn := a.Level, len(a.Level.OwnTiles())
	for _, t := range l.Drawn() {
		if l.Kind(t).Own != nil {
			undrawn--
			cells, n := a.Find(t)
			a.Add(DropsTiles, cells, "The own tile %q, on %s, would become %v, since the format has no own tiles.",
				l.Name(t), words.Count(n, "cell"), holds.standIn(l, t))
		}
	}
	if crates := l.Marks(level.Crate); len(crates) > 0 {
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
