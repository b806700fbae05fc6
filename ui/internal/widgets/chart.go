package widgets

import (
	"image"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/sprite"
	"mazewright/render"
)

// Chart is a bar for each of some counts, with one of them marked.
type Chart struct {
	widget.BaseWidget
	OnChosen  func(bar int)
	OnPointed func(bar int) // if set, hears of the bar under the pointer, and of -1 when that leaves
	values    []int
	at        int
}

// NewChart returns an empty chart.
func NewChart(chosen func(bar int)) *Chart {
	c := &Chart{OnChosen: chosen}
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the counts, which must not change afterwards, and the marked bar.
func (c *Chart) Set(values []int, at int) {
	if len(values) != len(c.values) || len(values) > 0 && &values[0] != &c.values[0] || at != c.at {
		c.values, c.at = values, at
		c.Refresh()
	}
}

// Tapped is part of [fyne.Tappable].
func (c *Chart) Tapped(e *fyne.PointEvent) { c.OnChosen(c.barAt(e.Position)) }

func (c *Chart) barAt(p fyne.Position) int { return int(p.X / c.Size().Width * float32(len(c.values))) }

// MouseIn is part of [desktop.Hoverable].
func (c *Chart) MouseIn(e *desktop.MouseEvent) { c.MouseMoved(e) }

// MouseMoved is part of [desktop.Hoverable].
func (c *Chart) MouseMoved(e *desktop.MouseEvent) { c.point(c.barAt(e.Position)) }

// MouseOut is part of [desktop.Hoverable].
func (c *Chart) MouseOut() { c.point(-1) }

func (c *Chart) point(bar int) {
	if c.OnPointed != nil {
		c.OnPointed(bar)
	}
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
	highest := max(1, slices.Max(c.values))
	bar := func(i int, strength float32) {
		left, right := i*width/len(c.values), (i+1)*width/len(c.values)
		if right-left > 4 {
			right--
		}
		top := (height - 2) - (height-2)*c.values[i]/highest
		render.Fill(img, image.Rect(left, top, max(right, left+1), height), sprite.Mix(back, colors.Accent, strength))
	}
	for i := 0; i < len(c.values); i += max(1, len(c.values)/max(1, width)) {
		bar(i, 0.35)
	}
	bar(min(c.at, len(c.values)-1), 1)
	return img
}
