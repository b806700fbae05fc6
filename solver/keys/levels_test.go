package keys_test

import (
	"math/rand/v2"
	"slices"
	"strings"

	"mazewright/level"
)

const (
	allDoors = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	allKeys  = "abcdefghijklmnopqrstuvwxyz"
)

// crowdedMaze has so many doors, and three times as many keys, that starts get far.
func crowdedMaze(side, doors int) *level.Level {
	random := rand.New(rand.NewPCG(uint64(side), 0))
	d := perfectMaze(side-1+side%2, side-1+side%2, random)
	scatter(d, random, level.Floor, 1, "*")
	scatter(d, random, level.Wall, doors/4, ".")
	scatter(d, random, level.Floor, doors, allDoors)
	scatter(d, random, level.Floor, 3*doors, allKeys)
	return d.Level()
}

// noise has walls on a percentage of its cells, and as many keys as doors.
func noise(side, wallPercent, doors int) *level.Level {
	random := rand.New(rand.NewPCG(uint64(side), 0))
	l, _ := level.New(side, side)
	d := l.Edit()
	scatter(d, random, level.Floor, side*side*wallPercent/100, "#")
	scatter(d, random, level.Floor, doors, allDoors)
	scatter(d, random, level.Floor, doors, allKeys)
	d.Set(level.Cell{Row: side / 2, Col: side / 2}, level.Exit)
	return d.Level()
}

// cellBlock is a hall with thousands of locked cells off it, each with its own few keys, and an exit
// behind every door. A search from each cell in turn would take quadratic time.
func cellBlock(side int) *level.Level {
	random := rand.New(rand.NewPCG(uint64(side), 0))
	rows := slices.Repeat([]string{"." + strings.Repeat("#", side-1)}, side)
	rows[0] = "." + allDoors + "*" + strings.Repeat("#", side-28)
	l, _ := level.FromRows(rows)
	d := l.Edit()
	const depth = 16
	for top := 2; top+depth < side; top += depth {
		for col := 1; col < side; col++ {
			d.Set(level.Cell{Row: top, Col: col}, level.Floor)
		}
		for col := 2; col < side; col += 2 {
			own := random.IntN(26)
			cell := string([]byte{allDoors[own], allKeys[own], allKeys[random.IntN(26)], allKeys[random.IntN(26)]}) + strings.Repeat(".", depth-6)
			for i, t := range []level.Tile(cell) {
				d.Set(level.Cell{Row: top + 1 + i, Col: col}, t)
			}
		}
	}
	return d.Level()
}

// openField scatters keys and walls, and puts all the doors in a row before the exit: a travelling
// salesman's problem. Its start may be walled in.
func openField(side, letters int, random *rand.Rand) (*level.Level, level.Cell) {
	l, _ := level.New(side, max(side, letters+2))
	d := l.Edit()
	for col, t := range []level.Tile("*" + allDoors[:letters]) {
		d.Set(level.Cell{Col: col}, t)
		d.Set(level.Cell{Row: 1, Col: col}, level.Wall)
	}
	d.Set(level.Cell{Col: letters + 1}, level.Waypoint) // so that no wall lands before the doors
	d.Set(level.Cell{Row: 1, Col: letters + 1}, level.Waypoint)
	d.Set(level.Cell{Row: 2, Col: letters + 1}, level.Waypoint)
	scatter(d, random, level.Floor, letters+1, "@"+allKeys)
	scatter(d, random, level.Floor, side*side/10, "#")
	start, _ := d.Level().Start()
	return d.Level(), start
}

// chainMaze puts 26 doors along the way through a maze, each key anywhere before its door, and then
// opens a number of walls that let nobody round a door.
func chainMaze(side, loops int, seed uint64) (*level.Level, level.Cell) {
	random := rand.New(rand.NewPCG(seed, 0))
	d := perfectMaze(side, side, random)
	start, exit := level.Cell{Row: 1, Col: 1}, level.Cell{Row: side - 2, Col: side - 2}
	d.Set(start, level.Start)
	d.Set(exit, level.Exit)
	order, from := []level.Cell{start}, map[level.Cell]level.Cell{start: start}
	for i := 0; i < len(order); i++ {
		for _, way := range level.Directions() {
			next := order[i].Step(way)
			if _, seen := from[next]; !seen && d.At(next) != level.Wall {
				order, from[next] = append(order, next), order[i]
			}
		}
	}
	var path []level.Cell
	for c := from[exit]; c != start; c = from[c] {
		path = append(path, c)
	}
	for i := range 26 {
		d.Set(path[i*len(path)/28], level.Tile(allDoors[25-i]))
	}
	zone := map[level.Cell]int{}
	for _, c := range order {
		zone[c] = zone[from[c]]
		if d.At(c).IsDoor() {
			zone[c]++
		}
	}
	for i := 0; i < 26; {
		if c := order[random.IntN(len(order))]; d.At(c) == level.Floor && zone[c] <= i {
			d.Set(c, level.Tile(allKeys[i]))
			i++
		}
	}
	for loops > 0 {
		c, way := order[random.IntN(len(order))], level.Directions()[random.IntN(4)]
		wall, beyond := c.Step(way), c.Step(way).Step(way)
		if c.Row%2 == 1 && c.Col%2 == 1 && d.At(wall) == level.Wall && d.At(c) == level.Floor && d.At(beyond) == level.Floor && zone[c] == zone[beyond] {
			d.Set(wall, level.Floor)
			loops--
		}
	}
	return d.Level(), start
}
