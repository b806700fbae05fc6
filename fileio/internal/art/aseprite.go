package art

// LDtk takes Aseprite's own files as tilesets. This reads their first frame, by Aseprite's ase-file-specs.md,
// with every layer blended normally and without tilemap layers.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"io"
	"slices"

	"github.com/klauspost/compress/zlib"

	"mazewright/fileio/internal/source"
)

func init() { image.RegisterFormat("aseprite", "????\xe0\xa5", decodeAseprite, asepriteConfig) }

// asepriteHeader is that of the file and that of its first frame.
type asepriteHeader struct {
	_                    [8]byte
	Width, Height, Depth uint16
	_                    [14]byte
	Transparent          uint8
	_                    [99]byte
	FrameBytes           uint32
	_                    [12]byte
}

type asepriteLayer struct {
	Flags, Type, Nesting uint16
	_                    [6]byte
	Opacity              uint8
}

type asepriteCel struct {
	Layer         uint16
	X, Y          int16
	Opacity       uint8
	Type          uint16
	_             [7]byte
	Width, Height uint16
}

var errAseprite = errors.New("the Aseprite file is damaged")

func asepriteConfig(r io.Reader) (image.Config, error) {
	var h asepriteHeader
	err := binary.Read(r, binary.LittleEndian, &h)
	return image.Config{ColorModel: color.RGBAModel, Width: int(h.Width), Height: int(h.Height)}, err
}

type asepriteFrame struct {
	asepriteHeader
	*image.RGBA
	palette   [256]color.NRGBA
	opacities []uint8 // of the layers; 0 if one is hidden
	groups    []bool  // whether each group that the last layer is in shows
	pixels    int     // in the cels so far
}

func decodeAseprite(r io.Reader) (image.Image, error) {
	var f asepriteFrame
	if err := binary.Read(r, binary.LittleEndian, &f.asepriteHeader); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r, min(int64(f.FrameBytes)-16, source.MaxBytes)))
	f.RGBA = image.NewRGBA(image.Rect(0, 0, int(f.Width), int(f.Height)))
	for err == nil && len(data) >= 6 {
		size := int(binary.LittleEndian.Uint32(data))
		if size < 6 || size > len(data) {
			return nil, errAseprite
		}
		err = f.readChunk(binary.LittleEndian.Uint16(data[4:]), bytes.NewBuffer(data[6:size]))
		data = data[size:]
	}
	return f.RGBA, err
}

func (f *asepriteFrame) readChunk(kind uint16, data *bytes.Buffer) error {
	const oldPalette, layer, cel, palette = 0x0004, 0x2004, 0x2005, 0x2019
	switch kind {
	case oldPalette:
		data.Next(4) // Aseprite writes one packet, from the first colour
		for i := 0; i < len(f.palette) && data.Len() >= 3; i++ {
			rgb := data.Next(3)
			f.palette[i] = color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}
		}
	case palette:
		data.Next(20) // in the first frame it starts at the first colour
		for i := 0; i < len(f.palette) && data.Len() >= 6; i++ {
			entry := data.Next(6)
			f.palette[i] = color.NRGBA{entry[2], entry[3], entry[4], entry[5]}
			if entry[0]&1 != 0 && data.Len() >= 2 {
				data.Next(int(binary.LittleEndian.Uint16(data.Next(2)))) // its name
			}
		}
	case layer:
		const visible, reference = 1, 64
		var l asepriteLayer
		if err := binary.Read(data, binary.LittleEndian, &l); err != nil {
			return errAseprite
		}
		f.groups = append(f.groups[:min(int(l.Nesting), len(f.groups), source.MaxNesting)], l.Flags&(visible|reference) == visible)
		if slices.Contains(f.groups, false) {
			l.Opacity = 0
		}
		f.opacities = append(f.opacities, l.Opacity)
	case cel:
		return f.drawCel(data)
	}
	return nil
}

func (f *asepriteFrame) drawCel(data io.Reader) error {
	const compressed = 2
	var c asepriteCel
	if binary.Read(data, binary.LittleEndian, &c) != nil || c.Type != compressed || int(c.Layer) >= len(f.opacities) {
		return nil
	}
	size, count := int(f.Depth/8), int(c.Width)*int(c.Height)
	f.pixels += count
	r, err := zlib.NewReader(data)
	if err != nil || f.pixels > maxPixels || !slices.Contains([]int{1, 2, 4}, size) {
		return errAseprite
	}
	raw := make([]byte, count*size)
	if _, err := io.ReadFull(r, raw); err != nil {
		return errAseprite
	}
	img := image.NewNRGBA(image.Rect(0, 0, int(c.Width), int(c.Height)).Add(image.Pt(int(c.X), int(c.Y))))
	for i := range count {
		switch pixel, out := raw[i*size:], img.Pix[4*i:]; {
		case size == 4:
			copy(out, pixel[:4])
		case size == 2:
			copy(out, []byte{pixel[0], pixel[0], pixel[0], pixel[1]})
		case pixel[0] != f.Transparent:
			entry := f.palette[pixel[0]]
			copy(out, []byte{entry.R, entry.G, entry.B, entry.A})
		}
	}
	opacity := image.NewUniform(color.Alpha{times(c.Opacity, f.opacities[c.Layer])})
	draw.DrawMask(f.RGBA, img.Rect, img, img.Rect.Min, opacity, image.Point{}, draw.Over)
	return nil
}
