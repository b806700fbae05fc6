package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// paintGround covers img, which must lie within the grid, with floor, walls and shading.
func (p *Painter) paintGround(img *image.RGBA, s *Scene) {
	switch {
	case p.Detailed():
		p.paintSquares(img, s)
	case p.view.Side >= 1:
		p.paintFlat(img, s)
	default:
		draw.Draw(img, img.Rect, p.reduced.update(s, p.view.Side), img.Rect.Min.Sub(p.view.Origin), draw.Src)
	}
}

// square is the whole look of one cell's ground.
type square struct {
	fill, line   color.NRGBA
	sign, shadow sprite.Picture // each has no name if there is none
}

// shadowDrop is how far a shadow lies below and to the right of its sign, in cells.
const shadowDrop = 0.045

func (t *Theme) square(tile byte, shade Shade) square {
	sq := square{fill: t.ground(tile, shade)}
	sq.line = sq.fill
	if !isWall(tile) && !t.overArt {
		sq.line = sprite.Mix(t.GridLine, shade.Color, shade.Strength)
	}
	if tile == byte(level.Floor) && shade.Sign != "" {
		darken := float32(0.22)
		if shade.Label != "" {
			darken = 0.85
		}
		sq.sign = sprite.Picture{Name: shade.Sign, Label: shade.Label, Color: sprite.Mix(shade.Color, t.Ink, darken)}
	}
	if t.overArt { // a light sign with a dark shadow reads on any art
		sq.shadow = sq.sign
		sq.sign.Color, sq.shadow.Color = sprite.Mix(shade.Color, Light.Floor, 0.8), sprite.Mix(shade.Color, Dark.Wall, 0.8)
	}
	return sq
}

func (p *Painter) squarePixels(sq square) []byte {
	if pixels := p.squares[sq]; pixels != nil {
		return pixels
	}
	img := image.NewRGBA(image.Rect(0, 0, p.side, p.side))
	draw.Draw(img, img.Rect, image.NewUniform(sq.line), image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(0, 0, p.side-1, p.side-1), image.NewUniform(sq.fill), image.Point{}, draw.Src)
	drop := max(1, int(shadowDrop*float64(p.side)))
	draw.Draw(img, img.Rect, p.sprite(sq.shadow), image.Pt(-drop, -drop), draw.Over)
	draw.Draw(img, img.Rect, p.sprite(sq.sign), image.Point{}, draw.Over)
	p.squares[sq] = img.Pix
	return img.Pix
}

// paintSquares copies a ready-made square for each cell, a line of pixels at a time.
func (p *Painter) paintSquares(img *image.RGBA, s *Scene) {
	shown, theme, shades := img.Rect, s.groundTheme(), s.shades()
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
				*pixels = p.squarePixels(theme.square(tiles[c], shades[shadeOf[c]]))
			}
			squares[i] = *pixels
		}
		top := p.view.Origin.Y + r*p.side
		for y := max(top, shown.Min.Y); y < min(top+p.side, shown.Max.Y); y++ {
			out, from := pixelRow(img, shown.Min.X, shown.Max.X, y), (y-top)*stride
			out = out[copy(out, squares[0][from+clippedLeft:from+stride]):]
			for _, pixels := range squares[1:] {
				out = out[copy(out, pixels[from:from+stride]):]
			}
		}
	}
}

// flatColors returns the pixel of a cell that is too small for a picture, by shade and then by tile.
func (s *Scene) flatColors() [][256]uint32 {
	theme, shades, pictures := s.groundTheme(), s.shades(), sprite.OfTiles(s.Level)
	colors := make([][256]uint32, len(shades))
	for i, shade := range shades {
		for tile := range colors[i] {
			colors[i][tile] = packed(theme.flat(byte(tile), shade, pictures))
		}
	}
	return colors
}

// paintFlat gives each cell one colour.
func (p *Painter) paintFlat(img *image.RGBA, s *Scene) {
	shown, colors := img.Rect, s.flatColors()
	first, end := p.cells.Min.Col, p.cells.Max.Col
	line := make([]byte, 4*p.side*p.cells.Cols())
	clippedLeft := 4 * (shown.Min.X - p.view.Pixels(p.cells).Min.X)
	var tiles []byte
	for r := p.cells.Min.Row; r < p.cells.Max.Row; r++ {
		tiles = s.row(r, tiles)
		at := 0
		for i, shade := range s.shadeRow(r)[first:end] {
			pixel := colors[shade][tiles[first+i]]
			for next := at + 4*p.side; at < next; at += 4 {
				binary.LittleEndian.PutUint32(line[at:], pixel)
			}
		}
		top := p.view.Origin.Y + r*p.side
		for y := max(top, shown.Min.Y); y < min(top+p.side, shown.Max.Y); y++ {
			copy(pixelRow(img, shown.Min.X, shown.Max.X, y), line[clippedLeft:])
		}
	}
}
