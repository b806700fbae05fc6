package keys_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

func TestRoleSentences(t *testing.T) {
	for _, c := range []struct{ rows, want []string }{
		{[]string{".A*C.", ".#B#.", ".#.#.", "a@.b."}, []string{
			"Every route opens A or B.",
			"A is an alternative: every route opens A or B.",
			"B is an alternative: every route opens A or B.",
			"C can never be opened: C has no key.",
		}},
		{[]string{"@abcB.A*e", ".####.###", "......C.E"}, []string{
			"Every route opens A.",
			"A is required: every route opens it.",
			"B is a shortcut: it saves 6 steps.",
			"C is a decoy: it opens, but is not needed and saves no steps.",
			"E can never be opened: E's only key is walled off or past an exit.",
			"Key e cannot be reached: it is walled off or past an exit.",
		}},
		{[]string{"a#za@b.*B", "####A####"}, []string{
			"No door is needed.",
			"A is a decoy: it opens, but is not needed and saves no steps.",
			"B can never be opened: it is walled off or past an exit.",
			"Key a cannot be reached in 1 of its 2 places.",
			"Key b opens nothing: door B cannot be reached.",
			"Key z opens nothing: there is no door Z.",
		}},
	} {
		s, start := parse(t, c.rows...)
		roles := must(s.Roles(t.Context(), start, ample))(t)
		got := []string{roles.Summary}
		for _, door := range roles.Doors {
			got = append(got, door.Sentence)
		}
		for _, flag := range roles.Keys {
			got = append(got, flag.Sentence)
		}
		if diff := cmp.Diff(c.want, got); diff != "" || !roles.Proved {
			t.Errorf("%q, proved %v:\n%s", c.rows, roles.Proved, diff)
		}
	}
}

func TestRolesWithoutBudgetDoNotClaimDecoys(t *testing.T) {
	s, start := parse(t, "@abB.A*", ".###.##", ".....##")
	roles := must(s.Roles(t.Context(), start, 0))(t)
	if want := "B seems to be a decoy: it opens, but no use for it was found."; roles.Proved || roles.Doors[1].Sentence != want || roles.Doors[0].Role != keys.Required {
		t.Errorf("got %+v", roles)
	}
}

// plainCuts returns the smallest sets of doors whose staying shut keeps a goal from being met.
func plainCuts(doors level.Letters, meets func(allowed level.Letters) bool) (cuts []level.Letters) {
	for _, cut := range subsets(doors) {
		holdsSmaller := slices.ContainsFunc(cuts, func(smaller level.Letters) bool { return smaller&^cut == 0 })
		if !holdsSmaller && !meets(doors&^cut) {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

func playAll(l *level.Level, from level.Cell) (doors level.Letters, with map[level.Letters]played) {
	doors, _ = l.Letters()
	with = map[level.Letters]played{}
	for _, allowed := range subsets(doors) {
		with[allowed] = play(l, from, allowed)
	}
	return doors, with
}

func TestRolesMatchPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		s := classify(t, l)
		for _, c := range samples(s) {
			doors, with := playAll(l, c)
			var required, needed level.Letters
			var choices []level.Letters
			for _, cut := range plainCuts(doors, func(allowed level.Letters) bool { return with[allowed].steps >= 0 }) {
				needed |= cut
				if cut.Len() == 1 {
					required |= cut
				} else if cut != 0 {
					choices = append(choices, cut)
				}
			}
			roles := must(s.Roles(t.Context(), c, ample))(t)
			if !roles.Proved || len(roles.Doors) != doors.Len() || !slices.Equal(slices.Sorted(slices.Values(roles.Choices)), choices) {
				t.Fatalf("%q: %+v, want choices %v", l.Text(), roles, choices)
			}
			for _, door := range roles.Doors {
				want := keys.Decoy
				switch x := door.Letter; {
				case !with[doors].opened.Has(x):
					want = keys.Unopenable
				case required.Has(x):
					want = keys.Required
				case needed.Has(x):
					want = keys.Alternative
				case with[doors.Without(x)].steps > with[doors].steps, with[needed.With(x)].steps < with[needed].steps:
					want = keys.Shortcut
				}
				if door.Role != want {
					t.Fatalf("%q from %v: %v is %v, want %v", l.Text(), c, door.Letter, door.Role, want)
				}
			}
			for cell := range l.Bounds().Cells() {
				tile := l.At(cell)
				want := tile.IsKey() && !(with[doors].cells[cell] && with[doors].opened.Has(tile.Letter()))
				if slices.ContainsFunc(roles.Keys, func(f keys.KeyFlag) bool { return slices.Contains(f.Cells, cell) }) != want {
					t.Fatalf("%q from %v: %v flagged should be %v", l.Text(), c, cell, want)
				}
			}
		}
	})
}

func TestDependencyEdges(t *testing.T) {
	for _, c := range []struct{ rows, want []string }{
		{[]string{".A*C.", ".#B#.", ".#.#.", "a@.b."}, []string{"start>a", "a>A", "start>b", "b>B", "A>or", "B>or", "or>exit"}},
		{[]string{"@aAbBcC*"}, []string{"start>a", "a>A", "A>b", "b>B", "B>c", "c>C", "C>exit"}},
		{[]string{"@abAB*"}, []string{"start>a", "a>A", "start>b", "b>B", "A>B", "B>exit"}},
		{[]string{"@aABb*"}, []string{"start>a", "a>A", "B>b", "b>B", "A>B", "B>exit"}},
		{[]string{"@*"}, []string{"start>exit"}},
	} {
		s, start := parse(t, c.rows...)
		d := must(s.Dependencies(t.Context(), start))(t)
		var got []string
		for _, e := range d.Edges {
			got = append(got, fmt.Sprintf("%s>%s", d.Nodes[e.From].Label, d.Nodes[e.To].Label))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.rows, got, c.want)
		}
	}
}

// achieved plays the graph instead of the level.
func achieved(d *keys.Dependencies, allowed level.Letters) []bool {
	done := make([]bool, len(d.Nodes))
	for range d.Nodes {
		for i, n := range d.Nodes {
			all, some := true, false
			for _, e := range d.Edges {
				if e.To == i {
					all, some = all && done[e.From], some || done[e.From]
				}
			}
			done[i] = !n.Blocked && (n.Kind != keys.DoorNode || allowed.Has(n.Tile.Letter())) && (all || some && n.Kind == keys.ChoiceNode)
		}
	}
	return done
}

func TestDependenciesPredictPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		s := classify(t, l)
		for _, c := range samples(s) {
			d := must(s.Dependencies(t.Context(), c))(t)
			doors, with := playAll(l, c)
			for _, allowed := range subsets(doors) {
				p, done := with[allowed], achieved(d, allowed)
				for i, n := range d.Nodes {
					want, checked := map[keys.NodeKind]bool{
						keys.KeyNode: p.keys.Has(n.Tile.Letter()), keys.DoorNode: p.opened.Has(n.Tile.Letter()), keys.ExitNode: p.steps >= 0,
					}[n.Kind]
					if checked && done[i] != want || len(n.Cells) == 0 || !d.Complete {
						t.Fatalf("%q from %v with %q: %s is %v in %+v", l.Text(), c, allowed, n.Label, done[i], d)
					}
				}
			}
		}
	})
}
