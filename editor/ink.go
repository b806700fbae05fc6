package editor

import (
	"fmt"

	"mazewright/level"
)

// Ink is what the tools put down: a tile, or a mark on top of the tiles.
type Ink struct {
	Tile level.Tile // 0 for a mark
	Mark level.Mark
}

// TileInk returns the ink that paints t.
func TileInk(t level.Tile) Ink { return Ink{Tile: t} }

// MarkInk returns the ink that places m.
func MarkInk(m level.Mark) Ink { return Ink{Mark: m} }

// IsMark reports whether the ink is a mark.
func (i Ink) IsMark() bool { return i.Tile == 0 }

func (i Ink) String() string {
	if i.IsMark() {
		return i.Mark.String()
	}
	return i.Tile.String()
}

// palette is the chosen ink, and how it moves on by itself after a door or key is placed.
type palette struct {
	ink    Ink
	letter level.Letter // of the door and key on offer
	fixed  bool         // the user chose the letter, so doors keep it
	offer  bool         // the ink is the key to the door just placed
}

func (p *palette) choose(ink Ink) {
	p.ink, p.offer = ink, false
	if ink.Tile.Kind().Lettered {
		p.letter = ink.Tile.Letter()
	}
}

// advance moves on after the ink was used to make l.
func (p *palette) advance(l *level.Level) {
	if !p.ink.Tile.Kind().Lettered {
		return
	}
	_, keys := l.Letters()
	switch {
	case p.ink.Tile.IsDoor() && !keys.Has(p.letter):
		p.ink, p.offer = TileInk(level.Key(p.letter)), true
	case p.offer || p.ink.Tile.IsDoor() && !p.fixed:
		p.fixed = false
		p.choose(TileInk(level.Door(nextDoor(l))))
	case !p.fixed:
		p.choose(TileInk(level.Key(nextKey(l))))
	}
}

// withdrawOffer goes back to the door, if undoing has taken away the door whose key is on offer.
func (p *palette) withdrawOffer(l *level.Level) {
	if !p.offer {
		return
	}
	if doors, _ := l.Letters(); !doors.Has(p.letter) {
		p.choose(TileInk(level.Door(p.letter)))
	}
}

// nextDoor returns the letter of a key that has no door, or else the first free letter.
func nextDoor(l *level.Level) level.Letter {
	doors, keys := l.Letters()
	return firstLetter(keys&^doors, level.AllLetters&^doors)
}

func nextKey(l *level.Level) level.Letter {
	doors, keys := l.Letters()
	return firstLetter(doors&^keys, level.AllLetters&^keys)
}

// firstLetter returns the first letter of the first set that has any, or A.
func firstLetter(sets ...level.Letters) level.Letter {
	for _, set := range sets {
		for letter := range set.All() {
			return letter
		}
	}
	return 0
}

// Ink returns what the tools put down.
func (e *Editor) Ink() Ink { return e.palette.ink }

// Letter returns the letter of the door and key in the palette.
func (e *Editor) Letter() level.Letter { return e.palette.letter }

// OffersKey reports whether the ink has become the key to the door just placed.
func (e *Editor) OffersKey() bool { return e.palette.offer }

// SetInk chooses exactly this ink, and a tool that uses it.
func (e *Editor) SetInk(ink Ink) { e.chooseInk(ink, ink.Tile.Kind().Lettered) }

// ChooseDoor chooses a door with the next free letter.
func (e *Editor) ChooseDoor() { e.chooseInk(TileInk(level.Door(nextDoor(e.committed()))), false) }

// ChooseKey chooses the key of the first door that has none, or else a key with a free letter.
func (e *Editor) ChooseKey() { e.chooseInk(TileInk(level.Key(nextKey(e.committed()))), false) }

// SetLetter chooses the key with this letter if the ink is a key, and otherwise the door.
func (e *Editor) SetLetter(letter level.Letter) {
	if e.Ink().Tile.IsKey() {
		e.SetInk(TileInk(level.Key(letter)))
	} else {
		e.SetInk(TileInk(level.Door(letter)))
	}
}

func (e *Editor) chooseInk(ink Ink, fixed bool) {
	e.settle()
	e.palette.choose(ink)
	e.palette.fixed = fixed
	if e.tool == Eraser || e.tool == Select || ink == MarkInk(level.Stairs) {
		e.tool = Brush
	}
	e.changed()
}

// Pick chooses the topmost thing on c as the ink.
func (e *Editor) Pick(c level.Cell) {
	l := e.Level()
	if !l.Contains(c) {
		return
	}
	if marks := MarksOn(l, c); len(marks) > 0 {
		e.SetInk(MarkInk(marks[0].Mark))
	} else {
		e.SetInk(TileInk(l.At(c)))
	}
}

// CanReletter reports whether c holds a door or a key.
func (e *Editor) CanReletter(c level.Cell) bool { return e.Level().At(c).Kind().Lettered }

// Reletter gives the door or key on c another letter.
func (e *Editor) Reletter(c level.Cell, letter level.Letter) {
	if l := e.committed(); l.At(c).Kind().Lettered {
		next := l.At(c).Kind().Tiles()[letter]
		e.Apply(fmt.Sprintf("Change %v to %c", l.At(c), next), l.With(c, next))
	}
}
