package render

import (
	"bytes"
	"image"
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestEachPatchOfAStageIsNumberedAndAFilmRevealsThem(t *testing.T) {
	film, err := Prepare(t.Context(), leveltest.Parse(t, ".A.a@A.b.B.*#."), ProgressOverlay)
	if err != nil {
		t.Fatal(err)
	}
	for step, want := range []string{"2123", "1", "212", "2123"} {
		var got []byte
		for _, b := range film.At(float64(step)).Badges {
			got = append(got, '0'+byte(b.Number))
		}
		if string(got) != want {
			t.Errorf("step %d has the badges %s, want %s", step, got, want)
		}
	}
	if s := film.At(0).Shading; s.Shades[s.Index[13]] != NeverShade {
		t.Error("the cell that is walled off is not crossed")
	}
}

func TestNamedAreasShowInFilesAndHideNoDoor(t *testing.T) {
	plain, hall := leveltest.Parse(t, "##A#####", "#......#", "########"), level.Span(level.Cell{Row: 1, Col: 1}, level.Cell{Row: 1, Col: 6})
	named := plain.WithInfo(level.Info{Areas: []level.Area{{Name: "<Hall>", Rect: hall}}})
	for width, want := range map[int]level.Cell{1: {Row: 0, Col: 1}, 3: {Row: 0, Col: 3}, 5: {Row: 1, Col: 1}} {
		if got := namePlace(named, hall, width); got != want {
			t.Errorf("a name %d cells wide is on %v, want %v", width, got, want)
		}
	}
	var svg, with, without bytes.Buffer
	for _, err := range []error{
		WriteSVG(t.Context(), &svg, &Scene{Level: named, Theme: Light}),
		WritePNG(t.Context(), &with, &Scene{Level: named, Theme: Light}), WritePNG(t.Context(), &without, &Scene{Level: plain, Theme: Light}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if !strings.Contains(svg.String(), ">&lt;Hall&gt;</text>") || bytes.Equal(with.Bytes(), without.Bytes()) {
		t.Errorf("the PNG does not show the area, or the SVG does not name it:\n%s", &svg)
	}
}

func TestAStageWithNoBareFloorIsNumberedAside(t *testing.T) {
	film, err := Prepare(t.Context(), leveltest.Parse(t, ".a@AbB.*"), ProgressOverlay)
	if err != nil {
		t.Fatal(err)
	}
	if badges := film.At(0).Badges; len(badges) != 3 || badges[2].Number != 2 || !badges[2].Aside {
		t.Errorf("the badges are %v", badges)
	}
}

func TestABadgeKeepsClearOfACrate(t *testing.T) {
	crate := level.Cell{Row: 3, Col: 3}
	rows := slices.Repeat([]string{"........."}, 8)
	rows[0] = "@.......*"
	film, err := Prepare(t.Context(), leveltest.Marked(t, leveltest.Parse(t, rows...), level.Crate, crate), ProgressOverlay)
	if err != nil {
		t.Fatal(err)
	}
	if d := film.At(0).Badges[0].Cell.Sub(crate); d.Row*d.Row+d.Col*d.Col <= 2 {
		t.Errorf("the badge is %v from the crate", d)
	}
}

func TestANameThatHasRoomForOnlyAFewLettersIsLeftOut(t *testing.T) {
	picture := func(name string, cols int) []byte {
		l := leveltest.Parse(t, "........", "........").WithInfo(level.Info{Areas: []level.Area{{Name: name, Rect: level.Span(level.Cell{}, level.Cell{Row: 1, Col: cols - 1})}}})
		img := image.NewRGBA(image.Rect(0, 0, 80, 20))
		paintFileAreas(img, &Scene{Level: l, Theme: Light}, View{Side: 10})
		return img.Pix
	}
	for cols, shows := range map[int]bool{3: false, 8: true} {
		if differs := !bytes.Equal(picture("The long gallery", cols), picture("A winding cellar", cols)); differs != shows {
			t.Errorf("in %d columns, the name shows: %v", cols, differs)
		}
	}
}

func TestARouteHasAnEdgeOnIce(t *testing.T) {
	for rule, want := range map[string]int{"slides": 2, "gives gem": 1} {
		var svg bytes.Buffer
		l := leveltest.Own(t, []string{"@1*"}, "1=Tile="+rule)
		if err := WriteSVG(t.Context(), &svg, &Scene{Level: l, Theme: Dark, Routes: []Route{{[]level.Rect{l.Bounds()}, Dark.Accent, RouteWidth}}}); err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(svg.String(), "M0.5 0.5L2.5 0.5"); got != want {
			t.Errorf("with %q the route is %d lines:\n%s", rule, got, &svg)
		}
	}
}
