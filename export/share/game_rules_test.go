package share

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// playScript presses the keys of each walk, and describes the page after each as describe does.
const playScript = `(walks => walks.map(({Level, Moves, Items, Lasting}) => {
	const press = key => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
	openLevel(Level);
	press("r");
	const first = play.done, list = cells => "[" + cells.join(" ") + "]", sorted = cells => list([...cells].sort((a, b) => a - b));
	return Array.from(Moves, move => {
		if (move !== "Z" || play.done > first) press({U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", T: "Enter", Z: "z"}[move]);
		const {grid, state: s} = play, solved = document.querySelector("[role=status]").textContent.includes("Solved");
		const counts = (Items ?? []).map(item => Math.min(held(grid, s, item), Lasting?.includes(item) ? 1 : Infinity));
		const used = [...s.used].filter(cell => !grid.tiles[cell].opens && !Lasting?.includes(grid.tiles[cell].effects?.[0].item));
		return [s.cell, list(counts), sorted(used), sorted(s.crates), list(s.walked), list(s.pushed), solved, play.moves.length].join(" ");
	});
}))(%s)`

// lastingItems are those of which play counts only the first, and does not remember where it lay.
func lastingItems(l *level.Level) (items []rule.Item) {
	for _, t := range l.Drawn() {
		if play.IsLastingKey(l, t, l.Drawn()) {
			items = append(items, l.Rule(t).Effects[0].Item)
		}
	}
	return items
}

func describe(game *play.Game, history []play.Moment) string {
	m, l, lasting := history[len(history)-1], game.Level(), lastingItems(game.Level())
	numbers := func(cells ...level.Cell) (all []int) {
		for _, c := range cells {
			all = append(all, c.Row*l.Cols()+c.Col)
		}
		return all
	}
	var counts []int
	for _, item := range game.Items() {
		if counts = append(counts, game.Held(m.State, item)); slices.Contains(lasting, item) {
			counts[len(counts)-1] = min(counts[len(counts)-1], 1)
		}
	}
	used := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool {
		effects := l.RuleAt(c).Effects
		return !game.Used(m.State, c) || len(effects) > 0 && slices.Contains(lasting, effects[0].Item)
	})
	return fmt.Sprint(numbers(m.Cell)[0], counts, numbers(used...), numbers(game.Crates(m.State)...),
		numbers(m.Motion.Player...), numbers(m.Motion.Crate...), game.Won(m.State), len(history)-1)
}

// walk is moves to try on a level, among which Z is undo.
type walk struct {
	Level          int
	Moves          string
	Items, Lasting []rule.Item
}

// randomMoves mostly picks moves that can be made, so that it gets somewhere.
func randomMoves(random *rand.Rand, game *play.Game, s play.State) (moves string) {
	for len(moves) < 60 {
		move := level.Moves()[random.IntN(5)]
		if next, obstacle := game.Step(s, move); obstacle == play.None || random.IntN(4) == 0 {
			s, moves = next, moves+string(rune(move))
		}
	}
	return moves[:45] + "ZZZ" + moves[45:]
}

// checkAgainstStep returns the open page, and how often each obstacle was met.
func checkAgainstStep(t *testing.T, levels []*level.Level) (b tab, met map[play.Obstacle]int) {
	random := rand.New(rand.NewPCG(1, 2))
	var walks []walk
	for i, l := range levels {
		game := play.New(l)
		start, _ := l.Start()
		first, _ := game.Begin(start)
		tried := []string{randomMoves(random, game, first)}
		if route, err := bestRoute(t.Context(), l, time.Minute); err == nil {
			tried = append(tried, route.Route+"UDZ")
		}
		for _, moves := range tried {
			walks = append(walks, walk{i, moves, game.Items(), lastingItems(l)})
		}
	}
	encoded, _ := json.Marshal(walks)
	b, met = open(t, levels...), map[play.Obstacle]int{}
	played, err := chromedp.Run(b.ctx, chromedp.Evaluate[[][]string](fmt.Sprintf(playScript, encoded)))
	if err != nil {
		t.Fatal(err)
	}
	for i, w := range walks {
		l := levels[w.Level]
		game := play.New(l)
		start, _ := l.Start()
		first, _ := game.First(start)
		history := []play.Moment{first}
		for j, move := range []level.Direction(w.Moves) {
			next, obstacle := game.Next(history[len(history)-1], move)
			switch met[obstacle]++; {
			case move == 'Z':
				history = history[:max(1, len(history)-1)]
			case obstacle == play.None:
				history = append(history, next)
			}
			if want := describe(game, history); played[i][j] != want {
				t.Fatalf("%s after %s:\nthe page has %s\nthe rules say %s", leveltest.Describe(l), w.Moves[:j+1], played[i][j], want)
			}
		}
	}
	if met[play.Won] < len(levels)/4 {
		t.Errorf("only %d moves on %d levels came after a win", met[play.Won], len(levels))
	}
	return b, met
}

func TestGameKeepsToTheStepFunctionOnTheSharedCases(t *testing.T) {
	var levels []*level.Level
	var fewest []int
	for _, c := range slices.Concat(leveltest.DungeonCases(t), leveltest.RuleCases(t)) {
		levels, fewest = append(levels, c.Level), append(fewest, max(0, c.Win))
	}
	b, _ := checkAgainstStep(t, levels)
	b.sees(`"[" + pack.levels.map(level => level.best).join(" ") + "]"`, fmt.Sprint(fewest))
}

func TestGameKeepsToTheStepFunctionOnEveryKindOfTileAndClause(t *testing.T) {
	var levels []*level.Level
	for _, kind := range level.Kinds() {
		levels = append(levels, leveltest.Parse(t, "...", "...", "..*").With(level.Cell{Row: 1, Col: 1}, kind.Tile).With(level.Cell{Col: 1}, level.Start))
	}
	ring := leveltest.Own(t, []string{"@.12", "..43"}, "1=R=carries right", "2=D=carries down; toggles x", "3=L=carries left", "4=U=carries up")
	rink := leveltest.Own(t, []string{"@.12", "..43"}, "1=R=carries right", "2=D=carries down", "3=L=carries left", "4=U=carries up")
	levels = append(levels, ring, leveltest.Marked(t, rink, level.Crate, level.Cell{Col: 1}))
	for seed := range 40 {
		levels = append(levels, leveltest.Dungeon(5, 6).Example(seed))
	}
	for seed := range 200 {
		levels = append(levels, leveltest.AnyRules.Example(seed))
	}
	_, met := checkAgainstStep(t, levels)
	for obstacle := range play.Endless + 1 {
		if met[obstacle] == 0 {
			t.Errorf("no walk met obstacle %d", obstacle)
		}
	}
}
