package window

import (
	"bytes"
	"context"
	"image"
	"slices"
	"strings"
	"testing"

	"mazewright/editor"
	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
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
	inks := []editor.Ink{editor.MarkInk(level.Crate), editor.MarkInk(level.Portal)}
	for _, kind := range level.Kinds() {
		inks = append(inks, editor.TileInk(kind.Tiles()[len(kind.Tiles())-1]))
	}
	own := []level.OwnTile{
		level.Target, level.Hole, level.Ice, level.Reset, level.Conveyor,
		{Symbol: '1', Name: "Way out", Rule: "wins; needs key-z"}, {Symbol: '1', Name: "Way in", Rule: "starts"}, {Symbol: '1', Name: "Trap", Rule: "clears lever"},
	}
	for _, template := range editor.Templates {
		own = append(own, u.Editor.OwnTiles.FromTemplate(template, editor.TemplateChoices{})...)
	}
	for _, tile := range own {
		inks = append(inks, editor.OwnInk(tile))
	}
	for _, ink := range inks {
		t.Run(ink.String(), func(t *testing.T) {
			checkFormats(t, ink)
			checkRenderer(t, ink)
			if !ink.Rule().Starts { // the corridor has one already
				checkSolvers(t, ink)
			}
		})
		u.checkPalette(t, ink)
	}
}

// withInk puts an ink on c. A portal leads to the next cell on the right.
func withInk(t *testing.T, l *level.Level, c level.Cell, ink editor.Ink) *level.Level {
	if ink.IsPaired() {
		return leveltest.Marked(t, l, ink.Mark, c, c.Step(level.Right))
	} else if ink.IsMark() {
		return leveltest.Marked(t, l, ink.Mark, c)
	}
	l, tile, err := ink.On(l)
	if err != nil {
		t.Fatal(err)
	}
	return l.With(c, tile)
}

func hasInk(l *level.Level, c level.Cell, ink editor.Ink) bool {
	if ink.IsMark() {
		return slices.Contains(l.Marks(ink.Mark), c)
	}
	return editor.InkOf(l, l.At(c)).Is(ink)
}

// checkFormats has each format either keep the ink or name its loss.
func checkFormats(t *testing.T, ink editor.Ink) {
	cell := level.Cell{Row: 1, Col: 1}
	field := leveltest.Parse(t, "...", "...")
	bases := []*level.Level{
		leveltest.Parse(t, "#####", "#..a#", "#A###", "#..*#", "#####"),
		leveltest.Parse(t, "@..", "#..", "...", "*##"),
		leveltest.Crowd(t, field, []level.Cell{{}}, []level.Cell{{Col: 2}}),
	}
	for _, f := range fileio.Formats() {
		for _, base := range bases {
			pack := level.Single(withInk(t, base, cell, ink))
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
			got := back.Pack.At(0)
			border := (got.Rows() - base.Rows()) / 2 // Sokoban's files have walls all round
			if hasInk(got, cell.Add(level.Cell{Row: border, Col: border}), ink) == named {
				t.Errorf("%v gave back %s, with the losses %v", f, leveltest.Describe(got), losses)
			}
		}
	}
}

func checkRenderer(t *testing.T, ink editor.Ink) {
	floor := leveltest.Parse(t, "..")
	for _, theme := range []*render.Theme{render.Light, render.Dark} {
		for _, side := range []float64{24, 3} {
			draw := func(l *level.Level) (pixels []byte, svg string) {
				scene := &render.Scene{Level: l, Theme: theme}
				img, text := image.NewRGBA(image.Rect(0, 0, int(side), int(side))), new(strings.Builder)
				new(render.Painter).Paint(img, scene, render.View{Side: side})
				if err := render.WriteSVG(context.Background(), text, scene); err != nil {
					t.Fatal(err)
				}
				return img.Pix, text.String()
			}
			pixels, svg := draw(withInk(t, floor, level.Cell{}, ink))
			floorPixels, floorSVG := draw(floor)
			if ink.Tile != level.Floor && (bytes.Equal(pixels, floorPixels) || svg == floorSVG) {
				t.Error("it is drawn as floor; it needs a drawing in internal/sprite")
			}
		}
	}
}

// checkSolvers puts the ink in the way, with and without the things that open barriers, and compares
// each solver with plain search over the step function.
func checkSolvers(t *testing.T, ink editor.Ink) {
	for _, before := range []string{"@...", "@z!/"} {
		cell := level.Cell{Col: 4}
		l := withInk(t, leveltest.Parse(t, before+"..*"), cell, ink)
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
			t.Errorf("%q: route %d, walk %d and %v; want a win in %d and a softlock in %d", l.Text(), route, walk, a.Safety.Value.State, want.Win, want.Stuck)
		}
		_, in := play.Destination(l, cell.Step(level.Left), level.Right)
		_, out := play.Destination(l, cell, level.Right)
		if blocked := l.BlocksEscape(l.At(cell)) || ink.Is(editor.MarkInk(level.Crate)) || in != play.None || out != play.None; (a.Escape.Err != nil) != blocked {
			t.Errorf("%q: the escape ends with %v", l.Text(), a.Escape.Err)
		}
		r := l.RuleAt(cell)
		refused := ink.IsMark() || ink.IsOwn() && (r.Forces() || r.Hole || r.Target || r.NoEnter|r.NoLeave != 0)
		if !r.Wins && (a.Room.Err != nil) != (r.Wall || refused) {
			t.Errorf("%q: the room ends with %v", l.Text(), a.Room.Err)
		}
	}
}

func (u *user) checkPalette(t *testing.T, ink editor.Ink) {
	name, l := ink.String(), leveltest.Parse(t, "+.")
	switch kind := ink.Tile.Kind(); {
	case kind.Lettered:
		name, ink = kind.Name, editor.TileInk(kind.Tile)
	case ink.Tile == level.Waypoint:
		l = leveltest.Parse(t, "..")
	case ink.IsOwn() && !editor.IsReadyMade(ink):
		l, _, _ = ink.On(l)
	}
	u.load(l)
	buttons := uitest.All[*widgets.Tappable](u.Win)
	for _, item := range uitest.All[*widgets.ListItem](u.Win) {
		buttons = append(buttons, &item.Tappable)
	}
	i := slices.IndexFunc(buttons, func(b *widgets.Tappable) bool {
		return strings.HasPrefix(b.Tip, words.Capital(name)) && strings.Contains(b.Tip, ": "+ink.Tile.Kind().Help)
	})
	if i < 0 {
		t.Fatalf("the palette lacks the %s", name)
	}
	uitest.Press(buttons[i])
	if u.click(1, 1, left, 0); ink.IsPaired() {
		u.click(1, 2, left, 0)
	}
	if !hasInk(u.Editor.Level(), level.Cell{}, ink) {
		t.Errorf("the %s paints %s", name, leveltest.Describe(u.Editor.Level()))
	}
	if right := u.Driver().AbsolutePositionForObject(buttons[i]).X + buttons[i].Size().Width; right > leastLeft {
		t.Errorf("the %s is cut off", name)
	}
}
