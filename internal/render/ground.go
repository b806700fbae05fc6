package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"sync"

	"mazewright/internal/base/picture"
	"mazewright/level"
)

// square is the whole look of one cell's ground.
type square struct {
	fill, line color.NRGBA
	sign       picture.Picture // has no name if there is none
}

func (t *Theme) square(tile byte, shade Shade) square {
	sq := square{fill: t.ground(tile, shade)}
	sq.line = sq.fill
	if !isWall(tile) {
		sq.line = Mix(t.GridLine, shade.Color, shade.Strength)
	}
	if tile == byte(level.Floor) && shade.Sign != "" {
		darken := float32(0.22)
		if shade.Label != "" {
			darken = 0.85
		}
		sq.sign = picture.Picture{Name: shade.Sign, Label: shade.Label, Color: Mix(shade.Color, t.Ink, darken)}
	}
	return sq
}

func (p *Painter) squarePixels(sq square) []byte {
	if pixels := p.squares[sq]; pixels != nil {
		return pixels
	}
	img := image.NewRGBA(image.Rect(0, 0, p.side, p.side))
	Fill(img, img.Rect, sq.line)
	Fill(img, image.Rect(0, 0, p.side-1, p.side-1), sq.fill)
	draw.Draw(img, img.Rect, p.sprite(sq.sign), image.Point{}, draw.Over)
	p.squares[sq] = img.Pix
	return img.Pix
}

// paintSquares copies a ready-made square for each cell, a line of pixels at a time.
func (p *Painter) paintSquares(s *Scene, shown image.Rectangle) {
	shades := s.shades()
	ready := make([][256][]byte, len(shades)) // by shade, then by tile
	squares := make([][]byte, p.cells.Cols())
	stride := 4 * p.side
	clippedLeft := 4 * (shown.Min.X - p.view.Pixels(p.cells).Min.X)
	var tiles []byte
	for r := p.cells.Min.Row; r < p.cells.Max.Row; r++ {
		tiles = s.row(r, tiles)
		shadeOf := s.shadeRow(r)
		for i := range squares {
			c := p.cells.Min.Col + i
			pixels := &ready[shadeOf[c]][tiles[c]]
			if *pixels == nil {
				*pixels = p.squarePixels(s.Theme.square(tiles[c], shades[shadeOf[c]]))
			}
			squares[i] = *pixels
		}
		top := p.view.Origin.Y + r*p.side
		for y := max(top, shown.Min.Y); y < min(top+p.side, shown.Max.Y); y++ {
			out, from := pixelRow(p.img, shown.Min.X, shown.Max.X, y), (y-top)*stride
			out = out[copy(out, squares[0][from+clippedLeft:from+stride]):]
			for _, pixels := range squares[1:] {
				out = out[copy(out, pixels[from:from+stride]):]
			}
		}
	}
}

// sampler holds one row of cells and the colours to draw them in. Its fixed sizes let the compiler
// drop the bounds checks, which cost more than the lookups.
type sampler struct {
	colors         [256][256]uint32 // by shade, then by tile
	tiles, shadeOf [level.MaxSide]uint8
}

func (s *sampler) colorOf(col uint16) uint64 {
	col %= level.MaxSide
	return uint64(s.colors[s.shadeOf[col]][s.tiles[col]])
}

func (s *sampler) sample(out []byte, columns []uint16) {
	for ; len(columns) >= 4 && len(out) >= 16; columns, out = columns[4:], out[16:] {
		binary.LittleEndian.PutUint64(out, s.colorOf(columns[0])|s.colorOf(columns[1])<<32)
		binary.LittleEndian.PutUint64(out[8:], s.colorOf(columns[2])|s.colorOf(columns[3])<<32)
	}
	for i, col := range columns {
		binary.LittleEndian.PutUint32(out[4*i:], uint32(s.colorOf(col)))
	}
}

var samplers = sync.Pool{New: func() any { return new(sampler) }}

// paintFlat gives each pixel the one colour of the cell at its centre.
func (p *Painter) paintFlat(s *Scene, shown image.Rectangle) {
	row := samplers.Get().(*sampler)
	defer samplers.Put(row)
	for i, shade := range s.shades() {
		for tile := range row.colors[i] {
			row.colors[i][tile] = packed(s.Theme.flat(byte(tile), shade))
		}
	}
	columns := make([]uint16, shown.Dx())
	for i := range columns {
		columns[i] = uint16(min(p.view.index(shown.Min.X+i-p.view.Origin.X), s.Level.Cols()-1))
	}
	var previous []byte
	previousRow := -1
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		out := pixelRow(p.img, shown.Min.X, shown.Max.X, y)
		r := min(p.view.index(y-p.view.Origin.Y), s.Level.Rows()-1)
		if r == previousRow {
			copy(out, previous)
			continue
		}
		previous, previousRow = out, r
		s.row(r, row.tiles[:0])
		copy(row.shadeOf[:], s.shadeRow(r))
		row.sample(out, columns)
	}
}
