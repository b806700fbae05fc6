package editor

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/render"
)

func deskOnMap(t testing.TB, path string) *desk {
	opened, err := Open(path, fileio.ReadOptions{Legend: legend.Legend{{Symbol: "property:collides", Meaning: legend.Of(level.Wall)}}})
	if err != nil {
		t.Fatal(err)
	}
	d := deskOn(t, opened.Pack)
	t.Cleanup(d.Close)
	d.Document.Load(opened.File, opened.Pack)
	return d
}

func rewrite(t testing.TB, path, old, new string) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(text), old, new, 1)), 0o666)
	}
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s lacks %q, or %v", path, old, err)
	}
}

func (d *desk) saveInPlace() error {
	var results []error
	d.Document.Save(SaveRequest{Path: d.Document.File().Path, Format: d.Document.File().Format}, func(err error) { results = append(results, err) })
	d.Until(d.t, "the save ends", func() bool { return len(results) > 0 })
	return results[0]
}

func TestSavingAMapEditsItAndRenewsItsArt(t *testing.T) {
	path := filepath.Join(leveltest.GameProject(t), "maps", "crypt.tmx")
	d := deskOnMap(t, path)
	d.paint(at(2, 3))
	if err := d.saveInPlace(); err != nil || d.Document.Modified() || !strings.Contains(contentOf(t, path), "\n3,0,3,0,3,0,0,0,3,\n") {
		t.Fatalf("%v; the map is\n%s", err, contentOf(t, path))
	}
	if art, _ := d.Document.File().Map.Art(""); !art.Level().Equal(d.Level()) {
		t.Error("the art is of the map before the save")
	}
}

func TestAnLDtkProjectFollowsItsLevelFilesAndIsNotWritten(t *testing.T) {
	dir := leveltest.GameProject(t)
	d := deskOnMap(t, filepath.Join(dir, "game.ldtk"))
	d.ShowLevel(1)
	// The size changes too, since the file is so new that its time may not.
	rewrite(t, filepath.Join(dir, "game", "East.ldtkl"), `"intGridCsv": [1,`, `"intGridCsv": [ 0,`)
	d.Until(t, "the level reloads", func() bool { return d.Level().Row(0) == ".###" })
	project, east := filepath.Join(dir, "game.ldtk"), filepath.Join(dir, "game", "East.ldtkl")
	before := map[string]string{project: contentOf(t, project), east: contentOf(t, east)}
	d.paint(at(1, 1))
	if err := d.saveInPlace(); err != nil || d.Document.Modified() {
		t.Fatalf("saving gave %v", err)
	}
	for path, text := range before {
		if contentOf(t, path) != text {
			t.Errorf("%s was written", path)
		}
	}
	if row := deskOnMap(t, project).Pack().At(1).Row(0); row != "####" {
		t.Errorf("on reopening, the row that was drawn on is %q", row)
	}
}

func TestNewArtLeavesUnsavedEditsAlone(t *testing.T) {
	dir := leveltest.GameProject(t)
	d := deskOnMap(t, filepath.Join(dir, "maps", "crypt.tmx"))
	d.paint(at(2, 3))
	before := d.Document.File().Map
	rewrite(t, filepath.Join(dir, "art", "tiles.tsx"), `<image `, `<image trans="d6be8c" `)
	d.Until(t, "the art reloads", func() bool { return d.Document.File().Map != before })
	if d.Document.OutsideChange() != nil || d.Level().At(at(2, 3)) != level.Wall || !d.Document.Modified() {
		t.Errorf("the edit is gone, or the user is asked: %v", d.Document.OutsideChange())
	}
	rewrite(t, filepath.Join(dir, "art", "tiles.tsx"), `value="true"`, `value="false"`)
	d.Until(t, "the user is asked", func() bool { return d.Document.OutsideChange() != nil })
}

