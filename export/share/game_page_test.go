package share

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func (b tab) does(script string) {
	b.Helper()
	b.run(chromedp.Evaluate[chromedp.Void](script))
}

func (b tab) reloads() {
	b.Helper()
	b.run(chromedp.Navigate("file://" + b.path))
	b.waitsForPaint()
}

func corridors(t *testing.T) []*level.Level {
	return []*level.Level{named(leveltest.Parse(t, ".@*"), "Twin"), named(leveltest.Parse(t, "@....*"), "Twin"), leveltest.Parse(t, "@*")}
}

const place = `[chooser.selectedIndex, play.moves, [...chooser.options].map(option => option.text).join("|")]`

func TestAReloadKeepsThePlaceUntilTheLevelChanges(t *testing.T) {
	levels := corridors(t)
	b := open(t, levels...)
	b.run(chromedp.KeyEvent("addrdrnddz"))
	b.reloads()
	b.sees(place, "1,R,Twin ✓|Twin|Level 3")
	b.run(chromedp.KeyEvent("y"))
	b.sees(`play.moves`, "RR")
	b.does(`openLevel(0)`)
	b.sees(`part("best").textContent`, "your best 1, best possible 1")

	page, _ := gameOf(t, leveltest.Parse(t, "@.*"), named(levels[1], "Renamed"))
	if err := os.WriteFile(b.path, page, 0o666); err != nil {
		t.Fatal(err)
	}
	b.reloads()
	b.sees(place, "0,,Level 1|Renamed")
	b.run(chromedp.KeyEvent("n"))
	b.sees(`play.moves`, "RR")

	b.does(`remember(play.level.id, "9 RRUUR")`)
	b.reloads()
	b.sees(`play.moves`, "RR")
}

