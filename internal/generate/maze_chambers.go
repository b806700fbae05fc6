package generate

import "mazewright/level"

// hollow makes separate chambers in a block of wall, in the given style.
func (p *plot) hollow(block level.Rect, o MazeOptions, squeeze int) {
	// A door needs a chamber behind it and one for its key. The third is for the player to get lost in.
	const chambersPerDoor, fewestChambers, smallest, largest = 3, 6, 6, 56
	size := block.Rows() * block.Cols() / max(chambersPerDoor*(o.Doors+1), fewestChambers)
	size = min(size, largest) * (2*fullSqueeze - squeeze) / (2 * fullSqueeze)
	size = max(size, smallest) // cells, with a share of the walls
	switch o.Style {
	case MazeCorridors:
		cols := p.lattice(block.Cols())
		for _, row := range p.lattice(block.Rows()) {
			for _, col := range cols {
				p.tiles[p.index(block.Min.Add(level.Cell{Row: row, Col: col}))] = level.Floor
			}
		}
	case MazeRooms:
		p.splitRooms(block, size)
	case MazeCaves:
		p.hollowCaves(block, size)
	}
}

// lattice returns every other position along a length. An even length gets one wider gap.
func (p *plot) lattice(length int) []int {
	positions := make([]int, (length+1)/2)
	shifted := len(positions)
	if length%2 == 0 && length > 2 {
		shifted = 1 + p.random.IntN(len(positions)-1)
	}
	for i := range positions {
		if positions[i] = 2 * i; i >= shifted {
			positions[i]++
		}
	}
	return positions
}

// splitRooms halves a block, unevenly and across its longer side, until the rooms are about size.
func (p *plot) splitRooms(block level.Rect, size int) {
	narrowest := 2
	if size >= 24 {
		narrowest = 3
	}
	length := max(block.Rows(), block.Cols())
	if length <= 2*narrowest || (block.Rows()+1)*(block.Cols()+1) <= size+p.random.IntN(size) {
		p.fill(block, level.Floor)
		return
	}
	margin := max(narrowest, length/3)
	wall := margin + p.random.IntN(length-2*margin)
	first, second := block, block
	if block.Rows() == length {
		first.Max.Row, second.Min.Row = block.Min.Row+wall, block.Min.Row+wall+1
	} else {
		first.Max.Col, second.Min.Col = block.Min.Col+wall, block.Min.Col+wall+1
	}
	p.splitRooms(first, size)
	p.splitRooms(second, size)
}

// hollowCaves gives each cell to the nearest of some scattered centres, leaves wall where two
// centres' cells meet, and then wears the hollows ragged.
func (p *plot) hollowCaves(block level.Rect, size int) {
	pitch := 3
	for (pitch+1)*(pitch+1) <= size*5/4 {
		pitch++
	}
	owner := p.scatterCentres(block, pitch)
	for c := range block.Cells() {
		at := p.index(c)
		p.tiles[at] = level.Floor
		for _, next := range [...]int32{at + 1, at + p.stride, at + p.stride + 1} {
			if owner[next] != 0 && owner[next] != owner[at] {
				p.tiles[at] = level.Wall
			}
		}
	}
	// Each pass turns to wall, with some chance, the floor that has enough wall among its eight neighbours.
	for _, pass := range []struct{ walls, percent int }{{3, 4 * (pitch - 3)}, {6, 100 * (pitch - 3)}} {
		var worn []int32
		for c := range block.Cells() {
			at, walls := p.index(c), 0
			for _, row := range [...]int32{at - p.stride, at, at + p.stride} {
				for next := row - 1; next <= row+1; next++ {
					if p.isWall(next) {
						walls++
					}
				}
			}
			if !p.isWall(at) && walls >= pass.walls && p.random.IntN(100) < pass.percent {
				worn = append(worn, at)
			}
		}
		for _, at := range worn {
			p.tiles[at] = level.Wall
		}
	}
}

// scatterCentres puts a centre in each square of about pitch cells a side, and returns by cell the
// nearest, counted from 1.
func (p *plot) scatterCentres(block level.Rect, pitch int) []int32 {
	squares := level.Rect{Max: level.Cell{Row: max(block.Rows()/pitch, 1), Col: max(block.Cols()/pitch, 1)}}
	var centres []level.Cell
	for square := range squares.Cells() {
		centres = append(centres, block.Min.Add(level.Cell{
			Row: (square.Row*block.Rows() + p.random.IntN(block.Rows())) / squares.Rows(),
			Col: (square.Col*block.Cols() + p.random.IntN(block.Cols())) / squares.Cols(),
		}))
	}
	owner := make([]int32, len(p.tiles))
	for c := range block.Cells() {
		offset := c.Sub(block.Min)
		own := level.Cell{Row: offset.Row * squares.Rows() / block.Rows(), Col: offset.Col * squares.Cols() / block.Cols()}
		nearby := level.Span(own.Sub(level.Cell{Row: 1, Col: 1}), own.Add(level.Cell{Row: 1, Col: 1}))
		least := -1
		for square := range nearby.Intersect(squares).Cells() {
			i := square.Row*squares.Cols() + square.Col
			d := c.Sub(centres[i])
			if distance := d.Row*d.Row + d.Col*d.Col; least < 0 || distance < least {
				least, owner[p.index(c)] = distance, int32(i+1)
			}
		}
	}
	return owner
}
