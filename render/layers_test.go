package render

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/internal/sprite"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// transcript is a surface that lists what is drawn on it, by column.
type transcript []string

func (*transcript) Visible() level.Rect { return level.Rect{Max: level.Cell{Row: 1, Col: 8}} }
func (*transcript) Detailed() bool      { return true }

func (t *transcript) Line(run level.Rect, _ float64, _ color.NRGBA) {
	*t = append(*t, fmt.Sprint("line ", run.Min.Col, run.Max.Col-1))
}

func (t *transcript) Picture(p sprite.Picture, _, col float64) {
	if p.Color.A < 0xff {
		p.Name = "faint-" + p.Name
	}
	*t = append(*t, fmt.Sprint(p.Name, p.Label, " ", col))
}

func (t *transcript) Outline(r level.Rect, _ color.NRGBA, _ bool) {
	*t = append(*t, fmt.Sprint("ring ", r.Min.Col))
}

func columns(cols ...int) (cells []level.Cell) {
	for _, c := range cols {
		cells = append(cells, level.Cell{Col: c})
	}
	return cells
}

func checkDrawn(t *testing.T, s *Scene, want string) {
	t.Helper()
	var got transcript
	s.DrawLayers(&got)
	if diff := cmp.Diff(strings.Split(want, ", "), []string(got)); diff != "" {
		t.Error(diff)
	}
}

func TestPlayerLeavesKeysTakenLocksOpenAndGatesSwapped(t *testing.T) {
	s := &Scene{Level: leveltest.Parse(t, ".!&/=:?."), Theme: Light}
	NewReplay(s.Level, level.Cell{}, "RRRR").Show(s, 3.5)
	checkDrawn(t, s, "faint-small-key 1, lock-opened 2, lever 3, gate-open 4, gate-shut 5, treasure 6, adventurer 3.5")
}

func TestRouteAndPlayerJumpByStairsThatShowTheirPairs(t *testing.T) {
	l, walk := leveltest.Stairs(t, leveltest.Parse(t, "........"), columns(1, 5, 7, 3)...), columns(0, 1, 5, 6)
	s := &Scene{Level: l, Theme: Light, HideMarks: true, Routes: []Route{{Runs: Runs(walk)}}, Figures: []Figure{Player(walk, 1.25), Player(walk, 1.75)}}
	checkDrawn(t, s, "line 0 1, line 5 6, stairs1 1, stairs1 5, stairs2 7, stairs2 3, adventurer 1, adventurer 5")
	if diff := cmp.Diff(Runs(walk), sharedRuns(l, []Walker{fixedWalk(walk)})); diff != "" {
		t.Error(diff)
	}
}

func TestPushesAndSlidesAreMotionAndCratesEndWhereTheyStop(t *testing.T) {
	l := leveltest.Marked(t, leveltest.Own(t, []string{"@.~~1#.."}, "~=Ice=slides", "1=Target=target"), level.Crate, columns(1)...)
	still := Scene{Level: l, Theme: Light}
	film := walkFilm(still, level.Cell{}, "R")
	if film.Steps != 3 {
		t.Errorf("a slide of 3 cells takes %d steps", film.Steps)
	}
	const ground = "ice 2, ice 3, start 0, target 4, "
	checkDrawn(t, film.At(3), ground+"crate-placed 4, adventurer 1")
	checkDrawn(t, film.At(0.75), ground+"crate 1.75, adventurer 0.75")
	checkDrawn(t, film.At(2.25), ground+"crate 3.25, adventurer 1")
	checkDrawn(t, film.At(0), ground+"crate 1")
}

func TestOwnGatesSwapHolesFillAndPortalsShowTheirPairs(t *testing.T) {
	l := leveltest.Own(t, []string{".1.023.."}, "1=Switch=toggles s", "2=Gate=needs s", "3=Open gate=needs no s", "0=Hole=hole")
	s := &Scene{Level: leveltest.Marked(t, leveltest.Marked(t, l, level.Crate, columns(2)...), level.Portal, columns(7, 6)...), Theme: Light}
	NewReplay(s.Level, level.Cell{}, "RR").Show(s, 2)
	checkDrawn(t, s, "hole-opened 3, lever 1, gate-open 4, gate-shut 5, portal1 7, portal-end1 6, adventurer 2")
}

func TestDeadCellsShowOnIce(t *testing.T) {
	l := leveltest.Own(t, []string{"~~......"}, "~=Ice=slides")
	checkDrawn(t, &Scene{Level: l, Theme: Light, Shading: DeadCells(l, []bool{1: true, 7: true})}, "faint-ice 0, cross 0, ice 1")
}

func TestAProposalMayBringOwnTiles(t *testing.T) {
	l := leveltest.Parse(t, "A.......")
	own := make([]level.OwnTile, level.MaxOwnTiles)
	for i := range own {
		own[i] = level.OwnTile{Name: fmt.Sprint(i), Rule: "resets"}
	}
	ready, _ := l.Adopt(own...)
	for _, kind := range ready.OwnKinds() {
		checkDrawn(t, &Scene{Level: l, Theme: Light, Proposal: ready.With(level.Cell{Col: 1}, kind.Tile)}, "doorA 0, faint-reset 1")
		checkDrawn(t, &Scene{Level: ready.With(level.Cell{Col: 1}, kind.Tile), Theme: Light, Lit: Lights{Tiles: []level.Tile{kind.Tile}}}, "doorA 0, reset 1, ring 1")
	}
}

func TestSoftlockMarksTheLastMove(t *testing.T) {
	s := &Scene{Level: leveltest.Parse(t, "....>..."), Theme: Dark}
	s.ShowSoftlock(columns(2, 3, 4))
	checkDrawn(t, s, "line 2 4, ring 4, right 4, arrowR 3.5")
}

// redArt is art of one colour.
type redArt struct{ level *level.Level }

var red = rgb(0xff0000)

func (a redArt) Level() *level.Level                          { return a.level }
func (redArt) Draw(img *image.RGBA, _ image.Point, _ float64) { Fill(img, img.Rect, red) }

func TestArtShowsThroughAllButEdits(t *testing.T) {
	l := leveltest.Parse(t, ".#..")
	tint := Shade{Color: green, Strength: 0.3}
	s := &Scene{Level: l.With(level.Cell{Col: 3}, level.Wall), Theme: Light, Art: redArt{l}}
	s.Shading = &Shading{1, 4, []uint8{0, 0, 1, 0}, []Shade{{}, tint}}
	for _, side := range []int{3, 20} {
		img := image.NewRGBA(image.Rect(0, 0, 4*side, side))
		new(Painter).Paint(img, s, View{Side: float64(side)})
		at := func(col int) color.NRGBA { return colorAt(img, image.Pt(col*side+1, 1)) }
		floor, wall, tinted, edited := at(0), at(1), at(2), at(3)
		if floor != red || wall.R > 220 || wall.R < 150 || tinted.G < 50 || tinted.R < 100 || tinted.A != 0xff || edited != Light.Wall {
			t.Errorf("at %d pixels the floor is %v, a wall %v, a tint %v and a new wall %v", side, floor, wall, tinted, edited)
		}
	}
	var svg strings.Builder
	if err := WriteSVG(t.Context(), &svg, s); err != nil || !strings.Contains(svg.String(), "data:image/png;base64,iVBOR") {
		t.Errorf("the SVG holds no art: %v", err)
	}
}
