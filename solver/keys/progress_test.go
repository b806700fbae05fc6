package keys_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	rules "mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/keys"
)

func TestStagesAndPlacesOfNoReturn(t *testing.T) {
	for _, c := range []struct {
		row, stages string
		tiles       []string
		win         int
		noReturn    []int // the columns entered, from 0
	}{
		{row: "a@A.b.B*", stages: "11222230", win: 3},
		{row: "*BaA@b#.", stages: "00001100"},
		{row: "*B.bAa@", stages: "0322211", win: 3},
		{row: "*&@!&!", stages: "021122", win: 2},
		{row: "@.>.a.A*", stages: "11111120", win: 2, noReturn: []int{2}},
		{row: "@1.2.*", stages: "111110", tiles: []string{"1=Portcullis=needs no trap", "2=Tripwire=sets trap; once"}, win: 1, noReturn: []int{3}},
		{row: "@!&.", stages: "1122"},
	} {
		l := leveltest.Own(t, []string{c.row}, c.tiles...)
		start, _ := l.Start()
		p := must(keys.FindProgress(t.Context(), l, start, ample, nil))(t)
		var stages []byte
		for cell := range l.Bounds().Cells() {
			stages = append(stages, '0'+byte(p.At(cell)))
		}
		var columns []int
		for _, place := range p.NoReturn {
			columns = append(columns, place.To.Col)
		}
		if string(stages) != c.stages || p.Win != c.win || !slices.Equal(columns, c.noReturn) {
			t.Errorf("%s: stages %s, win %d, no return %v; want %s, %d, %v", c.row, stages, p.Win, columns, c.stages, c.win, c.noReturn)
		}
	}
}

