package render

import (
	"bytes"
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
