package window

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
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

func TestALevelInDoubtIsWrittenAnewOnlyIfItsReadingIsAccepted(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", slugMap))
	u.sees("2 doubts")
	u.sees("None as it was read")
	u.sees("No way to get stuck was found in what was read")
	u.answer("hall.maze")
	u.do("save as")
	u.sees("Nothing says what type:Tree is")
	u.taps("Cancel")
	u.wantUntouched("hall.maze", "")
	u.sees("Safe as read")

	u.do("export level text")
	u.sees("which the exported file cannot hold")
	u.taps("Cancel")

	u.answer("hall.maze")
	u.do("save as")
	u.taps("Accept and Save")
	u.wantFile("hall.maze", "@.*#.")
	u.sees("Proved safe")
}

func TestADoubtLeadsToItsSymbolInReadAs(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", slugMap))
	u.sees("Doubt 1 of 2")
	u.do("next doubt")
	u.sees("Doubt 2 of 2")
	u.taps("Something Else…")
	u.sees("1 of 6")
	u.means("type:Tree", "Treasure")
	u.sees("leaves 1 doubt.")
	u.taps("Open")
	u.sees("Doubt 1 of 1")
	u.wantRows("@.*#?")
}

func TestADoubtWithNoAnswerSaysWhatToDo(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", strings.NewReplacer("Slug", "Player", "Tree", "wall").Replace(slugMap)))
	u.sees("Of several starts")
	u.sees("mend the file")
	u.file("hall.tmx", strings.NewReplacer("Slug", "floor", "Tree", "wall").Replace(slugMap))
	u.sees("Proved safe")
}

func TestAnAnswerKeepsTheTilesThatWereDrawn(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", slugMap))
	u.keys(fyne.Key3)
	u.click(1, 4, left, 0)
	u.taps("It is wall")
	u.sees("Doubt 1 of 1")
	u.wantRows("@#*+.")
	if d := &u.Editor.Document; d.OutsideChange() != nil || !d.Modified() {
		t.Errorf("the edit counts as saved, or the user is asked: %v", d.OutsideChange())
	}

	// A mark cannot be carried over, and no other program is blamed for that.
	u.keys(fyne.Key6)
	u.click(1, 1, left, 0)
	u.taps("It is wall")
	u.sees("With that answer, hall.tmx reads differently")
	u.taps("Reload")
	u.wantRows("@#*##")
}

func TestWhatWritesALegendKeepsTheWallsThatReadAsChose(t *testing.T) {
	for name, write := range map[string]func(*user){
		"an answer":    func(u *user) { u.do("first answer") },
		"a drawn tile": func(u *user) { u.keys(fyne.Key3, fyne.KeyRight, fyne.KeyDown, fyne.KeyReturn); u.do("save") },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUserIn(t, leveltest.GameProject(t))
			u.Begin(filepath.Join(u.dir, "maps"))
			u.sees("9.")
			u.taps("Open")
			u.sees("Doubt 1 of")
			write(u)
			u.sees("Saved in")
			again, err := editor.Open(filepath.Join(u.dir, "maps"), fileio.ReadOptions{})
			if err != nil {
				t.Fatal(err)
			}
			u.wantRows(again.Pack.At(0).Text()...)
		})
	}
}

func TestADoubtsAnswersStayWithinTheGridsWidth(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", strings.Replace(slugMap, `<object type="Slug" x="12" y="4"/>`, `<object type="Warp" x="12" y="4"><properties>
<property name="destination_map" value="hall"/><property name="destination_x" value="2"/><property name="destination_y" value="0"/></properties></object>`, 1)))
	u.sees("It is a portal to")
	u.Win.Content().Refresh() // which lays out the banner
	for _, b := range uitest.All[*widgets.Button](u.Win) {
		if right := b.Position().X + b.Size().Width; right > u.Grid.Size().Width {
			t.Errorf("%q ends at %v, of %v", b.Text, right, u.Grid.Size().Width)
		}
	}
}