func TestRecoveredWorkOnAMapGetsItsArt(t *testing.T) {
	d := deskOnMap(t, filepath.Join(leveltest.GameProject(t), "game.ldtk"))
	d.Document.Restore(originOf(d.Document.File()).file(), d.Pack())
	d.Until(t, "the art is back", func() bool { return d.Document.File().Map != nil })
	if d.Document.OutsideChange() != nil || !d.Document.Modified() {
		t.Errorf("the work counts as saved, or the user is asked: %v", d.Document.OutsideChange())
	}
}

func writeText(t *testing.T, path, text string) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

// shop has a start at the top left, an exit at the top right, and a shopkeeper between them.
const shop = `<map width="3" height="3" tilewidth="8" tileheight="8">
<properties><property name="music" type="file" value="shop.ogg"/></properties>
<tileset firstgid="1" name="T"><tile id="0" type="wall"/></tileset>
<layer name="Walls"><data encoding="csv">0,0,0,0,0,0,0,0,0</data></layer>
<objectgroup><object type="start" x="4" y="4"/><object type="exit" x="20" y="4"/><object type="Shopkeeper" x="12" y="4"/></objectgroup>
</map>`

func TestAWorldTakesInANewMapThatMatchesItsPattern(t *testing.T) {
	dir := t.TempDir()
	writeText(t, filepath.Join(dir, "m0_0.tmx"), shop)
	d := deskOnMap(t, writeText(t, filepath.Join(dir, "w.world"), `{"type": "world", "patterns": [{"regexp": "m(\\d)_(\\d).tmx", "multiplierX": 24}]}`))
	d.Until(t, "the first look is over", func() bool { return len(d.Document.queue) == 0 })
	writeText(t, filepath.Join(dir, "m1_0.tmx"), shop)
	d.Until(t, "the world grows", func() bool { return d.Level().Cols() == 6 })
}

func TestDesignsAvoidAMapsObjectsWhereverTheyNowAre(t *testing.T) {
	path := writeText(t, filepath.Join(t.TempDir(), "shop.tmx"), shop)
	d := deskOnMap(t, path)
	d.Room.Choose(RoomChoices{MaxWalls: 1})
	d.SetPuzzle(Room)
	d.Selection.Turn(FlipLeftRight) // which builds the level anew
	if best := d.design(); best.Walls != 0 {
		t.Errorf("the design is %q", best.Level.Text())
	}
	rewrite(t, path, `x="12" y="4"`, `x="12" y="20"`)
	d.Until(t, "the shopkeeper has moved", func() bool { return slices.Equal(d.Level().Marks(level.Occupied), []level.Cell{at(3, 2)}) })
	if best := d.design(); best.Level.Row(0) != "*#@" || d.Document.OutsideChange() != nil {
		t.Errorf("the design is %q, or the user is asked: %v", best.Level.Text(), d.Document.OutsideChange())
	}
	d.Undo()
	d.wantMarks(level.Occupied, at(3, 2))
}

func TestAMapSavedInAnotherFolderKeepsItsPathsFromThenOn(t *testing.T) {
	dir := t.TempDir()
	d := deskOnMap(t, writeText(t, filepath.Join(dir, "maps", "shop.tmx"), shop))
	d.paint(at(2, 1))
	copied, err := filepath.Join(dir, "copy.tmx"), error(nil)
	d.Document.Save(SaveRequest{Path: copied, Format: fileio.TMX, Overwrite: true}, func(failure error) { err = failure })
	d.Until(t, "it is saved", func() bool { return err != nil || !d.Document.Modified() })
	d.Undo()
	if err := errors.Join(err, d.saveInPlace()); err != nil || contentOf(t, copied) != strings.Replace(shop, "shop.ogg", "maps/shop.ogg", 1) {
		t.Errorf("%v; the copy is\n%s", err, contentOf(t, copied))
	}
}

