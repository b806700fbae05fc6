package window

import (
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestSharingAGameAndABooklet(t *testing.T) {
	u := newUser(t)
	u.do("lessons")
	u.answer("index.html")
	u.do("export share game")
	u.taps("Export")
	u.sees(`"Locked out" has no known solution`)
	u.taps("Export Anyway")
	u.wantFile("index.html", `"name":"Either way"`)
	u.sees("Exported index.html")
	u.do("repeat last export")
	u.sees(`"Locked out" has no known solution`)
	u.taps("Cancel")

	u.answer("lessons.pdf")
	u.do("export share booklet")
	u.taps("Solutions at the back")
	u.taps("Export")
	u.taps("Export Anyway")
	u.wantFile("lessons.pdf", "/Count 4\n/MediaBox") // three levels, and their solutions
	u.sees("Exported lessons.pdf")

	u.do("delete level")
	u.do("repeat last export")
	u.wantFile("lessons.pdf", "/Count 3\n/MediaBox")
}

func TestAGameOfOneLevelTakesItsName(t *testing.T) {
	u := newUser(t)
	u.files.LoadUntitled("", level.Single(leveltest.Parse(t, "@*").WithInfo(level.Info{Name: "Block room"})))
	u.answer("index.html")
	u.do("export share game")
	u.sees("plays the level in")
	u.taps("Export")
	u.wantFile("index.html", "<title>Block room</title>")
}
