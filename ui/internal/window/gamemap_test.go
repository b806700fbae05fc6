package window

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// openCrypt accepts the guesses for the project's Tiled map.
func openCrypt(t *testing.T) *user {
	u := newUserIn(t, leveltest.GameProject(t))
	u.Begin(filepath.Join(u.dir, "maps", "crypt.tmx"))
	u.sees("9.") // its size, once it has been read with them
	return u
}

func TestAClickOnTheMapPicksItsTile(t *testing.T) {
	u := openCrypt(t)
	u.Win.Canvas().Capture()
	preview := uitest.All[*widgets.MapPicture](u.Win)[0]
	preview.Tapped(&fyne.PointEvent{Position: fyne.NewPos(preview.Size().Width/2, preview.Size().Height/2+preview.Size().Width/9)})
	u.means("tile:Crypt/3", "Lock")
	u.taps("Open")
	u.sees("Read as: Tiled")
	if got := u.Editor.Level().Row(4); got != "&&&&&&A&&" {
		t.Errorf("the mossy row is %s", got)
	}
}

func TestAMapShowsAndExportsItsArtAndIsSavedInPlace(t *testing.T) {
	u := openCrypt(t)
	u.taps("Open")
	u.Until(t, "the art shows", func() bool { return u.Art != nil })
	u.answer("crypt.png")
	u.do("picture level as png")
	u.Until(t, "the picture is written", func() bool { return u.read("crypt.png") != "" })
	img, err := png.Decode(strings.NewReader(u.read("crypt.png")))
	if err != nil {
		t.Fatal(err)
	}
	floor := image.Pt(img.Bounds().Dx()*5/18, img.Bounds().Dy()*5/14)
	if red, _, blue, _ := img.At(floor.X, floor.Y).RGBA(); red < blue+0x3000 {
		t.Errorf("the floor is %v, and not sand", img.At(floor.X, floor.Y))
	}
	u.keys(fyne.KeyA)
	u.Until(t, "the plain tiles show", func() bool { return u.Art == nil })

	u.do("like a wall that I click")
	u.click(5, 2, desktop.MouseButtonPrimary, 0)
	u.click(2, 3, desktop.MouseButtonPrimary, 0)
	u.do("save")
	u.Until(t, "the map is saved", func() bool { return strings.Contains(u.read("maps/crypt.tmx"), "\n3,0,4,0,3,0,0,0,3,\n") })

	if err := os.Remove(filepath.Join(u.dir, "art", "tiles.png")); err != nil {
		t.Fatal(err)
	}
	u.sees("tiles.png is not drawn")
}

func TestAnLDtkProjectSaysThatItIsReadOnlyAndOpensAsAWorld(t *testing.T) {
	u := newUserIn(t, leveltest.GameProject(t))
	u.Begin(filepath.Join(u.dir, "game.ldtk"))
	u.sees("LDtk project, read-only")
	u.taps("Read As…")
	u.taps("Each world is one level")
	u.sees("3 × 8")
	u.taps("Open")
	u.Until(t, "the world is open", func() bool { return u.Editor.Pack().Len() == 1 })
	u.wantRows("########", "#@d.BD.*", "#b.#####")
	u.click(2, 4, desktop.MouseButtonPrimary, 0)
	project := u.read("game.ldtk")
	u.do("save")
	u.sees("What you drew is kept in")
	if kept := u.read(fileio.LegendFile); !strings.Contains(kept, `"cell:game.ldtk#`) || u.read("game.ldtk") != project || u.Editor.Document.Modified() {
		t.Errorf("the legend is\n%s", kept)
	}
}

// beach has water with a shore, and no walls that a new one could be like.
const beach = `<map width="4" height="5" tilewidth="16" tileheight="16"><tileset firstgid="1" source="../art/tiles.tsx"/>
<layer name="Water"><data encoding="csv">3,3,3,3,3,3,3,3,4,4,4,4,1,1,1,1,1,1,1,1</data></layer>
<objectgroup name="Life"><object type="Crab" x="4" y="70"/></objectgroup></map>`

func TestANewWallIsDrawnAndSavedInTheTileThatTheUserPicks(t *testing.T) {
	u := newUserIn(t, leveltest.GameProject(t))
	u.file("mazewright.legend.json", `{"format": "mazewright-legend", "version": 1, "legend": {"property:collides": "wall"}}`)
	u.Begin(u.file("maps/beach.tmx", beach))
	u.click(4, 2, desktop.MouseButtonPrimary, 0)
	u.sees("which tile to use for 1 new wall")
	u.answer("copy.tmx")
	u.do("save as")
	u.sees("Which tile are the new walls?")
	u.taps("Pick a Wall…")
	u.click(1, 1, desktop.MouseButtonPrimary, 0)
	want := strings.NewReplacer("../art", "art", "4,1,1", "4,1,3").Replace(beach)
	u.Until(t, "the copy is saved", func() bool { return u.read("copy.tmx") == want && !u.Editor.Document.Modified() })

	u.click(1, 1, desktop.MouseButtonSecondary, 0)
	u.Until(t, "the art shows the unsaved edit", func() bool { return u.Art != nil && u.Art.Level().Row(0) == ".###" })
	if u.read("maps/beach.tmx") != beach || u.read("copy.tmx") != want {
		t.Error("a map has changed")
	}
}

func TestReadAsListsAMapsGuessesFirst(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("yard.tmx", `<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="T"/>
<layer name="Above"><data encoding="csv">1,1</data></layer><layer name="Obstacles"><data encoding="csv">0,2</data></layer></map>`))
	u.sees("layer:Above")
	if text := uitest.Text(uitest.All[*widget.List](u.Win)[0]); strings.Index(text, "layer:Obstacles") > strings.Index(text, "layer:Above") {
		t.Errorf("the list is\n%s", text)
	}
}

func TestAMapsNotesLeaveTheGridItsRoom(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("hall.tmx", strings.Replace(slugMap, "<objectgroup", `<imagelayer><image source="sky.png"/></imagelayer>
<imagelayer><image source="sea.png"/></imagelayer><objectgroup`, 1)))
	u.sees("Some of the art cannot be drawn.")
	u.taps("Details…")
	u.sees("sea.png is not drawn")
}
