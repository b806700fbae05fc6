// Package depgraph lays out a key maze's dependency graph, and writes it as SVG and Graphviz DOT.
//
// The graph flows from the start at the top to the exit at the bottom. A node needs every solid
// arrow that enters it; an "or" node needs any one of its dashed arrows.
package depgraph

import (
	"image/color"
	"math"
	"slices"
	"unicode/utf8"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
)

// Legend says how to read the graph.
const Legend = "Solid arrows: all are needed. Dashed: any one."

// Sizes, in the layout's units.
const (
	panelWidth = 280 // a layout is wider only if it cannot fit
	TextSize   = 13  // of the labels
	LineWidth  = 1.4

	nodeHeight = 22
	rowGap     = 19
	margin     = 8
	arrowSize  = 7
)

// Point is a position, with Y growing downwards.
type Point struct{ X, Y float32 }

// Node is a box with rounded corners. Doors, locks and gates are square and keys are round.
type Node struct {
	keys.Node
	Center                Point
	Width, Height, Radius float32
}

// Edge is a line that passes through no node.
type Edge struct {
	keys.Edge
	Points []Point  // from the edge of one node to the base of the arrowhead
	Arrow  [3]Point // the head, with its tip first
	Dashed bool     // it is one of several, of which any will do
}

// Layout places the nodes and edges of a graph, which keep their indexes.
type Layout struct {
	Width, Height float32
	Nodes         []Node
	Edges         []Edge
}

// Arrange lays a graph out. One graph always gets the same layout.
func Arrange(d *keys.Dependencies) *Layout {
	l := &Layout{Nodes: make([]Node, len(d.Nodes))}
	for i, n := range d.Nodes {
		l.Nodes[i] = shaped(n)
	}
	downward := breakCycles(d)
	s := newLayering(l.Nodes, downward, assignRows(d, downward))
	s.reduceCrossings()
	l.Width = s.place()
	l.Height = rowCenter(len(s.rows)-1) + nodeHeight/2 + margin
	for i := range l.Nodes {
		l.Nodes[i].Center = Point{s.slots[i].x, rowCenter(s.slots[i].row)}
	}
	for i, e := range d.Edges {
		l.Edges = append(l.Edges, l.route(e, s.chains[i], downward[i] != e))
	}
	return l
}

func shaped(n keys.Node) Node {
	const mostLetters, letterWidth = 14, 8
	if label := []rune(n.Label); len(label) > mostLetters {
		n.Label = string(label[:mostLetters-1]) + "…"
	}
	box := Node{Node: n, Width: nodeHeight, Height: nodeHeight, Radius: nodeHeight / 2}
	if letters := utf8.RuneCountInString(n.Label); letters > 1 {
		box.Width = float32(max(32, 10+letterWidth*letters))
	}
	if n.Kind == keys.DoorNode {
		box.Radius = 3
	}
	return box
}

func rowCenter(row int) float32 { return margin + nodeHeight/2 + float32(row)*(nodeHeight+rowGap) }

// route runs straight down through each row and slants only between rows.
func (l *Layout) route(e keys.Edge, chain []*slot, upward bool) Edge {
	var aside float32
	if upward {
		aside = arrowSize // clear of the edge that closes the cycle
	}
	var points []Point
	for i, s := range chain {
		if i > 0 {
			points = append(points, Point{s.x + aside, rowCenter(s.row) - nodeHeight/2})
		}
		if i < len(chain)-1 {
			points = append(points, Point{s.x + aside, rowCenter(s.row) + nodeHeight/2})
		}
	}
	if upward {
		slices.Reverse(points)
	}
	// Arrows that meet at a node land side by side, each towards where it comes from.
	tip, from := &points[len(points)-1], points[len(points)-2]
	if !upward {
		reach := l.Nodes[e.To].Width / 4
		tip.X += min(max((from.X-tip.X)/5, -reach), reach)
	}
	length := float32(math.Hypot(float64(tip.X-from.X), float64(tip.Y-from.Y)))
	dx, dy := (tip.X-from.X)/length*arrowSize, (tip.Y-from.Y)/length*arrowSize
	base := Point{tip.X - dx, tip.Y - dy}
	const spread = 0.45
	arrow := [3]Point{*tip, {base.X - dy*spread, base.Y + dx*spread}, {base.X + dy*spread, base.Y - dx*spread}}
	*tip = base
	return Edge{e, points, arrow, l.Nodes[e.To].Kind == keys.ChoiceNode}
}

// NodeAt returns the index of the node under a point.
func (l *Layout) NodeAt(p Point) (int, bool) {
	i := slices.IndexFunc(l.Nodes, func(n Node) bool {
		dx, dy := p.X-n.Center.X, p.Y-n.Center.Y
		return max(dx, -dx) <= n.Width/2 && max(dy, -dy) <= n.Height/2
	})
	return i, i >= 0
}

// Colors returns how a node looks in a theme. One that play never gets to is hollow, with a warning outline.
func (n Node) Colors(theme *render.Theme) (fill, outline, text color.NRGBA) {
	white, letter := sprite.RGB(0xffffff), sprite.LetterColor(n.Tile.Letter()%level.LetterCount)
	switch {
	case n.Blocked:
		return theme.Floor, theme.Alert, theme.Alert
	case n.Kind == keys.DoorNode && n.Tile.Kind().Lettered:
		return letter, letter, white
	case n.Tile.Kind().Lettered:
		return sprite.Mix(theme.Floor, letter, 0.2), letter, theme.Ink
	case n.Kind == keys.ChoiceNode:
		return theme.Floor, theme.Faint, theme.Ink
	case n.Kind == keys.KeyNode, n.Kind == keys.DoorNode, n.Kind == keys.TreasureNode, n.Kind == keys.StairsNode:
		return sprite.Mix(theme.Floor, theme.Ink, 0.12), theme.Ink, theme.Ink
	}
	return theme.Ink, theme.Ink, theme.Backdrop
}
