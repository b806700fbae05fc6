package picture

import (
	"fmt"
	"image"
	"iter"
	"maps"
	"math"
	"slices"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// axis is one direction of a picture, between its margins.
type axis struct {
	from, to int
	walls    []int    // by position, the wall pixels across it
	changes  []int    // by position, the pixels that differ from the one before
	runs     [2]count // of floor and of wall, by length
}

type count map[int]int

// least returns the least length that the given percentage of runs have.
func (c count) least(percent int) int {
	total := 0
	for _, n := range c {
		total += n
	}
	for _, length := range slices.Sorted(maps.Keys(c)) {
		if 100*c[length] >= percent*total {
			return length
		}
	}
	return 0
}

// inRunsOf returns the pixels in runs of at least a length.
func (c count) inRunsOf(least int) (pixels int) {
	for length, n := range c {
		if length >= least {
			pixels += n * length
		}
	}
	return pixels
}

// Cells is where the cells of a maze lie in its picture.
type Cells struct {
	Rows, Cols int
	Note       string // says how they were found

	Side    int     // of a cell in pixels, if they are squares
	Lines   bool    // whether the walls are lines, far thinner than the corridors
	Strokes bool    // whether the picture is a few strokes, each several cells thick
	Blank   bool    // whether next to none of it is wall, or next to all
	Outside Outside // what lies round the maze

	picture *Picture
	blurred []bool // which colours are walls, if edges stray from the cells
	ys, xs  []int  // where each row and column starts, and where the last ends
}

// Outside is what lies round a maze.
type Outside uint8

// The last two could as well be cells.
const (
	Nothing Outside = iota
	Margin
	Caption
	LikeFloor // a margin of whole cells, round a maze with no outer wall; it was cut off
	LikeWalls // marks in whole cells, apart from a maze that is walled in; they were kept
)

// Shows reports whether the colour with an index lies among the cells.
func (c *Cells) Shows(colour int) bool {
	for y := c.ys[0]; y < c.ys[c.Rows]; y++ {
		if slices.Contains(c.picture.pixels[y*c.picture.width:][c.xs[0]:c.xs[c.Cols]], uint8(colour)) {
			return true
		}
	}
	return false
}

// IsHalfWall reports whether a wall is drawn along only a part of a cell between two rooms.
func (c *Cells) IsHalfWall(row, col int) bool {
	if c.blurred == nil || (row+col)%2 == 0 {
		return false
	}
	width := c.xs[col+1] - c.xs[col]
	inked, i := make([]bool, []int{width, c.ys[row+1] - c.ys[row]}[row%2]), 0
	for pixel := range c.pixels(row, col) {
		along := []int{i % width, i / width}[row%2]
		inked[along], i = inked[along] || c.blurred[pixel], i+1
	}
	inner := inked[len(inked)/4 : len(inked)-len(inked)/4]
	return slices.Contains(inner, true) && slices.Contains(inner, false)
}

// At returns the index of a cell's colour. That is the one in its middle, unless blurring has rounded off the corner of a wall.
func (c *Cells) At(row, col int) int {
	middle := c.middle(row, col)
	if c.blurred == nil || c.blurred[middle] || row%2 == 1 && col%2 == 1 {
		return middle
	}
	wall, walls, all := middle, 0, 0
	for pixel := range c.pixels(row, col) {
		all++
		if c.blurred[pixel] {
			wall, walls = pixel, walls+1
		}
	}
	if isPost := row%2 == 0 && col%2 == 0; isPost || 2*walls >= all {
		return wall
	}
	return middle
}

func (c *Cells) pixels(row, col int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for y := c.ys[row]; y < c.ys[row+1]; y++ {
			for _, pixel := range c.picture.pixels[y*c.picture.width:][c.xs[col]:c.xs[col+1]] {
				if !yield(int(pixel)) {
					return
				}
			}
		}
	}
}

func (c *Cells) middle(row, col int) int {
	return int(c.picture.pixels[(c.ys[row]+c.ys[row+1])/2*c.picture.width+(c.xs[col]+c.xs[col+1])/2])
}

