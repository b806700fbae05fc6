package leveltest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"mazewright/level"
	"mazewright/level/rule"
)

// Own returns the level with the given rows and own tiles, each written as "SYMBOL=NAME=RULE".
func Own(t rapid.TB, rows []string, tiles ...string) *level.Level {
	t.Helper()
	var own []level.OwnTile
	for _, text := range tiles {
		parts := strings.SplitN(text, "=", 3)
		own = append(own, level.OwnTile{Symbol: []rune(parts[0])[0], Name: parts[1], Rule: parts[2]})
	}
	l, err := level.FromRows(rows, own...)
	if err != nil {
		t.Fatalf("rows %q: %v", rows, err)
	}
	return l
}

// Describe prints all that play on l depends on.
func Describe(l *level.Level) string {
	text := fmt.Sprintf("%q", l.Text())
	for _, t := range l.Drawn() {
		if l.Kind(t).Own != nil {
			text += fmt.Sprintf(" %c=%q", l.Symbol(t), l.Rule(t))
		}
	}
	for _, m := range []level.Mark{level.Stairs, level.Portal, level.Crate} {
		if cells := l.Marks(m); len(cells) > 0 {
			text += fmt.Sprintf(" %v: %v", m, cells)
		}
	}
	return text
}

// Small mazes with loops, a start and a goal. Each leans on a few rows of the table of tiles, since grids of all
// are seldom solvable. A new built-in kind or verb comes into them by itself.
var (
	BuiltInRules = mazes(nil, false)
	ItemRules    = mazes(slices.DeleteFunc(rule.Verbs(), func(v rule.Verb) bool { return v == rule.Resets || v >= rule.Slides }), false) // with portals
	AnyRules     = mazes(rule.Verbs(), true)
)

// pairs are rules as designers write them, which random clauses would seldom hit on.
var pairs = [][]string{
	{"gives red", "spends red; once"}, {"gives blue", "gives 2 blue", "spends blue; once", "spends 2 blue; once"},
	{"gives gem", "needs 2 gem"}, {"gives boots", "needs boots", "needs boots; once"}, {"gives coin", "spends coin"},
	{"gives coin", "gives 2 coin", "spends coin; gives boots", "needs boots", "needs 2 coin", "spends coin; once"},
	{"toggles amber", "needs amber", "needs no amber"}, {"sets jade", "needs jade", "clears jade"},
	{"enter right; once", "enter up; once"}, {"gives gem", "gives boots", "needs gem; needs boots", "needs gem; gives red"},
	{"slides", "slides", "carries right"}, {"presses plate", "needs plate"}, {"target", "hole", "resets"},
}

func mazes(verbs []rule.Verb, crates bool) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		l, _ := level.New(1+random.IntN(5), 5+random.IntN(5))
		l, mix := mixTiles(random, l, verbs)
		d, walls := l.Edit(), 15+random.IntN(30)
		var floor []level.Cell
		for c := range l.Bounds().Cells() {
			if odd := c.Row%2 + c.Col%2; odd == 2 && (!crates || walls > 30) || odd == 1 && c.Row > 0 && random.IntN(100) < walls {
				d.Set(c, level.Wall)
			} else {
				floor = append(floor, c)
			}
		}
		shuffle := func() { random.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] }) }
		shuffle()
		d.Set(floor[0], level.Start)
		d.Set(floor[1], level.Exit)
		for _, c := range floor[2:][:min(len(floor)-2, 2+random.IntN(12))] {
			d.Set(c, pick(random, mix))
		}
		l = Stairs(t, d.Level(), floor[len(floor)-2*random.IntN(3):]...)
		if shuffle(); verbs != nil {
			l = Marked(t, l, level.Portal, floor[:2*random.IntN(3)]...)
		}
		if shuffle(); crates {
			floor = slices.DeleteFunc(floor, func(c level.Cell) bool { r := l.RuleAt(c); return r.Starts || r.Hole || r.Resets })
			l = Marked(t, l, level.Crate, floor[:min(len(floor), random.IntN(3))]...)
		}
		return l
	})
}

// mixTiles gives l some own tiles, and returns tiles to scatter: a few, each with what opens it or what it opens.
func mixTiles(random *rand.Rand, l *level.Level, verbs []rule.Verb) (_ *level.Level, mix []level.Tile) {
	for i := 0; i < random.IntN(4) && verbs != nil; i++ {
		texts := pick(random, pairs)
		if random.IntN(3) == 0 {
			texts = []string{randomRule(random, verbs), randomRule(random, verbs), "gives red", "needs red"}
		}
		for _, text := range texts {
			own := level.OwnTile{Symbol: 'α' + rune(len(l.OwnTiles())), Rule: text}
			next, err := l.WithOwnTiles(append(l.OwnTiles(), own))
			if err != nil {
				continue
			}
			if t, _ := next.TileOf(own.Symbol); next.Rule(t).Only(verbs...) {
				l, mix = next, append(mix, t)
			}
		}
	}
	for n := len(mix) + random.IntN(7); len(mix) < max(n, 1); {
		tiles := pick(random, level.Kinds()).Tiles()
		if t := tiles[random.IntN(min(len(tiles), 2))]; !t.Rule().Wall && !l.IsFloor(t) {
			mix = slices.Concat(mix, []level.Tile{t}, l.Openers(t), l.OpenedBy(t))
		}
	}
	return l, mix
}

func randomRule(random *rand.Rand, verbs []rule.Verb) string {
	var clauses []string
	for range 1 + random.IntN(3) {
		c := rule.Clause{Verb: pick(random, verbs)}
		if c.Verb.TakesItem() {
			c.Item, c.Count = pick(random, []rule.Item{"red", "red", "gem", "plate", "small-key", "key-a", "lever"}), pick(random, []int{1, 1, 1, 2, 0})
		}
		if c.Verb.TakesWays() {
			c.Ways = rule.AllWays &^ (1 << random.IntN(4))
		}
		if c.Verb == rule.Carries {
			c.Ways ^= rule.AllWays
		}
		clauses = append(clauses, c.String())
	}
	return strings.Join(clauses, "; ")
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }
