package render

import (
	"math"
	"slices"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// point is a position within a cell, whose side is 1.
type point struct{ x, y float32 }

// verb is a path command, by its SVG letter.
type verb byte

const (
	moveTo  verb = 'M'
	lineTo  verb = 'L'
	quadTo  verb = 'Q'
	cubicTo verb = 'C'
)

type segment struct {
	verb   verb
	points []point
}

// path is a set of closed outlines, filled by the non-zero rule.
type path []segment

func polygon(corners ...point) path {
	p := path{{moveTo, corners[:1]}}
	for i := 1; i < len(corners); i++ {
		p = append(p, segment{lineTo, corners[i : i+1]})
	}
	return p
}

// roundedBox has corners of radius top and bottom. It winds clockwise.
func roundedBox(x0, y0, x1, y1, top, bottom float32) path {
	const inset = 1 - 0.5523 // where the control points of a quarter circle fall
	t, b := top*inset, bottom*inset
	return path{
		{moveTo, []point{{x0 + top, y0}}},
		{lineTo, []point{{x1 - top, y0}}},
		{cubicTo, []point{{x1 - t, y0}, {x1, y0 + t}, {x1, y0 + top}}},
		{lineTo, []point{{x1, y1 - bottom}}},
		{cubicTo, []point{{x1, y1 - b}, {x1 - b, y1}, {x1 - bottom, y1}}},
		{lineTo, []point{{x0 + bottom, y1}}},
		{cubicTo, []point{{x0 + b, y1}, {x0, y1 - b}, {x0, y1 - bottom}}},
		{lineTo, []point{{x0, y0 + top}}},
		{cubicTo, []point{{x0, y0 + t}, {x0 + t, y0}, {x0 + top, y0}}},
	}
}

func disc(x, y, r float32) path { return roundedBox(x-r, y-r, x+r, y+r, r, r) }

// stroke is a line with round ends through the given points.
func stroke(width float32, through ...point) path {
	var p path
	for i, to := range through[1:] {
		from, r := through[i], width/2
		dx, dy := to.x-from.x, to.y-from.y
		length := float32(math.Hypot(float64(dx), float64(dy)))
		cos, sin := dx/length, dy/length
		p = append(p, roundedBox(-r, -r, length+r, r, r, r).mapped(func(q point) point {
			return point{from.x + q.x*cos - q.y*sin, from.y + q.x*sin + q.y*cos}
		})...)
	}
	return p
}

func (p path) mapped(move func(point) point) path {
	moved := make(path, len(p))
	for i, s := range p {
		moved[i] = segment{s.verb, slices.Clone(s.points)}
		for j, q := range s.points {
			moved[i].points[j] = move(q)
		}
	}
	return moved
}

var boldFont = sync.OnceValue(func() *sfnt.Font { return mustParse(gobold.TTF) })

func mustParse(ttf []byte) *sfnt.Font {
	f, err := sfnt.Parse(ttf)
	if err != nil {
		panic("render: the embedded font is damaged: " + err.Error())
	}
	return f
}

// lettering returns the outlines of text, em high, with its ink centred on a point.
// Outlines look the same in every SVG viewer, which a named font would not.
func lettering(text string, centre point, em float32) path {
	const units = 1024
	var (
		p      path
		buffer sfnt.Buffer
		pen    fixed.Int26_6
		ink    fixed.Rectangle26_6
	)
	for _, r := range text {
		glyph, _ := boldFont().GlyphIndex(&buffer, r)
		advance, _ := boldFont().GlyphAdvance(&buffer, glyph, units, font.HintingNone)
		outline, _ := boldFont().LoadGlyph(&buffer, glyph, units, nil)
		ink = ink.Union(outline.Bounds().Add(fixed.Point26_6{X: pen}))
		for _, s := range outline {
			next := segment{verb: [...]verb{moveTo, lineTo, quadTo, cubicTo}[s.Op]}
			for _, arg := range s.Args[:max(1, s.Op)] {
				next.points = append(next.points, point{float32(arg.X + pen), float32(arg.Y)})
			}
			p = append(p, next)
		}
		pen += advance
	}
	midX, midY := float32(ink.Min.X+ink.Max.X)/2, float32(ink.Min.Y+ink.Max.Y)/2
	return p.mapped(func(q point) point {
		return point{centre.x + (q.x-midX)*em/units, centre.y + (q.y-midY)*em/units}
	})
}
