package fileio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	xdraw "golang.org/x/image/draw"
	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// drawn paints l with the given thickness for its even rows and columns, and for its odd ones.
func drawn(l *level.Level, even, odd, margin int) *image.RGBA {
	edge := func(i int) int { return margin + (i+1)/2*even + i/2*odd }
	picture := image.NewRGBA(image.Rect(0, 0, edge(l.Cols())+margin, edge(l.Rows())+margin))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for tile, ink := range map[level.Tile]color.RGBA{level.Wall: {0, 0, 0, 255}, level.Start: {0, 255, 0, 255}, level.Exit: {255, 0, 0, 255}} {
		for c := range l.Find(tile) {
			draw.Draw(picture, image.Rect(edge(c.Col), edge(c.Row), edge(c.Col+1), edge(c.Row+1)), image.NewUniform(ink), image.Point{}, draw.Src)
		}
	}
	return picture
}

func encoded(t rapid.TB, encode func(io.Writer, image.Image) error, picture image.Image) string {
	var data bytes.Buffer
	if err := encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

// anyRooms draws rooms with a post at each corner and a wall all round, but for a gap at the top.
func anyRooms(tiles string) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		l, _ := level.New(2*rapid.IntRange(2, 6).Draw(t, "rows")+1, 2*rapid.IntRange(2, 6).Draw(t, "cols")+1)
		d := l.Edit()
		for c := range l.Bounds().Cells() {
			switch edge := c.Row%(l.Rows()-1) == 0 || c.Col%(l.Cols()-1) == 0; {
			case edge, c.Row%2+c.Col%2 == 0, c.Row%2+c.Col%2 == 1 && rapid.Bool().Draw(t, "wall"):
				d.Set(c, level.Wall)
			default:
				d.Set(c, rapid.SampledFrom([]level.Tile(tiles)).Draw(t, "tile"))
			}
		}
		d.Set(level.Cell{Col: 1}, level.Floor)
		return d.Level()
	})
}

func TestPicturesOfMazesAtAnyScale(t *testing.T) {
	encoders := []func(io.Writer, image.Image) error{png.Encode, bmp.Encode, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }}
	leveltest.Property(t, func(t *rapid.T) {
		l := anyRooms(".").Draw(t, "maze")
		wall := rapid.IntRange(1, 4).Draw(t, "wall")
		corridor := wall + rapid.SampledFrom([]int{0, 0, 1, 2, 6, 12}).Draw(t, "wider")
		picture := drawn(l, wall, corridor, rapid.IntRange(0, 5).Draw(t, "margin"))
		result := mustRead(t, encoded(t, encoders[rapid.IntRange(0, 2).Draw(t, "encoder")], picture), ReadOptions{})
		wantRows(t, result, strings.Join(l.Text(), " "))
	})
}

const pictured = "#.####### #@..#...# ###.#.#.# #.....#*# #######.#"

func TestAResizedPictureReadsTheSame(t *testing.T) {
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	for _, wall := range []int{3, 10} {
		sharp := drawn(leveltest.Parse(t, strings.Fields(plain)...), wall, 10, 7)
		blurred := image.NewRGBA(image.Rect(0, 0, sharp.Rect.Dx()*17/10, sharp.Rect.Dy()*17/10))
		xdraw.BiLinear.Scale(blurred, blurred.Rect, sharp, sharp.Rect, draw.Src, nil)
		wantRows(t, mustRead(t, encoded(t, png.Encode, blurred), ReadOptions{}), plain)
	}
}

func TestAJPEGReadsTheSame(t *testing.T) {
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	lossy := func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }
	wantRows(t, mustRead(t, encoded(t, lossy, drawn(leveltest.Parse(t, strings.Fields(plain)...), 3, 14, 5)), ReadOptions{}), plain)
}

