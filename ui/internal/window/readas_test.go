package window

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/fileio"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// means chooses a meaning, and perhaps a letter, for a symbol of the Read As sheet.
func (u *user) means(symbol string, choices ...string) {
	u.t.Helper()
	for nth, choice := range choices {
		var lists []*widgets.Choice
		u.Until(u.t, symbol+" is listed", func() bool {
			lists = nil
			found := false
			for _, o := range uitest.Showing(u.Win) {
				if text, ok := o.(*widgets.Text); ok && text.String() == symbol {
					found = true
				} else if list, ok := o.(*widgets.Choice); ok && found {
					lists = append(lists, list)
				}
			}
			return len(lists) > nth && (nth == 0 || lists[nth].Options[0] == "A")
		})
		lists[nth].SetSelected(choice)
	}
}

func TestUnknownSymbolsAreAskedAboutAndSavedForTheFolder(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("one.ber", "11111\n1P0$1\n1Z071\n11111\n"))
	u.sees("'0' is not a tile, nor is '$' or '7'. Check these guesses.")
	u.sees("Text grid, 4 × 5.")
	u.means("P", "Start")
	u.means("$", "Key", "Z")
	u.taps("Save the legend for the folder")
	u.taps("Open")
	u.sees("Read as: Text grid")
	u.wantRows("#####", "#@.z#", "#Z..#", "#####")

	u.answer("two.ber")
	u.file("two.ber", "7P$1\n")
	u.do("add levels from file")
	u.sees("Added 1 level. The legend in")
	u.wantRows(".@z#")
	if u.Editor.Pack().Len() != 2 || u.Editor.Level().Info().Name != "two" || !strings.Contains(u.read(fileio.LegendFile), `"$": "key-Z"`) {
		t.Errorf("%d levels, with the legend\n%s", u.Editor.Pack().Len(), u.read(fileio.LegendFile))
	}
}

func TestALevelGoesBackInItsOwnSymbols(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("maze.txt", "X XXX\r\nXS GX\r\nXXXXX\r\n"))
	u.keys(fyne.KeyRight, fyne.KeyReturn)
	u.do("save")
	u.taps("Save in Its Symbols")
	u.wantFile("maze.txt", "XXXXX\r\nXS GX\r\n")
	u.sees("Saved")
	u.keys(fyne.KeyDown, fyne.KeyRight, fyne.KeyReturn)
	u.do("save")
	u.wantFile("maze.txt", "XSXGX\r\n")

	u.answer("copy.csv")
	u.do("csv) in a legend's symbols")
	u.taps("Export")
	u.wantFile("copy.csv", "X,S,X,G,X\n")
}

func TestAPasteSaysWhatItAssumedAndCanBeReadAgain(t *testing.T) {
	u := newUser(t)
	u.draw("..")
	u.Clipboard().SetContent("ab\n#A#\n.*.\n")
	u.do("paste")
	u.sees(`Line 1, "ab", was taken for a title.`)
	u.taps("Read As…")
	u.means("A", "Lever")
	u.taps("Paste")
	u.Until(t, "it is pasted again", func() bool { return u.Editor.Level().Row(0) == "#/#" })
	u.do("undo")
	u.wantRows("..")

	u.Clipboard().SetContent("01\n10\n\n011\n110\n")
	u.do("paste")
	u.sees("2 mazes")
	u.taps("Paste")
	u.sees("Pasted. The file holds 2 mazes")
	u.wantRows(".#", "#.")
	if u.Editor.Pack().Len() != 3 {
		t.Errorf("%d levels", u.Editor.Pack().Len())
	}
}

func TestSavingKeepsToTheFilesWays(t *testing.T) {
	u := newUser(t)
	u.draw(".#")
	u.answer("x.tsv")
	u.do("save as")
	u.wantFile("x.tsv", ".\t#\n")

	u.Begin(u.file("noted.maze", "{\"format\": \"mazewright\", \"version\": 1, // mine\r\n\"levels\": [{\"rows\": [\"..\"]}]}\r\n"))
	u.keys(fyne.KeyReturn)
	u.do("save")
	u.sees("noted.maze holds comments")
	u.taps("Save Anyway")
	u.wantFile("noted.maze", "\"#.\"\r\n")
}
