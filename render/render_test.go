package render

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/internal/sprite"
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
			Side:   snapSide(rapid.Float64Range(1, 20).Draw(t, "side")),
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
		sign := Light.square(byte(level.Floor), VerdictShade(v)).sign
		mask := image.NewAlpha(image.Rect(0, 0, 16, 16))
		draw.Draw(mask, mask.Rect, sign.Image(16), image.Point{}, draw.Src)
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

type fixedWalk []level.Cell

func (w fixedWalk) At(second int) level.Cell { return w[second] }
func (w fixedWalk) Leaves() int              { return len(w) - 1 }

func TestASharedPassageIsDrawnOnce(t *testing.T) {
	walk := leveltest.Cells([2]int{1, 1}, [2]int{1, 2}, [2]int{1, 3}, [2]int{2, 3}, [2]int{2, 2})
	back := slices.Clone(walk)
	slices.Reverse(back)
	got := sharedRuns(leveltest.Parse(t, "...", "..."), []Walker{fixedWalk(walk), fixedWalk(back)})
	if diff := cmp.Diff(Runs(walk), got); diff != "" {
		t.Error(diff)
	}
}

func TestPNGShowsTheVerdicts(t *testing.T) {
	film, err := Prepare(t.Context(), cellar(t), StartsOverlay)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := WritePNG(t.Context(), &file, film.At(0)); err != nil {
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
	if err := WriteSVG(t.Context(), &file, &Scene{Level: cellar(t).WithInfo(level.Info{Name: name}), Theme: Light}); err != nil {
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
	screen := image.NewRGBA(anim.Image[0].Rect)
	v.Origin.X += (screen.Rect.Dx() - bounds.Dx()) / 2
	clocks := map[string]bool{}
	var visited []int
	for i, frame := range anim.Image {
		draw.Draw(screen, screen.Rect, frame, image.Point{}, draw.Over)
		clocks[string(screen.Pix[screen.PixOffset(0, bounds.Max.Y):])] = true
		for c := range l.Bounds().Cells() {
			// Beside the head, above the route.
			probe := v.Pixels(level.Span(c, c)).Min.Add(image.Pt(fileCell*7/20, fileCell*7/20))
			if i%framesPerStep == 0 && colorAt(screen, probe) == sprite.LetterColor(0) {
				visited = append(visited, c.Col)
			}
		}
	}
	if diff := cmp.Diff([]int{0, 1, 2, 3}, visited); diff != "" {
		t.Error(diff)
	}
	if got, want := film.At(2.5).Caption, "Second 2 of 3  ·  1 inside"; got != want || len(clocks) != 5 {
		t.Errorf("the clock says %q and looks %d ways, want %q, and a look for each second and the end", got, len(clocks), want)
	}
}

func TestRouteNeedsAStart(t *testing.T) {
	if _, err := Prepare(t.Context(), leveltest.Parse(t, ".*"), RouteOverlay); outcome.KindOf(err) != outcome.Lacking {
		t.Errorf("got %v, want a level that lacks something", err)
	}
}

// painted returns the pixels of a level's first cell.
func painted(l *level.Level, theme *Theme) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 24, 24))
	new(Painter).Paint(img, &Scene{Level: l, Theme: theme}, View{Side: 24})
	return img
}

// contrasting counts the pixels in which two pictures differ clearly in brightness, as a print in grey would show.
func contrasting(a, b *image.RGBA) (pixels int) {
	grey := func(img *image.RGBA, i int) int {
		return int(color.GrayModel.Convert(img.At(i%24, i/24)).(color.Gray).Y)
	}
	for i := range 24 * 24 {
		if d := grey(a, i) - grey(b, i); d*d > 30*30 {
			pixels++
		}
	}
	return pixels
}

func TestEveryKindHasAPictureOfItsOwnInBothThemes(t *testing.T) {
	floor := leveltest.Parse(t, "..")
	levels := map[string]*level.Level{}
	for _, kind := range level.Kinds() {
		levels[kind.Legend] = floor.With(level.Cell{}, kind.Tile)
	}
	for _, m := range level.MarkKinds() {
		levels[m.String()], _ = floor.WithMarks(m, []level.Cell{{}, {Col: 1}})
	}
	for themeName, theme := range map[string]*Theme{"light": Light, "dark": Dark} {
		for a := range levels {
			for b := range levels {
				if a < b && contrasting(painted(levels[a], theme), painted(levels[b], theme)) < 40 {
					t.Errorf("%s and %s look alike in the %s theme; each needs a row in the picture package's drawings", a, b, themeName)
				}
			}
		}
	}
}

type cancellingWriter func()

func (cancel cancellingWriter) Write(p []byte) (int, error) {
	cancel()
	return len(p), nil
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	s := &Scene{Level: cellar(t), Theme: Light}
	for name, write := range map[string]func(context.Context, io.Writer) error{
		"png": func(ctx context.Context, w io.Writer) error { return WritePNG(ctx, w, s) },
		"svg": func(ctx context.Context, w io.Writer) error { return WriteSVG(ctx, w, s) },
		"gif": func(ctx context.Context, w io.Writer) error { return WriteGIF(ctx, w, stillFilm(s)) },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		if err := write(ctx, cancellingWriter(cancel)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled at its first write, gave %v", name, err)
		}
	}
}

func TestEncodeDoesNotWaitForABusyEncoder(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	returned, lateWrite := make(chan struct{}), make(chan error)
	err := Encode(ctx, io.Discard, func(w io.Writer) error {
		cancel()
		<-returned
		_, err := w.Write([]byte{0})
		lateWrite <- err
		return err
	})
	close(returned)
	if late := <-lateWrite; !errors.Is(err, context.Canceled) || late == nil {
		t.Errorf("Encode gave %v and a later write %v, want both to fail", err, late)
	}
}
