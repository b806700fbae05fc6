package render

import (
	"cmp"
	"context"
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
func WritePNG(ctx context.Context, w io.Writer, s *Scene) error {
	return Encode(ctx, w, func(w io.Writer) error {
		v, bounds := fileView(s.Level, 4096)
		img := image.NewRGBA(bounds)
		new(Painter).Paint(img, s, v)
		paintFileAreas(img, s, v)
		return png.Encode(w, img)
	})
}

// WriteSVG writes a drawing of the whole scene.
func WriteSVG(ctx context.Context, w io.Writer, s *Scene) error {
	return Encode(ctx, w, func(w io.Writer) error { return encodeSVG(w, s) })
}

// Encode copies to w what an encoder writes, and returns as soon as ctx is done. Encoders take no
// context, so one runs on a goroutine of its own, and ends when its next write fails.
func Encode(ctx context.Context, w io.Writer, encoder func(io.Writer) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	encoded, pipe := io.Pipe()
	defer encoded.Close()
	stop := context.AfterFunc(ctx, func() { pipe.CloseWithError(ctx.Err()) })
	defer stop()
	go func() { pipe.CloseWithError(encoder(pipe)) }()
	_, err := io.Copy(w, encoded)
	return cmp.Or(err, ctx.Err())
}
