package share

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

// playScript presses the keys of each walk, and describes the page after each as describe does.
const playScript = `(walks => walks.map(({Level, Moves}) => {
	const press = key => document.dispatchEvent(new KeyboardEvent("keydown", {key}));
	openLevel(Level);
	press("r");
	return Array.from(Moves, move => {
		press({U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight", T: "Enter", Z: "z"}[move]);
		const {grid, state: s} = play, solved = document.querySelector("[role=status]").textContent.includes("Solved");
		const rules = grid.tiles.map((tile, cell) => tile.letter ? tile.rule : tileAt(grid, s, cell));
		return [s.cell, s.keys, s.smallKeys, s.treasures, s.swapped, solved, play.moves.length, ...rules].join(" ");
	});
}))(%s)`

func describe(game *play.Game, history []play.State) string {
	s, l := history[len(history)-1], game.Level()
	var keys level.Letters
	for letter := range level.AllLetters.All() {
		if game.Held(s, level.Key(letter).Rule().Effects[0].Item) > 0 {
			keys = keys.With(letter)
		}
	}
	swapped := game.Held(s, "lever") > 0
	text := fmt.Sprintf("%d %v %d %d %t %t %d", s.Cell.Row*l.Cols()+s.Cell.Col, keys, game.Held(s, "small-key"), game.Held(s, "treasure"), swapped, game.Won(s), len(history)-1)
	for c := range l.Bounds().Cells() {
		t := l.At(c)
		if l.IsFloor(t) || game.Used(s, c) {
			t = level.Floor
		} else if swapped && t.Kind().Switched != 0 {
			t = t.Kind().Switched
		}
		text += " " + t.Kind().Legend
	}
	return text
}