// visit plays every move from a state, and returns the cells that the player enters and those that anything does.
func visit(game *rules.Game, from rules.State, each func(before, after rules.State, m rules.Motion)) (entered, touched map[level.Cell]bool) {
	entered, touched = map[level.Cell]bool{from.Cell: true}, map[level.Cell]bool{}
	seen := map[rules.State]bool{from: true}
	for queue := []rules.State{from}; len(queue) > 0; queue = queue[1:] {
		for _, move := range level.Moves() {
			var motion rules.Motion
			next, obstacle := game.Move(queue[0], move, &motion)
			if obstacle != rules.None || game.Won(queue[0]) {
				continue
			}
			for _, c := range motion.Player {
				entered[c], touched[c] = true, true
			}
			for _, c := range motion.Crate {
				touched[c] = true
			}
			if each != nil {
				each(queue[0], next, motion)
			}
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return entered, touched
}

// plainWaves returns the first wave in which each cell is entered.
func plainWaves(l *level.Level, first rules.State) map[level.Cell]int {
	parts, waveOf := engine.NewParts(l), map[level.Cell]int{}
	under := func(allowed engine.Set) (entered, touched map[level.Cell]bool, pushes bool) {
		entered, touched = visit(parts.Game().Vary(parts.Variant(allowed, false)), first, func(_, _ rules.State, m rules.Motion) { pushes = pushes || m.Crate != nil })
		return entered, touched, pushes
	}
	opens := func(allowed engine.Set, barrier int) bool {
		_, touched, pushes := under(allowed)
		if barrier == parts.Crates {
			return pushes
		}
		return slices.ContainsFunc(parts.BarrierCells(barrier), func(c level.Cell) bool { return touched[c] })
	}
	for wave, allowed, next := 1, engine.Set(0), engine.All; next != 0; wave, allowed = wave+1, allowed|next {
		entered, _, _ := under(allowed)
		for c := range entered {
			if waveOf[c] == 0 {
				waveOf[c] = wave
			}
		}
		next = 0
		for barrier := range (parts.Barriers &^ allowed).All() {
			if opens(allowed.With(barrier), barrier) && opens(engine.All, barrier) {
				next = next.With(barrier)
			}
		}
	}
	return waveOf
}

// joinCrates puts a wave that has only crates' cells, and does not win, with the one before.
func joinCrates(l *level.Level, p *keys.Progress, waves map[level.Cell]int) {
	cells := map[int][]level.Cell{}
	for c, wave := range waves {
		if p.At(c) > 0 {
			cells[wave] = append(cells[wave], c)
		}
	}
	before := 1
	for _, wave := range slices.Sorted(maps.Keys(cells)) {
		if slices.ContainsFunc(cells[wave], func(c level.Cell) bool { return !slices.Contains(l.Marks(level.Crate), c) }) ||
			p.At(cells[wave][0]) == p.Win && (len(cells[before]) == 0 || p.At(cells[before][0]) != p.Win) {
			before = wave
		}
		for _, c := range cells[wave] {
			waves[c] = before
		}
	}
}

func TestACrateInARoomIsNoStageOfItsOwn(t *testing.T) {
	l := leveltest.Marked(t, leveltest.Own(t, []string{"@.1", "..."}, "1=Plate=presses p"), level.Crate, level.Cell{Col: 1})
	if p := must(keys.FindProgress(t.Context(), l, level.Cell{}, ample, nil))(t); len(p.Stages) != 1 || p.Stages[0].Cells != 6 {
		t.Errorf("%+v", p.Stages)
	}
}

func TestProgressAgreesWithPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(leveltest.BuiltInRules, leveltest.ItemRules, leveltest.AnyRules).Filter(leveltest.IsSmall).Draw(t, "level")
		start, hasStart := l.Start()
		if !hasStart || slices.Contains(l.Marks(level.Crate), start) {
			t.Skip("there is nothing to play")
		}
		t.Log(leveltest.Describe(l))
		p, game := must(keys.FindProgress(t.Context(), l, start, ample, nil))(t), rules.New(l)
		first, _ := game.Begin(start)

		final := map[[2]level.Cell]bool{} // the steps after which, in every state, the cell left is lost
		entered, _ := visit(game, first, func(before, after rules.State, m rules.Motion) {
			step, r := [2]level.Cell{before.Cell, m.Player[0]}, l.RuleAt(before.Cell)
			if always, known := final[step]; always || !known {
				later, _ := visit(game, after, nil)
				final[step] = !later[before.Cell] && m.Crate == nil && !game.Won(after) && !r.Wins && r.NoEnter|r.NoLeave == 0
			}
		})
		waves := plainWaves(l, first)
		joinCrates(l, p, waves)
		for c := range l.Bounds().Cells() {
			if reached := entered[c] && !l.RuleAt(c).Wins; reached != (p.At(c) > 0) {
				t.Fatalf("%v has stage %d, and is reached: %t", c, p.At(c), reached)
			}
			for other, wave := range waves {
				if p.At(c) > 0 && p.At(other) > 0 && waves[c] > 0 && (waves[c] < wave) != (p.At(c) < p.At(other)) {
					t.Fatalf("%v and %v have stages %d and %d, but waves %d and %d", c, other, p.At(c), p.At(other), waves[c], wave)
				}
			}
		}
		if wins := leveltest.Wins(l, start); wins != (p.Win > 0) {
			t.Fatalf("it wins in stage %d; want a win: %t", p.Win, wins)
		}

		for _, place := range p.NoReturn {
			lead := place.Route[:len(place.Route)-1]
			before, _ := game.Replay(start, lead)
			after, err := game.Replay(start, place.Route)
			earlier, _ := visit(game, before, nil)
			later, _ := visit(game, after, nil)
			if err != nil || before.Cell != place.From || !earlier[place.Lost] || later[place.Lost] || !slices.Contains(game.Path(start, lead), place.Lost) {
				t.Fatalf("%+v is no place of no return (%v)", place, err)
			}
			delete(final, [2]level.Cell{place.From, place.To})
		}
		for step, always := range final {
			if always && p.AllTried {
				t.Fatalf("the step %v is final, and is not listed", step)
			}
		}
	})
}

func TestTheGraphHasTheStairsThatAreNeeded(t *testing.T) {
	ends := leveltest.Cells([2]int{1, 4}, [2]int{1, 6}, [2]int{1, 11}, [2]int{1, 9}, [2]int{1, 7}, [2]int{1, 8})
	l := leveltest.Stairs(t, leveltest.Parse(t, "@aA.#....#.bB*"), ends...)
	d := must(keys.FindDependencies(t.Context(), l, level.Cell{}, ample))(t)
	var got []string
	for _, e := range d.Edges {
		got = append(got, d.Nodes[e.From].Label+" > "+d.Nodes[e.To].Label)
	}
	slices.Sort(got)
	if want := []string{"A > stairs 1,4", "B > exit", "a > A", "b > B", "stairs 1,4 > stairs 1,9", "stairs 1,9 > b", "start > a"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
