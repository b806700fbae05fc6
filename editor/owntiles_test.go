package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/sprite"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
)

func (d *desk) make(title string, c TemplateChoices) []level.OwnTile {
	tiles := d.OwnTiles.FromTemplate(Templates[slices.IndexFunc(Templates, func(t Template) bool { return t.Title == title })], c)
	d.OwnTiles.Add(tiles...)
	return tiles
}

func (d *desk) wantRule(c level.Cell, want string) {
	d.t.Helper()
	if got := d.Level().RuleAt(c).String(); got != want {
		d.t.Errorf("the rule on %v is %q, want %q", c, got, want)
	}
}

func TestEveryTemplateMakesNewTilesThatWorkTogether(t *testing.T) {
	d := newDesk(t, ".")
	for _, template := range Templates {
		for _, name := range []string{"", "", "no", "12", "a; b", "鍵 & <é>"} {
			if name != "" {
				name += strings.Repeat("!", len(d.OwnTiles.All()))
			}
			tiles, l := d.make(template.Title, TemplateChoices{Name: name}), d.Level()
			if len(d.refusals) > 0 {
				t.Fatalf("%s named %q: %v", template.Title, name, d.refusals)
			}
			first, _ := l.TileLike(tiles[0])
			if opened := l.OpenedBy(first); len(opened) != len(tiles)-1 {
				t.Errorf("%v opens %d tiles", tiles, len(opened))
			}
		}
	}
}

func TestANewPairIsPlacedInTwoClicks(t *testing.T) {
	d := newDesk(t, "@..*")
	tiles := d.make("Key and lock", TemplateChoices{Name: "Blue Key"})
	d.paint(at(1, 2))
	d.paint(at(1, 3))
	d.want("@12*")
	want := level.OwnTile{Symbol: '2', Name: "Blue lock", Rule: "spends blue; once", Color: sprite.ColorIn("blue")}
	if tiles[1] != want || d.Palette.OffersPartner() {
		t.Errorf("the lock is %v", tiles[1])
	}
	d.OwnTiles.Add(level.OwnTile{Symbol: '9', Name: "Blue lock"})
	d.wantRefusal("already")
}

func TestATileIsAtHandChangedAndDeletedThroughoutThePack(t *testing.T) {
	d := newDesk(t, "..")
	tiles := d.make("Key and lock", TemplateChoices{})
	d.paint(at(1, 1))
	d.AddLevels("Add", leveltest.Own(t, []string{"2."}, "2=Lamp=gives light"), leveltest.Parse(t, ".."))
	d.paint(at(1, 2))
	d.want("21")
	d.wantRule(at(1, 2), "spends red; once")
	if cells, levels := d.OwnTiles.Uses(tiles[1]); len(d.OwnTiles.All()) != 3 || cells != 1 || levels != 1 || d.Pack().At(2).Version() != 1 {
		t.Errorf("the pack has %v, and the lock is on %d cells of %d levels", d.OwnTiles.All(), cells, levels)
	}

	next := tiles[1]
	next.Rule = "presses light"
	if _, err := d.OwnTiles.Changing(tiles[1], next); err == nil {
		t.Error("a plate may press what a lamp gives")
	}
	next.Rule, next.Color = "spends 2 red", sprite.ColorIn("teal")
	d.OwnTiles.Change(tiles[1], next)
	d.wantRule(at(1, 2), "spends 2 red")
	if own := d.Pack().At(0).OwnTiles(); own[1] != next || own[0].Color != next.Color {
		t.Errorf("the first level has %v", own)
	}
	d.Undo()
	if ink := d.Palette.Ink(); ink.Own.Rule == next.Rule {
		t.Errorf("after undoing, the ink is still %v", ink.Own)
	}
	d.OwnTiles.Delete(tiles[1])
	d.want("2.")
	if len(d.Pack().At(0).OwnTiles()) != 1 {
		t.Error("the first level still has the lock")
	}
}

