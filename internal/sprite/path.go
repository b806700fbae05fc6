package sprite

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"mazewright/level"
)

// point is a position within a cell, whose side is 1.
type point struct{ x, y float32 }

// segment is a path command, by its SVG letter: M, L, Q or C.
type segment struct {
	verb   byte
	points []point
}

// Path is a set of closed outlines, filled by the non-zero rule.
type Path []segment

// Pen takes the outlines of a path.
type Pen interface {
	MoveTo(x, y float32)
	LineTo(x, y float32)
	QuadTo(x1, y1, x, y float32)
	CubeTo(x1, y1, x2, y2, x, y float32)
	ClosePath()
}

// Trace gives the path to pen, for a cell of side k.
func (p Path) Trace(pen Pen, k float32) {
	for i, s := range p {
		switch q := s.points; s.verb {
		case 'M':
			pen.MoveTo(q[0].x*k, q[0].y*k)
		case 'L':
			pen.LineTo(q[0].x*k, q[0].y*k)
		case 'Q':
			pen.QuadTo(q[0].x*k, q[0].y*k, q[1].x*k, q[1].y*k)
		case 'C':
			pen.CubeTo(q[0].x*k, q[0].y*k, q[1].x*k, q[1].y*k, q[2].x*k, q[2].y*k)
		}
		if i+1 == len(p) || p[i+1].verb == 'M' {
			pen.ClosePath()
		}
	}
}

// svgUnits is the side of a cell in [Path.SVG].
const svgUnits = 1000

// SVG returns the path's data, with 1,000 units to a cell. Whole, relative numbers keep it short.
func (p Path) SVG() string {
	var data []byte
	var from, to image.Point
	for _, s := range p {
		data = append(data, s.verb-'A'+'a')
		for _, q := range s.points {
			to = image.Pt(int(math.Round(float64(q.x*svgUnits))), int(math.Round(float64(q.y*svgUnits))))
			data = fmt.Appendf(data, "%d %d ", to.X-from.X, to.Y-from.Y)
		}
		data, from = data[:len(data)-1], to
	}
	return strings.ReplaceAll(string(data), " -", "-")
}

// polygon takes the x and y of each corner in turn.
func polygon(xy ...float32) Path {
	var p Path
	for corner := range slices.Chunk(xy, 2) {
		p = append(p, segment{'L', []point{{corner[0], corner[1]}}})
	}
	p[0].verb = 'M'
	return p
}

// roundedBox has corners of radius top and bottom. It winds clockwise.
func roundedBox(x0, y0, x1, y1, top, bottom float32) Path {
	const inset = 1 - 0.5523 // where the control points of a quarter circle fall
	t, b := top*inset, bottom*inset
	return Path{
		{'M', []point{{x0 + top, y0}}},
		{'L', []point{{x1 - top, y0}}},
		{'C', []point{{x1 - t, y0}, {x1, y0 + t}, {x1, y0 + top}}},
		{'L', []point{{x1, y1 - bottom}}},
		{'C', []point{{x1, y1 - b}, {x1 - b, y1}, {x1 - bottom, y1}}},
		{'L', []point{{x0 + bottom, y1}}},
		{'C', []point{{x0 + b, y1}, {x0, y1 - b}, {x0, y1 - bottom}}},
		{'L', []point{{x0, y0 + top}}},
		{'C', []point{{x0, y0 + t}, {x0 + t, y0}, {x0 + top, y0}}},
	}
}

func disc(x, y, r float32) Path { return roundedBox(x-r, y-r, x+r, y+r, r, r) }

// ring is a disc with a hole, which the mirrored inner outline cuts.
func ring(x, y, outer, inner float32) Path {
	return append(disc(x, y, outer), disc(x, y, inner).transform(func(q point) point { return point{2*x - q.x, q.y} })...)
}

// stroke is a line with round ends. It takes the x and y of each point in turn.
func stroke(width float32, xy ...float32) Path {
	var p Path
	for r := width / 2; len(xy) >= 4; xy = xy[2:] {
		dx, dy := xy[2]-xy[0], xy[3]-xy[1]
		length := float32(math.Hypot(float64(dx), float64(dy)))
		cos, sin := dx/length, dy/length
		p = append(p, roundedBox(-r, -r, length+r, r, r, r).transform(func(q point) point {
			return point{xy[0] + q.x*cos - q.y*sin, xy[1] + q.x*sin + q.y*cos}
		})...)
	}
	return p
}

// transform moves the points of p in place, and returns p.
func (p Path) transform(move func(point) point) Path {
	for _, s := range p {
		for i, q := range s.points {
			s.points[i] = move(q)
		}
	}
	return p
}

// pointing turns a path that points right about the middle of the cell, in place.
func (p Path) pointing(d level.Direction) Path {
	to := level.Cell{}.Step(d)
	cos, sin := float32(to.Col), float32(to.Row)
	return p.transform(func(q point) point {
		return point{0.5 + (q.x-0.5)*cos - (q.y-0.5)*sin, 0.5 + (q.x-0.5)*sin + (q.y-0.5)*cos}
	})
}

var boldFont = sync.OnceValues(func() (*sfnt.Font, error) { return sfnt.Parse(gobold.TTF) })

// lettering returns the outlines of text, em high, with its ink centred on x and y.
// Outlines look the same in every SVG viewer, which a named font would not.
func lettering(text string, x, y, em float32) Path {
	const units = 1024
	var (
		p      Path
		buffer sfnt.Buffer
		pen    fixed.Int26_6
		ink    fixed.Rectangle26_6
	)
	bold, _ := boldFont() // the font is compiled in, so neither it nor its glyphs can fail to load
	for _, r := range text {
		glyph, _ := bold.GlyphIndex(&buffer, r)
		advance, _ := bold.GlyphAdvance(&buffer, glyph, units, font.HintingNone)
		outline, _ := bold.LoadGlyph(&buffer, glyph, units, nil)
		ink = ink.Union(outline.Bounds().Add(fixed.Point26_6{X: pen}))
		for _, s := range outline {
			next := segment{verb: "MLQC"[s.Op]}
			for _, arg := range s.Args[:max(1, s.Op)] {
				next.points = append(next.points, point{float32(arg.X + pen), float32(arg.Y)})
			}
			p = append(p, next)
		}
		pen += advance
	}
	midX, midY := float32(ink.Min.X+ink.Max.X)/2, float32(ink.Min.Y+ink.Max.Y)/2
	return p.transform(func(q point) point { return point{x + (q.x-midX)*em/units, y + (q.y-midY)*em/units} })
}
