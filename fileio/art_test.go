package fileio

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/fileio/internal/art"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
)

// artMap has each thing that is drawn. Nothing lies past its edges, where tmxrasterizer would add a margin.
const artMap = `<map version="1.8" orientation="orthogonal" renderorder="left-up" width="8" height="6" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="art/tiles.tsx"/>
<tileset firstgid="9" name="keyed" tilewidth="12" tileheight="24" spacing="2" margin="3"><tileoffset x="3" y="-2"/>
 <image source="art/tiles.png" trans="d6be8c"/><tile id="3"><animation><frame tileid="1" duration="99"/><frame tileid="2" duration="99"/></animation></tile></tileset>
<tileset firstgid="20" name="collection" tilewidth="64" tileheight="32" objectalignment="center"><tile id="2"><image source="art/tiles.png" width="64" height="32"/></tile></tileset>
<imagelayer name="sky" offsetx="0" offsety="0" opacity="0.5"><image source="art/tiles.png"/></imagelayer>
<layer name="flips" width="8" height="6"><data encoding="csv">0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,
4,2147483652,1073741828,3221225476,536870916,2684354564,1610612740,3758096388, 1,2,1,2,1,2,1,2, 1,1,1,1,1,1,1,1, 0,0,0,0,0,0,0,0</data></layer>
<group name="g" opacity="0.8" tintcolor="#80ff80"><layer name="large" width="8" height="6" opacity="0.75"><data encoding="csv">0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0, 0,9,11,0,536870923,0,0,0, 0,10,12,0,8,5,0,0, 0,0,0,0,0,0,0,0</data></layer></group>
<layer name="hidden" width="8" height="6" visible="0"><data encoding="csv">3,3,3,3,3,3,3,3, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>
<objectgroup name="things"><object id="1" gid="7" x="75" y="40" width="32" height="32"/><object id="2" gid="2147483653" x="70" y="30" width="16" height="16"/>
<object id="3" gid="6" x="100" y="60" width="16" height="32" rotation="90"/><object id="4" gid="22" x="40" y="78" width="64" height="32"/>
<object id="5" gid="3" x="0" y="96" width="16" height="16" visible="0"/><object id="6" gid="9" x="100" y="30" width="12" height="24"/></objectgroup>
</map>`

func artOf(t testing.TB, path string) Art {
	t.Helper()
	result := mustReadFile(t, path, ReadOptions{NoWalls: true})
	picture, notes := result.Map.Art(result.Pack.At(0).Info().Name)
	if picture == nil || len(notes) > 0 {
		t.Fatalf("the art is %v, with the notes %q", picture, notes)
	}
	return picture
}

func drawnAt(a Art, side float64) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, int(side*float64(a.Level().Cols())), int(side*float64(a.Level().Rows()))))
	a.Draw(img, image.Point{}, side)
	return img
}