func TestPlayGoesOnWhereStorageIsForbidden(t *testing.T) {
	b := open(t, corridors(t)...)
	page, _ := os.ReadFile(b.path)
	forbidden := `<head><script>Object.defineProperty(window, "localStorage", {get() { throw new DOMException("no", "SecurityError"); }})</script>`
	if err := os.WriteFile(b.path, []byte(strings.Replace(string(page), "<head>", forbidden, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	b.reloads()
	b.run(chromedp.KeyEvent("dnd"))
	b.sees(place, "1,R,Twin ✓|Twin|Level 3")
	b.reloads()
	b.sees(place, "0,,Twin|Twin|Level 3")
}

func TestTheListAndTheBoardAgreeAfterGoingBack(t *testing.T) {
	b := open(t, corridors(t)...)
	b.run(chromedp.KeyEvent("nn"), chromedp.Navigate("about:blank"))
	b.does(`void setTimeout(() => history.back(), 100)`) // later, or the page may be gone before it has answered
	b.run(chromedp.WaitVisible(chromedp.ID("board")))
	b.waitsForPaint()
	b.run(chromedp.KeyEvent("d"))
	b.sees(place, "2,R,Twin|Twin|Level 3 ✓")
}

func TestARestartCanBeUndoneAndUndoRepeats(t *testing.T) {
	b := open(t, corridors(t)[1])
	b.run(chromedp.KeyEvent("dddrr"))
	b.sees(`[play.moves, `+status+`]`, ",Undo brings your moves back.")
	b.run(chromedp.KeyEvent("dzz"))
	b.sees(`play.moves`, "RRR")
	b.run(click("redo"), click("redo"))
	b.sees(`[play.moves, button("redo").disabled]`, "R,true")
	b.does(`button("undo").dispatchEvent(new PointerEvent("pointerdown"))`)
	b.waitsFor(`play.done === 0`)
}

func TestTheListKeepsTheKeysOnlyWhileItIsUsed(t *testing.T) {
	b := open(t, corridors(t)...)
	b.run(chromedp.KeyEvent(kb.Tab + kb.ArrowDown + kb.ArrowDown + kb.ArrowUp))
	b.sees(`[index, document.activeElement.id]`, "1,levels")
	b.run(chromedp.KeyEvent(kb.Escape + kb.ArrowRight))
	b.sees(`[index, play.moves]`, "1,R")
	b.run(click("levels"), chromedp.KeyEvent(kb.Escape))
	b.waitsFor(`!chooser.matches(":open")`)
	b.run(chromedp.KeyEvent(kb.ArrowRight))
	b.sees(`[index, play.moves]`, "1,RR")
}

func TestEnterTakesTheStairsWhateverHasTheFocus(t *testing.T) {
	b := open(t, tower(t))
	b.run(chromedp.KeyEvent("d"))
	b.does(`button("undo").focus()`)
	b.run(chromedp.KeyEvent(kb.Enter + "d"))
	b.does(`button("undo").focus()`)
	b.sees(`play.moves`, "RTR")
	b.run(chromedp.KeyEvent(kb.Enter))
	b.sees(`play.moves`, "RT")
}

func TestAPinchZoomsAndTheMapPans(t *testing.T) {
	field, _ := level.New(200, 200)
	b := open(t, field.With(level.Cell{Row: 100, Col: 100}, level.Start))
	b.run(chromedp.EmulateViewport(375, 667, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.waitsForPaint()
	fingers := func(apart float64) []*input.TouchPoint {
		return []*input.TouchPoint{{X: 180 - apart, Y: 200, ID: new(1.0)}, {X: 180 + apart, Y: 200, ID: new(2.0)}}
	}
	b.touch(input.DispatchTouchEventTypeTouchStart, fingers(50)...)
	b.touch(input.DispatchTouchEventTypeTouchMove, fingers(100)...)
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitsFor(`Math.abs(board.side - 2 * SCROLLING_SIDE) <= 1`)

	b.does(`actions.map()`)
	b.waitsFor(`board.side === MAP_SIDE`)
	b.touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: 300, Y: 200})
	b.touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{X: 60, Y: 200})
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.waitsFor(`Math.round(board.centre.x) === 120`)
	b.sees(`play.moves`, "")
}

func TestWhatAPlayerNeedsStaysInView(t *testing.T) {
	const outOfView = `["how", "status", "undo", "redo", "restart", "map", "copy", "next"].filter(id => {
		const r = part(id).getBoundingClientRect(), c = board.canvas.getBoundingClientRect();
		return r.height === 0 || r.top < 0 || r.bottom > innerHeight || r.right > innerWidth || r.left < c.right && r.top < c.bottom;
	})`
	l := leveltest.Parse(t, "@*!&?/=:^_<>+aA").With(level.Cell{Col: 4}, level.Floor)
	b := open(t, l.WithInfo(level.Info{PlayerText: strings.Repeat("A long story. ", 100)}))
	b.run(chromedp.KeyEvent("d"))
	for _, screen := range []struct {
		width, height int64
		touch         bool
	}{{1100, 600, false}, {640, 360, false}, {640, 360, true}, {360, 640, true}} {
		how, options := "Arrows or WASD move.", []chromedp.EmulateViewportOption{}
		if screen.touch {
			how, options = "Swipe", append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
		}
		b.run(chromedp.EmulateViewport(screen.width, screen.height, options...))
		b.does(`part("help").open = true; part("key").lastChild.scrollIntoView()`)
		b.waitsForPaint()
		b.sees(fmt.Sprintf(`"%v" + %s`, screen, outOfView), fmt.Sprint(screen))
		b.sees(fmt.Sprintf(`[part("goal").textContent, part("how").innerText.includes(%q)]`, how), "Reach the exit.,true")
	}
	// WCAG's ratio for small text, at its stricter level.
	b.sees(`(() => {
		const light = colour => colour.match(/\d+/g).map(n => ((n / 255 + 0.055) / 1.055) ** 2.4).reduce((sum, n, i) => sum + n * [0.2126, 0.7152, 0.0722][i], 0.05);
		return light(getComputedStyle(document.body).backgroundColor) / light(getComputedStyle(part("best")).color) >= 7;
	})()`, "true")
}

func TestThePlayerIsToldOfUndoAndOfTheEndOfThePack(t *testing.T) {
	b := open(t, corridors(t)...)
	b.run(chromedp.KeyEvent("aa"))
	b.sees(status, "The way is blocked. Stuck? Try Undo.")
	b.run(chromedp.KeyEvent("ddnd"), click("copy"), chromedp.WaitVisible(chromedp.ID("moves")))
	b.sees(`copied.value`, "Twin (level 2): R")
	b.run(chromedp.KeyEvent("nd"))
	b.sees(status, "Solved in 1 step. No route is shorter! The pack is done, but for 1 level that you skipped.")
	b.does(`openLevel(1)`)
	b.run(chromedp.KeyEvent("dddd"))
	b.sees(status, "Solved in 5 steps. No route is shorter! The whole pack is done!")
}
