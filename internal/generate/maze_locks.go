package generate

import (
	"context"
	"fmt"
	"slices"

	"mazewright/level"
	"mazewright/solver/keys"
)

// lock adds doors from the last to be opened to the first. Each goes on a gate before something
// that is needed, which makes it needed too. Its key goes where the player can get with all the
// new doors shut, which keeps the level solvable.
func (p *plot) lock(ctx context.Context, doors, widest, squeeze int) error {
	if !p.placeEnds(squeeze) {
		return errCramped{}
	}
	oldDoors, oldKeys := p.level().Letters()
	letters := slices.Collect((level.AllLetters &^ oldDoors &^ oldKeys).All())
	if len(letters) < doors {
		return cannotFit(fmt.Sprintf("the level has letters left for only %d more doors; ask for fewer, or remove some", len(letters)))
	}
	if doors == 0 {
		return nil
	}
	if err := p.checkLockable(ctx); err != nil {
		return err
	}
	order, depth := p.layers(p.start)
	if widest > 1 && p.random.IntN(2) == 0 {
		order, depth = p.roomLayers(p.start)
	}
	t := p.newGateTree(order, depth)
	t.needExit(p)
	for placed := range doors {
		left := doors - placed
		door := t.pickDoor(p, left, widest, squeeze)
		if door < 0 {
			return errCramped{placed}
		}
		t.shut(door)
		for _, at := range t.order {
			if t.gateOf[at] == door {
				p.tiles[at] = level.Door(letters[left-1])
			}
		}
		// The tree knows only the new doors, so the solver has to say what the old ones keep out of reach.
		var reach *keys.Reach
		err := ctx.Err()
		if err == nil && oldDoors != 0 {
			reach, _, err = p.reachable(ctx)
		}
		if err != nil {
			return err
		}
		key := t.pickKey(p, reach, squeeze)
		if key < 0 {
			return errCramped{placed}
		}
		t.need(key)
		t.gates[key].blank = false
		p.tiles[t.gates[key].cell] = level.Key(letters[left-1])
	}
	return nil
}

// checkLockable says why no door at all can be made necessary, if that is so.
func (p *plot) checkLockable(ctx context.Context) error {
	switch _, solvable, err := p.reachable(ctx); {
	case err != nil:
		return err
	case !solvable:
		return cannotFit("no exit can be reached from the start, so no door can be made necessary; open a way first", p.cell(p.start))
	case p.canAvoidArea():
		return cannotFit("the way from the start to the exit need not cross the selection, so no door in it can be made necessary; " +
			"select a part that the player has to cross")
	}
	return nil
}

// canAvoidArea reports whether the start has a way to an exit that stays outside the area.
func (p *plot) canAvoidArea() bool {
	outside := func(at int32) bool { return !p.isWall(at) && !p.inArea(at) }
	return outside(p.start) && slices.ContainsFunc(p.spread([]int32{p.start}, outside, make([]int32, len(p.tiles)), 1, 0),
		func(at int32) bool { return p.tiles[at] == level.Exit })
}

// placeEnds adds a start and an exit, far apart, where the level has none.
func (p *plot) placeEnds(squeeze int) bool {
	farthest := func(sources ...int32) int32 {
		order, _ := p.layers(sources...)
		for _, at := range slices.Backward(order) {
			if p.isBlank(at) {
				return at
			}
		}
		return 0
	}
	var exits []int32
	for at, t := range p.tiles {
		if t == level.Exit {
			exits = append(exits, int32(at))
		}
	}
	if p.start == 0 {
		if len(exits) > 0 {
			p.start = farthest(exits...)
		} else if _, _, floor := p.pieces(p.isBlank); len(floor) > 0 {
			// A start in the thick of the maze has more branches near it than one at its far end.
			if p.start = floor[p.random.IntN(len(floor))]; squeeze < fullSqueeze/4 {
				p.start = farthest(p.start)
			}
		}
		if p.start == 0 {
			return false
		}
		p.tiles[p.start] = level.Start
	}
	if len(exits) == 0 {
		exit := farthest(p.start)
		if exit == 0 {
			return false
		}
		p.tiles[exit] = level.Exit
	}
	return true
}

// pickDoor returns the gate that comes nearest to shutting away a fair share of the open cells while
// leaving a branch for each key to come, or -1 if there is none.
func (t *gateTree) pickDoor(p *plot, doorsLeft, widest, squeeze int) int32 {
	type tally struct{ cells, deadEnds, branches int32 }
	behind := make([]tally, len(t.gates))
	for i, g := range t.gates {
		if g.shut {
			continue
		}
		if behind[i].cells += g.width; g.holdsKey() {
			behind[i].deadEnds++
		}
		if !g.needed && behind[i].deadEnds > 0 && (g.isMouth() || !wantsNarrowBranches(squeeze)) {
			behind[i].branches = max(behind[i].branches, 1)
		}
		if g.parent >= 0 {
			behind[g.parent].branches += behind[i].branches
			behind[g.parent].cells += behind[i].cells
			behind[g.parent].deadEnds += behind[i].deadEnds
		}
	}
	all := behind[len(behind)-1]
	share := int64(all.cells) / int64(doorsLeft+1) * int64(60+p.random.IntN(70)) / 100
	share = share * int64(fullSqueeze-squeeze) / fullSqueeze
	best, least := int32(-1), int64(0)
	for i, g := range t.gates {
		if !g.needed || g.shut || !g.blank || int(g.width) > widest {
			continue
		}
		cost := max(int64(behind[i].cells)-share, share-int64(behind[i].cells)) + p.unsightliness(g)*share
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
func wantsNarrowBranches(squeeze int) bool { return squeeze < fullSqueeze*2/3 }

// unsightliness is 0 for a door between two walls with plain floor before and behind it.
func (p *plot) unsightliness(g gate) int64 {
	faults := 2 * int64(g.width-1)
	sides := p.around(g.cell)
	if !g.narrow {
		faults += 4
	}
	if slices.ContainsFunc(sides[:], func(at int32) bool { return !p.isWall(at) && p.tiles[at] != level.Floor }) {
		faults++
	}
	return faults
}

// pickKey returns a dead end, or -1 if there is none. It favours those that are deep in a branch with
// a narrow mouth, and those far from the start, since the keys to come have only the nearer ones.
func (t *gateTree) pickKey(p *plot, reach *keys.Reach, squeeze int) int32 {
	type branch struct {
		length int32
		narrow bool
	}
	branches := make([]branch, len(t.gates))
	var candidates []int
	anyNarrow, deepest := false, int32(0)
	for i, g := range slices.Backward(t.gates) {
		if g.needed || g.shut {
			continue
		}
		above := branches[g.parent]
		branches[i] = branch{above.length + 1, above.narrow || g.isMouth()}
		if g.holdsKey() && (reach == nil || reach.Has(p.cell(g.cell))) {
			candidates = append(candidates, i)
			anyNarrow, deepest = anyNarrow || branches[i].narrow, max(deepest, g.depth)
		}
	}
	picked := pickWeighted(len(candidates), func(i int) int64 {
		const longEnough = 30
		b, farness := branches[candidates[i]], int64(t.gates[candidates[i]].depth)*100/int64(deepest)
		if !b.narrow && (anyNarrow || wantsNarrowBranches(squeeze)) {
			return 0
		}
		weight := int64(min(b.length, longEnough)) * (1 + farness)
		if farness >= int64(squeeze)*100/fullSqueeze {
			weight *= 1 + farness
		}
		return weight
	}, p.random)
	if picked < 0 {
		return -1
	}
	return int32(candidates[picked])
}
