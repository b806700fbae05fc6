// Door and key placement on the separator tree, backwards from the exit.

package generate

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/keys"
)

// placeDoors adds doors from the last to be opened to the first. Each goes on a separator before something
// that is needed, which makes it needed too. Its key goes where the player can get with all the
// new doors shut, which keeps the level solvable. Each lock goes on the way to the next, so that
// the player never has two to choose from, and cannot waste a small key.
func (b *mazeBuilder) placeDoors(ctx context.Context, o MazeOptions, widest, compactness int) error {
	if !b.placeEnds(compactness) {
		return errNoRoom{}
	}
	oldDoors, oldKeys := b.level().Letters()
	letters := slices.Collect((level.AllLetters &^ oldDoors &^ oldKeys).All())
	if len(letters) < o.Doors {
		return cannotFit(fmt.Sprintf("the level has letters left for only %d more doors; ask for fewer, or remove some", len(letters)))
	}
	pairs := b.doorsInOrder(letters[:o.Doors], o.SmallKeys)
	if len(pairs) == 0 {
		return nil
	}
	if err := b.checkLockable(ctx); err != nil {
		return err
	}
	t := b.newSeparatorTree(b.layers(widest > 1 && b.random.IntN(2) == 0, b.start))
	t.needExit(b)
	hadBarriers := oldDoors != 0 || b.base.IsDungeon()
	for i, pair := range slices.Backward(pairs) {
		noRoom := errNoRoom{doors: len(pairs) - 1 - i}
		door := t.pickDoor(b, i+1, compactness, func(s separator) bool {
			if pair.door == level.Lock {
				return s.width == 1 && (s.beforeLock || !t.root().beforeLock)
			}
			return int(s.width) <= widest
		})
		if door < 0 {
			return noRoom
		}
		t.shut(door)
		if pair.door == level.Lock {
			t.lock(door)
		}
		for _, at := range t.order {
			if t.separatorOf[at] == door {
				b.tiles[at] = pair.door
			}
		}
		// The tree knows only the new doors, so the solver has to say what the old ones keep out of reach.
		var reach *keys.Reach
		err := ctx.Err()
		if err == nil && hadBarriers {
			reach, _, err = b.reachable(ctx)
		}
		if err != nil {
			return err
		}
		key := t.pickKey(b, reach, compactness)
		if key < 0 {
			return noRoom
		}
		t.need(key)
		t.nodes[key].blank = false
		b.tiles[t.nodes[key].cell] = pair.key
	}
	return nil
}

type doorAndKey struct{ door, key level.Tile }

// doorsInOrder returns the doors in the order of opening, with the locks anywhere among them.
func (b *mazeBuilder) doorsInOrder(letters []level.Letter, locks int) (pairs []doorAndKey) {
	for _, letter := range letters {
		pairs = append(pairs, doorAndKey{level.Door(letter), level.Key(letter)})
	}
	for range locks {
		pairs = slices.Insert(pairs, b.random.IntN(len(pairs)+1), doorAndKey{level.Lock, level.SmallKey})
	}
	return pairs
}

// checkLockable says why no door at all can be made necessary, if that is so.
func (b *mazeBuilder) checkLockable(ctx context.Context) error {
	_, solvable, err := b.reachable(ctx)
	switch {
	case err != nil:
		return err
	case !solvable:
		return cannotFit("no exit can be reached from the start, so no door can be made necessary; open a way first", b.Cell(b.start))
	case b.canAvoidArea():
		return cannotFit("the way from the start to the exit need not cross the selection, so no door in it can be made necessary; " +
			"select a part that the player has to cross")
	}
	return nil
}

// canAvoidArea reports whether the start has a way to an exit that stays outside the area.
func (b *mazeBuilder) canAvoidArea() bool {
	outside := func(at int32) bool { return !b.isWall(at) && !b.inArea(at) }
	return outside(b.start) && slices.ContainsFunc(b.flood(outside, b.start), func(at int32) bool { return b.rule(at).Wins })
}

