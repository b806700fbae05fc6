package share

import (
	"bytes"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
)

func sheetOf(t *testing.T, l *level.Level, blocked ...level.Rect) booklet {
	var file bytes.Buffer
	synctest.Test(t, func(t *testing.T) { // whose clock stands still, so that all is tried
		study, _ := advice.NewStudy(t.Context(), l, blocked, escape.Options{Budget: time.Second})
		if _, err := WriteSheet(t.Context(), &file, study, A4); err != nil {
			t.Fatal(err)
		}
	})
	return booklet{T: t, pdf: file.Bytes()}
}

// twoRooms has six people in a west room and two in an east one, and an exit for each.
func twoRooms(t *testing.T) *level.Level {
	west := level.Span(level.Cell{Row: 1, Col: 1}, level.Cell{Row: 3, Col: 2})
	l := leveltest.Parse(t, "###########", "#..#####..#", "*.........*", "#..#####..#", "###########").WithInfo(level.Info{
		Name: "Annex (B)", OpenExits: true, CellSize: 0.6, Areas: []level.Area{{Name: "Canteen", Rect: west}},
	})
	return leveltest.Crowd(t, l, append(slices.Collect(west.Cells()), leveltest.Cells([2]int{2, 10}, [2]int{4, 10})...), nil)
}

func TestTheSheetSaysAllOnOnePage(t *testing.T) {
	sheetOf(t, twoRooms(t)).wantPages(strings.Join([]string{
		"Annex (B) At least 3 seconds for 8 people to leave", "lower bound, for people who are perfectly coordinated. Real crowds are slower.",
		"6 people at row 3, column 1 (Canteen) 0.6 m wide. Without it, 6.5 seconds", "2 people at row 3, column 11",
		"The bottleneck The crowd queues", "Widen the exit at row 2, column 1", "People remaining",
	}, "|"))
}

func TestTheSheetColoursTheFloorByExitAndFillsItsPage(t *testing.T) {
	page, err := png.Decode(bytes.NewReader(sheetOf(t, twoRooms(t)).through("pdftoppm", "-png", "-r", "72", "-singlefile", "-")))
	if err != nil {
		t.Fatal(err)
	}
	size, lowest := page.Bounds().Max, 0
	count := func(c color.NRGBA, from, to int) (n int) {
		for y := range size.Y / 2 {
			for x := from; x < to; x++ {
				if color.NRGBAModel.Convert(page.At(x, y)) == c {
					n++
				}
			}
		}
		return n
	}
	for zone, left := range map[int32]int{1: 0, 2: size.X * 2 / 3} {
		if own, other := count(paleOf(zoneColor(zone)), left, left+size.X/3), count(paleOf(zoneColor(3-zone)), left, left+size.X/3); own < 5000 || other > 50 {
			t.Errorf("room %d has %d pixels of its exit's colour, and %d of the other's", zone, own, other)
		}
	}
	for y := range size.Y - margin {
		if page.At(size.X/4, y) != page.At(0, 0) {
			lowest = y
		}
	}
	if lowest < size.Y-2*margin {
		t.Errorf("the page is empty below %d of %d points", lowest, size.Y)
	}
}

func TestTheSheetShowsWhatIsBlockedAndWhyNobodyLeaves(t *testing.T) {
	exit := func(col int) level.Rect {
		return level.Span(level.Cell{Row: 2, Col: col}, level.Cell{Row: 2, Col: col})
	}
	sheetOf(t, twoRooms(t), exit(0)).wantPages("With the cells blocked it takes 6.5 seconds; without, it takes 3 seconds.|crossed cells are blocked")
	sheetOf(t, twoRooms(t), exit(0), exit(5)).wantPages("No escape was found for 8 people|Why not The sealed area|Everyone leaves, in")
}

func TestNothingPrintedOfAFloorInDoubtIsProved(t *testing.T) {
	l := twoRooms(t).Doubted(true)
	sheetOf(t, l).wantPages("may have been misread, so nothing on this sheet is proved")
	bookletOf(t, Options{Solutions: true}, leveltest.Crowd(t, leveltest.Parse(t, "..").Doubted(true), []level.Cell{{}}, []level.Cell{{Col: 1}})).wantPages("", "the best found")
}