func decodePNG(t testing.TB, path string) image.Image {
	img, err := png.Decode(strings.NewReader(contents(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// rasterized returns Tiled's own picture of a map, over our backdrop.
func rasterized(t testing.TB, path string) *image.RGBA {
	out := filepath.Join(t.TempDir(), "tiled.png")
	if output, err := apart(t, exec.Command("tmxrasterizer", "--no-smoothing", path, out)).CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer: %v\n%s", err, output)
	}
	theirs := decodePNG(t, out)
	img := image.NewRGBA(theirs.Bounds())
	draw.Draw(img, img.Rect, image.NewUniform(art.Backdrop), image.Point{}, draw.Src)
	draw.Draw(img, img.Rect, theirs, image.Point{}, draw.Over)
	return img
}

// differing counts the pixels of ours that differ by more than rounding from theirs, whose corner is at a point.
func differing(ours, theirs *image.RGBA, corner image.Point) (n int, first image.Point) {
	const rounding = 3
	far := func(a, b uint8) bool { return max(a, b)-min(a, b) > rounding }
	for y := ours.Rect.Max.Y - 1; y >= 0; y-- {
		for x := range ours.Rect.Max.X {
			if a, b := ours.RGBAAt(x, y), theirs.RGBAAt(x+corner.X, y+corner.Y); far(a.R, b.R) || far(a.G, b.G) || far(a.B, b.B) || a.A != b.A {
				n, first = n+1, image.Pt(x, y)
			}
		}
	}
	return n, first
}

func TestArtIsWhatTmxrasterizerDraws(t *testing.T) {
	tooltest.Require(t, "tiled", "tmxrasterizer")
	dir := leveltest.GameProject(t)
	path, asJSON := put(t, dir, "all.tmx", artMap), filepath.Join(dir, "all.tmj")
	if output, err := tiledExport(t, path, asJSON).CombinedOutput(); err != nil {
		t.Fatalf("tiled: %v\n%s", err, output)
	}
	moved := strings.NewReplacer(`name="g"`, `name="g" offsetx="5" offsety="9"`, `name="large"`, `name="large" offsetx="-2"`, `name="things"`, `name="things" offsety="3" draworder="index"`)
	for _, path := range []string{path, asJSON, put(t, dir, "moved.tmx", moved.Replace(artMap)), filepath.Join(dir, "maps", "crypt.tmx")} {
		ours, theirs := drawnAt(artOf(t, path), 16), rasterized(t, path)
		if strings.HasSuffix(path, "crypt.tmx") { // which has two shapes, whose outlines only Tiled draws
			draw.Draw(ours, image.Rect(0, 70, 40, 105), theirs, image.Pt(0, 70), draw.Src)
			draw.Draw(ours, image.Rect(104, 0, 140, 30), theirs, image.Pt(104, 0), draw.Src)
		}
		if n, first := differing(ours, theirs, image.Point{}); n > 0 {
			t.Errorf("%s: %d pixels differ, such as %v", filepath.Base(path), n, first)
		}
	}
}

func TestAPannedViewIsAsIfDrawnAfresh(t *testing.T) {
	path := put(t, leveltest.GameProject(t), "all.tmx", artMap)
	kept := artOf(t, path)
	leveltest.Property(t, func(r *rapid.T) {
		side := rapid.SampledFrom([]float64{0.6, 1.3, 3, 16, 37, 300}).Draw(r, "side")
		for range 3 {
			origin := image.Pt(rapid.IntRange(-40, 40).Draw(r, "x"), rapid.IntRange(-40, 40).Draw(r, "y"))
			got, want := image.NewRGBA(image.Rect(5, 7, 60, 50)), image.NewRGBA(image.Rect(5, 7, 60, 50))
			kept.Draw(got, origin, side)
			artOf(t, path).Draw(want, origin, side)
			if !bytes.Equal(got.Pix, want.Pix) || !got.Opaque() {
				r.Fatalf("at %v the view differs", origin)
			}
		}
	})
}

func TestLDtksAutoLayersAreDrawnWithTheirFlips(t *testing.T) {
	img, sheet := drawnAt(artOf(t, ldtkProject), 16), decodePNG(t, "testdata/project/art/tiles.png")
	for col, corner := range []image.Point{{0, 0}, {15, 0}, {0, 15}, {15, 15}} {
		if got, want := img.At(16*col+corner.X, corner.Y), color.RGBAModel.Convert(sheet.At(48, 0)); got != want {
			t.Errorf("with flips %d the mossy corner is %v, want %v", col, got, want)
		}
	}
	if got := img.RGBAAt(56, 24); got != (color.RGBA{0x20, 0x30, 0x40, 0xff}) {
		t.Errorf("the background is %v", got)
	}
}

func TestAnImageThatIsMissingOrTooLargeCostsOnlyTheArt(t *testing.T) {
	dir := leveltest.GameProject(t)
	image := []byte(contents(t, filepath.Join(dir, "art", "tiles.png")))
	huge := bytes.Clone(image)
	binary.BigEndian.PutUint64(huge[16:], 9000<<32|9000)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for content, cause := range map[string]string{"": "no such file", string(huge): "9000x9000 pixels", string(image[:80]): "not enough pixel data", "text": "not a PNG"} {
		path := put(t, dir, "art/tiles.png", content)
		if content == "" {
			os.Remove(path)
		}
		result := mustReadFile(t, filepath.Join(dir, "maps", "crypt.tmx"), withMapLegend(t, cryptLegend))
		wantRows(t, result, cryptRows)
		if picture, notes := result.Map.Art(""); picture != nil || len(notes) != 1 || !strings.Contains(notes[0], "tiles.png") || !strings.Contains(notes[0], cause) {
			t.Errorf("the art is %v, with the notes %q; want %q", picture, notes, cause)
		}
	}
	embedded := tmx(`width="1" height="1"`, `<tileset firstgid="1" tilewidth="16" tileheight="16"><image format="png"><data encoding="base64">
		`+base64.StdEncoding.EncodeToString(image)+`</data></image></tileset>`, csvLayer("a", "3"))
	if got := drawnAt(artOf(t, put(t, dir, "a.tmx", embedded)), 16).RGBAAt(0, 0); got != (color.RGBA{112, 98, 116, 0xff}) {
		t.Errorf("an embedded image gives %v", got)
	}
}
