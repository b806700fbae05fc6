package fileio

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func letter(t *testing.T, picture draw.Image, text string, x, y int, size float64, ink color.Color) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	(&font.Drawer{Dst: picture, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(x, y)}).DrawString(text)
}

// planStyle is a way to draw three rooms over a hall.
type planStyle struct {
	outer, inner, pen int // thicknesses
	paper, ink, fill  color.Color
	degrees           float64
	lossy             bool
}

// draw gives each room a doorway or none, and furniture, a name and the arc of its door either way.
func (s planStyle) draw(t *testing.T, doorways bool) string {
	picture := image.NewRGBA(image.Rect(0, 0, 720, 520))
	box := func(x0, y0, x1, y1 int, ink color.Color) {
		draw.Draw(picture, image.Rect(x0, y0, x1, y1), image.NewUniform(ink), image.Point{}, draw.Src)
	}
	frame := func(x0, y0, x1, y1, thickness int, inside color.Color) {
		box(x0, y0, x1, y1, s.ink)
		box(x0+thickness, y0+thickness, x1-thickness, y1-thickness, inside)
	}
	box(0, 0, 720, 520, s.paper)
	frame(50, 70, 670, 470, s.outer, s.fill)
	box(50, 300, 670, 300+s.inner, s.ink)
	for _, x := range []int{50, 243, 471} {
		box(x, 70, x+s.inner, 300, s.ink)
		frame(x+50, 110, x+140, 160, s.pen, s.fill)
		letter(t, picture, "Hall III, lift", x+40, 210, 22, s.ink)
		if doorways {
			box(x+80, 300, x+116, 300+s.inner, s.fill)
		}
		box(x+80-s.pen, 264, x+80, 300, s.ink)
		for a := 0.0; a < math.Pi/2; a += 0.01 {
			px, py := x+80+int(36*math.Cos(a)), 300-int(36*math.Sin(a))
			box(px, py, px+s.pen, py+s.pen, s.ink)
		}
	}
	letter(t, picture, "First floor", 50, 45, 26, s.ink)
	letter(t, picture, "EXIT", 90, 400, 30, color.RGBA{0, 150, 0, 255})
	turned := image.NewRGBA(picture.Rect)
	draw.Draw(turned, turned.Rect, picture, image.Point{}, draw.Src)
	if sin, cos := math.Sincos(s.degrees * math.Pi / 180); s.degrees != 0 {
		draw.Draw(turned, turned.Rect, image.NewUniform(s.paper), image.Point{}, draw.Src)
		xdraw.BiLinear.Transform(turned, f64.Aff3{cos, -sin, 0, sin, cos, 0}, picture, picture.Rect, draw.Src, nil)
	}
	if s.lossy {
		return encoded(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }, turned)
	}
	return encoded(t, png.Encode, turned)
}

// regions returns the sizes of the sets of cells like the tile that hang together, the largest first.
func regions(l *level.Level, tile level.Tile) (sizes []int) {
	seen := map[level.Cell]bool{}
	var flood func(c level.Cell) int
	flood = func(c level.Cell) (size int) {
		if !l.Contains(c) || l.At(c) != tile || seen[c] {
			return 0
		}
		seen[c] = true
		for _, d := range level.Directions() {
			size += flood(c.Step(d))
		}
		return size + 1
	}
	for c := range l.Find(tile) {
		if size := flood(c); size > 0 {
			sizes = append(sizes, size)
		}
	}
	slices.SortFunc(sizes, func(a, b int) int { return b - a })
	return sizes
}

func TestAPlansWallsStayWholeAndItsDoorwaysOpen(t *testing.T) {
	white, black := color.White, color.Black
	for name, style := range map[string]planStyle{
		"black on white":   {10, 6, 1, white, black, white, 0, false},
		"thin inner walls": {14, 4, 1, white, black, white, 0, false},
		"a thick pen":      {9, 9, 2, white, black, white, 0, false},
		"grey on a tint":   {10, 6, 1, white, color.Gray{140}, color.RGBA{255, 240, 200, 255}, 0, false},
		"blue ink":         {10, 6, 1, white, color.RGBA{20, 40, 200, 255}, white, 0, false},
		"a blueprint":      {10, 6, 1, color.RGBA{10, 50, 130, 255}, white, color.RGBA{10, 50, 130, 255}, 0, false},
		"a crooked scan":   {10, 6, 1, color.Gray{225}, color.Gray{50}, color.Gray{225}, 0.7, true},
	} {
		for _, doorways := range []bool{true, false} {
			data := style.draw(t, doorways)
			for _, size := range []Size{{}, {Rows: 9, Cols: 14}, {Rows: 20, Cols: 31}, {Rows: 33, Cols: 50}} {
				t.Run(fmt.Sprint(name, doorways, size), func(t *testing.T) {
					result := mustRead(t, data, ReadOptions{Size: size})
					l, want := result.Pack.At(0), map[bool]int{true: 1, false: 4}[doorways]
					// A crooked outer wall leaves slivers outside it.
					rooms := slices.DeleteFunc(regions(l, level.Floor), func(n int) bool { return style.degrees != 0 && 12*n < l.Rows()*l.Cols() })
					if len(rooms) != want || len(regions(l, level.Wall)) != 1 || strings.Trim(strings.Join(l.Text(), ""), ".#") != "" {
						t.Errorf("want %d rooms and nothing in them, read\n%s", want, strings.Join(l.Text(), "\n"))
					}
					if chosen := size != (Size{}); chosen == (len(result.Doubts) > 0) || chosen && (l.Rows() != size.Rows || l.Cols() != size.Cols) {
						t.Errorf("read %dx%d with the doubts %v", l.Rows(), l.Cols(), result.Doubts)
					}
				})
			}
		}
	}
}

