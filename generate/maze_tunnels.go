// The growing-tree algorithm, on chambers joined by tunnels.

package generate

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// tunnel is a straight way through wall, from the floor of one chamber to that of another.
type tunnel struct{ from, to, step int32 }

// network holds the chambers of a maze and the tunnels that could join them.
type network struct {
	*mazeBuilder
	chamber []int32  // by cell, counted from 1
	tunnels []tunnel // each in both directions, grouped by the chamber that it leaves
	first   []int32  // by chamber, into tunnels
	dug     []int32  // by chamber: the tunnels that end in it
}

// smallestWalled is the least side of an area that has room for a wall round its maze.
const smallestWalled = 5

// carve replaces the area with a maze that has no loops and reaches all the anchors.
func (b *mazeBuilder) carve(o MazeOptions, compactness int, anchors []int32) *network {
	kept := make([]level.Tile, len(anchors))
	for i, at := range anchors {
		kept[i] = level.Floor
		if b.isEnd(at) {
			kept[i] = b.tiles[at]
		}
	}
	b.fill(b.area, level.Wall)
	block := b.area
	// The edge of the level is as good as a wall, so a maze that is short of room does without one there.
	if margin := (level.Cell{Row: 1, Col: 1}); min(block.Rows(), block.Cols()) >= smallestWalled &&
		(compactness < maxCompactness*3/4 || block != b.base.Bounds()) {
		block = level.Rect{Min: block.Min.Add(margin), Max: block.Max.Sub(margin)}
	}
	b.hollow(block, o, compactness)

	hollowed := func(at int32) bool { return !b.isWall(at) && b.inArea(at) }
	chamber, count := grid.Components(b.Layout, budget.Endless(), hollowed)
	n := &network{mazeBuilder: b, chamber: chamber}
	n.listTunnels(block, count)
	if count > 0 {
		n.growTree(commonest(chamber, count), o.Style, compactness)
	}
	for i, at := range anchors {
		b.tiles[at] = kept[i]
	}
	n.connect(anchors)
	return n
}

func (n *network) listTunnels(block level.Rect, chambers int32) {
	const longest = 4
	var found []tunnel
	for c := range block.Cells() {
		from := n.Index(c)
		if n.chamber[from] == 0 {
			continue
		}
		for _, way := range [...]struct{ step, room int32 }{{1, int32(block.Max.Col - c.Col)}, {n.Stride, int32(block.Max.Row - c.Row)}} {
			t := tunnel{from, from + way.step, way.step}
			for length := int32(1); length <= longest && length+1 < way.room && n.isWall(t.to); length++ {
				t.to += t.step
			}
			if other := n.chamber[t.to]; other != 0 && other != n.chamber[from] && n.isSolid(t) {
				found = append(found, t, tunnel{t.to, t.from, -t.step})
			}
		}
	}
	n.random.Shuffle(len(found), func(i, j int) { found[i], found[j] = found[j], found[i] })
	n.first, n.dug = make([]int32, chambers+2), make([]int32, chambers+1)
	for _, t := range found {
		n.first[n.chamber[t.from]]++
	}
	for i := range chambers + 1 {
		n.first[i+1] += n.first[i]
	}
	n.tunnels = make([]tunnel, len(found))
	for _, t := range found {
		n.first[n.chamber[t.from]]--
		n.tunnels[n.first[n.chamber[t.from]]] = t
	}
}

func (n *network) leaving(chamber int32) []tunnel {
	return n.tunnels[n.first[chamber]:n.first[chamber+1]]
}

// isSolid reports whether digging t would open nothing but its two ends.
func (n *network) isSolid(t tunnel) bool {
	side := n.Stride
	if t.step != 1 && t.step != -1 {
		side = 1
	}
	for at := t.from + t.step; at != t.to; at += t.step {
		if !n.isWall(at) || !n.isWall(at-side) || !n.isWall(at+side) {
			return false
		}
	}
	return true
}

func (n *network) dig(t tunnel) {
	for at := t.from + t.step; at != t.to; at += t.step {
		n.tiles[at] = level.Floor
	}
	n.dug[n.chamber[t.from]]++
	n.dug[n.chamber[t.to]]++
}

