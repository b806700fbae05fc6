package export

import (
	"context"
	"io"

	"mazewright/render"
)

// PictureFormat is a kind of picture file. The zero value is none.
type PictureFormat uint8

// The picture formats.
const (
	PNG PictureFormat = iota + 1
	SVG
	GIF
)

// PictureFormats returns every picture format.
func PictureFormats() []PictureFormat { return []PictureFormat{PNG, SVG, GIF} }

// String returns the format's extension, without the dot.
func (f PictureFormat) String() string { return [...]string{"", "png", "svg", "gif"}[f] }

// Write writes the whole film as a GIF, and its first scene in the other formats.
func (f PictureFormat) Write(ctx context.Context, w io.Writer, film render.Film) error {
	switch f {
	case GIF:
		return render.WriteGIF(ctx, w, film)
	case SVG:
		return render.WriteSVG(ctx, w, film.At(0))
	}
	return render.WritePNG(ctx, w, film.At(0))
}
