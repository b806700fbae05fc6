package editor

import (
	"errors"
	"fmt"
	"slices"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// OwnTiles is the own tiles of all the pack's levels. Those that differ only in their symbols count as one,
// so changing or deleting one does so in every level.
type OwnTiles struct {
	e      *Editor
	tables []*level.Kind // the last row of each level's table, which tells it from any other
	index  int
	all    []Swatch
}

// Swatch is an own tile and its picture.
type Swatch struct {
	Ink
	Picture sprite.Picture

	level *level.Level // one that has it
}

// Explain says what the tile does.
func (s Swatch) Explain() string { return s.ExplainOn(s.level) }

// All returns the tiles in the order of the pack. The list is replaced, never changed, when they or their pictures change.
func (o *OwnTiles) All() []Swatch { return o.all }

// update lists the tiles afresh if they have changed, and moves the ink off one that has gone.
func (o *OwnTiles) update() {
	pack, tables := o.e.Pack(), make([]*level.Kind, 0, len(o.tables))
	for _, l := range pack.All() {
		if own := l.OwnKinds(); len(own) > 0 {
			tables = append(tables, own[len(own)-1])
		}
	}
	if slices.Equal(tables, o.tables) && (o.index == o.e.Index() || len(tables) == 0) {
		return
	}
	ink := o.e.Palette.ink
	wasListed := o.has(ink)
	o.tables, o.index, o.all = tables, o.e.Index(), nil
	places := map[level.OwnTile]int{}
	for i, l := range pack.All() {
		var pictures *sprite.Set
		for _, kind := range l.OwnKinds() {
			place, listed := places[kind.Own.Anonymous()]
			if !listed {
				place, places[kind.Own.Anonymous()], o.all = len(o.all), len(o.all), append(o.all, Swatch{})
			}
			if !listed || i == o.index {
				if pictures == nil {
					pictures = sprite.OfTiles(l)
				}
				o.all[place] = Swatch{OwnInk(*kind.Own), pictures[kind.Tile], l}
			}
		}
	}
	if wasListed && !o.has(ink) && !IsReadyMade(ink) {
		l := o.e.committed()
		t, ok := l.TileOf(ink.Own.Symbol)
		if !ok {
			t = level.Wall
		}
		o.e.Palette.choose(InkOf(l, t))
	}
}

func (o *OwnTiles) has(ink Ink) bool {
	return slices.ContainsFunc(o.all, func(s Swatch) bool { return s.Is(ink) })
}

var readyMade = func() []Ink {
	conveyors := OwnInk(level.Conveyor).Turns()
	return append(conveyors[:], OwnInk(level.Target), OwnInk(level.Hole), OwnInk(level.Ice), OwnInk(level.Reset))
}()

// IsReadyMade reports whether an ink is one of the own tiles that the palette always has.
func IsReadyMade(ink Ink) bool { return slices.ContainsFunc(readyMade, ink.Is) }

// FreeSymbol returns a symbol that no level of the pack uses, nor any of some new tiles.
func (o *OwnTiles) FreeSymbol(besides ...level.OwnTile) rune {
	taken := map[rune]bool{}
	for _, l := range o.e.Pack().All() {
		for _, kind := range l.OwnKinds() {
			taken[kind.Own.Symbol] = true
		}
	}
	for _, tile := range besides {
		taken[tile.Symbol] = true
	}
	return level.FreeSymbol(func(symbol rune) bool { return taken[symbol] })
}

// Adding returns the level being edited with new tiles at hand, or says why it cannot have them.
func (o *OwnTiles) Adding(tiles ...level.OwnTile) (*level.Level, error) {
	for _, tile := range tiles {
		if err := o.checkName(tile.Name); err != nil {
			return nil, err
		}
	}
	l := o.e.committed()
	l, err := l.WithOwnTiles(append(l.OwnTiles(), tiles...))
	return l, withoutSymbol(err)
}

func (o *OwnTiles) checkName(name string) error {
	switch {
	case name == "":
		return errors.New("the tile needs a name")
	case slices.ContainsFunc(o.all, func(s Swatch) bool { return s.Own.Name == name }):
		return fmt.Errorf("the pack has a tile named %q already; choose another name", name)
	}
	return nil
}

// withoutSymbol shortens the error about a tile for someone who is looking at it.
func withoutSymbol(err error) error {
	if fault, ok := errors.AsType[*level.OwnTileError](err); ok {
		return errors.New(fault.Reason)
	}
	return err
}

// Add puts new tiles at hand, and makes the first the ink. Once that is placed, the ink moves on to the second.
func (o *OwnTiles) Add(tiles ...level.OwnTile) {
	l, err := o.Adding(tiles...)
	if err != nil {
		o.e.host.Refused(err)
		return
	}
	o.e.Apply("New tile "+tiles[0].Name, l)
	o.e.Palette.SetInk(OwnInk(tiles[0]))
	if len(tiles) > 1 {
		o.e.Palette.partner = tiles[1]
	}
}

// Changing returns the pack with next in place of old, or says why that cannot be. The tile's turned copies
// change along with it, and the tiles that shared its item and its colour keep sharing the colour.
func (o *OwnTiles) Changing(old, next level.OwnTile) (level.Pack, error) {
	pack := o.e.Pack()
	if next.Name != old.Name {
		if err := o.checkName(next.Name); err != nil {
			return pack, err
		}
	}
	olds, nexts, item := OwnInk(old).Turns(), OwnInk(next).Turns(), OwnInk(old).Rule().Subject().Item
	for i, l := range pack.All() {
		var err error
		if i == o.e.Index() && !o.has(olds[0]) { // a ready-made or turned tile that has not been painted yet
			l, err = l.Adopt(old)
		}
		if err == nil {
			l, err = l.Redefined(func(tile level.OwnTile) level.OwnTile {
				turn := slices.IndexFunc(olds[:], OwnInk(tile).Is)
				if turn < 0 {
					if item != "" && tile.Color == old.Color && OwnInk(tile).Rule().Subject().Item == item {
						tile.Color = next.Color
					}
					return tile
				}
				changed := nexts[turn].Own
				if turn > 0 || tile.Symbol != old.Symbol {
					changed.Symbol = tile.Symbol
				}
				return changed
			})
		}
		switch {
		case err != nil && i != o.e.Index():
			return pack, fmt.Errorf("in %s, which has this tile too: %w", LevelName(pack, i), withoutSymbol(err))
		case err != nil:
			return pack, withoutSymbol(err)
		}
		pack = pack.With(i, l)
	}
	return pack, nil
}

// Change replaces a tile throughout the pack, and makes the new one the ink.
func (o *OwnTiles) Change(old, next level.OwnTile) {
	pack, err := o.Changing(old, next)
	if err != nil {
		o.e.host.Refused(err)
	} else if o.e.commit("Change tile "+OwnInk(old).String(), pack, o.e.place) {
		o.e.Palette.SetInk(OwnInk(next))
	}
}

// Uses counts the cells of the pack on which a tile is drawn, and the levels that they are in.
func (o *OwnTiles) Uses(tile level.OwnTile) (cells, levels int) {
	for _, l := range o.e.Pack().All() {
		before := cells
		for _, kind := range l.OwnKinds() {
			if OwnInk(tile).Is(OwnInk(*kind.Own)) {
				for range l.Find(kind.Tile) {
					cells++
				}
			}
		}
		levels += min(1, cells-before)
	}
	return cells, levels
}

// Delete takes a tile out of the pack. Its cells become floor.
func (o *OwnTiles) Delete(tile level.OwnTile) {
	pack := o.e.Pack()
	for i, l := range pack.All() {
		if _, has := l.TileLike(tile); has {
			kept := slices.DeleteFunc(l.OwnTiles(), func(other level.OwnTile) bool { return OwnInk(tile).Is(OwnInk(other)) })
			pack = pack.With(i, must(l.WithOwnTiles(kept)))
		}
	}
	o.e.commit("Delete tile "+OwnInk(tile).String(), pack, o.e.place)
}
