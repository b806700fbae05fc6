package codec

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
)

// LossKind says how grave a [Loss] is.
type LossKind uint8

// The kinds of loss, from the least grave.
const (
	DropsDetails LossKind = iota // a name, notes and the like; the puzzle stays as it is
	DropsTiles                   // tiles or marks; write only if the user agrees
	Breach                       // a rule of the format or its judge is broken; nothing can be written
)

// Loss is something that a format cannot hold.
type Loss struct {
	Kind    LossKind
	Level   int          // in the pack, from 0
	Message string       // a whole sentence, which names neither the level nor the cells
	Cells   []level.Cell // where it is, if anywhere; the first thousand at most
}

const maxLossCells = 1000

// Capacity is what a format holds. Its losses follow from this.
type Capacity struct {
	Kinds           string // a tile of each kind that it has; empty if it has all. The others become floor
	SameAsFloor     string // those others that are floor to its judge anyway
	BarriersAsWalls bool   // what stops an escape becomes wall instead
	Marks           bool   // adventurers and ropes
	Stairs          bool   // and open exits
	Own             bool   // own tiles, crates, portals and named areas
	Crates          bool   // of those, only crates and targets
	Details         bool   // the name, notes and the rest of [level.Info]
	Symbols         bool   // those of a legend
	Packs           bool

	// SomeDetails returns what is left of the description of level i. If it is nil, all is or nothing.
	SomeDetails func(info level.Info, i int) level.Info
}

// tile returns what t is written as.
func (c *Capacity) tile(l *level.Level, t level.Tile) level.Tile {
	switch {
	case c.Kinds == "" || c.keepsOwn(l, t) || strings.IndexByte(c.Kinds, byte(t.Kind().Tile)) >= 0:
		return t
	case c.BarriersAsWalls && l.BlocksEscape(t):
		return level.Wall
	}
	return level.Floor
}

// Losses returns what writing p would drop, and what would stop it: level by level, the gravest first.
func (o Notation) Losses(p level.Pack, stream bool) []Loss {
	c := o.Format.Codec()
	if c.Write == nil {
		return []Loss{{Kind: Breach, Message: "No format that can be written was chosen."}}
	}
	holds := o.holds()
	var all []Loss
	if stream && p.Len() > 1 && !holds.Packs {
		all = append(all, Loss{Kind: Breach, Level: 1, Message: fmt.Sprintf(
			"The format %v holds one level, and the pack has %d; pick one, or write to a file to get a numbered file for each.", o.Format, p.Len())})
	}
	for i, l := range p.All() {
		a := Audit{Notation: o, Level: l, Index: i, Stream: stream}
		if !holds.Own {
			a.dropOwn(&holds)
			a.Level = holds.withoutOwn(l)
		}
		if holds.Kinds != "" {
			a.dropTiles(&holds)
		}
		if !holds.Marks {
			a.DropMarks("the format has no place for marks")
		}
		if !holds.Stairs {
			a.dropStairs()
		}
		if !holds.Details {
			a.dropDetails(&holds)
		}
		c.Rules(&a)
		slices.SortStableFunc(a.losses, func(x, y Loss) int { return int(y.Kind) - int(x.Kind) })
		all = append(all, a.losses...)
	}
	return all
}

// Audit gathers what a format cannot hold of one level.
type Audit struct {
	Notation
	Level  *level.Level
	Index  int // in the pack
	Stream bool
	losses []Loss
}

func (a *Audit) Add(kind LossKind, cells []level.Cell, format string, args ...any) {
	cells = slices.Clone(cells[:min(len(cells), maxLossCells)])
	a.losses = append(a.losses, Loss{kind, a.Index, fmt.Sprintf(format, args...), cells})
}

// Find returns the first cells that hold one of tiles, and how many there are in all.
func (a *Audit) Find(tiles ...level.Tile) (cells []level.Cell, n int) {
	var wanted [256]bool
	for _, t := range tiles {
		wanted[t] = true
	}
	for r := range a.Level.Rows() {
		for c, t := range []byte(a.Level.Row(r)) {
			if !wanted[t] {
				continue
			}
			n++
			if n <= maxLossCells {
				cells = append(cells, level.Cell{Row: r, Col: c})
			}
		}
	}
	return cells, n
}

