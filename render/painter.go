package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Painter paints scenes into images, and keeps the pictures that it has rasterized at the present
// zoom. The zero Painter is ready to use, from one goroutine at a time.
type Painter struct {
	side    int
	sprites map[sprite.Picture]*image.RGBA
	squares map[square][]byte
	reduced reduction
	layer   *image.RGBA // the ground, before it is laid over art

	// The paint in progress.
	img      *image.RGBA
	view     View
	cells    level.Rect
	leastDot int // large enough to find, unless so many would hide the level
}

// Fading figures make a sprite for each opacity, so the cache is emptied past this size.
const maxSpriteBytes = 32 << 20

// Paint covers all of img with s as v places it.
func (p *Painter) Paint(img *image.RGBA, s *Scene, v View) {
	grid := v.Pixels(s.Level.Bounds())
	shown := grid.Intersect(img.Rect)
	p.img, p.view, p.cells = img, v, v.Cells(shown).Intersect(s.Level.Bounds())
	p.prepareCaches()
	p.leastDot = 3
	if len(s.Level.Marks(level.Adventurer))*100 > grid.Dx()*grid.Dy() {
		p.leastDot = 1
	}

	fillAround(img, img.Rect, shown, s.Theme.Backdrop)
	Frame(img, grid.Inset(-1), 1, s.Theme.Frame)
	if shown.Empty() {
		return
	}
	if s.hasArt() {
		p.paintOverArt(s, shown)
	} else {
		p.paintGround(img.SubImage(shown).(*image.RGBA), s)
	}
	s.DrawLayers(p)
}

func (p *Painter) prepareCaches() {
	if side := int(p.view.Side); side != p.side || p.sprites == nil || (len(p.sprites)+len(p.squares))*4*side*side > maxSpriteBytes {
		p.side, p.sprites, p.squares = side, map[sprite.Picture]*image.RGBA{}, map[square][]byte{}
	}
}

func (p *Painter) Visible() level.Rect { return p.cells }

func (p *Painter) Detailed() bool { return p.view.Side >= minDetail }

func (p *Painter) Line(run level.Rect, width float64, c color.NRGBA) {
	thick := max(1, int(math.Round(width*p.view.Side)))
	lead := (p.view.Side - float64(thick)) / 2 / p.view.Side
	at := func(cell int) int { return p.view.offset(float64(cell) + lead) }
	r := image.Rect(at(run.Min.Col), at(run.Min.Row), at(run.Max.Col-1)+thick, at(run.Max.Row-1)+thick)
	Fill(p.img, r.Add(p.view.Origin), c)
}

func (p *Painter) Picture(pic sprite.Picture, row, col float64) {
	if !p.Detailed() {
		p.dot(pic, image.Pt(p.view.offset(col+0.5), p.view.offset(row+0.5)).Add(p.view.Origin))
		return
	}
	corner := image.Pt(p.view.offset(col), p.view.offset(row)).Add(p.view.Origin)
	if r := (image.Rectangle{corner, corner.Add(image.Pt(p.side, p.side))}); r.Overlaps(p.img.Rect) {
		draw.Draw(p.img, r, p.sprite(pic), image.Point{}, draw.Over)
	}
}

// dot stands in for a picture on a small cell. Ropes are pale, so that the crowd stands out from them.
func (p *Painter) dot(pic sprite.Picture, centre image.Point) {
	if pic.Name == sprite.Number {
		return // it would only hide what it is written on
	}
	side, c := max(p.leastDot, p.side), pic.Color
	if pic.Name == level.Rope.String() {
		c = Fade(c, 0.5)
	}
	corner := centre.Sub(image.Pt(side/2, side/2))
	r := image.Rectangle{corner, corner.Add(image.Pt(side, side))}
	if pic.Name == level.Adventurer.String() && p.side >= 4 {
		draw.Draw(p.img, r, p.sprite(sprite.Picture{Name: sprite.Dot, Color: c}), image.Point{}, draw.Over)
	} else {
		Fill(p.img, r, c)
	}
}

func (p *Painter) sprite(pic sprite.Picture) *image.RGBA {
	drawn := p.sprites[pic]
	if drawn == nil {
		drawn = pic.Image(p.side)
		p.sprites[pic] = drawn
	}
	return drawn
}

func (p *Painter) Outline(cells level.Rect, c color.NRGBA, filled bool) {
	r := p.view.Pixels(cells)
	// However small the cells are, an outline stays large enough to find.
	const least = 15
	r = r.Inset(min(0, (max(r.Dx(), r.Dy())-least)/2))
	if filled {
		Fill(p.img, r, Fade(c, outlineFill))
	}
	Frame(p.img, r, min(max(2, (p.side+6)/16), 5), c)
}

// outlineFill is the opacity of the inside of a filled outline.
const outlineFill = 0.16
