package window

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

const slugMap = `<map width="5" height="1" tilewidth="8" tileheight="8"><objectgroup name="o"><object type="Player" x="4" y="4"/>
<object type="Slug" x="12" y="4"/><object type="exit" x="20" y="4"/><object type="wall" x="28" y="4"/><object type="Tree" x="36" y="4"/></objectgroup></map>`

func TestDoubtsAreRingedAndSettledWithAClickEach(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", slugMap))
	u.sees("Safe as read")
	u.sees("Doubt 1 of 2: Nothing says what type:Slug is")
	if ringed := u.Doubted; !slices.Contains(ringed, level.Cell{Col: 1}) || !slices.Contains(ringed, level.Cell{Col: 4}) {
		t.Errorf("%v are ringed", ringed)
	}
	for _, text := range uitest.All[*widgets.Text](u.Win) {
		if strings.Contains(strings.ToLower(text.String()), "proved s") {
			t.Errorf("the window says %q", text)
		}
	}
	u.answer("walk.txt")
	u.do("walkthrough as text")
	u.Until(t, "the walkthrough is written", func() bool { return u.read("walk.txt") != "" })
	if text := u.read("walk.txt"); !strings.Contains(text, "2 steps, best found") {
		t.Errorf("the walkthrough is\n%s", text)
	}

	u.taps("It is nothing")
	u.sees("Doubt 1 of 1: Nothing says what type:Tree is")
	u.taps("It is wall")
	u.sees("Proved safe")
	u.wantRows("@.*##")
	if text := u.read(fileio.LegendFile); !strings.Contains(text, `"type:Slug": "nothing"`) || len(u.Doubted) > 0 || u.Editor.Document.Modified() {
		t.Errorf("%v are ringed, with the legend\n%s", u.Doubted, text)
	}
}

func TestADoubtOfATextIsSettledWithoutASavedLegend(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("gap.txt", "#####\n#@#*#\n     \n#####\n"))
	u.sees("Doubt 1 of 1")
	answers := u.Editor.DoubtsOf(0)[0].Answers
	u.taps(answers[len(answers)-1].Title)
	u.sees("Proved safe")
	if text := u.read(fileio.LegendFile); text != "" {
		t.Errorf("a legend was saved:\n%s", text)
	}
}

func TestReadAsListsAProjectsSymbols(t *testing.T) {
	u := openCrypt(t)
	u.taps("List the Project's Symbols")
	u.sees("The legend is saved")
	if text := u.read(filepath.Join("maps", fileio.LegendFile)); !strings.Contains(text, `"type:Button": "?"`) {
		t.Errorf("the legend is\n%s", text)
	}
}

func TestALevelMayBeMeantToGetStuck(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("stuck.txt", "*&@!&.\n"))
	u.sees("The player can get stuck.")
	u.do("expectations")
	u.taps("Getting stuck is part")
	u.taps("OK")
	u.sees("No problems.")
}