func TestOwnTilesTravelWithAPaste(t *testing.T) {
	d := deskOn(t, level.Single(leveltest.Own(t, []string{"123"}, "1=Key=gives red", "2=Lock=spends red; once", "3=Ice=slides")))
	defer d.Close()
	d.Selection.Set(level.Span(at(1, 2), at(1, 2)))
	text := d.Selection.Copy()
	d.AddLevels("Add", leveltest.Own(t, []string{".2"}, "2=Lamp=gives light"))
	d.Selection.Paste(d.Selection.Copied(text))
	d.wantRule(at(1, 1), "spends red; once")
	d.wantRule(at(1, 2), "gives light")
	if own := d.Level().OwnTiles(); len(own) != 3 || own[2].Name != "Key" {
		t.Errorf("the level has %v, want the lock's key too and no ice", own)
	}

	full := must(level.New(1, 1))
	for i := range level.MaxOwnTiles {
		full = must(full.Adopt(level.OwnTile{Name: fmt.Sprint(i)}))
	}
	d.AddLevels("Add", full)
	d.Selection.Paste(d.Selection.Copied(text))
	d.wantRefusal("limit of 180")
	d.want(".")
}

func TestALevelFromElsewhereKeepsTheTilesAtHand(t *testing.T) {
	d := newDesk(t, "....")
	d.make("Toll", TemplateChoices{})
	d.SetArea(-1, level.Area{Name: "Hall", Rect: d.Level().Bounds()})
	d.Selection.Paste(leveltest.Parse(t, "@*"))
	d.want("@*")
	if l := d.Level(); len(l.OwnTiles()) != 2 || l.Info().Areas[0].Rect != l.Bounds() {
		t.Errorf("the level has %v and %v", l.OwnTiles(), l.Info().Areas)
	}
}

func TestDirectedTilesFollowDragsMirrorsAndTurnedSelections(t *testing.T) {
	d := newDesk(t, "..../..../....")
	d.Palette.ChooseLike(level.Conveyor)
	d.paint(at(3, 1), at(2, 1), at(2, 2))
	d.want("..../→→../↑...")
	d.Tools.SetMirror(Mirror{LeftRight: true})
	d.make("One-sided door", TemplateChoices{})
	d.paint(at(1, 1))
	d.wantRule(at(1, 4), "enter left; once")
	d.Selection.Set(level.Span(at(1, 1), at(2, 2)))
	d.Selection.Turn(RotateRight)
	d.wantRule(at(1, 2), "enter down; once")
	d.wantRule(at(1, 4), "enter left; once")
	d.wantRule(at(2, 1), "carries down")
	d.wantRule(at(3, 1), "carries up")
}

// Whether the whole level is turned or a selection of all that is drawn, each route must play as its image does.
func TestATurnedLevelPlaysAsBefore(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l, turn := leveltest.AnyRules.Draw(t, "level"), Turn(rapid.IntRange(0, 3).Draw(t, "turn"))
		area := level.Area{Name: "Hall", Rect: level.Span(at(1, 1), at(1, l.Cols()))}
		l = withAreas(l, []level.Area{area})
		d := deskOn(t, level.Single(l))
		d.Close()
		if rapid.Bool().Draw(t, "as a selection") {
			d.Resize(30, 30, Anchor{}, level.Wall)
			d.Selection.Set(l.Bounds())
			d.Selection.Turn(turn)
			d.Selection.Crop()
		} else {
			d.Selection.Turn(turn)
		}
		image, before, after := turn.of(l), play.New(l), play.New(d.Level())
		if got := d.Level().Info().Areas; len(got) != 1 || got[0].Rect != image.rect(area.Rect) {
			t.Fatalf("the areas are %v", got)
		}
		start, _ := l.Start()
		s, _ := before.Begin(start)
		twin, _ := after.Begin(image(start))
		moves := level.Moves()
		for _, move := range rapid.SliceOfN(rapid.SampledFrom(moves[:]), 60, 60).Draw(t, "moves") {
			var obstacle, twinObstacle play.Obstacle
			s, obstacle = before.Step(s, move)
			if move != level.TakeStairs {
				move = image.direction(move)
			}
			if twin, twinObstacle = after.Step(twin, move); obstacle != twinObstacle || twin.Cell != image(s.Cell) {
				t.Fatalf("%s\nplays otherwise as\n%s", leveltest.Describe(l), leveltest.Describe(d.Level()))
			}
		}
	})
}

