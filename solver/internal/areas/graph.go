// Connected-component labelling in one scan, with union-find over runs of cells.

package areas

import (
	"slices"

	"mazewright/level"
)

// area is one door cell, or one region: a largest connected set of floor and key cells.
// Exits belong to no area, so nothing is ever reached through one.
type area struct {
	keys   level.Letters // lying in a region
	lock   level.Letters // a door's letter
	starts int32         // candidate cells
	atExit bool          // next to an exit
}

const noArea = -1

// Graph is a level with each region shrunk to a point. The doors are its first areas.
type Graph struct {
	areas       []area
	doors, keys level.Letters
	level       *level.Level
	doorCells   []int32 // row*cols + col, by area

	firstLink []int32 // by area, into links
	links     []int32

	cols     int
	labels   []int32   // by cell: 0 for a wall or exit, -1-area for a door, else an index of regionOf
	regionOf []int32   // union-find parents while scanning, then areas
	contents []content // by label
}

type content struct {
	keys   level.Letters
	starts int32
}

// New returns the graph of a level that the engine accepts.
func New(l *level.Level) *Graph {
	g := new(Graph)
	g.build(l)
	return g
}

// build makes g the graph of l, reusing its memory.
func (g *Graph) build(l *level.Level) {
	g.level, g.cols, g.doors, g.keys = l, l.Cols(), 0, 0
	g.labels = zeroed(g.labels, l.Rows()*l.Cols())
	g.doorCells = g.doorCells[:0]
	g.regionOf, g.contents = append(g.regionOf[:0], 0), append(g.contents[:0], content{})
	for r := range l.Rows() {
		g.labelRow(r, l.Row(r))
	}
	g.gatherAreas(l)
	g.linkDoors()
	for exit := range l.Find(level.Exit) {
		around, n := g.areasAround(exit)
		for _, a := range around[:n] {
			g.areas[a].atExit = true
		}
	}
}

// zeroed returns n zero values, in buffer if they fit.
func zeroed[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n)
	}
	clear(buffer[:n])
	return buffer[:n]
}

var inRegion = func() (table [256]bool) {
	for t := range table {
		table[t] = level.Tile(t).Kind().Candidate || level.Tile(t).IsKey()
	}
	return table
}()

// labelRow gives each run of region cells a label, and unites it with those of the row above.
func (g *Graph) labelRow(r int, row string) {
	base := r * g.cols
	labels := g.labels[base:][:len(row)]
	above := g.labels[max(base-g.cols, 0):][:len(row)] // the first row sees itself, still blank
	for c := 0; c < len(row); c++ {
		if !inRegion[row[c]] {
			if t := level.Tile(row[c]); t.IsDoor() {
				g.doorCells = append(g.doorCells, int32(base+c))
				labels[c] = -int32(len(g.doorCells))
			}
			continue
		}
		begin, label, last := c, int32(0), int32(0)
		var keys level.Letters
		keyCells := 0
		for ; c < len(row) && inRegion[row[c]]; c++ {
			if t := level.Tile(row[c]); t.IsKey() {
				keys, keyCells = keys.With(t.Letter()), keyCells+1
			}
			if up := above[c]; up > 0 && up != last {
				last = up
				if label == 0 {
					label = up
				} else {
					label = g.unite(label, up)
				}
			}
		}
		if label == 0 {
			label = int32(len(g.regionOf))
			g.regionOf, g.contents = append(g.regionOf, label), append(g.contents, content{})
		}
		for i := begin; i < c; i++ {
			labels[i] = label
		}
		g.contents[label].keys |= keys
		g.contents[label].starts += int32(c - begin - keyCells)
		c--
	}
}

// unite keeps the smaller root, so that a label's parent always precedes it.
func (g *Graph) unite(a, b int32) int32 {
	a, b = g.root(a), g.root(b)
	g.regionOf[max(a, b)] = min(a, b)
	return min(a, b)
}

func (g *Graph) root(label int32) int32 {
	for parent := g.regionOf; parent[label] != label; label = parent[label] {
		parent[label] = parent[parent[label]]
	}
	return label
}

func (g *Graph) gatherAreas(l *level.Level) {
	regions := 0
	for label, parent := range g.regionOf {
		if label > 0 && int(parent) == label {
			regions++
		}
	}
	g.areas = zeroed(g.areas, len(g.doorCells)+regions)
	for a, at := range g.doorCells {
		g.areas[a].lock = only(l.At(g.cell(at)).Letter())
		g.doors |= g.areas[a].lock
	}
	next := int32(len(g.doorCells))
	g.regionOf[0] = noArea
	for label := 1; label < len(g.regionOf); label++ {
		if parent := g.regionOf[label]; int(parent) == label {
			g.regionOf[label] = next
			next++
		} else {
			g.regionOf[label] = g.regionOf[parent]
		}
		region, content := &g.areas[g.regionOf[label]], g.contents[label]
		region.keys, region.starts = region.keys|content.keys, region.starts+content.starts
		g.keys |= content.keys
	}
}

// linkDoors lists each door's neighbours, then turns those lists round to get the regions'.
func (g *Graph) linkDoors() {
	doors := len(g.doorCells)
	g.firstLink = zeroed(g.firstLink, len(g.areas)+2)
	g.links = slices.Grow(g.links[:0], 4*doors)
	for door, at := range g.doorCells {
		around, n := g.areasAround(g.cell(at))
		g.links = append(g.links, around[:n]...)
		g.firstLink[door+1] = int32(len(g.links))
		for _, a := range around[:n] {
			if int(a) >= doors {
				g.firstLink[a+2]++
			}
		}
	}
	// Entry a+1 is region a's write position, which ends up as the first link of region a+1.
	for a := doors; a <= len(g.areas); a++ {
		g.firstLink[a+1] += g.firstLink[a]
	}
	total := int(g.firstLink[len(g.areas)+1])
	g.links = slices.Grow(g.links, total-len(g.links))[:total]
	for door := range int32(doors) {
		for _, a := range g.neighbours(door) {
			if int(a) >= doors {
				g.links[g.firstLink[a+1]] = door
				g.firstLink[a+1]++
			}
		}
	}
}

// areasAround returns the n different areas next to c.
func (g *Graph) areasAround(c level.Cell) (around [4]int32, n int) {
	at := c.Row*g.cols + c.Col
	var labels [4]int32
	if c.Row > 0 {
		labels[0] = g.labels[at-g.cols]
	}
	if at+g.cols < len(g.labels) {
		labels[1] = g.labels[at+g.cols]
	}
	if c.Col > 0 {
		labels[2] = g.labels[at-1]
	}
	if c.Col+1 < g.cols {
		labels[3] = g.labels[at+1]
	}
	for _, label := range labels {
		if a := g.areaOf(label); a != noArea && !slices.Contains(around[:n], a) {
			around[n] = a
			n++
		}
	}
	return around, n
}

func (g *Graph) neighbours(a int32) []int32 { return g.links[g.firstLink[a]:g.firstLink[a+1]] }

func (g *Graph) cell(at int32) level.Cell {
	return level.Cell{Row: int(at / int32(g.cols)), Col: int(at % int32(g.cols))}
}

// Area is as [engine.Surveyor.Area].
func (g *Graph) Area(c level.Cell) int32 { return g.areaOf(g.labels[c.Row*g.cols+c.Col]) }

func (g *Graph) areaOf(label int32) int32 {
	if label < 0 {
		return -1 - label
	}
	return g.regionOf[label]
}

func only(l level.Letter) level.Letters { return level.Letters(0).With(l) }
