package render

import (
	"bufio"
	"encoding/base64"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// svgSurface writes SVG in which a cell's side is 1.
type svgSurface struct {
	out     *bufio.Writer // keeps the first error for Flush
	bounds  level.Rect
	defined map[sprite.Picture]int
}

func encodeSVG(w io.Writer, s *Scene) error {
	svg := &svgSurface{bufio.NewWriter(w), s.Level.Bounds(), map[sprite.Picture]int{}}
	rows, cols := s.Level.Rows(), s.Level.Cols()
	v, _ := fileView(s.Level, 4096)
	fmt.Fprintf(svg.out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %d %d">`+"\n",
		cols*int(v.Side), rows*int(v.Side), cols, rows)
	if name := s.Level.Info().Name; name != "" {
		svg.out.WriteString("<title>")
		xml.EscapeText(svg.out, []byte(name))
		svg.out.WriteString("</title>\n")
	}
	if s.hasArt() {
		svg.art(s, v.Side)
	} else {
		svg.ground(s, v.Side >= minDetail)
	}
	s.DrawLayers(svg)
	svg.areas(s)
	fmt.Fprintf(svg.out, `<rect width="%d" height="%d" fill="none" stroke="%s" stroke-width="0.05"/>`+"\n</svg>\n", cols, rows, sprite.Hex(s.Theme.Frame))
	return svg.out.Flush()
}

// art embeds a picture of the art with the ground over it.
func (svg *svgSurface) art(s *Scene, side float64) {
	p := Painter{view: View{Side: side}, cells: svg.bounds}
	p.img = image.NewRGBA(p.view.Pixels(svg.bounds))
	p.prepareCaches()
	p.paintOverArt(s, p.img.Rect)
	fmt.Fprintf(svg.out, `<image width="%d" height="%d" xlink:href="data:image/png;base64,`, s.Level.Cols(), s.Level.Rows())
	text := base64.NewEncoder(base64.StdEncoding, svg.out)
	png.Encode(text, p.img)
	text.Close()
	svg.out.WriteString("\"/>\n")
}

func (svg *svgSurface) ground(s *Scene, withSigns bool) {
	rows, cols := s.Level.Rows(), s.Level.Cols()
	fmt.Fprintf(svg.out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", cols, rows, sprite.Hex(s.Theme.Floor))
	svg.blocks(s, false)
	fmt.Fprintf(svg.out, `<path stroke="%s" stroke-opacity="0.25" stroke-width="0.025" d="`, sprite.Hex(s.Theme.Frame))
	for r := 1; r < rows; r++ {
		fmt.Fprintf(svg.out, "M0 %dh%d", r, cols)
	}
	for c := 1; c < cols; c++ {
		fmt.Fprintf(svg.out, "M%d 0v%d", c, rows)
	}
	svg.out.WriteString("\"/>\n")
	svg.blocks(s, true)
	if !withSigns {
		return
	}
	shades := s.shades()
	var tiles []byte
	for r := range rows {
		tiles = s.row(r, tiles)
		for c, shade := range s.shadeRow(r) {
			if sign := s.Theme.square(tiles[c], shades[shade]).sign; sign.Name != "" {
				svg.Picture(sign, float64(r), float64(c))
			}
		}
	}
}

// blocks writes the walls, or else the tinted floor, as one path for each colour.
func (svg *svgSurface) blocks(s *Scene, walls bool) {
	shades := s.shades()
	var order []color.NRGBA
	paths := map[color.NRGBA]*strings.Builder{}
	var tiles []byte
	for r := range s.Level.Rows() {
		tiles = s.row(r, tiles)
		shadeOf := s.shadeRow(r)
		fillAt := func(c int) color.NRGBA { return s.Theme.ground(tiles[c], shades[shadeOf[c]]) }
		for c := 0; c < len(tiles); {
			first, fill := c, fillAt(c)
			for c < len(tiles) && fillAt(c) == fill {
				c++
			}
			if fill == s.Theme.Floor || isWall(tiles[first]) != walls {
				continue
			}
			if paths[fill] == nil {
				paths[fill], order = new(strings.Builder), append(order, fill)
			}
			fmt.Fprintf(paths[fill], "M%d %dh%dv1H%dz", first, r, c-first, first)
		}
	}
	for _, fill := range order {
		fmt.Fprintf(svg.out, `<path fill="%s" shape-rendering="crispEdges" d="%s"/>`+"\n", sprite.Hex(fill), paths[fill])
	}
}

func (svg *svgSurface) Visible() level.Rect { return svg.bounds }

func (svg *svgSurface) Detailed() bool { return true }

func (svg *svgSurface) Line(run level.Rect, width float64, c color.NRGBA) {
	fmt.Fprintf(svg.out, `<path d="M%d.5 %d.5L%d.5 %d.5" stroke="%s" stroke-width="%g" stroke-linecap="square"/>`+"\n",
		run.Min.Col, run.Min.Row, run.Max.Col-1, run.Max.Row-1, sprite.Hex(c), width)
}

func (svg *svgSurface) Picture(p sprite.Picture, row, col float64) {
	id, ok := svg.defined[p]
	if !ok {
		id = len(svg.defined)
		svg.defined[p] = id
		fmt.Fprintf(svg.out, `<defs><g id="p%d">%s</g></defs>`+"\n", id, p.SVG())
	}
	fmt.Fprintf(svg.out, `<use xlink:href="#p%d" x="%g" y="%g"/>`+"\n", id, col, row)
}

func (svg *svgSurface) Outline(r level.Rect, c color.NRGBA, filled bool) {
	opacity := 0.0
	if filled {
		opacity = outlineFill
	}
	fmt.Fprintf(svg.out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s" fill-opacity="%g" stroke="%[5]s" stroke-width="0.06"/>`+"\n",
		r.Min.Col, r.Min.Row, r.Cols(), r.Rows(), sprite.Hex(c), opacity)
}