func TestARoundedCornerIsStillWall(t *testing.T) {
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	picture := drawn(leveltest.Parse(t, strings.Fields(plain)...), 2, 15, 0)
	picture.Set(picture.Rect.Dx()-1, picture.Rect.Dy()-1, color.White)
	result := mustRead(t, encoded(t, png.Encode, picture), ReadOptions{})
	wantRows(t, result, plain)
	if len(result.Doubts) > 0 {
		t.Errorf("it has doubts: %v", result.Doubts)
	}
}

func TestNarrowDoorwaysAreNotStrayPixels(t *testing.T) {
	wall, rooms := strings.Repeat("#", 25), strings.Repeat("#.......", 3)+"#"
	rows := slices.Repeat(append([]string{wall}, slices.Repeat([]string{rooms}, 7)...), 3)
	rows[8], rows[16] = "###.#########.#####.#####", "#####.#####.#########.###"
	rows[3], rows[12], rows[21] = "#.......................#", "#...............#.......#", "#.......#...............#"
	rows = append(rows, wall)
	for _, side := range []int{1, 2, 5} {
		picture := drawn(leveltest.Parse(t, rows...), side, side, 0)
		wantRows(t, mustRead(t, encoded(t, png.Encode, picture), ReadOptions{}), strings.Join(rows, " "))
	}
}

func TestLinesDrawnWithAPenReadTheSame(t *testing.T) {
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	l := leveltest.Parse(t, strings.Fields(plain)...)
	for _, ink := range []*image.Uniform{image.Black, image.White} {
		for width := 1; width <= 4; width++ {
			picture := image.NewGray(image.Rect(0, 0, 100, 60))
			draw.Draw(picture, picture.Rect, map[bool]image.Image{true: image.White, false: image.Black}[ink == image.Black], image.Point{}, draw.Src)
			// Each line stops at the middle of its posts, which leaves a notch in every corner.
			for c := range l.Find(level.Wall) {
				from := image.Pt(10+c.Col/2*20, 10+c.Row/2*20)
				if c.Row%2 == 0 && c.Col%2 == 1 {
					draw.Draw(picture, image.Rect(0, -width/2, 21, width-width/2).Add(from), ink, image.Point{}, draw.Src)
				} else if c.Row%2 == 1 {
					draw.Draw(picture, image.Rect(-width/2, 0, width-width/2, 21).Add(from), ink, image.Point{}, draw.Src)
				}
			}
			wantRows(t, mustRead(t, encoded(t, png.Encode, picture), ReadOptions{}), plain)
		}
	}
}

func TestColoursNeedALegend(t *testing.T) {
	data := encoded(t, png.Encode, drawn(leveltest.Parse(t, strings.Fields(pictured)...), 2, 8, 3))
	_, err := readString(data, ReadOptions{})
	wantError(t, err, `in: "#00ff00" is not a tile, nor is "#ff0000"`)
	wantRows(t, mustRead(t, data, ReadOptions{Legend: legendOf(t, "#00FF00=start,#ff0000=exit")}), pictured)
	inverted := encoded(t, png.Encode, drawn(leveltest.Parse(t, "#.#", "..#"), 1, 1, 0))
	wantRows(t, mustRead(t, inverted, ReadOptions{Legend: legendOf(t, "#ffffff=wall,#000000=floor")}), ".# ##")
}

func TestAPictureWithoutPixelsIsRefused(t *testing.T) {
	_, err := readString(encoded(t, bmp.Encode, image.NewRGBA(image.Rectangle{})), ReadOptions{})
	wantError(t, err, "no pixels")
}

func TestAHugePictureIsRefusedBeforeItIsDecoded(t *testing.T) {
	data := []byte(encoded(t, png.Encode, image.NewGray(image.Rect(0, 0, 1, 1))))
	binary.BigEndian.PutUint32(data[16:], 30_000)
	binary.BigEndian.PutUint32(data[20:], 30_000)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	_, err := readString(string(data), ReadOptions{})
	if wantError(t, err, "30000x30000", "25 million pixels"); !errors.Is(err, ErrLimit) {
		t.Error("the cause is not ErrLimit")
	}
}
