package share

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

const (
	status = `document.querySelector("[role=status]").textContent`
	markup = `</script><img src=x onerror="throw 1"> & <!-- 迷路`
)

func TestPlayingWithKeysAndMouse(t *testing.T) {
	vault := leveltest.Stairs(t, leveltest.Parse(t, "@!.#.&*"), level.Cell{Col: 2}, level.Cell{Col: 4}).WithInfo(level.Info{Name: markup, PlayerText: markup})
	b := open(t, vault, leveltest.Parse(t, "aA@*"), leveltest.Parse(t, ".*"))
	b.sees(`[document.title, chooser.value, part("text").textContent, document.images.length]`, strings.Repeat(markup+",", 3)+"0")

	b.run(chromedp.KeyEvent(kb.ArrowRight), click("undo"), chromedp.KeyEvent("dD"+kb.Enter))
	b.sees(`[play.moves, part("held").textContent]`, "RRT,small key × 1")
	b.run(chromedp.KeyEvent("ddd"))
	b.sees(status+".slice(0, 18)", "Solved in 5 steps.")
	b.run(click("copy"), chromedp.WaitVisible(chromedp.ID("moves")))
	b.sees(`copied.value`, markup+": RRTRR")

	b.run(click("next"), chromedp.KeyEvent("a"))
	b.sees(status, "Door A needs key a.")
	b.run(chromedp.KeyEvent("d"))
	b.sees(status, "Solved in 1 step. No route is shorter!")
	b.sees(`part("score").textContent`, "1 step your best 1, best possible 1")
	b.run(click("copy"), chromedp.WaitVisible(chromedp.ID("moves")))
	b.sees(`copied.value`, "Level 2: R")
	b.run(click("restart"))
	b.sees(`part("steps").textContent`, "0 steps")
	b.run(chromedp.KeyEvent("ndn"))
	b.sees(status, "This level has no start, so it cannot be played.")
}

// workshop has a crate to push across ice onto a target, a gem for its door, and no exit.
func workshop(t testing.TB) *level.Level {
	l := leveltest.Own(t, []string{"@12..~~~~%"}, "1="+strings.ReplaceAll(markup, "=", ":")+"=gives <b>gem", "2=Toll=spends <b>gem; once", "~=Ice=slides", "%=Target=target")
	return leveltest.Marked(t, l, level.Crate, level.Cell{Col: 4})
}

func TestPlayingAPuzzleOfOwnTiles(t *testing.T) {
	gem := strings.ReplaceAll(markup, "=", ":")
	b := open(t, workshop(t))
	b.sees(`[part("goal").textContent, part("best").textContent]`, "Push a crate onto every target.,best possible 4")
	for _, entry := range []string{"Toll: Entering costs a " + gem + ". Once entered, it stays open.", "Ice: What comes onto it slides on.", "Crate: Walk into it"} {
		b.sees(fmt.Sprintf(`part("key").textContent.includes(%q)`, entry), "true")
	}
	b.run(chromedp.KeyEvent("d"))
	b.sees(`[part("held").textContent, document.images.length]`, gem+" × 10 of 1,0")
	b.run(chromedp.KeyEvent("dd"))
	b.sees(`part("held").textContent`, "0 of 1")

	// With the clock held, the crate is seen halfway across the ice, while the player waits.
	b.waitsFor(`board.player.x === 3`)
	b.run(chromedp.Evaluate[chromedp.Void](`window.clock = 0; performance.now = () => clock; makeMove("R"); clock = 3 * STEP_TIME`))
	b.waitsForPaint()
	const colours = `[4, 7, 9].map(x => board.canvas.getContext("2d").getImageData(board.canvas.width / 2 + (x - 4.5) * board.side, board.canvas.height / 2, 1, 1).data)`
	const isWood = colours + `.map(([red, , blue]) => red > blue + 40)`
	b.sees(`[board.player.x, `+isWood+`.slice(0, 2)]`, "3,false,true")
	b.run(chromedp.Evaluate[chromedp.Void](`clock = 1000`))
	b.waitsFor(`board.player.x === 4`)
	b.sees(`[`+isWood+`[1], part("held").textContent, play.copied, `+status+`.slice(0, 18)]`, "false,1 of 1,rrrR,Solved in 4 moves.")
}

// tower has two floors side by side.
func tower(t testing.TB) *level.Level {
	return leveltest.Stairs(t, leveltest.Parse(t, "@.#..*"), level.Cell{Col: 1}, level.Cell{Col: 3}).WithInfo(level.Info{Name: "Tower", Areas: []level.Area{
		{Name: "Hall", Rect: level.Span(level.Cell{}, level.Cell{Col: 1}), Floor: true},
		{Name: "Attic", Rect: level.Span(level.Cell{Col: 3}, level.Cell{Col: 5}), Floor: true},
		{Name: "Secret", Rect: level.Span(level.Cell{Col: 4}, level.Cell{Col: 4})},
	}})
}

func TestGameShowsOneFloorAtATime(t *testing.T) {
	const shown = `[part("floor").textContent, board.canvas.getContext("2d").getImageData(0, board.canvas.height / 2, board.canvas.width, 1).data
		.filter((alpha, i) => i % 4 === 3 && alpha > 0).length / board.side | 0]`
	b := open(t, tower(t))
	b.sees(shown, "Hall,2")
	b.run(chromedp.KeyEvent("d" + kb.Enter))
	b.waitsFor(`board.player.x === 3`)
	b.sees(shown, "Attic,3")
	b.sees(`document.documentElement.outerHTML.includes("Secret")`, "false")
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
