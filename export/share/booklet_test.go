package share

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
)

type booklet struct {
	*testing.T
	pdf   []byte
	notes []string
}

func bookletOf(t *testing.T, o Options, levels ...*level.Level) booklet {
	t.Helper()
	o.Time = time.Hour
	var file bytes.Buffer
	notes, err := Booklet.Write(t.Context(), &file, packOf(t, levels...), o)
	if err != nil {
		t.Fatal(err)
	}
	return booklet{t, file.Bytes(), notes}
}

// through gives the booklet to one of Poppler's programs, which must find no fault in it.
func (b booklet) through(program string, args ...string) []byte {
	b.Helper()
	tooltest.Require(b, program)
	var faults bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(b.pdf), &faults
	output, err := cmd.Output()
	if err != nil || faults.Len() > 0 {
		b.Fatalf("%s: %v\n%s", program, err, &faults)
	}
	return output
}

// wantPages checks the number of pages, and that each holds its phrases, which | parts.
func (b booklet) wantPages(want ...string) {
	b.Helper()
	pages := strings.Split(strings.TrimSuffix(string(b.through("pdftotext", "-raw", "-", "-")), "\f"), "\f")
	if len(pages) != len(want) {
		b.Fatalf("there are %d pages, want %d: %q", len(pages), len(want), pages)
	}
	for i, page := range pages {
		for phrase := range strings.SplitSeq(want[i], "|") {
			if !strings.Contains(strings.Join(strings.Fields(page), " "), phrase) {
				b.Errorf("page %d lacks %q:\n%s", i+1, phrase, page)
			}
		}
	}
}

// firstPage returns it in grey, at a pixel to the point.
func (b booklet) firstPage() image.Image {
	b.Helper()
	img, err := png.Decode(bytes.NewReader(b.through("pdftoppm", "-png", "-gray", "-r", "72", "-singlefile", "-")))
	if err != nil {
		b.Fatal(err)
	}
	return img
}

// ink returns the share of the page that black would have to cover.
func ink(page image.Image) float64 {
	sum, size := 0.0, page.Bounds().Size()
	for i := range size.X * size.Y {
		grey, _, _, _ := page.At(i%size.X, i/size.X).RGBA()
		sum += 1 - float64(grey)/0xffff
	}
	return sum / float64(size.X*size.Y)
}

func named(l *level.Level, name string) *level.Level { return l.WithInfo(level.Info{Name: name}) }

func TestBookletHasNamesKeysRulesAndSolutions(t *testing.T) {
	levels := []*level.Level{named(leveltest.Parse(t, "@aA*"), "Hall"), leveltest.Parse(t, "@#!&*")}
	bookletOf(t, Options{Title: "Pack"}, levels...).wantPages("Hall Start Exit Door Key Walk from|Door: opens|Pack", "Level 2 Start Exit Lock Small key Walk")
	b := bookletOf(t, Options{PerPage: 2, Solutions: true}, levels...)
	b.wantPages("Hall|Level 2", "Solution: Hall 3 steps, proved shortest.|(1) Take a. (2) Open A. (3) Reach the exit.|Solution: Level 2 No exit")
	if len(b.notes) != 1 || !strings.HasPrefix(b.notes[0], `"Level 2" has no known solution`) {
		t.Errorf("the notes are %q", b.notes)
	}
}

func TestBookletDrawsEveryKindOfTile(t *testing.T) {
	seen := map[float64]string{}
	for _, kind := range level.Kinds() {
		page := bookletOf(t, Options{}, leveltest.Parse(t, string(rune(kind.Tile)))).firstPage()
		cell := page.(*image.RGBA).SubImage(image.Rect(0, 0, 330, 112)) // down to the foot of the grid, above the key
		if other, same := seen[ink(cell)]; same && kind.Arrow == 0 {
			t.Errorf("%s prints like %s", kind.Name, other)
		}
		seen[ink(cell)] = kind.Name
	}
}

func TestBookletKeepsTextAsText(t *testing.T) {
	l := leveltest.Parse(t, "@*")
	b := bookletOf(t, Options{}, named(l, `Cafe`+"\u0301"+` Łódź Ключ (a\b) <i>`), named(l, "迷路\t😀\a"), named(l, strings.Repeat("long", 500)))
	b.wantPages(`Café Łódź Ключ (a\b) <i>`, "?? ??", "…|Walk from")
	if want := `The booklet's font lacks '迷', '路', '😀' and '\a', and a question mark stands for each.`; len(b.notes) != 1 || b.notes[0] != want {
		t.Errorf("the notes are %q", b.notes)
	}
}

func TestBookletMayHaveABlankTitle(t *testing.T) {
	bookletOf(t, Options{Title: " "}, named(leveltest.Parse(t, "@*"), "\u200b")).wantPages("Start Exit")
}

func TestLargeLevelsTakeTheRoomThatTheyNeed(t *testing.T) {
	small, medium, long := leveltest.Parse(t, "@*"), mazes(t, 1, 50, 2)[0], leveltest.Parse(t, "@"+strings.Repeat(".", 118)+"*")
	bookletOf(t, Options{PerPage: 4}, small, small, medium, long, small).wantPages("Level 1|Level 2", "Level 3",
		"Level 4 Part 1 of 3|columns 1 to 41|Part 2 of 3|columns 41 to 81|Part 3 of 3|rows 1 to 1, columns 81 to 120", "Level 5")
	bookletOf(t, Options{Paper: Letter}, mazes(t, 1, 71, 2)...).wantPages("Part 1 of 4 (2 across, 2 down): rows 1 to 36, columns 1 to 36",
		"rows 1 to 36, columns 36 to 71", "rows 36 to 71, columns 1 to 36", "Level 1 Part 4 of 4|Start Exit")
}

