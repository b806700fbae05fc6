// What a stuck player lacks, by binary search for the first gift that they cannot win without.

package keys

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// lack is why a state cannot win.
type lack struct {
	kind lackKind
	cell level.Cell  // of the tile to blame, or else the player's own
	need rule.Clause // for lacksNeed
}

type lackKind uint8

const (
	unknownLack   lackKind = iota
	lacksTreasure          // that cannot be brought to an exit
	lacksCrate             // for a target
	lacksNeed              // of a door, lock or gate
	lacksWay               // though walls alone do not keep the player from an exit
	walledIn
)

func (k lack) hasTile() bool { return lacksTreasure <= k.kind && k.kind <= lacksNeed }

// diagnose explains a state that cannot win. It waives every treasure, target and need, then takes these
// gifts back in turn: the treasures and targets, doors, locks and gates, each nearest first.
func diagnose(m *budget.Meter, e engine.Engine, game *play.Game, state play.State) lack {
	l := game.Level()
	ways := steps(l, false)
	around := grid.NewFlood(ways, m)
	around.Run(grid.Forward, nil, ways.Index(state.Cell))
	var class [256]int
	for _, t := range l.Drawn() {
		if r := l.Rule(t); len(r.Needs) > 0 && !r.Target {
			switch need := r.Needs[0]; {
			case need.Count == 0 || l.IsSwitched(need.Item):
				class[t] = 3
			case r.Has(rule.Spends):
				class[t] = 2
			default:
				class[t] = 1
			}
		}
	}
	gifts := slices.DeleteFunc(l.Where(func(r *rule.Rule) bool { return r.MustTake || r.Target || len(r.Needs) > 0 }), func(c level.Cell) bool {
		return game.Used(state, c) && !l.RuleAt(c).Target
	})
	slices.SortStableFunc(gifts, func(a, b level.Cell) int { // what is not reached comes last
		return cmp.Or(class[l.At(a)]-class[l.At(b)], cmp.Compare(uint32(around.Distance(ways.Index(a))), uint32(around.Distance(ways.Index(b)))))
	})
	rank := make(map[level.Cell]int, len(gifts)) // from 1
	for i, c := range gifts {
		rank[c] = i + 1
	}
	kept := 1 // with nothing but targets to aim for, no search is needed to know what is lacking
	if l.HasExit() || slices.ContainsFunc(gifts, func(c level.Cell) bool { return !l.RuleAt(c).Target }) {
		kept = sort.Search(len(gifts)+1, func(takenBack int) bool {
			return m.Err() != nil || !e.CanWin(m, func(c level.Cell) bool { return rank[c] > takenBack })(state)
		})
	}
	switch {
	case m.Err() != nil:
		return lack{}
	case 0 < kept && kept <= len(gifts):
		return lackAt(game, state, gifts[kept-1])
	case slices.ContainsFunc(l.Exits(), func(c level.Cell) bool { return around.Distance(ways.Index(c)) != grid.Unreached }):
		return lack{kind: lacksWay, cell: state.Cell}
	}
	return lack{kind: walledIn, cell: state.Cell}
}

func lackAt(game *play.Game, state play.State, c level.Cell) lack {
	switch r := game.Level().RuleAt(c); {
	case r.MustTake:
		return lack{kind: lacksTreasure, cell: c}
	case r.Target:
		return lack{kind: lacksCrate, cell: c}
	default:
		need, isUnmet := game.Lacks(state, c)
		if !isUnmet {
			need = r.Needs[0]
		}
		return lack{lacksNeed, c, need}
	}
}

// isGate reports whether the need is of a switch, and not of something that the player carries.
func (k lack) isGate(l *level.Level) bool { return k.need.Count == 0 || l.IsSwitched(k.need.Item) }

// atStart words the lack of a player who has not moved.
func (k lack) atStart(l *level.Level) string {
	switch {
	case k.kind == lacksTreasure:
		return l.TileAt(k.cell) + " cannot be brought to an exit"
	case k.kind == lacksCrate:
		return "the crates cannot be brought onto every target"
	case k.kind == walledIn:
		return cutOff
	case k.kind == lacksWay && onlyArrowsBar(l):
		return "one-way tiles bar every way to an exit"
	case k.kind != lacksNeed:
		return "no play from here ends on an exit"
	case k.isGate(l):
		return fmt.Sprintf("%s %s stays shut", l.TheNoun(l.At(k.cell)), l.Place(k.cell))
	case k.need.Verb == rule.Spends && k.need.Count == 1:
		return fmt.Sprintf("no %s is left for %s", l.ItemName(k.need.Item), l.TileAt(k.cell))
	}
	return fmt.Sprintf("no way that wins brings %s to %s", l.Wanted(k.need), l.TileAt(k.cell))
}

func onlyArrowsBar(l *level.Level) bool {
	return len(l.Marks(level.Crate))+len(l.Marks(level.Portal)) == 0 && !l.Has(func(r *rule.Rule) bool { return r.Forces() || r.Hole })
}

// afterMove words the lack that a move has brought about. spent is the item that the move paid with, if any.
func (k lack) afterMove(l *level.Level, spent rule.Item) string {
	switch {
	case k.kind == lacksTreasure:
		return l.TileAt(k.cell) + " can no longer be brought to an exit"
	case k.kind == lacksCrate:
		return "the crates can no longer be brought onto every target"
	case k.kind == lacksWay:
		return "there is no way from there to an exit"
	case k.kind != lacksNeed:
		return "the game can no longer be won"
	case k.isGate(l):
		return fmt.Sprintf("%s %s can no longer be passed", l.TheNoun(l.At(k.cell)), l.Place(k.cell))
	case k.need.Item == spent && k.need.Count == 1:
		return "none is left for " + l.TileAt(k.cell)
	case k.need.Item == spent:
		return "too few are left for " + l.TileAt(k.cell)
	case k.need.Verb == rule.Spends && k.need.Count == 1:
		return fmt.Sprintf("there is no %s for %s", l.ItemName(k.need.Item), l.TileAt(k.cell))
	}
	return fmt.Sprintf("%s can no longer be brought to %s", l.Wanted(k.need), l.TileAt(k.cell))
}
