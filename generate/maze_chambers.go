// Chambers by style: a lattice, binary space partitioning, or an eroded Voronoi diagram.

package generate

import "mazewright/level"

// hollow makes separate chambers in a block of wall, in the given style.
func (b *mazeBuilder) hollow(block level.Rect, o MazeOptions, compactness int) {
	// A door needs a chamber behind it and one for its key. The third is for the player to get lost in.
	const chambersPerDoor, fewestChambers, smallest, largest = 3, 6, 6, 56
	size := block.Rows() * block.Cols() / max(chambersPerDoor*((o.Doors+o.SmallKeys)/max(o.Floors, 1)+1), fewestChambers)
	size = min(size, largest) * (2*maxCompactness - compactness) / (2 * maxCompactness)
	size = max(size, smallest) // cells, with a share of the walls
	switch o.Style {
	case MazeCorridors:
		cols := b.lattice(block.Cols())
		for _, row := range b.lattice(block.Rows()) {
			for _, col := range cols {
				b.tiles[b.Index(block.Min.Add(level.Cell{Row: row, Col: col}))] = level.Floor
			}
		}
	case MazeRooms:
		b.splitRooms(block, size)
	case MazeCaves:
		b.hollowCaves(block, size)
	}
}

// lattice returns every other position along a length. An even length gets one wider gap.
func (b *mazeBuilder) lattice(length int) []int {
	positions := make([]int, (length+1)/2)
	shifted := len(positions)
	if length%2 == 0 && length > 2 {
		shifted = 1 + b.random.IntN(len(positions)-1)
	}
	for i := range positions {
		positions[i] = 2 * i
		if i >= shifted {
			positions[i]++
		}
	}
	return positions
}

// splitRooms halves a block, unevenly and across its longer side, until the rooms are about size.
func (b *mazeBuilder) splitRooms(block level.Rect, size int) {
	narrowest := 2
	if size >= 24 {
		narrowest = 3
	}
	length := max(block.Rows(), block.Cols())
	if length <= 2*narrowest || (block.Rows()+1)*(block.Cols()+1) <= size+b.random.IntN(size) {
		b.fill(block, level.Floor)
		return
	}
	margin := max(narrowest, length/3)
	wall := margin + b.random.IntN(length-2*margin)
	first, second := block, block
	if block.Rows() == length {
		first.Max.Row, second.Min.Row = block.Min.Row+wall, block.Min.Row+wall+1
	} else {
		first.Max.Col, second.Min.Col = block.Min.Col+wall, block.Min.Col+wall+1
	}
	b.splitRooms(first, size)
	b.splitRooms(second, size)
}

// hollowCaves gives each cell to the nearest of some scattered centres, leaves wall where two
// centres' cells meet, and then wears the hollows ragged.
func (b *mazeBuilder) hollowCaves(block level.Rect, size int) {
	pitch := 3
	for (pitch+1)*(pitch+1) <= size*5/4 {
		pitch++
	}
	owner := b.scatterCentres(block, pitch)
	for c := range block.Cells() {
		at := b.Index(c)
		b.tiles[at] = level.Floor
		for _, next := range [...]int32{at + 1, at + b.Stride, at + b.Stride + 1} {
			if owner[next] != 0 && owner[next] != owner[at] {
				b.tiles[at] = level.Wall
			}
		}
	}
	// Each pass turns to wall, with some chance, the floor that has enough wall among its eight neighbours.
	for _, pass := range []struct{ walls, percent int }{{3, 4 * (pitch - 3)}, {6, 100 * (pitch - 3)}} {
		var worn []int32
		for c := range block.Cells() {
			at, walls := b.Index(c), 0
			for _, row := range [...]int32{at - b.Stride, at, at + b.Stride} {
				for next := row - 1; next <= row+1; next++ {
					if b.isWall(next) {
						walls++
					}
				}
			}
			if !b.isWall(at) && walls >= pass.walls && b.random.IntN(100) < pass.percent {
				worn = append(worn, at)
			}
		}
		for _, at := range worn {
			b.tiles[at] = level.Wall
		}
	}
}

// scatterCentres puts a centre in each square of about pitch cells a side, and returns by cell the
// nearest, counted from 1.
func (b *mazeBuilder) scatterCentres(block level.Rect, pitch int) []int32 {
	squares := level.Rect{Max: level.Cell{Row: max(block.Rows()/pitch, 1), Col: max(block.Cols()/pitch, 1)}}
	var centres []level.Cell
	for square := range squares.Cells() {
		centres = append(centres, block.Min.Add(level.Cell{
			Row: (square.Row*block.Rows() + b.random.IntN(block.Rows())) / squares.Rows(),
			Col: (square.Col*block.Cols() + b.random.IntN(block.Cols())) / squares.Cols(),
		}))
	}
	owner := make([]int32, len(b.tiles))
	for c := range block.Cells() {
		offset := c.Sub(block.Min)
		own := level.Cell{Row: offset.Row * squares.Rows() / block.Rows(), Col: offset.Col * squares.Cols() / block.Cols()}
		nearby := level.Span(own.Sub(level.Cell{Row: 1, Col: 1}), own.Add(level.Cell{Row: 1, Col: 1}))
		least := -1
		for square := range nearby.Intersect(squares).Cells() {
			i := square.Row*squares.Cols() + square.Col
			d := c.Sub(centres[i])
			if distance := d.Row*d.Row + d.Col*d.Col; least < 0 || distance < least {
				least, owner[b.Index(c)] = distance, int32(i+1)
			}
		}
	}
	return owner
}
