package depgraph

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"mazewright/internal/sprite"
	"mazewright/render"
	"mazewright/solver/keys"
)

// WriteSVG draws a graph. title is the level's name, and may be empty.
func WriteSVG(w io.Writer, d *keys.Dependencies, title string) error {
	const (
		scale      = 1.5 // pixels to a unit
		lineHeight = 22
		legendSize = 10
		// An estimate, to squeeze a long title into the picture.
		letterWidth = 0.62 * TextSize
	)
	l, theme := Arrange(d), render.Light
	var top float32
	if title != "" {
		top = lineHeight + margin
	}
	height := top + l.Height + lineHeight
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 %.1f %.1f %.1f" font-family="sans-serif" font-size="%d" text-anchor="middle">`+"\n",
		scale*l.Width, scale*height, 0-top, l.Width, height, TextSize)
	if title != "" {
		fmt.Fprintf(&svg, "<title>%s</title>\n", xmlText(title))
	}
	fmt.Fprintf(&svg, `<rect y="%.1f" width="%.1f" height="%.1f" fill="%s"/>`+"\n", 0-top, l.Width, height, sprite.Hex(theme.Floor))
	if title != "" {
		size := TextSize * min(1, (l.Width-2*margin)/(letterWidth*float32(len([]rune(title)))))
		fmt.Fprintf(&svg, `<text x="%.1f" y="%d" font-size="%.1f" font-weight="bold" fill="%s">%s</text>`+"\n",
			l.Width/2, -margin, size, sprite.Hex(theme.Ink), xmlText(title))
	}
	for _, e := range l.Edges {
		dashes := ""
		if e.Dashed {
			dashes = ` stroke-dasharray="4 3"`
		}
		fmt.Fprintf(&svg, `<polyline points="%s" fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"%s/><polygon points="%s" fill="%[2]s"/>`+"\n",
			svgPoints(e.Points), sprite.Hex(theme.Faint), LineWidth, dashes, svgPoints(e.Arrow[:]))
	}
	for _, n := range l.Nodes {
		const baselineDrop = 0.35 * TextSize
		fill, outline, text := n.Colors(theme)
		fmt.Fprintf(&svg, `<g><title>%s</title><rect x="%.1f" y="%.1f" width="%g" height="%g" rx="%g" fill="%s" stroke="%s" stroke-width="%g"/>`,
			xmlText(n.Sentence), n.Center.X-n.Width/2, n.Center.Y-n.Height/2, n.Width, n.Height, n.Radius, sprite.Hex(fill), sprite.Hex(outline), LineWidth)
		fmt.Fprintf(&svg, `<text x="%.1f" y="%.1f" font-weight="bold" fill="%s">%s</text></g>`+"\n", n.Center.X, n.Center.Y+baselineDrop, sprite.Hex(text), xmlText(n.Label))
	}
	fmt.Fprintf(&svg, `<text x="%.1f" y="%.1f" font-size="%d" fill="%s">%s</text>`+"\n</svg>\n",
		l.Width/2, l.Height+lineHeight-margin, legendSize, sprite.Hex(theme.Faint), Legend)
	_, err := svg.WriteTo(w)
	return err
}

func svgPoints(points []Point) string {
	pairs := make([]string, len(points))
	for i, p := range points {
		pairs[i] = fmt.Sprintf("%.1f,%.1f", p.X, p.Y)
	}
	return strings.Join(pairs, " ")
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