// Cells finds the maze, given which colours are walls. margin says what is round it: floor, wall for nothing
// that counts, or zero if that is not known.
func (p *Picture) Cells(isWall []bool, margin legend.Meaning) *Cells {
	x, y := p.survey(isWall, image.Rect(0, 0, p.width, p.height))
	if margin == legend.Of(level.Floor) {
		return p.cellsIn(isWall, x, y)
	}
	wholeSide := gcd(x.scale(), y.scale())
	all, outside := image.Rect(x.inked(false)[0], y.inked(false)[0], x.inked(false)[1], y.inked(false)[1]), Nothing
	allRound := all.In(image.Rect(1, 1, p.width-1, p.height-1))
	if !all.Empty() && all.Size() != image.Pt(p.width, p.height) && (allRound || isWalledIn(x, y, all)) {
		if outside = Margin; !isWalledIn(x, y, all) {
			outside = LikeFloor
		}
		x, y = p.survey(isWall, all)
	}
	cells := p.cellsIn(isWall, x, y)
	if cells.Outside = outside; outside == LikeFloor && (cells.Side != wholeSide || margin != "") {
		cells.Outside = Margin
	}

	// A caption stands apart from a maze that is walled in, and is smaller.
	band := y.inked(true)
	if all.Empty() || band == y.inked(false) && x.inked(true) == x.inked(false) {
		return cells
	}
	bandX, _ := p.survey(isWall, image.Rect(x.from, band[0], x.to, band[1]))
	block := image.Rect(bandX.inked(true)[0], band[0], bandX.inked(true)[1], band[1])
	mazeX, mazeY := p.survey(isWall, block)
	if !isWalledIn(mazeX, mazeY, block) || 5*mazeX.wallsIn(block.Min.X, block.Dx()) < 3*x.wallsIn(x.from, x.to-x.from) || min(block.Dx(), block.Dy()) < 3 {
		return cells
	}
	maze := p.cellsIn(isWall, mazeX, mazeY)
	if (maze.Side == cells.Side || cells.Side == 0) && margin == "" {
		cells.Outside = LikeWalls
		return cells
	}
	maze.Outside = Caption
	return maze
}

// cellsIn finds either squares of one size, or rooms with walls of another thickness between them.
func (p *Picture) cellsIn(isWall []bool, x, y *axis) *Cells {
	side := gcd(x.scale(), y.scale())
	squares := p.cells(y.even(side), x.even(side), fmt.Sprintf("Each cell is %d x %[1]d pixels.", side))
	walls, area := x.wallsIn(x.from, x.to-x.from), (x.to-x.from)*(y.to-y.from)
	rarer := 1 // of floor and wall
	if 2*walls > area {
		walls, rarer = area-walls, 0
	}
	squares.Side, squares.Blank = side, 200*walls < p.width*p.height
	squares.Strokes = 4*walls < area && 3*(x.runs[rarer].inRunsOf(3*side)+y.runs[rarer].inRunsOf(3*side)) > 2*walls

	// Rooms are most likely square. A picture that was drawn with lines, or resized, has stray pixels, which the last try passes over.
	for try, percent := range []int{0, 0, 10} {
		thickness, corridor := x.runs[1].least(percent), x.runs[0].least(percent)
		tall, height := y.runs[1].least(percent), y.runs[0].least(percent)
		if try == 0 {
			thickness, corridor = min(thickness, tall), min(corridor, height)
			tall, height = thickness, corridor
		}
		xs, ys := x.lattice(thickness, corridor), y.lattice(tall, height)
		if xs == nil || ys == nil || len(xs)+len(ys) <= 8 || thickness == side && corridor == side {
			continue
		}
		rooms := p.cells(ys, xs, fmt.Sprintf("The walls are %s thick and the corridors %d, and each became a cell.",
			words.Count(thickness, "pixel"), corridor))
		rooms.Lines = corridor >= 4*thickness && rooms.Rows > 3 && rooms.Cols > 3
		if rooms.exact(isWall) {
			return rooms
		}
		// Walls that are one square thick have no stray pixels, unless the squares are pixels.
		mayStray := percent > 0 && corridor > 2 && (side < thickness || side == 1 && corridor > 3)
		if reach := max(1, min(thickness/2, corridor/4)); mayStray && x.follows(xs, reach) && y.follows(ys, reach) {
			rooms.blurred = isWall
			return rooms
		}
	}
	return squares
}

func (p *Picture) cells(ys, xs []int, note string) *Cells {
	return &Cells{Rows: len(ys) - 1, Cols: len(xs) - 1, Note: note, picture: p, ys: ys, xs: xs}
}

