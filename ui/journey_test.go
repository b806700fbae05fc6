//go:build linux

package ui

import (
	"encoding/json"
	"image"
	"strings"
	"testing"

	"mazewright/examples"
	"mazewright/level"
	"mazewright/render"
)

// answers holds the fields of the commands' JSON that the journey looks at.
type answers struct {
	Solvable, Softlock bool
	Route              string
	Time               int
}

// ask saves the level, and runs a command on the file.
func (e *editorProcess) ask(command, file string) (a answers) {
	e.t.Helper()
	e.keys("ctrl+s")
	e.titled(file)
	out := e.output(program(e.t), command, "--json", e.path(file))
	if err := json.Unmarshal([]byte(out), &a); err != nil {
		e.t.Fatalf("%s printed %q: %v", command, out, err)
	}
	return a
}

// pressUntilModified presses keys whose action is enabled only once a solver has answered.
func (e *editorProcess) pressUntilModified(keys string) {
	e.t.Helper()
	e.until(keys+" changes the level", func() bool {
		e.keys(keys)
		e.xdotool("sleep", "0.5")
		return strings.Contains(e.xdotool("getwindowname", e.window), "*")
	})
}

// inBothThemes takes a new user through a journey, in the smallest window.
func inBothThemes(t *testing.T, journey func(*testing.T, *editorProcess)) {
	for theme, colors := range map[string]*render.Theme{"light": render.Light, "dark": render.Dark} {
		t.Run(theme, func(t *testing.T) {
			d := newDesktop(t)
			d.colors = colors
			d.write(".config/mazewright/preferences.json", `{"version":1,"width":1024,"height":640,"theme":"`+theme+`"}`)
			journey(t, d.launch(examples.All()[0].Title))
		})
	}
}

// put chooses a tile by its keys, and clicks cells with it.
func (e *editorProcess) put(g grid, keys string, cells ...[2]int) {
	e.keys(keys)
	for _, c := range cells {
		e.click(middle(g.cell(c[0], c[1])))
	}
}

func TestDrawRepairLengthenEvacuateAndShareADungeon(t *testing.T) { inBothThemes(t, dungeonJourney) }

func dungeonJourney(t *testing.T, e *editorProcess) {
	const file = "tower.maze"
	e.keys("ctrl+n 5 Tab 1 1 Return")
	e.titled("Untitled")
	g := e.findGrid(5, 11)
	e.put(g, "1", [][2]int{{1, 6}, {2, 6}, {3, 6}, {4, 6}, {5, 6}, {3, 8}, {3, 9}, {3, 10}, {4, 8}, {5, 8}}...)
	e.put(g, "4", [2]int{1, 1})
	e.put(g, "5", [2]int{5, 11})
	e.put(g, "k", [2]int{4, 3})
	e.put(g, "shift+k", [2]int{3, 7}, [2]int{3, 11})
	e.put(g, "s", [2]int{1, 5}, [2]int{1, 7})
	e.put(g, "6", [2]int{1, 10}, [2]int{1, 11})
	e.put(g, "9", [2]int{5, 1}, [2]int{5, 2})
	e.point(image.Pt(0, 0))
	e.keys("ctrl+s")
	e.chooseFile("Save File", file)
	e.titled(file)

	// The only key can be wasted on the cupboard's lock.
	e.sees("the move that cannot be undone is marked", g.cell(3, 7), e.colors.Alert)
	if a := e.ask("softlocks", file); !a.Softlock || !strings.Contains(a.Route, "T") {
		t.Fatalf("as drawn: %+v", a)
	}
	e.keys("F6")
	e.sees("the replay ends in the cupboard", g.cell(3, 7), render.Player([]level.Cell{{}}, 0).Color)
	e.keys("Escape")
	e.pressUntilModified("shift+F6")
	if a := e.ask("softlocks", file); a.Softlock || !a.Solvable {
		t.Fatalf("after the repair: %+v", a)
	}

	before := e.ask("explain", file).Route
	e.keys("ctrl+2")
	e.sees("the design is previewed", g.Rectangle, e.colors.ProposedWall)
	e.pressUntilModified("ctrl+Return")
	if after, a := e.ask("explain", file).Route, e.ask("softlocks", file); len(after) <= len(before) || a.Softlock {
		t.Fatalf("the route went from %s to %s: %+v", before, after, a)
	}

	e.keys("ctrl+3")
	e.command("plan as json")
	e.chooseFile("Save File", "plan.json")
	var plan answers
	if err := json.Unmarshal([]byte(e.read("plan.json")), &plan); err != nil || plan.Time == 0 || plan.Time != e.ask("escape", file).Time {
		t.Errorf("the exported plan takes %d seconds: %v", plan.Time, err)
	}

	e.command("share game")
	e.keys("Return")
	e.chooseFile("Save File", "tower.html")
	if page := e.read("tower.html"); !strings.Contains(page, `role="status"`) {
		t.Errorf("the game is %.200s", page)
	}
}
