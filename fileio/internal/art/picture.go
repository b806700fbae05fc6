// Package art draws a game's map from the game's own images, at any zoom.
//
// A [Picture] is a display list of sprites, indexed by blocks of cells, so that drawing costs what is in view.
// It scales each sprite once for a zoom, and keeps its last frame, so that a pan draws only the strips that are new.
package art

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/draw"
)

const (
	blockSide = 16      // in cells
	maxStamps = 8 << 20 // in all blocks; they take 12 bytes each

	maxRasterPixels = 512 * 512 // a larger sprite is scaled only where it shows
	maxCachedPixels = 16 << 20
)

// Backdrop shows where a map has nothing.
var Backdrop = color.NRGBA{0x8c, 0x91, 0x9a, 0xff}

// Picture is the look of a grid. Once it is built, it is safe for concurrent use.
type Picture struct {
	Offset Point // added to the positions of the sprites that are boxedSprite from now on

	cells, grid image.Point // its size, in cells and in blocks
	sprites     []boxedSprite
	ids         map[Sprite]SpriteID
	blocks      [][]stamp // each from the bottom up
	stamps      int

	mutex  sync.Mutex
	side   float64
	frame  *image.RGBA // with the grid's corner at zero
	cached int         // pixels in the sprites' rasters
}

// SpriteID names a sprite of a picture. Zero names none.
type SpriteID int32

type boxedSprite struct {
	Sprite
	low, size Point // of the box around it
	raster    *raster
}

// stamp is a sprite whose box has its corner at x, y.
type stamp struct {
	id   SpriteID
	x, y float32
}

// NewPicture returns an empty picture of a grid.
func NewPicture(rows, cols int) *Picture {
	grid := image.Pt(cols+blockSide-1, rows+blockSide-1).Div(blockSide)
	return &Picture{
		cells: image.Pt(cols, rows), grid: grid, blocks: make([][]stamp, grid.X*grid.Y),
		sprites: make([]boxedSprite, 1), ids: map[Sprite]SpriteID{}, frame: new(image.RGBA),
	}
}

// Sprite returns the name of s, or zero if it would not show.
func (p *Picture) Sprite(s Sprite) SpriteID {
	low, high := s.extent()
	const least, most = 1e-3, 1e5 // in cells
	if size := high.Sub(low); s.Rect.Empty() || s.Tint.A == 0 || !(min(size.X, size.Y) > least && max(size.X, size.Y) < most) {
		return 0
	}
	if p.ids[s] == 0 {
		p.ids[s] = SpriteID(len(p.sprites))
		p.sprites = append(p.sprites, boxedSprite{Sprite: s, low: low, size: high.Sub(low)})
	}
	return p.ids[s]
}

// Place puts a sprite on top of the others, with its clip's top left corner at a position in cells.
func (p *Picture) Place(id SpriteID, corner Point) {
	if id == 0 || p.Full() {
		return
	}
	low := corner.Add(p.Offset).Add(p.sprites[id].low)
	blocks := p.blocksAt(low, low.Add(p.sprites[id].size))
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for i := y*p.grid.X + blocks.Min.X; i < y*p.grid.X+blocks.Max.X; i++ {
			p.blocks[i] = append(p.blocks[i], stamp{id, float32(low.X), float32(low.Y)})
		}
	}
	p.stamps += max(1, blocks.Dx()*blocks.Dy())
}

// Repeat fills the box between two corners with a sprite, of which one copy is at corner. Along an axis
// on which the box has no extent, there is only that one.
func (p *Picture) Repeat(id SpriteID, corner, low, high Point) {
	size := p.sprites[id].size
	span := func(at, step, low, high float64) (first, end float64) {
		if low == high {
			return at, at + step/2
		}
		return at + step*math.Floor((low-at)/step), high
	}
	left, right := span(corner.X, size.X, low.X, high.X)
	top, bottom := span(corner.Y, size.Y, low.Y, high.Y)
	if id == 0 || !((right-left)/size.X*(bottom-top)/size.Y < maxStamps) {
		return
	}
	for row := 0.0; top+row*size.Y < bottom && !p.Full(); row++ {
		for col := 0.0; left+col*size.X < right && !p.Full(); col++ {
			p.Place(id, Point{left + col*size.X, top + row*size.Y})
		}
	}
}

// Bounds returns the corners of the grid, as positions for [Picture.Place].
func (p *Picture) Bounds() (low, high Point) { return Point{}.Sub(p.Offset), Pt(p.cells).Sub(p.Offset) }