// survey measures a block of the picture along both axes.
func (p *Picture) survey(isWall []bool, block image.Rectangle) (x, y *axis) {
	left, right, top, bottom := block.Min.X, block.Max.X, block.Min.Y, block.Max.Y
	newAxis := func(from, to int) *axis {
		return &axis{from, to, make([]int, to), make([]int, to), [2]count{{}, {}}}
	}
	x, y = newAxis(left, right), newAxis(top, bottom)
	var walls [256]bool // which spares a check of bounds for each pixel
	copy(walls[:], isWall)
	wall := func(col, row int) bool { return walls[p.pixels[row*p.width+col]] }
	endRun := func(a *axis, wasWall bool, from, to int) {
		if wasWall {
			a.runs[1][to-from]++
		} else if from > a.from { // or it may be a sliver of the margin
			a.runs[0][to-from]++
		}
	}
	downFrom := slices.Repeat([]int{top}, right) // by column, where its run began
	for row := top; row < bottom; row++ {
		acrossFrom := left
		for col := left; col < right; col++ {
			here := wall(col, row)
			if here {
				x.walls[col]++
				y.walls[row]++
			}
			if col > left && here != wall(col-1, row) {
				endRun(x, !here, acrossFrom, col)
				x.changes[col], acrossFrom = x.changes[col]+1, col
			}
			if row > top && here != wall(col, row-1) {
				endRun(y, !here, downFrom[col], row)
				y.changes[row], downFrom[col] = y.changes[row]+1, row
			}
		}
	}
	return x, y
}

// inked returns the stretch from the first wall to the last or, if unbroken, the one with no blank in it that has the most wall.
func (a *axis) inked(unbroken bool) (best [2]int) {
	from, walls, most := -1, 0, 0
	for i := a.from; i < a.to; i++ {
		if a.walls[i] == 0 && unbroken {
			from, walls = -1, 0
		} else if a.walls[i] > 0 && from < 0 {
			from = i
		}
		if walls += a.walls[i]; walls > most {
			best, most = [2]int{from, i + 1}, walls
		}
	}
	return best
}

// isWalledIn reports whether walls line more than half of a block's edge.
func isWalledIn(x, y *axis, block image.Rectangle) bool {
	return x.walls[block.Min.X]+x.walls[block.Max.X-1]+y.walls[block.Min.Y]+y.walls[block.Max.Y-1] > block.Dx()+block.Dy()
}

// scale returns the greatest length that every edge lies on a multiple of.
func (a *axis) scale() int {
	scale := a.to - a.from
	for i, changes := range a.changes {
		if changes > 0 {
			scale = gcd(scale, i-a.from)
		}
	}
	return scale
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (a *axis) even(side int) (starts []int) {
	for i := a.from; i <= a.to; i += side {
		starts = append(starts, i)
	}
	return starts
}

// lattice returns the starts of walls and rooms in turn, or nil. Of the numbers of rooms that suit such walls
// and corridors, give or take a pixel or two, it takes the one whose lines lie nearest to the picture's edges.
func (a *axis) lattice(thickness, corridor int) (best []int) {
	if thickness == 0 || corridor == 0 {
		return nil
	}
	span, pitch, least := a.to-a.from-thickness, thickness+corridor, math.MaxInt
	for rooms := max(1, span/(pitch+2)); rooms <= min(span/max(pitch-1, thickness+1), maxRooms); rooms++ {
		var starts []int
		for i := range rooms + 1 {
			start := a.from + (2*i*span+rooms)/(2*rooms)
			starts = append(starts, start, start+thickness)
		}
		distance := 0
		for i := 1; i < len(starts); i++ {
			for at := starts[i-1]; at < starts[i]; at++ {
				distance += a.changes[at] * min(at-starts[i-1], starts[i]-at)
			}
		}
		if distance < least || distance == least && span == rooms*pitch {
			best, least = starts, distance
		}
	}
	// Rounding may leave a thin wall just beside its place.
	for i := 2; i+2 < len(best) && corridor > 3; i += 2 {
		shift := slices.MaxFunc([]int{0, -1, 1}, func(p, q int) int { return a.wallsIn(best[i]+p, thickness) - a.wallsIn(best[i]+q, thickness) })
		best[i], best[i+1] = best[i]+shift, best[i+1]+shift
	}
	return best
}

// follows reports whether nearly all the picture's edges lie within reach of the start of a cell.
func (a *axis) follows(starts []int, reach int) bool {
	far, all := 0, 0
	for i := 1; i < len(starts); i++ {
		for at := starts[i-1]; at < starts[i]; at++ {
			all += a.changes[at]
			if min(at-starts[i-1], starts[i]-at) > reach {
				far += a.changes[at]
			}
		}
	}
	return 100*far <= 2*all
}

func (a *axis) wallsIn(from, length int) (n int) {
	for _, walls := range a.walls[from : from+length] {
		n += walls
	}
	return n
}

// maxRooms is more than a level has in a row, so that a picture with too many is refused for that.
const maxRooms = 2048

// exact reports whether each cell is all wall, or has none.
func (c *Cells) exact(isWall []bool) bool {
	for row := range c.Rows {
		for col := range c.Cols {
			want := isWall[c.middle(row, col)]
			for pixel := range c.pixels(row, col) {
				if isWall[pixel] != want {
					return false
				}
			}
		}
	}
	return true
}
