package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Point is one count of a [Curve]. The line passes by one that is 0.
type Point struct {
	Value int
	Color fyne.ThemeColorName
}

// Curve is a [Chart] that joins its counts with a line, and colours each.
type Curve struct {
	Chart
	points []Point
}

// NewCurve returns an empty curve.
func NewCurve(chosen, pointed func(point int)) *Curve {
	c := &Curve{Chart: Chart{OnChosen: chosen, OnPointed: pointed}}
	c.ExtendBaseWidget(c)
	return c
}

// Set changes the points, which must not change afterwards, and the marked one.
func (c *Curve) Set(points []Point, at int) {
	if slices.Equal(points, c.points) && at == c.at {
		return
	}
	c.points, c.at, c.values = points, at, nil
	for _, p := range points {
		c.values = append(c.values, p.Value)
	}
	c.Refresh()
}

// CreateRenderer is part of [fyne.Widget].
func (c *Curve) CreateRenderer() fyne.WidgetRenderer {
	shapes := container.NewWithoutLayout()
	return curveRenderer{widget.NewSimpleRenderer(Sized(0, 84, container.NewStack(NewTint(theme.ColorNameForeground, 0.05), shapes))), c, shapes}
}

type curveRenderer struct {
	fyne.WidgetRenderer
	curve  *Curve
	shapes *fyne.Container
}

func (r curveRenderer) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.Refresh()
}

func (r curveRenderer) Refresh() {
	const margin = 8
	c, size := r.curve, r.curve.Size()
	if len(c.points) == 0 {
		return
	}
	pitch, highest := size.Width/float32(len(c.points)), float32(max(1, slices.Max(c.values)))
	var lines, dots []fyne.CanvasObject
	var last fyne.Position
	for i, p := range c.points {
		at, radius := fyne.NewPos((float32(i)+0.5)*pitch, size.Height-margin-(size.Height-2*margin)*float32(p.Value)/highest), max(1.5, min(3.5, pitch/2))
		dot := canvas.NewCircle(theme.Color(p.Color))
		if i == c.at {
			radius, dot.StrokeColor, dot.StrokeWidth = 6, theme.Color(theme.ColorNameForeground), 2
		}
		dot.Position1, dot.Position2 = at.SubtractXY(radius, radius), at.AddXY(radius, radius)
		if dots = append(dots, dot); p.Value == 0 {
			continue
		}
		if !last.IsZero() {
			lines = append(lines, &canvas.Line{Position1: last, Position2: at, StrokeColor: theme.Color(Faint), StrokeWidth: 1.5})
		}
		last = at
	}
	SetObjects(r.shapes, append(lines, dots...)...)
}
