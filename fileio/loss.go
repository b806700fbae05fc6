package fileio

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/base/words"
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
func Losses(p level.Pack, f Format) []Loss { return losses(p, f, false) }

// StreamLosses is [Losses] for [Write], which has no second file for a scenario or for further levels.
func StreamLosses(p level.Pack, f Format) []Loss { return losses(p, f, true) }

func losses(p level.Pack, f Format, stream bool) []Loss {
	if f.codec().audit == nil {
		return []Loss{{Kind: Breach, Message: "No format was chosen."}}
	}
	var all []Loss
	if stream && p.Len() > 1 && !f.HoldsPacks() {
		all = append(all, Loss{Kind: Breach, Level: 1, Message: fmt.Sprintf(
			"The format %v holds one level, and the pack has %d; pick one, or write to a file to get a numbered file for each.", f, p.Len())})
	}
	for i, l := range p.All() {
		a := audit{level: l, index: i, stream: stream}
		f.codec().audit(&a)
		slices.SortStableFunc(a.losses, func(x, y Loss) int { return int(y.Kind) - int(x.Kind) })
		all = append(all, a.losses...)
	}
	return all
}

func firstBreach(losses []Loss) (Loss, bool) {
	i := slices.IndexFunc(losses, func(loss Loss) bool { return loss.Kind == Breach })
	if i < 0 {
		return Loss{}, false
	}
	return losses[i], true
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

type tileKind struct {
	noun    string
	matches func(level.Tile) bool
}

var (
	walls     = tileKind{"wall", func(t level.Tile) bool { return t == level.Wall }}
	exits     = tileKind{"exit", func(t level.Tile) bool { return t == level.Exit }}
	starts    = tileKind{"start", func(t level.Tile) bool { return t == level.Start }}
	waypoints = tileKind{"waypoint", func(t level.Tile) bool { return t == level.Waypoint }}
	doors     = tileKind{"door", level.Tile.IsDoor}
	keys      = tileKind{"key", level.Tile.IsKey}

	markKinds = [...]level.Mark{level.Adventurer, level.Rope}
)

// find returns the first cells of a kind, and how many there are in all.
func (a *audit) find(kind tileKind) (cells []level.Cell, n int) {
	var matches [256]bool
	for t := range matches {
		matches[t] = kind.matches(level.Tile(t))
	}
	for r := range a.level.Rows() {
		for c, t := range []byte(a.level.Row(r)) {
			if !matches[t] {
				continue
			}
			if n++; n <= maxLossCells {
				cells = append(cells, level.Cell{Row: r, Col: c})
			}
		}
	}
	return cells, n
}

func (a *audit) dropTiles(become string, kinds ...tileKind) {
	for _, kind := range kinds {
		if cells, n := a.find(kind); n > 0 {
			a.add(DropsTiles, cells, "%s would become %s, since the format has no %ss.", words.Count(n, kind.noun), become, kind.noun)
		}
	}
}

func (a *audit) dropMarks() { a.dropMarksBecause("since the format has no place for marks") }

func (a *audit) dropMarksBecause(reason string) {
	for _, m := range markKinds {
		if cells := a.level.Marks(m); len(cells) > 0 {
			a.add(DropsTiles, cells, "%s would be left out, %s.", words.Count(len(cells), m.String()), reason)
		}
	}
}

func (a *audit) dropInfo() {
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
	note(info.Expect != level.Expectations{}, "expectations")
	if last := len(parts) - 1; last > 0 {
		parts = []string{strings.Join(parts[:last], ", "), parts[last]}
	}
	if len(parts) > 0 {
		a.add(DropsDetails, nil, "The level's %s would be left out.", strings.Join(parts, " and "))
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
