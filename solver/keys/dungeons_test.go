package keys_test

import (
	"math/rand/v2"
	"slices"

	"mazewright/level"
)

// A blueprint describes dungeons of square rooms. A random tree joins the rooms, and barriers on its
// passages divide it into zones. Each key lies in a zone that opens before its barrier.
type blueprint struct {
	side, room                        int // in cells
	locks, letters, treasures, arrows int
	loops                             int // passages that join rooms of one zone
	smallKeys                         keyPlacing
	drops                             dropping
}

type keyPlacing uint8

const (
	besideLock keyPlacing = iota // in the zone that its lock leads out of, so none can be wasted
	atStart                      // in the first zone
	anyEarlier
)

// dropping says which rooms a one-way passage may join.
type dropping uint8

const (
	withinZone dropping = iota
	backwards           // to a zone that opens earlier
	anywhere
)

type passage struct{ from, to, cell level.Cell }

func (p blueprint) build(seed uint64) (*level.Level, level.Cell) {
	l, _ := p.buildPairs(seed)
	start, _ := l.Start()
	return l, start
}

// buildPairs also returns the cell of each small key, with that of the lock that it is meant for.
func (p blueprint) buildPairs(seed uint64) (_ *level.Level, pairs [][]level.Cell) {
	random := rand.New(rand.NewPCG(seed, 1))
	pitch := p.room + 1
	across := (p.side - 1) / pitch
	l, _ := level.New(p.side, p.side)
	d := l.Edit()
	d.Fill(l.Bounds(), level.Wall)
	corner := func(room level.Cell) level.Cell { return level.Cell{Row: 1 + room.Row*pitch, Col: 1 + room.Col*pitch} }
	rooms := level.Rect{Max: level.Cell{Row: across, Col: across}}
	for room := range rooms.Cells() {
		d.Fill(level.Rect{Min: corner(room), Max: corner(room).Add(level.Cell{Row: p.room, Col: p.room})}, level.Floor)
	}

	var tree, spare, frontier []passage
	order := []level.Cell{{Row: random.IntN(across), Col: random.IntN(across)}}
	joined := map[level.Cell]bool{order[0]: true}
	leave := func(room level.Cell) {
		for _, way := range level.Directions() {
			if next := room.Step(way); rooms.Contains(next) && !joined[next] {
				offset := level.Cell{Row: p.room, Col: random.IntN(p.room)}
				if next.Row == room.Row {
					offset.Row, offset.Col = offset.Col, offset.Row
				}
				frontier = append(frontier, passage{room, next, corner(level.Span(room, next).Min).Add(offset)})
			}
		}
	}
	for leave(order[0]); len(frontier) > 0; {
		i := len(frontier) - 1 - random.IntN(min(len(frontier), []int{4, len(frontier)}[seed%2])) // winding, or bushy
		next := frontier[i]
		frontier = slices.Delete(frontier, i, i+1)
		if joined[next.to] {
			spare = append(spare, next)
			continue
		}
		joined[next.to], tree, order = true, append(tree, next), append(order, next.to)
		d.Set(next.cell, level.Floor)
		leave(next.to)
	}

	barriers := slices.Concat(slices.Repeat([]level.Tile{level.Lock}, p.locks), []level.Tile(allDoors[:p.letters]))
	barrierOn := map[int]level.Tile{}
	roomy := min(len(tree)/8, 2*(p.locks+p.letters)/(p.room*p.room)+1) // the first zone must hold its keys
	for i, passage := range random.Perm(len(tree) - roomy)[:len(barriers)] {
		barrierOn[roomy+passage] = barriers[i]
	}
	put := func(t level.Tile, rooms []level.Cell) level.Cell {
		for range 1000 {
			c := corner(rooms[random.IntN(len(rooms))]).Add(level.Cell{Row: random.IntN(p.room), Col: random.IntN(p.room)})
			if d.At(c) == level.Floor {
				d.Set(c, t)
				return c
			}
		}
		c := corner(order[random.IntN(len(order))])
		d.Set(c, t)
		return c
	}
	put(level.Start, order[:1])
	zone, zones := map[level.Cell]int{}, [][]level.Cell{{order[0]}}
	for i, way := range tree {
		zone[way.to] = zone[way.from]
		if t, barred := barrierOn[i]; barred {
			d.Set(way.cell, t)
			zone[way.to], zones = len(zones), append(zones, nil)
		}
		zones[zone[way.to]] = append(zones[zone[way.to]], way.to)
	}
	for i, way := range tree {
		earlier := slices.Concat(zones[:zone[way.to]]...)
		if t, barred := barrierOn[i]; barred && t.IsDoor() {
			put(level.Key(t.Letter()), earlier)
		} else if barred {
			pairs = append(pairs, []level.Cell{put(level.SmallKey, [][]level.Cell{zones[zone[way.from]], zones[0], earlier}[p.smallKeys]), way.cell})
		}
	}
	put(level.Exit, zones[len(zones)-1])
	for range p.treasures {
		put(level.Treasure, order)
	}

	random.Shuffle(len(spare), func(i, j int) { spare[i], spare[j] = spare[j], spare[i] })
	arrows, loops := p.arrows, p.loops
	for _, way := range spare {
		if zone[way.from] < zone[way.to] && p.drops == backwards {
			way.from, way.to = way.to, way.from
		}
		switch arrow, _ := way.from.Toward(way.to); {
		case arrows > 0 && (p.drops != withinZone || zone[way.from] == zone[way.to]):
			d.Set(way.cell, level.OneWay(arrow))
			arrows--
		case loops > 0 && zone[way.from] == zone[way.to]:
			d.Set(way.cell, level.Floor)
			loops--
		}
	}
	return d.Level(), pairs
}

// scattered puts everything at random: barriers and arrows in passages of a grid of rooms with many loops.
func scattered(seed uint64) (*level.Level, level.Cell) {
	random := rand.New(rand.NewPCG(seed, 2))
	l, start := blueprint{side: 128, room: 8, loops: []int{10, 40, 100}[seed%3], treasures: 50}.build(seed)
	d := l.Edit()
	passages := slices.DeleteFunc(slices.Collect(l.Find(level.Floor)), func(c level.Cell) bool { return c.Row%9 != 0 && c.Col%9 != 0 })
	random.Shuffle(len(passages), func(i, j int) { passages[i], passages[j] = passages[j], passages[i] })
	for i, c := range passages[:76] {
		switch {
		case i < 26:
			d.Set(c, level.Tile(allDoors[i]))
		case i < 46:
			d.Set(c, level.Lock)
		case c.Row%9 == 0:
			d.Set(c, level.Tile("^_"[random.IntN(2)]))
		default:
			d.Set(c, level.Tile("<>"[random.IntN(2)]))
		}
	}
	scatter(d, random, level.Floor, 26, allKeys)
	scatter(d, random, level.Floor, 20, "!")
	return d.Level(), start
}
