package editor

import (
	"cmp"

	"mazewright/level"
	"mazewright/level/rule"
)

// Ink is what the tools put down: a built-in tile, an own tile, or else a mark on top of the tiles.
// An own tile belongs to no level, and is added to the one that it is first painted on.
type Ink struct {
	Tile level.Tile
	Own  level.OwnTile
	Mark level.Mark
}

// TileInk returns the ink that paints a built-in tile.
func TileInk(t level.Tile) Ink { return Ink{Tile: t} }

// OwnInk returns the ink that paints an own tile.
func OwnInk(own level.OwnTile) Ink { return Ink{Own: own} }

// MarkInk returns the ink that places m.
func MarkInk(m level.Mark) Ink { return Ink{Mark: m} }

// InkOf returns the ink that paints a tile of l.
func InkOf(l *level.Level, t level.Tile) Ink {
	if own := l.Kind(t).Own; own != nil {
		return OwnInk(*own)
	}
	return TileInk(t)
}

// IsOwn reports whether the ink is an own tile.
func (i Ink) IsOwn() bool { return i.Own != level.OwnTile{} }

// IsMark reports whether the ink is a mark.
func (i Ink) IsMark() bool { return i.Tile == 0 && !i.IsOwn() }

// IsPaired reports whether the ink takes two cells: stairs, or a portal.
func (i Ink) IsPaired() bool { return i.IsMark() && i.Mark.IsPaired() }

// Is reports whether two inks paint the same thing.
func (i Ink) Is(other Ink) bool {
	return i.Tile == other.Tile && i.Mark == other.Mark && i.IsOwn() == other.IsOwn() && i.Own.Anonymous() == other.Own.Anonymous()
}

func (i Ink) String() string {
	switch {
	case i.IsMark():
		return i.Mark.String()
	case i.IsOwn():
		return cmp.Or(i.Own.Name, "tile "+string(i.Own.Symbol))
	}
	return i.Tile.String()
}

// Rule returns the rule of the ink's tile. That of a mark is empty.
func (i Ink) Rule() *rule.Rule {
	if r, err := rule.Parse(i.Own.Rule); i.IsOwn() && err == nil {
		return r
	}
	return i.Tile.Rule()
}

// On returns l with the ink's tile at hand, and that tile.
func (i Ink) On(l *level.Level) (*level.Level, level.Tile, error) {
	if !i.IsOwn() {
		return l, i.Tile, nil
	}
	l, err := l.Adopt(i.Own)
	if err != nil {
		return nil, 0, err
	}
	t, _ := l.TileLike(i.Own)
	return l, t, nil
}

// ExplainOn says what the ink's tile would do among those of l.
func (i Ink) ExplainOn(l *level.Level) string {
	if l, t, err := i.On(l); err == nil {
		return l.Explain(t)
	}
	return i.Rule().Explain()
}

// Arrow returns the direction of a one-way tile or a conveyor, or 0.
func (i Ink) Arrow() level.Direction {
	return cmp.Or(i.Tile.Kind().Arrow, level.DirectionOf(i.Rule().Carries))
}

// turned returns the ink with its directions turned.
func (i Ink) turned(f transform) Ink {
	if i.IsOwn() {
		return OwnInk(i.Own.Turned(f.direction))
	}
	i.Tile = f.tile(i.Tile)
	return i
}

// Clockwise returns the ink after a quarter turn. One that has no direction stays as it is.
func (i Ink) Clockwise() Ink { return i.turned(clockwise) }

// Turns returns the ink after 0, 1, 2 and 3 quarter turns.
func (i Ink) Turns() [4]Ink {
	turns := [4]Ink{i}
	for n := range turns[1:] {
		turns[n+1] = turns[n].Clockwise()
	}
	return turns
}

// pointing returns an ink that has an arrow, turned so that it points one way.
func (i Ink) pointing(d level.Direction) Ink {
	for n := 0; n < 3 && i.Arrow() != d; n++ {
		i = i.Clockwise()
	}
	return i
}
