package generate

import (
	"fmt"
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
)

// splitFloors cuts an area into floors that lie side by side.
func splitFloors(area level.Rect, count int) ([]level.Rect, error) {
	if count <= 1 {
		return []level.Rect{area}, nil
	}
	if min(area.Rows(), area.Cols()/count) < smallestWalled {
		return nil, cannotFit(fmt.Sprintf("%d floors side by side need at least %dx%d cells; ask for fewer or use a larger area",
			count, smallestWalled, count*smallestWalled))
	}
	floors := slices.Repeat([]level.Rect{area}, count)
	for i := range floors {
		floors[i].Min.Col, floors[i].Max.Col = area.Min.Col+i*area.Cols()/count, area.Min.Col+(i+1)*area.Cols()/count
	}
	return floors, nil
}

// carveFloors carves a maze on each floor, and joins it to the next by stairs that lie far from where
// the player arrives.
func (b *mazeBuilder) carveFloors(floors []level.Rect, o MazeOptions, compactness int, anchors []int32) ([]*network, error) {
	whole := b.area
	defer func() { b.area = whole }()
	networks := make([]*network, len(floors))
	var below grid.Index
	for i, floor := range floors {
		b.area = floor
		networks[i] = b.carve(o, compactness, slices.DeleteFunc(slices.Clone(anchors), func(at int32) bool { return !b.inArea(at) }))
		if len(floors) == 1 {
			break
		}
		open := func(at int32) bool { return b.isBlank(at) && b.inArea(at) }
		cells := largestComponent(b.Layout, open)
		if len(cells) < 2 {
			return nil, errNoRoom{}
		}
		arrival := cells[b.random.IntN(len(cells))]
		cells = b.flood(open, arrival)
		if below != grid.None {
			b.addStairs(below, arrival)
		}
		below = cells[len(cells)-1]
	}
	return networks, nil
}

func (b *mazeBuilder) addStairs(from, to grid.Index) {
	b.stairs = append(b.stairs, b.Cell(from), b.Cell(to))
	b.otherEnd[from], b.otherEnd[to] = to, from
	b.free[from], b.free[to] = false, false
}
