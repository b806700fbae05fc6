package fileio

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

// Losses returns what [WriteFile] would drop, and what would stop it: level by level, the gravest first.
func Losses(p level.Pack, f Format) []Loss { return WriteOptions{Format: f}.Losses(p, false) }

// StreamLosses is [Losses] for [Write], which has no second file for a scenario or for further levels.
func StreamLosses(p level.Pack, f Format) []Loss { return WriteOptions{Format: f}.Losses(p, true) }

// capacity is what a format holds. Its losses follow from this.
type capacity struct {
	kinds           string // a tile of each kind that it has; empty if it has all. The others become floor
	sameAsFloor     string // those others that are floor to its judge anyway
	barriersAsWalls bool   // what stops an escape becomes wall instead
	marks           bool   // adventurers and ropes
	stairs          bool   // and open exits
	details         bool   // the name, notes and the rest of [level.Info]
	symbols         bool   // those of a legend
	packs           bool
}

// tile returns what t is written as.
func (c *capacity) tile(l *level.Level, t level.Tile) level.Tile {
	switch {
	case c.kinds == "" || strings.IndexByte(c.kinds, byte(t.Kind().Tile)) >= 0:
		return t
	case c.barriersAsWalls && l.BlocksEscape(t):
		return level.Wall
	}
	return level.Floor
}

// Losses is the function [Losses] with more options, or [StreamLosses] if stream is set.
func (o WriteOptions) Losses(p level.Pack, stream bool) []Loss {
	c := o.Format.codec()
	if c.write == nil {
		return []Loss{{Kind: Breach, Message: "No format that can be written was chosen."}}
	}
	holds, spelled := c.holds, c.holds.symbols && len(o.Legend) > 0
	holds.stairs = holds.stairs && !spelled
	var all []Loss
	if stream && p.Len() > 1 && !holds.packs {
		all = append(all, Loss{Kind: Breach, Level: 1, Message: fmt.Sprintf(
			"The format %v holds one level, and the pack has %d; pick one, or write to a file to get a numbered file for each.", o.Format, p.Len())})
	}
	for i, l := range p.All() {
		a := audit{level: l, index: i, stream: stream}
		if holds.kinds != "" {
			a.dropTiles(&holds)
		}
		if !holds.marks {
			a.dropMarks("the format has no place for marks")
		}
		if !holds.stairs {
			a.dropStairs()
		}
		if !holds.details {
			a.dropDetails(&holds)
		}
		if spelled {
			a.dropUnspelled(o)
		}
		c.rules(&a)
		slices.SortStableFunc(a.losses, func(x, y Loss) int { return int(y.Kind) - int(x.Kind) })
		all = append(all, a.losses...)
	}
	return all
}

// audit gathers what a format cannot hold of one level.
type audit struct {
	level  *level.Level
	index  int
	stream bool
	losses []Loss
}

func (a *audit) add(kind LossKind, cells []level.Cell, format string, args ...any) {
	cells = slices.Clone(cells[:min(len(cells), maxLossCells)])
	a.losses = append(a.losses, Loss{kind, a.index, fmt.Sprintf(format, args...), cells})
}

// find returns the first cells that hold one of tiles, and how many there are in all.
func (a *audit) find(tiles ...level.Tile) (cells []level.Cell, n int) {
	var wanted [256]bool
	for _, t := range tiles {
		wanted[t] = true
	}
	for r := range a.level.Rows() {
		for c, t := range []byte(a.level.Row(r)) {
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
func (a *audit) dropTiles(holds *capacity) {
	drawn := a.level.Drawn()
	for _, kind := range level.Kinds() {
		for _, to := range []level.Tile{level.Floor, level.Wall} {
			lost := slices.DeleteFunc(slices.Clone(drawn), func(t level.Tile) bool { return t.Kind() != kind || t == to || holds.tile(a.level, t) != to })
			if len(lost) == 0 {
				continue
			}
			if cells, n := a.find(lost...); strings.IndexByte(holds.sameAsFloor, byte(kind.Tile)) >= 0 {
				a.add(DropsDetails, cells, "%s would be written as floor, which is the same to this judge.", words.Count(n, kind.Name))
			} else {
				a.add(DropsTiles, cells, "%s would become %v, since the format has no such tile.", words.Count(n, kind.Name), to)
			}
		}
	}
}

var crowdMarks = [...]level.Mark{level.Adventurer, level.Rope}

func (a *audit) dropStairs() {
	if ends := a.level.Marks(level.Stairs); len(ends) > 0 {
		a.add(DropsTiles, ends, "%s of stairs would be left out, since the format has none.", words.Count(len(ends)/2, "flight"))
	}
}

func (a *audit) dropMarks(reason string) {
	for _, m := range crowdMarks {
		if cells := a.level.Marks(m); len(cells) > 0 {
			a.add(DropsTiles, cells, "%s would be left out, since %s.", words.Count(len(cells), m.String()), reason)
		}
	}
}

func (a *audit) dropDetails(holds *capacity) {
	info := a.level.Info()
	var parts []string
	note := func(present bool, part string) {
		if present {
			parts = append(parts, part)
		}
	}
	note(info.Name != "", "name")
	note(info.Notes != "", "notes")
	note(len(info.Properties) > 0, "properties")
	note(info.OpenDoors != 0, "list of open doors")
	note(info.OpenExits && !holds.stairs, "open exits")
	note(info.Expect != level.Expectations{}, "expectations")
	if len(parts) > 0 {
		a.add(DropsDetails, nil, "Details are left out: the level's %s.", words.List(parts, "and"))
	}
}

// checkTexts reports a name, notes or property in which holds finds something that the format cannot write.
func (a *audit) checkTexts(holds func(string) bool, what string) {
	info := a.level.Info()
	if !holds(info.Name) || !holds(info.Notes) ||
		slices.ContainsFunc(info.Properties, func(p level.Property) bool { return !holds(p.Name) || !holds(p.Value) }) {
		a.add(DropsDetails, nil, "The level's name, notes or properties hold %s, which would become \ufffd.", what)
	}
}

func (a *audit) limitSize(most int) {
	if l := a.level; max(l.Rows(), l.Cols()) > most {
		a.add(Breach, nil, "The judge allows %d rows and %d columns, and the level is %dx%d.", most, most, l.Rows(), l.Cols())
	}
}
