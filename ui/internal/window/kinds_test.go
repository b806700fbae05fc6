package window

import (
	"bytes"
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/lengthen"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// A kind that some part has forgotten fails here. This package is the only one that can see them all.
func TestEveryKindOfTileWorksEverywhere(t *testing.T) {
	u := newUser(t)
	for _, kind := range level.Kinds() {
		tile := kind.Tiles()[len(kind.Tiles())-1]
		t.Run(kind.Legend, func(t *testing.T) {
			checkFormats(t, tile)
			checkRenderer(t, tile)
			if tile != level.Start { // the corridor has one already
				checkSolvers(t, tile)
			}
		})
		u.checkPalette(t, kind)
	}
}

// checkFormats has each format either keep the tile or name its loss.
func checkFormats(t *testing.T, tile level.Tile) {
	cell := level.Cell{Row: 1, Col: 1}
	field := leveltest.Parse(t, "...", "...")
	bases := []*level.Level{
		leveltest.Parse(t, "#####", "#..a#", "#A###", "#..*#", "#####"),
		leveltest.Parse(t, "@.", "#.", "..", "*#"),
		leveltest.Crowd(t, field, []level.Cell{{}}, []level.Cell{{Col: 2}}),
	}
	for _, f := range fileio.Formats() {
		for _, base := range bases {
			pack := level.Single(base.With(cell, tile))
			losses := (fileio.WriteOptions{Format: f}).Losses(pack, true)
			if len(losses) > 0 && losses[0].Kind == fileio.Breach {
				continue
			}
			var file bytes.Buffer
			if err := fileio.Write(&file, pack, f); err != nil {
				t.Fatalf("%v: %v", f, err)
			}
			back, err := fileio.Read(&file, "", fileio.ReadOptions{Format: f})
			if err != nil {
				t.Fatalf("%v: %v", f, err)
			}
			named := slices.ContainsFunc(losses, func(loss fileio.Loss) bool { return slices.Contains(loss.Cells, cell) })
			if got := back.Pack.At(0).At(cell); (got == tile) == named {
				t.Errorf("%v gave back %v, with the losses %v", f, got, losses)
			}
		}
	}
}

func checkRenderer(t *testing.T, tile level.Tile) {
	for _, theme := range []*render.Theme{render.Light, render.Dark} {
		draw := func(tile level.Tile) (pixels []byte, svg string) {
			scene := &render.Scene{Level: leveltest.Parse(t, string(rune(tile))), Theme: theme}
			img, text := image.NewRGBA(image.Rect(0, 0, 24, 24)), new(strings.Builder)
			new(render.Painter).Paint(img, scene, render.View{Side: 24})
			if err := render.WriteSVG(context.Background(), text, scene); err != nil {
				t.Fatal(err)
			}
			return img.Pix, text.String()
		}
		pixels, svg := draw(tile)
		floorPixels, floorSVG := draw(level.Floor)
		if tile != level.Floor && (bytes.Equal(pixels, floorPixels) || svg == floorSVG) {
			t.Error("it is drawn as floor; it needs a drawing in internal/sprite")
		}
	}
}

// checkSolvers puts the tile in the way, with and without the things that open barriers, and compares
// each solver with plain search over the step function.
func checkSolvers(t *testing.T, tile level.Tile) {
	for _, before := range []string{"@...", "@z!/"} {
		l := leveltest.Parse(t, before+string(rune(tile))+".*")
		l = leveltest.Crowd(t, l, []level.Cell{{}}, []level.Cell{{Col: 5}})
		want := leveltest.Explore(l, level.Cell{})
		a, err := solver.Analyze(context.Background(), l, solver.Request{Parts: solver.Starts | solver.Walkthrough | solver.Safety | solver.Room | solver.Escape})
		if err != nil {
			t.Fatal(err)
		}
		route, walk := leveltest.Never, leveltest.Never
		if w := a.Walkthrough.Value; w != nil {
			route = len(w.Route)
		}
		if design, err := lengthen.Measure(context.Background(), l, lengthen.Options{}); err == nil {
			walk = design.Distance()
		}
		if route != want.Win || walk != want.Win || (a.Starts.Value.At(level.Cell{}) == keys.Unsolvable) != (want.Win == leveltest.Never) ||
			(a.Safety.Value.State == keys.CanGetStuck) != (want.Stuck != leveltest.Never) {
			t.Errorf("%q: route %d, walk %d and %v; want a win in %d and a softlock in %d", l.Row(0), route, walk, a.Safety.Value.State, want.Win, want.Stuck)
		}
		if blocked := l.BlocksEscape(tile) || tile.Kind().Arrow == level.Left; (a.Escape.Err != nil) != blocked {
			t.Errorf("%q: the escape ends with %v", l.Row(0), a.Escape.Err)
		}
		if tile != level.Exit && (a.Room.Err != nil) != (tile == level.Wall) {
			t.Errorf("%q: the room ends with %v", l.Row(0), a.Room.Err)
		}
	}
}

func (u *user) checkPalette(t *testing.T, kind *level.Kind) {
	u.draw("+.")
	if kind.Tile == level.Waypoint {
		u.draw("..")
	}
	buttons := uitest.All[*widgets.Tappable](u.Win)
	i := slices.IndexFunc(buttons, func(b *widgets.Tappable) bool {
		return strings.HasPrefix(b.Tip, words.Capital(kind.Name)) && strings.Contains(b.Tip, kind.Help)
	})
	if i < 0 {
		t.Fatalf("the palette lacks the %s", kind.Name)
	}
	uitest.Press(buttons[i])
	u.click(1, 1, left, 0)
	u.wantRows(string(rune(kind.Tile)) + ".")
	if right := u.Driver().AbsolutePositionForObject(buttons[i]).X + buttons[i].Size().Width; right > leftWidth {
		t.Errorf("the %s is cut off", kind.Name)
	}
}
