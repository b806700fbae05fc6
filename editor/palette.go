package editor

import (
	"slices"

	"mazewright/level"
)

// Palette is the chosen ink, and how it moves on by itself after a door or key is placed.
type Palette struct {
	e      *Editor
	ink    Ink
	letter level.Letter // of the door and key on offer
	fixed  bool         // the user chose the letter, so doors keep it
	offer  bool         // the ink is the key to the door just placed, or the second half of a new pair

	partner level.OwnTile // the other half of a new pair, which follows once the ink is placed
}

func (p *Palette) choose(ink Ink) {
	p.ink, p.offer, p.partner = ink, false, level.OwnTile{}
	if ink.Tile.Kind().Lettered {
		p.letter = ink.Tile.Letter()
	}
}

// advance moves on after the ink was used to make l.
func (p *Palette) advance(l *level.Level) {
	if p.ink.IsOwn() {
		p.offer = false
		if _, has := l.TileLike(p.partner); has && p.partner.Symbol != 0 {
			p.choose(OwnInk(p.partner))
			p.offer = true
		}
	}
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
func (p *Palette) withdrawOffer(l *level.Level) {
	if !p.offer || p.ink.IsOwn() {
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
func (p *Palette) Ink() Ink { return p.ink }

// Letter returns the letter of the door and key in the palette.
func (p *Palette) Letter() level.Letter { return p.letter }

// OffersPartner reports whether the ink has become the other half of what was just placed.
func (p *Palette) OffersPartner() bool { return p.offer }

// SetInk chooses exactly this ink, and a tool that uses it.
func (p *Palette) SetInk(ink Ink) { p.chooseInk(ink, ink.Tile.Kind().Lettered) }

// ChooseLike chooses the level's own tile that has the rule of a ready-made one, or else that one.
func (p *Palette) ChooseLike(own level.OwnTile) {
	l, ink := p.e.committed(), OwnInk(own)
	if _, has := l.TileLike(own); !has {
		for _, kind := range slices.Backward(l.OwnKinds()) {
			if l.Rule(kind.Tile).String() == own.Rule {
				ink = OwnInk(*kind.Own)
			}
		}
	}
	p.SetInk(ink)
}

// ChooseDoor chooses a door with the next free letter.
func (p *Palette) ChooseDoor() { p.chooseInk(TileInk(level.Door(nextDoor(p.e.committed()))), false) }

// ChooseKey chooses the key of the first door that has none, or else a key with a free letter.
func (p *Palette) ChooseKey() { p.chooseInk(TileInk(level.Key(nextKey(p.e.committed()))), false) }

// SetLetter chooses the key with this letter if the ink is a key, and otherwise the door.
func (p *Palette) SetLetter(letter level.Letter) {
	if p.Ink().Tile.IsKey() {
		p.SetInk(TileInk(level.Key(letter)))
	} else {
		p.SetInk(TileInk(level.Door(letter)))
	}
}

func (p *Palette) chooseInk(ink Ink, fixed bool) {
	p.e.settle()
	p.choose(ink)
	p.fixed = fixed
	if p.e.Tools.tool == Eraser || p.e.Tools.tool == Select || ink.IsPaired() {
		p.e.Tools.tool = Brush
	}
	p.e.changed()
}

// Pick chooses the topmost thing on c as the ink.
func (p *Palette) Pick(c level.Cell) {
	l := p.e.Level()
	if !l.Contains(c) {
		return
	}
	if marks := MarksOn(l, c); len(marks) > 0 {
		p.SetInk(MarkInk(marks[0].Mark))
	} else {
		p.SetInk(InkOf(l, l.At(c)))
	}
}
