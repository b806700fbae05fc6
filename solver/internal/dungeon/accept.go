package dungeon

import (
	"slices"

	"mazewright/level"
	"mazewright/level/rule"
)

// Accepts reports whether the engine knows every rule on l. It knows items, directions, stairs and portals,
// as long as the switches have few positions together.
func Accepts(l *level.Level) bool {
	unknown := func(r *rule.Rule) bool {
		known := r.Only(rule.Needs, rule.Spends, rule.Gives, rule.Sets, rule.Clears, rule.Toggles, rule.Enter, rule.Leave, rule.Once, rule.Starts, rule.Wins)
		return !known && !r.Wall || r.Starts && (r.Once || len(r.Needs)+len(r.Effects) > 0)
	}
	if l.Has(unknown) || len(l.Marks(level.Crate)) > 0 {
		return false
	}
	uses := usesOf(l)
	for portal := range slices.Chunk(l.Marks(level.Portal), 2) {
		// Holding more could then change where a move ends.
		if start := l.RuleAt(portal[0]); len(l.RuleAt(portal[1]).Needs) > 0 || isOneSided(start) || uses.changesOwnNeeds(start) {
			return false
		}
	}
	return newSwitches(l, uses) != nil
}

// use is what the drawn tiles do with an item. That makes it one of four things:
//   - lasting, if it is only gained and needed: a key, boots, or gems for a door that counts them;
//   - currency, if it is only gained, and spent by locks that then stay open;
//   - a purse, if it is gained and spent in other ways, as at a toll: what was gained is lasting, and what was paid is a switch;
//   - a switch otherwise.
//
// Holding more of what is lasting or currency never hurts, and the searches depend on that. So a switch is no
// item to them: its position is part of where the player is.
type use struct {
	mostNeeded         int
	needed, kept       bool // by any clause, and by one that is no plain lock's
	spent, set, wasted bool // wasted: it can be lost for nothing, or be in the way
}

func (u use) isSwitch() bool { return u.needed && (u.wasted || u.set && (u.spent || u.mostNeeded > 1)) }

func (u use) isPurse() bool { return !u.isSwitch() && u.spent && u.kept }

func (u use) isCurrency() bool { return !u.isSwitch() && u.spent && !u.kept }

// isSingle reports whether the item is lasting, and one is as good as many.
func (u use) isSingle() bool { return !u.isSwitch() && !u.spent && u.mostNeeded <= 1 }

type uses map[rule.Item]use

func usesOf(l *level.Level) uses {
	all := uses{}
	for _, t := range l.Drawn() {
		r := l.Rule(t)
		for _, c := range slices.Concat(r.Needs, r.Effects) {
			u := all[c.Item]
			switch c.Verb {
			case rule.Needs:
				u.needed, u.kept, u.mostNeeded, u.wasted = true, true, max(u.mostNeeded, c.Count), u.wasted || c.Count == 0
			case rule.Spends:
				u.needed, u.spent, u.kept = true, true, u.kept || !isLock(r)
			case rule.Sets:
				u.set = true
			case rule.Clears, rule.Toggles:
				u.wasted = true
			}
			all[c.Item] = u
		}
	}
	return all
}

func isLock(r *rule.Rule) bool {
	return r.Once && len(r.Needs) == 1 && r.Only(rule.Spends, rule.Once, rule.Wins)
}

// isOneSided reports whether r is entered only from some sides at first, and from all after that.
func isOneSided(r *rule.Rule) bool { return r.Once && r.NoEnter != 0 }

// onSwitches returns the clauses that read or change a switch, or those that do not.
func (all uses) onSwitches(clauses []rule.Clause, want bool) []rule.Clause {
	return slices.DeleteFunc(slices.Clone(clauses), func(c rule.Clause) bool {
		return (all[c.Item].isSwitch() || all[c.Item].isPurse() && c.Verb != rule.Gives) != want
	})
}

// changesOwnNeeds reports whether entering r can change what switches say about entering it, as at a toll.
func (all uses) changesOwnNeeds(r *rule.Rule) bool {
	return len(all.onSwitches(r.Needs, true)) > 0 && (r.Once || len(all.onSwitches(r.Effects, true)) > 0)
}
