package widgets

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/render"
	"mazewright/level"
)

// Picture shows a whole scene, small: a thumbnail, or one cell of a palette or a legend.
type Picture struct {
	widget.BaseWidget
	scene   render.Scene
	size    fyne.Size
	painter render.Painter
}

// NewPicture returns an empty picture of the given least size.
func NewPicture(width, height float32) *Picture {
	p := &Picture{size: fyne.NewSize(width, height)}
	p.ExtendBaseWidget(p)
	return p
}

// NewTilePicture returns a picture of one tile.
func NewTilePicture(side float32, t level.Tile) *Picture {
	p := NewPicture(side, side)
	p.SetTile(t)
	return p
}

// NewMarkPicture returns a picture of one mark.
func NewMarkPicture(side float32, m level.Mark) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.scene.Level, _ = p.scene.Level.WithMarks(m, []level.Cell{{}}) // the one cell is on the grid
	return p
}

// NewShadePicture returns a picture of shaded floor.
func NewShadePicture(side float32, shade render.Shade) *Picture {
	p := NewTilePicture(side, level.Floor)
	p.scene.Shading = &render.Shading{Rows: 1, Cols: 1, Index: []uint8{0}, Shades: []render.Shade{shade}}
	return p
}

// SetTile shows one tile.
func (p *Picture) SetTile(t level.Tile) {
	if l := p.scene.Level; l == nil || l.At(level.Cell{}) != t {
		l, _ = level.New(1, 1) // an allowed size
		p.SetLevel(l.With(level.Cell{}, t))
	}
}

// SetLevel shows a level, or nothing if it is nil.
func (p *Picture) SetLevel(l *level.Level) {
	if l != p.scene.Level {
		p.SetScene(render.Scene{Level: l})
	}
}

// SetScene shows a scene, in the theme in use.
func (p *Picture) SetScene(s render.Scene) {
	p.scene = s
	p.Refresh()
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
	colors.Backdrop, colors.Frame = color.NRGBA{}, render.Mix(colors.Frame, colors.Backdrop, 0.45)
	p.scene.Theme = &colors
	p.painter.Paint(img, &p.scene, render.Fit(p.scene.Level, img.Rect.Inset(1), float64(height)))
	return img
}

// Chart plots a count against the seconds of a plan, with the present second marked.
type Chart struct {
	widget.BaseWidget
	OnChosen func(second int)
	values   []int
	at       int
}

// NewChart returns an empty chart.
func NewChart(chosen func(second int)) *Chart {
	c := &Chart{OnChosen: chosen}
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the counts, which must not change afterwards, and the marked second.
func (c *Chart) Set(values []int, at int) {
	if len(values) != len(c.values) || len(values) > 0 && &values[0] != &c.values[0] || at != c.at {
		c.values, c.at = values, at
		c.Refresh()
	}
}

// Tapped is part of [fyne.Tappable].
func (c *Chart) Tapped(e *fyne.PointEvent) {
	c.OnChosen(int(e.Position.X / c.Size().Width * float32(len(c.values))))
}

// CreateRenderer is part of [fyne.Widget].
func (c *Chart) CreateRenderer() fyne.WidgetRenderer {
	raster := newRaster(c.paint)
	raster.SetMinSize(fyne.NewSize(0, 48))
	return widget.NewSimpleRenderer(raster)
}

func (c *Chart) paint(width, height int) image.Image {
	img, colors := image.NewRGBA(image.Rect(0, 0, width, height)), Colors()
	back := color.NRGBAModel.Convert(theme.Color(theme.ColorNameDisabledButton)).(color.NRGBA)
	render.Fill(img, img.Rect, back)
	if len(c.values) == 0 {
		return img
	}
	bar := func(second int, strength float32) {
		left, right := second*width/len(c.values), (second+1)*width/len(c.values)
		if right-left > 4 {
			right--
		}
		top := (height - 2) - (height-2)*c.values[second]/max(1, c.values[0])
		render.Fill(img, image.Rect(left, top, max(right, left+1), height), render.Mix(back, colors.Accent, strength))
	}
	for second := range c.values {
		bar(second, 0.35)
	}
	bar(min(c.at, len(c.values)-1), 1)
	return img
}
