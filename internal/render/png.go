package render

import (
	"image"
	"image/png"
	"io"

	"mazewright/level"
)

// fileCell is the side of a cell in a file, where the level is small enough to allow it.
const fileCell = 40

// fileView returns a view of all of l, at least a pixel to the cell and otherwise at most longest
// pixels across, and the bounds of its image.
func fileView(l *level.Level, longest int) (View, image.Rectangle) {
	side := min(fileCell, max(1, longest/max(l.Rows(), l.Cols())))
	v := View{Origin: image.Pt(1, 1), Side: float64(side)}
	return v, v.Pixels(l.Bounds()).Inset(-1)
}

// WritePNG writes a picture of the whole scene.
func WritePNG(w io.Writer, s *Scene) error {
	v, bounds := fileView(s.Level, 4096)
	img := image.NewRGBA(bounds)
	new(Painter).Paint(img, s, v)
	return png.Encode(w, img)
}