func TestBookletIsLightOnInk(t *testing.T) {
	if got := ink(bookletOf(t, Options{}, mazes(t, 1, 50, 8)...).firstPage()); got < 0.02 || got > 0.15 {
		t.Errorf("a maze inks %.0f%% of its page", 100*got)
	}
}

func TestCrowdPrintsAsAPuzzleOrAsItsPlan(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "....."), leveltest.Cells([2]int{1, 1}, [2]int{1, 2}), leveltest.Cells([2]int{1, 4}, [2]int{1, 5}))
	puzzle, planned := bookletOf(t, Options{Solutions: true}, l), bookletOf(t, Options{Evacuation: true, Solutions: true}, l)
	puzzle.wantPages("Level 1 Adventurer Rope Each second", "Solution: Level 1 2 adventurers out in 3 seconds, the least that the rules allow.")
	planned.wantPages("Level 1 At least 3 seconds for 2 adventurers to leave|Real crowds are slower.|2 adventurers by rope")
	maze := leveltest.Parse(t, "@.*")
	bookletOf(t, Options{Evacuation: true, PerPage: 4}, maze, l, maze).wantPages("Level 1", "Level 2 At least", "Level 3")
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, form := range Forms() {
		if _, err := form.Write(ctx, io.Discard, level.Single(leveltest.Parse(t, "@*")), Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%v gave %v", form, err)
		}
	}
}

func TestNotesStayPrivate(t *testing.T) {
	l := leveltest.Parse(t, "@.*").WithInfo(level.Info{Notes: "Spoiler", PlayerText: "Welcome"})
	page, _ := gameOf(t, l)
	for form, text := range map[Form]string{Game: string(page), Booklet: string(bookletOf(t, Options{Solutions: true}, l).through("pdftotext", "-", "-"))} {
		if strings.Contains(text, "Spoiler") || !strings.Contains(text, "Welcome") {
			t.Errorf("the %v shows the notes, or lacks the text for players", form)
		}
	}
}

func TestBookletExplainsOwnTiles(t *testing.T) {
	l := leveltest.Marked(t, leveltest.Own(t, []string{"@1.2.%"}, "1=Gem=gives gem", "2=Toll=spends gem; once", "%=Target=target"), level.Crate, level.Cell{Col: 4})
	bookletOf(t, Options{Solutions: true}, l).wantPages(
		"push a crate onto every target|Crate: walk into it|Toll: Entering costs a Gem.|Target: Must hold a crate", "Capitals are pushes: rrrR")

	var tiles []string
	var row strings.Builder
	for i := range rune(level.MaxOwnTiles) {
		row.WriteRune('Ā' + i)
		tiles = append(tiles, fmt.Sprintf("%c=Tile %d=slides", 'Ā'+i, i+1))
	}
	rows := slices.Collect(slices.Chunk([]rune(row.String()), 18))
	var text []string
	for _, symbols := range rows {
		text = append(text, string(symbols))
	}
	bookletOf(t, Options{}, leveltest.Own(t, text, tiles...)).wantPages("Level 1 Walk", "Key: Level 1 Tile 1: What", "Key: Level 1", "Tile 180: What")
}

func TestBookletPrintsOneFloorAtATime(t *testing.T) {
	bookletOf(t, Options{Solutions: true}, tower(t)).wantPages("Tower: Hall", "Tower: Attic", "Solution: Tower: Hall 4 steps|Solution: Tower: Attic|Reach the exit")
	joined := tower(t).With(level.Cell{Col: 2}, level.Floor)
	bookletOf(t, Options{}, joined).wantPages("Tower: Hall", "Tower: Attic", "Tower Start")
}

func TestAWideLevelGetsATurnedPage(t *testing.T) {
	for cols, isTurned := range map[int]bool{12: false, 40: true, 70: true} {
		l, _ := level.New(11, cols)
		b := bookletOf(t, Options{}, l.With(level.Cell{}, level.Exit))
		b.wantPages("Level 1")
		page := b.firstPage()
		if size := page.Bounds().Size(); (size.X > size.Y) != isTurned {
			t.Errorf("%d columns get a page of %v", cols, size)
		}
		if grey, _, _, _ := page.At(margin+2, margin+33).RGBA(); isTurned && grey > 0xb000 {
			t.Errorf("with %d columns, the exit is not in the first cell", cols)
		}
	}
}

func TestASolutionShowsItsWayThereAndBack(t *testing.T) {
	pdf := bookletOf(t, Options{Solutions: true}, leveltest.Parse(t, "*A@...a"))
	page, err := png.Decode(bytes.NewReader(pdf.through("pdftoppm", "-png", "-r", "144", "-f", "2", "-singlefile", "-")))
	if err != nil {
		t.Fatal(err)
	}
	// Down the middle of the fifth column, the line is met twice.
	lines, wasBlue := 0, false
	for y := range 400 {
		red, _, blue, _ := page.At(2*margin+int(4.5/7*2*245), y).RGBA()
		isBlue := blue > red+0x4000
		if isBlue && !wasBlue {
			lines++
		}
		wasBlue = isBlue
	}
	if lines != 2 {
		t.Errorf("the corridor has %d lines", lines)
	}
}