// growTree joins the chambers and fills in any that it cannot. Going on from the newest chamber
// makes long winding ways; going on from a random one makes the side branches that keys need.
func (n *network) growTree(root int32, style MazeStyle, compactness int) {
	branchPercent := [...]int{MazeCorridors: 15, MazeRooms: 70, MazeCaves: 70}[style]
	branchPercent += (100 - branchPercent) * compactness / maxCompactness
	joined := make([]bool, len(n.dug))
	joined[root] = true
	for active := []int32{root}; len(active) > 0; {
		last := len(active) - 1
		if n.random.IntN(100) < branchPercent {
			// Branching near the tip keeps the long ways, which a branch from anywhere would cut short.
			const lookBack = 12
			i := last - n.random.IntN(min(len(active), lookBack+compactness))
			active[i], active[last] = active[last], active[i]
		}
		tunnels := n.leaving(active[last])
		i := slices.IndexFunc(tunnels, func(t tunnel) bool { return !joined[n.chamber[t.to]] && n.isSolid(t) })
		if i < 0 {
			active = active[:last]
			continue
		}
		n.dig(tunnels[i])
		next := n.chamber[tunnels[i].to]
		joined[next], active = true, append(active, next)
	}
	for at, chamber := range n.chamber {
		if chamber != 0 && !joined[chamber] {
			n.tiles[at] = level.Wall
		}
	}
}

// connect digs a shortest way from each anchor to the maze. An exit ends play, so none goes through one.
func (n *network) connect(anchors []int32) {
	if len(anchors) == 0 {
		return
	}
	maze := largestComponent(n.Layout, func(at int32) bool { return n.isWalkable(at) && n.inArea(at) })
	n.flood(func(at int32) bool { return !n.rule(at).Wins && n.inArea(at) }, maze...)
	distance := func(at int32) uint { return uint(n.bfs.Distance(at)) } // unreached is farthest
	for _, at := range anchors {
		for {
			sides := n.Neighbours(at)
			nearer := slices.MinFunc(sides[:], func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
			if distance(nearer) >= distance(at) {
				break
			}
			at = nearer
			if n.isWall(at) {
				n.tiles[at] = level.Floor
			}
		}
	}
}

// openLoops digs a second tunnel from a percentage of the dead ends. It joins only floor that is
// already connected without a door, so every door stays needed.
func (n *network) openLoops(percent int) {
	if percent == 0 {
		return
	}
	zone, _ := grid.Components(n.Layout, budget.Endless(), n.isPlain)
	occupied := make([]bool, len(n.dug))
	for at, t := range n.tiles {
		if t.IsKey() {
			occupied[n.chamber[at]] = true
		}
	}
	secondWay := func(chamber int32) (tunnel, bool) {
		if n.dug[chamber] == 1 && !occupied[chamber] {
			for _, t := range n.leaving(chamber) {
				if zone[t.from] != 0 && zone[t.from] == zone[t.to] && !occupied[n.chamber[t.to]] && n.isSolid(t) && !n.areJoined(t) {
					return t, true
				}
			}
		}
		return tunnel{}, false
	}
	var deadEnds []int32
	for chamber := int32(1); int(chamber) < len(n.dug); chamber++ {
		if _, ok := secondWay(chamber); ok {
			deadEnds = append(deadEnds, chamber)
		}
	}
	n.random.Shuffle(len(deadEnds), func(i, j int) { deadEnds[i], deadEnds[j] = deadEnds[j], deadEnds[i] })
	for _, chamber := range deadEnds[:(len(deadEnds)*percent+99)/100] {
		if t, ok := secondWay(chamber); ok {
			n.dig(t)
		}
	}
}

// areJoined reports whether a tunnel has been dug between the chambers that t would join.
func (n *network) areJoined(t tunnel) bool {
	return slices.ContainsFunc(n.leaving(n.chamber[t.from]), func(other tunnel) bool {
		return n.chamber[other.to] == n.chamber[t.to] && !n.isWall(other.from+other.step)
	})
}