func TestAPortalTakesTwoClicksAndReplacesTheOneThatStartsThere(t *testing.T) {
	d := newDesk(t, ".#a.")
	d.place(level.Portal, at(1, 1), at(1, 2), at(1, 4), at(1, 3), at(1, 1), at(1, 3))
	d.want("..a.")
	d.wantMarks(level.Portal, at(1, 4), at(1, 3), at(1, 1), at(1, 3))
	d.Pointer.SetCursor(at(1, 2))
	d.Selection.DeleteColumns()
	d.wantMarks(level.Portal, at(1, 3), at(1, 2), at(1, 1), at(1, 2))
	d.drag(Modifiers{Erase: true}, at(1, 3))
	d.wantMarks(level.Portal, at(1, 1), at(1, 2))
}

func TestAreasFollowTheirCells(t *testing.T) {
	d := newDesk(t, "....../....../....../......")
	want := func(text string) {
		t.Helper()
		var got []string
		for _, a := range d.Level().Info().Areas {
			got = append(got, fmt.Sprintf("%s %d,%d-%d,%d", a.Name, a.Rect.Min.Row+1, a.Rect.Min.Col+1, a.Rect.Max.Row, a.Rect.Max.Col))
		}
		if strings.Join(got, "; ") != text {
			t.Errorf("after %q the areas are %q, want %q", d.UndoName(), got, text)
		}
	}
	room := level.Span(at(2, 2), at(3, 3))
	d.SetArea(-1, level.Area{Name: "Crypt", Rect: room, Floor: true})
	d.SetArea(-1, level.Area{Name: "Attic", Rect: d.Level().Bounds(), Floor: true})
	d.wantRefusal("overlaps")
	d.Pointer.SetCursor(at(2, 2))
	d.Selection.Insert(level.Right)
	want("Crypt 2,2-3,4")
	d.Selection.Insert(level.Up)
	want("Crypt 3,2-4,4")
	d.Selection.DeleteColumns()
	d.Selection.DeleteRows()
	want("Crypt 2,2-3,3")
	d.Selection.Set(room)
	d.Selection.Nudge(level.Left)
	want("Crypt 2,1-3,2")
	d.Pointer.Leave()
	text := d.Selection.Cut()
	want("")
	for _, col := range []int{2, 5} {
		d.Selection.Set(level.Span(at(1, col), at(1, col)))
		d.Selection.Paste(d.Selection.Copied(text))
	}
	want("Crypt 1,2-2,3; Crypt 2 1,5-2,6")
	d.Resize(4, 2, Anchor{}, level.Floor)
	want("Crypt 1,2-2,2")
	d.DeleteArea(0)
	want("")
}

func TestACrateAsTheBrushShadesDeadCells(t *testing.T) {
	d := newDesk(t, "..../..../....")
	d.Palette.ChooseLike(level.Target)
	d.paint(at(2, 2))
	d.place(level.Crate, at(2, 3))
	d.Until(t, "the cells are shaded", func() bool { return d.Tools.DeadCells.Ready() })
	if !d.Tools.IsDead(at(1, 2)) || d.Tools.IsDead(at(2, 3)) {
		t.Error("the edge is not dead, or the middle is")
	}
	if d.Palette.SetInk(TileInk(level.Wall)); d.Tools.IsDead(at(1, 2)) {
		t.Error("the shading outlasts the crate as the brush")
	}
}
