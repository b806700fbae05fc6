package match

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
)

// tinyCrowd is small enough to try every pairing.
type tinyCrowd struct {
	meter *budget.Meter
	floor *floor.Floor
	bfs   *floor.BFS
	steps [][]int32 // by adventurer and goal
}

func drawTinyCrowd(t *rapid.T) tinyCrowd {
	l := leveltest.Parse(t,
		"....#.......#.",
		".##.#.###.#...",
		"..#.....#.####",
		"..#.....#.....",
		"......#.......",
	)
	cells := rapid.Permutation(slices.Collect(l.Find(level.Floor)))
	l = leveltest.Crowd(t, l, cells.Draw(t, "adventurers")[:6], cells.Draw(t, "goals")[20:rapid.IntRange(26, 27).Draw(t, "last")])
	c := tinyCrowd{meter: budget.New(t.Context(), math.MaxInt64)}
	var err error
	c.floor, err = floor.New(c.meter, l)
	if err == nil {
		c.bfs, err = floor.NewBFS(c.meter, c.floor)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, start := range c.floor.Starts {
		var steps []int32
		c.bfs.From(start)
		for _, v := range c.floor.Goals {
			steps = append(steps, c.bfs.ExpandTo(v))
		}
		c.steps = append(c.steps, steps)
	}
	return c
}

// score is a pairing's longest walk and its total, to be made least in that order.
type score [2]int32

func (s score) with(steps int32) score { return score{max(s[0], steps), s[1] + steps} }

func (c tinyCrowd) best(adventurer int, used uint, soFar score) score {
	if adventurer == len(c.steps) {
		return soFar
	}
	best := score{floor.Far}
	for goal, steps := range c.steps[adventurer] {
		if used&(1<<goal) == 0 {
			if s := c.best(adventurer+1, used|1<<goal, soFar.with(steps)); slices.Compare(s[:], best[:]) < 0 {
				best = s
			}
		}
	}
	return best
}

func (c tinyCrowd) score(t *rapid.T, pairs []Pair) score {
	var s score
	used := map[int32]bool{}
	for a, p := range pairs {
		if used[p.Goal] {
			t.Fatalf("goal %d is given twice in %v", p.Goal, pairs)
		}
		used[p.Goal], s = true, s.with(c.steps[a][p.Goal])
	}
	return s
}

func TestSmallCrowdGetsTheBestPairing(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		c := drawTinyCrowd(t)
		d, _ := floor.Measure(c.meter, c.floor)
		bound, pairs, err := Match(c.meter, c.floor, d, c.bfs, func(int32) {})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := c.score(t, pairs), c.best(0, 0, score{}); got != want || bound.Steps != want[0] {
			t.Fatalf("bound %d with a pairing of %v, want %v", bound.Steps, got, want)
		}
	})
}

func TestBoundIsExactHoweverShortTheLists(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		c := drawTinyCrowd(t)
		want := c.best(0, 0, score{})[0]
		for radius := range want + 1 {
			near := newNearby(c.meter, c.floor, c.bfs, 1)
			near.extend(radius + 1)
			near.lists[0].full, near.lists[1].full = true, true
			near.extend(radius + 3)
			var bound Bound
			if got := c.score(t, raiseBound(c.meter, c.floor, near, []int32{0, 1, 2, 3, 4, 5}, &bound, func(int32) {})); bound.Steps != want || got[0] != want {
				t.Fatalf("from radius %d: bound %d with a longest walk of %d, want %d", radius+1, bound.Steps, got[0], want)
			}
		}
	})
}

func TestLongerListsAmongWallsGiveTheSameBound(t *testing.T) {
	const side, room, crowd = 160, 8, manyAdventurers + 500
	empty, _ := level.New(side, side)
	d := empty.Edit()
	for c := range empty.Bounds().Cells() {
		if row, col := c.Row%room, c.Col%room; row*col == 0 && row+col != room/2 {
			d.Set(c, level.Wall)
		}
	}
	rooms, random := d.Level(), rand.New(rand.NewPCG(1, 1))
	scatter := func(inTopHalf int) []level.Cell {
		cells := slices.Collect(rooms.Find(level.Floor))
		top, bottom := cells[:len(cells)/2], cells[len(cells)/2:]
		for _, half := range [][]level.Cell{top, bottom} {
			random.Shuffle(len(half), func(i, j int) { half[i], half[j] = half[j], half[i] })
		}
		return slices.Concat(top[:inTopHalf], bottom[:crowd-inTopHalf])
	}
	meter := budget.Endless()
	f, _ := floor.New(meter, leveltest.Crowd(t, rooms, scatter(crowd*55/100), scatter(crowd*45/100)))
	distances, _ := floor.Measure(meter, f)
	bfs, _ := floor.NewBFS(meter, f)
	want, _ := BoundOnly(meter, f, distances, func(int32) {})

	near := newNearby(meter, f, bfs, 1)
	near.extend(want.Steps)
	if near.reaching(want.Steps-1) == near {
		t.Fatalf("the usual lists reach nearly to the bound of %d", want.Steps)
	}
	bound, pairs, err := Match(meter, f, distances, bfs, func(int32) {})
	if err != nil || bound.Steps != want.Steps {
		t.Fatalf("the bound is %d, want %d: %v", bound.Steps, want.Steps, err)
	}
	used := map[int32]bool{}
	for a, p := range pairs {
		bfs.From(f.Starts[a])
		if steps := bfs.ExpandTo(f.Goals[p.Goal]); used[p.Goal] || steps > bound.Steps {
			t.Fatalf("adventurer %d has goal %d, at %d steps; used before: %v", a, p.Goal, steps, used[p.Goal])
		}
		used[p.Goal] = true
	}
}
