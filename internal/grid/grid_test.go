package grid_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// draw returns a random grid, one of its open cells, and the test for such cells.
func draw(t *rapid.T) (*grid.Grid, grid.Index, func(grid.Index) bool) {
	l := leveltest.Grid(6, 6, "..+#").Draw(t, "level").With(level.Cell{}, level.Start)
	g := grid.New(l)
	return g, g.Index(level.Cell{}), func(at grid.Index) bool { return g.Tiles[at] == level.Floor }
}

// relaxed returns distances by Bellman-Ford, without one cell.
func relaxed(g *grid.Grid, from, without grid.Index) map[grid.Index]int {
	distance := map[grid.Index]int{from: 0}
	for range g.Rows * g.Cols {
		for at, d := range distance {
			for _, dir := range level.Directions() {
				next := g.Index(g.Cell(at).Step(dir))
				if old, seen := distance[next]; g.Tiles[next] != level.Wall && next != without && (!seen || d+1 < old) {
					distance[next] = d + 1
				}
			}
		}
	}
	return distance
}

func TestSearchesAgreeWithRelaxation(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		g, from, open := draw(t)
		want := relaxed(g, from, grid.None)
		labels, _ := grid.Components(g.Layout, budget.Endless(), open)
		search := grid.NewBFS(g.Layout, budget.Endless())
		search.Flood(func(_, to grid.Index) bool { return to == from+1 && open(to) }, from) // must leave no trace
		search.Flood(func(_, to grid.Index) bool { return open(to) }, from)
		for at := range grid.Index(g.Size()) {
			distance, reached := want[at]
			if !reached {
				distance = grid.Unreached
			}
			if search.Distance(at) != distance || (labels[at] == labels[from]) != reached {
				t.Fatalf("%v: distance %d and label %d, want distance %d", g.Cell(at), search.Distance(at), labels[at], distance)
			}
			if !reached {
				continue
			}
			path := g.Cells(search.PathTo(at))
			for i, c := range path[1:] {
				if _, adjacent := path[i].Toward(c); !adjacent || want[g.Index(c)] != i+1 {
					t.Fatalf("%v is no shortest path", path)
				}
			}
		}
	})
}

func TestForestShowsCutCells(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		g, root, open := draw(t)
		f := grid.NewForest(g.Layout, 0)
		f.Grow(root, open)
		for n := int32(2); int(n) < len(f.Nodes); n++ {
			isCut := slices.ContainsFunc(f.Nodes, func(child grid.Node) bool { return child.Parent == n && child.Low >= n })
			if want := len(relaxed(g, root, f.Nodes[n].Cell)) < len(f.Nodes)-2; isCut != want {
				t.Fatalf("%v: cut is %v, want %v", g.Cell(f.Nodes[n].Cell), isCut, want)
			}
		}
	})
}

// Scripts compare routes, so the choice between equally short ones must stay as it was released.
func TestAPathPrefersUpAndDownAtItsStart(t *testing.T) {
	l := leveltest.Parse(t, "...", "...", "...")
	g := grid.New(l)
	search := grid.NewBFS(g.Layout, budget.Endless())
	search.Flood(func(_, to grid.Index) bool { return g.Tiles[to] != level.Wall }, g.Index(level.Cell{Row: 2, Col: 2}))
	want := leveltest.Cells([2]int{3, 3}, [2]int{2, 3}, [2]int{1, 3}, [2]int{1, 2}, [2]int{1, 1})
	if got := g.Cells(search.PathTo(g.Index(level.Cell{}))); !slices.Equal(got, want) {
		t.Errorf("the path is %v, want %v", got, want)
	}
}
