package render

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func cellar(t *testing.T) *level.Level {
	return leveltest.Parse(t, "@..#.A.", ".#B#.#.", ".#.#.#.", ".#.#.#.", ".#b#.#.", "a#...#*")
}

func colorAt(img image.Image, p image.Point) color.NRGBA {
	return color.NRGBAModel.Convert(img.At(p.X, p.Y)).(color.NRGBA)
}

func TestEveryPixelShowsTheCellThatAClickThereFinds(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Grid(30, 30, ".#").Draw(t, "level")
		v := View{
			Origin: image.Pt(rapid.IntRange(-60, 30).Draw(t, "x"), rapid.IntRange(-60, 30).Draw(t, "y")),
			Side:   snapSide(rapid.Float64Range(0.2, 20).Draw(t, "side")),
		}
		img := image.NewRGBA(image.Rect(0, 0, 47, 31))
		new(Painter).Paint(img, &Scene{Level: l, Theme: Light}, v)
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() {
				c, got := v.CellAt(image.Pt(x, y)), colorAt(img, image.Pt(x, y))
				want := [2]color.NRGBA{Light.Floor, Light.GridLine}
				if !l.Contains(c) {
					want = [2]color.NRGBA{Light.Backdrop, Light.Frame}
				} else if l.At(c) == level.Wall {
					want = [2]color.NRGBA{Light.Wall, Light.Wall}
				}
				if got != want[0] && got != want[1] {
					t.Fatalf("pixel %d,%d of %v is %v, want one of %v", x, y, c, got, want)
				}
			}
		}
	})
}

func TestVerdictsDifferWithoutColor(t *testing.T) {
	seen := map[string]keys.Verdict{}
	for _, v := range []keys.Verdict{keys.Valid, keys.Boring, keys.Unsolvable} {
		sign, _ := shadePicture(VerdictShade(v), Light)
		mask := image.NewAlpha(image.Rect(0, 0, 16, 16))
		draw.Draw(mask, mask.Rect, rasterize(sign, 16), image.Point{}, draw.Src)
		if other, same := seen[string(mask.Pix)]; same {
			t.Errorf("%v and %v have the same sign", v, other)
		}
		seen[string(mask.Pix)] = v
	}
}

func TestShadingOfAnotherSizeIsLeftOut(t *testing.T) {
	film, err := Prepare(t.Context(), cellar(t), StartsOverlay)
	if err != nil {
		t.Fatal(err)
	}
	s := *film.At(0)
	s.Level = leveltest.Parse(t, "..", "..")
	img := image.NewRGBA(image.Rect(0, 0, 40, 40))
	new(Painter).Paint(img, &s, View{Side: 20})
	if got := colorAt(img, image.Pt(2, 2)); got != Light.Floor {
		t.Errorf("floor is %v, want it unshaded", got)
	}
}

func TestRunsJoinStraightStretches(t *testing.T) {
	walk := leveltest.Cells([2]int{1, 1}, [2]int{1, 2}, [2]int{1, 3}, [2]int{1, 3}, [2]int{2, 3}, [2]int{1, 3})
	want := []level.Rect{level.Span(walk[0], walk[2]), level.Span(walk[3], walk[4]), level.Span(walk[4], walk[5])}
	if diff := cmp.Diff(want, Runs(walk)); diff != "" {
		t.Error(diff)
	}
}

func TestTrailsDrawASharedPassageOnce(t *testing.T) {
	shared := newTrails(leveltest.Parse(t, "...", "..."))
	walk := leveltest.Cells([2]int{1, 1}, [2]int{1, 2}, [2]int{1, 3}, [2]int{2, 3}, [2]int{2, 2})
	for i := range walk[1:] {
		shared.add(walk[i], walk[i+1])
		shared.add(walk[i+1], walk[i])
	}
	if diff := cmp.Diff(Runs(walk), shared.runs()); diff != "" {
		t.Error(diff)
	}
}

func TestPNGShowsTheVerdicts(t *testing.T) {
	film, err := Prepare(t.Context(), cellar(t), StartsOverlay)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := WritePNG(&file, film.At(0)); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	v, _ := fileView(cellar(t), 4096)
	for c, verdict := range map[level.Cell]keys.Verdict{{Row: 2, Col: 2}: keys.Valid, {Row: 2, Col: 6}: keys.Boring, {Row: 0, Col: 1}: keys.Unsolvable} {
		want := Light.ground(byte(level.Floor), VerdictShade(verdict))
		if got := colorAt(img, v.Pixels(level.Span(c, c)).Min.Add(image.Pt(2, 2))); got != want {
			t.Errorf("%v is %v, want the %v tint %v", c, got, verdict, want)
		}
	}
}

func TestSVGKeepsTheNameAsText(t *testing.T) {
	const name = `</title><script>alert("&")</script>`
	var file strings.Builder
	if err := WriteSVG(&file, &Scene{Level: cellar(t).WithInfo(level.Info{Name: name}), Theme: Light}); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Title string     `xml:"title"`
		Uses  []struct{} `xml:"use"`
	}
	if err := xml.Unmarshal([]byte(file.String()), &svg); err != nil {
		t.Fatal(err)
	}
	if svg.Title != name || len(svg.Uses) != 6 {
		t.Errorf("title %q and %d pictures, want %q and 6", svg.Title, len(svg.Uses), name)
	}
}

func TestGIFWalksTheAdventurerToTheRope(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "...."), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{1, 4}))
	film, err := Prepare(t.Context(), l, PlanOverlay)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := WriteGIF(t.Context(), &file, film); err != nil {
		t.Fatal(err)
	}
	anim, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	v, bounds := fileView(l, 800)
	screen := image.NewRGBA(bounds)
	var visited []int
	for i, frame := range anim.Image {
		draw.Draw(screen, bounds, frame, image.Point{}, draw.Over)
		for c := range l.Bounds().Cells() {
			// Beside the head, above the route.
			probe := v.Pixels(level.Span(c, c)).Min.Add(image.Pt(fileCell*7/20, fileCell*7/20))
			if i%framesPerStep == 0 && colorAt(screen, probe) == LetterColor(0) {
				visited = append(visited, c.Col)
			}
		}
	}
	if diff := cmp.Diff([]int{0, 1, 2, 3}, visited); diff != "" {
		t.Error(diff)
	}
}

func TestRouteNeedsAStart(t *testing.T) {
	if _, err := Prepare(t.Context(), leveltest.Parse(t, ".*"), RouteOverlay); outcome.KindOf(err) != outcome.Lacking {
		t.Errorf("got %v, want a level that lacks something", err)
	}
}
