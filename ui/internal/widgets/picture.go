package widgets

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/render"
)

// Picture shows a whole scene, small: a thumbnail, or one cell of a palette or a legend.
type Picture struct {
	widget.BaseWidget
	scene   render.Scene
	mark    *level.Mark    // drawn on the first cell
	sprite  sprite.Picture // likewise, if it has a name
	size    fyne.Size
	painter render.Painter
	painted image.Point  // its size in pixels
	zoomed  *render.View // nil while all of it shows
}

// NewPicture returns an empty picture of the given least size.
func NewPicture(width, height float32) *Picture {
	p := &Picture{size: fyne.NewSize(width, height)}
	p.ExtendBaseWidget(p)
	return p
}

// NewTilePicture returns a picture of one built-in tile.
func NewTilePicture(side float32, t level.Tile) *Picture {
	p := NewPicture(side, side)
	p.SetTile(t)
	return p
}

// NewMarkPicture returns a picture of one mark.
func NewMarkPicture(side float32, m level.Mark) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.mark = &m
	return p
}

// NewSpritePicture returns a picture of one drawing on floor.
func NewSpritePicture(side float32, drawing sprite.Picture) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.sprite = drawing
	return p
}

// NewPictureOf returns a picture of any tile of l.
func NewPictureOf(side float32, l *level.Level, t level.Tile) *Picture {
	if l.Kind(t).Own == nil {
		return NewTilePicture(side, t)
	}
	return NewSpritePicture(side, sprite.OfTiles(l)[t])
}

// SetSprite changes the drawing.
func (p *Picture) SetSprite(drawing sprite.Picture) {
	if drawing != p.sprite {
		p.sprite = drawing
		p.Refresh()
	}
}

// NewShadePicture returns a picture of shaded floor.
func NewShadePicture(side float32, shade render.Shade) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.scene.Shading = &render.Shading{Rows: 1, Cols: 1, Index: []uint8{0}, Shades: []render.Shade{shade}}
	return p
}

// NewRingPicture returns a picture of a cell that is ringed for attention.
func NewRingPicture(side float32) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.scene.Spots = []render.Spot{{Cells: []level.Cell{{}}, Color: render.Light.Alert}}
	return p
}

// SetTile shows one built-in tile.
func (p *Picture) SetTile(t level.Tile) {
	if l := p.scene.Level; l == nil || l.At(level.Cell{}) != t {
		l, _ = level.New(1, 1) // an allowed size
		p.SetLevel(l.With(level.Cell{}, t))
	}
}

// SetLevel shows a level, or nothing if it is nil.
func (p *Picture) SetLevel(l *level.Level) {
	if l != p.scene.Level {
		p.scene.Level = l
		p.Refresh()
	}
}

// CreateRenderer is part of [fyne.Widget].
func (p *Picture) CreateRenderer() fyne.WidgetRenderer {
	raster := newRaster(p.paint)
	raster.SetMinSize(p.size)
	return widget.NewSimpleRenderer(raster)
}

func newRaster(paint func(width, height int) image.Image) *canvas.Raster {
	raster := canvas.NewRaster(paint)
	raster.ScaleMode = canvas.ImageScalePixels
	return raster
}

func (p *Picture) paint(width, height int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	if p.scene.Level == nil {
		return img
	}
	colors := *Colors()
	colors.Backdrop, colors.Frame = color.NRGBA{}, sprite.Mix(colors.Frame, colors.Backdrop, 0.45)
	p.scene.Theme = &colors
	if p.mark != nil {
		p.scene.Figures = []render.Figure{colors.Mark(*p.mark)}
	}
	p.painted = img.Rect.Max
	p.painter.Paint(img, &p.scene, p.view())
	if p.sprite.Name != "" {
		p.painter.Picture(p.sprite, 0, 0)
	}
	return img
}

func (p *Picture) view() render.View {
	if p.zoomed != nil {
		return *p.zoomed
	}
	return render.Fit(p.scene.Level, image.Rectangle{Max: p.painted}.Inset(1), float64(p.painted.Y))
}
