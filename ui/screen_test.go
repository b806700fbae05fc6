//go:build linux

package ui

import (
	"image"
	"image/color"
	"iter"
	"slices"
)

// pixelsOf yields the pixels of a colour within area.
func pixelsOf(img image.Image, area image.Rectangle, c color.NRGBA) iter.Seq[image.Point] {
	area = area.Intersect(img.Bounds())
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if color.NRGBAModel.Convert(img.At(x, y)) == c && !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func countOf(img image.Image, c color.NRGBA) int {
	return len(slices.Collect(pixelsOf(img, img.Bounds(), c)))
}

// boundsOf returns the smallest rectangle that holds every pixel of a colour within area.
func boundsOf(img image.Image, area image.Rectangle, c color.NRGBA) (found image.Rectangle) {
	for p := range pixelsOf(img, area, c) {
		found = found.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
	}
	return found
}

// grid is where a level is on screen, found by looking.
type grid struct {
	image.Rectangle
	side int
}

// findGrid waits until the window shows a grid of the given size.
func (e *editorProcess) findGrid(rows, cols int) (g grid) {
	e.t.Helper()
	e.until("the grid shows", func() bool {
		img := e.screenshot(e.window)
		// The frame is the one long line of its colour. Smoothed text has stray pixels of any colour.
		var frame image.Rectangle
		for y := range img.Bounds().Dy() {
			for x, run := 0, 0; x < img.Bounds().Dx(); x++ {
				if run++; color.NRGBAModel.Convert(img.At(x, y)) != e.colors.Frame {
					run = 0
				} else if run > 50 {
					frame = frame.Union(image.Rect(x-run+1, y, x+1, y+1))
				}
			}
		}
		g = grid{frame.Inset(1), frame.Inset(1).Dx() / cols}
		return g.side > 0 && g.Size() == image.Pt(cols, rows).Mul(g.side)
	})
	return g
}

// cell counts from 1.
func (g grid) cell(row, col int) image.Rectangle {
	corner := g.Min.Add(image.Pt(col-1, row-1).Mul(g.side))
	return image.Rectangle{corner, corner.Add(image.Pt(g.side, g.side))}
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// sees waits until a colour shows within area, and returns where.
func (e *editorProcess) sees(what string, area image.Rectangle, c color.NRGBA) (found image.Rectangle) {
	e.t.Helper()
	e.until(what, func() bool {
		found = boundsOf(e.screenshot(e.window), area, c)
		return !found.Empty()
	})
	return found
}