func TestAnOfficePlan(t *testing.T) {
	const rooms, doors = "#...#..#...#...#...# ", "##.###.###.##.###.## "
	result := mustReadFile(t, "testdata/notations/plan.png", ReadOptions{Size: Size{Rows: 12, Cols: 20}})
	outer := strings.Repeat("#", 20)
	wantRows(t, result, outer+" "+strings.Repeat(rooms, 3)+doors+strings.Repeat(".", 20)+" "+doors+strings.Repeat(rooms, 4)+outer)

	// The picture lies under the cells: its outer wall is in the middle of the first, and a room is blank.
	under := image.NewRGBA(image.Rect(0, 0, 400, 240))
	result.Plan.Art.Draw(under, image.Point{}, 20)
	if wall, room := under.RGBAAt(10, 50), under.RGBAAt(25, 25); wall != (color.RGBA{128, 128, 128, 255}) || room != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the wall is %v and the room %v", wall, room)
	}
}

func TestAMazeResampledToItsOwnSizeIsItself(t *testing.T) {
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	for _, wall := range []int{3, 20} {
		picture := drawn(leveltest.Parse(t, strings.Fields(plain)...), wall, 20, 7)
		for x := range picture.Rect.Dx() { // a scratch, which hides the cells
			picture.Set(x, x/3, color.Black)
		}
		wantRows(t, mustRead(t, encoded(t, png.Encode, picture), ReadOptions{Size: Size{Rows: 5, Cols: 9}}), plain)
	}
}

func TestACaptionIsNoPartOfAMaze(t *testing.T) {
	wantRows(t, mustReadFile(t, "testdata/notations/caption.png", ReadOptions{}), "#.##### #.....# ###.#.# #...#.# #####.#")
	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	for _, wall := range []int{2, 16} {
		for _, at := range []image.Point{{40, 20}, {2, 70}, {10, 150}} {
			picture := image.NewRGBA(image.Rect(0, 0, 260, 160))
			maze := drawn(leveltest.Parse(t, strings.Fields(plain)...), wall, 16, 0)
			draw.Draw(picture, maze.Rect.Add(image.Pt(60, 40)), maze, image.Point{}, draw.Src)
			letter(t, picture, "Maze 1", at.X, at.Y, 13, color.Black)
			result := mustRead(t, encoded(t, png.Encode, picture), ReadOptions{})
			if wantRows(t, result, plain); len(result.Doubts) > 0 {
				t.Errorf("it has doubts: %v", result.Doubts)
			}
		}
	}
}

func TestAPictureWithTwoReadingsIsInDoubt(t *testing.T) {
	painted := func(rows string, even, odd, margin int) *image.RGBA {
		return drawn(leveltest.Parse(t, strings.Fields(rows)...), even, odd, margin)
	}
	wantDoubt(t, encoded(t, png.Encode, painted("#... ..#. .#.#", 3, 3, 3)), ReadOptions{}, "margin",
		"#... ..#. .#.#", "...... .#.... ...#.. ..#.#. ......")
	const beside = "##### #..## #.#.# ##### ..... #.##."
	wantDoubt(t, encoded(t, png.Encode, painted(beside, 2, 2, 0)), ReadOptions{}, "margin", beside, "##### #..## #.#.# #####")

	plain := strings.NewReplacer("@", ".", "*", ".").Replace(pictured)
	dotted := painted(plain, 9, 9, 0)
	dotted.Set(10, 10, color.RGBA{255, 0, 0, 255})
	wantDoubt(t, encoded(t, png.Encode, dotted), ReadOptions{}, "#ff0000", plain, "")

	large := leveltest.Parse(t, slices.Concat([]string{strings.Repeat("#", 21)},
		slices.Repeat([]string{strings.Repeat("#.", 10) + "#", strings.Repeat("#", 21)}, 10))...)
	broken := drawn(large, 2, 20, 0)
	draw.Draw(broken, image.Rect(11, 22, 14, 24), image.White, image.Point{}, draw.Src)
	wantDoubt(t, encoded(t, png.Encode, broken), ReadOptions{}, "gap",
		strings.Join(large.With(level.Cell{Row: 2, Col: 1}, level.Floor).Text(), " "), strings.Join(large.Text(), " "))
}

func TestALargeMapOfPixelsKeepsThem(t *testing.T) {
	l, _ := level.New(160, 160)
	d := l.Edit()
	for c := range l.Bounds().Cells() {
		if c.Row%53 < 4 && c.Col >= c.Row/9 || c.Col > 155 {
			d.Set(c, level.Wall)
		}
	}
	data := encoded(t, png.Encode, drawn(d.Level(), 1, 1, 0))
	for size, doubts := range map[Size]int{{}: 1, {Rows: 160, Cols: 160}: 0} {
		if result := mustRead(t, data, ReadOptions{Size: size}); !result.Pack.At(0).SameTiles(d.Level()) || len(result.Doubts) != doubts {
			t.Errorf("at %v it reads as %v, with the doubts %v", size, result.Pack.At(0).Bounds(), result.Doubts)
		}
	}
}
