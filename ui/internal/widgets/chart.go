package widgets

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/render"
)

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
