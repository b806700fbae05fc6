package widgets

import (
	"image/color"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mazewright/render/depgraph"
	"mazewright/solver/keys"
)

// Graph draws a dependency graph, with one node and its edges lit.
type Graph struct {
	widget.BaseWidget
	pointed func(*keys.Node) // with nil when the mouse leaves a node
	tapped  func(*keys.Node)

	layout       *depgraph.Layout
	hovered, lit int // nodes, or -1
	shapes       *fyne.Container
}

// NewGraph returns an empty graph.
func NewGraph(pointed, tapped func(*keys.Node)) *Graph {
	g := &Graph{pointed: pointed, tapped: tapped, layout: new(depgraph.Layout), hovered: -1, lit: -1, shapes: container.NewWithoutLayout()}
	g.ExtendBaseWidget(g)
	return g
}

// SetLayout shows another graph.
func (g *Graph) SetLayout(l *depgraph.Layout) {
	g.hover(-1)
	g.layout, g.lit = l, -1
	g.Refresh()
}

// Light lights a node, or none for -1, while the mouse is on no other.
func (g *Graph) Light(node int) {
	if node != g.lit {
		g.lit = node
		g.Refresh()
	}
}

func (g *Graph) hover(node int) {
	if node == g.hovered {
		return
	}
	g.hovered = node
	if node >= 0 {
		g.pointed(&g.layout.Nodes[node].Node)
	} else {
		g.pointed(nil)
	}
	g.Refresh()
}

func (g *Graph) nodeAt(p fyne.Position) int {
	p = p.Subtract(g.shapes.Position())
	if node, ok := g.layout.NodeAt(depgraph.Point(p)); ok {
		return node
	}
	return -1
}

// MouseIn is part of [desktop.Hoverable].
func (g *Graph) MouseIn(e *desktop.MouseEvent) { g.MouseMoved(e) }

// MouseMoved is part of [desktop.Hoverable].
func (g *Graph) MouseMoved(e *desktop.MouseEvent) { g.hover(g.nodeAt(e.Position)) }

// MouseOut is part of [desktop.Hoverable].
func (g *Graph) MouseOut() { g.hover(-1) }

// Tapped is part of [fyne.Tappable].
func (g *Graph) Tapped(e *fyne.PointEvent) {
	if node := g.nodeAt(e.Position); node >= 0 {
		g.tapped(&g.layout.Nodes[node].Node)
	}
}

// CreateRenderer is part of [fyne.Widget].
func (g *Graph) CreateRenderer() fyne.WidgetRenderer {
	r := graphRenderer{widget.NewSimpleRenderer(g.shapes), g}
	r.Refresh()
	return r
}

type graphRenderer struct {
	fyne.WidgetRenderer
	g *Graph
}

func (r graphRenderer) MinSize() fyne.Size { return fyne.NewSize(r.g.layout.Width, r.g.layout.Height) }

func (r graphRenderer) Layout(size fyne.Size) {
	r.g.shapes.Resize(r.MinSize())
	r.g.shapes.Move(fyne.NewPos(max(0, size.Width-r.g.layout.Width)/2, 0))
}

func (r graphRenderer) Refresh() {
	g, colors := r.g, Colors()
	lit := g.lit
	if g.hovered >= 0 {
		lit = g.hovered
	}
	var shapes []fyne.CanvasObject
	for _, edge := range g.layout.Edges {
		ink := colors.Faint
		if edge.From == lit || edge.To == lit {
			ink = colors.Accent
		}
		for i, to := range edge.Points[1:] {
			shapes = appendLine(shapes, edge.Points[i], to, ink, edge.Dashed)
		}
		base := edge.Points[len(edge.Points)-1]
		for _, from := range []depgraph.Point{base, edge.Arrow[1], edge.Arrow[2]} {
			shapes = appendLine(shapes, from, edge.Arrow[0], ink, false)
		}
	}
	for i, node := range g.layout.Nodes {
		fill, outline, ink := node.Colors(colors)
		box := &canvas.Rectangle{FillColor: fill, StrokeColor: outline, StrokeWidth: depgraph.LineWidth, CornerRadius: node.Radius}
		if i == lit {
			box.StrokeColor, box.StrokeWidth = colors.Ink, 2
		}
		label := &canvas.Text{Text: node.Label, Color: ink, TextSize: depgraph.TextSize, TextStyle: fyne.TextStyle{Bold: true}, Alignment: fyne.TextAlignCenter}
		for _, shape := range []fyne.CanvasObject{box, label} {
			shape.Resize(fyne.NewSize(node.Width, node.Height))
			shape.Move(fyne.NewPos(node.Center.X-node.Width/2, node.Center.Y-node.Height/2))
		}
		shapes = append(shapes, box, label)
	}
	r.Layout(g.Size())
	SetObjects(g.shapes, shapes...)
}

func appendLine(shapes []fyne.CanvasObject, from, to depgraph.Point, ink color.NRGBA, dashed bool) []fyne.CanvasObject {
	const dashPeriod = 8
	pieces, drawn := 1, float32(1)
	if dashed {
		pieces, drawn = max(1, int(math.Hypot(float64(to.X-from.X), float64(to.Y-from.Y))/dashPeriod)), 0.6
	}
	along := func(piece float32) fyne.Position {
		share := piece / float32(pieces)
		return fyne.NewPos(from.X+(to.X-from.X)*share, from.Y+(to.Y-from.Y)*share)
	}
	for i := range pieces {
		shapes = append(shapes, &canvas.Line{Position1: along(float32(i)), Position2: along(float32(i) + drawn), StrokeColor: ink, StrokeWidth: depgraph.LineWidth})
	}
	return shapes
}
