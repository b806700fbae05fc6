package render

import (
	"image"
	"testing"

	"mazewright/level"
)

func viewportOn(t *testing.T, rows, cols int) (*Viewport, *level.Level) {
	t.Helper()
	l, err := level.New(rows, cols)
	if err != nil {
		t.Fatal(err)
	}
	v := new(Viewport)
	v.Paint(&Scene{Level: l, Theme: Dark}, image.Pt(640, 480), 1, level.Cell{})
	return v, l
}

func TestFitShowsEveryCell(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {4, 100}, {2048, 8}, {2048, 2048}} {
		v, l := viewportOn(t, size[0], size[1])
		if grid := v.View().Pixels(l.Bounds()); !grid.In(v.area()) || grid.Empty() {
			t.Errorf("%v is drawn at %v, want it within %v", size, grid, v.area())
		}
	}
}

func TestZoomKeepsTheCellUnderThePointer(t *testing.T) {
	v, _ := viewportOn(t, 40, 40)
	want := level.Cell{Row: 7, Col: 31}
	pointer := centre(v.View().Pixels(level.Span(want, want)))
	before := v.Percent()
	for range 8 {
		v.Zoom(1.25, pointer)
	}
	if got := v.View().CellAt(pointer); got != want || v.Percent() < 5*before {
		t.Errorf("the pointer is on %v at %.0f%%, want %v at over %.0f%%", got, v.Percent(), want, 5*before)
	}
}

func TestMinimapAppearsWhenTheLevelOutgrowsTheView(t *testing.T) {
	v, _ := viewportOn(t, 100, 100)
	corner := image.Pt(640-20, 480-20)
	if v.OnMinimap(corner) {
		t.Fatal("a fitted level has a minimap")
	}
	v.Zoom(8, v.Centre())
	if !v.OnMinimap(corner) {
		t.Fatal("a zoomed level has no minimap")
	}
	v.FollowMinimap(corner)
	if got := v.View().CellAt(v.Centre()); got.Row < 85 || got.Col < 85 {
		t.Errorf("the view is centred on %v, want it near the bottom right", got)
	}
}

func TestRevealAndPanKeepTheLevelInView(t *testing.T) {
	v, l := viewportOn(t, 300, 300)
	v.Zoom(20, v.Centre())
	v.Pan(image.Pt(1e6, -1e6))
	if !v.View().Pixels(l.Bounds()).Overlaps(v.area()) {
		t.Error("panning lost the level")
	}
	for _, c := range []level.Cell{{}, {Row: 299, Col: 150}, {Row: 290, Col: 161}} {
		v.Reveal(c)
		if !v.View().Pixels(level.Span(c, c)).In(v.area()) {
			t.Errorf("%v is out of view", c)
		}
	}
}