// largeMap writes a maze of 256x256 in five layers: ground, walls, and three that are translucent and half full.
func largeMap(b *testing.B) string {
	const side = 256
	maze, err := generate.Maze(b.Context(), side, side, generate.MazeOptions{Doors: 8, Seed: 1})
	if err != nil {
		b.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	fmt.Fprintf(&text, `<map width="%d" height="%[1]d" tilewidth="16" tileheight="16"><tileset firstgid="1" source="art/tiles.tsx"/>`, side)
	for layer := range 5 {
		text.WriteString(`<layer><data encoding="csv">`)
		for c := range maze.Bounds().Cells() {
			id := []int{1 + random.IntN(2), 0, (5 + random.IntN(4)) * random.IntN(2)}[min(layer, 2)]
			if layer == 1 && maze.At(c) == level.Wall {
				id = 3 + random.IntN(2)
			}
			fmt.Fprint(&text, id, ",")
		}
		text.WriteString("</data></layer>")
	}
	text.WriteString("<objectgroup>")
	for c := range maze.Bounds().Cells() {
		if t := maze.At(c); t != level.Wall && t != level.Floor {
			fmt.Fprintf(&text, `<object type="%v" x="%d" y="%d"/>`, t, 16*c.Col, 16*c.Row)
		}
	}
	path := filepath.Join(leveltest.GameProject(b), "large.tmx")
	if err := os.WriteFile(path, []byte(text.String()+"</objectgroup></map>"), 0o666); err != nil {
		b.Fatal(err)
	}
	return path
}

func reportMedian(b *testing.B, step func(i int)) {
	var times []time.Duration
	for b.Loop() {
		began := time.Now()
		step(len(times))
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*times[len(times)/2].Seconds(), "median-ms")
	b.ReportMetric(1000*times[0].Seconds(), "least-ms")
}

// BenchmarkArt repaints a view of 1280x800 with art and verdicts. The target is 8 ms.
func BenchmarkArt(b *testing.B) {
	d := deskOnMap(b, largeMap(b))
	d.validStarts()
	d.Until(b, "the analysis ends", func() bool { return !d.Starts.Doors.Running && !d.Overview.Problems.Running })
	art, _ := d.Document.File().Map.Art("")
	scene := &render.Scene{Level: d.Level(), Theme: render.Light, Shading: d.Starts.Verdicts.Value.Shading, Art: art}
	for _, percent := range []float64{10, 25, 100} {
		for _, c := range []struct {
			name string
			move func(view *render.Viewport, sign int)
		}{
			{"repaint", func(*render.Viewport, int) {}},
			{"pan", func(view *render.Viewport, sign int) { view.Pan(image.Pt(20*sign, 10*sign)) }},
			{"zoom", func(view *render.Viewport, sign int) {
				view.Zoom(map[int]float64{1: 1.5, -1: 1 / 1.5}[sign], view.Centre())
			}},
		} {
			b.Run(fmt.Sprintf("%s at %v%%", c.name, percent), func(b *testing.B) {
				var view render.Viewport
				view.Paint(scene, image.Pt(1280, 800), 1, level.Cell{})
				view.Zoom(percent/view.Percent(), view.Centre())
				reportMedian(b, func(i int) {
					c.move(&view, 1-i%2*2)
					view.Paint(scene, image.Pt(1280, 800), 1, level.Cell{})
				})
			})
		}
	}
}

// BenchmarkOutsideSave times from another program's save of the large map to new verdicts. The target is 500 ms.
func BenchmarkOutsideSave(b *testing.B) {
	path := largeMap(b)
	d := deskOnMap(b, path)
	const plain, changed = `<objectgroup>`, `<objectgroup><object type="exit"/>`
	reportMedian(b, func(i int) {
		before := d.Level()
		if i%2 == 0 {
			rewrite(b, path, plain, changed)
		} else {
			rewrite(b, path, changed, plain)
		}
		d.Until(b, "the verdicts are new", func() bool { return d.Level() != before && d.Starts.Verdicts.Ready() })
	})
}