// dropTiles names, kind by kind, the tiles that would be written as others.
func (a *Audit) dropTiles(holds *Capacity) {
	drawn := a.Level.Drawn()
	for _, kind := range level.Kinds() {
		for _, to := range []level.Tile{level.Floor, level.Wall} {
			lost := slices.DeleteFunc(slices.Clone(drawn), func(t level.Tile) bool { return t.Kind() != kind || t == to || holds.tile(a.Level, t) != to })
			if len(lost) == 0 {
				continue
			}
			if cells, n := a.Find(lost...); strings.IndexByte(holds.SameAsFloor, byte(kind.Tile)) >= 0 {
				a.Add(DropsDetails, cells, "%s would be written as floor, which is the same to this judge.", words.Count(n, kind.Name))
			} else {
				a.Add(DropsTiles, cells, "%s would become %v, since the format has no such tile.", words.Count(n, kind.Name), to)
			}
		}
	}
}

var CrowdMarks = [...]level.Mark{level.Adventurer, level.Rope}

func (a *Audit) dropStairs() {
	if ends := a.Level.Marks(level.Stairs); len(ends) > 0 {
		a.Add(DropsTiles, ends, "%s of stairs would be left out, since the format has none.", words.Count(len(ends)/2, "flight"))
	}
}

func (a *Audit) DropMarks(reason string) {
	for _, m := range CrowdMarks {
		if cells := a.Level.Marks(m); len(cells) > 0 {
			a.Add(DropsTiles, cells, "%s would be left out, since %s.", words.Count(len(cells), m.String()), reason)
		}
	}
}

func (a *Audit) dropDetails(holds *Capacity) {
	info := a.Level.Info()
	var kept level.Info
	if holds.SomeDetails != nil {
		kept = holds.SomeDetails(info, a.Index)
	}
	var parts []string
	note := func(present bool, part string) {
		if present {
			parts = append(parts, part)
		}
	}
	note(info.Name != kept.Name, "name")
	note(info.Notes != kept.Notes, "notes")
	note(info.PlayerText != kept.PlayerText, "text for players")
	note(!slices.Equal(info.Properties, kept.Properties), "properties")
	note(info.OpenDoors != 0, "list of open doors")
	note(info.OpenExits && !holds.Stairs, "open exits")
	note(info.CellSize > 0, "cell size")
	note(info.WalkingSpeed > 0, "walking speed")
	note(info.Expect != level.Expectations{} && info.Expect != kept.Expect, "expectations")
	if len(parts) > 0 {
		a.Add(DropsDetails, nil, "Details are left out: the level's %s.", words.List(parts, "and"))
	}
}

// CheckTexts reports a name, notes or property in which holds finds something that the format cannot write.
func (a *Audit) CheckTexts(holds func(string) bool, what string) {
	info := a.Level.Info()
	if !holds(info.Name) || !holds(info.Notes) || !holds(info.PlayerText) ||
		slices.ContainsFunc(info.Areas, func(area level.Area) bool { return !holds(area.Name) }) ||
		slices.ContainsFunc(a.Level.OwnTiles(), func(t level.OwnTile) bool { return !holds(t.Name + " " + t.Rule + " " + t.Verb + " " + t.Picture) }) ||
		slices.ContainsFunc(info.Properties, func(p level.Property) bool { return !holds(p.Name) || !holds(p.Value) }) {
		a.Add(DropsDetails, nil, "The level's names, notes or properties hold %s, which would become \ufffd.", what)
	}
}

func (a *Audit) LimitSize(most int) {
	if l := a.Level; max(l.Rows(), l.Cols()) > most {
		a.Add(Breach, nil, "The judge allows %d rows and %d columns, and the level is %dx%d.", most, most, l.Rows(), l.Cols())
	}
}

// Unpaired returns the marks at the end of the longer list.
func Unpaired(l *level.Level) []level.Cell {
	adventurers, ropes := l.Marks(level.Adventurer), l.Marks(level.Rope)
	if len(adventurers) > len(ropes) {
		return adventurers[len(ropes):]
	}
	return ropes[len(adventurers):]
}
