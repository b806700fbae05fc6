package tilemap

// Several things on one cell become one tile that has all their clauses, if each then still does what it did alone.

import (
	"maps"
	"slices"
	"strings"

	"mazewright/fileio/legend"
	"mazewright/level"
	"mazewright/level/rule"
)

// stack notes that u lies on another thing.
func (p *painter) stack(c level.Cell, under, u *Use) {
	things := p.stacks[c]
	if things == nil {
		things = []*Use{under}
	}
	switch {
	case slices.Contains(things, u):
	case len(things) == rule.MaxClauses || len(p.stacks) >= 100*legend.MaxDoubtCells && len(things) == 1:
		p.bury(c, u)
	default:
		p.stacks[c] = append(things, u)
	}
}

// bury notes that u hides all the things on a cell.
func (p *painter) bury(c level.Cell, u *Use) {
	for _, hidden := range append(p.stacks[c], p.things[p.owners[p.index(c)]-1]) {
		p.overlap(c, u, hidden)
	}
	delete(p.stacks, c)
}

// combineStacks needs the letters of keys and doors. What cannot be combined with those above it is dropped.
func (p *painter) combineStacks() {
	for _, c := range slices.SortedFunc(maps.Keys(p.stacks), level.Cell.Compare) {
		things := slices.DeleteFunc(p.stacks[c], func(u *Use) bool { return u.tile == level.Floor }) // an unlocked door
		if len(things) == 0 {
			continue
		}
		top := things[len(things)-1]
		t := top.tile
		for _, u := range slices.Backward(things[:len(things)-1]) {
			if both, ok := p.combine(t, u.tile); ok {
				t = both
			} else {
				p.overlap(c, top, u)
			}
		}
		p.grid[p.index(c)] = byte(t)
	}
}

// combine returns the tile that is both a and b, if there is one.
func (p *painter) combine(a, b level.Tile) (level.Tile, bool) {
	first, second := p.palette.Rule(a), p.palette.Rule(b)
	if a == b && (a.Kind().Lettered || first.MustTake || a == level.Lever || !first.Has(rule.Spends, rule.Gives, rule.Toggles, rule.Presses)) {
		return a, true
	}
	if spoils(first, second) || spoils(second, first) {
		return 0, false
	}
	both := rule.Rule{Clauses: slices.Clone(first.Clauses)}
	for _, c := range second.Clauses {
		i := slices.IndexFunc(both.Clauses, func(other rule.Clause) bool { return other.Verb == c.Verb })
		switch {
		case i >= 0 && (c.Verb == rule.Enter || c.Verb == rule.Leave):
			both.Clauses[i].Ways &= c.Ways
		case i < 0 || c.Verb.TakesItem() || both.Clauses[i] != c:
			both.Clauses = append(both.Clauses, c)
		}
	}
	name := p.palette.Name(a) + " and " + strings.ToLower(p.palette.Name(b))
	t, err := p.adopt(level.OwnTile{Name: name, Rule: both.String()})
	return t, err == nil
}

// spoils reports whether a would not do the same, or nothing says what it would do, in one rule with b.
func spoils(a, b *rule.Rule) bool {
	lapses := slices.ContainsFunc(a.Clauses, func(c rule.Clause) bool { return c.Verb < rule.Once })
	inOrder := slices.ContainsFunc(a.Effects, func(mine rule.Clause) bool {
		return slices.ContainsFunc(slices.Concat(b.Effects, b.Needs), func(other rule.Clause) bool {
			return other.Item == mine.Item && (mine.Verb != rule.Gives || other.Verb != rule.Gives)
		})
	})
	return a.MustTake || b.Once && !a.Once && lapses || inOrder ||
		a.Starts && (b.Wins || b.Forces() || len(b.Needs)+len(b.Effects) > 0) // being put on the start is no entry
}

// alone returns the marks without those on a cell that an earlier one has.
func (p *painter) alone(marks []mark) []mark {
	first := map[level.Cell]*Use{}
	return slices.DeleteFunc(marks, func(m mark) bool {
		kept, taken := first[m.cell]
		if !taken {
			first[m.cell] = m.Use
		} else if !m.IsPortal() || m.to != kept.to || m.to == (legend.Destination{}) {
			p.overlap(m.cell, kept, m.Use)
		}
		return taken
	})
}
