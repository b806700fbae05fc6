package art

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"slices"
	"testing"
)

func chunk[T any](kind uint16, fields T, rest ...byte) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, fields)
	head := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint32(nil, uint32(6+len(data)+len(rest))), kind)
	return slices.Concat(head, data, rest)
}

func cel(layer uint16, x int16, pixels ...byte) []byte {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	w.Write(pixels)
	w.Close()
	return chunk(0x2005, asepriteCel{Layer: layer, X: x, Opacity: 0xff, Type: 2, Width: 2, Height: 1}, packed.Bytes()...)
}

// aseprite returns a file of 3x1 pixels with a layer that shows, a hidden group and a layer in that.
func aseprite(depth uint16, chunks ...[]byte) []byte {
	body := slices.Concat(chunk(0x2004, asepriteLayer{Flags: 1, Opacity: 0xff}), chunk(0x2004, asepriteLayer{Type: 1}),
		chunk(0x2004, asepriteLayer{Flags: 1, Nesting: 1, Opacity: 0xff}), slices.Concat(chunks...))
	file, _ := binary.Append(nil, binary.LittleEndian, asepriteHeader{Width: 3, Height: 1, Depth: depth, FrameBytes: uint32(16 + len(body))})
	copy(file[4:], "\xe0\xa5")
	return append(file, body...)
}

var asepriteFiles = [][]byte{
	aseprite(32, cel(0, 1, 9, 9, 9, 0xff, 0, 0, 0, 0), cel(2, 0, 1, 1, 1, 0xff, 1, 1, 1, 0xff)),
	aseprite(16, cel(0, 1, 9, 0xff, 0, 0)),
	aseprite(8, chunk(0x0004, [4]byte{1, 0, 0, 2}, 5, 5, 5, 9, 9, 9), cel(0, 1, 1, 0)),
	aseprite(8, chunk(0x2019, [20]byte{}, 1, 0, 5, 5, 5, 0xff, 1, 0, 'a', 0, 0, 9, 9, 9, 0xff), cel(0, 1, 1, 0)),
}

func TestAsepriteFilesGiveTheirVisibleLayers(t *testing.T) {
	for i, file := range asepriteFiles {
		library := new(Library)
		clip := library.Load(File{Embedded: string(file)})
		if clip.Rect != image.Rect(0, 0, 3, 1) {
			t.Fatalf("file %d is %v: %q", i, clip.Rect, library.Notes())
		}
		for x, want := range []color.RGBA{{}, {9, 9, 9, 0xff}, {}} {
			if got := clip.Image.RGBAAt(x, 0); got != want {
				t.Errorf("in file %d, pixel %d is %v", i, x, got)
			}
		}
	}
}

func FuzzAseprite(f *testing.F) {
	for _, file := range asepriteFiles {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		library := &Library{pixels: maxPixels - 10_000} // so that runs are quick
		if clip := library.Load(File{Embedded: string(file)}); clip.Image == nil && len(file) > 0 && len(library.Notes()) != 1 {
			t.Error("no image, and no note")
		}
	})
}
