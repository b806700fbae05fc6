package dungeon

import (
	"fmt"
	"maps"
	"slices"

	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// items numbers the things that a player can come to hold, and never loses: a lasting key, a cell that was
// picked up or opened, or a condition such as having three gems. Those that doors wait for come first.
type items struct {
	count, awaited int32

	gained, needed [256]int32 // by tile: what entering it gives, and what it needs; or none
	ownItem        map[level.Cell]int32
	single         map[rule.Item]int32 // held if the player has any
	given          map[rule.Item]counter
	conditions     []condition
	currencies     []currency
	currencyOf     [256]int16 // by tile, of a lock

	derived, counted           bitset // the conditions, and the items that they count
	smallKeys, locks, treasure bitset // of all currencies
}

// counter adds up the count of an item of the rules.
type counter []term

type term struct {
	items  bitset
	weight int
}

func (c counter) count(held bitset) (n int) {
	for _, t := range c {
		n += t.weight * held.countIn(t.items)
	}
	return n
}

func (c counter) weightOf(item int32) (weight int) {
	for _, t := range c {
		if t.items.has(item) {
			weight += t.weight
		}
	}
	return weight
}

func (c counter) addItemsTo(set bitset) bitset {
	for _, t := range c {
		set.addAll(t.items)
	}
	return set
}

// condition is an item that is held as soon as some needs are all met.
type condition struct {
	item     int32
	needs    []rule.Clause
	counters []counter // by need
}

func (c *condition) isMet(held bitset) bool {
	for i, need := range c.needs {
		if c.counters[i].count(held) < need.Count {
			return false
		}
	}
	return true
}

// currency is one colour of small keys, and its locks.
type currency struct{ keys, locks counter }

func newItems(l *level.Level, s *switches) *items {
	all := s.uses
	it := &items{ownItem: map[level.Cell]int32{}, single: map[rule.Item]int32{}}
	next := func() int32 { it.count++; return it.count - 1 }
	drawn := l.Drawn()
	gifts := func(t level.Tile) []rule.Clause {
		return slices.DeleteFunc(all.onSwitches(l.Rule(t).Effects, false), func(c rule.Clause) bool {
			return c.Verb == rule.Spends || !all[c.Item].needed && !play.IsLastingKey(l, t, drawn)
		})
	}
	needs := func(t level.Tile) []rule.Clause {
		return slices.DeleteFunc(all.onSwitches(l.Rule(t).Needs, false), func(c rule.Clause) bool { return c.Verb == rule.Spends })
	}
	for _, item := range slices.Sorted(maps.Keys(all)) {
		if all[item].isSingle() {
			it.single[item] = next()
		}
	}
	// All copies of a plain key are one item. Any other tile that gives or opens is an item in each place.
	var oneSided, others []level.Tile
	hasOtherSource := map[rule.Item]bool{}
	for _, t := range drawn {
		r, given := l.Rule(t), gifts(t)
		it.gained[t], it.needed[t] = none, none
		switch {
		case isOneSided(r):
			oneSided = append(oneSided, t)
		case len(given) == 1 && all[given[0].Item].isSingle() && !r.MustTake && len(needs(t)) == 0:
			it.gained[t] = it.single[given[0].Item]
			continue
		case len(given) > 0 || r.MustTake || isLock(r) && all[r.Needs[0].Item].isCurrency():
			others = append(others, t)
		}
		for _, c := range given {
			hasOtherSource[c.Item] = true
		}
	}
	for _, t := range drawn {
		switch wanted := needs(t); {
		case len(wanted) == 1 && all[wanted[0].Item].isSingle() && !hasOtherSource[wanted[0].Item]:
			it.needed[t] = it.single[wanted[0].Item]
		case len(wanted) > 0:
			it.needed[t] = next()
			it.conditions = append(it.conditions, condition{item: it.needed[t], needs: wanted})
		}
	}
	numbered := map[string]int32{}
	for _, a := range s.actors {
		for _, fares := range a.fares {
			wanted := slices.Concat(fares, needs(a.tile))
			key := fmt.Sprint(wanted)
			if _, known := numbered[key]; !known && fares != nil {
				numbered[key] = next()
				it.conditions = append(it.conditions, condition{item: numbered[key], needs: wanted})
			}
			if a.wants = append(a.wants, none); fares != nil {
				a.wants[len(a.wants)-1] = numbered[key]
			}
		}
	}
	var spans [256][2]int32 // by tile: its first item, and the one after its last
	for i, t := range slices.Concat(oneSided, others) {
		if spans[t][0] = it.count; i == len(oneSided) {
			it.awaited = it.count
		}
		for c := range l.Find(t) {
			it.ownItem[c] = next()
		}
		spans[t][1] = it.count
	}
	if len(others) == 0 {
		it.awaited = it.count
	}
	it.sort(l, all, gifts, func(t level.Tile) bitset { return it.span(spans[t][0], spans[t][1]) })
	return it
}

// sort fills in the counters and the sets, once all items have their numbers.
func (it *items) sort(l *level.Level, all uses, gifts func(level.Tile) []rule.Clause, itemsOf func(level.Tile) bitset) {
	it.derived, it.counted, it.smallKeys, it.locks, it.treasure = it.noItems(), it.noItems(), it.noItems(), it.noItems(), it.noItems()
	given, spent := map[rule.Item]counter{}, map[rule.Item]counter{}
	it.given = given
	for item, single := range it.single {
		given[item] = counter{{it.span(single, single+1), 1}}
	}
	for _, t := range l.Drawn() {
		r := l.Rule(t)
		for _, c := range gifts(t) {
			given[c.Item] = append(given[c.Item], term{itemsOf(t), max(c.Count, 1)})
		}
		if isLock(r) && all[r.Needs[0].Item].isCurrency() {
			spent[r.Needs[0].Item] = append(spent[r.Needs[0].Item], term{itemsOf(t), r.Needs[0].Count})
		}
		if r.MustTake {
			it.treasure.addAll(itemsOf(t))
		}
	}
	for i, item := range slices.Sorted(maps.Keys(spent)) {
		it.currencies = append(it.currencies, currency{given[item], spent[item]})
		given[item].addItemsTo(it.smallKeys)
		spent[item].addItemsTo(it.locks)
		for _, t := range l.DrawnWith(func(r *rule.Rule) bool { return isLock(r) && r.Needs[0].Item == item }) {
			it.currencyOf[t] = int16(i)
		}
	}
	for i := range it.conditions {
		c := &it.conditions[i]
		it.derived.add(c.item)
		for _, need := range c.needs {
			c.counters = append(c.counters, given[need.Item])
			given[need.Item].addItemsTo(it.counted)
		}
	}
}

func (it *items) noItems() bitset { return make(bitset, it.count/64+1) }

func (it *items) span(first, end int32) bitset {
	set := it.noItems()
	for item := first; item < end; item++ {
		set.add(item)
	}
	return set
}

// gainedAt returns the item that entering c gives, or none.
func (it *items) gainedAt(l *level.Level, c level.Cell) int32 {
	if item := it.gained[l.At(c)]; item != none {
		return item
	}
	if item, ok := it.ownItem[c]; ok {
		return item
	}
	return none
}

// derive adds to held the conditions that it meets, and returns it.
func (it *items) derive(held bitset) bitset {
	for i := range it.conditions {
		if c := &it.conditions[i]; !held.has(c.item) && c.isMet(held) {
			held.add(c.item)
		}
	}
	return held
}

// heldIn returns the items of a moment of play.
func (it *items) heldIn(game *play.Game, s play.State) bitset {
	held := it.noItems()
	for c, item := range it.ownItem {
		if game.Used(s, c) {
			held.add(item)
		}
	}
	for name, item := range it.single {
		if game.Held(s, name) > 0 {
			held.add(item)
		}
	}
	return it.derive(held)
}
