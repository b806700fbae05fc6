package generate

import "mazewright/level"

// digOneWays digs tunnels that can be walked only towards the start. Each ends where the player can
// get with no more doors open than at its beginning, so it leads round none and traps nobody.
func (b *mazeBuilder) digOneWays(networks []*network, count int) error {
	if count == 0 {
		return nil
	}
	depth, passed := b.doorsPassed()
	type shortCut struct {
		tunnel
		network *network
	}
	var cuts []shortCut
	for _, n := range networks {
		for _, t := range n.tunnels {
			if depth[t.to] != 0 && depth[t.from] > depth[t.to] && passed[t.to]&^passed[t.from] == 0 &&
				b.tiles[t.from] == level.Floor && b.tiles[t.to] == level.Floor {
				cuts = append(cuts, shortCut{t, n})
			}
		}
	}
	for dug := range count {
		// The more steps a short cut saves, the likelier it is.
		i := pickWeighted(len(cuts), func(i int) int64 {
			if c := cuts[i]; c.network.isSolid(c.tunnel) && !c.network.areJoined(c.tunnel) {
				return int64(depth[c.from] - depth[c.to])
			}
			return 0
		}, b.random)
		if i < 0 {
			return errNoRoom{allDoors, dug}
		}
		c := cuts[i]
		c.network.dig(c.tunnel)
		arrow, _ := b.Cell(c.from).Toward(b.Cell(c.from + c.step))
		b.tiles[c.from+c.step] = level.OneWay(arrow)
	}
	return nil
}

// doorsPassed returns by cell its distance from the start plus 1, and a bit for each door or lock on the way.
func (b *mazeBuilder) doorsPassed() (depth []int32, passed []uint64) {
	order, depth := b.layers(false, b.start)
	passed = make([]uint64, b.Size())
	doors := 0
	for _, at := range order {
		for _, before := range b.adjacent(at) {
			if depth[before] == depth[at]-1 {
				passed[at] |= passed[before]
			}
		}
		if b.rule(at).IsBarrier() {
			passed[at] |= 1 << (doors % 64) // a maze has fewer, unless it fills part of a larger level
			doors++
		}
	}
	return depth, passed
}
