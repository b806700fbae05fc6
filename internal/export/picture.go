package export

import (
	"context"
	"io"
	"path/filepath"
	"strings"

	"mazewright/internal/render"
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

// PictureFormatFor returns the format that the extension of path stands for, in either letter case.
func PictureFormatFor(path string) (PictureFormat, bool) {
	for _, f := range PictureFormats() {
		if strings.EqualFold(filepath.Ext(path), "."+f.String()) {
			return f, true
		}
	}
	return 0, false
}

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
