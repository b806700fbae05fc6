//go:build linux

package ui

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/render"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// leadsIn waits until the panel's headline has a colour. That of success is kept for what is proved.
func (e *editorProcess) leadsIn(name fyne.ThemeColorName) {
	e.t.Helper()
	choice := map[*render.Theme]prefs.Theme{render.Light: prefs.LightTheme, render.Dark: prefs.DarkTheme}[e.colors]
	ink := color.NRGBAModel.Convert(widgets.NewTheme(choice).Color(name, 0)).(color.NRGBA)
	e.until("the headline has the colour of "+string(name), func() bool {
		return len(slices.Collect(pixelsOf(e.screenshot(e.window), image.Rect(736, 105, 1024, 140), ink))) > 200
	})
}

func TestMakeATileAndRepairAndShareABlockRoom(t *testing.T) { inBothThemes(t, blockRoomJourney) }

func blockRoomJourney(t *testing.T, e *editorProcess) {
	const file = "room.maze"
	e.keys("ctrl+n 5 Tab 9 Return")
	e.titled("Untitled")
	g := e.findGrid(5, 9)

	// The template "Plate and gate" puts the plate on the brush, and then the gate.
	e.keys("ctrl+t Down Down Down Down Down Down s t o n e Return")
	e.put(g, "", [2]int{2, 5}, [2]int{3, 7})
	e.put(g, "1", [][2]int{{1, 7}, {2, 7}, {4, 7}, {5, 7}}...)
	e.put(g, "4", [2]int{3, 1})
	e.put(g, "5", [2]int{3, 9})
	e.leadsIn(theme.ColorNameError) // nothing holds the plate down yet
	e.put(g, "c", [2]int{3, 3})
	e.point(image.Pt(0, 0))
	e.leadsIn(theme.ColorNameWarning)
	e.keys("ctrl+s")
	e.chooseFile("Save File", file)
	e.titled(file)
	drawn := levelIn(t, e.read(file))
	if plate, gate := drawn.RuleAt(level.Cell{Row: 1, Col: 4}), drawn.RuleAt(level.Cell{Row: 2, Col: 6}); plate.String() != "presses stone" || gate.String() != "needs stone" {
		t.Fatalf("the new tiles are %q and %q", plate, gate)
	}

	// Pushed straight on, the crate jams against the gate.
	if a := e.ask("softlocks", file); !a.Softlock || a.Route != "RRRR" {
		t.Fatalf("as drawn: %+v", a)
	}
	e.keys("F6")
	e.sees("the replay ends behind the crate", g.cell(3, 5), render.Player([]level.Cell{{}}, 0).Color)
	e.keys("Escape")
	e.pressUntilModified("shift+F6")
	e.leadsIn(theme.ColorNameSuccess)
	if a := e.ask("softlocks", file); a.Softlock || !a.Solvable {
		t.Fatalf("after the repair: %+v", a)
	}
	if repaired := levelIn(t, e.read(file)); !repaired.Has(func(r *rule.Rule) bool { return r.Resets }) || !repaired.SameMarks(drawn) {
		t.Errorf("the repair is no reset: %q", repaired.Text())
	}

	e.command("share game")
	e.keys("Return")
	e.chooseFile("Save File", "room.html")
	page := e.read("room.html")
	for _, part := range []string{"<title>Room</title>", "tone plate", fmt.Sprintf(`"best":%d,"proved":true`, len(e.ask("explain", file).Route))} {
		if !strings.Contains(page, part) {
			t.Errorf("the game lacks %s", part)
		}
	}
}

// findings returns the kind and the file of each error and warning that a game's build would be told of.
func (e *editorProcess) findings(folder string) (found []string) {
	var report struct {
		Problems []struct{ Kind, Severity, Map string }
	}
	out := e.output(program(e.t), "check", "--json", "--world", e.path(folder))
	if err := json.Unmarshal([]byte(out), &report); err != nil {
		e.t.Fatalf("check printed %q: %v", out, err)
	}
	for _, p := range report.Problems {
		if p.Severity != "hint" {
			found = append(found, strings.TrimSpace(p.Kind+" "+p.Map))
		}
	}
	return found
}

func TestSettleAGamesDoubtsAndFindItsBrokenWarp(t *testing.T) { inBothThemes(t, gameFolderJourney) }

func gameFolderJourney(t *testing.T, e *editorProcess) {
	rows := []string{"#####", "#...#", "#...#", "#####"}
	cave := func(warp string) string { return leveltest.WorldMap("tiles.tsx", rows, warp) }
	town := leveltest.WorldMap("tiles.tsx", rows, "start 2 2", "Statue 3 2", "Warp 2 4 map=cave x=1 y=1")
	maps := leveltest.WorldFolder(t, map[string]string{"town.tmx": town, "cave.tmx": cave("Warp 3 4 map=town x=4 y=1")})
	if err := errors.Join(os.Remove(filepath.Join(maps, fileio.LegendFile)), os.CopyFS(e.path("maps"), os.DirFS(maps))); err != nil {
		t.Fatal(err)
	}
	e.keys("ctrl+shift+o")
	e.chooseFile("Open Folder", "maps")
	e.titled("maps")

	// An answer is written before the window shows the next doubt, so it may be given twice.
	e.until("the doubts are settled", func() bool {
		e.command("doubt first answer")
		return !slices.ContainsFunc(e.findings("maps"), func(f string) bool { return strings.HasPrefix(f, "doubt") })
	})
	if legend := e.read("maps/" + fileio.LegendFile); !strings.Contains(legend, "portal to {map} at {x},{y}") || !strings.Contains(legend, `"type:Statue": "nothing"`) {
		t.Errorf("the legend is\n%s", legend)
	}
	e.leadsIn(theme.ColorNameError)
	if found := e.findings("maps"); !slices.Contains(found, "broken-warp cave.tmx") {
		t.Fatalf("check finds %q", found)
	}

	// A waypoint beside the cursor shows where F8 has led.
	e.keys("Escape F8 Left 3 Return")
	e.titled("maps*")
	e.keys("ctrl+s")
	e.titled("maps")
	if legend := e.read("maps/" + fileio.LegendFile); !strings.Contains(legend, `"cell:cave.tmx:3,3": "waypoint"`) {
		t.Errorf("the legend is\n%s", legend)
	}

	e.write("maps/cave.tmx", cave("Warp 3 4 map=town x=2 y=1"))
	e.leadsIn(theme.ColorNameSuccess)
	if found := e.findings("maps"); len(found) > 0 || e.read("maps/town.tmx") != town {
		t.Errorf("check finds %q, or the town has changed", found)
	}
}
