package picture

import (
	"image"
	"image/draw"
	"math"

	"mazewright/level"
)

// Tracing is a plan's picture as art under its grid. It is pale, and shows no cell as wall, so every wall is drawn over it.
type Tracing struct {
	pale   *image.RGBA
	rulers [2]ruler
	blank  *level.Level
}

// Tracing returns the picture as it lies under the cells.
func (s *Resampled) Tracing() (*Tracing, error) {
	p := s.plan.picture
	pale := image.NewRGBA(image.Rect(0, 0, p.width, p.height))
	draw.Draw(pale, pale.Rect, p.decoded, p.decoded.Bounds().Min, draw.Src)
	for i := 0; i < len(pale.Pix); i += 4 {
		pixel := pale.Pix[i : i+4]
		for channel, value := range pixel { // on white, and then halfway to it; the last is the opacity
			pixel[channel] = 255 - (pixel[3]-value)/2
		}
	}
	blank, err := level.New(s.rulers[0].cells, s.rulers[1].cells)
	return &Tracing{pale, s.rulers, blank}, err
}

// Level returns a level of bare floor.
func (t *Tracing) Level() *level.Level { return t.blank }

// Draw covers all of img, with the first cell's corner at origin and side pixels to a cell.
// Where the picture is shrunk, each pixel is the mean of several, so that thin lines still show.
func (t *Tracing) Draw(img *image.RGBA, origin image.Point, side float64) {
	const mostSamples = 4 // each way
	samples := func(r ruler, at, limit int) (pixels []int) {
		n := max(1, min(mostSamples, math.Ceil(r.pitch/side)))
		for i := 0.5; i < n; i++ {
			cell := (float64(at) + i/n) / side
			pixels = append(pixels, max(0, min(limit-1, int(math.Floor(r.first+(cell-0.5)*r.pitch)))))
		}
		return pixels
	}
	columns := make([][]int, img.Rect.Dx())
	for x := range columns {
		columns[x] = samples(t.rulers[1], img.Rect.Min.X+x-origin.X, t.pale.Rect.Dx())
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		ys, out := samples(t.rulers[0], y-origin.Y, t.pale.Rect.Dy()), img.Pix[img.PixOffset(img.Rect.Min.X, y):]
		for x, xs := range columns {
			var r, g, b int
			for _, fromY := range ys {
				for _, fromX := range xs {
					pixel := t.pale.Pix[t.pale.PixOffset(fromX, fromY):]
					r, g, b = r+int(pixel[0]), g+int(pixel[1]), b+int(pixel[2])
				}
			}
			n := len(xs) * len(ys)
			out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = uint8(r/n), uint8(g/n), uint8(b/n), 255
		}
	}
}