// walk is moves to try on a level, among which Z is undo.
type walk struct {
	Level int
	Moves string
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

func checkAgainstStep(t *testing.T, levels []*level.Level) tab {
	random := rand.New(rand.NewPCG(1, 2))
	var walks []walk
	for i, l := range levels {
		start, _ := l.Start()
		first, _ := play.New(l).Begin(start)
		walks = append(walks, walk{i, randomMoves(random, play.New(l), first)}, walk{i, randomMoves(random, play.New(l), first)})
		if route, err := bestRoute(t.Context(), l, time.Minute); err == nil {
			walks = append(walks, walk{i, route.Route + "UDZ"})
		}
	}
	encoded, _ := json.Marshal(walks)
	b := open(t, levels...)
	played, err := chromedp.Run(b.ctx, chromedp.Evaluate[[][]string](fmt.Sprintf(playScript, encoded)))
	if err != nil {
		t.Fatal(err)
	}
	wins := 0
	for i, w := range walks {
		l := levels[w.Level]
		game := play.New(l)
		start, _ := l.Start()
		first, _ := game.Begin(start)
		history := []play.State{first}
		for j, move := range []level.Direction(w.Moves) {
			next, obstacle := game.Step(history[len(history)-1], move)
			switch {
			case move == 'Z':
				history = history[:max(1, len(history)-1)]
			case obstacle == play.None:
				history = append(history, next)
				if game.Won(next) {
					wins++
				}
			}
			if want := describe(game, history); played[i][j] != want {
				t.Fatalf("%q after %s:\nthe page has %s\nthe rules say %s", l.Text(), w.Moves[:j+1], played[i][j], want)
			}
		}
	}
	if wins < len(levels)/4 {
		t.Errorf("only %d walks on %d levels won", wins, len(levels))
	}
	return b
}

func TestGameKeepsToTheStepFunctionOnTheSharedDungeons(t *testing.T) {
	var levels []*level.Level
	var fewest []int
	for _, c := range leveltest.DungeonCases(t) {
		levels, fewest = append(levels, c.Level), append(fewest, max(0, c.Win))
	}
	checkAgainstStep(t, levels).sees(`"[" + pack.levels.map(level => level.best).join(" ") + "]"`, fmt.Sprint(fewest))
}

func TestGameKeepsToTheStepFunctionOnEveryKindOfTile(t *testing.T) {
	var levels []*level.Level
	for _, kind := range level.Kinds() {
		levels = append(levels, leveltest.Parse(t, "...", "...", "..*").With(level.Cell{Row: 1, Col: 1}, kind.Tile).With(level.Cell{Col: 1}, level.Start))
	}
	for seed := range 40 {
		levels = append(levels, leveltest.Dungeon(5, 6).Example(seed))
	}
	checkAgainstStep(t, levels)
}

const (
	status = `document.querySelector("[role=status]").textContent`
	markup = `</script><img src=x onerror="throw 1"> & <!-- 迷路`
)

func TestPlayingWithKeysAndMouse(t *testing.T) {
	vault := leveltest.Stairs(t, leveltest.Parse(t, "@!.#.&*"), level.Cell{Col: 2}, level.Cell{Col: 4}).WithInfo(level.Info{Name: markup, Notes: markup})
	b := open(t, vault, leveltest.Parse(t, "aA@*"), leveltest.Parse(t, ".*"))
	b.sees(`[document.title, chooser.value, part("notes").textContent, document.images.length]`, strings.Repeat(markup+",", 3)+"0")

	b.run(chromedp.KeyEvent(kb.ArrowRight), click("undo"), chromedp.KeyEvent("dD"+kb.Enter))
	b.sees(`[play.moves, part("held").firstChild.title, part("held").textContent]`, "RRT,small keys,× 1")
	b.run(chromedp.KeyEvent("ddd"))
	b.sees(status+".slice(0, 18)", "Solved in 5 steps.")
	b.run(click("copy"), chromedp.WaitVisible(chromedp.ID("moves")))
	b.sees(`copied.value`, markup+": RRTRR")

	b.run(click("next"), chromedp.KeyEvent("a"))
	b.sees(status, "Door A needs key a.")
	b.run(chromedp.KeyEvent("d"))
	b.sees(status, "Solved in 1 step. No route is shorter!")
	b.sees(`part("score").textContent`, "1 step best possible 1")
	b.run(click("copy"), chromedp.WaitVisible(chromedp.ID("moves")))
	b.sees(`copied.value`, "Level 2: R")
	b.run(click("restart"))
	b.sees(status, "Reach the exit.")
	b.run(chromedp.KeyEvent("ndn"))
	b.sees(status, "This level has no start, so it cannot be played.")
}

func TestPlayingALargeLevelByTouch(t *testing.T) {
	b := open(t, leveltest.Parse(t, "@"+strings.Repeat(".", 200)+"*"))
	b.run(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.waitsForPaint()
	b.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 50, Y: 200})
	b.touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: 100, Y: 200})
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitsFor(`play.moves === "R"`)
	b.tap("L") // any step after the first meets the edge
	b.waitsFor(`play.moves === "RL"`)
	b.sees(`[document.documentElement.scrollWidth, button("D").getBoundingClientRect().bottom < innerHeight]`, "375,true")

	b.run(chromedp.Evaluate[chromedp.Void](`button("R").dispatchEvent(new PointerEvent("pointerdown"))`))
	b.waitsFor(`play.moves.startsWith("RLRRR") && document.dispatchEvent(new PointerEvent("pointerup"))`)

	// Far along the corridor, the middle of the canvas shows the player's blue.
	b.run(chromedp.Evaluate[chromedp.Void](`while (play.state.cell < 101) makeMove("R")`))
	b.waitsFor(`board.player.x === 101`)
	b.sees(`board.canvas.getContext("2d").getImageData(board.canvas.width / 2 + 9, board.canvas.height / 2, 1, 1).data`, "0,114,178,255")
}

func mazes(t testing.TB, count, side, doors int) []*level.Level {
	levels := make([]*level.Level, count)
	for i := range levels {
		var err error
		levels[i], err = generate.Maze(t.Context(), side, side, generate.MazeOptions{Doors: doors, Seed: uint64(i)})
		if err != nil {
			t.Fatal(err)
		}
	}
	return levels
}

func TestTenLevelsAreSmallAndKeepTheirSolutions(t *testing.T) {
	levels := append(mazes(t, 9, 50, 26), leveltest.Parse(t, "@!&?/=:^_<>+*"))
	page, _ := gameOf(t, levels...)
	if len(page) >= 100_000 {
		t.Errorf("the game has %d bytes", len(page))
	}
	t.Logf("%d bytes", len(page))
	route, err := bestRoute(t.Context(), levels[0], time.Minute)
	if err != nil || strings.Contains(string(page), route.Route[:12]) {
		t.Errorf("the page holds a route, or there is none: %v", err)
	}
}

func TestGameNotesTheLevelsThatCannotBeWon(t *testing.T) {
	_, notes := gameOf(t, leveltest.Parse(t, "@*"), leveltest.Parse(t, "@#*"), leveltest.Parse(t, ".*"))
	if len(notes) != 2 || !strings.HasPrefix(notes[0], `"Level 2"`) || !strings.Contains(notes[1], "no start") {
		t.Errorf("the notes are %q", notes)
	}
}