// placeEnds adds a start and an exit, far apart, where the level has none.
func (b *mazeBuilder) placeEnds(compactness int) bool {
	farthest := func(sources ...int32) int32 {
		order, _ := b.layers(false, sources...)
		for _, at := range slices.Backward(order) {
			if b.isBlank(at) {
				return at
			}
		}
		return grid.None
	}
	var exits []int32
	for at, t := range b.tiles {
		if b.base.Rule(t).Wins {
			exits = append(exits, int32(at))
		}
	}
	if b.start == grid.None {
		if len(exits) > 0 {
			b.start = farthest(exits...)
		} else if floor := largestComponent(b.Layout, b.isBlank); len(floor) > 0 {
			b.start = floor[b.random.IntN(len(floor))]
			// A start in the middle of the maze has more branches near it than one at its far end.
			if compactness < maxCompactness/4 {
				b.start = farthest(b.start)
			}
		}
		if b.start == grid.None {
			return false
		}
		b.tiles[b.start] = level.Start
	}
	if len(exits) == 0 {
		exit := farthest(b.start)
		if exit == grid.None {
			return false
		}
		b.tiles[exit] = level.Exit
	}
	return true
}

// pickDoor returns the separator that comes nearest to shutting away a fair share of the open cells while
// leaving a branch for each key to come, or -1 if there is none.
func (t *separatorTree) pickDoor(b *mazeBuilder, doorsLeft, compactness int, suits func(separator) bool) int32 {
	type tally struct{ cells, deadEnds, branches int32 }
	behind := make([]tally, len(t.nodes))
	for i, s := range t.nodes {
		if s.shut {
			continue
		}
		behind[i].cells += s.width
		if s.holdsKey() {
			behind[i].deadEnds++
		}
		if !s.needed && behind[i].deadEnds > 0 && (s.isEntrance() || !wantsNarrowBranches(compactness)) {
			behind[i].branches = max(behind[i].branches, 1)
		}
		if s.parent >= 0 {
			behind[s.parent].branches += behind[i].branches
			behind[s.parent].cells += behind[i].cells
			behind[s.parent].deadEnds += behind[i].deadEnds
		}
	}
	all := behind[len(behind)-1]
	share := int64(all.cells) / int64(doorsLeft+1) * int64(60+b.random.IntN(70)) / 100
	share = share * int64(maxCompactness-compactness) / maxCompactness
	best, least := int32(-1), int64(0)
	for i, s := range t.nodes {
		if !s.needed || s.shut || !s.blank || !suits(s) {
			continue
		}
		cost := max(int64(behind[i].cells)-share, share-int64(behind[i].cells)) + b.placementPenalty(s)*share
		if lacking := int64(doorsLeft) - int64(all.branches-behind[i].branches); lacking > 0 {
			cost += lacking << 32
		}
		if best < 0 || cost < least {
			best, least = int32(i), cost
		}
	}
	return best
}

// wantsNarrowBranches reports whether a key must have a room or passage to itself. Otherwise a far
// corner of a room that the player crosses will do.
func wantsNarrowBranches(compactness int) bool { return compactness < maxCompactness*2/3 }

// placementPenalty is 0 for a door between two walls with plain floor before and behind it.
func (b *mazeBuilder) placementPenalty(s separator) int64 {
	faults := 2 * int64(s.width-1)
	sides := b.Neighbours(s.cell)
	if !s.narrow {
		faults += 4
	}
	if slices.ContainsFunc(sides[:], func(at int32) bool { return !b.isWall(at) && b.tiles[at] != level.Floor }) {
		faults++
	}
	return faults
}

// pickKey returns a dead end, or -1 if there is none. It favours those that are deep in a branch with
// a narrow entrance, and those far from the start, since the keys to come have only the nearer ones.
func (t *separatorTree) pickKey(b *mazeBuilder, reach *keys.Reach, compactness int) int32 {
	type branch struct {
		length int32
		narrow bool
	}
	branches := make([]branch, len(t.nodes))
	var candidates []int
	anyNarrow, deepest := false, int32(0)
	for i, s := range slices.Backward(t.nodes) {
		if s.needed || s.shut {
			continue
		}
		above := branches[s.parent]
		branches[i] = branch{above.length + 1, above.narrow || s.isEntrance()}
		if s.holdsKey() && (reach == nil || reach.Has(b.Cell(s.cell))) {
			candidates = append(candidates, i)
			anyNarrow, deepest = anyNarrow || branches[i].narrow, max(deepest, s.depth)
		}
	}
	picked := pickWeighted(len(candidates), func(i int) int64 {
		const longEnough = 30
		side, farness := branches[candidates[i]], int64(t.nodes[candidates[i]].depth)*100/int64(deepest)
		if !side.narrow && (anyNarrow || wantsNarrowBranches(compactness)) {
			return 0
		}
		weight := int64(min(side.length, longEnough)) * (1 + farness)
		if farness >= int64(compactness)*100/maxCompactness {
			weight *= 1 + farness
		}
		return weight
	}, b.random)
	if picked < 0 {
		return -1
	}
	return int32(candidates[picked])
}