// Full reports whether the picture has reached its limit, and so has left sprites out.
func (p *Picture) Full() bool { return p.stamps >= maxStamps }

// HasImages reports whether the picture has more than plain colours.
func (p *Picture) HasImages() bool {
	for _, s := range p.sprites[1:] {
		if s.Clip != Solid {
			return true
		}
	}
	return false
}

func (p *Picture) blocksAt(low, high Point) image.Rectangle {
	low, high = low.Scale(1.0/blockSide), high.Scale(-1.0/blockSide)
	return image.Rectangle{image.Pt(Floor(low.X), Floor(low.Y)), image.Pt(-Floor(high.X), -Floor(high.Y))}.Intersect(image.Rectangle{Max: p.grid})
}

// Draw covers all of img, with the grid's corner at origin and side pixels to a cell.
func (p *Picture) Draw(img *image.RGBA, origin image.Point, side float64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	view := &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: img.Rect.Sub(origin)}
	all, kept := view.Rect, view.Rect.Intersect(p.frame.Rect)
	if side != p.side {
		p.side, kept = side, image.Rectangle{}
		p.dropRasters()
	}
	if kept.Empty() {
		kept = image.Rectangle{all.Min, all.Min}
	}
	draw.Copy(view, kept.Min, p.frame, kept, draw.Src, nil)
	if kept == all {
		return
	}
	p.paint(view, image.Rect(all.Min.X, all.Min.Y, all.Max.X, kept.Min.Y))
	p.paint(view, image.Rect(all.Min.X, kept.Max.Y, all.Max.X, all.Max.Y))
	p.paint(view, image.Rect(all.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y))
	p.paint(view, image.Rect(kept.Max.X, kept.Min.Y, all.Max.X, kept.Max.Y))
	if p.frame.Rect.Size() != all.Size() {
		p.frame = image.NewRGBA(all)
	}
	p.frame.Rect = all
	draw.Copy(p.frame, all.Min, view, all, draw.Src, nil)
}

func (p *Picture) dropRasters() {
	p.cached = 0
	for i := range p.sprites {
		p.sprites[i].raster = nil
	}
}

// pixel returns the first pixel whose centre is past a position.
func (p *Picture) pixel(x, y float64) image.Point {
	return image.Pt(int(math.Ceil(x*p.side-0.5)), int(math.Ceil(y*p.side-0.5)))
}

func (p *Picture) paint(view *image.RGBA, area image.Rectangle) {
	if area.Empty() {
		return
	}
	draw.Draw(view, area, image.NewUniform(Backdrop), image.Point{}, draw.Src)
	blocks := p.blocksAt(Pt(area.Min).Scale(1/p.side), Pt(area.Max).Scale(1/p.side))
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			left, top := float64(x*blockSide), float64(y*blockSide)
			clip := image.Rectangle{p.pixel(left, top), p.pixel(left+blockSide, top+blockSide)}.Intersect(area)
			for _, s := range p.blocks[y*p.grid.X+x] {
				p.paintStamp(view, clip, s)
			}
		}
	}
}

func (p *Picture) paintStamp(view *image.RGBA, clip image.Rectangle, at stamp) {
	s, x, y := &p.sprites[at.id], float64(at.x), float64(at.y)
	corner := p.pixel(x, y)
	shown := image.Rectangle{corner, p.pixel(x+s.size.X, y+s.size.Y)}.Intersect(clip)
	if shown.Empty() {
		return
	}
	if s.raster == nil {
		// Rounded up, so that neighbours leave no seam where cells differ by a pixel.
		size := image.Pt(int(math.Ceil(s.size.X*p.side-1e-6)), int(math.Ceil(s.size.Y*p.side-1e-6)))
		if size.X*size.Y > maxRasterPixels {
			s.rasterize(size, shown.Sub(corner), draw.ApproxBiLinear).drawOn(view, shown, shown.Min.Sub(corner))
			return
		}
		if p.cached > maxCachedPixels {
			p.dropRasters()
		}
		s.raster, p.cached = s.rasterize(size, image.Rectangle{Max: size}, draw.BiLinear), p.cached+size.X*size.Y
	}
	shown.Max = image.Pt(min(shown.Max.X, corner.X+s.raster.Rect.Max.X), min(shown.Max.Y, corner.Y+s.raster.Rect.Max.Y))
	if !shown.Empty() {
		s.raster.drawOn(view, shown, shown.Min.Sub(corner))
	}
}
