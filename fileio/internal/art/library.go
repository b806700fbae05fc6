package art

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats that maps use
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"mazewright/fileio/internal/source"
)

// maxPixels bounds all the images of a map together. They take four bytes each.
const maxPixels = 8192 * 8192

// File names an image.
type File struct {
	Path        string
	Embedded    string      // its bytes, if it has no path
	Transparent color.NRGBA // a colour that is not drawn, if opaque
}

// Library decodes images when they are first needed. It is safe for concurrent use.
type Library struct {
	*source.References
	Lender *Library // if set, it does the decoding, and keeps the images

	mutex  sync.Mutex
	images map[File]*image.RGBA
	pixels int
	notes  []string
}

// Load returns all of an image. If it cannot be read, the clip is empty and [Library.Notes] says why.
func (l *Library) Load(f File) Clip {
	if l.Lender != nil {
		return l.Lender.Load(f)
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	img, tried := l.images[f]
	if !tried && (f.Path != "" || f.Embedded != "") {
		var err error
		img, err = l.decode(f)
		if e, ok := errors.AsType[*source.Error](err); ok {
			err = errors.New(e.Reason)
		}
		if err != nil {
			l.notes = append(l.notes, fmt.Sprintf("The image %s is not drawn: %v.", filepath.Base(f.Path), source.Cause(err)))
		}
		if l.images == nil {
			l.images = map[File]*image.RGBA{}
		}
		l.images[f] = img
	}
	if img == nil {
		return Clip{}
	}
	return Clip{img, img.Rect}
}

// Notes names the first few images that could not be read.
func (l *Library) Notes() []string {
	const most = 3
	if l.Lender != nil {
		return l.Lender.Notes()
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if more := len(l.notes) - most; more > 1 {
		return append(slices.Clone(l.notes[:most]), fmt.Sprintf("Nor are %d more.", more))
	}
	return slices.Clone(l.notes)
}

func (l *Library) decode(f File) (*image.RGBA, error) {
	var r io.ReadSeeker = bytes.NewReader([]byte(f.Embedded))
	if f.Path != "" {
		if err := l.Check(f.Path); err != nil {
			return nil, err
		}
		file, err := os.Open(f.Path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		r = file
	}
	size, _, err := image.DecodeConfig(r)
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP, WebP or Aseprite image")
	case err != nil:
		return nil, err
	case float64(size.Width)*float64(size.Height) > float64(maxPixels-l.pixels):
		return nil, fmt.Errorf("with its %dx%d pixels, the map's images are past the limit of 8192x8192 in all", size.Width, size.Height)
	}
	l.pixels += size.Width * size.Height
	if _, err := r.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(r)
	if err != nil {
		return nil, err
	}
	img := image.NewRGBA(image.Rect(0, 0, size.Width, size.Height))
	draw.Draw(img, img.Rect, decoded, image.Point{}, draw.Src)
	if key := f.Transparent; key.A == 0xff {
		for pixel := range slices.Chunk(img.Pix, 4) {
			if [4]byte(pixel) == [4]byte{key.R, key.G, key.B, key.A} {
				clear(pixel)
			}
		}
	}
	return img, nil
}
